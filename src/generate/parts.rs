//! What a package can be made of, and which of those parts go together.

use std::fmt;

use crate::format::{Feature, Magic, Version};

struct Rule {
    name: &'static str,
    feature: Feature,
    /// The part, and all that it needs.
    brings: u64,
    /// What any of those excludes.
    bans: u64,
}

/// A row is `Part "name" first feature, [earlier parts that it needs] [parts that it excludes];`.
macro_rules! parts {
    ($($part:ident $name:literal $feature:ident [$($need:ident)*] [$($ban:ident)*];)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(super) enum Part { $($part),* }

        impl Part {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$part),*];
        }

        static RULES: [Rule; Part::ALL.len()] = {
            let mut rules = [$(Rule {
                name: $name,
                feature: Feature::$feature,
                brings: Part::$part.bit(),
                bans: 0 $(| Part::$ban.bit())*,
            }),*];
            $($(
                rules[Part::$part as usize].brings |= rules[Part::$need as usize].brings;
                rules[Part::$part as usize].bans |= rules[Part::$need as usize].bans;
            )*)*
            rules
        };
    };
}

parts! {
    Raster "a raster view" Base [] [];
    Prepass "a depth prepass" Base [Raster] [];
    Masked "masked passes" Base [Raster] [];
    Shadow "a depth-only camera" Base [] [];
    ExtraPairs "extra raster techniques" ExtraRasterPairs [] [];
    Uniforms "uniforms" Base [Raster] [];
    Surface "the surface" Base [Raster] [];
    Scaled "view-relative sizes" ViewScale [] [];
    PartialScene "a choice of scene data" SceneData [] [];
    Bilinear "a bilinear upscale" BilinearUpscale [] [];
    MetalFx "a MetalFX upscale" MetalFx [] [Bilinear];
    Perceptual "a perceptual MetalFX upscale" MetalFx [MetalFx] [];

    Forward "forward lighting" Forward [Raster] [Masked Shadow ExtraPairs PartialScene Bilinear MetalFx Rays];
    Realtime "the realtime forward stage" RealtimeForward [Forward] [Clustered];
    ForwardChart "the forward surface-chart stage" RealtimeForward [Realtime] [];
    Clustered "clustered lighting" Clustered [Forward] [];
    Deferred "deferred lighting" DeferredLightBounds [Clustered] [Surface];
    Probes "the probe G-buffer stage" DeferredProbes [Deferred] [];
    DeferredChart "the surface-chart G-buffer stage" DeferredSurfaceCharts [Deferred] [];
    LitExposure "a tone-mapped raster pass" ToneCurve [Deferred] [];

    Rays "a ray pass" RayQueries [] [];
    NoRays "no ray pass" Base [] [Rays];
    SceneKernel "a kernel that reads the scene" RayQueries [Rays] [];
    PlainKernel "the plain kernel" RayQueries [Rays] [SceneKernel];
    Persistent "the persistent kernel" Buffers [SceneKernel] [];
    Storage "storage records" StorageRecords [Rays] [Persistent];
    NotPersistent "the scene kernel" RayQueries [SceneKernel] [Persistent];
    Buffers "buffers and a ray program" Buffers [Persistent] [];
    PixelBuffer "a buffer sized per pixel" BytesPerPixel [Buffers] [];
    Visibility "rasterized visibility" Visibility [SceneKernel] [WorkItems Sampling];
    Accumulation "an accumulation count" Accumulation [Rays] [];
    Exposure "a tone-mapped ray pass" Exposure [Rays] [];
    Curve "a tone curve" ToneCurve [Exposure] [];
    Denoising "denoising" Denoising [Rays] [];
    TriangleLoop "triangle-loop traversal" Traversal [Rays] [Custom Pipeline Bvh];
    Custom "custom traversal" CustomTraversal [Rays] [Pipeline Bvh];
    Pipeline "a hardware ray pipeline" HardwarePipeline [Rays] [Bvh Spirv AllTargets];
    Bvh "compute BVH traversal" ComputeBvh [Rays] [];
    Workgroup "a stored workgroup" Workgroups [Rays] [];
    LtcTable "the LTC table" SceneFlags [SceneKernel] [];
    FailureSummary "the failure summary" SceneFlags [Rays] [];
    Sky "the atmosphere's sky" Atmosphere [SceneKernel] [];
    Aerial "aerial perspective" Atmosphere [SceneKernel] [];
    Transformer "a Light Transformer" LightTransformer [Buffers Bvh]
        [PartialScene WorkItems Sampling NativeRecord Readers];
    WarmUp "warm-up counts" WarmUp [] [];
    WorkItems "a work-item pass" WorkItems [Buffers] [];
    Sampling "a ray pass that samples" RaySourceColor [Persistent] [];
    StorageTexture "a storage texture" StorageTextures [Sampling] [ShaderTextures];
    UnsizedStorage "a storage texture with no launch size" StorageTextureFlag [StorageTexture] [];
    Launch "an image launch size" LaunchSize [Rays] [Scaled];
    NativeRecord "a record that native stages read" SharedRecord [Persistent Pipeline] [Readers];
    Readers "a record that a kernel reads" RecordReaders [Persistent] [];
    NoRecord "no shared record" Base [] [NativeRecord Readers];
    ShaderTextures "shader textures" ShaderTextures [Sampling] [];
    TextureOnly "a pass with shader textures and no colour" ShaderTextures [ShaderTextures] [];
    SeveralSampled "several sampled textures" SampledTextures [Sampling] [];

    RecipeKeys "recipe keys" RecipeKeys [] [];
    Glsl "GLSL ES" Base [] [Rays];
    Spirv "SPIR-V" Base [] [];
    AllTargets "every target" Base [] [];
    MetalOnly "Metal alone" Base [] [Glsl Spirv AllTargets];
}

impl Part {
    const fn bit(self) -> u64 {
        1 << self as u32
    }

    pub fn feature(self) -> Feature {
        RULES[self as usize].feature
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(RULES[*self as usize].name)
    }
}

/// Parts that go together, and those that can no longer join them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Parts {
    chosen: u64,
    banned: u64,
}

impl Parts {
    /// What every package with this magic and version has, if there is any such package.
    pub fn least(magic: Magic, version: Version) -> Option<Self> {
        let too_new = Part::ALL.into_iter().filter(|part| !version.has(part.feature()));
        let mut parts = Self { chosen: 0, banned: too_new.fold(0, |bits, part| bits | part.bit()) };
        if magic == Magic::Diagnostics {
            parts.banned |= Part::WorkItems.bit() | Part::StorageTexture.bit() | Part::ShaderTextures.bit();
            parts = parts.with(Part::Rays)?;
        }
        match version.mandatory_feature() {
            Some(Feature::RecordReaders) => parts.with(Part::Readers),
            Some(_) => parts.with(Part::SeveralSampled),
            None => Some(parts),
        }
    }

    /// These parts, one more and all that it needs, unless they clash.
    pub fn with(self, part: Part) -> Option<Self> {
        let rule = &RULES[part as usize];
        let (chosen, banned) = (self.chosen | rule.brings, self.banned | rule.bans);
        (chosen & banned == 0).then_some(Self { chosen, banned })
    }

    /// Lets in a part that is too new for the version.
    pub fn with_early(self, part: Part) -> Option<Self> {
        let brings = RULES[part as usize].brings;
        Self { banned: self.banned & !brings, ..self }.with(part)
    }

    pub fn has(self, part: Part) -> bool {
        self.chosen & part.bit() != 0
    }
}
