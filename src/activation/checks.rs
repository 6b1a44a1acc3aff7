//! The validator's rules and the device's, in the order in which the engine meets them.

use super::Request;
use super::demands::{Demands, Needs};
use crate::diagnostic::{Code, Diagnostic, FieldPath, Severity, Table};
use crate::format::{Status, Target, Version};
use crate::host::device::Device;
use crate::package::Package;
use crate::validate::{Level, Plan, admission, drawing, shaders, surroundings};

/// Why today's engine would not have loaded a package that this crate can hold.
pub(super) fn load_fault(package: &Package<'_>) -> Option<Diagnostic> {
    table_over_limit(package).or_else(|| retired_content(package))
}

/// The decoder words the finding, so that it is the validator's.
fn retired_content(package: &Package<'_>) -> Option<Diagnostic> {
    let bytes = package.first_retired().and_then(|_| package.to_bytes_unchecked().ok())?;
    Package::parse_as_engine(&bytes, Version::NEWEST).err().map(Diagnostic::from)
}

/// Only a package built in memory can have such a table, and admission takes the decoder's limits for granted.
pub(super) fn table_over_limit(package: &Package<'_>) -> Option<Diagnostic> {
    let mut counts = Table::ALL.into_iter().map(|table| (table, table.count_in(package)));
    let (table, count) = counts.find(|(table, count)| *count > table.limit())?;
    let fault = Code::TOO_MANY_RECORDS.at(FieldPath::Count(table), format_args!("too many {}", table.name()), count);
    Some(fault.expecting(format_args!("at most {}", table.limit())))
}

/// Admission, shader creation and setup. Gives what the plan needs of the device, if it is admitted.
pub(super) fn setup(
    plan: &Plan<'_>,
    target: Target,
    request: &Request<'_>,
    findings: &mut Vec<Diagnostic>,
) -> Option<Needs> {
    let mut demands = Demands::new(plan, target, request.device);
    let status = admission::admit(plan, target, &mut |check, findings| demands.at_admission(check, findings), findings);
    // This is worth saying after a refusal too: a missing target also fails the uniform rules, less clearly.
    if !drawing::complete_targets(plan).contains(target) {
        findings.push(drawing::missing_roles_fault(plan, Code::TARGET_NOT_RUNNABLE, target));
    }
    if status != Status::Ready {
        return None;
    }
    drawing::check_stages(plan, [target].into_iter().collect(), findings);
    // The validator only warns, as the rule is inferred. But with no kernel there is no step that could run the pass.
    for finding in findings.iter_mut().filter(|finding| finding.code == Code::RAY_PLAN_WITHOUT_KERNEL) {
        finding.severity = Severity::Error;
    }
    if request.check_shaders {
        check_shaders(plan, target, findings);
    }
    Some(demands.at_setup(findings))
}

pub(super) fn is_admitted(plan: &Plan<'_>, target: Target) -> bool {
    admission::admit(plan, target, &mut |_, _| {}, &mut Vec::new()) == Status::Ready
}

/// How many errors an admitted plan has among those that can depend on the view.
pub(super) fn sized_faults(plan: &Plan<'_>, target: Target, device: &Device) -> usize {
    let mut faults = Vec::new();
    Demands::new(plan, target, device).at_setup(&mut faults);
    drawing::check_frame(plan, &mut faults);
    faults.iter().filter(|fault| fault.is_error()).count()
}

/// Keeps the errors in the shaders that the engine builds on this target, or the note that none was read.
fn check_shaders(plan: &Plan<'_>, target: Target, findings: &mut Vec<Diagnostic>) {
    let mut all = Vec::new();
    shaders::check(plan, [target].into_iter().collect(), Level::Shaders, None, &mut all);
    let is_built = |finding: &Diagnostic| match finding.field.and_then(FieldPath::record) {
        Some((Table::Stages, index)) => plan.package.stages.get(index).is_some_and(|stage| plan.compiles(stage.role)),
        _ => false,
    };
    let is_kept =
        |finding: &Diagnostic| finding.code == Code::SHADER_NOT_CHECKED || (finding.is_error() && is_built(finding));
    findings.extend(all.into_iter().filter(is_kept));
}

/// Warns if the active package could not be running here. Only one with oversized tables is left out of the plan.
pub(super) fn active_can_be_counted(
    active: &Plan<'_>,
    target: Target,
    request: &Request<'_>,
    findings: &mut Vec<Diagnostic>,
) -> bool {
    let oversized = table_over_limit(active.package);
    let can_be_counted = oversized.is_none();
    let fault = oversized
        .or_else(|| retired_content(active.package))
        .or_else(|| surroundings::magic_fault(active.package))
        .or_else(|| surroundings::interface_fault(active.package, request.host?))
        .or_else(|| {
            let mut faults = Vec::new();
            setup(active, target, &Request { check_shaders: false, ..*request }, &mut faults);
            faults.into_iter().find(Diagnostic::is_error)
        });
    let message = "the active package could not be running here";
    findings
        .extend(fault.map(|fault| Code::ACTIVE_CANNOT_RUN.unlocated(message, format_args!("that {}", fault.message))));
    can_be_counted
}

/// The host's scene has as many cameras as the active graph, and the candidate must take the same scene.
pub(super) fn camera_fault(package: &Package<'_>, active: &Package<'_>) -> Option<Diagnostic> {
    let (ours, theirs) = (package.cameras.len(), active.cameras.len());
    (ours != theirs).then(|| {
        let message = format_args!("the number of cameras changed from {theirs} to {ours}");
        Code::CAMERA_COUNT_DIFFERS.at(FieldPath::Count(Table::Cameras), message, ours).expecting(theirs)
    })
}
