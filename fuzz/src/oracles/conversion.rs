use lurgrt::convert::{self as conversion, Options, reachable_versions_with};
use lurgrt::{Level, Package, Version};

use super::{check_findings, choose, settings, within_memory};

/// A conversion is refused with a reason, or gives a package that decodes; one that drops nothing can be undone.
pub fn convert(bytes: &[u8]) {
    let Ok(package) = Package::parse(bytes) else { return };
    let mut settings = settings(bytes);
    let target = choose(&mut settings, &Version::all().collect::<Vec<_>>());
    let mut flag = || choose(&mut settings, &[false, true]);
    let options = Options { allow_loss: flag(), allow_abi_change: flag() };

    let reachable = reachable_versions_with(&package, &options);
    assert!(reachable.contains(&package.version), "{reachable:?}");
    let converted = match within_memory(bytes.len(), || conversion::convert(&package, target, &options)) {
        Ok(converted) => converted,
        Err(refusal) => {
            assert!(!refusal.blockers.is_empty() && !reachable.contains(&target), "{refusal:?}");
            return check_findings(&refusal.blockers, bytes.len());
        }
    };
    assert!(reachable.contains(&target), "{target} is not in {reachable:?}");
    check_findings(&converted.diagnostics, bytes.len());
    let written = converted.package.to_bytes().expect("a converted package can be written");
    let reread = Package::parse(&written).expect("it was checked when it was written");
    assert_eq!((reread.version, &reread), (target, &converted.package));

    let through_plan = lurgrt::Options { level: Level::Plan, ..lurgrt::Options::default() };
    let [before, after] = [bytes, &written].map(|bytes| lurgrt::validate(bytes, &through_plan).engine.plan);
    // Retired content has no verdict on one side.
    assert!(before.is_none() || after.is_none() || before == after, "{before:?} became {after:?}");
    if !options.allow_loss {
        let left_retirement = options.allow_abi_change && Package::parse_as_engine(bytes, Version::NEWEST).is_err();
        match conversion::convert(&reread, package.version, &options) {
            Ok(back) => {
                assert!(back.package.to_bytes().is_ok_and(|back| back == bytes), "the way back from {target} differs")
            }
            // No conversion makes retired content.
            Err(refusal) => assert!(left_retirement, "a conversion cannot be undone: {refusal}"),
        }
    }
}
