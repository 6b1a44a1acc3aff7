//! Every conformance case that parses, whether or not the engine would take it.

use lurgrt::convert::{Options, convert, reachable_versions, reachable_versions_with};
use lurgrt::package::{Exposure, Pass};
use lurgrt::{Code, Level, Package, Status, Version};

use crate::{ANYTHING, STRICT, support};

/// Only the verdict of an engine that still takes retired content says anything about such a package's plan.
fn plan_verdict(bytes: &[u8], version: Version) -> Option<Status> {
    let options = lurgrt::Options { level: Level::Plan, engine: Some(version), ..Default::default() };
    lurgrt::validate(bytes, &options).engine.plan
}

/// The lowest version, and one beside an edge of `reachable`, where a mistake would show. The cases take turns at those.
fn targets(reachable: &[Version], turn: usize) -> [Version; 2] {
    let all: Vec<_> = Version::all().collect();
    let steps = all.windows(2).filter(|pair| reachable.contains(&pair[0]) != reachable.contains(&pair[1]));
    let edges: Vec<_> = steps.flatten().collect();
    [reachable[0], *edges[turn % edges.len()]]
}

fn for_each_parsed_case(check: impl Fn(usize, &str, &[u8], &Package<'_>)) {
    let retired = support::packages_in("retired").into_iter();
    let mut count = 0;
    for (name, bytes) in support::cases().map(|case| (case.name, case.bytes)).chain(retired) {
        if let Ok(package) = Package::parse(&bytes) {
            count += 1;
            check(count, &name, &bytes, &package);
        }
    }
    assert!(count > 5000, "only {count} cases parse");
}

fn converts_if_reachable<'a>(
    what: &str,
    package: &Package<'a>,
    options: &Options,
    reachable: &[Version],
    target: Version,
) -> Option<lurgrt::convert::Converted<'a>> {
    let result = convert(package, target, options);
    assert_eq!(result.is_ok(), reachable.contains(&target), "{what} to {target}: {:?}", result.err());
    result.ok()
}

#[test]
fn a_conversion_keeps_the_model_and_the_verdicts_and_goes_back() {
    for_each_parsed_case(|turn, name, bytes, package| {
        let (reachable, verdict) = (reachable_versions(package), plan_verdict(bytes, package.version));
        let loads_today = Package::parse_as_engine(bytes, Version::NEWEST).is_ok();
        assert!(reachable.contains(&package.version), "{name}");
        for target in targets(&reachable, turn) {
            let Some(converted) = converts_if_reachable(name, package, &STRICT, &reachable, target) else { continue };
            let what = format!("{name} in {target}");
            let new_bytes = converted.package.to_bytes().unwrap_or_else(|error| panic!("{what}: {error}"));
            assert_eq!(plan_verdict(&new_bytes, target), verdict, "{what}");
            assert_eq!(Package::parse_as_engine(&new_bytes, Version::NEWEST).is_ok(), loads_today, "{what}");

            let warns = |code| converted.diagnostics.iter().any(|finding| finding.code == code);
            assert_eq!(warns(Code::PLAN_STILL_REFUSED), verdict != Some(Status::Ready), "{what}");
            assert_eq!(warns(Code::STILL_RETIRED), !loads_today, "{what}");
            assert!(converted.diagnostics.iter().all(|finding| !finding.is_error()), "{what}");

            let back = convert(&Package::parse(&new_bytes).unwrap(), package.version, &STRICT).unwrap();
            assert!(back.package.to_bytes_unchecked().unwrap() == bytes, "{what} does not convert back");
        }
    });
}

#[test]
fn the_flags_give_up_only_what_leaves_the_picture_alone() {
    for_each_parsed_case(|turn, name, bytes, package| {
        let reachable = reachable_versions_with(package, &ANYTHING);
        let loads_today = Package::parse_as_engine(bytes, Version::NEWEST).is_ok();
        for target in targets(&reachable, turn) {
            let Some(converted) = converts_if_reachable(name, package, &ANYTHING, &reachable, target) else { continue };
            let new_bytes = converted.package.to_bytes().unwrap_or_else(|error| panic!("{name} in {target}: {error}"));
            assert!(
                !loads_today || Package::parse_as_engine(&new_bytes, Version::NEWEST).is_ok(),
                "{name} in {target}"
            );
            let result = Package::parse(&new_bytes).unwrap();
            assert!(picture(result) == picture(package.clone()), "{name} in {target}");
        }
    });
}

fn picture(mut package: Package<'_>) -> Package<'_> {
    (package.version, package.warm_up, package.recipe_keys) = (Version::OLDEST, Default::default(), Vec::new());
    for pass in &mut package.passes {
        pass.name = Pass::FALLBACK_NAME.into();
        pass.exposure = Exposure::new(pass.exposure.get().abs());
    }
    package
}
