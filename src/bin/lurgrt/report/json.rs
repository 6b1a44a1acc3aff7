//! JSON for scripts. Fields are added over time, and never renamed or removed within one schema number.

use lurgrt::Diagnostic;
use serde::Serialize;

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
        serde_json::to_writer_pretty(&mut *out, &Document { schema: SCHEMA, body })?;
        writeln!(out)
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
