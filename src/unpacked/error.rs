//! Why `package.json` could not be read.

use std::io;

/// The first mistake in `package.json`. It prints with control characters escaped.
#[derive(Debug, thiserror::Error)]
#[error("line {line}{}{field}: {problem}", if .field.is_empty() { "" } else { ", " })]
#[non_exhaustive]
pub struct ReadError {
    /// Its line, from 1.
    pub line: usize,
    /// Its field, such as `passes[1].depth_load`. It is empty for the file as a whole.
    pub field: String,
    /// What is wrong there.
    pub problem: Problem,
}

/// A kind of mistake in `package.json`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The file is in an encoding that cannot be told for sure.
    #[error("this is neither UTF-8 nor UTF-16 with a byte-order mark; save it as UTF-8")]
    Encoding,
    /// The file is not JSON.
    #[error("not valid JSON: {0}")]
    Syntax(String),
    /// The file is from a later release.
    #[error("schema {0} is newer than this release of lurgrt reads; upgrade it")]
    NewerSchema(u32),
    /// An object has a key that the schema lacks.
    #[error("unknown key; {hint}")]
    UnknownKey {
        /// The key that was likely meant, or all that there are.
        hint: String,
    },
    /// An object has a key twice.
    #[error("the key is given twice, first on line {first_line}")]
    DuplicateKey {
        /// Where it first stands.
        first_line: usize,
    },
    /// An object lacks a key that has no default.
    #[error("the key {0:?} is missing")]
    MissingKey(String),
    /// A value is of the wrong type, or out of range.
    #[error("found {found}, expected {expected}")]
    Value {
        /// The JSON text, shortened.
        found: String,
        /// What may stand there.
        expected: String,
    },
    /// A stated limit was passed.
    #[error("{0}")]
    TooLarge(String),
    /// A shader file could not be read.
    #[error("cannot read {name:?}: {cause}")]
    Shader {
        /// The file, within the folder.
        name: String,
        /// What the caller's reader answered.
        cause: io::Error,
    },
}
