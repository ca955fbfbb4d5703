//! The audio side. Nothing here may allocate, lock, free or log once it is made.

mod block;
mod clock;
mod crossover;
mod earpiece;
mod ears;
mod limiter;
mod player;
mod reader;
mod renderer;
mod reverb;
mod tester;
mod tone;
mod weighting;

use std::collections::VecDeque;

use protocol::Time;

use crate::frame::{EngineEnd, Frame, MAX_FRAMES, Order, Spent};
use crate::setup::Outlet;
use crate::tuning::LONGEST_DELAY_S;
use crate::{AudibleTime, EmergencyStop, Setup};
use block::BLOCK;
use clock::{Clock, Span};
use earpiece::Earpiece;
use player::Player;
use renderer::Renderer;
use tester::Tester;

const EMERGENCY_FADE_S: f32 = 0.005;
/// The scene is turned down by 12 dB under the intercom, and comes back at this rate.
const DUCKED_GAIN: f32 = 0.25;
const UNDUCKING_PER_S: f32 = 1.5;

/// The side of the mixer that belongs in the audio callback.
pub struct Engine {
    link: EngineEnd,
    sample_rate: u32,
    clock: Clock,
    audible: AudibleTime,
    /// Frames that have arrived but whose time has not come.
    pending: VecDeque<Frame>,
    /// The epochs of the newest frame to arrive, and of the last to take effect.
    newest_epoch: u64,
    playing_epoch: u64,
    renderers: Vec<Renderer>,
    tester: Tester,
    /// The newest block, interleaved, and how many of its frames have been handed out.
    mixed: Vec<f32>,
    handed_out: usize,
    frames_rendered: u64,
    emergency_stop: EmergencyStop,
    emergency_gain: f32,
    /// How long the stop has kept the scene out of the limiter and the delays.
    stopped_s: f32,
    earpiece: Earpiece,
    ducks: bool,
    scene_gain: f32,
    /// Whether the intercom has been heard in this stop, with nothing else left in the delays.
    speaks_through_stop: bool,
}

impl Engine {
    /// The limiter holds everything back by this many frames.
    pub const LOOK_AHEAD_FRAMES: usize = BLOCK;

    pub(crate) fn new(setup: &Setup, sample_rate: u32, speed: f64, link: EngineEnd) -> Self {
        Self {
            link,
            sample_rate,
            clock: Clock::new(sample_rate, speed, f64::from(setup.sound.picture_delay_ms) / 1000.0),
            audible: AudibleTime::new(),
            pending: VecDeque::with_capacity(MAX_FRAMES),
            newest_epoch: 0,
            playing_epoch: 0,
            renderers: Outlet::all_of(&setup.sound).iter().map(|one| Renderer::new(setup, one, sample_rate)).collect(),
            tester: Tester::new(),
            mixed: vec![0.0; BLOCK * setup.channels()],
            handed_out: BLOCK,
            frames_rendered: 0,
            emergency_stop: setup.emergency_stop.clone(),
            emergency_gain: f32::from(!setup.emergency_stop.is_engaged()),
            stopped_s: 0.0,
            earpiece: Earpiece::new(setup.intercom.clone(), sample_rate),
            ducks: setup.ducks,
            scene_gain: 1.0,
            speaks_through_stop: false,
        }
    }

    pub fn channels(&self) -> usize {
        self.mixed.len() / BLOCK
    }

    /// The number of the next frame of output.
    pub fn frames_rendered(&self) -> u64 {
        self.frames_rendered
    }

    pub(crate) fn audible_time(&self) -> AudibleTime {
        self.audible.clone()
    }

    /// Fills a device's buffer, of any length, with interleaved frames. They will be heard after `latency_s`.
    pub fn render(&mut self, output: &mut [f32], latency_s: f64) {
        let jumped_to_s = self.receive();
        if self.newest_epoch > 0 {
            let held_s = (Self::LOOK_AHEAD_FRAMES + BLOCK - self.handed_out) as f64 / f64::from(self.sample_rate);
            self.clock.steer((output.len() / self.channels()).next_multiple_of(BLOCK), jumped_to_s);
            self.audible.set(Time::from_seconds(self.clock.audible_s(latency_s + held_s)));
        }
        self.hand_out(output);
    }

    /// Fills the buffer, of whole blocks, so that it ends at the newest snapshot.
    pub(crate) fn render_up_to_latest(&mut self, output: &mut [f32]) {
        self.receive();
        self.clock.end_at_latest(output.len() / self.channels());
        if output.is_empty() {
            self.apply_due_frames(self.clock.peek(0));
        }
        self.hand_out(output);
    }

    /// Says where time has jumped to, if it has.
    fn receive(&mut self) -> Option<f64> {
        let mut jumped_to_s = None;
        while self.pending.len() < MAX_FRAMES
            && let Ok(frame) = self.link.frames.pop()
        {
            if frame.epoch != self.newest_epoch {
                self.newest_epoch = frame.epoch;
                jumped_to_s = Some(frame.from_s);
                self.renderers.iter_mut().flat_map(|renderer| &mut renderer.players).for_each(Player::stop_now);
            }
            self.clock.learn_of(frame.until_s);
            self.pending.push_back(frame);
        }
        jumped_to_s
    }

