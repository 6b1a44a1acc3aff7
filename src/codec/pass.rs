//! Pass records, and the decoder's rules on their fields.

use super::fault::{check_at_most, check_range, fail};
use super::reader::{Observer, Reader, copy_words};
use super::writer::{Sink, Writer};
use super::{Parsed, record};
use crate::diagnostic::{Code, TableField};
use crate::format::{Curve, Denoising, Feature, Retired, SceneData, Technique, Traversal, Version, limits};
use crate::package::{Coverage, Field, Pass, PassField, Record};

type Words = <Pass<'static> as Record>::Words;

#[inline(always)]
pub(super) fn read_all<'a>(
    reader: &mut Reader<'a, impl Observer>,
    count: usize,
    passes: &mut Vec<Pass<'a>>,
) -> Parsed<()> {
    let table = record::take_table::<PassField, _>(reader, count)?;
    *passes = Vec::with_capacity(count);
    for (index, stored) in table {
        let mut words = Pass::IMPLIED;
        copy_words(stored, &mut words);
        normalize_storage_words(&mut words, reader.version, index)?;
        let pass = record::from_words(&words, index)?;
        passes.extend(std::iter::once_with(|| pass));
        check(reader, index, &passes[index])?;
    }
    Ok(())
}

pub(super) fn write_all(writer: &mut Writer<impl Sink>, passes: &[Pass<'_>]) {
    let stored = PassField::stored_words(writer.version);
    for pass in passes {
        let mut words = pass.to_words();
        if launch_size_marks_storage(pass, writer.version) {
            *storage_words(&mut words) = [pass.launch_width, pass.launch_height, 0, 0];
        }
        writer.words(&words[..stored]);
    }
}

/// Whether this version stores the pass's launch size in place of its storage-texture flag.
fn launch_size_marks_storage(pass: &Pass<'_>, version: Version) -> bool {
    pass.storage_texture && version.has(Feature::StorageTextures) && !version.has(Feature::StorageTextureFlag)
}

/// The two storage-texture words and the two launch words.
#[inline(always)]
fn storage_words(words: &mut Words) -> &mut [u32; 4] {
    words[PassField::StorageTexture.info().position..].first_chunk_mut().expect("a pass has all four words")
}

/// Brings those words to the newest form: a flag, a zero, and the launch size.
#[inline(always)]
fn normalize_storage_words(words: &mut Words, version: Version, index: usize) -> Parsed<()> {
    let words = storage_words(words);
    let has_flag = version.has(Feature::StorageTextureFlag);
    let normal = match *words {
        [0, 0, ..] => Some(*words),
        [_, 0, ..] if has_flag => Some(*words),
        [width @ (1..), height @ (1..), 0, 0] if !has_flag => Some([1, 0, width, height]),
        _ => None,
    };
    match normal {
        Some(normal) if (normal[2] == 0) == (normal[3] == 0) => *words = normal,
        _ => {
            let field = if normal.is_some() { PassField::LaunchWidth } else { PassField::StorageTexture };
            return fail(move || {
                let message = format_args!("pass {index} has no sound launch size or storage-texture mark");
                let found = format_args!("storage words {:?} and launch words {:?}", &words[..2], &words[2..]);
                Code::BAD_LAUNCH_SIZE.at(field.at(index), message, found)
            });
        }
    }
    Ok(())
}

#[inline(always)]
fn check(reader: &Reader<'_, impl Observer>, index: usize, pass: &Pass<'_>) -> Parsed<()> {
    let technique = pass.technique;
    let refuse = |code, field, problem| refuse(code, index, pass, field, problem);

    if pass.is_ray() {
        check_ray_fields(reader, index, pass)?;
    } else {
        reader.require(technique.feature(), PassField::Technique.at(index), technique)?;
        if let Some(field) = first_ray_field(pass) {
            return refuse(Code::RAY_ONLY_FIELD, field, "sets a field that only ray passes have");
        }
    }

    if technique.is_image() && pass.scene_data != SceneData::NONE {
        return refuse(Code::BAD_SCENE_DATA, PassField::SceneData, "cannot read the scene");
    } else if !technique.is_image() && !pass.scene_data.intersects(SceneData::GEOMETRY) {
        return refuse(Code::BAD_SCENE_DATA, PassField::SceneData, "reads no geometry");
    }

    if pass.exposure.is_on() {
        let in_range = limits::EXPOSURE.contains(&pass.exposure.get());
        check_range(in_range, PassField::Exposure.at(index), pass.exposure, "0, or 0.01 to 64")?;
        if !pass.is_ray() && (technique != Technique::COLOR_AND_DEPTH || !reader.has(Feature::ToneCurve)) {
            return refuse(Code::EXPOSURE_NOT_ALLOWED, PassField::Exposure, "cannot be tone-mapped");
        }
    } else if pass.curve != Curve::Reinhard {
        return refuse(Code::CURVE_WITHOUT_EXPOSURE, PassField::Curve, "has a tone curve and no exposure");
    }

    let ray_may_sample = || pass.is_ray() && !pass.has_work_items() && reader.has(Feature::RaySourceColor);
    if pass.source_color.is_some() && !technique.is_image() && !ray_may_sample() {
        return refuse(Code::SOURCE_COLOR_NOT_ALLOWED, PassField::SourceColor, "cannot have a source colour");
    }
    Ok(())
}

#[inline(always)]
fn first_ray_field(pass: &Pass<'_>) -> Option<PassField> {
    first_set([
        (PassField::AccumulationSamples, pass.accumulation_samples != 0),
        (PassField::Denoising, pass.denoising != Denoising::None),
        (PassField::Traversal, pass.traversal != Traversal::NativeQuery),
        (PassField::WorkItemCount, pass.has_work_items()),
        (PassField::StorageTexture, pass.storage_texture),
        (PassField::LaunchWidth, pass.launch_width != 0),
    ])
}

#[inline(always)]
fn first_set<const N: usize>(fields: [(PassField, bool); N]) -> Option<PassField> {
    fields.into_iter().find_map(|(field, is_set)| is_set.then_some(field))
}

#[inline(always)]
fn check_ray_fields(reader: &Reader<'_, impl Observer>, index: usize, pass: &Pass<'_>) -> Parsed<()> {
    check_at_most(pass.accumulation_samples, limits::ACCUMULATION_SAMPLES, PassField::AccumulationSamples.at(index))?;
    reader.require(pass.traversal.feature(), PassField::Traversal.at(index), pass.traversal)?;
    check_at_most(pass.work_item_count, limits::RAY_ITEMS, PassField::WorkItemCount.at(index))?;
    if let Some(launch) = pass.launch_size() {
        let in_place_of_flag = launch_size_marks_storage(pass, reader.version);
        let field = if in_place_of_flag { PassField::StorageTexture } else { PassField::LaunchWidth };
        check_range(launch.area() <= limits::RAY_ITEMS.into(), field.at(index), launch, "at most 16777216 pixels")?;
    }
    if pass.has_work_items()
        && let Some(field) = first_set([
            (PassField::Camera, pass.camera.is_some()),
            (PassField::Color, pass.color.is_some()),
            (PassField::StorageTexture, pass.storage_texture),
            (PassField::LaunchWidth, pass.launch_width != 0),
        ])
    {
        return refuse(Code::WORK_ITEMS_WITH_IMAGE, index, pass, field, "runs work items, so it has no image");
    }
    Ok(())
}

#[inline(always)]
fn refuse(code: Code, index: usize, pass: &Pass<'_>, field: PassField, problem: &str) -> Parsed<()> {
    fail(move || {
        code.at(field.at(index), format_args!("pass {index} ({}) {problem}", pass.technique), pass.show(field))
    })
}

/// What the engine leaves until the whole file is read: retired ray passes, and values that depend on the kernel.
#[inline(always)]
pub(super) fn finish(reader: &Reader<'_, impl Observer>, passes: &mut [Pass<'_>], coverage: &Coverage) -> Parsed<()> {
    for (index, pass) in passes.iter_mut().enumerate().filter(|(_, pass)| pass.is_ray()) {
        if !reader.has(pass.technique.feature()) {
            reader.meet_retired(Retired::SoftwareRays, PassField::Technique.at(index))?;
        }
        for field in [PassField::AccumulationSamples, PassField::Exposure] {
            if !reader.has(field.info().feature) {
                pass.set_word(field, coverage.implied_word(pass, field));
            }
        }
    }
    Ok(())
}
