use crate::resample::resample;

/// The RMS that every clip has while it sounds, so that a modelled level alone decides how loud it plays.
pub(crate) const NOMINAL_RMS: f32 = 0.1;
/// Long enough to take the click off an edge, and too short to blunt a consonant.
const EDGE_S: f32 = 0.002;
/// Far above full scale. Only damaged data gets here, and sums of such samples stay finite.
const WILDEST_SAMPLE: f32 = 64.0;

/// One channel of sound.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Audio {
    pub samples: Vec<f32>,
    pub sample_rate: u32,
}

/// Sound that is ready for the engine: finite, at its rate, and with no step at either end.
#[derive(Debug)]
pub(crate) struct Clip {
    pub samples: Vec<f32>,
    pub looping: bool,
    /// How many of the samples ring on after the source is over, as a radio's squelch does.
    pub tail_frames: usize,
}

impl Clip {
    pub fn new(samples: &[f32], from_rate: u32, to_rate: u32, looping: bool) -> Self {
        let mut samples = resample(tamed(samples), from_rate, to_rate, looping);
        if !looping {
            let length = samples.len();
            let edge = ((EDGE_S * to_rate as f32) as usize).min(length / 2);
            for index in 0..edge {
                let gain = (index + 1) as f32 / (edge + 1) as f32;
                samples[index] *= gain;
                samples[length - 1 - index] *= gain;
            }
        }
        Self { samples, looping, tail_frames: 0 }
    }
}

pub(crate) fn tamed(samples: &[f32]) -> Vec<f32> {
    samples
        .iter()
        .map(|sample| if sample.is_finite() { sample.clamp(-WILDEST_SAMPLE, WILDEST_SAMPLE) } else { 0.0 })
        .collect()
}

/// The RMS of the loudest stretch of this many samples.
pub(crate) fn loudest_rms(samples: &[f32], window: usize) -> f32 {
    let window = window.clamp(1, samples.len().max(1));
    let (mut energy, mut most) = (0.0_f64, 0.0_f64);
    for (index, &sample) in samples.iter().enumerate() {
        let leaving = if index >= window { samples[index - window] } else { 0.0 };
        energy += f64::from(sample * sample) - f64::from(leaving * leaving);
        most = most.max(energy);
    }
    (most / window as f64).sqrt() as f32
}

/// Scales the loudest stretch of `window` samples to this RMS. Silence stays as it is.
pub(crate) fn normalise(samples: &mut [f32], window: usize, rms: f32) {
    let found = loudest_rms(samples, window);
    if found > 1e-9 {
        samples.iter_mut().for_each(|sample| *sample *= rms / found);
    }
}
