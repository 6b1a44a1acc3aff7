//! What admission refuses in raster and image passes, and in their stages.

use super::described;
use crate::format::{ABSENT, Load, Role, SceneData, Store, Target, Technique, limits};
use crate::generate::change::{Change, changes};
use crate::generate::draft::Draft;
use crate::package::{CameraId, Exposure, Extent, Flag, PassField as F, Record, Stage};

pub(super) fn add(list: &mut Vec<Change>) {
    add_attachments(list);
    add_techniques(list);
}

fn add_attachments(list: &mut Vec<Change>) {
    let ray_fields = described([F::RayProgram, F::Buffer0, F::Buffer1, F::Visibility, F::VisibilityDepth]);
    changes! { list, d;
        COLOR_PASS {
            BAD_PASS_CAMERA "no camera" [] => d.pass().camera = None;
            BAD_PASS_CAMERA "a camera past the last" [] => d.pass().camera = CameraId::new(d.cameras.len());
            BAD_PASS_DEPTH "no depth" [] => d.pass().depth = None;
            BAD_PASS_DEPTH "a depth past the last" [] => d.pass().depth = d.next_id();
            BAD_PASS_DEPTH "a colour for its depth" [] => d.pass().depth = d.pass().color;
            BAD_FLAG "coverage flag 2" [] => d.pass().allows_repeated_coverage = Flag(2);
            FIELD_NOT_FOR_PASS "has {name}" [] from (since) for (field, name, since) in ray_fields =>
                d.pass().set_word(field, 1);
            UNDEFINED_DEPTH_LOAD "loads depth first" [] => d.pass().depth_load = Load::Load;
            UNDEFINED_DEPTH_LOAD "loads depth after {load} and {store}" []
                for (load, store) in [(Load::Clear, Store::Discard), (Load::Discard, Store::Store)] => {
                    (d.pass().depth_load, d.pass().depth_store) = (load, store);
                    d.repeat_pass();
                    d.pass().depth_load = Load::Load;
                };
            MISSING_PASS_COLOR "no colour" [] => d.pass().color = None;
            MISSING_PASS_COLOR "a colour past the last" [] => d.pass().color = d.next_id();
            COLOR_DEPTH_MISMATCH "a depth for its colour" [] => d.pass().color = d.pass().depth;
            COLOR_DEPTH_MISMATCH "the depth of another colour" [] => d.pass().depth = d.add_small_depth();
            UNDEFINED_COLOR_LOAD "loads colour first" [] => d.pass().color_load = Load::Load;
            UNDEFINED_OUTPUT "discards its output" [] => d.pass().color_store = Store::Discard;
            UNDEFINED_OUTPUT "never clears its output" [] => d.pass().color_load = Load::Discard;
            EXPOSURE_NEEDS_DEFERRED "tone-mapped" [] since ToneCurve => d.pass().exposure = Exposure::new(1.0);
        }
        DEPTH_PASS {
            COLOR_ON_DEPTH_PASS "a colour" [] => d.pass().color = d.add_small_color();
            UNDEFINED_BACKING_LOAD "loads colour first" [] => d.pass().color_load = Load::Load;
            UNDEFINED_OUTPUT "discards its output" [] => d.pass().depth_store = Store::Discard;
        }
        IMAGE_PASS {
            BAD_IMAGE_OPERAND "no {name}" [] for (field, name, _) in described([F::Camera, F::Color, F::SourceColor]) =>
                d.pass().set_word(field, ABSENT);
            BAD_IMAGE_OPERAND "a source past the last" [] => d.pass().source_color = d.next_id();
            BAD_IMAGE_OPERAND "writes its source" [] => d.pass().source_color = d.pass().color;
            BAD_IMAGE_SOURCE "reads a depth" [] => d.pass().source_color = d.add_small_depth();
            BAD_IMAGE_SOURCE "reads the surface" [] => d.pass().source_color = d.add_surface();
            BAD_IMAGE_SOURCE "reads what no pass wrote" [] => d.pass().source_color = d.add_small_color();
            BAD_IMAGE_DESTINATION "writes a depth" [] => d.pass().color = d.add_small_depth();
            BAD_IMAGE_ATTACHMENTS "a depth" [] => d.pass().depth = d.add_small_depth();
            BAD_IMAGE_ATTACHMENTS "another {name}" []
                for (field, name, _) in described([F::ColorLoad, F::ColorStore, F::DepthLoad, F::DepthStore]) =>
                d.flip(field);
            FIELD_NOT_FOR_PASS "repeated coverage" [] => d.pass().allows_repeated_coverage = Flag::YES;
            FIELD_NOT_FOR_PASS "has {name}" [] for (field, name, _) in ray_fields => d.pass().set_word(field, 1);
            UPSCALE_SHRINKS "MetalFX from {size} to one pixel" [] since MetalFx
                for size in [Extent::new(2, 1), Extent::new(1, 2)] => {
                    d.resize_images(size);
                    let color = d.pass().color;
                    d.pass().technique = Technique::METALFX_SPATIAL;
                    let image = d.resource_mut(color)?;
                    (image.width, image.height) = (1, 1);
                };
        }
    }
}

