//! The stages against the plan.

use crate::diagnostic::{Code, Diagnostic, FieldPath, PackageField, StageField, Table, TableField};
use crate::format::{Load, Magic, Role, SceneData, SceneFlags, Store, Technique, Traversal, VertexInputs};
use crate::package::{Pass, PassField, Stage, UniformBindingField};
use crate::validate::Plan;

/// Reports the first ray pass that `field_of` finds a field in. One missing stage explains them all.
#[inline(always)]
fn refuse_first_ray_pass(
    plan: &Plan<'_>,
    code: Code,
    problem: &str,
    field_of: impl Fn(&Pass<'_>) -> Option<PassField>,
    findings: &mut Vec<Diagnostic>,
) {
    if let Some((index, field)) = plan.package.ray_passes().find_map(|(index, pass)| Some((index, field_of(pass)?))) {
        findings.push(plan.pass_fault(code, index, field, problem));
    }
}

pub(super) fn check_buffers_have_kernel(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let persistent_field = |pass: &Pass<'_>| {
        (pass.buffer0.map(|_| PassField::Buffer0))
            .or(pass.buffer1.map(|_| PassField::Buffer1))
            .or((pass.ray_program.0 != 0).then_some(PassField::RayProgram))
    };
    if !plan.coverage.has_persistent_kernel() {
        refuse_first_ray_pass(
            plan,
            Code::NEEDS_PERSISTENT_KERNEL,
            "needs the persistent kernel",
            persistent_field,
            findings,
        );
    }
}

pub(super) fn check_pass_features(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    if !plan.coverage.has_main_kernel() {
        let native = |pass: &Pass<'_>| pass.traversal.is_native().then_some(PassField::Traversal);
        refuse_first_ray_pass(plan, Code::NATIVE_RAYS_WITHOUT_KERNEL, "has no kernel to run", native, findings);
    }
    for (index, pass) in plan.package.passes.iter().enumerate() {
        if pass.has_work_items() || pass.storage_texture || pass.has_shader_textures() {
            check_direct_writer(plan, index, pass, findings);
        }
        if pass.exposure.is_on() && !pass.is_ray() && !plan.coverage.is_deferred() {
            let problem = "is tone-mapped in a package that is not deferred";
            findings.push(plan.pass_fault(Code::EXPOSURE_NEEDS_DEFERRED, index, PassField::Exposure, problem));
        }
    }
}

fn check_direct_writer(plan: &Plan<'_>, index: usize, pass: &Pass<'_>, findings: &mut Vec<Diagnostic>) {
    let (code, problem) = if !plan.coverage.has_persistent_kernel() {
        (Code::NEEDS_PERSISTENT_KERNEL, "needs the persistent kernel")
    } else if plan.package.magic == Magic::Diagnostics {
        (Code::NOT_FOR_DIAGNOSTICS, "cannot run in a diagnostics package")
    } else {
        return;
    };
    let (path, found) = if pass.has_work_items() {
        (PassField::WorkItemCount.at(index), "work items")
    } else if pass.storage_texture {
        (PassField::StorageTexture.at(index), "a storage texture")
    } else {
        (FieldPath::ShaderTexture(index, 0), "shader textures")
    };
    if findings.iter().all(|earlier| earlier.code != code) {
        findings.push(code.at(path, format_args!("{} {problem}", plan.labels.pass(index)), found));
    }
}

pub(super) fn check_deferred(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    if plan.coverage.is_deferred() {
        findings.extend(deferred_fault(plan));
    }
}

fn deferred_fault(plan: &Plan<'_>) -> Option<Diagnostic> {
    let (passes, code) = (&plan.package.passes, Code::BAD_DEFERRED_PASSES);
    let with = |technique| passes.iter().enumerate().filter(move |(_, pass)| pass.technique == technique);
    let fault = |index, field, problem| Some(plan.pass_fault(code, index, field, problem));

    let mut lit_passes = with(Technique::COLOR_AND_DEPTH);
    let Some((index, lit)) = lit_passes.next() else {
        return Some(code.at(
            FieldPath::Count(Table::Passes),
            "the deferred package has no pass to light",
            "no ColorAndDepth pass",
        ));
    };
    if let Some((second, _)) = lit_passes.next() {
        return fault(second, PassField::Technique, "is a second lit pass in a deferred package");
    }
    let mut has_prepass = false;
    for (at, prepass) in with(Technique::DEPTH_ONLY) {
        has_prepass = true;
        if at + 1 != index {
            return fault(at, PassField::Technique, "is a prepass that is not directly before the lit pass");
        } else if prepass.depth != lit.depth {
            return fault(at, PassField::Depth, "is a prepass with another depth than the lit pass");
        } else if prepass.camera != lit.camera {
            return fault(at, PassField::Camera, "is a prepass with another camera than the lit pass");
        }
    }
    let actions = [
        (PassField::ColorLoad, lit.color_load == Load::Clear, "is deferred, and must clear its colour"),
        (PassField::ColorStore, lit.color_store == Store::Store, "is deferred, and must store its colour"),
        (PassField::DepthStore, lit.depth_store == Store::Store, "is deferred, and must store its depth"),
        (
            PassField::DepthLoad,
            (lit.depth_load == Load::Load) == has_prepass,
            "must load depth exactly after a prepass",
        ),
    ];
    actions.into_iter().find(|(_, holds, _)| !holds).and_then(|(field, _, problem)| fault(index, field, problem))
}

