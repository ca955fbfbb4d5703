//! The exercise as a pure function of its inputs: no clock, thread, file or device.

mod arrival;
mod behaviour;
mod cue_reasons;
mod director;
mod dressing;
mod explain;
mod facts;
mod floor;
mod footage;
mod gaze;
mod input;
mod insight;
mod instructor;
mod motion;
mod placing;
mod pointing;
mod presence;
mod roles;
mod routine;
mod scene;
mod senses;
mod snapshot;
mod society;
mod staging;
mod work;

use std::sync::Arc;

use mind::{Dice, Intent, Mind, Percept};
use protocol::{ClauseRequest, Event, EventKind, Id, Input, Phase, TICK, Time};
use scenario::{EntityId, Key, Scenario};

use arrival::Drive;
use behaviour::Behaviours;
pub use behaviour::Mime;
pub use director::CueStatus;
use director::Director;
use dressing::Dressings;
use facts::Facts;
use floor::Floor;
use footage::Footage;
use gaze::Gaze;
pub use input::RUNNING_PACE;
use instructor::Improvised;
pub use motion::Map;
use motion::Motion;
use placing::Placings;
use presence::Presence;
use roles::Players;
use routine::Routine;
use scene::Scene;
use senses::Senses;
use society::Society;
use work::Assignment;

const TICK_S: f32 = TICK.millis() as f32 / 1000.0;

/// What one step gives.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub events: Vec<Event>,
    /// Each must be answered, sooner or later, with a [`protocol::InputKind::Clause`].
    pub requests: Vec<ClauseRequest>,
    pub explanations: Vec<protocol::Explanation>,
}

#[derive(Clone)]
pub struct Exercise {
    scenario: Arc<Scenario>,
    now: Time,
    phase: Phase,
    dice: Dice,
    facts: Facts,
    /// By entity.
    minds: Vec<Option<Box<Mind>>>,
    /// The entities that have minds, in order, less those that the instructor has removed.
    roles: Vec<EntityId>,
    players: Players,
    society: Society,
    placings: Placings,
    dressings: Dressings,
    /// By task.
    assignments: Vec<Assignment>,
    routines: Vec<Routine>,
    motion: Motion,
    scene: Scene,
    senses: Senses,
    behaviours: Behaviours,
    floor: Floor,
    director: Director,
    presence: Presence,
    gaze: Gaze,
    /// The instructor's lines that have not been spoken to their end.
    improvised: Vec<Improvised>,
    drive: Option<Drive>,
    footage: Footage,
    /// Where the trainee stood when the characters last looked to their places.
    last_staged_for: glam::Vec3,
    output: Output,
    events_sent: u64,
}

impl Exercise {
    pub fn new(scenario: Arc<Scenario>, seed: u64) -> Self {
        let mut dice = Dice::new(seed, 0);
        let minds = scenario.entities.keys().map(|entity| Mind::new(scenario.clone(), entity, seed).map(Box::new));
        let mut exercise = Self {
            now: Time::ZERO,
            phase: Phase::Ready,
            facts: Facts::new(&scenario, &mut dice),
            minds: minds.collect(),
            roles: scenario.entities.keys().filter(|&entity| scenario.role(entity).is_some()).collect(),
            players: Players::new(&scenario),
            society: Society::new(&scenario),
            placings: Placings::default(),
            dressings: Dressings::default(),
            assignments: scenario.tasks.keys().map(|_| Assignment::default()).collect(),
            routines: Vec::new(),
            motion: Motion::new(&scenario),
            scene: Scene::default(),
            senses: Senses::new(&scenario),
            behaviours: Behaviours::default(),
            floor: Floor::default(),
            director: Director::new(&scenario, &mut dice),
            presence: Presence::default(),
            gaze: Gaze::default(),
            improvised: Vec::new(),
            drive: None,
            footage: Footage::default(),
            last_staged_for: glam::Vec3::ZERO,
            output: Output::default(),
            events_sent: 0,
            dice,
            scenario,
        };
        exercise.brief_everyone();
        exercise
    }

