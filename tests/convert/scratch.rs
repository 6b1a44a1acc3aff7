//! A folder to run the command in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::assert::Assert;
use lurgrt::Package;

use crate::support;

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of each sample under the name beside it.
    pub fn with(samples: &[(&str, &str)]) -> Self {
        let scratch = Self::new();
        samples.iter().for_each(|(name, sample)| scratch.write(name, support::sample(sample)));
        scratch
    }

    /// With `a.lurgrt`, a version-33 package that reaches 31 to 39, and its sidecar.
    pub fn with_sidecar() -> Self {
        let scratch = Self::with(&[("a.lurgrt", "deferred-v33")]);
        scratch.write("a.lurgrt.resources.json", support::read("samples/deferred-v33.lurgrt.resources.json"));
        scratch
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn version_of(&self, name: &str) -> u32 {
        Package::parse(&self.read(name)).unwrap().version.get()
    }

    /// Every file, hidden ones too.
    pub fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.root()).into_iter().map(Result::unwrap);
        let name = |path: &Path| path.strip_prefix(self.root()).unwrap().to_string_lossy().replace('\\', "/");
        let files = entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file());
        files.map(|path| (name(&path), fs::read(path).unwrap())).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.contents().into_keys().collect()
    }

    /// `lurgrt convert` with these space-separated arguments.
    pub fn command(&self, arguments: &str) -> assert_cmd::Command {
        let mut command = support::lurgrt();
        command.current_dir(self.root()).arg("convert").args(arguments.split(' '));
        command
    }

    pub fn convert(&self, arguments: &str) -> Assert {
        self.command(arguments).assert()
    }

    /// Insists that the package is valid and that its sidecar matches it.
    pub fn assert_sound(&self, name: &str) {
        assert!(self.path(&format!("{name}.resources.json")).is_file(), "{name} has no sidecar");
        support::lurgrt().current_dir(self.root()).args(["validate", name, "--deny", "warnings"]).assert().success();
    }
}
