//! How much of what is felt is shown, and what that does to body and voice.

use protocol::{Demeanour, Prosody, Time};
use scenario::{Emotion, EntityId, Keyword, Vocal};

use super::{Feeling, mood};
use crate::Mind;

/// Anything fainter does not show.
const SHOWS_FROM: f32 = 0.25;
const GASPS_FROM: f32 = 0.3;
const SIGHS_FROM: f32 = 0.2;
const SOBS_FROM: f32 = 0.6;
/// A gasp comes at once, or not at all.
const GASPS_WITHIN: Time = Time::from_millis(500);
/// Between sobs in the deepest distress. At the least that makes anyone sob, it is about twice as long.
const BETWEEN_SOBS_S: f32 = 24.0;

impl Mind {
    pub(crate) fn is_under(&self, other: EntityId) -> bool {
        std::iter::successors(self.role().leader, |&who| self.scenario.role(who)?.leader).any(|who| who == other)
    }

    /// Before a superior, the dutiful and the steady keep their troubles to themselves.
    fn shown_share(&self, emotion: Emotion, audience: EntityId) -> f32 {
        let personality = &self.role().personality;
        let composure = (0.3 + 0.3 * personality.conscientiousness + 0.5 * personality.stability).clamp(0.0, 0.9);
        if self.is_under(audience) && !emotion.is_pleasant() { 1.0 - composure } else { 1.0 }
    }

    pub(crate) fn shows(&self, emotion: Emotion, audience: EntityId) -> f32 {
        self.affect.intensity(emotion) * self.shown_share(emotion, audience)
    }

    /// The feeling that shows most, at the strength at which it shows. Anger outshows the rest, and hope is quiet.
    pub(crate) fn shown(&self, audience: EntityId) -> Option<Feeling> {
        let as_shown =
            |it: &Feeling| Feeling { intensity: it.intensity * self.shown_share(it.emotion, audience), ..it.clone() };
        let salience = |it: &Feeling| match it.emotion {
            Emotion::Anger => it.intensity * 1.6,
            Emotion::Hope => it.intensity * 0.6,
            _ => it.intensity,
        };
        // Someone who hides a greater trouble looks composed, and not glad.
        let troubles = self.affect.feelings.iter().filter(|it| !it.emotion.is_pleasant());
        let worst = troubles.map(|it| it.intensity).fold(0.0, f32::max);
        self.affect
            .feelings
            .iter()
            .filter(|it| it.emotion != Emotion::Joy || it.intensity > worst)
            .map(as_shown)
            .filter(|it| salience(it) >= SHOWS_FROM)
            .max_by(|a, b| salience(a).total_cmp(&salience(b)))
    }

    /// The mood, with the shown feeling laid over it.
    fn bearing(&self, shown: Option<(Emotion, f32)>) -> glam::Vec3 {
        let mood = mood::vector(self.affect.mood) * 0.4;
        shown.map_or(mood, |(emotion, intensity)| mood + mood::point(emotion) * intensity)
    }

    /// As the trainee would see it.
    pub fn demeanour(&self) -> Demeanour {
        let (shown, personality) = (self.shown(self.scenario.lead), &self.role().personality);
        let [pleasure, arousal, dominance] = self.bearing(shown.as_ref().map(|it| (it.emotion, it.intensity))).into();
        // Rounded, so that a recording does not change with every tick.
        let unit = |amount: f32| (amount.clamp(0.0, 1.0) * 20.0).round() / 20.0;
        Demeanour {
            emotion: shown.as_ref().map(|shown| shown.emotion.word().into()),
            intensity: unit(shown.map_or(0.0, |shown| shown.intensity)),
            tension: unit(arousal - pleasure * 0.5),
            energy: unit(0.5 + 0.6 * arousal),
            slump: unit(-dominance - 0.5 * arousal.max(0.0)),
            size: unit(0.5 + 0.35 * personality.extraversion + 0.1 * personality.openness),
            pace: unit(0.5 + 0.25 * personality.extraversion - 0.2 * personality.stability),
            directness: unit(0.5 + 0.25 * personality.conscientiousness - 0.25 * personality.agreeableness),
            impatience: unit(self.impatience()),
        }
    }

    pub(crate) fn prosody(&self, shown: Option<&Feeling>) -> Prosody {
        self.prosody_showing(shown.map(|shown| (shown.emotion, shown.intensity)))
    }

    /// How the mind would sound in its present mood, showing this emotion this strongly.
    pub fn prosody_showing(&self, shown: Option<(Emotion, f32)>) -> Prosody {
        let [pleasure, arousal, dominance] = self.bearing(shown).into();
        Prosody {
            haste: 0.25 * arousal + 0.1 * dominance.min(0.0),
            pitch_semitones: 4.0 * arousal + pleasure.max(0.0) * 2.0 - dominance * arousal.max(0.0) * 4.0,
            tremor: (1.6 * (-pleasure).min(-dominance)).clamp(0.0, 1.0),
            tension: (1.1 * arousal + 0.9 * dominance - 0.6 * pleasure.max(0.0)).clamp(-1.0, 1.0),
            liveliness: (0.9 * arousal + 0.6 * pleasure + 0.6 * dominance).clamp(-1.0, 1.0),
            command: 0.0,
        }
    }

    /// The sound that the mind's feelings would have it make now. Asking counts as making it.
    pub fn take_vocal_urge(&mut self) -> Option<Vocal> {
        if self.played {
            return None;
        }
        let shows = |emotion| self.shows(emotion, self.scenario.lead);
        let (fear, distress) = (shows(Emotion::Fear), shows(Emotion::Distress));
        let would_sigh = shows(Emotion::Relief).max(shows(Emotion::Disappointment)) >= SIGHS_FROM;
        let is_new_sigh = !std::mem::replace(&mut self.voice.has_sighed, would_sigh) && would_sigh;
        let is_rested = self.now >= self.voice.sobs_next;
        let would_sob = distress.max(0.9 * fear) >= SOBS_FROM && self.role().personality.stability < 0.0;
        let sound =
            if fear >= GASPS_FROM && self.startled_since(self.voice.gasped_at.max(self.now - GASPS_WITHIN)).is_some() {
                self.voice.gasped_at = self.now;
                Vocal::Gasp
            } else if would_sob {
                is_rested.then_some(Vocal::Sob)?
            } else {
                is_new_sigh.then_some(Vocal::Sigh)?
            };
        let rest_s = BETWEEN_SOBS_S * (1.0 + 2.5 * (1.0 - distress.max(0.9 * fear).max(SOBS_FROM)));
        self.voice.sobs_next = self.now + Time::from_seconds(rest_s.into());
        Some(sound)
    }
}
