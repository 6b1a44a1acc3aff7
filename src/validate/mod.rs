//! The validator: the engine's verdict on a package, and everything else that would keep it from drawing.

mod accidents;
pub(crate) mod admission;
pub(crate) mod drawing;
pub(crate) mod lints;
mod options;
mod plan;
pub(crate) mod shaders;
pub(crate) mod surroundings;

pub use accidents::explain_refusal;
pub use options::{Level, Options, Surroundings};
pub(crate) use plan::Plan;
pub use shaders::{Compilation, Compiler, Place, Shader};
pub use surroundings::extension_fault;

use crate::codec::{self, Layout};
use crate::diagnostic::{Diagnostic, Report, Verdict};
use crate::format::{Status, Version};
use crate::package::Package;

/// Checks a package. It never fails: the report says what is wrong.
///
/// ```
/// use lurgrt::{Options, Status};
///
/// let bytes = std::fs::read("corpus/samples/deferred-v33.lurgrt")?;
/// assert!(lurgrt::validate(&bytes, &Options::default()).is_valid());
///
/// let report = lurgrt::validate(&bytes[..5000], &Options::default());
/// assert_eq!(report.engine.decode, Status::Malformed);
/// assert_eq!(report.diagnostics[0].code.name(), "truncated");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn validate(bytes: &[u8], options: &Options) -> Report {
    validate_in(bytes, options, Surroundings::default())
}

/// Checks a package together with its file name and sidecar.
pub fn validate_in(bytes: &[u8], options: &Options, around: Surroundings<'_>) -> Report {
    let mut findings = Vec::new();
    let engine = match &Package::parse_as_engine(bytes, options.engine.unwrap_or(Version::NEWEST)) {
        Ok(package) => {
            let plan = check_decoded(package, bytes, options, around, &mut findings);
            Verdict { decode: Status::Ready, plan }
        }
        Err(error) => {
            findings.push(explain_refusal(bytes, error));
            Verdict { decode: error.status(), plan: None }
        }
    };
    options.weigh(&mut findings);
    if findings.iter().any(|finding| finding.field.is_some() && finding.offset.is_none()) {
        Layout::of(bytes).locate(&mut findings);
    }
    let (magic, version) = codec::peek(bytes).unzip();
    Report { magic, version, engine, diagnostics: findings }
}

/// Runs the levels after decoding, and gives admission's status if that was among them.
fn check_decoded(
    package: &Package<'_>,
    bytes: &[u8],
    options: &Options,
    around: Surroundings<'_>,
    findings: &mut Vec<Diagnostic>,
) -> Option<Status> {
    let resource_names = surroundings::resource_names(package, around);
    let plan = Plan::new(package, resource_names, options.view);
    let status = (options.level >= Level::Plan).then(|| admission::admit_on_carried_targets(&plan, findings));
    let admitted = status == Some(Status::Ready);
    if options.level >= Level::Shaders {
        drawing::check(&plan, options.targets, admitted, findings);
        shaders::check(&plan, plan.coverage.carried(), options.level, around.compiler, findings);
    } else if admitted || status.is_none() {
        drawing::check_wanted_targets(&plan, options.targets, findings);
    }
    surroundings::check(package, bytes, options.host, around, findings);
    if admitted {
        lints::check_for_older_engine(&plan, options.engine, findings);
        lints::check(&plan, findings);
    }
    status
}
