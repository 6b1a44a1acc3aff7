//! The JSON Schema of `package.json`. The reader takes its keys from here, so the two cannot drift apart.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use super::words::{self, INPUTS};
use super::{LIST_ENTRIES, SCHEMA, pretty};
use crate::format::{Magic, Role, SceneFlags, Target, Technique, Version, Word, WordKind, limits};
use crate::package::{
    Camera, Field, Pass, Record, Resource, ResourceId, SamplerSlot, StorageRecord, UniformBinding, UniformBlock,
    UniformField,
};

/// The JSON Schema of `package.json`, as text. It describes the form; whether the package is valid is another question.
pub fn json_schema() -> String {
    pretty::to_text(&ROOT)
}

pub(super) static ROOT: LazyLock<Value> = LazyLock::new(|| {
    let version = json!({ "type": "integer", "minimum": Version::OLDEST.get(), "maximum": Version::NEWEST.get() });
    let body = object(
        &["schema", "version"],
        [
            key("$schema", "Where an editor finds this schema. It is ignored.", text()),
            key("schema", "The revision of this file's form.", json!({ "const": SCHEMA })),
            key("magic", "What the package is for; Runtime if left out.", word::<Magic>()),
            key("version", "The format version to write.", version),
            key("interface_identity", "Names the vertex inputs and uniform layouts; zeros if left out.", identity()),
            key("generation_identity", "Names the build; zeros if left out.", identity()),
            key("resources", "Images and buffers.", list(object(&["kind"], fields::<Resource>()))),
            key("cameras", "Views of the scene.", list(object(&[], fields::<Camera>()))),
            key("passes", "The frame's steps, in order.", list(pass())),
            key("uniforms", "The uniform tables.", uniforms()),
            key("stages", "The shaders.", list(stage())),
            key("shared_record", "The record that ray passes share.", shared_record()),
            key("storage", "Buffers for each ray pass.", list(object(&["slot", "stride"], fields::<StorageRecord>()))),
            key("scene_flags", "Optional bindings that the kernel was compiled with.", word::<SceneFlags>()),
            key("warm_up", "Frames before a capture, by ray program.", row(word::<u32>(), limits::RAY_PROGRAMS)),
            key("recipe_keys", "Labels for the engine's pipeline reports.", list(recipe_key())),
        ],
    );
    let head =
        json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "An unpacked lurgrt package" });
    merged(head, body)
});

fn pass() -> Value {
    let textures = |most| row(word::<Option<ResourceId>>(), most);
    let beside = [
        key("shader_textures", "The textures that it writes besides its colour.", textures(limits::SHADER_TEXTURES)),
        key("sampled_textures", "Those it samples after its source colour.", textures(limits::EXTRA_SAMPLED_TEXTURES)),
    ];
    let name = key("name", "Its name in the engine's reports.", text());
    object(&["technique"], [name].into_iter().chain(fields::<Pass<'_>>()).chain(beside))
}

fn uniforms() -> Value {
    let bindings = object(&["technique"], fields::<UniformBinding>());
    let blocks = object(&["binding", "target", "size"], fields::<UniformBlock>());
    let places = object(&["binding", "target", "components"], fields::<UniformField>());
    let keys = [
        key("value_count", "How many floats the host supplies.", word::<u32>()),
        key("bindings", "Which values go to which slot.", list(bindings)),
        key("blocks", "The size of each binding on each target.", list(blocks)),
        key("fields", "The place of each value in each block.", list(places)),
    ];
    object(&[], keys)
}

fn stage() -> Value {
    let slot = || key("slot", "The slot.", word::<u32>());
    let name = || key("name", "Its name in the program.", text());
    let sampler = key("sampler", "The sampler that it is read with.", word::<Option<SamplerSlot>>());
    let (block, texture) =
        (object(&["slot", "name"], [slot(), name()]), object(&["slot", "name"], [slot(), sampler, name()]));
    let keys = [
        key("role", "Its job.", word::<Role>()),
        key("target", "Its language.", word::<Target>()),
        key("entry", "The name of its entry point.", text()),
        key("file", "Its source or code: a path inside this folder, with / between the parts.", text()),
        key("verbatim", "Whether a byte-order mark in a text shader is kept.", json!({ "type": "boolean" })),
        key(
            "inputs",
            "Its vertex inputs; the role's usual ones if left out.",
            json!({ "enum": INPUTS.map(|(_, name)| name) }),
        ),
        key("workgroup", "A kernel's threads along x and y.", merged(row(word::<u32>(), 2), json!({ "minItems": 2 }))),
        key("block_names", "GLSL ES only: the uniform block at each slot.", list(block)),
        key("textures", "GLSL ES lighting stages only: the texture at each slot.", list(texture)),
    ];
    object(&["role", "target", "entry", "file"], keys)
}

fn shared_record() -> Value {
    let stride = key("stride", "Its size in bytes; 0 if there is none.", word::<u32>());
    object(&[], [stride, key("reader_mask", "A bit for each ray program that only reads it.", word::<u32>())])
}

fn recipe_key() -> Value {
    let keys = [
        key("technique", "The technique.", word::<Technique>()),
        key("target", "The target.", word::<Target>()),
        key("key", "The recipe's digest.", identity()),
    ];
    object(&["technique", "target", "key"], keys)
}

type Key = (String, Value);

fn key(name: &str, description: &str, schema: Value) -> Key {
    (name.to_owned(), merged(json!({ "description": description }), schema))
}

fn fields<R: Record>() -> impl Iterator<Item = Key> {
    R::Field::ALL.iter().map(|field| field.info()).map(|info| {
        let default = json!({ "default": words::to_json(info.kind, info.implied) });
        key(info.name, info.summary, merged(of_kind(info.kind), default))
    })
}

fn object(required: &[&str], keys: impl IntoIterator<Item = Key>) -> Value {
    let mut properties: Map<_, _> = keys.into_iter().collect();
    for name in required {
        properties[*name].as_object_mut().map(|schema| schema.shift_remove("default"));
    }
    let mut schema = json!({ "type": "object", "required": required, "additionalProperties": false });
    schema["properties"] = properties.into();
    schema
}

fn list(items: Value) -> Value {
    row(items, LIST_ENTRIES)
}

fn row(items: Value, most: usize) -> Value {
    let mut schema = json!({ "type": "array", "maxItems": most });
    schema["items"] = items;
    schema
}

fn text() -> Value {
    json!({ "type": "string" })
}

fn identity() -> Value {
    json!({ "type": "string", "pattern": "^[0-9a-fA-F]{64}$" })
}

fn word<T: Word>() -> Value {
    of_kind(T::KIND)
}

fn of_kind(kind: WordKind) -> Value {
    let whole = |types: Value| json!({ "type": types, "minimum": 0, "maximum": u32::MAX });
    let one_of = |names: &[(u32, &str)]| json!({ "enum": names.iter().map(|(_, name)| *name).collect::<Value>() });
    match kind {
        WordKind::Number => whole(json!("integer")),
        WordKind::Resource | WordKind::Index => whole(json!(["integer", "null"])),
        WordKind::Flag => whole(json!(["boolean", "integer"])),
        WordKind::Float => json!({ "type": ["number", "string"], "pattern": "^0x[0-9a-fA-F]{8}$" }),
        WordKind::Choice(names) => one_of(names),
        WordKind::Bits(names) => list(one_of(names)),
    }
}

fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}
