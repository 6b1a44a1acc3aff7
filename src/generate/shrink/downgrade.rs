//! Moving a package to an older version, which has shorter records and fewer sections.
//!
//! Unlike a conversion, this drops whatever does not fit: the test decides whether that mattered.

use std::ops::ControlFlow::{self, Continue};

use super::search::Search;
use crate::format::{Feature, SceneFlags, Version};
use crate::package::{Field, Package, Pass, Record, SharedRecord, Stage};

pub(super) fn lower_version(search: &mut Search<'_>) -> ControlFlow<()> {
    let Ok(package) = Package::parse(search.best()).map(Package::into_owned) else { return Continue(()) };
    for version in Version::all().take_while(|version| *version < package.version) {
        if let Ok(candidate) = cut_down(package.clone(), version).to_bytes()
            && search.offer(candidate)?
        {
            break;
        }
    }
    Continue(())
}

fn cut_down(mut package: Package<'_>, version: Version) -> Package<'_> {
    let blank = Package::new(package.magic, version);
    package.version = version;
    package.stages.retain(|stage| version.has(stage.role.feature()));
    for stage in &mut package.stages {
        if stage.role.workgroup_feature().is_some_and(|feature| !version.has(feature)) {
            stage.workgroup = Some(Stage::IMPLIED_WORKGROUP);
        }
    }
    for resource in &mut package.resources {
        reset_newer_fields(resource, version, |_, field| field.info().implied);
    }
    let coverage = package.coverage();
    for pass in &mut package.passes {
        reset_newer_fields(pass, version, |pass, field| coverage.implied_word(pass, field));
        reset_without(version, Feature::PassNames, &mut pass.name, Pass::FALLBACK_NAME.into());
        reset_without(version, Feature::ShaderTextures, &mut pass.shader_textures, Default::default());
        reset_without(version, Feature::SampledTextures, &mut pass.sampled_textures, Default::default());
    }
    if package.shared_record.reader_mask != 0 {
        reset_without(version, Feature::RecordReaders, &mut package.shared_record, SharedRecord::default());
    }
    reset_without(version, Feature::SharedRecord, &mut package.shared_record, blank.shared_record);
    reset_without(version, Feature::StorageRecords, &mut package.storage, blank.storage);
    reset_without(version, Feature::SceneFlags, &mut package.scene_flags, SceneFlags::NONE);
    reset_without(version, Feature::WarmUp, &mut package.warm_up, blank.warm_up);
    reset_without(version, Feature::RecipeKeys, &mut package.recipe_keys, blank.recipe_keys);
    package
}

fn reset_newer_fields<R: Record>(record: &mut R, version: Version, implied: impl Fn(&R, R::Field) -> u32) {
    for &field in R::Field::ALL.iter().filter(|field| !version.has(field.info().feature)) {
        record.set_word(field, implied(record, field));
    }
}

fn reset_without<T>(version: Version, feature: Feature, value: &mut T, blank: T) {
    if !version.has(feature) {
        *value = blank;
    }
}
