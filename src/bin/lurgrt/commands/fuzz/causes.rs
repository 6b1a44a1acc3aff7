//! From runs that showed a symptom to one small package for each cause.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use lurgrt::Code;
use lurgrt::generate::shrink::{self, End};

use super::campaign::{Campaign, Group, Survey};
use super::judge::{Expected, Kind, Symptom};
use super::runner::{Interrupted, Outcome, Runner};
use super::trigger::{Facts, Trigger};

/// Symptoms past this many are only counted.
const MOST_GROUPS: usize = 200;
/// How many runs of one symptom are compared with as many sound ones, and how many are shrunk, in search of its causes.
const MOST_COMPARED: usize = 500;
const MOST_SHRUNK: usize = 8;
const MOST_SHRUNK_HANGS: usize = 2;

pub struct Finding {
    pub kind: Kind,
    /// The run that it was shrunk from, counted from 0.
    pub run: usize,
    /// How many runs have this cause.
    pub count: usize,
    pub bytes: Vec<u8>,
    pub original_bytes: usize,
    pub expected: Expected,
    pub outcome: Outcome,
    /// Whether a fresh process did the same again.
    pub repeats: bool,
}

impl Finding {
    pub fn unshrunk(kind: Kind, run: usize, bytes: Vec<u8>, expected: Expected, outcome: Outcome) -> Self {
        Self { kind, run, count: 1, original_bytes: bytes.len(), bytes, expected, outcome, repeats: true }
    }
}

/// The findings, gravest first, and how many further symptoms were left out.
pub fn find(campaign: &Campaign<'_>, survey: &Survey) -> anyhow::Result<(Vec<Finding>, usize)> {
    // A crash must not give way to a crowd of wrong verdicts.
    let mut groups: Vec<_> = survey.groups.iter().collect();
    groups.sort_by_key(|group| group.symptom.kind);
    let omitted = groups.drain(groups.len().min(MOST_GROUPS)..).count();
    let sound = &OnceLock::new();
    let found = campaign.share_out(groups.len(), |findings: &mut Vec<Finding>, runner, index| {
        let mut inquiry = Inquiry { campaign, runner, group: groups[index], survey, sound };
        findings.extend(inquiry.causes()?);
        Ok(true)
    })?;
    let mut findings: Vec<_> = found.into_iter().flatten().collect();
    findings.sort_by_key(|finding| (finding.kind, finding.run));
    Ok((findings, omitted))
}

struct Inquiry<'a, 'r> {
    campaign: &'a Campaign<'a>,
    runner: &'a mut Runner<'r>,
    group: &'a Group,
    survey: &'a Survey,
    /// The facts of the survey's sound runs, once some group needs them.
    sound: &'a OnceLock<Vec<Facts>>,
}

impl Inquiry<'_, '_> {
    /// Shrinks the first run, then the first that has no trigger found so far, and so on.
    fn causes(&mut self) -> anyhow::Result<Vec<Finding>> {
        let Group { symptom, runs, .. } = self.group;
        // One run that does not repeat, such as a timeout on a busy machine, must not hide those that do.
        let repeating = runs.iter().take(MOST_SHRUNK).find_map(|run| self.shrink_run(*run).transpose()).transpose()?;
        let first = repeating.unwrap_or_else(|| Finding { repeats: false, ..self.first_as_seen() });
        if symptom.names_its_cause() || !first.repeats || runs.len() == 1 {
            return Ok(vec![Finding { count: runs.len(), ..first }]);
        }
        let (failed, sound) = (self.facts_of(runs), self.sound.get_or_init(|| self.facts_of(&self.survey.sound)));
        let first_run = first.run;
        let mut causes = vec![(Trigger::of(&first.bytes, &failed, sound), first)];
        let mut tries_left = if symptom.kind == Kind::Hang { MOST_SHRUNK_HANGS } else { MOST_SHRUNK } - 1;
        for (run, facts) in runs.iter().zip(&failed).filter(|(run, _)| **run > first_run) {
            if let Some((_, known)) = causes.iter_mut().find(|(trigger, _)| trigger.is_in(facts)) {
                known.count += 1;
            } else if tries_left > 0 {
                tries_left -= 1;
                let Some(new) = self.shrink_run(*run)? else { continue };
                let (trigger, facts) = (Trigger::of(&new.bytes, &failed, sound), Facts::of(&new.bytes));
                match causes
                    .iter_mut()
                    .find(|(old, known)| old.is_in(&facts) || trigger.is_in(&Facts::of(&known.bytes)))
                {
                    Some((_, known)) => known.count += 1,
                    None => causes.push((trigger, new)),
                }
            }
        }
        let mut findings: Vec<_> = causes.into_iter().map(|(_, finding)| finding).collect();
        findings[0].count += runs.len() - findings.iter().map(|finding| finding.count).sum::<usize>();
        Ok(findings)
    }

