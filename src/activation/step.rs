//! The steps of an activation, as data that a host could carry out.
//!
//! The enums are exhaustive on purpose: a host cannot skip a step that it does not know.

use crate::format::{Load, Role, Store, Technique, UniformStages};
use crate::package::{BindingId, Extent, Pass, ResourceId, Stage};

/// One thing that the host does. Each uses only what earlier steps made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step<'p> {
    /// Takes memory for the new graph.
    Allocate(Allocation),
    /// Names the window's surface, which the host owns and which costs nothing.
    UseSurface {
        /// The resource that backs it.
        resource: ResourceId,
        /// Its size at this view.
        size: Extent,
    },
    /// Compiles one stage.
    BuildShader(Shader<'p>),
    /// Links shaders into a pipeline.
    BuildPipeline(Pipeline),
    /// Gives one uniform slot of a pipeline its block.
    BindUniforms(UniformRange),
    /// Sets up one pass of the frame.
    PreparePass(PassStep<'p>),
    /// Gives one kernel slot of a ray pass its contents. Slots 0 to 4 are the engine's own, and have no step.
    Bind(Slot),
    /// Makes the new graph the active one. No earlier step touches the old graph, and no later one can fail.
    Switch,
    /// Frees a part of the old graph.
    Release(Released),
}

/// What an allocation is for. No two allocations of one graph have the same purpose.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// An off-screen image: colour and depth together.
    Image(ResourceId),
    /// An image that a kernel writes directly.
    StorageTarget(ResourceId),
    /// A buffer, which starts zeroed.
    Buffer(ResourceId),
    /// The three attachments of this deferred pass.
    GBuffer(usize),
    /// The accumulation, the colour and the two attachments of this ray pass.
    RayImages(usize),
    /// The parameters of this ray pass, and stand-ins for the buffers that it leaves out.
    RayState(usize),
    /// One storage record of one ray pass.
    Storage {
        /// The pass.
        pass: usize,
        /// The record's kernel slot.
        slot: u32,
    },
    /// The image between this MetalFX pass and the surface.
    UpscaleOutput(usize),
    /// The table for area lights.
    LtcTable,
    /// The first set of values for this binding.
    UniformValues(BindingId),
}

/// Where memory comes from, and where it goes when it is released.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Origin {
    /// It is always allocated anew.
    New,
    /// An idle texture of the same size will do, if the attachment pool has one.
    Pool,
}

/// One piece of a graph's memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allocation {
    /// What it is for.
    pub purpose: Purpose,
    /// Its pixels at this view, if it is an image.
    pub size: Option<Extent>,
    /// Its bytes, without driver padding. `None` if they cannot be known.
    pub bytes: Option<u64>,
    /// Where it comes from.
    pub origin: Origin,
}

/// How a shader compares with the active package's. The engine builds it again either way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ShaderChange {
    /// The active package has no stage with its role on this target.
    Added,
    /// Its code, entry name or interface differs.
    Changed,
    /// It is the same.
    Unchanged,
}

impl ShaderChange {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Changed => "changed",
            Self::Unchanged => "unchanged",
        }
    }
}

/// A shader to compile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shader<'p> {
    /// Its role, entry name, inputs and code.
    pub stage: &'p Stage<'p>,
    /// How it compares with the active package's. `None` if there is no active package.
    pub change: Option<ShaderChange>,
}

/// A pipeline, named by what it runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pipeline {
    /// Two of the package's shaders.
    Draw {
        /// The vertex stage.
        vertex: Role,
        /// The fragment stage.
        fragment: Role,
    },
    /// One of the package's kernels, or its native ray stages.
    Kernel(Role),
    /// An upscaler that the engine or the device supplies.
    Upscale(Technique),
}

/// A run of the host's uniform values, bound to a pipeline.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct UniformRange {
    /// The pipeline.
    pub pipeline: Pipeline,
    /// The binding, whose memory is [`Purpose::UniformValues`].
    pub binding: BindingId,
    /// The slot.
    pub slot: u32,
    /// The stages that see it.
    pub stages: UniformStages,
    /// The first of the host's values.
    pub value_offset: u32,
    /// How many values it takes.
    pub value_count: u32,
    /// The bytes that are bound: the largest block over all targets.
    pub bytes: u32,
}

/// An image that a pass writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attachment {
    /// The resource that the pass names.
    pub resource: ResourceId,
    /// The resource that owns the memory.
    pub backing: ResourceId,
    /// What it holds at the start.
    pub load: Load,
    /// Whether it is kept.
    pub store: Store,
}

/// The launch of a ray pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dispatch {
    /// The pixels, or the work items by 1.
    pub items: Extent,
    /// The threads in a workgroup.
    pub workgroup: Extent,
    /// The workgroups that cover the items.
    pub groups: Extent,
}

/// One pass of the frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassStep<'p> {
    /// Its place in the frame.
    pub index: usize,
    /// Its record, with its name, camera and post-processing.
    pub pass: &'p Pass<'p>,
    /// The pipeline that it runs.
    pub pipeline: Pipeline,
    /// The pipeline that then fills its colour: deferred lighting, or the ray image.
    pub resolve: Option<Pipeline>,
    /// The image that an upscale reads.
    pub source: Option<ResourceId>,
    /// Its colour.
    pub color: Option<Attachment>,
    /// Its depth.
    pub depth: Option<Attachment>,
    /// Its launch, if it is a ray pass.
    pub dispatch: Option<Dispatch>,
}

/// What a kernel slot holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    /// Bytes of the graph: a buffer, a storage record or the LTC table.
    Memory(Purpose),
    /// An image that the kernel reads.
    Sampled(ResourceId),
    /// An image that the kernel writes.
    Written(ResourceId),
    /// The 16 bytes that stand in for a buffer that the pass leaves out.
    StandIn,
    /// The scene's acceleration structure.
    AccelerationStructure,
    /// The buffer that reports failed rays.
    FailureSummary,
    /// The atmosphere's sky texture.
    Sky,
    /// The atmosphere's aerial-perspective texture.
    AerialPerspective,
}

impl Binding {
    pub(super) const fn is_sampled(self) -> bool {
        matches!(self, Self::Sampled(_) | Self::Sky | Self::AerialPerspective)
    }
}

/// One kernel slot of one ray pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot {
    /// The pass.
    pub pass: usize,
    /// The slot's number.
    pub slot: u32,
    /// What it holds.
    pub binding: Binding,
}

/// A part of the old graph. Its indices are those of the active package.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Released {
    /// A pipeline.
    Pipeline(Pipeline),
    /// A shader.
    Shader(Role),
    /// Memory. What has [`Origin::Pool`] becomes an idle texture, and still counts against the budget.
    Memory(Allocation),
}
