//! What the decoder refuses in resources, uniforms and recipe keys.

use crate::diagnostic::KeyField;
use crate::format::{ABSENT, ResourceKind, Target, Technique, UniformStages, Word, limits};
use crate::generate::change::{Change, changes};
use crate::generate::rewrite::buffer;
use crate::package::{BindingId, ResourceField, UniformBindingField, UniformBlockField, UniformFieldField};

pub(super) fn add(list: &mut Vec<Change>) {
    let (techniques, targets) = (Technique::ALL.len() as u32, Target::ALL.len() as u32);
    let first_extra = Technique::ALL[Technique::RAY_TRACING.index() + 1];
    changes! { list, d;
        PACKAGE {
            VALUE_TOO_NEW "a buffer" [] before Buffers => d.add_resource(buffer());
        }
        RESOURCE {
            UNKNOWN_VALUE "kind {word}" [] for word in [ResourceKind::ALL.len() as u32, ABSENT] =>
                d.set(ResourceField::Kind, word);
            VALUE_OUT_OF_RANGE "a view numerator one too high" [] since ViewScale =>
                d.set(ResourceField::ViewNumerator, limits::DIMENSION + 1);
            VALUE_OUT_OF_RANGE "view denominator {word}" [] since ViewScale for word in [0, limits::DIMENSION + 1] =>
                d.set(ResourceField::ViewDenominator, word);
        }
        BINDING {
            UNKNOWN_VALUE "technique {techniques}" [] => d.set(UniformBindingField::Technique, techniques);
            VALUE_OUT_OF_RANGE "on {technique}" []
                for technique in [Technique::RAY_TRACING, Technique::BILINEAR_UPSCALE] =>
                d.binding().technique = technique;
            VALUE_TOO_NEW "on an extra technique" [] before ExtraRasterPairs => d.binding().technique = first_extra;
            VALUE_OUT_OF_RANGE "a slot one too high" [] => d.binding().slot = limits::UNIFORM_SLOTS;
            UNKNOWN_VALUE "stages {word}" [] for word in [0, UniformStages::Both.to_word() + 1] =>
                d.set(UniformBindingField::Stages, word);
        }
        BLOCK {
            VALUE_OUT_OF_RANGE "a binding past the last" [] =>
                d.block().binding = BindingId(d.uniforms.bindings.len() as u32);
            UNKNOWN_VALUE "target {targets}" [] => d.set(UniformBlockField::Target, targets);
            VALUE_OUT_OF_RANGE "{extra} bytes too large" [] for extra in [1, 4] =>
                d.block().size = limits::UNIFORM_BLOCK_BYTES + extra;
        }
        FIELD {
            VALUE_OUT_OF_RANGE "a binding past the last" [] =>
                d.field().binding = BindingId(d.uniforms.bindings.len() as u32);
            UNKNOWN_VALUE "target {targets}" [] => d.set(UniformFieldField::Target, targets);
        }
        RECIPE_KEY {
            UNKNOWN_VALUE "technique {techniques}" [] => d.set(KeyField::Technique, techniques);
            UNKNOWN_VALUE "target {targets}" [] => d.set(KeyField::Target, targets);
            UNSORTED_RECIPE_KEYS "repeated" [] =>
                d.package.recipe_keys.insert(d.at, d.package.recipe_keys[d.at].clone());
            UNSORTED_RECIPE_KEYS "targets that fall" [AllTargets] =>
                d.package.recipe_keys.swap(d.at.checked_sub(1)?, d.at);
            UNSORTED_RECIPE_KEYS "techniques that fall" [Prepass, MetalOnly] => d.recipe_keys.reverse();
        }
    }
}
