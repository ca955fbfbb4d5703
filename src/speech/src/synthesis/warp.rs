//! Times the words and phonemes of a recording, by warping a synthesised reading of the same words onto it.

use std::f32::consts::PI;
use std::ops::Range;

use protocol::Time;

use super::spectrum::{BIN_HZ, HOP, each_frame};
use super::{SPEECH_RATE_HZ, SpokenClause, time_of};
use crate::level;

/// The bands end where a telephone's do, so that any recording has them all.
const BANDS: usize = 18;
const LOWEST_HZ: f32 = 150.0;
const HIGHEST_HZ: f32 = 3800.0;
/// The coarse shape of a spectrum tells the sound, and its detail tells the speaker.
const COEFFICIENTS: usize = 9;
/// What it costs for one of the two to stand still for a frame, beside a mean distance of about 4.
const STALL_COST: f32 = 2.5;
/// A shorter silence is the closure of a consonant.
const SHORTEST_PAUSE: usize = 14 * HOP;

type Frame = [f32; COEFFICIENTS];

/// The recording, with the reading's words and phonemes where they sound in it.
pub fn warp(reading: SpokenClause, recording: Vec<f32>) -> SpokenClause {
    let ((read_at, read), (recorded_at, recorded)) = (frames(&reading.samples), frames(&recording));
    let path = cheapest_path(&read, &recorded);
    // The first frame of the recording that goes with the reading at this time or later.
    let frame_at = |time: Time| {
        let frame = read_at.partition_point(|&at| time_of(at) < time);
        path.get(path.partition_point(|step| step.0 < frame)).map_or(recorded_at.len(), |step| step.1)
    };
    // A pause comes after the end of one sound, and before the start of the next.
    let end = |time| time_of(recorded_at.get(frame_at(time).wrapping_sub(1)).map_or(0, |at| at + HOP / 2));
    let start =
        |time| recorded_at.get(frame_at(time)).map_or_else(|| end(time), |at| time_of(at.saturating_sub(HOP / 2)));
    reading.retimed(recording, start, end)
}

/// The stretches between pauses, which may be full of a room's noise.
pub fn spoken_parts(samples: &[f32]) -> Vec<Range<usize>> {
    let powers: Vec<f32> = samples.chunks(HOP).map(level::power).collect();
    let mut sorted = powers.clone();
    sorted.sort_by(f32::total_cmp);
    let (Some(room), Some(loudest)) = (sorted.get(sorted.len() / 20), sorted.last()) else { return Vec::new() };
    let threshold = (room * 3.0).clamp(loudest * 2e-4, loudest * 1e-2);
    let mut parts: Vec<Range<usize>> = Vec::new();
    for start in (0..powers.len()).filter(|&block| powers[block] > threshold).map(|block| block * HOP) {
        let end = (start + HOP).min(samples.len());
        match parts.last_mut() {
            Some(last) if start < last.end + SHORTEST_PAUSE => last.end = end,
            _ => parts.push(start..end),
        }
    }
    parts
}

/// The place and the mel cepstrum of each frame outside the pauses. Each coefficient has a mean of 0 and a variance of
/// 1, which takes out the microphone and much of the speaker.
fn frames(samples: &[f32]) -> (Vec<usize>, Vec<Frame>) {
    let mel = |hz: f32| (1.0 + hz / 700.0).ln();
    let band_of = |bin: usize| (mel(bin as f32 * BIN_HZ) - mel(LOWEST_HZ)) / (mel(HIGHEST_HZ) - mel(LOWEST_HZ));
    let bands: Vec<f32> =
        (0..(HIGHEST_HZ / BIN_HZ) as usize).map(|bin| band_of(bin) * (BANDS + 1) as f32 - 1.0).collect();
    let (parts, mut places, mut frames) = (spoken_parts(samples), Vec::new(), Vec::<Frame>::new());
    // What lies far below the voice differs with the room, and is levelled.
    let floor = level::active_rms(samples, SPEECH_RATE_HZ).powi(2) + 1e-12;
    each_frame(samples, |centre, spectrum| {
        if parts.iter().any(|part| part.contains(&centre)) {
            let levels: [f32; BANDS] = std::array::from_fn(|band| {
                let weights = bands.iter().map(|place| (1.0 - (place - band as f32).abs()).max(0.0));
                (weights.zip(&*spectrum).map(|(weight, bin)| weight * bin.norm_sqr()).sum::<f32>() + floor).ln()
            });
            let wave = |order: usize, band: usize| (PI * order as f32 * (band as f32 + 0.5) / BANDS as f32).cos();
            frames.push(std::array::from_fn(|order| (0..BANDS).map(|band| levels[band] * wave(order, band)).sum()));
            places.push(centre);
        }
    });
    for order in 0..COEFFICIENTS {
        let count = frames.len() as f32;
        let mean = frames.iter().map(|frame| frame[order]).sum::<f32>() / count;
        let spread = (frames.iter().map(|frame| (frame[order] - mean).powi(2)).sum::<f32>() / count + 1e-6).sqrt();
        // Loudness and tilt are the surest signs, whoever speaks.
        let weight = if order < 2 { 1.5 } else { 1.0 };
        frames.iter_mut().for_each(|frame| frame[order] = weight * (frame[order] - mean) / spread);
    }
    (places, frames)
}

/// Dynamic time warping: pairs of frames, from both starts to both ends.
fn cheapest_path(a: &[Frame], b: &[Frame]) -> Vec<(usize, usize)> {
    const MOVES: [(usize, usize); 3] = [(1, 1), (1, 0), (0, 1)];
    let (mut costs, mut moves) = (vec![f32::INFINITY; b.len() + 1], Vec::with_capacity(a.len() * b.len()));
    costs[0] = 0.0;
    for first in a {
        let mut next = vec![f32::INFINITY];
        for (index, second) in b.iter().enumerate() {
            let distance = first.iter().zip(second).map(|(x, y)| (x - y) * (x - y)).sum::<f32>().sqrt();
            // A move in both counts twice, or the shortest path would be the cheapest.
            let ways = [costs[index] + distance, costs[index + 1] + STALL_COST, next[index] + STALL_COST];
            let best = (1..ways.len()).fold(0, |best, way| if ways[way] < ways[best] { way } else { best });
            next.push(ways[best] + distance);
            moves.push(best as u8);
        }
        costs = next;
    }
    let (mut i, mut j, mut path) = (a.len(), b.len(), Vec::new());
    while i > 0 && j > 0 {
        path.push((i - 1, j - 1));
        let (down, along) = MOVES[usize::from(moves[(i - 1) * b.len() + j - 1])];
        (i, j) = (i - down, j - along);
    }
    path.reverse();
    path
}
