/// How a simulated trainee goes about an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Temperament {
    /// Asks what to do, and does it. With no advice to be had, picks from the menu or tries what is left.
    Obedient,
    /// Picks an ending, and works back from its condition to something that can be done now.
    Purposeful,
    /// Follows one of the author's scripts for some way, and then goes on as any of the others would.
    Rehearsed,
    /// Orders or does whatever is not done yet, and overrules objections.
    Eager,
    /// Asks people things, and tries to set off one cue or move after another.
    Curious,
    /// Says and does anything, interrupts, and has an instructor who fires cues.
    Random,
    /// Turns proposals down, and calls work off.
    Contrary,
    Silent,
}

impl Temperament {
    /// They take turns by the seed. Silent runs differ little from each other, so there are few of them.
    pub const ROTA: [Self; 20] = {
        use Temperament::{Contrary, Curious, Eager, Obedient, Purposeful, Random, Rehearsed, Silent};
        [
            Obedient, Purposeful, Eager, Curious, Random, Contrary, Silent, Rehearsed, Purposeful, Curious, Rehearsed,
            Random, Obedient, Purposeful, Rehearsed, Eager, Curious, Contrary, Purposeful, Rehearsed,
        ]
    };

    pub fn of_seed(seed: u64) -> Self {
        Self::ROTA[(seed % Self::ROTA.len() as u64) as usize]
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Obedient => "obedient",
            Self::Purposeful => "purposeful",
            Self::Rehearsed => "rehearsed",
            Self::Eager => "eager",
            Self::Curious => "curious",
            Self::Random => "random",
            Self::Contrary => "contrary",
            Self::Silent => "silent",
        }
    }
}
