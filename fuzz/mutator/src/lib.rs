//! A structure-aware mutator for libFuzzer harnesses that decode packages. `include/lurgrt_mutator.h` is its C form.

#[allow(unsafe_code, reason = "the C interface")]
mod c;

use lurgrt::Package;
use lurgrt::generate::{self, Config, Unstructured, mutate};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Enough choices for a package with every part.
const CHOICE_BYTES: usize = 2048;

/// The next input after `bytes`, of at most `most` bytes. It depends on nothing but the arguments.
///
/// It is a fresh valid package, or this one taken to an edge, or this one with a deliberate fault. `None` leaves the
/// turn to libFuzzer's own mutator, which finds what no rule of ours describes.
pub fn mutate(bytes: &[u8], most: usize, seed: u32, config: &Config) -> Option<Vec<u8>> {
    let mut random = ChaCha8Rng::seed_from_u64(seed.into());
    let mut choices = [0; CHOICE_BYTES];
    let is_wanted =
        |package: &Package<'_>| package.magic == config.magic() && config.versions().contains(&package.version);
    let change = match (random.next_u32() % 8, Package::parse(bytes).ok().filter(is_wanted)) {
        (0..=2, _) => return None,
        (3..=4, Some(package)) => Some((mutate::valid as Change, package)),
        (5..=6, Some(package)) => Some((mutate::faulty as Change, package)),
        _ => None,
    };
    random.fill_bytes(&mut choices);
    let changed = change.and_then(|(change, package)| change(&package, &mut Unstructured::new(&choices)));
    changed.map(|case| case.bytes).filter(|bytes| bytes.len() <= most).or_else(|| fresh(&choices, most, config))
}

type Change = fn(&Package<'_>, &mut Unstructured<'_>) -> Option<generate::Case>;

/// Fewer choices give a smaller package, so they are halved until it fits.
fn fresh(choices: &[u8], most: usize, config: &Config) -> Option<Vec<u8>> {
    let lengths = std::iter::successors(Some(choices.len()), |length| (*length > 0).then_some(length / 2));
    let mut packages = lengths.map(|length| generate::package(&mut Unstructured::new(&choices[..length]), config));
    packages.find(|package| package.encoded_len() <= most)?.to_bytes().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_mutations_stays_in_bounds_and_mixes_verdicts() {
        let config = Config::new(lurgrt::Version::OLDEST..="20".parse().unwrap(), lurgrt::Magic::Runtime).unwrap();
        let (mut bytes, mut valid, mut faulty) = (Vec::new(), 0, 0);
        for seed in 0..1000 {
            let Some(next) = mutate(&bytes, 2000, seed, &config) else { continue };
            assert_eq!(mutate(&bytes, 2000, seed, &config).as_ref(), Some(&next));
            assert!(next.len() <= 2000);
            let report = lurgrt::validate(&next, &lurgrt::Options::default());
            assert!(!report.is_valid() || report.version <= Some(20));
            *(if report.is_valid() { &mut valid } else { &mut faulty }) += 1;
            bytes = next;
        }
        assert!(valid > 200 && faulty > 50, "{valid} valid and {faulty} faulty");
    }

    #[test]
    fn with_no_room_for_a_package_it_leaves_the_turn() {
        assert!((0..50).all(|seed| mutate(&[], 100, seed, &Config::default()).is_none()));
    }
}
