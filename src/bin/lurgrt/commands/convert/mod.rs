//! `lurgrt convert`.

mod jobs;
mod outcome;
mod sidecars;

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, ensure};
use lurgrt::codec::{self, Layout};
use lurgrt::convert::{self, Options};
use lurgrt::{Package, Version};
use rayon::prelude::*;

use crate::output::{self, Staged};
use crate::report::Format;
use crate::terminal::Progress;
use crate::{Answer, input};
use outcome::{Done, Outcome};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("destination").required(true), after_help = "\
Examples:
  lurgrt convert main.lurgrt --to 43 -o main-v43.lurgrt
  lurgrt convert out/render-graph --to lowest --dry-run
  lurgrt convert out/render-graph --to 33 --allow-loss -o out/for-engine-33")]
pub struct Args {
    /// Packages, folders to search for them, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The version to write, or the lowest that each package can reach
    #[arg(long, value_name = "N|lowest")]
    to: Goal,
    /// The file to write, or - for standard output; with several inputs or a folder, the folder that mirrors them
    #[arg(long, short, value_name = "OUT", group = "destination")]
    output: Option<PathBuf>,
    /// Replace each package
    #[arg(long, group = "destination")]
    in_place: bool,
    /// Only say what would happen
    #[arg(long, group = "destination")]
    dry_run: bool,
    /// Drop what leaves the picture alone: pass names, recipe keys and warm-up counts
    #[arg(long)]
    allow_loss: bool,
    /// Cross a shader-contract boundary where the records still fit; you vouch for the shaders
    #[arg(long)]
    allow_abi_change: bool,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Debug, Clone, Copy)]
enum Goal {
    Version(Version),
    Lowest,
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("lowest") {
            return Ok(Self::Lowest);
        }
        text.parse().map(Self::Version).map_err(|error| format!("{error}, or `lowest`"))
    }
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let takes_stdout = args.output.as_deref().is_some_and(input::is_standard_stream);
    ensure!(!takes_stdout || args.format == Format::Text, "the package and the JSON cannot share standard output");
    let jobs = jobs::plan(&args.paths, args.output.as_deref(), args.in_place)?;

    let progress = Progress::new(jobs.len());
    let run_one = |job| {
        let mut done = Done::new(job);
        done.outcome = carry_out(args, &mut done).unwrap_or_else(Outcome::Failed);
        progress.advance();
        done
    };
    let results: Vec<_> = match &jobs[..] {
        [only] => vec![run_one(only)],
        _ => jobs.par_iter().map(run_one).collect(),
    };
    progress.clear();
    outcome::report(&results, args.format, takes_stdout, args.dry_run)
}

/// Converts one package, and notes in `done` what it learns on the way.
fn carry_out(args: &Args, done: &mut Done<'_>) -> anyhow::Result<Outcome> {
    let job = done.job;
    if let Some(obstacle) = &job.obstacle {
        anyhow::bail!("{obstacle}");
    }
    let bytes = input::read_package(&job.source)?;
    done.version = codec::peek(&bytes).map(|(_, version)| version);
    let package = match input::parse(&bytes) {
        Ok(package) => package,
        Err(finding) => {
            done.findings.push(*finding);
            return Ok(Outcome::Refused);
        }
    };

    let options = Options { allow_loss: args.allow_loss, allow_abi_change: args.allow_abi_change };
    let reachable = done.reachable.insert(convert::reachable_versions_with(&package, &options));
    let target = *done.target.insert(match args.to {
        Goal::Version(version) => version,
        Goal::Lowest => reachable.first().copied().unwrap_or(package.version),
    });
    let names = input::resource_names(&job.source, &package);
    let result;
    (result, done.findings) = match convert::convert_with_names(&package, &names, target, &options) {
        Ok(converted) => (Some(converted.package), converted.diagnostics),
        Err(refusal) => (None, refusal.blockers),
    };
    let promised = job.output.as_deref().and_then(input::magic_of_name).filter(|_| result.is_some());
    if let Some(mut misnamed) = lurgrt::validate::extension_fault(package.magic, promised) {
        misnamed.severity = lurgrt::Severity::Warning;
        done.findings.push(misnamed);
    }
    if !done.findings.is_empty() {
        Layout::of(&bytes).locate(&mut done.findings);
    }
    let Some(result) = result else { return Ok(Outcome::Refused) };

    let outcome = if target == package.version { Outcome::Unchanged } else { Outcome::Converted };
    // A running engine would reload a file that was only written again.
    if job.replaces_source && target == package.version {
        return Ok(outcome);
    }
    let new_bytes = result.to_bytes().context("the result does not parse back")?;
    ensure!(Package::parse(&new_bytes).is_ok_and(|parsed| parsed == result), "the result parses back differently");
    match &job.output {
        None => {}
        Some(stream) if input::is_standard_stream(stream) => output::write_package(stream, &new_bytes)?,
        Some(path) => {
            let sidecars = sidecars::updates(job, path, &package, [&bytes, &new_bytes], &mut done.findings)?;
            sidecars::commit_with(&sidecars, Staged::new(path, &new_bytes)?)?;
        }
    }
    Ok(outcome)
}
