//! Pictures of the frame: its passes in order, its resources, and who reads and writes what.
//!
//! Each function takes any package, valid or not, and marks the passes and resources that errors point into. Names
//! stay text, whatever they hold.
//!
//! ```
//! use lurgrt::diagnostic::Labels;
//!
//! let bytes = std::fs::read("corpus/samples/prepass-v23.lurgrt")?;
//! let package = lurgrt::Package::parse(&bytes)?;
//! let report = lurgrt::validate(&bytes, &lurgrt::Options::default());
//! assert!(lurgrt::draw::svg(Labels::new(&package, &[]), &report.diagnostics).starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dot;
mod frame;
mod mermaid;
mod style;
mod svg;

use crate::diagnostic::{Diagnostic, Labels};
use frame::Frame;

/// The frame as a Mermaid flowchart, which Markdown viewers draw.
pub fn mermaid(labels: Labels<'_>, findings: &[Diagnostic]) -> String {
    mermaid::Mermaid(&Frame::new(labels, findings)).to_string()
}

/// The frame in Graphviz's language.
pub fn dot(labels: Labels<'_>, findings: &[Diagnostic]) -> String {
    dot::Dot(&Frame::new(labels, findings)).to_string()
}

/// The frame as an SVG timeline, with a column for each pass and a row for each resource.
pub fn svg(labels: Labels<'_>, findings: &[Diagnostic]) -> String {
    svg::Svg::new(&Frame::new(labels, findings)).to_string()
}
