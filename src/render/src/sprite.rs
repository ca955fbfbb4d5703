//! Flat things in the world, and the marks that are made of them.

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3, Vec4};
use protocol::{BodyState, Colour};
use stage::Stage;
use stage::maths::ramp;

use crate::Aid;
use crate::colour::linear;

/// As `Sprite` in `sprites.wgsl`, which says what the last of each vector means.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Sprite {
    pub centre: Vec4,
    /// From the centre to an edge, as is `up`.
    pub right: Vec4,
    pub up: Vec4,
    /// Linear, with opacity.
    pub colour: Vec4,
}

/// Shares of a mark's radius, and how square it is, from 0 to 1.5; 2 is a stripe, whose ends do not fade.
#[derive(Clone, Copy)]
struct Outline {
    fades_from: f32,
    hole: f32,
    squareness: f32,
}

const DISC: Outline = Outline { fades_from: 1.0, hole: 0.0, squareness: 0.0 };
/// As `HIGHLIGHT` in `frame.wgsl`.
const HIGHLIGHT: Vec3 = Vec3::new(1.0, 0.66, 0.14);
const LEVEL: [Vec3; 2] = [Vec3::X, Vec3::NEG_Z];

/// Right and up for something that faces the head and not the picture, so that neighbouring views agree on it.
pub(crate) fn facing(centre: Vec3, head: Vec3) -> [Vec3; 2] {
    let towards = (head - centre).normalize_or(Vec3::Z);
    let right = Vec3::Y.cross(towards).normalize_or(Vec3::X);
    [right, towards.cross(right)]
}

/// The height of the table or other block that a point lies on, if there is one.
pub(crate) fn top_under(stage: &Stage, point: Vec3) -> Option<f32> {
    const SLACK: f32 = 0.06;
    let blocks = if point.y > 2.0 * SLACK { &stage.blocks[..] } else { &[] };
    let mut tops = blocks.iter().filter(|block| block.covers(point)).map(|block| block.position.y + block.size.y);
    tops.find(|top| (point.y - top).abs() < SLACK)
}

impl Sprite {
    fn mark(centre: Vec3, [right, up]: [Vec3; 2], colour: Vec4, outline: Outline) -> Self {
        let Outline { fades_from, hole, squareness } = outline;
        Self { centre: centre.extend(fades_from), right: right.extend(hole), up: up.extend(squareness), colour }
    }

    /// A soft round patch on the ground.
    pub fn patch(place: Vec3, radius: f32, colour: Vec4) -> Self {
        Self::mark(place.with_y(0.0), LEVEL.map(|axis| axis * radius), colour, Outline { fades_from: 0.0, ..DISC })
    }

    /// The floor is darker where something is close above it and hides the sky.
    pub fn under_thing(state: &BodyState, [low, high]: [Vec3; 2], floor: f32) -> Option<Self> {
        let (turn, half) = (Quat::from_rotation_y(state.yaw_deg.to_radians()), (high - low) / 2.0);
        let (girth, height) = (half.x.min(half.z), (state.position.y + low.y - floor).max(0.0));
        let spread = if floor > 0.0 { 0.02 } else { 0.15 } + 0.3 * girth + 0.5 * height;
        let darkness = (0.3 + 0.45 * girth).min(0.72) * ramp(3.0 * girth, 0.0, height);
        let axes = [Vec3::X * (half.x + spread), Vec3::NEG_Z * (half.z + spread)].map(|axis| turn * axis);
        let centre = (state.position + turn * low.midpoint(high)).with_y(floor);
        let outline = Outline { fades_from: 0.45 * girth / (girth + spread), hole: 0.0, squareness: girth.min(1.0) };
        (darkness > 0.0).then(|| Self::mark(centre, axes, Vec4::W * darkness, outline))
    }

