//! Levels, engines, and allowing or denying codes.

use lurgrt::diagnostic::Verdict;
use lurgrt::package::Flag;
use lurgrt::{Code, Level, Options, Package, Severity, Status, Version, validate};

use crate::support;

fn edited(edit: impl FnOnce(&mut Package<'_>)) -> Vec<u8> {
    let bytes = support::sample("prepass-v23");
    let mut package = Package::parse(&bytes).unwrap();
    edit(&mut package);
    package.to_bytes().unwrap()
}

#[test]
fn allow_and_deny_weigh_warnings_and_leave_the_engines_verdict() {
    let bytes = edited(|package| package.passes[0].allows_repeated_coverage = Flag::NO);
    let code = vec![Code::REPEATED_COVERAGE];
    let severity = |options: Options| {
        let report = validate(&bytes, &options);
        assert_eq!(report.engine, Verdict { decode: Status::Ready, plan: Some(Status::Ready) });
        report.diagnostics.first().map(|finding| finding.severity)
    };
    assert_eq!(severity(Options::default()), Some(Severity::Warning));
    assert_eq!(severity(Options { allow: code.clone(), ..Options::default() }), None);
    assert_eq!(severity(Options { deny: code.clone(), ..Options::default() }), Some(Severity::Error));
    assert_eq!(severity(Options { deny_warnings: true, ..Options::default() }), Some(Severity::Error));
    assert_eq!(severity(Options { deny_warnings: true, allow: code.clone(), ..Options::default() }), None);
    assert_eq!(severity(Options { deny: code.clone(), allow: code, ..Options::default() }), Some(Severity::Error));
}

#[test]
fn an_error_cannot_be_allowed() {
    let bytes = edited(|package| package.cameras.clear());
    assert!(!validate(&bytes, &Options { allow: vec![Code::EMPTY_PLAN], ..Options::default() }).is_valid());
}

#[test]
fn each_level_stops_where_it_says() {
    let valid_at = |bytes: &[u8]| {
        [Level::Decode, Level::Plan, Level::Shaders]
            .map(|level| validate(bytes, &Options { level, ..Options::default() }).is_valid())
    };
    assert_eq!(valid_at(&edited(|package| package.cameras.clear())), [true, false, false]);
    assert_eq!(
        valid_at(&edited(|package| package.stages.last_mut().unwrap().entry = "a.b".into())),
        [true, true, false]
    );
    let decode_only = validate(&support::sample("flat-v02"), &Options { level: Level::Decode, ..Options::default() });
    assert_eq!(decode_only.engine.plan, None);
}

#[test]
fn retired_content_loads_from_its_own_version_until_it_was_replaced() {
    for (name, engines) in [("ray-v05", 5..=5), ("two-input-image-vertex-v09", 9..=9), ("deferred-v29", 29..=29)] {
        let bytes = support::read(&format!("retired/{name}.lurgrt"));
        for engine in Version::all() {
            let expected = if engines.contains(&engine.get()) { Status::Ready } else { Status::UnsupportedVersion };
            let options = Options { engine: Some(engine), ..Options::default() };
            assert_eq!(validate(&bytes, &options).engine.decode, expected, "{name} on {engine}");
        }
    }
}

#[test]
fn retired_content_hides_later_faults_from_todays_engine_only() {
    let bytes = [support::read("retired/deferred-v29.lurgrt"), vec![0; 4]].concat();
    assert_eq!(Package::parse(&bytes).unwrap_err().code(), Code::RETIRED_CONTENT);
    assert_eq!(Package::parse_as_engine(&bytes, Version::new(29).unwrap()).unwrap_err().code(), Code::TRAILING_BYTES);
}

#[test]
fn a_target_that_is_asked_for_is_checked_at_every_level() {
    let bytes = support::sample("flat-v02");
    for level in [Level::Decode, Level::Plan, Level::Shaders] {
        let runs_on = |target| {
            validate(&bytes, &Options { level, targets: [target].into_iter().collect(), ..Options::default() })
                .is_valid()
        };
        assert!(runs_on(lurgrt::Target::Wgsl) && !runs_on(lurgrt::Target::Dxil), "{level}");
    }
}
