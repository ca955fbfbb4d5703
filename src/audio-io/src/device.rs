use std::sync::Arc;

use cpal::traits::{DeviceTrait, HostTrait};
use cpal::{BufferSize, SampleFormat, StreamConfig, SupportedBufferSize, SupportedStreamConfigRange};

use crate::health::Health;
use crate::jack_server;

const PREFERRED_RATE: u32 = 48_000;
const PREFERRED_BUFFER_FRAMES: u32 = 1024;

/// Every format that is samples, best first.
const FORMATS: [SampleFormat; 12] = {
    use SampleFormat::*;
    [F32, I32, I24, I16, F64, U32, U24, U16, I64, U64, I8, U8]
};

/// Calls a function that is generic over the sample type, for one of [`FORMATS`].
macro_rules! with_sample_type {
    ($format:expr, $function:ident $arguments:tt) => {
        with_sample_type!($format, $function $arguments, F32 f32, I32 i32, I24 cpal::I24, I16 i16, F64 f64, U32 u32,
            U24 cpal::U24, U16 u16, I64 i64, U64 u64, I8 i8, U8 u8)
    };
    ($format:expr, $function:ident $arguments:tt, $($variant:ident $sample:ty),*) => {
        match $format {
            $(cpal::SampleFormat::$variant => $function::<$sample> $arguments,)*
            _ => Err(cpal::ErrorKind::UnsupportedConfig.into()),
        }
    };
}
pub(crate) use with_sample_type;

