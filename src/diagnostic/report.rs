//! The report on one package.

use super::{Diagnostic, Severity};
use crate::format::{Magic, Status};

/// The engine's own answers, whatever the options allow or deny.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    /// The decoder's status, by the decode call for the file's own magic.
    pub decode: Status,
    /// Admission's status on a device that lacks nothing: the first refusal over the package's targets, in rising
    /// order. `None` if the file did not decode, or if only decoding was asked for.
    pub plan: Option<Status>,
}

/// What [`validate`](crate::validate()) found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The file's magic, if it has one of the three.
    pub magic: Option<Magic>,
    /// The version word that follows that magic, known or not.
    pub version: Option<u32>,
    /// The engine's answers.
    pub engine: Verdict,
    /// The findings: what the engine refuses first, in its order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Whether no finding is an error.
    pub fn is_valid(&self) -> bool {
        self.errors().next().is_none()
    }

    /// The findings that are errors.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|finding| finding.is_error())
    }

    /// How many findings have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|finding| finding.severity == severity).count()
    }
}
