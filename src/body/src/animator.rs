//! Turns one person's state into poses, frame after frame.
//!
//! A pose is built in the figure's own frame, from the ground up: feet, hips and spine, head, arms, and then the face.

use glam::Vec3;
use protocol::{BodyState, Id, Snapshot, Time};
use stage::{Appearance, Stage};

use crate::arm::Shoulder;
use crate::chores::{Chore, Scene};
use crate::clearance::Clearance;
use crate::face::Countenance;
use crate::gait::{Gait, Legs, Tread};
use crate::gaze::Gaze;
use crate::gesturing::Gesturing;
use crate::idling::Idling;
use crate::lips::Lips;
use crate::measures::Measures;
use crate::motion::{Clock, Spring};
use crate::performance::Performance;
use crate::placement::Placement;
use crate::situation::{Situation, Task};
use crate::stance::Footing;
use crate::trunk::Trunk;
use crate::{Joint, Phonemes, Pose, Rig, Solid};

/// A longer gap between frames is a seek, and a longer move is someone being put elsewhere.
const LONGEST_FRAME: Time = Time::from_millis(400);
const LONGEST_MOVE: f32 = 3.0;

/// One for each person. It remembers the last frame, and starts afresh when time jumps.
pub struct Animator {
    id: Id,
    seed: u64,
    measures: Measures,
    pose: Pose,
    last: Option<(Time, BodyState)>,
    /// Where this person was in the last snapshot's list.
    index: usize,
    is_armed: bool,
    is_hurt: bool,
    parts: Parts,
}

#[derive(Default)]
struct Parts {
    situation: Situation,
    performance: Performance,
    placement: Placement,
    gait: Gait,
    trunk: Trunk,
    gaze: Gaze,
    chores: [Chore; 2],
    clearances: [Clearance; 2],
    gesturing: Gesturing,
    idling: Idling,
    /// What poses that the arms hold add to the head.
    glance: Spring<Vec3>,
    countenance: Countenance,
    lips: Lips,
}

impl Animator {
    pub fn new(id: Id, rig: Rig) -> Self {
        let (seed, pose, measures) = (Clock::seed_of(&id), Pose::at_rest(&rig), Measures::new(rig));
        Self {
            id,
            seed,
            measures,
            pose,
            last: None,
            index: 0,
            is_armed: false,
            is_hurt: false,
            parts: Parts::default(),
        }
    }

    pub fn rig(&self) -> &Rig {
        &self.measures.rig
    }

    /// The pose at the snapshot's time. It is the last one again if the snapshot does not list this person.
    pub fn pose(&mut self, stage: &Stage, snapshot: &Snapshot, phonemes: &Phonemes) -> &Pose {
        let is_own = |state: &BodyState| state.id == self.id;
        if !snapshot.bodies.get(self.index).is_some_and(is_own) {
            let Some(index) = snapshot.bodies.iter().position(is_own) else { return &self.pose };
            self.index = index;
        }
        let state = &snapshot.bodies[self.index];
        let step = match &self.last {
            Some((then, was)) if *then == snapshot.t && was == state => return &self.pose,
            Some((then, was)) if *then <= snapshot.t && was.position.distance(state.position) < LONGEST_MOVE => {
                Some(snapshot.t - *then).filter(|step| *step <= LONGEST_FRAME)
            }
            _ => None,
        };
        self.last = Some((snapshot.t, state.clone()));
        let seconds = step.unwrap_or_default().seconds();
        let mut clock = Clock { now: snapshot.t.seconds(), step: 0.0, afresh: step.is_none(), seed: self.seed };
        if clock.afresh {
            self.start_afresh(stage);
        }
        // Afresh, the head and the eyes each need the other's last place. And a slow frame could miss a footstep.
        let passes = if clock.afresh { 4 } else { (seconds / 0.05).ceil().max(1.0) as u32 };
        clock.step = (seconds / f64::from(passes)) as f32;
        (0..passes).for_each(|_| self.advance(state, stage, snapshot, phonemes, &clock));
        &self.pose
    }

    /// What this person holds that is no part of the model: a handset or a microphone.
    pub fn props(&self) -> Vec<Solid> {
        crate::props::held(self.parts.situation.task, &self.measures, &self.pose)
    }

    /// Whether the left foot, and the right, is bearing weight on one spot of the ground.
    pub fn planted(&self) -> [bool; 2] {
        let is_standing = self.parts.trunk.footings.share(Footing::Standing) > 0.99;
        self.parts.gait.feet.map(|foot| is_standing && foot.swing.is_none())
    }

    fn start_afresh(&mut self, stage: &Stage) {
        self.parts = Parts::default();
        if let Some(Appearance::Person(look)) = stage.appearances.get(&self.id) {
            (self.is_armed, self.is_hurt) = (look.rifle, look.hurt);
        }
    }

