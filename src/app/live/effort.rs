//! How hard the trainee is speaking, from the level of each utterance.

use std::collections::VecDeque;

use acoustics::speech_level_db;
use protocol::Effort;

/// Older utterances are forgotten, so that no mistake lasts and a microphone that has moved is followed.
const REMEMBERED: usize = 40;
/// One utterance in this many may be a mutter, and one in this many must be at normal effort.
const ONE_IN: usize = 5;
/// Normal speech wanders over about this range, which stops short of a raised voice.
const NORMAL_RANGE_DB: f32 = 5.0;

/// Levels are relative to the microphone's full scale.
pub struct EffortGauge {
    fixed_normal_db: Option<f32>,
    recent_db: VecDeque<f32>,
}

impl EffortGauge {
    /// Without a level for normal speech, it learns one.
    pub fn new(fixed_normal_db: Option<f32>) -> Self {
        Self { fixed_normal_db, recent_db: VecDeque::new() }
    }

    pub fn forget(&mut self) {
        self.recent_db.clear();
    }

    /// Gives the effort whose level is nearest.
    pub fn judge(&mut self, level_db: f32) -> Effort {
        let normal_db = self.fixed_normal_db.unwrap_or_else(|| self.learn(level_db));
        let at_one_metre_db = level_db - normal_db + speech_level_db(Effort::Normal);
        let miss_db = |effort| (speech_level_db(effort) - at_one_metre_db).abs();
        let nearer = |best, other| if miss_db(other) < miss_db(best) { other } else { best };
        [Effort::Raised, Effort::Loud, Effort::Shout].into_iter().fold(Effort::Normal, nearer)
    }

    /// Normal is the quietest way in which the trainee often speaks. An average would creep up under shouting.
    fn learn(&mut self, level_db: f32) -> f32 {
        if self.recent_db.len() == REMEMBERED {
            self.recent_db.pop_front();
        }
        self.recent_db.push_back(level_db);
        let mut levels_db = Vec::from(self.recent_db.clone());
        levels_db.sort_by(f32::total_cmp);
        let quiet_db = levels_db[levels_db.len() / ONE_IN];
        levels_db.retain(|other_db| (other_db - quiet_db).abs() <= NORMAL_RANGE_DB);
        levels_db.get(levels_db.len().saturating_sub(1) / 2).copied().unwrap_or(quiet_db)
    }
}

#[cfg(test)]
mod tests {
    use protocol::Effort::{Loud, Normal, Raised, Shout};

    use super::*;

    fn after(levels_db: &[f32]) -> EffortGauge {
        let mut gauge = EffortGauge::new(None);
        for &level_db in levels_db {
            gauge.judge(level_db);
        }
        gauge
    }

    #[track_caller]
    fn assert_takes_for_normal(mut gauge: EffortGauge, normal_db: f32) {
        let efforts = [0.0, 6.0, 12.5, 20.0, 35.0, -15.0].map(|above_db| gauge.judge(normal_db + above_db));
        assert_eq!(efforts, [Normal, Raised, Loud, Shout, Shout, Normal]);
    }

    #[test]
    fn efforts_are_told_apart_at_any_gain_although_normal_speech_wanders() {
        for normal_db in [-55.0, -25.0] {
            let mut gauge = EffortGauge::new(None);
            for wander_db in [0.0, -2.0, 1.0, 2.0, -1.0, 0.5, -2.0, 2.0].repeat(10) {
                assert_eq!(gauge.judge(normal_db + wander_db), Normal);
            }
            assert_takes_for_normal(gauge, normal_db);
        }
    }

    #[test]
    fn one_normal_line_undoes_a_shouted_first_one() {
        assert_eq!(after(&[-10.0, -30.0]).judge(-10.0), Shout);
    }

    #[test]
    fn a_muttered_first_line_is_outweighed_and_a_later_one_changes_nothing() {
        assert_eq!(after(&[-45.0, -30.0, -30.0, -30.0]).judge(-30.0), Normal);
        assert_takes_for_normal(after(&[-30.0, -30.0, -30.0, -30.0, -45.0]), -30.0);
    }

    #[test]
    fn thirty_shouts_in_a_row_are_all_shouts() {
        let mut gauge = after(&[-30.0; 10]);
        assert!((0..30).all(|_| gauge.judge(-10.0) == Shout));
    }

    #[test]
    fn it_recovers_from_endless_shouting_and_follows_a_change_of_gain() {
        assert_takes_for_normal(after(&[&[-10.0; 500][..], &[-30.0; 9]].concat()), -30.0);
        assert_takes_for_normal(after(&[&[-50.0; 500][..], &[-30.0; 32]].concat()), -30.0);
    }

    #[test]
    fn a_fixed_level_holds_from_the_first_line_and_never_moves() {
        let mut gauge = EffortGauge::new(Some(-30.0));
        assert!((0..100).all(|_| gauge.judge(-10.0) == Shout));
        assert_takes_for_normal(gauge, -30.0);
    }
}
