//! The results of one run of `validate`, as every format takes them.

use std::path::Path;
use std::{fmt, io, slice};

use lurgrt::{Code, Diagnostic, Report, Severity};

use crate::terminal::counted;

/// One file's report, or why there is none.
#[derive(Debug)]
pub struct Checked<'a> {
    pub path: &'a Path,
    pub outcome: Result<Report, Box<Diagnostic>>,
}

impl<'a> Checked<'a> {
    pub fn unreadable(path: &'a Path, error: &io::Error) -> Self {
        Self { path, outcome: Err(Box::new(Code::UNREADABLE_FILE.unlocated("this could not be read", error))) }
    }

    pub fn report(&self) -> Option<&Report> {
        self.outcome.as_ref().ok()
    }

    pub fn is_valid(&self) -> bool {
        self.report().is_some_and(Report::is_valid)
    }

    pub fn findings(&self) -> &[Diagnostic] {
        match &self.outcome {
            Ok(report) => &report.diagnostics,
            Err(finding) => slice::from_ref(finding),
        }
    }
}

/// Counts of files, then of findings.
#[derive(Debug, Clone, Copy, Default, serde::Serialize)]
pub struct Summary {
    pub files: usize,
    pub invalid: usize,
    pub unreadable: usize,
    pub warnings: usize,
    pub not_checked: usize,
}

impl Summary {
    /// Counts the files while `write` reports each.
    pub fn over<'a>(
        files: &mut dyn Iterator<Item = Checked<'a>>,
        mut write: impl FnMut(&Checked<'a>) -> io::Result<()>,
    ) -> io::Result<Self> {
        let mut summary = Self::default();
        for file in files {
            write(&file)?;
            summary.files += 1;
            match file.report() {
                Some(report) => {
                    summary.invalid += usize::from(!report.is_valid());
                    summary.warnings += report.count(Severity::Warning);
                    summary.not_checked += report.count(Severity::Note);
                }
                None => summary.unreadable += 1,
            }
        }
        Ok(summary)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let valid = self.files - self.invalid - self.unreadable;
        write!(f, "{}: {valid} valid, {} invalid", counted(self.files, "package"), self.invalid)?;
        let rest = [
            (self.unreadable, format!(", {} unreadable", self.unreadable)),
            (self.warnings, format!("; {}", counted(self.warnings, "warning"))),
            (self.not_checked, format!("; {} not checked", self.not_checked)),
        ];
        rest.iter().filter(|(count, _)| *count > 0).try_for_each(|(_, text)| f.write_str(text))
    }
}
