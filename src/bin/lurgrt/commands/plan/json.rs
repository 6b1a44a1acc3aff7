//! The plan, for scripts. Every field is there on every path, as null or empty where it does not apply.

use lurgrt::activation::{
    Activation, Allocation, Attachment, Binding, PassStep, Pipeline, Purpose, Released, Shader, Step,
};
use lurgrt::diagnostic::Labels;
use lurgrt::host::device::{Bound, Device};
use lurgrt::package::{Extent, ResourceId};
use serde_json::{Value, json};

use super::{Report, wording};
use crate::report::json::findings;

pub fn document(report: &Report<'_>) -> Value {
    let Report { activation, request, .. } = report;
    let labels = report.graph.map(|graph| (graph.labels(), request.active.unwrap_or(graph).labels()));
    let steps = labels.iter().flat_map(|(new, old)| activation.steps.iter().map(|each| step(*new, *old, each)));
    let allocations =
        labels.iter().flat_map(|(new, _)| activation.allocations.iter().map(|each| allocation(*new, each)));
    let needs = activation.needs().map(|need| {
        json!({
            "limit": need.limit.name(),
            "needed": need.amount,
            "device": need.bound.amount(),
            "exact": matches!(need.bound, Bound::Exactly(_)),
            "met": need.is_met(),
        })
    });
    let memory = activation.memory;
    json!({
        "path": report.path.to_string_lossy(),
        "outcome": activation.outcome.name(),
        "candidate_state": activation.state.name(),
        "engine": activation.status().map(|status| status.name()),
        "renderer": activation.renderer.map(|renderer| renderer.name()),
        "uses_fallback": activation.shortfall.is_some(),
        "device": request.device.name,
        "target": activation.target.map(|target| target.name()),
        "view": extent(request.view),
        "interface": wording::interface(activation.interface),
        "shaders_checked": request.check_shaders && memory.is_some(),
        "changes": wording::changes(report),
        "steps": steps.collect::<Value>(),
        "memory": {
            "total_bytes": memory.map(|memory| memory.total_bytes),
            "active_bytes": memory.map(|memory| memory.active_bytes),
            "peak_bytes": memory.map(|memory| memory.peak_bytes),
            "budget_bytes": request.device.budget,
            "scratch_bytes": memory.map(|memory| memory.scratch_bytes),
            "largest_view": memory.and_then(|memory| memory.largest_view).map(extent),
            "allocations": allocations.collect::<Value>(),
            "unknown": memory.iter().flat_map(|memory| memory.unknown()).map(|it| it.summary()).collect::<Value>(),
        },
        "limits": needs.collect::<Value>(),
        "devices": report.built_ins.iter().map(|(device, activation)| built_in(device, activation)).collect::<Value>(),
        "diagnostics": findings(&activation.diagnostics),
    })
}

fn built_in(device: &Device, activation: &Activation<'_>) -> Value {
    json!({
        "device": device.name,
        "outcome": activation.outcome.name(),
        "renderer": activation.renderer.map(|renderer| renderer.name()),
        "uses_fallback": activation.shortfall.is_some(),
        "peak_bytes": activation.memory.map(|memory| memory.peak_bytes),
        "active_cannot_run": super::active_cannot_run(activation),
        "code": activation.cause().map(|cause| cause.code.name()),
        "causes": wording::causes(activation),
    })
}

fn extent(extent: Extent) -> Value {
    json!([extent.width, extent.height])
}

/// An object with the fields of `head`, then those of `rest`.
fn joined(mut head: Value, rest: Value) -> Value {
    if let (Some(head), Value::Object(rest)) = (head.as_object_mut(), rest) {
        head.extend(rest);
    }
    head
}

fn step(new: Labels<'_>, old: Labels<'_>, step: &Step<'_>) -> Value {
    let (kind, fields) = match *step {
        Step::Allocate(memory) => ("allocate", allocation(new, &memory)),
        Step::UseSurface { resource: id, size } => {
            ("use-surface", joined(resource(new, id), json!({ "size": extent(size) })))
        }
        Step::BuildShader(built) => ("build-shader", shader(&built)),
        Step::BuildPipeline(built) => ("build-pipeline", pipeline(built)),
        Step::BindUniforms(range) => (
            "bind-uniforms",
            json!({
                "pipeline": wording::pipeline(range.pipeline),
                "binding": range.binding.0,
                "slot": range.slot,
                "stages": range.stages.name(),
                "value_offset": range.value_offset,
                "value_count": range.value_count,
                "range_bytes": range.bytes,
            }),
        ),
        Step::PreparePass(prepared) => ("prepare-pass", pass(new, &prepared)),
        Step::Bind(slot) => ("bind", json!({ "pass": slot.pass, "slot": slot.slot, "to": binding(new, slot.binding) })),
        Step::Switch => ("switch", Value::Null),
        Step::Release(Released::Pipeline(gone)) => ("release-pipeline", pipeline(gone)),
        Step::Release(Released::Shader(role)) => ("release-shader", json!({ "role": role.name() })),
        Step::Release(Released::Memory(memory)) => ("release-memory", allocation(old, &memory)),
    };
    joined(json!({ "step": kind }), fields)
}