    /// A level ring round its foot, in a soft glow. What is fixed to a wall or a panel has no foot.
    pub fn round_highlighted(state: &BodyState, [low, high]: [Vec3; 2], amount: f32) -> Option<[Self; 2]> {
        let (turn, half) = (Quat::from_rotation_y(state.yaw_deg.to_radians()), (high - low) / 2.0);
        let centre = state.position + turn * low.midpoint(high).with_y(0.004);
        let margin = (0.5 * half.x.max(half.z)).clamp(0.03, 0.2) * (0.6 + 0.6 * amount);
        let mark = |scale: f32, opacity: f32, outline| {
            let axes = [Vec3::X * (half.x + scale * margin), Vec3::NEG_Z * (half.z + scale * margin)];
            Self::mark(centre, axes.map(|axis| turn * axis), HIGHLIGHT.extend(opacity * amount), outline)
        };
        let squareness = 1.0 - half.x.min(half.z) / half.x.max(half.z).max(0.01);
        let (glow, ring) =
            (Outline { fades_from: 0.3, hole: 0.0, squareness }, Outline { hole: 0.88, squareness, ..DISC });
        (amount > 0.0 && (low.y > -0.05 || state.position.y < 0.05))
            .then(|| [mark(2.2, 0.4, glow), mark(1.3, 0.95, ring)])
    }

    /// A diamond with a dark rim, over a point. It keeps its size at a distance, and shows where a ring is hidden.
    pub fn over_highlighted(top: Vec3, head: Vec3, amount: f32) -> Option<[Self; 2]> {
        let radius = (0.009 * head.distance(top)).max(0.015);
        let centre = top + Vec3::Y * radius * (1.2 + 1.2 * amount);
        let [right, up] = facing(centre, head);
        let diamond = |scale: f32, colour| {
            let axes = [1.3 * up + right, 1.3 * up - right].map(|axis| axis * scale * radius * 0.62);
            Self::mark(centre, axes, colour, Outline { squareness: 1.4, ..DISC })
        };
        (amount > 0.0).then(|| [diamond(1.3, Vec4::W * 0.85), diamond(1.0, HIGHLIGHT.extend(1.0))])
    }

    pub fn of_aid(aid: &Aid, head: Vec3) -> Self {
        let ink = |colour: Colour, opacity| linear(colour).extend(opacity);
        match *aid {
            Aid::Beam { from, to, colour } => {
                let (middle, half) = (from.midpoint(to), (to - from) / 2.0);
                let across = half.cross(head - middle).normalize_or(Vec3::X) * (0.003 + 0.0005 * head.distance(middle));
                Self::mark(middle, [across, half], ink(colour, 0.8), Outline { squareness: 2.0, ..DISC })
            }
            Aid::Ring { centre, radius, colour } => {
                let (centre, axes) = (centre.with_y(centre.y.max(0.01)), LEVEL.map(|axis| axis * radius));
                Self::mark(centre, axes, ink(colour, 0.9), Outline { hole: 0.82, ..DISC })
            }
            Aid::Dot { centre, radius, colour } => {
                let centre = centre.move_towards(head, radius);
                Self::mark(centre, facing(centre, head).map(|axis| axis * radius), ink(colour, 1.0), DISC)
            }
        }
    }

    /// A small pale ring with a dark rim, which shows on anything. It stands out from what it marks, to be seen whole.
    /// On a table it lies level and keeps close, so that two eyes agree on the spot.
    pub fn pointing_out(stage: &Stage, place: Vec3, head: Vec3) -> [Self; 2] {
        let (centre, axes) = match top_under(stage, place) {
            Some(_) => {
                (place.move_towards(head, 0.14_f32.min(0.2 * place.distance(head))), LEVEL.map(|axis| 2.0 * axis))
            }
            None => (place.lerp(head, 0.2), facing(place, head)),
        };
        let ring = |radians: f32, hole, colour| {
            let axes = axes.map(|axis| axis * radians * head.distance(centre));
            Self::mark(centre, axes, colour, Outline { hole, ..DISC })
        };
        [ring(0.0145, 0.6, Vec4::W * 0.4), ring(0.013, 0.76, Vec4::new(1.0, 0.9, 0.6, 0.85))]
    }
}
