//! The console's HTTP and WebSocket server and the OSC listener, described in `docs/console.md`.
//!
//! [`Remote`] runs them on a thread of its own. The app publishes its [`State`] and events, and polls for commands
//! that have been checked against that state. Nothing here knows the exercise.

mod behaviour;
mod check;
mod http;
mod hub;
mod inbox;
mod installation;
mod live;
mod osc;
mod route;
mod server;
mod state;
mod token;

pub use behaviour::Answer;
pub use check::Refusal;
pub use http::PageFile;
pub use installation::Adjustment;
pub use route::{Download, NoQuery, Route};
pub use server::{Options, Remote, StartError};
pub use state::*;
