//! The `validate`, `inspect` and `explain` commands, run as users run them.

mod config;
mod files;
mod formats;
mod inspect;
mod manual;
#[path = "../support/mod.rs"]
mod support;
mod surroundings;

use std::fs;
use std::path::Path;

use lurgrt::Package;
use snapbox::dir::DirRoot;

/// A folder that is removed when it is dropped.
struct Scratch(DirRoot);

impl Scratch {
    fn new() -> Self {
        Self(DirRoot::mutable_temp().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path().unwrap()
    }

    fn put(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Runs the command in this folder. The arguments are split at spaces.
    fn run(&self, arguments: &str) -> assert_cmd::assert::Assert {
        support::lurgrt().current_dir(self.path()).args(arguments.split(' ')).assert()
    }
}

/// The prepass sample after an edit.
fn edited(edit: impl FnOnce(&mut Package<'_>)) -> Vec<u8> {
    let bytes = support::sample("prepass-v23");
    let mut package = Package::parse(&bytes).unwrap();
    edit(&mut package);
    package.to_bytes().unwrap()
}

/// A package with one error, `undefined-depth-load`.
fn invalid() -> Vec<u8> {
    edited(|package| package.passes[0].depth_store = lurgrt::format::Store::Discard)
}

/// A package with one warning, `repeated-coverage`.
fn doubtful() -> Vec<u8> {
    edited(|package| package.passes[0].allows_repeated_coverage = lurgrt::package::Flag::NO)
}

/// One field of each element of a JSON array, as text.
fn column(array: &serde_json::Value, field: &str) -> Vec<String> {
    array.as_array().unwrap().iter().map(|element| element[field].as_str().unwrap().replace('\\', "/")).collect()
}