    /// The emergency stop comes last, so that no delay or reverberation outlasts it. Only the intercom gets past.
    fn hand_out(&mut self, mut output: &mut [f32]) {
        let channels = self.channels();
        let is_shut = self.emergency_stop.is_engaged() && !self.speaks_through_stop;
        let step = if is_shut { -1.0 } else { 1.0 } / (EMERGENCY_FADE_S * self.sample_rate as f32);
        while output.len() >= channels {
            if self.handed_out == BLOCK {
                self.mix_block();
            }
            let frames = (output.len() / channels).min(BLOCK - self.handed_out);
            let (piece, rest) = output.split_at_mut(frames * channels);
            for (sample, &value) in piece.iter_mut().zip(&self.mixed[self.handed_out * channels..]) {
                // NaN fails the comparison too. The limiter leaves nothing else that could.
                *sample = if value.abs() <= 1.0 { value } else { 0.0 };
            }
            if self.emergency_gain < 1.0 || step < 0.0 {
                for frame in piece.chunks_exact_mut(channels) {
                    self.emergency_gain = (self.emergency_gain + step).clamp(0.0, 1.0);
                    frame.iter_mut().for_each(|sample| *sample *= self.emergency_gain);
                }
            }
            self.handed_out += frames;
            self.frames_rendered += frames as u64;
            output = rest;
        }
        output.fill(0.0);
    }

    fn mix_block(&mut self) {
        let (span, heard_at) = (self.clock.advance(BLOCK), self.frames_rendered + Self::LOOK_AHEAD_FRAMES as u64);
        self.apply_due_frames(span);
        self.obey_orders(heard_at);
        self.renderers.iter_mut().for_each(|renderer| renderer.mix(span));
        self.tester.add_to(&mut self.renderers, heard_at, matches!(self.link.orders.peek(), Ok(Order::Test(_))));
        self.add_intercom();
        for renderer in &mut self.renderers {
            renderer.finish(&mut self.mixed, self.emergency_gain > 0.0);
            while !self.link.spent.is_full()
                && let Some(index) = renderer.players.iter().position(Player::is_finished)
            {
                self.link.spent.push(Spent::Clip(renderer.players.swap_remove(index).into_clip())).ok();
            }
        }
        self.handed_out = 0;
    }

    fn add_intercom(&mut self) {
        let (block_s, speaks) = (BLOCK as f32 / self.sample_rate as f32, self.earpiece.read());
        let is_stopped = self.emergency_stop.is_engaged();
        let is_flushed = self.stopped_s > LONGEST_DELAY_S + 2.0 * block_s;
        self.speaks_through_stop = is_stopped && (self.speaks_through_stop || (speaks && is_flushed));
        let before = self.scene_gain;
        self.scene_gain = match (is_stopped, speaks && self.ducks) {
            (true, _) => 0.0,
            (false, true) => DUCKED_GAIN,
            (false, false) if self.stopped_s > 0.0 => 1.0,
            (false, false) => (before + UNDUCKING_PER_S * block_s).min(1.0),
        };
        self.stopped_s = if is_stopped { self.stopped_s + block_s } else { 0.0 };
        let (voice, gains) = (speaks.then_some(&self.earpiece.block), [before, self.scene_gain]);
        self.renderers.iter_mut().for_each(|renderer| renderer.add_intercom(voice, gains));
    }

    fn obey_orders(&mut self, heard_at: u64) {
        while !self.link.spent.is_full()
            && (self.tester.is_silent() || matches!(self.link.orders.peek(), Ok(Order::Tune { .. })))
            && let Ok(mut order) = self.link.orders.pop()
        {
            match &mut order {
                Order::Test(probe) => self.tester.swap(probe, heard_at),
                Order::Tune { outlets, picture_delay_s } => {
                    self.renderers.iter_mut().zip(outlets).for_each(|(renderer, tuning)| renderer.tuning = *tuning);
                    self.clock.picture_delay_s = *picture_delay_s;
                }
            }
            self.link.spent.push(Spent::Order(order)).ok();
        }
    }

    fn apply_due_frames(&mut self, span: Span) {
        let is_due = |frame: &Frame, epoch| frame.epoch != epoch || frame.from_s <= span.until_s;
        while !self.link.spent.is_full()
            && let Some(frame) = self.pending.pop_front_if(|frame| is_due(frame, self.newest_epoch))
        {
            // After a stall many frames fall due together, and what is long over should not be started.
            if frame.epoch == self.newest_epoch && (self.pending.is_empty() || !span.is_long_after(frame.until_s)) {
                let after_jump = std::mem::replace(&mut self.playing_epoch, frame.epoch) != frame.epoch;
                for (renderer, feeds) in self.renderers.iter_mut().zip(&frame.feeds) {
                    renderer.players.iter_mut().filter(|_| frame.silent).for_each(Player::stop_now);
                    renderer.apply(feeds, frame.until_s, after_jump);
                }
            }
            self.link.spent.push(Spent::Frame(frame)).ok();
        }
    }
}
