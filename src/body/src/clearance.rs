//! Keeps forearms and hands out of the trunk and the head.

use glam::Vec3;

use crate::Joint::*;
use crate::arm::{Arm, Shoulder};
use crate::motion::{Clock, Linear, Spring, ramp};
use crate::{Joint, Pose};

/// Each starts from the last.
const TRIES: usize = 3;
const RATE: f32 = 35.0;
/// Of a sleeve at the elbow, halfway and at the wrist, and of the knuckles and a fingertip, in metres on an adult.
const RADII: [f32; 5] = [0.03, 0.03, 0.02, 0.01, 0.0];

/// How far one arm is giving way: its wrist, and the radians of its elbow.
#[derive(Default)]
pub(crate) struct Clearance(Spring<Vec3>, Spring<f32>);

impl Clearance {
    /// Poses the arm as near to `arm` as the body lets it come. It takes a moment to give way, because the way round
    /// something can change all at once.
    pub fn pose(&mut self, shoulder: &Shoulder, pose: &mut Pose, arm: Arm, shrug: f32, clock: &Clock) {
        let clear = shoulder.clear(pose, arm, shrug);
        let wrist = arm.wrist + self.0.follow(clear.wrist - arm.wrist, RATE, clock);
        let elbow = arm.elbow + self.1.follow(clear.elbow - arm.elbow, RATE, clock);
        shoulder.pose(pose, &Arm { wrist, elbow, ..arm }, shrug);
    }
}

impl Shoulder<'_> {
    /// It tries arms out on `pose`.
    fn clear(&self, pose: &mut Pose, mut arm: Arm, shrug: f32) -> Arm {
        for _ in 0..TRIES {
            self.pose(pose, &arm, shrug);
            let [shoulder, elbow, wrist] =
                [UpperArmL, LowerArmL, HandL].map(|joint| pose.position(joint.on(self.side)));
            let knuckle = |finger, knuckle| pose.position(Joint::finger(self.side, finger, knuckle));
            let tip = |finger| knuckle(finger, 1).lerp(knuckle(finger, 2), 1.8);
            let push = |point, part: usize| self.push(pose, point, RADII[part] * self.measures.arm_scale);
            let (at_elbow, halfway) = (push(elbow, 0), push(elbow.midpoint(wrist), 1));
            let hand = [push(wrist, 2), push(knuckle(2, 0), 3), push(tip(1), 4), push(tip(2), 4), push(tip(4), 4)];
            let (of_elbow, of_wrist) =
                (deepest(&[at_elbow, halfway]), deepest(&[deepest(&hand), halfway, 0.4 * at_elbow]));
            if of_wrist.length() < 1e-4 {
                break;
            }
            // The elbow only ever swings outwards.
            let swing = self.direction(elbow - shoulder).cross(self.direction(wrist - shoulder).normalize_or_zero());
            arm.elbow += (self.direction(of_elbow).dot(swing) / (swing.length_squared() + 0.01)).clamp(0.0, 0.3);
            arm.wrist += self.direction(of_wrist);
        }
        arm
    }

    /// In the figure's frame. The top of the trunk goes with the chest, and the bottom with the pelvis.
    fn push(&self, pose: &Pose, point: Vec3, radius: f32) -> Vec3 {
        let (rig, bulk) = (&self.measures.rig, &self.measures.bulk);
        let at_rest = |joint| rig.at(joint) + pose.rotation(joint).inverse() * (point - pose.position(joint));
        let by_chest = at_rest(Spine3);
        let high = ramp(rig.at(Pelvis).y - 0.05, rig.at(Spine3).y + 0.05, by_chest.y);
        let off_trunk = bulk.off_trunk(at_rest(Pelvis).mix(by_chest, high), radius);
        (pose.rotation(Pelvis) * off_trunk).mix(self.chest * off_trunk, high)
            + pose.rotation(Head) * bulk.off_head(at_rest(Head), radius)
    }
}

/// Nearly the longest, but with no leap as another overtakes it.
fn deepest(pushes: &[Vec3]) -> Vec3 {
    let weight: f32 = pushes.iter().map(|push| push.length_squared()).sum();
    pushes.iter().map(|push| *push * push.length_squared()).sum::<Vec3>() / weight.max(1e-12)
}
