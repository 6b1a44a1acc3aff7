//! What counts as a change, and as how many.

use lurgrt::diagnostic::Labels;
use lurgrt::diff::{ChangeKind, Diff, Section, diff, diff_labelled};
use lurgrt::format::{ABSENT, Target, WordKind};
use lurgrt::package::{BindingId, Camera, CameraId, Exposure, Field, Pass, Record, ResourceId};
use lurgrt::{Package, Version};

use crate::support::{self, base};

fn summary(diff: &Diff) -> Vec<String> {
    diff.changes.iter().map(|change| format!("{} {}", change.kind.name(), change.subject)).collect()
}

fn kinds(old: &Package<'_>, new: &Package<'_>) -> Vec<(Section, ChangeKind)> {
    diff(old, new).changes.iter().map(|change| (change.section, change.kind)).collect()
}

/// Holds for every valid package, with its pass names and without.
fn for_all_packages(check: impl Fn(&str, &Package<'_>)) {
    for (name, bytes) in support::conformance_packages() {
        let mut package = Package::parse(&bytes).unwrap();
        // Stages and uniforms have no part in these checks, and most of the time would go to them.
        (package.stages, package.uniforms, package.recipe_keys) = Default::default();
        check(&name, &package);
        package.passes.iter_mut().for_each(|pass| pass.name = Pass::FALLBACK_NAME.into());
        check(&format!("{name} without names"), &package);
    }
}

fn renumber_resources(package: &mut Package<'_>, new_index: impl Fn(u32) -> u32) {
    fn renumber<R: Record>(records: &mut [R], new_index: impl Fn(u32) -> u32) {
        for record in records {
            for &field in R::Field::ALL.iter().filter(|field| matches!(field.info().kind, WordKind::Resource)) {
                let word = record.word(field);
                record.set_word(field, if word == ABSENT { word } else { new_index(word) });
            }
        }
    }
    renumber(&mut package.resources, &new_index);
    renumber(&mut package.cameras, &new_index);
    renumber(&mut package.passes, &new_index);
    for pass in &mut package.passes {
        for id in pass.shader_textures.iter_mut().chain(&mut pass.sampled_textures).flatten() {
            *id = ResourceId::new(new_index(id.index() as u32) as usize).unwrap();
        }
    }
}

#[test]
fn an_inserted_or_removed_pass_is_one_change() {
    for_all_packages(|name, old| {
        for at in [0, old.passes.len() / 2, old.passes.len()] {
            let mut new = old.clone();
            new.passes.insert(at, old.passes.last().unwrap().clone());
            assert_eq!(kinds(old, &new), [(Section::Passes, ChangeKind::Added)], "{name} at {at}");
            assert_eq!(kinds(&new, old), [(Section::Passes, ChangeKind::Removed)], "{name} at {at}");
        }
    });
}

#[test]
fn an_inserted_resource_is_one_change_even_beside_its_twin() {
    for_all_packages(|name, old| {
        for at in [0, old.resources.len() / 2] {
            let mut new = old.clone();
            renumber_resources(&mut new, |index| index + u32::from(index as usize >= at));
            let mut twin = old.resources[at].clone();
            twin.backing = ResourceId::new(at);
            new.resources.insert(at, twin);
            assert_eq!(kinds(old, &new), [(Section::Resources, ChangeKind::Added)], "{name} at {at}");
            assert_eq!(kinds(&new, old), [(Section::Resources, ChangeKind::Removed)], "{name} at {at}");
        }
    });
}

#[test]
fn an_inserted_camera_is_one_change() {
    for_all_packages(|name, old| {
        let mut new = old.clone();
        new.cameras.insert(0, Camera::default());
        new.passes.iter_mut().for_each(|pass| pass.camera = pass.camera.and_then(|id| CameraId::new(id.index() + 1)));
        assert_eq!(kinds(old, &new), [(Section::Cameras, ChangeKind::Added)], "{name}");
    });
}

#[test]
fn an_inserted_uniform_binding_is_one_change() {
    let old = base("uniforms-v22");
    let mut new = old.clone();
    let mut binding = old.uniforms.bindings[0].clone();
    binding.slot = 99;
    new.uniforms.bindings.insert(0, binding);
    new.uniforms.blocks.iter_mut().for_each(|block| block.binding = BindingId(block.binding.0 + 1));
    new.uniforms.fields.iter_mut().for_each(|field| field.binding = BindingId(field.binding.0 + 1));
    assert_eq!(kinds(&old, &new), [(Section::Uniforms, ChangeKind::Added)]);
}

#[test]
fn a_moved_a_renamed_and_an_edited_pass_are_one_change_each() {
    let mut old = base("limits-v16");
    old.passes.iter_mut().enumerate().for_each(|(index, pass)| pass.name = format!("p{index}").into());
    let mut new = old.clone();
    new.passes[..4].rotate_left(1);
    new.passes[5].name = "renamed".into();
    new.passes[6].ray_program.0 = 3;
    let changes = diff(&old, &new);
    assert_eq!(summary(&changes), [r#"moved pass 3 "p0""#, r#"changed pass 5 "renamed""#, r#"changed pass 6 "p6""#]);
    assert_eq!(changes.changes.iter().map(|change| change.fields.len()).collect::<Vec<_>>(), [0, 1, 1]);
}

#[test]
fn resources_with_names_are_paired_by_them() {
    let mut old = base("flat-v03");
    old.resources.extend([old.resources[1].clone(), old.resources[1].clone()]);
    let mut new = old.clone();
    new.resources.pop();
    let names =
        |skipped| (0..old.resources.len()).filter(|i| *i != skipped).map(|i| format!("r{i}")).collect::<Vec<_>>();
    let gone = new.resources.len() - 1;
    let changes = diff_labelled(Labels::new(&old, &names(usize::MAX)), Labels::new(&new, &names(gone)));
    assert_eq!(summary(&changes), [format!("removed resource {gone} \"r{gone}\"")]);
    assert!(diff_labelled(Labels::new(&old, &names(usize::MAX)), Labels::new(&old, &[])).is_empty());
}

/// The package without what has no meaning: the order of stages, names, blocks, and of fields across blocks.
fn normal_form(mut package: Package<'_>) -> Package<'_> {
    package.version = Version::OLDEST;
    package.stages.sort_by_key(|stage| (stage.role, stage.target));
    for stage in &mut package.stages {
        stage.block_names.sort_by_key(|block| block.slot);
        stage.textures.sort_by_key(|texture| texture.slot);
    }
    package.uniforms.blocks.sort_by_key(|block| (block.binding, block.target));
    package.uniforms.fields.sort_by_key(|field| (field.binding, field.target));
    package.passes.iter_mut().filter(|pass| !pass.exposure.is_on()).for_each(|pass| pass.exposure = Exposure::OFF);
    package
}

#[test]
fn no_edit_in_the_conformance_cases_is_missed_or_made_up() {
    let bases = support::conformance_packages();
    for case in support::cases() {
        let Ok(new) = Package::parse(&case.bytes) else { continue };
        let old = Package::parse(&bases[case.name.split(' ').next().unwrap()]).unwrap();
        let found = diff(&old, &new).changes.iter().any(|change| change.section != Section::Contracts);
        assert_eq!(found, normal_form(old) != normal_form(new), "{}", case.name);
    }
}

#[test]
fn the_stored_order_of_stages_and_blocks_is_no_change() {
    let old = base("glsl-limits-v37");
    let mut new = old.clone();
    new.stages.reverse();
    new.stages.iter_mut().for_each(|stage| stage.block_names.reverse());
    new.uniforms.blocks.reverse();
    assert!(new != old && diff(&old, &new).is_empty());
}

#[test]
fn a_version_is_a_change_only_across_a_contract_that_binds_the_package() {
    let crossed = |old: &Package<'_>, version| {
        let mut new = old.clone();
        new.version = Version::new(version).unwrap();
        assert_eq!(diff(old, &new).changes.len(), diff(&new, old).changes.len());
        summary(&diff(old, &new))
            .iter()
            .map(|line| line.replace("changed shader contract of version ", ""))
            .collect::<Vec<_>>()
    };
    let retired = support::read("retired/ray-v05.lurgrt");
    assert_eq!(crossed(&Package::parse(&retired).unwrap(), 6), ["6"]);
    let cases: [(&str, u32, &[&str]); 8] = [
        ("flat-v02", 46, &[]),
        ("clustered-v23", 46, &[]),
        ("ray-v19", 27, &[]),
        ("ray-v19", 28, &["28"]),
        ("deferred-v31", 39, &[]),
        ("deferred-v31", 40, &["40"]),
        ("deferred-v30", 29, &["30"]),
        ("deferred-v30", 25, &["26", "27", "30"]),
    ];
    for (name, version, expected) in cases {
        assert_eq!(crossed(&base(name), version), expected, "{name} to {version}");
    }
}

fn patch(old: impl AsRef<[u8]>, new: impl AsRef<[u8]>) -> String {
    let [old, new] = [old.as_ref(), new.as_ref()].map(|text| {
        let mut package = base("flat-v03");
        (package.stages[0].target, package.stages[0].artifact) = (Target::Wgsl, text.to_vec().into());
        package.stages.truncate(1);
        package
    });
    diff(&old, &new).changes.remove(0).patch.unwrap()
}

#[test]
fn a_patch_shows_every_byte_and_no_control_character() {
    let expected = "@@ -1,2 +1,2 @@\n \ta\n-b\n+\\u{1b}[2J\\xff\\u{202e}\\r\n\\ No newline at end of file\n";
    assert_eq!(patch("\ta\nb\n", b"\ta\n\x1b[2J\xff\xe2\x80\xae\r"), expected);
    assert_eq!(patch("a\n", "a\na\n"), "@@ -1 +1,2 @@\n a\n+a\n");
    assert_eq!(patch("a\nb\n", "b\n"), "@@ -1,2 +1 @@\n-a\n b\n");
}

#[test]
fn edits_at_both_ends_of_a_long_shader_are_two_hunks() {
    let middle: String = (0..40_000).map(|line| format!("{line}\n")).collect();
    let expected = "@@ -1,4 +1,4 @@\n-a\n+c\n 0\n 1\n 2\n@@ -39999,4 +39999,4 @@\n 39997\n 39998\n 39999\n-b\n+d\n";
    assert_eq!(patch(format!("a\n{middle}b\n"), format!("c\n{middle}d\n")), expected);
}

#[test]
fn past_the_line_limit_the_changed_stretch_is_replaced_whole() {
    let middle = "\n".repeat(100_000);
    let patch = patch(format!("same\na\n{middle}b\n"), format!("same\nc\n{middle}d\n"));
    assert!(
        patch
            == format!(
                "@@ -1,100003 +1,100003 @@\n same\n-a\n{}-b\n+c\n{}+d\n",
                "-\n".repeat(100_000),
                "+\n".repeat(100_000)
            )
    );
}

#[test]
fn hand_built_tables_far_over_the_limits_are_compared_by_position() {
    let mut old = base("flat-v03");
    old.passes = vec![old.passes[0].clone(); 3000];
    old.resources = vec![old.resources[0].clone(); 3000];
    let mut new = old.clone();
    assert!(diff(&old, &new).is_empty());
    new.passes[1500].color = ResourceId::new(5000);
    assert_eq!(kinds(&old, &new), [(Section::Passes, ChangeKind::Changed)]);
}
