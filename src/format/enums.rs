//! The format's small enums.

use std::fmt;

use super::{Feature, Word, WordKind, word::named};

macro_rules! word_enums {
    ($($(#[$meta:meta])* $type:ident { $($(#[$doc:meta])* $name:ident = $word:literal,)* })*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type {
            $($(#[$doc])* $name = $word,)*
        }

        impl $type {
            /// Every value.
            pub const ALL: [Self; [$($word),*].len()] = [$(Self::$name),*];

            /// The name used in reports and in `spec/`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name)),* }
            }
        }

        impl Word for $type {
            const KIND: WordKind = WordKind::Choice(&[$(($word, stringify!($name))),*]);

            #[inline]
            fn from_word(word: u32) -> Option<Self> {
                match word { $($word => Some(Self::$name),)* _ => None }
            }

            #[inline]
            fn to_word(self) -> u32 {
                self as u32
            }
        }

        named!($type);
    )*};
}

word_enums! {
    /// What a package is for. All three share one layout.
    Magic {
        /// `LURG`, the package that a game loads.
        Runtime = 0x4752_554C,
        /// `LURP`, the editor's ray-path diagnostics.
        Diagnostics = 0x5052_554C,
        /// `LURC`, a frame capture.
        Capture = 0x4352_554C,
    }

    /// What a resource holds.
    ResourceKind {
        /// A colour image.
        Color = 0,
        /// The depth that goes with its backing.
        Depth = 1,
        /// Bytes that ray kernels read and write.
        Buffer = 2,
    }

    /// What an attachment holds when a pass starts.
    Load {
        /// The clear value.
        Clear = 0,
        /// What an earlier pass stored.
        Load = 1,
        /// Nothing defined.
        Discard = 2,
    }

    /// What becomes of an attachment when a pass ends.
    Store {
        /// It is kept.
        Store = 0,
        /// It is left undefined.
        Discard = 1,
    }

    /// How a ray pass finds hits.
    Traversal {
        /// Inline hardware ray queries.
        NativeQuery = 0,
        /// A loop over every triangle.
        TriangleLoop = 1,
        /// The kernel's own code.
        Custom = 2,
        /// A hardware ray pipeline.
        HardwarePipeline = 3,
        /// A BVH walked in compute.
        ComputeBvh = 4,
    }

    /// The denoiser's quality.
    Denoising {
        /// No denoising.
        None = 0,
        /// The fastest filter.
        Fast = 1,
        /// Between the other two.
        Balanced = 2,
        /// The best filter.
        High = 3,
    }

    /// The tone-mapping curve.
    Curve {
        /// Reinhard, also stored when there is no tone mapping.
        Reinhard = 0,
        /// Khronos PBR Neutral.
        PbrNeutral = 1,
    }

    /// A shader language, and so a backend.
    Target {
        /// Metal Shading Language text.
        Metal = 0,
        /// SPIR-V words, for Vulkan.
        Spirv = 1,
        /// WGSL text, for WebGPU.
        Wgsl = 2,
        /// GLSL ES text, for WebGL2.
        GlslEs = 3,
        /// A DXIL container, for Direct3D 12.
        Dxil = 4,
    }

    /// The stages that see a uniform binding.
    UniformStages {
        /// The vertex stage.
        Vertex = 1,
        /// The fragment stage.
        Fragment = 2,
        /// Both stages.
        Both = 3,
    }

    /// The type of a vertex input.
    InputFormat {
        /// One float.
        Float32 = 0,
        /// Two floats.
        Float2 = 1,
        /// Three floats.
        Float3 = 2,
        /// Four floats.
        Float4 = 3,
    }

    /// What a raster technique draws.
    Family {
        /// Opaque items, to colour and depth.
        ColorAndDepth = 0,
        /// Opaque items, to depth.
        DepthOnly = 1,
        /// Alpha-masked items, to colour and depth.
        MaskedColorAndDepth = 2,
        /// Alpha-masked items, to depth.
        MaskedDepthOnly = 3,
    }
}

impl Magic {
    /// The file's first four bytes, as text.
    pub const fn tag(self) -> &'static str {
        match self {
            Self::Runtime => "LURG",
            Self::Diagnostics => "LURP",
            Self::Capture => "LURC",
        }
    }

    /// The file extension, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Runtime => "lurgrt",
            Self::Diagnostics => "lurgrd",
            Self::Capture => "lurgcp",
        }
    }

    /// The magic that belongs in a file with this extension, in any letter case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|magic| magic.extension().eq_ignore_ascii_case(extension))
    }
}

