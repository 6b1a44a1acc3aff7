//! GitHub Actions workflow commands, which become annotations.

use std::io::{self, Write};

use lurgrt::Severity;
use lurgrt::diagnostic::printable;

use super::{Checked, Summary, text};
use crate::terminal::show_path;

pub fn write_run(out: &mut dyn Write, files: &mut dyn Iterator<Item = Checked<'_>>) -> io::Result<Summary> {
    let summary = Summary::over(files, |file| {
        file.findings().iter().try_for_each(|finding| {
            let command = match finding.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                Severity::Note => "notice",
            };
            // The log shows only the message, and packages are seldom files of the repository, so it names the file too.
            let message = escape_data(&format!("{}: {}", show_path(file.path), text::details(finding)));
            let path = escape_property(&file.path.to_string_lossy());
            writeln!(out, "::{command} file={path},title={}::{message}", finding.code)
        })
    })?;
    writeln!(out, "{summary}")?;
    Ok(summary)
}

fn escape_data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    printable(&escape_data(text).replace(':', "%3A").replace(',', "%2C"))
}
