//! The pictures of the frame.

#[path = "../support/mod.rs"]
mod support;

use lurgrt::diagnostic::{Labels, printable};
use lurgrt::format::Load;
use lurgrt::host::Sidecar;
use lurgrt::package::ResourceId;
use lurgrt::{Diagnostic, Level, Options, Package, draw};
use roxmltree::{Document, Node};
use snapbox::{Data, assert_data_eq, file};

const AWKWARD_NAMES: [&str; 6] = [
    "\"]; evil [label=\"x\"]; //\\",
    "</text><script>alert(1)</script>&amp;]]>",
    "line\nbreak\r\t\u{1b}[2J\u{ffff}\u{202e}",
    "`**bold**` $$x$$ fa:fa-car #35; %%{init}%%",
    "direction LR \\N \\l {a|b} --> end ﬂ°°60¶ß",
    "漢字漢字漢字漢字漢字漢字漢字漢字 é 🎉",
];

fn findings(package: &Package<'_>) -> Vec<Diagnostic> {
    let options = Options { level: Level::Plan, ..Options::default() };
    lurgrt::validate(&package.to_bytes().unwrap(), &options).diagnostics
}

/// Mermaid, DOT and SVG.
fn pictures(package: &Package<'_>, names: &[String], findings: &[Diagnostic]) -> [String; 3] {
    [draw::mermaid, draw::dot, draw::svg].map(|draw| draw(Labels::new(package, names), findings))
}

fn groups<'a>(svg: &'a Document<'a>, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    svg.descendants().filter(move |node| node.attribute("class") == Some(class))
}

fn texts(group: Node<'_, '_>, tag: &str) -> String {
    group.children().filter(|child| child.has_tag_name(tag)).filter_map(|child| child.text()).collect()
}

#[test]
fn the_path_tracer_looks_as_the_manual_shows_it() {
    let bytes = support::sample("pathtracer-v33");
    let package = Package::parse(&bytes).unwrap();
    let sidecar = Sidecar::parse(&support::read("samples/pathtracer-v33.lurgrt.resources.json")).unwrap();
    let [mermaid, dot, svg] = pictures(&package, sidecar.resource_names(&package), &findings(&package));
    assert_data_eq!(mermaid, file!["golden/pathtracer.mmd"].raw());
    assert_data_eq!(dot, file!["golden/pathtracer.dot"].raw());
    let in_the_manual = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/frame.svg");
    assert_data_eq!(svg, Data::read_from(&in_the_manual, Some(snapbox::data::DataFormat::Text)).raw());
}

#[test]
fn only_errors_mark_a_pass_and_a_missing_resource_is_drawn() {
    let bytes = support::sample("prepass-v23");
    let mut package = Package::parse(&bytes).unwrap();
    package.passes.iter_mut().for_each(|pass| pass.allows_repeated_coverage.0 = 0);
    let warnings = lurgrt::validate(&package.to_bytes().unwrap(), &Options::default()).diagnostics;
    assert!(!warnings.is_empty() && pictures(&package, &[], &warnings).iter().all(|it| !it.contains("error")));

    package.passes[0].depth_load = Load::Load;
    package.passes[1].color = ResourceId::new(99);
    package.cameras.push(Default::default());
    let [mermaid, dot, svg] = pictures(&package, &[], &findings(&package));
    assert_data_eq!(mermaid, file!["golden/faulty.mmd"].raw());
    assert_data_eq!(dot, file!["golden/faulty.dot"].raw());
    let svg = Document::parse(&svg).unwrap();
    let marked: Vec<_> = groups(&svg, "faulty").map(|group| texts(group, "title")).collect();
    let named = |index: usize| format!("{index} {}", package.passes[index].name);
    assert_eq!(marked, ["no such resource".into(), named(0), named(1)]);
}

/// The first line of the label of the node with this id.
fn first_label_line<'t>(picture: &'t str, opening: &str, line_break: &str) -> &'t str {
    let label = picture.lines().find_map(|line| line.strip_prefix(opening)).unwrap();
    label.split_once(line_break).unwrap().0
}

fn unescape_mermaid(label: &str) -> String {
    let mut pieces = label.split('#');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| {
        let (number, rest) = piece.split_once(';').unwrap();
        format!("{text}{}{rest}", char::from_u32(number.parse().unwrap()).unwrap())
    })
}

/// Reads a quoted DOT string up to its first line break, and refuses anything that Graphviz would interpret.
fn unescape_dot(rest_of_line: &str) -> String {
    let (mut text, mut characters) = (String::new(), rest_of_line.chars());
    loop {
        match characters.next().unwrap() {
            '"' => panic!("the label ends early: {rest_of_line}"),
            '&' if characters.by_ref().take(4).eq("amp;".chars()) => text.push('&'),
            '&' => panic!("an entity: {rest_of_line}"),
            '\\' => match characters.next().unwrap() {
                'n' => return text,
                escaped @ ('\\' | '"') => text.push(escaped),
                other => panic!("Graphviz expands \\{other}"),
            },
            plain => text.push(plain),
        }
    }
}

