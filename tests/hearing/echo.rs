//! The theatre's loudspeaker feeds, through a simulated room, into the microphone.

use rustfft::FftPlanner;
use rustfft::num_complex::Complex32;
use serde_json::Value;
use speech::{Endpointer, Heard, MicrophoneMode};

use super::talkers::{Talkers, VOICES, amplitude, orders, white_noise};
use crate::support::{Sandbox, finish, json_lines, repository, turn_at_the_models};

const RATE_HZ: u32 = 16_000;
const SECOND: usize = RATE_HZ as usize;
const ROUND: usize = SECOND / 50;
const CHANNELS: usize = 12;
const LEAK_DB: f32 = -10.0;
const BUFFERS_S: f32 = 0.06;
const REVERBERATION_S: f32 = 0.5;
const HISS_DB: f32 = -80.0;
/// The trainee speaks as loudly as the sergeant is played.
const TRAINEE_DB: f32 = -37.0;
/// Of the 300 ms in which a character must stop, the rest is for a step, the mixer and the sound card.
const ONSET_WITHIN_MS: usize = 220;

struct Theatre {
    /// The sum of the feeds, and what the microphone gets of them.
    played: Vec<f32>,
    heard: Vec<f32>,
    events: Vec<Value>,
}

impl Theatre {
    fn play(sandbox: &Sandbox, script: &str) -> Self {
        let events = sandbox.succeed("play peacekeeping - --venue theatre --json --audio room.wav", script);
        let mut sox = std::process::Command::new("sox");
        finish(sox.current_dir(sandbox.path("")).args(["room.wav", "-r", "16000", "-t", "f32", "room.raw"]), "")
            .success();
        let bytes = std::fs::read(sandbox.path("room.raw")).unwrap();
        let feeds: Vec<f32> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let played: Vec<f32> = feeds.chunks(CHANNELS).map(|frame| frame.iter().sum()).collect();
        let mut heard: Vec<f32> = white_noise(99).take(played.len()).map(|hiss| hiss * amplitude(HISS_DB)).collect();
        for channel in 0..CHANNELS {
            let feed: Vec<f32> = feeds.iter().copied().skip(channel).step_by(CHANNELS).collect();
            add_convolved(&feed, &response(channel), &mut heard);
        }
        Self { played, heard, events: json_lines(&events) }
    }

    /// With the sample at which each came.
    fn listen(&self, heard: &[f32]) -> Vec<(usize, Heard)> {
        let (mut endpointer, mut found) = (Endpointer::new(RATE_HZ, MicrophoneMode::Open).unwrap(), Vec::new());
        for (round, (played, heard)) in (1..).zip(self.played.chunks(ROUND).zip(heard.chunks(ROUND))) {
            endpointer.push_played(played, RATE_HZ).unwrap();
            found.extend(endpointer.push(heard).into_iter().map(|heard| (round * ROUND, heard)));
        }
        found
    }

    /// Moments 0.7 s into the characters' lines, at least 6 s apart.
    fn chances_to_cut_in(&self) -> Vec<usize> {
        let is_line = |event: &&Value| event["type"] == "speech" && event["who"] != "lieutenant";
        let lines = self.events.iter().filter(is_line).filter(|line| line["duration"].as_f64() > Some(1.5));
        let mut moments =
            Vec::from_iter(lines.map(|line| ((line["t"].as_f64().unwrap() + 0.7) * SECOND as f64) as usize));
        moments.dedup_by(|later, earlier| *later < *earlier + 6 * SECOND);
        moments.retain(|moment| moment + 5 * SECOND < self.heard.len());
        moments
    }
}

/// Each loudspeaker has its own distance, and a reverberation of its own that is as strong as its direct sound.
fn response(channel: usize) -> Vec<f32> {
    let delay = ((BUFFERS_S + 0.006 + 0.0005 * (channel * 5 % CHANNELS) as f32) * SECOND as f32) as usize;
    let decay = |index: usize| amplitude(-60.0 * index as f32 / SECOND as f32 / REVERBERATION_S);
    let tail: Vec<f32> =
        white_noise(channel as u32).take(SECOND / 2).enumerate().map(|(at, it)| it * decay(at)).collect();
    let direct = tail.iter().map(|sample| sample * sample).sum::<f32>().sqrt();
    let gain = amplitude(LEAK_DB) / (direct * 2.0_f32.sqrt());
    [vec![0.0; delay], vec![direct], vec![0.0; 60], tail].concat().iter().map(|sample| sample * gain).collect()
}

