//! Textures that kernels sample or write directly.

use super::walk::{Walk, color_actions, is_off_screen_color, post_processing};
use crate::diagnostic::{Code, FieldPath, TableField};
use crate::format::{Load, Store};
use crate::package::{Pass, PassField, ResourceId};

impl Walk<'_> {
    #[inline(always)]
    pub(super) fn check_sampling(&mut self) {
        let pass = self.pass;
        if !pass.is_ray() || pass.source_color.is_none() {
            return;
        }
        for (slot, id) in pass.sampled().enumerate() {
            let problem = if self.plan.package.resource(id).is_none() {
                "samples a resource that does not exist"
            } else if pass.color == Some(id) {
                "samples its own colour"
            } else if !self.ray_written.contains(id) {
                "samples a texture that no earlier ray pass wrote"
            } else {
                continue;
            };
            let path = slot
                .checked_sub(1)
                .map_or(PassField::SourceColor.at(self.index), |extra| FieldPath::SampledTexture(self.index, extra));
            self.refuse_texture(Code::BAD_SAMPLED_TEXTURE, path, id, problem);
        }
        if pass.visibility.is_some() {
            self.refuse(Code::BAD_SAMPLED_TEXTURE, PassField::Visibility, "samples textures and has visibility");
        }
    }

    pub(super) fn check_written_textures(&mut self) {
        let (pass, package) = (self.pass, self.plan.package);
        let visibility = [
            (PassField::Visibility, pass.visibility.is_some()),
            (PassField::VisibilityDepth, pass.visibility_depth.is_some()),
        ];
        if pass.has_shader_textures() {
            self.check_shader_textures();
            self.refuse_first(Code::SHADER_TEXTURE_WITH_VISIBILITY, visibility, "has shader textures and visibility");
        }
        if pass.is_texture_only() {
            let code = Code::BAD_TEXTURE_ONLY_PASS;
            if !pass.has_work_items() && pass.image_launch().is_none() {
                self.refuse(code, PassField::LaunchWidth, "has no colour, and so no size to launch");
            }
            self.refuse_first(code, post_processing(pass), "has no colour to post-process");
            self.refuse_first(
                code,
                color_actions(pass, Load::Discard, Store::Discard),
                "has no colour to load or store",
            );
        }

        let direct_writer = |id: Option<ResourceId>| {
            let writes =
                |other: &Pass<'_>| (other.storage_texture && other.color == id) || other.shader_textures.contains(&id);
            id.and_then(|_| package.passes.iter().position(writes))
        };
        if pass.storage_texture {
            self.refuse_first(Code::BAD_STORAGE_PASS, visibility, "writes a storage texture and has visibility");
            self.refuse_first(Code::BAD_STORAGE_PASS, post_processing(pass), "cannot post-process a storage texture");
        } else if let Some(writer) = direct_writer(pass.color).filter(|writer| *writer != self.index) {
            let problem = format_args!("draws to a texture that {} writes directly", self.plan.labels.pass(writer));
            self.refuse(Code::STORAGE_TARGET_AS_COLOR, PassField::Color, problem);
        }
        if let Some(writer) = direct_writer(self.sound(pass.depth).and_then(|depth| depth.backing)) {
            let problem =
                format_args!("has a depth on a texture that {} writes directly", self.plan.labels.pass(writer));
            self.refuse(Code::STORAGE_TARGET_WITH_DEPTH, PassField::Depth, problem);
        }
    }

    fn check_shader_textures(&mut self) {
        let pass = self.pass;
        for (slot, id) in pass.shader_textures.into_iter().flatten().enumerate() {
            let (code, problem) = if self.fails(Some(id), is_off_screen_color) {
                (Code::BAD_SHADER_TEXTURE, "has a shader texture that is not an off-screen colour")
            } else if [pass.color, pass.visibility, pass.visibility_depth].contains(&Some(id)) {
                (Code::BAD_SHADER_TEXTURE, "has a shader texture that is also its colour or visibility")
            } else if pass.sampled().any(|sampled| sampled == id) {
                (Code::SHADER_TEXTURE_SAMPLED, "samples a texture that it writes")
            } else if pass.shader_textures[..slot].contains(&Some(id)) {
                (Code::SHADER_TEXTURE_REPEATED, "lists a shader texture twice")
            } else {
                continue;
            };
            self.refuse_texture(code, FieldPath::ShaderTexture(self.index, slot), id, problem);
        }
    }

    #[cold]
    fn refuse_texture(&mut self, code: Code, path: FieldPath, id: ResourceId, problem: &str) {
        let message = format_args!("{} {problem}", self.plan.labels.pass(self.index));
        self.findings.push(code.at(path, message, self.plan.describe(Some(id))));
    }
}
