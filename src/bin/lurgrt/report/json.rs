//! JSON for scripts. Fields are added over time, and never renamed or removed within one schema number.

use std::borrow::Cow;
use std::io::{self, Write};

use lurgrt::Diagnostic;
use serde::Serialize;

use super::{Checked, Summary};
use crate::terminal;

pub const SCHEMA: u32 = 1;

/// Prints one object: the schema number, then the fields of `body`.
pub fn print(body: &impl Serialize) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Document<T> {
        schema: u32,
        #[serde(flatten)]
        body: T,
    }
    terminal::print_raw(|out| {
        write_defused(out, &serde_json::to_string_pretty(&Document { schema: SCHEMA, body })?)?;
        writeln!(out)
    })
}

/// JSON lets some characters stand that a terminal obeys. They occur only in strings, where an escape means the same.
fn write_defused(out: &mut dyn Write, json: &str) -> io::Result<()> {
    let steers =
        |character| matches!(character, '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    json.split_inclusive(steers).try_for_each(|piece| match piece.chars().next_back().filter(|last| steers(*last)) {
        Some(last) => write!(out, "{}\\u{:04x}", piece.trim_end_matches(last), u32::from(last)),
        None => out.write_all(piece.as_bytes()),
    })
}

#[derive(Serialize)]
pub struct Finding<'a> {
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    field: Option<String>,
    offset: Option<usize>,
    length: Option<usize>,
    found: &'a str,
    expected: &'a str,
    help: &'a str,
    engine: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    excerpt: Option<&'a str>,
}

/// The value of a `diagnostics` field.
pub fn findings(findings: &[Diagnostic]) -> Vec<Finding<'_>> {
    findings.iter().map(Finding::new).collect()
}

impl<'a> Finding<'a> {
    fn new(finding: &'a Diagnostic) -> Self {
        Self {
            code: finding.code.name(),
            severity: finding.severity.name(),
            message: &finding.message,
            field: finding.field.map(|field| field.to_string()),
            offset: finding.offset,
            length: finding.offset.map(|_| finding.length),
            found: &finding.found,
            expected: &finding.expected,
            help: &finding.help,
            engine: finding.status.map(|status| status.name()),
            line: finding.excerpt.as_ref().map(|excerpt| excerpt.line),
            excerpt: finding.excerpt.as_ref().map(|excerpt| excerpt.text.as_str()),
        }
    }
}

#[derive(Serialize)]
struct File<'a> {
    path: Cow<'a, str>,
    magic: Option<&'static str>,
    version: Option<u32>,
    valid: bool,
    engine: Engine,
    diagnostics: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Engine {
    decode: Option<&'static str>,
    plan: Option<&'static str>,
}

/// Writes a run of `validate` as it goes, with one file on each line.
pub fn write_run(out: &mut dyn Write, files: &mut dyn Iterator<Item = Checked<'_>>) -> io::Result<Summary> {
    write!(out, r#"{{"schema":{SCHEMA},"files":["#)?;
    let mut elements = Elements::default();
    let summary = Summary::over(files, |file| {
        let report = file.report();
        let engine = Engine {
            decode: report.map(|report| report.engine.decode.name()),
            plan: report.and_then(|report| report.engine.plan).map(|status| status.name()),
        };
        let entry = File {
            path: file.path.to_string_lossy(),
            magic: report.and_then(|report| report.magic).map(|magic| magic.tag()),
            version: report.and_then(|report| report.version),
            valid: file.is_valid(),
            engine,
            diagnostics: findings(file.findings()),
        };
        elements.write(out, &entry)
    })?;
    writeln!(out, "\n],\"summary\":{}}}", serde_json::to_string(&summary)?)?;
    Ok(summary)
}

/// The elements of an array that is written as it grows.
#[derive(Default)]
pub struct Elements {
    has_some: bool,
}

impl Elements {
    pub fn write(&mut self, out: &mut dyn Write, element: &impl Serialize) -> io::Result<()> {
        out.write_all(if std::mem::replace(&mut self.has_some, true) { b",\n" } else { b"\n" })?;
        write_defused(out, &serde_json::to_string(element)?)
    }
}
