//! Why an engine may refuse a result that converted.

use crate::diagnostic::{Code, Diagnostic, FieldPath, StageField, TableField};
use crate::format::{Retired, VertexInputs};
use crate::package::{Package, PassField};
use crate::validate::{Options, Plan, admission, lints};

pub(super) fn check(result: &Package<'_>, findings: &mut Vec<Diagnostic>) {
    if let Some((retired, field)) = first_retired(result) {
        let message = format_args!("engines from format {} refuse the result", retired.replaced_by().since());
        findings.push(Code::STILL_RETIRED.at(field, message, retired.summary()));
    }
    let (plan, mut faults) = (Plan::new(result, &[], Options::DEFAULT_VIEW), Vec::new());
    admission::admit_on_carried_targets(&plan, &mut faults);
    if let Some(fault) = faults.into_iter().find(Diagnostic::is_error) {
        let code = Code::PLAN_STILL_REFUSED;
        let message = format!("the engine refuses this plan in any version: {}", fault.message);
        findings.push(Diagnostic { code, severity: code.severity(), message, help: code.help().into(), ..fault });
    }
    lints::check_for_older_engine(&plan, Some(result.version), findings);
}

fn first_retired(package: &Package<'_>) -> Option<(Retired, FieldPath)> {
    let in_stage = package.stages.iter().enumerate().find_map(|(index, stage)| {
        let by_role = stage.role.retired_in(package.version).map(|retired| (retired, StageField::Role.at(index)));
        let by_inputs = (Retired::TwoInputImageVertex, StageField::InputCount.at(index));
        by_role.or((stage.inputs == VertexInputs::RetiredImage).then_some(by_inputs))
    });
    let early_ray_pass = package.ray_passes().find(|(_, pass)| !package.version.has(pass.technique.feature()));
    in_stage.or(early_ray_pass.map(|(index, _)| (Retired::SoftwareRays, PassField::Technique.at(index))))
}
