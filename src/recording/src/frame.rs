//! Snapshots as the file holds them: rounded, with defaults left out, and between keyframes with changed bodies only.

use std::collections::BTreeMap;

use glam::Vec3;
use protocol::{
    Activity, BehaviourBlock, BodyState, Broadcast, Caption, Demeanour, Dressing, Effect, Id, Phase, Pose, Posture,
    Snapshot, SoundState, Time, Viewpoint, VoiceState, Workings,
};
use serde::{Deserialize, Serialize};

use crate::thinner::same_by;
use crate::topic::Topic;

/// Bounds the work of a seek.
const KEYFRAME_PERIOD: Time = Time::from_secs(5);

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    t: Time,
    phase: Phase,
    viewpoint: Viewpoint,
    #[serde(skip_serializing_if = "is_default")]
    tracked_head: Option<Pose>,
    #[serde(skip_serializing_if = "is_default")]
    pointed_at: Option<Vec3>,
    #[serde(skip_serializing_if = "is_default")]
    seated: bool,
    bodies: Vec<Body>,
    /// Their numbers. Each block is stored once, on its own topic.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blocks: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    voices: Vec<VoiceState>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sounds: Vec<SoundState>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    effects: Vec<Effect>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    captions: Vec<Caption>,
    #[serde(skip_serializing_if = "is_default")]
    headline: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    broadcast: Option<Broadcast>,
    #[serde(skip_serializing_if = "is_default")]
    dressing: Dressing,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Body {
    id: Id,
    position: Vec3,
    yaw_deg: f32,
    #[serde(skip_serializing_if = "is_default")]
    speed: f32,
    #[serde(skip_serializing_if = "is_default")]
    posture: Posture,
    #[serde(skip_serializing_if = "is_default")]
    activity: Activity,
    #[serde(skip_serializing_if = "is_default")]
    gaze: Option<Vec3>,
    #[serde(skip_serializing_if = "is_default")]
    pointing: Option<Vec3>,
    #[serde(skip_serializing_if = "is_default")]
    demeanour: Option<Demeanour>,
    #[serde(skip_serializing_if = "is_default")]
    workings: Workings,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// JSON has no NaN, and one such number would make its whole frame unreadable.
fn round(value: f32, steps_per_unit: f32) -> f32 {
    let rounded = (value * steps_per_unit).round() / steps_per_unit;
    if rounded.is_finite() { rounded } else { 0.0 }
}

fn to_centimetres(point: Vec3) -> Vec3 {
    point.map(|metres| round(metres, 100.0))
}

fn to_hundredths(demeanour: &Demeanour) -> Demeanour {
    let [intensity, tension, energy, slump] =
        [demeanour.intensity, demeanour.tension, demeanour.energy, demeanour.slump].map(|share| round(share, 100.0));
    let [size, pace, directness, impatience] =
        [demeanour.size, demeanour.pace, demeanour.directness, demeanour.impatience].map(|share| round(share, 100.0));
    let emotion = demeanour.emotion.clone();
    Demeanour { emotion, intensity, tension, energy, slump, size, pace, directness, impatience }
}

fn rounded(workings: &Workings) -> Workings {
    let [pitch_deg, roll_deg, steering_deg] =
        [workings.pitch_deg, workings.roll_deg, workings.steering_deg].map(|angle| round(angle, 10.0));
    let [rolled, setting] = [workings.rolled, workings.setting].map(|amount| round(amount, 100.0));
    Workings { pitch_deg, roll_deg, rolled, steering_deg, setting }
}

impl From<&BodyState> for Body {
    fn from(body: &BodyState) -> Self {
        Self {
            id: body.id.clone(),
            position: to_centimetres(body.position),
            yaw_deg: round(body.yaw_deg, 10.0),
            speed: round(body.speed, 100.0),
            posture: body.posture,
            activity: body.activity,
            gaze: body.gaze.map(to_centimetres),
            pointing: body.pointing.map(to_centimetres),
            demeanour: body.demeanour.as_ref().map(to_hundredths),
            workings: rounded(&body.workings),
        }
    }
}

impl From<Body> for BodyState {
    fn from(body: Body) -> Self {
        let Body { id, position, yaw_deg, speed, posture, activity, gaze, pointing, demeanour, workings } = body;
        Self { id, position, yaw_deg, speed, posture, activity, gaze, pointing, demeanour, workings }
    }
}

impl Frame {
    /// The snapshot at this frame, given the bodies of the one before. A keyframe is given none.
    pub fn into_snapshot(self, mut bodies: Vec<BodyState>, blocks: &BTreeMap<u32, BehaviourBlock>) -> Snapshot {
        for changed in self.bodies {
            match bodies.iter_mut().find(|body| body.id == changed.id) {
                Some(body) => *body = changed.into(),
                None => bodies.push(changed.into()),
            }
        }
        let blocks = self.blocks.iter().filter_map(|number| blocks.get(number)).cloned().collect();
        Snapshot {
            bodies,
            blocks,
            t: self.t,
            phase: self.phase,
            viewpoint: self.viewpoint,
            tracked_head: self.tracked_head,
            seated: self.seated,
            pointed_at: self.pointed_at,
            voices: self.voices,
            sounds: self.sounds,
            effects: self.effects,
            captions: self.captions,
            headline: self.headline,
            broadcast: self.broadcast,
            dressing: self.dressing,
        }
    }
}

#[derive(Default)]
pub struct FrameEncoder {
    next_keyframe: Time,
    bodies: Vec<Body>,
    blocks: Vec<u32>,
}

impl FrameEncoder {
    /// Whether the frame before lacked it.
    pub fn is_new(&self, block: &BehaviourBlock) -> bool {
        !self.blocks.contains(&block.number)
    }

    pub fn encode(&mut self, snapshot: &Snapshot) -> (Topic, Frame) {
        let bodies: Vec<Body> = snapshot.bodies.iter().map(Body::from).collect();
        let (topic, listed) = if snapshot.t >= self.next_keyframe || !same_by(&bodies, &self.bodies, |body| &body.id) {
            self.next_keyframe = snapshot.t + KEYFRAME_PERIOD;
            (Topic::Keyframes, bodies.clone())
        } else {
            let changed = bodies.iter().zip(&self.bodies).filter(|(now, before)| now != before);
            (Topic::Motion, changed.map(|(now, _)| now.clone()).collect())
        };
        self.bodies = bodies;
        self.blocks = snapshot.blocks.iter().map(|block| block.number).collect();

        let mut frame = Frame {
            t: snapshot.t,
            phase: snapshot.phase,
            viewpoint: Viewpoint {
                position: to_centimetres(snapshot.viewpoint.position),
                yaw_deg: round(snapshot.viewpoint.yaw_deg, 100.0),
                pitch_deg: round(snapshot.viewpoint.pitch_deg, 100.0),
            },
            tracked_head: snapshot.tracked_head,
            pointed_at: snapshot.pointed_at.map(to_centimetres),
            seated: snapshot.seated,
            bodies: listed,
            blocks: self.blocks.clone(),
            voices: snapshot.voices.clone(),
            sounds: snapshot.sounds.clone(),
            effects: snapshot.effects.clone(),
            captions: snapshot.captions.clone(),
            headline: snapshot.headline.clone(),
            broadcast: snapshot.broadcast.clone(),
            dressing: snapshot.dressing.clone(),
        };
        frame.dressing.darkness = round(frame.dressing.darkness, 1000.0);
        frame.voices.iter_mut().for_each(|voice| voice.position = to_centimetres(voice.position));
        frame.effects.iter_mut().for_each(|effect| effect.position = to_centimetres(effect.position));
        for sound in &mut frame.sounds {
            sound.position = sound.position.map(to_centimetres);
            sound.level_db = round(sound.level_db, 10.0);
        }
        (topic, frame)
    }
}
