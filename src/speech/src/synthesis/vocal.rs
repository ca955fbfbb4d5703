//! Sighs, gasps, sobs and groans. The models cannot make them, so they are made from pulses and breath through the
//! resonances of the speaker's size of throat.

use std::f32::consts::{PI, TAU};

use protocol::{ClauseTiming, TimedText};

use super::curve::{Noise, along};
use super::style::ratio_of;
use super::timbre::gain_of;
use super::{SPEECH_RATE_HZ, SPEECH_RMS, SpokenClause, Voice, time_of};
use crate::{Error, level};

const RATE_HZ: f32 = SPEECH_RATE_HZ as f32;
/// The shape of the mouth, and a man's first three formants with it.
type Mouth = (&'static str, [f32; 3]);
const OPEN: Mouth = ("ɑ", [730.0, 1150.0, 2550.0]);
const SLACK: Mouth = ("ʌ", [590.0, 1190.0, 2450.0]);
const NARROW: Mouth = ("ɪ", [440.0, 1650.0, 2500.0]);
const HUM: [f32; 3] = [300.0, 1050.0, 2300.0];
const HIGH_FORMANTS_HZ: [f32; 3] = [3400.0, 4400.0, 5500.0];
/// The share of a period for which the folds are open.
const OPEN_SHARE: f32 = 0.7;

/// One push or draw of air. Its pairs are for its start and its end.
#[derive(Clone, Copy)]
struct Breath {
    seconds: f32,
    rest_after_s: f32,
    level_db: f32,
    /// How far through it is loudest.
    peak: f32,
    mouth: Mouth,
    /// How far the mouth has closed by the end.
    closing: f32,
    voicing: (f32, f32),
    pitch_semitones: (f32, f32),
    jitter: f32,
    tremor: f32,
}

const IN: Breath = Breath {
    seconds: 0.32,
    rest_after_s: 0.07,
    level_db: -17.0,
    peak: 0.7,
    mouth: NARROW,
    closing: 0.0,
    voicing: (0.0, 0.0),
    pitch_semitones: (0.0, 0.0),
    jitter: 0.02,
    tremor: 0.0,
};
const OUT: Breath = Breath { peak: 0.15, mouth: SLACK, closing: 0.3, rest_after_s: 0.0, ..IN };
const SIGH: Breath =
    Breath { seconds: 0.95, level_db: -8.0, voicing: (0.8, -0.1), pitch_semitones: (4.0, -4.0), ..OUT };
const GASP: Breath =
    Breath { seconds: 0.36, level_db: -3.0, mouth: OPEN, voicing: (0.0, 0.3), pitch_semitones: (7.0, 12.0), ..IN };
const HEAVE: Breath = Breath { seconds: 0.17, level_db: -3.0, peak: 0.3, voicing: (0.55, 0.85), ..OUT };
const WAIL: Breath = Breath { seconds: 0.7, closing: 0.7, voicing: (0.9, 0.6), tremor: 0.9, peak: 0.2, ..HEAVE };
const GROAN: Breath = Breath { seconds: 1.1, level_db: -4.0, peak: 0.3, closing: 0.9, voicing: (0.9, 0.85), ..OUT };

/// Each `variation` sounds a little different. They are quieter than speech, as they are in life.
pub fn vocalise(name: &str, voice: Voice, variation: u32) -> Result<SpokenClause, Error> {
    let mut noise = Noise(variation);
    let breaths = match name {
        "sigh" => vec![IN, SIGH],
        "gasp" => vec![GASP],
        "groan" => vec![Breath { pitch_semitones: (2.0, -5.0), jitter: 0.09, tremor: 0.3, ..GROAN }],
        "sob" => {
            let heave = |count: u32| {
                let pitch = 9.0 - 0.8 * count as f32;
                Breath { pitch_semitones: (pitch, pitch - 2.5), rest_after_s: 0.04, ..HEAVE }
            };
            let catch =
                Breath { seconds: 0.24, level_db: -10.0, voicing: (0.0, 0.25), pitch_semitones: (9.0, 13.0), ..IN };
            (0..2 + variation % 3).map(heave).chain([catch, Breath { pitch_semitones: (10.0, 3.0), ..WAIL }]).collect()
        }
        _ => return Err(Error::Synthesis(format!("there is no sound of the voice called `{name}`"))),
    };
    let (mut samples, mut phonemes) = (Vec::new(), Vec::new());
    for breath in breaths {
        let breath = Breath { seconds: breath.seconds * (1.0 + 0.15 * noise.draw()), ..breath };
        let start = time_of(samples.len());
        samples.extend(breathe(&breath, voice, voice.pitch_hz() * ratio_of(noise.draw()), &mut noise));
        phonemes.push(TimedText { text: breath.mouth.0.into(), start, end: time_of(samples.len()) });
        samples.resize(samples.len() + (breath.rest_after_s * RATE_HZ) as usize, 0.0);
    }
    Ok(wordless(name, samples, phonemes))
}

/// The mouth is open wherever a recording sounds.
pub fn recorded(name: &str, samples: Vec<f32>) -> SpokenClause {
    let open = |part: &std::ops::Range<usize>| TimedText {
        text: SLACK.0.into(),
        start: time_of(part.start),
        end: time_of(part.end),
    };
    let phonemes = super::warp::spoken_parts(&samples).iter().map(open).collect();
    wordless(name, samples, phonemes)
}

fn wordless(name: &str, samples: Vec<f32>, phonemes: Vec<TimedText>) -> SpokenClause {
    let duration = time_of(samples.len());
    let words = vec![TimedText { text: name.into(), start: time_of(0), end: duration }];
    SpokenClause { samples, rate_hz: SPEECH_RATE_HZ, timing: ClauseTiming { duration, words }, phonemes }
}

fn breathe(breath: &Breath, voice: Voice, pitch_hz: f32, noise: &mut Noise) -> Vec<f32> {
    let length = (breath.seconds * RATE_HZ) as usize;
    let between = |(start, end): (f32, f32), index: usize| start + (end - start) * index as f32 / length as f32;
    let (mut pulses, mut hiss) = (Vec::new(), Vec::new());
    let (mut phase, mut unevenness, mut last) = (0.0, 0.0, 0.0);
    for index in 0..length {
        let shake = breath.tremor * (TAU * 7.0 * index as f32 / RATE_HZ).sin();
        phase += pitch_hz * ratio_of(between(breath.pitch_semitones, index) + shake) * (1.0 + unevenness) / RATE_HZ;
        if phase >= 1.0 {
            (phase, unevenness) = (phase - 1.0, breath.jitter * noise.draw());
        }
        // The slope of a flow of x² − x³, which is what the lips send out, less the sharp edge of its closing.
        let x = phase / OPEN_SHARE;
        let slope = if x < 1.0 { 2.0 * x - 3.0 * x * x } else { -(25.0 * (1.0 - x)).exp() };
        pulses.push(slope * (1.0 + 4.0 * unevenness));
        // Less its bass.
        let white = noise.draw();
        hiss.push(white - 0.6 * std::mem::replace(&mut last, white));
    }
    let formant_at = |formant: usize, index: usize| {
        let low =
            breath.mouth.1.get(formant).map(|&hz| between((hz, hz + breath.closing * (HUM[formant] - hz)), index));
        low.unwrap_or_else(|| HIGH_FORMANTS_HZ[formant - HUM.len()]) * voice.formant_scale()
    };
    // With the folds apart, the resonances are damped.
    let (pulses, hiss) = (resonated(pulses, 110.0, formant_at), resonated(hiss, 260.0, formant_at));
    let loudness = [(0.0, 0.0), (breath.peak, 1.0), (1.0, 0.0)];
    let mixed = |index: usize| {
        let voicing = between(breath.voicing, index).max(0.0);
        let swell = (0.5 * PI * along(&loudness, between((0.0, 1.0), index))).sin();
        swell * (voicing * pulses[index] + (1.0 - voicing) * hiss[index])
    };
    let mut samples: Vec<f32> = (0..length).map(mixed).collect();
    level::normalise(&mut samples, SPEECH_RATE_HZ, SPEECH_RMS * gain_of(breath.level_db));
    samples
}

/// Through one resonator after another, and then to the level of speech.
fn resonated(mut samples: Vec<f32>, bandwidth_hz: f32, formant_at: impl Fn(usize, usize) -> f32) -> Vec<f32> {
    const STEADY_FOR: usize = 48;
    for formant in 0..HUM.len() + HIGH_FORMANTS_HZ.len() {
        let radius = (-PI * (bandwidth_hz + 50.0 * formant as f32) / RATE_HZ).exp();
        let (mut last, mut before) = (0.0, 0.0);
        for (block, samples) in samples.chunks_mut(STEADY_FOR).enumerate() {
            let (b, c) =
                (2.0 * radius * (TAU * formant_at(formant, block * STEADY_FOR) / RATE_HZ).cos(), -radius * radius);
            for sample in samples {
                *sample = (1.0 - b - c) * *sample + b * last + c * before;
                (last, before) = (*sample, last);
            }
        }
    }
    level::normalise(&mut samples, SPEECH_RATE_HZ, SPEECH_RMS);
    samples
}
