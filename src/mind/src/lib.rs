//! One virtual human: beliefs, plans, duties and dialogue. A mind is handed percepts, and never sees the world.

mod account;
mod affect;
mod beliefs;
mod crew;
mod dialogue;
mod dice;
mod duty;
mod exchange;
mod initiative;
mod nonverbal;
mod percept;
mod placing;
mod plan;
mod reason;
mod scores;
mod view;
mod weigh;

use std::collections::BTreeMap;
use std::sync::Arc;

use protocol::{EventKind, Id, Time};
use scenario::{CueId, EntityId, FactId, GameId, Key, Role, Scenario, Trigger, Value};

pub use account::{circumstances, clock, fact_label, listed, quoted, sentence, stated};
use affect::Affect;
pub use affect::Feeling;
use beliefs::Beliefs;
pub use beliefs::{Belief, Source};
pub use crew::root;
pub use dialogue::{Addressed, describe, realise_plain};
use dialogue::{Discourse, Takeover, Voice};
pub use dice::Dice;
use duty::Duty;
use exchange::{Exchange, Subject};
use initiative::Initiative;
pub use nonverbal::{Spoken, lone_gesture};
pub use percept::{Hand, Intent, Line, LineId, Order, Percept, Progress, Utterance, Via};
pub use placing::{Landmark, Placing, Sizing};
pub use scores::Scores;

#[derive(Clone)]
pub struct Mind {
    scenario: Arc<Scenario>,
    me: EntityId,
    /// Its own copy, since the instructor can change its temperament.
    role: Role,
    /// When set, the mind still perceives, but a person makes its choices.
    played: bool,
    now: Time,
    dice: Dice,
    beliefs: Beliefs,
    values: Vec<Value>,
    affect: Affect,
    duties: Vec<Duty>,
    /// Oldest first. A newer exchange with the same partner is nested in the older.
    exchanges: Vec<Exchange>,
    discourse: Discourse,
    voice: Voice,
    initiative: Initiative,
    takeover: Takeover,
    /// Each speaker's latest words, as far as they were made out.
    last_heard: BTreeMap<EntityId, String>,
    /// The cue that last had the mind open each game.
    opened_by: BTreeMap<GameId, CueId>,
    /// When the mind last made each move, by its place in its game.
    made: BTreeMap<(GameId, usize), Time>,
    scores: Scores,
    /// How many things it has still to put where it was asked to.
    placings_owed: usize,
    intents: Vec<Intent>,
}

impl Mind {
    /// Gives nothing for an entity that has no role.
    pub fn new(scenario: Arc<Scenario>, me: EntityId, seed: u64) -> Option<Self> {
        Some(Self {
            values: scenario.role(me)?.values.clone(),
            affect: Affect::new(scenario.role(me)?),
            played: me == scenario.trainee,
            now: Time::ZERO,
            dice: Dice::new(seed, me.index() as u64 + 1),
            beliefs: Beliefs::new(&scenario),
            duties: Vec::new(),
            exchanges: Vec::new(),
            discourse: Discourse::with_person(scenario.trainee),
            voice: Voice::default(),
            initiative: Initiative::default(),
            takeover: Takeover::default(),
            last_heard: BTreeMap::new(),
            opened_by: BTreeMap::new(),
            role: scenario.role(me)?.clone(),
            made: BTreeMap::new(),
            scores: Scores::default(),
            placings_owed: 0,
            intents: Vec::new(),
            me,
            scenario,
        })
    }

