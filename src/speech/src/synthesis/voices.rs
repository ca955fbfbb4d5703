use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use protocol::{ClauseKind, ClauseRequest};
use serde::{Deserialize, Serialize};
use textfile::{Diagnostics, Spanned, TextFile, unknown_name};

use super::recorded::{RecordedLine, RecordedSound, key_of};
use super::style::ratio_of;
use crate::{Error, VoiceModel};

/// Further apart than this, pitch and formants cannot be moved cleanly.
const MOST_APART_SEMITONES: f32 = 9.0;
/// All recordings are held in memory.
const MOST_RECORDED_MINUTES: f64 = 30.0;
const MOST_VOICES: usize = 500;
const MOST_RECORDED_LINES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voice {
    pub model: VoiceModel,
    pub pitch_semitones: f32,
    /// A longer throat has lower formants.
    pub formant_semitones: f32,
    /// The pace, as a multiple of the model's own.
    pub rate: f32,
    /// The width of the tune, as a multiple of the model's own.
    pub melody: f32,
    /// The gain of the treble against the bass.
    pub brightness_db: f32,
    /// This and the next run from 0 to 1.
    pub breathiness: f32,
    pub roughness: f32,
}

impl Voice {
    pub(crate) fn plain(model: VoiceModel) -> Self {
        Self {
            model,
            pitch_semitones: 0.0,
            formant_semitones: 0.0,
            rate: 1.0,
            melody: 1.0,
            brightness_db: 0.0,
            breathiness: 0.0,
            roughness: 0.0,
        }
    }

    /// Its median pitch when calm.
    pub fn pitch_hz(self) -> f32 {
        self.model.pitch_hz() * ratio_of(self.pitch_semitones)
    }

    pub(super) fn formant_scale(self) -> f32 {
        self.model.formant_scale() * ratio_of(self.formant_semitones)
    }
}

