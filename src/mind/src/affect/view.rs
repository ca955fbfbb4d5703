//! Feelings as the instructor sees them. Amounts are rounded, so that a view stays equal while they only drift.

use protocol::{FeelingView, Mood};
use scenario::{Keyword, capitalised};

use super::account::strategy_words;
use super::{Feeling, mood};
use crate::{Mind, sentence};

const STEPS: f32 = 20.0;

impl Mind {
    pub(crate) fn mood_view(&self) -> Mood {
        // Adding zero turns −0 into 0.
        mood::of_vector((mood::vector(self.affect.mood) * STEPS).round() / STEPS + 0.0)
    }

    /// The strongest of each kind.
    pub(crate) fn feeling_views(&self) -> Vec<FeelingView> {
        let view = |feeling: &Feeling| FeelingView {
            emotion: feeling.emotion.word().into(),
            intensity: (feeling.intensity * STEPS).round() / STEPS,
            cause: sentence(&self.occasion_words(feeling)),
        };
        let mut views: Vec<FeelingView> =
            Self::all_emotions().filter_map(|emotion| self.affect.strongest(emotion)).map(view).collect();
        views.sort_by(|a, b| b.intensity.total_cmp(&a.intensity));
        views
    }

    /// For as long as the feeling lasts.
    pub(crate) fn coping_view(&self) -> Option<String> {
        let (strategy, feeling) = self.affect.strategy.zip(self.affect.coped_with.as_ref())?;
        let is_felt = self.affect.feelings.iter().any(|it| it.stake == feeling.stake && !it.emotion.is_pleasant());
        is_felt.then(|| format!("{}, against {}", capitalised(strategy_words(strategy).0), feeling.emotion.word()))
    }
}