/// Worded for the person who runs the room.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeviceError {
    #[error("no {what} was found: no JACK server is running, and the system's default device does not open")]
    NoDefault { what: &'static str },
    #[error("the venue's {what} is JACK, but no JACK server is running")]
    NoJackServer { what: &'static str },
    #[error("no {what} is named `{name}`; {}", listing(known))]
    Unknown { what: &'static str, name: String, known: Vec<String> },
    #[error("the {what} `{name}` cannot be opened: {cause}")]
    Unusable { what: &'static str, name: String, cause: String },
}

fn listing(known: &[String]) -> String {
    if known.is_empty() { "this machine has none".into() } else { format!("this machine has: {}", known.join("; ")) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Input,
    Output,
}

impl Direction {
    fn noun(self) -> &'static str {
        match self {
            Self::Input => "microphone",
            Self::Output => "sound output",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// With the number of the sound card's ports.
    Jack(usize),
    SystemDefault,
    Named,
}

pub(crate) struct Found {
    pub device: cpal::Device,
    pub name: String,
    pub kind: Kind,
    direction: Direction,
    _jack_turn: Option<std::fs::File>,
}

/// A name is `jack`, a device's id, or a part of its description, in any case.
pub(crate) fn find(direction: Direction, name: Option<&str>) -> Result<Found, DeviceError> {
    // ALSA would print its complaints. This holds them back, on this thread, and cpal's errors say enough.
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();

    let what = direction.noun();
    let asks_for_jack = name.is_some_and(|name| name.eq_ignore_ascii_case("jack"));
    if name.is_none() || asks_for_jack {
        let _jack_turn = jack_server::take_turn();
        match jack_server::find(direction) {
            Some((device, ports)) => {
                return Ok(Found { device, name: "JACK".into(), kind: Kind::Jack(ports), direction, _jack_turn });
            }
            None if asks_for_jack => return Err(DeviceError::NoJackServer { what }),
            None => {}
        }
    }
    let host = cpal::default_host();
    let Some(name) = name else {
        let device = match direction {
            Direction::Input => host.default_input_device(),
            Direction::Output => host.default_output_device(),
        };
        let device = device.ok_or(DeviceError::NoDefault { what })?;
        return Ok(Found { device, name: "default".into(), kind: Kind::SystemDefault, direction, _jack_turn: None });
    };

    let mut devices: Vec<(String, String, cpal::Device)> = (host.devices().into_iter().flatten())
        .filter(|device| if direction == Direction::Input { device.supports_input() } else { device.supports_output() })
        .filter_map(|device| {
            Some((device.id().ok()?.id().to_owned(), device.description().ok()?.name().to_owned(), device))
        })
        .collect();
    let wanted = name.to_lowercase();
    let by_id = devices.iter().position(|(id, ..)| id.to_lowercase() == wanted);
    match by_id.or_else(|| devices.iter().position(|(_, described, _)| described.to_lowercase().contains(&wanted))) {
        Some(index) => {
            let (name, _, device) = devices.swap_remove(index);
            Ok(Found { device, name, kind: Kind::Named, direction, _jack_turn: None })
        }
        None => {
            let known = devices.iter().map(|(id, described, _)| format!("{id} ({described})")).collect();
            Err(DeviceError::Unknown { what, name: name.into(), known })
        }
    }
}

/// What was on JACK waits for JACK, since the system's default is seldom wired to the same room.
pub(crate) fn find_again(direction: Direction, name: Option<&str>, was_jack: bool) -> Result<Found, DeviceError> {
    if was_jack && !jack_server::is_back() {
        return Err(DeviceError::NoJackServer { what: direction.noun() });
    }
    find(direction, if was_jack { Some("jack") } else { name })
}

impl Found {
    pub fn is_jack(&self) -> bool {
        matches!(self.kind, Kind::Jack(_))
    }

    /// For a stream that is about to be built.
    pub fn new_health(&self) -> Arc<Health> {
        let health = Health::new();
        if self.is_jack() {
            jack_server::enrol(&health);
        }
        health
    }

    /// Has `start` try a short buffer and then the device's own. It gets at least these channels, or else the most.
    pub fn open<T>(
        &self,
        channels: usize,
        mut start: impl FnMut(StreamConfig, SampleFormat) -> Result<T, cpal::Error>,
    ) -> Result<T, DeviceError> {
        let ranges = self.ranges().map_err(|error| self.error(&error))?;
        let rate_in =
            |range: &SupportedStreamConfigRange| PREFERRED_RATE.clamp(range.min_sample_rate(), range.max_sample_rate());
        let (range, _) = (ranges.iter())
            .filter_map(|range| Some((range, FORMATS.iter().position(|&format| format == range.sample_format())?)))
            .min_by_key(|&(range, format_rank)| {
                let offered = usize::from(range.channels());
                (offered < channels, offered.abs_diff(channels), rate_in(range).abs_diff(PREFERRED_RATE), format_rank)
            })
            .ok_or_else(|| self.error(&cpal::ErrorKind::UnsupportedConfig.into()))?;
        let mut start_with = |buffer_size| {
            start(
                StreamConfig { channels: range.channels(), sample_rate: rate_in(range), buffer_size },
                range.sample_format(),
            )
        };
        match *range.buffer_size() {
            SupportedBufferSize::Range { min, max } if min < max => {
                start_with(BufferSize::Fixed(PREFERRED_BUFFER_FRAMES.clamp(min, max)))
                    .or_else(|_| start_with(BufferSize::Default))
            }
            _ => start_with(BufferSize::Default),
        }
        .map_err(|error| self.error(&error))
    }

    fn ranges(&self) -> Result<Vec<SupportedStreamConfigRange>, cpal::Error> {
        Ok(match self.direction {
            Direction::Input => self.device.supported_input_configs()?.collect(),
            Direction::Output => self.device.supported_output_configs()?.collect(),
        })
    }

    pub fn lacks_channel(&self, channel: usize, channels: u16) -> DeviceError {
        let cause = format!("it has no channel {}, only {channels}", channel + 1);
        DeviceError::Unusable { what: self.direction.noun(), name: self.name.clone(), cause }
    }

    fn error(&self, error: &cpal::Error) -> DeviceError {
        let what = self.direction.noun();
        match (self.kind, error.kind()) {
            (Kind::SystemDefault, cpal::ErrorKind::DeviceNotAvailable) => DeviceError::NoDefault { what },
            _ => DeviceError::Unusable { what, name: self.name.clone(), cause: error.to_string() },
        }
    }
}