    pub fn perceive(&mut self, now: Time, percept: &Percept) {
        self.now = now;
        match percept {
            Percept::Fact(literal) => {
                self.learn(*literal, if now == Time::ZERO { Source::Start } else { Source::Perceived })
            }
            Percept::Task(progress, via) => {
                self.beliefs.note_news(progress, *via, now);
                self.see_progress(progress);
            }
            Percept::Presence { who, present } => self.beliefs.set_present(*who, *present),
            Percept::Heard(utterance) => {
                self.last_heard.insert(utterance.from, language::SpokenClause::caption_of(&utterance.text));
                self.hear(utterance);
            }
            Percept::Unreachable(who) => self.prompt(
                Trigger::Absent,
                self.scenario.trainee,
                Subject { place: Some(*who), ..Subject::default() },
                &[],
            ),
            Percept::Missed { from } => self.miss(*from),
            Percept::Shown { from, feeling } if !self.played => self.catch(feeling, *from),
            Percept::Startled { sound, source, force } if !self.played => self.startle(sound, *source, *force),
            Percept::Shown { .. } | Percept::Startled { .. } => {}
            Percept::Slip { who, task } => self.see_slip(*who, *task),
            Percept::Spoke { line, words_said } => self.finish_line(*line, *words_said),
            Percept::Attempt { who, task } => self.observe(*who, *task),
            Percept::Gaze(target) => self.discourse.gaze = target.map(|target| (target, now)),
            Percept::Arrival => self.initiative.rest_until(now),
            Percept::Pointing { by, target } => self.discourse.note_pointing(*by, *target, now),
            Percept::Played { who, played } => self.note_player(*who, *played),
            Percept::Score { who, points } => self.scores.set(*who, *points),
            Percept::Feel { emotion, intensity, person } => self.feel_as_written(*emotion, *intensity, *person),
            Percept::Regard { toward, change } => self.change_regard(*toward, *change),
            Percept::Lull(near) => self.fill_lull(near),
            Percept::Sized(sizing) => self.remark_on_placing(Trigger::Put, sizing),
            Percept::Placed(sizing) => self.remark_on_placing(Trigger::Placed, sizing),
            Percept::Open { game, with, about, cue } => {
                self.opened_by.remove(game);
                self.opened_by.extend(cue.map(|cue| (*game, cue)));
                self.open(*game, *with, *about);
            }
            Percept::Want(value) => {
                self.values.retain(|held| held.wanted.fact != value.wanted.fact);
                self.values.extend((value.weight > 0.0).then_some(*value));
                self.reconsider();
            }
        }
    }

    /// Lets time-outs, duties and initiative run, and hands over all that the mind has decided since the last call.
    pub fn think(&mut self, now: Time) -> Vec<Intent> {
        self.now = now;
        if !self.is_passive() {
            self.feel();
            self.run_timers();
            self.pursue_duties();
            self.take_initiative();
            self.review_offers();
        }
        std::mem::take(&mut self.intents)
    }

    /// The games' moves that it has made, each by its place in its game.
    pub fn moves_made(&self) -> impl Iterator<Item = (GameId, usize)> {
        self.made.keys().copied()
    }

    pub fn belief(&self, fact: FactId) -> Option<Belief> {
        self.beliefs.fact(fact)
    }

    /// What the mind would glance at, given the chance: whatever shows how its goals, duties and worries stand.
    pub fn interests(&self) -> Vec<EntityId> {
        let role = self.role();
        let goals = self.values.iter().map(|value| value.wanted.fact).chain(role.reports.iter().copied());
        let shown_on = goals.filter_map(|fact| self.scenario.facts[fact].seen_on);
        let is_followed = |progress: &&Progress| progress.status.is_underway() && !self.values.is_empty();
        let crews = self.beliefs.tasks().iter().filter(is_followed).flat_map(|progress| &progress.crew);
        let mut interests: Vec<EntityId> =
            shown_on.chain(crews.map(|hand| hand.who)).filter(|&it| it != self.me).collect();
        interests.sort();
        interests.dedup();
        interests
    }

    /// Shows an event to the instructor, with the reasons for it.
    fn show(&mut self, event: EventKind, reasons: Vec<String>) {
        self.intents.extend([Intent::Show(event), Intent::Explain(reasons)]);
    }

    /// A belief or a goal has changed.
    fn reconsider(&mut self) {
        self.initiative.reconsider();
        self.affect.is_outdated = true;
    }

    fn id(&self, entity: EntityId) -> Id {
        self.scenario.entities.id(entity).clone()
    }

    fn role(&self) -> &Role {
        &self.role
    }
}
