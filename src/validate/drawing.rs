//! What keeps an admitted plan from drawing: the engine's checks at shader creation and in each frame.

use super::Plan;
use crate::codec::is_word;
use crate::diagnostic::{Code, Diagnostic, FieldPath, StageField, Table, TableField};
use crate::format::{Family, ResourceKind, Role, Target, TargetSet, Technique, limits};
use crate::package::{Pass, PassField, ResourceField, Stage, TextureName, UniformBindingField};

/// Checks every carried target, and that the `wanted` ones can run.
///
/// Rules that take an `admitted` plan for granted are skipped without one.
pub(crate) fn check(plan: &Plan<'_>, wanted: TargetSet, admitted: bool, findings: &mut Vec<Diagnostic>) {
    if admitted {
        check_targets(plan, wanted, findings);
    }
    check_stages(plan, plan.coverage.carried(), findings);
    if admitted {
        check_frame(plan, findings);
    }
}

/// Each role that the engine compiles, with the targets that have it. Any main kernel stands for the others.
fn compiled_roles<'p>(plan: &'p Plan<'_>) -> impl Iterator<Item = (Role, TargetSet)> + 'p {
    let kernels = plan.coverage.targets_of_any(&Role::MAIN_KERNELS);
    let roles = plan.package.stages.iter().map(|stage| stage.role).filter(|role| plan.compiles(*role));
    roles
        .map(move |role| (role, if Role::MAIN_KERNELS.contains(&role) { kernels } else { plan.coverage.targets(role) }))
}

/// The carried targets that have every role that the engine compiles.
pub(crate) fn complete_targets(plan: &Plan<'_>) -> TargetSet {
    compiled_roles(plan).fold(plan.coverage.carried(), |complete, (_, targets)| complete.intersection(targets))
}

/// The finding for a target that is not among the [complete ones](complete_targets).
#[cold]
pub(crate) fn missing_roles_fault(plan: &Plan<'_>, code: Code, target: Target) -> Diagnostic {
    let mut missing: Vec<_> =
        compiled_roles(plan).filter(|(_, on)| !on.contains(target)).map(|(role, _)| role).collect();
    missing.sort_unstable();
    missing.dedup();
    let carried = plan.coverage.carried();
    let found = if carried.contains(target) {
        format!("no {}", missing.iter().map(|role| role.name()).collect::<Vec<_>>().join(", "))
    } else {
        format!("stages for {carried} only")
    };
    code.at(FieldPath::Count(Table::Stages), format_args!("the package lacks shaders to run on {target}"), found)
}

/// A target that was asked for by name is checked at every level.
pub(super) fn check_wanted_targets(plan: &Plan<'_>, wanted: TargetSet, findings: &mut Vec<Diagnostic>) {
    if !wanted.is_empty() {
        let lacking = wanted.without(complete_targets(plan)).iter();
        findings.extend(lacking.map(|target| missing_roles_fault(plan, Code::TARGET_NOT_RUNNABLE, target)));
    }
}

fn check_targets(plan: &Plan<'_>, wanted: TargetSet, findings: &mut Vec<Diagnostic>) {
    let (carried, complete) = (plan.coverage.carried(), complete_targets(plan));
    let needed = if wanted.is_empty() && complete.is_empty() { carried } else { wanted };
    check_wanted_targets(plan, needed, findings);
    let others = carried.without(complete).without(needed).iter();
    findings.extend(others.map(|target| missing_roles_fault(plan, Code::INCOMPLETE_TARGET, target)));
}

/// Whether a Spirv artifact passes the engine's own look at it.
pub(crate) fn has_spirv_header(artifact: &[u8]) -> bool {
    const MAGIC: u32 = 0x0723_0203;
    const HEADER_BYTES: usize = 20;
    artifact.len() >= HEADER_BYTES && artifact.starts_with(&MAGIC.to_le_bytes())
}

/// What shader creation refuses on these targets.
pub(crate) fn check_stages(plan: &Plan<'_>, targets: TargetSet, findings: &mut Vec<Diagnostic>) {
    for (index, stage) in plan.package.stages.iter().enumerate().filter(|(_, stage)| plan.compiles(stage.role)) {
        // The engine reads these names on every backend.
        if !stage.textures.is_empty() {
            check_samplers(plan, index, stage, targets.contains(stage.target), findings);
        }
        if !targets.contains(stage.target) {
            continue;
        }
        if !is_word(stage.entry.as_bytes()) {
            let message = format_args!("{} has an entry name that is no identifier", plan.labels.stage(index));
            findings.push(Code::UNUSABLE_ENTRY_NAME.at(
                StageField::Entry.at(index),
                message,
                format_args!("{:?}", stage.entry),
            ));
        }
        if stage.target == Target::Spirv && !has_spirv_header(&stage.artifact) {
            let start = &stage.artifact[..stage.artifact.len().min(4)];
            let found = format_args!("{} bytes that start with {start:02x?}", stage.artifact.len());
            findings.push(Code::NOT_SPIRV.at(
                StageField::Artifact.at(index),
                format_args!("{} is not SPIR-V", plan.labels.stage(index)),
                found,
            ));
        }
    }
    check_kernels(plan, findings);
    if targets.contains(Target::GlslEs) {
        check_block_names(plan, findings);
    }
}

