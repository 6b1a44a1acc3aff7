//! The stored word, and how typed values map onto it.

use std::fmt::Display;

/// The word that stands for "no index". The model has `None` in its place.
pub const ABSENT: u32 = u32::MAX;

/// A value that is stored as one little-endian `u32`.
pub trait Word: Copy {
    /// How to show the word to people.
    const KIND: WordKind;

    /// The value that a word stands for, or `None` if no version has one.
    fn from_word(word: u32) -> Option<Self>;

    /// The word to store.
    fn to_word(self) -> u32;
}

/// What a word means, so that views of a record need no code per field.
#[derive(Debug, Clone, Copy)]
pub enum WordKind {
    /// A count, a size or a slot.
    Number,
    /// An index into the resource table, or [`ABSENT`].
    Resource,
    /// Any other index, or [`ABSENT`].
    Index,
    /// The bits of an `f32`.
    Float,
    /// 0 or 1. Some flags decode with other values, which admission then refuses.
    Flag,
    /// One of these named words.
    Choice(&'static [(u32, &'static str)]),
    /// Any of these named bits.
    Bits(&'static [(u32, &'static str)]),
}

impl WordKind {
    /// The word in readable form. A word with no meaning shows as a number.
    pub fn show(self, word: u32) -> String {
        match self {
            Self::Resource | Self::Index if word == ABSENT => "absent".into(),
            Self::Float => format!("{:?}", f32::from_bits(word)),
            Self::Flag if word <= 1 => (word == 1).to_string(),
            Self::Choice(names) => {
                names.iter().find(|(value, _)| *value == word).map_or_else(|| word.to_string(), |(_, n)| (*n).into())
            }
            Self::Bits(_) if word == 0 => "none".into(),
            Self::Bits(names) => {
                let unnamed = names.iter().fold(word, |rest, (bit, _)| rest & !bit);
                let named = names.iter().filter(|(bit, _)| word & bit != 0).map(|(_, name)| (*name).to_owned());
                named.chain((unnamed != 0).then(|| format!("{unnamed:#x}"))).collect::<Vec<_>>().join(" | ")
            }
            _ => word.to_string(),
        }
    }

    /// The words that have a meaning, as a phrase.
    pub fn expected(self) -> String {
        match self {
            Self::Flag => "0 or 1".into(),
            Self::Choice([(first, _), .., (last, _)]) if last - first > 8 && *last < 256 => {
                format!("{first} to {last}")
            }
            Self::Choice(names) | Self::Bits(names) => {
                let list: Vec<_> = names.iter().map(|(word, name)| format!("{word} ({name})")).collect();
                let how_many = if matches!(self, Self::Bits(_)) { "a sum" } else { "one" };
                format!("{how_many} of {}", list.join(", "))
            }
            _ => "any word".into(),
        }
    }
}

impl Word for u32 {
    const KIND: WordKind = WordKind::Number;

    #[inline]
    fn from_word(word: u32) -> Option<Self> {
        Some(word)
    }

    #[inline]
    fn to_word(self) -> u32 {
        self
    }
}

impl Word for bool {
    const KIND: WordKind = WordKind::Flag;

    #[inline]
    fn from_word(word: u32) -> Option<Self> {
        (word <= 1).then_some(word == 1)
    }

    #[inline]
    fn to_word(self) -> u32 {
        self.into()
    }
}

/// Text that names no value of the type asked for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct UnknownName {
    text: String,
    expected: String,
}

impl UnknownName {
    pub(crate) fn new(text: &str, expected: impl Into<String>) -> Self {
        Self { text: text.chars().take(80).collect(), expected: expected.into() }
    }

    /// Finds the value that `text` names, ignoring letter case, hyphens and underscores.
    pub(crate) fn find<T: Display>(text: &str, values: impl Iterator<Item = T> + Clone) -> Result<T, Self> {
        let key = |name: &str| name.trim().replace(['-', '_'], "").to_ascii_lowercase();
        let wanted = key(text);
        values.clone().find(|value| key(&value.to_string()) == wanted).ok_or_else(|| {
            let names: Vec<_> = values.map(|value| value.to_string()).collect();
            Self::new(text, format!("one of {}", names.join(", ")))
        })
    }
}

/// Implements `Display` and `FromStr` for a type with `name` and `ALL`.
macro_rules! named {
    ($type:ident) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::format::UnknownName;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::format::UnknownName::find(text, Self::ALL.iter().copied())
            }
        }
    };
}
pub(super) use named;

/// Completes a `u8` newtype whose values are the positions in a list of names.
macro_rules! numbered {
    ($type:ident, $names:ident) => {
        impl $type {
            /// Every value, in rising order.
            pub const ALL: [Self; $names.len()] = {
                let (mut all, mut index) = ([Self(0); $names.len()], 0);
                while index < all.len() {
                    all[index] = Self(index as u8);
                    index += 1;
                }
                all
            };

            /// The name used in reports and in `spec/`.
            pub const fn name(self) -> &'static str {
                $names[self.index()]
            }

            /// Its position in [`Self::ALL`], which is also its word.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl $crate::format::Word for $type {
            const KIND: $crate::format::WordKind = $crate::format::WordKind::Choice(&{
                let (mut choices, mut index) = ([(0, ""); $names.len()], 0);
                while index < choices.len() {
                    choices[index] = (index as u32, $names[index]);
                    index += 1;
                }
                choices
            });

            #[inline]
            fn from_word(word: u32) -> Option<Self> {
                (word < $names.len() as u32).then_some(Self(word as u8))
            }

            #[inline]
            fn to_word(self) -> u32 {
                self.0.into()
            }
        }

        $crate::format::word::named!($type);
    };
}
pub(super) use numbered;
