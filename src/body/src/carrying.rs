//! Finds who carries whom, and on what. A snapshot only says where each of them is.

use glam::Vec3;
use protocol::{Activity, BodyState, Posture, Snapshot, direction_of_yaw, turn_between_deg};
use stage::{Appearance, Stage};

/// From a stretcher's origin: up to its canvas and poles, out to each pole, and along to where a hand holds it.
pub const CANVAS_HEIGHT: f32 = 0.15;
pub const POLES_OUT: f32 = 0.27;
const GRIPS_ALONG: f32 = 1.03;
/// From its middle to each bearer.
pub const BEARERS_ALONG: f32 = 1.15;

/// One end of a stretcher, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Handles {
    pub middle: Vec3,
    /// From there to the bearer's right hand.
    pub right: Vec3,
}

pub(crate) fn nearest<'a>(
    state: &BodyState,
    snapshot: &'a Snapshot,
    within: f32,
    fits: impl Fn(&&BodyState) -> bool,
) -> Option<&'a BodyState> {
    let distance = |other: &BodyState| (other.position - state.position).with_y(0.0).length();
    let near = snapshot.bodies.iter().filter(|other| distance(other) < within && other.id != state.id && fits(other));
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn is_thing(state: &BodyState, stage: &Stage) -> bool {
    state.posture != Posture::Lying && !matches!(stage.appearances.get(&state.id), Some(Appearance::Person(_)))
}

fn lies_across(one: &BodyState, other: &BodyState) -> bool {
    (45.0..135.0).contains(&turn_between_deg(one.yaw_deg, other.yaw_deg).abs())
}

/// A stretcher is a thing that lies lengthwise between this person and another.
pub(crate) fn handles(state: &BodyState, stage: &Stage, snapshot: &Snapshot) -> Option<Handles> {
    let is_borne = |thing: &&BodyState| {
        let (apart, along) = ((thing.position - state.position).with_y(0.0), direction_of_yaw(thing.yaw_deg));
        let is_partner = |other: &BodyState| other.position.distance(state.position + 2.0 * apart) < 0.5;
        (apart.dot(along).abs() - BEARERS_ALONG).abs() < 0.25
            && apart.reject_from_normalized(along).length() < 0.25
            && !lies_across(thing, state)
            && is_thing(thing, stage)
            && snapshot.bodies.iter().any(is_partner)
    };
    let stretcher = nearest(state, snapshot, 1.5, is_borne)?;
    let along = direction_of_yaw(stretcher.yaw_deg);
    let towards = |way: Vec3| along * 1_f32.copysign(along.dot(way));
    Some(Handles {
        middle: stretcher.position
            + towards(state.position - stretcher.position) * GRIPS_ALONG
            + Vec3::Y * CANVAS_HEIGHT,
        right: towards(direction_of_yaw(state.yaw_deg)).cross(Vec3::Y) * POLES_OUT,
    })
}

pub(crate) fn is_on_a_stretcher(state: &BodyState, stage: &Stage, snapshot: &Snapshot) -> bool {
    let is_beneath = |thing: &&BodyState| {
        (state.position.y - thing.position.y - CANVAS_HEIGHT).abs() < 0.05 && is_thing(thing, stage)
    };
    state.position.y > 0.1 && nearest(state, snapshot, 0.3, is_beneath).is_some()
}

/// Whoever has this person across their arms.
pub(crate) fn carrier<'a>(state: &BodyState, snapshot: &'a Snapshot) -> Option<&'a BodyState> {
    nearest(state, snapshot, 1.0, |other| {
        other.posture == Posture::Standing && other.activity != Activity::Idle && lies_across(state, other)
    })
}
