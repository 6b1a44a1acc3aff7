//! What the preprocessor of Metal and GLSL ES may hide. Nothing is expanded.

use memchr::{memchr_iter, memmem};

use super::words::{first_word, trim_start, words};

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
