//! The summary for scripts. Records have the fields, and the spellings, of an unpacked package.

use std::path::Path;

use lurgrt::diagnostic::{Labels, Verdict};
use lurgrt::package::{Pass, Record, ResourceId, Stage};
use lurgrt::unpacked::record_json;
use serde_json::{Map, Value, json};

use super::{artifact_sha256, use_of_limits};

pub fn describe(path: &Path, labels: Labels<'_>, verdict: Verdict) -> Value {
    let package = labels.package();
    let uniforms = &package.uniforms;
    let resources =
        package.indexed_resources().map(|(id, resource)| named(labels.resource_name(id), record_json(resource)));
    let keys = package.recipe_keys.iter();
    let keys = keys.map(
        |key| json!({ "technique": key.technique.name(), "target": key.target.name(), "key": key.key.to_string() }),
    );
    let limits = use_of_limits(package)
        .into_iter()
        .map(|(name, used, limit)| (name.to_owned(), json!({ "used": used, "limit": limit })));
    json!({
        "path": path.to_string_lossy(),
        "magic": package.magic.tag(),
        "version": package.version.get(),
        "engine": { "decode": verdict.decode.name(), "plan": verdict.plan.map(|status| status.name()) },
        "reachable_versions": Value::from_iter(lurgrt::convert::reachable_versions(package).iter().map(|version| version.get())),
        "interface_identity": package.interface_identity.to_string(),
        "generation_identity": package.generation_identity.to_string(),
        "targets": Value::from_iter(package.coverage().carried().iter().map(|target| target.name())),
        "resources": Value::from_iter(resources),
        "cameras": records(&package.cameras),
        "passes": Value::from_iter(package.passes.iter().map(pass)),
        "uniforms": {
            "value_count": uniforms.value_count,
            "bindings": records(&uniforms.bindings),
            "blocks": records(&uniforms.blocks),
            "fields": records(&uniforms.fields),
        },
        "stages": Value::from_iter(package.stages.iter().map(stage)),
        "shared_record": { "stride": package.shared_record.stride, "reader_mask": package.shared_record.reader_mask },
        "storage": records(&package.storage),
        "scene_flags": Value::from_iter(package.scene_flags.bits().map(|(flag, _)| flag.to_string())),
        "warm_up": package.warm_up,
        "recipe_keys": Value::from_iter(keys),
        "limits": Map::from_iter(limits),
    })
}

fn records(records: &[impl Record]) -> Value {
    records.iter().map(record_json).collect()
}

fn named(name: Option<&str>, fields: Map<String, Value>) -> Map<String, Value> {
    [("name".to_owned(), json!(name))].into_iter().chain(fields).collect()
}

fn pass(pass: &Pass<'_>) -> Map<String, Value> {
    let indices = |row: &[Option<ResourceId>]| row.iter().flatten().map(|id| id.index()).collect();
    let mut fields = named(Some(&pass.name), record_json(pass));
    fields.insert("shader_textures".into(), indices(&pass.shader_textures));
    fields.insert("sampled_textures".into(), indices(&pass.sampled_textures));
    fields
}

fn stage(stage: &Stage<'_>) -> Value {
    let textures = stage.textures.iter();
    let textures = textures.map(|texture| json!({ "slot": texture.slot, "sampler": texture.sampler.map(|slot| slot.index()), "name": texture.name }));
    json!({
        "role": stage.role.name(),
        "target": stage.target.name(),
        "entry": stage.entry,
        "bytes": stage.artifact.len(),
        "sha256": artifact_sha256(stage),
        "inputs": Value::from_iter(stage.inputs.formats().iter().map(|format| format.name())),
        "workgroup": stage.workgroup.map(|workgroup| [workgroup.width, workgroup.height]),
        "block_names": Value::from_iter(stage.block_names.iter().map(|block| json!({ "slot": block.slot, "name": block.name }))),
        "textures": Value::from_iter(textures),
    })
}