/// Voice definitions by name, and the lines that are recorded in them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Voices {
    voices: BTreeMap<String, Voice>,
    recorded_lines: Vec<RecordedLine>,
    recordings: BTreeMap<String, RecordedSound>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VoicesFile {
    #[serde(default)]
    voice: BTreeMap<String, Entry>,
    /// By voice and text, the file.
    #[serde(default)]
    recorded: BTreeMap<Spanned<String>, BTreeMap<String, Spanned<String>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a table such as [voice.NAME]")]
struct Entry {
    model: VoiceModel,
    pitch_semitones: Option<Spanned<f32>>,
    formant_semitones: Option<Spanned<f32>>,
    rate: Option<Spanned<f32>>,
    melody: Option<Spanned<f32>>,
    brightness_db: Option<Spanned<f32>>,
    breathiness: Option<Spanned<f32>>,
    roughness: Option<Spanned<f32>>,
}

impl Entry {
    fn checked(self, file: &TextFile, faults: &mut Diagnostics) -> Voice {
        let mut checked = |key: &str, value: Option<Spanned<f32>>, range: RangeInclusive<f32>| {
            let value = value?;
            if !range.contains(value.get_ref()) {
                faults.push(
                    file.error_at(value.span(), format!("`{key}` must be from {} to {}", range.start(), range.end())),
                );
            }
            Some(value.into_inner())
        };
        let formants = checked("formant-semitones", self.formant_semitones, -6.0..=6.0);
        let pitches = formants.map_or(-6.0..=6.0, |it| it - MOST_APART_SEMITONES..=it + MOST_APART_SEMITONES);
        let pitch_semitones = checked("pitch-semitones", self.pitch_semitones, pitches).unwrap_or(0.0);
        Voice {
            model: self.model,
            pitch_semitones,
            formant_semitones: formants.unwrap_or(pitch_semitones),
            rate: checked("rate", self.rate, 0.5..=2.0).unwrap_or(1.0),
            melody: checked("melody", self.melody, 0.0..=2.0).unwrap_or(1.0),
            brightness_db: checked("brightness-db", self.brightness_db, -12.0..=12.0).unwrap_or(0.0),
            breathiness: checked("breathiness", self.breathiness, 0.0..=1.0).unwrap_or(0.0),
            roughness: checked("roughness", self.roughness, 0.0..=1.0).unwrap_or(0.0),
        }
    }
}

impl Voices {
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostics> {
        Self::default().extended(file)
    }

    /// Adds the voices of another file, which replace any of the same name.
    pub fn extended(mut self, file: &TextFile) -> Result<Self, Diagnostics> {
        let (mut faults, mut salvage) = (Diagnostics::default(), textfile::Salvage::default());
        let Some(written) = salvage.parse::<VoicesFile>(file) else { return Err(salvage.faults) };
        let lines = written.recorded.values().map(|lines| lines.len()).sum();
        let voices = written.voice.len().max(written.recorded.len());
        for (what, found, most) in [("voices", voices, MOST_VOICES), ("recorded lines", lines, MOST_RECORDED_LINES)] {
            if found > most {
                let cause = format!("has {found} {what}, and the limit is {most}");
                return Err(textfile::Diagnostic::of_file(&file.name, cause).into());
            }
        }
        self.voices.extend(written.voice.into_iter().map(|(name, entry)| (name, entry.checked(file, &mut faults))));
        for (voice, lines) in written.recorded {
            if let Err(cause) = self.get(voice.get_ref()) {
                faults.push(file.error_at(voice.span(), cause.to_string()));
            }
            for (text, path) in lines {
                let (voice, place) = (voice.get_ref().as_str().into(), file.error_at(path.span(), ""));
                self.recorded_lines.push(RecordedLine { voice, text, file: path.into_inner(), place });
            }
        }
        salvage.add(faults.0);
        salvage.faults.or_value(self)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.voices.keys().map(String::as_str)
    }

    /// The error suggests the nearest name.
    pub fn get(&self, name: &str) -> Result<Voice, Error> {
        self.voices.get(name).copied().ok_or_else(|| Error::UnknownVoice(unknown_name("voice", name, self.names())))
    }

    pub fn recorded_lines(&self) -> &[RecordedLine] {
        &self.recorded_lines
    }

    /// From now on this is played when the voice is asked for the text. The fault is the cause alone.
    pub fn record(&mut self, voice: &str, kind: &ClauseKind, text: &str, sound: RecordedSound) -> Result<(), String> {
        let key = key_of(voice, kind, text);
        if self.recordings.contains_key(&key) {
            return Err("this line is recorded twice; case and punctuation make no difference".into());
        }
        if self.recordings.values().chain([&sound]).map(RecordedSound::seconds).sum::<f64>()
            > MOST_RECORDED_MINUTES * 60.0
        {
            return Err(format!("the recorded lines pass the limit of {MOST_RECORDED_MINUTES} minutes"));
        }
        self.recordings.insert(key, sound);
        Ok(())
    }

    pub(super) fn recording_of(&self, request: &ClauseRequest) -> Option<RecordedSound> {
        self.recordings.get(&key_of(&request.voice, &request.kind, &request.text)).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(text: &str) -> TextFile {
        TextFile::new("voices.toml", text)
    }

    #[test]
    fn a_second_file_adds_and_replaces() {
        let first = Voices::parse(&file("voice.abel.model = 'john'\nvoice.bea.model = 'john'")).unwrap();
        let both =
            first.extended(&file("voice.bea.model = 'ljspeech'\nvoice.cy = { model = 'john', rate = 2 }")).unwrap();
        assert_eq!(both.names().collect::<Vec<_>>(), ["abel", "bea", "cy"]);
        assert_eq!(both.get("bea"), Ok(Voice::plain(VoiceModel::Ljspeech)));
        assert_eq!(both.get("cy").unwrap().rate, 2.0);
        assert_eq!(both.get("able").unwrap_err().to_string(), "unknown voice `able`; did you mean `abel`?");
    }

    #[test]
    fn faults_have_their_line_and_cause() {
        for (lines, fault) in [
            ("model = 'jon'", "voices.toml:2: unknown value `jon`; did you mean `john`?"),
            ("model = 'john'\nrate = 0", "voices.toml:3: `rate` must be from 0.5 to 2"),
            ("model = 'john'\npitch-semitones = nan", "voices.toml:3: `pitch-semitones` must be from -6 to 6"),
            ("model = 'john'\nrat = 1", "voices.toml:3: unknown key `rat`; did you mean `rate`?"),
            (
                "model = 'john'\nformant-semitones = 1\npitch-semitones = 11",
                "voices.toml:4: `pitch-semitones` must be from -8 to 10",
            ),
            ("model = 'john'\n[recorded.b]\nNo = 'no.wav'", "voices.toml:3: unknown voice `b`"),
            ("rate = 1", "voices.toml:1: missing key `model`"),
        ] {
            let message = Voices::parse(&file(&format!("[voice.a]\n{lines}"))).unwrap_err().to_string();
            assert!(message.starts_with(fault), "{message}");
        }
    }
}
