//! `lurgrt unpack`.

mod folder;
mod receipt;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use lurgrt::unpacked::{self, MANIFEST, SHADER_FOLDER};
use serde_json::json;

use crate::report::{self, Format};
use crate::terminal::{self, counted, show_path};
use crate::{Answer, input};
use folder::Update;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lurgrt unpack main.lurgrt -o main
  lurgrt unpack main.lurgrt -o main --force")]
pub struct Args {
    /// The package, or - for standard input
    file: PathBuf,
    /// The folder to write
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// Overwrite files that were edited
    #[arg(long)]
    force: bool,
    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// Keeps git from changing line ends, which would change the package.
const GIT_ATTRIBUTES: &[u8] = b"* -text\n";

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    ensure!(!input::is_standard_stream(&args.output), "unpack writes a folder, so -o cannot be standard output");
    let bytes = input::read_package(&args.file)?;
    let package = match input::parse(&bytes) {
        Ok(package) => package,
        Err(finding) => return report::refuse(&args.file, &finding, args.format),
    };
    let unpacked = unpacked::unpack(&package);
    let attributes = format!("{SHADER_FOLDER}/.gitattributes");
    let mut files: Vec<_> = unpacked.shaders.iter().map(|file| (&*file.name, file.contents)).collect();
    files.extend([(&*attributes, GIT_ATTRIBUTES), (MANIFEST, unpacked.json.as_bytes())]);

    let update = Update::plan(&args.output, &files)?;
    let goes_ahead = args.force || update.edited.is_empty();
    if goes_ahead {
        update.apply()?;
    }
    match args.format {
        Format::Json => report::json::print(&json!({
            "path": args.file.to_string_lossy(),
            "output": args.output.to_string_lossy(),
            "written": goes_ahead,
            "files": files.iter().map(|(name, _)| name).collect::<Vec<_>>(),
            "edited": update.edited,
            "removed": if goes_ahead { &update.stale[..] } else { &[] },
        }))?,
        Format::Text if goes_ahead => print_done(&args.output, unpacked.shaders.len(), &update)?,
        Format::Text => complain_of_edits(&args.output, &update.edited),
    }
    Ok(Answer::yes_if(goes_ahead))
}

fn print_done(folder: &Path, shaders: usize, update: &Update<'_>) -> anyhow::Result<()> {
    terminal::print(|out| {
        for name in &update.edited {
            writeln!(out, "overwrote the edited {name}")?;
        }
        for name in &update.stale {
            writeln!(out, "removed {name}, which the package no longer has")?;
        }
        writeln!(out, "unpacked to {}: {MANIFEST} and {}", show_path(folder), counted(shaders, "shader"))
    })
}

fn complain_of_edits(folder: &Path, edited: &[&str]) {
    let list: String = edited.iter().map(|name| format!("\n  {name}")).collect();
    terminal::complain(format_args!(
        "{} has {} in the way:{list}\nNothing was written. Choose another folder, or pass --force to overwrite.",
        show_path(folder),
        counted(edited.len(), "edited or foreign file"),
    ));
}
