//! Ray passes, and the visibility that they may start from.

use super::resources::shape;
use super::walk::{Walk, color_actions, depth_uses, is_off_screen_color, post_processing};
use crate::diagnostic::{Code, Diagnostic};
use crate::format::{Family, Load, ResourceKind, Store, Traversal, limits};
use crate::package::{Pass, PassField, Resource};

impl Walk<'_> {
    pub(super) fn check_ray_pass(&mut self) {
        let pass = self.pass;
        if self.ray_run_ended {
            self.refuse(Code::RAY_RUN_BROKEN, PassField::Technique, "is cut off from the earlier ray passes");
        }
        if pass.ray_program.0 as usize >= limits::RAY_PROGRAMS {
            self.refuse(Code::RAY_PROGRAM_TOO_HIGH, PassField::RayProgram, "runs a program past the sixteenth");
        }
        self.check_buffers();

        self.ray_passes += 1;
        for texture in pass.shader_textures {
            self.color_defined.insert(texture);
            self.ray_written.insert(texture);
        }
        if self.ray_passes == limits::RAY_PASSES + 1 {
            self.refuse(Code::TOO_MANY_RAY_PASSES, PassField::Technique, "is the thirteenth ray pass");
        }
        self.refuse_first(Code::RAY_PASS_WITH_DEPTH, depth_uses(pass), "is a ray pass, which has no depth");

        if pass.has_work_items() || pass.is_texture_only() {
            if pass.has_work_items() {
                self.check_work_items();
            }
            if self.run_has_visibility {
                self.refuse(
                    Code::MIXED_VISIBILITY,
                    PassField::Visibility,
                    "has no image, after ray passes with visibility",
                );
            }
            return;
        }
        self.check_ray_color();
        self.check_visibility();
        self.color_defined.insert(pass.color);
        self.ray_written.insert(pass.color);
        self.depth_defined.set(pass.color, false);
    }

    fn check_buffers(&mut self) {
        let (pass, before) = (self.pass, self.findings.len());
        for (field, buffer) in [(PassField::Buffer0, pass.buffer0), (PassField::Buffer1, pass.buffer1)] {
            if buffer.is_some() && self.fails(buffer, |resource| resource.kind == ResourceKind::Buffer) {
                self.refuse(Code::BAD_RAY_BUFFER, field, "binds something other than a buffer");
            }
        }
        if pass.buffer0.is_some() && pass.buffer0 == pass.buffer1 && self.findings.len() == before {
            self.refuse(Code::SAME_BUFFER_TWICE, PassField::Buffer1, "binds one buffer twice");
        }
    }

    fn check_work_items(&mut self) {
        let (pass, code) = (self.pass, Code::BAD_WORK_ITEM_PASS);
        if pass.traversal == Traversal::HardwarePipeline {
            self.refuse(code, PassField::Traversal, "runs work items, which a hardware pipeline cannot");
        }
        // The rules on shader textures have already covered the rest.
        if pass.has_shader_textures() {
            return;
        }
        if pass.buffer0.is_none() && pass.buffer1.is_none() {
            self.refuse(code, PassField::Buffer0, "runs work items and has nothing to write");
        }
        self.refuse_first(code, color_actions(pass, Load::Discard, Store::Discard), "has no colour to load or store");
        self.refuse_first(code, post_processing(pass), "has no colour to post-process");
        if pass.has_visibility() {
            let field = if pass.visibility.is_some() { PassField::Visibility } else { PassField::VisibilityDepth };
            self.refuse(code, field, "runs work items, and so cannot start from visibility");
        }
    }

    fn check_ray_color(&mut self) {
        let pass = self.pass;
        if self.fails(pass.color, is_off_screen_color) {
            self.refuse(Code::BAD_RAY_COLOR, PassField::Color, "traces to something other than an off-screen colour");
        } else if pass.storage_texture && self.color_defined.contains(pass.color) && !self.guessed.contains(pass.color)
        {
            self.refuse(Code::STORAGE_TEXTURE_REWRITTEN, PassField::Color, "writes a storage texture a second time");
        }
        let (load, problem) = if pass.storage_texture {
            (Load::Load, "must load and store its storage texture")
        } else {
            (Load::Clear, "must clear and store its colour")
        };
        self.refuse_first(Code::BAD_RAY_COLOR_ACTIONS, color_actions(pass, load, Store::Store), problem);
    }

    fn check_visibility(&mut self) {
        let (pass, before) = (self.pass, self.findings.len());
        let has_visibility = pass.visibility.is_some();
        if has_visibility != pass.visibility_depth.is_some() {
            let missing = if has_visibility { PassField::VisibilityDepth } else { PassField::Visibility };
            self.refuse(Code::HALF_VISIBILITY, missing, "has only half of its visibility");
            self.run_has_visibility |= self.ray_passes == 1 && self.next_has_visibility();
            return;
        }
        if self.ray_passes > 1 && has_visibility != self.run_has_visibility {
            return self.refuse(Code::MIXED_VISIBILITY, PassField::Visibility, "differs from the earlier ray passes");
        }
        self.run_has_visibility = has_visibility;
        // Each of these takes the ones before it for granted.
        let steps = [Self::check_visibility_operands, Self::check_visibility_images, Self::check_previous_pass];
        for step in steps {
            if has_visibility && self.findings.len() == before {
                step(self);
            }
        }
    }

    fn next_has_visibility(&self) -> bool {
        self.plan.package.passes.get(self.index + 1).is_some_and(Pass::has_visibility)
    }

    fn check_visibility_operands(&mut self) {
        let (pass, package) = (self.pass, self.plan.package);
        let is_unusable =
            self.index == 0 || package.resource(pass.visibility).is_none() || pass.visibility == pass.color;
        let operands = [
            (PassField::Visibility, is_unusable),
            (PassField::VisibilityDepth, package.resource(pass.visibility_depth).is_none()),
        ];
        self.refuse_first(Code::BAD_VISIBILITY_OPERAND, operands, "has visibility that no earlier pass can have drawn");
    }

    fn check_visibility_images(&mut self) {
        let (pass, plan, code) = (self.pass, self.plan, Code::UNUSABLE_VISIBILITY);
        let Some(visibility) = self.sound(pass.visibility) else { return };
        let goes_with_it = |depth: &Resource| depth.kind == ResourceKind::Depth && depth.backing == pass.visibility;
        let differs =
            |color: &&Resource| (plan.size(color), color.scale()) != (plan.size(visibility), visibility.scale());
        if !is_off_screen_color(visibility) {
            self.refuse(code, PassField::Visibility, "has visibility that is not an off-screen colour");
        } else if self.fails(pass.visibility_depth, goes_with_it) {
            self.refuse(
                code,
                PassField::VisibilityDepth,
                "has a visibility depth that does not go with its visibility",
            );
        } else if let Some(color) = self.sound(pass.color).filter(differs) {
            let fault = plan.pass_fault(
                code,
                self.index,
                PassField::Visibility,
                "has visibility of another size than its colour",
            );
            self.findings.push(Diagnostic { found: shape(plan, visibility), ..fault.expecting(shape(plan, color)) });
        } else if !self.color_defined.contains(pass.visibility) || !self.depth_defined.contains(pass.visibility) {
            self.refuse(code, PassField::Visibility, "has visibility whose colour or depth no earlier pass stored");
        } else if pass
            .image_launch()
            .is_some_and(|launch| visibility.is_relative() || visibility.stored_size() != launch)
        {
            let problem = format_args!("has visibility of {}", shape(plan, visibility));
            self.refuse(Code::VISIBILITY_LAUNCH_MISMATCH, PassField::LaunchWidth, problem);
        }
    }

    fn check_previous_pass(&mut self) {
        let (pass, index) = (self.pass, self.index - 1);
        let previous = &self.plan.package.passes[index];
        if previous.is_ray() {
            let changes = [
                (PassField::Camera, pass.camera != previous.camera),
                (PassField::Visibility, pass.visibility != previous.visibility),
                (PassField::VisibilityDepth, pass.visibility_depth != previous.visibility_depth),
            ];
            if !self.previous_was_faulty {
                self.refuse_first(Code::VISIBILITY_CHANGES, changes, "differs from the ray pass before it");
            }
            return;
        }
        let [color_load, color_store] = color_actions(previous, Load::Clear, Store::Store);
        let wrong = [
            (PassField::Technique, previous.technique.family() != Some(Family::ColorAndDepth)),
            (PassField::Camera, previous.camera != pass.camera),
            (PassField::Color, previous.color != pass.visibility),
            (PassField::Depth, previous.depth != pass.visibility_depth),
            color_load,
            color_store,
            (PassField::DepthLoad, previous.depth_load != Load::Clear),
            (PassField::DepthStore, previous.depth_store != Store::Store),
        ];
        if let Some((field, _)) = wrong.into_iter().find(|(_, is_wrong)| *is_wrong && !self.previous_was_faulty) {
            let problem = format_args!("does not draw the visibility of {}", self.plan.labels.pass(self.index));
            self.findings.push(self.plan.pass_fault(Code::BAD_VISIBILITY_PRODUCER, index, field, problem));
        }
    }
}
