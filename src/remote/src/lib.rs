//! The console's HTTP and WebSocket server and the OSC port, described in `docs/api.md` and `docs/osc.md`.
//!
//! [`Remote`] runs them on a thread of its own. The app publishes its [`State`] and events, and polls for commands
//! that have been checked against that state. Nothing here knows the exercise.

mod access;
mod behaviour;
mod check;
mod connections;
mod failure;
mod http;
mod hub;
mod inbox;
mod installation;
mod listener;
mod live;
mod openapi;
mod osc;
mod page;
mod pairing;
mod rate;
mod route;
mod seat;
mod server;
mod state;
mod tls;
mod tokens;

pub use access::{Access, Senders, Tls};
pub use behaviour::Answer;
pub use check::Refusal;
pub use installation::Adjustment;
pub use openapi::describe_api;
pub use page::PageFile;
pub use route::{Download, FromSeat, NoQuery, Route};
pub use seat::{Deed, HeardLine, Nearby, Seated, Suggestion, Surroundings};
pub use server::{Options, Remote, StartError};
pub use state::*;
pub use tokens::Rights;
