//! The look inside shader artifacts.

use super::{Level, Plan};
use crate::diagnostic::Diagnostic;

/// Runs full shader compilers for [`Level::Compile`].
pub trait Compiler: std::fmt::Debug {}

pub(crate) fn check(
    _plan: &Plan<'_>,
    _level: Level,
    _compiler: Option<&dyn Compiler>,
    _findings: &mut Vec<Diagnostic>,
) {
}
