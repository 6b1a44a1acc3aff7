//! What the preprocessor of Metal and GLSL ES may hide. Nothing is expanded.

use std::ops::Range;

use memchr::{memchr_iter, memmem};

use super::words::{first_word, open_braces, trim_start, words};

/// Whether a backslash joins the line that starts after `before` and a line break to the one before.
pub(super) fn is_continued(before: &[u8]) -> bool {
    before.strip_suffix(b"\r").unwrap_or(before).ends_with(b"\\")
}

/// The lines, with continued ones joined.
fn lines(code: &[u8]) -> impl Iterator<Item = &[u8]> {
    let ends = memchr_iter(b'\n', code).filter(|end| !is_continued(&code[..*end])).chain([code.len()]);
    ends.scan(0, |start, end| Some(&code[std::mem::replace(start, end + 1)..end]))
}

/// A directive's name and the rest of its line.
pub(super) fn directive(line: &[u8]) -> Option<(&[u8], &[u8])> {
    trim_start(line).strip_prefix(b"#").map(first_word)
}

fn directives(code: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    lines(code).filter_map(directive)
}

/// The words that are not part of a directive.
pub(super) fn plain_words(code: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(code).filter(|line| directive(line).is_none()).flat_map(words)
}

/// Whether any directive could add or remove code.
#[cold]
pub(super) fn rewrites_code(code: &[u8]) -> bool {
    directives(code).any(|(name, _)| name == b"define" || name.starts_with(b"if"))
}

#[cold]
pub(super) fn defines_macros(code: &[u8]) -> bool {
    directives(code).any(|(name, _)| name == b"define")
}

/// Whether a macro or a branch of an `#if` has braces that do not pair up, so that counting them proves nothing.
#[cold]
pub(super) fn may_move_braces(code: &[u8]) -> bool {
    let (mut open, mut open_at_ifs) = (0, Vec::new());
    lines(code).any(|line| match directive(line) {
        None => {
            open += open_braces(line);
            false
        }
        Some((name, _)) if name.starts_with(b"if") => {
            open_at_ifs.push(open);
            false
        }
        Some((name, _)) if name.starts_with(b"el") => open_at_ifs.last() != Some(&open),
        Some((b"endif", _)) => open_at_ifs.pop() != Some(open),
        Some((_, rest)) => open_braces(rest) != 0,
    })
}

/// What lies between each `#if 0` and the directive that ends its branch.
pub(super) fn disabled_regions(code: &[u8]) -> Vec<Range<usize>> {
    let mut regions = Vec::new();
    if memmem::find(code, b"if 0").is_none() {
        return regions;
    }
    let (mut at, mut start, mut depth) = (0, 0, 0_usize);
    for line in lines(code) {
        match (directive(line), depth) {
            (Some((b"if", rest)), 0) if rest.trim_ascii() == b"0" => (start, depth) = (at + line.len(), 1),
            (Some((name, _)), 1..) if name.starts_with(b"if") => depth += 1,
            (Some((b"endif", _)), 2..) => depth -= 1,
            (Some((name, _)), 1) if name == b"endif" || name.starts_with(b"el") => {
                regions.push(start..at - 1);
                depth = 0;
            }
            _ => {}
        }
        at += line.len() + 1;
    }
    regions
}

/// Whether some macro has one of these words, or pastes words together.
#[cold]
pub(super) fn macros_may_spell(code: &[u8], wanted: &[&[u8]]) -> bool {
    let mut definitions = directives(code).filter(|(name, _)| *name == b"define");
    definitions.any(|(_, body)| memmem::find(body, b"##").is_some() || words(body).any(|word| wanted.contains(&word)))
}

/// Whether the last line of `code` is a directive, or a pragma in its operator form.
#[cold]
pub(super) fn ends_in_directive(code: &[u8]) -> bool {
    lines(code).last().is_some_and(|line| directive(line).is_some() || words(line).any(|word| word == b"_Pragma"))
}
