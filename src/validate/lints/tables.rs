//! Records that repeat or contradict each other.

use crate::diagnostic::{Code, Diagnostic, FieldPath, TableField};
use crate::format::{ResourceKind, Target};
use crate::package::{CameraField, ResourceField, UniformField, UniformFieldField};
use crate::validate::Plan;

pub(super) fn check(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let package = plan.package;
    for (index, camera) in package.cameras.iter().enumerate() {
        if let Some(other) = package.cameras[..index].iter().position(|other| other == camera) {
            let message = format_args!("cameras {other} and {index} have the same target");
            findings.push(Code::SHARED_CAMERA_TARGET.at(
                CameraField::Target.at(index),
                message,
                plan.describe(camera.target),
            ));
        }
    }
    for (index, pass) in package.passes.iter().enumerate() {
        if let Some(other) = package.passes[..index].iter().position(|other| other.name == pass.name)
            && pass.has_own_name()
        {
            let message = format_args!("passes {other} and {index} have the same name");
            findings.push(Code::DUPLICATE_PASS_NAME.at(
                FieldPath::PassName(index),
                message,
                format_args!("{:?}", pass.name),
            ));
        }
    }
    for (id, buffer) in package.indexed_resources().filter(|(_, resource)| resource.kind == ResourceKind::Buffer) {
        if !buffer.is_relative() && buffer.bytes_per_pixel != 0 && buffer.width % buffer.bytes_per_pixel != 0 {
            let problem = format_args!("is no whole number of {}-byte elements", buffer.bytes_per_pixel);
            findings.push(plan.resource_fault(Code::BUFFER_SIZE_UNRELATED, id, ResourceField::Width, problem));
        }
    }
    if !package.uniforms.fields.is_empty() {
        check_uniform_fields(plan, findings);
    }
}

fn check_uniform_fields(plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
    let uniforms = &plan.package.uniforms;
    // Fields nearly always rise, so only one that starts below this mark needs a search.
    let mut filled_to = vec![[0; Target::ALL.len()]; uniforms.bindings.len()];
    for (index, field) in uniforms.fields.iter().enumerate() {
        let Some(filled) = filled_to.get_mut(field.binding.index()).map(|row| &mut row[field.target as usize]) else {
            continue;
        };
        let (start, end) = (u64::from(field.byte_offset), field.byte_end());
        let overlaps = |(at, other): &(usize, &UniformField)| {
            *at < index && u64::from(other.byte_offset) < end && start < other.byte_end()
        };
        let mut warn = |code: Code, problem: &dyn std::fmt::Display| {
            let message = format_args!("uniform field {index} {problem} on {}", field.target);
            findings.push(code.at(
                UniformFieldField::ByteOffset.at(index),
                message,
                format_args!("bytes {start}..{end}"),
            ));
        };
        if start < *filled
            && let Some((other, _)) = uniforms.fields_of(field.binding, field.target).find(overlaps)
        {
            warn(Code::OVERLAPPING_UNIFORM_FIELDS, &format_args!("overwrites field {other}"));
        } else if !is_aligned(field) {
            warn(Code::MISALIGNED_UNIFORM_VECTOR, &"is a misaligned vector");
        }
        *filled = end.max(*filled);
    }
}

/// WGSL and GLSL ES align a vector to its size, rounded up. The other languages only keep it within a 16-byte row.
fn is_aligned(field: &UniformField) -> bool {
    const ROW_BYTES: u32 = 16;
    let (place_in_row, size) = (field.byte_offset % ROW_BYTES, 4 * field.components.min(4));
    match field.target {
        Target::Wgsl | Target::GlslEs => place_in_row & (size.next_power_of_two() - 1) == 0,
        _ => place_in_row + size <= ROW_BYTES,
    }
}
