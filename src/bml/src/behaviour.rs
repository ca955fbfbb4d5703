//! A solved behaviour: what to do, and when.

use std::borrow::Cow;

use crate::{BodyPart, Direction, Influence, Mode, Side, Stance};

#[derive(Clone, Debug, PartialEq)]
pub struct Behaviour {
    pub id: String,
    pub kind: Kind,
    /// Every sync point of its kind, in order, from `start` to `end`. Times never fall, but may be equal.
    pub syncs: Vec<SyncPoint>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyncPoint {
    pub id: Cow<'static, str>,
    pub time: f64,
}

/// Lexemes are in [canonical](crate::canonical_lexeme) form, and amounts lie in 0..=1. Where `mode` is `None`, the
/// body chooses. A shift changes the resting state: it moves from `start` to `end`, and then stays.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Sync points: start, the marks, end. `marks` holds the byte of `text` at which each mark stands.
    Speech {
        text: String,
        marks: Vec<usize>,
    },
    /// Sync points: start, ready, strokeStart, stroke, strokeEnd, relax, end.
    Gesture {
        lexeme: String,
        mode: Option<Mode>,
        amount: f32,
    },
    /// The sync points of a gesture.
    Pointing {
        target: String,
        mode: Option<Mode>,
    },
    /// The sync points of a gesture. All the repetitions lie between strokeStart and strokeEnd.
    Head {
        lexeme: String,
        repetition: u32,
        amount: f32,
    },
    HeadDirectionShift {
        target: String,
    },
    /// Sync points: start, ready, relax, end.
    Gaze(Gaze),
    GazeShift(Gaze),
    /// From `faceLexeme`, `faceFacs` or `face`. Sync points: start, attackPeak, relax, end.
    Face(Vec<FacePart>),
    FaceShift(Vec<FacePart>),
    /// Sync points: start, ready, relax, end.
    Posture(Posture),
    PostureShift(Posture),
    Locomotion {
        target: String,
        manner: Option<String>,
    },
    Wait {
        seconds: Option<f64>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gaze {
    pub target: String,
    pub influence: Option<Influence>,
    pub offset_deg: f32,
    pub offset_direction: Direction,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FacePart {
    Lexeme {
        lexeme: String,
        amount: f32,
    },
    /// An action unit of the Facial Action Coding System.
    ActionUnit {
        unit: u8,
        side: Side,
        amount: f32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Posture {
    pub stance: Option<Stance>,
    /// Each with its lexeme, such as `ARMS_CROSSED`.
    pub poses: Vec<(BodyPart, String)>,
}

impl Behaviour {
    /// The time of a sync point, by its name in BML.
    pub fn time(&self, sync: &str) -> Option<f64> {
        self.syncs.iter().find(|point| point.id == sync).map(|point| point.time)
    }

    pub fn start(&self) -> f64 {
        self.syncs.first().map_or(0.0, |point| point.time)
    }

    pub fn end(&self) -> f64 {
        self.syncs.last().map_or(0.0, |point| point.time)
    }

    /// Start, ready, strokeStart, stroke, strokeEnd, relax and end, for a gesture, pointing or head movement.
    pub fn stroke_times(&self) -> Option<[f64; 7]> {
        matches!(self.kind, Kind::Gesture { .. } | Kind::Pointing { .. } | Kind::Head { .. })
            .then(|| self.times())
            .flatten()
    }

    /// Start, ready (or attackPeak), relax and end, for a gaze, face or posture that is not a shift.
    pub fn held_times(&self) -> Option<[f64; 4]> {
        matches!(self.kind, Kind::Gaze(_) | Kind::Face(_) | Kind::Posture(_)).then(|| self.times()).flatten()
    }

    fn times<const COUNT: usize>(&self) -> Option<[f64; COUNT]> {
        (self.syncs.len() == COUNT).then(|| std::array::from_fn(|index| self.syncs[index].time))
    }
}

impl Kind {
    pub fn target(&self) -> Option<&str> {
        match self {
            Self::Pointing { target, .. } | Self::HeadDirectionShift { target } | Self::Locomotion { target, .. } => {
                Some(target)
            }
            Self::Gaze(gaze) | Self::GazeShift(gaze) => Some(&gaze.target),
            _ => None,
        }
    }

    /// Whether it changes the resting state, and so outlasts its end.
    pub fn is_shift(&self) -> bool {
        matches!(
            self,
            Self::GazeShift(_) | Self::FaceShift(_) | Self::PostureShift(_) | Self::HeadDirectionShift { .. }
        )
    }

    /// The sync points that every behaviour of this kind has.
    pub(crate) fn standard_syncs(&self) -> &'static [&'static str] {
        match self {
            Self::Gesture { .. } | Self::Pointing { .. } | Self::Head { .. } => {
                &["start", "ready", "strokeStart", "stroke", "strokeEnd", "relax", "end"]
            }
            Self::Gaze(_) | Self::Posture(_) => &["start", "ready", "relax", "end"],
            Self::Face(_) => &["start", "attackPeak", "relax", "end"],
            _ => &["start", "end"],
        }
    }
}
