//! What the jaw and the vocal folds do to the spectrum.

use realfft::num_complex::Complex32;

use super::curve::{Noise, along};
use super::spectrum::{BIN_HZ, BINS, envelope, filtered};
use super::style::Style;

const TREBLE_CORNER_HZ: f32 = 1200.0;
/// By frequency, the share of `press_db`. The fundamental weakens, and hissing sounds hardly change.
const PRESS: [(f32, f32); 6] =
    [(150.0, -0.5), (500.0, 0.0), (1200.0, 0.7), (2000.0, 1.0), (3500.0, 1.0), (6000.0, 0.2)];
/// By frequency, the share of the power that is noise in the breathiest voice.
const BREATH: [(f32, f32); 3] = [(400.0, 0.0), (1500.0, 0.45), (3000.0, 0.8)];
/// By frequency, the share of `jaw` by which the spectrum's shape moves up. The second formant stays.
const JAW: [(f32, f32); 2] = [(900.0, 1.0), (1700.0, 0.0)];
const MOST_JAW_GAIN: f32 = 3.0;

/// Raises the first formant. It is best done before the pitch is raised, while the harmonics still outline it.
pub fn open_jaw(samples: Vec<f32>, pitch_hz: f32, jaw: f32) -> Vec<f32> {
    if jaw == 0.0 {
        return samples;
    }
    filtered(&samples, |spectrum| {
        let powers = envelope(spectrum, pitch_hz);
        for (bin, value) in spectrum.iter_mut().enumerate().take((JAW[1].0 / BIN_HZ) as usize) {
            let from = bin as f32 / (1.0 + jaw * along(&JAW, bin as f32 * BIN_HZ));
            let wanted = powers[from as usize] * (powers[from as usize + 1] / powers[from as usize]).powf(from.fract());
            *value *= (wanted / powers[bin]).sqrt().clamp(1.0 / MOST_JAW_GAIN, MOST_JAW_GAIN);
        }
    })
}

/// Tilts the spectrum, and mixes breath in.
pub fn colour(samples: &[f32], pitch_hz: f32, style: &Style) -> Vec<f32> {
    let (frequencies, treble) = ((0..BINS).map(|bin| bin as f32 * BIN_HZ), gain_of(style.brightness_db));
    let gain_at = |hz: f32| {
        let shelf = f32::hypot(TREBLE_CORNER_HZ, treble * hz) / f32::hypot(TREBLE_CORNER_HZ, hz);
        shelf * gain_of(style.press_db * along(&PRESS, hz))
    };
    let gains: Vec<f32> = frequencies.clone().map(gain_at).collect();
    let breaths: Vec<f32> = frequencies.map(|hz| style.breathiness * along(&BREATH, hz)).collect();
    let mut noise = Noise(2);
    filtered(samples, |spectrum| {
        if style.breathiness > 0.0 {
            let powers = envelope(spectrum, pitch_hz);
            for ((value, power), breath) in spectrum.iter_mut().zip(powers).zip(&breaths) {
                // Each part of the noise has a power of a third, and frames of noise add up to half of theirs.
                let hiss = Complex32::new(noise.draw(), noise.draw()) * (3.0 * power * breath).sqrt();
                *value = *value * (1.0 - breath).sqrt() + hiss;
            }
        }
        spectrum.iter_mut().zip(&gains).for_each(|(value, gain)| *value *= gain);
    })
}

pub fn gain_of(level_db: f32) -> f32 {
    10f32.powf(level_db / 20.0)
}
