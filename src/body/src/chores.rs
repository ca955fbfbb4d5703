//! What the arms do when no gesture has them: hang, swing, work, carry and point.

use glam::{Quat, Vec3, vec3};

use crate::Joint::*;
use crate::Pose;
use crate::arm::{Arm, Shoulder};
use crate::carrying::Handles;
use crate::gait::Gait;
use crate::joint::SIDES;
use crate::lexicon::{Gesture, Lexicon};
use crate::motion::{Clock, Linear, Spring, bearing, mirrored, ramp, soft_min};
use crate::placement::Placement;
use crate::situation::{Situation, Task};
use crate::stance::Footing;
use crate::sway::Sway;

/// Radians a second. It stops a wrist from flipping when its aim passes through what it cannot reach.
const FASTEST_WRIST: f32 = 14.0;

/// What both arms must know.
pub(crate) struct Scene<'a> {
    pub situation: &'a Situation,
    pub placement: &'a Placement,
    pub gait: &'a Gait,
    /// The one that the body is now moving into.
    pub footing: Footing,
    pub sway: Sway,
    /// From 0 to 1: how far a stretcher has been taken hold of.
    pub hold: f32,
    /// What the eyes are on, in the figure's frame.
    pub gaze: Option<Vec3>,
    pub is_armed: bool,
    pub is_hurt: bool,
    /// A pose that BML or impatience asks each arm to hold.
    pub held: [Option<&'static Gesture>; 2],
}

#[derive(Default)]
pub(crate) struct Chore {
    arm: Spring<Arm>,
    /// Where the wrist was when it last held a stretcher.
    grip: Vec3,
    swinging: Spring<f32>,
    turn: Vec3,
}

impl Chore {
    pub fn arm(&mut self, shoulder: &Shoulder, pose: &Pose, scene: &Scene, clock: &Clock) -> Arm {
        let situation = scene.situation;
        let busy = busy(shoulder, pose, scene, clock);
        let mut goal = busy.unwrap_or_else(|| resting(shoulder, pose, scene, clock));
        if matches!(situation.task, Task::Bearing(_)) {
            self.grip = goal.wrist;
        } else if !clock.afresh {
            // A straight line from the hip to the head would brush the chest.
            let to_climb = (goal.wrist.y - self.arm.value.wrist.y).abs();
            goal.wrist.z -= 0.35 * shoulder.measures.arm_scale * ramp(0.05, 0.5, to_climb);
        }
        let rate = (5.5 + 3.0 * situation.manner.pace).mix(11.0, situation.alarm.value);
        // With the wrist near the shoulder, a small move swings the elbow a long way.
        let leverage = 0.55_f32.mix(1.0, ramp(0.25, 0.65, self.arm.value.wrist.length() / shoulder.length()));
        let mut arm = self.arm.follow(goal, rate * leverage, clock);

        // A grip and the swing come after the spring, which would make them late.
        arm.wrist = arm.wrist.mix(self.grip, ramp(0.3, 0.95, scene.hold));
        let size = 0.7 + 0.3 * (situation.manner.size + situation.manner.energy);
        let swinging = self.swinging.follow(if busy.is_none() { size } else { 0.0 }, 8.0, clock);
        arm.wrist = swung(arm.wrist, shoulder, scene, swinging);

        // Hanging fingers need more room above the ground than those of someone lying.
        let room = (0.02 + 0.15 * ramp(0.05, 0.6, (shoulder.chest * Vec3::Y).y)) * shoulder.measures.arm_scale;
        let height = (shoulder.position + shoulder.chest * mirrored(shoulder.side, arm.wrist)).y;
        arm.wrist -= shoulder.direction(Vec3::Y) * soft_min(height - room, 0.0, 0.04);
        arm
    }

    pub fn steadied(&mut self, arm: Arm, clock: &Clock) -> Arm {
        self.turn = if clock.afresh { arm.turn } else { self.turn.move_towards(arm.turn, FASTEST_WRIST * clock.step) };
        Arm { turn: self.turn, ..arm }
    }
}

