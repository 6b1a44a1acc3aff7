//! JUnit XML, with one test case for each package.

use std::io::{self, Write};

use lurgrt::Diagnostic;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{Checked, Summary, text};
use crate::terminal::show_path;

pub fn write_run(out: &mut dyn Write, files: &mut dyn Iterator<Item = Checked<'_>>) -> io::Result<Summary> {
    let mut suite = TestSuite::new("lurgrt validate");
    let summary = Summary::over(files, |file| {
        suite.add_test_case(test_case(file));
        Ok(())
    })?;
    let mut report = Report::new("lurgrt");
    report.add_test_suite(suite);
    report.serialize(out).map_err(io::Error::other)?;
    Ok(summary)
}

fn test_case(file: &Checked<'_>) -> TestCase {
    let (errors, others): (Vec<_>, Vec<_>) = file.findings().iter().partition(|finding| finding.is_error());
    let status = errors.first().map_or_else(TestCaseStatus::success, |first| {
        let kind = if file.report().is_some() { NonSuccessKind::Failure } else { NonSuccessKind::Error };
        let mut status = TestCaseStatus::non_success(kind);
        status.set_type(first.code.name()).set_message(&first.message).set_description(listed(&errors));
        status
    });
    let mut case = TestCase::new(show_path(file.path), status);
    case.set_classname("lurgrt");
    if !others.is_empty() {
        case.set_system_out(listed(&others));
    }
    case
}

fn listed(findings: &[&Diagnostic]) -> String {
    let entry = |finding: &&Diagnostic| format!("{}[{}]: {}", finding.severity, finding.code, text::details(finding));
    findings.iter().map(entry).collect::<Vec<_>>().join("\n\n")
}
