//! Eyes, head and torso turn to a target, each at its own speed and to its own degree.

use bml::Influence;
use glam::{Quat, Vec2, Vec3, vec2, vec3};

use crate::Joint::*;
use crate::Pose;
use crate::measures::Measures;
use crate::motion::{Clock, Linear, Spring, bearing, ramp, turn};
use crate::situation::{Situation, Task};
use crate::stance::{Footing, Stance};

/// Radians of pitch and yaw.
const EYES_REACH: Vec2 = vec2(0.6, 0.75);
const EYES_AT_EASE: Vec2 = vec2(0.25, 0.3);
const NECK_REACH: Vec2 = vec2(0.8, 1.2);
const MOST_TWIST: f32 = 0.85;
/// Fixations wander this far over a face, which is under a degree.
const SACCADE: f32 = 0.012;
/// Seconds between the glances of someone ashamed.
pub(crate) const SHAME_S_SPELL: f32 = 4.5;

/// In the figure's frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sight {
    pub target: Option<Vec3>,
    /// Radians of pitch and yaw by which it misses.
    pub offset: Vec2,
    pub influence: Option<Influence>,
    /// What the head alone is to face.
    pub facing: Option<Vec3>,
    /// Something that a hand points at, and that the torso must let it reach, with the side of the hand.
    pub pointing: Option<(Vec3, usize)>,
}

#[derive(Default)]
pub(crate) struct Gaze {
    /// Pitch, yaw and one over the distance.
    eyes: Spring<Vec3>,
    head: Spring<Vec2>,
    torso: Spring<f32>,
    goal: Vec3,
    /// Between the eyes, and the turn of a body that is laid back, as last posed.
    origin: Vec3,
    recline: Quat,
    /// When the eyes last set out on a long shift.
    pub shifted: f64,
    /// The pitch of the eyes in the head.
    pub eye_pitch: f32,
}

impl Gaze {
    /// Gives the radians that the torso twists.
    pub fn choose(&mut self, sight: &Sight, situation: &Situation, clock: &Clock) -> f32 {
        let manner = &situation.manner;
        let angles_to = |point: Vec3| {
            let offset = self.recline.inverse() * (point - self.origin);
            bearing(offset).extend(1.0 / offset.length().max(0.25))
        };
        let mut goal = sight.target.map_or_else(|| wandering(situation, clock), angles_to) + sight.offset.extend(0.0);
        if let Some(away) = averted(situation, clock).filter(|_| sight.influence.is_none()) {
            goal = vec3(away.x, goal.y.clamp(-0.9, 0.9) + away.y, 0.4);
        }
        // Behind the back, the head stays on the side that it is already on.
        if goal.y.abs() > 2.7 && !clock.afresh {
            goal.y = goal.y.copysign(self.goal.y);
        }
        goal.y = goal.y.clamp(-2.6, 2.6);
        if clock.afresh {
            self.shifted = f64::MIN;
        } else if goal.truncate().distance(self.goal.truncate()) > 0.5 && clock.now > self.shifted + 0.8 {
            self.shifted = clock.now;
        }
        self.goal = goal;
        let (spell, _) = clock.spell(0.7);
        let saccade = (vec3(clock.quirk(spell), clock.quirk(spell ^ 1), 0.5) - 0.5) * 2.0 * SACCADE;
        self.eyes.follow(goal + saccade, 60.0, clock);

        // A direct person squares up to what they look at; an indirect one looks sidelong.
        let (head_share, torso_share) = match sight.influence {
            None => (0.62 + 0.36 * manner.directness, 0.05 + 0.2 * manner.directness),
            Some(Influence::Eyes) => (0.0, 0.0),
            Some(Influence::Head | Influence::Neck) => (1.0, 0.0),
            Some(Influence::Shoulder) => (1.0, 0.35),
            Some(Influence::Waist) => (1.0, 0.7),
            Some(Influence::Whole) => (1.0, 1.0),
        };
        let left_to_eyes = (goal.truncate() * (1.0 - head_share)).clamp(-EYES_AT_EASE, EYES_AT_EASE);
        let head = match sight.facing {
            Some(point) => angles_to(point).truncate(),
            None if sight.influence == Some(Influence::Eyes) => self.head.value * f32::from(!clock.afresh),
            None => goal.truncate() - left_to_eyes - Vec2::X * 0.2 * manner.slump,
        };
        let mut twist = (head.y * torso_share).clamp(head.y - 1.0, head.y + 1.0);
        if let Some((point, side)) = sight.pointing {
            let (yaw, outward) = (bearing(point).y, if side == 0 { 1.0 } else { -1.0 });
            twist = (0.25 * yaw).clamp(yaw - 1.1 - 0.5 * outward, yaw + 1.1 - 0.5 * outward);
        }
        let quickness = 0.7 + 0.3 * (manner.pace + manner.energy);
        self.head.follow(head, (9.0 * quickness).mix(14.0, situation.alarm.value), clock);
        self.torso.follow(
            twist.clamp(-MOST_TWIST, MOST_TWIST),
            if sight.pointing.is_some() { 6.5 } else { 4.5 } * quickness,
            clock,
        )
    }

