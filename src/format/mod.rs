//! Facts about the format: versions and their features, limits, enums and stage roles.

mod enums;
mod flags;
pub mod limits;
mod role;
mod technique;
mod version;
mod word;

pub use enums::{
    Curve, Denoising, Family, InputFormat, Load, Magic, ResourceKind, Status, Store, Target, TargetSet, Traversal,
    UniformStages,
};
pub use flags::{SceneData, SceneFlags};
pub use role::{Role, ShaderKind, VertexInputs};
pub use technique::Technique;
pub use version::{Feature, Retired, Version};
pub use word::{ABSENT, UnknownName, Word, WordKind};
