use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{ClauseId, Colour, Demeanour, Effort, Id, Phase, Pose, Time, Viewpoint};

/// All that picture and sound need at one moment. It is state, not news: what is listed is playing or in view,
/// and what is no longer listed has stopped. So a live run and a review drive the outputs in the same way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub t: Time,
    pub phase: Phase,
    /// Where the trainee stands, at eye height, and which way screens and loudspeakers face. No body is listed there.
    pub viewpoint: Viewpoint,
    /// The trainee's head in the room's frame, while it is tracked.
    #[serde(default)]
    pub tracked_head: Option<Pose>,
    /// Whether the trainee is in a vehicle. A room is then sunk until its eye point is level with the viewpoint.
    #[serde(default)]
    pub seated: bool,
    /// What the trainee is pointing out.
    #[serde(default)]
    pub pointed_at: Option<Vec3>,
    pub bodies: Vec<BodyState>,
    #[serde(default)]
    pub blocks: Vec<BehaviourBlock>,
    pub voices: Vec<VoiceState>,
    pub sounds: Vec<SoundState>,
    pub effects: Vec<Effect>,
    pub captions: Vec<Caption>,
    /// The heading of the closing report, while it is being read.
    pub headline: Option<String>,
    #[serde(default)]
    pub broadcast: Option<Broadcast>,
    #[serde(default)]
    pub dressing: Dressing,
}

/// What the story adds to the picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Dressing {
    /// Bodies to which the eye is drawn.
    pub highlighted: Vec<Id>,
    pub screens: Vec<ScreenState>,
    /// From 0 to 1: how far the picture has faded to black between two scenes.
    pub darkness: f32,
}

/// A lit screen that stands in the set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScreenState {
    /// The middle of the picture, which is upright and is seen from the side that its yaw faces.
    pub centre: Vec3,
    pub yaw_deg: f32,
    pub width: f32,
    pub height: f32,
    /// It shows this view of the same world. With none, it shows only its words.
    pub camera: Option<Viewpoint>,
    pub horizontal_fov_deg: f32,
    /// Lines of text: under the view, or filling the screen.
    pub words: String,
}

impl Snapshot {
    /// The trainee's eyes and ears, in the world.
    pub fn head(&self) -> Pose {
        self.viewpoint.head(self.tracked_head)
    }
}

/// The trainee watches a television picture in place of the scene. The snapshot's bodies and effects are the footage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Broadcast {
    pub camera: Viewpoint,
    pub horizontal_fov_deg: f32,
    /// Counts the cuts. Bodies jump when it changes.
    pub shot: u32,
    /// The station's name, for a corner of the picture.
    pub channel: String,
}

/// A person or movable thing. The stage holds its appearance under the same id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BodyState {
    pub id: Id,
    /// Between the feet, or under the middle of a thing or of someone lying.
    pub position: Vec3,
    pub yaw_deg: f32,
    /// Metres a second.
    pub speed: f32,
    pub posture: Posture,
    pub activity: Activity,
    /// The point that the eyes are on.
    pub gaze: Option<Vec3>,
    /// The point that a hand points at or reaches for.
    pub pointing: Option<Vec3>,
    #[serde(default)]
    pub demeanour: Option<Demeanour>,
    #[serde(default)]
    pub workings: Workings,
}

/// How a thing leans, and where its moving parts stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Workings {
    /// Nose up. It is applied after the yaw, and the roll after that.
    pub pitch_deg: f32,
    /// Left side down.
    pub roll_deg: f32,
    /// Metres that its wheels have covered.
    pub rolled: f32,
    /// To the left.
    pub steering_deg: f32,
    /// A lever, needle or lamp, from 0 to 1.
    pub setting: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Posture {
    #[default]
    Standing,
    Kneeling,
    Sitting,
    /// On the back, with the feet towards the yaw.
    Lying,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    #[default]
    Idle,
    /// Busy with the hands.
    Working,
    Guarding,
    Carrying,
    /// Holding a handset to the head.
    Radioing,
    Flinching,
    /// A hand behind the ear.
    Straining,
    /// Steadying a camera on the right shoulder.
    Filming,
    /// Holding a microphone out.
    Interviewing,
}

/// What a body is to do, in BML 1.0. A block that stops being listed before it is over was interrupted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BehaviourBlock {
    /// Counts the run's blocks.
    pub number: u32,
    pub who: Id,
    /// Its times count from here.
    pub started: Time,
    /// Its targets are the ids of bodies and places, or `viewer`.
    pub bml: Id,
}

/// A clause that is being spoken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VoiceState {
    pub clause: ClauseId,
    pub who: Id,
    pub started: Time,
    /// The mouth, or the radio set that it comes from.
    pub position: Vec3,
    pub effort: Effort,
    /// Whether it comes out of a radio set.
    pub radio: bool,
}

/// A sound other than speech. One that does not loop falls silent at its end, even if it is still listed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundState {
    /// Tells two playings of one sound apart.
    pub instance: u32,
    /// The name of a sound definition.
    pub sound: Id,
    pub started: Time,
    /// Without one, it comes from all around.
    pub position: Option<Vec3>,
    /// Modelled level in dB SPL: at 1 m, or at the listener if it has no position.
    pub level_db: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub kind: EffectKind,
    pub position: Vec3,
    pub colour: Colour,
    pub started: Time,
    /// When its source gave out. What is in the air drifts on, and it is listed for a few seconds more.
    #[serde(default)]
    pub stopped: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EffectKind {
    /// A column that keeps rising.
    Smoke,
    /// A flash and a ball of dust, over in a few seconds.
    Blast,
    /// A smoke grenade's dense plume, which stays low and follows the wind.
    Marker,
    /// A ring of dust, driven outwards along the ground by a rotor.
    Downwash,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caption {
    /// The speaker's name, as shown.
    pub speaker: String,
    pub text: String,
    pub radio: bool,
}
