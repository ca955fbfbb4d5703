//! Measures what the animator does with plain rigs, through its public face alone.

mod aiming;
mod behaviours;
mod carrying;
mod clearance;
mod clips;
mod faces;
mod footing;
mod gestures;

use cyclorama_body::{Animator, FACE_UNITS, Joint, Phonemes, Pose, Rig};
use glam::Vec3;
use protocol::{BehaviourBlock, BodyState, Demeanour, Snapshot, TICK, Time, direction_of_yaw, turn_between_deg};
use stage::Stage;

const FRAME: f32 = 0.02;

/// An adult and a child, each resting in an A and in a T. Those in a T have captured strides.
fn rigs() -> [Rig; 4] {
    let captured = |height| clips::with_strides(Rig::plain(height, 0.0));
    [Rig::plain(1.8, 45.0), captured(1.8), Rig::plain(1.25, 45.0), captured(1.25)]
}

/// One person on a bare stage. Every frame is checked for jumps.
struct Studio {
    animator: Animator,
    stage: Stage,
    snapshot: Snapshot,
    phonemes: Phonemes,
    pose: Pose,
    moved: Option<[Vec3; Joint::COUNT]>,
    doing: String,
}

impl Studio {
    fn new(rig: Rig) -> Self {
        Self::of(rig, BodyState::default())
    }

    fn adult() -> Self {
        Self::new(Rig::plain(1.8, 45.0))
    }

    fn of(rig: Rig, state: BodyState) -> Self {
        let state = BodyState { id: "actor".into(), ..state };
        let mut animator = Animator::new(state.id.clone(), rig);
        let snapshot = Snapshot { t: Time::from_secs(5), bodies: vec![state], ..Snapshot::default() };
        let (stage, phonemes) = (Stage::default(), Phonemes::new());
        let pose = animator.pose(&stage, &snapshot, &phonemes).clone();
        Self { animator, stage, snapshot, phonemes, pose, moved: None, doing: String::new() }
    }

    fn state(&mut self) -> &mut BodyState {
        &mut self.snapshot.bodies[0]
    }

    fn manner(&mut self) -> &mut Demeanour {
        self.state().demeanour.get_or_insert_default()
    }

    fn behave(&mut self, behaviours: &str) {
        let bml = format!(r#"<bml xmlns="http://www.bml-initiative.org/bml/bml-1.0" id="b">{behaviours}</bml>"#);
        let (number, started) = (self.snapshot.t.millis() as u32, self.snapshot.t);
        self.snapshot.blocks.push(BehaviourBlock { number, who: "actor".into(), started, bml: bml.into() });
        self.doing = behaviours.into();
    }

    /// Moves as the exercise does: at full speed at once, and turning at 300° a second.
    fn head_for(&mut self, yaw_deg: f32, speed: f32) {
        let state = self.state();
        state.yaw_deg += turn_between_deg(state.yaw_deg, yaw_deg).clamp(-300.0 * FRAME, 300.0 * FRAME);
        state.position += direction_of_yaw(yaw_deg) * speed * FRAME;
        state.speed = speed;
    }

    /// A jump is a change of speed that no limb could make in one frame. Eyes do jump, but only by turning.
    fn frame(&mut self) {
        self.snapshot.t += TICK;
        let pose = self.animator.pose(&self.stage, &self.snapshot, &self.phonemes).clone();
        let moved = Joint::ALL.map(|joint| pose.position(joint) - self.pose.position(joint));
        let state = &self.snapshot.bodies[0];
        let is_running = state.speed > 2.0 || moved[Joint::Root as usize].length() > 2.0 * FRAME;
        let (most_lurch, most_turn_deg) = if is_running { (0.065, 30.0) } else { (0.05, 25.0) };
        for joint in Joint::ALL.into_iter().filter(|joint| !matches!(joint, Joint::EyeL | Joint::EyeR)) {
            let lurch = self.moved.map_or(0.0, |before| before[joint as usize].distance(moved[joint as usize]));
            let on_parent =
                |pose: &Pose| pose.rotation(joint.parent().unwrap_or(joint)).inverse() * pose.rotation(joint);
            let turn_deg = on_parent(&pose).angle_between(on_parent(&self.pose)).to_degrees();
            assert!(
                lurch < most_lurch && turn_deg < most_turn_deg && pose.position(joint).y > -0.02,
                "{joint:?} lurched {lurch} m and turned {turn_deg}° to {} at {}: {} {state:?}",
                pose.position(joint),
                self.snapshot.t.seconds(),
                self.doing
            );
        }
        (self.pose, self.moved) = (pose, Some(moved));
    }

    fn wait(&mut self, seconds: f32) {
        self.watch(seconds, |_| ());
    }

    fn watch<T>(&mut self, seconds: f32, mut see: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let frames = 0..(seconds / FRAME).round() as usize;
        frames
            .map(|_| {
                self.frame();
                see(self)
            })
            .collect()
    }

    fn at(&self, joint: Joint) -> Vec3 {
        self.pose.position(joint)
    }

    fn facing(&self, joint: Joint) -> Vec3 {
        self.pose.rotation(joint) * Vec3::NEG_Z
    }

    fn unit(&self, name: &str) -> f32 {
        self.pose.face[FACE_UNITS.iter().position(|unit| *unit == name).unwrap()]
    }

    /// Degrees by which the worse eye misses a point.
    fn gaze_error(&self, target: Vec3) -> f32 {
        most([Joint::EyeL, Joint::EyeR].map(|eye| self.facing(eye).angle_between(target - self.at(eye)).to_degrees()))
    }
}

fn most(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(f32::MIN, f32::max)
}

fn least(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(f32::MAX, f32::min)
}
