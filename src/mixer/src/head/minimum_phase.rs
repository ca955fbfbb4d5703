use std::sync::Arc;

use realfft::num_complex::Complex;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};

/// A deeper notch would only ring.
const LEAST_GAIN: f32 = 1e-3;

/// Transforms of one size.
pub(super) struct Shaper {
    forward: Arc<dyn RealToComplex<f32>>,
    inverse: Arc<dyn ComplexToReal<f32>>,
}

impl Shaper {
    pub fn new(size: usize) -> Self {
        let mut planner = RealFftPlanner::new();
        Self { forward: planner.plan_fft_forward(size), inverse: planner.plan_fft_inverse(size) }
    }

    pub fn size(&self) -> usize {
        self.forward.len()
    }

    pub fn spectrum(&self, samples: &[f32]) -> Vec<Complex<f32>> {
        let (mut padded, mut spectrum) = (samples.to_vec(), self.forward.make_output_vec());
        padded.resize(self.size(), 0.0);
        self.forward.process(&mut padded, &mut spectrum).ok();
        spectrum
    }

    pub fn samples(&self, spectrum: impl Iterator<Item = Complex<f32>>) -> Vec<f32> {
        let mut spectrum: Vec<_> = spectrum.map(|bin| bin / self.size() as f32).collect();
        let mut samples = self.inverse.make_output_vec();
        // It only complains of rounding in the phase of the two end bins, which it ignores.
        self.inverse.process(&mut spectrum, &mut samples).ok();
        samples
    }

    /// The impulse response with these gains whose energy comes soonest, found by folding the real cepstrum.
    pub fn response(&self, gain_in: impl Fn(usize) -> f32) -> Vec<f32> {
        let half = self.size() / 2;
        let mut cepstrum = self.samples((0..=half).map(|bin| gain_in(bin).max(LEAST_GAIN).ln().into()));
        cepstrum.truncate(half + 1);
        cepstrum[1..half].iter_mut().for_each(|term| *term *= 2.0);
        self.samples(self.spectrum(&cepstrum).into_iter().map(Complex::exp))
    }
}
