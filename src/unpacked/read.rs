//! From the editable form to a package.

use std::io;

use super::node::{self, Node, Object, Read};
use super::words::{INPUTS, named, read_record, read_word};
use super::{Problem, ReadError, SCHEMA, SHADER_BYTES, shader};
use crate::format::{Magic, Version, Word};
use crate::host::identity_from_hex;
use crate::package::{
    BlockName, Coverage, Extent, Field, Identity, Package, Pass, PassField, RecipeKey, Record, SharedRecord, Stage,
    TextureName, Uniforms,
};

/// Builds a package from the bytes of `package.json`, asking `read_shader` for each stage's file.
///
/// The names asked for are relative, with `/` between their parts and no `..`. A caller that reads from a folder still
/// has to refuse links that lead out of it. The package is not checked: write it, and validate the bytes.
///
/// # Errors
/// The first mistake, with its line and field.
///
/// ```
/// let json = br#"{"schema": 1, "version": 43,
///                 "passes": [{"technique": "DepthOnly", "depth_lod": "Load"}]}"#;
/// let error = lurgrt::unpacked::read(json, |_| Ok(Vec::new())).unwrap_err();
/// assert_eq!((error.line, error.field.as_str()), (2, "passes[0].depth_lod"));
/// ```
pub fn read(
    json: &[u8],
    mut read_shader: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Package<'static>, ReadError> {
    let text = node::decode(json)?;
    let root = Node::root(&text)?.members()?;
    // First, since a later schema may have keys that are unknown here.
    root.optional("schema", check_schema)?;
    let root = root.checked()?;

    let magic = root.optional("magic", read_word)?.unwrap_or(Magic::Runtime);
    let mut package = Package::new(magic, version(&root.need("version")?)?);
    package.interface_identity = root.optional("interface_identity", identity)?.unwrap_or_default();
    package.generation_identity = root.optional("generation_identity", identity)?.unwrap_or_default();
    package.resources = root.list("resources", record)?;
    package.cameras = root.list("cameras", record)?;
    package.uniforms = root.optional("uniforms", uniforms)?.unwrap_or_default();

    let mut room = SHADER_BYTES;
    package.stages = root.list("stages", |node| stage(node, &mut read_shader, &mut room))?;
    let coverage = package.coverage();
    package.passes = root.list("passes", |node| pass(node, package.version, &coverage))?;

    package.shared_record = root.optional("shared_record", shared_record)?.unwrap_or_default();
    package.storage = root.list("storage", record)?;
    package.scene_flags = word_or_default(&root, "scene_flags")?;
    package.warm_up = row(&root, "warm_up")?;
    package.recipe_keys = root.list("recipe_keys", recipe_key)?;
    Ok(package)
}

fn check_schema(node: &Node<'_>) -> Read<()> {
    match read_word(node)? {
        SCHEMA => Ok(()),
        0 => Err(node.unexpected(SCHEMA)),
        newer => Err(node.fault(Problem::NewerSchema(newer))),
    }
}

fn version(node: &Node<'_>) -> Read<Version> {
    let known = read_word(node).ok().and_then(Version::new);
    known.ok_or_else(|| node.unexpected(format_args!("a number from {} to {}", Version::OLDEST, Version::NEWEST)))
}

fn identity(node: &Node<'_>) -> Read<Identity> {
    let identity = node.string().ok().and_then(|text| identity_from_hex(&text).ok());
    identity.ok_or_else(|| node.unexpected("a string of 64 hex digits"))
}

fn record<R: Record>(node: &Node<'_>) -> Read<R> {
    read_record(&node.object()?)
}

fn word<T: Word>(object: &Object<'_>, key: &str) -> Read<T> {
    read_word(&object.need(key)?)
}

fn word_or_default<T: Word + Default>(object: &Object<'_>, key: &str) -> Read<T> {
    Ok(object.optional(key, read_word)?.unwrap_or_default())
}

/// A row of fixed length, whose end may be left out.
fn row<T: Word + Default, const N: usize>(object: &Object<'_>, key: &str) -> Read<[T; N]> {
    let given = object.list(key, read_word)?;
    Ok(std::array::from_fn(|index| given.get(index).copied().unwrap_or_default()))
}

