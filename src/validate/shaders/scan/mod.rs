//! The scanners. Each takes linear time, and reports only what it is sure of.

mod dxil;
mod glsl;
mod metal;
mod preprocessor;
mod source;
mod spirv;
mod verdicts;
mod wgsl;
mod words;

use super::subject::Subject;
use crate::diagnostic::Diagnostic;
use crate::format::{ShaderKind, Target};
use crate::validate::Plan;

/// Scans the stages of one package.
pub(super) struct Scanner {
    is_admitted: bool,
    /// Kept between stages for its memory.
    tables: spirv::Tables,
}

impl Scanner {
    pub fn new(_plan: &Plan<'_>, is_admitted: bool, _findings: &mut Vec<Diagnostic>) -> Self {
        Self { is_admitted, tables: spirv::Tables::default() }
    }

    pub fn scan(&mut self, subject: &mut Subject<'_>) {
        let check_text = match subject.stage.target {
            Target::Spirv => return spirv::check(subject, self.is_admitted, &mut self.tables),
            Target::Dxil => return dxil::check(subject),
            Target::Metal => metal::check,
            Target::Wgsl => wgsl::check,
            Target::GlslEs => glsl::check,
        };
        if source::check_encoding(subject)
            && subject.stage.role.kind() != ShaderKind::RayLibrary
            && let Some(code) = source::code(subject)
        {
            check_text(subject, &code);
        }
    }
}
