//! Settings files in TOML, at a cost in proportion to their size.

use serde::de::DeserializeOwned;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::decode_text;
use crate::diagnostic::{excerpt, printable};

/// The parser spends over a kilobyte on each table, and two bytes of text can open one.
const MOST_OPENINGS: usize = 64;

/// Why a TOML file could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TomlError {
    /// It has a zero byte, as UTF-16 with no byte-order mark does.
    #[error("this is not a text file, or it is UTF-16 with no byte-order mark; save it as UTF-8")]
    NotText,
    /// It nests far more than any settings do.
    #[error("the file has over {MOST_OPENINGS} tables, arrays and dots in keys, and no settings need that many")]
    TooManyTables,
    /// A line is not TOML, or not the TOML that is wanted.
    #[error("line {line}, `{text}`: {problem}")]
    Line {
        /// Its number, from 1.
        line: usize,
        /// Its start, with invisible characters escaped.
        text: String,
        /// What the TOML parser says.
        problem: String,
    },
}

/// Reads a TOML file in any encoding that [`decode_text`] takes.
///
/// # Errors
/// If it is not TOML of the shape of `T`.
pub fn read_toml<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, TomlError> {
    let text = decode_text(bytes);
    if text.contains('\0') {
        return Err(TomlError::NotText);
    }
    let opens = |kind| matches!(kind, TokenKind::Dot | TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket);
    if Source::new(&text).lex().filter(|token| opens(token.kind())).nth(MOST_OPENINGS).is_some() {
        return Err(TomlError::TooManyTables);
    }
    toml::from_str(&text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = before.filter(|byte| *byte == b'\n').count() + 1;
        TomlError::Line {
            line,
            text: excerpt(text.lines().nth(line - 1).unwrap_or_default()),
            problem: printable(error.message()),
        }
    })
}