    fn facts_of(&self, runs: &[usize]) -> Vec<Facts> {
        runs.iter().take(MOST_COMPARED).map(|run| Facts::of(&self.campaign.cases.get(*run))).collect()
    }

    fn first_as_seen(&self) -> Finding {
        let Group { symptom, runs, first } = self.group;
        let bytes = self.campaign.cases.get(runs[0]);
        let expected = self.campaign.judge.expect(&bytes);
        Finding::unshrunk(symptom.kind, runs[0], bytes, expected, first.clone())
    }

    /// `None` if the run does not repeat. After an interrupt, only the first run is given, as it was seen.
    fn shrink_run(&mut self, run: usize) -> anyhow::Result<Option<Finding>> {
        match self.confirm_and_shrink(run) {
            Err(error) if error.is::<Interrupted>() => Ok((run == self.group.runs[0]).then(|| self.first_as_seen())),
            result => result,
        }
    }

    fn confirm_and_shrink(&mut self, run: usize) -> anyhow::Result<Option<Finding>> {
        let original = self.campaign.cases.get(run);
        self.runner.restart();
        let Some(seen) = self.shows(&original)? else { return Ok(None) };
        let mut steps = Vec::new();
        let is_oversize = seen.0.fault.as_ref().is_some_and(|fault| fault.code == Code::FILE_TOO_LARGE);
        if !(is_oversize && self.group.symptom.names_its_cause()) {
            self.shrink(&original, &mut steps)?;
        }
        // A step may owe its symptom to the short timeout, or to what a persistent decoder had seen before.
        let original_bytes = original.len();
        let mut best = (original, seen);
        for bytes in steps.into_iter().rev() {
            self.runner.restart();
            if let Some(seen) = self.shows(&bytes)? {
                best = (bytes, seen);
                break;
            }
        }
        let (bytes, (expected, outcome)) = best;
        Ok(Some(Finding {
            original_bytes,
            ..Finding::unshrunk(self.group.symptom.kind, run, bytes, expected, outcome)
        }))
    }

    /// Adds the results of the search to `steps`, ever smaller.
    fn shrink(&mut self, original: &[u8], steps: &mut Vec<Vec<u8>>) -> anyhow::Result<()> {
        const MOST_STEPS: usize = 48;
        let (timeout, is_hang) = (self.runner.timeout, self.group.symptom.kind == Kind::Hang);
        if is_hang {
            self.runner.timeout = self.short_timeout()?;
        }
        let shrunk = shrink::shrink_within(original, shrink::DEFAULT_EFFORT, |candidate| {
            let shown = self.shows(candidate).map_or_else(|error| Break(Some(error)), Continue)?.is_some();
            if shown {
                steps.truncate(MOST_STEPS);
                steps.push(candidate.to_vec());
            }
            // The late steps only make fields plain, which is not worth a timeout each.
            let is_enough = is_hang && steps.len() > MOST_STEPS;
            if is_enough { Break(None) } else { Continue(shown) }
        });
        self.runner.timeout = timeout;
        if let End::Stopped(Some(error)) = shrunk.end { Err(error) } else { Ok(()) }
    }

    /// Every step toward a hang waits for the timeout, so it is cut to a few times what a fresh process needs.
    fn short_timeout(&mut self) -> anyhow::Result<Duration> {
        const LEAST: Duration = Duration::from_millis(100);
        // A decoder may refuse an empty file long before the work that a real one costs.
        let usual = match self.survey.sound.first() {
            Some(run) => self.campaign.cases.get(*run),
            None => self.campaign.smallest_package()?,
        };
        self.runner.restart();
        let start = Instant::now();
        self.runner.run(&usual)?;
        Ok((5 * start.elapsed()).max(LEAST).min(self.runner.timeout))
    }

    fn shows(&mut self, bytes: &[u8]) -> anyhow::Result<Option<(Expected, Outcome)>> {
        let (judge, symptom) = (self.campaign.judge, &self.group.symptom);
        let expected = judge.expect(bytes);
        if !judge.covers(bytes) || !symptom.is_possible_with(&expected) {
            return Ok(None);
        }
        let outcome = self.runner.run(bytes)?;
        Ok((Symptom::of(&expected, &outcome).as_ref() == Some(symptom)).then_some((expected, outcome)))
    }
}
