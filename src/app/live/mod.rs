//! What `run` and `review` need of the real world: the clock, the devices, the console and the terminal.
//!
//! The main thread steps the exercise and never waits for any of them. Sound is mixed on the device's thread; the
//! recording, the console and standard output each have a thread; and speech and the windows have child processes.

mod conversation;
mod dresser;
mod effort;
mod feed;
mod hearing;
mod layout;
mod loudspeakers;
mod notices;
mod pace;
mod picture;
mod playback;
mod prompt;
mod puppetry;
mod recovery;
mod room;
mod speaking;
mod terminal;
mod tracker;
mod window_worker;
mod windows;

pub use conversation::{Conversation, Recognised};
pub use dresser::give_way;
use hearing::Hearing;
pub use hearing::{model_of, timing_if_said_aloud};
pub use layout::layout_of;
pub use loudspeakers::Loudspeakers;
pub use notices::Notices;
pub use pace::Pace;
pub use picture::Picture;
pub use playback::Playback;
pub use prompt::Prompt;
pub use puppetry::Puppetry;
pub use room::Room;
use speaking::Speaking;
pub use terminal::Terminal;
pub use tracker::Tracker;
pub use window_worker::serve_windows;
