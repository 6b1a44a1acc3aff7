use std::path::{Path, PathBuf};

use anyhow::Context;
use lurgrt::generate::mutate::Mutants;
use lurgrt::{Options, Package};
use rayon::prelude::*;

use super::generate::{Batch, count_parser};
use crate::terminal::show_path;
use crate::{Answer, input, report};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  lurgrt mutate main.lurgrt --out variants
  lurgrt mutate main.lurgrt shadows.lurgrt --out faulty --invalid --count 500 --seed 7")]
pub struct Args {
    /// The packages to start from, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    batch: Batch,
    /// How many variants to write in all; the inputs take turns
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = count_parser())]
    count: u64,
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let Args { files, batch, count } = args;
    let contents = files.iter().map(|path| input::read_package(path)).collect::<anyhow::Result<Vec<_>>>()?;
    let mut packages = Vec::new();
    for (path, bytes) in files.iter().zip(&contents) {
        // A second fault could not be told from the deliberate one.
        if let Some(error) = input::validate_at(path, bytes, &Options::default(), None).errors().next() {
            return report::refuse(path, error, batch.format);
        }
        packages.push(Package::parse(bytes)?);
    }
    let list = if batch.invalid { Mutants::faulty } else { Mutants::valid };
    let sources = (files, &packages).into_par_iter().enumerate().map(|(position, (path, package))| {
        // Another seed for each input, or a short run would make the same few changes to them all.
        let mutants = list(batch.seed.wrapping_add((position as u64) << u32::BITS), package);
        Ok((stem(path), package.magic, mutants.with_context(|| format!("no change suits {}", show_path(path)))?))
    });
    let sources = sources.collect::<anyhow::Result<Vec<_>>>()?;
    let turns = sources.len() as u64;
    batch.write(*count, files, |index| {
        let (stem, magic, mutants) = &sources[(index % turns) as usize];
        (stem, *magic, mutants.get(index / turns))
    })
}

/// The start of a file's name, short enough to leave room for the name of the change.
fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().chars().take(30).collect()
}
