//! Lays gestures and pointing over whatever the arms were doing.

use bml::Kind;
use glam::{Vec3, vec3};

use crate::Pose;
use crate::arm::{Arm, Shoulder};
use crate::cue::Cue;
use crate::lexicon::Lexicon;
use crate::motion::{Clock, Linear, Spring, bearing, ramp};
use crate::placement::Placement;
use crate::situation::Situation;

/// Radians that gestures add to the rest of the body.
#[derive(Default)]
pub(crate) struct Accompaniment {
    pub head: Vec3,
    pub chest: Vec3,
    pub shrug: f32,
}

#[derive(Default)]
pub(crate) struct Gesturing {
    /// For each arm, from 0, when a task has it, to 1.
    freedom: Spring<[f32; 2]>,
    /// What personality and feeling add to a gesture's amount.
    largeness: Spring<f32>,
}

impl Gesturing {
    /// Gives each gesture that is starting its hands.
    pub fn prepare(&mut self, cues: &mut [Cue], situation: &Situation, at: &Placement, clock: &Clock) -> Accompaniment {
        let mut free = situation.task.free_hands();
        situation.pointing.into_iter().for_each(|(_, side)| free[side] = false);
        let freedom = self.freedom.follow(free.map(f32::from), 9.0, clock);
        let manner = &situation.manner;
        self.largeness.follow(0.6 * (manner.size - 0.5) + 0.3 * (manner.energy - 0.5), 4.0, clock);
        let mut added = Accompaniment::default();
        for cue in cues.iter_mut().filter(|cue| cue.weight() > 0.0) {
            let nearer = cue.target.map_or(1, |target| usize::from(bearing(at.own(target)).y < 0.2));
            let hands = cue.hands.unwrap_or_else(|| cue.choose_hands(free, nearer));
            cue.hands = Some(hands);
            let Some(gesture) = cue.gesture else { continue };
            let [left, right] = [0, 1].map(|side| f32::from(hands[side]) * freedom[side]);
            let strength = (cue.weight() * (0.5 + self.amount(cue))).to_radians();
            let handed = vec3(left.max(right), right - left, right - left) * strength;
            // The whole body gives a little with an emphatic stroke.
            let accent = ramp(1.0, 0.0, (cue.progress() - 1.0).abs()) * self.amount(cue);
            added.head += (gesture.head - Vec3::X * 1.5 * accent) * handed;
            added.chest += (gesture.chest + vec3(-0.5 * accent, 2.5, 0.0)) * handed;
            added.shrug += gesture.shrug * handed.x;
        }
        added
    }

    fn amount(&self, cue: &Cue) -> f32 {
        let Kind::Gesture { amount, .. } = cue.kind else { return 0.5 };
        (amount + self.largeness.value).clamp(0.0, 1.1)
    }

    /// Later gestures lie over earlier ones, so one flows into the next without a return to rest.
    pub fn over(&self, mut arm: Arm, cues: &[Cue], shoulder: &Shoulder, pose: &Pose, placement: &Placement) -> Arm {
        // An idle arm is not dead: its elbow bends a little while the other one talks.
        let stirred = cues.iter().filter(|cue| cue.hands.is_some_and(|hands| hands != [false; 2])).map(Cue::weight);
        let stirred = (1.0 - stirred.map(|weight| 1.0 - weight).product::<f32>()) * self.freedom.value[shoulder.side];
        arm.wrist +=
            vec3(0.0, 0.03, -0.11) * shoulder.length() * stirred * ramp(-0.8, -0.95, arm.wrist.y / shoulder.length());
        for (cue, hands) in cues.iter().filter_map(|cue| Some((cue, cue.hands.filter(|hands| hands[shoulder.side])?))) {
            let goal = match (cue.gesture, cue.target) {
                (Some(gesture), _) => gesture.arm(shoulder, pose, cue.progress(), self.amount(cue), hands == [true; 2]),
                (None, Some(target)) => {
                    let mut goal = shoulder.towards(placement.own(target), Lexicon::built_in().shape("point"));
                    goal.wrist *= 0.85 + 0.15 * ramp(0.0, 1.0, cue.progress());
                    goal
                }
                (None, None) => continue,
            };
            let weight = cue.weight() * self.freedom.value[shoulder.side];
            // Hands travel in arcs, out in front of the body.
            let arc = (goal.wrist.y - arm.wrist.y).abs() * weight * (1.0 - weight);
            arm = arm.mix(goal, weight);
            // The elbow would whip round if the wrist passed close to the shoulder.
            let berth = ramp(0.65, 0.1, arm.wrist.length() / shoulder.length());
            arm.wrist += vec3(0.15, 0.0, -0.9) * arc * (1.0 + berth);
        }
        arm
    }
}