fn add_convolved(signal: &[f32], response: &[f32], sum: &mut [f32]) {
    const SIZE: usize = 1 << 15;
    let mut planner = FftPlanner::new();
    let (forward, inverse) = (planner.plan_fft_forward(SIZE), planner.plan_fft_inverse(SIZE));
    let spectrum = |samples: &[f32]| {
        let mut bins: Vec<Complex32> = samples.iter().map(|&sample| sample.into()).collect();
        bins.resize(SIZE, Complex32::ZERO);
        forward.process(&mut bins);
        bins
    };
    let (filter, piece) = (spectrum(response), SIZE - response.len());
    for (index, samples) in signal.chunks(piece).enumerate() {
        let mut bins: Vec<_> = spectrum(samples).iter().zip(&filter).map(|(bin, gain)| bin * gain).collect();
        inverse.process(&mut bins);
        sum[index * piece..].iter_mut().zip(bins).for_each(|(sample, bin)| *sample += bin.re / SIZE as f32);
    }
}

/// Asserts that the room alone begins no utterance, and gives the share of attempts to cut in that are noticed in time.
fn assert_only_the_trainee_is_heard(script: &str) -> f32 {
    let (_turn, sandbox, mut talkers, orders) = (turn_at_the_models(), Sandbox::new(), Talkers::new(), orders());
    let theatre = Theatre::play(&sandbox, script);
    let false_at_s: Vec<usize> = theatre.listen(&theatre.heard).iter().map(|(at, _)| at / SECOND).collect();
    assert!(false_at_s.is_empty(), "the room heard itself at {false_at_s:?} s");

    let (moments, mut heard) = (theatre.chances_to_cut_in(), theatre.heard.clone());
    for (number, &moment) in moments.iter().enumerate() {
        let (voice, text) = (VOICES[number % VOICES.len()], orders[number % orders.len()]["text"].as_str().unwrap());
        let words = talkers.say(&sandbox, voice, text, RATE_HZ, TRAINEE_DB);
        heard[moment..].iter_mut().zip(words).for_each(|(sample, word)| *sample += word);
    }
    let onsets =
        Vec::from_iter(theatre.listen(&heard).into_iter().filter(|(_, it)| *it == Heard::Onset).map(|it| it.0));
    let delay_ms = |&moment: &usize| Some((onsets.iter().find(|&&at| at > moment)? - moment) * 1000 / SECOND);
    let delays_ms: Vec<Option<usize>> = moments.iter().map(delay_ms).map(|ms| ms.filter(|&ms| ms < 3000)).collect();
    println!("no false onset in {} s; cutting in was noticed after {delays_ms:?} ms", theatre.heard.len() / SECOND);
    delays_ms.iter().flatten().filter(|&&ms| ms <= ONSET_WITHIN_MS).count() as f32 / moments.len() as f32
}

#[test]
fn an_answer_and_an_explosion_are_not_the_trainee_who_can_still_cut_in() {
    let script = "hold all\nsay Sergeant, what happened?\nwait 9\ncue explosion\nwait 4\nsay Who is hurt?\nwait 7\n";
    assert!(assert_only_the_trainee_is_heard(script) >= 0.5);
}

#[test]
#[ignore = "scripts/acceptance hearing"]
fn a_whole_run_gives_no_false_utterance_and_the_trainee_can_cut_in() {
    let script = std::fs::read_to_string(repository("scenarios/peacekeeping/scripts/praised.txt")).unwrap();
    let steps: Vec<&str> = script.lines().filter(|line| !line.starts_with("expect")).collect();
    assert!(assert_only_the_trainee_is_heard(&steps.join("\n")) >= 0.8);
}
