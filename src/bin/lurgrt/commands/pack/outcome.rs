//! How packing ended, told in terms of the folder's files and lines.

use std::cell::OnceCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use lurgrt::codec::Misfit;
use lurgrt::diagnostic::FieldPath;
use lurgrt::unpacked::{MANIFEST, Place, Places, ReadError};
use lurgrt::{Report, Severity, Version};
use serde_json::{Value, json};

use crate::input;
use crate::report::{self, Format};
use crate::terminal::{self, ACCENT, BAD, BOLD, counted, show_path};

pub enum Outcome {
    /// `package.json` describes no package.
    Mistake(ReadError),
    /// No bytes of this version stand for the package, valid or not.
    DoesNotFit(Version, Vec<Misfit>),
    Built {
        report: Report,
        size: usize,
        written: bool,
    },
}

impl Outcome {
    pub fn is_written(&self) -> bool {
        matches!(self, Self::Built { written: true, .. })
    }

    fn report(&self) -> Option<&Report> {
        if let Self::Built { report, .. } = self { Some(report) } else { None }
    }
}

/// A fault in `package.json` that kept any bytes from being built.
#[derive(serde::Serialize)]
struct Mistake {
    line: Option<usize>,
    field: String,
    message: String,
}

pub struct Printer<'a> {
    pub folder: &'a Path,
    pub json: &'a [u8],
    /// Most runs have no finding to place.
    pub places: OnceCell<Places>,
    pub output: &'a Path,
}

impl Printer<'_> {
    pub fn print(&self, outcome: &Outcome, format: Format) -> anyhow::Result<()> {
        match format {
            Format::Json => report::json::print(&self.to_json(outcome)),
            Format::Text if input::is_standard_stream(self.output) => {
                terminal::print_aside(|out| self.write(out, outcome))
            }
            Format::Text => terminal::print(|out| self.write(out, outcome)),
        }
    }

    /// The file that holds a field, and its line if that is `package.json`.
    fn place(&self, field: Option<FieldPath>) -> (&str, Option<usize>) {
        match field.and_then(|field| self.places.get_or_init(|| Places::of(self.json)).get(field)) {
            Some(Place::Shader(name)) => (name, None),
            Some(Place::Line(line)) => (MANIFEST, Some(line)),
            None => (MANIFEST, None),
        }
    }

    /// Such as `main/package.json:12`, which editors and terminals can open.
    fn link(&self, name: &str, line: Option<usize>) -> PathBuf {
        self.folder.join(line.map_or_else(|| name.to_owned(), |line| format!("{name}:{line}")))
    }

    fn mistakes(&self, outcome: &Outcome) -> Vec<Mistake> {
        match outcome {
            Outcome::Mistake(error) => {
                vec![Mistake { line: Some(error.line), field: error.field.clone(), message: error.problem.to_string() }]
            }
            Outcome::DoesNotFit(version, misfits) => (misfits.iter())
                .map(|misfit| Mistake {
                    line: self.place(Some(misfit.field)).1,
                    field: misfit.field.to_string(),
                    message: format!("version {version} cannot hold {misfit}"),
                })
                .collect(),
            Outcome::Built { .. } => Vec::new(),
        }
    }

    fn write(&self, out: &mut dyn Write, outcome: &Outcome) -> io::Result<()> {
        for Mistake { line, field, message } in self.mistakes(outcome) {
            let (link, colon) = (show_path(&self.link(MANIFEST, line)), if field.is_empty() { "" } else { ": " });
            writeln!(
                out,
                "{BAD}error{BAD:#}{BOLD}: {message}{BOLD:#}\n  {ACCENT}-->{ACCENT:#} {link}{colon}{field}\n"
            )?;
        }
        for finding in outcome.report().into_iter().flat_map(|report| &report.diagnostics) {
            let (name, line) = self.place(finding.field);
            let path = if finding.field.is_some() { self.link(name, line) } else { self.output.to_owned() };
            // An offset in the packed bytes is of no use in the folder.
            let mut finding = finding.clone();
            finding.offset = None;
            report::text::finding(out, &path, &finding)?;
        }
        let output = show_path(self.output);
        let Outcome::Built { report, size, written } = outcome else {
            return writeln!(out, "{output} was not written");
        };
        match (written, report.count(Severity::Error)) {
            (true, 0) => writeln!(out, "packed {output}: {}", counted(*size, "byte")),
            (true, errors) => {
                writeln!(out, "packed {output}: {}, with {}", counted(*size, "byte"), counted(errors, "error"))
            }
            (false, errors) => {
                writeln!(
                    out,
                    "{output} was not written: {}; --allow-invalid writes it anyway",
                    counted(errors, "error")
                )
            }
        }
    }

    fn to_json(&self, outcome: &Outcome) -> Value {
        let findings = outcome.report().map_or(&[][..], |report| &report.diagnostics);
        let located = findings.iter().zip(report::json::findings(findings)).map(|(finding, body)| {
            let mut body = json!(body);
            body["source"] = finding
                .field
                .map(|field| self.place(Some(field)))
                .map(|(file, line)| json!({ "file": file, "line": line }))
                .into();
            body
        });
        json!({
            "path": self.folder.to_string_lossy(),
            "output": self.output.to_string_lossy(),
            "written": outcome.is_written(),
            "valid": outcome.report().is_some_and(Report::is_valid),
            "mistakes": self.mistakes(outcome),
            "diagnostics": located.collect::<Value>(),
        })
    }
}
