//! Sums runs up as they come in. The order in which they do makes no difference.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use protocol::{Id, Time};
use scenario::Part;
use textfile::Diagnostic;

use super::{Content, Outcome, Run, Temperament};

#[derive(Default)]
pub struct Survey {
    pub outcomes: BTreeMap<Outcome, Group>,
    pub runs_with_seats: usize,
    used: BTreeSet<Part>,
    /// In how many runs each was asked for, and the shortest of them.
    tried: BTreeMap<Part, (usize, Arc<Run>)>,
    /// The one that used the most.
    fullest: Option<Arc<Run>>,
}

/// The runs that came to one outcome.
pub struct Group {
    pub temperaments: BTreeMap<Temperament, usize>,
    pub roles: BTreeMap<Id, usize>,
    pub helped: usize,
    pub shortest: Arc<Run>,
    lengths: Vec<Time>,
}

pub struct Unused<'a> {
    pub at: &'a Diagnostic,
    /// In how many runs a trainee tried for it.
    pub tries: usize,
    /// The shortest of those, or else the run that saw the most of the scenario.
    pub nearest: &'a Run,
}

impl Survey {
    pub fn add(&mut self, run: Run) {
        let run = Arc::new(run);
        let keep_shorter = |kept: &mut Arc<Run>| {
            if (run.length, run.seed) < (kept.length, kept.seed) {
                *kept = run.clone();
            }
        };
        let group = self.outcomes.entry(run.outcome.clone()).or_insert_with(|| Group {
            temperaments: BTreeMap::new(),
            roles: BTreeMap::new(),
            helped: 0,
            shortest: run.clone(),
            lengths: Vec::new(),
        });
        *group.temperaments.entry(run.temperament).or_default() += 1;
        *group.roles.entry(run.role.clone()).or_default() += 1;
        self.runs_with_seats += usize::from(run.had_seats);
        group.helped += usize::from(run.was_helped);
        group.lengths.push(run.length);
        keep_shorter(&mut group.shortest);
        for &part in &run.tried {
            let (tries, shortest) = self.tried.entry(part).or_insert_with(|| (0, run.clone()));
            *tries += 1;
            keep_shorter(shortest);
        }
        self.used.extend(&run.used);
        let runs = self.fullest.take().into_iter().chain([run]);
        self.fullest = runs.max_by_key(|run| (run.used.len(), Reverse(run.seed)));
    }

    pub fn runs(&self) -> usize {
        self.outcomes.values().map(Group::runs).sum()
    }

    /// Crashes included.
    pub fn dead_ends(&self) -> usize {
        let stuck = self.outcomes.iter().filter(|(outcome, _)| !matches!(outcome, Outcome::Ending(_)));
        stuck.map(|(_, group)| group.runs()).sum()
    }

    /// The answers to a question that never came up go without saying.
    pub fn unused<'a>(&'a self, content: &'a Content) -> Vec<Unused<'a>> {
        let is_news = |part: &Part| match part {
            Part::Answer(question, _) => self.used.contains(&Part::Question(*question)),
            _ => true,
        };
        let describe = |(part, at)| {
            let (tries, nearest) =
                self.tried.get(part).map_or((0, self.fullest.as_ref()), |(tries, run)| (*tries, Some(run)));
            Some(Unused { at, tries, nearest: nearest? })
        };
        content.0.iter().filter(|(part, _)| !self.used.contains(part) && is_news(part)).filter_map(describe).collect()
    }
}

impl Group {
    pub fn runs(&self) -> usize {
        self.lengths.len()
    }

    pub fn median_length(&self) -> Time {
        let mut lengths = self.lengths.clone();
        lengths.sort();
        lengths[lengths.len() / 2]
    }
}
