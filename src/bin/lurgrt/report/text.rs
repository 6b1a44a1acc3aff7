//! Findings for people.

use std::io::{self, Write};
use std::path::Path;

use lurgrt::{Diagnostic, Severity};

use super::{Checked, Summary};
use crate::terminal::{ACCENT, BAD, BOLD, DIM, DOUBTFUL, GOOD, show_path};

/// Writes one finding about the file at `path`, and a blank line.
pub fn finding(out: &mut dyn Write, path: &Path, finding: &Diagnostic) -> io::Result<()> {
    let Diagnostic { severity, code, message, .. } = finding;
    let style = match severity {
        Severity::Error => BAD,
        Severity::Warning => DOUBTFUL,
        Severity::Note => ACCENT,
    };
    writeln!(out, "{style}{severity}[{code}]{style:#}{BOLD}: {message}{BOLD:#}")?;
    let place = place(finding);
    let separator = if place.is_empty() { "" } else { ": " };
    writeln!(out, "  {ACCENT}-->{ACCENT:#} {}{separator}{place}", show_path(path))?;
    if let Some(excerpt) = &finding.excerpt {
        writeln!(out, "  {ACCENT}{} |{ACCENT:#} {}", excerpt.line, excerpt.text)?;
    }
    for (label, text) in particulars(finding) {
        writeln!(out, "  {DIM}{label}{DIM:#} {text}")?;
    }
    writeln!(out)
}

/// Writes each file's findings, a line for each file that passes unless `quiet`, and the summary.
pub fn write_run(
    out: &mut dyn Write,
    files: &mut dyn Iterator<Item = Checked<'_>>,
    quiet: bool,
) -> io::Result<Summary> {
    let summary = Summary::over(files, |file| {
        file.findings().iter().try_for_each(|each| finding(out, file.path, each))?;
        match file.report().and_then(|report| report.version).filter(|_| file.is_valid() && !quiet) {
            Some(version) => writeln!(out, "{GOOD}ok{GOOD:#} {} (version {version})", show_path(file.path)),
            None => Ok(()),
        }
    })?;
    writeln!(out, "{BOLD}{summary}{BOLD:#}")?;
    Ok(summary)
}

/// A finding as plain lines, for formats that carry the severity, the code and the file themselves.
pub fn details(finding: &Diagnostic) -> String {
    let mut lines = vec![finding.message.clone()];
    lines.extend(finding.field.map(|_| format!("at {}", place(finding))));
    lines.extend(finding.excerpt.as_ref().map(|excerpt| format!("line {}: {}", excerpt.line, excerpt.text)));
    lines.extend(particulars(finding).map(|(label, text)| format!("{label} {text}")));
    lines.join("\n")
}

fn place(finding: &Diagnostic) -> String {
    let parts =
        [finding.field.map(|field| field.to_string()), finding.offset.map(|offset| format!("byte {offset:#x}"))];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn particulars(finding: &Diagnostic) -> impl Iterator<Item = (&'static str, &str)> {
    let status = finding.status.map_or("", |status| status.name());
    let all =
        [("found", &*finding.found), ("expected", &finding.expected), ("help:", &finding.help), ("engine:", status)];
    all.into_iter().filter(|(_, text)| !text.is_empty())
}
