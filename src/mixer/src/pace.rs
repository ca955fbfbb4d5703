//! Playing a recording faster or slower than life, with voices at their own pitch.

use std::f32::consts::PI;

use protocol::{Snapshot, Time};

use crate::resample::dot;

/// Half a grain. It is longer than a period of the lowest voice, so a matching one is always within reach.
const HOP_S: f32 = 0.016;
/// Likeness is tested at about this many offsets each way.
const TRIALS: usize = 96;

/// The snapshot with its times in seconds of listening.
pub(crate) fn retimed(snapshot: &Snapshot, pace: f64) -> Snapshot {
    let mut retimed = snapshot.clone();
    let voices = retimed.voices.iter_mut().map(|voice| &mut voice.started);
    let sounds = retimed.sounds.iter_mut().map(|sound| &mut sound.started);
    voices.chain(sounds).chain([&mut retimed.t]).for_each(|time| *time = Time::from_seconds(time.seconds() / pace));
    retimed
}

/// Waveform-similarity overlap-add: each grain is taken from near where it is due, wherever it best carries on the last.
pub(crate) fn hurried(samples: &[f32], sample_rate: u32, pace: f64) -> Vec<f32> {
    let hop = ((HOP_S * sample_rate as f32) as usize).max(2);
    let (length, reach) = ((samples.len() as f64 / pace) as usize, hop / 2);
    let mut padded = samples.to_vec();
    padded.resize(samples.len() + 3 * hop, 0.0);
    let rising: Vec<f32> = (0..hop).map(|n| 0.5 - 0.5 * libm::cosf(PI * n as f32 / hop as f32)).collect();
    let (mut output, mut tail) = (Vec::with_capacity(length + hop), &padded[..hop]);
    while output.len() < length {
        let due = (output.len() as f64 * pace) as usize;
        let starts = (due.saturating_sub(reach)..=due + reach).step_by(reach.div_ceil(TRIALS));
        let likeness = |start: usize| {
            let head = &padded[start..][..hop];
            (start, dot(head, tail) / (dot(head, head) + 1e-9).sqrt())
        };
        let start = starts.map(likeness).max_by(|a, b| a.1.total_cmp(&b.1)).map_or(due, |(start, _)| start);
        output.extend((0..hop).map(|n| tail[n] + (padded[start + n] - tail[n]) * rising[n]));
        tail = &padded[start + hop..][..hop];
    }
    output.truncate(length);
    output
}
