//! The roles that people can play, and what they can choose to say.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Act, Id};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoleView {
    pub id: Id,
    pub label: String,
    /// What whoever plays it is told.
    pub briefing: String,
    /// Whether the scenario offers it. Only these are drawn by lot, though any role can be chosen.
    pub offered: bool,
    /// Whether it is in the exercise now. One that is not can be added.
    pub present: bool,
    /// Whether the room's screens and loudspeakers follow it.
    pub in_room: bool,
    /// Whether a person plays it, and not its agent.
    pub played: bool,
    pub player: Option<String>,
}

/// Something that it would suit a role to say now.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct MenuItem {
    /// A heading, such as "Answer" or "Orders".
    pub group: String,
    /// No two items of a menu have the same.
    pub text: String,
    pub to: Option<Id>,
    pub acts: Vec<Act>,
}
