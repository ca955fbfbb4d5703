//! Fires cues as the story calls for them, and decides how it ends.

use mind::{Dice, realise_plain};
use protocol::{EventKind, Firer, Id, TICK, Time};
use scenario::{Action, Cue, CueId, Ending, EntityId, EntityKind, Key, Scenario};

use crate::Exercise;
use crate::routine::Routine;

/// The story's conditions are looked at this often.
const BEAT: Time = Time::from_millis(5 * TICK.millis());

#[derive(Clone, Copy, Debug, Default)]
pub struct CueStatus {
    pub times_fired: u32,
    pub last_fired: Option<Time>,
    pub held: bool,
    pub disabled: bool,
    /// The moment for which the instructor has scheduled it.
    pub scheduled: Option<Time>,
    /// How much longer its condition has to hold.
    remaining: Time,
}

/// What fires a cue.
#[derive(Clone, Copy, PartialEq)]
pub enum Spur {
    Instructor,
    Schedule,
    /// Its own condition and time.
    Story,
    /// A `fire` step, perhaps of another cue.
    Step(Option<CueId>),
}

#[derive(Clone)]
pub struct Director {
    pub cues: Vec<CueStatus>,
    /// Its place among the scenario's endings, and the report.
    ending: Option<(usize, String)>,
}

impl Director {
    pub fn new(scenario: &Scenario, dice: &mut Dice) -> Self {
        let cues =
            scenario.cues.iter().map(|(_, cue)| CueStatus { remaining: wait_for(cue, dice), ..CueStatus::default() });
        Self { cues: cues.collect(), ending: None }
    }
}

fn wait_for(cue: &Cue, dice: &mut Dice) -> Time {
    cue.after + Time::from_millis(dice.below(cue.jitter.millis() as usize) as u64)
}

impl Exercise {
    pub fn cue_status(&self, cue: CueId) -> CueStatus {
        self.director.cues[cue.index()]
    }

    /// Whether firing the cue would still do anything.
    pub fn cue_applies(&self, cue: CueId) -> bool {
        self.ending().is_none() && self.scenario.cues[cue].only_if.holds(self)
    }

    /// How long it is until the director fires the cue, if nothing changes.
    pub fn cue_due_in(&self, cue: CueId) -> Option<Time> {
        let remaining = self.cue_status(cue).remaining.seconds() * self.pace_of(cue)?;
        self.ending().is_none().then(|| Time::from_seconds(remaining))
    }

    /// The station that a cue has speak, which makes it a prepared radio call.
    pub fn cue_station(&self, cue: CueId) -> Option<Id> {
        let mut speakers =
            self.scenario.cues[cue].steps.iter().filter(|step| matches!(step.action, Action::Open { .. }));
        let is_station = |who: &EntityId| self.scenario.entities[*who].kind == EntityKind::Station;
        speakers.find_map(|step| step.actor.filter(is_station)).map(|who| self.id(who))
    }

    /// How many times more slowly the cue's time runs, if it is running at all.
    fn pace_of(&self, key: CueId) -> Option<f64> {
        let (cue, status) = (&self.scenario.cues[key], &self.director.cues[key.index()]);
        let is_spent = status.times_fired > 0 && !cue.repeats;
        let is_running = !(status.held || status.disabled || is_spent)
            && cue.when.as_ref().is_some_and(|when| when.holds(self) && cue.only_if.holds(self));
        is_running.then(|| cue.slower.as_ref().filter(|(when, _)| when.holds(self)).map_or(1.0, |(_, times)| *times))
    }

    /// The ending with its report, from the moment that it is decided.
    pub fn ending(&self) -> Option<(&Ending, &str)> {
        self.director.ending.as_ref().map(|(index, report)| (&self.scenario.endings[*index], report.as_str()))
    }

    pub(crate) fn direct(&mut self) {
        // What is due at once sets the scene that the trainee is driven into.
        let is_driving = self.drive.is_some() && self.now > Time::ZERO;
        if !self.now.millis().is_multiple_of(BEAT.millis()) || self.ending().is_some() || is_driving {
            return;
        }
        let scenario = self.scenario.clone();
        for key in scenario.cues.keys() {
            let Some(slowdown) = self.pace_of(key) else { continue };
            let status = self.cue_status(key);
            if status.remaining == Time::ZERO {
                self.fire(key, Spur::Story);
            } else {
                self.director.cues[key.index()].remaining =
                    status.remaining - Time::from_seconds(BEAT.seconds() / slowdown);
            }
        }
        if let Some(index) = scenario.endings.iter().position(|ending| ending.when.holds(self)) {
            self.conclude(index);
        }
    }

    pub(crate) fn fire(&mut self, key: CueId, spur: Spur) {
        if self.cue_status(key).disabled {
            return;
        }
        let by = if matches!(spur, Spur::Instructor | Spur::Schedule) { Firer::Instructor } else { Firer::Director };
        let scenario = self.scenario.clone();
        let (cue, applies) = (&scenario.cues[key], self.cue_applies(key));
        if !cue.is_process && (applies || by == Firer::Instructor) {
            self.emit(EventKind::Cue { cue: scenario.cues.id(key).clone(), by });
            self.explain_cue(key, spur);
        }
        if applies {
            let status = &mut self.director.cues[key.index()];
            status.times_fired += 1;
            status.last_fired = Some(self.now);
            status.remaining = wait_for(cue, &mut self.dice);
            self.start_routine(Routine::of_cue(key, cue.steps.clone()));
        }
    }

    fn conclude(&mut self, index: usize) {
        let scenario = self.scenario.clone();
        let ending = &scenario.endings[index];
        let (mut subjects, mut sentences) = (Vec::new(), Vec::new());
        for item in &scenario.report.items {
            let applies = (item.endings.is_empty() || item.endings.contains(&ending.id)) && item.when.holds(self);
            if applies && !subjects.contains(&&item.subject) {
                subjects.push(&item.subject);
                let sentence = realise_plain(&item.say, &mut self.dice);
                self.footage.add_item(sentence.iter().flat_map(|it| it.split_whitespace()).count(), &item.shows);
                sentences.extend(sentence);
            }
        }
        let text = if sentences.is_empty() { ending.headline.clone() } else { sentences.join(" ") };
        self.emit(EventKind::Ending { ending: ending.id.clone(), text: text.clone() });
        self.explain_ending(ending);
        self.start_routine(Routine::new(ending.steps.clone(), None));
        self.read_report(&text);
        self.director.ending = Some((index, text));
    }
}
