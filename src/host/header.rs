//! The host's interface identity, from its generated C++ header or from hex digits.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_until, take_while};
use nom::character::complete::{char, digit1, hex_digit1, multispace1, one_of};
use nom::combinator::opt;
use nom::multi::{many0_count, many1_count, separated_list0};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::decode_text;
use crate::package::Identity;

const NAME: &str = "INTERFACE_IDENTITY";

/// Why no identity could be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IdentityError {
    /// The text is not 64 hex digits.
    #[error("an identity is 64 hex digits, and this is not: {0}")]
    Hex(String),
    /// The header has no such array.
    #[error("the header does not define {NAME}; pass the <NAME>.h that the graph's build generated")]
    Missing,
    /// The header has a zero byte, as UTF-16 with no byte-order mark does.
    #[error("this is not a text file, or it is UTF-16 with no byte-order mark; pass the generated header, as UTF-8")]
    NotText,
    /// The array is cut short, or holds something other than byte values.
    #[error("line {line}: {NAME} is not a braced list of byte values")]
    Syntax {
        /// The line of the array's name.
        line: usize,
    },
    /// The array has another length.
    #[error("line {line}: {NAME} has {count} values, not 32")]
    Length {
        /// The line of the array's name.
        line: usize,
        /// How many values it has.
        count: usize,
    },
    /// Two arrays disagree.
    #[error("line {line}: {NAME} is defined again, with another value; pass the header of one graph")]
    Ambiguous {
        /// The line of the second one's name.
        line: usize,
    },
}

/// Reads 64 hex digits, in either case and with an optional `0x`.
///
/// # Errors
/// If the text is anything else.
pub fn identity_from_hex(text: &str) -> Result<Identity, IdentityError> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").unwrap_or(text);
    let mut identity = Identity::default();
    hex::decode_to_slice(digits, &mut identity.0).map_err(|error| {
        IdentityError::Hex(match error {
            hex::FromHexError::InvalidHexCharacter { index, .. } => format!("character {} is no hex digit", index + 1),
            _ => format!("it has {} characters", digits.chars().count()),
        })
    })?;
    Ok(identity)
}

/// Reads the `INTERFACE_IDENTITY` array of a generated header, in time linear in its length.
///
/// Comments, strings and mere uses of the name are passed over.
///
/// # Errors
/// If the header does not define one identity of 32 bytes.
///
/// ```
/// let header = std::fs::read("corpus/samples/host/DeferredGraph.h")?;
/// assert!(lurgrt::host::identity_from_header(&header)?.to_string().starts_with("7c90fffb"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn identity_from_header(bytes: &[u8]) -> Result<Identity, IdentityError> {
    let text = decode_text(bytes);
    let (mut rest, mut found) = (&*text, None);
    while !rest.is_empty() {
        let (after, token) = next_token(rest);
        let line = || text[..text.len() - rest.len()].lines().count().max(1);
        if token == NAME && opens_list(after).is_ok() {
            let (_, values) = byte_list(after).map_err(|_| IdentityError::Syntax { line: line() })?;
            let count = values.len();
            let identity = Identity(values.try_into().map_err(|_| IdentityError::Length { line: line(), count })?);
            if found.replace(identity).is_some_and(|earlier| earlier != identity) {
                return Err(IdentityError::Ambiguous { line: line() });
            }
        }
        rest = after;
    }
    found.ok_or(if text.contains('\0') { IdentityError::NotText } else { IdentityError::Missing })
}

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Splits off a comment, a string, a word or one other character. An unclosed comment or raw string takes the rest.
fn next_token(text: &str) -> (&str, &str) {
    let through =
        |skip: usize, closing: &str| text[skip..].find(closing).map_or(text.len(), |at| skip + at + closing.len());
    let length = match text.as_bytes() {
        [b'/', b'/', ..] => text.find(['\n', '\r']).unwrap_or(text.len()),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'R', b'"', ..] => match text[2..].bytes().take(17).position(|byte| byte == b'(') {
            Some(delimiter) => through(3 + delimiter, &format!("){}\"", &text[2..2 + delimiter])),
            None => 1,
        },
        [b'"', ..] => string_length(text),
        _ => match text.find(|character| !is_word(character)) {
            Some(0) => text.chars().next().map_or(0, char::len_utf8),
            end => end.unwrap_or(text.len()),
        },
    };
    (&text[length..], &text[..length])
}

/// A string ends at its closing quote or, unclosed, with its line.
fn string_length(text: &str) -> usize {
    let mut escaped = true;
    let end = text.bytes().position(|byte| {
        let was_escaped = std::mem::replace(&mut escaped, false);
        escaped = !was_escaped && byte == b'\\';
        !was_escaped && matches!(byte, b'"' | b'\n')
    });
    end.map_or(text.len(), |at| at + 1)
}

fn blank(text: &str) -> IResult<&str, usize, ()> {
    let line_comment = preceded(tag("//"), take_till(|character| matches!(character, '\n' | '\r')));
    many0_count(alt((multispace1, line_comment, delimited(tag("/*"), take_until("*/"), tag("*/"))))).parse(text)
}

fn punctuation<'a>(mark: char) -> impl Parser<&'a str, Output = char, Error = ()> {
    preceded(blank, char(mark))
}

fn opens_list(text: &str) -> IResult<&str, usize, ()> {
    let bound = (punctuation('['), take_while(is_word), char(']'));
    preceded((opt(bound), opt(punctuation('='))), many1_count(punctuation('{'))).parse(text)
}

fn byte_list(text: &str) -> IResult<&str, Vec<u8>, ()> {
    let hex = preceded(tag_no_case("0x"), hex_digit1).map_opt(|digits| u8::from_str_radix(digits, 16).ok());
    // A leading zero would make it octal.
    let decimal =
        digit1.map_opt(|digits: &str| digits.parse().ok().filter(|_| digits == "0" || !digits.starts_with('0')));
    let byte = delimited(blank, alt((hex, decimal)), opt(one_of("uU")));
    let values = terminated(separated_list0(punctuation(','), byte), opt(punctuation(',')));
    delimited(opens_list, values, punctuation('}')).parse(text)
}
