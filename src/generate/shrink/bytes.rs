//! Steps that know nothing of the format.

use std::ops::ControlFlow;

use super::outline::{Outline, WORD};
use super::search::Search;

/// One round cuts a file into at most this many pieces.
const MOST_PIECES: usize = 2048;

pub(super) fn remove(search: &mut Search<'_>) -> ControlFlow<()> {
    // In a file that is framed to its last byte, a cut of less than a word only breaks all that follows.
    let is_framed = Outline::of(search.best()).end == Some(search.best().len());
    let finest = (search.best().len() / MOST_PIECES).max(if is_framed { WORD } else { 1 });
    search.sweep(<[u8]>::len, finest, |bytes, cut| Some([bytes.get(..cut.start)?, bytes.get(cut.end..)?].concat()))
}

/// Zeroes what does not matter, outside the words whose plainest value is known to be another.
pub(super) fn blank(search: &mut Search<'_>) -> ControlFlow<()> {
    let finest = (search.best().len() / MOST_PIECES).max(WORD);
    let words = Outline::of(search.best()).words;
    search.sweep(<[u8]>::len, finest, |bytes, range| {
        let mut blanked = bytes.to_vec();
        blanked[range].fill(0);
        for word in &words {
            blanked[word.at..][..WORD].copy_from_slice(&bytes[word.at..][..WORD]);
        }
        Some(blanked)
    })
}
