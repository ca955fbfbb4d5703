//! How a scenario's social acts move regard. After Heider's balance: kindness to a friend pleases, and to a foe galls.

use protocol::{Id, Time};
use scenario::{Emotion, EntityId, Social};

use super::{Feeling, Occasion, Stake};
use crate::Mind;

/// Each repeat of an act, between the same two, does this much of what the one before did.
const WEARS_OFF: f32 = 0.75;
/// What defending does, where nobody has attacked.
const NEEDLESS_DEFENCE: f32 = 0.5;
/// The shares of the target's change by which an onlooker who is wholly for them, and the speaker, are moved.
const ONLOOKER_S_SHARE: f32 = 0.8;
const SPEAKER_S_SHARE: f32 = 0.7;
/// Anyone thinks this much the less of an attacker, and the agreeable up to twice that.
const DISAPPROVAL: f32 = 0.12;
/// An onlooker whose regard falls by this much is angered.
const BRISTLES_FROM: f32 = 0.06;
const HURT_LASTS: Time = Time::from_secs(45);
const STING_HALF_LIFE_S: f32 = 35.0;

/// A social act, whoever it was between.
pub struct Treatment<'a> {
    pub act: &'a Id,
    pub social: Social,
    pub speaker: EntityId,
    pub target: EntityId,
    /// How often the speaker has done this to the target before.
    pub repeats: u32,
}

impl Mind {
    pub fn regard(&self, other: EntityId) -> f32 {
        self.affect.regard(other)
    }

    pub(crate) fn change_regard(&mut self, other: EntityId, change: f32) {
        if other != self.me && change != 0.0 {
            self.affect.shift_regard(other, change);
            self.affect.is_outdated = true;
        }
    }

    /// Who has lately attacked them, if nobody has stood by them since.
    pub(crate) fn attacker_of(&self, who: EntityId) -> Option<EntityId> {
        self.affect.attacked.get(&who).filter(|(_, at)| self.now < *at + HURT_LASTS).map(|(by, _)| *by)
    }

    pub(crate) fn latest_hurt(&self) -> Option<EntityId> {
        let hurt = self.affect.attacked.iter().filter(|(who, _)| **who != self.me && self.attacker_of(**who).is_some());
        hurt.max_by_key(|(_, (_, at))| *at).map(|(who, _)| *who)
    }

    pub(crate) fn weigh_treatment(&mut self, Treatment { act, social, speaker, target, repeats }: Treatment) {
        let attacker = self.attacker_of(target).filter(|&attacker| attacker != speaker);
        let is_needless = social.against < 0.0 && attacker.is_none();
        let force = libm::powf(WEARS_OFF, repeats as f32) * if is_needless { NEEDLESS_DEFENCE } else { 1.0 };
        let (goodwill, against) = (social.goodwill * force, social.against * force);
        let feeling = |emotion, intensity: f32| Feeling {
            emotion,
            intensity: intensity.min(1.0),
            stake: Stake::Standing,
            occasion: Occasion::Named(act.clone()),
            person: speaker,
        };
        if speaker == self.me {
            self.change_regard(target, goodwill * SPEAKER_S_SHARE);
            attacker.into_iter().for_each(|attacker| self.change_regard(attacker, against * SPEAKER_S_SHARE));
        } else if target == self.me {
            // An attack from a friend cuts deeper.
            self.change_regard(speaker, goodwill + goodwill.min(0.0) * self.regard(speaker).max(0.0));
            let stings =
                self.affect.passing.iter_mut().filter(|it| social.soothes && !it.feeling.emotion.is_pleasant());
            stings.for_each(|it| it.feeling.intensity *= 1.0 - 0.7 * force);
            if let Some(emotion) = social.stirs {
                self.stir(feeling(emotion, 0.3 + goodwill.abs()), STING_HALF_LIFE_S);
            }
        } else {
            let disapproval = DISAPPROVAL * (1.0 + self.role().personality.agreeableness) * goodwill.min(0.0);
            let for_the_target = goodwill * self.regard(target) * ONLOOKER_S_SHARE;
            let change = for_the_target + if attacker == Some(self.me) { against } else { 0.0 };
            self.change_regard(speaker, change + disapproval);
            if change <= -BRISTLES_FROM {
                self.stir(feeling(Emotion::Anger, 0.3 - change), STING_HALF_LIFE_S);
            }
        }
        if goodwill < 0.0 {
            self.affect.attacked.insert(target, (speaker, self.now));
        } else if social.soothes || against < 0.0 {
            self.affect.attacked.remove(&target);
        }
        // Any reply is chosen in the light of it.
        self.feel();
    }
}
