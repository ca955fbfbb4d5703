use std::sync::Arc;

use protocol::TICK;

use super::block::{BLOCK, Block};
use super::clock::{GRACE_S, Span};
use super::ears::Earlier;
use super::reader::{FRACTION_BITS, Reader};
use super::tone::Tone;
use crate::audio::Clip;
use crate::frame::{Feed, Part, Route};

/// For joining in the middle and for being cut.
const FADE_S: f32 = 0.012;
/// A loop that starts or stops far off has come into earshot or left it, and was not switched. Each second of travel
/// beyond the first value makes its fade this many seconds longer, up to the last.
const FAR_FADE_S: (f32, f32, f32) = (0.5, 3.0, 4.0);
/// A clip that is cut this near its end was not interrupted, and rings out.
const ENDING_S: f64 = 0.04;

/// Plays one feed.
pub(super) struct Player {
    pub feed: Feed,
    /// Where the route has got to on its way to the feed's, at the start of the block and at its end.
    pub before: Route,
    pub route: Route,
    pub tone: Tone,
    pub earlier: Earlier,
    sample_rate: f32,
    /// Whether it must join exactly where the clock is, however little it is late.
    exact: bool,
    /// Nothing until the sound has arrived.
    progress: Option<Progress>,
    /// The frame at which it starts to fade, once it is no longer listed.
    stop: Option<i64>,
    fade: f32,
    fade_s: f32,
    /// Until the route reaches the feed's.
    blocks_to_go: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// Since the sound's start arrived, after this delay.
    frames: i64,
    first_delay_s: f32,
    /// In the clip. It leaves the count of frames as the source moves, which is the Doppler shift.
    position: i64,
}

impl Player {
    pub fn new(feed: Feed, sample_rate: u32, exact: bool) -> Self {
        Self {
            before: feed.route,
            route: feed.route,
            feed,
            tone: Tone::default(),
            earlier: Earlier::default(),
            sample_rate: sample_rate as f32,
            exact,
            progress: None,
            stop: None,
            fade: 0.0,
            fade_s: FADE_S,
            blocks_to_go: 0,
        }
    }

    pub fn is_listed(&self) -> bool {
        self.stop.is_none()
    }

    /// A frame takes effect a step before the moment that it describes, so a straight glide arrives just in time.
    pub fn follow(&mut self, feed: &Feed) {
        (self.feed.route, self.feed.delay_s) = (feed.route, feed.delay_s);
        self.blocks_to_go = (self.frames(TICK.seconds()) as u32).div_ceil(BLOCK as u32);
    }

    pub fn stop_now(&mut self) {
        (self.stop, self.fade_s) = (Some(i64::MIN), FADE_S);
    }

    /// What the source made before this time is still heard.
    pub fn stop_at(&mut self, time_s: f64) {
        let Feed { clip, started_s, delay_s, .. } = &self.feed;
        let (frames, first_delay_s) =
            self.progress.map_or((0, *delay_s), |so_far| (so_far.frames, so_far.first_delay_s));
        // What began late may finish late. A loop has nothing to finish, and may have drifted for an hour.
        let overrun_s = f64::from(*delay_s) + if clip.looping { TICK.seconds() } else { GRACE_S };
        let made = self.frames(time_s - started_s);
        let cut = (made + self.frames(f64::from(delay_s - first_delay_s))).min(frames + self.frames(overrun_s));
        let is_ending = cut + self.frames(ENDING_S) >= (clip.samples.len() - clip.tail_frames) as i64;
        self.stop = Some(if is_ending && !clip.looping { i64::MAX } else { cut });
        self.fade_s = self.own_fade_s();
    }

    fn own_fade_s(&self) -> f32 {
        let (near_s, factor, longest_s) = FAR_FADE_S;
        if self.feed.clip.looping { ((self.feed.delay_s - near_s) * factor).clamp(FADE_S, longest_s) } else { FADE_S }
    }

    pub fn is_waiting(&self) -> bool {
        self.progress.is_none()
    }

    pub fn is_sounding(&self) -> bool {
        // A block of silence lets the filters and the far ear finish.
        let end = ((self.feed.clip.samples.len() + BLOCK) as i64) << FRACTION_BITS;
        self.progress.is_some_and(|so_far| self.feed.clip.looping || so_far.position < end)
    }

