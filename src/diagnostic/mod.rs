//! Findings: the catalogue of codes, field paths, one finding, and the report on a package.

mod catalogue;
mod finding;
mod labels;
mod path;
mod printable;
mod report;

pub use catalogue::{Code, Group, Severity, UnknownCode};
pub use finding::{Diagnostic, Excerpt};
pub use labels::Labels;
pub use path::{FieldPath, KeyField, PackageField, StageField, Table, TableField};
#[cfg(feature = "host")]
pub(crate) use printable::excerpt;
pub use printable::printable;
pub use report::{Report, Verdict};
