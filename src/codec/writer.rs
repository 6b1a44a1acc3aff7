//! Puts words and padded strings into a buffer, or only counts them.

use byteorder::{ByteOrder, LittleEndian};

use super::reader::{WORD, padding_after};
use crate::format::{Feature, Version, Word};

pub(super) trait Sink {
    fn put(&mut self, bytes: &[u8]);
}

impl Sink for Vec<u8> {
    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }
}

/// Measures a package with the code that writes it, so that the buffer is allocated once.
#[derive(Default)]
pub(super) struct ByteCount(pub usize);

impl Sink for ByteCount {
    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }
}

pub(super) struct Writer<S> {
    sink: S,
    pub version: Version,
}

impl<S: Sink> Writer<S> {
    pub fn new(sink: S, version: Version) -> Self {
        Self { sink, version }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.version.has(feature)
    }

    pub fn word(&mut self, value: impl Word) {
        let mut bytes = [0; WORD];
        LittleEndian::write_u32(&mut bytes, value.to_word());
        self.sink.put(&bytes);
    }

    pub fn words<T: Word>(&mut self, values: &[T]) {
        values.iter().for_each(|value| self.word(*value));
    }

    /// A count or a length. One too large for a word saturates, which every decoder refuses.
    pub fn length(&mut self, length: usize) {
        self.word(u32::try_from(length).unwrap_or(u32::MAX));
    }

    pub fn padded(&mut self, bytes: &[u8]) {
        self.sink.put(bytes);
        self.sink.put(&[0; WORD][..padding_after(bytes.len())]);
    }

    /// A length, then the padded text.
    pub fn name(&mut self, name: &str) {
        self.length(name.len());
        self.padded(name.as_bytes());
    }

    pub fn finish(self) -> S {
        self.sink
    }
}
