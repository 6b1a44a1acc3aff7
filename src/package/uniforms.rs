//! Uniform values, and where each target's shaders expect them.

use super::{BindingId, record::record};
use crate::format::{Target, Technique, UniformStages};

/// The uniform tables. The host supplies the values; a package holds only their number and their layout.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Uniforms {
    /// How many floats the host supplies.
    pub value_count: u32,
    /// Which values go to which slot.
    pub bindings: Vec<UniformBinding>,
    /// The size of each binding on each target.
    pub blocks: Vec<UniformBlock>,
    /// The place of each value in each block.
    pub fields: Vec<UniformField>,
}

impl Uniforms {
    /// A binding's block on one target.
    pub fn block(&self, binding: BindingId, target: Target) -> Option<&UniformBlock> {
        self.blocks.iter().find(|block| block.binding == binding && block.target == target)
    }

    /// A binding's fields on one target, with their indices, in table order.
    pub fn fields_of(&self, binding: BindingId, target: Target) -> impl Iterator<Item = (usize, &UniformField)> {
        self.fields.iter().enumerate().filter(move |(_, field)| field.binding == binding && field.target == target)
    }

    /// The bytes that the engine binds for a binding: its largest block over all targets.
    pub fn bound_range(&self, binding: BindingId) -> u32 {
        self.blocks.iter().filter(|block| block.binding == binding).map(|block| block.size).max().unwrap_or(0)
    }

    /// Each binding with its index.
    pub fn indexed_bindings(&self) -> impl Iterator<Item = (BindingId, &UniformBinding)> {
        (0..).map(BindingId).zip(&self.bindings)
    }
}

record! {
    /// A run of values, bound to one slot of one raster technique.
    UniformBinding, UniformBindingField {
        /// The raster technique that reads it.
        0 Technique technique: Technique, Base, 0;
        /// Its slot.
        1 Slot slot: u32, Base, 0;
        /// The stages that see it.
        2 Stages stages: UniformStages, Base, 3;
        /// Its first value.
        3 ValueOffset value_offset: u32, Base, 0;
        /// How many values it has.
        4 ValueCount value_count: u32, Base, 0;
    }
}

record! {
    /// A binding's block on one target.
    UniformBlock, UniformBlockField {
        /// The binding.
        0 Binding binding: BindingId, Base, 0;
        /// The target.
        1 Target target: Target, Base, 0;
        /// Its size in bytes.
        2 Size size: u32, Base, 0;
    }
}

record! {
    /// Where a scalar or a vector lies in a block.
    UniformField, UniformFieldField {
        /// The binding.
        0 Binding binding: BindingId, Base, 0;
        /// The target.
        1 Target target: Target, Base, 0;
        /// Its first value, counted from the binding's.
        2 ValueOffset value_offset: u32, Base, 0;
        /// How many floats it has.
        3 Components components: u32, Base, 0;
        /// Its place in the block.
        4 ByteOffset byte_offset: u32, Base, 0;
    }
}

impl UniformField {
    /// The offset just past it.
    pub fn byte_end(&self) -> u64 {
        u64::from(self.byte_offset) + 4 * u64::from(self.components)
    }
}
