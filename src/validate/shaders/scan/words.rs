//! Searching code that has no comments left in it.

use std::ops::Range;

use memchr::{memchr2, memmem, memrchr3};

/// Bytes past ASCII belong to identifiers: Unicode blanks have been replaced by then.
pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Outside strings, a backslash can only continue a line.
fn is_blank(byte: &u8) -> bool {
    *byte <= b' ' || *byte == b'\\'
}

pub(super) fn trim_start(code: &[u8]) -> &[u8] {
    &code[code.iter().position(|byte| !is_blank(byte)).unwrap_or(code.len())..]
}

pub(super) fn trim_end(code: &[u8]) -> &[u8] {
    // Blanked comments can leave megabytes to cross, so whole chunks go first.
    let blank_chunks = code.as_rchunks::<32>().1.iter().rev().take_while(|chunk| **chunk == [b' '; 32]).count();
    let code = &code[..code.len() - 32 * blank_chunks];
    &code[..code.iter().rposition(|byte| !is_blank(byte)).map_or(0, |at| at + 1)]
}

/// The word after any blanks, which may be empty, and what follows it.
pub(super) fn first_word(code: &[u8]) -> (&[u8], &[u8]) {
    let code = trim_start(code);
    code.split_at(code.iter().position(|byte| !is_word_byte(*byte)).unwrap_or(code.len()))
}

/// What precedes the last word, and that word, which may be empty.
pub(super) fn last_word(code: &[u8]) -> (&[u8], &[u8]) {
    let code = trim_end(code);
    code.split_at(code.iter().rposition(|byte| !is_word_byte(*byte)).map_or(0, |at| at + 1))
}

pub(super) fn words(code: &[u8]) -> impl Iterator<Item = &[u8]> {
    code.split(|byte| !is_word_byte(*byte)).filter(|word| !word.is_empty())
}

/// Where `word` stands as a whole word.
pub(super) fn find_word<'c>(code: &'c [u8], word: &'c [u8]) -> impl Iterator<Item = usize> + 'c {
    memmem::find_iter(code, word).filter(move |at| is_whole_word(code, *at..at + word.len()))
}

fn is_whole_word(code: &[u8], place: Range<usize>) -> bool {
    let neighbours = [code[..place.start].last(), code.get(place.end)];
    !neighbours.into_iter().flatten().any(|byte| is_word_byte(*byte))
}

/// How many more braces are opened than closed.
pub(super) fn open_braces(code: &[u8]) -> isize {
    // A count that fits a byte lets the compiler take many bytes at a time.
    let in_piece =
        |piece: &[u8]| piece.iter().fold(0_i8, |open, byte| open + i8::from(*byte == b'{') - i8::from(*byte == b'}'));
    let (pieces, rest) = code.as_chunks::<112>();
    pieces.iter().map(|piece| isize::from(in_piece(piece))).sum::<isize>() + isize::from(in_piece(rest))
}

/// A declaration or statement of a C-like language, split at a word in it.
pub(super) struct Statement<'c> {
    /// Where the word starts.
    pub at: usize,
    pub before: &'c [u8],
    /// From the word's end to the next `{` or `;`.
    pub after: &'c [u8],
    /// Whether that is a `{`.
    pub has_body: bool,
}

/// The statements with an occurrence of `word` that is followed by something `wanted`. No byte is in two of them.
pub(super) fn statements<'c>(
    code: &'c [u8],
    word: &'c [u8],
    wanted: fn(&[u8]) -> bool,
) -> impl Iterator<Item = Statement<'c>> {
    let mut done = 0;
    find_word(code, word).filter_map(move |at| {
        let rest = &code[at + word.len()..];
        let before = code.get(done..at).filter(|_| wanted(trim_start(rest)))?;
        let before = &before[memrchr3(b';', b'{', b'}', before).map_or(0, |end| end + 1)..];
        let length = memchr2(b';', b'{', rest).unwrap_or(rest.len());
        done = at + word.len() + length;
        Some(Statement { at, before, after: &rest[..length], has_body: rest.get(length) == Some(&b'{') })
    })
}
