//! Typed names for the fields of a package.

use std::fmt;

use crate::format::limits;
use crate::package::{
    CameraField, Field, Package, PassField, ResourceField, StorageRecordField, UniformBindingField, UniformBlockField,
    UniformFieldField,
};

/// A counted list in a package.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the list of the same name in the model")]
pub enum Table {
    Resources,
    Cameras,
    Passes,
    UniformValues,
    UniformBindings,
    UniformBlocks,
    UniformFields,
    Stages,
    Storage,
    RecipeKeys,
}

impl Table {
    /// Every table.
    pub const ALL: [Self; 10] = [
        Self::Resources,
        Self::Cameras,
        Self::Passes,
        Self::UniformValues,
        Self::UniformBindings,
        Self::UniformBlocks,
        Self::UniformFields,
        Self::Stages,
        Self::Storage,
        Self::RecipeKeys,
    ];

    /// How many records it has in a package.
    pub fn count_in(self, package: &Package<'_>) -> usize {
        match self {
            Self::Resources => package.resources.len(),
            Self::Cameras => package.cameras.len(),
            Self::Passes => package.passes.len(),
            Self::UniformValues => package.uniforms.value_count as usize,
            Self::UniformBindings => package.uniforms.bindings.len(),
            Self::UniformBlocks => package.uniforms.blocks.len(),
            Self::UniformFields => package.uniforms.fields.len(),
            Self::Stages => package.stages.len(),
            Self::Storage => package.storage.len(),
            Self::RecipeKeys => package.recipe_keys.len(),
        }
    }

    /// Its path in the model.
    pub const fn name(self) -> &'static str {
        self.facts().0
    }

    /// How many records it may have.
    pub const fn limit(self) -> usize {
        self.facts().1
    }

    const fn facts(self) -> (&'static str, usize) {
        match self {
            Self::Resources => ("resources", limits::RESOURCES),
            Self::Cameras => ("cameras", limits::CAMERAS),
            Self::Passes => ("passes", limits::PASSES),
            Self::UniformValues => ("uniforms.values", limits::UNIFORM_VALUES),
            Self::UniformBindings => ("uniforms.bindings", limits::UNIFORM_BINDINGS),
            Self::UniformBlocks => ("uniforms.blocks", limits::UNIFORM_BLOCKS),
            Self::UniformFields => ("uniforms.fields", limits::UNIFORM_FIELDS),
            Self::Stages => ("stages", limits::STAGES),
            Self::Storage => ("storage", limits::STORAGE_RECORDS),
            Self::RecipeKeys => ("recipe_keys", limits::RECIPE_KEYS),
        }
    }
}

/// A field that a package has once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the field of the same name in the model")]
pub enum PackageField {
    Magic,
    Version,
    InterfaceIdentity,
    GenerationIdentity,
    RecordStride,
    ReaderMask,
    SceneFlags,
    /// The warm-up count of one ray program.
    WarmUp(usize),
    /// Whatever follows the last section.
    End,
}

/// A field of a stage's record. A number counts within the stage's inputs, block names or textures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the field of the same name in spec/")]
pub enum StageField {
    Role,
    Target,
    InputCount,
    EntryLength,
    ArtifactLength,
    BlockNameCount,
    Workgroup,
    InputLocation(usize),
    InputFormat(usize),
    BlockSlot(usize),
    BlockNameLength(usize),
    BlockName(usize),
    TextureCount,
    TextureSlot(usize),
    TextureSampler(usize),
    TextureNameLength(usize),
    TextureName(usize),
    Entry,
    Artifact,
}

/// A field of a recipe key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each is the field of the same name in the model")]
pub enum KeyField {
    Technique,
    Target,
    Key,
}

/// Names one field of a package. It prints as a path in the model, such as `passes[1].depth_load`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FieldPath {
    /// A field that a package has once.
    Package(PackageField),
    /// The number of records in a table. It also stands for a record that is missing.
    Count(Table),
    /// A whole record.
    Record(Table, usize),
    /// A field of a resource.
    Resource(usize, ResourceField),
    /// A field of a camera.
    Camera(usize, CameraField),
    /// A field of a pass's record.
    Pass(usize, PassField),
    /// The length of a pass's name.
    PassNameLength(usize),
    /// A pass's name.
    PassName(usize),
    /// One of a pass's shader textures.
    ShaderTexture(usize, usize),
    /// One of a pass's sampled textures after its source colour.
    SampledTexture(usize, usize),
    /// A field of a uniform binding.
    UniformBinding(usize, UniformBindingField),
    /// A field of a uniform block.
    UniformBlock(usize, UniformBlockField),
    /// A field of a uniform field's record.
    UniformField(usize, UniformFieldField),
    /// A field of a stage.
    Stage(usize, StageField),
    /// A field of a storage record.
    Storage(usize, StorageRecordField),
    /// A field of a recipe key.
    RecipeKey(usize, KeyField),
}

