//! The trainee's turns at talk.

use language::acts;
use mind::{Addressed, Percept, Utterance, describe};
use protocol::{Act, Effort, EventKind, Readings, Signal, Time};
use scenario::{EntityId, Key};

use super::reach::Reach;
use crate::Exercise;
use crate::senses::{Exposure, Pull};

/// Whoever is likely to be spoken to looks up at a voice, from this near, and for this long if no words come.
const LOOKS_UP_WITHIN_M: f32 = 10.0;
const LOOKS_UP_FOR: Time = Time::from_secs(4);
/// A voice whose words never arrive loses the floor.
const LONGEST_VOICE: Time = Time::from_secs(45);
const NODS_EVERY: Time = Time::from_secs(4);
const CAPTION_LINGERS: Time = Time::from_millis(2500);

#[derive(Clone)]
pub struct Turn {
    pub text: String,
    pub readings: Readings,
    pub effort: Effort,
    pub ends: Time,
}

#[derive(Clone, Default)]
pub struct Human {
    /// When a voice began whose words are not known yet.
    voice_since: Option<Time>,
    /// Words that are being said, with when they began.
    turn: Option<(Turn, Reach, Addressed, Time)>,
    /// Since the voice or the words began.
    exposure: Exposure,
    /// Whom the words are for, if nobody can get them there.
    unreachable: Option<EntityId>,
    last_words: Option<(String, Time)>,
}

impl Human {
    pub fn has_floor(&self) -> bool {
        self.voice_since.is_some() || self.turn.is_some()
    }

    pub fn caption(&self, now: Time) -> Option<&str> {
        self.last_words.as_ref().filter(|(_, ended)| now < *ended + CAPTION_LINGERS).map(|(text, _)| text.as_str())
    }
}

impl Exercise {
    /// A cough makes no onset, so whoever is speaking stops at once.
    pub(crate) fn begin_voice(&mut self) {
        if !self.floor.human.has_floor() {
            self.floor.human.exposure = Exposure::default();
        }
        self.floor.human.voice_since.get_or_insert(self.now);
        self.cut(|speech| speech.reach.audible);
        let trainee = self.scenario.trainee;
        let distance_m = |who| self.motion.position(who).distance(self.motion.position(trainee));
        let likely = self.motion.looked_at(trainee, &self.roles).into_iter().chain([self.scenario.aide_of(trainee)]);
        for listener in likely.filter(|&who| distance_m(who) <= LOOKS_UP_WITHIN_M).collect::<Vec<_>>() {
            self.attend(listener, trainee, Pull::Talk, self.now + LOOKS_UP_FOR);
        }
    }

    pub(super) fn sample_noise_for_trainee(&mut self) {
        let noises = self.noises(self.roles.iter().copied(), self.scenario.trainee);
        self.floor.human.exposure.add(noises);
    }

    pub(crate) fn end_voice(&mut self) {
        self.floor.human.voice_since = None;
    }

    pub(crate) fn take_turn(&mut self, turn: Turn, duration: Time) {
        let (trainee, aide) = (self.scenario.trainee, self.aide_at_hand(self.scenario.trainee));
        self.finish_turn();
        // Words that come from a microphone were spoken before they arrived, and met the noise of that time.
        if self.floor.human.voice_since.take().is_none() {
            self.floor.human.exposure = Exposure::default();
        }
        if turn.readings.readings.is_empty() {
            return;
        }
        let takes_floor = turn.readings.readings.iter().any(|reading| reading.act.act != acts::BACKCHANNEL);
        self.cut(|speech| takes_floor && speech.reach.audible);
        let keyed = self.presence.take_radio_key(self.now);
        self.note_far_off(trainee);
        let Some(mind) = &mut self.minds[trainee.index()] else { return };
        let mut meant = mind.address(self.now, &turn.text, &turn.readings, keyed);
        // The speaker's own regard has moved already.
        self.note_social_line(trainee, &turn.text, &meant.acts);
        let first_meant = meant.to[0];
        meant.to.retain(|&hearer| !self.is_far_off(trainee, hearer));
        let unreachable = meant.to.is_empty().then_some(first_meant);
        meant.answerers.retain(|&hearer| !self.is_far_off(trainee, hearer));
        meant.answerers.dedup();
        if meant.to.is_empty() {
            meant.to.push(aide);
            meant.answerers.clear();
        }
        let radio = meant.to.iter().any(|&hearer| !self.motion.is_present(hearer))
            || self.is_better_by_radio(trainee, &meant.to)
            || (keyed && meant.to.iter().all(|&hearer| self.net_between(trainee, hearer).is_some()));
        let mut reach = self.reach(trainee, &meant.to, radio, turn.effort);
        // The aide keeps an ear on the trainee wherever they both are.
        if let Err(place) = reach.hearers.binary_search(&aide)
            && !self.is_removed(aide)
        {
            reach.hearers.insert(place, aide);
        }
        let (who, to, text, acts) = (self.id(trainee), self.ids(&meant.to), turn.text.clone(), meant.acts.clone());
        self.emit(EventKind::Speech {
            who,
            to,
            text,
            acts,
            effort: turn.effort,
            duration,
            radio,
            reason: None,
            emotion: None,
            language: None,
            unsure: !meant.sure,
        });
        self.floor.human.last_words = Some((turn.text.clone(), turn.ends));
        if takes_floor {
            self.turn_heads(trainee, &meant.to, turn.ends - self.now);
            let is_over = turn.ends <= self.now;
            self.floor.human.turn = Some((turn, reach, meant, self.now));
            self.floor.human.unreachable = unreachable;
            self.sample_noise_for_trainee();
            if is_over {
                self.finish_turn();
            }
        }
    }

