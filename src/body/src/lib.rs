//! Poses people. Nothing here knows of a graphics device.
//!
//! An [`Animator`] moves a skinned person. [`pose`] builds the plain figure that stands in where there is no art.

mod animator;
mod arm;
mod bulk;
mod carrying;
mod chores;
mod clearance;
mod cue;
mod expressions;
mod face;
mod gait;
mod gaze;
mod gesture;
mod gesturing;
mod hand;
mod idling;
mod joint;
mod legs;
mod lexicon;
mod lips;
mod measures;
mod motion;
mod performance;
mod placement;
mod pose;
mod props;
mod rig;
mod situation;
mod stance;
mod stand_in;
pub mod still;
mod strides;
mod sway;
mod trunk;

pub use animator::Animator;
pub use bml::Mode;
pub use carrying::{BEARERS_ALONG, CANVAS_HEIGHT, POLES_OUT};
pub use joint::Joint;
pub use lexicon::Lexicon;
pub use pose::{FACE_UNITS, Pose};
pub use rig::Rig;
pub use stand_in::{Form, Mouth, Phonemes, Solid, pose};
pub use strides::Strides;
