//! Report formats.

pub mod github;
pub mod json;
pub mod junit;
mod run;
pub mod sarif;
pub mod text;

use std::path::Path;

use lurgrt::Diagnostic;

use crate::{Answer, terminal};
pub use run::{Checked, Summary};

/// The formats that every reporting command has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// One object, with "schema": 1
    Json,
}

/// Reports a package that does not parse, for a command that can do nothing with it.
pub fn refuse(path: &Path, finding: &Diagnostic, format: Format) -> anyhow::Result<Answer> {
    match format {
        Format::Text => terminal::print(|out| text::finding(out, path, finding))?,
        Format::Json => {
            let diagnostics = json::findings(std::slice::from_ref(finding));
            json::print(&serde_json::json!({ "path": path.to_string_lossy(), "diagnostics": diagnostics }))?;
        }
    }
    Ok(Answer::No)
}
