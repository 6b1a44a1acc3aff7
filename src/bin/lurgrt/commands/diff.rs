use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use anyhow::ensure;
use lurgrt::Package;
use lurgrt::diagnostic::Labels;
use lurgrt::diff::{Change, ChangeKind, Diff, FieldChange, diff_labelled};
use serde_json::{Value, json};

use crate::report::{self, Format};
use crate::terminal::{self, ACCENT, BAD, BOLD, DOUBTFUL, GOOD, counted, show_path};
use crate::{Answer, input};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lurgrt diff old.lurgrt new.lurgrt
  git show HEAD:main.lurgrt | lurgrt diff - main.lurgrt --brief

Exit codes: 0 the same meaning, 1 different, 2 a package could not be read or parsed.")]
pub struct Args {
    /// The earlier package, or - for standard input
    old: PathBuf,
    /// The later package, or - for standard input
    new: PathBuf,
    /// Leave out the shaders' unified diffs
    #[arg(long)]
    brief: bool,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

type Side<'a> = (&'a Path, &'a Package<'a>);

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let paths = [&*args.old, &*args.new];
    ensure!(!paths.into_iter().all(input::is_standard_stream), "only one package can come from standard input");
    let bytes = [input::read_package(paths[0])?, input::read_package(paths[1])?];
    // Exit 1 would say that they differ, which is not known.
    let refuse = |path, finding| report::refuse(path, finding, args.format).map(|_| Answer::NotAsked);
    let parsed = bytes.each_ref().map(|bytes| input::parse(bytes));
    let sides = match &parsed {
        [Ok(old), Ok(new)] => [(paths[0], old), (paths[1], new)],
        [Err(finding), _] => return refuse(paths[0], finding),
        [_, Err(finding)] => return refuse(paths[1], finding),
    };

    let names = sides.map(|(path, package)| input::resource_names(path, package));
    let mut diff = diff_labelled(Labels::new(sides[0].1, &names[0]), Labels::new(sides[1].1, &names[1]));
    if args.brief {
        diff.changes.iter_mut().for_each(|change| change.patch = None);
    }
    match args.format {
        Format::Text => terminal::print(|out| write_text(out, sides, &diff))?,
        Format::Json => report::json::print(&to_json(sides, &diff))?,
    }
    Ok(Answer::yes_if(diff.is_empty()))
}

fn write_text(out: &mut dyn Write, sides: [Side<'_>; 2], diff: &Diff) -> io::Result<()> {
    for (mark, (path, package)) in ["---", "+++"].into_iter().zip(sides) {
        writeln!(out, "{BOLD}{mark} {}{BOLD:#} (version {})", show_path(path), package.version)?;
    }
    diff.changes.iter().try_for_each(|change| write_change(out, change))?;
    match diff.changes.len() {
        0 => writeln!(out, "no change in meaning"),
        count => writeln!(out, "{}", counted(count, "change")),
    }
}

fn write_change(out: &mut dyn Write, change: &Change) -> io::Result<()> {
    let style = match change.kind {
        ChangeKind::Added => GOOD,
        ChangeKind::Removed => BAD,
        _ => DOUBTFUL,
    };
    write!(out, "{style}{}{style:#} {}", change.kind.name(), change.subject)?;
    match change.old_index.filter(|_| change.kind == ChangeKind::Moved) {
        Some(index) => writeln!(out, ", from index {index}")?,
        None => writeln!(out)?,
    }
    for FieldChange { field, old, new, .. } in &change.fields {
        let [old, new] = [old, new].map(|value| value.as_deref().unwrap_or("none"));
        match change.kind {
            ChangeKind::Added => writeln!(out, "  {field}: {new}")?,
            ChangeKind::Removed => writeln!(out, "  {field}: {old}")?,
            _ => writeln!(out, "  {field}: {old} -> {new}")?,
        }
    }
    change.patch.iter().flat_map(|patch| patch.lines()).try_for_each(|line| {
        let style = match line.as_bytes().first() {
            Some(b'+') => AnsiColor::Green.on_default(),
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'@') => ACCENT,
            _ => Style::new(),
        };
        writeln!(out, "  {style}{line}{style:#}")
    })
}

fn to_json(sides: [Side<'_>; 2], diff: &Diff) -> Value {
    let [old, new] =
        sides.map(|(path, package)| json!({ "path": path.to_string_lossy(), "version": package.version.get() }));
    let field = |each: &FieldChange| json!({ "field": each.field, "old": each.old, "new": each.new });
    let change = |change: &Change| {
        json!({
            "section": change.section.name(),
            "kind": change.kind.name(),
            "subject": change.subject,
            "old_index": change.old_index,
            "new_index": change.new_index,
            "fields": change.fields.iter().map(field).collect::<Value>(),
            "patch": change.patch,
        })
    };
    json!({ "old": old, "new": new, "equal": diff.is_empty(), "changes": diff.changes.iter().map(change).collect::<Value>() })
}
