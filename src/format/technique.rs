//! What a pass does.

use super::{Family, Feature, Role, word::numbered};

/// What a pass does: one of 32 raster techniques, ray tracing, or an upscale. The engine says "program".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Technique(pub(super) u8);

/// Expands to `$then! { names }` with the raster techniques' names. The extra ones repeat the four families.
macro_rules! with_raster_names {
    ($then:ident) => {
        $then! {
            ["ColorAndDepth" "DepthOnly" "MaskedColorAndDepth" "MaskedDepthOnly"]
            ["ColorAndDepth1" "DepthOnly1" "MaskedColorAndDepth1" "MaskedDepthOnly1"
             "ColorAndDepth2" "DepthOnly2" "MaskedColorAndDepth2" "MaskedDepthOnly2"
             "ColorAndDepth3" "DepthOnly3" "MaskedColorAndDepth3" "MaskedDepthOnly3"
             "ColorAndDepth4" "DepthOnly4" "MaskedColorAndDepth4" "MaskedDepthOnly4"
             "ColorAndDepth5" "DepthOnly5" "MaskedColorAndDepth5" "MaskedDepthOnly5"
             "ColorAndDepth6" "DepthOnly6" "MaskedColorAndDepth6" "MaskedDepthOnly6"
             "ColorAndDepth7" "DepthOnly7" "MaskedColorAndDepth7" "MaskedDepthOnly7"]
        }
    };
}
pub(super) use with_raster_names;

macro_rules! technique_names {
    ([$($base:literal)*] [$($extra:literal)*]) => {
        [$($base,)* "RayTracing", $($extra,)* "BilinearUpscale", "MetalFxSpatialUpscale", "MetalFxSpatialPerceptualUpscale"]
    };
}

const COUNT: usize = 36;
const NAMES: [&str; COUNT] = with_raster_names!(technique_names);

impl Technique {
    /// Opaque items, to colour and depth.
    pub const COLOR_AND_DEPTH: Self = Self(0);
    /// Opaque items, to depth.
    pub const DEPTH_ONLY: Self = Self(1);
    /// Alpha-masked items, to colour and depth.
    pub const MASKED_COLOR_AND_DEPTH: Self = Self(2);
    /// Alpha-masked items, to depth.
    pub const MASKED_DEPTH_ONLY: Self = Self(3);
    /// A dispatch of the package's ray kernel.
    pub const RAY_TRACING: Self = Self(4);
    /// The engine's own bilinear upscale.
    pub const BILINEAR_UPSCALE: Self = Self(33);
    /// MetalFX spatial upscaling.
    pub const METALFX_SPATIAL: Self = Self(34);
    /// MetalFX spatial upscaling of perceptual colour.
    pub const METALFX_SPATIAL_PERCEPTUAL: Self = Self(35);

    /// Whether it dispatches the ray kernel.
    pub const fn is_ray(self) -> bool {
        self.0 == Self::RAY_TRACING.0
    }

    /// Whether it turns one image into another.
    pub const fn is_image(self) -> bool {
        self.0 >= Self::BILINEAR_UPSCALE.0
    }

    /// Whether it is one of the two MetalFX upscales.
    pub const fn is_metalfx(self) -> bool {
        self.0 >= Self::METALFX_SPATIAL.0
    }

    /// What it draws, if it is a raster technique.
    pub const fn family(self) -> Option<Family> {
        match self.0 {
            base @ 0..=3 => Some(Family::ALL[base as usize]),
            extra @ 5..=32 => Some(Family::ALL[(extra as usize - 5) % 4]),
            _ => None,
        }
    }

    /// The vertex and fragment roles that it needs. Ray tracing borrows those of [`Self::COLOR_AND_DEPTH`].
    pub const fn roles(self) -> Option<[Role; 2]> {
        let vertex = match self.0 {
            base @ 0..=3 => 2 * base,
            4 => 0,
            extra @ 5..=32 => 12 + 2 * (extra - 5),
            _ => return None,
        };
        Some([Role(vertex), Role(vertex + 1)])
    }

    /// The feature that brought it. Ray passes of earlier versions are [retired](super::Retired).
    pub const fn feature(self) -> Feature {
        match self.0 {
            0..=3 => Feature::Base,
            4 => Feature::RayQueries,
            5..=32 => Feature::ExtraRasterPairs,
            33 => Feature::BilinearUpscale,
            _ => Feature::MetalFx,
        }
    }
}

numbered!(Technique, NAMES);
