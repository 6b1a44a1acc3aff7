//! One description per fixed-size record: each field's name, position, type and first version.
//!
//! The reader, the writer, the hex view, the converter, the differ and the editable form all follow from it.

use std::{fmt::Debug, hash::Hash};

use crate::format::{Feature, Version, WordKind};

/// The description of one field of a [`Record`].
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct FieldInfo {
    /// Its name in the model, in field paths and in JSON.
    pub name: &'static str,
    /// Its position in the record, in words.
    pub position: usize,
    /// What its word means.
    pub kind: WordKind,
    /// The feature from which it is stored.
    pub feature: Feature,
    /// The word that earlier versions imply. Two fields of a ray pass differ: see [`super::Coverage`].
    pub implied: u32,
    /// One line on what it is.
    pub summary: &'static str,
}

/// Names one field of a [`Record`].
pub trait Field: Copy + Debug + Eq + Hash + 'static {
    /// Every field, in stored order.
    const ALL: &'static [Self];

    /// Its description.
    fn info(self) -> &'static FieldInfo;

    /// How many words the record has in this version. Versions only append fields.
    fn stored_words(version: Version) -> usize;
}

/// A record of words, whose fields can be visited without naming them.
///
/// ```
/// use lurgrt::package::{Field, Pass, PassField, Record};
///
/// let pass = Pass::default();
/// let names: Vec<_> = PassField::ALL.iter().map(|field| field.info().name).collect();
/// assert_eq!(names[..2], ["technique", "camera"]);
/// assert_eq!(pass.show(PassField::DepthLoad), "Clear");
/// ```
pub trait Record: Default {
    /// The enum of its fields.
    type Field: Field;
    /// All of its words, as the newest version stores them.
    type Words: Copy + AsRef<[u32]> + AsMut<[u32]>;
    /// The words that stand in for fields that a version does not store.
    const IMPLIED: Self::Words;

    /// Builds the record.
    ///
    /// # Errors
    /// Names the first field whose word has no meaning.
    fn from_words(words: &Self::Words) -> Result<Self, Self::Field>;

    /// The word of one field.
    fn word(&self, field: Self::Field) -> u32;

    /// Sets one field. Returns `false`, and changes nothing, if the word has no meaning there.
    fn set_word(&mut self, field: Self::Field, word: u32) -> bool;

    /// All of its words.
    fn to_words(&self) -> Self::Words;

    /// One field in readable form.
    fn show(&self, field: Self::Field) -> String {
        field.info().kind.show(self.word(field))
    }
}

/// Declares a record. A row is `position Variant name: Type, first feature, implied word;`.
///
/// Members after `beside` are stored elsewhere in the file.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $record:ident $(<$life:lifetime>)?, $fields:ident {
            $(#[doc = $doc:literal] $position:literal $variant:ident $name:ident: $type:ty, $feature:ident, $implied:expr;)*
        }
        $(beside { $($(#[$other_meta:meta])* $other:ident: $other_type:ty = $other_value:expr;)* })?
    ) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct $record $(<$life>)? {
            $(#[doc = $doc] pub $name: $type,)*
            $($($(#[$other_meta])* pub $other: $other_type,)*)?
        }

        #[doc = concat!("A field of [`", stringify!($record), "`].")]
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $fields {
            $(#[doc = $doc] $variant,)*
        }

        const _: () = {
            use $crate::format::{Feature, Version, Word};
            use $crate::package::{Field, FieldInfo, Record};

            const INFO: &[FieldInfo] = &[$(FieldInfo {
                name: stringify!($name),
                position: $position,
                kind: <$type as Word>::KIND,
                feature: Feature::$feature,
                implied: $implied,
                summary: $doc.trim_ascii(),
            }),*];
            const WORDS: usize = INFO[INFO.len() - 1].position + 1;

            impl Field for $fields {
                const ALL: &'static [Self] = &[$(Self::$variant),*];

                #[inline]
                fn info(self) -> &'static FieldInfo {
                    &INFO[self as usize]
                }

                #[inline]
                fn stored_words(version: Version) -> usize {
                    $(if !version.has(Feature::$feature) { return $position; })*
                    WORDS
                }
            }

            impl $(<$life>)? Record for $record $(<$life>)? {
                type Field = $fields;
                type Words = [u32; WORDS];
                const IMPLIED: Self::Words = {
                    let mut words = [0; WORDS];
                    $(words[$position] = $implied;)*
                    words
                };

                #[inline(always)]
                fn from_words(words: &Self::Words) -> Result<Self, $fields> {
                    Ok(Self {
                        $($name: Word::from_word(words[$position]).ok_or($fields::$variant)?,)*
                        $($($other: $other_value,)*)?
                    })
                }

                fn word(&self, field: $fields) -> u32 {
                    match field { $($fields::$variant => self.$name.to_word()),* }
                }

                fn set_word(&mut self, field: $fields, word: u32) -> bool {
                    match field {
                        $($fields::$variant => Word::from_word(word).map(|value| self.$name = value).is_some()),*
                    }
                }

                #[inline]
                fn to_words(&self) -> Self::Words {
                    let mut words = [0; WORDS];
                    $(words[$position] = self.$name.to_word();)*
                    words
                }
            }

            /// Every field holds its implied value.
            impl $(<$life>)? Default for $record $(<$life>)? {
                fn default() -> Self {
                    Self::from_words(&Self::IMPLIED).expect("implied words have a meaning")
                }
            }
        };
    };
}
pub(super) use record;
