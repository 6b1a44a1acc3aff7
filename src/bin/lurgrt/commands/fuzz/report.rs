//! Findings on the terminal, as JSON and on disk.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::StripStream;
use lurgrt::diagnostic::printable;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::Args;
use super::causes::Finding;
use crate::output;
use crate::report::{Format, json};
use crate::terminal::{self, ACCENT, BAD, BOLD, DIM, counted, show_path};

#[derive(Default)]
pub struct Summary {
    pub runs: usize,
    /// How many of them the engine accepts.
    pub acceptable: usize,
    pub findings: Vec<(PathBuf, Finding)>,
    /// Further symptoms, past the limit.
    pub omitted: usize,
    pub stopped: Option<&'static str>,
}

/// Writes the package, and beside it the finding with all that the decoder printed.
///
/// The name comes from the contents, so a later run adds to the folder and replaces nothing that differs.
pub fn save(args: &Args, folder: &Path, finding: &Finding) -> anyhow::Result<PathBuf> {
    let digest = hex::encode(&Sha256::digest(&finding.bytes)[..6]);
    let path = folder.join(format!("{}-{digest}.{}", finding.kind.name(), args.magic.extension()));
    let mut note = StripStream::new(Vec::new());
    describe(&mut note, args, &path, finding)?;
    finding.outcome.output.lines().try_for_each(|line| writeln!(note, "| {}", printable(line)))?;
    output::write_file(&path, &finding.bytes)?;
    output::write_file(&path.with_extension("txt"), &note.into_inner())?;
    Ok(path)
}

pub fn print(args: &Args, summary: &Summary) -> anyhow::Result<()> {
    match args.format {
        Format::Text => terminal::print(|out| write_text(out, args, summary)),
        Format::Json => {
            let findings: Vec<_> = summary.findings.iter().map(|(path, found)| to_json(args, path, found)).collect();
            json::print(&json!({
                "findings": findings,
                "summary": {
                    "seed": args.out.as_ref().map(|_| args.seed), "runs": summary.runs, "valid": summary.acceptable,
                    "invalid": summary.runs - summary.acceptable, "findings": findings.len(),
                    "omitted": summary.omitted, "stopped": summary.stopped,
                },
            }))
        }
    }
}

fn to_json(args: &Args, path: &Path, finding: &Finding) -> serde_json::Value {
    json!({
        "kind": finding.kind.name(),
        "path": path.to_string_lossy(),
        "version": lurgrt::codec::peek(&finding.bytes).map(|(_, version)| version),
        "bytes": finding.bytes.len(),
        "original_bytes": finding.original_bytes,
        "run": finding.run + 1,
        "count": finding.count,
        "repeats": finding.repeats,
        "behaviour": finding.outcome.ending.to_string(),
        "message": finding.outcome.message(),
        "expected": finding.expected.status.name(),
        "diagnostics": json::findings(finding.expected.fault.as_slice()),
        "replay": args.replay_of(path),
    })
}

fn write_text(out: &mut dyn Write, args: &Args, summary: &Summary) -> io::Result<()> {
    let Summary { runs, acceptable, findings, omitted, stopped } = summary;
    findings.iter().try_for_each(|(path, finding)| describe(out, args, path, finding))?;
    let found = if findings.is_empty() { "no findings".into() } else { counted(findings.len(), "finding") };
    writeln!(out, "{} ({acceptable} valid, {} faulty): {found}", counted(*runs, "run"), runs - acceptable)?;
    if *omitted > 0 {
        writeln!(out, "{omitted} more were left out; fix these and run again")?;
    }
    stopped.map_or(Ok(()), |reason| writeln!(out, "stopped early: {reason}"))
}

fn describe(out: &mut dyn Write, args: &Args, path: &Path, finding: &Finding) -> io::Result<()> {
    let Finding { kind, bytes, expected, outcome, .. } = finding;
    let (kind, ending, status) = (kind.name(), outcome.ending, expected.status);
    writeln!(out, "{BAD}{kind}{BAD:#}{BOLD}: the decoder {ending}; the engine answers {status}{BOLD:#}")?;
    write!(out, "  {ACCENT}-->{ACCENT:#} {}: {}", show_path(path), counted(bytes.len(), "byte"))?;
    if let Some((_, version)) = lurgrt::codec::peek(bytes) {
        write!(out, ", version {version}")?;
    }
    writeln!(out)?;

    let (run, count) = (finding.run + 1, counted(finding.count, "run"));
    let seen = format!("in {count}, first in run {run} with {}", counted(finding.original_bytes, "byte"));
    let unsteady = "a fresh process did not do it again, so it is not shrunk; look for kept state or a race";
    let replay = args.replay_of(path);
    let lines = [
        ("fault:", expected.fault.as_ref().map(ToString::to_string)),
        ("said:", Some(outcome.message()).filter(|message| !message.is_empty())),
        ("seen:", args.out.is_some().then_some(seen)),
        ("note:", (!finding.repeats).then(|| unsteady.into())),
        ("replay:", shlex::try_join(replay.iter().map(String::as_str)).ok().map(|line| printable(&line))),
    ];
    for (label, text) in lines {
        text.map_or(Ok(()), |text| writeln!(out, "  {DIM}{label}{DIM:#} {text}"))?;
    }
    writeln!(out)
}
