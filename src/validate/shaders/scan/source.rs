//! From a text artifact to its code: the same bytes at the same offsets, with comments and `#if 0` turned into spaces.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr2, memmem};

use super::preprocessor;
use super::words::{open_braces, trim_end};
use crate::diagnostic::Code;
use crate::format::Target;
use crate::validate::shaders::subject::Subject;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Whether the artifact is text. Reports it if not.
pub(super) fn check_encoding(subject: &mut Subject<'_>) -> bool {
    let (text, target) = (&*subject.stage.artifact, subject.stage.target);
    let stray_byte = match simdutf8::compat::from_utf8(text) {
        Err(error) => Some(error.valid_up_to()),
        // WGSL forbids the null character even in a comment.
        Ok(_) if target == Target::Wgsl => memchr(0, text),
        Ok(_) => None,
    };
    if let Some(at) = stray_byte {
        let is_utf16 = text.starts_with(&[0xff, 0xfe]) || text.starts_with(&[0xfe, 0xff]);
        let found = if is_utf16 { "UTF-16 text".into() } else { format!("the byte {:#04x}", text[at]) };
        subject.report(subject.fault_at(Code::SHADER_NOT_TEXT, at, "is not UTF-8 text", found));
    } else if text.starts_with(BYTE_ORDER_MARK) && target != Target::Metal {
        subject.report(subject.fault_at(Code::SHADER_BYTE_ORDER_MARK, 0, "starts with a byte order mark", "U+FEFF"));
    }
    stray_byte.is_none()
}

/// The code, unless the text is cut short. Compilers write no comments, so it is seldom a copy.
pub(super) fn code<'s>(subject: &mut Subject<'s>) -> Option<Cow<'s, [u8]>> {
    let mut code = Cow::Borrowed(&*subject.stage.artifact);
    let is_wgsl = subject.stage.target == Target::Wgsl;
    if code.starts_with(BYTE_ORDER_MARK) {
        blank(&mut code, 0..BYTE_ORDER_MARK.len());
    }
    let unclosed_comment = if is_wgsl { blank_wgsl_comments(&mut code) } else { blank_c_comments(&mut code) }.err();
    if let Some(start) = unclosed_comment {
        subject.report_truncated(start, "a comment that is never closed");
        return None;
    }
    if !is_wgsl {
        preprocessor::disabled_regions(&code).into_iter().for_each(|region| blank(&mut code, region));
    }
    let trimmed = trim_end(&code);
    let is_whole = matches!(trimmed.last(), None | Some(b'}' | b';'))
        || !is_wgsl && (preprocessor::ends_in_directive(trimmed) || preprocessor::defines_macros(trimmed));
    // A cut may also fall right after a statement. Directives and a character literal can hide a brace.
    let may_hide_brace =
        || !is_wgsl && (preprocessor::may_move_braces(trimmed) || memmem::find(trimmed, b"'{'").is_some());
    let is_whole = is_whole && (open_braces(trimmed) <= 0 || may_hide_brace());
    if !is_whole {
        subject.report_truncated(trimmed.len() - 1, "text that ends inside a declaration");
    }
    is_whole.then_some(code)
}

fn blank(code: &mut Cow<'_, [u8]>, range: Range<usize>) {
    code.to_mut()[range].fill(b' ');
}

/// Fails with the start of a comment that is never closed.
fn blank_wgsl_comments(code: &mut Cow<'_, [u8]>) -> Result<(), usize> {
    if memchr2(0xc2, 0xe2, code).is_some() {
        replace_unicode_blanks(code.to_mut());
    }
    let mut at = 0;
    while let Some(start) = next_opener(code, at, |rest| memchr(b'/', rest)) {
        at = match code.get(start + 1) {
            Some(b'/') => start + wgsl_line_length(&code[start..]),
            Some(b'*') => block_comment_end(code, start, true).ok_or(start)?,
            _ => {
                at = start + 1;
                continue;
            }
        };
        blank(code, start..at);
    }
    Ok(())
}

