//! Changes pitch and pace and leaves the formants, by laying the pulses of the voice out afresh (pitch-synchronous
//! overlap and add).

use std::f32::consts::TAU;

use protocol::Time;

use super::curve::{Noise, along};
use super::ipa::is_vowel;
use super::pitch::{Mark, marks};
use super::style::{Style, ratio_of};
use super::{SPEECH_RATE_HZ, SpokenClause};

const RATE_HZ: f32 = SPEECH_RATE_HZ as f32;
/// The models pitch some clauses far higher than others. This share of that is taken out, so that a person stays one.
const STEADYING: f32 = 0.6;
/// What lies further than this from a clause's pitch is creak, not tune.
const WIDEST_SEMITONES: f32 = 7.0;
/// In new periods, on either side of a pulse. Pulses that overlap more sound hollow.
const WIDEST_GRAIN: f32 = 1.4;
const TREMOR_HZ: f32 = 6.5;
const TREMOR_SEMITONES: f32 = 0.9;
const FALL_S: f32 = 0.45;

/// `usual_hz` is the speaker's pitch in such a reading.
pub fn reshape(reading: SpokenClause, usual_hz: f32, style: &Style) -> SpokenClause {
    let later = time_map(&reading, style);
    let earlier: Vec<(f32, f32)> = later.iter().map(|&(from, to)| (to, from)).collect();
    let marks = marks(&reading.samples, usual_hz);
    let mut pitches: Vec<f32> = marks.iter().filter_map(|mark| mark.pitch_hz).collect();
    pitches.sort_by(f32::total_cmp);
    let middle_hz = pitches.get(pitches.len() / 2).copied().unwrap_or(usual_hz);
    let shift = style.pitch_semitones + STEADYING * 12.0 * (usual_hz / middle_hz).log2();

    let mut samples = vec![0.0; along(&later, reading.samples.len() as f32) as usize];
    let last_voiced = marks.iter().rfind(|mark| mark.pitch_hz.is_some()).map_or(0, |mark| mark.at);
    let end_s = along(&later, last_voiced as f32) / RATE_HZ;
    let fall = [(0.0, 0.4), ((end_s - FALL_S).max(end_s / 2.0), 0.1), (end_s, -1.0)];
    let (mut at, mut noise) = (0.0, Noise(1));
    while at < samples.len() as f32 {
        let (index, seconds) = (nearest(&marks, along(&earlier, at)), at / RATE_HZ);
        let (mark, next) = (marks[index], marks[index + 1]);
        let (mut ratio, mut gain) = (1.0, 1.0);
        if let Some(pitch_hz) = mark.pitch_hz.filter(|_| next.pitch_hz.is_some()) {
            let tune = (12.0 * (pitch_hz / middle_hz).log2()).clamp(-WIDEST_SEMITONES, WIDEST_SEMITONES);
            // An even wave would be a singer's vibrato.
            let shake = style.tremor * (TAU * TREMOR_HZ * seconds + 1.5 * (TAU * 1.3 * seconds).sin()).sin();
            let semitones = shift
                + (style.melody - 1.0) * tune
                + style.fall_semitones * along(&fall, seconds)
                + TREMOR_SEMITONES * shake
                + 0.7 * style.roughness * noise.draw();
            ratio = ratio_of(semitones).clamp(0.4, 2.4);
            // More pulses in a second would be louder.
            gain = ratio.powf(-0.35) * (1.0 + 0.15 * shake + 0.35 * style.roughness * noise.draw());
        }
        let (before, after) = (mark.at - marks[index.saturating_sub(1)].at, next.at - mark.at);
        let width = |period: usize| (period as f32 * (WIDEST_GRAIN / ratio).min(1.0)) as isize;
        for offset in -width(before)..width(after) {
            let share = 1.0 - offset as f32 / if offset < 0 { -width(before) } else { width(after) } as f32;
            let source = reading.samples.get(mark.at.wrapping_add_signed(offset));
            if let (Some(source), Some(sample)) = (source, samples.get_mut((at as usize).wrapping_add_signed(offset))) {
                *sample += source * gain * share * share * (3.0 - 2.0 * share);
            }
        }
        at += after.max(1) as f32 / ratio;
    }
    let moved = |time: Time| Time::from_seconds((along(&later, time.seconds() as f32 * RATE_HZ) / RATE_HZ).into());
    reading.retimed(samples, moved, moved)
}

/// Pairs of a sample in the reading and where it goes.
fn time_map(reading: &SpokenClause, style: &Style) -> Vec<(f32, f32)> {
    let (mut points, length) = (vec![(0.0, 0.0)], reading.samples.len() as f32);
    let mut reach = |until: f32, stretch: f32| {
        let (from, to) = points[points.len() - 1];
        points.extend((until > from).then_some((until, to + (until - from) * stretch)));
    };
    for vowel in reading.phonemes.iter().filter(|phoneme| phoneme.text.starts_with(is_vowel)) {
        reach((vowel.start.seconds() as f32 * RATE_HZ).min(length), style.consonant_stretch);
        reach((vowel.end.seconds() as f32 * RATE_HZ).min(length), style.vowel_stretch);
    }
    reach(length, style.consonant_stretch);
    points
}

/// Never the last mark, which only closes the one before it.
fn nearest(marks: &[Mark], at: f32) -> usize {
    let after = marks.partition_point(|mark| (mark.at as f32) < at).clamp(1, marks.len() - 1);
    let is_before = at - (marks[after - 1].at as f32) < marks[after].at as f32 - at;
    (after - usize::from(is_before)).min(marks.len() - 2)
}
