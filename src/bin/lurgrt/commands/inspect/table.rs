//! Aligned columns under a title.

use std::io::{self, Write};

use crate::terminal::{BOLD, DIM};

/// Writes a section. One with no rows is left out, and so is a column with nothing under its heading.
pub fn write(
    out: &mut dyn Write,
    title: &str,
    headings: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    let rows: Vec<_> = rows.into_iter().collect();
    if rows.is_empty() {
        return Ok(());
    }
    let width = |column: usize| {
        let widest = rows.iter().map(|row| row[column].chars().count()).max().filter(|widest| *widest > 0)?;
        Some(widest.max(headings[column].len()))
    };
    let widths: Vec<_> = (0..headings.len()).map(width).collect();
    let line = |cells: &mut dyn Iterator<Item = &str>| {
        let padded = cells.zip(&widths).filter_map(|(cell, width)| width.map(|width| format!("  {cell:width$}")));
        padded.collect::<String>().trim_end().to_owned()
    };
    writeln!(out, "\n{BOLD}{title}{BOLD:#}\n{DIM}{}{DIM:#}", line(&mut headings.iter().copied()))?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(&mut row.iter().map(String::as_str))))
}
