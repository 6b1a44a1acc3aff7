//! `lurgrt validate`.

mod config;
mod settings;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::bail;
use lurgrt::package::Extent;
use lurgrt::{Code, Level, Options, Target, Version};
use rayon::prelude::*;

use crate::compilers::Compilers;
use crate::input::{self, Buffer};
use crate::report::{self, Checked, Summary};
use crate::search::{Found, find_packages};
use crate::terminal::{self, Progress};
use crate::{Answer, values};
use settings::Denial;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lurgrt validate out/render-graph
  lurgrt validate main.lurgrt --target metal --target wgsl --deny warnings
  lurgrt validate out --engine 33 --format sarif > lurgrt.sarif")]
pub struct Args {
    /// Packages, folders to search for them, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How deep to look [default: shaders]
    #[arg(long, value_parser = values::level(), ignore_case = true)]
    level: Option<Level>,
    /// Answer for an engine whose newest format is N
    #[arg(long, value_name = "N")]
    engine: Option<Version>,
    /// A target that each package must run on; may be repeated [default: any one]
    #[arg(long, value_parser = values::target(), ignore_case = true, value_delimiter = ',')]
    target: Vec<Target>,
    /// The view size that relative resources follow [default: 1280x720]
    #[arg(long, value_name = "WxH")]
    view: Option<Extent>,
    /// Fail packages that this host would not load: its generated header, or its interface identity
    #[arg(long, value_name = "HEADER|HEX")]
    host: Option<PathBuf>,
    /// Leave out a warning; may be repeated
    #[arg(long, value_name = "CODE", value_parser = values::code, value_delimiter = ',')]
    allow: Vec<Code>,
    /// Make a warning an error, or all of them with `warnings`; may be repeated
    #[arg(long, value_name = "CODE|warnings", value_delimiter = ',')]
    deny: Vec<Denial>,
    /// Read settings from this file [default: the nearest lurgrt.toml, from the current folder up]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Read no settings file
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
    /// In text, do not list the packages that pass
    #[arg(long, short)]
    quiet: bool,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// One object, with "schema": 1
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// JUnit XML, with a test case for each package
    Junit,
    /// GitHub Actions annotations
    Github,
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let config = if args.no_config { config::Config::default() } else { config::Config::load(args.config.as_deref())? };
    let options = settings::merge(args, &config)?;
    input::takes_standard_input(&args.paths)?;
    let found = find_packages(&args.paths, &|path| config.excludes(path));
    if found.is_empty() {
        bail!("no packages found: no .lurgrt, .lurgrd or .lurgcp file that is not excluded");
    }

    let compilers = (options.level == Level::Compile).then(Compilers::new);
    let progress = Progress::new(found.len());
    let check_one = |found| {
        let checked = check(found, &options, compilers.as_ref());
        progress.advance();
        checked
    };
    // Batches keep the order stable and the memory flat. A lone file does not pay for threads.
    let mut files = found.chunks(1024).flat_map(|batch| {
        let checked: Vec<_> = match batch {
            [only] => vec![check_one(only)],
            _ => batch.par_iter().map(check_one).collect(),
        };
        progress.clear();
        checked
    });
    let summary: Summary = match args.format {
        Format::Text => terminal::print(|out| report::text::write_run(out, &mut files, args.quiet)),
        Format::Json => terminal::print_raw(|out| report::json::write_run(out, &mut files)),
        Format::Sarif => terminal::print_raw(|out| report::sarif::write_run(out, &mut files)),
        Format::Junit => terminal::print_raw(|out| report::junit::write_run(out, &mut files)),
        Format::Github => terminal::print_raw(|out| report::github::write_run(out, &mut files)),
    }?;
    Ok(if summary.unreadable > 0 { Answer::NotAsked } else { Answer::yes_if(summary.invalid == 0) })
}

fn check<'a>(found: &'a Found, options: &Options, compilers: Option<&Compilers>) -> Checked<'a> {
    thread_local!(static BUFFER: RefCell<Buffer> = RefCell::default());
    let path: &Path = &found.path;
    if let Some(error) = &found.error {
        return Checked::unreadable(path, error);
    }
    BUFFER.with_borrow_mut(|buffer| match buffer.read_package(path) {
        Ok(bytes) => Checked { path, outcome: Ok(input::validate_at(path, bytes, options, compilers)) },
        Err(error) => Checked::unreadable(path, &error),
    })
}
