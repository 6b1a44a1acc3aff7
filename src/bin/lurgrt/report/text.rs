//! Findings for people.

use std::io::{self, Write};
use std::path::Path;

use lurgrt::{Diagnostic, Severity};

use crate::terminal::{ACCENT, BAD, BOLD, DIM, DOUBTFUL, show_path};

/// Writes one finding about the file at `path`, and a blank line.
pub fn finding(out: &mut dyn Write, path: &Path, finding: &Diagnostic) -> io::Result<()> {
    let Diagnostic { severity, code, message, .. } = finding;
    let style = match severity {
        Severity::Error => BAD,
        Severity::Warning => DOUBTFUL,
        Severity::Note => ACCENT,
    };
    writeln!(out, "{style}{severity}[{code}]{style:#}{BOLD}: {message}{BOLD:#}")?;
    write!(out, "  {ACCENT}-->{ACCENT:#} {}", show_path(path))?;
    if let Some(field) = finding.field {
        write!(out, ": {field}")?;
    }
    if let Some(offset) = finding.offset {
        write!(out, ", byte {offset:#x}")?;
    }
    writeln!(out)?;
    if let Some(excerpt) = &finding.excerpt {
        writeln!(out, "  {ACCENT}{} |{ACCENT:#} {}", excerpt.line, excerpt.text)?;
    }
    let status = finding.status.map_or("", |status| status.name());
    for (label, text) in
        [("found", &*finding.found), ("expected", &finding.expected), ("help:", &finding.help), ("engine:", status)]
    {
        if !text.is_empty() {
            writeln!(out, "  {DIM}{label}{DIM:#} {text}")?;
        }
    }
    writeln!(out)
}
