use std::collections::BTreeMap;

use protocol::{Act, Choice, FactView, Figure, Id, Phase, Time, View};
use schemars::JsonSchema;
use serde::Serialize;

/// All that a console shows but the transcript.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct State {
    /// In a review, `Running` is playing and `Ended` is the end of the recording.
    pub phase: Phase,
    pub t: Time,
    pub mode: Mode,
    /// The length of the recording under review.
    pub duration: Option<Time>,
    pub title: String,
    pub briefing: String,
    pub venue: String,
    /// The role that the trainee plays.
    pub trainee: Id,
    /// Names as shown, by id.
    pub cast: BTreeMap<Id, String>,
    /// Labels by id.
    pub tasks: BTreeMap<Id, String>,
    /// In the order of their buttons.
    pub cues: Vec<CueState>,
    /// Things to say.
    pub suggestions: Vec<String>,
    /// What the instructor should know, such as that there is no microphone.
    pub notices: Vec<String>,
    pub microphone: Microphone,
    /// None where no sound is played.
    pub sound: Option<Sound>,
    pub emergency_stop: bool,
    /// The recording's path.
    pub recording: Option<String>,
    pub ending: Option<Ending>,
    /// Tells apart what the room has been set up for. When it changes, events are numbered from 0 again.
    pub run: u32,
    /// What is being loaded, while the room is being set up. Only `start` and the ways to stop are taken meanwhile.
    pub loading: Option<String>,
    pub setup: Setup,
    /// Whether this run is the practice scene that comes before the exercise.
    pub practising: bool,
    /// The recording's name in the library, once it is whole there or under review.
    pub recording_name: Option<String>,
    /// Who can be heard on the radio without being on the scene.
    pub stations: Vec<Choice>,
    /// Those who can be taken over.
    pub characters: Vec<Choice>,
    pub taken_over: Vec<Id>,
    /// Everyone whom a person can play.
    pub roles: Vec<RoleState>,
    pub edits: Edits,
    /// What can be placed on the map.
    pub sounds: Vec<Choice>,
    pub vehicles: Vec<Choice>,
    /// The acts that a reading can be corrected to.
    pub readings: Vec<OfferedReading>,
    pub wizard: bool,
    /// The trainee's words that wait for approval, oldest first.
    pub waiting: Vec<WaitingWords>,
    pub objectives: Vec<ObjectiveState>,
    pub health: Health,
    /// In a review: how many times faster than life it plays, and where it is watched from.
    pub review: Option<Reviewing>,
    /// A run that the program did not live to finish, on offer for `retry`.
    pub unfinished: Option<UnfinishedRun>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct UnfinishedRun {
    /// Its name in the library.
    pub recording: String,
    /// Its last whole second.
    pub t: Time,
    pub title: String,
    /// The trainee's name, if it is known.
    pub trainee: Option<String>,
}

