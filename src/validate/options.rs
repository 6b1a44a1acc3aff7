//! What to check, and how to weigh the findings.

use std::{fmt, str::FromStr};

use super::Compiler;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::format::{Magic, TargetSet, UnknownName, Version};
use crate::package::{Extent, Identity};

/// How deep to look. Each level includes the ones before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Would the engine's decoder accept it?
    Decode,
    /// Would the engine admit it? Likely mistakes in the plan are warnings.
    Plan,
    /// Could it draw?
    #[default]
    Shaders,
    /// Do shader compilers accept it? This needs [`Surroundings::compiler`].
    Compile,
}

impl Level {
    /// Every level, shallowest first.
    pub const ALL: [Self; 4] = [Self::Decode, Self::Plan, Self::Shaders, Self::Compile];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Decode => "decode",
            Self::Plan => "plan",
            Self::Shaders => "shaders",
            Self::Compile => "compile",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        UnknownName::find(text, Self::ALL.into_iter())
    }
}

/// Settings for [`validate`](super::validate()). Build them with `..Options::default()`, as fields may be added.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Options {
    /// How deep to look.
    pub level: Level,
    /// The newest format of the engine to answer for. `None` is today's engine.
    pub engine: Option<Version>,
    /// Targets that the package must run on. With none, any one will do.
    pub targets: TargetSet,
    /// The size of the view that relative resources follow.
    pub view: Extent,
    /// The interface identity of a host that must be able to load the package.
    pub host: Option<Identity>,
    /// Warnings and notes to leave out. Errors always stay.
    pub allow: Vec<Code>,
    /// Warnings and notes to turn into errors. This wins over `allow`.
    pub deny: Vec<Code>,
    /// Whether to turn every warning that is not allowed into an error.
    pub deny_warnings: bool,
}

impl Options {
    /// The view that is assumed unless another is given.
    pub const DEFAULT_VIEW: Extent = Extent::new(1280, 720);

    /// Applies `allow`, `deny` and `deny_warnings`.
    pub(super) fn weigh(&self, findings: &mut Vec<Diagnostic>) {
        findings.retain_mut(|finding| {
            let allowed = self.allow.contains(&finding.code);
            let warning_denied = self.deny_warnings && finding.severity == Severity::Warning && !allowed;
            if warning_denied || self.deny.contains(&finding.code) {
                finding.severity = Severity::Error;
            }
            finding.is_error() || !allowed
        });
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: Level::default(),
            engine: None,
            targets: TargetSet::EMPTY,
            view: Self::DEFAULT_VIEW,
            host: None,
            allow: Vec::new(),
            deny: Vec::new(),
            deny_warnings: false,
        }
    }
}

/// What is known about one package besides its bytes. Start from `Surroundings::default()`.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Surroundings<'a> {
    /// The magic that the file's extension promises.
    pub extension: Option<Magic>,
    /// Its sidecar, or why that could not be read.
    #[cfg(feature = "host")]
    pub sidecar: Option<&'a Result<crate::host::Sidecar, crate::host::SidecarError>>,
    /// The shader compilers for [`Level::Compile`].
    pub compiler: Option<&'a dyn Compiler>,
}
