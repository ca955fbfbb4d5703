use protocol::{ClauseId, Snapshot, TICK, Time};

use crate::{Control, Engine, Setup, live};

/// The live mixer with no device, driven one step at a time. The same snapshots give the same samples.
pub struct OfflineMixer {
    control: Control,
    engine: Engine,
    rendered_until: Time,
    samples: Vec<f32>,
}

impl OfflineMixer {
    pub const SAMPLE_RATE: u32 = 48_000;

    pub fn new(setup: Setup) -> Self {
        let (control, engine) = live(setup, Self::SAMPLE_RATE, 1.0);
        let frames = TICK.millis() as usize * Self::SAMPLE_RATE as usize / 1000;
        Self { samples: vec![0.0; frames * engine.channels()], control, engine, rendered_until: Time::ZERO }
    }

    pub fn channels(&self) -> usize {
        self.engine.channels()
    }

    /// For its faders and test signals.
    pub fn control(&mut self) -> &mut Control {
        &mut self.control
    }

    /// See [`Control::add_clause`].
    pub fn add_clause(&mut self, clause: ClauseId, samples: &[f32], sample_rate: u32) {
        self.control.add_clause(clause, samples, sample_rate);
    }

    pub fn has_clause(&self, clause: ClauseId) -> bool {
        self.control.has_clause(clause)
    }

    /// The interleaved 20 ms that end at the snapshot's time, or nothing if time has not moved. So a moment in a
    /// file that is written from the start is the same moment of the exercise, but for the limiter's 5 ms.
    pub fn step(&mut self, snapshot: &Snapshot) -> &[f32] {
        self.control.update(snapshot);
        let length = if snapshot.t == self.rendered_until { 0 } else { self.samples.len() };
        self.rendered_until = snapshot.t;
        self.engine.render_up_to_latest(&mut self.samples[..length]);
        &self.samples[..length]
    }
}
