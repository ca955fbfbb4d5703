use crate::keyword::keywords;

/// The Big Five, each from −1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Personality {
    pub openness: f32,
    pub conscientiousness: f32,
    pub extraversion: f32,
    pub agreeableness: f32,
    pub stability: f32,
}

keywords!(Trait "trait" {
    Openness "openness",
    Conscientiousness "conscientiousness",
    Extraversion "extraversion",
    Agreeableness "agreeableness",
    Stability "stability",
});

impl Personality {
    pub fn get(mut self, which: Trait) -> f32 {
        *self.amount(which)
    }

    pub fn set(&mut self, which: Trait, amount: f32) {
        *self.amount(which) = amount;
    }

    fn amount(&mut self, which: Trait) -> &mut f32 {
        match which {
            Trait::Openness => &mut self.openness,
            Trait::Conscientiousness => &mut self.conscientiousness,
            Trait::Extraversion => &mut self.extraversion,
            Trait::Agreeableness => &mut self.agreeableness,
            Trait::Stability => &mut self.stability,
        }
    }
}

keywords!(Emotion "emotion" {
    Hope "hope",
    Joy "joy",
    Relief "relief",
    Gratitude "gratitude",
    Fear "fear",
    Distress "distress",
    Disappointment "disappointment",
    Guilt "guilt",
    Anger "anger",
});

impl Emotion {
    pub fn is_pleasant(self) -> bool {
        self < Self::Fear
    }
}

keywords!(
    /// A way of coping with an emotion.
    Strategy "coping strategy" {
    Plan "plan",
    Act "act",
    SeekSupport "seek-support",
    MakeAmends "make-amends",
    ShiftBlame "shift-blame",
    WishfulThinking "wishful-thinking",
    Distancing "distancing",
    Resignation "resignation",
});

keywords!(
    /// How well something is seen.
    Detail "level of detail" {
    Low "low",
    Medium "medium",
    High "high",
});
