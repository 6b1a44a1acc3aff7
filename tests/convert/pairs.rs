//! Every conformance package against every version.

use lurgrt::convert::{Options, convert, reachable_versions};
use lurgrt::{Package, Version};

use crate::support;

#[test]
fn every_package_converts_to_exactly_its_listed_versions() {
    let (packages, mut pairs) = (support::conformance_packages(), 0);
    for row in support::rows("conformance/reachable.tsv") {
        let (name, bytes) = (&row[0], &packages[&row[0]]);
        let listed: Vec<Version> = row[1].split(' ').map(|version| version.parse().unwrap()).collect();
        let package = Package::parse(bytes).unwrap();
        assert_eq!(reachable_versions(&package), listed, "{name}");

        for target in Version::all() {
            pairs += 1;
            match convert(&package, target, &Options::default()) {
                Ok(converted) => {
                    assert!(listed.contains(&target), "{name} converts to {target}");
                    check_result(&format!("{name} in {target}"), bytes, &converted.package.to_bytes().unwrap(), target);
                }
                Err(refusal) => {
                    assert!(!listed.contains(&target), "{name}: {refusal}");
                    assert_eq!(refusal.reachable, listed, "{name}");
                    assert!(!refusal.blockers.is_empty(), "{name} to {target}");
                    assert!(refusal.blockers.iter().all(|blocker| blocker.is_error() && blocker.field.is_some()));
                }
            }
        }
    }
    assert_eq!(pairs, 8832);
}

fn check_result(what: &str, original_bytes: &[u8], bytes: &[u8], target: Version) {
    let (original, result) = (Package::parse(original_bytes).unwrap(), Package::parse(bytes).unwrap());
    assert_eq!(result.version, target, "{what}");
    assert_eq!(lurgrt::validate(bytes, &lurgrt::Options::default()).errors().next(), None, "{what}");
    assert_eq!(lurgrt::diff::diff(&original, &result).changes, [], "{what}");
    let back = convert(&result, original.version, &Options::default()).unwrap().package.to_bytes().unwrap();
    assert!(back == original_bytes, "{what} does not convert back");
}
