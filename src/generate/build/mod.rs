//! Builds a valid package from a set of parts. Nothing here asks the validator.

mod raster;
mod rays;
mod stages;
mod uniforms;

pub(super) use raster::raster_pass;
pub(super) use rays::ray_pass;
pub(super) use stages::{block_name, texture_name};

use super::dice::Dice;
use super::draft::{Draft, Id};
use super::parts::{Part, Parts};
use crate::format::{Feature, Load, Magic, SceneData, Store, Target, TargetSet, Technique, Version, limits};
use crate::package::{CameraId, Exposure, Flag, Package, Pass, RecipeKey, Resource};

/// A package of any parts that go together.
pub(super) fn random(mut dice: Dice<'_>, magic: Magic, version: Version) -> Draft<'static, '_> {
    // The kind of renderer comes first, since nearly every other part would rule out lighting.
    let lead = dice.pick(&[Part::NoRays, Part::Forward, Part::Clustered, Part::Rays, Part::Rays, Part::Persistent]);
    let rarity = dice.pick(&[16, 8, 4]);
    let mut parts = least(magic, version);
    parts = parts.with(lead).unwrap_or(parts);
    let start = dice.index(Part::ALL.len());
    for part in Part::ALL.into_iter().cycle().skip(start).take(Part::ALL.len()) {
        parts = parts.with(part).filter(|_| dice.one_in(rarity)).unwrap_or(parts);
    }
    package(dice, magic, version, parts)
}

/// A package of `lead`, and then of every part that still fits, newest first.
pub(super) fn fullest(dice: Dice<'_>, magic: Magic, version: Version, lead: Part) -> Draft<'static, '_> {
    let mut wanted = Part::ALL;
    wanted.sort_by_key(|part| std::cmp::Reverse(part.feature()));
    let parts = [lead].into_iter().chain(wanted).fold(least(magic, version), |all, part| all.with(part).unwrap_or(all));
    package(dice, magic, version, parts)
}

fn least(magic: Magic, version: Version) -> Parts {
    Parts::least(magic, version).expect("a config has only versions with a valid package")
}

pub(super) fn package(mut dice: Dice<'_>, magic: Magic, version: Version, parts: Parts) -> Draft<'static, '_> {
    let mut package = Package::new(magic, version);
    (package.interface_identity, package.generation_identity) = (dice.identity(), dice.identity());
    let mut builder = Builder { draft: Draft::new(package, dice), parts };
    builder.frame();
    let targets = builder.targets();
    if parts.has(Part::Uniforms) {
        builder.uniforms(targets);
    }
    builder.stages(targets);
    builder.labels(targets);
    builder.draft.fill_implied();
    builder.draft
}

struct Builder<'d> {
    draft: Draft<'static, 'd>,
    parts: Parts,
}

/// A camera, and the colour that its passes draw: its target, or the source of an upscale to that.
struct Picture {
    camera: Option<CameraId>,
    color: Id,
    target: Id,
}

