//! One device for each of the engine's backends, and one that lacks nothing.

use std::{borrow::Cow, str::FromStr};

use super::{Bound, Capability, Device, Limit};
use crate::format::{Target, UnknownName};

const MIB: u64 = 1 << 20;

/// Each limit that a standard gives, as Vulkan, WebGPU, WebGL2 and Direct3D 12 have it. Metal has no standard.
///
/// Vulkan and WebGL2 state minimums. WebGPU's defaults hold unless a program asks for more, and Direct3D's are fixed.
const STANDARD_LIMITS: [(Limit, [Bound; 4]); Limit::ALL.len()] = {
    use Bound::{AtLeast, Exactly, Unknown};
    [
        (Limit::AttachmentSize, [AtLeast(4096), Exactly(8192), AtLeast(2048), Exactly(16384)]),
        (Limit::ColorAttachments, [AtLeast(4), Exactly(8), AtLeast(4), Exactly(8)]),
        (Limit::VertexAttributes, [AtLeast(16), Exactly(16), AtLeast(16), Exactly(32)]),
        (Limit::Bindings, [Unknown, Exactly(1000), Unknown, Unknown]),
        (Limit::StageUniforms, [AtLeast(12), Exactly(12), AtLeast(12), AtLeast(14)]),
        (Limit::StageTextures, [AtLeast(16), Exactly(16), AtLeast(16), AtLeast(128)]),
        (Limit::StageSamplers, [AtLeast(16), Exactly(16), AtLeast(16), AtLeast(16)]),
        (Limit::StorageBindings, [AtLeast(4), Exactly(8), Unknown, AtLeast(8)]),
        (Limit::BufferSize, [Unknown, Exactly(256 * MIB), Unknown, AtLeast(128 * MIB)]),
        (Limit::StorageRange, [AtLeast(128 * MIB), Exactly(128 * MIB), Unknown, AtLeast(128 * MIB)]),
        (Limit::WorkgroupWidth, [AtLeast(128), Exactly(256), Unknown, Exactly(1024)]),
        (Limit::WorkgroupHeight, [AtLeast(128), Exactly(256), Unknown, Exactly(1024)]),
        (Limit::WorkgroupThreads, [AtLeast(128), Exactly(256), Unknown, Exactly(1024)]),
        (Limit::DispatchSize, [AtLeast(65535), Exactly(65535), Unknown, Exactly(65535)]),
        (Limit::UniformAlignment, [Unknown, Exactly(256), Unknown, Exactly(256)]),
    ]
};

impl Device {
    /// The engine's budget unless the host sets another: 512 MiB.
    pub const DEFAULT_BUDGET: u64 = 512 * MIB;

    /// Every capability, no budget, no known limit and any target.
    pub const UNLIMITED: Self = Self {
        name: Cow::Borrowed("unlimited"),
        target: None,
        budget: None,
        capabilities: [true; Capability::ALL.len()],
        limits: [Bound::Unknown; Limit::ALL.len()],
    };

    /// The most that the engine offers on the backend that runs this target.
    pub fn built_in(target: Target) -> Self {
        let (name, column) = match target {
            Target::Metal => ("metal", None),
            Target::Spirv => ("vulkan", Some(0)),
            Target::Wgsl => ("webgpu", Some(1)),
            Target::GlslEs => ("webgl2", Some(2)),
            Target::Dxil => ("d3d12", Some(3)),
        };
        let offers = |capability| match capability {
            Capability::ColorTargets | Capability::SampledDepth | Capability::HalfFloatTargets => true,
            Capability::Compute => target != Target::GlslEs,
            Capability::StaticTriangles | Capability::RayQueries => matches!(target, Target::Metal | Target::Spirv),
            Capability::RayPipelines | Capability::MetalFx | Capability::Denoising => target == Target::Metal,
        };
        let device = Self {
            name: name.into(),
            target: Some(target),
            budget: Some(Self::DEFAULT_BUDGET),
            capabilities: std::array::from_fn(|index| offers(Capability::ALL[index])),
            ..Self::UNLIMITED
        };
        let limits = STANDARD_LIMITS.iter().filter_map(|(limit, bounds)| Some((*limit, bounds[column?])));
        limits.fold(device, |device, (limit, bound)| device.with_limit(limit, bound))
    }

    /// The five built-in devices: metal, vulkan, webgpu, webgl2 and d3d12.
    pub fn built_ins() -> [Self; Target::ALL.len()] {
        Target::ALL.map(Self::built_in)
    }
}

/// Finds a built-in device by its name.
impl FromStr for Device {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        UnknownName::find(text, Self::built_ins().into_iter())
    }
}

/// Its name, safe to print.
impl std::fmt::Display for Device {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&crate::diagnostic::printable(&self.name))
    }
}
