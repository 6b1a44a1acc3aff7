//! Warnings about an admitted plan. Each points to a likely mistake.

mod rays;
mod tables;
mod unused;

use super::Plan;
use crate::diagnostic::{Code, Diagnostic, FieldPath, StageField, TableField};
use crate::format::{Feature, Target, Version, limits};
use crate::package::{PassField, UniformBlockField};

pub(crate) fn check(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    unused::check(plan, findings);
    tables::check(plan, findings);
    rays::check(plan, findings);
}

/// Limits that belong to the engine's build, and whose exact steps are not known.
///
/// With no `engine` given, the ray limits are those of an engine as old as the file.
pub(crate) fn check_for_older_engine(plan: &Plan<'_>, engine: Option<Version>, findings: &mut Vec<Diagnostic>) {
    let (package, format) = (plan.package, engine.unwrap_or(plan.package.version));
    if !format.has(Feature::TwelveRayPasses) {
        let excess = package.ray_passes().enumerate().find_map(|(earlier_rays, (index, pass))| {
            let program_too_high = pass.ray_program.0 as usize >= limits::EARLY_RAY_PASSES;
            let field = if program_too_high { PassField::RayProgram } else { PassField::Technique };
            (program_too_high || earlier_rays >= limits::EARLY_RAY_PASSES).then_some((index, field))
        });
        if let Some((index, field)) = excess {
            let problem = format_args!("may be past the ray limits of an engine of format {format}");
            findings.push(plan.pass_fault(Code::OLDER_ENGINE_RAY_LIMIT, index, field, problem));
        }
    }
    if let Some(path) = engine.filter(|engine| !engine.has(Feature::DxilEngines)).and_then(|_| first_dxil_record(plan))
    {
        let message = format_args!("an engine of format {format} may not know DXIL");
        findings.push(Code::OLDER_ENGINE_DXIL.at(path, message, Target::Dxil));
    }
}

fn first_dxil_record(plan: &Plan<'_>) -> Option<FieldPath> {
    let stage = plan.package.stages.iter().position(|stage| stage.target == Target::Dxil);
    let block = || plan.package.uniforms.blocks.iter().position(|block| block.target == Target::Dxil);
    stage.map(|index| StageField::Target.at(index)).or_else(|| block().map(|index| UniformBlockField::Target.at(index)))
}