pub(super) fn check_forward(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    if !plan.coverage.is_forward() {
        return;
    }
    for (index, pass) in plan.package.passes.iter().enumerate().filter(|(_, pass)| !pass.technique.is_image()) {
        let is_prepass = pass.technique == Technique::DEPTH_ONLY && plan.coverage.is_clustered();
        if pass.technique != Technique::COLOR_AND_DEPTH && !is_prepass {
            let problem = "has a technique that the lighting stages cannot draw";
            findings.push(plan.pass_fault(Code::BAD_FORWARD_PASS, index, PassField::Technique, problem));
        } else if pass.scene_data != SceneData::ALL {
            findings.push(plan.pass_fault(
                Code::BAD_FORWARD_PASS,
                index,
                PassField::SceneData,
                "is lit, and needs the whole scene",
            ));
        }
    }
}

pub(super) fn check_techniques(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let (package, coverage) = (plan.package, &plan.coverage);
    if coverage.is_clustered() && !coverage.is_deferred() && !plan.uses(Technique::COLOR_AND_DEPTH) {
        let message = "the clustered package has no pass to light";
        findings.push(Code::CLUSTERED_WITHOUT_COLOR_PASS.at(
            FieldPath::Count(Table::Passes),
            message,
            "no ColorAndDepth pass",
        ));
    }
    for technique in plan.used_techniques() {
        if let Some([vertex, fragment]) = technique.roles().filter(|[vertex, _]| !coverage.has(*vertex)) {
            let index = package.passes.iter().position(|pass| pass.technique == technique).unwrap_or_default();
            let fault = plan.pass_fault(Code::MISSING_TECHNIQUE_STAGES, index, PassField::Technique, "has no shaders");
            findings.push(fault.expecting(format_args!("{vertex} and {fragment} stages")));
        }
        if technique.is_ray()
            && let Some(index) =
                package.uniforms.bindings.iter().position(|b| b.technique == Technique::COLOR_AND_DEPTH)
        {
            let message = format_args!("uniform binding {index} is on the technique that ray passes borrow");
            findings.push(Code::UNIFORMS_WITH_RAYS.at(
                UniformBindingField::Technique.at(index),
                message,
                Technique::COLOR_AND_DEPTH,
            ));
        }
    }
    check_twin_shaders(plan, findings);
}

fn check_twin_shaders(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    const VERTEX: usize = 0;
    const FRAGMENT: usize = 1;
    let role = |technique: Technique, half: usize| {
        technique.roles().map(|pair| pair[half]).filter(|role| plan.uses(technique) && plan.coverage.has(*role))
    };
    for (color, depth) in [
        (Technique::COLOR_AND_DEPTH, Technique::DEPTH_ONLY),
        (Technique::MASKED_COLOR_AND_DEPTH, Technique::MASKED_DEPTH_ONLY),
    ] {
        if let (Some(color), Some(depth)) = (role(color, VERTEX), role(depth, VERTEX))
            && let Some((index, stage)) = first_difference(plan, depth, color)
        {
            let (message, found) = (
                format_args!("{depth} is not the same shader as {color}"),
                format_args!("a difference on {}", stage.target),
            );
            findings.push(Code::PREPASS_VERTEX_DIFFERS.at(StageField::Artifact.at(index), message, found));
        }
    }
    if let (Some(opaque), Some(masked)) =
        (role(Technique::DEPTH_ONLY, FRAGMENT), role(Technique::MASKED_DEPTH_ONLY, FRAGMENT))
        && first_difference(plan, masked, opaque).is_none()
        && let Some((index, _)) = plan.package.first_stage(masked)
    {
        let message = format_args!("{masked} is the same shader as {opaque}");
        findings.push(Code::MASKED_DEPTH_NOT_MASKED.at(
            StageField::Artifact.at(index),
            message,
            "the same bytes on every target",
        ));
    }
}

