//! `lurgrt inspect`.

use crate::support::{self, json, sample, stdout};
use crate::{Scratch, column, edited};

fn inspect(path: &str, more: &[&str]) -> assert_cmd::assert::Assert {
    support::lurgrt().arg("inspect").arg(support::corpus(path)).args(more).assert()
}

#[test]
fn the_summary_shows_every_section() {
    let packages =
        ["samples/masked-uniforms-v12", "conformance/packages/everything-v47", "conformance/packages/storage-v08"];
    let text = packages.map(|name| stdout(&inspect(&format!("{name}.lurgrt"), &[]).code(0))).join("\n\n");
    snapbox::assert_data_eq!(text, snapbox::file!["golden/inspect.txt"].raw());
}

#[test]
fn json_has_names_records_and_limits() {
    let summary = json(&inspect("samples/pathtracer-v33.lurgrt", &["--format", "json"]).code(0));
    assert_eq!(column(&summary["resources"], "name")[1], "Main/color");
    assert_eq!(
        (&summary["passes"][2]["curve"], &summary["passes"][2]["depth"]),
        (&"PbrNeutral".into(), &serde_json::Value::Null)
    );
    assert_eq!(summary["limits"]["ray_passes"], serde_json::json!({ "used": 3, "limit": 12 }));
    assert_eq!((&summary["reachable_versions"][0], &summary["stages"][0]["bytes"]), (&33.into(), &2102.into()));
}

#[test]
fn retired_content_is_shown_with_the_engines_refusal() {
    assert!(stdout(&inspect("retired/ray-v05.lurgrt", &[]).code(0)).contains("decode UnsupportedVersion"));
}

#[test]
fn hex_covers_the_file_and_stops_at_a_fault() {
    let (scratch, mut bytes) = (Scratch::new(), sample("flat-v02"));
    let whole = json(&scratch.put("a.lurgrt", &bytes).run("inspect a.lurgrt --hex --format json").code(0));
    let fields = whole["fields"].as_array().unwrap();
    assert_eq!(fields.iter().map(|field| field["length"].as_u64().unwrap()).sum::<u64>(), bytes.len() as u64);

    let format = fields.iter().find(|field| field["field"] == "stages[0].inputs[5].format").unwrap();
    bytes[format["offset"].as_u64().unwrap() as usize] = 1;
    let text = stdout(&scratch.put("a.lurgrt", &bytes).run("inspect a.lurgrt --hex").code(1));
    snapbox::assert_data_eq!(text, snapbox::file!["golden/hex.txt"].raw());
}

#[test]
fn control_characters_in_names_are_escaped_in_every_view() {
    let scratch = Scratch::new();
    scratch.put("a.lurgrt", edited(|package| package.passes[0].name = "\u{1b}]0;title\u{7}\r\u{9b}".into()));
    for view in ["--hex", "--format json", "--format text", "--format mermaid", "--format dot", "--format svg"] {
        let text = stdout(&scratch.run(&format!("inspect a.lurgrt {view}")).code(0));
        assert!(
            text.contains("title") && !text.contains(|character: char| character.is_control() && character != '\n'),
            "{view}"
        );
    }
}

#[test]
fn a_broken_file_gives_the_validators_message_and_no_picture() {
    let scratch = Scratch::new();
    scratch.put("a.lurgrt", "");
    assert!(stdout(&scratch.run("inspect a.lurgrt").code(1)).starts_with("error[empty-file]"));
    assert_eq!(json(&scratch.run("inspect a.lurgrt --format json").code(1))["diagnostics"][0]["code"], "empty-file");
    assert_eq!(stdout(&scratch.run("inspect a.lurgrt --format svg").code(1)), "");
}
