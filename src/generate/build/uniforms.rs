//! Uniform tables.

use super::Builder;
use crate::format::{Family, Target, TargetSet, Technique, UniformStages, limits};
use crate::generate::parts::Part;
use crate::package::{BindingId, UniformBinding, UniformBlock, UniformField};

impl Builder<'_> {
    pub(super) fn uniforms(&mut self, targets: TargetSet) {
        // Two bindings on each of eight techniques, with four values each, just fill the tables.
        const MOST_VALUES: u32 = (limits::UNIFORM_VALUES / limits::UNIFORM_BINDINGS) as u32;
        let is_borrowed = |technique| technique == Technique::COLOR_AND_DEPTH && self.parts.has(Part::Rays);
        let mut techniques = self.techniques();
        techniques.retain(|technique| technique.family().is_some() && !is_borrowed(*technique));
        let has_prepass = techniques.iter().any(|technique| !technique.family().is_some_and(Family::writes_color));
        // A block name would make a GLSL vertex stage differ from that of its prepass.
        let skipped = usize::from(has_prepass && targets.contains(Target::GlslEs));
        for technique in techniques {
            let first = self.draft.dice.toward_ends(0, limits::UNIFORM_SLOTS - 1);
            let last = (first + self.draft.dice.between(0, 1)).min(limits::UNIFORM_SLOTS - 1);
            for slot in first..=last {
                let stages = self.draft.dice.pick(&UniformStages::ALL[skipped..]);
                let (value_offset, value_count) =
                    (self.draft.uniforms.value_count, self.draft.dice.between(1, MOST_VALUES));
                let id = BindingId(self.draft.uniforms.bindings.len() as u32);
                self.draft.uniforms.bindings.push(UniformBinding {
                    technique,
                    slot,
                    stages,
                    value_offset,
                    value_count,
                });
                self.draft.uniforms.value_count += value_count;
                targets.iter().for_each(|target| self.block(id, target, value_count));
            }
        }
    }

    /// A block of one or two fields, each in a 16-byte row of its own.
    fn block(&mut self, binding: BindingId, target: Target, values: u32) {
        const ROW_BYTES: u32 = 16;
        let split = self.draft.dice.between(1, values);
        let mut size = 0;
        for (value_offset, components) in [(0, split), (split, values - split)] {
            if components != 0 {
                let field = UniformField { binding, target, value_offset, components, byte_offset: size };
                self.draft.uniforms.fields.push(field);
                size += ROW_BYTES;
            }
        }
        self.draft.uniforms.blocks.push(UniformBlock { binding, target, size });
    }
}