fn swung(wrist: Vec3, shoulder: &Shoulder, scene: &Scene, size: f32) -> Vec3 {
    let Gait { walking, running, .. } = *scene.gait;
    if let Some(wrists) = scene.sway.wrists {
        let captured = upright(shoulder, wrists[shoulder.side] * shoulder.length());
        // How wide the arms are carried goes mostly by the build.
        return wrist + (captured - wrist) * vec3(0.4, 1.0, 1.0) * size * walking * 0.8_f32.mix(0.65, running);
    }
    let ahead = scene.sway.stride * SIDES[shoulder.side] * size;
    let wrist = Quat::from_rotation_x(ahead * 0.32_f32.mix(0.65, running) - 0.1 * walking * size) * wrist;
    wrist * (1.0 - 0.03 * ahead - 0.13 * ahead * running)
        - Vec3::X * 0.03 * ahead * shoulder.measures.arm_scale * running
}

/// To the arm's frame, from that of a right arm on a chest that faces the same way but does not lean.
fn upright(shoulder: &Shoulder, offset: Vec3) -> Vec3 {
    let heading = Quat::from_rotation_y(bearing(shoulder.chest * Vec3::NEG_Z).y);
    shoulder.direction(heading * mirrored(shoulder.side, offset))
}

fn busy(shoulder: &Shoulder, pose: &Pose, scene: &Scene, clock: &Clock) -> Option<Arm> {
    let (lexicon, situation) = (Lexicon::built_in(), scene.situation);
    let (side, scale) = (shoulder.side, shoulder.measures.arm_scale);
    let holding = |gesture: &Gesture| gesture.held(shoulder, pose);
    if let Some((target, _)) = situation.pointing.filter(|(_, hand)| *hand == side) {
        let shape = lexicon.shape(if situation.reaches { "open" } else { "point" });
        return Some(shoulder.towards(scene.placement.own(target), shape));
    }
    // These are in the figure's frame, as for a right hand, because the chest may be bent over.
    let level = |direction: Vec3| shoulder.direction(mirrored(side, direction));
    let placed = |wrist: Vec3, elbow, palm, fingers: Option<Vec3>, shape| {
        shoulder.aim(shoulder.point(wrist), elbow, level(palm), fingers.map(level), shape)
    };
    let own = |point: Vec3| mirrored(side, point * scale);
    let fiddling = || {
        let own_rate = 0.11 * side as f32;
        vec3(clock.wave(0.43 + own_rate), clock.wave(0.71 + own_rate), clock.wave(0.31 + own_rate))
    };
    let grasping = || lexicon.shape("relaxed").mix(lexicon.shape("pinch"), 0.5 + 0.5 * fiddling().y);
    Some(match situation.task {
        Task::Flinching => holding(lexicon.hold("FLINCH")),
        Task::Radioing if side == 0 => holding(lexicon.hold("RADIO")),
        Task::Straining if side == 0 => holding(lexicon.hold("CUP_EAR")),
        Task::Treating(trunk) => {
            // One hand presses while the other works.
            let (activity, shape) = if side == 0 { (0.2, lexicon.shape("open")) } else { (1.0, grasping()) };
            let offset = vec3(0.11, 0.02 + 0.07 * activity, 0.11) + fiddling() * vec3(0.04, 0.025, 0.03) * activity;
            placed(scene.placement.own(trunk) + own(offset), 0.6, Vec3::NEG_Y, Some(vec3(-0.4, 0.05, -1.0)), shape)
        }
        Task::Working => {
            let mut arm = holding(lexicon.hold("WORK"));
            arm.wrist += fiddling() * 0.025 * scale;
            Arm { shape: grasping(), turn: arm.turn + fiddling() * 0.25, ..arm }
        }
        Task::Stooping => placed(own(vec3(0.22, 0.2, -0.42)), 0.3, vec3(-1.0, 0.6, 0.0), None, lexicon.shape("open")),
        Task::Cradling => {
            let wrist = own(vec3(0.22, 0.0, -0.33)).with_y(if side == 0 { 1.07 } else { 1.01 });
            placed(wrist, 0.2, Vec3::Y, Some(vec3(-0.15, 0.45, -1.0)), lexicon.shape("cup"))
        }
        Task::Bearing(Handles { middle, right }) => {
            let handle = scene.placement.own(middle + right * SIDES[side]);
            let way = (handle - shoulder.position).normalize_or(Vec3::NEG_Y).midpoint(Vec3::NEG_Y).normalize_or_zero();
            let wrist = handle - way * 0.09 * scale + own(vec3(0.03, 0.0, 0.0));
            placed(wrist, 0.3, Vec3::NEG_X, Some(mirrored(side, way)), lexicon.shape("grip"))
        }
        Task::Filming => {
            let camera = vec3(0.17, 0.82 * shoulder.measures.rig.at(EyeL).y / 0.935, 0.0);
            let (wrist, palm, fingers, shape) = match side {
                0 => (vec3(-0.08, -0.02, -0.26), vec3(-0.2, 1.0, 0.0), vec3(-1.0, 0.35, -0.5), "cup"),
                _ => (vec3(0.11, 0.0, -0.2), Vec3::NEG_X, vec3(0.0, 1.0, -0.2), "claw"),
            };
            placed(camera + wrist, 0.3, palm, Some(fingers), lexicon.shape(shape))
        }
        Task::Interviewing if side == 1 => {
            let yaw = scene.gaze.map_or(0.0, |point| bearing(point).y.clamp(-1.0, 0.7));
            let way = |direction: Vec3| Quat::from_rotation_y(yaw) * direction;
            let wrist = shoulder.position + way(vec3(-0.06, -0.11, -0.43) * scale);
            placed(wrist, 0.3, way(Vec3::NEG_X), Some(way(vec3(-0.1, -0.15, -1.0))), lexicon.shape("hold"))
        }
        _ if let Some(gesture) = scene.held[side] => holding(gesture),
        Task::Guarding if scene.footing == Footing::Standing && scene.gait.running < 0.5 => {
            holding(lexicon.hold(if scene.is_armed { "HOLD_SLING" } else { "THUMBS_IN_BELT" }))
        }
        _ => return None,
    })
}

