//! Sound devices and sound files. A device that is missing or fails is reported and reopened, and never stops its caller.

mod decode;
mod device;
mod health;
mod jack_server;
mod microphone;
mod output;
mod reopening;
mod system;
mod tap;
mod wav;

pub use decode::{DecodeError, decode, decode_file};
pub use device::DeviceError;
pub use microphone::Microphone;
pub use mixer::Audio;
pub use output::Output;
pub use reopening::Reopening;
pub use system::SoundSystem;
pub use wav::{WavError, WavWriter};
