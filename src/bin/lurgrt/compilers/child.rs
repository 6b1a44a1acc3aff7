//! Running one tool on one input, within a time limit.

use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use wait_timeout::ChildExt;

const TIME_LIMIT_VARIABLE: &str = "LURGRT_COMPILE_SECONDS";
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
/// Only a tool's first complaint is shown.
const OUTPUT_BYTES: u64 = 64 << 10;

/// Why a shader was not checked.
pub type NoVerdict = String;

#[derive(Debug)]
pub struct Tool {
    pub name: &'static str,
    pub path: PathBuf,
}

/// How a tool ended, and what it wrote to either stream.
pub struct Ending {
    pub status: ExitStatus,
    pub output: String,
}

impl Tool {
    /// Finds the first tool of this name on `PATH` whose answer to `--version` passes the `check`.
    pub fn find(name: &'static str, check: impl Fn(&str) -> Result<(), NoVerdict>) -> Result<Self, NoVerdict> {
        let mut first_refusal = None;
        for tool in which::which_all(name).into_iter().flatten().map(|path| Self { name, path }) {
            match tool.version().and_then(|version| check(&version)) {
                Ok(()) => return Ok(tool),
                Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
            }
        }
        Err(first_refusal.unwrap_or_else(|| format!("{name} is not on PATH")))
    }

    fn version(&self) -> Result<String, NoVerdict> {
        let ending = self.run(&["--version"], &[])?;
        if ending.status.success() { Ok(ending.output) } else { Err(self.failure(&ending)) }
    }

    pub fn run(&self, arguments: &[&str], input: &[u8]) -> Result<Ending, NoVerdict> {
        let limit = time_limit()?;
        match self.run_within(arguments, input, limit) {
            Ok(Some(ending)) => Ok(ending),
            Ok(None) => Err(format!("{} did not finish in {limit:?}; {TIME_LIMIT_VARIABLE} sets the limit", self.name)),
            Err(error) => Err(format!("{} could not be run: {error}", self.name)),
        }
    }

    /// The streams are nameless files. Unlike pipes they cannot fill up, or be held open by a tool's own children.
    fn run_within(&self, arguments: &[&str], input: &[u8], limit: Duration) -> io::Result<Option<Ending>> {
        let (mut source, mut output) = (tempfile::tempfile()?, tempfile::tempfile()?);
        source.write_all(input)?;
        source.rewind()?;
        let mut command = Command::new(&self.path);
        command.args(arguments).stdin(source).stdout(output.try_clone()?).stderr(output.try_clone()?);
        let mut child = command.spawn()?;
        let waited = child.wait_timeout(limit);
        let Ok(Some(status)) = waited else {
            child.kill()?;
            child.wait()?;
            return waited.map(|_| None);
        };
        let mut written = Vec::new();
        output.rewind()?;
        output.take(OUTPUT_BYTES).read_to_end(&mut written)?;
        Ok(Some(Ending { status, output: String::from_utf8_lossy(&written).into_owned() }))
    }

    /// Describes an ending that is no verdict.
    pub fn failure(&self, ending: &Ending) -> NoVerdict {
        format!("{} crashed or gave no verdict ({})", self.name, ending.status)
    }
}

fn time_limit() -> Result<Duration, NoVerdict> {
    let Some(seconds) = std::env::var_os(TIME_LIMIT_VARIABLE).filter(|value| !value.is_empty()) else {
        return Ok(DEFAULT_TIME_LIMIT);
    };
    let number = seconds.to_str().and_then(|seconds| seconds.trim().parse().ok());
    let limit = number.filter(|seconds| *seconds > 0.0).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or_else(|| format!("{TIME_LIMIT_VARIABLE} is {seconds:?}, and must be a positive number of seconds"))
}
