//! Each code's message, shown in a golden file. `SNAPSHOTS=overwrite` writes those again.

use std::collections::HashSet;
use std::fmt::Write;

use lurgrt::diagnostic::Group;
use lurgrt::{Code, Diagnostic, Options, validate};

use crate::{accidents, rules, support};

fn show(finding: &Diagnostic) -> String {
    let Diagnostic { found, expected, help, .. } = finding;
    let status = finding.status.map(|status| format!("  engine: {status}\n")).unwrap_or_default();
    format!("{finding}\n  found {found}\n  expected {expected}\n  help: {help}\n{status}")
}

/// Shows each distinct place where a code of the group is raised, and insists that every code has one.
fn assert_golden(group: Group, name: &str, findings: &[Diagnostic]) {
    let mut text = String::new();
    for code in group.codes {
        let mut seen = HashSet::new();
        let site = |finding: &Diagnostic| {
            finding.field.map(|field| field.to_string().replace(|c: char| c.is_ascii_digit(), ""))
        };
        for finding in findings.iter().filter(|finding| finding.code == *code && seen.insert(site(finding))) {
            writeln!(text, "{}", show(finding)).unwrap();
        }
        assert!(!seen.is_empty(), "nothing raises {code}");
    }
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/validate/golden/{name}.txt"));
    snapbox::assert_data_eq!(text, snapbox::Data::read_from(&path, None).raw());
}

#[test]
fn every_code_of_the_validator_shows_its_message() {
    let of_cases =
        support::cases().filter_map(|case| validate(&case.bytes, &Options::default()).errors().next().cloned());
    let of_examples = rules::examples().into_iter().flat_map(|example| example.findings());
    let of_accidents =
        accidents::examples().into_iter().flat_map(|(_, bytes)| validate(&bytes, &Options::default()).diagnostics);
    let findings: Vec<_> = of_examples.chain(of_accidents).chain(of_cases).collect();

    assert_golden(Group::ACCIDENTS, "accidents", &findings);
    assert_golden(Group::DECODE, "decode", &findings);
    assert_golden(Group::PLAN, "plan", &findings);
    assert_golden(Group::LINTS, "lints", &findings);
    assert_golden(Group::DRAWING, "drawing", &findings);
}

#[test]
fn codes_have_distinct_plain_names() {
    let mut seen = HashSet::new();
    for code in Code::all() {
        assert!(seen.insert(code.name()), "{code} is in the catalogue twice");
        assert!(code.name().bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-'));
        assert_eq!(code.name().to_uppercase().parse(), Ok(code));
    }
}
