//! Converting, through the library and through the command.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use lurgrt::convert::{Options, convert, reachable_versions};
use lurgrt::{Package, Version};

use crate::inputs::{self, Input};
use crate::measure::{self, compare, running};
use crate::support;

pub fn run() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    for input in inputs::range() {
        let bytes = &input.bytes;
        let package = Package::parse(bytes).expect("the input parses");
        let target = newest_other_version(&package);
        compare(|| bytes_in(black_box(bytes), target), || black_box(bytes).clone())
            .report(&format!("parse, convert and write {}", input.name), "a plain copy");
        compare(|| reachable_versions(black_box(&package)), || Package::parse(black_box(bytes)))
            .report(&format!("reachable versions of {}", input.name), "parsing it");
        through_the_command(&input, target, folder.path());
    }

    let (packages, output) = (support::corpus("conformance/packages"), folder.path().join("all"));
    let mut copy = Command::new("cp");
    copy.arg("-R").arg(&packages).arg(&output);
    let (mut converting, mut copying) = (running(command(&packages, "lowest", &output), 0), running(copy, 0));
    let afresh = |job: &mut dyn FnMut()| {
        job();
        std::fs::remove_dir_all(&output).expect("the output is there");
    };
    compare(|| afresh(&mut converting), || afresh(&mut copying)).report("lurgrt convert, 192 packages", "cp -R");
}

fn newest_other_version(package: &Package<'_>) -> Version {
    reachable_versions(package).into_iter().rfind(|version| *version != package.version).expect("the input can move")
}

fn bytes_in(bytes: &[u8], target: Version) -> Vec<u8> {
    let package = Package::parse(bytes).expect("the input parses");
    convert(&package, target, &Options::default()).expect("it converts").package.to_bytes().expect("it fits")
}

fn command(input: &Path, target: &str, output: &Path) -> Command {
    let mut command = measure::lurgrt(["convert", "--to", target, "-o"]);
    command.arg(output).arg(input);
    command
}

/// Each run writes a new file: replacing one would time the disk's flush.
fn through_the_command(input: &Input, target: Version, folder: &Path) {
    let (path, output) = (input.save_in(folder), folder.join("converted.lurgrt"));
    let converting = || command(&path, &target.to_string(), &output);
    let mut copy = Command::new("cp");
    copy.arg(&path).arg(&output);
    let afresh = |job: &mut dyn FnMut()| {
        job();
        std::fs::remove_file(&output).expect("the output is there");
    };
    let (mut ours, mut theirs) = (running(converting(), 0), running(copy, 0));
    compare(|| afresh(&mut ours), || afresh(&mut theirs)).report(&format!("lurgrt convert {}", input.name), "cp");

    if let Some(peak) = measure::peak_memory(&converting()) {
        let (peak, allowed) = (peak as f64 / 1e6, 2.5 * input.bytes.len() as f64 / 1e6 + 10.0);
        let figure = format!("{peak:>7.1} MB, against 2.5 times the file plus 10 MB ({allowed:.1} MB)");
        measure::row(&format!("lurgrt convert {}, peak memory", input.name), &figure);
    }
}
