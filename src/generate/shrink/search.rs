//! The best file so far, and the ways to try others against it.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

/// A candidate costs one more unit of effort for each stretch of this length.
const BYTES_PER_EFFORT: usize = 256 << 10;

type Test<'t> = dyn FnMut(&[u8]) -> ControlFlow<(), bool> + 't;

pub(super) struct Search<'t> {
    best: Vec<u8>,
    test: &'t mut Test<'t>,
    /// Digests of what was tried. No file is taken twice, so the search cannot go round in a circle.
    tried: HashSet<u64>,
    effort_left: usize,
    attempts: usize,
    successes: usize,
}

impl<'t> Search<'t> {
    pub fn new(bytes: &[u8], effort: usize, test: &'t mut Test<'t>) -> Self {
        Self { best: bytes.to_vec(), test, tried: HashSet::new(), effort_left: effort, attempts: 0, successes: 0 }
    }

    pub fn best(&self) -> &[u8] {
        &self.best
    }

    /// The best file, and how many were tested.
    pub fn finish(self) -> (Vec<u8>, usize) {
        (self.best, self.attempts)
    }

    /// Takes the candidate if it is new, no longer, and passes the test.
    pub fn offer(&mut self, candidate: Vec<u8>) -> ControlFlow<(), bool> {
        if candidate.len() > self.best.len() || candidate == self.best {
            return Continue(false);
        }
        // Hashing a large file again and again costs more than the repeats that it would save.
        let extra_cost = candidate.len() / BYTES_PER_EFFORT;
        if extra_cost == 0 && !self.tried.insert(digest(&candidate)) {
            return Continue(false);
        }
        let Some(left) = self.effort_left.checked_sub(1 + extra_cost) else { return Break(()) };
        (self.effort_left, self.attempts) = (left, self.attempts + 1);
        let passes = (self.test)(&candidate)?;
        if passes {
            (self.best, self.successes) = (candidate, self.successes + 1);
        }
        Continue(passes)
    }

    /// Runs `round` until it gains nothing.
    pub fn repeat(&mut self, mut round: impl FnMut(&mut Self) -> ControlFlow<()>) -> ControlFlow<()> {
        loop {
            let before = self.successes;
            round(self)?;
            if self.successes == before {
                return Continue(());
            }
        }
    }

    /// Tries a change on all of `count` items, then on halves, quarters and so on down to runs of `finest`.
    ///
    /// Each round goes from the last item to the first, so that a removal does not move those still to come.
    pub fn sweep(
        &mut self,
        count: impl Fn(&[u8]) -> usize,
        finest: usize,
        change: impl Fn(&[u8], Range<usize>) -> Option<Vec<u8>>,
    ) -> ControlFlow<()> {
        let mut run = count(&self.best).next_power_of_two();
        loop {
            let mut end = count(&self.best);
            while end > 0 {
                let start = (end - 1) / run * run;
                if let Some(candidate) = change(&self.best, start..end) {
                    self.offer(candidate)?;
                }
                end = start;
            }
            if run <= finest {
                return Continue(());
            }
            run /= 2;
        }
    }
}

fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
