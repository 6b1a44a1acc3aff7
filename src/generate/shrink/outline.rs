//! Where a file's records, texts and words lie, going by its counts and lengths alone.
//!
//! The codec stops at the first broken rule, and a faulty file must be shrunk on both sides of its fault. This walk
//! applies no rule, and stops only where the bytes run out.

use std::ops::Range;

use crate::diagnostic::{FieldPath, Table, TableField};
use crate::format::{ABSENT, Feature, Role, Version, Word, WordKind, limits};
use crate::package::{
    Camera, Field, Identity, Pass, PassField, Record, Resource, StorageRecord, UniformBinding, UniformBlock,
    UniformBlockField, UniformField, UniformFieldField,
};

pub(super) const WORD: usize = size_of::<u32>();
/// A longer list is no list that is a little over its limit, but a broken count.
const MOST_RECORDS: usize = 2 * limits::STAGES;

#[derive(Default)]
pub(super) struct Outline {
    pub lists: Vec<List>,
    pub texts: Vec<Text>,
    /// The words that can change without moving anything.
    pub words: Vec<Slot>,
    /// The count of uniform values, which has no records.
    pub value_count_at: usize,
    /// Where the last section ends, if the file holds them all.
    pub end: Option<usize>,
}

/// A count and the records that the file holds of it.
pub(super) struct List {
    /// `None` for the lists within a stage.
    pub table: Option<Table>,
    pub count_at: usize,
    /// A pass lies in several places.
    pub records: Vec<Vec<Range<usize>>>,
}

/// A name or an artifact.
pub(super) struct Text {
    pub length_at: usize,
    pub bytes: Range<usize>,
}

pub(super) struct Slot {
    pub at: usize,
    /// Its plainest value.
    pub plain: u32,
    /// The table that it is an index into.
    pub refers_to: Option<Table>,
}

impl Outline {
    pub fn of(bytes: &[u8]) -> Self {
        let number = word_at(bytes, WORD).unwrap_or(0);
        let nearest = if number < Version::OLDEST.get() { Version::OLDEST } else { Version::NEWEST };
        let mut walk = Walk { bytes, at: 0, version: Version::new(number).unwrap_or(nearest), found: Self::default() };
        let end = walk.file().map(|()| walk.at);
        Self { end, ..walk.found }
    }

    pub fn table(&self, table: Table) -> Option<&List> {
        self.lists.iter().find(|list| list.table == Some(table))
    }
}

pub(super) fn word_at(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes)
}

struct Walk<'a> {
    bytes: &'a [u8],
    at: usize,
    version: Version,
    found: Outline,
}