impl Builder<'_> {
    fn has(&self, part: Part) -> bool {
        self.parts.has(part)
    }

    fn frame(&mut self) {
        let upscale = if self.has(Part::Perceptual) {
            Some(Technique::METALFX_SPATIAL_PERCEPTUAL)
        } else if self.has(Part::MetalFx) {
            Some(Technique::METALFX_SPATIAL)
        } else {
            self.has(Part::Bilinear).then_some(Technique::BILINEAR_UPSCALE)
        };
        if self.has(Part::Shadow) {
            self.depth_only_view(Technique::DEPTH_ONLY);
        }
        if self.has(Part::ExtraPairs) {
            self.extra_views();
        }
        let (traces, mut last) = (self.has(Part::Rays), None);
        if self.has(Part::Raster) || !traces {
            let picture = self.picture(self.has(Part::Surface), upscale.is_some() && !traces);
            self.main_view(last.insert(picture));
        }
        if traces {
            let picture = self.picture(false, upscale.is_some());
            self.ray_run(last.insert(picture));
        }
        if let Some((technique, Picture { camera, color, target })) = upscale.zip(last) {
            let (depth_load, depth_store, scene_data) = (Load::Discard, Store::Discard, SceneData::NONE);
            let pass = Pass { technique, camera, depth_load, depth_store, scene_data, ..Pass::default() };
            self.draft.add_pass(Pass { color: target, source_color: color, ..pass });
        }
    }

    /// An image that is no larger than the view if it follows it, and never too large to trace.
    fn image(&mut self, is_relative: bool) -> Resource {
        let dice = &mut self.draft.dice;
        let side = limits::RAY_ITEMS.isqrt();
        let image =
            Resource { width: dice.toward_ends(1, side), height: dice.toward_ends(1, side), ..Resource::default() };
        if !is_relative {
            return image;
        }
        let view_denominator = dice.pick(&[2, 1, 3, 4, 1000, limits::DIMENSION]);
        Resource { view_numerator: dice.toward_ends(1, view_denominator), view_denominator, ..image }
    }

    fn picture(&mut self, is_surface: bool, is_upscaled: bool) -> Picture {
        let is_relative = self.has(Part::Scaled) || (is_surface && self.draft.has(Feature::ViewScale));
        let drawn = self.image(is_relative);
        let mut shown = Resource { is_surface: Flag(is_surface.into()), ..drawn.clone() };
        if is_relative && (is_surface || is_upscaled) {
            (shown.view_numerator, shown.view_denominator) = (1, 1);
        } else if is_upscaled {
            shown.width *= self.draft.dice.between(1, 4);
            shown.height *= self.draft.dice.between(1, 4);
        }
        let target = self.draft.add_resource(shown);
        let color = if is_upscaled { self.draft.add_color(&drawn) } else { target };
        Picture { camera: self.draft.add_camera(target), color, target }
    }

    fn scene_data(&mut self) -> SceneData {
        if !self.has(Part::PartialScene) {
            return SceneData::ALL;
        }
        SceneData::GEOMETRY | self.draft.dice.pick(&[SceneData::NONE, SceneData::MATERIALS, SceneData::LIGHTS])
    }

    /// Never the 1.0 that older versions imply.
    fn exposure(&mut self) -> Exposure {
        Exposure::new(self.draft.dice.pick(&[2.0, 0.5, 1.25, *limits::EXPOSURE.start(), *limits::EXPOSURE.end()]))
    }

    fn targets(&mut self) -> TargetSet {
        if self.has(Part::MetalOnly) || self.has(Part::Pipeline) {
            return TargetSet::from_iter([Target::Metal]);
        }
        let (parts, dice) = (self.parts, &mut self.draft.dice);
        let usable = Target::ALL.into_iter().filter(|target| *target != Target::GlslEs || !parts.has(Part::Rays));
        let first = dice.index(usable.clone().count());
        let is_wanted = |(index, target): &(usize, Target)| match target {
            Target::GlslEs if parts.has(Part::Glsl) => true,
            Target::Spirv if parts.has(Part::Spirv) => true,
            _ => parts.has(Part::AllTargets) || *index == first || dice.one_in(8),
        };
        usable.enumerate().filter(is_wanted).map(|(_, target)| target).collect()
    }

    /// What only captures and reports read.
    fn labels(&mut self, targets: TargetSet) {
        const MOST_WARM_UP: u32 = 1_000_000;
        if self.has(Part::WarmUp) {
            self.draft.warm_up = std::array::from_fn(|_| self.draft.dice.toward_ends(1, MOST_WARM_UP));
        }
        if self.has(Part::RecipeKeys) {
            for technique in self.techniques() {
                for target in targets.iter() {
                    let key = self.draft.dice.identity();
                    self.draft.recipe_keys.push(RecipeKey { technique, target, key });
                }
            }
        }
    }

    /// Those of the passes, in rising order.
    fn techniques(&self) -> Vec<Technique> {
        let mut techniques: Vec<_> = self.draft.passes.iter().map(|pass| pass.technique).collect();
        techniques.sort_unstable();
        techniques.dedup();
        techniques
    }
}
