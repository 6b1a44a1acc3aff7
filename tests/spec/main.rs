//! Keeps `spec/` equal to the code. `SNAPSHOTS=overwrite cargo test --test spec` rewrites the generated tables.

mod rules;
#[path = "../support/mod.rs"]
mod support;
mod tables;

use std::fs;
use std::path::{Path, PathBuf};

use lurgrt::Code;
use lurgrt::diagnostic::Group;

const PAGES: [&str; 4] = ["README.md", "layout.md", "versions.md", "admission.md"];

fn path(page: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("spec").join(page)
}

fn read(page: &str) -> String {
    fs::read_to_string(path(page)).unwrap().replace("\r\n", "\n")
}

/// The page with each generated block made again.
fn regenerated(page: &str) -> String {
    const START: &str = "<!-- generated: ";
    const END: &str = "<!-- end -->";
    let mut parts = page.split(START);
    let head = parts.next().unwrap().to_owned();
    parts.fold(head, |done, part| {
        let (name, rest) = part.split_once(" -->\n").unwrap();
        let (old, prose) = rest.split_once(END).unwrap();
        let new = if name == "rules" { rules::refreshed(old) } else { tables::named(name) };
        format!("{done}{START}{name} -->\n{new}{END}{prose}")
    })
}

#[test]
fn the_tables_are_the_codes() {
    for page in PAGES {
        snapbox::assert_data_eq!(regenerated(&read(page)), snapbox::Data::read_from(&path(page), None).raw());
    }
}

#[test]
fn every_table_is_on_a_page() {
    let text = PAGES.map(read).concat();
    for (name, _) in tables::ALL {
        assert_eq!(text.matches(&format!("<!-- generated: {name} -->")).count(), 1, "{name}");
    }
}

#[test]
fn the_codes_that_the_pages_name_exist() {
    let text = PAGES.map(read).concat().replace("```", "");
    let looks_like_code = |span: &&str| {
        span.contains('-') && !span.starts_with('-') && span.chars().all(|c| c.is_ascii_lowercase() || c == '-')
    };
    let named: Vec<_> = text.split('`').skip(1).step_by(2).filter(looks_like_code).collect();
    assert!(named.len() > 100);
    for name in named {
        assert!(name.parse::<Code>().is_ok(), "{name} is no code");
    }
}

#[test]
fn the_layout_covers_every_decoder_code() {
    let page = read("layout.md");
    for code in Group::DECODE.codes {
        assert!(page.contains(&format!("`{code}`")), "layout.md has no rule for {code}");
    }
}
