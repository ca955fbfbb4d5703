//! Finds the pulses of the vocal folds: first the pitch, by normalised cross-correlation and the cheapest path through
//! its peaks, and then each pulse by its likeness to the last.

use std::f32::consts::TAU;

use super::SPEECH_RATE_HZ;

const RATE_HZ: f32 = SPEECH_RATE_HZ as f32;
const DECIMATION: usize = 4;
const HOP: usize = SPEECH_RATE_HZ as usize / 100;
const WINDOW: usize = 2 * HOP / DECIMATION;
/// A frame with less correlation than this is taken to be unvoiced.
const VOICED_FROM: f32 = 0.45;
/// A frame more than 35 dB below the loudest is unvoiced too.
const FAINTEST_POWER_RATIO: f32 = 3e-4;
/// These are for each octave. Twice a period correlates as well as the period, so longer ones cost a little.
const LENGTH_COST: f32 = 0.06;
const ODDNESS_COST: f32 = 0.05;
const JUMP_COST: f32 = 0.7;
const VOICING_CHANGE_COST: f32 = 0.15;
const UNVOICED_SPACING: usize = HOP / 2;

#[derive(Clone, Copy)]
pub struct Mark {
    pub at: usize,
    /// None where there is no voice.
    pub pitch_hz: Option<f32>,
}

/// A mark on every pulse, and evenly between voiced stretches. They rise from the first sample to the last. The pitch
/// is looked for within an octave of `usual_hz`.
pub fn marks(samples: &[f32], usual_hz: f32) -> Vec<Mark> {
    let (track, mut marks, mut frame) = (track(samples, usual_hz), vec![Mark { at: 0, pitch_hz: None }], 0);
    let fill_to = |marks: &mut Vec<Mark>, end: usize| {
        let start = marks.last().map_or(0, |mark| mark.at);
        let count = end.saturating_sub(start) / UNVOICED_SPACING;
        marks.extend((1..count).map(|step| Mark { at: start + (end - start) * step / count, pitch_hz: None }));
    };
    for run in track.chunk_by(|a, b| a.is_some() == b.is_some()) {
        let periods: Vec<f32> = run.iter().flatten().copied().collect();
        for pulse in pulses(samples, frame * HOP, &periods) {
            if marks.last().is_some_and(|last| pulse.at > last.at + UNVOICED_SPACING / 8) {
                if marks.last().is_some_and(|last| last.pitch_hz.is_none() || last.at < frame * HOP) {
                    fill_to(&mut marks, pulse.at);
                }
                marks.push(pulse);
            }
        }
        frame += run.len();
    }
    fill_to(&mut marks, samples.len());
    marks.push(Mark { at: samples.len(), pitch_hz: None });
    marks
}

/// The period in samples of each frame that has one.
fn track(samples: &[f32], usual_hz: f32) -> Vec<Option<f32>> {
    let means: Vec<f32> = samples.chunks(DECIMATION).map(|chunk| chunk.iter().sum()).collect();
    let low: Vec<f32> = means.windows(3).map(|three| three[0] + 2.0 * three[1] + three[2]).collect();
    let powers: Vec<f32> = samples.chunks(HOP).map(crate::level::power).collect();
    let faintest = powers.iter().copied().fold(0.0, f32::max) * FAINTEST_POWER_RATIO;
    let usual = RATE_HZ / DECIMATION as f32 / usual_hz;
    // For each frame, each candidate's period, the cost of the best path to it, and the candidate before it.
    let mut paths: Vec<Vec<(Option<f32>, f32, usize)>> = vec![vec![(None, 0.0, 0)]];
    for (frame, &power) in powers.iter().enumerate() {
        let centre = (frame * HOP + HOP / 2) / DECIMATION;
        let mut candidates = if power > faintest { peaks(&low, centre, usual) } else { Vec::new() };
        candidates.push((None, 1.0 - VOICED_FROM));
        let extend = |(period, cost): (Option<f32>, f32)| {
            let through = paths[frame].iter().enumerate().map(|(index, &(before, so_far, _))| {
                let change = match (before, period) {
                    (Some(before), Some(period)) => JUMP_COST * (period / before).log2().abs(),
                    (None, None) => 0.0,
                    _ => VOICING_CHANGE_COST,
                };
                (period, so_far + change + cost, index)
            });
            through.min_by(|a, b| a.1.total_cmp(&b.1))
        };
        paths.push(candidates.into_iter().filter_map(extend).collect());
    }
    // The path ends unvoiced, which is each frame's last candidate.
    let mut index = paths[powers.len()].len() - 1;
    let step_back = |candidates: &Vec<(Option<f32>, f32, usize)>| {
        let (period, _, before) = candidates[index];
        index = before;
        period.map(|period| period * DECIMATION as f32)
    };
    let mut track: Vec<Option<f32>> = paths[1..].iter().rev().map(step_back).collect();
    track.reverse();
    track
}

