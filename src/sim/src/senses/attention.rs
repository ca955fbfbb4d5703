//! Attention is divided between the task in hand, whoever is speaking, and sudden events.

use glam::Vec3;
use language::acts;
use protocol::{Act, Activity, EventKind, Time};
use scenario::{EntityId, FactId, Key};

use crate::Exercise;

const GLANCE_LASTS: Time = Time::from_millis(1200);
const BETWEEN_GLANCES: Time = Time::from_secs(6);
/// Turning right round is rarer, or nobody would stand still.
const BETWEEN_TURNS_ROUND: Time = Time::from_secs(35);
/// Someone with busy hands looks up this often.
const BETWEEN_GLANCES_AT_WORK: Time = Time::from_secs(12);

/// What draws the eyes. A weaker pull does not break into a stronger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pull {
    /// A look to see how something stands.
    Glance,
    Talk,
    Sudden,
}

impl Exercise {
    /// Turns a character's head. A person playing a role turns their own.
    pub(crate) fn attend(&mut self, who: EntityId, target: EntityId, pull: Pull, until: Time) {
        let can_turn = who != self.scenario.trainee
            && who != target
            && self.motion.is_present(who)
            && self.motion.is_present(target);
        let has_turned = can_turn && self.motion.look(who, target, pull, until);
        if has_turned && pull > Pull::Glance && self.scenario.role(who).is_some() {
            self.emit(EventKind::Attention { who: self.id(who), target: self.id(target) });
        }
    }

    /// Towards a sudden event: at its spot if the instructor placed it, and otherwise at its source.
    pub(crate) fn turn_suddenly(&mut self, who: EntityId, source: EntityId, spot: Option<Vec3>, until: Time) {
        match spot {
            Some(spot) if who != self.scenario.trainee => self.motion.stare(who, spot, until),
            _ => self.attend(who, source, Pull::Sudden, until),
        }
    }

    /// Someone who is asked about a thing, or told to see to it, takes a quick look at it before answering.
    pub(crate) fn check_on(&mut self, who: EntityId, act: &Act) {
        let scenario = self.scenario.clone();
        let Some(topic) = act.topic.as_ref().filter(|_| self.motion.is_present(who)) else { return };
        let facts: Vec<FactId> =
            match (scenario.questions.find(topic).filter(|_| act.act == acts::ASK), scenario.tasks.find(topic)) {
                (Some(question), _) => scenario.questions[question].facts.clone(),
                (None, Some(task)) => scenario.tasks[task].ways[0].needs.iter().map(|need| need.fact).collect(),
                (None, None) => Vec::new(),
            };
        let bearers = facts.into_iter().filter(|&fact| !scenario.facts[fact].known_to.contains(&who));
        let mut bearers = bearers.filter_map(|fact| scenario.facts[fact].seen_on);
        if let Some(bearer) =
            bearers.find(|&it| it != who && self.motion.is_present(it) && self.motion.can_glance_at(who, it))
        {
            self.attend(who, bearer, Pull::Talk, self.now + GLANCE_LASTS);
            self.motion.settle_gaze(who);
            self.take_in_view(who);
        }
    }

    /// Looks in turn at what the mind cares about, when nothing else holds it.
    pub(super) fn glance(&mut self, who: EntityId) {
        let unseen = &self.senses.unseen[who.index()];
        if self.now < unseen.glances_next.max(BETWEEN_GLANCES) || self.motion.attention(who).is_some() {
            return;
        }
        let mut interests = self.mind(who).map(mind::Mind::interests).unwrap_or_default();
        interests.retain(|&target| {
            let may_turn_round = self.now >= unseen.turned_round + BETWEEN_TURNS_ROUND && self.motion.is_idle(who);
            self.motion.is_present(target) && (may_turn_round || self.motion.is_over_shoulder(who, target))
        });
        let target = interests.get(unseen.glances % interests.len().max(1)).copied();
        let is_at_work = self.motion.activity(who) == Activity::Working;
        let turns_round = target.is_some_and(|target| !self.motion.is_over_shoulder(who, target));
        let unseen = &mut self.senses.unseen[who.index()];
        if turns_round {
            unseen.turned_round = self.now;
        }
        unseen.glances += 1;
        unseen.glances_next = self.now + if is_at_work { BETWEEN_GLANCES_AT_WORK } else { BETWEEN_GLANCES };
        target.into_iter().for_each(|target| self.attend(who, target, Pull::Glance, self.now + GLANCE_LASTS));
    }
}