/// A stage of either role that the other role lacks on its target, or has with another entry name or other bytes.
fn first_difference<'p>(plan: &Plan<'p>, role: Role, other: Role) -> Option<(usize, &'p Stage<'p>)> {
    let same = |a: &Stage<'_>, b: &Stage<'_>| a.entry == b.entry && a.artifact == b.artifact;
    plan.package.stages.iter().enumerate().find(|(_, stage)| {
        if stage.role == role {
            !plan.package.stage(other, stage.target).is_some_and(|twin| same(stage, twin))
        } else {
            stage.role == other && !plan.coverage.targets(role).contains(stage.target)
        }
    })
}

pub(super) fn check_kernel_interface(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let (package, coverage) = (plan.package, &plan.coverage);
    check_visibility_shader(plan, findings);
    if !coverage.has_persistent_kernel() {
        let samples = |pass: &Pass<'_>| pass.source_color.map(|_| PassField::SourceColor);
        refuse_first_ray_pass(
            plan,
            Code::SAMPLING_NEEDS_PERSISTENT_KERNEL,
            "needs the persistent kernel to sample",
            samples,
            findings,
        );
    }
    if !coverage.has_scene_interface() {
        let visibility = |pass: &Pass<'_>| pass.visibility.map(|_| PassField::Visibility);
        refuse_first_ray_pass(
            plan,
            Code::NEEDS_SCENE_KERNEL,
            "needs a scene kernel for its visibility",
            visibility,
            findings,
        );
        if package
            .scene_flags
            .intersects(SceneFlags::LTC_TABLE | SceneFlags::ATMOSPHERE_SKY | SceneFlags::AERIAL_PERSPECTIVE)
        {
            findings.push(Code::NEEDS_SCENE_KERNEL.at(
                PackageField::SceneFlags,
                "a scene flag needs a scene kernel",
                package.scene_flags,
            ));
        }
    }
    if package.scene_flags.intersects(SceneFlags::LIGHT_TRANSFORMER) {
        check_light_transformer(plan, findings);
    }
    if package.magic == Magic::Diagnostics && !plan.uses(Technique::RAY_TRACING) {
        findings.push(Code::DIAGNOSTICS_WITHOUT_RAYS.at(
            PackageField::Magic,
            "the diagnostics package traces no rays",
            package.magic.tag(),
        ));
    }
    if !package.storage.is_empty() && coverage.has_persistent_kernel() {
        let message = "storage records take the persistent kernel's buffer slots";
        findings.push(Code::STORAGE_WITH_PERSISTENT_KERNEL.at(
            FieldPath::Count(Table::Storage),
            message,
            package.storage.len(),
        ));
    }
}

fn check_visibility_shader(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let (package, code) = (plan.package, Code::BAD_VISIBILITY_SHADER);
    let feeds_rays =
        |pair: &[Pass<'_>]| pair[1].is_ray() && pair[1].visibility.is_some() && pair[0].color == pair[1].visibility;
    let Some(index) = package.passes.windows(2).position(feeds_rays) else { return };
    let technique = package.passes[index].technique;
    let vertex = technique.family().and(technique.roles()).and_then(|[vertex, _]| package.first_stage(vertex));
    if let Some((stage, _)) = vertex.filter(|(_, stage)| stage.inputs == VertexInputs::Static) {
        let message = format_args!("{} draws visibility without the visibility inputs", plan.labels.pass(index));
        findings.push(code.at(StageField::InputCount.at(stage), message, "6 inputs"));
    }
    // A binding on ColorAndDepth is refused in every ray plan, which has been reported.
    let binding = package.uniforms.bindings.iter().position(|binding| binding.technique == technique);
    if let Some(binding) = binding.filter(|_| technique != Technique::COLOR_AND_DEPTH) {
        let message = format_args!("{} draws visibility with uniforms", plan.labels.pass(index));
        findings.push(code.at(UniformBindingField::Technique.at(binding), message, technique));
    }
}

fn check_light_transformer(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let mut rays = plan.package.ray_passes().map(|(_, pass)| pass);
    let found = match (rays.next(), rays.next()) {
        (None, _) => "no ray pass",
        (_, Some(_)) => "several ray passes",
        (Some(pass), _) if pass.buffer0.is_none() => "a ray pass without buffer0",
        (Some(pass), _) if pass.traversal != Traversal::ComputeBvh => "another traversal",
        (Some(pass), _) if pass.scene_data != SceneData::ALL => "a ray pass without all scene data",
        _ if !plan.coverage.has_persistent_kernel() => "no persistent kernel",
        _ => return,
    };
    findings.push(Code::BAD_LIGHT_TRANSFORMER_PLAN.at(
        PackageField::SceneFlags,
        "this plan cannot run a Light Transformer",
        found,
    ));
}
