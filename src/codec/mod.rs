//! Bytes to model and back. Each file holds one section's reader and writer side by side.
//!
//! Start from [`Package::parse`] and [`Package::to_bytes`]. A [`Layout`] says where each field lies.

mod error;
mod fault;
mod file;
mod header;
mod layout;
mod misfit;
mod name;
mod pass;
mod ray;
mod reader;
mod record;
mod retired;
mod stage;
mod stage_groups;
mod stage_names;
mod tail;
mod textures;
mod writer;

pub use error::{DecodeError, WriteError};
pub use header::peek;
pub use layout::{Layout, Span};
pub use misfit::Misfit;
pub(crate) use name::is_word;
pub(crate) use reader::Observer;

use crate::diagnostic::{Code, Diagnostic};
use crate::format::{Magic, Version};
use crate::package::Package;
use writer::{ByteCount, Writer};

/// The first fault, not yet located. It is boxed to keep every result on the fast path small.
type Parsed<T> = Result<T, Box<Diagnostic>>;

impl<'a> Package<'a> {
    /// Reads a package of any version, borrowing its names and artifacts from `bytes`.
    ///
    /// [Retired](crate::format::Retired) content is read too; [`parse_as_engine`](Self::parse_as_engine) refuses it.
    /// Time and memory do not depend on the size of the artifacts.
    ///
    /// # Errors
    /// The first fault that today's engine meets, with the status that it gives.
    ///
    /// ```
    /// let error = lurgrt::Package::parse(b"LURG").unwrap_err();
    /// assert_eq!((error.code(), error.status()), (lurgrt::Code::TRUNCATED, lurgrt::Status::Malformed));
    /// ```
    pub fn parse(bytes: &'a [u8]) -> Result<Self, DecodeError> {
        decode(bytes, Some(Version::NEWEST), (), |fault| {
            // The engine stops at retired content, so that stays the error even if another fault follows it.
            let retired = (fault.code == Code::RETIRED_CONTENT).then(|| observe(bytes, ())).flatten();
            retired.ok_or_else(|| DecodeError::locate(fault, bytes))
        })
    }

    /// Reads a package as the decoder of an engine whose newest format is `engine` does.
    ///
    /// # Errors
    /// The first fault that this engine meets, a newer version and content that it has retired included.
    pub fn parse_as_engine(bytes: &'a [u8], engine: Version) -> Result<Self, DecodeError> {
        decode(bytes, Some(engine), (), |fault| Err(DecodeError::locate(fault, bytes)))
    }

    /// Writes the package in its own version. A parsed package gives back the bytes that it came from.
    ///
    /// # Errors
    /// If the version has no place for some value, or the result would not parse back. No field is ever dropped.
    pub fn to_bytes(&self) -> Result<Vec<u8>, WriteError> {
        let bytes = self.to_bytes_unchecked()?;
        decode(&bytes, None, (), |fault| Err(WriteError::Undecodable(DecodeError::locate(fault, &bytes))))?;
        Ok(bytes)
    }

    /// Writes the package even if no decoder would take the result, to craft bad files for tests.
    ///
    /// # Errors
    /// If the version has no place for some value.
    pub fn to_bytes_unchecked(&self) -> Result<Vec<u8>, WriteError> {
        let misfits = self.misfits(self.version);
        if !misfits.is_empty() {
            return Err(WriteError::DoesNotFit { version: self.version, misfits });
        }
        let mut writer = Writer::new(Vec::with_capacity(self.encoded_len()), self.version);
        file::write(&mut writer, self);
        Ok(writer.finish())
    }

    /// How many bytes the package takes in its own version.
    pub fn encoded_len(&self) -> usize {
        let mut writer = Writer::new(ByteCount::default(), self.version);
        file::write(&mut writer, self);
        writer.finish().0
    }
}

/// The one parser. With no `engine`, it takes retired content.
#[inline(always)]
fn decode<'a, E>(
    bytes: &'a [u8],
    engine: Option<Version>,
    observer: impl Observer,
    on_fault: impl FnOnce(Box<Diagnostic>) -> Result<Package<'a>, E>,
) -> Result<Package<'a>, E> {
    let mut package = Package::new(Magic::Runtime, Version::OLDEST);
    match file::read(bytes, engine, observer, &mut package) {
        Ok(()) => Ok(package),
        Err(fault) => on_fault(fault),
    }
}

/// Parses with an observer, retired content included, when the fault is of no interest.
pub(crate) fn observe(bytes: &[u8], observer: impl Observer) -> Option<Package<'_>> {
    decode(bytes, None, observer, Err).ok()
}
