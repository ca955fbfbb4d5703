//! Short-time spectra of speech.

use realfft::RealFftPlanner;
use realfft::num_complex::Complex32;

use super::SPEECH_RATE_HZ;

const LENGTH: usize = 512;
pub const BINS: usize = LENGTH / 2 + 1;
pub const BIN_HZ: f32 = SPEECH_RATE_HZ as f32 / LENGTH as f32;
pub const HOP: usize = LENGTH / 2;

/// Used going in and coming out, it makes frames that overlap by half add up to one.
fn window() -> Vec<f32> {
    (0..LENGTH).map(|index| (std::f32::consts::PI * (index as f32 + 0.5) / LENGTH as f32).sin()).collect()
}

/// Visits the frame around every [`HOP`]th sample.
pub fn each_frame(samples: &[f32], mut visit: impl FnMut(usize, &mut [Complex32])) {
    let (forward, window) = (RealFftPlanner::new().plan_fft_forward(LENGTH), window());
    let (mut frame, mut spectrum) = (forward.make_input_vec(), forward.make_output_vec());
    for centre in (0..samples.len() + HOP).step_by(HOP) {
        for (index, (value, weight)) in frame.iter_mut().zip(&window).enumerate() {
            *value = samples.get((centre + index).wrapping_sub(HOP)).map_or(0.0, |sample| sample * weight);
        }
        forward.process(&mut frame, &mut spectrum).expect("the lengths are the plan's own");
        visit(centre, &mut spectrum);
    }
}

pub fn filtered(samples: &[f32], mut change: impl FnMut(&mut [Complex32])) -> Vec<f32> {
    let (inverse, window) = (RealFftPlanner::new().plan_fft_inverse(LENGTH), window());
    let (mut frame, mut output) = (inverse.make_output_vec(), vec![0.0; samples.len()]);
    each_frame(samples, |centre, spectrum| {
        change(spectrum);
        (spectrum[0].im, spectrum[BINS - 1].im) = (0.0, 0.0);
        inverse.process(spectrum, &mut frame).expect("the lengths are the plan's own, and the ends are real");
        for (index, (value, weight)) in frame.iter().zip(&window).enumerate() {
            if let Some(sample) = output.get_mut((centre + index).wrapping_sub(HOP)) {
                *sample += value * weight / LENGTH as f32;
            }
        }
    });
    output
}

/// The power of each bin, smoothed until harmonics this far apart no longer show.
pub fn envelope(spectrum: &[Complex32], pitch_hz: f32) -> Vec<f32> {
    let reach = (0.5 * pitch_hz / BIN_HZ).ceil() as usize;
    let smooth = |powers: Vec<f32>| -> Vec<f32> {
        let around = |bin: usize| &powers[bin.saturating_sub(reach)..(bin + reach + 1).min(BINS)];
        (0..BINS).map(|bin| around(bin).iter().sum::<f32>() / (2 * reach + 1) as f32).collect()
    };
    smooth(smooth(spectrum.iter().map(|bin| bin.norm_sqr() + 1e-12).collect()))
}
