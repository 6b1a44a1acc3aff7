//! Each report format, with names that try to break out of it.

use lurgrt::format::Store;
use serde_sarif::sarif::Sarif;

use crate::support::{json, sample, stdout};
use crate::{Scratch, doubtful, edited, invalid};

const HOSTILE_PASS: &str = "]]></failure>&\"'\u{1b}[2J\r\n::error::%0A[a](http://x){0}\u{202e}\u{ffff}";
const HOSTILE_FILE: &str = if cfg!(unix) { "in/a, b:%0A<&\"\n::error::#?.lurgrt" } else { "in/a, b%0A&#.lurgrt" };

fn hostile_run(format: &str) -> String {
    let scratch = Scratch::new();
    let bytes = edited(|package| {
        package.passes[0].depth_store = Store::Discard;
        package.passes[1].name = HOSTILE_PASS.into();
    });
    scratch.put(HOSTILE_FILE, bytes).put("in/doubtful.lurgrt", doubtful()).put("in/good.lurgrt", sample("flat-v02"));
    let text = stdout(&scratch.run(&format!("validate in --format {format}")).code(1));
    assert!(
        !text.contains(|character: char| character.is_control() && character != '\n') && !text.contains('\u{202e}')
    );
    text
}

#[test]
fn json_has_the_documented_fields() {
    let scratch = Scratch::new();
    let bytes = invalid();
    let report = json(&scratch.put("a.lurgrt", &bytes).run("validate a.lurgrt --format json").code(1));
    let (file, finding) = (&report["files"][0], &report["files"][0]["diagnostics"][0]);
    assert_eq!((&file["path"], &file["version"], &file["valid"]), (&"a.lurgrt".into(), &23.into(), &false.into()));
    assert_eq!(file["engine"], serde_json::json!({ "decode": "Ready", "plan": "InvalidDescription" }));
    assert_eq!((&finding["code"], &finding["severity"]), (&"undefined-depth-load".into(), &"error".into()));
    assert_eq!((&finding["field"], &finding["engine"]), (&"passes[1].depth_load".into(), &"InvalidDescription".into()));
    assert_eq!(bytes[finding["offset"].as_u64().unwrap() as usize..][..4], [1, 0, 0, 0]);
    assert_eq!((&report["summary"]["files"], &report["summary"]["invalid"]), (&1.into(), &1.into()));
}

#[test]
fn text_keeps_each_finding_to_its_own_lines() {
    let text = hostile_run("text");
    assert_eq!(text.lines().count(), 2 * 7 + 2 + 1, "{text}");
    assert!(text.ends_with("3 packages: 2 valid, 1 invalid; 1 warning\n"));
}

#[test]
fn json_keeps_the_exact_path() {
    let report: serde_json::Value = serde_json::from_str(&hostile_run("json")).unwrap();
    assert_eq!(crate::column(&report["files"], "path")[0], HOSTILE_FILE);
}

#[test]
fn junit_parses_with_one_case_for_each_package() {
    let text = hostile_run("junit");
    let document = roxmltree::Document::parse(&text).unwrap();
    let named = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    assert_eq!((named("testcase").count(), named("failure").count(), named("system-out").count()), (3, 1, 1));
    let failure = named("failure").next().unwrap();
    assert_eq!(failure.attribute("type"), Some("undefined-depth-load"));
    assert!(failure.text().unwrap().contains("]]></failure>&"));
}

#[test]
fn sarif_loads_with_byte_regions_and_rule_help() {
    let sarif: Sarif = serde_json::from_str(&hostile_run("sarif")).unwrap();
    let (results, rules) = (sarif.runs[0].results.as_ref().unwrap(), sarif.runs[0].tool.driver.rules.as_ref().unwrap());
    assert_eq!(results.len(), 2);
    for result in results {
        let rule = &rules[result.rule_index.unwrap() as usize];
        assert_eq!(Some(&rule.id), result.rule_id.as_ref());
        assert!(rule.help.as_ref().unwrap().text.contains("Repair:"));
        let place = result.locations.as_ref().unwrap()[0].physical_location.as_ref().unwrap();
        assert_eq!(place.region.as_ref().unwrap().byte_length, Some(4));
        let uri = place.artifact_location.as_ref().unwrap().uri.as_ref().unwrap();
        assert!(
            uri.starts_with("in/") && uri.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/%.".contains(&byte)),
            "{uri}"
        );
    }
    assert!(results[0].message.text.as_ref().unwrap().contains(r"[a\](http://x){{0}}"));
}

#[test]
fn github_gets_one_command_for_each_finding() {
    let text = hostile_run("github");
    let [error, warning, summary] = text.lines().collect::<Vec<_>>()[..] else { panic!("{text}") };
    let (properties, message) = error.strip_prefix("::error ").unwrap().split_once("::").unwrap();
    assert!(properties.starts_with("file=in") && properties.ends_with(".lurgrt,title=undefined-depth-load"));
    assert_eq!(properties.matches(',').count(), 1);
    assert!(message.contains("%250A[a]") && message.contains("%0Ahelp: "));
    assert!(warning.starts_with("::warning file=") && summary.starts_with("3 packages"));
}

#[test]
fn colour_follows_the_environment() {
    let coloured = |command: &mut assert_cmd::Command| {
        stdout(&command.args(["validate", "corpus/retired"]).assert()).contains('\u{1b}')
    };
    assert!(coloured(crate::support::lurgrt().env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1")));
    assert!(!coloured(crate::support::lurgrt().env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE")));
}
