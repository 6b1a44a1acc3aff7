//! Which package each run gets.

use lurgrt::Version;
use lurgrt::generate::{Config, Generator};

use super::judge::Judge;

pub struct Cases {
    generator: Generator,
    judge: Judge,
}

impl Cases {
    pub fn new(seed: u64, judge: Judge) -> anyhow::Result<Self> {
        let config = Config::new(Version::OLDEST..=judge.engine, judge.magic)?;
        Ok(Self { generator: Generator::new(seed, config), judge })
    }

    /// Valid and faulty packages take turns, each in the generator's order, so the format's edges come first.
    pub fn get(&self, run: usize) -> Vec<u8> {
        let index = run as u64 / 2;
        let faulty = (run % 2 == 1).then(|| self.generator.invalid(index).bytes);
        // A fault in the magic or the version can make a package that is some other decoder's to judge.
        faulty.filter(|bytes| self.judge.covers(bytes)).unwrap_or_else(|| self.generator.valid(index).bytes)
    }
}
