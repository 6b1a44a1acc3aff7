//! Valid and faulty packages, from the library and the commands.

mod command;
mod faulty;
mod mutate;
#[path = "../support/mod.rs"]
mod support;
mod valid;

use lurgrt::generate::Case;
use lurgrt::{Options, Report};

/// Holds the validator to what a case declares, and the case to the validator.
fn check(case: &Case) -> Report {
    let report = lurgrt::validate(&case.bytes, &Options::default());
    let error = report.errors().next();
    let found = (error.map(|error| error.code), report.engine);
    assert_eq!(found, (case.code, case.verdict), "{} in version {:?}: {error:?}", case.name, report.version);
    report
}
