//! Testing another decoder, and shrinking.

#[path = "../../tests/fuzzing/decoder.rs"]
mod decoder;

use lurgrt::Package;
use lurgrt::generate::shrink::shrink;

use crate::inputs;
use crate::measure::{self, compare, running};

pub fn run() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let rate = |runs: u32, options: &[&str], arguments: &[&str]| {
        let mut command = measure::lurgrt(["fuzz", "--runs", &runs.to_string(), "--out"]);
        command.arg(folder.path()).args(options).arg("--").arg(decoder::path()).args(arguments);
        format!("{:>10.0}  cases a second", f64::from(runs) / measure::time(running(command, 0)))
    };
    measure::row("fuzz, persistent", &rate(30_000, &["--persistent"], &[]));
    measure::row("fuzz, persistent, one job", &rate(30_000, &["--persistent", "--jobs", "1"], &[]));
    measure::row("fuzz, a process for each case", &rate(1000, &[], &["{}"]));

    for input in inputs::range() {
        let has_stages = |bytes: &[u8]| Package::parse(bytes).is_ok_and(|package| !package.stages.is_empty());
        let mut command = measure::lurgrt(["shrink", "-o"]);
        command.arg(folder.path().join("small.lurgrt")).arg(input.save_in(folder.path()));
        command.arg("--").arg(decoder::path()).arg("{}");
        compare(running(command, 0), || shrink(&input.bytes, has_stages))
            .report(&format!("shrink {} by the command", input.name), "the library");
    }
}