    fn advance(&mut self, state: &BodyState, stage: &Stage, snapshot: &Snapshot, phonemes: &Phonemes, clock: &Clock) {
        let (measures, pose) = (&self.measures, &mut self.pose);
        let Parts {
            idling,
            situation,
            performance,
            placement,
            gait,
            trunk,
            gaze,
            chores,
            clearances,
            gesturing,
            glance,
            countenance,
            lips,
        } = &mut self.parts;
        performance.listen(&self.id, snapshot, clock);
        let mut directions = performance.direct(state, stage, snapshot, placement, clock);
        let posture = directions.posture.filter(|_| state.speed == 0.0).unwrap_or(state.posture);
        situation.read(state, posture, (stage, snapshot), self.is_armed, clock);
        (situation.crouch, situation.lean) =
            (situation.crouch.max(directions.crouch), situation.lean + directions.lean);

        // People walk to a spot before they get down, and get up before they walk off.
        let standing = trunk.footings.share(Footing::Standing);
        let is_arriving = !clock.afresh && standing > 0.9 && placement.position().distance(situation.spot) > 0.12;
        let goal = if is_arriving { Footing::Standing } else { situation.footing };
        let haste = if situation.speed > 0.0 { 6.0 } else { 3.8 + 1.6 * situation.manner.pace };
        let footing = trunk.footings.follow(goal, haste, clock);
        let is_held = situation.held || goal == Footing::Standing && standing < 0.85;
        placement.follow(situation, is_held, clock);
        let tread = tread(measures, situation, directions.legs, clock);
        if standing < 0.02 && !clock.afresh {
            gait.stand(placement, tread);
        } else {
            gait.advance(placement, tread, clock);
        }

        situation.point(state.pointing, placement, measures.arm_scale);
        let pointing = situation.pointing.map(|(target, side)| (placement.own(target), side));
        directions.sight.pointing = pointing.or(directions.sight.pointing);
        let twist = gaze.choose(&directions.sight, situation, clock);
        let added = gesturing.prepare(&mut performance.cues, situation, placement, clock);
        let stance = trunk.stance(measures, situation, (placement, gait), added.chest + Vec3::Y * twist, clock);
        trunk.pose(pose, measures, &stance, clock);

        let speech = lips.speak(&self.id, snapshot, phonemes, clock);
        let is_engaged = speech.presence > 0.01 || !performance.cues.is_empty();
        let idle = idling.poses(situation, is_engaged, self.is_armed, clock);
        let held = [0, 1].map(|side| directions.held[side].or(idle[side]));
        let dip = held[0].or(held[1]).map_or(0.0, |gesture| gesture.head.x.to_radians());
        let glance = glance.follow(Vec3::X * dip, 7.0, clock);
        let feeling = countenance.feel(situation, &directions.resting_face, self.is_hurt, clock);
        gaze.pose(pose, measures, &stance, directions.head + added.head + feeling + glance, clock);

        let scene = Scene {
            situation,
            placement,
            gait,
            footing,
            sway: trunk.sway,
            hold: trunk.hold.value,
            gaze: directions.sight.target,
            is_armed: self.is_armed,
            is_hurt: self.is_hurt,
            held,
        };
        for (side, chore) in chores.iter_mut().enumerate() {
            let shoulder = Shoulder::new(measures, pose, side);
            let arm = chore.arm(&shoulder, pose, &scene, clock);
            let arm = gesturing.over(arm, &performance.cues, &shoulder, pose, placement);
            clearances[side].pose(&shoulder, pose, chore.steadied(arm, clock), trunk.shrug + added.shrug, clock);
        }
        countenance.show(pose, &directions.face, &speech, gaze, clock);

        let facing = glam::Mat3::from_quat(placement.facing);
        pose.positions.iter_mut().for_each(|position| *position = placement.position() + facing * *position);
        pose.rotations.iter_mut().for_each(|rotation| *rotation = placement.facing * *rotation);
    }
}

fn tread(measures: &Measures, situation: &Situation, legs: Option<Legs>, clock: &Clock) -> Tread {
    let (wider, stagger) = match (legs, situation.task) {
        (_, Task::Bearing(_)) | (Some(Legs::Neutral), _) => (0.02, 0.0),
        (Some(Legs::Open), _) => (0.15, 0.0),
        (Some(Legs::Crossed), _) => (-0.14, 0.14),
        (None, Task::Guarding | Task::Filming) => (0.075, 0.06),
        _ => (
            0.09 * situation.manner.size * clock.quirk(6),
            (0.025 + 0.05 * clock.quirk(8)).copysign(clock.quirk(5) - 0.5),
        ),
    };
    let leg_scale = measures.leg_scale;
    Tread { leg_scale, half_width: measures.rig.at(Joint::ThighR).x + wider * leg_scale, stagger: stagger * leg_scale }
}
