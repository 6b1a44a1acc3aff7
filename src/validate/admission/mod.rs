//! The rules of `spec/admission.md`, in the engine's order.
//!
//! The engine stops at its first fault. These go on, assuming that each fault gets repaired, so that only independent
//! faults follow. No such assumption is made before the first fault, which is therefore the engine's.

mod image_pass;
mod raster_pass;
mod ray_pass;
mod resources;
mod stages;
mod textures;
mod uniforms;
mod walk;

use super::Plan;
use crate::diagnostic::Diagnostic;
use crate::format::{Status, Target};

/// A place in admission where a real device may refuse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DeviceCheck {
    RayPipelines,
    DeferredLimits,
    UpscalerAndDenoiser,
    SampledDepth,
}

/// Admission on each target that the package carries, or on Metal if it has no stage. Gives the first refusal.
pub(crate) fn admit_on_carried_targets(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) -> Status {
    let start = findings.len();
    let mut targets = plan.coverage.carried().iter();
    let layouts = run(plan, targets.next().unwrap_or(Target::Metal), &mut |_, _| {}, findings);
    // Only this rule depends on the target, so the others need not run again.
    if let Some(layouts) = layouts {
        targets.for_each(|target| layouts.check_complete(plan, target, findings));
    }
    first_status(&findings[start..])
}

/// Admission on one target. `device` adds its own refusals at each place where the engine asks the device.
pub(crate) fn admit(
    plan: &Plan<'_>,
    target: Target,
    device: &mut dyn FnMut(DeviceCheck, &mut Vec<Diagnostic>),
    findings: &mut Vec<Diagnostic>,
) -> Status {
    let start = findings.len();
    run(plan, target, device, findings);
    first_status(&findings[start..])
}

fn first_status(findings: &[Diagnostic]) -> Status {
    findings.iter().filter(|finding| finding.is_error()).find_map(|finding| finding.status).unwrap_or(Status::Ready)
}

fn run(
    plan: &Plan<'_>,
    target: Target,
    device: &mut dyn FnMut(DeviceCheck, &mut Vec<Diagnostic>),
    findings: &mut Vec<Diagnostic>,
) -> Option<uniforms::Layouts> {
    let mut suspect = resources::check_sizes(plan, findings);
    if !resources::check_tables_present(plan, findings) {
        return None;
    }
    resources::check_backings(plan, &mut suspect, findings);
    walk::check_frame(plan, suspect, findings);
    let layouts = uniforms::check(plan, findings);

    stages::check_buffers_have_kernel(plan, findings);
    device(DeviceCheck::RayPipelines, findings);
    stages::check_pass_features(plan, findings);
    stages::check_deferred(plan, findings);
    device(DeviceCheck::DeferredLimits, findings);
    stages::check_forward(plan, findings);
    device(DeviceCheck::UpscalerAndDenoiser, findings);
    stages::check_techniques(plan, findings);
    if let Some(layouts) = &layouts {
        layouts.check_complete(plan, target, findings);
    }
    device(DeviceCheck::SampledDepth, findings);
    stages::check_kernel_interface(plan, findings);
    layouts
}