impl Walk<'_> {
    fn file(&mut self) -> Option<()> {
        self.skip(2 * WORD)?;
        let [resources, passes, cameras] = self.counts([Table::Resources, Table::Passes, Table::Cameras])?;
        self.found.value_count_at = self.at;
        self.slots(1, 0, None)?;
        let [bindings, blocks, fields, stages] =
            self.counts([Table::UniformBindings, Table::UniformBlocks, Table::UniformFields, Table::Stages])?;
        self.slots(2 * size_of::<Identity>() / WORD, 0, None)?;

        self.records(resources, Self::record::<Resource>)?;
        self.records(cameras, Self::record::<Camera>)?;
        self.records(passes, Self::record::<Pass<'_>>)?;
        self.records(bindings, Self::record::<UniformBinding>)?;
        self.records(blocks, Self::record::<UniformBlock>)?;
        self.records(fields, Self::record::<UniformField>)?;
        self.records(stages, Self::stage)?;
        self.tail(passes)
    }

    fn tail(&mut self, passes: usize) -> Option<()> {
        let version = self.version;
        let words_with = |feature, words| if version.has(feature) { words } else { 0 };
        self.slots(words_with(Feature::SharedRecord, 1) + words_with(Feature::RecordReaders, 1), 0, None)?;
        if version.has(Feature::StorageRecords) {
            let storage = self.count(Some(Table::Storage))?;
            self.records(storage, Self::record::<StorageRecord>)?;
        }
        self.slots(words_with(Feature::SceneFlags, 1) + words_with(Feature::WarmUp, limits::RAY_PROGRAMS), 0, None)?;
        if version.has(Feature::RecipeKeys) {
            let keys = self.count(Some(Table::RecipeKeys))?;
            self.records(keys, |walk| walk.slots(2 + size_of::<Identity>() / WORD, 0, None))?;
        }
        if version.has(Feature::PassNames) {
            self.records(passes, Self::counted_text)?;
        }
        let textures = |count| move |walk: &mut Self| walk.slots(count, ABSENT, Some(Table::Resources));
        if version.has(Feature::SampledTextures) || (version.has(Feature::ShaderTextures) && self.at < self.bytes.len())
        {
            self.records(passes, textures(limits::SHADER_TEXTURES))?;
        }
        if version.has(Feature::SampledTextures) {
            self.records(passes, textures(limits::EXTRA_SAMPLED_TEXTURES))?;
        }
        Some(())
    }

    fn stage(&mut self) -> Option<()> {
        let role = Role::from_word(word_at(self.bytes, self.at)?);
        self.slots(2, 0, None)?;
        let inputs = self.count(None)?;
        let [entry_length, artifact_length] = [self.skip(WORD)?, self.skip(WORD)?];
        let blocks = self.count(None)?;
        if role.and_then(Role::workgroup_feature).is_some_and(|feature| self.version.has(feature)) {
            self.slots(3, 1, None)?;
        }
        self.records(inputs, |walk| walk.skip(2 * WORD).map(drop))?;
        self.records(blocks, |walk| walk.slots(1, 0, None).and_then(|()| walk.counted_text()))?;
        if role.is_some_and(Role::is_lighting) {
            let textures = self.count(None)?;
            self.records(textures, |walk| walk.slots(2, 0, None).and_then(|()| walk.counted_text()))?;
        }
        self.text(entry_length)?;
        self.text(artifact_length)
    }

    fn record<R: Record<Field: TableField>>(&mut self) -> Option<()> {
        let stored = R::Field::stored_words(self.version);
        for (position, plain) in R::IMPLIED.as_ref()[..stored].iter().enumerate() {
            let field = R::Field::ALL.iter().find(|field| field.info().position == position);
            self.slots(1, *plain, field.and_then(|field| referent(*field)))?;
        }
        Some(())
    }

    /// Walks one more part of each record of a list.
    fn records(&mut self, list: usize, mut part: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        let count = word_at(self.bytes, self.found.lists[list].count_at)? as usize;
        if count > MOST_RECORDS {
            return None;
        }
        for index in 0..count {
            let start = self.at;
            part(self)?;
            let records = &mut self.found.lists[list].records;
            records.resize_with(records.len().max(index + 1), Vec::new);
            records[index].push(start..self.at);
        }
        Some(())
    }

    fn counts<const N: usize>(&mut self, tables: [Table; N]) -> Option<[usize; N]> {
        let mut lists = [0; N];
        for (list, table) in lists.iter_mut().zip(tables) {
            *list = self.count(Some(table))?;
        }
        Some(lists)
    }

    /// Passes a count, and gives the number of its list.
    fn count(&mut self, table: Option<Table>) -> Option<usize> {
        let count_at = self.skip(WORD)?;
        self.found.lists.push(List { table, count_at, records: Vec::new() });
        Some(self.found.lists.len() - 1)
    }

    fn counted_text(&mut self) -> Option<()> {
        let length_at = self.skip(WORD)?;
        self.text(length_at)
    }

    fn text(&mut self, length_at: usize) -> Option<()> {
        let length = word_at(self.bytes, length_at)? as usize;
        let start = self.skip(length.checked_next_multiple_of(WORD)?)?;
        self.found.texts.push(Text { length_at, bytes: start..start + length });
        Some(())
    }

    fn slots(&mut self, count: usize, plain: u32, refers_to: Option<Table>) -> Option<()> {
        let start = self.skip(count * WORD)?;
        self.found.words.extend((0..count).map(|word| Slot { at: start + word * WORD, plain, refers_to }));
        Some(())
    }

    /// Gives the offset before the step.
    fn skip(&mut self, length: usize) -> Option<usize> {
        let end = self.at.checked_add(length).filter(|end| *end <= self.bytes.len())?;
        Some(std::mem::replace(&mut self.at, end))
    }
}

fn referent(field: impl Field + TableField) -> Option<Table> {
    match field.at(0) {
        FieldPath::Pass(_, PassField::Camera) => Some(Table::Cameras),
        FieldPath::UniformBlock(_, UniformBlockField::Binding)
        | FieldPath::UniformField(_, UniformFieldField::Binding) => Some(Table::UniformBindings),
        _ => matches!(field.info().kind, WordKind::Resource).then_some(Table::Resources),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::Layout;

    #[test]
    fn agrees_with_the_codec_on_every_conformance_package() {
        for entry in std::fs::read_dir("corpus/conformance/packages").unwrap() {
            let path = entry.unwrap().path();
            let bytes = std::fs::read(&path).unwrap();
            let (outline, layout) = (Outline::of(&bytes), Layout::of(&bytes));
            assert_eq!(outline.end, Some(bytes.len()), "{path:?}");
            for (table, list) in outline.lists.iter().filter_map(|list| Some((list.table?, list))) {
                assert_eq!(layout.find(FieldPath::Count(table)).unwrap().range.start, list.count_at, "{path:?}");
            }
            for span in layout.spans() {
                let Some((table, index)) = span.field.record() else { continue };
                let parts = &outline.table(table).unwrap().records[index];
                assert!(parts.iter().any(|part| part.contains(&span.range.start)), "{path:?}: {span:?}");
            }
        }
    }
}