fn pass(node: &Node<'_>, version: Version, coverage: &Coverage) -> Read<Pass<'static>> {
    let object = node.object()?;
    let mut pass: Pass<'_> = read_record(&object)?;
    for &field in PassField::ALL {
        if !version.has(field.info().feature) && object.get(field.info().name).is_none() {
            pass.set_word(field, coverage.implied_word(&pass, field));
        }
    }
    if let Some(name) = object.optional("name", Node::string)? {
        pass.name = name.into();
    }
    pass.shader_textures = row(&object, "shader_textures")?;
    pass.sampled_textures = row(&object, "sampled_textures")?;
    Ok(pass)
}

fn uniforms(node: &Node<'_>) -> Read<Uniforms> {
    let object = node.object()?;
    Ok(Uniforms {
        value_count: word_or_default(&object, "value_count")?,
        bindings: object.list("bindings", record)?,
        blocks: object.list("blocks", record)?,
        fields: object.list("fields", record)?,
    })
}

fn stage(
    node: &Node<'_>,
    read_shader: impl FnMut(&str) -> io::Result<Vec<u8>>,
    room: &mut usize,
) -> Read<Stage<'static>> {
    let object = node.object()?;
    let (role, target, entry) = (word(&object, "role")?, word(&object, "target")?, object.need("entry")?.string()?);
    let mut bytes = artifact(&object.need("file")?, read_shader, room)?;
    let verbatim = object.optional("verbatim", |node| node.parse("true or false"))?.unwrap_or(false);
    if !verbatim && shader::is_marked(target, &bytes) {
        bytes = shader::unmarked(bytes);
    }
    let usual = Stage::new(role, target, entry, bytes);
    Ok(Stage {
        inputs: object.optional("inputs", |node| named(node, &INPUTS))?.unwrap_or(usual.inputs),
        workgroup: object.optional("workgroup", workgroup)?.or(usual.workgroup),
        block_names: object.list("block_names", block_name)?,
        textures: object.list("textures", texture_name)?,
        ..usual
    })
}

fn artifact(
    file: &Node<'_>,
    mut read_shader: impl FnMut(&str) -> io::Result<Vec<u8>>,
    room: &mut usize,
) -> Read<Vec<u8>> {
    let name = file.string()?;
    if !shader::is_inside_folder(&name) {
        return Err(file.unexpected("a path inside the folder: relative, with / between its parts, and no .."));
    }
    let bytes = read_shader(&name).map_err(|cause| file.fault(Problem::Shader { name, cause }))?;
    let too_large = || Problem::TooLarge(format!("the shaders come to over {} MiB", SHADER_BYTES >> 20));
    *room = room.checked_sub(bytes.len()).ok_or_else(|| file.fault(too_large()))?;
    Ok(bytes)
}

fn workgroup(node: &Node<'_>) -> Read<Extent> {
    match node.list(read_word).as_deref() {
        Ok(&[x, y]) => Ok(Extent::new(x, y)),
        _ => Err(node.unexpected("two whole numbers, the threads along x and y")),
    }
}

fn block_name(node: &Node<'_>) -> Read<BlockName<'static>> {
    let object = node.object()?;
    Ok(BlockName { slot: word(&object, "slot")?, name: object.need("name")?.string()?.into() })
}

fn texture_name(node: &Node<'_>) -> Read<TextureName<'static>> {
    let object = node.object()?;
    let (slot, sampler) = (word(&object, "slot")?, word_or_default(&object, "sampler")?);
    Ok(TextureName { slot, sampler, name: object.need("name")?.string()?.into() })
}

fn shared_record(node: &Node<'_>) -> Read<SharedRecord> {
    let object = node.object()?;
    Ok(SharedRecord {
        stride: word_or_default(&object, "stride")?,
        reader_mask: word_or_default(&object, "reader_mask")?,
    })
}

fn recipe_key(node: &Node<'_>) -> Read<RecipeKey> {
    let object = node.object()?;
    let key = identity(&object.need("key")?)?;
    Ok(RecipeKey { technique: word(&object, "technique")?, target: word(&object, "target")?, key })
}
