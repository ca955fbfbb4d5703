//! Finds a known sound in what a room played, by its spectrogram. A busy machine may have left gaps in it, or cut it.

use rustfft::FftPlanner;
use rustfft::num_complex::Complex32;

const FRAMES_A_SECOND: usize = 100;
/// Each frame spans 40 ms, so its bins are 25 Hz apart at any rate.
const HOPS_A_FRAME: usize = 4;
const BAND_EDGES: [usize; BANDS + 1] = [10, 15, 21, 28, 36, 45, 56, 69, 84, 102, 124, 150, 180, 220, 280];
const BANDS: usize = 14;
const PIECE: usize = 60;
/// By how much the sound must fit better than it does backwards.
const LEAST_LEAD: f32 = 0.1;

type Frame = [f32; BANDS];

/// Each sound is samples and their rate. Played backwards it has the same voice and spectrum, so that shows what fits
/// by chance.
#[track_caller]
pub fn assert_was_played(sound: (&[f32], u32), played: (&[f32], u32)) {
    let (mut sound, played) = (spectrogram(sound), spectrogram(played));
    let forwards = fit(&sound, &played);
    sound.reverse();
    let backwards = fit(&sound, &played);
    println!("the sound fits what was played by {forwards:.2}, and backwards by {backwards:.2}");
    assert!(forwards > backwards + LEAST_LEAD);
}

/// The mean correlation of the better half of its pieces, each where it fits best.
fn fit(sound: &[Frame], played: &[Frame]) -> f32 {
    let best = |piece: &[Frame]| {
        let piece = standardised(piece);
        let correlation = |place: &[Frame]| standardised(place).iter().zip(&piece).map(|(a, b)| a * b).sum::<f32>();
        played.windows(PIECE).step_by(2).map(correlation).fold(0.0, f32::max)
    };
    let mut fits = Vec::from_iter(sound.windows(PIECE).step_by(PIECE / 2).map(best));
    fits.sort_by(f32::total_cmp);
    let better = &fits[fits.len() / 2..];
    better.iter().sum::<f32>() / better.len() as f32
}

/// Without each band's mean, which is the room's noise and colour, and with a power of 1.
fn standardised(frames: &[Frame]) -> Vec<f32> {
    let mean = |band: usize| frames.iter().map(|frame| frame[band]).sum::<f32>() / frames.len() as f32;
    let means: Frame = std::array::from_fn(mean);
    let values = Vec::from_iter(frames.iter().flat_map(|frame| frame.iter().zip(means).map(|(it, mean)| it - mean)));
    let size = values.iter().map(|value| value * value).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
    values.iter().map(|value| value / size).collect()
}

fn spectrogram((samples, rate_hz): (&[f32], u32)) -> Vec<Frame> {
    let hop = rate_hz as usize / FRAMES_A_SECOND;
    let fft = FftPlanner::new().plan_fft_forward(HOPS_A_FRAME * hop);
    let window = |at: usize| (std::f32::consts::PI * at as f32 / fft.len() as f32).sin().powi(2);
    let frame = |samples: &[f32]| {
        let mut bins = Vec::from_iter(samples.iter().enumerate().map(|(at, it)| Complex32::from(it * window(at))));
        fft.process(&mut bins);
        let power = |band: usize| bins[BAND_EDGES[band]..BAND_EDGES[band + 1]].iter().map(Complex32::norm_sqr);
        std::array::from_fn(|band| power(band).sum::<f32>().powf(0.25))
    };
    samples.windows(fft.len()).step_by(hop).map(frame).collect()
}
