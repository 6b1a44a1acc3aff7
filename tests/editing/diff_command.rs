//! `lurgrt diff`.

use serde_json::json;

use crate::scratch::Scratch;
use crate::support::{self, stdout};

const SAMPLES: [&str; 3] = ["diff", "corpus/samples/deferred-v33.lurgrt", "corpus/samples/deferred-v33-edited.lurgrt"];

#[test]
fn a_conversion_is_equal_and_shows_both_versions() {
    let scratch = Scratch::new();
    let mut package = support::base("flat-v02");
    scratch.write("a", package.to_bytes().unwrap());
    package.version = lurgrt::Version::new(43).unwrap();
    let run = scratch.command("diff a -").write_stdin(package.to_bytes().unwrap()).assert().success();
    assert_eq!(stdout(&run), "--- a (version 2)\n+++ - (version 43)\nno change in meaning\n");
}

#[test]
fn text_and_json_tell_the_same_changes() {
    let text = stdout(&support::lurgrt().args(SAMPLES).assert().code(1));
    assert!(text.contains("changed pass 0 \"Main/raster/draw\"\n  exposure: 1.0 -> 1.25\n"), "{text}");
    assert!(text.contains("\n  @@ -436,7 +436,7 @@\n") && text.ends_with("\n4 changes\n"), "{text}");
    assert!(!stdout(&support::lurgrt().args(SAMPLES).arg("--brief").assert().code(1)).contains("@@"));

    let report = support::json(&support::lurgrt().args(SAMPLES).args(["--format", "json"]).assert().code(1));
    assert_eq!((&report["equal"], &report["old"]["version"]), (&json!(false), &json!(33)));
    let pass = json!({
        "section": "passes", "kind": "changed", "subject": "pass 0 \"Main/raster/draw\"", "old_index": 0, "new_index": 0,
        "fields": [{ "field": "exposure", "old": "1.0", "new": "1.25" }], "patch": null,
    });
    assert_eq!(report["changes"][1], pass);
    assert!(report["changes"][2]["patch"].is_null() && report["changes"][3]["patch"].is_string());
}

#[test]
fn resources_get_their_sidecars_names_and_pass_names_are_escaped() {
    let (scratch, bytes) = (Scratch::new(), support::sample("deferred-v33"));
    let mut package = lurgrt::Package::parse(&bytes).unwrap();
    package.resources[0].is_exported.0 ^= 1;
    package.passes[0].name = "\u{1b}[2J".into();
    scratch.write("a", &bytes);
    scratch.write("b", package.to_bytes().unwrap());
    let sidecar = support::read("samples/deferred-v33.lurgrt.resources.json");
    ["a", "b"].iter().for_each(|name| scratch.write(&format!("{name}.resources.json"), &sidecar));

    let name = &serde_json::from_slice::<serde_json::Value>(&sidecar).unwrap()["resources"][0]["name"];
    let text = stdout(&scratch.run("diff a b").code(1));
    assert!(text.contains(&format!("changed resource 0 {name}\n  is_exported: ")), "{text}");
    assert!(text.contains(r#"name: "Main/raster/draw" -> "\u{1b}[2J""#), "{text}");
}

#[test]
fn a_package_that_cannot_be_compared_is_exit_2() {
    let scratch = Scratch::new();
    scratch.write("good", support::sample("flat-v02"));
    scratch.write("cut", &support::sample("flat-v02")[..500]);
    let report = support::json(&scratch.run("diff good cut --format json").code(2));
    assert_eq!((&report["path"], &report["diagnostics"][0]["code"]), (&json!("cut"), &json!("truncated")));
    scratch.run("diff missing good").code(2);
    scratch.run("diff - -").code(2);
}
