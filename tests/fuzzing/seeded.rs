//! Each oracle on its stored corpus, and on seeded damage to it.

use std::fs;
use std::panic::catch_unwind;

use lurgrt::generate::Unstructured;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::{oracles, support};

pub fn with_choices<T>(seed: u64, work: impl FnOnce(&mut Unstructured<'_>) -> T) -> T {
    let mut bytes = [0; 1024];
    ChaCha8Rng::seed_from_u64(seed).fill_bytes(&mut bytes);
    work(&mut Unstructured::new(&bytes))
}

fn damaged(bytes: &[u8], choices: &mut Unstructured<'_>) -> Option<Vec<u8>> {
    let mut bytes = bytes.to_vec();
    for _ in 0..choices.int_in_range(1..=3).ok()? {
        let at = choices.choose_index(bytes.len()).ok()?;
        match choices.int_in_range(0..=9).ok()? {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, choices.arbitrary().ok()?),
            2..=4 => bytes[at] = choices.arbitrary().ok()?,
            // Most fields are small words.
            _ => bytes[at / 4 * 4] = choices.int_in_range(0..=8).ok()?,
        }
    }
    Some(bytes)
}

fn run(target: &str, oracle: fn(&[u8]), rounds: u64) {
    let mut paths: Vec<_> =
        fs::read_dir(support::corpus("fuzz").join(target)).unwrap().map(|e| e.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty());
    for (index, path) in (0..).zip(&paths) {
        let stored = fs::read(path).unwrap();
        let variants = (0..rounds).filter_map(|round| with_choices(index << 32 | round, |u| damaged(&stored, u)));
        for (variant, bytes) in [stored.clone()].into_iter().chain(variants).enumerate() {
            assert!(catch_unwind(|| oracle(&bytes)).is_ok(), "{}, variant {variant}", path.display());
        }
    }
}

macro_rules! targets {
    ($($target:ident $rounds:literal,)*) => {$(
        #[test]
        fn $target() {
            run(stringify!($target), oracles::$target, $rounds);
        }
    )*};
}

targets! {
    parse 30,
    structured 1,
    validate 5,
    shaders 3,
    convert 5,
    pack 3,
    planner 5,
    host_header 10,
}

#[test]
#[should_panic = "bytes were held for an input of 10"]
fn the_memory_bound_can_fail() {
    oracles::within_memory(10, || std::hint::black_box(vec![1_u8; 1 << 20]));
}
