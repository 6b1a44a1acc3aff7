//! Faults in the header and in the file's length and padding.

use crate::diagnostic::{Code, FieldPath, KeyField, PackageField, StageField, Table, TableField};
use crate::format::{ABSENT, Feature, Version, limits};
use crate::generate::change::{Change, changes};
use crate::generate::draft::Draft;
use crate::generate::edges::FILLABLE;
use crate::generate::parts::Part;
use crate::generate::rewrite::name_of;
use crate::package::{CameraField, PassField, ResourceField, StorageRecordField, UniformFieldField};

pub(super) fn add(list: &mut Vec<Change>) {
    let (oldest, newest) = (Version::OLDEST.get(), Version::NEWEST.get());
    let tables = FILLABLE.map(|(table, parts)| (table, table.name(), parts));
    let cuts = [
        (ResourceField::Height.at(0), Part::Raster, Feature::Base),
        (CameraField::Target.at(0), Part::Raster, Feature::Base),
        (PassField::Depth.at(0), Part::Raster, Feature::Base),
        (UniformFieldField::ByteOffset.at(0), Part::Uniforms, Feature::Base),
        (StageField::Entry.at(0), Part::Raster, Feature::Base),
        (StageField::Artifact.at(1), Part::Raster, Feature::Base),
        (PackageField::RecordStride.into(), Part::Raster, Feature::SharedRecord),
        (StorageRecordField::Count.at(0), Part::Storage, Feature::Base),
        (PackageField::WarmUp(1).into(), Part::WarmUp, Feature::Base),
        (KeyField::Key.at(0), Part::RecipeKeys, Feature::Base),
        (FieldPath::PassNameLength(0), Part::Raster, Feature::PassNames),
        (FieldPath::ShaderTexture(0, 1), Part::ShaderTextures, Feature::Base),
        (FieldPath::SampledTexture(0, 0), Part::SeveralSampled, Feature::Base),
    ];
    changes! { list, d;
        PACKAGE {
            TRAILING_BYTES "one byte too many" [] is everywhere => append(d, vec![0]);
            TRAILING_BYTES "an absent word too many" [] => append(d, ABSENT.to_le_bytes().into());
            TRAILING_BYTES "a zero word too many" [] before ShaderTextures => append(d, vec![0; 4]);
            TRUNCATED "the last byte missing" [] => d.edit_file(|bytes| bytes.truncate(bytes.len() - 1));
            TRUNCATED "the last word missing" [] is everywhere => d.edit_file(|bytes| bytes.truncate(bytes.len() - 4));
            EMPTY_FILE "no bytes" [] => d.edit_file(Vec::clear);
            TRUNCATED "only the first {length} bytes" []
                for length in [8, limits::HEADER_BYTES - 1, limits::HEADER_BYTES] =>
                d.edit_file(move |bytes| bytes.truncate(length));
            TRUNCATED "cut at {field}" [part] from (since) for (field, part, since) in cuts =>
                d.edit_field(field, |bytes, field| bytes.truncate(field.start));
            TRUNCATED "as many stages as fit, and no records" [] => {
                d.store(FieldPath::Count(Table::Stages), [limits::STAGES as u32]);
                d.edit_file(|bytes| bytes.truncate(limits::HEADER_BYTES));
            };
            FILE_TOO_LARGE "one word over the largest file" [Raster, MetalOnly] is oversize =>
                d.fill_file(limits::FILE_BYTES + 4)?;

            UNKNOWN_MAGIC "the magic {magic}" [] for magic in ["LURX", "lURG", "GRUL"] =>
                d.edit_file(move |bytes| bytes[..magic.len()].copy_from_slice(magic.as_bytes()));
            VERSION_TOO_OLD "version {number}" [] before PassNames for number in 0..oldest =>
                d.store(PackageField::Version, [number]);
            VERSION_TOO_NEW "version {number}" [] for number in [newest + 1, u32::MAX] =>
                d.store(PackageField::Version, [number]);
            VERSION_TOO_NEW "a version with a high byte" [] =>
                d.store(PackageField::Version, [d.version.get() | 1 << 16]);

            TOO_MANY_RECORDS "too many {name} by one" [a, b, c]
                for (table, name, [a, b, c]) in tables.into_iter().filter(|(table, ..)| *table != Table::RecipeKeys) =>
                d.fill(table, table.limit() + 1)?;
            TOO_MANY_RECORDS "too many stages by one" [] => d.fill(Table::Stages, limits::STAGES + 1)?;
            TOO_MANY_RECIPE_KEYS "too many recipe keys by one" [] since RecipeKeys =>
                d.fill(Table::RecipeKeys, limits::RECIPE_KEYS + 1)?;
            TOO_MANY_RECORDS "a count of {name} that overflows" []
                for (table, name)
                in [Table::Resources, Table::Passes, Table::UniformValues, Table::Stages]
                .map(|table| (table, table.name())) =>
                {
                let count = d.dice.pick(&[u32::MAX, 1 << 31, 1 << 30]);
                d.store(FieldPath::Count(table), [count]);
            };
        }
        ANY_PASS {
            NONZERO_PADDING "padding byte {byte} of its name" [] since PassNames for byte in 0..3 => {
                d.pass().name = name_of(1).into();
                soil_padding(d, FieldPath::PassName(d.at), byte);
            };
        }
        METAL_STAGE {
            NONZERO_PADDING "padding of its entry name" [] => {
                d.shader().entry = name_of(2).into();
                d.recompile();
                soil_padding(d, StageField::Entry.at(d.at), 1);
            };
            NONZERO_PADDING "padding byte {byte} of its artifact" [] for byte in [0, 2] => {
                let length = d.shader().artifact.len().next_multiple_of(4) + 1;
                d.fill_artifact(length);
                soil_padding(d, StageField::Artifact.at(d.at), byte);
            };
        }
        GLSL_STAGE {
            NONZERO_PADDING "padding of a block name" [] => {
                d.fill_names([0], []);
                soil_padding(d, StageField::BlockName(0).at(d.at), 0);
            };
        }
        LIGHTING_STAGE {
            NONZERO_PADDING "padding of a texture name" [] => {
                d.fill_names([], [0]);
                soil_padding(d, StageField::TextureName(0).at(d.at), 2);
            };
        }
    }
}

fn append(draft: &mut Draft<'_, '_>, extra: Vec<u8>) {
    // Where the texture table is optional and left out, further bytes are the start of it.
    let may_have_table = draft.has(Feature::ShaderTextures) && !draft.has(Feature::SampledTextures);
    if may_have_table && !draft.passes.iter().any(|pass| pass.has_shader_textures()) {
        draft.code = Some(Code::TRUNCATED);
    }
    draft.edit_file(move |bytes| bytes.extend(extra));
}

/// The field must have more than `byte` bytes of padding.
fn soil_padding(draft: &mut Draft<'_, '_>, field: FieldPath, byte: usize) {
    let value = draft.dice.pick(&[1, b' ', 0x80]);
    draft.edit_field(field, move |bytes, field| bytes[field.end + byte] = value);
}
