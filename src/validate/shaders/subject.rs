//! The stage under examination, and how findings about it are worded, weighed and bounded.

use std::fmt::Display;

use crate::diagnostic::{Code, Diagnostic, Excerpt, Severity, StageField, TableField, printable};
use crate::package::Stage;
use crate::validate::Plan;

/// After this many findings about one stage, only a first error is added.
const FINDINGS_PER_STAGE: usize = 16;
/// How much of a line, or of any other text from an artifact, is shown.
const SHOWN_BYTES: usize = 120;

pub(super) struct Subject<'s> {
    pub plan: &'s Plan<'s>,
    pub index: usize,
    pub stage: &'s Stage<'s>,
    findings: &'s mut Vec<Diagnostic>,
    reported: usize,
    is_broken: bool,
}

impl<'s> Subject<'s> {
    pub fn new(plan: &'s Plan<'s>, index: usize, findings: &'s mut Vec<Diagnostic>) -> Self {
        Self { plan, index, stage: &plan.package.stages[index], findings, reported: 0, is_broken: false }
    }

    /// Whether a fault was found that would be an error in a stage that the engine compiles.
    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    /// A finding about a field of the record. The message is the stage's label, then `problem`.
    #[cold]
    pub fn fault(&self, code: Code, field: StageField, problem: impl Display, found: impl Display) -> Diagnostic {
        code.at(field.at(self.index), format_args!("{} {problem}", self.plan.labels.stage(self.index)), found)
    }

    /// A finding about one byte of the artifact, with its line if that is text.
    #[cold]
    pub fn fault_at(&self, code: Code, byte: usize, problem: impl Display, found: impl Display) -> Diagnostic {
        let byte = byte.min(self.stage.artifact.len().saturating_sub(1));
        Diagnostic { excerpt: self.line_at(byte), ..self.fault(code, StageField::Artifact, problem, found) }
            .at_byte(byte)
    }

    /// The line around a byte of a text artifact.
    pub fn line_at(&self, byte: usize) -> Option<Excerpt> {
        let (before, after) = self.stage.artifact.split_at_checked(byte).filter(|_| self.stage.target.is_text())?;
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let start = before.iter().rposition(is_break).map_or(0, |at| at + 1);
        let end = byte + after.iter().position(is_break).unwrap_or(after.len());
        let from = if end - start > SHOWN_BYTES { start.max(byte.saturating_sub(SHOWN_BYTES / 2)) } else { start };
        let cut = if from > start { "..." } else { "" };
        let text = format!("{cut}{}", shown(self.stage.artifact[from..end].trim_ascii()));
        Some(Excerpt { line: 1 + before.iter().filter(|byte| **byte == b'\n').count(), text })
    }

    #[cold]
    pub fn report(&mut self, mut finding: Diagnostic) {
        let is_first_error = finding.is_error() && !self.is_broken;
        self.is_broken |= finding.is_error();
        if finding.is_error() && !self.plan.compiles(self.stage.role) {
            finding.severity = Severity::Warning;
            finding.status = None;
            finding.message.push_str(" (the engine never compiles this stage)");
        }
        if self.reported < FINDINGS_PER_STAGE || is_first_error {
            self.reported += 1;
            self.findings.push(finding);
        }
    }
}

/// Text from an artifact, shortened and escaped.
pub(super) fn shown(text: &[u8]) -> String {
    let cut = if text.len() > SHOWN_BYTES { "..." } else { "" };
    printable(&String::from_utf8_lossy(&text[..text.len().min(SHOWN_BYTES)]).replace('\t', " ")) + cut
}
