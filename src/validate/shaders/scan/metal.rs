//! Metal: the entry point and its stage.

use memchr::{memchr, memchr_iter, memmem};

use super::preprocessor::{macros_may_spell, plain_words};
use super::words::{Statement, find_word, is_word_byte, last_word, statements};
use crate::format::ShaderKind;
use crate::validate::shaders::subject::Subject;

/// Each is a keyword and an attribute alike.
const STAGES: [(&[u8], ShaderKind); 3] =
    [(b"vertex", ShaderKind::Vertex), (b"fragment", ShaderKind::Fragment), (b"kernel", ShaderKind::Compute)];

pub(super) fn check(subject: &mut Subject<'_>, code: &[u8]) {
    let Some(entry) = subject.entry() else { return };
    let needed = subject.stage.role.kind();
    // A prototype may carry the stage for its definition, and `#if` may choose among definitions.
    let (mut definition, mut kind) = (None, None);
    let functions = statements(code, entry, |rest| matches!(rest, [b'(' | b'#', ..] | [b'[', b'[', ..]));
    for function in functions.filter(|function| !is_among_parameters(function)) {
        definition = definition.or(function.has_body.then_some(function.at));
        for stage in stages_of(&function) {
            kind = kind.filter(|kind| *kind == needed).or(Some(stage));
        }
        if definition.is_some() && kind == Some(needed) {
            return;
        }
    }
    report(subject, code, entry, definition, kind);
}

/// As `buffer` is in `f(constant A& a [[buffer(1)]])`.
fn is_among_parameters(function: &Statement<'_>) -> bool {
    memchr_iter(b'(', function.before).count() > memchr_iter(b')', function.before).count()
}

/// The stages that are named before a function's name, or in attributes right after it.
fn stages_of<'c>(function: &Statement<'c>) -> impl Iterator<Item = ShaderKind> + use<'c> {
    let attributes = function.after.split(|byte| *byte == b'(').next().unwrap_or_default();
    // `@fragment fn name` is WGSL in the wrong slot.
    let is_wgsl = last_word(function.before).1 == b"fn" && function.before.contains(&b'@');
    let words = plain_words(function.before).chain(plain_words(attributes)).filter(move |_| !is_wgsl);
    words.filter_map(|word| STAGES.iter().find(|(name, _)| *name == word).map(|(_, kind)| *kind))
}

#[cold]
fn report(subject: &mut Subject<'_>, code: &[u8], entry: &[u8], definition: Option<usize>, kind: Option<ShaderKind>) {
    let mention = find_word(code, entry).next();
    let stage_may_be_hidden = mention.is_some() && kind.is_none();
    if macros_may_spell(code, &[entry])
        || stage_may_be_hidden && macros_may_spell(code, &STAGES.map(|(name, _)| name))
        || mention.is_some() && find_word(code, b"host_name").next().is_some()
    {
        let cause = "macros or host_name attributes that may declare it";
        subject.report_undecided(mention.unwrap_or(0), "its entry point", cause);
    } else if let Some(at) = definition {
        subject.check_kind(at, kind);
    } else {
        subject.report_missing_entry(any_entry_point(code));
    }
}

fn any_entry_point(code: &[u8]) -> Option<(usize, &[u8])> {
    let follows_keyword = |rest: &[u8]| rest.first().is_some_and(|byte| is_word_byte(*byte) || b"],".contains(byte));
    STAGES.iter().flat_map(|(stage, _)| statements(code, stage, follows_keyword)).find_map(|function| {
        // The parentheses of an attribute come before its closing brackets.
        let attributes_end = memmem::find(function.after, b"]]").filter(|_| function.before.contains(&b'['));
        let head = &function.after[attributes_end.unwrap_or(0)..];
        let parameters = memchr(b'(', head).filter(|_| function.has_body)?;
        Some((function.at, last_word(&head[..parameters]).1))
    })
}
