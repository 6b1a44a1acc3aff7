//! Moving a package between versions without changing its picture.
//!
//! The model already holds every implied value, so a conversion only changes [`Package::version`]. The work lies in
//! knowing when that would be wrong: see [`convert`] and [`reachable_versions`].

mod bounds;
mod cautions;
mod contracts;
mod needs;
mod reach;

pub(crate) use contracts::crossed_contracts;
pub use reach::{reachable_versions, reachable_versions_with, version_ranges};

use crate::diagnostic::{Diagnostic, Labels};
use crate::format::Version;
use crate::package::Package;

/// What a conversion may do besides keeping everything. Build them with `..Options::default()`, as fields may be added.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Options {
    /// Drop what leaves the picture alone: pass names, recipe keys, warm-up counts and the sign of a zero exposure.
    pub allow_loss: bool,
    /// Cross a shader-contract boundary where the records still fit. The caller vouches for the shaders.
    pub allow_abi_change: bool,
}

/// A package in its new version.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Converted<'a> {
    /// The result. It borrows what the original borrowed.
    pub package: Package<'a>,
    /// Warnings: what the options allowed, and why an engine may refuse the result.
    pub diagnostics: Vec<Diagnostic>,
}

/// Why a package cannot have some version.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("cannot convert to version {target}: {}", .blockers.iter().map(|blocker| &*blocker.message).collect::<Vec<_>>().join("; "))]
#[non_exhaustive]
pub struct Refusal {
    /// The version that was asked for.
    pub target: Version,
    /// Everything that stands in the way.
    pub blockers: Vec<Diagnostic>,
    /// The versions that the package can reach with the same options, oldest first.
    pub reachable: Vec<Version>,
}

/// Gives the package in another version. With default options, converting the result back gives the original.
///
/// Findings name their field; [`Layout::locate`](crate::codec::Layout::locate) adds its offset in the original.
///
/// # Errors
/// If the picture could change, or something would be lost that `options` does not give up.
///
/// ```
/// use lurgrt::convert::{Options, convert, version_ranges};
/// use lurgrt::{Package, Version};
///
/// let bytes = std::fs::read("corpus/samples/deferred-v33.lurgrt")?;
/// let package = Package::parse(&bytes)?;
///
/// let newer = convert(&package, "39".parse()?, &Options::default())?.package.to_bytes()?;
/// assert_eq!(Package::parse(&newer)?.passes, package.passes);
///
/// let refusal = convert(&package, "43".parse()?, &Options::default()).unwrap_err();
/// assert_eq!(refusal.blockers[0].code.name(), "shader-contract-differs");
/// assert_eq!(version_ranges(&refusal.reachable), "31-39");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn convert<'a>(package: &Package<'a>, target: Version, options: &Options) -> Result<Converted<'a>, Refusal> {
    convert_with_names(package, &[], target, options)
}

/// As [`convert`], with the sidecar's names for the resources in the findings.
///
/// # Errors
/// Those of [`convert`].
pub fn convert_with_names<'a>(
    package: &Package<'a>,
    resource_names: &[String],
    target: Version,
    options: &Options,
) -> Result<Converted<'a>, Refusal> {
    let (labels, mut result) = (Labels::new(package, resource_names), package.clone());
    result.version = target;
    let (mut dropped, mut kept) = (Vec::new(), Vec::new());
    for need in needs::unmet(package, target) {
        if options.allow_loss && need.give_up(&mut result) { dropped.push(need) } else { kept.push(need) }
    }
    let contracts = contracts::Contracts::of(package);
    let crossings: Vec<_> = contracts.crossed(target).collect();
    let misses: Vec<_> = bounds::Bounds::of(package).missed(target).chain(bounds::oversize(&result)).collect();

    if kept.is_empty() && misses.is_empty() && (crossings.is_empty() || options.allow_abi_change) {
        let mut diagnostics: Vec<_> = dropped.iter().map(|need| need.dropped(labels)).collect();
        diagnostics.extend(crossings.iter().map(|crossing| crossing.allowed()));
        cautions::check(&result, resource_names, &mut diagnostics);
        return Ok(Converted { package: result, diagnostics });
    }

    let mut blockers = Vec::new();
    if !options.allow_abi_change {
        let records_fit = misses.is_empty() && kept.iter().all(needs::Need::is_droppable);
        blockers.extend(crossings.iter().map(|crossing| crossing.refused(records_fit)));
    }
    blockers.extend(misses.iter().map(|miss| miss.refused(package, target)));
    let reachable = reachable_versions_with(package, options);
    let nearest = reachable.iter().copied().find(|version| *version > target);
    blockers.extend(kept.iter().map(|need| need.refused(labels, target, nearest)));
    Err(Refusal { target, blockers, reachable })
}
