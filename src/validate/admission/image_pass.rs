//! Image passes: the upscales.

use super::walk::{Walk, color_actions, depth_uses, history, is_off_screen_color};
use crate::diagnostic::{Code, Diagnostic};
use crate::format::{Load, ResourceKind, Store};
use crate::package::PassField;

impl Walk<'_> {
    pub(super) fn check_image_pass(&mut self) {
        let (pass, package) = (self.pass, self.plan.package);
        let before = self.findings.len();
        let operands = [
            (PassField::Camera, package.camera(pass.camera).is_none()),
            (PassField::Color, package.resource(pass.color).is_none()),
            (PassField::SourceColor, package.resource(pass.source_color).is_none() || pass.source_color == pass.color),
        ];
        self.refuse_first(Code::BAD_IMAGE_OPERAND, operands, "needs a camera, a source and another colour to write");
        if self.findings.len() == before {
            self.check_image_colors();
        }
        let colors_are_sound = self.findings.len() == before;

        let code = Code::BAD_IMAGE_ATTACHMENTS;
        self.refuse_first(code, depth_uses(pass), "is an image pass, which has no depth");
        self.refuse_first(code, color_actions(pass, Load::Clear, Store::Store), "must clear and store its colour");
        if pass.allows_repeated_coverage.is_set() {
            self.refuse(Code::FIELD_NOT_FOR_PASS, PassField::AllowsRepeatedCoverage, "draws no scene items to repeat");
        }
        self.refuse_ray_fields();
        if pass.technique.is_metalfx() && colors_are_sound {
            self.check_enlarges();
        }
        self.color_defined.insert(pass.color);
        self.depth_defined.set(pass.color, false);
    }

    fn check_image_colors(&mut self) {
        let (pass, plan) = (self.pass, self.plan);
        if self.fails(pass.source_color, is_off_screen_color) {
            self.refuse(
                Code::BAD_IMAGE_SOURCE,
                PassField::SourceColor,
                "reads something other than an off-screen colour",
            );
        } else if let Some(source) = pass.source_color.filter(|source| !self.color_defined.contains(*source)) {
            let fault = plan.pass_fault(
                Code::BAD_IMAGE_SOURCE,
                self.index,
                PassField::SourceColor,
                "reads an undefined colour",
            );
            self.findings.push(Diagnostic { found: history(plan, self.index, source, false).0, ..fault });
        }
        if self.fails(pass.color, |color| color.kind == ResourceKind::Color) {
            self.refuse(Code::BAD_IMAGE_DESTINATION, PassField::Color, "writes something other than a colour");
        }
    }

    fn check_enlarges(&mut self) {
        let size = |id| self.sound(id).map(|resource| self.plan.size(resource));
        if let (Some(from), Some(to)) = (size(self.pass.source_color), size(self.pass.color))
            && (to.width < from.width || to.height < from.height)
        {
            self.refuse(Code::UPSCALE_SHRINKS, PassField::Color, format_args!("would shrink {from} to {to}"));
        }
    }
}
