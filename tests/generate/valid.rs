//! Valid packages, and that a seed fixes them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use lurgrt::diagnostic::Table;
use lurgrt::format::{Role, Technique, limits};
use lurgrt::generate::{self, Case, Config, Generator, Unstructured};
use lurgrt::package::Identity;
use lurgrt::{Magic, Package, Severity, Version};
use sha2::{Digest, Sha256};

use crate::check;

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let generator = Generator::new(11, Config::default());
    (0..3000).map(|index| generator.valid(index)).collect()
});

/// The valid half of 1,500 runs.
fn opening() -> Vec<Package<'static>> {
    CASES[..750].iter().map(|case| Package::parse(&case.bytes).unwrap()).collect()
}

#[test]
fn three_thousand_validate_and_few_warn() {
    let warned = CASES.iter().filter(|case| check(case).count(Severity::Warning) != 0).count();
    assert!(warned < CASES.len() / 5, "{warned} have a warning");
    assert!(CASES.iter().all(|case| case.code.is_none() && case.bytes.starts_with(b"LURG")));
}

#[test]
fn the_first_cases_cover_every_version() {
    let versions = opening().into_iter().take(Version::all().len()).map(|package| package.version);
    assert!(versions.eq(Version::all()));
}

#[test]
fn the_opening_has_every_role_in_its_first_version() {
    let packages = opening();
    for role in Role::ALL {
        let loadable = |version: &Version| version.has(role.feature()) && role.retired_in(*version).is_none();
        let first = Version::all().find(loadable).unwrap();
        let has_it = |package: &Package<'_>| package.version == first && package.coverage().has(role);
        // Extra pairs are alike, and come all at once in the oldest and the newest version.
        assert!(packages.iter().any(has_it) || role.technique().is_some(), "{role} in version {first}");
        assert!(packages.iter().any(|package| package.coverage().has(role)), "{role}");
    }
}

#[test]
fn every_technique_gets_a_pass() {
    let packages = CASES.iter().map(|case| Package::parse(&case.bytes).unwrap());
    let used: BTreeSet<_> = packages.flat_map(|package| package.passes).map(|pass| pass.technique).collect();
    assert!(used.into_iter().eq(Technique::ALL));
}

#[test]
fn the_opening_reaches_every_limit() {
    let packages = opening();
    let reaches =
        |limit: usize, size: fn(&Package<'_>) -> usize| assert_eq!(packages.iter().map(size).max(), Some(limit));
    fn most(sizes: impl Iterator<Item = usize>) -> usize {
        sizes.max().unwrap_or(0)
    }
    reaches(Table::Resources.limit(), |p| p.resources.len());
    reaches(Table::Cameras.limit(), |p| p.cameras.len());
    reaches(Table::Passes.limit(), |p| p.passes.len());
    reaches(Table::UniformValues.limit(), |p| p.uniforms.value_count as usize);
    reaches(Table::UniformBindings.limit(), |p| p.uniforms.bindings.len());
    reaches(Table::UniformBlocks.limit(), |p| p.uniforms.blocks.len());
    reaches(Table::UniformFields.limit(), |p| p.uniforms.fields.len());
    reaches(Table::Storage.limit(), |p| p.storage.len());
    reaches(Table::RecipeKeys.limit(), |p| p.recipe_keys.len());
    reaches(limits::RAY_PASSES, |p| p.ray_passes().count());
    reaches(limits::FILE_BYTES, |p| p.encoded_len());
    reaches(limits::BUFFER_BYTES as usize, |p| p.shared_record.stride as usize);
    reaches(limits::PASS_NAME_BYTES, |p| most(p.passes.iter().map(|pass| pass.name.len())));
    reaches(limits::RAY_ITEMS as usize, |p| most(p.passes.iter().map(|pass| pass.work_item_count as usize)));
    reaches(limits::ARTIFACT_BYTES, |p| most(p.stages.iter().map(|stage| stage.artifact.len())));
    reaches(limits::SHADER_NAME_BYTES, |p| most(p.stages.iter().map(|stage| stage.entry.len())));
    reaches(limits::BLOCK_NAMES, |p| most(p.stages.iter().map(|stage| stage.block_names.len())));
    reaches(limits::TEXTURE_NAMES, |p| most(p.stages.iter().map(|stage| stage.textures.len())));
    reaches(limits::SHADER_NAME_BYTES, |p| most(p.stages.iter().flat_map(|s| &s.textures).map(|it| it.name.len())));
    reaches(limits::SHADER_NAME_BYTES, |p| most(p.stages.iter().flat_map(|s| &s.block_names).map(|it| it.name.len())));
}

#[test]
fn every_magic_and_version_works_alone() {
    for magic in Magic::ALL {
        for version in Version::all() {
            let Ok(config) = Config::new(version..=version, magic) else {
                assert!(magic == Magic::Diagnostics && !version.has(Technique::RAY_TRACING.feature()));
                continue;
            };
            let generator = Generator::new(version.get().into(), config);
            for index in [0, 20, 1000, 1001, u64::MAX] {
                let report = check(&generator.valid(index));
                assert_eq!((report.magic, report.version), (Some(magic), Some(version.get())));
                check(&generator.invalid(index));
            }
        }
    }
}

#[test]
fn any_bytes_give_a_valid_package() {
    let is_valid = |bytes: &[u8]| {
        let package = generate::package(&mut Unstructured::new(bytes), &Config::default());
        let report = lurgrt::validate(&package.to_bytes().unwrap(), &Default::default());
        assert_eq!(report.errors().next(), None, "{bytes:?}");
    };
    (0..=u8::MAX).for_each(|byte| is_valid(&[byte; 600]));
    for round in 0..1000_u32 {
        let blocks = (0..round % 12).flat_map(|block| Sha256::digest([round, block].map(u32::to_le_bytes).concat()));
        is_valid(&blocks.collect::<Vec<_>>());
    }
}

/// A change to the tables changes this digest. Any other cause is a machine showing through.
#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let generator = Generator::new(11, Config::default());
    let faulty: Vec<_> = (0..1500).rev().map(|index| generator.invalid(index)).collect();
    let mut digest = Sha256::new();
    let small = CASES[..1500].iter().chain(&faulty).filter(|case| case.bytes.len() < limits::ARTIFACT_BYTES);
    small.step_by(3).for_each(|case| digest.update(&case.bytes));
    assert_eq!(
        Identity(digest.finalize().into()).to_string(),
        "ca3dbe415706968c6e48289814af904cf31078ef5fddc477f4fb41d68ca3d188"
    );

    assert_eq!(generator.valid(2999), CASES[2999]);
    assert_ne!(Generator::new(12, Config::default()).valid(2999).bytes, CASES[2999].bytes);
}
