//! A cursor over the bytes that knows the version and names each field that it takes.

use std::fmt::Display;

use nom::{Parser, bytes::complete::take, number::complete::le_u32};

use super::Parsed;
use crate::diagnostic::{Code, Diagnostic, FieldPath};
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

    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// Room for `count` records, but never for more than the rest of the file could hold.
    #[inline(always)]
    pub fn list<T>(&self, count: usize, least_words: usize) -> Vec<T> {
        Vec::with_capacity(count.min(self.rest.len() / (least_words * WORD)))
    }

    /// Takes `count` words at once, or nothing. The caller [notes](Self::note) the fields in them.
    #[inline(always)]
    pub fn try_words(&mut self, count: usize) -> Option<&'a [[u8; WORD]]> {
        self.try_take(count * WORD).map(|bytes| bytes.as_chunks().0)
    }

    #[inline(always)]
    fn try_take(&mut self, length: usize) -> Option<&'a [u8]> {
        let (rest, taken) = take::<_, _, ()>(length).parse_complete(self.rest).ok()?;
        self.rest = rest;
        Some(taken)
    }

    #[inline(always)]
    pub fn note(&mut self, path: FieldPath, offset: usize, length: usize, content: Content) {
        self.observer.field(path, offset, length, content);
    }

    /// Runs a loop of notes only if they are heard.
    #[inline(always)]
    pub fn note_with(&mut self, notes: impl FnOnce(&mut Self)) {
        if O::WANTS_FIELDS {
            notes(self);
        }
    }

    #[inline(always)]
    pub fn bytes(&mut self, length: usize, path: FieldPath, content: Content) -> Parsed<&'a [u8]> {
        let offset = self.offset();
        let bytes = self.try_take(length).ok_or_else(|| self.truncated(path, length))?;
        self.note(path, offset, length, content);
        Ok(bytes)
    }

    /// A word, not yet checked against its kind.
    #[inline(always)]
    pub fn word(&mut self, path: impl Into<FieldPath>, kind: WordKind) -> Parsed<u32> {
        let (path, offset) = (path.into(), self.offset());
        let (rest, word) = le_u32::<_, ()>(self.rest).map_err(|_| self.truncated(path, WORD))?;
        self.rest = rest;
        self.note(path, offset, WORD, Content::Words(kind));
        Ok(word)
    }

    #[inline(always)]
    pub fn number(&mut self, path: impl Into<FieldPath>) -> Parsed<u32> {
        self.word(path, WordKind::Number)
    }

    #[inline(always)]
    pub fn value<T: Word>(&mut self, path: impl Into<FieldPath>) -> Parsed<T> {
        let path = path.into();
        typed(self.word(path, T::KIND)?, path)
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
        let text = self.bytes(length, path, Content::Text)?;
        self.padding(length, path)?;
        Ok(text)
    }

    /// A shader, and its padding.
    #[inline(always)]
    pub fn artifact(&mut self, length: usize, is_text: bool, path: FieldPath) -> Parsed<&'a [u8]> {
        let stored = if is_text { self.observer.text_length(self.rest, length) } else { length };
        let artifact = self.bytes(stored, path, Content::Artifact)?;
        self.padding(length, path)?;
        Ok(artifact)
    }

    #[inline(always)]
    fn padding(&mut self, length: usize, path: FieldPath) -> Parsed<()> {
        let count = padding_after(length);
        if count == 0 {
            return Ok(());
        }
        let padding = self.bytes(count, path, Content::Padding)?;
        // At most three bytes, so these three cover them with no loop.
        if padding[0] | padding[count / 2] | padding[count - 1] == 0 {
            return Ok(());
        }
        let first = padding.iter().take_while(|byte| **byte == 0).count();
        let message = format_args!("the padding after {path} is not zero");
        fail(Code::NONZERO_PADDING.at(path, message, format_args!("{padding:02x?}")).at_byte(length + first))
    }

    #[cold]
    pub fn truncated(&self, path: FieldPath, needed: usize) -> Box<Diagnostic> {
        let message = format_args!("the file is cut short: it ends after {} bytes, in {path}", self.file_length);
        let fault = Code::TRUNCATED.at(path, message, format_args!("{} more bytes", self.rest.len()));
        Box::new(Diagnostic { offset: Some(self.offset()), length: self.rest.len(), ..fault.expecting(needed) })
    }

    /// Refuses a value that is newer than the file.
    #[inline(always)]
    pub fn require(&self, feature: Feature, path: FieldPath, value: impl Display) -> Parsed<()> {
        if self.has(feature) { Ok(()) } else { fail(too_new(Code::VALUE_TOO_NEW, path, &value, feature, self.version)) }
    }

    /// Refuses retired content, unless the engine predates its retirement.
    #[cold]
    pub fn meet_retired(&self, retired: Retired, path: FieldPath) -> Parsed<()> {
        let replacement = retired.replaced_by();
        if !self.engine.is_some_and(|engine| engine.has(replacement)) {
            return Ok(());
        }
        let message = format_args!("{} was retired in format {}", retired.summary(), replacement.since());
        fail(Code::RETIRED_CONTENT.at(path, message, format_args!("a version-{} package that uses it", self.version)))
    }
}

pub(super) const fn padding_after(length: usize) -> usize {
    length.wrapping_neg() % WORD
}

#[cold]
pub(super) fn fail<T>(fault: Diagnostic) -> Parsed<T> {
    Err(Box::new(fault))
}

#[inline(always)]
pub(super) fn typed<T: Word>(word: u32, path: FieldPath) -> Parsed<T> {
    T::from_word(word).ok_or_else(|| unknown_value(path, word, T::KIND))
}

#[cold]
pub(super) fn unknown_value(path: FieldPath, word: u32, kind: WordKind) -> Box<Diagnostic> {
    let message = format_args!("{path} has a value that no version defines");
    Box::new(Code::UNKNOWN_VALUE.at(path, message, word).expecting(kind.expected()))
}

#[cold]
pub(super) fn too_new(code: Code, path: FieldPath, value: &dyn Display, feature: Feature, file: Version) -> Diagnostic {
    let since = feature.since();
    code.at(path, format_args!("{value} needs version {since}, and the file is version {file}"), value)
        .with_help(format_args!("write the package as version {since} or later"))
}

/// Refuses a number unless `in_range` holds.
#[inline(always)]
pub(super) fn check_range(in_range: bool, path: FieldPath, value: impl Display, range: impl Display) -> Parsed<()> {
    #[cold]
    fn fault(path: FieldPath, value: &dyn Display, range: &dyn Display) -> Parsed<()> {
        fail(Code::VALUE_OUT_OF_RANGE.at(path, format_args!("{path} is out of range"), value).expecting(range))
    }
    if in_range { Ok(()) } else { fault(path, &value, &range) }
}

#[inline(always)]
pub(super) fn check_at_most(value: u32, most: u32, path: FieldPath) -> Parsed<()> {
    if value <= most { Ok(()) } else { check_range(false, path, value, format_args!("at most {most}")) }
}

/// Bytes that should have been a name, quoted and escaped.
pub(super) fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii())
}
