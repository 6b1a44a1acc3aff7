//! The look inside shader artifacts: quick scanners, then full compilers.

mod compiler;
#[cfg(feature = "shaders")]
mod scan;
mod subject;

pub use compiler::{Compilation, Compiler, Place, Shader};

use super::{Level, Plan};
use crate::diagnostic::{Diagnostic, Group};
use crate::format::TargetSet;
use compiler::Compiling;
use subject::Subject;

/// Checks the stages that are on these targets.
pub(crate) fn check(
    plan: &Plan<'_>,
    targets: TargetSet,
    level: Level,
    compiler: Option<&dyn Compiler>,
    findings: &mut Vec<Diagnostic>,
) {
    // Against records that admission refused, a shader would only show that fault again.
    let is_admitted = !findings.iter().any(|finding| Group::PLAN.codes.contains(&finding.code));
    let mut scanner = scan::Scanner::new(plan, is_admitted, findings);
    let mut compiling = (level >= Level::Compile).then(|| Compiling::new(compiler));
    for (index, _) in plan.package.stages.iter().enumerate().filter(|(_, stage)| targets.contains(stage.target)) {
        let mut subject = Subject::new(plan, index, findings);
        scanner.scan(&mut subject);
        if let Some(compiling) = compiling.as_mut().filter(|_| !subject.is_broken()) {
            compiling.compile(&mut subject);
        }
    }
    if let Some(compiling) = compiling {
        compiling.report_gaps(plan, findings);
    }
}

#[cfg(not(feature = "shaders"))]
mod scan {
    use super::{Diagnostic, Plan, Subject};
    use crate::diagnostic::{Code, FieldPath, Table};

    /// Says once that nothing is scanned.
    pub(super) struct Scanner;

    impl Scanner {
        pub fn new(plan: &Plan<'_>, _is_admitted: bool, findings: &mut Vec<Diagnostic>) -> Self {
            if !plan.package.stages.is_empty() {
                let (message, found) = ("the artifacts were not checked", "a build without the scanners");
                let note = Code::SHADER_NOT_CHECKED.at(FieldPath::Count(Table::Stages), message, found);
                findings.push(note.with_help("build lurgrt with its `shaders` feature"));
            }
            Self
        }

        pub fn scan(&mut self, _subject: &mut Subject<'_>) {}
    }
}
