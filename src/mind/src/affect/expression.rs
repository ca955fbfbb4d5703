//! How much of what is felt is shown, and what that does to body and voice.

use protocol::{Demeanour, Prosody};
use scenario::{Emotion, EntityId, Keyword};

use super::{Feeling, mood};
use crate::Mind;

/// Anything fainter does not show.
const SHOWS_FROM: f32 = 0.25;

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
        self.affect
            .feelings
            .iter()
            .map(as_shown)
            .filter(|it| salience(it) >= SHOWS_FROM)
            .max_by(|a, b| salience(a).total_cmp(&salience(b)))
    }

    /// The mood, with the shown feeling laid over it.
    fn bearing(&self, shown: Option<&Feeling>) -> glam::Vec3 {
        let mood = mood::vector(self.affect.mood) * 0.4;
        shown.map_or(mood, |shown| mood + mood::point(shown.emotion) * shown.intensity)
    }

    /// As the trainee would see it.
    pub fn demeanour(&self) -> Demeanour {
        let (shown, personality) = (self.shown(self.scenario.trainee), &self.role().personality);
        let [pleasure, arousal, dominance] = self.bearing(shown.as_ref()).into();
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
        let [pleasure, arousal, dominance] = self.bearing(shown).into();
        Prosody {
            haste: 0.25 * arousal,
            pitch_semitones: 3.0 * arousal - dominance,
            tremor: (-pleasure).min(-dominance).clamp(0.0, 1.0),
            ..Prosody::default()
        }
    }
}
