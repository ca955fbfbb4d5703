use std::path::PathBuf;

use downloads::{Cache, PinnedFile};
use serde::{Deserialize, Serialize};

use crate::Error;

/// A Piper model of one speaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum VoiceModel {
    John,
    Ljspeech,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VoiceFiles {
    pub network: PathBuf,
    pub config: PathBuf,
}

impl VoiceModel {
    pub const ALL: [Self; 2] = [Self::John, Self::Ljspeech];

    /// The speaker's median pitch.
    pub(super) fn pitch_hz(self) -> f32 {
        match self {
            Self::John => 118.0,
            Self::Ljspeech => 200.0,
        }
    }

    /// The speaker's formants, as a multiple of an average man's.
    pub(super) fn formant_scale(self) -> f32 {
        match self {
            Self::John => 1.0,
            Self::Ljspeech => 1.17,
        }
    }

    pub(crate) fn fetch(self) -> Result<VoiceFiles, Error> {
        let [network, config] = match self {
            Self::John => JOHN,
            Self::Ljspeech => LJSPEECH,
        };
        let cache = Cache::from_environment()?;
        Ok(VoiceFiles { config: cache.fetch(&config)?, network: cache.fetch(&network)? })
    }
}

const fn pinned(path: &'static str, size_bytes: u64, sha256: &'static str) -> PinnedFile {
    let (repository, revision) = ("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413");
    PinnedFile { repository, revision, path, size_bytes, sha256 }
}

const JOHN: [PinnedFile; 2] = [
    pinned(
        "en/en_US/john/medium/en_US-john-medium.onnx",
        63_531_379,
        "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
    ),
    pinned(
        "en/en_US/john/medium/en_US-john-medium.onnx.json",
        4965,
        "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
    ),
];
const LJSPEECH: [PinnedFile; 2] = [
    pinned(
        "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
        63_531_379,
        "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    ),
    pinned(
        "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx.json",
        4972,
        "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    ),
];
