//! WGSL: the entry point, its stage and its workgroup size.

use memchr::{memchr_iter, memrchr2};

use super::verdicts::Workgroup;
use super::words::{find_word, first_word, last_word, trim_start};
use crate::format::ShaderKind;
use crate::validate::shaders::subject::Subject;

pub(super) fn check(subject: &mut Subject<'_>, code: &[u8]) {
    let Some(entry) = subject.entry() else { return };
    let Some(at) = find_word(code, entry).find(|at| last_word(&code[..*at]).1 == b"fn") else {
        return subject.report_missing_entry(any_entry_point(code));
    };
    // No attribute holds either of these, and one of them ends whatever comes before.
    let start = memrchr2(b';', b'}', &code[..at]).map_or(0, |end| end + 1);
    let (mut kind, mut workgroup) = (None, None);
    for (place, name, rest) in attributes(&code[start..at]) {
        match name {
            b"workgroup_size" => workgroup = Some((start + place, rest)),
            _ => kind = kind.or(stage_of(name)),
        }
    }
    if subject.check_kind(at, kind) && kind == Some(ShaderKind::Compute) {
        let (place, arguments) = workgroup.unzip();
        subject.check_workgroup(place.unwrap_or(at), arguments.map(workgroup_size));
    }
}

/// Each attribute's place, its name and all that follows.
fn attributes(code: &[u8]) -> impl Iterator<Item = (usize, &[u8], &[u8])> {
    memchr_iter(b'@', code).map(|at| {
        let (name, rest) = first_word(&code[at + 1..]);
        (at, name, rest)
    })
}

fn stage_of(attribute: &[u8]) -> Option<ShaderKind> {
    match attribute {
        b"vertex" => Some(ShaderKind::Vertex),
        b"fragment" => Some(ShaderKind::Fragment),
        b"compute" => Some(ShaderKind::Compute),
        _ => None,
    }
}

#[cold]
fn any_entry_point(code: &[u8]) -> Option<(usize, &[u8])> {
    let (stage, _, _) = attributes(code).find(|(_, name, _)| stage_of(name).is_some())?;
    let at = stage + find_word(&code[stage..], b"fn").next()?;
    Some((at, first_word(&code[at + b"fn".len()..]).0))
}

/// Reads `(x, y, z)`. An argument of more than one word hides itself and those after it.
fn workgroup_size(arguments: &[u8]) -> Workgroup {
    let mut axes = [None; 3];
    let Some(mut rest) = trim_start(arguments).strip_prefix(b"(") else { return axes };
    for axis in &mut axes {
        let (word, after) = first_word(rest);
        (*axis, rest) = match trim_start(after) {
            end @ [b')', ..] if word.is_empty() => (Some(1), end),
            end @ [b')', ..] | [b',', end @ ..] => (integer(word), end),
            _ => break,
        };
    }
    axes
}

fn integer(word: &[u8]) -> Option<u32> {
    let word = str::from_utf8(word).ok()?;
    let digits = word.strip_suffix(['u', 'i']).unwrap_or(word);
    match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => u32::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok(),
    }
}
