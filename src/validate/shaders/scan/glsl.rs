//! GLSL ES: the version line, the entry point, its stage, and the names of blocks and textures.

use memchr::{memchr, memchr2, memmem};

use super::preprocessor::{directive, macros_may_spell, plain_words, rewrites_code};
use super::verdicts::{describe, error_if};
use super::words::{find_word, first_word, last_word, statements, trim_end, trim_start, words};
use crate::diagnostic::{Code, StageField};
use crate::format::{ShaderKind, limits};
use crate::package::Stage;
use crate::validate::shaders::subject::{Subject, shown};

const MAIN: &[u8] = b"main";
const POSITION: &[u8] = b"gl_Position";
const VERTEX_ONLY: [&[u8]; 4] = [POSITION, b"gl_PointSize", b"gl_VertexID", b"gl_InstanceID"];
/// In a shader without a position, these show that it was meant for fragments.
const FRAGMENT_SIGNS: [&[u8]; 5] = [b"out", b"discard", b"gl_FragCoord", b"gl_FragDepth", b"gl_FrontFacing"];

pub(super) fn check(subject: &mut Subject<'_>, code: &[u8]) {
    check_version(subject, code);
    if let Some(main) = check_entry(subject, code)
        && check_stage(subject, code, main)
    {
        check_names(subject, code);
    }
}

fn check_version(subject: &mut Subject<'_>, code: &[u8]) {
    // The line is measured in the artifact, as a blanked comment has lost its line breaks.
    let first_line = &code[..memchr2(b'\n', b'\r', &subject.stage.artifact).unwrap_or(code.len())];
    let version = directive(first_line).filter(|(name, _)| *name == b"version");
    let (at, found) = match version {
        Some((_, rest)) if first_word(rest).0 == b"300" && first_word(rest).1.trim_ascii() == b"es" => return,
        Some(_) => (0, shown(first_line.trim_ascii())),
        None => match find_word(code, b"version").find(|at| trim_end(&code[..*at]).ends_with(b"#")) {
            Some(at) => (at, "a version line that is not the first line".into()),
            None => (0, "no version line".into()),
        },
    };
    subject.report(subject.fault_at(Code::BAD_GLSL_VERSION, at, "is not GLSL ES 3.00", found));
}

/// Gives the place of `main`, if that is the recorded entry.
fn check_entry(subject: &mut Subject<'_>, code: &[u8]) -> Option<usize> {
    let entry = subject.entry()?;
    let main = statements(code, MAIN, |rest| rest.starts_with(b"(")).find(|function| function.has_body);
    match main {
        Some(main) if entry == MAIN => return Some(main.at),
        None if entry == MAIN && macros_may_spell(code, &[MAIN, b"void"]) => {
            subject.report_undecided(0, "its entry point", "macros that may declare it");
        }
        _ => subject.report_missing_entry(main.map(|main| (main.at, MAIN))),
    }
    None
}

/// GLSL does not state a shader's stage, but its built-in names give it away. Returns whether the stage may be right.
fn check_stage(subject: &mut Subject<'_>, code: &[u8], main: usize) -> bool {
    let (at, found, is_certain) = match subject.stage.role.kind() {
        ShaderKind::Vertex => {
            if find_word(code, POSITION).next().is_some() || macros_may_spell(code, &[]) {
                return true;
            }
            let is_fragment = words(code).any(|word| FRAGMENT_SIGNS.contains(&word));
            (main, "a shader that never sets gl_Position", is_fragment)
        }
        ShaderKind::Fragment => {
            let is_for_vertices = |at: &usize| {
                let starts_word = last_word(&code[at.saturating_sub(1)..*at]).1.is_empty();
                starts_word && VERTEX_ONLY.contains(&first_word(&code[*at..]).0)
            };
            let Some(at) = memmem::find_iter(code, b"gl_").find(is_for_vertices) else { return true };
            if rewrites_code(code) {
                subject.report_undecided(at, "its stage", "a vertex built-in that the preprocessor may remove");
                return true;
            }
            (at, describe(Some(ShaderKind::Vertex)), true)
        }
        ShaderKind::Compute | ShaderKind::RayLibrary => (main, "GLSL ES 3.00, which has no kernels", true),
    };
    subject.report(error_if(is_certain, subject.wrong_kind(at, found)));
    !is_certain
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Block,
    Texture,
}

impl Sort {
    fn noun(self) -> &'static str {
        match self {
            Self::Block => "uniform block",
            Self::Texture => "texture",
        }
    }
}

/// A block or a texture that a shader declares.
#[derive(Clone, Copy)]
struct Uniform<'c> {
    at: usize,
    sort: Sort,
    name: &'c [u8],
}

