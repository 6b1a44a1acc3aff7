//! SARIF 2.1.0. Results come before the rules, so that they can be written as they arrive.

use std::io::{self, Write};
use std::path::{Component, Path};

use lurgrt::{Code, Diagnostic};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::json::Elements;
use super::{Checked, Summary, text};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub fn write_run(out: &mut dyn Write, files: &mut dyn Iterator<Item = Checked<'_>>) -> io::Result<Summary> {
    write!(out, r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"results":["#)?;
    let (mut results, mut rules) = (Elements::default(), Vec::new());
    let summary = Summary::over(files, |file| {
        file.findings().iter().try_for_each(|finding| {
            let rule_index = rules.iter().position(|code| *code == finding.code).unwrap_or_else(|| {
                rules.push(finding.code);
                rules.len() - 1
            });
            results.write(out, &result(file.path, finding, rule_index))
        })
    })?;
    let rules: Vec<_> = rules.into_iter().map(rule).collect();
    let tool = json!({ "driver": { "name": "lurgrt", "version": env!("CARGO_PKG_VERSION"), "rules": rules } });
    let invocations = json!([{ "executionSuccessful": summary.unreadable == 0 }]);
    writeln!(
        out,
        "\n],\"tool\":{tool},\"invocations\":{invocations},\"properties\":{}}}]}}",
        json!({ "summary": summary })
    )?;
    Ok(summary)
}

fn result(path: &Path, finding: &Diagnostic, rule_index: usize) -> Value {
    let mut location = json!({ "physicalLocation": { "artifactLocation": { "uri": uri(path) } } });
    if let Some(offset) = finding.offset {
        location["physicalLocation"]["region"] = json!({ "byteOffset": offset, "byteLength": finding.length });
    }
    if let Some(field) = finding.field {
        location["logicalLocations"] = json!([{ "fullyQualifiedName": field.to_string(), "kind": "member" }]);
    }
    json!({
        "ruleId": finding.code.name(),
        "ruleIndex": rule_index,
        "level": finding.severity.name(),
        "message": { "text": literal(&text::details(finding)) },
        "locations": [location],
    })
}

fn rule(code: Code) -> Value {
    json!({
        "id": code.name(),
        "shortDescription": { "text": literal(code.summary()) },
        "help": { "text": literal(&format!("{}\nExpected: {}.\nRepair: {}.", code.summary(), code.expected(), code.help())) },
        "defaultConfiguration": { "level": code.severity().name() },
    })
}

/// In a message, braces would be placeholders and `[text](target)` a link.
fn literal(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}").replace("](", r"\](")
}

fn uri(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let segments = path.components().filter_map(|component| match component {
        Component::CurDir | Component::RootDir => None,
        Component::Prefix(drive) => Some(drive.as_os_str().to_string_lossy().trim_matches('\\').replace('\\', "/")),
        name => Some(percent_encode(name.as_os_str().as_encoded_bytes(), ESCAPED).to_string()),
    });
    let scheme = if path.has_root() { "file:///" } else { "" };
    format!("{scheme}{}", segments.collect::<Vec<_>>().join("/"))
}
