//! Reads from a snapshot what one body is to do.

use glam::{Vec3, vec3};
use protocol::{Activity, BodyState, Demeanour, Posture, Snapshot, direction_of_yaw, turn_between_deg};

use crate::motion::{Clock, Spring, bearing, ramp};
use crate::placement::Placement;
use crate::stance::Footing;

/// Seconds spent bending down to pick a load up, or to put it down.
const STOOP: f64 = 0.65;
/// A point this near is reached for, not pointed at.
const REACH: f32 = 0.95;

/// What the hands are busy with. Points are in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Task {
    #[default]
    Idle,
    Working,
    /// The top of a casualty's chest.
    Treating(Vec3),
    Guarding,
    /// Picking up or putting down.
    Stooping,
    /// A load across the arms.
    Cradling,
    /// The handles of a stretcher, which lies this far ahead.
    Bearing(f32),
    Radioing,
    Flinching,
    Straining,
}

#[derive(Default)]
pub(crate) struct Situation {
    pub manner: Demeanour,
    pub task: Task,
    pub footing: Footing,
    /// Where to be, in the world, and how fast that is moving.
    pub spot: Vec3,
    pub yaw: f32,
    pub speed: f32,
    /// Radians from its own yaw to that of whoever carries it.
    pub askew: f32,
    /// Stays put for now, whatever the exercise says.
    pub held: bool,
    pub crouch: f32,
    pub lean: f32,
    pub shrug: f32,
    /// The point, and the side of the hand.
    pub pointing: Option<(Vec3, usize)>,
    pub reaches: bool,
    /// Kneels beside someone who is lying down.
    pub watches_over: bool,
    /// From 0 to 1: how far a fright has quickened every movement.
    pub alarm: Spring<f32>,
    /// How the load is held. It outlasts a flinch or a radio call.
    load: Option<Task>,
    is_aloft: bool,
    stoops_until: f64,
}

impl Situation {
    /// `posture` is the state's, unless a block of BML has another.
    pub fn read(&mut self, state: &BodyState, posture: Posture, snapshot: &Snapshot, is_armed: bool, clock: &Clock) {
        if clock.afresh {
            *self = Self::default();
        }
        self.manner = state.demeanour.clone().unwrap_or_default();
        (self.spot, self.yaw, self.speed) = (state.position, state.yaw_deg.to_radians(), state.speed);
        let load = match state.activity {
            Activity::Carrying => Some(hold_of(state, snapshot)),
            Activity::Flinching | Activity::Radioing | Activity::Straining => self.load,
            _ => None,
        };
        let is_aloft = posture == Posture::Lying && state.position.y > 0.3;
        if !clock.afresh && (load.is_some() != self.load.is_some() || is_aloft && !self.is_aloft) {
            self.stoops_until = clock.now + STOOP;
        }
        (self.load, self.is_aloft, self.held) = (load, is_aloft, clock.now < self.stoops_until);
        let is_carrier = |other: &&BodyState| other.posture == Posture::Standing && other.activity != Activity::Idle;
        let carrier = is_aloft.then(|| nearest(state, snapshot, 1.6, is_carrier)).flatten();
        self.speed = carrier.map_or(self.speed, |carrier| carrier.speed);
        self.askew = carrier.map_or(0.0, |carrier| (carrier.yaw_deg - state.yaw_deg).to_radians());

        self.footing = match posture {
            Posture::Standing => Footing::Standing,
            Posture::Kneeling if matches!(self.footing, Footing::OneKnee | Footing::BothKnees) => self.footing,
            Posture::Kneeling if is_armed && state.activity != Activity::Working => Footing::OneKnee,
            Posture::Kneeling => Footing::BothKnees,
            Posture::Sitting => Footing::Sitting,
            Posture::Lying if !self.held && carrier.is_some_and(|it| lies_across(state, it)) => Footing::Cradled,
            Posture::Lying => Footing::Lying,
        };
        self.task = match state.activity {
            _ if posture == Posture::Lying => Task::Idle,
            _ if self.held => Task::Stooping,
            _ if let Some(load) = load => load,
            Activity::Working if posture == Posture::Kneeling => self.attend(state, snapshot),
            Activity::Working => Task::Working,
            Activity::Guarding => Task::Guarding,
            Activity::Radioing => Task::Radioing,
            Activity::Flinching => Task::Flinching,
            Activity::Straining => Task::Straining,
            Activity::Filming | Activity::Interviewing => Task::Radioing,
            Activity::Idle | Activity::Carrying => Task::Idle,
        };
        self.watches_over = posture == Posture::Kneeling
            && nearest(state, snapshot, 1.5, |other| other.posture == Posture::Lying).is_some();
        let is_standing = posture == Posture::Standing;
        (self.crouch, self.lean) = match self.task {
            Task::Stooping => (1.0, 0.0),
            Task::Flinching if is_standing => (0.35, 0.1),
            Task::Flinching => (0.0, 0.4),
            Task::Treating(_) => (0.0, 0.85 + 0.04 * clock.wave(0.21)),
            Task::Working => (0.0, if is_standing { 0.18 } else { 0.3 }),
            Task::Straining => (0.0, 0.14),
            Task::Guarding => (0.02, 0.02),
            Task::Cradling | Task::Bearing(_) if state.activity == Activity::Flinching => (0.2, 0.0),
            Task::Cradling => (0.0, -0.08),
            Task::Idle if self.footing == Footing::BothKnees => (0.0, if self.watches_over { 0.42 } else { 0.15 }),
            _ => (0.0, 0.0),
        };
        let flinch = f32::from(state.activity == Activity::Flinching);
        self.alarm.follow(flinch, 36.0, clock);
        self.shrug = 0.1 * self.manner.tension - 0.06 * self.manner.slump + 0.2 * flinch;
    }

