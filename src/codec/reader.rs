//! A cursor over the bytes that knows the version and names each field that it takes.

use std::fmt::Display;
use std::ops::Range;

use byteorder::{ByteOrder, LittleEndian};
use nom::{Parser, bytes::complete::take};

use super::Parsed;
use super::fault::{self, fail};
use crate::diagnostic::{Code, FieldPath};
use crate::format::{Feature, Retired, Version, Word, WordKind};
use crate::package::Identity;

pub(super) const WORD: usize = size_of::<u32>();

/// What a run of bytes holds.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Content {
    Words(WordKind),
    Text,
    Digest,
    Artifact,
    Padding,
}

/// Watches the parser. `()` watches nothing and costs nothing.
pub(crate) trait Observer {
    /// Whether [`Self::field`] does anything.
    const WANTS_FIELDS: bool = false;

    /// Hears of each field, before its value is checked.
    #[inline(always)]
    fn field(&mut self, _path: FieldPath, _offset: usize, _length: usize, _content: Content) {}

    /// How many bytes at the start of `rest` make a text shader of the declared length.
    #[inline(always)]
    fn text_length(&self, _rest: &[u8], declared: usize) -> usize {
        declared
    }
}

impl Observer for () {}

pub(super) struct Reader<'a, O> {
    rest: &'a [u8],
    file_length: usize,
    observer: O,
    /// The newest format of the engine to answer for.
    pub engine: Option<Version>,
    pub version: Version,
}

impl<'a, O: Observer> Reader<'a, O> {
    pub fn new(bytes: &'a [u8], engine: Option<Version>, observer: O) -> Self {
        Self { rest: bytes, file_length: bytes.len(), observer, engine, version: Version::OLDEST }
    }

    #[inline(always)]
    pub fn has(&self, feature: Feature) -> bool {
        self.version.has(feature)
    }

    #[inline(always)]
    pub fn offset(&self) -> usize {
        self.file_length - self.rest.len()
    }

    #[inline(always)]
    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// Room for `count` records, but never for more than the rest of the file could hold.
    #[inline(always)]
    pub fn list<T>(&self, count: usize, least_words: usize) -> Vec<T> {
        Vec::with_capacity(if count * least_words * WORD <= self.rest.len() { count } else { 0 })
    }