fn resting(shoulder: &Shoulder, pose: &Pose, scene: &Scene, clock: &Clock) -> Arm {
    let (lexicon, side, measures) = (Lexicon::built_in(), shoulder.side, shoulder.measures);
    let (scale, tension) = (measures.arm_scale, scene.situation.manner.tension);
    let shape =
        lexicon.shape("relaxed").mix(lexicon.shape("fist"), (0.5 * tension * tension).max(0.7 * scene.gait.running));
    let (hip, knee) = (pose.position(ThighL.on(side)), pose.position(CalfL.on(side)));
    let on_leg = |share: f32, offset: Vec3, fingers: Vec3| {
        let wrist = shoulder.point(hip.lerp(knee, share) + mirrored(side, offset * scale));
        let level = |direction| shoulder.direction(mirrored(side, direction));
        shoulder.aim(wrist, 0.45, level(vec3(-0.2, -1.0, 0.3)), Some(level(fingers)), shape)
    };
    match scene.footing {
        Footing::OneKnee if side == 0 => on_leg(0.8, vec3(0.0, 0.1, 0.0), vec3(-0.5, -0.25, -1.0)),
        Footing::BothKnees => on_leg(0.42, vec3(0.02, 0.085, -0.075), vec3(-0.2, -0.7, -0.8)),
        Footing::Sitting => on_leg(1.0, vec3(0.0, 0.085, -0.02), vec3(-0.5, -0.5, -1.0)),
        Footing::Cradled => lexicon.hold("CLUTCH").held(shoulder, pose),
        Footing::Lying if scene.situation.rides || scene.is_hurt && side == 1 => {
            lexicon.hold("CLUTCH").held(shoulder, pose)
        }
        Footing::Lying => shoulder.aim(vec3(0.12, -0.495, 0.06) * scale, 1.2, vec3(-0.6, 0.0, 1.0), None, shape),
        Footing::Standing | Footing::OneKnee => {
            // Arms hang by their weight, and clear the hips however wide those are.
            let hips = measures.rig.at(ThighR).x + 0.125 * scale + 0.5 * measures.padding;
            let out = (hips - measures.rig.at(UpperArmR).x).max(0.03 * scale);
            let uneven = 0.03 * clock.quirk(3 + side as u64) + 0.006 * clock.wave(0.12 + 0.03 * side as f32);
            let hanging = vec3(out / scale, -0.52 + 0.012 * tension + 0.4 * uneven, -0.055 - uneven - 0.04 * tension);
            let offset = hanging.mix(vec3(0.04 + 0.5 * measures.padding, -0.29, -0.13), scene.gait.running) * scale;
            Arm { wrist: upright(shoulder, offset), elbow: 0.4, turn: vec3(-0.08, 0.1, 0.3), shape }
        }
    }
}
