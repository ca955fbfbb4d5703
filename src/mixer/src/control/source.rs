use std::sync::Arc;

use acoustics::speech_level_db;
use glam::Vec3;
use protocol::{Snapshot, SoundState, VoiceState, direction_of_yaw};
use venue::Bus;

use crate::SoundTraits;
use crate::audio::{Clip, NOMINAL_RMS};
use crate::frame::SourceId;

/// Even a mouth has a size, so that one that brushes the head does not leap from ear to ear.
const LEAST_WIDTH_M: f32 = 0.1;
/// A broadcast's voice is as loud as a person this far off.
const BROADCAST_M: f32 = 1.5;
/// A sound's present strength is that of the stretch about to be heard, sampled sparsely.
const STRENGTH_S: f64 = 0.125;
const STRENGTH_STRIDE: usize = 13;
/// Longer than sound takes to arrive from anywhere that it can be heard from.
const LONGEST_TRAVEL_S: f64 = 10.0;

/// Something that sounds, whoever listens.
#[derive(Clone)]
pub(super) struct Source {
    pub id: SourceId,
    pub clip: Arc<Clip>,
    pub bus: Bus,
    pub started_s: f64,
    pub place: Place,
    /// At 1 m from a point, and otherwise at the listener.
    pub level_db: f32,
    /// Of a mouth.
    pub facing: Option<Vec3>,
    pub width_m: f32,
    pub pitch_per_speed: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Point(Vec3),
    Around,
    /// Straight ahead of the listener, and not in the scene.
    Ahead,
}

impl Source {
    pub fn new(id: SourceId, clip: Arc<Clip>, started_s: f64, position: Option<Vec3>, level_db: f32) -> Self {
        let (place, bus) = (position.map_or(Place::Around, Place::Point), Bus::Effects);
        Self { id, clip, bus, started_s, place, level_db, facing: None, width_m: LEAST_WIDTH_M, pitch_per_speed: 0.0 }
    }

    pub fn of_sound(sound: &SoundState, clip: Arc<Clip>, traits: &SoundTraits) -> Self {
        Self {
            bus: traits.bus,
            width_m: traits.width.max(LEAST_WIDTH_M),
            pitch_per_speed: traits.pitch_per_speed,
            ..Self::new(SourceId::Sound(sound.instance), clip, sound.started.seconds(), sound.position, sound.level_db)
        }
    }

    pub fn of_voice(voice: &VoiceState, clip: Arc<Clip>, snapshot: &Snapshot) -> Self {
        let (id, level_db) = (SourceId::Clause(voice.clause.0), speech_level_db(voice.effort));
        let mut source = Self::new(id, clip, voice.started.seconds(), Some(voice.position), level_db);
        source.bus = if voice.radio { Bus::Radio } else { Bus::Voices };
        if snapshot.broadcast.is_some() {
            (source.place, source.level_db) = (Place::Ahead, level_db - 20.0 * libm::log10f(BROADCAST_M));
        } else if !voice.radio {
            source.facing = snapshot.bodies.iter().find(|body| body.id == voice.who).and_then(|body| {
                let gaze = body.gaze.and_then(|point| (point - voice.position).try_normalize());
                gaze.or(direction_of_yaw(body.yaw_deg).try_normalize())
            });
        }
        source
    }

    /// Whether it can be played at all. One that has run out but is still listed must not crowd out others.
    pub fn is_playable(&self, now_s: f64, sample_rate: u32, speed: f64) -> bool {
        let length_s = self.clip.samples.len() as f64 / f64::from(sample_rate);
        let is_over = !self.clip.looping && now_s - self.started_s > length_s * speed.max(1.0) + LONGEST_TRAVEL_S;
        let is_lost = matches!(self.place, Place::Point(position) if !position.length_squared().is_finite());
        length_s > 0.0 && !is_over && !is_lost && !self.level_db.is_nan()
    }

    /// A sound that dies away, unlike a loop or a voice.
    pub fn is_passing(&self) -> bool {
        !self.clip.looping && !matches!(self.id, SourceId::Clause(_))
    }

    /// Its power this long after its start, as a share of its level.
    pub fn strength(&self, age_s: f64, sample_rate: u32) -> f32 {
        if !self.is_passing() {
            return 1.0;
        }
        let samples = &self.clip.samples;
        let [from, until] =
            [age_s, age_s + STRENGTH_S].map(|s| ((s * f64::from(sample_rate)) as usize).min(samples.len()));
        let energy: f32 = samples[from..until].iter().step_by(STRENGTH_STRIDE).map(|sample| sample * sample).sum();
        energy * STRENGTH_STRIDE as f32 / (STRENGTH_S as f32 * sample_rate as f32 * NOMINAL_RMS * NOMINAL_RMS)
    }
}
