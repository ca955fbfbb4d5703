//! Runs the real models in real child processes. They are downloaded into the user's cache if need be.

mod hearing;
mod recognition;
mod supervision;
mod synthesis;

use std::path::Path;

use cyclorama_speech::{Recogniser, RecognitionModel, Synthesiser, Voices, WorkerCommand};
use protocol::{ClauseId, ClauseRequest, Effort};
use textfile::TextFile;

const WORKER_ARGUMENTS: [&str; 5] = ["--exact", "worker", "--ignored", "--nocapture", "--test-threads=1"];
const RECORDINGS: &str = "/usr/share/pocketsphinx/test/data";

#[test]
#[ignore = "this is the child process of the other tests"]
fn worker() {
    if std::env::args().skip(1).eq(WORKER_ARGUMENTS) {
        cyclorama_speech::run_worker();
    }
}

fn command() -> WorkerCommand {
    WorkerCommand::this_program(WORKER_ARGUMENTS).unwrap()
}

fn recogniser(prompt: &str) -> Recogniser {
    Recogniser::new(command(), RecognitionModel::default(), prompt)
}

fn voices() -> Voices {
    Voices::parse(&TextFile::new("voices.toml", include_str!("../../../../audio/voices.toml"))).unwrap()
}

fn synthesiser() -> Synthesiser {
    Synthesiser::new(command(), voices())
}

fn request(voice: &str, text: &str) -> ClauseRequest {
    ClauseRequest {
        clause: ClauseId(0),
        who: "someone".into(),
        voice: voice.into(),
        text: text.into(),
        effort: Effort::Normal,
        prosody: protocol::Prosody::default(),
        kind: Default::default(),
    }
}

/// Human speech at 16 kHz.
fn recording(name: &str) -> Vec<f32> {
    let reader = hound::WavReader::open(Path::new(RECORDINGS).join(name).with_extension("wav"));
    let samples = reader.expect("the Debian package pocketsphinx-testdata is needed").into_samples::<i16>();
    samples.map(|sample| f32::from(sample.unwrap()) / 32768.0).collect()
}

/// Seeded white noise.
fn noise(length: usize, peak: f32) -> Vec<f32> {
    let states =
        std::iter::successors(Some(1u32), |state| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)));
    states.take(length).map(|state| state as i32 as f32 / i32::MAX as f32 * peak).collect()
}

/// At 16 kHz: a dying burst of noise through the throat's resonances, which for odd seeds ends in a short voiced sound.
fn cough(seed: usize) -> Vec<f32> {
    let length = 3200 + 400 * (seed % 7);
    let burst = noise(length + 999 * seed, 1.0).split_off(999 * seed);
    let pulse = |at: usize| if seed % 2 == 1 && at + 1200 > length && at.is_multiple_of(90) { 1.5 } else { 0.0 };
    let source: Vec<f32> =
        (0..length).map(|at| burst[at] * (-2.5 * at as f32 / length as f32).exp() + pulse(at)).collect();
    let mut sound = vec![0.0; length];
    for hz in [450.0 + 40.0 * seed as f32, 1500.0, 2600.0] {
        let (turn, radius, mut before) = (std::f32::consts::TAU * hz / 16_000.0, 0.95, [0.0; 2]);
        for (sample, input) in sound.iter_mut().zip(&source) {
            before = [input + 2.0 * radius * turn.cos() * before[0] - radius * radius * before[1], before[0]];
            *sample += 0.05 * turn.sin() * before[0];
        }
    }
    sound
}

/// In lower case without punctuation, and with small numbers and "Mr" spelt out.
fn words(text: &str) -> Vec<String> {
    const NUMBERS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelt = |word: &str| match word.parse::<usize>().ok().and_then(|number| NUMBERS.get(number)) {
        Some(number) => number.to_string(),
        None if word == "mr" => "mister".to_owned(),
        None => word.to_owned(),
    };
    let text = text.to_lowercase();
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '\'')
        .filter(|word| !word.is_empty())
        .map(spelt)
        .collect()
}

/// Substitutions, deletions and insertions.
fn word_errors(said: &str, heard: &str) -> usize {
    let heard = words(heard);
    let mut row: Vec<usize> = (0..=heard.len()).collect();
    for word in words(said) {
        let mut next = vec![row[0] + 1];
        for (index, other) in heard.iter().enumerate() {
            next.push((row[index] + usize::from(word != *other)).min(row[index + 1] + 1).min(next[index] + 1));
        }
        row = next;
    }
    row[heard.len()]
}
