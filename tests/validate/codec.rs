//! The writer's refusals, the layout, and what parsing allocates.

use std::borrow::Cow;

use lurgrt::codec::Layout;
use lurgrt::diagnostic::{FieldPath, StageField, Table, TableField};
use lurgrt::format::{Feature, Traversal};
use lurgrt::package::{Exposure, Extent, PassField, TextureName};
use lurgrt::{Code, Options, Package, Version, WriteError, validate};

use crate::accidents::offset_of;
use crate::support::{self, base};

fn misfit_fields(package: &Package<'_>) -> Vec<(String, Option<u32>)> {
    let Err(WriteError::DoesNotFit { misfits, .. }) = package.to_bytes() else { panic!("it was written") };
    misfits.iter().map(|misfit| (misfit.field.to_string(), misfit.needs.map(|feature| feature.since().get()))).collect()
}

#[test]
fn relabelling_either_fails_or_keeps_every_value() {
    let mut written = 0;
    for (name, bytes) in support::conformance_packages() {
        let mut package = Package::parse(&bytes).unwrap();
        for version in Version::all() {
            package.version = version;
            if let Ok(relabelled) = package.to_bytes() {
                assert!(Package::parse(&relabelled).unwrap() == package, "{name} as version {version}");
                written += 1;
            }
        }
    }
    assert!(written > 192);
}

#[test]
fn the_writer_names_each_value_that_it_would_drop() {
    let mut package = base("flat-v02");
    package.passes[0].name = "Named".into();
    package.resources[1].view_numerator = 1;
    package.warm_up[3] = 9;
    let expected = [("resources[1].view_numerator", 4), ("passes[0].name", 3), ("warm_up[3]", 33)];
    assert_eq!(misfit_fields(&package), expected.map(|(field, version)| (field.to_owned(), Some(version))));

    let mut package = base("flat-v02");
    package.stages[0].workgroup = Some(Extent::new(8, 8));
    package.stages[1].textures.push(TextureName { slot: 0, sampler: None, name: "albedo".into() });
    assert_eq!(
        misfit_fields(&package),
        [("stages[0].workgroup".into(), None), ("stages[1].textures.count".into(), None)]
    );
}

#[test]
fn the_writer_refuses_what_would_not_parse_back() {
    let mut package = base("loop-v18");
    package.passes.iter_mut().for_each(|pass| pass.traversal = Traversal::ComputeBvh);
    let Err(WriteError::Undecodable(error)) = package.to_bytes() else { panic!("it was written") };
    assert_eq!(error.code(), Code::VALUE_TOO_NEW);
    assert_eq!(Package::parse(&package.to_bytes_unchecked().unwrap()), Err(error));
}

#[test]
fn implied_values_follow_the_kernel() {
    for (name, samples, exposure) in [("ray-v09", 4096, 0.0), ("scene-ray-v06", 4096, 1.0), ("buffers-v09", 0, 1.0)] {
        let package = base(name);
        let (_, pass) = package.ray_passes().next().unwrap();
        assert_eq!((pass.accumulation_samples, pass.exposure), (samples, Exposure::new(exposure)), "{name}");
        assert!(
            package.stages.iter().filter_map(|stage| stage.workgroup).all(|workgroup| workgroup == Extent::new(64, 1))
        );
    }
}

#[test]
fn a_storage_texture_reads_the_same_in_both_of_its_encodings() {
    let mut package = base("storage-texture-v42");
    let before = package.to_bytes().unwrap();
    package.version = Feature::StorageTextureFlag.since();
    let after = package.to_bytes().unwrap();
    let index = package.passes.iter().position(|pass| pass.storage_texture).unwrap();
    let first_word = |bytes: &[u8]| bytes[offset_of(bytes, PassField::StorageTexture.at(index))];
    assert_eq!((first_word(&before), first_word(&after)), (package.passes[index].launch_width as u8, 1));
    assert_eq!(Package::parse(&after).unwrap().passes, package.passes);
}

#[test]
fn spans_cover_a_file_exactly() {
    for (name, bytes) in support::conformance_packages() {
        let end = Layout::of(&bytes).spans().iter().fold(0, |end, span| {
            assert_eq!(span.range.start, end, "{name}: {}", span.field);
            span.range.end
        });
        assert_eq!(end, bytes.len(), "{name}");
    }
}