    /// Takes the inputs in, and if the exercise is running lets [`TICK`] pass.
    /// While it is not running, it makes no difference how inputs are shared among steps.
    pub fn step(&mut self, inputs: &[Input]) -> Output {
        inputs.iter().for_each(|input| self.take_in(input));
        if self.phase == Phase::Running {
            self.fire_scheduled();
            self.direct();
            self.run_routines();
            self.run_placings();
            self.run_scene_change();
            self.motion.advance(&self.scenario, self.now);
            self.run_scene();
            if self.drive.is_some() {
                self.ride();
            } else if self.ending().is_some() {
                self.run_broadcast();
            } else {
                self.let_people_walk();
                self.run_senses();
                self.report_gaze();
                self.run_society();
                self.let_minds_think();
                self.stage_characters();
                self.run_camera();
            }
            self.run_behaviours();
            self.run_floor();
            self.report_improvised();
            if self.phase == Phase::Running {
                self.now += TICK;
            }
        }
        std::mem::take(&mut self.output)
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// For looking into. Nothing outside the exercise can change it.
    pub fn mind(&self, who: EntityId) -> Option<&Mind> {
        self.minds[who.index()].as_deref()
    }

    pub fn map(&self, who: EntityId) -> &Map {
        self.motion.map(who)
    }

    pub fn is_walking(&self, who: EntityId) -> bool {
        !self.motion.has_arrived(who)
    }

    /// From the start until the ending, pauses included.
    fn is_under_way(&self) -> bool {
        self.phase != Phase::Ready && self.ending().is_none()
    }

    fn let_minds_think(&mut self) {
        for index in 0..self.roles.len() {
            let who = self.roles[index];
            let intents = self.minds[who.index()].as_mut().map(|mind| mind.think(self.now)).unwrap_or_default();
            for intent in intents {
                match intent {
                    Intent::Say(line) => {
                        match self.take_of_line(who, line.id).or(self.players.take_of_line(who, line.id)) {
                            Some(take) => self.queue_take(who, line, take),
                            None => self.queue_line(who, line),
                        }
                    }
                    Intent::Withdraw(line) => self.withdraw_line(who, line),
                    Intent::Assign { order, authorised_by } => self.assign(who, &order, authorised_by),
                    Intent::Begin { task, slip } => self.begin(who, task, slip),
                    Intent::Release { task, crew, why } => self.release(task, &crew, &why),
                    Intent::Do { steps, partner, other } => {
                        self.start_routine(Routine::of_move(steps, who, partner, other))
                    }
                    Intent::Put { placing, asker } => self.size_up(who, placing, asker),
                    Intent::StopPlacing => self.stop_placing(who),
                    Intent::Point(target) => self.motion.point(who, target, self.now + routine::POINTS_FOR),
                    Intent::Show(event) => self.emit(event),
                    Intent::Explain(reasons) => self.explain_for(who, reasons),
                }
            }
        }
    }

    fn emit(&mut self, kind: EventKind) {
        self.output.events.push(Event { n: self.events_sent, t: self.now, kind });
        self.events_sent += 1;
    }

    fn set_phase(&mut self, phase: Phase) {
        if self.phase != phase && self.phase != Phase::Ended {
            self.phase = phase;
            self.emit(EventKind::Phase { phase });
        }
    }

    fn tell(&mut self, who: EntityId, percept: &Percept) {
        if let Some(mind) = &mut self.minds[who.index()] {
            mind.perceive(self.now, percept);
        }
    }

    /// Those too who have been removed, so that they know it should they come back.
    fn tell_everyone(&mut self, percept: &Percept) {
        self.minds.iter_mut().flatten().for_each(|mind| mind.perceive(self.now, percept));
    }

    fn tell_those(&mut self, perceives: impl Fn(&Self, EntityId) -> bool, percept: &Percept) {
        for index in 0..self.roles.len() {
            if perceives(self, self.roles[index]) {
                self.tell(self.roles[index], percept);
            }
        }
    }

    fn id(&self, entity: EntityId) -> Id {
        self.scenario.entities.id(entity).clone()
    }

    /// As it stands in a sentence.
    fn name(&self, entity: EntityId) -> &str {
        &self.scenario.entities[entity].name
    }

    fn ids(&self, entities: &[EntityId]) -> Vec<Id> {
        entities.iter().map(|&entity| self.id(entity)).collect()
    }
}
