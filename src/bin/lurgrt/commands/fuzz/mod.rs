mod campaign;
mod cases;
mod causes;
mod judge;
mod report;
pub(super) mod runner;
mod trigger;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use lurgrt::{Level, Magic, Version};

use crate::report::Format;
use crate::terminal::show_path;
use crate::{Answer, input};
use campaign::Campaign;
use causes::Finding;
use judge::{Judge, Symptom};
use report::Summary;
use runner::{CommandArgs, Runner};

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder for the findings
    #[arg(long, short, value_name = "DIR", required_unless_present = "replay")]
    out: Option<PathBuf>,

    /// The same seed gives the same packages
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// How many packages to try
    #[arg(long, value_name = "N", default_value = "5000")]
    runs: NonZeroU32,

    /// The newest version that the decoder knows
    #[arg(long, value_name = "N", default_value_t = Version::NEWEST)]
    engine: Version,

    /// The kind of package that the decoder reads: LURG, LURP or LURC
    #[arg(long, value_name = "M", default_value = "LURG", value_parser = crate::values::magic)]
    magic: Magic,

    /// The verdict to expect: the decoder's, or with plan, that of decoding and admission together
    #[arg(long, default_value = "decode", value_parser = ["decode", "plan"])]
    level: String,

    /// How many decoders to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Try these files in place of generated ones, and save nothing
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["out", "seed", "runs"])]
    replay: Vec<PathBuf>,

    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    #[command(flatten)]
    command: CommandArgs,
}

const EXAMPLES: &str = "\
Examples:
  lurgrt fuzz --out findings -- ./decoder {}
  lurgrt fuzz --out findings --engine 33 --level plan -- ./loader --check {}
  lurgrt fuzz --out findings --runs 1000000 --persistent -- ./decoder --serve
  lurgrt fuzz --replay findings/*.lurgrt -- ./decoder {}";

impl Args {
    fn judge(&self) -> Judge {
        Judge { engine: self.engine, magic: self.magic, admits: self.level == Level::Plan.name() }
    }

    /// The command that tries one file again.
    fn replay_of(&self, file: &Path) -> Vec<String> {
        let program = std::env::args_os().next().unwrap_or_default().to_string_lossy().into_owned();
        let mut words = vec![program, "fuzz".into(), "--replay".into(), file.to_string_lossy().into_owned()];
        let settings = [
            ("--engine", (self.engine != Version::NEWEST).then(|| self.engine.to_string())),
            ("--magic", (self.magic != Magic::Runtime).then(|| self.magic.tag().into())),
            ("--level", self.judge().admits.then(|| self.level.clone())),
        ];
        words.extend(settings.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten());
        words.extend(self.command.to_arguments());
        words
    }
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    args.command.check()?;
    runner::catch_interrupts()?;
    let jobs = args.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let campaign = Campaign::new(&args.command, args.judge(), args.seed, jobs)?;
    campaign.check_start()?;
    let summary = match &args.out {
        Some(folder) => explore(args, &campaign, folder)?,
        None => replay(args)?,
    };
    report::print(args, &summary)?;
    Ok(match summary.findings.is_empty() {
        true if summary.stopped.is_some() => Answer::NotAsked,
        is_sound => Answer::yes_if(is_sound),
    })
}

fn explore(args: &Args, campaign: &Campaign<'_>, folder: &Path) -> anyhow::Result<Summary> {
    // Before the work, so that a folder that cannot be written loses none of it.
    std::fs::create_dir_all(folder)
        .and_then(|()| tempfile::tempfile_in(folder))
        .with_context(|| format!("cannot write in {}", show_path(folder)))?;
    let survey = campaign.survey(args.runs.get() as usize)?;
    let (findings, omitted) = causes::find(campaign, &survey)?;
    let findings = findings.into_iter().map(|finding| Ok((report::save(args, folder, &finding)?, finding)));
    Ok(Summary {
        runs: survey.runs,
        acceptable: survey.acceptable,
        stopped: survey.stopped,
        omitted,
        findings: findings.collect::<anyhow::Result<_>>()?,
    })
}

fn replay(args: &Args) -> anyhow::Result<Summary> {
    let (judge, mut runner) = (args.judge(), Runner::new(&args.command, args.magic)?);
    let mut summary = Summary { runs: args.replay.len(), ..Summary::default() };
    for (run, path) in args.replay.iter().enumerate() {
        let bytes = input::read_file(path, super::shrink::LARGEST_FILE)?;
        if let Some((magic, _)) = lurgrt::codec::peek(&bytes).filter(|(magic, _)| *magic != args.magic) {
            let (path, theirs, ours) = (show_path(path), magic.tag(), args.magic.tag());
            bail!("{path} is a {theirs} package, which a {ours} decoder rightly refuses; give --magic {theirs}");
        }
        runner.restart();
        let (expected, outcome) = (judge.expect(&bytes), runner.run(&bytes)?);
        summary.acceptable += usize::from(expected.accepts());
        if let Some(symptom) = Symptom::of(&expected, &outcome) {
            summary.findings.push((path.clone(), Finding::unshrunk(symptom.kind, run, bytes, expected, outcome)));
        }
    }
    Ok(summary)
}
