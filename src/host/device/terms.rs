//! The capabilities and limits that the engine asks a device about. Their names are the keys of a device file.

use std::fmt;

macro_rules! terms {
    ($($(#[$meta:meta])* $type:ident { $($variant:ident $name:literal $summary:literal,)* })*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $(#[doc = concat!("`", $name, "`: ", $summary, ".")] $variant,)*
        }

        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its key in a device file.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// What it is, as a noun phrase.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary),* }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    )*};
}

terms! {
    /// Something that a device has or lacks.
    Capability {
        ColorTargets "color_targets" "RGBA8 images that can be drawn to, sampled and filtered",
        SampledDepth "sampled_depth" "sampled depth",
        HalfFloatTargets "half_float_targets" "RGBA16F images that can be drawn to and sampled",
        Compute "compute" "compute",
        StaticTriangles "static_triangles" "acceleration structures of static triangles",
        RayQueries "ray_queries" "inline ray queries",
        RayPipelines "ray_pipelines" "ray pipelines",
        MetalFx "metalfx" "MetalFX spatial upscaling",
        Denoising "denoising" "the OIDN denoiser",
    }

    /// An amount that a device has.
    Limit {
        AttachmentSize "attachment_size" "pixels along a side of an image",
        ColorAttachments "color_attachments" "colour attachments",
        VertexAttributes "vertex_attributes" "vertex attributes",
        Bindings "bindings" "binding slots",
        StageUniforms "stage_uniforms" "uniform blocks in a stage",
        StageTextures "stage_textures" "textures in a stage",
        StageSamplers "stage_samplers" "samplers in a stage",
        StorageBindings "storage_bindings" "storage bindings",
        BufferSize "buffer_size" "bytes in a buffer",
        StorageRange "storage_range" "bytes in a storage binding",
        WorkgroupWidth "workgroup_width" "threads along x in a workgroup",
        WorkgroupHeight "workgroup_height" "threads along y in a workgroup",
        WorkgroupThreads "workgroup_threads" "threads in a workgroup",
        DispatchSize "dispatch_size" "workgroups along an axis of a dispatch",
        UniformAlignment "uniform_alignment" "bytes that a uniform block is aligned to",
    }
}
