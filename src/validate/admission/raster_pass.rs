//! Raster passes. A depth and its backing's colour are one texture, so every pass touches both.

use super::walk::{Walk, history};
use crate::diagnostic::{Code, Diagnostic};
use crate::format::{Family, Load, ResourceKind, Store};
use crate::package::{PassField, ResourceId};

impl Walk<'_> {
    #[inline(always)]
    pub(super) fn check_raster_pass(&mut self, family: Family) {
        let pass = self.pass;
        self.refuse_ray_fields();
        let depth = self.sound(pass.depth);
        if depth.is_some_and(|depth| depth.kind != ResourceKind::Depth) {
            self.refuse(Code::BAD_PASS_DEPTH, PassField::Depth, "has a depth that is another kind of resource");
        }
        let backing = depth.filter(|depth| depth.kind == ResourceKind::Depth).and_then(|depth| depth.backing);
        if pass.depth_load == Load::Load && backing.is_some() && !self.depth_defined.contains(backing) {
            self.refuse_load(Code::UNDEFINED_DEPTH_LOAD, PassField::DepthLoad, pass.depth);
        }

        let loads_undefined_color =
            pass.color_load == Load::Load && backing.is_some() && !self.color_defined.contains(backing);
        if !family.writes_color() {
            if pass.color.is_some() {
                self.refuse(Code::COLOR_ON_DEPTH_PASS, PassField::Color, "is depth-only, and names a colour");
            } else if loads_undefined_color {
                self.refuse_load(Code::UNDEFINED_BACKING_LOAD, PassField::ColorLoad, backing);
            }
        } else if self.plan.package.resource(pass.color).is_none() {
            self.refuse(Code::MISSING_PASS_COLOR, PassField::Color, "has no colour to write");
        } else if self.fails(pass.color, |color| color.kind == ResourceKind::Color) {
            self.refuse(Code::COLOR_DEPTH_MISMATCH, PassField::Color, "has a colour that is another kind of resource");
        } else if backing.is_some() && backing != pass.color && !self.suspect.contains(pass.color) {
            let problem = format_args!("has a depth that is backed by {}", self.plan.labels.resource(backing));
            self.refuse(Code::COLOR_DEPTH_MISMATCH, PassField::Color, problem);
        } else if loads_undefined_color {
            self.refuse_load(Code::UNDEFINED_COLOR_LOAD, PassField::ColorLoad, backing);
        }

        let depth_stays = stays_defined(pass.depth_load, pass.depth_store, self.depth_defined.contains(backing));
        let color_stays = stays_defined(pass.color_load, pass.color_store, self.color_defined.contains(backing));
        self.depth_defined.set(backing, depth_stays);
        self.color_defined.set(backing, color_stays);
    }

    #[cold]
    fn refuse_load(&mut self, code: Code, field: PassField, loaded: Option<ResourceId>) {
        let (plan, is_depth) = (self.plan, field == PassField::DepthLoad);
        let what = if is_depth { "depth" } else { "colour" };
        let mut fault =
            plan.pass_fault(code, self.index, field, format_args!("loads {what} that no earlier pass stored"));
        if let Some((why, discarder)) = loaded.map(|id| history(plan, self.index, id, is_depth)) {
            fault = Diagnostic { found: format!("Load; {why}"), ..fault };
            if let Some(discarder) = discarder {
                fault =
                    fault.with_help(format_args!("store {what} in {}, or clear it here", plan.labels.pass(discarder)));
            }
        }
        self.findings.push(fault);
    }
}

fn stays_defined(load: Load, store: Store, was_defined: bool) -> bool {
    store == Store::Store && (load == Load::Clear || (load == Load::Load && was_defined))
}
