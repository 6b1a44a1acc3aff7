//! Where each field lies, as heard from the parser itself.

use std::collections::BTreeMap;
use std::ops::Range;

use super::reader::{Content, Observer, WORD};
use crate::diagnostic::{Diagnostic, FieldPath, PackageField};
use crate::package::Identity;

/// One field's bytes, or the padding after them.
#[derive(Debug, Clone)]
pub struct Span {
    /// The field.
    pub field: FieldPath,
    /// Its bytes in the file.
    pub range: Range<usize>,
    content: Content,
}

impl Span {
    /// Whether these bytes only round the field up to whole words.
    pub fn is_padding(&self) -> bool {
        matches!(self.content, Content::Padding)
    }
}

/// The place of every field in a file, up to its first fault.
///
/// ```
/// use lurgrt::diagnostic::{FieldPath, PackageField};
///
/// # let bytes = std::fs::read("corpus/samples/flat-v02.lurgrt")?;
/// let layout = lurgrt::codec::Layout::of(&bytes);
/// let span = layout.find(FieldPath::Package(PackageField::Version)).unwrap();
/// assert_eq!((span.range.clone(), layout.meaning(span).as_str()), (4..8, "2"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Layout<'a> {
    bytes: &'a [u8],
    spans: Vec<Span>,
}

impl Observer for &mut Vec<Span> {
    const WANTS_FIELDS: bool = true;

    fn field(&mut self, field: FieldPath, offset: usize, length: usize, content: Content) {
        match (self.last_mut(), content) {
            (Some(last), Content::Words(_)) if last.field == field => last.range.end += length,
            _ => self.push(Span { field, range: offset..offset + length, content }),
        }
    }
}

impl<'a> Layout<'a> {
    /// Parses `bytes` as far as they go, retired content included.
    pub fn of(bytes: &'a [u8]) -> Self {
        // Growing from nothing would cost more than the parse of a typical file.
        let mut spans = Vec::with_capacity((bytes.len() / WORD).min(512));
        super::observe(bytes, &mut spans);
        Self { bytes, spans }
    }

    /// The spans, in file order and with no gap.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The span of a field that the file stores.
    pub fn find(&self, field: FieldPath) -> Option<&Span> {
        self.spans.iter().find(|span| span.field == field)
    }

    /// What a span holds, in readable form and with control characters escaped.
    pub fn meaning(&self, span: &Span) -> String {
        let bytes = self.bytes.get(span.range.clone()).unwrap_or_default();
        match span.content {
            Content::Words(kind) => {
                let words = bytes.as_chunks::<WORD>().0.iter().map(|word| kind.show(u32::from_le_bytes(*word)));
                words.collect::<Vec<_>>().join(", ")
            }
            Content::Text => format!("{:?}", String::from_utf8_lossy(bytes)),
            Content::Digest => bytes.try_into().map(|digest| Identity(digest).to_string()).unwrap_or_default(),
            Content::Artifact => format!("{} bytes", bytes.len()),
            Content::Padding => "padding".into(),
        }
    }

    /// Gives an offset to each finding that names a field and has none yet.
    pub fn locate(&self, findings: &mut [Diagnostic]) {
        let unlocated = |finding: &Diagnostic| finding.field.filter(|_| finding.offset.is_none());
        let mut places: BTreeMap<FieldPath, Option<&Span>> =
            findings.iter().filter_map(unlocated).flat_map(stand_ins).map(|path| (path, None)).collect();
        // Only spans of a record that is asked about need a look-up, and most files have one finding.
        let (mut last_record, mut is_wanted) = (None, true);
        for span in &self.spans {
            let record = span.field.record();
            if record != last_record {
                let place = record.map(|(table, index)| places.get_mut(&FieldPath::Record(table, index)));
                (last_record, is_wanted) = (record, !matches!(place, Some(None)));
                if let Some(Some(place)) = place {
                    place.get_or_insert(span);
                }
            }
            if is_wanted && let Some(place) = places.get_mut(&span.field) {
                place.get_or_insert(span);
            }
        }
        for finding in findings {
            let Some(field) = unlocated(finding) else { continue };
            let Some(span) = stand_ins(field).find_map(|path| places[&path]) else { continue };
            (finding.offset, finding.length) = match finding.byte_in_field.filter(|_| span.field == field) {
                Some(byte) => (Some(span.range.start + byte), 1),
                None => (Some(span.range.start), span.range.len()),
            };
        }
    }
}

/// The field, then what stands in for it if it is not stored: its record, that record's count, the version.
fn stand_ins(field: FieldPath) -> impl Iterator<Item = FieldPath> {
    let record = field.record().map(|(table, index)| [FieldPath::Record(table, index), FieldPath::Count(table)]);
    [field].into_iter().chain(record.into_iter().flatten()).chain([PackageField::Version.into()])
}
