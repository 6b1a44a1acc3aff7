//! What each kind of boundary does, through the library.

use lurgrt::convert::{Options, convert, reachable_versions, reachable_versions_with, version_ranges};
use lurgrt::format::{Role, limits};
use lurgrt::package::{Exposure, Extent, Pass};
use lurgrt::{Package, Target};

use crate::support::{self, base};
use crate::{ANYTHING, CROSSING, LOSSY, STRICT, codes, version};

/// The result as a reader of its bytes sees it.
fn converted(package: &Package<'_>, target: u32, options: &Options) -> Package<'static> {
    let bytes = convert(package, version(target), options).unwrap().package.to_bytes().unwrap();
    Package::parse(&bytes).unwrap().into_owned()
}

fn warnings(package: &Package<'_>, target: u32, options: &Options) -> Vec<&'static str> {
    codes(&convert(package, version(target), options).unwrap().diagnostics)
}

/// Each blocker's code and field.
fn blockers(package: &Package<'_>, target: u32, options: &Options) -> Vec<String> {
    let refusal = convert(package, version(target), options).unwrap_err();
    refusal.blockers.iter().map(|blocker| format!("{} {}", blocker.code, blocker.field.unwrap())).collect()
}

fn reach(package: &Package<'_>, options: &Options) -> String {
    version_ranges(&reachable_versions_with(package, options))
}

fn retired(name: &str) -> Package<'static> {
    Package::parse(&support::read(&format!("retired/{name}.lurgrt"))).unwrap().into_owned()
}

#[test]
fn going_up_writes_out_what_each_kernel_implied() {
    for (name, samples, exposure) in [("ray-v06", 4096, 0.0), ("scene-ray-v06", 4096, 1.0), ("buffers-v09", 0, 1.0)] {
        let result = converted(&base(name), 27, &STRICT);
        let (_, pass) = result.ray_passes().next().unwrap();
        assert_eq!((pass.accumulation_samples, pass.exposure.get()), (samples, exposure), "{name}");
        assert_eq!(result.stages.iter().find_map(|stage| stage.workgroup), Some(Extent::new(64, 1)), "{name}");
    }
}

#[test]
fn native_stages_get_their_own_implied_workgroup_and_not_the_kernels() {
    let mut package = base("pipeline-v28");
    let is_main = |role| Role::MAIN_KERNELS.contains(&role);
    package.stages.iter_mut().filter(|stage| is_main(stage.role)).for_each(|s| s.workgroup = Some(Extent::new(8, 8)));
    let result = converted(&package, 42, &STRICT);
    assert_eq!(result.first_stage(Role::NATIVE_RAY_STAGES).unwrap().1.workgroup, Some(Extent::new(64, 1)));
}

#[test]
fn fallback_names_come_and_go_without_a_word() {
    let original = base("prepass-v02");
    let named = converted(&original, 3, &STRICT);
    assert!(named.passes.len() > 1 && named.passes.iter().all(|pass| pass.name == "RenderGraph/Pass"));
    assert_eq!([warnings(&original, 3, &STRICT), warnings(&named, 2, &LOSSY)], [[""; 0]; 2]);
    let report = lurgrt::validate(&named.to_bytes().unwrap(), &Default::default());
    assert!(!codes(&report.diagnostics).contains(&"duplicate-pass-name"));

    let mut mixed = named;
    mixed.passes[1].name = "Main/opaque".into();
    assert_eq!(blockers(&mixed, 2, &STRICT), ["would-drop-value passes[1].name"]);
    assert_eq!(converted(&mixed, 2, &LOSSY), original);
}

#[test]
fn loss_covers_recipe_keys_and_warm_up_counts() {
    let mut package = base("recipes-v35");
    package.warm_up[3] = 9;
    assert_eq!(
        blockers(&package, 32, &CROSSING),
        ["would-drop-value warm_up[3]", "would-drop-value recipe_keys.count"]
    );
    assert_eq!(warnings(&package, 32, &LOSSY).iter().filter(|code| **code == "value-dropped").count(), 2);
    assert_eq!(converted(&package, 34, &LOSSY).warm_up[3], 9);
    assert_eq!(converted(&package, 35, &LOSSY), package);
}

#[test]
fn a_negative_zero_exposure_is_kept_where_it_is_stored_and_is_a_loss_elsewhere() {
    let mut package = converted(&base("flat-v03"), 20, &STRICT);
    package.passes[0].exposure = Exposure::new(-0.0);
    assert_eq!(converted(&package, 14, &STRICT).passes[0].exposure, Exposure::new(-0.0));
    assert_eq!(blockers(&package, 13, &STRICT), ["would-drop-value passes[0].exposure"]);
    assert_eq!(converted(&package, 3, &LOSSY), base("flat-v03"));

    // Here the older version implies 1.0, so either zero would change the picture.
    let mut package = converted(&base("scene-ray-v06"), 20, &STRICT);
    package.passes[0].exposure = Exposure::new(-0.0);
    assert_eq!(blockers(&package, 13, &ANYTHING), ["needs-newer-version passes[0].exposure"]);
}

#[test]
fn contracts_are_crossed_only_on_request_and_only_where_the_records_fit() {
    for (name, strict, crossing) in [
        ("ray-v06", "6-27", "6-44, 46"),
        ("deferred-v30", "30", "30"),
        ("deferred-v31", "31-39", "31-44, 46"),
        ("forward-v12", "12-44, 46", "12-44, 46"),
    ] {
        assert_eq!([reach(&base(name), &STRICT), reach(&base(name), &CROSSING)], [strict, crossing], "{name}");
    }
    assert_eq!(warnings(&base("deferred-v31"), 40, &CROSSING), ["contract-crossed"]);
    assert_eq!(blockers(&base("deferred-v30"), 31, &ANYTHING), ["needs-other-shaders stages.count"]);
}

#[test]
fn retired_content_moves_within_its_own_contract() {
    let mut deferred = retired("deferred-v29");
    assert_eq!(blockers(&deferred, 28, &ANYTHING), ["needs-newer-version passes[1].exposure"]);
    deferred.passes[1].exposure = Exposure::OFF;
    assert_eq!([reach(&deferred, &STRICT), reach(&deferred, &CROSSING)], ["27-29", "24-30"]);
    assert_eq!(reachable_versions(&retired("ray-v05")).last(), Some(&version(5)));
    assert_eq!(reachable_versions_with(&retired("two-input-image-vertex-v09"), &ANYTHING).last(), Some(&version(9)));
    assert_eq!(warnings(&deferred, 27, &STRICT), ["still-retired"]);
    assert_eq!(warnings(&deferred, 30, &CROSSING), ["contract-crossed"]);
}

#[test]
fn a_storage_texture_names_the_version_that_it_really_needs() {
    for (name, needed) in [("storage-texture-v42", "version 42 "), ("storage-flag-v46", "version 46 ")] {
        let refusal = convert(&base(name), version(41), &STRICT).unwrap_err();
        assert!(refusal.blockers.iter().all(|blocker| blocker.message.starts_with(needed)), "{refusal}");
    }
}

#[test]
fn older_engines_get_a_warning() {
    assert_eq!(warnings(&base("ray-limits-v33"), 31, &STRICT)[0], "older-engine-ray-limit");
    assert!(!warnings(&base("ray-limits-v33"), 32, &STRICT).contains(&"older-engine-ray-limit"));

    let mut package = base("flat-v03");
    let first = package.stages[0].target;
    package.stages.retain(|stage| stage.target == first);
    package.stages.iter_mut().for_each(|stage| (stage.target, stage.block_names) = (Target::Dxil, Vec::new()));
    assert_eq!(warnings(&package, 38, &STRICT), ["older-engine-dxil"]);
    assert_eq!(warnings(&package, 39, &STRICT), [""; 0]);
}

/// A version-7 package of exactly the largest size.
pub fn full_package() -> Package<'static> {
    let mut package = base("all-pairs-v07");
    for index in 0..package.stages.len() {
        let room = limits::FILE_BYTES - package.encoded_len();
        let artifact = package.stages[index].artifact.to_mut();
        artifact.extend(vec![b' '; room.min(limits::ARTIFACT_BYTES / 2)]);
    }
    assert_eq!(package.encoded_len(), limits::FILE_BYTES);
    package
}

#[test]
fn a_full_package_cannot_take_more_words() {
    let package = full_package();
    assert_eq!(reach(&package, &ANYTHING), "7");
    assert_eq!(blockers(&package, 8, &ANYTHING), ["result-too-large version"]);
}

#[test]
fn hand_built_packages_get_an_answer() {
    let mut package = base("ray-v06");
    package.stages.iter_mut().for_each(|stage| stage.workgroup = None);
    assert_eq!(reach(&package, &ANYTHING), "none");
    assert!(convert(&package, version(21), &STRICT).unwrap_err().to_string().contains("no version holds"));

    let mut package = base("uniforms-v02");
    package.passes = vec![Pass::default(); 300];
    package.resources = vec![Default::default(); 300];
    package.cameras = vec![Default::default(); 300];
    package.uniforms.bindings.truncate(1);
    let result = convert(&package, version(43), &STRICT).unwrap();
    assert_eq!(codes(&result.diagnostics)[0], "plan-still-refused");
    assert!(result.package.to_bytes().is_err());
}
