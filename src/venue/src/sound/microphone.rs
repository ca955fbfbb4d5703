use serde::Deserialize;
use textfile::Spanned;

use super::{channel_from_zero, optional};
use crate::checker::Checker;

const MAX_MICROPHONES: usize = 8;

/// How the trainees are heard.
#[derive(Clone, Debug, PartialEq)]
pub struct Microphone {
    pub mode: MicrophoneMode,
    /// One for each trainee, and at least one.
    pub inputs: Vec<MicrophoneInput>,
    pub cancel_echo: bool,
    /// Whether the recording holds the trainees' voices.
    pub keep_voice: bool,
    /// The longest pause that never ends an utterance.
    pub pause_ms: u32,
    /// The name of a Whisper model, or its file relative to the venue.
    pub recogniser: Option<String>,
    /// Whether the smallest model hears each utterance first.
    pub tiny_first: bool,
    /// For recognition. Without a number, the machine decides.
    pub threads: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MicrophoneInput {
    /// Without one, it is the scenario's own trainee's.
    pub role: Option<String>,
    /// Without a name: JACK if a server is running, and otherwise the system's default.
    pub device: Option<String>,
    /// From 0. Without one, the device is opened in mono.
    pub channel: Option<usize>,
    /// Of speech at normal effort, relative to full scale. Without one, it is learnt for each trainee.
    pub normal_level_db: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MicrophoneMode {
    /// Always listening, for voice activity.
    #[default]
    Open,
    PushToTalk,
    /// No input device is opened.
    None,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenMicrophone {
    #[serde(default)]
    mode: MicrophoneMode,
    device: Option<Spanned<String>>,
    channel: Option<Spanned<usize>>,
    normal_level_db: Option<Spanned<f32>>,
    #[serde(default)]
    trainee: Vec<WrittenTrainee>,
    cancel_echo: Option<bool>,
    keep_voice: Option<bool>,
    pause_ms: Option<Spanned<u32>>,
    recogniser: Option<Spanned<String>>,
    tiny_first: Option<bool>,
    threads: Option<Spanned<usize>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct WrittenTrainee {
    role: Spanned<String>,
    device: Option<Spanned<String>>,
    channel: Option<Spanned<usize>>,
    normal_level_db: Option<Spanned<f32>>,
}

impl WrittenMicrophone {
    pub fn check(&self, checker: &mut Checker) -> Microphone {
        let shared = check_input(&self.device, &self.channel, &self.normal_level_db, checker);
        checker.list("microphone", self.trainee.iter().map(|trainee| &trainee.role), MAX_MICROPHONES);
        let mut inputs: Vec<MicrophoneInput> = Vec::new();
        for trainee in &self.trainee {
            let own = check_input(&trainee.device, &trainee.channel, &trainee.normal_level_db, checker);
            let input = MicrophoneInput {
                role: Some(checker.name("role", &trainee.role)),
                device: own.device.or_else(|| shared.device.clone()),
                channel: own.channel.or(shared.channel),
                normal_level_db: own.normal_level_db.or(shared.normal_level_db),
            };
            if inputs.iter().any(|earlier| earlier.overlaps(&input)) {
                checker.refuse(trainee.role.span(), "each trainee needs a `device` or a `channel` of their own");
            }
            inputs.push(input);
        }
        Microphone {
            mode: self.mode,
            inputs: if inputs.is_empty() { vec![shared] } else { inputs },
            cancel_echo: self.cancel_echo.unwrap_or(true),
            keep_voice: self.keep_voice.unwrap_or(true),
            pause_ms: self.pause_ms.as_ref().map_or(400, |pause| checker.within("pause-ms", pause, 400..=2000)),
            recogniser: self.recogniser.as_ref().map(|model| checker.name("recogniser", model)),
            tiny_first: self.tiny_first.unwrap_or(true),
            threads: self.threads.as_ref().map(|threads| checker.within("threads", threads, 1..=64)),
        }
    }
}

impl MicrophoneInput {
    fn overlaps(&self, other: &Self) -> bool {
        self.device == other.device && self.channel.zip(other.channel).is_none_or(|(own, others)| own == others)
    }
}

fn check_input(
    device: &Option<Spanned<String>>,
    channel: &Option<Spanned<usize>>,
    normal_level_db: &Option<Spanned<f32>>,
    checker: &mut Checker,
) -> MicrophoneInput {
    MicrophoneInput {
        role: None,
        device: device.as_ref().map(|device| checker.name("device", device)),
        channel: channel.as_ref().map(|channel| channel_from_zero(checker, "channel", channel)),
        normal_level_db: optional(checker, "normal-level-db", normal_level_db, -80.0..=0.0),
    }
}