/// The next byte that `search` finds. One comment often follows another at once, which needs no search.
fn next_opener(code: &[u8], from: usize, search: impl Fn(&[u8]) -> Option<usize>) -> Option<usize> {
    let rest = code.get(from..)?;
    Some(from + if rest.starts_with(b"\n/") { 1 } else { search(rest)? })
}

/// The length up to a line feed, vertical tab, form feed or carriage return.
fn wgsl_line_length(code: &[u8]) -> usize {
    let is_break = |byte: &u8| (b'\n'..=b'\r').contains(byte);
    // Without an early exit, the test of a chunk is a few vector instructions.
    let has_break = |chunk: &[u8; 16]| chunk.iter().fold(false, |any, byte| any | is_break(byte));
    let clear = 16 * code.as_chunks().0.iter().take_while(|chunk| !has_break(chunk)).count();
    code[clear..].iter().position(is_break).map_or(code.len(), |at| clear + at)
}

/// WGSL has three line breaks and two spaces beyond ASCII.
#[cold]
fn replace_unicode_blanks(code: &mut [u8]) {
    let mut at = 0;
    while let Some(found) = memchr2(0xc2, 0xe2, &code[at..]) {
        at += found;
        match &mut code[at..] {
            [a @ 0xc2, b @ 0x85, ..] => [*a, *b] = *b"\n ",
            [a @ 0xe2, b @ 0x80, c @ (0xa8 | 0xa9), ..] => [*a, *b, *c] = *b"\n  ",
            [a @ 0xe2, b @ 0x80, c @ (0x8e | 0x8f), ..] => [*a, *b, *c] = *b"   ",
            _ => {}
        }
        at += 1;
    }
}

/// For Metal and GLSL ES. Fails with the start of a comment that is never closed.
fn blank_c_comments(code: &mut Cow<'_, [u8]>) -> Result<(), usize> {
    let mut at = 0;
    while let Some(start) = next_opener(code, at, |rest| memchr2(b'/', b'"', rest)) {
        let is_blanked;
        (at, is_blanked) = match code[start..] {
            [b'/', b'/', ..] => (c_line_end(code, start), true),
            [b'/', b'*', ..] => (block_comment_end(code, start, false).ok_or(start)?, true),
            [b'"', b'\'', ..] if code[..start].ends_with(b"'") => (start + 1, false),
            [b'"', ..] => {
                let end = string_end(code, start);
                // Without these it cannot pass for code, and the paths of `#line` need not force a copy.
                (end, code[start..end].iter().any(|byte| b"(;{}".contains(byte)))
            }
            _ => (start + 1, false),
        };
        if is_blanked {
            blank(code, start..at);
        }
    }
    Ok(())
}

fn c_line_end(code: &[u8], mut at: usize) -> usize {
    while let Some(found) = memchr2(b'\n', b'\r', &code[at..]) {
        at += found;
        if !preprocessor::is_continued(&code[..at]) {
            return at;
        }
        at += 1;
    }
    code.len()
}

/// A string that is not closed ends with its line.
fn string_end(code: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    loop {
        match code.get(at) {
            None | Some(b'\n') => return at.min(code.len()),
            Some(b'"') => return at + 1,
            Some(b'\\') => at += 2,
            Some(_) => at += 1,
        }
    }
}

fn block_comment_end(code: &[u8], start: usize, nests: bool) -> Option<usize> {
    let (mut at, mut depth) = (start + 2, 1_usize);
    while depth > 0 {
        match code.get(at..at + 2)? {
            b"*/" => (at, depth) = (at + 2, depth - 1),
            b"/*" if nests => (at, depth) = (at + 2, depth + 1),
            [_, b'*' | b'/'] => at += 1,
            // Both marks have a slash, at most one byte after their start.
            _ => at += 1 + memchr(b'/', &code[at + 2..])?,
        }
    }
    Some(at)
}
