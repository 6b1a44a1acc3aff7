//! Faulty packages, against the validator and the catalogue.

use std::collections::{BTreeSet, HashSet};

use lurgrt::diagnostic::Group;
use lurgrt::format::limits;
use lurgrt::generate::{Config, Generator};
use lurgrt::{Code, Magic, Version};

use crate::check;

/// These depend on the engine or the view that is asked about, and not on the file.
const NOT_IN_A_FILE: [Code; 2] = [Code::NEWER_THAN_ENGINE, Code::EMPTY_VIEW];

fn missing(groups: &[Group], reached: &HashSet<Code>) -> Vec<Code> {
    let codes = groups.iter().flat_map(|group| group.codes.iter().copied());
    codes.filter(|code| !reached.contains(code) && !NOT_IN_A_FILE.contains(code)).collect()
}

#[test]
fn twelve_thousand_cause_their_codes_and_reach_them_all() {
    let generator = Generator::new(5, Config::default().with_diagnostics_faults());
    let (mut reached, mut versions, mut sizes) = (HashSet::new(), BTreeSet::new(), Vec::new());
    for index in 0..12_000 {
        let case = generator.invalid(index);
        versions.extend(check(&case).version.and_then(Version::new));
        reached.insert(case.code.unwrap());
        sizes.push(case.bytes.len());
    }
    assert_eq!(missing(&[Group::DECODE, Group::PLAN], &reached), []);
    assert!(versions.into_iter().eq(Version::all()));
    let over = |limit| sizes.iter().filter(|size| **size > limit).count();
    assert_eq!((over(limits::FILE_BYTES), over(limits::ARTIFACT_BYTES)), (1, 2));
}

/// The faulty half of 1,500 runs.
#[test]
fn the_opening_has_every_code_and_every_decode_fault_from_any_seed() {
    let faults = |seed, count| {
        let generator = Generator::new(seed, Config::default().with_diagnostics_faults());
        (0..count).map(|index| generator.invalid(index)).map(|case| (case.name, case.code.unwrap())).collect::<Vec<_>>()
    };
    let of_decoding = |faults: Vec<(_, Code)>| {
        faults.into_iter().filter(|(_, code)| !Group::PLAN.codes.contains(code)).collect::<HashSet<_>>()
    };
    let early = faults(u64::MAX, 750);
    assert_eq!(missing(&[Group::DECODE, Group::PLAN], &early.iter().map(|(_, code)| *code).collect()), []);
    assert_eq!(of_decoding(early), of_decoding(faults(3, 2000)));
}

#[test]
fn other_magics_cause_their_codes_and_keep_their_magic() {
    for magic in Magic::ALL {
        let generator = Generator::new(8, Config::new(Version::OLDEST..=Version::NEWEST, magic).unwrap());
        for index in (0..1500).step_by(if magic == Magic::Diagnostics { 1 } else { 2 }) {
            assert!(check(&generator.invalid(index)).magic.is_none_or(|found| found == magic));
        }
    }
}
