//! Plays the BML blocks that a snapshot lists for one person.

use std::f32::consts::TAU;

use bml::{BodyPart, Direction, Influence, Kind, Mode};
use glam::{Vec2, Vec3, vec2, vec3};
use protocol::{BodyState, Id, Posture, Snapshot};
use stage::Stage;

use crate::cue::{Cue, locate};
use crate::expressions::{BLANK, Face};
use crate::gait::Legs;
use crate::gaze::Sight;
use crate::lexicon::{Gesture, Lexicon};
use crate::motion::{Clock, Linear, ramp};
use crate::placement::Placement;

/// What BML asks of all but the gesturing arms, at one moment.
pub(crate) struct Directions {
    pub sight: Sight,
    /// Radians of pitch, yaw and roll.
    pub head: Vec3,
    pub face: Face,
    pub resting_face: Face,
    pub posture: Option<Posture>,
    pub crouch: f32,
    pub lean: f32,
    pub legs: Option<Legs>,
    pub held: [Option<&'static Gesture>; 2],
}

#[derive(Default)]
pub(crate) struct Performance {
    blocks: Vec<u32>,
    pub cues: Vec<Cue>,
    /// The latest shift of each kind. It lasts for as long as its block is listed.
    shifts: Vec<Cue>,
}

/// The seconds that one repetition takes, and its full swing in radians of pitch, yaw and roll.
pub(crate) fn head_movement(lexeme: &str) -> Option<(f64, Vec3)> {
    match lexeme {
        "NOD" => Some((0.45, vec3(-0.3, 0.0, 0.0))),
        "SHAKE" => Some((0.55, vec3(0.0, 0.3, 0.0))),
        "TILT" => Some((0.9, vec3(0.0, 0.0, 0.3))),
        "TOSS" => Some((0.5, vec3(0.25, 0.0, 0.0))),
        _ => None,
    }
}

/// Radians forward, for the poses that are not of the arms.
pub(crate) fn leaning(lexeme: &str) -> Option<f32> {
    match lexeme {
        "LEANING_FORWARD" => Some(0.22),
        "LEANING_BACKWARD" => Some(-0.12),
        "UPRIGHT" => Some(0.0),
        _ => None,
    }
}

impl Performance {
    /// Takes up new blocks, and lets go of those that are no longer listed.
    pub fn listen(&mut self, id: &Id, snapshot: &Snapshot, clock: &Clock) {
        let listed = || snapshot.blocks.iter().filter(|block| block.who == *id);
        let is_listed = |number: u32| listed().any(|block| block.number == number);
        for block in listed() {
            if self.blocks.contains(&block.number) {
                continue;
            }
            self.blocks.push(block.number);
            // Whoever sent the block has been given its warnings.
            let solved = bml::solve(&block.bml, 0.0, Lexicon::built_in()).block;
            let (origin, seen) = (block.started.seconds(), (!clock.afresh).then_some(clock.now));
            let mut behaviours = solved.map(|block| block.behaviours).unwrap_or_default();
            behaviours.sort_by(|a, b| a.start().total_cmp(&b.start()));
            self.cues.extend(behaviours.into_iter().map(|behaviour| Cue::new(block.number, behaviour, origin, seen)));
        }
        self.blocks.retain(|number| is_listed(*number));
        self.shifts.retain(|shift| self.blocks.contains(&shift.block));
        for cue in &mut self.cues {
            cue.set_time(clock.now);
            if !self.blocks.contains(&cue.block) {
                cue.cut.get_or_insert(cue.now);
            }
        }
    }

