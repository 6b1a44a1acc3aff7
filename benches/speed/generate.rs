//! Generating and mutating.

use std::hint::black_box;

use lurgrt::Package;
use lurgrt::generate::{Case, Config, Generator, Unstructured, mutate};

use crate::inputs;
use crate::measure::{self, compare, lurgrt, running};

pub fn run() {
    let generator = Generator::new(0, Config::default());
    rate("generate valid, the first 3,000", 0, |index| generator.valid(index));
    rate("generate valid, 3,000 later ones", 1_000_000, |index| generator.valid(index));
    rate("generate faulty, the first 3,000", 0, |index| generator.invalid(index));
    measure::row("set up a generator", &measure::seconds(measure::time(|| Generator::new(0, Config::default()))));

    for input in inputs::range() {
        let package = Package::parse(&input.bytes).expect("the input parses");
        let mut turn = 0_u32;
        let mutant = || {
            turn += 1;
            mutate::faulty(&package, &mut Unstructured::new(&turn.wrapping_mul(0x9e37_79b9).to_le_bytes()))
        };
        compare(mutant, || package.to_bytes()).report(&format!("mutate {}", input.name), "writing it");
    }

    // A fresh folder for each run, since replacing a file waits for the disk.
    let command = || {
        let folder = tempfile::tempdir().expect("a scratch folder");
        let mut command = lurgrt(["generate", "--count", "500", "--out"]);
        command.arg(folder.path());
        running(command, 0)();
    };
    let files: Vec<_> = (0..500).map(|index| generator.valid(index).bytes).collect();
    let plain = || {
        let folder = tempfile::tempdir().expect("a scratch folder");
        for (index, bytes) in files.iter().enumerate() {
            std::fs::write(folder.path().join(index.to_string()), bytes).expect("the file is written");
        }
    };
    compare(command, plain).report("lurgrt generate --count 500", "writing the same files");
}

fn rate(what: &str, first: u64, case: impl Fn(u64) -> Case) {
    const CASES: u64 = 3000;
    let seconds = measure::time(|| (first..first + CASES).for_each(|index| drop(black_box(case(index)))));
    measure::row(what, &format!("{:>10.0} packages a second", CASES as f64 / seconds));
}