fn check_kernels(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let package = plan.package;
    // With native traversal, admission has refused this already.
    if !plan.coverage.has_main_kernel()
        && package.ray_passes().all(|(_, pass)| !pass.traversal.is_native())
        && let Some((index, _)) = package.ray_passes().next()
    {
        findings.push(plan.pass_fault(
            Code::RAY_PLAN_WITHOUT_KERNEL,
            index,
            PassField::Technique,
            "has no kernel to run",
        ));
    }
    if plan.coverage.has(Role::NATIVE_RAY_STAGES)
        && let Some((index, native)) = package.first_stage(Role::NATIVE_RAY_STAGES)
        && let Some((_, kernel)) = Role::MAIN_KERNELS.into_iter().rev().find_map(|role| package.first_stage(role))
        && let Some((ours, theirs)) = native.workgroup.zip(kernel.workgroup).filter(|(ours, theirs)| ours != theirs)
    {
        let message = format_args!("{} has another workgroup than {}", plan.labels.stage(index), kernel.role);
        findings
            .push(Code::NATIVE_WORKGROUP_DIFFERS.at(StageField::Workgroup.at(index), message, ours).expecting(theirs));
    }
}

/// A package does not say which slots hold depth or samplers, so only contradictions within it show.
fn check_samplers(plan: &Plan<'_>, index: usize, stage: &Stage<'_>, runs: bool, findings: &mut Vec<Diagnostic>) {
    for (position, texture) in stage.textures.iter().enumerate() {
        let is_sampled = |other: &TextureName<'_>| {
            other.sampler.is_some() && other.slot == texture.slot && other.name == texture.name
        };
        let (code, problem) = match texture.sampler {
            None if plan.package.stages.iter().flat_map(|other| &other.textures).any(is_sampled) => {
                (Code::TEXTURE_WITHOUT_SAMPLER, "has no sampler here, and one in another stage")
            }
            Some(sampler) if runs && stage.block_names.iter().any(|block| block.slot as usize == sampler.index()) => {
                (Code::SAMPLER_SLOT_TAKEN, "has a sampler slot that holds a uniform block")
            }
            _ => continue,
        };
        let message = format_args!("texture {:?} of {} {problem}", texture.name, plan.labels.stage(index));
        let found = texture.sampler.map_or("absent".into(), |slot| slot.to_string());
        findings.push(code.at(StageField::TextureSampler(position).at(index), message, found));
    }
}

fn check_block_names(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    for (index, binding) in plan.package.uniforms.bindings.iter().enumerate() {
        let compiled = binding.technique.roles().into_iter().flatten().filter(|role| plan.compiles(*role));
        let mut stages = compiled.filter_map(|role| plan.package.stage(role, Target::GlslEs)).peekable();
        if stages.peek().is_some()
            && stages.flat_map(|stage| &stage.block_names).all(|block| block.slot != binding.slot)
        {
            let message =
                format_args!("the GlslEs stages of {} name no block for slot {}", binding.technique, binding.slot);
            findings.push(Code::MISSING_BLOCK_NAME.at(UniformBindingField::Slot.at(index), message, "no block name"));
        }
    }
}

/// What updating and rendering an admitted plan refuse, as far as a package shows it.
pub(crate) fn check_frame(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let package = plan.package;
    for (index, pass) in package.passes.iter().enumerate() {
        let mut refuse =
            |code, field, problem: &dyn std::fmt::Display| findings.push(plan.pass_fault(code, index, field, problem));
        let color = package.resource(pass.color);
        if let Some(other) = covers_the_same_items(&package.passes, index) {
            let problem = format_args!("draws the same items as {}, and does not allow that", plan.labels.pass(other));
            refuse(Code::REPEATED_COVERAGE, PassField::AllowsRepeatedCoverage, &problem);
        }
        if pass.technique.is_image() && plan.coverage.is_forward() {
            refuse(Code::UPSCALE_WITH_LIGHTING, PassField::Technique, &"upscales in a package with lighting stages");
        }
        if let Some(size) = color.filter(|_| pass.is_ray()).map(|color| plan.size(color))
            && size.area() > limits::RAY_ITEMS.into()
        {
            refuse(Code::RAY_IMAGE_TOO_LARGE, PassField::Color, &format_args!("traces a {size} image"));
        }
        let is_deferred = plan.coverage.is_deferred() && pass.technique == Technique::COLOR_AND_DEPTH;
        if is_deferred && color.is_some_and(|color| color.is_surface.is_set()) {
            refuse(Code::DEFERRED_TO_SURFACE, PassField::Color, &"is deferred, and draws to the surface");
        }
    }
    for (id, resource) in package.indexed_resources() {
        let (top, bottom) = resource.scale();
        if resource.is_surface.is_set() && resource.backing == Some(id) && top != bottom {
            let problem = format_args!("is the surface, and is {} at a {} view", plan.size(resource), plan.view);
            let fault = plan.resource_fault(Code::SURFACE_SIZE, id, ResourceField::ViewNumerator, problem);
            findings.push(Diagnostic {
                found: if top == 0 { "a fixed size".into() } else { format!("scale {top}/{bottom}") },
                ..fault
            });
        }
        if resource.kind == ResourceKind::Depth
            && package.resource(resource.backing).is_some_and(|b| b.kind == ResourceKind::Buffer)
        {
            findings.push(plan.resource_fault(
                Code::DEPTH_ON_BUFFER,
                id,
                ResourceField::Backing,
                "is a depth on a buffer",
            ));
        }
    }
}

/// For a raster pass that does not allow it, another pass that draws the same items for its camera.
fn covers_the_same_items(passes: &[Pass<'_>], index: usize) -> Option<usize> {
    let pass = &passes[index];
    let family = pass.technique.family().filter(|_| !pass.allows_repeated_coverage.is_set())?;
    let overlaps = |other: &Pass<'_>| match other.technique.family() {
        Some(theirs) => theirs.is_masked() == family.is_masked(),
        None => other.is_ray() && family == Family::ColorAndDepth,
    };
    passes.iter().enumerate().position(|(at, other)| at != index && other.camera == pass.camera && overlaps(other))
}
