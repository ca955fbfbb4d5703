use std::f64::consts::PI;

/// Zero crossings of the sinc on each side.
const LOBES: f64 = 12.0;
const PHASES: usize = 512;
/// The part of the lower rate's band that is kept; the rest is the filter's slope.
const BANDWIDTH: f64 = 0.9;
/// Beyond these a rate is damaged data, and would ask for absurd amounts of memory or time.
const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;

/// Windowed-sinc conversion. A loop's ends are treated as neighbours. An impossible rate gives no samples.
pub(crate) fn resample(samples: Vec<f32>, from_rate: u32, to_rate: u32, looping: bool) -> Vec<f32> {
    if samples.is_empty() || !RATES.contains(&from_rate) {
        return Vec::new();
    }
    if from_rate == to_rate {
        return samples;
    }
    let ratio = f64::from(to_rate) / f64::from(from_rate);
    let cutoff = BANDWIDTH * ratio.min(1.0);
    let half = ((LOBES / cutoff) as usize + 1).next_multiple_of(2);
    let kernels: Vec<f32> = (0..=PHASES).flat_map(|phase| kernel(phase as f64 / PHASES as f64, half, cutoff)).collect();

    let length = samples.len() as isize;
    let padded: Vec<f32> = (1 - half as isize..=length + half as isize)
        .map(|at| match at {
            _ if (0..length).contains(&at) => samples[at as usize],
            _ if looping => samples[at.rem_euclid(length) as usize],
            _ => 0.0,
        })
        .collect();
    let frames = (samples.len() as f64 * ratio).round() as usize;
    let stride = samples.len() as f64 / frames as f64;
    (0..frames)
        .map(|frame| {
            let at = frame as f64 * stride;
            let whole = at as usize;
            let phase = ((at - whole as f64) * PHASES as f64 + 0.5) as usize;
            dot(&padded[whole..][..2 * half], &kernels[phase * 2 * half..][..2 * half])
        })
        .collect()
}

fn kernel(fraction: f64, half: usize, cutoff: f64) -> impl Iterator<Item = f32> {
    (0..2 * half).map(move |tap| {
        let x = tap as f64 + 1.0 - half as f64 - fraction;
        let sinc = if x.abs() < 1e-9 { cutoff } else { libm::sin(PI * cutoff * x) / (PI * x) };
        let turn = PI * x / half as f64;
        let blackman = 0.42 + 0.5 * libm::cos(turn) + 0.08 * libm::cos(2.0 * turn);
        (sinc * blackman) as f32
    })
}

/// Four sums side by side, so that the additions need not wait for each other.
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        sums = [sums[0] + a[0] * b[0], sums[1] + a[1] * b[1], sums[2] + a[2] * b[2], sums[3] + a[3] * b[3]];
    }
    sums[0] + sums[1] + sums[2] + sums[3]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tone(hz: f64, rate: u32) -> Vec<f32> {
        (0..rate / 10).map(|n| (2.0 * PI * hz * f64::from(n) / f64::from(rate)).sin() as f32).collect()
    }

    #[test]
    fn a_looped_tone_keeps_its_pitch_phase_and_level() {
        for (from, to) in [(22_050, 48_000), (8000, 44_100), (96_000, 48_000)] {
            let (found, wanted) = (resample(tone(1000.0, from), from, to, true), tone(1000.0, to));
            assert_eq!(found.len(), wanted.len());
            assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 2e-3), "{from} to {to}");
        }
    }

    #[test]
    fn what_the_new_rate_cannot_hold_is_removed() {
        assert!(resample(tone(12_000.0, 48_000), 48_000, 16_000, true).iter().all(|sample| sample.abs() < 1e-3));
    }
}