    /// Kneels up to the side of the nearest person who is lying down.
    fn attend(&mut self, state: &BodyState, snapshot: &Snapshot) -> Task {
        let Some(casualty) = nearest(state, snapshot, 1.8, |other| other.posture == Posture::Lying) else {
            return Task::Working;
        };
        let headward = -direction_of_yaw(casualty.yaw_deg);
        let (chest, across) = (casualty.position + headward * 0.31, headward.cross(Vec3::Y));
        let side = across * 1_f32.copysign(across.dot(state.position - chest));
        self.spot = state.position.move_towards((chest + side * 0.58).with_y(state.position.y), 0.9);
        self.yaw = bearing(chest - self.spot).y;
        Task::Treating(chest + Vec3::Y * 0.2)
    }

    /// Chooses the hand, and bends towards something near and low.
    pub fn point(&mut self, target: Option<Vec3>, placement: &Placement, scale: f32) {
        let is_free = !matches!(self.task, Task::Flinching | Task::Stooping | Task::Cradling | Task::Bearing(_));
        self.pointing = target.filter(|_| is_free).map(|target| {
            let own = placement.own(target);
            let yaw = bearing(own).y;
            self.reaches = vec3(own.x, 0.0, own.z).length() < REACH * scale;
            if self.reaches && self.footing == Footing::Standing {
                self.crouch = self.crouch.max(ramp(1.15, 0.1, own.y / scale));
                self.lean += 0.4 * ramp(0.55, REACH, -own.z / scale);
            } else if self.reaches {
                self.lean = self.lean.max(0.8 * ramp(0.7, 0.1, own.y / scale));
            }
            match self.pointing {
                _ if matches!(self.task, Task::Radioing | Task::Straining) => (target, 1),
                Some((_, side)) if yaw.abs() < 1.0 => (target, side),
                _ => (target, usize::from(yaw < 0.2)),
            }
        });
    }
}

fn nearest<'a>(
    state: &BodyState,
    snapshot: &'a Snapshot,
    within: f32,
    fits: impl Fn(&&BodyState) -> bool,
) -> Option<&'a BodyState> {
    let distance = |other: &BodyState| (other.position - state.position).with_y(0.0).length();
    let near = snapshot.bodies.iter().filter(|other| fits(other) && distance(other) < within && other.id != state.id);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn lies_across(load: &BodyState, carrier: &BodyState) -> bool {
    (45.0..135.0).contains(&turn_between_deg(load.yaw_deg, carrier.yaw_deg).abs())
}

/// Someone who is carried lengthwise is on a stretcher.
fn hold_of(state: &BodyState, snapshot: &Snapshot) -> Task {
    match nearest(state, snapshot, 1.6, |other| other.position.y > state.position.y + 0.3) {
        Some(load) if load.posture == Posture::Lying && !lies_across(load, state) => {
            Task::Bearing((load.position - state.position).dot(direction_of_yaw(state.yaw_deg)))
        }
        _ => Task::Cradling,
    }
}
