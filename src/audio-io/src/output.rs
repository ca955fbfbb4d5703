use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{FromSample, SizedSample, StreamConfig};
use mixer::{Control, Engine, Setup};
use rtrb::Consumer;

use crate::device::{self, DeviceError, Direction, Found, Kind, with_sample_type};
use crate::health::Health;
use crate::tap::Tap;

/// A longer buffer is mixed in pieces.
const SCRATCH_FRAMES: usize = 16_384;

/// A mixer playing on one device. Dropping it closes the device.
pub struct Output {
    _stream: cpal::Stream,
    health: Arc<Health>,
    played: Consumer<f32>,
    /// The bits of a float: the seconds from the opening until the first frame was heard, as it seems by now.
    first_heard_s: Arc<AtomicU64>,
    sample_rate: u32,
    channels: usize,
    is_jack: bool,
    description: String,
    notice: Option<String>,
}

impl Output {
    /// Without a name it takes JACK if a server is running, and otherwise the system's default.
    pub fn open(device: Option<&str>, setup: Setup, speed: f64) -> Result<(Self, Control), DeviceError> {
        Self::start(&device::find(Direction::Output, device)?, device.is_some(), &setup, speed)
    }

    pub(crate) fn open_again(setup: &Setup, speed: f64, was_jack: bool) -> Result<(Self, Control), DeviceError> {
        let device = setup.sound.device.as_deref();
        Self::start(&device::find_again(Direction::Output, device, was_jack)?, device.is_some(), setup, speed)
    }

    fn start(found: &Found, is_named: bool, setup: &Setup, speed: f64) -> Result<(Self, Control), DeviceError> {
        let wanted = setup.channels();
        let asked = match found.kind {
            Kind::Jack(ports) if ports > 0 && !is_named => setup.fitted_to(ports).0.channels(),
            // A default device takes any number of channels, and silently drops those that the card lacks.
            Kind::SystemDefault => wanted.min(2),
            _ => wanted,
        };
        found.open(asked, |config, format| {
            let (sample_rate, channels) = (config.sample_rate, asked.min(config.channels.into()));
            let (fitted, outcome) = setup.fitted_to(channels);
            let loudspeakers = fitted.sound.layout.device_channels();
            let (control, engine) = mixer::live(fitted, sample_rate, speed);
            let description = format!("{}, {} channels at {sample_rate} Hz", found.name, engine.channels());
            let (health, first_heard_s) = (found.new_health(), Arc::default());
            let (tap, played) = Tap::new(engine.channels(), &loudspeakers, sample_rate);
            let _stream =
                with_sample_type!(format, build(&found.device, config, engine, tap, &health, &first_heard_s))?;
            _stream.play()?;
            let (is_jack, notice) = (found.is_jack(), notice(found, wanted, channels, outcome));
            let output =
                Self { _stream, health, played, first_heard_s, sample_rate, channels, is_jack, description, notice };
            Ok((output, control))
        })
    }

    pub(crate) fn is_jack(&self) -> bool {
        self.is_jack
    }

    /// As many of the venue's as it has room for.
    pub(crate) fn channels(&self) -> usize {
        self.channels
    }

    pub(crate) fn frame_heard_at(&self, moment: Instant, later_s: f64) -> u64 {
        let since_opening_s = moment.saturating_duration_since(self.health.opened).as_secs_f64() + later_s;
        let first_heard_s = f64::from_bits(self.first_heard_s.load(Ordering::Relaxed));
        ((since_opening_s - first_heard_s) * f64::from(self.sample_rate)) as u64
    }

    /// Such as "JACK, 12 channels at 48000 Hz".
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Says how the device falls short of the venue, if it does.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// The sum of what the loudspeakers have been sent since the last call, and its rate.
    pub fn take_played(&mut self) -> (Vec<f32>, u32) {
        (self.played.read_chunk(self.played.slots()).map(Vec::from_iter).unwrap_or_default(), self.sample_rate)
    }

    /// Why the stream has stopped, once it has.
    pub fn failure(&self) -> Option<String> {
        self.health.failure().map(|error| format!("the sound output has failed: {error}"))
    }

    pub fn dropouts(&self) -> u64 {
        self.health.dropouts()
    }
}

/// `outcome` is what has been done about too few channels, if anything has.
fn notice(found: &Found, wanted: usize, usable: usize, outcome: Option<&str>) -> Option<String> {
    let shortfall = |offered: usize| format!("the venue has {wanted} channels but {} has {offered}", found.name);
    Some(match (found.kind, outcome) {
        (Kind::Jack(ports), Some(outcome)) => format!("{}, so {outcome}", shortfall(ports)),
        (Kind::Jack(ports), None) if ports < wanted => {
            format!("{}; connect the other ports of `cyclorama_out` by hand", shortfall(ports))
        }
        (Kind::Named, Some(outcome)) => format!("{}, so {outcome}", shortfall(usable)),
        (Kind::SystemDefault, Some(outcome)) => {
            format!("the venue has {wanted} channels but names no sound `device`, so on the default one {outcome}")
        }
        _ => return None,
    })
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut engine: Engine,
    mut tap: Tap,
    health: &Arc<Health>,
    first_heard_s: &Arc<AtomicU64>,
) -> Result<cpal::Stream, cpal::Error> {
    let (device_channels, mixed_channels) = (usize::from(config.channels), engine.channels());
    let mut scratch = vec![0.0; SCRATCH_FRAMES * mixed_channels];
    let (their_health, first_heard_s, sample_rate) = (health.clone(), first_heard_s.clone(), config.sample_rate);
    let fill = move |buffer: &mut [T], info: &cpal::OutputCallbackInfo| {
        let latency = info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
        let played_s = engine.frames_rendered() as f64 / f64::from(sample_rate);
        let heard_s = (their_health.opened.elapsed() + latency).as_secs_f64();
        first_heard_s.store((heard_s - played_s).to_bits(), Ordering::Relaxed);
        their_health.beat();
        buffer.fill(T::EQUILIBRIUM);
        for piece in buffer.chunks_mut(SCRATCH_FRAMES * device_channels) {
            let mixed = &mut scratch[..piece.len() / device_channels * mixed_channels];
            engine.render(mixed, latency.as_secs_f64());
            tap.copy(mixed);
            for (frame, mixed) in piece.chunks_mut(device_channels).zip(mixed.chunks(mixed_channels)) {
                frame.iter_mut().zip(mixed).for_each(|(sample, &value)| *sample = T::from_sample(value));
            }
        }
    };
    device.build_output_stream(config, fill, health.error_callback(), None)
}
