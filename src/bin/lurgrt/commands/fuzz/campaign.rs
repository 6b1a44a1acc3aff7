//! Running the decoder on every case, several at once, with a result that does not depend on their timing.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::{Context, bail};
use lurgrt::{Package, Version};

use super::cases::Cases;
use super::judge::{Judge, Kind, Symptom};
use super::runner::{CommandArgs, Ending, Interrupted, Outcome, Runner};
use crate::terminal::Progress;

/// Each hang costs a whole timeout, so the run ends with this one.
const MOST_HANGS: usize = 10;

pub struct Campaign<'a> {
    command: &'a CommandArgs,
    pub judge: Judge,
    pub cases: Cases,
    jobs: usize,
}

pub struct Survey {
    pub runs: usize,
    /// How many of them the engine accepts.
    pub acceptable: usize,
    /// In the order of their first runs.
    pub groups: Vec<Group>,
    /// The runs that both the engine and the decoder accept, in rising order.
    pub sound: Vec<usize>,
    /// Why there were fewer runs than asked for.
    pub stopped: Option<&'static str>,
}

/// The runs that showed one symptom.
pub struct Group {
    pub symptom: Symptom,
    /// In rising order.
    pub runs: Vec<usize>,
    /// What the decoder did on the first of them.
    pub first: Outcome,
}

/// What one worker saw.
#[derive(Default)]
struct Notes {
    groups: HashMap<Symptom, (Vec<usize>, Outcome)>,
    /// Each run, whether the engine accepts it, and whether the decoder agreed.
    runs: Vec<(u32, bool, bool)>,
}

impl<'a> Campaign<'a> {
    pub fn new(command: &'a CommandArgs, judge: Judge, seed: u64, jobs: usize) -> anyhow::Result<Self> {
        Ok(Self { command, judge, cases: Cases::new(seed, judge)?, jobs })
    }

    pub fn smallest_package(&self) -> anyhow::Result<Vec<u8>> {
        Ok(Package::new(self.judge.magic, Version::OLDEST).to_bytes()?)
    }

    /// Tells a decoder that does not run at all from one with faults, by the two simplest packages.
    pub fn check_start(&self) -> anyhow::Result<()> {
        let mut runner = Runner::new(self.command, self.judge.magic)?;
        let mut failure = None;
        for probe in [Vec::new(), self.smallest_package()?] {
            let outcome = runner.run(&probe)?;
            let is_mute = self.command.persistent && !outcome.ending.is_verdict();
            if !is_mute && !outcome.ending.is_failure_to_start() {
                return Ok(());
            }
            failure = Some(outcome);
        }
        let Some(outcome) = failure else { return Ok(()) };
        let said = Some(outcome.message()).filter(|said| !said.is_empty()).map(|said| format!(" ({said})"));
        let advice = match outcome.ending {
            ending if ending.is_failure_to_start() => "",
            Ending::Hang => "; with --persistent it must flush one line for each package",
            _ => "; with --persistent it must answer each package with a line, accept or reject",
        };
        bail!("{}: it {}{}{advice}", self.command.cannot_start(), outcome.ending, said.unwrap_or_default())
    }

    /// Gives out the numbers below `count` in order, until `work` gives `false` or fails. Each worker has a state.
    pub fn share_out<State: Default + Send>(
        &self,
        count: usize,
        work: impl Fn(&mut State, &mut Runner<'_>, usize) -> anyhow::Result<bool> + Sync,
    ) -> anyhow::Result<Vec<State>> {
        let (next, is_over, progress) = (AtomicUsize::new(0), AtomicBool::new(false), Progress::new(count));
        let worker = || {
            let (mut state, mut runner) = (State::default(), Runner::new(self.command, self.judge.magic)?);
            while !is_over.load(Relaxed)
                && let index = next.fetch_add(1, Relaxed)
                && index < count
            {
                let goes_on = work(&mut state, &mut runner, index);
                is_over.fetch_or(!matches!(goes_on, Ok(true)), Relaxed);
                goes_on?;
                progress.advance();
            }
            Ok(state)
        };
        thread::scope(|scope| {
            let workers: Vec<_> =
                (0..self.jobs.min(count)).map(|_| thread::Builder::new().spawn_scoped(scope, worker)).collect();
            let join = |worker: std::io::Result<thread::ScopedJoinHandle<'_, _>>| {
                worker.context("cannot start a thread")?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            workers.into_iter().map(join).collect()
        })
    }

    pub fn survey(&self, runs: usize) -> anyhow::Result<Survey> {
        let (hangs, is_interrupted) = (AtomicUsize::new(0), AtomicBool::new(false));
        let notes = self.share_out(runs, |notes: &mut Notes, runner, run| match self.try_case(notes, runner, run) {
            Ok(Some(Kind::Hang)) => Ok(hangs.fetch_add(1, Relaxed) + 1 < MOST_HANGS),
            Ok(_) => Ok(true),
            Err(error) if error.is::<Interrupted>() => {
                is_interrupted.store(true, Relaxed);
                Ok(false)
            }
            Err(error) => Err(error),
        })?;
        Ok(combine(notes, runs, is_interrupted.into_inner()))
    }

    fn try_case(&self, notes: &mut Notes, runner: &mut Runner<'_>, run: usize) -> anyhow::Result<Option<Kind>> {
        let bytes = self.cases.get(run);
        let (expected, outcome) = (self.judge.expect(&bytes), runner.run(&bytes)?);
        let symptom = Symptom::of(&expected, &outcome);
        notes.runs.push((run as u32, expected.accepts(), symptom.is_none()));
        let Some(symptom) = symptom else { return Ok(None) };
        let kind = symptom.kind;
        notes.groups.entry(symptom).or_insert((Vec::new(), outcome)).0.push(run);
        Ok(Some(kind))
    }
}

fn combine(mut notes: Vec<Notes>, asked: usize, is_interrupted: bool) -> Survey {
    let mut parts: Vec<_> = notes.iter_mut().flat_map(|notes| notes.groups.drain()).collect();
    parts.sort_by_key(|(_, (runs, _))| runs[0]);
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for (symptom, (runs, first)) in parts {
        let place = *places.entry(symptom.clone()).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Group { symptom, runs: Vec::new(), first });
        }
        groups[place].runs.extend(runs);
        groups[place].runs.sort_unstable();
    }

    // Other workers went on while the last hang was waited for. How far is a matter of timing, so that part is dropped.
    let hangs = groups.iter().find(|group| group.symptom.kind == Kind::Hang);
    let end = hangs.and_then(|group| group.runs.get(MOST_HANGS - 1)).map_or(asked, |last| last + 1);
    groups.retain_mut(|group| {
        group.runs.retain(|run| *run < end);
        !group.runs.is_empty()
    });
    let runs = notes.iter().flat_map(|notes| &notes.runs).filter(|(run, ..)| (*run as usize) < end);
    let acceptable = runs.clone().filter(|(_, is_accepted, _)| *is_accepted);
    let mut sound: Vec<_> = acceptable.clone().filter(|(.., agreed)| *agreed).map(|(run, ..)| *run as usize).collect();
    sound.sort_unstable();
    Survey {
        runs: runs.count(),
        acceptable: acceptable.count(),
        sound,
        groups,
        stopped: is_interrupted.then_some("interrupted").or((end < asked).then_some("too many hangs")),
    }
}