fn resource(labels: Labels<'_>, id: ResourceId) -> Value {
    json!({ "resource": id.index(), "name": labels.resource_name(id) })
}

fn purpose(labels: Labels<'_>, purpose: Purpose) -> Value {
    let of_pass = |pass: usize| json!({ "pass": pass });
    let (kind, owner) = match purpose {
        Purpose::Image(id) => ("image", resource(labels, id)),
        Purpose::StorageTarget(id) => ("storage-target", resource(labels, id)),
        Purpose::Buffer(id) => ("buffer", resource(labels, id)),
        Purpose::GBuffer(pass) => ("g-buffer", of_pass(pass)),
        Purpose::RayImages(pass) => ("ray-images", of_pass(pass)),
        Purpose::RayState(pass) => ("ray-state", of_pass(pass)),
        Purpose::Storage { pass, slot } => ("storage", json!({ "pass": pass, "slot": slot })),
        Purpose::UpscaleOutput(pass) => ("upscale-output", of_pass(pass)),
        Purpose::LtcTable => ("ltc-table", Value::Null),
        Purpose::UniformValues(binding) => ("uniform-values", json!({ "binding": binding.0 })),
    };
    joined(json!({ "kind": kind }), owner)
}

fn allocation(labels: Labels<'_>, allocation: &Allocation) -> Value {
    let Allocation { size, bytes, origin, .. } = *allocation;
    let figures = json!({ "size": size.map(extent), "bytes": bytes, "origin": wording::origin(origin) });
    joined(purpose(labels, allocation.purpose), figures)
}

fn shader(Shader { stage, change, .. }: &Shader<'_>) -> Value {
    let textures = stage.textures.iter().map(|texture| {
        json!({ "slot": texture.slot, "sampler": texture.sampler.map(|slot| slot.index()), "name": texture.name })
    });
    json!({
        "role": stage.role.name(),
        "target": stage.target.name(),
        "entry": stage.entry,
        "artifact_bytes": stage.artifact.len(),
        "inputs": stage.inputs.formats().iter().map(|format| format.name()).collect::<Value>(),
        "workgroup": stage.workgroup.map(extent),
        "blocks": stage.block_names.iter().map(|block| json!({ "slot": block.slot, "name": block.name })).collect::<Value>(),
        "textures": textures.collect::<Value>(),
        "change": change.map(|change| change.name()),
    })
}

fn pipeline(pipeline: Pipeline) -> Value {
    let shaders = match pipeline {
        Pipeline::Draw { vertex, fragment } => vec![vertex.name(), fragment.name()],
        Pipeline::Kernel(kernel) => vec![kernel.name()],
        Pipeline::Upscale(_) => Vec::new(),
    };
    json!({ "pipeline": wording::pipeline(pipeline), "shaders": shaders })
}

fn pass(labels: Labels<'_>, step: &PassStep<'_>) -> Value {
    let attachment = |it: Attachment| {
        let actions = json!({ "backing": it.backing.index(), "load": it.load.name(), "store": it.store.name() });
        joined(resource(labels, it.resource), actions)
    };
    let dispatch = step
        .dispatch
        .map(|it| json!({ "items": extent(it.items), "workgroup": extent(it.workgroup), "groups": extent(it.groups) }));
    json!({
        "pass": step.index,
        "name": step.pass.name,
        "technique": step.pass.technique.name(),
        "camera": step.pass.camera.map(|camera| camera.index()),
        "pipeline": wording::pipeline(step.pipeline),
        "resolve": step.resolve.map(wording::pipeline),
        "source": step.source.map(|id| resource(labels, id)),
        "color": step.color.map(attachment),
        "depth": step.depth.map(attachment),
        "dispatch": dispatch,
    })
}

fn binding(labels: Labels<'_>, binding: Binding) -> Value {
    let (kind, image) = match binding {
        Binding::Memory(memory) => return purpose(labels, memory),
        Binding::Sampled(id) => ("sampled-image", resource(labels, id)),
        Binding::Written(id) => ("written-image", resource(labels, id)),
        Binding::StandIn => ("stand-in", Value::Null),
        Binding::AccelerationStructure => ("acceleration-structure", Value::Null),
        Binding::FailureSummary => ("failure-summary", Value::Null),
        Binding::Sky => ("sky", Value::Null),
        Binding::AerialPerspective => ("aerial-perspective", Value::Null),
    };
    joined(json!({ "kind": kind }), image)
}
