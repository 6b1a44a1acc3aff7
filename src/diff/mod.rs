//! What differs in meaning between two packages, of any versions.

mod change;
mod contracts;
mod graph;
mod item;
mod pairing;
mod patch;
mod tables;

pub use change::{Change, ChangeKind, FieldChange, Section};

use crate::diagnostic::Labels;
use crate::package::Package;

/// The changes from one package to another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diff {
    /// The changes, by [`Section`].
    pub changes: Vec<Change>,
}

impl Diff {
    /// Whether the two packages mean the same.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }
}

/// Compares two packages.
///
/// The version is no change, unless the shaders' contract with the engine differs between the two. Nor is the order
/// in which stages, their names and uniform blocks are stored.
///
/// ```
/// use lurgrt::diff::{ChangeKind, diff};
///
/// # let bytes = std::fs::read("corpus/samples/prepass-v23.lurgrt")?;
/// let old = lurgrt::Package::parse(&bytes)?;
/// let mut new = old.clone();
/// new.version = lurgrt::Version::new(43).unwrap();
/// assert!(diff(&old, &new).is_empty());
///
/// new.passes.remove(0);
/// let kinds: Vec<_> = diff(&old, &new).changes.iter().map(|change| change.kind).collect();
/// assert_eq!(kinds, [ChangeKind::Removed]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diff(old: &Package<'_>, new: &Package<'_>) -> Diff {
    diff_labelled(Labels::new(old, &[]), Labels::new(new, &[]))
}

/// Compares two packages whose resources may have names. If both have them, resources are paired by name.
pub fn diff_labelled(old: Labels<'_>, new: Labels<'_>) -> Diff {
    let packages = [old.package(), new.package()];
    let mut changes = tables::package_fields(packages);
    changes.extend(contracts::changes(packages));
    changes.extend(graph::changes([old, new]));
    changes.extend(tables::changes(packages));
    Diff { changes }
}
