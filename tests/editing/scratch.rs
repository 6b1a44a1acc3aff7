//! A folder to run the command in.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use assert_cmd::assert::Assert;

use crate::support;

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Holds a sample as `in.lurgrt`, unpacked to `dir`.
    pub fn unpacked(sample: &str) -> Self {
        let scratch = Self::new();
        scratch.write("in.lurgrt", support::sample(sample));
        scratch.run("unpack in.lurgrt -o dir").success();
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Replaces the first `from` in a text file.
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        let text = String::from_utf8(self.read(name)).unwrap();
        assert!(text.contains(from), "{name} has no {from}");
        self.write(name, text.replacen(from, to, 1));
    }

    pub fn command(&self, arguments: &str) -> assert_cmd::Command {
        let mut command = support::lurgrt();
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command
    }

    pub fn run(&self, arguments: &str) -> Assert {
        self.command(arguments).assert()
    }

    /// Runs the command where no file can grow past a few KiB.
    #[cfg(unix)]
    pub fn run_with_little_space(&self, arguments: &str) -> Assert {
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", "ulimit -f 16 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_lurgrt")]);
        shell.args(arguments.split(' ')).current_dir(self.0.path()).assert()
    }

    /// Everything in it, with the contents of each file.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = walkdir::WalkDir::new(self.0.path()).into_iter().map(|entry| entry.unwrap().into_path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }
}
