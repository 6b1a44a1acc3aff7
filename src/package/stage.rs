//! Shader stages.

use std::borrow::Cow;

use super::{Extent, SamplerSlot};
use crate::format::{Role, Target, VertexInputs};

/// One compiled shader: one role on one target.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stage<'a> {
    /// Its job.
    pub role: Role,
    /// Its language.
    pub target: Target,
    /// Its vertex inputs.
    pub inputs: VertexInputs,
    /// A kernel's threads along x and y. There is always one along z.
    pub workgroup: Option<Extent>,
    /// GLSL ES only: the uniform block at each slot.
    pub block_names: Vec<BlockName<'a>>,
    /// GLSL ES lighting stages only: the texture at each slot.
    pub textures: Vec<TextureName<'a>>,
    /// The name of its entry point.
    pub entry: Cow<'a, str>,
    /// Its source text or binary code.
    pub artifact: Cow<'a, [u8]>,
}

/// The name that a GLSL ES program gives to a uniform slot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BlockName<'a> {
    /// The slot.
    pub slot: u32,
    /// The block's name.
    pub name: Cow<'a, str>,
}

/// The name that a GLSL ES program gives to a texture slot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TextureName<'a> {
    /// The slot.
    pub slot: u32,
    /// The sampler that it is read with, if any.
    pub sampler: Option<SamplerSlot>,
    /// The combined sampler's name.
    pub name: Cow<'a, str>,
}

impl<'a> Stage<'a> {
    /// The workgroup of a kernel whose version does not store one.
    pub const IMPLIED_WORKGROUP: Extent = Extent::new(64, 1);

    /// A stage with its role's usual inputs and workgroup, and no block or texture names.
    #[inline(always)]
    pub fn new(role: Role, target: Target, entry: impl Into<Cow<'a, str>>, artifact: impl Into<Cow<'a, [u8]>>) -> Self {
        Self {
            role,
            target,
            inputs: role.inputs()[0],
            workgroup: role.is_kernel().then_some(Self::IMPLIED_WORKGROUP),
            block_names: Vec::new(),
            textures: Vec::new(),
            entry: entry.into(),
            artifact: artifact.into(),
        }
    }

    /// Frees it from the bytes that it was parsed from.
    pub fn into_owned(self) -> Stage<'static> {
        let own = |name: Cow<'_, str>| Cow::Owned(name.into_owned());
        let block = |BlockName { slot, name }| BlockName { slot, name: own(name) };
        let texture = |TextureName { slot, sampler, name }| TextureName { slot, sampler, name: own(name) };
        Stage {
            role: self.role,
            target: self.target,
            inputs: self.inputs,
            workgroup: self.workgroup,
            block_names: self.block_names.into_iter().map(block).collect(),
            textures: self.textures.into_iter().map(texture).collect(),
            entry: own(self.entry),
            artifact: Cow::Owned(self.artifact.into_owned()),
        }
    }
}