    /// `added` is what nods, gestures and feeling add to the head's pitch, yaw and roll. The eyes make up for it.
    pub fn pose(&mut self, pose: &mut Pose, measures: &Measures, stance: &Stance, added: Vec3, clock: &Clock) {
        self.recline = Quat::from_rotation_x(stance.recline);
        let lying = ramp(1.0, 1.5, stance.recline);
        let drift = vec3(0.008 * clock.wave(0.17), 0.01 * clock.wave(0.11), 0.015 * clock.wave(0.07));
        let mut on_chest = self.head.value.extend(0.0) + added + drift - stance.chest;
        // The ground is behind the head of someone lying.
        let most = NECK_REACH.mix(vec2(0.05, 0.9), lying).extend(0.5);
        on_chest = on_chest.clamp(-NECK_REACH.mix(vec2(0.1, 0.9), lying).extend(0.5), most);
        let pillow = Vec3::X * 1.3 * measures.bulk.lying.pillow * lying;
        measures.hang(pose, Neck, self.recline * turn(stance.chest + on_chest * 0.45 - pillow));
        let head = self.recline * turn(stance.chest + on_chest - 0.25 * pillow);
        measures.hang(pose, Head, head);

        self.origin = measures.carried_by(pose, Head, measures.rig.between(EyeL));
        let eyes = self.eyes.value;
        let line = self.recline * turn(eyes.with_z(0.0)) * Vec3::NEG_Z / eyes.z.max(1e-3);
        for eye in [EyeL, EyeR] {
            let from_eye = self.origin + line - measures.carried_by(pose, Head, measures.rig.at(eye));
            let in_head = bearing(head.inverse() * from_eye).clamp(-EYES_REACH, EYES_REACH);
            self.eye_pitch = in_head.x;
            measures.hang(pose, eye, head * turn(in_head.extend(0.0)));
        }
    }
}

/// With nothing to look at, the eyes go over what is ahead, or stay on the work.
fn wandering(situation: &Situation, clock: &Clock) -> Vec3 {
    let (spell, _) = clock.spell(if situation.manner.impatience > 0.4 { 1.6 } else { 3.2 });
    let chance = vec2(clock.quirk(spell), clock.quirk(spell ^ 1)) * 2.0 - 1.0;
    let (pitch, range, nearness) = match situation.task {
        Task::Bearing(handles) if handles.middle.y < 0.4 => (-0.6, 0.1, 1.0),
        Task::Treating(_) | Task::Stooping => (-1.05, 0.25, 1.5),
        Task::Working => (-0.85, 0.12, 2.0),
        Task::Filming => (-0.02, 0.0, 0.2),
        Task::Idle if situation.watches_over => (-0.75, 0.3, 1.0),
        Task::Guarding => (-0.02, 0.8, 0.05),
        _ if situation.speed > 0.0 => (-0.1, 0.12, 0.2),
        _ if situation.footing == Footing::Lying => (-0.1, 0.4, 0.2),
        _ => (-0.06, 0.3 + 0.4 * situation.manner.impatience, 0.2),
    };
    vec3(pitch + 0.04 * chance.x, range * chance.y * chance.y.abs(), nearness)
}

/// The pitch, and the yaw aside, of someone who cannot bear to look. Shame still steals a glance now and then.
fn averted(situation: &Situation, clock: &Clock) -> Option<Vec2> {
    let manner = &situation.manner;
    let (spell, age) = clock.spell(SHAME_S_SPELL);
    let is_ashamed = manner.intensity > 0.25 && manner.emotion.as_deref() == Some("guilt");
    let aside = 0.4_f32.copysign(clock.quirk(spell) - 0.5);
    match situation.task {
        Task::Flinching => Some(vec2(-0.9, 0.0)),
        _ => (is_ashamed && age > 0.9).then_some(vec2(-0.2 - 0.15 * manner.intensity, aside)),
    }
}
