//! All that could ever come to be so. It errs towards "could", so that what it rules out is certain.

use std::collections::BTreeSet;

use crate::{
    Action, Condition, CueId, FactId, Literal, Measure, Outlook, Scenario, Step, Task, TaskId, TaskStatus, Way,
};

#[derive(Clone, Default, PartialEq)]
pub struct Reach {
    pub literals: BTreeSet<Literal>,
    pub fired: BTreeSet<CueId>,
    pub begun: BTreeSet<TaskId>,
    pub done: BTreeSet<TaskId>,
}

impl Reach {
    /// Adds whatever follows from the start and from what is granted already.
    pub fn spread(mut self, scenario: &Scenario) -> Self {
        for (fact, written) in scenario.facts.iter() {
            self.literals.extend(written.start.iter().map(|&value| Literal { fact, value }));
        }
        loop {
            let before = self.clone();
            // Moves turn on beliefs, which may be mistaken, so any of them might be made.
            let of_moves = scenario.moves().map(|(.., it)| &it.steps);
            for steps in of_moves.chain(scenario.arrival.iter().map(|it| &it.steps)) {
                self.follow(steps, scenario);
            }
            for (key, cue) in scenario.cues.iter() {
                let is_spurred = !cue.is_process || cue.when.as_ref().is_some_and(|when| self.allows(when));
                if self.fired.contains(&key) || (is_spurred && self.allows(&cue.only_if)) {
                    self.fired.insert(key);
                    self.follow(&cue.steps, scenario);
                }
            }
            for (key, task) in scenario.tasks.iter() {
                task.ways.iter().for_each(|way| self.attempt(key, task, way, scenario));
            }
            if self == before {
                return self;
            }
        }
    }

    /// Whether a mind could take this to be so.
    pub fn is_believable(&self, literal: Literal, scenario: &Scenario) -> bool {
        let fact = &scenario.facts[literal.fact];
        let mut roles = scenario.entities.keys().filter_map(|who| scenario.role(who));
        self.literals.contains(&literal)
            || (!fact.is_evident() && !fact.phrases[usize::from(literal.value)].is_empty())
            || roles.any(|role| role.believes.contains(&literal))
    }

    /// The first task that has to come before this one, and never can.
    pub fn awaited(&self, task: &Task, scenario: &Scenario) -> Option<TaskId> {
        let is_needless = |earlier: TaskId| {
            let results = &scenario.tasks[earlier].ways[0].achieves;
            !results.is_empty() && results.iter().all(|&result| self.is_believable(result, scenario))
        };
        let earlier = task.after.iter().copied().filter(|&earlier| !is_needless(earlier));
        earlier.chain(task.crew_of).find(|earlier| task.by_hand.is_none() && !self.done.contains(earlier))
    }

    fn attempt(&mut self, key: TaskId, task: &Task, way: &Way, scenario: &Scenario) {
        let can_begin = (task.refusal.is_empty() || task.by_hand.is_some())
            && self.awaited(task, scenario).is_none()
            && way.needs.iter().all(|&need| self.is_believable(need, scenario));
        if !can_begin && !self.begun.contains(&key) {
            return;
        }
        self.begun.insert(key);
        self.literals.extend(way.meanwhile.iter().flat_map(|effect| [*effect, effect.undone()]));
        let parts_done = task.parts.iter().filter(|part| self.done.contains(part)).count();
        let has_its_parts =
            parts_done >= task.parts.len().min(if task.kept_by > 0 { task.kept_by } else { usize::MAX });
        let gets_through = self.follow(&way.steps, scenario) && has_its_parts;
        if can_begin && (gets_through || task.by_hand.is_some()) {
            self.done.insert(key);
            self.literals.extend(&way.achieves);
            if task.kept_by > 0 || task.parent.is_some() {
                self.literals.extend(way.achieves.iter().map(|result| result.undone()));
            }
        }
    }

    /// Gives whether the last step can be reached.
    fn follow(&mut self, steps: &[Step], scenario: &Scenario) -> bool {
        for step in steps {
            match &step.action {
                _ if !self.allows(&step.only_if) => {}
                Action::Set(literal) => drop(self.literals.insert(*literal)),
                Action::Advance(fact) => {
                    let first = self.values_of(*fact).next().map_or(0, |it| usize::from(it.value));
                    let later = first..scenario.facts[*fact].values.len();
                    self.literals.extend(later.map(|value| Literal { fact: *fact, value: value as u8 }));
                }
                Action::Fire(cue) if self.allows(&scenario.cues[*cue].only_if) => drop(self.fired.insert(*cue)),
                Action::Until(_) if self.is_endless(step) => return false,
                _ => {}
            }
        }
        true
    }

    pub fn is_endless(&self, step: &Step) -> bool {
        matches!(&step.action, Action::Until(condition) if step.only_if == Condition::Always && !self.allows(condition))
    }

    /// A fact has one value at a time, so each is tried in turn while the others stay free.
    pub fn allows(&self, condition: &Condition) -> bool {
        let fact_of = |(test, _): (&Condition, bool)| match test {
            Condition::Compare(Measure::Fact(fact), ..) => Some(*fact),
            _ => None,
        };
        let mut facts = tests_in(condition, true).into_iter().filter_map(fact_of);
        self.can_be(condition, true, None)
            && facts.all(|fact| self.values_of(fact).any(|pinned| self.can_be(condition, true, Some(pinned))))
    }

    pub fn can_be(&self, condition: &Condition, wanted: bool, pinned: Option<Literal>) -> bool {
        match condition {
            Condition::Always => wanted,
            Condition::Not(inner) => self.can_be(inner, !wanted, pinned),
            Condition::All(parts) | Condition::Any(parts) if matches!(condition, Condition::All(_)) == wanted => {
                parts.iter().all(|part| self.can_be(part, wanted, pinned))
            }
            Condition::All(parts) | Condition::Any(parts) => parts.iter().any(|part| self.can_be(part, wanted, pinned)),
            Condition::Compare(Measure::Fact(fact), ..) => (self.values_of(*fact))
                .filter(|value| pinned.is_none_or(|pinned| !pinned.contradicts(*value)))
                .any(|value| condition.holds(&Reading(value.value.into())) == wanted),
            Condition::Compare(Measure::SinceCue(cue), ..) => self.fired.contains(cue),
            Condition::Known(Measure::SinceCue(cue)) => !wanted || self.fired.contains(cue),
            Condition::Done(task) => !wanted || self.done.contains(task),
            _ => true,
        }
    }

    fn values_of(&self, fact: FactId) -> impl Iterator<Item = Literal> {
        self.literals.range(Literal { fact, value: 0 }..=Literal { fact, value: u8::MAX }).copied()
    }
}

/// Each plain test in a condition, with whether it has to hold or to fail.
pub fn tests_in(condition: &Condition, wanted: bool) -> Vec<(&Condition, bool)> {
    match condition {
        Condition::Not(inner) => tests_in(inner, !wanted),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().flat_map(|part| tests_in(part, wanted)).collect(),
        test => vec![(test, wanted)],
    }
}

/// An outlook in which whatever is measured has this value.
pub struct Reading(pub f64);

impl Outlook for Reading {
    fn measure(&self, _: Measure) -> Option<f64> {
        Some(self.0)
    }

    fn status(&self, _: TaskId) -> TaskStatus {
        TaskStatus::Idle
    }
}
