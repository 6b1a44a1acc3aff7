//! The generator's edges and faults, applied to a package that came from elsewhere.
//!
//! Such a package may hide a fault behind another rule, or be broken by an edge. So each result is put to the
//! validator, and the next change is tried if it did not do what it declares.
//!
//! ```
//! use lurgrt::generate::{Unstructured, mutate};
//!
//! let bytes = std::fs::read("corpus/samples/flat-v02.lurgrt")?;
//! let package = lurgrt::Package::parse(&bytes)?;
//! let case = mutate::faulty(&package, &mut Unstructured::new(b"any bytes")).unwrap();
//! assert!(!lurgrt::validate(&case.bytes, &Default::default()).is_valid());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use arbitrary::Unstructured;

use super::Case;
use super::change::Change;
use super::dice::{self, Dice, Source, cycle};
use super::draft::Draft;
use super::edges::EDGES;
use super::faults::FAULTS;
use crate::format::Magic;
use crate::package::Package;
use crate::validate::{Level, Options, validate};

/// Another package that validates without an error. It is `None` if `package` would not decode, or has an error that
/// no change removes.
pub fn valid(package: &Package<'_>, choices: &mut Unstructured<'_>) -> Option<Case> {
    any_of(&EDGES, package, choices)
}

/// The package with one deliberate fault, which is its first error. It is `None` if `package` would not decode.
pub fn faulty(package: &Package<'_>, choices: &mut Unstructured<'_>) -> Option<Case> {
    any_of(&FAULTS, package, choices)
}

/// Changes that make megabytes are left out: a fuzzer would draw them again and again.
fn any_of(changes: &'static [Change], package: &Package<'_>, source: &mut dyn Source) -> Option<Case> {
    package.to_bytes().ok()?;
    let (before, after) = changes.split_at(Dice(source).index(changes.len()));
    let mut small = after.iter().chain(before).filter(|change| !change.needs.oversize);
    small.find_map(|change| attempt(change, package, source))
}

fn attempt(change: &'static Change, package: &Package<'_>, source: &mut dyn Source) -> Option<Case> {
    let changes_magic = change.needs.diagnostics && package.magic != Magic::Diagnostics;
    if !change.suits(package.version) || change.needs.built_only || changes_magic {
        return None;
    }
    let mut draft = Draft::new(package.clone(), Dice(source));
    draft.is_foreign = true;
    let case = change.apply(draft)?;
    let level = if case.code.is_some() { Level::Plan } else { Level::default() };
    let report = validate(&case.bytes, &Options { level, ..Options::default() });
    let is_as_declared = (report.errors().next().map(|error| error.code), report.engine) == (case.code, case.verdict);
    let is_unchanged = || Package::parse(&case.bytes).is_ok_and(|changed| changed == *package);
    (is_as_declared && !is_unchanged()).then_some(case)
}

/// An endless, seeded list of one package's mutants. It takes each change that suits the package in turn.
pub struct Mutants<'p> {
    seed: u64,
    package: &'p Package<'p>,
    /// Those that make megabytes come last, and in the first lap only.
    changes: Vec<&'static Change>,
    small: usize,
}

impl<'p> Mutants<'p> {
    /// Mutants that stay valid. There are none where [`valid`] gives none.
    pub fn valid(seed: u64, package: &'p Package<'p>) -> Option<Self> {
        Self::new(seed, package, &EDGES)
    }

    /// Mutants with one fault each. There are none where [`faulty`] gives none.
    pub fn faulty(seed: u64, package: &'p Package<'p>) -> Option<Self> {
        Self::new(seed, package, &FAULTS)
    }

    fn new(seed: u64, package: &'p Package<'p>, all: &'static [Change]) -> Option<Self> {
        package.to_bytes().ok()?;
        let mut mutants = Self { seed, package, changes: Vec::new(), small: 0 };
        let mut changes: Vec<_> = all.iter().filter(|change| mutants.in_lap(change, 0).is_some()).collect();
        // A short run then samples every kind of change, where the tables' order would give one kind.
        Dice(&mut dice::seeded(seed, false, u64::MAX)).shuffle(&mut changes);
        changes.sort_by_key(|change| change.needs.oversize);
        mutants.small = changes.partition_point(|change| !change.needs.oversize);
        mutants.changes = changes;
        (mutants.small != 0).then_some(mutants)
    }

    /// The mutant at this index. It depends on nothing but that, the seed and the package.
    pub fn get(&self, index: u64) -> Case {
        let (change, lap) = match index.checked_sub(self.changes.len() as u64) {
            None => (self.changes[index as usize], 0),
            Some(later) => (*cycle(&self.changes[..self.small], later), 1 + later / self.small as u64),
        };
        self.in_lap(change, lap).or_else(|| self.in_lap(change, 0)).expect("the change was kept for its first lap")
    }

    fn in_lap(&self, change: &'static Change, lap: u64) -> Option<Case> {
        attempt(change, self.package, &mut dice::seeded(self.seed, change.code.is_some(), lap))
    }
}

impl fmt::Debug for Mutants<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mutants")
            .field("seed", &self.seed)
            .field("changes", &self.changes.len())
            .finish_non_exhaustive()
    }
}
