//! `lurgrt inspect`.

mod hex;
mod json;
mod table;
mod text;

use std::path::PathBuf;

use anyhow::ensure;
use lurgrt::diagnostic::{Labels, Table};
use lurgrt::format::limits;
use lurgrt::package::Stage;
use lurgrt::{Diagnostic, Level, Options, Package, draw};
use sha2::{Digest, Sha256};

use crate::{Answer, input, report, terminal};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lurgrt inspect main.lurgrt
  lurgrt inspect main.lurgrt --format svg > frame.svg
  lurgrt inspect broken.lurgrt --hex")]
pub struct Args {
    /// The package, or - for standard input
    file: PathBuf,
    /// The form of the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Show the offset, bytes and meaning of every field, up to the fault if there is one
    #[arg(long)]
    hex: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// One object, with "schema": 1
    Json,
    /// The frame as a Mermaid flowchart
    Mermaid,
    /// The frame as a Graphviz graph
    Dot,
    /// The frame as a picture
    Svg,
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let plain_format = if args.format == Format::Json { report::Format::Json } else { report::Format::Text };
    let is_picture = !matches!(args.format, Format::Text | Format::Json);
    ensure!(!(args.hex && is_picture), "--hex goes with --format text or json");
    let bytes = input::read_package(&args.file)?;
    if args.hex {
        return hex::run(&args.file, &bytes, plain_format);
    }
    let package = match input::parse(&bytes) {
        Ok(package) => package,
        Err(finding) if is_picture => {
            terminal::print_aside(|out| report::text::finding(out, &args.file, &finding))?;
            return Ok(Answer::No);
        }
        Err(finding) => return report::refuse(&args.file, &finding, plain_format),
    };
    let names = input::resource_names(&args.file, &package);
    let labels = Labels::new(&package, &names);
    let picture = |draw: fn(Labels<'_>, &[Diagnostic]) -> String| {
        // Retired content hides no fault of the plan from an engine of the file's own time.
        let options = Options { engine: Some(package.version), ..Options::default() };
        let picture = draw(labels, &lurgrt::validate(&bytes, &options).diagnostics);
        terminal::print_raw(|out| out.write_all(picture.as_bytes()))
    };
    let verdict = || lurgrt::validate(&bytes, &Options { level: Level::Plan, ..Options::default() }).engine;
    match args.format {
        Format::Text => terminal::print(|out| text::write(out, labels, verdict())),
        Format::Json => report::json::print(&json::describe(&args.file, labels, verdict())),
        Format::Mermaid => picture(draw::mermaid),
        Format::Dot => picture(draw::dot),
        Format::Svg => picture(draw::svg),
    }?;
    Ok(Answer::Yes)
}

/// What is counted, how much the package uses, and the engine's limit.
fn use_of_limits(package: &Package<'_>) -> Vec<(&'static str, usize, usize)> {
    let mut techniques: Vec<_> = package.passes.iter().map(|pass| pass.technique).filter(|t| !t.is_image()).collect();
    techniques.sort_unstable();
    techniques.dedup();
    let largest_artifact = package.stages.iter().map(|stage| stage.artifact.len()).max().unwrap_or(0);
    let others = [
        ("ray_passes", package.ray_passes().count(), limits::RAY_PASSES),
        ("techniques", techniques.len(), limits::USED_TECHNIQUES),
        ("artifact_bytes", largest_artifact, limits::ARTIFACT_BYTES),
        ("file_bytes", package.encoded_len(), limits::FILE_BYTES),
    ];
    Table::ALL.into_iter().map(|table| (table.name(), table.count_in(package), table.limit())).chain(others).collect()
}

fn artifact_sha256(stage: &Stage<'_>) -> String {
    ::hex::encode(Sha256::digest(&stage.artifact))
}
