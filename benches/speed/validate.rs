//! `validate` and `inspect`, on single packages and on folders.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use lurgrt::codec::Layout;
use lurgrt::{Level, Options};

use crate::inputs::{self, Input};
use crate::measure::{self, baseline, compare, lurgrt, running};

pub fn run() {
    let scratch = tempfile::tempdir().expect("there is a temporary folder");
    for input in inputs::range() {
        through_the_library(&input);
        through_the_command(&input, &input.save_in(scratch.path()));
    }
    let tiny = inputs::range()[0].save_in(scratch.path());
    compare(running(lurgrt([Path::new("validate"), &tiny]), 0), running(Command::new("true"), 0))
        .report("lurgrt validate tiny", "`true`");
    folders_of_samples(scratch.path());
    generated_folders(scratch.path());
}

fn through_the_library(Input { name, bytes }: &Input) {
    for level in [Level::Decode, Level::Plan, Level::Shaders] {
        let options = Options { level, ..Options::default() };
        compare(|| lurgrt::validate(black_box(bytes), &options), baseline(bytes))
            .report(&format!("validate {name} at {level}"), "the baseline");
    }
    compare(|| Layout::of(black_box(bytes)), baseline(bytes)).report(&format!("layout of {name}"), "the baseline");
}

fn through_the_command(input: &Input, file: &Path) {
    for arguments in ["validate", "inspect", "inspect --hex", "inspect --format json"] {
        let mut command = lurgrt(arguments.split(' '));
        command.arg(file);
        compare(running(command, 0), running(cat([file]), 0))
            .report(&format!("lurgrt {arguments} {}", input.name), "`cat`");
    }
}

fn cat<P: AsRef<Path>>(files: impl IntoIterator<Item = P>) -> Command {
    let mut command = Command::new("cat");
    command.args(files.into_iter().map(|file| file.as_ref().to_owned()));
    command
}

/// `cat` on every file of a folder. It runs there, so that 30,000 names fit on its command line.
fn cat_folder(folder: &Path) -> Command {
    let entries = fs::read_dir(folder).expect("the folder exists");
    let mut command = cat(entries.map(|entry| entry.expect("the folder is readable").file_name()));
    command.current_dir(folder);
    command
}

fn validate(folder: &Path, more: &str) -> Command {
    let mut command = lurgrt(["validate"].into_iter().chain(more.split_whitespace()));
    command.arg(folder);
    command
}

fn copies_of_samples(scratch: &Path, count: usize) -> PathBuf {
    let folder = scratch.join(format!("samples-{count}"));
    fs::create_dir(&folder).expect("the scratch folder is writable");
    for (index, input) in inputs::main_samples().iter().cycle().take(count).enumerate() {
        fs::write(folder.join(format!("{index}.lurgrt")), &input.bytes).expect("there is room");
    }
    folder
}

fn folders_of_samples(scratch: &Path) {
    let (few, many) = (copies_of_samples(scratch, 3_000), copies_of_samples(scratch, 30_000));
    for more in ["", "--level decode", "--level plan", "--level compile"] {
        compare(running(validate(&few, more), 0), running(cat_folder(&few), 0))
            .report(&format!("lurgrt validate 3,000 samples {more}"), "`cat`");
    }
    compare(running(validate(&many, ""), 0), running(validate(&few, ""), 0))
        .report("lurgrt validate 30,000 samples", "3,000");
    report_memory("lurgrt validate 30,000 samples", &validate(&many, ""));
    fs::remove_dir_all(many).expect("the folder is ours");
}

fn generated_folders(scratch: &Path) {
    let generated = |name: &str, count: &str, more: &[&str]| {
        let mut command = lurgrt(["generate", "--seed", "7", "--count", count, "--out"]);
        command.arg(scratch.join(name)).args(more);
        running(command, 0)();
        scratch.join(name)
    };
    let valid = generated("valid", "3000", &[]);
    compare(running(validate(&valid, ""), 0), running(cat_folder(&valid), 0))
        .report("lurgrt validate 3,000 generated", "`cat`");
    let invalid = generated("invalid", "30000", &["--invalid"]);
    for format in ["text", "json", "sarif", "junit", "github"] {
        let (what, flag) = (format!("lurgrt validate 30,000 invalid as {format}"), format!("--format {format}"));
        compare(running(validate(&invalid, &flag), 1), running(cat_folder(&invalid), 0)).report(&what, "`cat`");
        report_memory(&what, &validate(&invalid, &flag));
    }
}

fn report_memory(what: &str, command: &Command) {
    let peak =
        measure::peak_memory(command).map_or("not measured".into(), |bytes| format!("{:.1} MB", bytes as f64 / 1e6));
    measure::row(what, &format!("{peak:>10}  peak memory"));
}
