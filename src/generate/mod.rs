//! Valid and faulty packages for testing decoders, each with the verdict that it should get.
//!
//! ```
//! use lurgrt::generate::{Config, Generator};
//!
//! let generator = Generator::new(7, Config::default());
//! assert!(lurgrt::validate(&generator.valid(0).bytes, &Default::default()).is_valid());
//!
//! let case = generator.invalid(100);
//! let report = lurgrt::validate(&case.bytes, &Default::default());
//! assert_eq!((report.errors().next().map(|error| error.code), report.engine), (case.code, case.verdict));
//! ```
//!
//! A [`Generator`] follows a schedule that starts with the format's edges. [`package`] and the functions in [`mutate`]
//! take their choices from a fuzzer's bytes instead.

mod build;
mod change;
mod config;
mod dice;
mod draft;
mod edges;
mod faults;
mod fill;
pub mod mutate;
mod parts;
mod rewrite;
mod schedule;
mod shader;
pub mod shrink;
mod site;

use std::borrow::Cow;

pub use arbitrary::Unstructured;
pub use config::{Config, NoPackages};
pub use schedule::Generator;

use crate::diagnostic::{Code, Verdict};
use crate::package::Package;

/// A file, and what today's engine makes of it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The file.
    pub bytes: Vec<u8>,
    /// A few words on its fault, or on the edge that it stands at.
    pub name: Cow<'static, str>,
    /// The first error that it is meant to cause, or `None` if it is valid.
    pub code: Option<Code>,
    /// The statuses that go with that.
    pub verdict: Verdict,
}

/// A package that validates without an error, whatever the bytes. Few bytes give a small one.
///
/// ```
/// use lurgrt::generate::{self, Config, Unstructured};
///
/// let package = generate::package(&mut Unstructured::new(b"any bytes at all"), &Config::default());
/// assert!(lurgrt::validate(&package.to_bytes()?, &Default::default()).is_valid());
/// # Ok::<(), lurgrt::WriteError>(())
/// ```
pub fn package(choices: &mut Unstructured<'_>, config: &Config) -> Package<'static> {
    let mut dice = dice::Dice(choices);
    let version = config.version_at(dice.word().into());
    build::random(dice, config.magic(), version).package
}
