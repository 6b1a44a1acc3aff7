//! `lurgrt pack`.

mod outcome;
mod source;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use lurgrt::unpacked::{self, MANIFEST, MANIFEST_BYTES, Problem, SHADER_BYTES};
use lurgrt::{Level, Options, Report, WriteError};

use crate::compilers::Compilers;
use crate::report::Format;
use crate::terminal::show_path;
use crate::{Answer, input, output, values};
use outcome::{Outcome, Printer};
use source::Source;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lurgrt pack main -o main.lurgrt
  lurgrt pack main -o main.lurgrt --level compile
  lurgrt pack broken -o tests/broken.lurgrt --allow-invalid")]
pub struct Args {
    /// The folder, or the package.json in it
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The package to write, or - for standard output
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Write the package even if it is invalid, to craft a bad file for a test
    #[arg(long)]
    allow_invalid: bool,
    /// How deep to validate
    #[arg(long, value_parser = values::level(), ignore_case = true, default_value_t)]
    level: Level,
    /// The form of the report, which goes to standard error if the package goes to standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let to_stream = input::is_standard_stream(&args.output);
    ensure!(!to_stream || args.format != Format::Json, "the package and a JSON report cannot share standard output");
    let names_manifest = args.folder.ends_with(MANIFEST) && !args.folder.is_dir();
    let folder = args.folder.parent().filter(|_| names_manifest).unwrap_or(&args.folder);
    ensure!(!folder.is_file(), "{} is a file; pack takes a folder that holds {MANIFEST}", show_path(folder));

    let cannot_read = || format!("cannot read {}", show_path(&folder.join(MANIFEST)));
    let mut source = Source::open(&Path::new(".").join(folder)).with_context(cannot_read)?;
    let json = source.read(MANIFEST, MANIFEST_BYTES).with_context(cannot_read)?;
    let outcome = build(args, &mut source, &json)?;
    Printer { folder, json: &json, places: Default::default(), output: &args.output }.print(&outcome, args.format)?;
    Ok(match outcome {
        Outcome::Mistake(error) if matches!(error.problem, Problem::Shader { .. }) => Answer::NotAsked,
        outcome => Answer::yes_if(outcome.is_written()),
    })
}

fn build(args: &Args, source: &mut Source, json: &[u8]) -> anyhow::Result<Outcome> {
    let package = match unpacked::read(json, |name| source.read(name, SHADER_BYTES)) {
        Ok(package) => package,
        Err(error) => return Ok(Outcome::Mistake(error)),
    };
    let bytes = match package.to_bytes_unchecked() {
        Ok(bytes) => bytes,
        Err(WriteError::DoesNotFit { version, misfits }) => return Ok(Outcome::DoesNotFit(version, misfits)),
        Err(error) => return Err(error.into()),
    };
    drop(package);
    let report = check(args, &bytes);
    let written = report.is_valid() || args.allow_invalid;
    if written {
        ensure!(!source.has_read(&args.output), "{} is one of the files being packed", show_path(&args.output));
        output::write_package(&args.output, &bytes)?;
    }
    Ok(Outcome::Built { report, size: bytes.len(), written })
}

/// What `lurgrt validate` would say of the file once it is in place.
fn check(args: &Args, bytes: &[u8]) -> Report {
    let compilers = (args.level == Level::Compile).then(Compilers::new);
    input::validate_at(&args.output, bytes, &Options { level: args.level, ..Options::default() }, compilers.as_ref())
}
