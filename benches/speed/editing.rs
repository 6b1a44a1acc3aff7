//! Comparing, unpacking and packing.

use std::hint::black_box;
use std::io::ErrorKind;

use lurgrt::Package;
use lurgrt::diff::diff;
use lurgrt::format::limits;
use lurgrt::unpacked::{read, unpack};

use crate::inputs::{self, Input};
use crate::measure::{self, compare, lurgrt, running};

pub fn run() {
    for input in inputs::range() {
        library(&input);
        commands(&input);
    }
    patches();
}

fn library(Input { name, bytes }: &Input) {
    let package = Package::parse(bytes).expect("the input parses");
    let (twin, folder) = (package.clone().into_owned(), unpack(&package));
    let write = || black_box(&package).to_bytes();
    compare(|| diff(black_box(&package), &twin), write).report(&format!("diff {name} with itself"), "writing it");
    compare(|| unpack(black_box(&package)), write).report(&format!("unpack {name}"), "writing it");
    let shader = |name: &str| {
        Ok(folder.shaders.iter().find(|file| file.name == name).ok_or(ErrorKind::NotFound)?.contents.to_vec())
    };
    compare(|| read(black_box(folder.json.as_bytes()), shader).expect("it reads back"), write)
        .report(&format!("read unpacked {name}"), "writing it");
}

fn commands(input: &Input) {
    let scratch = tempfile::tempdir().expect("there is a temporary folder");
    let (file, folder) = (input.save_in(scratch.path()), scratch.path().join("folder"));
    let [file, folder] = [&file, &folder].map(|path| path.to_str().expect("the path is UTF-8"));
    let job = |arguments: &[&str]| running(lurgrt(arguments), 0);
    let report = |command: &str, ours: &mut dyn FnMut()| {
        compare(ours, job(&["validate", file])).report(&format!("lurgrt {command} {}", input.name), "lurgrt validate");
    };
    let mut unpack = job(&["unpack", file, "-o", folder]);
    report("unpack", &mut || {
        // The first time, there is nothing to remove.
        let _ = std::fs::remove_dir_all(folder);
        unpack();
    });
    report("pack", &mut job(&["pack", folder, "-o", "-"]));
    report("diff", &mut job(&["diff", file, file]));
}

/// Shaders of the largest size: an everyday edit, and the kinds of text that a line diff is slowest on.
fn patches() {
    let largest = inputs::largest().bytes;
    let package = Package::parse(&largest).expect("the input parses");
    let mut edited = package.clone();
    for stage in edited.stages.iter_mut().filter(|stage| stage.target.is_text()) {
        stage.artifact = [b"// first\n", &*stage.artifact, b"\n// last\n"].concat().into();
    }
    let row = |what: &str, old: &Package<'_>, new: &Package<'_>| {
        measure::row(what, &format!("{:>10}", measure::seconds(measure::time(|| diff(old, new)))));
    };
    row("diff 16-MiB, every text shader edited at both ends", &package, &edited);

    let text_stage = package.stages.iter().find(|stage| stage.target.is_text()).expect("it has one");
    for (distinct, lines) in [(2, 99_000), (1000, 99_000), (2, limits::ARTIFACT_BYTES / 2)] {
        let [old, new] = [1_u64, 2].map(|mut state| {
            let mut line = || {
                state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                format!("{}\n", (state >> 33) % distinct)
            };
            let mut alone = Package::new(package.magic, package.version);
            alone.stages.push(text_stage.clone());
            alone.stages[0].artifact = (0..lines).flat_map(|_| line().into_bytes()).collect();
            alone
        });
        row(&format!("diff one shader, {lines} random lines of {distinct} kinds"), &old, &new);
    }
}
