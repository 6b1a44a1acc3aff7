//! The order of cases: the edges first, then everything in turn with fresh values.

use std::collections::HashSet;
use std::fmt;

use super::change::Change;
use super::dice::{self, Dice, cycle};
use super::draft::Draft;
use super::edges::EDGES;
use super::faults::FAULTS;
use super::parts::{Part, Parts};
use super::{Case, Config, build};
use crate::diagnostic::Verdict;
use crate::format::{Status, Version};

/// Two endless lists of cases, one valid and one faulty.
///
/// A case depends only on the seed, the config and its index, so threads may take any index in any order, and every
/// machine makes the same bytes. Each list opens with a fixed order of edges, whose details the seed chooses.
pub struct Generator {
    seed: u64,
    config: Config,
    /// The renderers whose fullest packages open the valid list.
    fullest: Vec<(Part, Version)>,
    edges: Rota,
    faults: Rota,
}

/// Changes, each with the versions that it can be made in.
struct Rota {
    opening: Vec<(&'static Change, Version)>,
    repeating: Vec<(&'static Change, Vec<Version>)>,
}

/// The opening, in order. Most decoders under test know no plan rules, so plan faults come early only as a sample: to
/// such a decoder they are odd files that it must accept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Round {
    InLastVersion,
    EachPlanCode,
    InEveryVersion,
    WhereItBegins,
    InOldestVersion,
    OtherPlanFaults,
}

impl Rota {
    fn new(changes: &'static [Change], config: &Config) -> Self {
        let mut repeating: Vec<_> = changes.iter().map(|change| (change, change.versions(config))).collect();
        repeating.retain(|(_, versions)| !versions.is_empty());
        let (mut opening, mut codes) = (Vec::new(), HashSet::new());
        for (change, versions) in &repeating {
            let (is_plan_fault, is_new_code) = (change.is_plan_fault(), codes.insert(change.code));
            for (position, version) in versions.iter().enumerate() {
                let (is_first, is_last) = (position == 0, position + 1 == versions.len());
                let round = match is_plan_fault {
                    false if is_last => Round::InLastVersion,
                    _ if change.needs.oversize => continue,
                    false if change.needs.everywhere => Round::InEveryVersion,
                    false if is_first && *version != config.versions()[0] => Round::WhereItBegins,
                    false if is_first => Round::InOldestVersion,
                    true if is_first && is_new_code => Round::EachPlanCode,
                    true if is_first || is_last => Round::OtherPlanFaults,
                    _ => continue,
                };
                // Megabytes end their round, so that a short run stays small.
                opening.push(((round, change.needs.oversize), (*change, *version)));
            }
        }
        opening.sort_by_key(|(place, _)| *place);
        repeating.retain(|(change, _)| !change.needs.oversize);
        Self { opening: opening.into_iter().map(|(_, turn)| turn).collect(), repeating }
    }

    /// After the opening, each lap takes every change one version further.
    fn turn(&self, index: u64, seed: u64) -> (&'static Change, Version) {
        let Some(later) = index.checked_sub(self.opening.len() as u64) else { return self.opening[index as usize] };
        let (change, versions) = cycle(&self.repeating, later);
        let (lap, place) = (later / self.repeating.len() as u64, later % self.repeating.len() as u64);
        (change, *cycle(versions, seed.wrapping_add(lap).wrapping_add(place)))
    }
}

impl Generator {
    /// The lists for one seed.
    pub fn new(seed: u64, config: Config) -> Self {
        let leads = [Part::Raster, Part::Clustered, Part::Realtime, Part::Visibility, Part::Storage, Part::NoRays];
        let pairs = leads.into_iter().flat_map(|lead| config.versions().iter().map(move |version| (lead, *version)));
        let fits = |(lead, version): &(Part, Version)| {
            Parts::least(config.magic(), *version).and_then(|parts| parts.with(*lead)).is_some()
        };
        let fullest = pairs.filter(fits).collect();
        Self { seed, fullest, edges: Rota::new(&EDGES, &config), faults: Rota::new(&FAULTS, &config), config }
    }

    /// What it makes.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// A package that validates without an error.
    pub fn valid(&self, index: u64) -> Case {
        const RANDOM_PER_EDGE: u64 = 7;
        let mut source = dice::seeded(self.seed, false, index);
        let (dice, magic) = (Dice(&mut source), self.config.magic());
        let Some(index) = index.checked_sub(self.fullest.len() as u64) else {
            let (lead, version) = self.fullest[index as usize];
            return unchanged(build::fullest(dice, magic, version, lead), "as many features as fit");
        };
        let opening = self.edges.opening.len() as u64;
        let turn = match index.checked_sub(opening) {
            None => index,
            Some(later) if later % (RANDOM_PER_EDGE + 1) == 0 => opening + later / (RANDOM_PER_EDGE + 1),
            Some(later) => {
                let version = self.config.version_at(later - later / (RANDOM_PER_EDGE + 1));
                return unchanged(build::random(dice, magic, version), "random features");
            }
        };
        self.changed(&self.edges, turn, dice)
    }

    /// A package with one deliberate fault.
    pub fn invalid(&self, index: u64) -> Case {
        self.changed(&self.faults, index, Dice(&mut dice::seeded(self.seed, true, index)))
    }

    fn changed(&self, rota: &Rota, turn: u64, dice: Dice<'_>) -> Case {
        let (change, version) = rota.turn(turn, self.seed);
        let case = change.build(dice, self.config.magic(), version);
        case.unwrap_or_else(|| unreachable!("a version-{version} package was built to suit {:?}", change.name))
    }
}

fn unchanged(draft: Draft<'_, '_>, name: &'static str) -> Case {
    let bytes = draft.write().expect("a built package fits its version");
    Case { bytes, name: name.into(), code: None, verdict: Verdict { decode: Status::Ready, plan: Some(Status::Ready) } }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("seed", &self.seed).field("config", &self.config).finish_non_exhaustive()
    }
}
