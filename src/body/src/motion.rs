//! Easing, springs and noise: what keeps every movement continuous.

use std::f64::consts::TAU;

use glam::{EulerRot, Mat3, Quat, Vec2, Vec3};
pub(crate) use stage::maths::ramp;
use stage::maths::{random_bits, random_share};

/// One frame's time, as one person sees it.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub now: f64,
    pub step: f32,
    /// There is no last frame to move on from, so everything goes straight to its goal.
    pub afresh: bool,
    /// Keeps a crowd from breathing, blinking and swaying as one.
    pub seed: u64,
}

impl Clock {
    pub fn seed_of(name: &str) -> u64 {
        name.bytes().fold(0, |seed, byte| scramble(seed ^ u64::from(byte)))
    }

    /// From 0 to 1, and always the same for one person and one salt.
    pub fn quirk(&self, salt: u64) -> f32 {
        random_share(self.seed ^ scramble(salt), 0)
    }

    /// Swings between −1 and 1.
    pub fn wave(&self, rate_hz: f32) -> f32 {
        let cycles = self.now * f64::from(rate_hz) + f64::from(self.quirk(rate_hz.to_bits().into()));
        ((cycles.fract() * TAU) as f32).sin()
    }

    /// Cuts time into uneven spells of about this length. Gives a salt for the present one, and its age in seconds.
    pub fn spell(&self, seconds: f32) -> (u64, f32) {
        let salt = u64::from(seconds.to_bits()) << 32;
        let place = self.now / f64::from(seconds) + 2.0 + f64::from(self.quirk(salt));
        let start_of = |index: u64| index as f64 + 0.7 * f64::from(self.quirk(salt ^ index));
        let index = place as u64 - u64::from(place < start_of(place as u64));
        (scramble(salt ^ index), (place - start_of(index)) as f32 * seconds)
    }
}

pub(crate) fn scramble(seed: u64) -> u64 {
    random_bits(seed, 0)
}

pub(crate) trait Linear: Copy {
    fn sum(self, weight: f32, other: Self, other_weight: f32) -> Self;

    fn mix(self, other: Self, share: f32) -> Self {
        self.sum(1.0 - share, other, share)
    }
}

macro_rules! linear {
    ($($kind:ty),*) => {$(
        impl Linear for $kind {
            fn sum(self, weight: f32, other: Self, other_weight: f32) -> Self {
                self * weight + other * other_weight
            }
        }
    )*};
}
linear!(f32, Vec2, Vec3);

impl<T: Linear, const COUNT: usize> Linear for [T; COUNT] {
    fn sum(mut self, weight: f32, other: Self, other_weight: f32) -> Self {
        for (own, other) in self.iter_mut().zip(other) {
            *own = own.sum(weight, other, other_weight);
        }
        self
    }
}

/// Critically damped, and solved exactly, so the frame rate does not matter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spring<T> {
    pub value: T,
    pub velocity: T,
}

impl<T: Linear> Spring<T> {
    pub fn at(value: T) -> Self {
        Self { value, velocity: value.sum(0.0, value, 0.0) }
    }

    /// It is nine tenths of the way there after `4 / rate` seconds.
    pub fn follow(&mut self, goal: T, rate: f32, clock: &Clock) -> T {
        if clock.afresh {
            *self = Self::at(goal);
            return goal;
        }
        let (gap, spent) = (self.value.sum(1.0, goal, -1.0), rate * clock.step);
        let decay = (-spent).exp();
        self.value = goal.sum(1.0, gap.sum(1.0 + spent, self.velocity, clock.step), decay);
        self.velocity = self.velocity.sum((1.0 - spent) * decay, gap, -rate * spent * decay);
        self.value
    }
}

/// The lesser of the two, with the corner rounded off where they are within `width` of each other.
pub(crate) fn soft_min(a: f32, b: f32, width: f32) -> f32 {
    a.min(b) - (width - (a - b).abs()).max(0.0).powi(2) / (4.0 * width).max(1e-9)
}

/// Radians of pitch (up), yaw (left) and roll (to the left shoulder).
pub(crate) fn turn(angles: Vec3) -> Quat {
    Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z)
}

/// The pitch and yaw that face this way.
pub(crate) fn bearing(direction: Vec3) -> Vec2 {
    let level = (direction.x * direction.x + direction.z * direction.z).sqrt();
    Vec2::new(direction.y.atan2(level), (-direction.x).atan2(-direction.z))
}

/// The turn that lays −Z along a bone, and X as near its hinge as can be.
pub(crate) fn bone_frame(along: Vec3, hinge: Vec3) -> Quat {
    let z = -along.normalize_or(Vec3::NEG_Y);
    let y = z.cross(hinge).try_normalize().unwrap_or_else(|| z.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(y.cross(z), y, z))
}

/// Two bones that reach as near to `target` as they can, with the joint between them towards `bend`, a unit vector
/// square to `target`. Gives that joint and the end.
pub(crate) fn reach(target: Vec3, [upper, lower]: [f32; 2], bend: Vec3) -> (Vec3, Vec3) {
    let along = target.normalize_or(Vec3::NEG_Y);
    let span = target.length().min(0.999 * (upper + lower)).max((upper - lower).abs() + 0.15 * (upper + lower));
    let advance = (upper * upper - lower * lower + span * span) / (2.0 * span);
    (along * advance + bend * (upper * upper - advance * advance).max(0.0).sqrt(), along * span)
}

/// Arms are worked out as right arms. This takes a vector there from its own side, or back.
pub(crate) fn mirrored(side: usize, vector: Vec3) -> Vec3 {
    if side == 0 { vector.with_x(-vector.x) } else { vector }
}

pub(crate) fn mirrored_turn(side: usize, turn: Quat) -> Quat {
    if side == 0 { Quat::from_xyzw(turn.x, -turn.y, -turn.z, turn.w) } else { turn }
}
