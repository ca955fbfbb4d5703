//! Browsers from which people play roles. See `docs/seats.md`.
//!
//! An invitation opens the lobby and nothing else. Joining gives a seat's token, which opens only the routes of its role.

mod routes;
mod table;

use protocol::{Id, Phase, Time};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::routes::{lobby_routes, seat_routes};
pub use self::table::Seats;
use crate::Ending;

/// What someone who is invited may know.
#[derive(Serialize, JsonSchema)]
pub struct Lobby {
    title: String,
    /// Why nobody can join now.
    closed: Option<&'static str>,
    roles: Vec<LobbyRole>,
}

#[derive(Serialize, JsonSchema)]
struct LobbyRole {
    id: Id,
    label: String,
    /// Whether the lot can fall on it.
    offered: bool,
    free: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct JoinRequest {
    /// What the instructor and the recording call the player.
    name: String,
    /// Without it, one is drawn by lot.
    role: Option<Id>,
}

#[derive(Serialize, JsonSchema)]
pub struct Joined {
    /// The seat's own.
    token: String,
    role: Id,
}

/// All that a seat is told.
#[derive(Serialize, JsonSchema)]
pub struct SeatView {
    title: String,
    name: String,
    role: Id,
    label: String,
    briefing: String,
    phase: Phase,
    t: Time,
    emergency_stop: bool,
    /// What the room is doing in place of the exercise. The seat is kept meanwhile.
    waiting: Option<&'static str>,
    ending: Option<Ending>,
    surroundings: Surroundings,
}

/// What a role perceives, and what it might do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Surroundings {
    /// The latest lines that it said or heard, oldest first.
    pub heard: Vec<HeardLine>,
    /// What is being said now.
    pub captions: Vec<HeardLine>,
    pub menu: Vec<Suggestion>,
    pub nearby: Vec<Nearby>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct HeardLine {
    pub speaker: String,
    pub text: String,
    pub radio: bool,
    pub own: bool,
}

/// To choose it, say its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Suggestion {
    pub group: String,
    pub text: String,
    /// To whom, as shown.
    pub to: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Nearby {
    pub id: Id,
    pub label: String,
    pub is_person: bool,
    /// Whether it can be worked by hand.
    pub usable: bool,
}

/// What a seat can do as its role. A `target` is the id of something nearby.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "deed", rename_all = "kebab-case")]
pub enum Deed {
    Say {
        text: String,
    },
    /// Shares of walking pace, from −1 to 1. It lapses after 1.5 s unless it is sent again.
    Walk {
        forward: f32,
        right: f32,
    },
    Turn {
        left_deg: f32,
        #[serde(default)]
        up_deg: f32,
    },
    Look {
        target: Id,
    },
    Goto {
        target: Id,
    },
    Point {
        target: Id,
    },
    Use {
        target: Id,
    },
    /// Points out what lies at this spot of the picture, whose edges are at −1 and 1, or with `operate` works it.
    Aim {
        right: f32,
        up: f32,
        #[serde(default)]
        operate: bool,
    },
}

/// A seat, as the app sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seated {
    /// Tells apart those who take one role after another.
    pub number: u64,
    pub role: Id,
    pub name: String,
    pub is_away: bool,
}
