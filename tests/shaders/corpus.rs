//! The packages whose shaders are known to be sound or broken.

use lurgrt::{Options, Package};

use crate::edit::shader_findings;
use crate::support::{self, MAIN_SAMPLES};

#[test]
fn faulty_packages_are_judged_as_labelled() {
    let rows = support::rows("faulty/expected.tsv");
    assert_eq!(rows.len(), support::packages_in("faulty").len());
    for row in rows {
        let [file, valid, needs_compiler, fault] = row.try_into().unwrap();
        let report = lurgrt::validate(&support::read(&format!("faulty/{file}")), &Options::default());
        let must_pass = valid == "yes" || needs_compiler == "yes";
        assert_eq!(report.is_valid(), must_pass, "{file}: {fault}");
        // One fault gives one finding in each stage that has it.
        let expected = if must_pass { 0 } else { 1 + usize::from(file.starts_with("workgroup")) };
        assert_eq!(report.diagnostics.len(), expected, "{file}: {:#?}", report.diagnostics);
    }
}

#[test]
fn main_samples_raise_nothing() {
    for name in MAIN_SAMPLES {
        assert_eq!(lurgrt::validate(&support::sample(name), &Options::default()).diagnostics, [], "{name}");
    }
}

#[test]
fn conformance_packages_raise_nothing_about_shaders() {
    for (name, bytes) in support::conformance_packages() {
        assert_eq!(shader_findings(&bytes), [], "{name}");
    }
}

/// Every stage of real compiler output is looked at, and its entry is found for the right reason.
#[test]
fn every_sample_stage_notices_another_name_and_another_kind_of_shader() {
    for name in MAIN_SAMPLES {
        let bytes = support::sample(name);
        let package = Package::parse(&bytes).unwrap();
        for (index, stage) in package.stages.iter().enumerate() {
            let codes_with = |entry: &str, artifact: &[u8]| {
                let mut changed = package.clone();
                changed.stages[index].entry = entry.to_owned().into();
                changed.stages[index].artifact = artifact.to_vec().into();
                shader_findings(&changed.to_bytes().unwrap()).iter().map(|it| it.code.name()).collect::<Vec<_>>()
            };
            let label = format!("{name} {} {}", stage.target, stage.role);
            let shortened = &stage.entry[..stage.entry.len() - 1];
            assert_eq!(codes_with(shortened, &stage.artifact), ["entry-not-found"], "{label}");
            let mut others = package.stages.iter().filter(|other| other.target == stage.target);
            let other = others.find(|other| other.role.kind() != stage.role.kind()).unwrap();
            assert_eq!(codes_with(&other.entry, &other.artifact), ["wrong-shader-stage"], "{label}");
        }
    }
}
