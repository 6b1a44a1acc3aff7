//! Every field's offset, bytes and meaning.

use std::io::{self, Write};
use std::path::Path;

use lurgrt::Diagnostic;
use lurgrt::codec::{Layout, Span};
use serde_json::json;

use crate::report::{self, Format};
use crate::terminal::{self, ACCENT, BAD, DIM};
use crate::{Answer, input};

/// A longer field shows only its start.
const SHOWN_BYTES: usize = 12;

pub fn run(path: &Path, bytes: &[u8], format: Format) -> anyhow::Result<Answer> {
    let layout = Layout::of(bytes);
    let fault = input::parse(bytes).err();
    match format {
        Format::Text => terminal::print(|out| {
            layout.spans().iter().try_for_each(|span| write_line(out, bytes, &layout, span, fault.as_deref()))?;
            fault.iter().try_for_each(|fault| writeln!(out).and_then(|()| report::text::finding(out, path, fault)))
        }),
        Format::Json => {
            let fields = layout.spans().iter().map(|span| {
                let start = hex::encode(shown(bytes, span));
                json!({ "field": span.field.to_string(), "offset": span.range.start, "length": span.range.len(),
                        "bytes": start, "meaning": layout.meaning(span) })
            });
            let diagnostics = report::json::findings(fault.as_deref().map_or(&[], std::slice::from_ref));
            let fields: Vec<_> = fields.collect();
            report::json::print(
                &json!({ "path": path.to_string_lossy(), "fields": fields, "diagnostics": diagnostics }),
            )
        }
    }?;
    Ok(Answer::yes_if(fault.is_none()))
}

fn shown<'a>(bytes: &'a [u8], span: &Span) -> &'a [u8] {
    &bytes[span.range.clone()][..span.range.len().min(SHOWN_BYTES)]
}

fn write_line(
    out: &mut dyn Write,
    bytes: &[u8],
    layout: &Layout<'_>,
    span: &Span,
    fault: Option<&Diagnostic>,
) -> io::Result<()> {
    let words: Vec<_> = shown(bytes, span).chunks(4).map(hex::encode).collect();
    let start = words.join(" ") + if span.range.len() > SHOWN_BYTES { " .." } else { "" };
    let field = if span.is_padding() { String::new() } else { span.field.to_string() };
    write!(
        out,
        "{DIM}{:08x}{DIM:#}  {start:<29}  {ACCENT}{field:<38}{ACCENT:#} {}",
        span.range.start,
        layout.meaning(span)
    )?;
    if let Some(fault) = fault.filter(|fault| fault.offset.is_some_and(|offset| span.range.contains(&offset))) {
        write!(out, "  {BAD}<- {}{BAD:#}", fault.code)?;
    }
    writeln!(out)
}
