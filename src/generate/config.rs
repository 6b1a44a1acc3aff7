//! Which packages to make.

use std::ops::RangeInclusive;

use super::parts::Parts;
use crate::format::{Magic, Version};

/// The versions and the magic to make packages in. The default is `LURG` in every version.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Config {
    versions: Vec<Version>,
    magic: Magic,
    diagnostics_faults: bool,
}

/// None of the versions has a valid package with the magic.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("no valid {} package has a version from {} to {}", .magic.tag(), .versions.start(), .versions.end())]
pub struct NoPackages {
    versions: RangeInclusive<Version>,
    magic: Magic,
}

impl Config {
    /// Packages with this magic, in those of the versions that have a valid one.
    ///
    /// # Errors
    /// If none has: the range is empty, or the magic is `LURP` and the versions predate ray passes.
    pub fn new(versions: RangeInclusive<Version>, magic: Magic) -> Result<Self, NoPackages> {
        let is_usable = |version: &Version| versions.contains(version) && Parts::least(magic, *version).is_some();
        let usable: Vec<_> = Version::all().filter(is_usable).collect();
        if usable.is_empty() {
            return Err(NoPackages { versions, magic });
        }
        Ok(Self { versions: usable, magic, diagnostics_faults: magic == Magic::Diagnostics })
    }

    /// Also makes the few faults that only a `LURP` file can have, whatever the magic of the rest.
    #[must_use]
    pub fn with_diagnostics_faults(self) -> Self {
        Self { diagnostics_faults: true, ..self }
    }

    /// The versions, oldest first. There is at least one.
    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    /// The magic.
    pub fn magic(&self) -> Magic {
        self.magic
    }

    pub(super) fn has_diagnostics_faults(&self) -> bool {
        self.diagnostics_faults
    }

    pub(super) fn version_at(&self, turn: u64) -> Version {
        *super::dice::cycle(&self.versions, turn)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self { versions: Version::all().collect(), magic: Magic::Runtime, diagnostics_faults: false }
    }
}