    pub(super) fn run_human(&mut self) {
        let human = &self.floor.human;
        let spoken_for = human.voice_since.map(|since| self.now - since);
        let listener = human.turn.as_ref().map(|(_, reach, _, began)| (reach.to[0], self.now - *began));
        let listener = listener.or(spoken_for.map(|length| (self.scenario.aide_of(self.scenario.trainee), length)));
        if human.turn.as_ref().is_some_and(|(turn, ..)| self.now >= turn.ends) {
            self.finish_turn();
        } else if let Some((listener, length)) = listener
            && length > Time::ZERO
            && length.millis().is_multiple_of(NODS_EVERY.millis())
            && self.motion.is_present(listener)
        {
            self.motion.nod(listener, self.now);
            self.emit(EventKind::Signal { who: self.id(listener), signal: Signal::Nod });
        }
        if spoken_for.is_some_and(|length| length > LONGEST_VOICE) {
            self.end_voice();
        }
    }

    fn finish_turn(&mut self) {
        let Some((turn, reach, meant, began)) = self.floor.human.turn.take() else { return };
        let scenario = self.scenario.clone();
        self.floor.last_heard = self.now;
        self.floor.held_for_trainee_until = Time::ZERO;
        let utterance = Utterance {
            from: scenario.trainee,
            to: reach.to.clone(),
            text: turn.text,
            readings: turn.readings,
            expects_answer: false,
            by_person: true,
        };
        let exposure = std::mem::take(&mut self.floor.human.exposure);
        match self.floor.human.unreachable.take() {
            Some(absent) => self.tell(self.aide_at_hand(self.scenario.trainee), &Percept::Unreachable(absent)),
            None => self.let_hear(&utterance, &reach, &exposure, &meant.answerers),
        }
        // Words that were over when they came have had their breath after them.
        if began < self.now {
            self.floor.ended.push((scenario.trainee, reach, self.now));
        }
        self.take_at_their_word(scenario.trainee, &utterance.text, meant.acts);
    }

    /// Does what a person says that they are doing, and flags what they report wrongly.
    pub(super) fn take_at_their_word(&mut self, who: EntityId, text: &str, said: Vec<Act>) {
        let scenario = self.scenario.clone();
        self.note_social_line(who, text, &said);
        for act in said {
            if let Some(task) =
                act.topic.as_ref().filter(|_| act.act == acts::PERFORM).and_then(|id| scenario.tasks.find(id))
            {
                self.do_by_hand(who, task);
            }
            let claims = act.slots.get(acts::FACTS).into_iter().flatten().filter_map(|id| scenario.literal_from_id(id));
            for claim in claims
                .filter(|&claim| !self.facts.holds(claim) && !scenario.facts[claim.fact].opinion)
                .collect::<Vec<_>>()
            {
                let (said, truth) = (describe(&scenario, claim), describe(&scenario, self.facts.value(claim.fact)));
                let text = format!("Was understood to report what was not so: {said}. In fact: {truth}");
                self.emit(EventKind::Flag { who: self.id(who), topic: acts::REPORT.into(), text });
            }
        }
    }
}
