//! Turns snapshots into feeds for loudspeakers and headphones. It opens no device and reads no clock.
//!
//! [`Control`] lives on the exercise's thread and does all that is slow. [`Engine`] lives in the audio callback and
//! never allocates, locks, frees or logs. [`live`] makes such a pair; [`OfflineMixer`] drives one step by step.

mod audio;
mod control;
mod engine;
mod filter;
mod frame;
mod handles;
mod head;
mod intercom;
mod meters;
mod offline;
mod pace;
mod panning;
mod radio;
mod random;
mod resample;
mod setup;
mod sounds;
mod test_signal;
mod tuning;

pub use audio::Audio;
pub use control::Control;
pub use engine::Engine;
pub use handles::{AudibleTime, EmergencyStop};
pub use head::Head;
pub use intercom::Intercom;
pub use meters::{Dose, Meters};
pub use offline::OfflineMixer;
pub use panning::Panner;
pub use setup::Setup;
pub use sounds::{SoundBank, SoundBook, SoundTraits};
pub use test_signal::{TEST_LEVEL_DBFS, TestSignal};

/// Makes the two sides of a mixer. `speed` is the exercise time that passes in each second of the device's.
pub fn live(setup: Setup, sample_rate: u32, speed: f64) -> (Control, Engine) {
    let speed = if speed.is_finite() && speed > 0.0 { speed } else { 1.0 };
    let (control_end, engine_end) = frame::link();
    let engine = Engine::new(&setup, sample_rate, speed, engine_end);
    (Control::new(setup, sample_rate, speed, control_end, engine.audible_time()), engine)
}