fn add_techniques(list: &mut Vec<Change>) {
    let prepasses = [Technique::DEPTH_ONLY, Technique::MASKED_DEPTH_ONLY];
    changes! { list, d;
        PACKAGE {
            TOO_MANY_TECHNIQUES "one technique too many" [] since ExtraRasterPairs =>
                d.fill_techniques(limits::USED_TECHNIQUES + 1);
            PREPASS_VERTEX_DIFFERS "{technique} with another vertex entry" [Prepass, Masked, MetalOnly]
                for technique in prepasses =>
                d.edit_role(technique.roles()?[0], |stage| stage.entry = "other".into())?;
            PREPASS_VERTEX_DIFFERS "{technique} with other vertex text" [Prepass, Masked, MetalOnly]
                for technique in prepasses => {
                    d.at = d.first_stage(technique.roles()?[0])?.0;
                    d.shader().artifact.to_mut().extend(b"    ");
                };
            PREPASS_VERTEX_DIFFERS "a prepass on one more target" [Prepass, MetalOnly] =>
                Technique::DEPTH_ONLY.roles()?.into_iter().for_each(|role| d.add_stage(role, Target::Wgsl));
            MASKED_DEPTH_NOT_MASKED "the opaque depth shader on masked items" [Prepass, Masked] => {
                let [opaque, masked] = prepasses.map(|technique| technique.roles().map(|[_, fragment]| fragment));
                copy_stages(d, opaque?, masked?);
            };
        }
        COLOR_PASS {
            MISSING_TECHNIQUE_STAGES "no stages" [Masked] => {
                let pair = d.pass().technique.roles()?;
                d.remove_roles(&pair);
            };
        }
        LIT_PASS {
            BAD_FORWARD_PASS "part of the scene" [] => d.pass().scene_data = SceneData::GEOMETRY;
            BAD_FORWARD_PASS "the masked technique" [] => {
                d.pass().technique = Technique::MASKED_COLOR_AND_DEPTH;
                d.add_pair(Technique::MASKED_COLOR_AND_DEPTH);
            };
            BAD_FORWARD_PASS "depth alone, and not clustered" [] => d.draw_depth_only()?;
            CLUSTERED_WITHOUT_COLOR_PASS "depth alone, clustered" [Clustered] => d.draw_depth_only()?;
            BAD_DEFERRED_PASSES "depth alone, deferred" [Deferred] => d.draw_depth_only()?;
            BAD_DEFERRED_PASSES "twice, deferred" [Deferred] => d.repeat_pass();
            BAD_DEFERRED_PASSES "discards depth, deferred" [Deferred] => d.pass().depth_store = Store::Discard;
            BAD_DEFERRED_PASSES "clears depth after a prepass, deferred" [Deferred, Prepass] =>
                d.pass().depth_load = Load::Clear;
        }
        PREPASS {
            BAD_DEFERRED_PASSES "twice, deferred" [Deferred] => d.repeat_pass();
            BAD_DEFERRED_PASSES "for another camera, deferred" [Deferred] => {
                let depth = d.pass().depth;
                d.pass().camera = d.add_camera(depth);
            };
        }
    }
}

fn copy_stages(draft: &mut Draft<'_, '_>, from: Role, to: Role) {
    draft.remove_roles(&[to]);
    let originals = draft.stages.iter().filter(|stage| stage.role == from);
    let copies: Vec<_> = originals.map(|stage| Stage { role: to, ..stage.clone() }).collect();
    draft.stages.extend(copies);
}
