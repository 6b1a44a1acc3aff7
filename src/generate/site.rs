//! The kinds of record that a change works on.

use super::draft::Draft;
use super::parts::Part;
use crate::format::{Family, Role, ShaderKind, Target, Technique, VertexInputs};
use crate::package::{Package, Pass};

pub(super) struct Site {
    pub name: &'static str,
    /// What a package is built from so that it has such a record.
    pub parts: &'static [Part],
    matches: fn(&Package<'_>) -> Vec<usize>,
}

impl Site {
    /// Points the draft at such a record. In a built package that is the last one, which faults can count on.
    pub fn choose(&self, draft: &mut Draft<'_, '_>) -> Option<()> {
        let matches = (self.matches)(draft);
        let last = *matches.last()?;
        draft.at = if draft.is_foreign { draft.dice.pick(&matches) } else { last };
        Some(())
    }
}

pub(super) const PACKAGE: Site = Site { name: "", parts: &[], matches: |_| vec![0] };

/// A row is `CONSTANT "name" [parts] record in table => whether it matches;`.
macro_rules! sites {
    ($($site:ident $name:literal [$($part:ident)*] $record:pat in $($table:ident).+ => $test:expr;)*) => {$(
        pub(super) const $site: Site = Site {
            name: $name,
            parts: &[$(Part::$part),*],
            matches: |package| {
                let indexed = package.$($table).+.iter().enumerate();
                indexed.filter(|(_, $record)| $test).map(|(index, _)| index).collect()
            },
        };
    )*};
}

fn family(pass: &Pass<'_>, writes_color: bool) -> bool {
    pass.technique.family().map(Family::writes_color) == Some(writes_color)
}

sites! {
    RESOURCE "resource" [] _ in resources => true;
    CAMERA "camera" [] _ in cameras => true;

    ANY_PASS "pass" [] _ in passes => true;
    COLOR_PASS "raster pass" [Raster] it in passes => family(it, true);
    DEPTH_PASS "depth-only pass" [Shadow] it in passes => family(it, false);
    LIT_PASS "lit pass" [Forward] it in passes => it.technique == Technique::COLOR_AND_DEPTH;
    PREPASS "prepass" [Prepass] it in passes => it.technique == Technique::DEPTH_ONLY;
    IMAGE_PASS "upscale" [Bilinear] it in passes => it.technique.is_image();
    RAY_PASS "ray pass" [Rays] it in passes => it.is_ray() && it.color.is_some();
    WORK_PASS "work-item pass" [WorkItems] it in passes => it.has_work_items();
    STORAGE_PASS "storage pass" [StorageTexture] it in passes => it.storage_texture;
    SAMPLING_PASS "sampling pass" [Sampling] it in passes => it.sampled().next().is_some();
    TEXTURE_PASS "shader-texture pass" [ShaderTextures] it in passes => it.has_shader_textures();
    TEXTURE_ONLY_PASS "texture-only pass" [TextureOnly] it in passes => it.is_texture_only();
    VISIBILITY_PASS "visibility pass" [Visibility] it in passes => it.has_visibility();
    PRODUCER "visibility producer" [Visibility] it in passes => it.technique == Technique::COLOR_AND_DEPTH;

    BINDING "uniform binding" [Uniforms] _ in uniforms.bindings => true;
    BLOCK "uniform block" [Uniforms] _ in uniforms.blocks => true;
    FIELD "uniform field" [Uniforms] _ in uniforms.fields => true;
    STORAGE "storage record" [Storage] _ in storage => true;
    RECIPE_KEY "recipe key" [RecipeKeys] _ in recipe_keys => true;

    ANY_STAGE "stage" [] _ in stages => true;
    METAL_STAGE "Metal stage" [MetalOnly] it in stages =>
        it.target == Target::Metal && it.role.kind() == ShaderKind::Fragment;
    SPIRV_STAGE "SPIR-V stage" [Spirv] it in stages => it.target == Target::Spirv;
    GLSL_STAGE "GLSL stage" [Glsl] it in stages =>
        it.target == Target::GlslEs && it.role.kind() == ShaderKind::Fragment;
    VERTEX_STAGE "vertex stage" [] it in stages => it.inputs == VertexInputs::Static;
    KERNEL "kernel" [Rays] it in stages => Role::MAIN_KERNELS.contains(&it.role);
    NATIVE_STAGE "native ray stage" [Pipeline] it in stages => it.role == Role::NATIVE_RAY_STAGES;
    LIGHTING_STAGE "GLSL lighting stage" [Forward Glsl] it in stages =>
        it.target == Target::GlslEs && it.role == Role::LIGHTING_FRAGMENT;
    DEFERRED_STAGE "GLSL deferred stage" [Deferred Glsl] it in stages =>
        it.target == Target::GlslEs && it.role == Role::DEFERRED_LIGHTING_FRAGMENT;
}
