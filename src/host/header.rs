//! The host's interface identity, from its generated C++ header or from hex digits.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_until, take_while, take_while1};
use nom::character::complete::{char as sign, digit1, hex_digit1, one_of};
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
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    let mut identity = Identity::default();
    hex::decode_to_slice(digits, &mut identity.0).map_err(|_| {
        IdentityError::Hex(match digits.chars().zip(1..).find(|(digit, _)| !digit.is_ascii_hexdigit()) {
            Some((other, place)) => format!("{other:?}, at place {place}, is no hex digit"),
            None => format!("it has {} digits", digits.len()),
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
    let (mut start, mut found) = (0, None);
    // Nearly all of a header is byte values, which have none of these characters.
    while let Some(skipped) = memchr::memchr3(b'/', b'"', NAME.as_bytes()[0], &text.as_bytes()[start..]) {
        let (before, rest) = text.split_at(start + skipped);
        let (token, after) = rest.split_at(token_length(before, rest));
        start = text.len() - after.len();
        if token != NAME || before.ends_with(is_word) || opens_list(after).is_err() {
            continue;
        }
        let line = || before.matches('\n').count() + 1;
        let (_, values) = byte_list(after).map_err(|_| IdentityError::Syntax { line: line() })?;
        let count = values.len();
        let identity = Identity(values.try_into().map_err(|_| IdentityError::Length { line: line(), count })?);
        if found.replace(identity).is_some_and(|earlier| earlier != identity) {
            return Err(IdentityError::Ambiguous { line: line() });
        }
    }
    found.ok_or_else(|| if text.contains('\0') { IdentityError::NotText } else { IdentityError::Missing })
}

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The length of the comment, string, word or sign that starts `text`. An unclosed comment or raw string takes the rest.
fn token_length(before: &str, text: &str) -> usize {
    const LONGEST_DELIMITER: usize = 16;
    let through =
        |skip: usize, closing: &str| text[skip..].find(closing).map_or(text.len(), |at| skip + at + closing.len());
    let raw_opening = || text.bytes().take(LONGEST_DELIMITER + 2).position(|byte| byte == b'(');
    match text.as_bytes() {
        [b'/', b'/', ..] => text.find(['\n', '\r']).unwrap_or(text.len()),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'"', b'\'', ..] if before.ends_with(['\'', '\\']) => 1,
        [b'"', ..] => match before.ends_with('R').then(raw_opening).flatten() {
            Some(opening) => through(opening + 1, &format!("){}\"", &text[1..opening])),
            None => string_length(text),
        },
        _ => text.find(|character| !is_word(character)).unwrap_or(text.len()).max(1),
    }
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
    many0_count(alt((
        take_while1(char::is_whitespace),
        line_comment,
        delimited(tag("/*"), take_until("*/"), tag("*/")),
    )))
    .parse(text)
}

fn punctuation<'a>(mark: char) -> impl Parser<&'a str, Output = char, Error = ()> {
    preceded(blank, sign(mark))
}

fn opens_list(text: &str) -> IResult<&str, usize, ()> {
    let bound = (punctuation('['), blank, take_while(is_word), punctuation(']'));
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
