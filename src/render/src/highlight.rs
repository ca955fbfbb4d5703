//! The glow that draws the eye to a body.

use std::f64::consts::TAU;

use protocol::{Id, Snapshot};

/// Far slower than any flicker that could trouble someone.
const PULSE_HZ: f64 = 0.6;

/// From 0 to 1. It never dies away between pulses, so that any still shows it.
pub(crate) fn highlight_of(id: &Id, snapshot: &Snapshot) -> f32 {
    let pulse = || 0.75 + 0.25 * (TAU * PULSE_HZ * snapshot.t.seconds()).cos() as f32;
    if snapshot.dressing.highlighted.contains(id) { pulse() } else { 0.0 }
}
