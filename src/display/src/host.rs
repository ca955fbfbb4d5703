use std::sync::Arc;
use std::time::Duration;

use protocol::{Command, Snapshot};
use render::{Frame, Image};
use venue::{Deed, Venue};

use crate::Pattern;

/// What the windows show.
#[derive(Clone, Debug)]
pub enum Content {
    Frame(Frame),
    Pattern(Pattern),
    /// A picture that was drawn elsewhere, as for a headset's mirror.
    Image(Arc<Image>),
}

impl Content {
    pub(crate) fn snapshot(&self) -> Option<&Snapshot> {
        match self {
            Self::Frame(frame) => Some(&frame.snapshot),
            Self::Pattern(_) | Self::Image(_) => None,
        }
    }

    pub(crate) fn calm(&self) -> f32 {
        if let Self::Frame(frame) = self { frame.calm } else { 0.0 }
    }

    /// What is large is compared by its address, so this is quick, and at worst a picture is drawn twice.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Frame(a), Self::Frame(b)) => {
                (Arc::ptr_eq(&a.stage, &b.stage) && Arc::ptr_eq(&a.cast, &b.cast) && Arc::ptr_eq(&a.models, &b.models))
                    && (&a.snapshot, &a.phonemes, &a.status) == (&b.snapshot, &b.phonemes, &b.status)
                    && (a.sign, a.calm) == (b.sign, b.calm)
            }
            (Self::Pattern(a), Self::Pattern(b)) => a == b,
            (Self::Image(a), Self::Image(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

/// What someone at the windows asks for, or should be told.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// `Stop` means that a window was closed. All of them then close, and [`crate::show_windows`] returns.
    Command(Command),
    /// A start from the trainee's own gamepad or clicker, which should not undo an emergency stop.
    GoOn,
    /// The head is turned to these angles in the world. The picture turns when a frame says so.
    Head {
        yaw_deg: f32,
        pitch_deg: f32,
    },
    /// Captions, help or recentring, asked for in a mirror window.
    ForHeadset(Deed),
    Notice(String),
}

/// The windows' link to the rest of the program. It is called on the main thread and must not block.
pub trait Host {
    /// The newest, or None if there is none yet. What is the same as the last is not drawn again.
    fn content(&mut self) -> Option<Content>;
    /// Each time that an installer has changed it.
    fn take_venue(&mut self) -> Option<Venue>;
    /// Each time that it has changed.
    fn take_title(&mut self) -> Option<String>;
    /// The work of a frame, without any wait for the display.
    fn drew(&mut self, took: Duration);
    fn act(&mut self, action: Action);
}
