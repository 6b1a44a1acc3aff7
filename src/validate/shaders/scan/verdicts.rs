//! The findings that several languages share.

use std::fmt::Display;

use crate::codec::is_word;
use crate::diagnostic::{Code, Diagnostic, Severity, StageField};
use crate::format::ShaderKind;
use crate::validate::shaders::subject::{Subject, shown};

/// A workgroup's size along x, y and z. `None` is an axis that cannot be decided.
pub(super) type Workgroup = [Option<u32>; 3];

/// Makes a finding a warning, unless the shader is sure to fail or misdraw.
pub(super) fn error_if(is_certain: bool, finding: Diagnostic) -> Diagnostic {
    if is_certain { finding } else { Diagnostic { severity: Severity::Warning, ..finding } }
}

pub(super) fn describe(kind: Option<ShaderKind>) -> &'static str {
    match kind {
        Some(ShaderKind::Vertex) => "a vertex shader",
        Some(ShaderKind::Fragment) => "a fragment shader",
        Some(ShaderKind::Compute) => "a compute kernel",
        Some(ShaderKind::RayLibrary) => "a library of ray stages",
        None => "no vertex, fragment or compute shader",
    }
}

impl<'s> Subject<'s> {
    /// The name to look for. One that is no identifier has been reported as `unusable-entry-name`.
    pub(super) fn entry(&self) -> Option<&'s [u8]> {
        Some(self.stage.entry.as_bytes()).filter(|name| is_word(name))
    }

    /// `other` is the place and name of an entry point that the artifact does have.
    #[cold]
    pub(super) fn report_missing_entry(&mut self, other: Option<(usize, &[u8])>) {
        let problem = format_args!("has no entry point {:?}", self.stage.entry);
        let mut fault = self.fault(Code::ENTRY_NOT_FOUND, StageField::Entry, problem, "no entry point");
        if let Some((byte, name)) = other {
            fault.found = format!("the entry point \"{}\"", shown(name));
            fault.excerpt = self.line_at(byte);
        }
        self.report(fault.expecting(format_args!("the entry point {:?}", self.stage.entry)));
    }

    /// Whether the entry point at `byte` is of the role's kind. Reports it if not.
    pub(super) fn check_kind(&mut self, byte: usize, kind: Option<ShaderKind>) -> bool {
        let is_right = kind == Some(self.stage.role.kind());
        if !is_right {
            self.report(self.wrong_kind(byte, describe(kind)));
        }
        is_right
    }

    #[cold]
    pub(super) fn wrong_kind(&self, byte: usize, found: impl Display) -> Diagnostic {
        let needed = describe(Some(self.stage.role.kind()));
        self.fault_at(Code::WRONG_SHADER_STAGE, byte, format_args!("is not {needed}"), found).expecting(needed)
    }

    /// Compares the workgroup that is declared at `byte`, or that is missing there, with the record.
    pub(super) fn check_workgroup(&mut self, byte: usize, declared: Option<Workgroup>) {
        let Some(recorded) = self.stage.workgroup else { return };
        let (x, y) = (recorded.width, recorded.height);
        let found = match declared {
            None => "no workgroup size".into(),
            Some(axes) if axes.iter().zip([x, y, 1]).any(|(axis, size)| axis.is_some_and(|axis| axis != size)) => {
                axes.map(|axis| axis.map_or("?".into(), |axis| axis.to_string())).join("x")
            }
            Some(axes) if axes.contains(&None) => {
                return self.report_undecided(byte, "its workgroup size", "a size that is not a literal");
            }
            Some(_) => return,
        };
        let fault = self.fault_at(Code::WORKGROUP_MISMATCH, byte, "has another workgroup than its record", found);
        self.report(fault.expecting(format_args!("{x}x{y}x1")));
    }

    #[cold]
    pub(super) fn report_undecided(&mut self, byte: usize, what: impl Display, cause: &str) {
        self.report(self.fault_at(Code::SHADER_NOT_CHECKED, byte, format_args!("was not checked for {what}"), cause));
    }

    #[cold]
    pub(super) fn report_truncated(&mut self, byte: usize, found: impl Display) {
        self.report(self.fault_at(Code::TRUNCATED_SHADER, byte, "is cut short", found));
    }
}
