//! Likely mistakes in ray plans.

use crate::diagnostic::{Code, Diagnostic, FieldPath, PackageField, StageField, TableField};
use crate::format::{Role, SceneFlags, Technique, limits};
use crate::package::{Extent, Pass, PassField};
use crate::validate::Plan;

pub(super) fn check(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let package = plan.package;
    if !plan.uses(Technique::RAY_TRACING) {
        if package.scene_flags != SceneFlags::NONE {
            let message = "scene flags are set, and there is no ray pass";
            findings.push(Code::SCENE_FLAGS_WITHOUT_RAYS.at(PackageField::SceneFlags, message, package.scene_flags));
        }
        return;
    }
    if plan.coverage.has(Role::SCENE_RAY_COMPUTE)
        && plan.coverage.has_persistent_kernel()
        && let Some((index, stage)) = package.first_stage(Role::SCENE_RAY_COMPUTE)
    {
        let persistent = plan.coverage.targets(Role::PERSISTENT_RAY_COMPUTE);
        let message = format_args!("the kernel is persistent on {persistent}, and not on {}", stage.target);
        findings.push(Code::MIXED_KERNEL_FORMS.at(StageField::Role.at(index), message, stage.role));
    }
    for (index, pass) in package.ray_passes() {
        check_launch(plan, index, pass, findings);
        if pass.source_color.is_some() || pass.has_shader_textures() {
            check_textures(plan, index, pass, findings);
        }
    }
    check_shared_record(plan, findings);
}

fn check_launch(plan: &Plan<'_>, index: usize, pass: &Pass<'_>, findings: &mut Vec<Diagnostic>) {
    let Some(launch) = pass.launch_size() else { return };
    let fixed_color = plan.package.resource(pass.color).filter(|color| !color.is_relative());
    let room = fixed_color.map_or(Extent::new(limits::DIMENSION, limits::DIMENSION), |color| color.stored_size());
    if launch.width > room.width || launch.height > room.height {
        let fault =
            plan.pass_fault(Code::LAUNCH_SIZE_MISMATCH, index, PassField::LaunchWidth, "launches past its image");
        findings.push(Diagnostic { found: launch.to_string(), ..fault.expecting(format_args!("at most {room}")) });
    }
}

fn check_textures(plan: &Plan<'_>, index: usize, pass: &Pass<'_>, findings: &mut Vec<Diagnostic>) {
    let labels = plan.labels;
    for (slot, texture) in pass.shader_textures.iter().enumerate().filter(|(_, texture)| texture.is_some()) {
        if let Some(other) =
            plan.package.passes[..index].iter().position(|other| other.shader_textures.contains(texture))
        {
            let message = format_args!("{} writes a texture that {} wrote", labels.pass(index), labels.pass(other));
            findings.push(Code::SHADER_TEXTURE_REWRITTEN.at(
                FieldPath::ShaderTexture(index, slot),
                message,
                labels.resource(*texture),
            ));
        }
    }
    for (slot, texture) in pass.sampled_textures.into_iter().flatten().enumerate() {
        if pass.sampled().take(slot + 1).any(|earlier| earlier == texture) {
            let message = format_args!("{} samples one texture twice", labels.pass(index));
            findings.push(Code::TEXTURE_SAMPLED_TWICE.at(
                FieldPath::SampledTexture(index, slot),
                message,
                labels.resource(texture),
            ));
        }
    }
}

fn check_shared_record(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let (package, record) = (plan.package, plan.package.shared_record);
    if record.stride == 0 {
        return;
    }
    let buffer = package.ray_passes().next().and_then(|(_, pass)| package.resource(pass.buffer1));
    if let Some(bytes) = buffer.map(|buffer| plan.size(buffer).width).filter(|bytes| *bytes < record.stride) {
        let message = format_args!("at a {} view, the shared record's buffer has only {bytes} bytes", plan.view);
        findings.push(Code::RECORD_EXCEEDS_BUFFER.at(PackageField::RecordStride, message, record.stride));
    }
    if package.ray_passes().all(|(_, pass)| record.is_read_by(pass)) {
        let found = format_args!("{:#x}", record.reader_mask);
        findings.push(Code::RECORD_NEVER_WRITTEN.at(
            PackageField::ReaderMask,
            "no pass writes the shared record",
            found,
        ));
    }
}
