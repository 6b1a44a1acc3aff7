//! Passes.

use std::borrow::Cow;

use super::{CameraId, Exposure, Extent, Flag, RayProgram, Record, ResourceId, record::record};
use crate::format::{ABSENT, Curve, Denoising, Load, SceneData, Store, Technique, Traversal, limits};

record! {
    /// One step of the frame.
    Pass<'a>, PassField {
        /// What it does.
        0 Technique technique: Technique, Base, 0;
        /// The camera that it draws for.
        1 Camera camera: Option<CameraId>, Base, ABSENT;
        /// The colour that it writes.
        2 Color color: Option<ResourceId>, Base, ABSENT;
        /// The depth that it tests and writes.
        3 Depth depth: Option<ResourceId>, Base, ABSENT;
        /// What the colour holds at the start.
        4 ColorLoad color_load: Load, Base, 0;
        /// Whether the colour is kept.
        5 ColorStore color_store: Store, Base, 0;
        /// What the depth holds at the start.
        6 DepthLoad depth_load: Load, Base, 0;
        /// Whether the depth is kept.
        7 DepthStore depth_store: Store, Base, 0;
        /// Whether another pass may draw the same items for the same camera.
        8 AllowsRepeatedCoverage allows_repeated_coverage: Flag, Base, 0;
        /// The parts of the scene that it reads.
        9 SceneData scene_data: SceneData, SceneData, 7;
        /// The kernel program that a ray pass runs.
        10 RayProgram ray_program: RayProgram, Buffers, 0;
        /// The buffer at kernel slot 6.
        11 Buffer0 buffer0: Option<ResourceId>, Buffers, ABSENT;
        /// The buffer at kernel slot 7.
        12 Buffer1 buffer1: Option<ResourceId>, Buffers, ABSENT;
        /// The rasterized first hits that a ray pass starts from.
        13 Visibility visibility: Option<ResourceId>, Visibility, ABSENT;
        /// The depth of those hits.
        14 VisibilityDepth visibility_depth: Option<ResourceId>, Visibility, ABSENT;
        /// How many frames a ray pass averages; 0 for none.
        15 AccumulationSamples accumulation_samples: u32, Accumulation, 0;
        /// The tone-mapping exposure; 0 for none.
        16 Exposure exposure: Exposure, Exposure, 0;
        /// The image that an upscale reads, or the first texture that a ray pass samples.
        17 SourceColor source_color: Option<ResourceId>, BilinearUpscale, ABSENT;
        /// The denoiser's quality.
        18 Denoising denoising: Denoising, Denoising, 0;
        /// How a ray pass finds hits.
        19 Traversal traversal: Traversal, Traversal, 0;
        /// The tone-mapping curve.
        20 Curve curve: Curve, ToneCurve, 0;
        /// How many items a ray pass runs in place of pixels; 0 for an image.
        21 WorkItemCount work_item_count: u32, WorkItems, 0;
        /// Whether the kernel writes the colour directly, as a storage texture.
        22 StorageTexture storage_texture: bool, StorageTextures, 0;
        /// The width that a ray pass launches; 0 for its colour's.
        24 LaunchWidth launch_width: u32, LaunchSize, 0;
        /// The height that a ray pass launches; 0 for its colour's.
        25 LaunchHeight launch_height: u32, LaunchSize, 0;
    }
    beside {
        /// Its name in the engine's reports.
        name: Cow<'a, str> = Cow::Borrowed(Pass::FALLBACK_NAME);
        /// The textures that a ray pass writes besides its colour.
        shader_textures: [Option<ResourceId>; limits::SHADER_TEXTURES] = [None; limits::SHADER_TEXTURES];
        /// The textures that a ray pass samples after its source colour.
        sampled_textures: [Option<ResourceId>; limits::EXTRA_SAMPLED_TEXTURES] = [None; limits::EXTRA_SAMPLED_TEXTURES];
    }
}

impl Pass<'_> {
    /// The name that the engine shows for every pass of a version without names.
    pub const FALLBACK_NAME: &'static str = "RenderGraph/Pass";

    /// Whether its name is other than [`Self::FALLBACK_NAME`].
    pub fn has_own_name(&self) -> bool {
        self.name != Self::FALLBACK_NAME
    }

    /// Whether it dispatches the ray kernel.
    pub const fn is_ray(&self) -> bool {
        self.technique.is_ray()
    }

    /// Whether it runs work items in place of pixels.
    pub const fn has_work_items(&self) -> bool {
        self.work_item_count != 0
    }

    /// Whether it writes any shader texture.
    pub fn has_shader_textures(&self) -> bool {
        self.shader_textures.iter().any(Option::is_some)
    }

    /// Whether it writes shader textures and no colour.
    pub fn is_texture_only(&self) -> bool {
        self.color.is_none() && self.has_shader_textures()
    }

    /// Whether it names either visibility resource.
    pub const fn has_visibility(&self) -> bool {
        self.visibility.is_some() || self.visibility_depth.is_some()
    }

    /// The size that it launches, if it states one.
    pub fn launch_size(&self) -> Option<Extent> {
        (self.launch_width != 0 || self.launch_height != 0)
            .then_some(Extent::new(self.launch_width, self.launch_height))
    }

    /// Its launch size, unless that belongs to a storage texture.
    pub fn image_launch(&self) -> Option<Extent> {
        self.launch_size().filter(|_| !self.storage_texture)
    }

    /// The textures that a ray pass samples: its source colour, then the further ones.
    pub fn sampled(&self) -> impl Iterator<Item = ResourceId> + Clone + use<> {
        let [second, third] = self.sampled_textures;
        [self.source_color.filter(|_| self.is_ray()), second, third].into_iter().flatten()
    }

    /// Every resource that it names, in any way.
    pub fn resources(&self) -> impl Iterator<Item = ResourceId> + use<> {
        let Self { color, depth, buffer0, buffer1, visibility, visibility_depth, source_color, .. } = *self;
        let words = [color, depth, buffer0, buffer1, visibility, visibility_depth, source_color];
        words.into_iter().chain(self.shader_textures).chain(self.sampled_textures).flatten()
    }

    /// Frees it from the bytes that it was parsed from.
    pub fn into_owned(self) -> Pass<'static> {
        let words = Pass::from_words(&self.to_words()).expect("a pass's own words have a meaning");
        let Self { name, shader_textures, sampled_textures, .. } = self;
        Pass { name: Cow::Owned(name.into_owned()), shader_textures, sampled_textures, ..words }
    }
}
