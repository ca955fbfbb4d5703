use std::collections::BTreeMap;

use protocol::{Id, Phase, Time};
use serde::Serialize;

/// All that a console shows but the transcript. `operator-ui/src/types.ts` mirrors it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    Live,
    Review,
    /// `venue test`: there is no exercise.
    Installation,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct CueState {
    pub id: Id,
    pub label: String,
    pub group: String,
    /// How many times.
    pub fired: u32,
    pub held: bool,
    /// Whether firing it would do nothing as the story now stands.
    pub moot: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Microphone {
    pub mode: MicrophoneMode,
    /// Relative to full scale, where it is known.
    pub level_db: Option<f32>,
    /// Whether it hears a voice now.
    pub hearing: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum MicrophoneMode {
    #[default]
    Absent,
    Open,
    PushToTalk,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Sound {
    pub buses: Vec<BusState>,
    /// The lowest is off.
    pub fader_range_db: [f32; 2],
    pub dropouts: u64,
    /// None unless the venue is calibrated.
    pub dose: Option<Dose>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BusState {
    pub bus: &'static str,
    pub gain_db: f32,
    /// Relative to full scale, after the fader.
    pub level_db: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Dose {
    pub average_dba: f32,
    pub peak_db: f32,
    pub daily_percent: f32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Ending {
    pub id: Id,
    pub text: String,
}
