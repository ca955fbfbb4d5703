use glam::Vec3;
use protocol::{Id, Posture, Time};
use stage::{Block, Gear};

use crate::{Condition, EntityId, FactId, Literal, Personality, Phrase};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EntityKind {
    /// One person, or a group that moves and answers as one.
    Person,
    /// A voice on the radio.
    Station,
    Thing,
    #[default]
    Place,
}

/// Anything that can be named, gone to or pointed at.
#[derive(Debug, Default)]
pub struct Entity {
    pub kind: EntityKind,
    /// For captions and the console.
    pub label: String,
    /// As it is spoken of.
    pub name: String,
    /// As it is spoken to.
    pub called: String,
    /// What a trainee may call it.
    pub names: Vec<Phrase>,
    /// Words, such as "he", that may stand for it.
    pub pronouns: Vec<String>,
    /// The kind by which tasks pick their crews.
    pub class: Option<Id>,
    /// The ids of its bodies on stage; a group's leader is first.
    pub bodies: Vec<Id>,
    pub position: Vec3,
    pub yaw_deg: f32,
    pub radius: f32,
    pub posture: Posture,
    /// Off stage until a step has it appear.
    pub hidden: bool,
    /// Metres a second.
    pub speed: f32,
    /// Whether a group keeps a formation, or mills about.
    pub drilled: bool,
    /// The boxes with which a thing that can move is in the way, in its own frame.
    pub solids: Vec<Block>,
    pub gear: Gear,
    /// The last that holds gives the setting of a thing's lever, needle or lamp.
    pub shows: Vec<(Condition, f32)>,
    pub role: Option<Role>,
    pub movable: bool,
    /// A piece never leaves its board, and slides where another thing would be carried.
    pub board: Option<EntityId>,
    /// The size of the box, standing on its position, on whose top things can be put.
    pub surface: Option<Vec3>,
    pub highlight: Option<Condition>,
    pub screen: Option<Screen>,
}

/// A picture on the front of a thing.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// In the thing's own frame.
    pub centre: Vec3,
    pub width: f32,
    pub height: f32,
}

/// What a mind starts with.
#[derive(Clone, Debug, Default)]
pub struct Role {
    pub voice: Id,
    /// Whom it takes orders from and reports to.
    pub leader: Option<EntityId>,
    /// How those under it address it.
    pub honorific: Option<String>,
    pub call_sign: Option<String>,
    /// The radio nets that it listens on.
    pub nets: Vec<Id>,
    /// Tags that select moves and wording.
    pub manner: Vec<Id>,
    /// Whether it stands apart from the team, and gives only answers written for it.
    pub outsider: bool,
    /// In the order in which it pursues them.
    pub values: Vec<Value>,
    /// Goals, each with something that it believes the goal to need, whatever the tasks say.
    pub relies_on: Vec<(Literal, Literal)>,
    pub personality: Personality,
    /// What it thinks of others at the start, from −1 to 1.
    pub regard: Vec<(EntityId, f32)>,
    /// Facts whose changes it tells unasked.
    pub reports: Vec<FactId>,
    /// How long the trainee may be stuck before it hints.
    pub hints_after: Option<Time>,
    pub hints_when: Condition,
    /// When it may start tasks on its own authority.
    pub acts_when: Condition,
    pub briefing: String,
    pub playable: bool,
    /// What it believes at the start, rightly or not.
    pub believes: Vec<Literal>,
    /// What things are worth to it in a bargain, from −1 to 1.
    pub worth: Vec<(EntityId, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub wanted: Literal,
    pub weight: f32,
}
