//! Which old record is which new one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

/// The most pairs that are scored. The tables of a package that decodes stay far below it.
const MOST_SCORES: usize = 1 << 14;

/// For each side, the partner of each record.
#[derive(Debug, Default)]
pub(super) struct Pairing {
    new_of: Vec<Option<usize>>,
    old_of: Vec<Option<usize>>,
}

impl Pairing {
    /// Tables of these lengths, with nothing paired yet.
    pub fn new([old, new]: [usize; 2]) -> Self {
        Self { new_of: vec![None; old], old_of: vec![None; new] }
    }

    /// Pairs records with equal keys, and repeats of a key in order.
    pub fn by_key<T, K: Ord>([old, new]: [&[T]; 2], key: impl Fn(&T) -> K) -> Self {
        let mut waiting = BTreeMap::<K, VecDeque<usize>>::new();
        old.iter().enumerate().for_each(|(index, record)| waiting.entry(key(record)).or_default().push_back(index));
        let mut pairing = Self::new([old.len(), new.len()]);
        for (index, record) in new.iter().enumerate() {
            if let Some(partner) = waiting.get_mut(&key(record)).and_then(VecDeque::pop_front) {
                pairing.join(partner, index);
            }
        }
        pairing
    }

    /// Pairs more records, of those that `score` accepts: for the best total that keeps their order, then best first.
    pub fn extend(&mut self, score: impl Fn(usize, usize) -> Option<usize>) {
        let single = |side: &[Option<usize>]| (0..side.len()).filter(|&i| side[i].is_none()).collect::<Vec<_>>();
        let (old, new) = (single(&self.new_of), single(&self.old_of));
        if old.len().saturating_mul(new.len()) > MOST_SCORES {
            let accepted = old.into_iter().zip(new).filter(|&(old, new)| score(old, new).is_some());
            return accepted.for_each(|(old, new)| self.join(old, new));
        }
        let scores: Vec<Vec<_>> = old.iter().map(|&old| new.iter().map(|&new| score(old, new)).collect()).collect();
        let cells = (0..old.len()).flat_map(|row| (0..new.len()).map(move |column| (row, column)));
        let mut best_first: Vec<_> = cells.filter(|&(row, column)| scores[row][column].is_some()).collect();
        best_first.sort_by_key(|&(row, column)| Reverse(scores[row][column]));
        for (row, column) in align(&scores, new.len()).into_iter().chain(best_first) {
            if self.new_of[old[row]].is_none() && self.old_of[new[column]].is_none() {
                self.join(old[row], new[column]);
            }
        }
    }

    fn join(&mut self, old: usize, new: usize) {
        (self.new_of[old], self.old_of[new]) = (Some(new), Some(old));
    }

    /// Whether two indices name the same record. Those that name none must be equal.
    pub fn agrees(&self, old: usize, new: usize) -> bool {
        self.new_of.get(old).map_or(old == new && new >= self.old_of.len(), |partner| *partner == Some(new))
    }

    /// The old and the new index of each pair, in the new order.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.old_of.iter().enumerate().filter_map(|(new, old)| Some([(*old)?, new]))
    }

    /// Every record's indices: the removed ones, then the new table's.
    pub fn all(&self) -> impl Iterator<Item = [Option<usize>; 2]> {
        let removed = (0..self.new_of.len()).filter(|&old| self.new_of[old].is_none()).map(|old| [Some(old), None]);
        removed.chain(self.old_of.iter().enumerate().map(|(new, old)| [*old, Some(new)]))
    }

    /// For each old record, whether it is outside the longest run of pairs that kept their order.
    pub fn moved(&self) -> Vec<bool> {
        // `ends[n]` is the lowest old index that ends a rising run of n + 1.
        let (mut ends, mut before) = (Vec::new(), vec![None; self.new_of.len()]);
        for [old, _] in self.pairs() {
            let length = ends.partition_point(|&end| end < old);
            before[old] = ends[..length].last().copied();
            if length == ends.len() { ends.push(old) } else { ends[length] = old }
        }
        let mut moved: Vec<_> = self.new_of.iter().map(Option::is_some).collect();
        std::iter::successors(ends.last().copied(), |&old| before[old]).for_each(|old| moved[old] = false);
        moved
    }
}

/// The cells with the highest total, such that rows and columns both rise.
fn align(scores: &[Vec<Option<usize>>], columns: usize) -> Vec<(usize, usize)> {
    let rows = scores.len();
    let mut best = vec![vec![0; columns + 1]; rows + 1];
    let taking = |best: &[Vec<usize>], row: usize, column: usize| {
        scores[row][column].map(|score| 1 + score + best[row + 1][column + 1])
    };
    for row in (0..rows).rev() {
        for column in (0..columns).rev() {
            let skipping = best[row + 1][column].max(best[row][column + 1]);
            best[row][column] = skipping.max(taking(&best, row, column).unwrap_or(0));
        }
    }
    let (mut row, mut column, mut cells) = (0, 0, Vec::new());
    while row < rows && column < columns {
        if taking(&best, row, column) == Some(best[row][column]) {
            cells.push((row, column));
            (row, column) = (row + 1, column + 1);
        } else if best[row + 1][column] == best[row][column] {
            row += 1;
        } else {
            column += 1;
        }
    }
    cells
}