    pub fn is_finished(&self) -> bool {
        self.stop.is_some_and(|stop| match self.progress {
            None => stop <= 0 || matches!(self.feed.part, Part::Reflection(_)),
            Some(so_far) => !self.is_sounding() || (so_far.frames >= stop && self.fade == 0.0),
        })
    }

    pub fn into_clip(self) -> Arc<Clip> {
        self.feed.clip
    }

    /// Starts if the feed's time has come. Its frames are negative for a start inside the block.
    pub fn begin_in(&mut self, span: Span) {
        let Feed { clip, started_s, delay_s, loop_phase, .. } = &self.feed;
        let arrives_s = started_s + f64::from(*delay_s);
        if arrives_s > span.until_s {
            return;
        }
        let late_s = span.from_s - arrives_s;
        let frames = match late_s {
            ..=0.0 => self.frames(late_s / span.speed),
            _ if self.exact || span.is_long_after(arrives_s) => self.frames(late_s),
            _ => 0,
        };
        let length = clip.samples.len() as i64;
        let sample = match clip.looping {
            true => (frames + (loop_phase * length as f32) as i64).rem_euclid(length),
            false => frames.min(length + BLOCK as i64),
        };
        self.begin(Progress { frames, first_delay_s: *delay_s, position: sample << FRACTION_BITS });
    }

    /// How far a reading of the same sound has got that takes this long to arrive.
    pub fn progress_after(&self, delay_s: f32) -> Option<Progress> {
        let (Progress { frames, first_delay_s, position }, more_s) = (self.progress?, delay_s - self.feed.delay_s);
        let behind = self.frames(f64::from(more_s));
        let position = position - (behind << FRACTION_BITS);
        Some(Progress { frames: frames - behind, first_delay_s: first_delay_s + more_s, position })
    }

    pub fn begin(&mut self, progress: Progress) {
        // A clip's own edge is smooth, but a loop has no edge.
        self.fade = if progress.frames <= 0 && !self.feed.clip.looping { 1.0 } else { 0.0 };
        self.fade_s = if self.exact { FADE_S } else { self.own_fade_s() };
        (self.route, self.progress) = (self.feed.route, Some(progress));
    }

    /// The next block, before its tone and its gains. Only so many of the gains are in use.
    pub fn read(&mut self, reader: &mut Reader, gains: usize, block: &mut Block) {
        self.glide(gains);
        let Some(so_far) = &mut self.progress else { return };
        let first = so_far.frames;
        so_far.position = reader.read(&self.feed.clip, so_far.position, self.route.pitch, block);
        so_far.frames += BLOCK as i64;

        let stop = self.stop.unwrap_or(i64::MAX);
        if self.fade < 1.0 || so_far.frames > stop {
            let fade_step = 1.0 / (self.fade_s * self.sample_rate);
            for (frame, sample) in (first..).zip(block.samples_mut()) {
                let is_on = frame < stop && (frame >= 0 || !self.feed.clip.looping);
                self.fade = (self.fade + if is_on { fade_step } else { -fade_step }).clamp(0.0, 1.0);
                *sample *= self.fade * self.fade * (3.0 - 2.0 * self.fade);
            }
        }
    }

    fn glide(&mut self, gains: usize) {
        let remaining = self.blocks_to_go.saturating_sub(1) as f32 / self.blocks_to_go.max(1) as f32;
        self.blocks_to_go = self.blocks_to_go.saturating_sub(1);
        // Counted back from the target, so that it ends exactly there and silent channels cost nothing.
        let approach = |value: &mut f32, target: f32| *value = target + remaining * (*value - target);
        self.before = self.route;
        let (route, target) = (&mut self.route, &self.feed.route);
        route.gains[..gains].iter_mut().zip(&target.gains).for_each(|(gain, &target)| approach(gain, target));
        approach(&mut route.gain, target.gain);
        approach(&mut route.send, target.send);
        approach(&mut route.pitch, target.pitch);
        approach(&mut route.treble, target.treble);
        approach(&mut route.air, target.air);
        approach(&mut route.interaural_s, target.interaural_s);
        (self.tone.treble, self.tone.air) = ((self.before.treble, route.treble), route.air);
    }

    /// Bounded, so that sums of frames cannot overflow however absurd the time.
    fn frames(&self, seconds: f64) -> i64 {
        (seconds * f64::from(self.sample_rate)).round().clamp(-1e15, 1e15) as i64
    }
}