fn declared(code: &[u8]) -> impl Iterator<Item = Uniform<'_>> {
    statements(code, b"uniform", |_| true).flat_map(|statement| {
        let at = statement.at;
        let block = statement.has_body.then(|| Uniform { at, sort: Sort::Block, name: last_name(statement.after) });
        let is_sampler = |word: &[u8]| {
            let shape = word.strip_prefix(b"i").or(word.strip_prefix(b"u")).unwrap_or(word);
            shape.starts_with(b"sampler")
        };
        let has_samplers = !statement.has_body && words(statement.after).any(is_sampler);
        // In `highp sampler2D a, b[2]` each name is the last word before a comma or a bracket.
        let declarators = statement.after.split(|byte| *byte == b',').filter(move |_| has_samplers);
        let names = declarators.map(|text| last_name(&text[..memchr(b'[', text).unwrap_or(text.len())]));
        block.into_iter().chain(names.map(move |name| Uniform { at, sort: Sort::Texture, name }))
    })
}

fn last_name(code: &[u8]) -> &[u8] {
    if code.contains(&b'#') { plain_words(code).last().unwrap_or_default() } else { last_word(code).1 }
}

fn recorded<'s>(stage: &'s Stage<'_>) -> impl Iterator<Item = (Sort, &'s str, StageField)> {
    let blocks = stage.block_names.iter().enumerate();
    let textures = stage.textures.iter().enumerate();
    blocks
        .map(|(at, block)| (Sort::Block, &*block.name, StageField::BlockName(at)))
        .chain(textures.map(|(at, texture)| (Sort::Texture, &*texture.name, StageField::TextureName(at))))
}

impl Uniform<'_> {
    fn is(&self, sort: Sort, name: &str) -> bool {
        self.sort == sort && self.name == name.as_bytes()
    }

    /// Whether the name that reaches it, or for a block without an instance its last member, occurs again.
    #[cold]
    fn is_used(&self, code: &[u8]) -> bool {
        let rest = &code[self.at..];
        let handle = match memchr(b'}', rest).filter(|_| self.sort == Sort::Block) {
            Some(end) if trim_start(&rest[end + 1..]).starts_with(b";") => words(&rest[..end]).last(),
            Some(end) => Some(first_word(&rest[end + 1..]).0),
            None => Some(self.name),
        };
        handle.is_some_and(|handle| !handle.is_empty() && find_word(rest, handle).nth(1).is_some())
    }
}

fn check_names(subject: &mut Subject<'_>, code: &[u8]) {
    const MOST_NAMES: usize = limits::BLOCK_NAMES + limits::TEXTURE_NAMES;
    let stage = subject.stage;
    let (mut is_declared, mut unrecorded) = ([false; MOST_NAMES], Vec::new());
    for uniform in declared(code) {
        let mut is_recorded = false;
        for ((sort, name, _), is_declared) in recorded(stage).zip(&mut is_declared) {
            if uniform.is(sort, name) {
                (*is_declared, is_recorded) = (true, true);
            }
        }
        if !is_recorded && unrecorded.len() < MOST_NAMES {
            unrecorded.push(uniform);
        }
    }
    let mut all_are_declared = true;
    for ((sort, name, field), _) in recorded(stage).zip(is_declared).filter(|(_, is_declared)| !is_declared) {
        all_are_declared = false;
        let other = unrecorded.iter().position(|uniform| uniform.sort == sort).map(|at| unrecorded.remove(at));
        report_undeclared(subject, code, (sort, name, field), other);
    }
    if all_are_declared {
        unrecorded.into_iter().for_each(|uniform| report_unrecorded(subject, code, uniform));
    }
}

#[cold]
fn report_undeclared(
    subject: &mut Subject<'_>,
    code: &[u8],
    (sort, name, field): (Sort, &str, StageField),
    other: Option<Uniform<'_>>,
) {
    let what = format!("{} {name:?}", sort.noun());
    let mention = find_word(code, name.as_bytes()).next();
    if macros_may_spell(code, &[name.as_bytes()])
        || mention.is_some() && macros_may_spell(code, &[b"uniform", b"sampler2D"])
    {
        return subject.report_undecided(
            mention.unwrap_or(0),
            format_args!("its {what}"),
            "macros that may declare it",
        );
    }
    let problem = format_args!("does not declare the {what}");
    let mut fault = subject.fault(Code::GLSL_NAME_NOT_FOUND, field, problem, format_args!("no such {}", sort.noun()));
    if let Some(other) = other {
        fault.found = format!("the {} \"{}\"", sort.noun(), shown(other.name));
        fault.excerpt = subject.line_at(other.at);
    }
    subject.report(fault.expecting(format_args!("the {what}")));
}

#[cold]
fn report_unrecorded(subject: &mut Subject<'_>, code: &[u8], uniform: Uniform<'_>) {
    // Names belong to the linked program, so the record of another stage may hold it.
    let ours = subject.stage.role.technique();
    let may_link = |other: &&Stage<'_>| ours.zip(other.role.technique()).is_none_or(|(ours, theirs)| ours == theirs);
    let mut linked = subject.plan.package.stages.iter().filter(may_link).flat_map(recorded);
    if !linked.any(|(sort, name, _)| uniform.is(sort, name)) && uniform.is_used(code) {
        let problem = format_args!("uses a {} that no record names", uniform.sort.noun());
        subject.report(subject.fault_at(Code::GLSL_NAME_NOT_RECORDED, uniform.at, problem, shown(uniform.name)));
    }
}
