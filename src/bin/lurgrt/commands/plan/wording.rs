//! Phrases that the text and the JSON share.

use lurgrt::activation::{Activation, Binding, Change, InterfaceSource, Origin, Pipeline, Purpose, ShaderChange, Step};
use lurgrt::diagnostic::{FieldPath, Labels, Table};
use lurgrt::package::ResourceId;

use super::Report;

pub fn purpose(labels: Labels<'_>, purpose: Purpose) -> String {
    match purpose {
        Purpose::Image(id) => format!("image {}", labels.resource(id)),
        Purpose::StorageTarget(id) => format!("storage texture {}", labels.resource(id)),
        Purpose::Buffer(id) => format!("buffer {}", labels.resource(id)),
        Purpose::GBuffer(pass) => format!("G-buffer of {}", labels.pass(pass)),
        Purpose::RayImages(pass) => format!("ray images of {}", labels.pass(pass)),
        Purpose::RayState(pass) => format!("ray state of {}", labels.pass(pass)),
        Purpose::Storage { pass, slot } => format!("storage at slot {slot} of {}", labels.pass(pass)),
        Purpose::UpscaleOutput(pass) => format!("upscaled image of {}", labels.pass(pass)),
        Purpose::LtcTable => "LTC table".into(),
        Purpose::UniformValues(binding) => format!("values of uniform binding {binding}"),
    }
}

pub const fn origin(origin: Origin) -> &'static str {
    match origin {
        Origin::New => "new",
        Origin::Pool => "pool",
    }
}

pub fn pipeline(pipeline: Pipeline) -> String {
    match pipeline {
        Pipeline::Draw { vertex, fragment } => format!("{vertex} + {fragment}"),
        Pipeline::Kernel(role) => role.to_string(),
        Pipeline::Upscale(technique) => technique.to_string(),
    }
}

pub fn binding(labels: Labels<'_>, binding: Binding) -> String {
    match binding {
        Binding::Memory(memory) => purpose(labels, memory),
        Binding::Sampled(id) => format!("{}, sampled", labels.resource(id)),
        Binding::Written(id) => format!("{}, written", labels.resource(id)),
        Binding::StandIn => "a stand-in buffer".into(),
        Binding::AccelerationStructure => "the acceleration structure".into(),
        Binding::FailureSummary => "the failure summary".into(),
        Binding::Sky => "the sky texture".into(),
        Binding::AerialPerspective => "the aerial-perspective texture".into(),
    }
}

pub const fn interface(source: InterfaceSource) -> &'static str {
    match source {
        InterfaceSource::Host => "host",
        InterfaceSource::Active => "active",
        InterfaceSource::NotChecked => "not-checked",
    }
}

/// Why a device does not run the package: the first error of each kind.
pub fn causes(activation: &Activation<'_>) -> Vec<String> {
    let errors: Vec<_> = activation.diagnostics.iter().filter(|finding| finding.is_error()).collect();
    let firsts = errors.iter().enumerate().filter(|(at, error)| errors[..*at].iter().all(|e| e.code != error.code));
    let largest = activation.memory.and_then(|memory| memory.largest_view).map(|view| format!("{view} fits"));
    firsts.map(|(_, error)| error.message.clone()).chain(largest).collect()
}

fn record(labels: Labels<'_>, table: Table, index: usize) -> String {
    match table {
        Table::Passes => labels.pass(index),
        Table::Resources => labels.resource(ResourceId::new(index)),
        _ => FieldPath::Record(table, index).to_string(),
    }
}

/// What the reload changes: shaders first, then the plan.
pub fn changes(report: &Report<'_>) -> Vec<String> {
    let Some((new, old)) = report.graph.zip(report.request.active) else { return Vec::new() };
    let shaders = report.activation.steps.iter().filter_map(|step| {
        let Step::BuildShader(shader) = step else { return None };
        let change = shader.change.filter(|change| *change != ShaderChange::Unchanged)?;
        Some(format!("shader {} {}", shader.stage.role, change.name()))
    });
    let plan = report.activation.changes.iter().map(|change| match *change {
        Change::Contract(feature) => {
            format!("the shader contract differs: version {} brought {}", feature.since(), feature.summary())
        }
        Change::Added(table, index) => format!("{} added", record(new.labels(), table, index)),
        Change::Removed(table, index) => format!("{} removed", record(old.labels(), table, index)),
        Change::Field { path, kind, old: was, new: is } => {
            let mut field = path.to_string();
            if let Some(((table, index), (_, name))) = path.record().zip(field.split_once('.')) {
                field = format!("{}: {name}", record(new.labels(), table, index));
            }
            format!("{field} changed from {} to {}", kind.show(was), kind.show(is))
        }
    });
    shaders.chain(plan).collect()
}
