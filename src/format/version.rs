//! The one table that says which version brought which feature.

use std::{fmt, str::FromStr};

use super::UnknownName;

/// A format version that this crate knows.
///
/// ```
/// use lurgrt::format::{Feature, Version};
///
/// let version = Version::new(33).unwrap();
/// assert!(version.has(Feature::WarmUp) && !version.has(Feature::RecipeKeys));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(u8);

impl Version {
    /// The first published version.
    pub const OLDEST: Self = Feature::Base.since();
    /// The last version that this crate knows.
    pub const NEWEST: Self = Feature::ALL[Feature::ALL.len() - 1].since();

    /// The version with this number, if it is known.
    pub const fn new(number: u32) -> Option<Self> {
        if Self::OLDEST.get() <= number && number <= Self::NEWEST.get() { Some(Self(number as u8)) } else { None }
    }

    /// The number stored in the header.
    pub const fn get(self) -> u32 {
        self.0 as u32
    }

    /// Every known version, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (Self::OLDEST.0..=Self::NEWEST.0).map(Self)
    }

    /// Whether this version has the feature.
    #[inline]
    pub const fn has(self, feature: Feature) -> bool {
        matches!(feature, Feature::Base) || self.0 >= feature.since().0
    }

    /// The feature that every package of this version must use, if there is one.
    pub fn mandatory_feature(self) -> Option<Feature> {
        [Feature::RecordReaders, Feature::SampledTextures].into_iter().find(|feature| feature.since() == self)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Version {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let known = text.trim().trim_start_matches(['v', 'V']).parse().ok().and_then(Self::new);
        known.ok_or_else(|| UnknownName::new(text, format!("a version from {} to {}", Self::OLDEST, Self::NEWEST)))
    }
}

macro_rules! features {
    ($($since:literal $name:ident $summary:literal,)*) => {
        /// Something that a version added to the format or changed in its meaning.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Feature {
            $(#[doc = concat!("Version ", $since, ": ", $summary, ".")] $name,)*
        }

        impl Feature {
            /// Every feature, oldest first.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The version that brought it.
            #[inline]
            pub const fn since(self) -> Version {
                const SINCE: &[u8] = &[$($since),*];
                Version(SINCE[self as usize])
            }

            /// What it is, as a noun phrase.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$name => $summary),* }
            }
        }
    };
}

features! {
    2 Base "resources, cameras, raster passes and uniforms",
    3 PassNames "pass names",
    4 ViewScale "view-relative resource sizes",
    5 SceneData "a choice of scene data per pass",
    6 RayQueries "ray passes by native query",
    7 ExtraRasterPairs "extra raster techniques",
    8 StorageRecords "storage records",
    9 Buffers "buffers, ray programs and the persistent kernel",
    10 Visibility "rasterized visibility and 8-input vertex stages",
    10 OneInputImageVertex "the one-input ray image vertex stage",
    11 BytesPerPixel "buffers sized per pixel",
    12 Forward "forward lighting stages",
    13 Accumulation "a stored accumulation count",
    14 Exposure "a stored exposure",
    15 BilinearUpscale "bilinear upscaling",
    16 Denoising "denoising",
    17 MetalFx "MetalFX upscaling",
    18 Traversal "a choice of ray traversal",
    19 CustomTraversal "custom traversal",
    20 HardwarePipeline "hardware ray pipelines",
    21 Workgroups "stored kernel workgroups",
    22 ComputeBvh "compute BVH traversal",
    23 Clustered "clustered forward stages",
    24 Deferred "deferred lighting stages",
    25 SceneFlags "the scene word, with the LTC table and the failure summary",
    26 DeferredMeshLights "the deferred contract with mesh lights",
    27 DeferredPolygonEmitters "the deferred contract with polygon emitters",
    28 RayTiles "the kernel contract with a tile region",
    29 ToneCurve "tone curves, and exposure on raster passes",
    30 DeferredLightBounds "the deferred contract with light bounds",
    31 DeferredOpaque "the opaque G-buffer stage",
    32 LightTransformer "the Light Transformer",
    32 TwelveRayPasses "engines that take 12 ray passes and 16 ray programs (inferred)",
    33 WarmUp "capture warm-up counts",
    34 RealtimeForward "the realtime and surface-chart forward stages",
    35 RecipeKeys "recipe keys",
    36 DeferredProbes "the probe G-buffer stage",
    37 DeferredSurfaceCharts "the surface-chart G-buffer stage",
    38 Atmosphere "atmosphere sky and aerial perspective",
    39 WorkItems "work-item passes",
    39 DxilEngines "engines that are known to take DXIL",
    40 DeferredNearRegion "the deferred contract with a near directional region",
    41 RaySourceColor "ray passes that sample a texture",
    42 StorageTextures "storage textures",
    42 NativeWorkgroups "a stored workgroup for native ray stages",
    43 LaunchSize "image launch sizes",
    44 SharedRecord "a record that ray passes share",
    45 RecordReaders "kernels that read the shared record",
    46 StorageTextureFlag "storage textures with no launch size",
    46 ShaderTextures "shader textures",
    47 SampledTextures "several sampled textures per ray pass",
}

/// Well-formed content that only older engines load. The only repair is to cook again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Retired {
    /// Ray passes and kernels written for the software traversal contract.
    SoftwareRays,
    /// A ray image vertex stage with two inputs.
    TwoInputImageVertex,
    /// Deferred stages that read light records with no bounds.
    EarlyDeferred,
}

impl Retired {
    /// The feature that replaced it. Files without that feature may hold it, and engines without it load them.
    pub const fn replaced_by(self) -> Feature {
        match self {
            Self::SoftwareRays => Feature::RayQueries,
            Self::TwoInputImageVertex => Feature::OneInputImageVertex,
            Self::EarlyDeferred => Feature::DeferredLightBounds,
        }
    }

    /// What it is, as a noun phrase.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::SoftwareRays => "ray tracing by the software traversal contract",
            Self::TwoInputImageVertex => "the two-input ray image vertex stage",
            Self::EarlyDeferred => "deferred lighting with the earlier light records",
        }
    }
}
