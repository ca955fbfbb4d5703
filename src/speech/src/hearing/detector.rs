//! Says whether a frame sounds like a voice, whoever's it is.

use crate::level::power;

/// 16 ms, which is what earshot takes.
pub const FRAME: usize = 256;
const VOICE_THRESHOLD: f32 = 0.5;
/// earshot misses faint speech, so a quiet microphone is turned up for it, towards this level at its loudest.
const WANTED_RMS: f32 = 0.15;
const MOST_GAIN: f32 = 10.0;
/// For each frame. The gain comes back by 6 dB a second after a loud sound.
const RELEASE: f32 = 0.989;

/// Pitch is sought at 8 kHz, over 20 ms, between 67 and 400 Hz. A higher voice matches at twice its period.
const DECIMATION: usize = 2;
const PITCH_WINDOW: usize = 160;
const SHORTEST_PERIOD: usize = 20;
const LONGEST_PERIOD: usize = 120;
const PITCHED_CORRELATION: f32 = 0.65;
/// Two poles near 700 Hz keep the low harmonics, which a gliding pitch blurs least.
const LOW_PASS: f32 = 0.24;

#[derive(Clone, Copy)]
pub struct Voicing {
    pub is_voice: bool,
    /// As a vowel is, and a cough or a hiss is not.
    pub is_pitched: bool,
}

pub struct VoiceDetector {
    network: Box<earshot::Detector>,
    loudest_rms: f32,
    low_passed: [f32; 2],
    decimated: [f32; PITCH_WINDOW + LONGEST_PERIOD],
}

impl VoiceDetector {
    pub fn new() -> Self {
        Self {
            network: earshot::Detector::default_boxed(),
            loudest_rms: 0.0,
            low_passed: [0.0; 2],
            decimated: [0.0; _],
        }
    }

    pub fn judge(&mut self, frame: &[f32]) -> Voicing {
        self.loudest_rms = power(frame).sqrt().max(self.loudest_rms * RELEASE);
        let gain = (WANTED_RMS / self.loudest_rms).clamp(1.0, MOST_GAIN);
        let louder: [f32; FRAME] = std::array::from_fn(|index| (frame[index] * gain).clamp(-1.0, 1.0));
        let is_voice = self.network.predict_f32(&louder) >= VOICE_THRESHOLD;

        self.decimated.rotate_left(FRAME / DECIMATION);
        let newest = &mut self.decimated[PITCH_WINDOW + LONGEST_PERIOD - FRAME / DECIMATION..];
        let [first, second] = &mut self.low_passed;
        for (index, sample) in frame.iter().enumerate() {
            // The tiny offset keeps silence from sinking into denormal numbers, which are slow.
            *first += LOW_PASS * (sample + 1e-9 - *first);
            *second += LOW_PASS * (*first - *second);
            newest[index / DECIMATION] = *second;
        }
        Voicing { is_voice, is_pitched: self.is_periodic() }
    }

    fn is_periodic(&self) -> bool {
        let mean = self.decimated.iter().sum::<f32>() / self.decimated.len() as f32;
        let centred = self.decimated.map(|sample| sample - mean);
        let now = &centred[LONGEST_PERIOD..];
        let energy = dot(now, now);
        let mut correlations = (1..=LONGEST_PERIOD).map(|period| {
            let before = &centred[LONGEST_PERIOD - period..][..PITCH_WINDOW];
            (period, dot(now, before) / (energy * dot(before, before)).sqrt().max(f32::MIN_POSITIVE))
        });
        // A rumble matches itself at any short lag, so a period counts only after the match has first been lost.
        correlations.any(|(_, correlation)| correlation < 0.0)
            && correlations.any(|(period, correlation)| period >= SHORTEST_PERIOD && correlation > PITCHED_CORRELATION)
    }
}

/// Eight sums at once, which the compiler can keep in one register.
fn dot(first: &[f32], second: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (first, second) in first.as_chunks::<8>().0.iter().zip(second.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += first[lane] * second[lane]);
    }
    sums.iter().sum()
}
