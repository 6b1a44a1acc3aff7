//! Mutants of packages that the generator did not build.

use std::collections::HashSet;

use lurgrt::generate::mutate::{self, Mutants};
use lurgrt::generate::{Config, Generator, Unstructured};
use lurgrt::package::UniformBlock;
use lurgrt::{Magic, Package, Version};

use crate::{check, support};

#[test]
fn every_conformance_package_has_mutants_of_both_kinds() {
    for (position, (name, bytes)) in support::conformance_packages().iter().enumerate() {
        let package = Package::parse(bytes).unwrap();
        let choices = [position as u8, 97 * (position % 3) as u8, 7, 201, 33, 5];
        let valid = mutate::valid(&package, &mut Unstructured::new(&choices)).expect(name);
        assert!(check(&valid).is_valid() && valid.bytes != *bytes, "{name}");
        assert!(!check(&mutate::faulty(&package, &mut Unstructured::new(&choices)).expect(name)).is_valid());
    }
}

#[test]
fn a_list_takes_each_suitable_change_in_turn() {
    let package = support::base("everything-v47");
    let (valid, faulty) = (Mutants::valid(3, &package).unwrap(), Mutants::faulty(3, &package).unwrap());
    let names: HashSet<_> =
        (0..40).map(|index| valid.get(index)).inspect(|case| drop(check(case))).map(|case| case.name).collect();
    assert_eq!(names.len(), 40);
    let cases: Vec<_> = (0..150).map(|index| faulty.get(index)).collect();
    assert_eq!(cases.iter().map(|case| &case.name).collect::<HashSet<_>>().len(), cases.len());
    let decodes: HashSet<_> = cases.iter().map(|case| check(case).engine.plan.is_some()).collect();
    assert_eq!(decodes, HashSet::from([false, true]));
    assert_eq!(faulty.get(u64::MAX), Mutants::faulty(3, &package).unwrap().get(u64::MAX));
}

/// A fuzzer feeds its own mutants back in.
#[test]
fn a_package_with_a_faulty_plan_takes_a_further_fault() {
    let generator = Generator::new(2, Config::default());
    let cases = (700..1400).step_by(5).map(|index| generator.invalid(index));
    let mut mutated = 0;
    for case in cases.filter(|case| case.verdict.plan.is_some()) {
        let (package, choices) = (Package::parse(&case.bytes).unwrap(), &case.bytes[40..104]);
        check(&mutate::faulty(&package, &mut Unstructured::new(choices)).unwrap());
        mutate::valid(&package, &mut Unstructured::new(choices)).inspect(|repaired| drop(check(repaired)));
        mutated += 1;
    }
    assert!(mutated > 50);
}

#[test]
fn a_package_that_would_not_decode_has_no_mutants() {
    let mut package = Package::new(Magic::Runtime, Version::OLDEST);
    assert!(Mutants::faulty(0, &package).is_some());
    package.uniforms.blocks.push(UniformBlock { size: u32::MAX, ..Default::default() });
    assert!(Mutants::faulty(0, &package).is_none() && Mutants::valid(0, &package).is_none());
    assert_eq!(mutate::faulty(&package, &mut Unstructured::new(&[])), None);
}