/// A field of the records of one table.
pub trait TableField: Copy {
    /// The table.
    const TABLE: Table;

    /// The path of this field in the record with this index.
    fn at(self, index: usize) -> FieldPath;
}

macro_rules! table_fields {
    ($($field:ident $variant:ident $table:ident,)*) => {
        $(impl TableField for $field {
            const TABLE: Table = Table::$table;

            #[inline]
            fn at(self, index: usize) -> FieldPath {
                FieldPath::$variant(index, self)
            }
        })*

        impl FieldPath {
            /// The table and the index of the record that it is part of.
            pub fn record(self) -> Option<(Table, usize)> {
                match self {
                    $(Self::$variant(index, _) => Some((Table::$table, index)),)*
                    Self::PassNameLength(index)
                    | Self::PassName(index)
                    | Self::ShaderTexture(index, _)
                    | Self::SampledTexture(index, _) => Some((Table::Passes, index)),
                    Self::Record(table, index) => Some((table, index)),
                    Self::Package(_) | Self::Count(_) => None,
                }
            }
        }
    };
}

table_fields! {
    ResourceField Resource Resources,
    CameraField Camera Cameras,
    PassField Pass Passes,
    UniformBindingField UniformBinding UniformBindings,
    UniformBlockField UniformBlock UniformBlocks,
    UniformFieldField UniformField UniformFields,
    StageField Stage Stages,
    StorageRecordField Storage Storage,
    KeyField RecipeKey RecipeKeys,
}

impl From<PackageField> for FieldPath {
    #[inline]
    fn from(field: PackageField) -> Self {
        Self::Package(field)
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((table, index)) = self.record() {
            write!(f, "{}[{index}]", table.name())?;
        }
        let name = match *self {
            Self::Package(field) => return field.fmt(f),
            Self::Count(Table::UniformValues) => return f.write_str("uniforms.value_count"),
            Self::Count(table) => return write!(f, "{}.count", table.name()),
            Self::Record(..) => return Ok(()),
            Self::ShaderTexture(_, slot) => return write!(f, ".shader_textures[{slot}]"),
            Self::SampledTexture(_, slot) => return write!(f, ".sampled_textures[{slot}]"),
            Self::Stage(_, field) => return write!(f, ".{field}"),
            Self::Resource(_, field) => field.info().name,
            Self::Camera(_, field) => field.info().name,
            Self::Pass(_, field) => field.info().name,
            Self::UniformBinding(_, field) => field.info().name,
            Self::UniformBlock(_, field) => field.info().name,
            Self::UniformField(_, field) => field.info().name,
            Self::Storage(_, field) => field.info().name,
            Self::PassNameLength(_) => "name.length",
            Self::PassName(_) => "name",
            Self::RecipeKey(_, KeyField::Technique) => "technique",
            Self::RecipeKey(_, KeyField::Target) => "target",
            Self::RecipeKey(_, KeyField::Key) => "key",
        };
        write!(f, ".{name}")
    }
}

impl fmt::Display for PackageField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Magic => "magic",
            Self::Version => "version",
            Self::InterfaceIdentity => "interface_identity",
            Self::GenerationIdentity => "generation_identity",
            Self::RecordStride => "shared_record.stride",
            Self::ReaderMask => "shared_record.reader_mask",
            Self::SceneFlags => "scene_flags",
            Self::WarmUp(program) => return write!(f, "warm_up[{program}]"),
            Self::End => "end",
        })
    }
}

impl fmt::Display for StageField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Role => f.write_str("role"),
            Self::Target => f.write_str("target"),
            Self::InputCount => f.write_str("inputs.count"),
            Self::EntryLength => f.write_str("entry.length"),
            Self::ArtifactLength => f.write_str("artifact.length"),
            Self::BlockNameCount => f.write_str("block_names.count"),
            Self::Workgroup => f.write_str("workgroup"),
            Self::InputLocation(input) => write!(f, "inputs[{input}].location"),
            Self::InputFormat(input) => write!(f, "inputs[{input}].format"),
            Self::BlockSlot(block) => write!(f, "block_names[{block}].slot"),
            Self::BlockNameLength(block) => write!(f, "block_names[{block}].name.length"),
            Self::BlockName(block) => write!(f, "block_names[{block}].name"),
            Self::TextureCount => f.write_str("textures.count"),
            Self::TextureSlot(texture) => write!(f, "textures[{texture}].slot"),
            Self::TextureSampler(texture) => write!(f, "textures[{texture}].sampler"),
            Self::TextureNameLength(texture) => write!(f, "textures[{texture}].name.length"),
            Self::TextureName(texture) => write!(f, "textures[{texture}].name"),
            Self::Entry => f.write_str("entry"),
            Self::Artifact => f.write_str("artifact"),
        }
    }
}
