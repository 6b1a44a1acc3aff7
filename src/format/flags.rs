//! Words that hold a set of bits.

use std::{fmt, ops::BitOr};

use super::{Feature, Word, WordKind};

macro_rules! bit_sets {
    ($($(#[$meta:meta])* $type:ident { $($(#[$doc:meta])* $name:ident = $bit:literal $label:literal $feature:ident,)* })*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $type(u32);

        impl $type {
            $($(#[$doc])* pub const $name: Self = Self($bit);)*
            /// No bit.
            pub const NONE: Self = Self(0);
            /// Every bit.
            pub const ALL: Self = Self(0 $(| $bit)*);

            /// Whether any bit of `other` is set.
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// Each set bit, with the feature that brought it.
            pub fn bits(self) -> impl Iterator<Item = (Self, Feature)> {
                [$((Self::$name, Feature::$feature)),*].into_iter().filter(move |(bit, _)| self.intersects(*bit))
            }
        }

        impl Word for $type {
            const KIND: WordKind = WordKind::Bits(&[$(($bit, $label)),*]);

            #[inline]
            fn from_word(word: u32) -> Option<Self> {
                (word & !Self::ALL.0 == 0).then_some(Self(word))
            }

            #[inline]
            fn to_word(self) -> u32 {
                self.0
            }
        }

        impl BitOr for $type {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&Self::KIND.show(self.0))
            }
        }
    )*};
}

bit_sets! {
    /// The parts of the scene that a pass reads.
    SceneData {
        /// Meshes and instances.
        GEOMETRY = 1 "Geometry" Base,
        /// Materials.
        MATERIALS = 2 "Materials" Base,
        /// Lights.
        LIGHTS = 4 "Lights" Base,
    }

    /// The scene word: optional bindings that the kernel was compiled with.
    SceneFlags {
        /// The table for area lights.
        LTC_TABLE = 1 "LtcTable" SceneFlags,
        /// The buffer that reports failed rays.
        FAILURE_SUMMARY = 2 "FailureSummary" SceneFlags,
        /// A Light Transformer model, supplied by the host.
        LIGHT_TRANSFORMER = 4 "LightTransformer" LightTransformer,
        /// The atmosphere's sky texture.
        ATMOSPHERE_SKY = 8 "AtmosphereSky" Atmosphere,
        /// The atmosphere's aerial-perspective texture.
        AERIAL_PERSPECTIVE = 16 "AerialPerspective" Atmosphere,
    }
}
