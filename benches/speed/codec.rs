//! Parsing and writing.

use std::hint::black_box;

use lurgrt::{Level, Options, Package};

use crate::inputs;
use crate::measure::{self, baseline, compare, geometric_mean};

pub fn run() {
    over_main_samples("parse", |bytes| drop(black_box(Package::parse(bytes))));
    let through_plan = Options { level: Level::Plan, ..Options::default() };
    over_main_samples("validate to plan", |bytes| drop(black_box(lurgrt::validate(bytes, &through_plan))));

    let (small, large) = (crate::support::sample("prepass-v23"), inputs::largest().bytes);
    compare(|| Package::parse(black_box(&large)), || Package::parse(black_box(&small)))
        .report("parse 16-MiB", "the same records with small shaders");
    for input in inputs::range() {
        let package = Package::parse(&input.bytes).expect("the input parses");
        compare(|| black_box(&package).to_bytes(), || black_box(&input.bytes).clone())
            .report(&format!("write {}", input.name), "a plain copy");
    }
}

/// Times a job on each main sample against the baseline, and gives the geometric mean.
pub fn over_main_samples(what: &str, job: impl Fn(&[u8])) {
    let speedups = inputs::main_samples().into_iter().map(|input| {
        let timing = compare(|| job(black_box(&input.bytes)), baseline(&input.bytes));
        timing.report(&format!("{what} {}", input.name), "the baseline").speedup()
    });
    let mean = geometric_mean(&speedups.collect::<Vec<_>>());
    measure::row(&format!("{what}, geometric mean"), &format!("{mean:>20.2}x as fast as the baseline"));
}
