//! Conversation: hearing, choosing a move from the scenario's games, and saying it.

mod addressee;
mod answer;
mod assess;
mod company;
mod deeds;
mod discourse;
mod grounds;
mod hear;
mod menu;
mod offer;
mod openings;
mod person;
mod play;
mod voice;
mod wording;

pub use addressee::Addressed;
pub use discourse::Discourse;
pub use offer::Takeover;
pub use voice::Voice;
pub use wording::{describe, realise_plain};
