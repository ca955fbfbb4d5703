//! Simulated trainees. Each writes a script as it goes, and that script is what is played, so `play` repeats any run.

mod company;
mod coverage;
mod leads;
mod rehearsal;
mod repertoire;
mod survey;
mod temperament;
mod trainee;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use mind::Dice;
use protocol::{Event, EventKind, Id, Readings, Time};
use scenario::{EntityId, Part, Scenario};
use textfile::TextFile;

pub use self::coverage::Content;
pub use self::survey::{Group, Survey, Unused};
pub use self::temperament::Temperament;
use self::{company::Company, rehearsal::Rehearsals, repertoire::Repertoire};
use crate::{Exercise, Runner, Script};

/// When it is full, further sentences are read afresh each time.
const MOST_REMEMBERED: usize = 20_000;

/// Plays runs of one scenario, in one variant and role, on as many threads as call it.
pub struct Explorer {
    scenario: Arc<Scenario>,
    repertoire: Repertoire,
    rehearsals: Rehearsals,
    model: Runner,
    patience: Time,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Ending(Id),
    /// With the last fact that changed, if any did.
    DeadEnd(Option<String>),
    Crash(String),
}

pub struct Run {
    pub seed: u64,
    pub variant: Option<Id>,
    /// The role that was played in the room.
    pub role: Id,
    /// Whether others joined from seats.
    pub had_seats: bool,
    pub temperament: Temperament,
    pub outcome: Outcome,
    /// At a dead end, each ending with what stands in its way.
    pub obstacles: Vec<(Id, String)>,
    pub length: Time,
    /// Whether it outlasted the explorer's patience, so that the trainee turned to finishing it.
    pub was_helped: bool,
    pub script: String,
    used: BTreeSet<Part>,
    tried: BTreeSet<Part>,
}

impl Explorer {
    /// Every run is [`Runner::another`] of `model`. `scripts` are the author's own, for this variant and role.
    /// A trainee goes its own way for `patience`, and then tries to finish for as long again.
    pub fn new(mut model: Runner, scripts: &[TextFile], patience: Time) -> Self {
        let scenario = model.exercise().scenario().clone();
        model.memory = Some(Arc::default());
        let rehearsals = Rehearsals::of(scripts.iter().map(|file| file.text.as_str()));
        Self { repertoire: Repertoire::of(&scenario), rehearsals, scenario, model, patience }
    }

    /// The seed decides the trainee too.
    pub fn run(&self, seed: u64) -> Run {
        let temperament = match Temperament::of_seed(seed) {
            Temperament::Rehearsed if self.rehearsals.is_empty() => Temperament::Purposeful,
            temperament => temperament,
        };
        let scenario = &self.scenario;
        let mut company = Company::new(scenario, &self.repertoire, temperament, seed);
        if temperament == Temperament::Rehearsed {
            company.begin_with_one_of(&self.rehearsals);
        }
        let (mut lines, mut now) = (Vec::<String>::new(), Time::ZERO);
        let played = catch_unwind(AssertUnwindSafe(|| {
            let mut runner = self.model.another(seed);
            let events = Script::improvise(&mut runner, |exercise, events, has_waited_in_vain| {
                if let Some(last) = lines.last_mut().filter(|_| has_waited_in_vain) {
                    *last = format!("wait {}", (exercise.now() - now).seconds());
                    company.drop_plans();
                }
                now = exercise.now();
                while exercise.ending().is_none() && now < self.patience + self.patience {
                    let line = company.next_step(exercise, events, now >= self.patience);
                    // An example may hold what a script cannot, such as nothing before a #.
                    if let Ok(step) = Script::parse(TextFile::new("script", &line), scenario) {
                        lines.push(line);
                        return Some(step);
                    }
                }
                None
            });
            events.map(|events| (runner, events))
        }));
        let played = played.unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(text.unwrap_or("a panic").into())
        });
        let (outcome, length) = match &played {
            Ok((_, events)) => ending_in(events).unwrap_or_else(|| (Outcome::DeadEnd(last_change_in(events)), now)),
            Err(cause) => (Outcome::Crash(cause.clone()), now),
        };
        // An expectation looks back only to the last deed, in the midst of which the ending may have come.
        let has_waited = lines.last().is_some_and(|line| line.starts_with("wait"));
        lines.push(match &outcome {
            Outcome::Ending(ending) if has_waited => format!("wait end\nexpect ending {ending}\n"),
            Outcome::Ending(_) => "wait end\n".into(),
            _ => "expect ending\n".into(),
        });
        let ended = played.as_ref().ok().map(|(runner, events)| (runner.exercise(), events));
        Run {
            variant: scenario.variant.clone(),
            role: scenario.entities.id(scenario.trainee).clone(),
            had_seats: lines.iter().any(|line| line.starts_with("as ")),
            obstacles: ended.map(|(exercise, _)| obstacles(exercise)).unwrap_or_default(),
            was_helped: length > self.patience,
            script: lines.join("\n"),
            used: ended.map(|(exercise, events)| coverage::used_in(exercise, events)).unwrap_or_default(),
            tried: company.tried(),
            seed,
            temperament,
            outcome,
            length,
        }
    }
}

fn ending_in(events: &[Event]) -> Option<(Outcome, Time)> {
    events.iter().rev().find_map(|event| match &event.kind {
        EventKind::Ending { ending, .. } => Some((Outcome::Ending(ending.clone()), event.t)),
        _ => None,
    })
}

fn last_change_in(events: &[Event]) -> Option<String> {
    events.iter().rev().find_map(|event| match &event.kind {
        EventKind::Fact { fact, value } => Some(format!("`{fact}` became {value}")),
        _ => None,
    })
}

fn obstacles(exercise: &Exercise) -> Vec<(Id, String)> {
    let scenario = exercise.scenario();
    let missed = scenario.endings.iter().filter(|_| exercise.ending().is_none());
    missed.map(|it| (it.id.clone(), mind::circumstances(scenario, &it.when, exercise).join("; "))).collect()
}

fn pick<'a, T>(dice: &mut Dice, items: &'a [T]) -> Option<&'a T> {
    items.get(dice.below(items.len()))
}

/// What each sentence can mean from each speaker. It is the same in every run, and costs more than the reply to it.
#[derive(Default)]
pub(crate) struct Memory(Mutex<BTreeMap<(EntityId, String), Readings>>);

impl Memory {
    pub fn readings(&self, speaker: EntityId, text: &str, read: impl FnOnce() -> Readings) -> Readings {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (speaker, text.to_owned());
        let remembered = known().get(&key).cloned();
        remembered.unwrap_or_else(|| {
            let (readings, mut known) = (read(), known());
            if known.len() < MOST_REMEMBERED {
                known.insert(key, readings.clone());
            }
            readings
        })
    }
}