#[test]
fn a_cut_is_located_in_the_field_that_it_cuts() {
    let bytes = support::read("conformance/packages/everything-v47.lurgrt");
    for span in Layout::of(&bytes).spans().iter().filter(|span| !span.is_padding()) {
        let error = Package::parse(&bytes[..span.range.start + span.range.len().min(4) - 1]).unwrap_err();
        assert_eq!((error.diagnostic().field, error.diagnostic().offset), (Some(span.field), Some(span.range.start)));
    }
}

#[test]
fn an_implied_field_points_at_its_record_and_a_missing_record_at_its_count() {
    let bytes = support::sample("flat-v02");
    let paths = [PassField::Curve.at(0), PassField::Color.at(7), StageField::Workgroup.at(1)];
    let mut findings = paths.map(|path| Code::BAD_FLAG.at(path, "", ""));
    Layout::of(&bytes).locate(&mut findings);
    let expected = [PassField::Technique.at(0), FieldPath::Count(Table::Passes), StageField::Role.at(1)];
    assert_eq!(findings.map(|finding| finding.offset), expected.map(|path| Some(offset_of(&bytes, path))));
}

#[test]
fn parsing_borrows_artifacts_whatever_their_size() {
    let small = support::sample("flat-v02");
    let mut package = Package::parse(&small).unwrap();
    assert!(package.stages.iter().all(|stage| matches!(stage.artifact, Cow::Borrowed(_))));
    package.stages.iter_mut().for_each(|stage| stage.artifact.to_mut().resize(2 << 20, b' '));
    let large = package.to_bytes().unwrap();
    let allocated = |bytes: &[u8]| allocation_counter::measure(|| drop(Package::parse(bytes).unwrap())).bytes_total;
    assert_eq!(allocated(&large), allocated(&small));
}

#[test]
fn counts_with_nothing_behind_them_allocate_nothing_for_records() {
    let mut header = support::sample("flat-v02")[..104].to_vec();
    header[8..36].fill(0);
    header[36..40].copy_from_slice(&440_u32.to_le_bytes());
    let used = allocation_counter::measure(|| assert!(!validate(&header, &Options::default()).is_valid()));
    assert!(used.bytes_max < 2000, "{used:?}");
}

#[test]
fn a_field_of_several_words_is_one_span() {
    let bytes = support::sample("pathtracer-v33");
    let kernel = Package::parse(&bytes).unwrap().stages.iter().position(|stage| stage.role.is_kernel()).unwrap();
    let layout = Layout::of(&bytes);
    assert_eq!(layout.meaning(layout.find(StageField::Workgroup.at(kernel)).unwrap()), "64, 1, 1");
}

#[test]
fn a_repeated_stage_meets_its_twins_block_slots_before_its_own_size() {
    let bytes = support::sample("masked-uniforms-v12");
    let refusal = |slot| {
        let mut package = Package::parse(&bytes).unwrap();
        let mut repeat =
            package.stages.iter().find(|stage| stage.block_names.iter().any(|block| block.slot == 1)).unwrap().clone();
        repeat.block_names[0].slot = slot;
        repeat.artifact.to_mut().resize((2 << 20) + 1, b' ');
        package.stages.push(repeat);
        Package::parse(&package.to_bytes_unchecked().unwrap()).unwrap_err().code()
    };
    assert_eq!([refusal(1), refusal(2)], [Code::DUPLICATE_SLOT, Code::ARTIFACT_TOO_LARGE]);
}

#[test]
fn a_cut_and_trailing_bytes_cover_what_is_there() {
    let bytes = support::sample("flat-v02");
    let place = |bytes: &[u8]| {
        Package::parse(bytes).map_err(|error| (error.diagnostic().offset, error.diagnostic().length)).err()
    };
    assert_eq!(place(&bytes[..43]), Some((Some(40), 3)));
    assert_eq!(place(&[&bytes[..], &[0; 5]].concat()), Some((Some(bytes.len()), 5)));
}

#[test]
fn the_spans_of_a_cut_file_stay_inside_it() {
    let bytes = support::read("conformance/packages/everything-v47.lurgrt");
    for length in 0..bytes.len() {
        assert!(Layout::of(&bytes[..length]).spans().iter().all(|span| span.range.end <= length), "cut to {length}");
    }
}

#[test]
fn a_refusal_to_write_names_the_value_and_its_version() {
    let mut package = base("flat-v03");
    package.version = Version::OLDEST;
    package.passes[0].name = "Sky".into();
    let message = package.to_bytes().unwrap_err().to_string();
    assert_eq!(message, "version 2 cannot hold passes[0].name = \"Sky\" (needs version 3)");
}
