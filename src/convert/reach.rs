//! The versions that a package can have.

use super::{Options, bounds, contracts::Contracts, needs};
use crate::format::Version;
use crate::package::Package;

/// The versions that a package converts to with nothing lost, oldest first. A parsed package's own is among them.
///
/// ```
/// use lurgrt::convert::{reachable_versions, version_ranges};
///
/// # let bytes = std::fs::read("corpus/samples/flat-v02.lurgrt")?;
/// let versions = reachable_versions(&lurgrt::Package::parse(&bytes)?);
/// assert_eq!(version_ranges(&versions), "2-44, 46");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn reachable_versions(package: &Package<'_>) -> Vec<Version> {
    reachable_versions_with(package, &Options::default())
}

/// The versions for which [`convert`](super::convert) succeeds with these options, oldest first.
pub fn reachable_versions_with(package: &Package<'_>, options: &Options) -> Vec<Version> {
    let (contracts, bounds) = (Contracts::of(package), bounds::Bounds::of(package));
    let mut versions: Vec<_> = Version::all()
        .filter(|version| options.allow_abi_change || contracts.crossed(*version).next().is_none())
        .filter(|version| bounds.missed(*version).next().is_none())
        .collect();
    // Later versions hold more and take more bytes, so each of these cuts off one end.
    versions.drain(..versions.partition_point(|version| !needs::are_met(package, *version, options.allow_loss)));
    let mut result = package.clone();
    let mut is_too_large = |version: &mut Version| {
        result.version = *version;
        bounds::oversize(&result).is_some()
    };
    while versions.pop_if(&mut is_too_large).is_some() {}
    versions
}

/// Rising versions as runs, such as `7-44, 46`, or `none`.
pub fn version_ranges(versions: &[Version]) -> String {
    let runs = versions.chunk_by(|earlier, later| earlier.get() + 1 == later.get()).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    if versions.is_empty() { "none".into() } else { runs.collect::<Vec<_>>().join(", ") }
}
