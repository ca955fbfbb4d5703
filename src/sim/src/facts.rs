//! The true state of the world, and who gets to see it change.

use mind::{Dice, Percept};
use protocol::{EventKind, Time};
use scenario::{EntityId, FactId, Key, Literal, Measure, Outlook, Scenario, TaskId, TaskStatus};

use crate::Exercise;

/// Each fact's value, and when it last changed.
#[derive(Clone)]
pub struct Facts(Vec<(u8, Time)>);

impl Facts {
    pub fn new(scenario: &Scenario, dice: &mut Dice) -> Self {
        Self(scenario.facts.iter().map(|(_, fact)| (fact.start[dice.below(fact.start.len())], Time::ZERO)).collect())
    }

    pub fn value(&self, fact: FactId) -> Literal {
        Literal { fact, value: self.0[fact.index()].0 }
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.value(literal.fact) == literal
    }
}

impl Exercise {
    /// Those on the scene at the start have had time to look round.
    pub(crate) fn brief_everyone(&mut self) {
        for (key, fact) in self.scenario.clone().facts.iter() {
            let knows = |world: &Self, who| {
                world.always_knows(who, key)
                    || fact.known_at_start.contains(&who)
                    || (fact.seen_on.is_some() && world.motion.is_present(who))
            };
            self.tell_those(knows, &Percept::Fact(self.facts.value(key)));
        }
        for (who, entity) in self.scenario.clone().entities.iter() {
            entity
                .role
                .iter()
                .flat_map(|role| &role.believes)
                .for_each(|&belief| self.tell(who, &Percept::Fact(belief)));
        }
    }

    fn always_knows(&self, who: EntityId, fact: FactId) -> bool {
        self.scenario.facts[fact].is_always_known_to(who, self.motion.is_present(who))
    }

    pub(crate) fn set_fact(&mut self, literal: Literal) {
        let (fact, was) = (&self.scenario.facts[literal.fact], self.facts.value(literal.fact));
        if was != literal && !(fact.irreversible && literal.value < was.value) {
            self.force_fact(literal);
        }
    }

    /// Also takes back what the story could not.
    pub(crate) fn force_fact(&mut self, literal: Literal) {
        let values = &self.scenario.facts[literal.fact].values;
        let Some(value) = values.get(usize::from(literal.value)).cloned() else { return };
        self.facts.0[literal.fact.index()] = (literal.value, self.now);
        self.emit(EventKind::Fact { fact: self.scenario.facts.id(literal.fact).clone(), value });
        self.tell_those(|world, who| world.always_knows(who, literal.fact), &Percept::Fact(literal));
    }

    /// Makes a fact stop having this value.
    pub(crate) fn unset_fact(&mut self, literal: Literal) {
        if self.facts.holds(literal) {
            self.set_fact(literal.undone());
        }
    }

    /// Over the ground, while both are on the scene.
    fn distance(&self, one: EntityId, other: EntityId) -> Option<f32> {
        let are_here = self.motion.is_present(one) && self.motion.is_present(other);
        are_here.then(|| (self.motion.position(one) - self.motion.position(other)).with_y(0.0).length())
    }

    /// Those who keep in touch by radio know at once. The rest find out when they look.
    pub(crate) fn set_present(&mut self, who: EntityId, present: bool) {
        if self.is_removed(who) || !self.motion.set_present(who, present) {
            return;
        }
        for index in 0..self.roles.len() {
            let other = self.roles[index];
            self.senses.unseen[other.index()].comings.retain(|known| *known != who);
            if other == who || self.is_played(other) || self.net_between(who, other).is_some() {
                self.tell(other, &Percept::Presence { who, present });
            } else {
                self.senses.unseen[other.index()].comings.push(who);
            }
        }
        for fact in self.scenario.facts.keys() {
            if self.always_knows(who, fact) {
                self.tell(who, &Percept::Fact(self.facts.value(fact)));
            }
        }
    }
}

impl Outlook for Exercise {
    fn measure(&self, measure: Measure) -> Option<f64> {
        Some(match measure {
            Measure::Fact(fact) => self.facts.value(fact).value.into(),
            Measure::Time => self.now.seconds(),
            Measure::SinceFact(fact) => (self.now - self.facts.0[fact.index()].1).seconds(),
            Measure::SinceCue(cue) => (self.now - self.cue_status(cue).last_fired?).seconds(),
            Measure::Pointed(target) => self.presence.pointed_at.contains(&target).then_some(1.0)?,
            Measure::Radioed => self.presence.has_radioed.then_some(1.0)?,
            Measure::Crew(task) => self.crew_of(task).len() as f64,
            Measure::Feels(who, emotion) => self.mind(who?)?.feels(emotion).into(),
            Measure::RegardOf(who, other) => self.mind(who)?.regard(other).into(),
            Measure::Allied(one, other) => self.society.are_allied(one, other).then_some(1.0)?,
            Measure::Allies(who) => self.society.allies_of(who) as f64,
            Measure::Points(who) => self.society.scores.of(who).into(),
            Measure::Leads(who) => self.society.scores.is_leading(who).then_some(1.0)?,
            Measure::Played(who) => self.is_played(who).then_some(1.0)?,
            Measure::Present(who) => self.motion.is_present(who).then_some(1.0)?,
            Measure::Distance(one, other) => self.distance(one, other)?.into(),
            Measure::Inside(what, zone) => {
                let is_inside = self.distance(what, zone)? <= self.scenario.entities[zone].radius;
                (is_inside && !self.placings.is_moving(what)).then_some(1.0)?
            }
            Measure::Placed(thing) => self.placings.placed.contains(&thing).then_some(1.0)?,
            Measure::Quiet => self.quiet_for().seconds(),
            // These lie within one mind.
            Measure::Shows(_) | Measure::Regard(_) | Measure::Copes(_) | Measure::Blames(_) => return None,
        })
    }

    fn status(&self, task: TaskId) -> TaskStatus {
        self.assignments[task.index()].status
    }
}
