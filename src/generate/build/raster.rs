//! Raster views.

use super::{Builder, Picture};
use crate::format::{Curve, Family, Feature, Load, ResourceKind, Store, Technique};
use crate::generate::draft::Id;
use crate::generate::parts::Part;
use crate::package::{CameraId, Flag, Pass, Resource};

/// A pass that clears and stores what its technique draws.
pub(in crate::generate) fn raster_pass(
    technique: Technique,
    camera: Option<CameraId>,
    color: Id,
    depth: Id,
) -> Pass<'static> {
    let pass = Pass { technique, camera, depth, ..Pass::default() };
    if technique.family().is_some_and(Family::writes_color) {
        Pass { color, ..pass }
    } else {
        Pass { color_load: Load::Discard, color_store: Store::Discard, ..pass }
    }
}

impl Builder<'_> {
    /// The prepasses, then the colour passes, each loading what those before it stored.
    pub(super) fn main_view(&mut self, picture: &Picture) {
        let has_prepass = self.has(Part::Prepass) && (self.has(Part::Clustered) || !self.has(Part::Forward));
        // Ray passes borrow the opaque technique and forbid uniforms on it, so those need another.
        let has_masked = self.has(Part::Masked) || (self.has(Part::Uniforms) && self.has(Part::Rays));
        let steps = [
            (Technique::DEPTH_ONLY, has_prepass),
            (Technique::MASKED_DEPTH_ONLY, has_prepass && has_masked),
            (Technique::COLOR_AND_DEPTH, true),
            (Technique::MASKED_COLOR_AND_DEPTH, has_masked),
        ];
        let (depth, first) = (self.draft.add_depth(picture.color), self.draft.passes.len());
        for (technique, _) in steps.into_iter().filter(|(_, is_wanted)| *is_wanted) {
            let mut pass = raster_pass(technique, picture.camera, picture.color, depth);
            pass.scene_data = self.scene_data();
            pass.allows_repeated_coverage = Flag(has_prepass.into());
            if self.draft.passes.len() > first {
                pass.depth_load = Load::Load;
            }
            if technique == Technique::MASKED_COLOR_AND_DEPTH {
                pass.color_load = Load::Load;
            }
            if technique == Technique::COLOR_AND_DEPTH && self.has(Part::LitExposure) {
                (pass.exposure, pass.curve) = (self.exposure(), self.draft.dice.pick(&Curve::ALL));
            }
            self.draft.add_pass(pass);
        }
    }

    /// A camera whose target is a depth with no colour.
    pub(super) fn depth_only_view(&mut self, technique: Technique) {
        let image = self.image(self.has(Part::Scaled));
        let depth = self.draft.add_resource(Resource { kind: ResourceKind::Depth, ..image });
        let (camera, scene_data) = (self.draft.add_camera(depth), self.scene_data());
        self.draft.add_pass(Pass { scene_data, ..raster_pass(technique, camera, None, depth) });
    }

    /// Few enough that the four base techniques and ray tracing still fit beside them.
    pub(super) fn extra_views(&mut self) {
        let extras = Technique::ALL.into_iter().filter(|technique| technique.feature() == Feature::ExtraRasterPairs);
        let extras: Vec<_> = extras.collect();
        for _ in 0..self.draft.dice.between(1, 3) {
            let technique = extras[self.draft.dice.toward_ends(0, extras.len() as u32 - 1) as usize];
            if !technique.family().is_some_and(Family::writes_color) {
                self.depth_only_view(technique);
                continue;
            }
            let Picture { camera, color, .. } = self.picture(false, false);
            let (depth, scene_data) = (self.draft.add_depth(color), self.scene_data());
            let (depth_load, depth_store) =
                (self.draft.dice.pick(&[Load::Clear, Load::Discard]), self.draft.dice.pick(&Store::ALL));
            let pass = raster_pass(technique, camera, color, depth);
            self.draft.add_pass(Pass { scene_data, depth_load, depth_store, ..pass });
        }
    }
}