    pub fn direct(
        &mut self,
        state: &BodyState,
        stage: &Stage,
        snapshot: &Snapshot,
        placement: &Placement,
        clock: &Clock,
    ) -> Directions {
        for shift in self.cues.extract_if(.., |cue| cue.kind.is_shift() && cue.has_started()) {
            self.shifts.retain(|old| std::mem::discriminant(&old.kind) != std::mem::discriminant(&shift.kind));
            self.shifts.push(shift);
        }
        self.cues.retain(|cue| !cue.is_over());
        let mut all = Directions {
            sight: Sight { target: state.gaze.map(|point| placement.own(point)), ..Sight::default() },
            head: Vec3::ZERO,
            face: BLANK,
            resting_face: BLANK,
            posture: None,
            crouch: 0.0,
            lean: 0.0,
            legs: None,
            held: [None; 2],
        };
        for cue in self.shifts.iter_mut().chain(&mut self.cues) {
            let found = cue.kind.target().and_then(|target| locate(target, stage, snapshot));
            cue.target = match (cue.target, found) {
                // No spring moves a pointing arm, and its target may sit down all at once.
                (Some(was), Some(is)) if matches!(cue.kind, Kind::Pointing { .. }) => {
                    Some(was.lerp(is, 1.0 - (-12.0 * clock.step).exp()))
                }
                (was, is) => is.or(was),
            };
            all.add(cue, cue.target.map(|point| placement.own(point)));
        }
        all
    }
}

impl Directions {
    fn add(&mut self, cue: &Cue, target: Option<Vec3>) {
        let is_wanted = |lead| if cue.kind.is_shift() { cue.has_started() } else { cue.is_wanted(lead) };
        match &cue.kind {
            Kind::Gaze(gaze) | Kind::GazeShift(gaze) if target.is_some() && is_wanted(0.45) => {
                let offset = offset_of(gaze.offset_direction) * gaze.offset_deg.to_radians();
                let influence = gaze.influence.or(Some(Influence::Head));
                self.sight = Sight { target, offset, influence, ..self.sight };
            }
            Kind::HeadDirectionShift { .. } if is_wanted(0.0) => self.sight.facing = target,
            Kind::Pointing { mode: Some(Mode::Head), .. } if is_wanted(0.45) => self.sight.facing = target,
            Kind::Pointing { .. } if is_wanted(1.0) => {
                let side = cue.hands.and_then(|hands| hands.iter().rposition(|is_used| *is_used));
                self.sight.pointing = target.zip(side);
            }
            Kind::Head { lexeme, repetition, amount } => {
                let Some((natural, swing)) = head_movement(lexeme) else { return };
                let [since, before, after] = cue.about_stroke();
                let period = ((before + after) / (*repetition).max(1) as f32).max(0.6 * natural as f32);
                // The swing is at its fullest on the stroke. A shake goes both ways; the others go and come back.
                let wave = (TAU * since / period).cos();
                let wave = if swing.y == 0.0 { 0.5 + 0.5 * wave } else { wave };
                let (before, after) = (before.max(0.5 * period), after.max(0.5 * period));
                let within = ramp(-before - 0.15, -before + 0.15, since) * ramp(after + 0.15, after - 0.15, since);
                self.head += swing * (0.2 + 0.8 * amount) * wave * within * cue.weight();
            }
            Kind::Face(_) if let Some(face) = &cue.face => self.face = self.face.sum(1.0, **face, cue.weight()),
            Kind::FaceShift(_) if is_wanted(0.0) => self.resting_face = cue.face.as_deref().copied().unwrap_or(BLANK),
            Kind::Posture(posture) | Kind::PostureShift(posture) if is_wanted(0.9) => self.take(posture),
            _ => {}
        }
    }

    fn take(&mut self, posture: &bml::Posture) {
        if let Some(stance) = posture.stance {
            self.crouch = if stance == bml::Stance::Crouching { 0.8 } else { 0.0 };
            self.posture = Some(match stance {
                bml::Stance::Standing | bml::Stance::Crouching => Posture::Standing,
                bml::Stance::Sitting => Posture::Sitting,
                bml::Stance::Lying => Posture::Lying,
            });
        }
        for (part, lexeme) in &posture.poses {
            self.lean = leaning(lexeme).unwrap_or(self.lean);
            self.legs = Legs::named(lexeme).or(self.legs);
            let sides = match part {
                BodyPart::LeftArm => 0..1,
                BodyPart::RightArm => 1..2,
                _ => 0..2,
            };
            sides.for_each(|side| self.held[side] = Lexicon::built_in().pose(lexeme).or(self.held[side]));
        }
    }
}

fn offset_of(direction: Direction) -> Vec2 {
    let (up, left) = match direction {
        Direction::Right => (0.0, -1.0),
        Direction::Left => (0.0, 1.0),
        Direction::Up => (1.0, 0.0),
        Direction::Down => (-1.0, 0.0),
        Direction::UpRight => (1.0, -1.0),
        Direction::UpLeft => (1.0, 1.0),
        Direction::DownLeft => (-1.0, 1.0),
        Direction::DownRight => (-1.0, -1.0),
    };
    vec2(up, left).normalize()
}
