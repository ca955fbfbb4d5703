use venue::PerBus;

use super::block::{BLOCK, Block, DelayLine};
use super::clock::Span;
use super::crossover::Crossover;
use super::ears::Ears;
use super::limiter::Limiter;
use super::player::Player;
use super::reader::Reader;
use super::reverb::Reverb;
use super::tone::{Tone, ToneFilter};
use crate::frame::{Feed, MAX_FEEDS, Part};
use crate::head::DIRECTIONS;
use crate::setup::Outlet;
use crate::tuning::{LONGEST_DELAY_S, Tuning};
use crate::{Meters, Setup};

/// Room for a full frame while another fades out. Without room, a feed waits for a later frame.
const MAX_PLAYERS: usize = 2 * MAX_FEEDS;

/// Makes one outlet's channels.
pub(super) struct Renderer {
    pub players: Vec<Player>,
    /// With silent ones added, so that they come in fours.
    pub channels: Vec<Block>,
    pub tuning: Tuning,
    sample_rate: u32,
    reader: Reader,
    tone_filter: ToneFilter,
    blocks: [Block; 4],
    ears: Option<Ears>,
    reverb: Reverb,
    crossover: Crossover,
    limiter: Limiter,
    sockets: Vec<Socket>,
    /// The channels that the intercom plays on.
    foremost: Vec<usize>,
    meters: Meters,
}

/// A loudspeaker's or an ear's way out.
struct Socket {
    channel: usize,
    past: DelayLine,
    gain: f32,
}

impl Renderer {
    pub fn new(setup: &Setup, outlet: &Outlet, sample_rate: u32) -> Self {
        let (count, worn, full_range) = (outlet.channels.len(), outlet.is_worn(), outlet.full_range());
        let tuning = Tuning::new(&setup.sound, outlet);
        let longest_frames = (LONGEST_DELAY_S * sample_rate as f32) as usize + 1;
        let socket = |(&channel, gain)| Socket { channel, past: DelayLine::new(longest_frames), gain };
        Self {
            players: Vec::with_capacity(MAX_PLAYERS),
            channels: vec![Block::SILENT; count.next_multiple_of(4)],
            sample_rate,
            reader: Reader::new(),
            tone_filter: ToneFilter::new(sample_rate),
            blocks: [Block::SILENT; 4],
            ears: worn.then(|| Ears::new(&setup.head, sample_rate)),
            // Each ear gets the whole level, while loudspeakers share it.
            reverb: Reverb::new(sample_rate, &full_range, if worn { 2.0 } else { 1.0 }),
            crossover: Crossover::new((0..count).filter(|index| !full_range.contains(index)).collect(), count),
            limiter: Limiter::new(count, worn, sample_rate),
            sockets: outlet.channels.iter().zip(tuning.gains).map(socket).collect(),
            foremost: outlet.foremost(),
            meters: setup.meters.clone(),
            tuning,
        }
    }

    /// The feeds are in the order of their keys. What they no longer list stopped at `time_s`.
    pub fn apply(&mut self, feeds: &[Feed], time_s: f64, after_jump: bool) {
        let mut is_played = [false; MAX_FEEDS];
        let find = |key| feeds.binary_search_by_key(&key, Feed::key).ok();
        for player in self.players.iter_mut().filter(|player| player.is_listed()) {
            match find(player.feed.key()).filter(|&index| feeds[index].continues(&player.feed)) {
                Some(index) => {
                    player.follow(&feeds[index]);
                    is_played[index] = true;
                }
                // Its source goes on, so it is the wall that no longer reflects it.
                None if player.feed.part != Part::Direct && find((player.feed.source, Part::Direct)).is_some() => {
                    player.stop_now();
                }
                None => player.stop_at(time_s),
            }
        }
        let unplayed = feeds.iter().zip(is_played).filter(|(_, is_played)| !is_played);
        for (feed, _) in unplayed.take(MAX_PLAYERS - self.players.len()) {
            self.players.push(Player::new(feed.clone(), self.sample_rate, after_jump));
        }
    }

