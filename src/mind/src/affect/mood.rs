//! A slow mood, after Gebhard's ALMA: personality gives its resting point, and emotions pull it about.

use glam::Vec3;
use protocol::{Mood, Time};
use scenario::{Emotion, Personality};

use super::{Feeling, faded};

const PULL_HALF_LIFE_S: f32 = 45.0;
const RETURN_HALF_LIFE_S: f32 = 120.0;

pub fn at_rest(personality: &Personality) -> Mood {
    let Personality { openness: o, conscientiousness: c, extraversion: e, agreeableness: a, stability: s } =
        *personality;
    Mood {
        pleasure: 0.21 * e + 0.59 * a + 0.19 * s,
        arousal: 0.15 * o + 0.30 * a - 0.57 * s,
        dominance: 0.25 * o + 0.17 * c + 0.60 * e - 0.32 * a,
    }
}

/// Pleasure, arousal and dominance.
pub fn point(emotion: Emotion) -> Vec3 {
    Vec3::from(match emotion {
        Emotion::Hope => [0.2, 0.2, -0.1],
        Emotion::Joy => [0.4, 0.2, 0.1],
        Emotion::Relief => [0.2, -0.3, 0.4],
        Emotion::Gratitude => [0.4, 0.2, -0.3],
        Emotion::Fear => [-0.64, 0.6, -0.43],
        Emotion::Distress => [-0.4, -0.2, -0.5],
        Emotion::Disappointment => [-0.3, 0.1, -0.4],
        Emotion::Guilt => [-0.3, 0.1, -0.6],
        Emotion::Anger => [-0.51, 0.59, 0.25],
    })
}

pub fn vector(mood: Mood) -> Vec3 {
    Vec3::new(mood.pleasure, mood.arousal, mood.dominance)
}

pub fn of_vector(mood: Vec3) -> Mood {
    let [pleasure, arousal, dominance] = mood.clamp(Vec3::NEG_ONE, Vec3::ONE).into();
    Mood { pleasure, arousal, dominance }
}

/// `feelings` has the strongest first.
pub fn drifted(mood: Mood, personality: &Personality, feelings: &[Feeling], elapsed: Time) -> Mood {
    let mut mood = vector(mood).lerp(vector(at_rest(personality)), 1.0 - faded(elapsed, RETURN_HALF_LIFE_S));
    if let Some(strongest) = feelings.first() {
        let total: f32 = feelings.iter().map(|feeling| feeling.intensity).sum();
        let centre = feelings.iter().map(|feeling| point(feeling.emotion) * feeling.intensity).sum::<Vec3>() / total;
        mood = mood.lerp(centre, strongest.intensity * (1.0 - faded(elapsed, PULL_HALF_LIFE_S)));
    }
    of_vector(mood)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rests_where_the_worked_example_does_and_returns_there() {
        let personality = Personality {
            openness: 0.4,
            conscientiousness: 0.8,
            extraversion: 0.6,
            agreeableness: 0.3,
            stability: 0.4,
        };
        let rest = Vec3::new(0.38, -0.08, 0.5);
        assert!(vector(at_rest(&personality)).abs_diff_eq(rest, 0.006));
        let after = |seconds| vector(drifted(Mood::default(), &personality, &[], Time::from_secs(seconds)));
        assert!(after(120).abs_diff_eq(rest / 2.0, 0.006) && after(1200).abs_diff_eq(rest, 0.006));
    }
}
