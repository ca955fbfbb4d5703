//! How a character gets a line across: by speaking up, by radio, by stepping closer, or by waiting.

use acoustics::UNDERSTOOD_WHOLE;
use mind::Line;
use protocol::{Effort, Time};
use scenario::{Action, Condition, Destination, Emotion, EntityId, Step, Urgency};

use super::reach::EARSHOT;
use crate::Exercise;
use crate::routine::Routine;

/// A speaker aims for this index at the addressee, and shouts for anything that would be understood.
const COMFORTABLE: f32 = 0.58;
const JUST_ENOUGH: f32 = UNDERSTOOD_WHOLE + 0.03;
/// After this long a line is shouted whatever the noise.
const LONGEST_WAIT: Time = Time::from_secs(25);
const LONGEST_URGENT_WAIT: Time = Time::from_secs(2);
/// Noise that lasts this long is not passing.
const STEPS_CLOSER_AFTER: Time = Time::from_secs(4);
const STAYS_CLOSE: Time = Time::from_secs(10);
const NEAR_ENOUGH: f32 = 1.5;

impl Exercise {
    /// Gives nothing if not even a shout would carry.
    fn effort_for(&self, speaker: EntityId, line: &Line, radio: bool) -> Option<Effort> {
        if !self.motion.is_present(speaker) {
            return Some(Effort::Normal);
        }
        let least = match &line.feeling {
            Some(shown) if shown.emotion == Emotion::Anger && shown.intensity >= 0.5 => Effort::Loud,
            Some(shown) if !shown.emotion.is_pleasant() && shown.intensity >= 0.6 => Effort::Raised,
            _ => Effort::Normal,
        };
        let noises = self.noises(line.to.iter().copied(), speaker);
        let own_noise = self.noise_at(speaker, speaker);
        let carries = |effort: Effort, aim: f32| {
            noises.iter().all(|&(hearer, noise)| match radio {
                true => Self::over_radio(effort, own_noise, noise) >= aim,
                false => {
                    !self.motion.is_present(hearer)
                        || self.through_air(self.mouth(speaker, hearer), effort, hearer, noise) >= aim
                }
            })
        };
        let easy = [Effort::Normal, Effort::Raised, Effort::Loud]
            .into_iter()
            .find(|&it| it >= least && carries(it, COMFORTABLE));
        easy.or_else(|| carries(Effort::Shout, JUST_ENOUGH).then_some(Effort::Shout))
    }

    /// Whether everyone meant could be raised on the radio, and one of them is too far off to talk to.
    pub(super) fn is_better_by_radio(&self, speaker: EntityId, to: &[EntityId]) -> bool {
        let is_far =
            |&hearer: &EntityId| self.motion.position(speaker).distance(self.motion.position(hearer)) > EARSHOT;
        to.iter().all(|&hearer| self.net_between(speaker, hearer).is_some()) && to.iter().any(is_far)
    }

    /// The effort that would carry a line, and whether it takes the radio.
    pub(super) fn way_across(&self, speaker: EntityId, line: &Line, radio: bool) -> Option<(Effort, bool)> {
        let by = |radio| self.effort_for(speaker, line, radio).map(|effort| (effort, radio));
        by(radio).or_else(|| self.is_better_by_radio(speaker, &line.to).then(|| by(true))?)
    }

    /// Decides afresh, for a waiting line, how loudly it would be said now, or that it must wait.
    pub(super) fn judge_noise(&mut self, index: usize) {
        let speech = &self.floor.waiting[index];
        let (speaker, line, waited) = (speech.speaker, &speech.line, self.now - speech.queued);
        let way = self.way_across(speaker, line, speech.reach.radio);
        let patience = if line.urgency == Urgency::Urgent { LONGEST_URGENT_WAIT } else { LONGEST_WAIT };
        let (effort, radio) = way.unwrap_or((Effort::Shout, speech.reach.radio));
        let (must_wait, addressee) = (way.is_none() && waited < patience, line.to[0]);
        let reach = (effort != speech.reach.effort || radio != speech.reach.radio)
            .then(|| self.reach(speaker, &line.to, radio, effort));
        let speech = &mut self.floor.waiting[index];
        if let Some(reach) = reach {
            // Whether it has any sound was settled when it was queued.
            let audience = std::mem::take(&mut speech.reach.audience);
            speech.reach = super::Reach { audible: speech.reach.audible, audience, ..reach };
        }
        speech.drowned_since = must_wait.then(|| speech.drowned_since.unwrap_or(self.now));
        if speech.drowned_since.is_some_and(|since| self.now >= since + STEPS_CLOSER_AFTER) && !radio {
            self.step_closer(speaker, addressee);
        }
    }

    fn step_closer(&mut self, speaker: EntityId, addressee: EntityId) {
        let is_near = self.motion.position(speaker).distance(self.motion.position(addressee)) <= NEAR_ENOUGH;
        let is_alone = self.scenario.entities[speaker].bodies.len() == 1;
        if is_near || !is_alone || speaker == self.scenario.trainee || !self.is_at_leisure(speaker) {
            return;
        }
        let go = |to| Action::Go { to, speed: None, wait: true };
        let actions = [go(Destination::Entity(addressee)), Action::Wait(STAYS_CLOSE), go(Destination::Home)];
        let steps = actions.map(|action| Step { actor: None, action, only_if: Condition::Always });
        self.start_routine(Routine::errand(steps.into(), speaker));
    }
}
