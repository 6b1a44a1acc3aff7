//! The scanners on real and on hostile artifacts, and the compile level.

use std::hint::black_box;

use lurgrt::format::limits::ARTIFACT_BYTES;
use lurgrt::{Options, Package, Target};

use crate::inputs;
use crate::measure::{self, baseline, compare, geometric_mean, lurgrt, running};

pub fn run() {
    on_valid_packages();
    on_hostile_artifacts();
    let folder = tempfile::tempdir().expect("a scratch folder");
    for input in inputs::main_samples().iter().filter(|input| ["flat-v02", "deferred-v33"].contains(&input.name)) {
        let at_level = |level| {
            let mut command = lurgrt(["validate", "--level", level]);
            command.arg(input.save_in(folder.path()));
            running(command, 0)
        };
        compare(at_level("compile"), at_level("shaders"))
            .report(&format!("lurgrt validate --level compile {}", input.name), "the default level");
    }
}

fn validating(bytes: &[u8]) -> impl FnMut() -> lurgrt::Report {
    let options = Options::default();
    move || lurgrt::validate(black_box(bytes), &options)
}

fn on_valid_packages() {
    let rate = |input: &inputs::Input| {
        let timing = compare(validating(&input.bytes), baseline(&input.bytes));
        let rate = input.bytes.len() as f64 / timing.ours / 1e9;
        timing.report(&format!("validate {}, at {rate:.1} GB/s", input.name), "the baseline");
        rate
    };
    let rates: Vec<_> = inputs::main_samples().iter().map(rate).collect();
    let slowest = rates.iter().copied().fold(f64::INFINITY, f64::min);
    let figure = format!("{:.1} GB/s geometric mean, {slowest:.1} GB/s slowest", geometric_mean(&rates));
    measure::row("validate the main samples on one core", &figure);
    rate(&inputs::largest());
}

/// Text whose first half repeats one piece and whose second half another. The entry is `main`.
const HOSTILE_TEXTS: [(&str, Target, &str, &str); 14] = [
    ("nested comments", Target::Wgsl, "/*", "*/"),
    ("short comments", Target::Wgsl, "//\u{b}", "/**/"),
    ("one token", Target::Wgsl, "mainmain", "mainmain"),
    ("near-matches", Target::Wgsl, "fn mai mainx ", "fnx main "),
    ("attributes", Target::Wgsl, "@vertex ", "@ "),
    ("one token", Target::Metal, "mainmain", "mainmain"),
    ("near-matches", Target::Metal, "vertex main(", "main(); mainx("),
    ("stage words", Target::Metal, "[[fragment]] ", "kernel a;"),
    ("strings and continued lines", Target::Metal, "\"(\" '\"' ", "#define a \\\n"),
    ("nested comments", Target::GlslEs, "/*", "*/"),
    ("one token", Target::GlslEs, "gl_gl_gl_", "gl_gl_gl_"),
    ("near-matches", Target::GlslEs, "mainx(", "main(); "),
    ("uniform blocks", Target::GlslEs, "uniform A { ", "uniform uniform "),
    ("textures", Target::GlslEs, "uniform sampler2D a;", "uniform sampler2D a, "),
];

/// One large artifact against eight small ones: linear time shows as a ratio near 1, quadratic time as one near 8.
fn on_hostile_artifacts() {
    let scale = |what: &str, target, artifact: &dyn Fn(usize) -> Vec<u8>| {
        let [large, small] = [ARTIFACT_BYTES, ARTIFACT_BYTES / 8].map(|size| with_fragment(target, artifact(size)));
        let mut validate_small = validating(&small);
        compare(validating(&large), || [(); 8].map(|()| validate_small()))
            .report(&format!("scan 2 MiB of {target} {what}"), "8 x 256 KiB");
    };
    for (what, target, first, second) in HOSTILE_TEXTS {
        scale(what, target, &|size| {
            let count = (size - 64) / (first.len() + second.len());
            // GLSL names are only scanned once the entry has been found.
            let has_entry = target == Target::GlslEs && what != "near-matches";
            let start = if has_entry { "#version 300 es\nvoid main() {}" } else { "" };
            [start, &first.repeat(count), &second.repeat(count), ";"].concat().into_bytes()
        });
    }
    scale("one-word instructions", Target::Spirv, &|size| {
        const OP_NOP: u32 = 1 << 16;
        let header = [0x0723_0203, 0x0001_0300, 0, u32::MAX, 0];
        header.into_iter().chain(std::iter::repeat(OP_NOP)).take(size / 4).flat_map(u32::to_le_bytes).collect()
    });
}

/// A sample with this artifact in its last fragment stage, whose entry is `main`.
fn with_fragment(target: Target, artifact: Vec<u8>) -> Vec<u8> {
    let bytes = crate::support::sample("masked-uniforms-v12");
    let mut package = Package::parse(&bytes).expect("the sample parses");
    let stage = package.stages.iter_mut().rfind(|stage| stage.target == target).expect("the sample has the target");
    (stage.entry, stage.artifact) = ("main".into(), artifact.into());
    package.to_bytes().expect("it is within the limits")
}
