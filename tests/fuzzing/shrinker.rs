//! The shrinker, through the library.

use std::ops::ControlFlow;

use lurgrt::generate::shrink::{End, shrink, shrink_within};
use lurgrt::generate::{Config, Generator, Unstructured};
use lurgrt::{Level, Magic, Options, Package, Status, Version};

use crate::support;

fn is_admitted(bytes: &[u8]) -> bool {
    lurgrt::validate(bytes, &Options { level: Level::Plan, ..Options::default() }).engine.plan == Some(Status::Ready)
}

#[test]
fn every_version_shrinks_to_its_header_if_it_need_only_decode() {
    let empty = Package::new(Magic::Runtime, Version::OLDEST).to_bytes().unwrap();
    let generator = Generator::new(1, Config::default());
    for index in 0..generator.config().versions().len() as u64 {
        assert_eq!(shrink(&generator.valid(index).bytes, |bytes| Package::parse(bytes).is_ok()), empty);
    }
}

/// A stray byte keeps the codec from reading the file, so only the shrinker's own walk can find the records.
#[test]
fn a_file_that_does_not_decode_shrinks_by_structure() {
    for name in ["names-v05", "pixel-buffers-v11"] {
        let package = support::base(name);
        let mut bytes = package.to_bytes().unwrap();
        let (passes, stages) = (package.passes.len(), package.stages.len());
        bytes.push(1);
        let small = shrink(&bytes, |candidate| {
            let kept = candidate.strip_suffix(&[1]).and_then(|kept| Package::parse(kept).ok());
            kept.is_some_and(|kept| (kept.passes.len(), kept.stages.len()) == (passes, stages))
        });
        let small = Package::parse(&small[..small.len() - 1]).unwrap();
        assert!(small.stages.iter().all(|stage| stage.artifact.len() <= 4 && stage.entry.len() <= 4), "{name}");
        assert!(small.passes.iter().all(|pass| pass.name.len() <= 4 || !pass.has_own_name()), "{name}");
        assert!(small.uniforms.fields.is_empty() && small.recipe_keys.is_empty() && small.storage.is_empty(), "{name}");
    }
}

#[test]
fn an_admitted_package_keeps_its_indices_in_step() {
    let bytes = support::sample("deferred-v33");
    let is_kept = |bytes: &[u8]| is_admitted(bytes) && Package::parse(bytes).unwrap().coverage().is_deferred();
    let small = shrink(&bytes, is_kept);
    assert!(is_kept(&small) && small.len() < 1500, "{} bytes", small.len());

    let wide = support::read("conformance/packages/wide-limits-v40.lurgrt");
    let last = Package::parse(&wide).unwrap().passes.pop().unwrap().name;
    let small = shrink(&wide, |bytes| {
        is_admitted(bytes) && Package::parse(bytes).unwrap().passes.iter().any(|p| p.name == last)
    });
    let small = Package::parse(&small).unwrap();
    assert!(small.resources.len() <= 4 && small.cameras.len() == 1 && small.passes.len() <= 2, "{small:?}");
}

#[test]
fn a_text_shrinks_to_the_part_that_matters() {
    let has_needle = |bytes: &[u8]| {
        Package::parse(bytes)
            .is_ok_and(|package| package.stages.iter().any(|s| s.artifact.windows(7).any(|w| w == b"@vertex")))
    };
    let small = shrink(&support::sample("flat-v02"), has_needle);
    assert!(Package::parse(&small).unwrap().stages.iter().any(|stage| *stage.artifact == *b"@vertex"));
}

#[test]
fn bytes_that_are_no_package_shrink_too() {
    let text = "some text with a needle somewhere in the middle of it".repeat(20);
    assert_eq!(shrink(text.as_bytes(), |bytes| bytes.windows(6).any(|window| window == b"needle")), b"needle");
    assert_eq!(shrink(b"", |_| true), b"");
}

#[test]
fn each_faulty_package_keeps_its_fault() {
    let generator = Generator::new(2, Config::default());
    for case in (0..400).step_by(7).map(|index| generator.invalid(index)).filter(|case| case.bytes.len() < 1 << 20) {
        let fault = |bytes: &[u8]| Package::parse(bytes).err().map(|error| error.code());
        let original = fault(&case.bytes);
        let small = shrink(&case.bytes, |bytes| fault(bytes) == original);
        assert_eq!(fault(&small), original, "{}", case.name);
        assert!(small.len() < 1024, "{}: {} bytes", case.name, small.len());
    }
}

#[test]
fn any_answers_end_with_a_file_that_passed() {
    let packages: Vec<_> = support::conformance_packages().into_values().filter(|bytes| bytes.len() < 1500).collect();
    let property = |u: &mut Unstructured<'_>| -> arbitrary::Result<()> {
        let mut bytes = u.choose(&packages)?.clone();
        for _ in 0..u.int_in_range(0..=4)? {
            let at = u.choose_index(bytes.len())?;
            bytes[at] = u.arbitrary()?;
        }
        let (mut last_passed, rarity) = (bytes.clone(), u.int_in_range(2..=40)?);
        let shrunk = shrink_within::<()>(&bytes, 300, |candidate| {
            let passes = u.ratio(1, rarity).unwrap_or(false) && !u.is_empty();
            if passes {
                assert!(candidate.len() <= last_passed.len());
                last_passed = candidate.to_vec();
            }
            ControlFlow::Continue(passes)
        });
        assert_eq!(shrunk.bytes, last_passed);
        Ok(())
    };
    (0..100).for_each(|seed| crate::seeded::with_choices(seed, |u| property(u).unwrap()));
}

#[test]
fn the_search_stops_when_told_or_spent() {
    let bytes = support::sample("flat-v02");
    let spent = shrink_within::<()>(&bytes, 5, |_| ControlFlow::Continue(false));
    assert_eq!((spent.attempts, spent.end, &spent.bytes), (5, End::OutOfEffort, &bytes));
    let stopped = shrink_within(&bytes, 5, |_| ControlFlow::Break("why"));
    assert_eq!((stopped.attempts, stopped.end), (1, End::Stopped("why")));
}
