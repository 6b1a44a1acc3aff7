//! The catalogue of codes. `lurgrt explain` and `docs/diagnostics.md` both come from it.

/// Declares one group of codes.
///
/// A row is `CONSTANT "name" Severity [engine status] [rule ids]`, then three texts: what it means, what is expected,
/// and the repair. The status is left out where the engine does not notice, or where it varies.
macro_rules! codes {
    (
        $title:literal;
        $($constant:ident $name:literal $severity:ident [$($status:ident)?] [$($rule:ident)*]
            $summary:literal $expected:literal $help:literal;)*
    ) => {
        impl super::Code {
            $(#[doc = $summary] pub const $constant: Self = Self(&super::Entry {
                name: $name,
                severity: super::Severity::$severity,
                status: codes!(@option $(crate::format::Status::$status)?),
                rules: &[$(stringify!($rule)),*],
                summary: $summary,
                expected: $expected,
                help: $help,
            });)*
        }

        pub(super) const GROUP: super::Group = super::Group { title: $title, codes: &[$(super::Code::$constant),*] };
    };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
}

mod accidents;
mod activation;
mod convert;
mod decode;
mod drawing;
mod lints;
mod plan;
mod shaders;
mod surroundings;

use std::{fmt, str::FromStr};

use crate::format::Status;

/// How much a finding matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Something was not checked, or is worth knowing. It never changes the answer.
    Note,
    /// A likely mistake that the engine lets through.
    Warning,
    /// The answer is no.
    Error,
}

impl Severity {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Entry {
    name: &'static str,
    severity: Severity,
    status: Option<Status>,
    rules: &'static [&'static str],
    summary: &'static str,
    expected: &'static str,
    help: &'static str,
}

/// The stable name of one kind of finding, with its entry in the catalogue.
///
/// ```
/// use lurgrt::{Code, Status};
///
/// let code: Code = "undefined-depth-load".parse()?;
/// assert_eq!((code, code.status()), (Code::UNDEFINED_DEPTH_LOAD, Some(Status::InvalidDescription)));
/// # Ok::<(), lurgrt::diagnostic::UnknownCode>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code(&'static Entry);

/// Codes that come from one kind of check.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Group {
    /// Its heading in the reference.
    pub title: &'static str,
    /// Its codes.
    pub codes: &'static [Code],
}

impl Group {
    /// Files that were damaged on their way, or are no packages at all.
    pub const ACCIDENTS: Self = accidents::GROUP;
    /// What the engine's decoder refuses.
    pub const DECODE: Self = decode::GROUP;
    /// What admission refuses.
    pub const PLAN: Self = plan::GROUP;
    /// Likely mistakes in a plan that the engine admits.
    pub const LINTS: Self = lints::GROUP;
    /// What keeps an admitted plan from drawing.
    pub const DRAWING: Self = drawing::GROUP;
    /// Faults inside shader artifacts.
    pub const SHADERS: Self = shaders::GROUP;
    /// A package against its file name, its sidecar and its host.
    pub const SURROUNDINGS: Self = surroundings::GROUP;
    /// What blocks a conversion, and what it did.
    pub const CONVERT: Self = convert::GROUP;
    /// What the activation planner finds.
    pub const ACTIVATION: Self = activation::GROUP;

    /// The whole catalogue.
    pub const ALL: &[Self] = &[
        Self::ACCIDENTS,
        Self::DECODE,
        Self::PLAN,
        Self::LINTS,
        Self::DRAWING,
        Self::SHADERS,
        Self::SURROUNDINGS,
        Self::CONVERT,
        Self::ACTIVATION,
    ];
}

impl Code {
    /// Every code.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Group::ALL.iter().flat_map(|group| group.codes.iter().copied())
    }

    /// Its name, such as `undefined-depth-load`.
    pub const fn name(self) -> &'static str {
        self.0.name
    }

    /// Its severity by default.
    pub const fn severity(self) -> Severity {
        self.0.severity
    }

    /// What the engine answers, if it notices and always answers the same.
    pub const fn status(self) -> Option<Status> {
        self.0.status
    }

    /// The ids of the rules in `spec/admission.md` that give it. One rule may give several codes.
    pub const fn rules(self) -> &'static [&'static str] {
        self.0.rules
    }

    /// What it means.
    pub const fn summary(self) -> &'static str {
        self.0.summary
    }

    /// What is expected in general.
    pub const fn expected(self) -> &'static str {
        self.0.expected
    }

    /// The repair in general.
    pub const fn help(self) -> &'static str {
        self.0.help
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Code({self})")
    }
}

/// A name that is not in the catalogue.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a diagnostic code")]
pub struct UnknownCode(String);

impl FromStr for Code {
    type Err = UnknownCode;

    fn from_str(name: &str) -> Result<Self, UnknownCode> {
        Self::all().find(|code| code.name().eq_ignore_ascii_case(name)).ok_or_else(|| UnknownCode(name.into()))
    }
}
