use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use lurgrt::format::limits;
use lurgrt::generate::shrink::{self, End};
use lurgrt::{Code, Level, Magic, Options, Status};
use serde_json::json;

use super::fuzz::runner::{self, CommandArgs, Ending, Interrupted, Outcome, Runner};
use crate::report::{Format, json};
use crate::terminal::{self, Progress, counted, show_path};
use crate::{Answer, input, output};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to shrink, or - for standard input
    file: PathBuf,

    /// Where to write the result, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Also keep this text in what the command prints
    #[arg(long = "match", value_name = "TEXT")]
    text: Option<String>,

    /// Go by the command alone, and let lurgrt's own verdict change
    #[arg(long)]
    any_verdict: bool,

    /// Stop after this many runs of the command; a large file counts once more for each 256 KiB
    #[arg(long, value_name = "N", default_value_t = shrink::DEFAULT_EFFORT)]
    attempts: usize,

    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    command: CommandArgs,
}

const EXAMPLES: &str = "\
Examples:
  lurgrt shrink crash.lurgrt -o small.lurgrt -- ./decoder {}
  lurgrt shrink big.lurgrt -o small.lurgrt --match 'bad stage' -- ./decoder {}
  lurgrt shrink slow.lurgrt -o small.lurgrt --timeout 0.2 -- ./decoder {}";

/// The most that is read: enough for a file that is over the engine's limit to be the fault.
pub(super) const LARGEST_FILE: usize = 4 * limits::FILE_BYTES;

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    args.command.check()?;
    let to_stdout = input::is_standard_stream(&args.output);
    ensure!(!to_stdout || args.format == Format::Text, "the package and the JSON cannot share standard output");
    let is_input = same_file::is_same_file(&args.file, &args.output).unwrap_or(false);
    ensure!(!is_input, "{} is the input, which shrinking would destroy; name another file", show_path(&args.output));
    let bytes = input::read_file(&args.file, LARGEST_FILE)?;
    output::check_destination(&args.output)?;

    runner::catch_interrupts()?;
    let magic = input::magic_of_name(&args.file).or(lurgrt::codec::peek(&bytes).map(|(magic, _)| magic));
    let mut runner = Runner::new(&args.command, magic.unwrap_or(Magic::Runtime))?;
    let kept = Kept::observe(args, &mut runner, &bytes)?;

    let progress = Progress::new(args.attempts);
    let shrunk = shrink::shrink_within(&bytes, args.attempts, |candidate| {
        progress.advance();
        kept.holds(&mut runner, candidate).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    drop(progress);
    output::write_package(&args.output, &shrunk.bytes)?;
    let (stopped, answer) = match shrunk.end {
        End::Finished => (None, Answer::Yes),
        End::OutOfEffort => (Some("out of attempts"), Answer::Yes),
        End::Stopped(error) if error.is::<Interrupted>() => (Some("interrupted"), Answer::NotAsked),
        End::Stopped(error) => return Err(error.context("the smallest file so far is written")),
    };

    let (before, after, verdict) = (bytes.len(), shrunk.bytes.len(), kept.verdict.map(Verdict::name));
    if args.format == Format::Json {
        json::print(&json!({
            "path": args.file.to_string_lossy(), "output": args.output.to_string_lossy(),
            "original_bytes": before, "bytes": after, "attempts": shrunk.attempts,
            "behaviour": kept.ending.to_string(), "verdict": verdict, "stopped": stopped,
        }))?;
        return Ok(answer);
    }
    let report = |out: &mut dyn std::io::Write| {
        let (path, attempts) = (show_path(&args.output), counted(shrunk.attempts, "attempt"));
        writeln!(out, "{path}: {}, from {before}, after {attempts}", counted(after, "byte"))?;
        writeln!(out, "  the command still {}", kept.ending)?;
        verdict.map_or(Ok(()), |verdict| writeln!(out, "  lurgrt still says {verdict}"))?;
        stopped.map_or(Ok(()), |reason| writeln!(out, "  {reason}; shrink the result to go on"))
    };
    if to_stdout { terminal::print_aside(report) } else { terminal::print(report) }.map(|()| answer)
}

/// What every smaller file must share with the original.
struct Kept<'a> {
    ending: Ending,
    /// Tells one crash from another with the same ending.
    gist: Option<String>,
    text: Option<&'a str>,
    verdict: Option<Verdict>,
}

impl<'a> Kept<'a> {
    fn observe(args: &'a Args, runner: &mut Runner<'_>, bytes: &[u8]) -> anyhow::Result<Self> {
        let first = runner.run(bytes)?;
        let ending = first.ending;
        if ending.is_failure_to_start() {
            bail!("{}: it {ending}: {}", args.command.cannot_start(), first.message());
        }
        let text = args.text.as_deref();
        ensure!(text.is_none_or(|text| first.output.contains(text)), "the command does not print the text of --match");
        let second = runner.run(bytes)?;
        ensure!(
            second.ending == ending,
            "the command does not behave the same twice: it {ending}, and then it {}",
            second.ending
        );
        let is_crash = matches!(ending, Ending::Exit(_) | Ending::Signal(_));
        let gist = Some(first.gist()).filter(|gist| is_crash && text.is_none() && *gist == second.gist());
        let exits = !matches!(ending, Ending::Signal(_) | Ending::Hang);
        Ok(Self { ending, gist, text, verdict: (exits && !args.any_verdict).then(|| Verdict::of(bytes)) })
    }

    fn holds(&self, runner: &mut Runner<'_>, candidate: &[u8]) -> anyhow::Result<bool> {
        let is_alike = |outcome: Outcome| {
            outcome.ending == self.ending
                && self.text.is_none_or(|text| outcome.output.contains(text))
                && self.gist.as_ref().is_none_or(|gist| *gist == outcome.gist())
        };
        Ok(self.verdict.is_none_or(|verdict| verdict.holds(candidate)) && is_alike(runner.run(candidate)?))
    }
}

/// Our own view of a file.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    /// The engine decodes and admits it. Its shaders are free to shrink.
    Admitted,
    FirstError(Code),
}

impl Verdict {
    fn of(bytes: &[u8]) -> Self {
        let report = lurgrt::validate(bytes, &Options::default());
        report.errors().next().map_or(Self::Admitted, |error| Self::FirstError(error.code))
    }

    fn holds(self, bytes: &[u8]) -> bool {
        let through_plan = Options { level: Level::Plan, ..Options::default() };
        match self {
            Self::Admitted => lurgrt::validate(bytes, &through_plan).engine.plan == Some(Status::Ready),
            Self::FirstError(_) => Self::of(bytes) == self,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Admitted => Status::Ready.name(),
            Self::FirstError(code) => code.name(),
        }
    }
}
