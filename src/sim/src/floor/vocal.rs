//! Sighs, gasps, sobs and groans outside any line. They take no turn, so nobody waits for one.

use language::SpokenClause;
use protocol::{Caption, Effort, EventKind, Id, Prosody, Time, VoiceState};
use scenario::{EntityId, Key, Vocal};

use super::clause::Clause;
use super::reach::EARSHOT;
use crate::Exercise;

/// A sound that has not been made by then has missed its moment.
const LATEST_START: Time = Time::from_millis(1500);
const SHORTEST_CAPTION: Time = Time::from_millis(1500);
/// Past the first limit feelings make no sound, and past the second nothing does.
const MOST_FROM_FEELINGS: usize = 2;
const MOST_AT_ONCE: usize = 8;

#[derive(Clone)]
pub struct Vocalisation {
    pub who: EntityId,
    pub clause: Clause,
    asked: Time,
}

impl Vocalisation {
    fn is_over(&self, now: Time) -> bool {
        match self.clause.started {
            Some(started) => now >= started + self.clause.duration().max(SHORTEST_CAPTION),
            None => now > self.asked + LATEST_START,
        }
    }
}

impl Exercise {
    /// In the person's own voice, unless another is named. Nothing happens if the trainee could not hear it, or the
    /// person's voice is in use.
    pub(crate) fn vocalise(&mut self, who: EntityId, sound: Vocal, voice: Option<&Id>) {
        let voice = voice.or(self.scenario.role(who).map(|role| &role.voice)).cloned();
        if let Some(voice) = voice.filter(|_| self.could_vocalise(who) && self.floor.vocals.len() < MOST_AT_ONCE) {
            let mut clause = Clause::new(SpokenClause::of_vocal(sound), true);
            self.ask_for(&mut clause, who, &voice, Effort::Normal, Prosody::default());
            self.floor.vocals.push(Vocalisation { who, clause, asked: self.now });
        }
    }

    pub(super) fn is_within_earshot(&self, listener: EntityId, who: EntityId) -> bool {
        self.motion.is_present(who)
            && self.motion.position(who).distance(self.motion.position(listener)) <= 2.0 * EARSHOT
    }

    fn vocals_near(&self, listener: EntityId) -> impl Iterator<Item = &Vocalisation> {
        self.floor.vocals.iter().filter(move |it| self.is_within_earshot(listener, it.who))
    }

    fn could_vocalise(&self, who: EntityId) -> bool {
        !self.is_listened_through(who)
            && self
                .roles
                .iter()
                .any(|&listener| self.is_listened_through(listener) && self.is_within_earshot(listener, who))
            && self.floor.speakers().all(|(speaker, _)| speaker != who)
            && self.floor.vocals.iter().all(|vocal| vocal.who != who)
    }

    pub(super) fn give_voice_to_feelings(&mut self) {
        for index in 0..self.roles.len() {
            let who = self.roles[index];
            // A group has one voice, and would sound like one person.
            let is_alone = self.scenario.entities[who].bodies.len() == 1;
            if is_alone
                && self.floor.vocals.len() < MOST_FROM_FEELINGS
                && self.could_vocalise(who)
                && let Some(sound) = self.minds[who.index()].as_mut().and_then(|mind| mind.take_vocal_urge())
            {
                self.vocalise(who, sound, None);
            }
        }
    }

    pub(super) fn run_vocals(&mut self) {
        let (now, is_ending) = (self.now, self.ending().is_some());
        let mut vocals = std::mem::take(&mut self.floor.vocals);
        vocals.retain(|it| !it.is_over(now) && !is_ending && self.floor.speakers().all(|(who, _)| who != it.who));
        for vocal in vocals.iter_mut().filter(|it| it.clause.timing.is_some() && it.clause.started.is_none()) {
            vocal.clause.started = Some(now);
            self.announce_vocal(vocal.who, vocal.clause.words.spoken.as_str().into());
        }
        self.floor.vocals = vocals;
    }

    pub(super) fn announce_vocal(&mut self, who: EntityId, sound: Id) {
        self.emit(EventKind::Vocal { who: self.id(who), sound });
    }

    pub(super) fn vocal_voices(&self, listener: EntityId) -> impl Iterator<Item = VoiceState> {
        self.vocals_near(listener).filter(|it| it.clause.ends().is_some_and(|ends| self.now < ends)).filter_map(|it| {
            let (clause, started, position) = (it.clause.id?, it.clause.started?, self.motion.head(it.who));
            Some(VoiceState { clause, who: self.id(it.who), started, position, effort: Effort::Normal, radio: false })
        })
    }

    pub(super) fn vocal_captions(&self, listener: EntityId) -> impl Iterator<Item = Caption> {
        self.vocals_near(listener).filter(|it| it.clause.started.is_some()).map(|it| Caption {
            speaker: self.scenario.entities[it.who].label.clone(),
            text: it.clause.words.text.clone(),
            radio: false,
        })
    }
}
