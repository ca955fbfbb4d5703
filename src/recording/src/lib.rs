//! The recording of a run: an MCAP file of JSON messages, described in `docs/recordings.md`.
//!
//! [`Writer`] writes on the caller's thread, for scripted runs. [`Recorder`] writes on a thread of its own, for live
//! ones. [`Recording`] reads what either wrote, even if the file was cut short.

mod backlog;
mod copy;
mod cuts;
mod error;
mod exposure;
mod frame;
mod interpolate;
mod limits;
mod minds;
mod opening;
mod reader;
mod recorder;
mod scan;
mod schema;
mod sound;
mod thinner;
mod timeline;
mod topic;
mod writer;

pub use backlog::Backlog;
pub use error::{Damage, ReadError, WriteError};
pub use exposure::Exposure;
pub use opening::{FORMAT_VERSION, Header, Opening, Parent, Person, StoredFile};
pub use reader::Recording;
pub use recorder::Recorder;
pub use sound::{ClauseSound, Sound, UtteranceSound, UtteranceSpan};
pub use writer::{Writer, is_being_written};
