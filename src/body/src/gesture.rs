//! One gesture: its key poses, and the way through them.

use std::f32::consts::TAU;

use bml::{Mode, Phases};
use glam::{Vec3, vec3};
use serde::Deserialize;

use crate::Joint::*;
use crate::Pose;
use crate::arm::{Arm, Shoulder};
use crate::hand::HandShape;
use crate::lexicon::hand_shapes;
use crate::motion::{Linear, mirrored, ramp};

/// Restrained gestures shrink towards this point in front of the belly: metres out, up and forward of the chest.
const NEAR_THE_BODY: Vec3 = vec3(0.17, -0.32, 0.24);

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Hands {
    /// The right, the left or both.
    #[default]
    Any,
    /// Usually both.
    Pair,
    One,
    /// One, and usually the left.
    Left,
    Both,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Anchor {
    /// In the air, measured from between the shoulders.
    #[default]
    Air,
    /// The same, but it touches the trunk or the other hand, so it neither grows nor shrinks.
    Chest,
    /// From between the eyes, and turning with the head.
    Head,
    /// From between the hip joints.
    Hips,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gesture {
    #[serde(default)]
    hands: Hands,
    #[serde(default)]
    on: Anchor,
    /// Seconds of preparation, to the stroke, after it, of hold and of retraction.
    #[serde(default = "usual_times")]
    times: [f64; 5],
    keys: Keys,
    /// For the left hand, where two hands differ.
    other: Option<Keys>,
    /// How often it goes back to its first key after the stroke.
    #[serde(default)]
    repeat: u8,
    /// Degrees that go with it, as for the right hand: pitch, yaw and roll.
    #[serde(default)]
    pub head: Vec3,
    #[serde(default)]
    pub chest: Vec3,
    #[serde(default)]
    pub shrug: f32,
}

fn usual_times() -> [f64; 5] {
    [0.45, 0.2, 0.1, 0.3, 0.65]
}

impl Gesture {
    pub fn modes(&self) -> &'static [Mode] {
        match self.hands {
            Hands::Any => &[Mode::RightHand, Mode::LeftHand, Mode::BothHands],
            Hands::Pair => &[Mode::BothHands, Mode::RightHand, Mode::LeftHand],
            Hands::One => &[Mode::RightHand, Mode::LeftHand],
            Hands::Left => &[Mode::LeftHand, Mode::RightHand],
            Hands::Both => &[Mode::BothHands],
        }
    }

    pub fn phases(&self) -> Phases {
        let [preparation, stroke_in, stroke_out, hold_after, retraction] = self.times;
        Phases { preparation, hold_before: 0.0, stroke_in, stroke_out, hold_after, retraction }
    }

    /// The arm at `progress`: 0 as the stroke starts, 1 at the stroke and 2 as it ends.
    pub fn arm(&self, shoulder: &Shoulder, pose: &Pose, progress: f32, amount: f32, is_paired: bool) -> Arm {
        let Keys(keys) = self.other.as_ref().filter(|_| is_paired && shoulder.side == 0).unwrap_or(&self.keys);
        let last = keys.len() - 1;
        let after = (progress - 1.0).clamp(0.0, 1.0);
        let place = match self.repeat {
            _ if progress < 1.0 => ramp(0.0, 1.0, progress),
            0 => 1.0 + ramp(0.0, 1.0, after) * (last as f32 - 1.0).max(0.0),
            repeat => 0.5 + 0.5 * (after * f32::from(repeat) * TAU).cos(),
        };
        let stroke = keys[last.min(1)].at;
        let at = |index: usize| {
            let key = &keys[index.min(last)];
            let sweep = (key.at - stroke) * (0.6 + 0.8 * amount);
            let size = if self.on == Anchor::Air { 0.75 + 0.5 * amount } else { 1.0 };
            self.placed(shoulder, pose, key, NEAR_THE_BODY.mix(stroke, size) + sweep)
        };
        let (index, share) = (place as usize, place.fract());
        if share == 0.0 {
            return at(index);
        }
        let (from, to) = (at(index), at(index + 1));
        if index == 0 || last < 3 {
            return from.mix(to, share);
        }
        // A Catmull-Rom spline, so that circles have no corners.
        let (before, beyond, left) = (at(index - 1), at(index + 2), 1.0 - share);
        let bulge = from.sum(2.0, before.sum(1.0, to, 1.0), -1.0).sum(
            left,
            to.sum(2.0, from.sum(1.0, beyond, 1.0), -1.0),
            share,
        );
        from.mix(to, share).sum(1.0, bulge, 0.5 * share * left)
    }

    pub fn held(&self, shoulder: &Shoulder, pose: &Pose) -> Arm {
        self.arm(shoulder, pose, 1.0, 0.5, true)
    }

    fn placed(&self, shoulder: &Shoulder, pose: &Pose, key: &Key, at: Vec3) -> Arm {
        let measures = shoulder.measures;
        let (joint, between, scale, padding) = match self.on {
            Anchor::Air | Anchor::Chest => (Spine3, UpperArmL, measures.arm_scale, Vec3::Z * measures.padding),
            Anchor::Head => (Head, EyeL, measures.head_scale, Vec3::ZERO),
            Anchor::Hips => {
                (Pelvis, ThighL, measures.arm_scale, key.at.with_y(0.0).normalize_or_zero() * measures.padding)
            }
        };
        let in_rig = |written: Vec3| mirrored(shoulder.side, written.with_z(-written.z));
        let wrist = measures.carried_by(pose, joint, measures.rig.between(between) + in_rig(at * scale + padding));
        let way = |written: Vec3| shoulder.direction(pose.rotation(joint) * in_rig(written));
        shoulder.aim(shoulder.point(wrist), key.elbow, way(key.palm), key.fingers.map(way), key.shape)
    }
}

/// Vectors are out, up and forward.
#[derive(Clone, Copy)]
struct Key {
    at: Vec3,
    palm: Vec3,
    fingers: Option<Vec3>,
    elbow: f32,
    shape: HandShape,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenKey {
    at: Option<Vec3>,
    palm: Option<String>,
    fingers: Option<String>,
    elbow: Option<f32>,
    shape: Option<String>,
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<WrittenKey>")]
struct Keys(Vec<Key>);

/// A key keeps what it does not mention from the one before.
impl TryFrom<Vec<WrittenKey>> for Keys {
    type Error = String;

    fn try_from(written: Vec<WrittenKey>) -> Result<Self, String> {
        let shapes = hand_shapes();
        let shape_named = |name: &str| {
            let unknown = || textfile::unknown_name("hand shape", name, shapes.keys().map(String::as_str));
            shapes.get(name).copied().ok_or_else(unknown)
        };
        let mut key = Key { at: NEAR_THE_BODY, palm: Vec3::NEG_X, fingers: None, elbow: 0.35, shape: shapes["open"] };
        let keys = written.into_iter().map(|written| {
            key = Key {
                at: written.at.map_or(key.at, |centimetres| centimetres / 100.0),
                palm: written.palm.as_deref().map_or(Ok(key.palm), direction)?,
                fingers: written.fingers.as_deref().map(direction).transpose()?.or(key.fingers),
                elbow: written.elbow.map_or(key.elbow, f32::to_radians),
                shape: written.shape.as_deref().map_or(Ok(key.shape), shape_named)?,
            };
            Ok(key)
        });
        let keys = keys.collect::<Result<Vec<_>, String>>()?;
        if keys.is_empty() { Err("a gesture needs at least one key".into()) } else { Ok(Self(keys)) }
    }
}

/// The sum of its words, as in `up up in`.
fn direction(words: &str) -> Result<Vec3, String> {
    const WORDS: [&str; 6] = ["out", "up", "forward", "in", "down", "back"];
    let sum =
        words.split_whitespace().try_fold(Vec3::ZERO, |sum, word| match WORDS.iter().position(|it| *it == word) {
            Some(index) => Ok(sum + Vec3::AXES[index % 3] * if index < 3 { 1.0 } else { -1.0 }),
            None => Err(textfile::unknown_name("direction", word, WORDS)),
        })?;
    sum.try_normalize().ok_or_else(|| format!("`{words}` is no direction"))
}
