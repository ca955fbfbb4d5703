//! Turns snapshots into loudspeaker feeds. It opens no device and reads no clock.
//!
//! [`Control`] lives on the exercise's thread and does all that is slow. [`Engine`] lives in the audio callback and
//! never allocates, locks, frees or logs. [`live`] makes such a pair; [`OfflineMixer`] drives one step by step.

mod audio;
mod clauses;
mod control;
mod engine;
mod filter;
mod frame;
mod handles;
mod levels;
mod offline;
mod panning;
mod placement;
mod radio;
mod random;
mod resample;
mod sounds;

pub use audio::Audio;
pub use control::Control;
pub use engine::Engine;
pub use handles::{AudibleTime, EmergencyStop};
pub use offline::OfflineMixer;
pub use panning::Panner;
pub use sounds::{SoundBank, SoundBook, SoundBus, SoundTraits};

/// What a mixer plays, and on what.
#[derive(Clone, Debug)]
pub struct Setup {
    pub layout: venue::Layout,
    pub gain_db: f32,
    pub stage: stage::Stage,
    pub sounds: SoundBank,
    /// Clone this before the mixer is made, to keep hold of it.
    pub emergency_stop: EmergencyStop,
}

impl Setup {
    pub fn new(venue: &venue::Venue, stage: &stage::Stage, sounds: SoundBank) -> Self {
        Self {
            layout: venue.sound.layout.clone(),
            gain_db: venue.sound.gain_db,
            stage: stage.clone(),
            sounds,
            emergency_stop: EmergencyStop::default(),
        }
    }
}

/// Makes the two sides of a mixer. `speed` is the exercise time that passes in each second of the device's.
pub fn live(setup: Setup, sample_rate: u32, speed: f64) -> (Control, Engine) {
    let speed = if speed.is_finite() && speed > 0.0 { speed } else { 1.0 };
    let (control_end, engine_end) = frame::link();
    let engine = Engine::new(&setup, sample_rate, speed, engine_end);
    (Control::new(setup, sample_rate, speed, control_end, engine.audible_time()), engine)
}
