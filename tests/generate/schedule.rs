use lurgrt::generate::{Case, Config, Generator};
use lurgrt::{Magic, Options, Version};
use std::collections::BTreeMap;

fn check(cases: impl Iterator<Item = Case>) {
    let mut wrong = BTreeMap::<String, Vec<String>>::new();
    for case in cases {
        let report = lurgrt::validate(&case.bytes, &Options::default());
        let first = report.errors().next();
        if (first.map(|e| e.code), report.engine) != (case.code, case.verdict) {
            wrong.entry(case.name.to_string()).or_default().push(format!(
                "v{:?} {:?} {:?} got {:?} {:?}",
                report.version,
                case.code,
                case.verdict.decode,
                report.engine.decode,
                first.map(|e| (e.code, &e.message))
            ));
        }
    }
    for (name, list) in &wrong {
        println!("{name} x{}: {}", list.len(), list[0]);
    }
    assert!(wrong.is_empty());
}
#[test]
fn all() {
    let gens: Vec<_> = [Magic::Runtime, Magic::Diagnostics]
        .map(|m| {
            Generator::new(1, Config::new(Version::OLDEST..=Version::NEWEST, m).unwrap().with_diagnostics_faults())
        })
        .into();
    check(gens.iter().flat_map(|g| (0..4000).map(|i| g.valid(i)).chain((0..4000).map(|i| g.invalid(i)))));
}
