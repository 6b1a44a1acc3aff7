//! The corpus and the command, for every test suite and the benchmarks.

#![allow(dead_code, reason = "each suite uses its own part")]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use lurgrt::{Package, Status};

/// The samples with real shaders that the speed targets are measured on.
pub const MAIN_SAMPLES: [&str; 6] =
    ["flat-v02", "masked-uniforms-v12", "prepass-v23", "deferred-v33", "pathtracer-v33", "compute-bvh-v43"];

/// A path under `corpus/`.
pub fn corpus(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(path)
}

pub fn read(path: &str) -> Vec<u8> {
    fs::read(corpus(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// The bytes of a sample, by its name without the extension.
pub fn sample(name: &str) -> Vec<u8> {
    read(&format!("samples/{name}.lurgrt"))
}

/// A conformance package to edit, by its name without the extension.
pub fn base(name: &str) -> Package<'static> {
    Package::parse(&read(&format!("conformance/packages/{name}.lurgrt"))).unwrap().into_owned()
}

/// The packages in a corpus folder, by file name.
pub fn packages_in(folder: &str) -> BTreeMap<String, Vec<u8>> {
    let names = fs::read_dir(corpus(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let is_package = |name: &String| name.rsplit('.').next().and_then(lurgrt::Magic::from_extension).is_some();
    names.filter(is_package).map(|name| (name.clone(), read(&format!("{folder}/{name}")))).collect()
}

/// The 192 valid conformance packages.
pub fn conformance_packages() -> BTreeMap<String, Vec<u8>> {
    packages_in("conformance/packages")
}

/// The rows of a table in the corpus, without its heading.
pub fn rows(path: &str) -> Vec<Vec<String>> {
    let text = String::from_utf8(read(path)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

/// One row of `cases.tsv`, with its edits applied.
pub struct Case {
    /// The base and the edits.
    pub name: String,
    pub bytes: Vec<u8>,
    pub decode: Status,
    pub plan: Option<Status>,
    pub rule: Option<String>,
}

pub fn cases() -> impl Iterator<Item = Case> {
    let bases = conformance_packages();
    rows("conformance/cases.tsv").into_iter().map(move |row| {
        let [base, edits, decode, plan, rule] = row.try_into().unwrap();
        let mut bytes = bases[&base].clone();
        // Offsets are those of the unedited base, so later splices go first.
        let mut splices: Vec<_> = edits.split(' ').filter(|edit| *edit != "-").map(splice).collect();
        splices.sort_by_key(|(range, _)| range.start);
        for (range, inserted) in splices.into_iter().rev() {
            bytes.splice(range, inserted);
        }
        let (decode, plan) = (decode.parse().unwrap(), (plan != "-").then(|| plan.parse().unwrap()));
        Case { name: format!("{base} {edits}"), bytes, decode, plan, rule: (rule != "-").then_some(rule) }
    })
}

fn splice(edit: &str) -> (std::ops::Range<usize>, Vec<u8>) {
    let [offset, removed, inserted] = edit.split(':').collect::<Vec<_>>().try_into().unwrap();
    let (offset, removed): (usize, usize) = (offset.parse().unwrap(), removed.parse().unwrap());
    (offset..offset + removed, hex::decode(inserted).unwrap())
}

/// The command, run from the project's root with no colour.
pub fn lurgrt() -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_lurgrt"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env("NO_COLOR", "1");
    command
}

/// What a finished command wrote to standard output.
pub fn stdout(run: &assert_cmd::assert::Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// What a finished command wrote to standard error.
pub fn stderr(run: &assert_cmd::assert::Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

/// The one JSON object on standard output.
pub fn json(run: &assert_cmd::assert::Assert) -> serde_json::Value {
    let value: serde_json::Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(value["schema"], 1);
    value
}
