//! Choices, from a seed or from a fuzzer's bytes. Every draw is a `u32`, so no machine's word size shows in a file.

use arbitrary::Unstructured;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::package::Identity;

pub(super) trait Source {
    /// A number from 0 to `most`. Zero must always lead to the simplest choice: spent bytes give nothing else.
    fn up_to(&mut self, most: u32) -> u32;
}

impl Source for Unstructured<'_> {
    fn up_to(&mut self, most: u32) -> u32 {
        self.int_in_range(0..=most).unwrap_or(0)
    }
}

impl Source for ChaCha8Rng {
    fn up_to(&mut self, most: u32) -> u32 {
        ((u64::from(self.next_u32()) * (u64::from(most) + 1)) >> u32::BITS) as u32
    }
}

/// The choices of one case, independent of every other case's.
pub(super) fn seeded(seed: u64, is_faulty: bool, index: u64) -> ChaCha8Rng {
    let key = [seed, is_faulty.into(), index, 0].map(u64::to_le_bytes);
    ChaCha8Rng::from_seed(key.as_flattened().try_into().expect("four words make a key"))
}

/// The item whose turn it is when they are taken round and round.
pub(super) fn cycle<T>(items: &[T], turn: u64) -> &T {
    &items[(turn % items.len() as u64) as usize]
}

pub(super) struct Dice<'d>(pub &'d mut dyn Source);

impl Dice<'_> {
    pub fn word(&mut self) -> u32 {
        self.0.up_to(u32::MAX)
    }

    pub fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.0.up_to(most - least)
    }

    /// Like [`Self::between`], but often one of the two ends.
    pub fn toward_ends(&mut self, least: u32, most: u32) -> u32 {
        match self.between(0, 7) {
            0 => least,
            1 => most,
            _ => self.between(least, most),
        }
    }

    /// An index into a list of this length, which is not 0.
    pub fn index(&mut self, length: usize) -> usize {
        self.between(0, length as u32 - 1) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    pub fn one_in(&mut self, cases: u32) -> bool {
        self.between(1, cases) == cases
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, last - self.index(last + 1));
        }
    }

    /// A digest spread out from one draw, which leaves a fuzzer's bytes for choices that matter.
    pub fn identity(&mut self) -> Identity {
        let word = self.word();
        Identity(std::array::from_fn(|byte| word.rotate_right(byte as u32) as u8))
    }
}
