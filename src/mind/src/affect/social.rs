//! What other people's words and feelings do to a mind.

use language::acts;
use protocol::{Act, Id};
use scenario::{Emotion, EntityId};

use super::concern::Fate;
use super::{Feeling, Occasion, Stake, faded};
use crate::Mind;

/// Each repeat of a social act does this much of what the one before did.
const WEARS_OFF: f32 = 0.6;

impl Mind {
    /// Any act that is heard, whether or not it is meant for this mind.
    pub(crate) fn react(&mut self, act: &Act, speaker: EntityId, is_for_me: bool) {
        self.appraise_talk(act, speaker);
        let question = act.topic.as_ref().and_then(|topic| self.scenario.questions.find(topic));
        if let Some(question) = question.filter(|_| is_for_me && act.act == acts::ASK) {
            self.affect.focus = (self.scenario.questions[question].facts.clone(), self.now);
        }
        let is_social =
            [acts::REASSURE, acts::APOLOGIZE, acts::PRAISE, acts::THANK, acts::REPRIMAND].contains(&act.act.as_str());
        if is_for_me && is_social {
            self.take_personally(&act.act, speaker);
            self.affect.is_outdated = true;
            // The reply is chosen in the light of it.
            self.feel();
        }
    }

    fn take_personally(&mut self, act: &Id, speaker: EntityId) {
        let times = self.affect.courtesies.entry((speaker, act.clone())).or_default();
        let force = libm::powf(WEARS_OFF, std::mem::replace(times, *times + 1) as f32);
        let feeling = |emotion, intensity| Feeling {
            emotion,
            intensity,
            stake: Stake::Standing,
            occasion: Occasion::Named(act.clone()),
            person: speaker,
        };
        let agreeableness = self.role().personality.agreeableness;
        let goodwill = match act.as_str() {
            acts::REASSURE => {
                self.trust(speaker, force);
                self.affect
                    .passing
                    .iter_mut()
                    .filter(|it| it.feeling.emotion == Emotion::Fear)
                    .for_each(|it| it.feeling.intensity *= 1.0 - 0.6 * force);
                0.15 * force
            }
            acts::APOLOGIZE => {
                let left = 1.0 - force * (0.55 + 0.25 * agreeableness);
                self.affect
                    .concerns
                    .iter_mut()
                    .filter(|it| it.culprit() == Some(speaker))
                    .for_each(|it| it.blame *= left);
                let at_speaker = self
                    .affect
                    .passing
                    .iter_mut()
                    .filter(|it| it.feeling.person == speaker && !it.feeling.emotion.is_pleasant());
                at_speaker.for_each(|it| it.feeling.intensity *= left);
                0.25 * force
            }
            acts::PRAISE => {
                self.stir(feeling(Emotion::Joy, 0.5 * force), 30.0);
                0.2 * force
            }
            acts::THANK => 0.1 * force,
            // A rebuke does not wear off. The agreeable take it to heart, and the rest resent it.
            _ => {
                self.stir(feeling(if agreeableness > 0.0 { Emotion::Guilt } else { Emotion::Anger }, 0.6), 40.0);
                -0.25
            }
        };
        self.affect.shift_regard(speaker, goodwill);
    }

    /// Takes someone's word that all will be well. It comforts as far as they are trusted, and they are held to it.
    pub(crate) fn trust(&mut self, promiser: EntityId, force: f32) {
        let comfort = force * (0.55 + 0.45 * self.affect.regard(promiser));
        for concern in &mut self.affect.concerns {
            let is_final = concern.fate == Fate::Lost && concern.serves.is_none();
            if !is_final && (concern.fate != Fate::Held || concern.serves.is_some()) {
                concern.comfort =
                    (comfort.max(concern.comfort.0 * faded(self.now - concern.comfort.1, 90.0)), self.now);
                concern.promised_by = Some(promiser);
            }
        }
        self.affect
            .threats
            .iter_mut()
            .filter(|threat| threat.by == promiser)
            .for_each(|threat| threat.likelihood *= 1.0 - comfort);
        self.affect.is_outdated = true;
    }

    /// A feeling that someone shows is caught by those who think well of them.
    pub(crate) fn catch(&mut self, shown: &Feeling, from: EntityId) {
        let sympathy = self.affect.regard(from) * (1.0 - 0.4 * self.role().personality.stability);
        if sympathy >= 0.5 && shown.person != self.me {
            self.stir(Feeling { intensity: shown.intensity * sympathy.min(1.0), ..shown.clone() }, 35.0);
            self.affect.passing.last_mut().into_iter().for_each(|passing| passing.caught_from = Some(from));
        }
    }
}
