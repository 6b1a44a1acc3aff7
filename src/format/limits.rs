//! The engine's limits. It applies the same ones to every version.

use std::ops::RangeInclusive;

/// Bytes in the header, and so in the smallest file.
pub const HEADER_BYTES: usize = 104;
/// Bytes in a file.
pub const FILE_BYTES: usize = 16 << 20;
/// Bytes in one shader artifact.
pub const ARTIFACT_BYTES: usize = 2 << 20;

/// Resources in a package.
pub const RESOURCES: usize = 32;
/// Passes in a package.
pub const PASSES: usize = 16;
/// Cameras in a package.
pub const CAMERAS: usize = 8;
/// Uniform values (floats) in a package.
pub const UNIFORM_VALUES: usize = 64;
/// Uniform bindings in a package.
pub const UNIFORM_BINDINGS: usize = 16;
/// Uniform blocks in a package.
pub const UNIFORM_BLOCKS: usize = 80;
/// Uniform fields in a package.
pub const UNIFORM_FIELDS: usize = 256;
/// Stages in a package.
pub const STAGES: usize = 440;
/// Storage records in a package.
pub const STORAGE_RECORDS: usize = 2;
/// Recipe keys in a package.
pub const RECIPE_KEYS: usize = 180;

/// Uniform slots of a technique.
pub const UNIFORM_SLOTS: u32 = 8;
/// Bytes in a uniform block.
pub const UNIFORM_BLOCK_BYTES: u32 = 1024;
/// Block names in a stage.
pub const BLOCK_NAMES: usize = 8;
/// Texture names in a stage.
pub const TEXTURE_NAMES: usize = 16;
/// Binding slots of a stage: textures, samplers and a deferred stage's blocks.
pub const BINDING_SLOTS: u32 = 16;
/// Bytes in an entry, block or texture name.
pub const SHADER_NAME_BYTES: usize = 63;
/// Bytes in a pass name.
pub const PASS_NAME_BYTES: usize = 127;

/// Pixels along one axis of an image, and either term of a view scale.
pub const DIMENSION: u32 = 16384;
/// Bytes in a buffer, and in the shared record.
pub const BUFFER_BYTES: u32 = 256 << 20;
/// A buffer's size and its bytes per pixel are multiples of this.
pub const BUFFER_ALIGNMENT: u32 = 16;
/// Bytes in one element of a per-pixel buffer or a storage record.
pub const ELEMENT_BYTES: u32 = 4096;
/// Work items, launched pixels or storage elements of one ray pass.
pub const RAY_ITEMS: u32 = 1 << 24;
/// Accumulated samples.
pub const ACCUMULATION_SAMPLES: u32 = 4096;
/// A nonzero exposure.
pub const EXPOSURE: RangeInclusive<f32> = 0.01..=64.0;
/// The kernel slots that storage records take.
pub const STORAGE_SLOTS: RangeInclusive<u32> = 6..=7;

/// Ray passes in a plan.
pub const RAY_PASSES: usize = 12;
/// Ray programs in a kernel.
pub const RAY_PROGRAMS: usize = 16;
/// Ray passes, and ray programs, in older engines.
pub const EARLY_RAY_PASSES: usize = 4;
/// Distinct raster and ray techniques in a plan.
pub const USED_TECHNIQUES: usize = 8;
/// Shader textures of a pass.
pub const SHADER_TEXTURES: usize = 3;
/// Sampled textures of a pass after its source colour.
pub const EXTRA_SAMPLED_TEXTURES: usize = 2;
