//! The model: what a package means, in one shape for every version.

mod coverage;
mod pass;
mod ray;
mod record;
mod resource;
mod stage;
mod uniforms;
mod values;

pub use coverage::Coverage;
pub use pass::{Pass, PassField};
pub use ray::{SharedRecord, StorageRecord, StorageRecordField};
pub use record::{Field, FieldInfo, Record};
pub use resource::{Camera, CameraField, Resource, ResourceField};
pub use stage::{BlockName, Stage, TextureName};
pub use uniforms::{
    UniformBinding, UniformBindingField, UniformBlock, UniformBlockField, UniformField, UniformFieldField, Uniforms,
};
pub use values::{BindingId, CameraId, Exposure, Extent, Flag, Identity, RayProgram, ResourceId, SamplerSlot};

use crate::format::{Magic, Role, SceneFlags, Target, Technique, Version, limits};

/// A render plan and its shaders. Values that its version implies are filled in.
///
/// Names and artifacts borrow from the parsed bytes; [`into_owned`](Self::into_owned) frees them.
///
/// ```
/// # let bytes = std::fs::read("corpus/samples/prepass-v23.lurgrt")?;
/// let mut package = lurgrt::Package::parse(&bytes)?;
/// assert_eq!(package.to_bytes()?, bytes);
///
/// package.passes[0].name = "Main/early-depth".into();
/// let edited = package.to_bytes()?;
/// assert_eq!(lurgrt::Package::parse(&edited)?.passes[0].name, "Main/early-depth");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Package<'a> {
    /// What it is for.
    pub magic: Magic,
    /// The version that it is stored in.
    pub version: Version,
    /// Names the vertex inputs and uniform layouts. A host loads only packages with its own.
    pub interface_identity: Identity,
    /// Names the build that it came from.
    pub generation_identity: Identity,
    /// Images and buffers.
    pub resources: Vec<Resource>,
    /// Views of the scene.
    pub cameras: Vec<Camera>,
    /// The frame's steps, in order.
    pub passes: Vec<Pass<'a>>,
    /// The uniform tables.
    pub uniforms: Uniforms,
    /// The shaders, in stored order.
    pub stages: Vec<Stage<'a>>,
    /// The record that ray passes share.
    pub shared_record: SharedRecord,
    /// Buffers that the engine allocates for each ray pass.
    pub storage: Vec<StorageRecord>,
    /// Optional bindings that the kernel was compiled with.
    pub scene_flags: SceneFlags,
    /// For each ray program, the frames that a capture runs before it records.
    pub warm_up: [u32; limits::RAY_PROGRAMS],
    /// Labels for the engine's pipeline reports.
    pub recipe_keys: Vec<RecipeKey>,
}

/// Names the recipe that built one technique's pipeline on one target.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RecipeKey {
    /// The technique.
    pub technique: Technique,
    /// The target.
    pub target: Target,
    /// The recipe's digest.
    pub key: Identity,
}

impl<'a> Package<'a> {
    /// A package with nothing in it.
    pub fn new(magic: Magic, version: Version) -> Self {
        Self {
            magic,
            version,
            interface_identity: Identity::default(),
            generation_identity: Identity::default(),
            resources: Vec::new(),
            cameras: Vec::new(),
            passes: Vec::new(),
            uniforms: Uniforms::default(),
            stages: Vec::new(),
            shared_record: SharedRecord::default(),
            storage: Vec::new(),
            scene_flags: SceneFlags::NONE,
            warm_up: [0; limits::RAY_PROGRAMS],
            recipe_keys: Vec::new(),
        }
    }

    /// The resource that an index names, if it is present and in range.
    #[inline]
    pub fn resource(&self, id: impl Into<Option<ResourceId>>) -> Option<&Resource> {
        self.resources.get(id.into()?.index())
    }

    /// Each resource with its index.
    pub fn indexed_resources(&self) -> impl Iterator<Item = (ResourceId, &Resource)> {
        self.resources.iter().enumerate().filter_map(|(index, resource)| Some((ResourceId::new(index)?, resource)))
    }

    /// The camera that an index names, if it is present and in range.
    #[inline]
    pub fn camera(&self, id: impl Into<Option<CameraId>>) -> Option<&Camera> {
        self.cameras.get(id.into()?.index())
    }

    /// The stage for a role on a target.
    pub fn stage(&self, role: Role, target: Target) -> Option<&Stage<'a>> {
        self.stages.iter().find(|stage| stage.role == role && stage.target == target)
    }

    /// The first stage with this role on any target, and its index.
    pub fn first_stage(&self, role: Role) -> Option<(usize, &Stage<'a>)> {
        self.stages.iter().enumerate().find(|(_, stage)| stage.role == role)
    }

    /// The ray passes, with their indices.
    pub fn ray_passes(&self) -> impl Iterator<Item = (usize, &Pass<'a>)> + Clone {
        self.passes.iter().enumerate().filter(|(_, pass)| pass.is_ray())
    }

    /// Whether any pass is a ray pass.
    pub fn has_ray_pass(&self) -> bool {
        self.passes.iter().any(Pass::is_ray)
    }

    /// Which roles it has on which targets.
    pub fn coverage(&self) -> Coverage {
        Coverage::of(&self.stages)
    }

    /// Frees it from the bytes that it was parsed from.
    pub fn into_owned(self) -> Package<'static> {
        Package {
            magic: self.magic,
            version: self.version,
            interface_identity: self.interface_identity,
            generation_identity: self.generation_identity,
            resources: self.resources,
            cameras: self.cameras,
            passes: self.passes.into_iter().map(Pass::into_owned).collect(),
            uniforms: self.uniforms,
            stages: self.stages.into_iter().map(Stage::into_owned).collect(),
            shared_record: self.shared_record,
            storage: self.storage,
            scene_flags: self.scene_flags,
            warm_up: self.warm_up,
            recipe_keys: self.recipe_keys,
        }
    }
}