impl State {
    /// Copies what changes at every step, and gives whether any of it differed.
    pub(crate) fn take_gauges(&mut self, Self { t, microphone, sound, health, .. }: &Self) -> bool {
        let differs = (&self.t, &self.microphone, &self.sound, &self.health) != (t, microphone, sound, health);
        (self.t, self.microphone, self.sound, self.health) = (*t, *microphone, sound.clone(), health.clone());
        differs
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct RoleState {
    pub id: Id,
    pub label: String,
    /// What whoever plays it is told.
    pub briefing: String,
    /// Whether the lot can fall on it.
    pub offered: bool,
    /// Whether it is in the exercise now.
    pub present: bool,
    pub player: Player,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Player {
    #[default]
    Agent,
    /// Whoever stands in the room.
    Room,
    Seat {
        name: String,
        /// Whether its browser has fallen silent.
        away: bool,
    },
}

/// How the booked scenario's files have changed since the room was set up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Edits {
    /// The folder that is watched. A built-in scenario has none.
    pub folder: Option<String>,
    /// Whether a sound edit waits for the next run.
    pub waiting: bool,
    /// While there are any, runs use the files as they were when they were last sound.
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Fault {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
    /// The text of that line.
    pub excerpt: String,
}

/// What an instructor chooses before a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Setup {
    pub scenarios: Vec<ScenarioChoice>,
    pub scenario: String,
    pub variant: Option<String>,
    /// The room's role as it was asked for: an id or `lot`. With none, it is the scenario's own.
    pub role: Option<String>,
    /// Those that the scenario offers for the room, its own first.
    pub roles: Vec<Choice>,
    pub roster: Vec<Trainee>,
    /// An id from the roster.
    pub trainee: Option<String>,
    /// Whether each trainee gets the practice scene first.
    pub practice: bool,
    pub checks: Vec<Check>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ScenarioChoice {
    pub name: String,
    pub title: String,
    pub variants: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Trainee {
    pub id: String,
    pub name: String,
    pub class: Option<String>,
    /// Such as "ma'am".
    pub address: Option<String>,
}

/// One line of the readiness check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Check {
    pub name: &'static str,
    pub standing: Standing,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Good,
    Warning,
    Failed,
    /// The venue has no such thing.
    Unused,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct OfferedReading {
    pub label: String,
    pub act: Act,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct WaitingWords {
    pub utterance: u32,
    /// When they arrived.
    pub t: Time,
    pub text: String,
    /// How they would be understood as first words.
    pub acts: Vec<Act>,
    pub sure: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct ObjectiveState {
    pub id: Id,
    pub label: String,
    /// None while it is open.
    pub met: Option<bool>,
    pub detail: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Health {
    /// How long the room's picture takes for a frame. None where there is no picture.
    pub frame_ms: Option<f32>,
    /// The longest step of the exercise in the last second.
    pub step_ms: f32,
    /// The stages of the latest answer to spoken words, from the last word to the first sound, in order.
    pub latency: Vec<LatencyStage>,
    /// None unless loudspeakers or headphones are playing something that runs.
    pub sync: Option<SoundSync>,
}

/// Both are in exercise time, from the moment that is being heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct SoundSync {
    /// To the exercise's present.
    pub sound_lag_ms: i64,
    /// To the moment that the picture is given to draw.
    pub picture_lead_ms: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct LatencyStage {
    pub stage: &'static str,
    pub ms: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Reviewing {
    pub speed: f32,
    pub view: View,
}

/// The set, seen from above.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Layout {
    pub outlines: Vec<Outline>,
    /// Named places.
    pub landmarks: Vec<Figure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Outline {
    pub kind: OutlineKind,
    /// The x and z of a polygon's corners.
    pub points: Vec<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum OutlineKind {
    Road,
    Building,
    /// Anything else that is in the way.
    Obstacle,
}

/// What changes too often, or is too large, to be sent with every state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct World {
    pub figures: Vec<Figure>,
    pub facts: Vec<FactView>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    Live,
    Review,
    /// `venue test`: there is no exercise.
    Installation,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct CueState {
    pub id: Id,
    pub label: String,
    pub group: String,
    /// How many times.
    pub fired: u32,
    pub held: bool,
    /// Whether firing it would do nothing as the story now stands.
    pub moot: bool,
    pub disabled: bool,
    /// When the instructor has scheduled it for.
    pub scheduled: Option<Time>,
    /// In how many whole seconds the director will fire it, if nothing changes.
    pub due_in: Option<u32>,
    /// The station that speaks, if it is a prepared radio call.
    pub station: Option<Id>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Microphone {
    pub mode: MicrophoneMode,
    /// Relative to full scale, where it is known.
    pub level_db: Option<f32>,
    /// Whether it hears a voice now.
    pub hearing: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MicrophoneMode {
    #[default]
    Absent,
    Open,
    PushToTalk,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Sound {
    pub buses: Vec<BusState>,
    /// The lowest is off.
    pub fader_range_db: [f32; 2],
    pub dropouts: u64,
    /// None unless the venue is calibrated.
    pub dose: Option<Dose>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct BusState {
    pub bus: &'static str,
    pub gain_db: f32,
    /// Relative to full scale, after the fader.
    pub level_db: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Dose {
    pub average_dba: f32,
    pub peak_db: f32,
    pub daily_percent: f32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Ending {
    pub id: Id,
    pub text: String,
}
