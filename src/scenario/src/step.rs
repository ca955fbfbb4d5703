use std::sync::Arc;

use glam::Vec3;
use protocol::{Colour, Id, Posture, ShowValue, Time};

use crate::{Condition, CueId, EntityId, FactId, GameId, Literal, QuestionId, Value};

pub type Steps = Arc<[Step]>;

/// One line of a task's or cue's `steps`.
#[derive(Clone, Debug)]
pub struct Step {
    /// Whoever does the task, unless named.
    pub actor: Option<EntityId>,
    pub action: Action,
    /// The step is skipped unless this holds.
    pub only_if: Condition,
}

/// A step that whoever runs the steps does, whatever happens.
impl From<Action> for Step {
    fn from(action: Action) -> Self {
        Self { actor: None, action, only_if: Condition::Always }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Entity(EntityId),
    /// The place that the order named.
    There,
    /// Where the actor started.
    Home,
    /// A point that the instructor picked on the map.
    Point(Vec3),
}

/// Someone or something that a step or move names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Party {
    Named(EntityId),
    /// In a move: whom it is made to.
    Partner,
    /// In a move: the third person or the thing that the talk is about.
    Other,
    /// Whoever has the most points, and in a tie the trainee's own role.
    Winner,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// The next step waits for the arrival only if `wait` is set.
    Go {
        to: Destination,
        speed: Option<f32>,
        wait: bool,
    },
    Stop,
    Appear(Destination),
    Vanish,
    Wait(Time),
    /// Waits with busy hands.
    Work(Time),
    Until(Condition),
    /// Takes up a post, facing outwards. The task is then done, and the actor stays on it.
    Guard,
    /// Takes up a post, kneeling at work.
    Tend,
    Pose(Posture),
    Face(EntityId),
    Point(EntityId),
    Carry(EntityId),
    /// Carries someone on a stretcher, with a helper at its other end. It is over once they have lifted it.
    Bear {
        load: EntityId,
        stretcher: EntityId,
        helper: EntityId,
    },
    /// The last of a group shoulders this thing, and shoots footage for the closing report.
    Film(EntityId),
    /// Puts down a load or a camera.
    Release,
    Set(Literal),
    /// Moves a fact on to its next value.
    Advance(FactId),
    /// Without a length, it lasts until `Hush` or `Vanish`.
    Sound {
        sound: Id,
        level_db: f32,
        length: Option<Time>,
    },
    /// Ends the actor's sounds and smoke.
    Hush,
    /// A sound with no words, in the actor's own voice unless one is named.
    Utter {
        sound: crate::Vocal,
        voice: Option<Id>,
    },
    Smoke(Colour),
    Marker(Colour),
    Blast,
    Fire(CueId),
    /// Has the actor open a dialogue game.
    Open {
        game: GameId,
        with: Party,
        about: Option<QuestionId>,
    },
    Score {
        who: Party,
        points: i32,
    },
    /// Gives the actor a feeling that fades, for what happened before the story or outside it.
    Feel {
        emotion: crate::Emotion,
        intensity: f32,
        at: Option<Party>,
    },
    /// Changes what the actor thinks of someone.
    Regard {
        toward: Party,
        change: f32,
    },
    /// Fetches a thing and puts it at a place, or beside someone or something. It is over once the thing is down.
    Put {
        thing: Party,
        at: Party,
    },
    /// Fades out, moves the trainee's own role and these others to the place, and fades in.
    Scene {
        place: EntityId,
        with: Vec<EntityId>,
    },
    /// The actor's screen shows the view from a place, or with none only its words.
    View(Option<Shot>),
    /// The words on the actor's screen.
    Caption(String),
    Gesture {
        lexeme: Id,
    },
    /// Gives the actor a goal.
    Want(Value),
    /// Brings the trainee's conduct to the instructor's notice.
    Flag(String),
    /// Sends an OSC message to the room's other equipment.
    Show {
        address: String,
        values: Vec<ShowValue>,
    },
}

/// What a screen's camera sees.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub from: EntityId,
    /// What it follows. With nothing, it looks along the place's yaw.
    pub on: Option<EntityId>,
    pub horizontal_fov_deg: f32,
}
