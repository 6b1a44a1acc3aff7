//! From a package to its editable form.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::words::{INPUTS, record_json, word_json};
use super::{SCHEMA, pretty, shader};
use crate::format::{Feature, Version, VertexInputs, Word};
use crate::package::{Coverage, Field, Package, Pass, RecipeKey, Record, Stage, Uniforms};

/// The contents of an unpacked folder.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unpacked<'p> {
    /// The text of `package.json`.
    pub json: String,
    /// One file for each stage, in the stages' order.
    pub shaders: Vec<ShaderFile<'p>>,
}

/// One stage's artifact.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShaderFile<'p> {
    /// Its path in the folder, such as `shaders/ForwardVertex.wgsl`. No part of it is text from the package.
    pub name: String,
    /// Its bytes.
    pub contents: &'p [u8],
}

/// The editable form of a package. [`read`](super::read()) gives the package back.
///
/// ```
/// use lurgrt::unpacked::{read, unpack};
///
/// # let bytes = std::fs::read("corpus/samples/flat-v02.lurgrt")?;
/// let package = lurgrt::Package::parse(&bytes)?;
/// let folder = unpack(&package);
/// let shader = |name: &str| match folder.shaders.iter().find(|file| file.name == name) {
///     Some(file) => Ok(file.contents.to_vec()),
///     None => Err(std::io::ErrorKind::NotFound.into()),
/// };
/// assert_eq!(read(folder.json.as_bytes(), shader)?.to_bytes()?, bytes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn unpack<'p>(package: &'p Package<'_>) -> Unpacked<'p> {
    let mut repeats = BTreeMap::new();
    let file = |stage: &'p Stage<'_>| {
        let repeat = *repeats.entry((stage.role, stage.target)).and_modify(|repeat| *repeat += 1).or_insert(0);
        ShaderFile { name: shader::file_name(stage, repeat), contents: &stage.artifact }
    };
    let shaders: Vec<_> = package.stages.iter().map(file).collect();
    // Escaped, it cannot be taken for the trace of a wrong encoding.
    let json = pretty::to_text(&manifest(package, &shaders)).replace(char::REPLACEMENT_CHARACTER, "\\ufffd");
    Unpacked { json, shaders }
}

fn manifest(package: &Package<'_>, shaders: &[ShaderFile<'_>]) -> Value {
    let Package {
        magic,
        version,
        interface_identity,
        generation_identity,
        resources,
        cameras,
        passes,
        uniforms,
        stages,
        shared_record,
        storage,
        scene_flags,
        warm_up,
        recipe_keys,
    } = package;
    let (version, coverage) = (*version, package.coverage());
    let mut keys = Keys::default();
    keys.put("schema", SCHEMA);
    keys.put("magic", word_json(*magic));
    keys.put("version", version.get());
    keys.put("interface_identity", interface_identity.to_string());
    keys.put("generation_identity", generation_identity.to_string());
    keys.put("resources", table(resources, version));
    keys.put("cameras", table(cameras, version));
    keys.put("passes", passes.iter().map(|each| pass(each, version, &coverage)).collect::<Value>());
    if *uniforms != Uniforms::default() {
        keys.put("uniforms", uniform_tables(uniforms, version));
    }
    keys.put("stages", stages.iter().zip(shaders).map(|(each, file)| stage(each, &file.name)).collect::<Value>());
    if *shared_record != Default::default() {
        keys.put("shared_record", json!({ "stride": shared_record.stride, "reader_mask": shared_record.reader_mask }));
    }
    keys.put_list("storage", table(storage, version));
    keys.put_list("scene_flags", word_json(*scene_flags));
    keys.put_list("warm_up", row(warm_up, 0));
    keys.put_list("recipe_keys", recipe_keys.iter().map(recipe_key).collect());
    keys.0.into()
}

#[derive(Default)]
struct Keys(Map<String, Value>);

impl Keys {
    fn put(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.to_owned(), value.into());
    }

    /// Leaves an empty list out.
    fn put_list(&mut self, key: &str, list: Value) {
        if list.as_array().is_some_and(|items| !items.is_empty()) {
            self.put(key, list);
        }
    }
}

/// The fields that the version stores, and any other that holds more than a default. So the 4096 samples that an old
/// version implies are in plain sight, and survive an edit of the version.
fn fields<R: Record>(record: &R, version: Version, implied: impl Fn(R::Field) -> u32) -> Map<String, Value> {
    let is_shown = |field: R::Field| {
        let (info, word) = (field.info(), record.word(field));
        version.has(info.feature) || word != info.implied || word != implied(field)
    };
    let all = R::Field::ALL.iter().zip(record_json(record));
    all.filter_map(|(field, entry)| is_shown(*field).then_some(entry)).collect()
}

fn table<R: Record>(records: &[R], version: Version) -> Value {
    records.iter().map(|record| fields(record, version, |field| field.info().implied)).collect()
}

/// A row of fixed length, without the blanks at its end.
fn row<T: Word + PartialEq>(row: &[T], blank: T) -> Value {
    let length = row.iter().rposition(|value| *value != blank).map_or(0, |last| last + 1);
    row[..length].iter().copied().map(word_json).collect()
}

fn pass(pass: &Pass<'_>, version: Version, coverage: &Coverage) -> Value {
    let mut keys = Keys::default();
    if version.has(Feature::PassNames) || pass.has_own_name() {
        keys.put("name", &*pass.name);
    }
    keys.0.extend(fields(pass, version, |field| coverage.implied_word(pass, field)));
    keys.put_list("shader_textures", row(&pass.shader_textures, None));
    keys.put_list("sampled_textures", row(&pass.sampled_textures, None));
    keys.0.into()
}

fn uniform_tables(Uniforms { value_count, bindings, blocks, fields }: &Uniforms, version: Version) -> Value {
    let mut keys = Keys::default();
    keys.put("value_count", *value_count);
    keys.put("bindings", table(bindings, version));
    keys.put("blocks", table(blocks, version));
    keys.put("fields", table(fields, version));
    keys.0.into()
}

fn stage(stage: &Stage<'_>, file: &str) -> Value {
    let Stage { role, target, inputs, workgroup, block_names, textures, entry, artifact } = stage;
    let mut keys = Keys::default();
    keys.put("role", word_json(*role));
    keys.put("target", word_json(*target));
    keys.put("entry", &**entry);
    keys.put("file", file);
    if shader::is_marked(*target, artifact) {
        keys.put("verbatim", true);
    }
    if *inputs != VertexInputs::None || *inputs != role.inputs()[0] {
        keys.put("inputs", INPUTS.iter().find(|(each, _)| each == inputs).map(|(_, name)| *name));
    }
    if let Some(workgroup) = workgroup {
        keys.put("workgroup", [workgroup.width, workgroup.height]);
    }
    let blocks = block_names.iter().map(|block| json!({ "slot": block.slot, "name": block.name }));
    keys.put_list("block_names", blocks.collect());
    let textures =
        textures.iter().map(|each| json!({ "slot": each.slot, "sampler": word_json(each.sampler), "name": each.name }));
    keys.put_list("textures", textures.collect());
    keys.0.into()
}

fn recipe_key(RecipeKey { technique, target, key }: &RecipeKey) -> Value {
    json!({ "technique": word_json(*technique), "target": word_json(*target), "key": key.to_string() })
}
