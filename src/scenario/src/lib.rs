//! Turns an author's text files into a checked [`Scenario`], which does not change during a run.

mod cast;
mod condition;
mod examine;
mod game;
mod habit;
mod keyword;
mod load;
mod phrase;
mod raw;
mod social;
mod step;
mod story;
mod table;
mod task;
mod temperament;
mod template;

use std::collections::BTreeMap;

use protocol::Id;
use stage::{Appearance, Sex, Stage};
use textfile::TextFile;

pub use cast::{Entity, EntityKind, Role, Screen, Value};
pub use condition::{Comparison, Condition, Literal, Measure, Outlook, TaskStatus};
pub use examine::{Finding, Outline, Part};
pub use game::{ActSpec, Deed, Feature, Game, Move, Prompt, SpotSpec, Trigger, Urgency};
pub use habit::Habit;
pub use keyword::Keyword;
pub use load::{LIBRARY, LoadOptions, MAIN_FILE, Media, capitalised};
pub use phrase::{Atom, Element, Grammar, Marker, Phrase};
pub use raw::schema;
pub use social::Social;
pub use step::{Action, Destination, Party, Shot, Step, Steps};
pub use story::{Answer, AnswerSource, Arrival, Cue, Ending, Fact, NewsItem, Question, Report};
pub use table::{CueId, EntityId, FactId, GameId, Key, QuestionId, Table, TaskId};
pub use task::{Crew, Pick, Share, Task, Way};
pub use temperament::{Detail, Emotion, Personality, Strategy, Trait};
pub use template::{Piece, Stock, Template, Variable, Vocal, Wording};

#[derive(Debug)]
pub struct Scenario {
    pub title: String,
    pub briefing: String,
    /// Things that a newcomer might say.
    pub suggestions: Vec<String>,
    /// Sentences that prime the recogniser with the scenario's jargon.
    pub recogniser_prompt: String,
    /// The variant in force, if the scenario has any.
    pub variant: Option<Id>,
    pub variants: Vec<Id>,
    /// The role of whoever stands in the room.
    pub trainee: EntityId,
    /// The role that the scenario is written for, to which characters bring news and hints. It is usually `trainee`.
    pub lead: EntityId,
    /// Who answers when nothing shows whom the trainee means.
    pub aide: EntityId,
    pub arrival: Option<Arrival>,
    pub stage: Stage,
    pub entities: Table<EntityId, Entity>,
    pub facts: Table<FactId, Fact>,
    pub tasks: Table<TaskId, Task>,
    pub questions: Table<QuestionId, Question>,
    /// The instructor's cues, and the processes that only the world runs.
    pub cues: Table<CueId, Cue>,
    pub games: Table<GameId, Game>,
    /// By act.
    pub social: BTreeMap<Id, Social>,
    pub habits: Vec<Habit>,
    pub endings: Vec<Ending>,
    pub report: Report,
    /// The name of every act, built in or declared.
    pub acts: Vec<Id>,
    pub grammar: Grammar,
    pub stock: BTreeMap<Stock, Wording>,
    /// How to say a written word aloud.
    pub pronunciations: BTreeMap<String, String>,
    /// By voice, the texts of which there is a recording. Whoever reads the voices fills it in.
    pub recorded_lines: BTreeMap<Id, Vec<String>>,
    /// For each sound, the levels of its octaves from 63 Hz to 8 kHz, relative to one another.
    pub spectra: BTreeMap<Id, [f32; 8]>,
    /// Every noun that some wording marks as new or given.
    pub nouns: Vec<String>,
    /// Every file that was read, by the path under which it was included.
    pub files: Vec<(String, TextFile)>,
}

impl Scenario {
    /// The mind's settings, for an entity that has one.
    pub fn role(&self, entity: EntityId) -> Option<&Role> {
        self.entities[entity].role.as_ref()
    }

    /// Whether it is one person with a mind, whom someone could play.
    pub fn is_character(&self, entity: EntityId) -> bool {
        self.entities[entity].kind == EntityKind::Person && self.role(entity).is_some()
    }

    /// Who answers this speaker when nothing shows whom they mean.
    pub fn aide_of(&self, speaker: EntityId) -> EntityId {
        if speaker == self.aide { self.lead } else { self.aide }
    }

    /// The roles among which a lot is drawn.
    pub fn offered_roles(&self) -> Vec<EntityId> {
        let is_offered = |&who: &EntityId| who == self.lead || self.role(who).is_some_and(|role| role.playable);
        self.entities.keys().filter(is_offered).collect()
    }

    pub fn moves(&self) -> impl Iterator<Item = (GameId, usize, &Move)> {
        self.games.iter().flat_map(|(key, game)| game.moves.iter().enumerate().map(move |(index, it)| (key, index, it)))
    }

    pub fn all_steps(&self) -> impl Iterator<Item = &Step> {
        let ways = self.tasks.iter().flat_map(|(_, task)| &task.ways).map(|way| &way.steps);
        let cues = self.cues.iter().map(|(_, cue)| &cue.steps);
        let ends = self.endings.iter().map(|it| &it.steps).chain(self.arrival.iter().map(|it| &it.steps));
        ways.chain(cues).chain(ends).chain(self.moves().map(|(.., it)| &it.steps)).flat_map(|steps| steps.iter())
    }

    /// A fact's value as it travels in an act, such as `door.state=open`.
    pub fn literal_id(&self, literal: Literal) -> Id {
        let value = &self.facts[literal.fact].values[usize::from(literal.value)];
        format!("{}={value}", self.facts.id(literal.fact)).into()
    }

    pub fn literal_from_id(&self, id: &str) -> Option<Literal> {
        let (fact, value) = id.split_once('=')?;
        let fact = self.facts.find(fact)?;
        Some(Literal { fact, value: self.facts[fact].values.iter().position(|known| known == value)? as u8 })
    }

    /// A task, then the task that it is a part of, and so on up.
    pub fn lineage(&self, task: TaskId) -> impl Iterator<Item = TaskId> {
        std::iter::successors(Some(task), |&part| self.tasks[part].parent)
    }

    /// "He" or "she", for one person whose look says which.
    pub fn pronoun(&self, entity: EntityId) -> Option<&'static str> {
        let [body] = &self.entities[entity].bodies[..] else { return None };
        let Appearance::Person(look) = self.stage.appearances.get(body)? else { return None };
        Some(if look.sex? == Sex::Female { "she" } else { "he" })
    }

    /// Those who could be picked for a task.
    pub fn candidates(&self, task: TaskId) -> Vec<EntityId> {
        match &self.tasks[task].crew {
            Crew::Fixed(who) => vec![*who],
            Crew::Picked { kind, .. } => self.of_kind(kind).collect(),
        }
    }

    pub fn of_kind(&self, kind: &Id) -> impl Iterator<Item = EntityId> {
        self.entities.iter().filter(move |(_, entity)| entity.class.as_ref() == Some(kind)).map(|(key, _)| key)
    }

    /// Whether a move's or answer's `who` covers this entity, by id, kind or manner.
    pub fn is_among(&self, entity: EntityId, names: &[Id]) -> bool {
        let described = &self.entities[entity];
        names.iter().any(|name| {
            name == self.entities.id(entity)
                || described.class.as_ref() == Some(name)
                || described.role.as_ref().is_some_and(|role| role.manner.contains(name))
        })
    }
}
