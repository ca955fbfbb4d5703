use acoustics::gain_of_db;

use crate::Audio;
use crate::audio::{Clip, loudest_rms, normalise, tamed};
use crate::filter::Biquad;
use crate::random::Random;

/// The RMS of the test noise, before a loudspeaker's trim. A venue's `calibration-db` is what a meter reads of it.
pub const TEST_LEVEL_DBFS: f32 = -30.0;
/// Where A and C weighting agree, and the room's modes matter least.
const NOISE_HZ: (f32, f32) = (500.0, 2000.0);
const SUBWOOFER_NOISE_HZ: (f32, f32) = (40.0, 80.0);
const NOISE_S: usize = 4;
const CLICK_S: f32 = 0.006;
const CLICK_HZ: f32 = 2000.0;
const CLICK_PEAK: f32 = 0.2;

/// What an installer plays on one loudspeaker or ear.
#[derive(Clone, Copy, Debug)]
pub enum TestSignal<'a> {
    /// Pink noise in two octaves, or one for a subwoofer, until something else is played.
    Noise,
    /// Once, as loud as the noise.
    Clip(&'a Audio),
    /// Starts at this frame of the engine's output, or at once if that has passed.
    Click { frame: u64 },
}

impl TestSignal<'_> {
    pub(crate) fn clip(self, subwoofer: bool, sample_rate: u32) -> Clip {
        let rms = gain_of_db(TEST_LEVEL_DBFS);
        match self {
            Self::Noise => {
                let mut samples = noise(if subwoofer { SUBWOOFER_NOISE_HZ } else { NOISE_HZ }, sample_rate);
                normalise(&mut samples, usize::MAX, rms);
                Clip::new(&samples, sample_rate, sample_rate, true)
            }
            Self::Clip(audio) => {
                let mut samples = tamed(&audio.samples);
                normalise(&mut samples, audio.sample_rate as usize / 4, rms);
                Clip::new(&samples, audio.sample_rate, sample_rate, false)
            }
            Self::Click { .. } => {
                let tone = |frame| libm::sinf(std::f32::consts::TAU * CLICK_HZ * frame as f32 / sample_rate as f32);
                let frames = (CLICK_S * sample_rate as f32) as usize;
                let samples: Vec<f32> = (0..frames).map(|frame| CLICK_PEAK * tone(frame)).collect();
                Clip::new(&samples, sample_rate, sample_rate, false)
            }
        }
    }
}

/// The same stretch is filtered twice over and the second is kept, so that its ends meet.
fn noise((low_hz, high_hz): (f32, f32), sample_rate: u32) -> Vec<f32> {
    let (mut random, length) = (Random::new(1), NOISE_S * sample_rate as usize);
    let white: Vec<f32> = (0..length).map(|_| random.signed()).collect();
    let mut samples = vec![0.0; 2 * length];
    // The same power in each third of an octave is what makes it pink.
    let thirds = (3.0 * libm::log2f(high_hz / low_hz)).round() as usize;
    for third in 0..thirds {
        let turn = third * length / thirds;
        let mut band = [&white[turn..], &white[..turn]].concat().repeat(2);
        let section = Biquad::band_pass(low_hz * libm::exp2f((third as f32 + 0.5) / 3.0), 3.0, sample_rate);
        [section; 2].iter_mut().for_each(|section| section.run(&mut band));
        let rms = loudest_rms(&band[length..], length);
        samples.iter_mut().zip(band).for_each(|(sum, sample)| *sum += sample / rms);
    }
    samples.split_off(length)
}
