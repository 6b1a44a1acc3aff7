use std::collections::HashSet;
use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::ensure;
use lurgrt::format::UnknownName;
use lurgrt::generate::{Case, Config, Generator};
use lurgrt::{Magic, Version};
use rayon::prelude::*;

use crate::report::{self, Format};
use crate::terminal::{self, Progress, counted, show_path};
use crate::{Answer, output};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  lurgrt generate --out valid --count 3000
  lurgrt generate --out faulty --invalid --count 12000 --seed 7
  lurgrt generate --out captures --version 33 --magic LURC")]
pub struct Args {
    #[command(flatten)]
    batch: Batch,
    /// How many packages to write
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = count_parser())]
    count: u64,
    /// One version, or a range such as 12..20 that includes both ends [default: all]
    #[arg(long, value_name = "N", value_parser = versions)]
    version: Option<RangeInclusive<Version>>,
    /// LURG, LURP or LURC [default: LURG, and with --invalid the few faults that only LURP can have]
    #[arg(long, value_name = "M", value_parser = crate::values::magic)]
    magic: Option<Magic>,
}

// Not a doc comment, which would replace the command's description.
// What `generate` and `mutate` have in common.
#[derive(Debug, clap::Args)]
pub struct Batch {
    /// The folder to write to; it is created if it is missing
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// The number that all choices follow from
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Give each package one deliberate fault
    #[arg(long)]
    pub invalid: bool,
    /// How to report what was written
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

/// The table of verdicts is held in memory, and few file systems cope with more in one folder.
pub fn count_parser() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(0..=1_000_000)
}

fn versions(text: &str) -> Result<RangeInclusive<Version>, UnknownName> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Ok(first.parse()?..=last.trim_start_matches('=').parse()?)
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let versions = args.version.clone().unwrap_or(Version::OLDEST..=Version::NEWEST);
    let magic = args.magic.unwrap_or(Magic::Runtime);
    let config = Config::new(versions, magic)?;
    let config = if args.magic.is_none() { config.with_diagnostics_faults() } else { config };
    let generator = Generator::new(args.batch.seed, config);
    let make = if args.batch.invalid { Generator::invalid } else { Generator::valid };
    args.batch.write(args.count, &[], |index| ("", magic, make(&generator, index)))
}

impl Batch {
    const TABLE: &str = "expected.tsv";

    /// Writes cases and their verdicts, and never over one of `inputs`.
    ///
    /// `make` gives a start for the file's name, the magic of the package that the case came from, and the case.
    pub fn write<'a>(
        &self,
        count: u64,
        inputs: &[PathBuf],
        make: impl Fn(u64) -> (&'a str, Magic, Case) + Sync,
    ) -> anyhow::Result<Answer> {
        let inputs: HashSet<_> = inputs.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let write = |name: &str, bytes: &[u8]| {
            let path = self.out.join(name);
            let is_input = !inputs.is_empty() && path.canonicalize().is_ok_and(|path| inputs.contains(&path));
            ensure!(!is_input, "{} is an input; choose another --out", show_path(&path));
            output::write_file(&path, bytes)
        };
        let progress = Progress::new(count as usize);
        let write_case = |index| {
            let (origin, magic, case) = make(index);
            let magic = lurgrt::codec::peek(&case.bytes).map_or(magic, |(magic, _)| magic);
            let name = format!("{index:06}-{}.{}", slug(&format!("{origin} {}", case.name)), magic.extension());
            write(&name, &case.bytes)?;
            progress.advance();
            Ok((name, case.verdict, case.code))
        };
        let rows = (0..count).into_par_iter().map(write_case).collect::<anyhow::Result<Vec<_>>>()?;
        drop(progress);

        let mut table = String::from("file\tdecode\tplan\tcode\n");
        for (name, verdict, code) in &rows {
            let (plan, code) = (verdict.plan.map_or("-", |plan| plan.name()), code.map_or("-", |code| code.name()));
            writeln!(table, "{name}\t{}\t{plan}\t{code}", verdict.decode)?;
        }
        write(Self::TABLE, table.as_bytes())?;
        self.remark_on_others(&rows.iter().map(|(name, ..)| name.as_str()).collect());
        let codes: HashSet<_> = rows.iter().filter_map(|(.., code)| *code).collect();
        self.report(rows.len(), codes.len())?;
        Ok(Answer::Yes)
    }

    /// Packages from an earlier run are the user's to delete, but a test that takes the whole folder would meet them.
    fn remark_on_others(&self, written: &HashSet<&str>) {
        let names = std::fs::read_dir(&self.out).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let is_other = |name: &std::ffi::OsString| {
            crate::input::magic_of_name(name.as_ref()).is_some() && !written.contains(&*name.to_string_lossy())
        };
        let others = names.filter(is_other).count();
        if others != 0 {
            let (folder, others) = (show_path(&self.out), counted(others, "package"));
            terminal::remark(format_args!("{folder} also holds {others} that {} does not list", Self::TABLE));
        }
    }

    fn report(&self, files: usize, codes: usize) -> anyhow::Result<()> {
        if self.format == Format::Json {
            return report::json::print(&serde_json::json!({
                "out": self.out.to_string_lossy(),
                "expected": self.out.join(Self::TABLE).to_string_lossy(),
                "seed": self.seed,
                "summary": { "files": files, "invalid": if self.invalid { files } else { 0 }, "codes": codes },
            }));
        }
        let what = match self.invalid {
            true => format!("{} with {}", counted(files, "faulty package"), counted(codes, "code")),
            false => counted(files, "valid package"),
        };
        terminal::print(|out| writeln!(out, "wrote {what}, and {}, to {}", Self::TABLE, show_path(&self.out)))
    }
}

/// Text as part of a file name that every system takes.
fn slug(text: &str) -> String {
    const MOST_BYTES: usize = 90;
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug.truncate(MOST_BYTES);
    slug
}
