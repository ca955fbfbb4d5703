//! A rigid sphere with two ears, after Brown and Duda (1998), for machines that have no measured head.

use std::f32::consts::{PI, TAU};

use acoustics::SPEED_OF_SOUND_M_PER_S;
use glam::Vec3;

use super::{Response, Responses, directions};

const RADIUS_M: f32 = 0.0875;
const BIN_HZ: f32 = 100.0;
const BINS: usize = 241;
/// The outer ear takes up to this share off what comes from behind, above this frequency.
const PINNA: (f32, f32) = (0.5, 3500.0);

pub(super) fn responses() -> Responses {
    let response = |direction: Vec3| {
        let ear = |axis: Vec3| (0..BINS).map(|bin| gain(direction, axis, bin as f32 * BIN_HZ)).collect();
        // Woodworth's formula: r (θ + sin θ) / c.
        let sine = -direction.x.clamp(-1.0, 1.0);
        let interaural_s = RADIUS_M * (libm::asinf(sine) + sine) / SPEED_OF_SOUND_M_PER_S;
        Response { ears: [Vec3::NEG_X, Vec3::X].map(ear), interaural_s }
    };
    let directions = directions().iter().map(|one| response(one.direction())).collect();
    Responses { name: "a modelled head".into(), bin_hz: BIN_HZ, directions }
}

fn gain(direction: Vec3, ear: Vec3, hz: f32) -> f32 {
    let shelf = |treble: f32, ratio: f32| libm::hypotf(1.0, treble * ratio) / libm::hypotf(1.0, ratio);
    // The shadow is deepest 150° from the ear, and lighter straight opposite, where the waves meet again.
    let theta = libm::acosf(direction.dot(ear).clamp(-1.0, 1.0));
    let alpha = 1.05 + 0.95 * libm::cosf(theta * PI / 150.0_f32.to_radians());
    let shadow = shelf(alpha, TAU * hz * RADIUS_M / (2.0 * SPEED_OF_SOUND_M_PER_S));
    shadow * shelf(1.0 - PINNA.0 * direction.z.max(0.0), hz / PINNA.1)
}