    /// Takes bytes without telling the observer.
    ///
    /// If too few are left, `cut` is given their number, and names the field that is cut and its place among them.
    #[inline(always)]
    fn take(&mut self, length: usize, cut: impl FnOnce(usize) -> (FieldPath, Range<usize>)) -> Parsed<&'a [u8]> {
        let Ok((rest, taken)) = take::<_, _, ()>(length).parse_complete(self.rest) else {
            let (file_length, offset) = (self.file_length, self.offset());
            return fail(move || {
                let (path, place) = cut(file_length - offset);
                fault::truncated(path, offset + place.start, place.len(), file_length)
            });
        };
        self.rest = rest;
        Ok(taken)
    }

    /// Takes `count` words at once. `field` names each by its position.
    #[inline(always)]
    pub fn words(
        &mut self,
        count: usize,
        field: impl Fn(usize) -> (FieldPath, WordKind) + Copy,
    ) -> Parsed<&'a [[u8; WORD]]> {
        if O::WANTS_FIELDS {
            for position in 0..count.min(self.rest.len() / WORD) {
                let (path, kind) = field(position);
                self.observer.field(path, self.offset() + position * WORD, WORD, Content::Words(kind));
            }
        }
        let cut = move |left: usize| {
            let position = left / WORD;
            (field(position).0, position * WORD..(position + 1) * WORD)
        };
        Ok(self.take(count * WORD, cut)?.as_chunks().0)
    }

    #[inline(always)]
    pub fn bytes(&mut self, length: usize, path: FieldPath, content: Content) -> Parsed<&'a [u8]> {
        let offset = self.offset();
        let bytes = self.take(length, move |_| (path, 0..length))?;
        self.observer.field(path, offset, length, content);
        Ok(bytes)
    }

    /// A word, not yet checked against its kind.
    #[inline(always)]
    pub fn word(&mut self, path: impl Into<FieldPath>, kind: WordKind) -> Parsed<u32> {
        Ok(LittleEndian::read_u32(self.bytes(WORD, path.into(), Content::Words(kind))?))
    }

    #[inline(always)]
    pub fn number(&mut self, path: impl Into<FieldPath>) -> Parsed<u32> {
        self.word(path, WordKind::Number)
    }

    #[inline(always)]
    pub fn value<T: Word>(&mut self, path: impl Into<FieldPath>) -> Parsed<T> {
        let path = path.into();
        fault::typed(self.word(path, T::KIND)?, path)
    }

    #[inline(always)]
    pub fn identity(&mut self, path: impl Into<FieldPath>) -> Parsed<Identity> {
        let mut identity = Identity::default();
        identity.0.copy_from_slice(self.bytes(size_of::<Identity>(), path.into(), Content::Digest)?);
        Ok(identity)
    }

    /// A name, and its padding.
    #[inline(always)]
    pub fn text(&mut self, length: usize, path: FieldPath) -> Parsed<&'a [u8]> {
        self.padded(length, padding_after(length), path, Content::Text)
    }

    /// A shader, and its padding.
    #[inline(always)]
    pub fn artifact(&mut self, length: usize, is_text: bool, path: FieldPath) -> Parsed<&'a [u8]> {
        let stored = if is_text { self.observer.text_length(self.rest, length) } else { length };
        self.padded(stored, padding_after(length), path, Content::Artifact)
    }

    #[inline(always)]
    fn padded(&mut self, length: usize, padding: usize, path: FieldPath, content: Content) -> Parsed<&'a [u8]> {
        let offset = self.offset();
        let padded = self.take(length + padding, move |_| (path, 0..length + padding))?;
        self.observer.field(path, offset, length, content);
        if padding != 0 {
            self.observer.field(path, offset + length, padding, Content::Padding);
        }
        // The padding is the top of the last word.
        let last_word = padded.last_chunk().map_or(0, |word| u32::from_le_bytes(*word));
        if last_word <= u32::MAX >> (8 * padding) {
            return Ok(&padded[..length]);
        }
        fail(move || {
            let first = padded[length..].iter().take_while(|byte| **byte == 0).count();
            let message = format_args!("the padding after {path} is not zero");
            Code::NONZERO_PADDING.at(path, message, format_args!("{:02x?}", &padded[length..])).at_byte(length + first)
        })
    }

    /// Refuses a value that is newer than the file.
    #[inline(always)]
    pub fn require(&self, feature: Feature, path: FieldPath, value: impl Display) -> Parsed<()> {
        let version = self.version;
        if version.has(feature) {
            return Ok(());
        }
        fail(move || fault::too_new(Code::VALUE_TOO_NEW, path, &value, feature, version))
    }

    /// Refuses retired content, unless the engine predates its retirement.
    #[inline(always)]
    pub fn meet_retired(&self, retired: Retired, path: FieldPath) -> Parsed<()> {
        let (replacement, version) = (retired.replaced_by(), self.version);
        if !self.engine.is_some_and(|engine| engine.has(replacement)) {
            return Ok(());
        }
        fail(move || {
            let message = format_args!("{} was retired in format {}", retired.summary(), replacement.since());
            Code::RETIRED_CONTENT.at(path, message, format_args!("a version-{version} package that uses it"))
        })
    }
}

/// Overwrites the start of `words`, one by one: a copy of unknown length is a call, and reading it back stalls.
#[inline(always)]
pub(super) fn copy_words(stored: &[[u8; WORD]], words: &mut [u32]) {
    for (position, word) in words.iter_mut().enumerate() {
        *word = stored.get(position).map_or(*word, |bytes| u32::from_le_bytes(*bytes));
    }
}

#[inline(always)]
pub(super) const fn padding_after(length: usize) -> usize {
    length.wrapping_neg() % WORD
}
