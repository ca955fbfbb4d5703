//! What goes into a mind, and what comes out.

use protocol::{Act, EventKind, Id, Prosody, Readings};
use scenario::{CueId, EntityId, GameId, Literal, QuestionId, Steps, TaskId, TaskStatus, Urgency, Value};

use crate::{Addressed, Feeling, Placing, Sizing};

#[derive(Clone, Debug)]
pub enum Percept {
    Fact(Literal),
    Task(Progress, Via),
    /// Someone came onto the scene or left it.
    Presence {
        who: EntityId,
        present: bool,
    },
    Heard(Utterance),
    /// Someone spoke to the mind, and it could not make the words out.
    Missed {
        from: EntityId,
    },
    /// The trainee has spoken to this person, who is out of reach.
    Unreachable(EntityId),
    /// The feeling in someone's voice, which carries further than the words.
    Shown {
        from: EntityId,
        feeling: Feeling,
    },
    /// A sudden loud sound, whose force runs from 0 to 1.
    Startled {
        sound: Id,
        source: EntityId,
        force: f32,
    },
    /// Someone is seen to start a task badly.
    Slip {
        who: EntityId,
        task: TaskId,
    },
    /// The mind's own line is over. Only the words that were spoken count as said.
    Spoke {
        line: LineId,
        words_said: usize,
    },
    /// Someone is about to do a task by hand.
    Attempt {
        who: EntityId,
        task: TaskId,
    },
    /// Where the mind's own eyes rest.
    Gaze(Option<EntityId>),
    /// The trainee has only now reached the scene.
    Arrival,
    /// What a person points at.
    Pointing {
        by: EntityId,
        target: EntityId,
    },
    /// A person has taken a role, or left it.
    Played {
        who: EntityId,
        played: bool,
    },
    Score {
        who: EntityId,
        points: i32,
    },
    /// The story gives the mind a feeling, with this person behind it.
    Feel {
        emotion: scenario::Emotion,
        intensity: f32,
        person: EntityId,
    },
    /// The story changes what the mind thinks of someone.
    Regard {
        toward: EntityId,
        change: f32,
    },
    /// Nobody is speaking, and these are near.
    Lull(Vec<EntityId>),
    /// What the mind sees where it was asked to put something.
    Sized(Sizing),
    /// It has put the thing there.
    Placed(Sizing),
    /// The director has the mind start a game.
    Open {
        game: GameId,
        with: EntityId,
        about: Option<QuestionId>,
        cue: Option<CueId>,
    },
    /// The director gives the mind a goal, or with no weight takes it away.
    Want(Value),
}

/// How a mind gets word of a task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Via {
    /// It is on the task, or in charge of it.
    Crew,
    Sight,
    Talk(EntityId),
}

/// How a task stands.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub task: TaskId,
    pub status: TaskStatus,
    pub way: usize,
    pub crew: Vec<Hand>,
}

/// One member of a task's crew.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand {
    pub who: EntityId,
    pub begun: bool,
    pub posted: bool,
    pub place: Option<EntityId>,
}

#[derive(Clone, Debug)]
pub struct Utterance {
    pub from: EntityId,
    pub to: Vec<EntityId>,
    /// The words that were spoken.
    pub text: String,
    pub readings: Readings,
    pub expects_answer: bool,
    /// Whether the readings are rivals for the hearer to choose among, and not a speaker's own acts.
    pub by_person: bool,
}

/// A task with its arguments settled.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Order {
    pub task: TaskId,
    pub way: usize,
    pub crew: Vec<EntityId>,
    pub place: Option<EntityId>,
}

#[derive(Clone, Debug)]
pub enum Intent {
    Say(Line),
    /// Takes back a line that has not begun.
    Withdraw(LineId),
    /// Puts a crew on a task, on someone's authority. They start when each is told.
    Assign {
        order: Order,
        authorised_by: EntityId,
    },
    /// Starts the mind's own share of a task that it has been put on.
    Begin {
        task: TaskId,
        /// Why it starts badly, if it does.
        slip: Option<String>,
    },
    /// Takes these off a task, or everyone if none is listed.
    Release {
        task: TaskId,
        crew: Vec<EntityId>,
        why: Vec<String>,
    },
    Do {
        steps: Steps,
        partner: EntityId,
        other: Option<EntityId>,
    },
    Put {
        placing: Placing,
        asker: EntityId,
    },
    StopPlacing,
    Point(EntityId),
    /// Something for the instructor and the review, which changes nothing in the world.
    Show(EventKind),
    /// The reasons for what was just shown.
    Explain(Vec<String>),
}

/// Counts one speaker's lines.
pub type LineId = u32;

#[derive(Clone, Debug)]
pub struct Line {
    pub id: LineId,
    pub to: Vec<EntityId>,
    /// Runs of words, each with the act that it carries.
    pub parts: Vec<(String, Option<Act>)>,
    pub urgency: Urgency,
    pub expects_answer: bool,
    pub radio: bool,
    /// Why it is said, in plain words.
    pub reason: Option<String>,
    /// The whole chain of reasons, for the instructor and the review.
    pub why: Vec<String>,
    /// What the speaker lets show.
    pub feeling: Option<Feeling>,
    pub prosody: Prosody,
    /// For a person's own words: all that they could mean, and what the speaker's mind takes them for.
    pub said: Option<Box<(Readings, Addressed)>>,
}

impl Line {
    /// Words that no mind chose, and that carry no act.
    pub fn plain(to: EntityId, text: String, urgency: Urgency) -> Self {
        let (to, parts) = (vec![to], vec![(text, None)]);
        Self {
            id: 0,
            to,
            parts,
            urgency,
            expects_answer: false,
            radio: false,
            reason: None,
            why: Vec::new(),
            feeling: None,
            prosody: Prosody::default(),
            said: None,
        }
    }
}