    /// Leaves the scene in the channels, with the bass in the subwoofers'.
    pub fn mix(&mut self, span: Span) {
        self.begin_players(span);
        self.channels.fill(Block::SILENT);
        let (mut four, mut count, mut powers) = ([0; 4], 0, PerBus::default());
        for index in 0..self.players.len() {
            if self.players[index].is_sounding() {
                four[count] = index;
                count += 1;
            }
            if count == 4 || (count > 0 && index + 1 == self.players.len()) {
                self.play(&four[..std::mem::take(&mut count)], &mut powers);
            }
        }
        self.meters.note_buses(powers);
        if let Some(ears) = &mut self.ears {
            ears.finish(&mut self.channels);
        }
        self.reverb.add_to(&mut self.channels);
        self.crossover.run(&mut self.channels, self.tuning.crossover_hz / self.sample_rate as f32);
    }

    fn begin_players(&mut self, span: Span) {
        let is_reflection = |player: &Player| matches!(player.feed.part, Part::Reflection(_));
        for player in self.players.iter_mut().filter(|player| player.is_waiting() && !is_reflection(player)) {
            player.begin_in(span);
        }
        for index in 0..self.players.len() {
            let player = &self.players[index];
            if player.is_waiting() && is_reflection(player) {
                let is_direct =
                    |other: &&Player| other.is_listed() && other.feed.key() == (player.feed.source, Part::Direct);
                let progress =
                    self.players.iter().find(is_direct).and_then(|direct| direct.progress_after(player.feed.delay_s));
                progress.into_iter().for_each(|progress| self.players[index].begin(progress));
            }
        }
    }

    /// Up to four players at once, since their filters run side by side.
    fn play(&mut self, indices: &[usize], powers: &mut PerBus<f32>) {
        let gains = if self.ears.is_some() { DIRECTIONS } else { self.sockets.len() };
        let mut tones = [Tone::default(); 4];
        for ((&index, block), tone) in indices.iter().zip(&mut self.blocks).zip(&mut tones) {
            self.players[index].read(&mut self.reader, gains, block);
            *tone = self.players[index].tone;
        }
        self.blocks[indices.len()..].fill(Block::SILENT);
        self.tone_filter.run(&mut tones, &mut self.blocks);
        for ((&index, block), filtered) in indices.iter().zip(&self.blocks).zip(tones) {
            let Player { feed, before, route, tone, earlier, .. } = &mut self.players[index];
            *tone = filtered;
            powers[feed.bus] += block.power() * route.gain * route.gain;
            if before.send != 0.0 || route.send != 0.0 {
                self.reverb.input.add(block, before.send, route.send);
            }
            if let Some(ears) = &mut self.ears {
                ears.add(block, earlier, before, route);
                continue;
            }
            for ((channel, &from), &to) in self.channels.iter_mut().zip(&before.gains).zip(&route.gains) {
                if from != 0.0 || to != 0.0 {
                    channel.add(block, from, to);
                }
            }
        }
    }

    /// Turns the scene down, from one gain to the other, and lays the intercom's voice over it.
    pub fn add_intercom(&mut self, voice: Option<&Block>, scene_gains: [f32; 2]) {
        if scene_gains != [1.0; 2] {
            self.channels.iter_mut().for_each(|channel| channel.scale(scene_gains[0], scene_gains[1]));
        }
        let (Some(voice), gain) = (voice, self.tuning.intercom_gain) else { return };
        self.foremost.iter().for_each(|&index| self.channels[index].add(voice, gain, gain));
    }

    /// Limits, trims and delays the channels, and writes them among the interleaved output's.
    pub fn finish(&mut self, output: &mut [f32], is_audible: bool) {
        let (width, sample_rate) = (output.len() / BLOCK, self.sample_rate as f32);
        let channels = &mut self.channels[..self.sockets.len()];
        if let Some(level) = self.limiter.run(channels, &self.tuning) {
            let level = if is_audible { level } else { Default::default() };
            self.meters.note_exposure(self.ears.is_some(), BLOCK as f32 / sample_rate, level.a_power, level.peak);
        }
        for (index, (socket, block)) in self.sockets.iter_mut().zip(channels).enumerate() {
            let gain = self.tuning.gains[index];
            block.scale(std::mem::replace(&mut socket.gain, gain), gain);
            socket.past.push(block);
            socket.past.read((self.tuning.delays_s[index] * sample_rate).round() as usize, block);
            for (frame, &sample) in output.chunks_exact_mut(width).zip(block.samples()) {
                frame[socket.channel] = sample;
            }
        }
    }
}
