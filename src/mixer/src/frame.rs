//! What passes between the control side and the engine.

use std::sync::Arc;

use rtrb::{Consumer, Producer, RingBuffer};
use venue::{Bus, MAX_CHANNELS};

use crate::audio::Clip;
use crate::tuning::Tuning;

/// Frames on their way to the engine. When it is full the newest is dropped, and a later one makes up for it.
pub(crate) const MAX_FRAMES: usize = 512;
/// Feeds for one outlet in one frame. Beyond this the quietest are left out.
pub(crate) const MAX_FEEDS: usize = 128;
/// An installer's orders on their way. Only a stalled device lets so many gather, and then the newest is dropped.
const MAX_ORDERS: usize = 64;

/// One snapshot, as the engine needs it.
pub(crate) struct Frame {
    /// Changes whenever time does not follow on from the frame before: after a seek or a pause.
    pub epoch: u64,
    /// The span of exercise time that it describes.
    pub from_s: f64,
    pub until_s: f64,
    /// Whether time stands still, so that even sound that is on its way must stop.
    pub silent: bool,
    /// For each outlet, in the order of their keys.
    pub feeds: Vec<Vec<Feed>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SourceId {
    Clause(u32),
    Sound(u32),
    Footstep(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Direct,
    /// One of the readings of a sound that comes from all around.
    Around(usize),
    /// Off the wall with this number. It keeps its distance behind the direct part.
    Reflection(usize),
}

/// One way by which a source reaches a listener.
#[derive(Clone)]
pub(crate) struct Feed {
    pub source: SourceId,
    pub part: Part,
    pub clip: Arc<Clip>,
    pub bus: Bus,
    pub started_s: f64,
    /// How long ago the sound that arrives now set out.
    pub delay_s: f32,
    /// How far round a loop it begins, from 0 to 1.
    pub loop_phase: f32,
    pub route: Route,
}

impl Feed {
    pub fn key(&self) -> (SourceId, Part) {
        (self.source, self.part)
    }

    pub fn continues(&self, other: &Self) -> bool {
        (self.key(), self.started_s) == (other.key(), other.started_s) && Arc::ptr_eq(&self.clip, &other.clip)
    }
}

/// What happens to a feed on its way. The engine glides from one to the next.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    /// For each loudspeaker, or for each direction that headphones imitate.
    pub gains: [f32; MAX_CHANNELS],
    /// Before it is shared out, for the meters.
    pub gain: f32,
    /// Into the reverberator.
    pub send: f32,
    /// Samples of the clip for each frame.
    pub pitch: f32,
    /// The gain above the corner of each of two shelves.
    pub treble: f32,
    /// The pole of each of two low-pass sections, from 0 for none towards 1.
    pub air: f32,
    /// How much later the right ear hears it than the left.
    pub interaural_s: f32,
}

impl Route {
    pub const SILENT: Self =
        Self { gains: [0.0; MAX_CHANNELS], gain: 0.0, send: 0.0, pitch: 1.0, treble: 1.0, air: 0.0, interaural_s: 0.0 };

    pub fn is_finite(&self) -> bool {
        let rest = self.gain + self.send + self.pitch + self.treble + self.air + self.interaural_s;
        rest.is_finite() && self.gains.iter().fold(true, |finite, gain| finite & gain.is_finite())
    }
}

/// From an installer. It takes effect at once, whatever the exercise's time.
pub(crate) enum Order {
    Tune {
        outlets: Vec<Tuning>,
        picture_delay_s: f64,
    },
    /// Ends the test signal that is playing, and starts this one.
    Test(Option<Probe>),
}

/// A test signal.
pub(crate) struct Probe {
    pub outlet: usize,
    pub loudspeaker: usize,
    pub clip: Clip,
    /// Of the engine's output. Without one it starts at once.
    pub frame: Option<u64>,
}

/// Memory that the engine has done with, on its way back to be freed.
#[expect(dead_code, reason = "the fields are only there to be dropped")]
pub(crate) enum Spent {
    Frame(Frame),
    Clip(Arc<Clip>),
    Order(Order),
}

pub(crate) struct ControlEnd {
    pub frames: Producer<Frame>,
    pub orders: Producer<Order>,
    pub spent: Consumer<Spent>,
}

/// When `spent` is full, the engine keeps hold of what it would return until there is room.
pub(crate) struct EngineEnd {
    pub frames: Consumer<Frame>,
    pub orders: Consumer<Order>,
    pub spent: Producer<Spent>,
}

pub(crate) fn link() -> (ControlEnd, EngineEnd) {
    let (frames_in, frames_out) = RingBuffer::new(MAX_FRAMES);
    let (orders_in, orders_out) = RingBuffer::new(MAX_ORDERS);
    let (spent_in, spent_out) = RingBuffer::new(4 * MAX_FRAMES);
    (
        ControlEnd { frames: frames_in, orders: orders_in, spent: spent_out },
        EngineEnd { frames: frames_out, orders: orders_out, spent: spent_in },
    )
}
