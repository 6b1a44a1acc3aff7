//! What became of each package, for people and for scripts.

use std::io::{self, Write};

use lurgrt::convert::version_ranges;
use lurgrt::diagnostic::printable;
use lurgrt::{Diagnostic, Version};
use serde::Serialize;
use serde_json::json;

use super::jobs::Job;
use crate::Answer;
use crate::report::{Format, json, text};
use crate::terminal::{self, BAD, BOLD, GOOD, counted, show_path};

pub enum Outcome {
    Converted,
    /// It has the target version already.
    Unchanged,
    Refused,
    /// It could not be read or written.
    Failed(anyhow::Error),
}

pub struct Done<'a> {
    pub job: &'a Job,
    pub outcome: Outcome,
    /// The version word of the original.
    pub version: Option<u32>,
    pub target: Option<Version>,
    /// The versions that it can reach with the flags given.
    pub reachable: Option<Vec<Version>>,
    pub findings: Vec<Diagnostic>,
}

#[derive(Default, Serialize)]
struct Summary {
    files: usize,
    converted: usize,
    unchanged: usize,
    refused: usize,
    failed: usize,
}

/// Prints the results, on standard error if the package `takes_stdout`.
pub fn report(results: &[Done<'_>], format: Format, takes_stdout: bool, dry_run: bool) -> anyhow::Result<Answer> {
    let mut summary = Summary { files: results.len(), ..Summary::default() };
    for done in results {
        *match done.outcome {
            Outcome::Converted => &mut summary.converted,
            Outcome::Unchanged => &mut summary.unchanged,
            Outcome::Refused => &mut summary.refused,
            Outcome::Failed(_) => &mut summary.failed,
        } += 1;
    }
    let write_text = |out: &mut dyn Write| {
        results.iter().try_for_each(|done| done.write(out, dry_run))?;
        if results.len() > 1 { summary.write(out, dry_run) } else { Ok(()) }
    };
    match format {
        Format::Text if takes_stdout => terminal::print_aside(write_text)?,
        Format::Text => terminal::print(write_text)?,
        Format::Json => {
            let files: Vec<_> = results.iter().map(Done::to_json).collect();
            json::print(&json!({ "dry_run": dry_run, "files": files, "summary": summary }))?;
        }
    }
    results.iter().filter_map(Done::error).for_each(terminal::complain);
    Ok(if summary.failed > 0 { Answer::NotAsked } else { Answer::yes_if(summary.refused == 0) })
}

impl Summary {
    fn write(&self, out: &mut dyn Write, dry_run: bool) -> io::Result<()> {
        let verb = if dry_run { "would convert" } else { "converted" };
        write!(out, "{BOLD}{}: {} {verb}", counted(self.files, "package"), self.converted)?;
        let rest = [(self.unchanged, "unchanged"), (self.refused, "refused"), (self.failed, "failed")];
        rest.iter().filter(|(count, _)| *count > 0).try_for_each(|(count, what)| write!(out, ", {count} {what}"))?;
        writeln!(out, "{BOLD:#}")
    }
}

impl<'a> Done<'a> {
    pub fn new(job: &'a Job) -> Self {
        Self { job, outcome: Outcome::Refused, version: None, target: None, reachable: None, findings: Vec::new() }
    }

    fn error(&self) -> Option<String> {
        let Outcome::Failed(error) = &self.outcome else { return None };
        Some(printable(&format!("{error:#}")))
    }

    fn write(&self, out: &mut dyn Write, dry_run: bool) -> io::Result<()> {
        let (job, path) = (self.job, show_path(&self.job.source));
        if matches!(self.outcome, Outcome::Failed(_)) {
            return writeln!(out, "{BAD}failed{BAD:#} {path}");
        }
        self.findings.iter().try_for_each(|finding| text::finding(out, &job.source, finding))?;
        let (Some(from), Some(to), Some(reachable)) = (self.version, self.target, &self.reachable) else {
            return writeln!(out, "{BAD}refused{BAD:#} {path}: it does not parse");
        };
        let written = job.output.as_deref().filter(|_| !job.replaces_source);
        let written = written.map(|output| format!(" -> {}", show_path(output))).unwrap_or_default();
        match self.outcome {
            Outcome::Converted => {
                let verb = if dry_run { "would convert" } else { "converted" };
                writeln!(out, "{GOOD}{verb}{GOOD:#} {path}{written} (version {from} to {to})")
            }
            Outcome::Unchanged => writeln!(out, "{GOOD}unchanged{GOOD:#} {path}{written} (version {from})"),
            _ => {
                let reachable = version_ranges(reachable);
                writeln!(out, "{BAD}refused{BAD:#} {path} (version {from} to {to}); it can reach {reachable}")
            }
        }
    }

    fn to_json(&self) -> serde_json::Value {
        let (outcome, has_output) = match self.outcome {
            Outcome::Converted => ("converted", true),
            Outcome::Unchanged => ("unchanged", true),
            Outcome::Refused => ("refused", false),
            Outcome::Failed(_) => ("failed", false),
        };
        json!({
            "path": self.job.source.to_string_lossy(),
            "outcome": outcome,
            "version": self.version,
            "to": self.target.map(Version::get),
            "output": self.job.output.as_deref().filter(|_| has_output).map(|path| path.to_string_lossy()),
            "reachable": self.reachable.as_ref().map(|versions| Vec::from_iter(versions.iter().map(|v| v.get()))),
            "diagnostics": json::findings(&self.findings),
            "error": self.error(),
        })
    }
}
