//! `lurgrt explain`.

use std::io::{self, Write};

use lurgrt::Code;
use lurgrt::diagnostic::Group;
use serde_json::json;

use crate::terminal::{self, BOLD, DIM};
use crate::{Answer, report, values};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  lurgrt explain undefined-depth-load
  lurgrt explain --format json")]
pub struct Args {
    /// The code in brackets after `error` or `warning` [default: all of them]
    #[arg(value_parser = values::code)]
    code: Option<Code>,
    /// The form of the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Debug, Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// For people
    #[default]
    Text,
    /// One object, with "schema": 1
    Json,
    /// The reference page
    Markdown,
}

pub fn run(args: &Args) -> anyhow::Result<Answer> {
    let wanted = |code: &Code| args.code.is_none_or(|asked| asked == *code);
    match (args.format, args.code) {
        (Format::Text, Some(code)) => terminal::print(|out| describe(out, code)),
        (Format::Text, None) => terminal::print(list),
        (Format::Json, _) => {
            report::json::print(&json!({ "codes": Code::all().filter(wanted).map(entry).collect::<Vec<_>>() }))
        }
        (Format::Markdown, _) => terminal::print_raw(|out| reference(out, &wanted)),
    }?;
    Ok(Answer::Yes)
}

/// What is expected and the repair, with these labels. A note may have neither.
fn advice(code: Code, labels: [&str; 2]) -> impl Iterator<Item = (&str, &str)> {
    labels.into_iter().zip([code.expected(), code.help()]).filter(|(_, text)| !text.is_empty())
}

fn describe(out: &mut dyn Write, code: Code) -> io::Result<()> {
    writeln!(out, "{BOLD}{}[{code}]{BOLD:#}\n{}", code.severity(), code.summary())?;
    for (label, text) in advice(code, ["expected", "help:"]) {
        writeln!(out, "  {DIM}{label}{DIM:#} {text}")?;
    }
    if let Some(status) = code.status() {
        writeln!(out, "  {DIM}engine:{DIM:#} {status}")?;
    }
    if !code.rules().is_empty() {
        writeln!(out, "  {DIM}rule:{DIM:#} {} in spec/admission.md", code.rules().join(", "))?;
    }
    Ok(())
}

fn list(out: &mut dyn Write) -> io::Result<()> {
    for group in Group::ALL {
        writeln!(out, "{BOLD}{}{BOLD:#}", group.title)?;
        for code in group.codes {
            writeln!(out, "  {code:<34}{DIM}{:<9}{DIM:#}{}", code.severity(), code.summary())?;
        }
    }
    Ok(())
}

fn entry(code: Code) -> serde_json::Value {
    json!({
        "code": code.name(),
        "severity": code.severity().name(),
        "engine": code.status().map(|status| status.name()),
        "rules": code.rules(),
        "summary": code.summary(),
        "expected": code.expected(),
        "help": code.help(),
    })
}

fn reference(out: &mut dyn Write, wanted: &dyn Fn(&Code) -> bool) -> io::Result<()> {
    let prose = |text: &str| text.replace('<', "&lt;");
    writeln!(out, "# Diagnostic codes\n")?;
    writeln!(
        out,
        "`lurgrt explain --format markdown` writes this page. Rule ids are those of [the spec](../spec/admission.md)."
    )?;
    for group in Group::ALL.iter().filter(|group| group.codes.iter().any(wanted)) {
        writeln!(out, "\n## {}", group.title)?;
        for code in group.codes.iter().filter(|code| wanted(code)) {
            let status = code.status().map(|status| format!(", engine status {status}")).unwrap_or_default();
            let rules =
                if code.rules().is_empty() { String::new() } else { format!(", rule {}", code.rules().join(", ")) };
            writeln!(out, "\n### {code}\n\n*{}{status}{rules}.* {}\n", code.severity(), prose(code.summary()))?;
            for (label, text) in advice(*code, ["Expected", "Repair"]) {
                writeln!(out, "- {label}: {}.", prose(text))?;
            }
        }
    }
    Ok(())
}
