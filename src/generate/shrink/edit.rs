//! Changes to a file that keep its counts, lengths and indices in step.

use std::ops::Range;

use super::outline::{List, Outline, Text, WORD, word_at};
use crate::format::ABSENT;

/// Offsets are those of the unchanged file until [`finish`](Self::finish).
pub(super) struct Edit {
    bytes: Vec<u8>,
    cuts: Vec<Range<usize>>,
}

impl Edit {
    pub fn of(bytes: &[u8]) -> Self {
        Self { bytes: bytes.to_vec(), cuts: Vec::new() }
    }

    pub fn change_word(&mut self, at: usize, change: impl FnOnce(u32) -> u32) {
        if let Some(word) = word_at(&self.bytes, at) {
            self.bytes[at..][..WORD].copy_from_slice(&change(word).to_le_bytes());
        }
    }

    /// Removes records, given in rising order. An index of one of them becomes absent, and later indices move down.
    pub fn remove(&mut self, outline: &Outline, list: &List, doomed: &[usize]) {
        self.cuts.extend(doomed.iter().flat_map(|index| list.records[*index].iter().cloned()));
        self.change_word(list.count_at, |count| count - doomed.len() as u32);
        for slot in outline.words.iter().filter(|slot| slot.refers_to.is_some() && slot.refers_to == list.table) {
            self.change_word(slot.at, |index| match doomed.binary_search(&(index as usize)) {
                Err(earlier) if index != ABSENT => index - earlier as u32,
                _ => ABSENT,
            });
        }
    }

    /// Gives a text contents that are no longer than its own.
    pub fn rewrite(&mut self, text: &Text, contents: &[u8]) {
        let Range { start, end } = text.bytes;
        let [new_end, old_end] = [start + contents.len(), end].map(|end| end.next_multiple_of(WORD));
        self.change_word(text.length_at, |_| contents.len() as u32);
        self.bytes[start..new_end].fill(0);
        self.bytes[start..][..contents.len()].copy_from_slice(contents);
        self.cuts.push(new_end..old_end);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.cuts.sort_by_key(|cut| cut.start);
        let (mut kept, mut from) = (Vec::with_capacity(self.bytes.len()), 0);
        for cut in self.cuts {
            kept.extend_from_slice(&self.bytes[from..cut.start]);
            from = cut.end;
        }
        kept.extend_from_slice(&self.bytes[from..]);
        kept
    }
}
