//! Why bytes could not be read or written.

use super::{Layout, Misfit};
use crate::diagnostic::{Code, Diagnostic};
use crate::format::{Status, Version};

/// The first fault in a file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DecodeError(Box<Diagnostic>);

impl DecodeError {
    #[cold]
    pub(super) fn locate(mut fault: Box<Diagnostic>, bytes: &[u8]) -> Self {
        if fault.offset.is_none() {
            Layout::of(bytes).locate(std::slice::from_mut(&mut fault));
        }
        Self(fault)
    }

    /// The kind of fault.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// What the engine's decoder answers.
    pub fn status(&self) -> Status {
        self.0.status.unwrap_or(Status::Malformed)
    }

    /// The field, the offset and the repair.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0
    }
}

impl From<DecodeError> for Diagnostic {
    fn from(error: DecodeError) -> Self {
        *error.0
    }
}

/// Why a package could not be written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// Writing would drop values.
    #[error("version {version} cannot hold {}", .misfits.iter().map(Misfit::to_string).collect::<Vec<_>>().join("; "))]
    DoesNotFit {
        /// The package's version.
        version: Version,
        /// Each value that it has no place for.
        misfits: Vec<Misfit>,
    },
    /// The bytes would not parse back.
    #[error("the package would not decode: {0}")]
    Undecodable(DecodeError),
}
