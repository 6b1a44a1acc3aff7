//! Running someone else's command on one package after another, for `fuzz` and `shrink`.

mod outcome;
mod persistent;
mod process;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, ensure};
use lurgrt::Magic;
use tempfile::TempDir;

pub use outcome::{Ending, Outcome};
use persistent::Server;
pub use process::{Interrupted, catch_interrupts};
use process::{Output, Process};

use crate::terminal::show_path;

const PLACEHOLDER: &str = "{}";
/// A sanitizer exits with 1 unless told otherwise, and that would pass for a rejection.
const SANITIZER_OPTIONS: [(&str, &str); 4] = [
    ("ASAN_OPTIONS", "exitcode=99"),
    ("LSAN_OPTIONS", "exitcode=99"),
    ("MSAN_OPTIONS", "exitcode=99"),
    ("UBSAN_OPTIONS", "exitcode=99:halt_on_error=1"),
];

#[derive(Debug, clap::Args)]
pub struct CommandArgs {
    /// Seconds after which the command counts as hung and is killed
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub timeout: Duration,

    /// Give the package on standard input, in place of {}
    #[arg(long)]
    stdin: bool,

    /// Start the command once. For each package it reads a 4-byte little-endian length and that many bytes from
    /// standard input, and answers with one line: accept, reject, or the engine's status
    #[arg(long, conflicts_with = "stdin")]
    pub persistent: bool,

    /// The command and its arguments, with {} for the package's path. No shell is involved
    #[arg(last = true, required = true, value_name = "CMD")]
    words: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it is not a number of seconds from 0.001 to 86400")
}

impl CommandArgs {
    /// Refuses a command that would never see the package, or would be handed a literal `{}`.
    pub fn check(&self) -> anyhow::Result<()> {
        let names_file = self.words.iter().any(|word| word.to_str().is_some_and(|word| word.contains(PLACEHOLDER)));
        if self.stdin || self.persistent {
            ensure!(!names_file, "the package comes on standard input, so {{}} stands for nothing; leave it out");
        } else {
            ensure!(names_file, "the command has no {{}} for the package's path; add it, or --stdin or --persistent");
        }
        Ok(())
    }

    /// The arguments that give these settings again.
    pub fn to_arguments(&self) -> Vec<String> {
        let mut arguments = vec!["--timeout".into(), self.timeout.as_secs_f64().to_string()];
        arguments.extend(self.stdin.then(|| "--stdin".into()));
        arguments.extend(self.persistent.then(|| "--persistent".into()));
        arguments.push("--".into());
        arguments.extend(self.words.iter().map(|word| word.to_string_lossy().into_owned()));
        arguments
    }

    pub fn cannot_start(&self) -> String {
        format!("cannot start {}", show_path(Path::new(&self.words[0])))
    }

    fn command(&self, file: &Path) -> Command {
        let fill = |word: &OsString| match word.to_str() {
            Some(word) => word.split(PLACEHOLDER).map(OsString::from).collect::<Vec<_>>().join(file.as_os_str()),
            None => word.clone(),
        };
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(fill));
        for (name, ours) in SANITIZER_OPTIONS {
            // Later options win, so the user's own come last.
            let options: Vec<_> = [ours.into()].into_iter().chain(std::env::var_os(name)).collect();
            command.env(name, options.join(":".as_ref()));
        }
        command
    }
}

/// Runs the command on one package at a time. Each thread has its own.
pub struct Runner<'a> {
    args: &'a CommandArgs,
    pub timeout: Duration,
    server: Option<Server>,
    file: PathBuf,
    _folder: TempDir,
}

impl<'a> Runner<'a> {
    /// The file gets the extension of `magic`, since a decoder may go by it.
    pub fn new(args: &'a CommandArgs, magic: Magic) -> anyhow::Result<Self> {
        let folder = TempDir::with_prefix("lurgrt-").context("cannot make a temporary folder")?;
        let file = folder.path().join("case").with_extension(magic.extension());
        Ok(Self { args, timeout: args.timeout, server: None, file, _folder: folder })
    }

    /// # Errors
    /// If the command cannot be started, or with [`Interrupted`].
    pub fn run(&mut self, package: &[u8]) -> anyhow::Result<Outcome> {
        Interrupted::check()?;
        if self.args.persistent { self.ask_server(package) } else { self.run_once(package) }
    }

    /// Lets the next package meet a process that has seen no other.
    pub fn restart(&mut self) {
        self.server = None;
    }

    fn ask_server(&mut self, package: &[u8]) -> anyhow::Result<Outcome> {
        let mut server = match self.server.take() {
            Some(server) => server,
            None => Server::start(self.args.command(&self.file)).with_context(|| self.args.cannot_start())?,
        };
        let outcome = server.ask(package, self.timeout)?;
        self.server = outcome.ending.is_verdict().then_some(server);
        Ok(outcome)
    }

    fn run_once(&self, package: &[u8]) -> anyhow::Result<Outcome> {
        // A new file each time: cutting an old one short makes some file systems write it to the disk.
        let _ = fs::remove_file(&self.file);
        fs::write(&self.file, package).with_context(|| format!("cannot write {}", show_path(&self.file)))?;
        let (mut process, output) = self.start_on_file().with_context(|| self.args.cannot_start())?;
        let ending = match process.wait(self.timeout)? {
            Some(status) => Ending::of_run(status),
            None => Ending::Hang,
        };
        drop(process);
        Ok(Outcome { ending, output: output.finish().replace(&*self.file.to_string_lossy(), PLACEHOLDER) })
    }

    fn start_on_file(&self) -> io::Result<(Process, Output)> {
        let (output, pipe) = Output::collect()?;
        let mut command = self.args.command(&self.file);
        command.stdin(if self.args.stdin { File::open(&self.file)?.into() } else { Stdio::null() });
        command.stdout(pipe.try_clone()?).stderr(pipe);
        Ok((Process::start(command)?, output))
    }
}
