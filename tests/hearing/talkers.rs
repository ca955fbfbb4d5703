//! Synthetic trainees, and the orders that they give.

use serde_json::Value;
use speech::{Synthesiser, Voices, WorkerCommand};
use textfile::TextFile;

use crate::support::{Sandbox, finish, fits, json_lines, repository};

/// Three of Piper's, shifted to be no character's, and three of espeak-ng's.
pub const VOICES: [&str; 6] = ["low-man", "en-us", "woman", "en-gb", "quick-man", "en-us+f3"];
const PIPER: &str = "[voice.low-man]\nmodel = 'john'\npitch-semitones = -1\nrate = 0.95\n\
                     [voice.quick-man]\nmodel = 'john'\npitch-semitones = 2\nrate = 1.1\n\
                     [voice.woman]\nmodel = 'ljspeech'\npitch-semitones = -1\n";
/// A sample this far below the peak is not yet, or no longer, part of a word.
const SILENT_RATIO: f32 = 0.01;

pub struct Talkers(Synthesiser);

impl Talkers {
    pub fn new() -> Self {
        Self(synthesiser(PIPER))
    }

    /// From the first sound to the last, at this level without the pauses.
    pub fn say(&mut self, sandbox: &Sandbox, voice: &str, text: &str, rate_hz: u32, level_db: f32) -> Vec<f32> {
        if voice.starts_with("en-") {
            let mut espeak = std::process::Command::new("espeak-ng");
            finish(espeak.args(["-v", voice, "-s", "150", "--stdin", "-w"]).arg(sandbox.path("said.wav")), text)
                .success();
        } else {
            let spoken = self.0.synthesise(&request(voice, text)).unwrap();
            write(sandbox, "said.wav", &spoken.samples, spoken.rate_hz);
        }
        let mut sox = std::process::Command::new("sox");
        sox.current_dir(sandbox.path("")).args([
            "-R",
            "-v",
            "0.7",
            "said.wav",
            "-r",
            &rate_hz.to_string(),
            "fitted.wav",
        ]);
        finish(&mut sox, "").success();
        let samples = audio_io::decode_file(&sandbox.path("fitted.wav")).unwrap().samples;
        let least = SILENT_RATIO * samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        let sounds = |sample: &f32| sample.abs() > least;
        let mut words =
            samples[samples.iter().position(sounds).unwrap()..samples.iter().rposition(sounds).unwrap()].to_vec();
        speech::normalise(&mut words, rate_hz, amplitude(level_db));
        words
    }
}

/// It keeps no line that it has made.
pub fn synthesiser(voices: &str) -> Synthesiser {
    let command = WorkerCommand::new(env!("CARGO_BIN_EXE_cyclorama"), ["speech-worker"]);
    let mut synthesiser = Synthesiser::new(command, Voices::parse(&TextFile::new("voices.toml", voices)).unwrap());
    synthesiser.cache_lines_in(None);
    synthesiser
}

pub fn request(voice: &str, text: &str) -> protocol::ClauseRequest {
    let (clause, effort, prosody, kind) = Default::default();
    protocol::ClauseRequest { clause, who: voice.into(), voice: voice.into(), text: text.into(), effort, prosody, kind }
}

/// Each has `text` and `acts`.
pub fn orders() -> Vec<Value> {
    json_lines(&std::fs::read_to_string(repository("tests/data/spoken-orders.jsonl")).unwrap())
}

/// Whether the acts are those of the label, in every field that it gives.
pub fn is_understood(order: &Value, understanding: &Value) -> bool {
    let (wanted, found) = (order["acts"].as_array().unwrap(), understanding["acts"].as_array().unwrap());
    wanted.len() == found.len() && found.iter().zip(wanted).all(|(found, wanted)| fits(found, wanted))
}

pub fn write(sandbox: &Sandbox, name: &str, samples: &[f32], rate_hz: u32) {
    let mut file = audio_io::WavWriter::create(&sandbox.path(name), 1, rate_hz).unwrap();
    file.write(samples).unwrap();
    file.finish().unwrap();
}

pub fn amplitude(level_db: f32) -> f32 {
    10.0_f32.powf(level_db / 20.0)
}

/// Endless white noise with a power of 1.
pub fn white_noise(seed: u32) -> impl Iterator<Item = f32> {
    let next =
        |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407));
    let states = std::iter::successors(Some(u64::from(seed)), next).skip(2);
    states.map(|state| (state >> 32) as i32 as f32 / i32::MAX as f32 * 3.0_f32.sqrt())
}