impl ResourceKind {
    /// The feature that brought this kind.
    pub const fn feature(self) -> Feature {
        if matches!(self, Self::Buffer) { Feature::Buffers } else { Feature::Base }
    }
}

impl Traversal {
    /// The feature that brought this traversal.
    pub const fn feature(self) -> Feature {
        match self {
            Self::NativeQuery => Feature::Base,
            Self::TriangleLoop => Feature::Traversal,
            Self::Custom => Feature::CustomTraversal,
            Self::HardwarePipeline => Feature::HardwarePipeline,
            Self::ComputeBvh => Feature::ComputeBvh,
        }
    }

    /// Whether it needs the device's own ray tracing.
    pub const fn is_native(self) -> bool {
        matches!(self, Self::NativeQuery | Self::HardwarePipeline)
    }
}

impl Target {
    /// Whether its artifacts are source text.
    pub const fn is_text(self) -> bool {
        !matches!(self, Self::Spirv | Self::Dxil)
    }
}

impl Family {
    /// Whether it writes colour as well as depth.
    pub const fn writes_color(self) -> bool {
        matches!(self, Self::ColorAndDepth | Self::MaskedColorAndDepth)
    }

    /// Whether it draws the alpha-masked items.
    pub const fn is_masked(self) -> bool {
        matches!(self, Self::MaskedColorAndDepth | Self::MaskedDepthOnly)
    }
}

/// A set of targets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TargetSet(u8);

impl TargetSet {
    /// No target.
    pub const EMPTY: Self = Self(0);

    /// Whether it holds no target.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds this target.
    pub const fn contains(self, target: Target) -> bool {
        self.0 & 1 << target as u8 != 0
    }

    /// Adds a target.
    pub const fn insert(&mut self, target: Target) {
        self.0 |= 1 << target as u8;
    }

    /// The targets in either set.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The targets in both sets.
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The targets in this set alone.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The targets, in rising order.
    pub fn iter(self) -> impl Iterator<Item = Target> + Clone {
        Target::ALL.into_iter().filter(move |target| self.contains(*target))
    }
}

impl FromIterator<Target> for TargetSet {
    fn from_iter<I: IntoIterator<Item = Target>>(targets: I) -> Self {
        Self(targets.into_iter().fold(0, |bits, target| bits | 1 << target as u8))
    }
}

impl fmt::Display for TargetSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter().map(Target::name).collect();
        if names.is_empty() { f.pad("no target") } else { f.pad(&names.join(", ")) }
    }
}

/// What the engine answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Accepted.
    Ready,
    /// The decoder met bytes that break the layout.
    Malformed,
    /// The decoder does not know the magic, the version or some content of that version.
    UnsupportedVersion,
    /// A count or a size is over the engine's limit.
    CapacityExceeded,
    /// The plan contradicts itself.
    InvalidDescription,
    /// The plan asks for something that the engine or the device does not do.
    Unsupported,
    /// The plan waits for a usable view or surface.
    NotReady,
    /// The backend failed to build a shader or a pipeline.
    Failed,
    /// The backend was handed something that does not exist.
    InvalidHandle,
}

impl Status {
    /// Every status.
    pub const ALL: [Self; 9] = [
        Self::Ready,
        Self::Malformed,
        Self::UnsupportedVersion,
        Self::CapacityExceeded,
        Self::InvalidDescription,
        Self::Unsupported,
        Self::NotReady,
        Self::Failed,
        Self::InvalidHandle,
    ];

    /// The engine's own word for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ready => "Ready",
            Self::Malformed => "Malformed",
            Self::UnsupportedVersion => "UnsupportedVersion",
            Self::CapacityExceeded => "CapacityExceeded",
            Self::InvalidDescription => "InvalidDescription",
            Self::Unsupported => "Unsupported",
            Self::NotReady => "NotReady",
            Self::Failed => "Failed",
            Self::InvalidHandle => "InvalidHandle",
        }
    }
}

named!(Status);
