//! Unpack then pack changes nothing, and what was stored stays readable.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::Path;

use lurgrt::format::Target;
use lurgrt::package::{Exposure, Stage};
use lurgrt::unpacked::{self, read, unpack};
use lurgrt::{Package, Status};
use rayon::prelude::*;

use crate::scratch::Scratch;
use crate::support;

fn through_the_folder(package: &Package<'_>) -> Package<'static> {
    let folder = unpack(package);
    let shader = |name: &str| {
        let file = folder.shaders.iter().find(|file| file.name == name).ok_or(ErrorKind::NotFound)?;
        Ok(file.contents.to_vec())
    };
    read(folder.json.as_bytes(), shader).unwrap_or_else(|error| panic!("{error}\n{}", folder.json))
}

#[test]
fn every_conformance_case_that_parses_comes_back_byte_for_byte() {
    let check = |case: support::Case| {
        let Ok(package) = Package::parse(&case.bytes) else {
            assert_ne!(case.decode, Status::Ready, "{}", case.name);
            return None;
        };
        assert!(through_the_folder(&package).to_bytes().unwrap() == case.bytes, "{}", case.name);
        Some(case.decode)
    };
    let statuses: Vec<_> = support::cases().par_bridge().filter_map(check).collect();
    let (parsed, retired) = (statuses.len(), statuses.iter().filter(|status| **status != Status::Ready).count());
    println!("{parsed} cases parse, {retired} of them with retired content");
    assert!(parsed > retired && retired > 0);
}

#[test]
fn samples_and_faulty_and_retired_packages_come_back_through_the_commands() {
    for (folder, flag) in [("samples", ""), ("faulty", " --allow-invalid"), ("retired", " --allow-invalid")] {
        for (name, bytes) in support::packages_in(folder) {
            let scratch = Scratch::new();
            scratch.command("unpack - -o dir").write_stdin(bytes.clone()).assert().success();
            let packed = scratch.run(&format!("pack dir -o -{flag}")).success();
            assert!(packed.get_output().stdout == bytes, "{name}");
        }
    }
}

#[test]
fn every_float_keeps_its_bits() {
    let with_exposure = |bits| {
        let mut package = support::base("flat-v03");
        package.passes[0].exposure = Exposure(bits);
        assert_eq!(through_the_folder(&package), package, "{bits:#x}");
        unpack(&package).json
    };
    assert!(with_exposure(0.1_f32.to_bits()).contains("\"exposure\": 0.1\n"));
    // -0, the least and the greatest, infinity, a NaN, and one that rounds wrongly by way of f64.
    let edges = [0x8000_0000, 1, 0x7f7f_ffff, 0x7f80_0000, 0xffc0_0001, 0x15ae_43fd];
    edges
        .into_iter()
        .chain((0..300_u32).map(|step| step.wrapping_mul(0x9e37_79b9)))
        .for_each(|bits| drop(with_exposure(bits)));
}

#[test]
fn a_hand_built_package_comes_back_too() {
    let mut package = support::base("ray-v09");
    package.passes[0].name = "../\"\u{1b}[2J\u{fffd}".into();
    package.passes.iter_mut().for_each(|pass| pass.accumulation_samples = 0);
    let role = package.stages[0].role;
    for mark in [&b"\xef\xbb\xbfa"[..], b"\xff\xfea\0"] {
        package.stages.push(Stage::new(role, Target::Wgsl, "../../entry", mark));
    }
    assert_eq!(through_the_folder(&package), package);

    let names: BTreeSet<_> = unpack(&package).shaders.into_iter().map(|file| file.name).collect();
    assert_eq!(names.len(), package.stages.len());
    assert!(names.iter().all(|name| !name.contains("..") && !name.contains("entry")), "{names:?}");
}

#[test]
fn values_that_an_old_version_implies_are_written_out_and_may_be_left_out() {
    let package = support::base("ray-v09");
    let json = unpack(&package).json;
    let line = ",\n      \"accumulation_samples\": 4096";
    let samples = |json: String| {
        let package = read(json.as_bytes(), |_| Ok(vec![0; 4])).unwrap();
        package.ray_passes().next().unwrap().1.accumulation_samples
    };
    let raised = json.replace("\"version\": 9", "\"version\": 13");
    assert_eq!([json.replace(line, ""), raised.clone(), raised.replace(line, "")].map(samples), [4096, 4096, 0]);
    assert!(json.contains(line));
}

/// Users keep such folders. Never edit this one or its bytes: a new form takes a new schema number and a new folder.
#[test]
fn a_schema_1_folder_packs_to_the_same_bytes_for_ever() {
    let packed =
        support::lurgrt().args(["pack", "tests/editing/schema-1", "-o", "-", "--level", "decode"]).assert().success();
    assert!(packed.get_output().stdout == include_bytes!("schema-1.lurgcp"));
}

/// `SNAPSHOTS=overwrite` rewrites the file. A key or a name may be added there, and never renamed or removed.
#[test]
fn the_published_schema_is_the_one_that_is_read_with() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("spec/package.schema.json");
    snapbox::assert_data_eq!(
        unpacked::json_schema(),
        snapbox::Data::read_from(&path, Some(snapbox::data::DataFormat::Text)).raw()
    );
}

#[test]
fn the_manuals_package_from_nothing_is_valid() {
    let manual = include_str!("../../docs/edit.md").split_once("## Writing a package from nothing").unwrap().1;
    let block = |language: &str| manual.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0;
    let scratch = Scratch::new();
    scratch.write("dir/package.json", block("json"));
    scratch.write("dir/flat.wgsl", block("wgsl"));
    scratch.run("pack dir -o out.lurgrt").success();
    scratch.run("validate out.lurgrt --no-config --deny warnings").success();
}
