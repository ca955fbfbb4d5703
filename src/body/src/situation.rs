//! Reads from a snapshot what one body is to do.

use glam::{Vec3, vec3};
use protocol::{Activity, BodyState, Demeanour, Posture, Snapshot, direction_of_yaw};
use stage::{Appearance, Stage};

use crate::carrying::{self, Handles, nearest};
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
    /// One end of a stretcher.
    Bearing(Handles),
    Radioing,
    Filming,
    Interviewing,
    Flinching,
    Straining,
}

impl Task {
    /// Whether it leaves the left hand, and the right, free to gesture.
    pub fn free_hands(self) -> [bool; 2] {
        match self {
            Self::Flinching | Self::Stooping | Self::Cradling | Self::Bearing(_) | Self::Filming => [false; 2],
            Self::Radioing | Self::Straining | Self::Treating(_) => [false, true],
            Self::Interviewing => [true, false],
            Self::Idle | Self::Working | Self::Guarding => [true; 2],
        }
    }
}

#[derive(Default)]
pub(crate) struct Situation {
    pub manner: Demeanour,
    pub task: Task,
    pub footing: Footing,
    /// Where to be, in the world, and which way and how fast that is moving.
    pub spot: Vec3,
    pub heading: Vec3,
    pub yaw: f32,
    pub speed: f32,
    /// Radians from its own yaw to that of whoever carries it.
    pub askew: f32,
    /// Stays put for now, whatever the exercise says.
    pub held: bool,
    /// Lies on a stretcher.
    pub rides: bool,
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
    /// It outlasts a flinch or a radio call.
    is_laden: bool,
    is_cradling: bool,
    is_aloft: bool,
    stoops_until: f64,
}

impl Situation {
    /// `posture` is the state's, unless a block of BML has another.
    pub fn read(
        &mut self,
        state: &BodyState,
        posture: Posture,
        (stage, snapshot): (&Stage, &Snapshot),
        is_armed: bool,
        clock: &Clock,
    ) {
        if clock.afresh {
            *self = Self::default();
        }
        self.manner = state.demeanour.clone().unwrap_or_default();
        self.is_laden = match state.activity {
            Activity::Flinching | Activity::Radioing | Activity::Straining => self.is_laden,
            activity => activity == Activity::Carrying,
        };
        let may_bear = self.is_laden || posture == Posture::Kneeling && state.activity == Activity::Working;
        let handles = may_bear.then(|| carrying::handles(state, stage, snapshot)).flatten();
        // A stretcher is lifted from a squat, which leaves the feet where they will stand.
        let posture = if handles.is_some() { Posture::Standing } else { posture };
        self.rides = posture == Posture::Lying && carrying::is_on_a_stretcher(state, stage, snapshot);
        let is_aloft = posture == Posture::Lying && state.position.y > 0.3 && !self.rides;
        let is_cradling = self.is_laden && handles.is_none();
        if !clock.afresh && (is_cradling != self.is_cradling || is_aloft && !self.is_aloft) {
            self.stoops_until = clock.now + STOOP;
        }
        (self.is_cradling, self.is_aloft, self.held) = (is_cradling, is_aloft, clock.now < self.stoops_until);
        let carrier = is_aloft.then(|| carrying::carrier(state, snapshot)).flatten();
        self.go_with(state, carrier.unwrap_or(state));

        self.footing = match posture {
            Posture::Standing => Footing::Standing,
            Posture::Kneeling if matches!(self.footing, Footing::OneKnee | Footing::BothKnees) => self.footing,
            Posture::Kneeling if is_armed && state.activity != Activity::Working => Footing::OneKnee,
            Posture::Kneeling => Footing::BothKnees,
            Posture::Sitting => Footing::Sitting,
            Posture::Lying if !self.held && carrier.is_some() => Footing::Cradled,
            Posture::Lying => Footing::Lying,
        };
        self.task = match state.activity {
            _ if posture == Posture::Lying => Task::Idle,
            _ if let Some(handles) = handles => Task::Bearing(handles),
            _ if self.held => Task::Stooping,
            _ if is_cradling => Task::Cradling,
            Activity::Working if posture == Posture::Kneeling => self.attend(state, stage, snapshot),
            Activity::Working => Task::Working,
            Activity::Guarding => Task::Guarding,
            Activity::Radioing => Task::Radioing,
            Activity::Flinching => Task::Flinching,
            Activity::Straining => Task::Straining,
            Activity::Filming => Task::Filming,
            Activity::Interviewing => Task::Interviewing,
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
            Task::Cradling if state.activity == Activity::Flinching => (0.2, 0.0),
            Task::Cradling => (0.0, -0.08),
            Task::Idle if self.footing == Footing::BothKnees => (0.0, if self.watches_over { 0.42 } else { 0.15 }),
            _ => (0.0, 0.0),
        };
        let flinch = f32::from(state.activity == Activity::Flinching);
        self.alarm.follow(flinch, 36.0, clock);
        self.shrug = 0.1 * self.manner.tension - 0.06 * self.manner.slump + 0.2 * flinch;
        if handles.is_some() {
            self.shrug = -0.08;
        }
    }

    /// `mover` is this person, or whoever carries them.
    fn go_with(&mut self, state: &BodyState, mover: &BodyState) {
        let moved = (state.position - self.spot).with_y(0.0).try_normalize().filter(|_| self.heading != Vec3::ZERO);
        self.heading = match moved {
            Some(way) if mover.speed > 0.0 => way,
            None if self.speed > 0.0 => self.heading,
            _ => direction_of_yaw(mover.yaw_deg),
        };
        (self.spot, self.yaw, self.speed) = (state.position, state.yaw_deg.to_radians(), mover.speed);
        self.askew = (mover.yaw_deg - state.yaw_deg).to_radians();
    }

    /// Kneels up to the side of the nearest person who is lying down.
    fn attend(&mut self, state: &BodyState, stage: &Stage, snapshot: &Snapshot) -> Task {
        let Some(casualty) = nearest(state, snapshot, 1.8, |other| other.posture == Posture::Lying) else {
            return Task::Working;
        };
        let size = match stage.appearances.get(&casualty.id) {
            Some(Appearance::Person(look)) => look.height / 1.75,
            _ => 1.0,
        };
        let headward = -direction_of_yaw(casualty.yaw_deg);
        let (chest, across) = (casualty.position + headward * 0.31 * size, headward.cross(Vec3::Y));
        let side = across * 1_f32.copysign(across.dot(state.position - chest));
        self.spot = state.position.move_towards((chest + side * (0.33 + 0.21 * size)).with_y(state.position.y), 0.9);
        self.yaw = bearing(chest - self.spot).y;
        Task::Treating(chest + Vec3::Y * 0.19 * size)
    }

    /// Chooses the hand, and bends towards something near and low.
    pub fn point(&mut self, target: Option<Vec3>, placement: &Placement, scale: f32) {
        let free = self.task.free_hands();
        self.pointing = target.filter(|_| free != [false; 2]).map(|target| {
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
                _ if free != [true; 2] => (target, usize::from(free[1])),
                Some((_, side)) if yaw.abs() < 1.0 => (target, side),
                _ => (target, usize::from(yaw < 0.2)),
            }
        });
    }
}
