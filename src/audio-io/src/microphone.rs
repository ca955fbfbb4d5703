use std::sync::Arc;

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{FromSample, Sample, SizedSample, StreamConfig};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::device::{self, DeviceError, Direction, Found, with_sample_type};
use crate::health::Health;
use crate::reopening::Reopening;

/// When this much is unread, newer sound is dropped and a dropout is counted.
const RING_S: usize = 10;

/// A device's input. If it fails, it is reopened when it returns. Dropping it closes the device.
pub struct Microphone {
    name: Option<String>,
    channels: Vec<usize>,
    /// Nothing while it is away.
    input: Option<Input>,
    away: Option<(String, Reopening<Input>)>,
    sample_rate: u32,
    description: String,
    earlier_dropouts: u64,
}

struct Input {
    _stream: cpal::Stream,
    ring: Consumer<f32>,
    health: Arc<Health>,
    sample_rate: u32,
    is_jack: bool,
    description: String,
}

impl Microphone {
    /// As one channel. Without a name it takes JACK if a server is running, and otherwise the system's default.
    pub fn open(device: Option<&str>) -> Result<Self, DeviceError> {
        Self::open_channels(device, &[])
    }

    /// These channels, counted from 0, are read interleaved. With none, it is as [`Self::open`].
    pub fn open_channels(device: Option<&str>, channels: &[usize]) -> Result<Self, DeviceError> {
        let input = Input::start(&device::find(Direction::Input, device)?, channels)?;
        let (name, sample_rate, description) = (device.map(Into::into), input.sample_rate, input.description.clone());
        Ok(Self {
            name,
            channels: channels.into(),
            input: Some(input),
            away: None,
            sample_rate,
            description,
            earlier_dropouts: 0,
        })
    }

    /// It may be another once the device has been away.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// Appends what has been heard since the last call. It never waits. Keep calling it while the device is away.
    pub fn read(&mut self, samples: &mut Vec<f32>) {
        if let Some(cause) = self.failure()
            && let Some(failed) = self.input.take()
        {
            self.earlier_dropouts += failed.health.dropouts();
            let (name, channels, was_jack) = (self.name.clone(), self.channels.clone(), failed.is_jack);
            let attempt = move || {
                Input::start(&device::find_again(Direction::Input, name.as_deref(), was_jack).ok()?, &channels).ok()
            };
            self.away = Some((cause, Reopening::start(failed, attempt)));
        } else if let Some(input) = self.away.as_ref().and_then(|(_, reopening)| reopening.poll()) {
            // Nothing is read this time, so that the caller can notice a new rate first.
            (self.sample_rate, self.description) = (input.sample_rate, input.description.clone());
            (self.input, self.away) = (Some(input), None);
        } else if let Some(Input { ring, .. }) = &mut self.input
            && let Ok(chunk) = ring.read_chunk(ring.slots())
        {
            samples.extend(chunk);
        }
    }

    /// Such as "JACK at 48000 Hz".
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Why the stream has stopped, for as long as it has.
    pub fn failure(&self) -> Option<String> {
        match &self.input {
            Some(input) => input.health.failure().map(|error| format!("the microphone has failed: {error}")),
            None => self.away.as_ref().map(|(cause, _)| cause.clone()),
        }
    }

    pub fn dropouts(&self) -> u64 {
        self.earlier_dropouts + self.input.as_ref().map_or(0, |input| input.health.dropouts())
    }
}

impl Input {
    fn start(found: &Found, wanted: &[usize]) -> Result<Self, DeviceError> {
        let last = wanted.iter().copied().max().unwrap_or(0);
        found.open(last + 1, |config, format| {
            if last >= config.channels.into() {
                return Ok(Err(found.lacks_channel(last, config.channels)));
            }
            let (sample_rate, health) = (config.sample_rate, found.new_health());
            let (producer, ring) = RingBuffer::new(RING_S * sample_rate as usize * wanted.len().max(1));
            let _stream = with_sample_type!(format, build(&found.device, config, wanted, producer, &health))?;
            _stream.play()?;
            let description = format!("{} at {sample_rate} Hz", found.name);
            Ok(Ok(Self { _stream, ring, health, sample_rate, is_jack: found.is_jack(), description }))
        })?
    }
}

fn build<T: SizedSample>(
    device: &cpal::Device,
    config: StreamConfig,
    wanted: &[usize],
    mut ring: Producer<f32>,
    health: &Arc<Health>,
) -> Result<cpal::Stream, cpal::Error>
where
    f32: FromSample<T>,
{
    let (channels, their_health) = (usize::from(config.channels), health.clone());
    let mut sockets: Vec<_> = wanted.iter().map(|&channel| channel..channel + 1).collect();
    if sockets.is_empty() {
        // The microphone may be in either of an interface's first two sockets.
        sockets.push(0..channels.min(2));
    }
    let take = move |buffer: &[T], _: &cpal::InputCallbackInfo| {
        their_health.beat();
        let mean = |samples: &[T]| samples.iter().map(|&it| f32::from_sample(it)).sum::<f32>() / samples.len() as f32;
        let frames = buffer.chunks_exact(channels);
        // Whole frames are published at once, so that the reader never loses its place among the channels.
        let Ok(chunk) = ring.write_chunk_uninit(frames.len() * sockets.len()) else {
            return their_health.count_dropout();
        };
        let samples = frames.flat_map(|frame| sockets.iter().map(|sockets| mean(&frame[sockets.clone()])));
        chunk.fill_from_iter(samples.map(|sample| if sample.is_finite() { sample } else { 0.0 }));
    };
    device.build_input_stream(config, take, health.error_callback(), None)
}