/// Periods that a frame might have, each with its cost.
fn peaks(low: &[f32], centre: usize, usual: f32) -> Vec<(Option<f32>, f32)> {
    let shortest = (usual / 2.0) as usize;
    let likeness_at = |lag: usize| {
        let start = centre.saturating_sub((WINDOW + lag) / 2);
        likeness(low, start, start + lag, WINDOW)
    };
    let curve: Vec<f32> = (shortest..=(usual * 2.0) as usize).map(likeness_at).collect();
    let peak = |(index, three): (usize, &[f32])| {
        let (before, height, after) = (three[0], three[1], three[2]);
        (height > before && height >= after && height > VOICED_FROM / 2.0).then(|| {
            let offset = (before - after) / (2.0 * (before - 2.0 * height + after));
            let period = (shortest + index + 1) as f32 + offset;
            let (height, octaves) = (height - (before - after) * offset / 4.0, (period / usual).log2());
            (Some(period), 1.0 - height + LENGTH_COST * octaves + ODDNESS_COST * octaves.abs())
        })
    };
    curve.windows(3).enumerate().filter_map(peak).collect()
}

/// The normalised correlation of two stretches, as far as both lie within the sound.
fn likeness(samples: &[f32], first: usize, second: usize, length: usize) -> f32 {
    let length = length.min(samples.len().saturating_sub(first.max(second)));
    let (Some(a), Some(b)) = (samples.get(first..first + length), samples.get(second..second + length)) else {
        return 0.0;
    };
    let (mut both, mut aa, mut bb) = (0.0, 1e-9, 1e-9);
    for (a, b) in a.iter().zip(b) {
        (both, aa, bb) = (both + a * b, aa + a * a, bb + b * b);
    }
    both / f32::sqrt(aa * bb)
}

/// The pulses of one voiced stretch, found outwards from its highest peak.
fn pulses(samples: &[f32], start: usize, periods: &[f32]) -> Vec<Mark> {
    let stretch = start..(start + periods.len() * HOP).min(samples.len());
    let period_at = |at: usize| periods[(at - start) / HOP];
    let highest = stretch.clone().max_by(|&a, &b| samples[a].abs().total_cmp(&samples[b].abs()));
    let step = |at: usize, direction: isize| {
        let period = period_at(at);
        let (length, lags) = (period as usize, (0.85 * period) as isize..=(1.17 * period) as isize);
        let score =
            |next: usize| likeness(samples, at.saturating_sub(length / 2), next.saturating_sub(length / 2), length);
        let candidates = lags.filter_map(|lag| at.checked_add_signed(direction * lag)).map(|next| (next, score(next)));
        let (next, _) = candidates.max_by(|a, b| a.1.total_cmp(&b.1))?;
        next.checked_add_signed(drift(samples, next, period)).filter(|next| stretch.contains(next))
    };
    let mut found: Vec<usize> = std::iter::successors(highest, |&at| step(at, -1)).collect();
    found.reverse();
    found.extend(std::iter::successors(highest, |&at| step(at, 1)).skip(1));
    found.into_iter().map(|at| Mark { at, pitch_hz: Some(RATE_HZ / period_at(at)) }).collect()
}

/// A small step towards where the period's energy lies, without which marks wander off the pulses as vowels change.
fn drift(samples: &[f32], at: usize, period: f32) -> isize {
    let (mut sine, mut cosine, half) = (0.0, 0.0, period as usize / 2);
    for (index, sample) in samples.iter().enumerate().take(at + half).skip(at.saturating_sub(half)).step_by(2) {
        let (sin, cos) = (TAU * (index as f32 - at as f32) / period).sin_cos();
        (sine, cosine) = (sine + sample * sample * sin, cosine + sample * sample * cos);
    }
    ((0.1 * f32::atan2(sine, cosine) / TAU).clamp(-0.02, 0.02) * period) as isize
}
