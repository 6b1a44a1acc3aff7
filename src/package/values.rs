//! Small typed values that records hold.

use std::{fmt, num::NonZeroU32, str::FromStr};

use crate::format::{ABSENT, UnknownName, Word, WordKind};

macro_rules! indices {
    ($($(#[$meta:meta])* $type:ident $kind:ident;)*) => {$(
        $(#[$meta])*
        ///
        /// It may be out of range. `None` stands for [`ABSENT`].
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(NonZeroU32);

        impl $type {
            /// The index with this value, or `None` for [`ABSENT`] and anything larger.
            #[inline]
            pub const fn new(index: usize) -> Option<Self> {
                if index > ABSENT as usize {
                    return None;
                }
                // Stored one higher, so that `ABSENT` wraps to the niche that `None` takes.
                match NonZeroU32::new((index as u32).wrapping_add(1)) {
                    Some(stored) => Some(Self(stored)),
                    None => None,
                }
            }

            /// Its value.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl Word for Option<$type> {
            const KIND: WordKind = WordKind::$kind;

            #[inline]
            fn from_word(word: u32) -> Option<Self> {
                Some($type::new(word as usize))
            }

            #[inline]
            fn to_word(self) -> u32 {
                self.map_or(ABSENT, |id| id.0.get() - 1)
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($type))
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.index().fmt(f)
            }
        }
    )*};
}

indices! {
    /// An index into [`Package::resources`](super::Package::resources).
    ResourceId Resource;
    /// An index into [`Package::cameras`](super::Package::cameras).
    CameraId Index;
    /// The slot of the sampler that a texture is paired with.
    SamplerSlot Index;
}

macro_rules! plain_words {
    ($($(#[$meta:meta])* $type:ident $kind:ident;)*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(pub u32);

        impl Word for $type {
            const KIND: WordKind = WordKind::$kind;

            #[inline]
            fn from_word(word: u32) -> Option<Self> {
                Some(Self(word))
            }

            #[inline]
            fn to_word(self) -> u32 {
                self.0
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&Self::KIND.show(self.0))
            }
        }
    )*};
}

plain_words! {
    /// A flag word. The decoder takes any value, and admission only 0 and 1.
    Flag Flag;
    /// An index into [`Uniforms::bindings`](super::Uniforms::bindings).
    BindingId Number;
    /// Which of the kernel's programs a ray pass runs.
    RayProgram Number;
    /// The bits of a tone-mapping exposure, so that -0.0 survives. Either zero means no tone mapping.
    Exposure Float;
}

impl Flag {
    /// Not set.
    pub const NO: Self = Self(0);
    /// Set.
    pub const YES: Self = Self(1);

    /// Whether it is nonzero.
    pub const fn is_set(self) -> bool {
        self.0 != 0
    }

    /// Whether it is 0 or 1.
    pub const fn is_valid(self) -> bool {
        self.0 <= 1
    }
}

impl BindingId {
    /// Its value.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Exposure {
    /// No tone mapping.
    pub const OFF: Self = Self(0);

    /// The exposure with this value.
    pub const fn new(value: f32) -> Self {
        Self(value.to_bits())
    }

    /// Its value.
    pub const fn get(self) -> f32 {
        f32::from_bits(self.0)
    }

    /// Whether the pass is tone-mapped.
    pub fn is_on(self) -> bool {
        self.get() != 0.0
    }
}

/// A width and a height. It reads and prints as `1280x720`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Extent {
    /// The size along x.
    pub width: u32,
    /// The size along y.
    pub height: u32,
}

impl Extent {
    /// The extent of this size.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// Width times height.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.width, self.height))
    }
}

impl FromStr for Extent {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let sides = text.split_once(['x', 'X', '×']);
        let extent = sides.and_then(|(w, h)| Some(Self::new(w.trim().parse().ok()?, h.trim().parse().ok()?)));
        extent.ok_or_else(|| UnknownName::new(text, "a size in whole pixels, WIDTHxHEIGHT, such as 1280x720"))
    }
}

/// A SHA-256 digest that names something. It prints as 64 hex digits, and is no checksum of the package.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity(pub [u8; 32]);

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Identity({self})")
    }
}
