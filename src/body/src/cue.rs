//! One behaviour of a BML block, while it plays.

use bml::{Behaviour, Kind, Mode};
use glam::Vec3;
use protocol::{Posture, Snapshot};
use stage::{Appearance, Stage};

use crate::expressions::{Expressions, Face};
use crate::lexicon::{Gesture, Lexicon};
use crate::motion::ramp;

/// Seconds in which an interrupted behaviour lets go.
const RETRACTION: f32 = 0.6;

pub(crate) struct Cue {
    pub block: u32,
    pub kind: Kind,
    /// Its sync points, as those of a gesture, in seconds from `origin`.
    times: [f32; 7],
    origin: f64,
    /// The least seconds that the part of the body needs to get there, or back.
    least: f32,
    /// When it was first known of, and when it was interrupted.
    seen: f32,
    pub cut: Option<f32>,
    pub now: f32,
    pub gesture: Option<&'static Gesture>,
    pub face: Option<Box<Face>>,
    /// Left and right, chosen as it starts.
    pub hands: Option<[bool; 2]>,
    /// In the world. It stays where it was if the target leaves.
    pub target: Option<Vec3>,
}

impl Cue {
    /// `behaviour` has its times from `origin`. Without `seen`, it has always been known of.
    pub fn new(block: u32, behaviour: Behaviour, origin: f64, seen: Option<f64>) -> Self {
        let (start, end) = (behaviour.start(), behaviour.end());
        let held = behaviour.held_times().unwrap_or([start, end, end, end]);
        let times = behaviour.stroke_times().unwrap_or([0, 1, 1, 1, 2, 2, 3].map(|index| held[index]));
        let (gesture, face, least) = match &behaviour.kind {
            Kind::Gesture { lexeme, .. } => {
                let gesture = Lexicon::built_in().find(lexeme);
                (gesture, None, gesture.map_or(0.4, |gesture| 0.7 * gesture.phases().preparation as f32))
            }
            Kind::Face(parts) | Kind::FaceShift(parts) => {
                (None, Some(Box::new(Expressions::built_in().of_parts(parts))), 0.12)
            }
            Kind::Head { .. } => (None, None, 0.15),
            _ => (None, None, 0.45),
        };
        let seen = seen.map_or(-1e3, |seen| (seen - origin) as f32);
        let (kind, times) = (behaviour.kind, times.map(|time| time as f32));
        Self { block, kind, times, origin, least, seen, cut: None, now: 0.0, gesture, face, hands: None, target: None }
    }

    pub fn set_time(&mut self, now: f64) {
        self.now = (now - self.origin) as f32;
    }

    /// From 0 to 1. Where the solver left less time than the body needs, it sets out early and comes back late.
    pub fn weight(&self) -> f32 {
        let [start, ready, _, stroke, _, relax, end] = self.times;
        let from = start.min(ready - self.least).max(self.seen);
        // The preparation runs on into the stroke, so the arm does not stop between them.
        let to = (0.5 * (ready + stroke)).max(from + self.least);
        let letting_go = self.cut.map_or(1.0, |cut| ramp(cut + RETRACTION, cut, self.now));
        let time = self.time();
        ramp(from, to, time) * ramp(end.max(relax + self.least), relax, time) * letting_go
    }

    /// An interrupted behaviour slows to a halt.
    fn time(&self) -> f32 {
        self.cut.map_or(self.now, |cut| cut + 0.1 * (1.0 - ((cut - self.now) / 0.1).exp()))
    }

    /// 0 as the stroke starts, 1 at the stroke and 2 as it ends.
    pub fn progress(&self) -> f32 {
        let [_, _, stroke_start, stroke, stroke_end, ..] = self.times;
        let natural = self.gesture.map(Gesture::phases);
        let [into, out] = natural.map_or([0.1; 2], |it| [it.stroke_in, it.stroke_out].map(|it| 0.7 * it as f32));
        let since = self.time() - stroke;
        let span = if since < 0.0 { (stroke - stroke_start).max(into) } else { (stroke_end - stroke).max(out) };
        (1.0 + since / span).clamp(0.0, 2.0)
    }

    /// Seconds from the stroke, from the start of the stroke to it, and from it to the stroke's end.
    pub fn about_stroke(&self) -> [f32; 3] {
        [self.time() - self.times[3], self.times[3] - self.times[2], self.times[4] - self.times[3]]
    }

    /// For what springs move: whether they should be making for it, if they need `lead` seconds to arrive.
    pub fn is_wanted(&self, lead: f32) -> bool {
        self.cut.is_none() && self.now >= self.times[0].max(self.times[1] - lead) && self.now < self.times[5]
    }

    pub fn has_started(&self) -> bool {
        self.cut.is_none() && self.now >= self.times[0]
    }

    pub fn is_over(&self) -> bool {
        self.now > self.cut.map_or(self.times[6] + self.least, |cut| cut + RETRACTION)
    }

    /// The hands that it takes, of those that are free. `nearer` is the side of its target.
    pub fn choose_hands(&self, free: [bool; 2], nearer: usize) -> [bool; 2] {
        let (asked, forms) = match (&self.kind, self.gesture) {
            (Kind::Gesture { mode, .. }, Some(gesture)) => (*mode, gesture.modes()),
            (Kind::Pointing { mode: Some(Mode::Head), .. }, _) => return [false; 2],
            (Kind::Pointing { mode, .. }, _) if nearer == 0 => {
                (*mode, &[Mode::LeftHand, Mode::RightHand, Mode::BothHands][..])
            }
            (Kind::Pointing { mode, .. }, _) => (*mode, &[Mode::RightHand, Mode::LeftHand, Mode::BothHands][..]),
            _ => return [false; 2],
        };
        let wanted = asked.filter(|mode| forms.contains(mode)).into_iter().chain(forms.iter().copied());
        let mut hands = wanted.map(|mode| [mode != Mode::RightHand, mode != Mode::LeftHand]);
        hands.find(|hands| (0..2).all(|side| free[side] || !hands[side])).unwrap_or_default()
    }
}

/// The point that a BML target stands for: the trainee's head, a person's head, a thing or a place.
pub(crate) fn locate(target: &str, stage: &Stage, snapshot: &Snapshot) -> Option<Vec3> {
    if target == "viewer" {
        return Some(snapshot.head().position);
    }
    let Some(body) = snapshot.bodies.iter().find(|body| body.id == target) else {
        return stage.places.get(target).map(|place| place.position + Vec3::Y);
    };
    let height = match (stage.appearances.get(target), body.posture) {
        (Some(Appearance::Person(look)), Posture::Standing) => 0.94 * look.height,
        (Some(Appearance::Person(look)), Posture::Kneeling) => 0.66 * look.height,
        (Some(Appearance::Person(look)), Posture::Sitting) => 0.45 * look.height,
        (Some(Appearance::Person(_)), Posture::Lying) => 0.2,
        _ => 1.0,
    };
    Some(body.position + Vec3::Y * height)
}
