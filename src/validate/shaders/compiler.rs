//! The seam between the validator and full shader compilers, which live outside the library.

use super::subject::Subject;
use crate::diagnostic::{Code, Diagnostic, StageField, TableField, printable};
use crate::format::{ShaderKind, Target};
use crate::validate::{Plan, drawing::has_spirv_header};

/// Runs full shader compilers for [`Level::Compile`](crate::Level::Compile).
///
/// It is asked about each stage in which the scanners found no error.
///
/// ```
/// use lurgrt::validate::{Compilation, Compiler, Shader, Surroundings, validate_in};
/// use lurgrt::{Code, Level, Options};
///
/// #[derive(Debug)]
/// struct Offline;
///
/// impl Compiler for Offline {
///     fn compile(&self, shader: Shader<'_>) -> Compilation {
///         Compilation::NotChecked { reason: format!("the {} build server is offline", shader.target) }
///     }
/// }
///
/// let mut around = Surroundings::default();
/// around.compiler = Some(&Offline);
/// let options = Options { level: Level::Compile, ..Options::default() };
/// let report = validate_in(&std::fs::read("corpus/samples/flat-v02.lurgrt")?, &options, around);
/// assert!(report.is_valid());
/// assert!(report.diagnostics.iter().any(|note| note.code == Code::SHADER_NOT_COMPILED));
/// # Ok::<(), std::io::Error>(())
/// ```
pub trait Compiler: std::fmt::Debug + Sync {
    /// Compiles one artifact.
    fn compile(&self, shader: Shader<'_>) -> Compilation;
}

/// What a [`Compiler`] is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Shader<'a> {
    /// Its language.
    pub target: Target,
    /// The kind of entry point that its role needs.
    pub kind: ShaderKind,
    /// Its source text or binary code.
    pub artifact: &'a [u8],
}

/// What a [`Compiler`] answers. The validator shortens and escapes the texts.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compilation {
    /// It compiles.
    Accepted,
    /// It is at fault.
    Refused {
        /// The compiler's name and its first complaint.
        message: String,
        /// Where, if the compiler says.
        place: Option<Place>,
    },
    /// There is no verdict.
    NotChecked {
        /// Why not.
        reason: String,
    },
}

/// A place in an artifact.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A byte, from 0.
    Byte(usize),
    /// A line, from 1.
    Line(usize),
}

impl Place {
    fn byte_in(self, artifact: &[u8]) -> Option<usize> {
        match self {
            Self::Byte(byte) => Some(byte),
            Self::Line(line) => {
                let after_breaks = (1..artifact.len()).filter(|at| artifact[at - 1] == b'\n');
                std::iter::once(0).chain(after_breaks).nth(line.checked_sub(1)?)
            }
        }
    }
}

/// Stages of one target that have no verdict for one reason.
struct Gap {
    target: Target,
    reason: String,
    first_stage: usize,
    more_stages: usize,
}

/// The compiling of one package.
pub(super) struct Compiling<'c> {
    compiler: Option<&'c dyn Compiler>,
    gaps: Vec<Gap>,
}

impl<'c> Compiling<'c> {
    pub fn new(compiler: Option<&'c dyn Compiler>) -> Self {
        Self { compiler, gaps: Vec::new() }
    }

    pub fn compile(&mut self, subject: &mut Subject<'_>) {
        let stage = subject.stage;
        let (target, artifact) = (stage.target, &*stage.artifact);
        if target == Target::Spirv && !has_spirv_header(artifact) && subject.plan.compiles(stage.role) {
            return; // Reported as `not-spirv`.
        }
        let compilation = match self.compiler {
            Some(compiler) => compiler.compile(Shader { target, kind: stage.role.kind(), artifact }),
            None => Compilation::NotChecked { reason: "no compiler was given".into() },
        };
        match compilation {
            Compilation::Accepted => {}
            Compilation::Refused { message, place } => {
                let (code, problem, found) = (Code::SHADER_DOES_NOT_COMPILE, "does not compile", one_line(&message));
                subject.report(match place.and_then(|place| place.byte_in(artifact)) {
                    Some(byte) => subject.fault_at(code, byte, problem, found),
                    None => subject.fault(code, StageField::Artifact, problem, found),
                });
            }
            Compilation::NotChecked { reason } => {
                match self.gaps.iter_mut().find(|gap| gap.target == target && gap.reason == reason) {
                    Some(gap) => gap.more_stages += 1,
                    None => self.gaps.push(Gap { target, reason, first_stage: subject.index, more_stages: 0 }),
                }
            }
        }
    }

    /// One note for each target and reason: a missing tool would otherwise fill the screen.
    pub fn report_gaps(self, plan: &Plan<'_>, findings: &mut Vec<Diagnostic>) {
        findings.extend(self.gaps.into_iter().map(|gap| {
            let others = if gap.more_stages == 0 { "was".into() } else { format!("and {} more were", gap.more_stages) };
            let message = format_args!("{} {others} not checked by a compiler", plan.labels.stage(gap.first_stage));
            Code::SHADER_NOT_COMPILED.at(StageField::Artifact.at(gap.first_stage), message, one_line(&gap.reason))
        }));
    }
}

/// A compiler's words may quote any amount of the artifact.
fn one_line(text: &str) -> String {
    const SHOWN_BYTES: usize = 400;
    let (shown, rest) = text.split_at(text.floor_char_boundary(SHOWN_BYTES));
    printable(&shown.split_whitespace().collect::<Vec<_>>().join(" ")) + if rest.is_empty() { "" } else { "..." }
}
