//! Why a feeling has changed, and above all why it has grown weaker.

use language::acts;
use protocol::Time;
use scenario::Emotion;

use super::Feeling;
use super::account::strategy_words;
use super::concern::Fate;
use crate::Mind;
use crate::account::account;

/// A feeling that eases this soon after comfort or coping is put down to that.
const TAKES_EFFECT_IN: Time = Time::from_millis(1500);

impl Mind {
    /// `before` is the intensity that was last reported.
    pub(super) fn account_for_change(&self, feeling: &Feeling, before: Option<f32>) -> Vec<String> {
        let (me, state) = (self.name_of(self.me), self.state_words(feeling));
        if before.is_none_or(|before| feeling.intensity > before) {
            return account(self.tell_feeling(feeling));
        }
        let change = match feeling.intensity > 0.0 {
            true => format!("{me} feels less {state} than before"),
            false => format!("{me} no longer feels {state}"),
        };
        let goal = self.concern_of(feeling).map(|concern| self.tell_stake(concern)).unwrap_or_default();
        account([change, self.easing_words(feeling)].into_iter().chain(goal))
    }

    fn easing_words(&self, feeling: &Feeling) -> String {
        let (me, fading) = (self.pronoun(), "nothing has happened to keep the feeling up, and it fades with time");
        let Some(concern) = self.concern_of(feeling) else { return fading.into() };
        let is_prospect = matches!(feeling.emotion, Emotion::Hope | Emotion::Fear);
        let is_fresh = |since: Time| self.now < since + TAKES_EFFECT_IN;
        let has_apology = self.affect.courtesies.contains_key(&(feeling.person, acts::APOLOGIZE.into()));
        match (concern.fate, feeling.emotion, concern.promised_by, concern.tried.last()) {
            (_, Emotion::Joy | Emotion::Relief | Emotion::Gratitude | Emotion::Disappointment, ..) => fading.into(),
            (Fate::Lost, ..) if is_prospect => format!(
                "the matter is settled, since {}",
                self.occasion_words(&concern.feeling(Emotion::Distress, 0.0))
            ),
            (Fate::Held | Fate::Spent, ..) => format!("as far as {me} knows, nothing now stands in the way"),
            (_, Emotion::Hope, ..) => {
                let fear =
                    self.affect.feelings.iter().find(|it| it.emotion == Emotion::Fear && it.stake == feeling.stake);
                fear.map_or(fading.into(), |fear| self.occasion_words(fear))
            }
            (_, Emotion::Anger, ..) if has_apology => format!("{} has apologised", self.name_of(feeling.person)),
            (_, _, Some(who), _) if is_fresh(concern.comfort.1) => {
                format!("{} has promised that all will be well", self.name_of(who))
            }
            (.., Some(&strategy)) if concern.coped_at.is_some_and(is_fresh) => {
                format!("{me} has coped by {}", strategy_words(strategy).0)
            }
            (Fate::Open(_), ..) => {
                format!("the prospects are better: {}", self.occasion_words(&concern.feeling(Emotion::Hope, 0.0)))
            }
            _ => fading.into(),
        }
    }
}
