//! The shader-texture and sampled-texture tables.

use super::Parsed;
use super::fault::fail;
use super::reader::{Observer, Reader};
use super::writer::{Sink, Writer};
use crate::diagnostic::{Code, FieldPath, PackageField, TableField};
use crate::format::Feature;
use crate::package::{Package, Pass, PassField, ResourceId};

#[inline(always)]
pub(super) fn read(reader: &mut Reader<'_, impl Observer>, package: &mut Package<'_>) -> Parsed<()> {
    // Until the second table came, the first was there exactly when bytes followed the names.
    let present =
        reader.has(Feature::SampledTextures) || (reader.has(Feature::ShaderTextures) && reader.remaining() > 0);
    if present { read_tables(reader, &mut package.passes, package.resources.len()) } else { Ok(()) }
}

pub(super) fn write(writer: &mut Writer<impl Sink>, passes: &[Pass<'_>]) {
    if writer.has(Feature::SampledTextures) || passes.iter().any(Pass::has_shader_textures) {
        passes.iter().for_each(|pass| writer.words(&pass.shader_textures));
    }
    if writer.has(Feature::SampledTextures) {
        passes.iter().for_each(|pass| writer.words(&pass.sampled_textures));
    }
}

#[inline(always)]
fn read_tables(reader: &mut Reader<'_, impl Observer>, passes: &mut [Pass<'_>], resources: usize) -> Parsed<()> {
    for (index, pass) in passes.iter_mut().enumerate() {
        let obstacle = (!pass.is_ray()).then_some("is not on a ray pass");
        pass.shader_textures = read_row(reader, resources, obstacle, |slot| FieldPath::ShaderTexture(index, slot))?;
    }
    if passes.iter().any(Pass::has_shader_textures) {
        if let Some(index) = passes.iter().position(|pass| pass.storage_texture) {
            return fail(move || {
                let message = "a package cannot have both a storage texture and shader textures";
                let fault = Code::BAD_TEXTURE_TABLE.at(PassField::StorageTexture.at(index), message, "both");
                fault.expecting("one or the other").with_help("write this colour as a shader texture too")
            });
        }
    } else if !reader.has(Feature::SampledTextures) {
        return unused("the shader-texture table names no texture", FieldPath::ShaderTexture(0, 0), passes);
    }

    if reader.has(Feature::SampledTextures) {
        for (index, pass) in passes.iter_mut().enumerate() {
            let obstacle = pass.sampled().next().is_none().then_some("follows no ray pass's source colour");
            pass.sampled_textures =
                read_row(reader, resources, obstacle, |slot| FieldPath::SampledTexture(index, slot))?;
        }
        let mandatory = reader.version.mandatory_feature() == Some(Feature::SampledTextures);
        if mandatory && passes.iter().all(|pass| pass.sampled_textures[0].is_none()) {
            return unused("no pass samples a second texture", FieldPath::SampledTexture(0, 0), passes);
        }
    }
    Ok(())
}

/// Resources in range, then absent entries. An `obstacle` says why the row must be empty.
#[inline(always)]
fn read_row<const N: usize>(
    reader: &mut Reader<'_, impl Observer>,
    resources: usize,
    mut obstacle: Option<&str>,
    path: impl Fn(usize) -> FieldPath,
) -> Parsed<[Option<ResourceId>; N]> {
    let mut row = [None; N];
    for (slot, entry) in row.iter_mut().enumerate() {
        let path = path(slot);
        *entry = reader.value::<Option<ResourceId>>(path)?;
        let Some(id) = *entry else {
            obstacle = obstacle.or(Some("follows an absent entry"));
            continue;
        };
        if let Some(problem) = obstacle.or((id.index() >= resources).then_some("names no resource")) {
            return fail(move || Code::BAD_TEXTURE_TABLE.at(path, format_args!("{path} {problem}"), id));
        }
    }
    Ok(row)
}

fn unused(message: &str, first_entry: FieldPath, passes: &[Pass<'_>]) -> Parsed<()> {
    let path = if passes.is_empty() { PackageField::Version.into() } else { first_entry };
    fail(move || {
        Code::UNUSED_MANDATORY_FEATURE.at(path, message, "only absent entries").expecting("at least one texture")
    })
}