#[test]
fn awkward_names_stay_text() {
    let mut package = support::base("flat-v04");
    let plain_lines = pictures(&package, &[], &[]).map(|picture| picture.lines().count());
    for name in AWKWARD_NAMES {
        package.passes[0].name = name.into();
        let [mermaid, dot, svg] = pictures(&package, &[name.into()], &[]);
        let shown = format!("0 {}", printable(name));
        assert_eq!([mermaid.lines().count(), dot.lines().count()], plain_lines[..2]);
        for opening in ["  p0[\"", "  r0(\""] {
            let label = first_label_line(&mermaid, opening, "<br/>");
            assert!(
                !label.contains(['"', '<', '>', '&', '`', '*', '$', ':', '%', '\\']) && !label.contains("direction ")
            );
            let decoded = unescape_mermaid(label);
            assert!(["\\n", "$$", "fa:fa", "ﬂ°", "¶ß"].iter().all(|markup| !decoded.contains(markup)), "{decoded}");
            assert_eq!(decoded.replace('\u{2060}', ""), shown);
        }
        for opening in ["  p0 [label=\"", "  r0 [label=\""] {
            assert_eq!(unescape_dot(first_label_line(&dot, opening, ", style=")), shown);
        }
        let svg = Document::parse(&svg).unwrap();
        let cards = svg.descendants().filter(|node| node.has_tag_name("g") && texts(*node, "title") == shown);
        assert_eq!(cards.filter(|card| texts(*card, "text").starts_with(&shown)).count(), 2, "{shown}");
        let tags = ["svg", "title", "rect", "path", "g", "text"];
        assert!(svg.descendants().filter(Node::is_element).all(|node| tags.contains(&node.tag_name().name())));
    }
}

#[test]
fn every_conformance_package_is_drawn_whole_with_no_box_on_another() {
    for (name, bytes) in support::conformance_packages() {
        let package = Package::parse(&bytes).unwrap();
        let svg = draw::svg(Labels::new(&package, &[]), &[]);
        let svg = Document::parse(&svg).unwrap();
        let count = |classes: &[&str]| classes.iter().map(|class| groups(&svg, class).count()).sum::<usize>();
        let uses = package.passes.iter().map(|pass| pass.resources().collect::<std::collections::HashSet<_>>().len());
        assert_eq!(count(&["raster", "ray", "upscale"]), package.passes.len(), "{name}");
        assert_eq!(count(&["resource", "output"]), package.resources.len(), "{name}");
        assert_eq!(count(&["read", "write", "read-write"]), uses.sum::<usize>() + 3, "{name}, with the legend");

        let corners = |rect: Node<'_, '_>| {
            let [x, y, w, h] =
                ["x", "y", "width", "height"].map(|key| rect.attribute(key).map_or(0, |n| n.parse::<u32>().unwrap()));
            [x, y, x + w, y + h]
        };
        let rectangles: Vec<_> = svg.descendants().filter(|node| node.has_tag_name("rect")).map(corners).collect();
        let (page, boxes) = rectangles.split_first().unwrap();
        for (index, a) in boxes.iter().enumerate() {
            assert!(a[2] <= page[2] && a[3] <= page[3], "{name}");
            assert!(
                boxes[..index].iter().all(|b| a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1]),
                "{name}"
            );
        }
    }
}

#[test]
fn empty_oversized_and_invalid_packages_are_drawn() {
    let mut huge = support::base("flat-v04");
    huge.passes = vec![huge.passes[0].clone(); 10_000];
    for picture in pictures(&huge, &["long".repeat(100_000)], &[]) {
        assert!(picture.contains("only the first 16 of 10000 passes are drawn") && picture.len() < 50_000);
    }
    let empty = Package::new(huge.magic, huge.version);
    assert!(pictures(&empty, &[], &findings(&empty)).iter().all(|picture| picture.contains("empty-plan")));

    let is_invalid = |case: &support::Case| case.plan.is_some_and(|status| status != lurgrt::Status::Ready);
    for case in support::cases().filter(is_invalid).step_by(10) {
        let package = Package::parse(&case.bytes).unwrap();
        let drawn = pictures(&package, &[], &findings(&package));
        assert!(
            drawn.iter().all(|picture| picture.contains("error")) && Document::parse(&drawn[2]).is_ok(),
            "{}",
            case.name
        );
    }
}
