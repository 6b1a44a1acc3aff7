//! Agreement with the engine's verdicts.

use lurgrt::diagnostic::Verdict;
use lurgrt::{Level, Options, Package, Status, Version, validate};

use crate::support::{self, MAIN_SAMPLES};

fn through_plan() -> Options {
    Options { level: Level::Plan, ..Options::default() }
}

#[test]
fn every_case_gets_the_engines_verdict_and_rule() {
    let (mut count, mut wrong) = (0, Vec::new());
    for case in support::cases() {
        count += 1;
        let report = validate(&case.bytes, &through_plan());
        let first = report.errors().next();
        let refusal = [Some(case.decode), case.plan].into_iter().flatten().find(|status| *status != Status::Ready);
        let agrees = report.engine == Verdict { decode: case.decode, plan: case.plan }
            && first.and_then(|first| first.status) == refusal
            && case.rule.as_deref().is_none_or(|rule| first.is_some_and(|first| first.code.rules().contains(&rule)));
        if !agrees {
            wrong.push(format!(
                "{}: {:?} {:?} {:?}, not {:?} {first:?}",
                case.name, case.decode, case.plan, case.rule, report.engine
            ));
        }
    }
    assert_eq!(count, 12_094);
    assert!(wrong.is_empty(), "{} cases disagree:\n{}", wrong.len(), wrong[..wrong.len().min(20)].join("\n"));
}

#[test]
fn every_finding_is_located_and_complete() {
    for case in support::cases() {
        for finding in validate(&case.bytes, &Options::default()).diagnostics {
            let in_file = finding.offset.is_some_and(|offset| offset + finding.length <= case.bytes.len());
            assert!(finding.field.is_some() && in_file, "{}: {finding:?}", case.name);
            let texts = [&*finding.message, &finding.found, &finding.expected, &finding.help];
            assert!(
                texts.iter().all(|text| !text.is_empty() && !text.contains(char::is_control)),
                "{}: {finding:?}",
                case.name
            );
        }
    }
}

#[test]
fn every_case_that_parses_is_written_back_exactly() {
    for case in support::cases() {
        match Package::parse(&case.bytes) {
            Ok(package) => {
                assert!(package.to_bytes().unwrap() == case.bytes, "{}", case.name);
                assert_eq!(package.encoded_len(), case.bytes.len(), "{}", case.name);
                assert_eq!(package.clone().into_owned(), package, "{}", case.name);
            }
            Err(error) => assert_eq!(error.status(), case.decode, "{}", case.name),
        }
    }
}

#[test]
fn conformance_packages_pass_by_default() {
    let packages = support::conformance_packages();
    assert_eq!(packages.len(), 192);
    for (name, bytes) in packages {
        assert_eq!(validate(&bytes, &Options::default()).errors().next(), None, "{name}");
    }
}

#[test]
fn main_samples_raise_nothing_and_round_trip() {
    for name in MAIN_SAMPLES {
        let bytes = support::sample(name);
        assert_eq!(validate(&bytes, &Options::default()).diagnostics, [], "{name}");
        assert!(Package::parse(&bytes).unwrap().to_bytes().unwrap() == bytes, "{name}");
    }
}

#[test]
fn every_prefix_is_malformed_except_before_the_optional_table() {
    let mut exceptions = 0;
    for (name, bytes) in support::conformance_packages() {
        let package = Package::parse(&bytes).unwrap();
        let has_optional_table =
            package.version.get() == 46 && package.passes.iter().any(|pass| pass.has_shader_textures());
        let sound_cut = has_optional_table.then(|| bytes.len() - 12 * package.passes.len());
        exceptions += usize::from(has_optional_table);
        for length in 0..bytes.len() {
            let status = Package::parse_as_engine(&bytes[..length], Version::NEWEST).err().map(|error| error.status());
            assert_eq!(status, (Some(length) != sound_cut).then_some(Status::Malformed), "{name} cut to {length}");
        }
    }
    assert_eq!(exceptions, 1);
}

#[test]
fn retired_samples_round_trip_and_decode_only_for_their_own_engine() {
    let samples = support::packages_in("retired");
    assert_eq!(samples.len(), 3);
    for (name, bytes) in samples {
        let package = Package::parse(&bytes).unwrap();
        assert!(package.to_bytes().unwrap() == bytes, "{name}");

        let today = validate(&bytes, &Options::default());
        assert_eq!(
            (today.engine.decode, today.diagnostics[0].code.name()),
            (Status::UnsupportedVersion, "retired-content")
        );
        assert!(today.diagnostics[0].help.contains("cook again"));

        let then = validate(&bytes, &Options { engine: Some(package.version), ..Options::default() });
        assert_eq!(then.engine.decode, Status::Ready, "{name}");
    }
}
