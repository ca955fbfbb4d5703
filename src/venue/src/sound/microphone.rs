use serde::Deserialize;
use textfile::Spanned;

use crate::checker::Checker;

#[derive(Clone, Debug, PartialEq)]
pub struct Microphone {
    pub mode: MicrophoneMode,
    /// Without a name: JACK if a server is running, and otherwise the system's default.
    pub device: Option<String>,
    /// Of speech at normal effort, relative to full scale. Without one, it is learnt in each run.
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
    normal_level_db: Option<Spanned<f32>>,
}

impl WrittenMicrophone {
    pub fn check(&self, checker: &mut Checker) -> Microphone {
        Microphone {
            mode: self.mode,
            device: self.device.as_ref().map(|device| checker.name("device", device)),
            normal_level_db: self
                .normal_level_db
                .as_ref()
                .map(|level| checker.within("normal-level-db", level, -80.0..=0.0)),
        }
    }
}
