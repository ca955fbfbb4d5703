//! How a group stands, marches and takes up a guard.

use glam::Vec3;
use protocol::{Activity, Time, direction_of_yaw};
use scenario::{EntityId, Key, Scenario};

use super::Motion;

const RANK_SPACING: f32 = 1.1;
const FILE_SPACING: f32 = 1.0;
const CROWD_SPACING: f32 = 0.74;
/// Turning by this between members fills a disc evenly.
const GOLDEN_ANGLE_DEG: f32 = 137.508;
const GROUP_WIDTH: f32 = 4.5;
const SMALLEST_RING: f32 = 2.2;
/// Those behind may go this much faster than their leader, to close up.
const CLOSING_PACE: f32 = 1.4;
/// A follower looks for its way again at this many ticks' interval.
const TICKS_BETWEEN_LOOKS: usize = 10;

/// A drilled group on the move, in a staggered column on its leader's track.
#[derive(Clone)]
pub struct March {
    /// From the start to the goal.
    track: Vec<Vec3>,
    facing_deg: f32,
}

/// Where a member stands, from the leader.
pub fn at_rest(member: usize, drilled: bool, yaw_deg: f32) -> Vec3 {
    match member {
        0 => Vec3::ZERO,
        _ if drilled => {
            let (rank, file) = ((member - 1) / 4 + 1, ((member - 1) % 4) as f32 - 1.5);
            direction_of_yaw(yaw_deg - 90.0) * file * FILE_SPACING
                - direction_of_yaw(yaw_deg) * rank as f32 * RANK_SPACING
        }
        _ => direction_of_yaw(member as f32 * GOLDEN_ANGLE_DEG) * CROWD_SPACING * (member as f32 + 0.5).sqrt(),
    }
}

impl March {
    /// The point this far back along the track from its end, and the direction there.
    fn back_from_end(&self, mut distance: f32) -> Option<(Vec3, Vec3)> {
        for leg in self.track.windows(2).rev() {
            let (along, length) = (leg[1] - leg[0]).normalize_and_length();
            if distance <= length {
                return Some((leg[1] - along * distance, along));
            }
            distance -= length;
        }
        None
    }
}

impl Motion {
    /// The nearest spot beside the goal that no other group is making for.
    pub(super) fn room_for_group(&mut self, who: EntityId, goal: Vec3) -> Vec3 {
        let others = || {
            self.actors
                .iter()
                .enumerate()
                .filter(|(index, other)| *index != who.index() && other.present && other.bodies.len() > 1)
        };
        let is_free = |spot: &Vec3| others().all(|(_, other)| other.goal.0.distance(*spot) >= GROUP_WIDTH - 0.5);
        let spots = (0..64).map(|turn| goal + at_rest(turn, false, 0.0) * (GROUP_WIDTH / CROWD_SPACING / 1.2));
        let spot = spots.into_iter().find(is_free).unwrap_or(goal);
        self.actors[who.index()].goal.0 = spot;
        spot
    }

    pub(super) fn set_out(&mut self, who: EntityId, goal: Vec3, facing_deg: f32, pace: f32, drilled: bool, now: Time) {
        let bodies = self.actors[who.index()].bodies.clone();
        for (member, body) in bodies.clone().enumerate().take(if drilled { 1 } else { usize::MAX }) {
            let own_pace = pace * (1.0 - 0.06 * (member % 5) as f32);
            self.walk(body, goal + at_rest(member, false, facing_deg), facing_deg, own_pace, now);
        }
        if let Some(leader) = self.leader(who).filter(|_| drilled && bodies.len() > 1) {
            let track = [leader.position].into_iter().chain(leader.route.iter().rev().copied()).collect();
            self.actors[who.index()].march = Some(March { track, facing_deg });
        }
    }

    /// Points each follower at its place in the column, or once the leader has halted, in the ranks.
    pub(super) fn keep_formation(&mut self, actor: usize, now: Time) {
        let Some(march) = self.actors[actor].march.take() else { return };
        let bodies = self.actors[actor].bodies.clone();
        let leader = &self.bodies[bodies.start];
        let (position, pace, has_halted) = (leader.position, leader.pace, leader.route.is_empty());
        let legs = leader.route.iter().rev().scan(position, |from, &to| Some(std::mem::replace(from, to).distance(to)));
        let to_go: f32 = legs.sum();
        let tick = (now.millis() / protocol::TICK.millis()) as usize;
        for (member, body) in bodies.enumerate().skip(1) {
            if has_halted {
                self.walk(body, position + at_rest(member, true, march.facing_deg), march.facing_deg, pace, now);
            } else if (tick + member).is_multiple_of(TICKS_BETWEEN_LOOKS) {
                // Aiming a little ahead keeps it from arriving, and stopping, before it next looks.
                let lead = pace * 0.3;
                let Some((spot, along)) = march.back_from_end(to_go + member as f32 * RANK_SPACING * 0.75 - lead)
                else {
                    continue;
                };
                let spot = spot + Vec3::new(-along.z, 0.0, along.x) * if member % 2 == 0 { 0.5 } else { -0.5 };
                let behind = self.bodies[body].position.distance(spot) / lead;
                self.walk(body, spot, march.facing_deg, pace * behind.clamp(0.5, CLOSING_PACE), now);
            }
        }
        self.actors[actor].march = (!has_halted).then_some(march);
    }

    /// A group rings the place that it came to, facing outwards.
    pub fn guard(&mut self, scenario: &Scenario, who: EntityId, now: Time) {
        let (position, actor) = (self.position(who), &mut self.actors[who.index()]);
        let was_guarding = std::mem::replace(&mut actor.activity, Activity::Guarding) == Activity::Guarding;
        let (goal, bodies) = (actor.goal, actor.bodies.clone());
        if bodies.len() < 2 || was_guarding || !actor.present {
            return;
        }
        let (centre, radius) = if position.distance(goal.0) < goal.1 + 2.0 { goal } else { (position, 0.0) };
        (actor.march, actor.goal) = (None, (centre, radius));
        let towards_trainee = protocol::yaw_of_direction(self.position(scenario.trainee) - centre);
        for (member, body) in bodies.clone().enumerate() {
            // The gap between two of them faces the trainee, who can then see what is guarded.
            let bearing_deg = towards_trainee + 360.0 * (member as f32 + 0.5) / bodies.len() as f32;
            let spot = centre + direction_of_yaw(bearing_deg) * radius.max(SMALLEST_RING);
            self.walk(body, spot, bearing_deg, scenario.entities[who].speed, now);
        }
    }
}
