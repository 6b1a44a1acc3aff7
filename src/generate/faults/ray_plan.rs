//! What admission refuses in ray passes, and in their kernel.

use super::described;
use crate::diagnostic::Table;
use crate::format::{
    Denoising, Load, Magic, Role, SceneData, SceneFlags, Store, Technique, Traversal, VertexInputs, Word, limits,
};
use crate::generate::build::ray_pass;
use crate::generate::change::{Change, changes};
use crate::generate::draft::{Draft, Id};
use crate::generate::parts::Part;
use crate::generate::rewrite::buffer;
use crate::package::{Exposure, Field, Pass, PassField as F, RayProgram, Record};

pub(super) fn add(list: &mut Vec<Change>) {
    add_runs(list);
    add_textures(list);
    add_visibility(list);
    add_kernels(list);
}

/// Each kind of post-processing, with a word that turns it on.
fn post_processing() -> [(F, &'static str, u32); 3] {
    let words = [
        (F::AccumulationSamples, 1),
        (F::Exposure, Exposure::new(1.0).to_word()),
        (F::Denoising, Denoising::Fast.to_word()),
    ];
    words.map(|(field, word)| (field, field.info().name, word))
}

fn add_runs(list: &mut Vec<Change>) {
    let (color_actions, depth_actions) =
        (described([F::ColorLoad, F::ColorStore]), described([F::DepthLoad, F::DepthStore]));
    changes! { list, d;
        RAY_PASS {
            BAD_PASS_CAMERA "no camera" [] => d.pass().camera = None;
            RAY_RUN_BROKEN "again after a raster pass" [Raster] => {
                d.repeat_pass();
                d.insert_pass(d.at, d.passes[0].clone());
            };
            RAY_PROGRAM_TOO_HIGH "program {program}" [Persistent]
                for program in [limits::RAY_PROGRAMS as u32, u32::MAX] => {
                    d.repeat_pass();
                    d.pass().ray_program = RayProgram(program);
                };
            BAD_RAY_BUFFER "a colour for its first buffer" [Persistent] => d.pass().buffer0 = d.add_small_color();
            BAD_RAY_BUFFER "a second buffer past the last" [Persistent, NoRecord] => d.pass().buffer1 = d.next_id();
            SAME_BUFFER_TWICE "one buffer twice" [Persistent] => {
                let id = d.pass().buffer1.or_else(|| d.add_resource(buffer()));
                (d.pass().buffer0, d.pass().buffer1) = (id, id);
            };
            TOO_MANY_RAY_PASSES "one too many" [] => d.fill_ray_passes(limits::RAY_PASSES + 1);
            RAY_PASS_WITH_DEPTH "a depth" [] => d.pass().depth = d.add_small_depth();
            RAY_PASS_WITH_DEPTH "another {name}" [] for (field, name, _) in depth_actions => d.flip(field);
            BAD_RAY_COLOR "no colour" [] => d.pass().color = None;
            BAD_RAY_COLOR "a depth for its colour" [] => d.pass().color = d.add_small_depth();
            BAD_RAY_COLOR "traces to the surface" [] => d.pass().color = d.add_surface();
            BAD_RAY_COLOR_ACTIONS "another {name}" [] for (field, name, _) in color_actions => d.flip(field);
        }
        WORK_PASS {
            TOO_MANY_RAY_PASSES "one too many" [] before SampledTextures => d.fill_ray_passes(limits::RAY_PASSES + 1);
            RAY_PASS_WITH_DEPTH "a depth" [] => d.pass().depth = d.add_small_depth();
            BAD_WORK_ITEM_PASS "another {name}" [] for (field, name, _) in color_actions => d.flip(field);
            BAD_WORK_ITEM_PASS "nothing to write" [NoRecord] => (d.pass().buffer0, d.pass().buffer1) = (None, None);
            BAD_WORK_ITEM_PASS "has {name}" [] for (field, name, word) in post_processing() =>
                d.pass().set_word(field, word);
            BAD_WORK_ITEM_PASS "visibility" [] => d.pass().visibility = d.add_small_color();
            BAD_WORK_ITEM_PASS "a pipeline" [Pipeline] => d.pass().traversal = Traversal::HardwarePipeline;
        }
        TEXTURE_ONLY_PASS {
            TOO_MANY_RAY_PASSES "one too many" [] => d.fill_ray_passes(limits::RAY_PASSES + 1);
            RAY_PASS_WITH_DEPTH "a depth" [] => d.pass().depth = d.add_small_depth();
            BAD_TEXTURE_ONLY_PASS "no launch size" [] => (d.pass().launch_width, d.pass().launch_height) = (0, 0);
            BAD_TEXTURE_ONLY_PASS "has {name}" [] for (field, name, word) in post_processing() =>
                d.pass().set_word(field, word);
            BAD_TEXTURE_ONLY_PASS "another {name}" [] for (field, name, _) in color_actions => d.flip(field);
        }
        STORAGE_PASS {
            BAD_RAY_COLOR_ACTIONS "another {name}" [] for (field, name, _) in color_actions => d.flip(field);
        }
    }
}

/// Puts a plain ray pass that draws `color` before the pass at hand.
fn trace_first(draft: &mut Draft<'_, '_>, color: Id) {
    let Pass { camera, buffer1, .. } = *draft.pass();
    draft.insert_pass(draft.at, Pass { buffer1, ..ray_pass(camera, color) });
}

fn add_textures(list: &mut Vec<Change>) {
    let visibility = described([F::Visibility, F::VisibilityDepth]);
    changes! { list, d;
        SAMPLING_PASS {
            BAD_SAMPLED_TEXTURE "a source past the last" [] => d.pass().source_color = d.next_id();
            BAD_SAMPLED_TEXTURE "samples its own colour" [] => d.pass().color = d.pass().source_color;
            BAD_SAMPLED_TEXTURE "samples what no pass wrote" [] => d.pass().source_color = d.add_small_color();
            BAD_SAMPLED_TEXTURE "samples what a raster pass wrote" [Raster] =>
                d.pass().source_color = d.passes[0].color;
            BAD_SAMPLED_TEXTURE "a further texture that no pass wrote" [] since SampledTextures =>
                d.pass().sampled_textures[1] = d.add_small_color();
            BAD_SAMPLED_TEXTURE "visibility" [] => d.pass().visibility = d.add_small_color();
            SHADER_TEXTURE_SAMPLED "writes what it samples" [TextureOnly] =>
                d.pass().shader_textures[0] = d.pass().source_color;
        }
        TEXTURE_PASS {
            BAD_SHADER_TEXTURE "a buffer for a texture" [] => d.pass().shader_textures[0] = d.add_resource(buffer());
            BAD_SHADER_TEXTURE "the surface for a texture" [] => d.pass().shader_textures[0] = d.add_surface();
            BAD_SHADER_TEXTURE "its colour for a texture" [] => d.pass().shader_textures[0] = d.pass().color;
            SHADER_TEXTURE_REPEATED "a texture twice" [] => d.pass().shader_textures[1] = d.pass().shader_textures[0];
            SHADER_TEXTURE_WITH_VISIBILITY "has {name}" [] for (field, name, _) in visibility => {
                let color = d.add_small_color();
                d.pass().set_word(field, color.to_word());
            };
            STORAGE_TARGET_AS_COLOR "an earlier pass draws its texture" [] =>
                trace_first(d, d.passes[d.at].shader_textures[0]);
            STORAGE_TARGET_WITH_DEPTH "a depth on its texture" [] =>
                d.pass().depth = d.add_depth(d.passes[d.at].shader_textures[0]);
        }
        STORAGE_PASS {
            BAD_STORAGE_PASS "has {name}" [] for (field, name, _) in visibility => d.pass().set_word(field, 0);
            BAD_STORAGE_PASS "has {name}" [] for (field, name, word) in post_processing() =>
                d.pass().set_word(field, word);
            STORAGE_TARGET_AS_COLOR "an earlier pass draws its texture" [] => trace_first(d, d.passes[d.at].color);
            STORAGE_TARGET_WITH_DEPTH "a depth on its texture" [] => d.pass().depth = d.add_depth(d.passes[d.at].color);
            STORAGE_TEXTURE_REWRITTEN "twice" [] => d.repeat_pass();
        }
    }
}

/// Follows the pass at hand with a copy that has no visibility, and goes on with that.
fn repeat_without_visibility<'a, 'p>(draft: &'a mut Draft<'p, '_>) -> &'a mut Pass<'p> {
    draft.repeat_pass();
    let pass = draft.pass();
    (pass.visibility, pass.visibility_depth) = (None, None);
    pass
}

fn repeat_without_image<'a, 'p>(draft: &'a mut Draft<'p, '_>) -> &'a mut Pass<'p> {
    let pass = repeat_without_visibility(draft);
    (pass.color, pass.color_load, pass.color_store) = (None, Load::Discard, Store::Discard);
    pass
}

fn add_visibility(list: &mut Vec<Change>) {
    let opaque_extra = Technique::ALL[Technique::RAY_TRACING.index() + 1];
    changes! { list, d;
        VISIBILITY_PASS {
            HALF_VISIBILITY "no visibility colour" [] => d.pass().visibility = None;
            HALF_VISIBILITY "no visibility depth" [] => d.pass().visibility_depth = None;
            MIXED_VISIBILITY "then a pass with none" [] => repeat_without_visibility(d);
            MIXED_VISIBILITY "then work items" [Buffers] since WorkItems => {
                let pass = repeat_without_image(d);
                (pass.camera, pass.work_item_count) = (None, 1);
            };
            MIXED_VISIBILITY "then shader textures alone" [Persistent] since ShaderTextures => {
                let texture = d.add_small_color();
                let pass = repeat_without_image(d);
                (pass.shader_textures[0], pass.launch_width, pass.launch_height) = (texture, 1, 1);
            };
            BAD_VISIBILITY_OPERAND "a colour past the last" [] => d.pass().visibility = d.next_id();
            BAD_VISIBILITY_OPERAND "a depth past the last" [] => d.pass().visibility_depth = d.next_id();
            BAD_VISIBILITY_OPERAND "writes its visibility" [] => d.pass().color = d.pass().visibility;
            UNUSABLE_VISIBILITY "a depth for its visibility" [] => d.pass().visibility = d.pass().visibility_depth;
            UNUSABLE_VISIBILITY "the depth of another colour" [] => d.pass().visibility_depth = d.add_small_depth();
            UNUSABLE_VISIBILITY "a colour at another scale" [] =>
                d.resource_mut(d.passes[d.at].color)?.view_denominator ^= 2;
            VISIBILITY_LAUNCH_MISMATCH "launches at another size" [Launch] =>
                d.pass().launch_width = if d.pass().launch_width == 1 { 2 } else { 1 };
            VISIBILITY_CHANGES "then another camera" [] => {
                d.repeat_pass();
                d.pass().camera = d.add_camera(d.passes[d.at].color);
            };
        }
        PRODUCER {
            BAD_VISIBILITY_OPERAND "missing" [] => d.package.passes.remove(d.at);
            UNUSABLE_VISIBILITY "another {name}" [] for (field, name, _) in described([F::ColorStore, F::DepthStore]) =>
                d.flip(field);
            BAD_VISIBILITY_PRODUCER "for another camera" [] => d.pass().camera = d.add_camera(d.passes[d.at].color);
            BAD_VISIBILITY_PRODUCER "masked" [] => {
                d.pass().technique = Technique::MASKED_COLOR_AND_DEPTH;
                d.add_pair(Technique::MASKED_COLOR_AND_DEPTH);
            };
            BAD_VISIBILITY_PRODUCER "another {name}" []
                for (field, name, _) in described([F::ColorLoad, F::DepthLoad]) => {
                    d.repeat_pass();
                    d.flip(field);
                };
            BAD_VISIBILITY_SHADER "no visibility inputs" [] =>
                d.edit_role(Technique::COLOR_AND_DEPTH.roles()?[0], |stage| stage.inputs = VertexInputs::Static)?;
            BAD_VISIBILITY_SHADER "uniforms" [] => {
                d.pass().technique = opaque_extra;
                d.add_pair(opaque_extra);
                d.edit_role(opaque_extra.roles()?[0], |stage| stage.inputs = VertexInputs::StaticWithVisibility)?;
                d.bind_vectors(&[(opaque_extra, 0)]);
            };
        }
    }
}

fn add_kernels(list: &mut Vec<Change>) {
    let direct_writers = [Part::WorkItems, Part::StorageTexture, Part::ShaderTextures];
    let scene_users = [Part::Visibility, Part::LtcTable, Part::Sky, Part::Aerial];
    changes! { list, d;
        PACKAGE {
            NEEDS_PERSISTENT_KERNEL "{part} and the scene kernel" [part, NoRecord] for part in direct_writers =>
                d.use_kernel(Role::SCENE_RAY_COMPUTE);
            NOT_FOR_DIAGNOSTICS "{part} in a diagnostics package" [part] is diagnostics for part in direct_writers =>
                d.magic = Magic::Diagnostics;
            DIAGNOSTICS_WITHOUT_RAYS "a diagnostics package with no ray pass" [NoRays] is diagnostics =>
                d.magic = Magic::Diagnostics;
            NATIVE_RAYS_WITHOUT_KERNEL "native rays and no kernel" [PlainKernel] => d.remove_kernel();
            MISSING_TECHNIQUE_STAGES "rays without the opaque pair" [Rays] =>
                d.remove_roles(&Technique::RAY_TRACING.roles()?);
            UNIFORMS_WITH_RAYS "rays, and uniforms on the opaque technique" [Rays, Raster] =>
                d.bind_vectors(&[(Technique::COLOR_AND_DEPTH, 0)]);
            SAMPLING_NEEDS_PERSISTENT_KERNEL "sampling and the scene kernel" [Sampling, NoRecord] =>
                d.use_kernel(Role::SCENE_RAY_COMPUTE);
            NEEDS_SCENE_KERNEL "{part} and the plain kernel" [part, NotPersistent] for part in scene_users =>
                d.use_kernel(Role::RAY_COMPUTE);
            BAD_LIGHT_TRANSFORMER_PLAN "a Light Transformer and no ray pass" [NoRays] since LightTransformer =>
                d.scene_flags = SceneFlags::LIGHT_TRANSFORMER;
            STORAGE_WITH_PERSISTENT_KERNEL "storage and the persistent kernel" [Persistent, NoRecord] =>
                d.fill(Table::Storage, 1)?;
        }
        RAY_PASS {
            NEEDS_PERSISTENT_KERNEL "a buffer and the scene kernel" [NotPersistent] since Buffers =>
                d.pass().buffer0 = d.add_resource(buffer());
            NEEDS_PERSISTENT_KERNEL "a second buffer and the plain kernel" [PlainKernel] since Buffers =>
                d.pass().buffer1 = d.add_resource(buffer());
            NEEDS_PERSISTENT_KERNEL "a program and the scene kernel" [NotPersistent] since Buffers =>
                d.pass().ray_program = RayProgram(1);
            BAD_LIGHT_TRANSFORMER_PLAN "twice, with a Light Transformer" [Transformer] => d.repeat_pass();
            BAD_LIGHT_TRANSFORMER_PLAN "no buffer for the Light Transformer" [Transformer] => d.pass().buffer0 = None;
            BAD_LIGHT_TRANSFORMER_PLAN "no BVH for the Light Transformer" [Transformer] =>
                d.pass().traversal = Traversal::Custom;
            BAD_LIGHT_TRANSFORMER_PLAN "no lights for the Light Transformer" [Transformer] =>
                d.pass().scene_data = SceneData::GEOMETRY;
        }
    }
}
