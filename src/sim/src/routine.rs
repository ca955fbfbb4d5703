//! Carries out the `steps` of tasks, cues and moves.

use acoustics::Spectrum;
use mind::Percept;
use protocol::{Activity, Colour, Effect, EffectKind, EventKind, Firer, Id, Posture, Time};
use scenario::{Action, Destination, EntityId, Literal, Steps, TaskId};

use crate::Exercise;
use crate::senses::Pull;

/// Past these limits the oldest gives way, so that a cue fired without end cannot fill the memory.
const MOST_ROUTINES_OF_CUES: usize = 256;
const MOST_SOUNDS: usize = 48;
const MOST_EFFECTS: usize = 24;
/// For a sound that the scenario gives no spectrum: most outdoor noise falls off like this.
pub const USUAL_SHAPE_DB: [f32; 8] = [0.0, 0.0, -1.0, -2.0, -4.0, -7.0, -11.0, -16.0];
const BLAST_LASTS: Time = Time::from_secs(8);
pub const POINTS_FOR: Time = Time::from_millis(2500);

pub struct Routine {
    steps: Steps,
    next: usize,
    actor: Option<EntityId>,
    /// When the current step began, once it has.
    began: Option<Time>,
    /// The task whose steps these are, and the place that its order named.
    pub task: Option<TaskId>,
    pub place: Option<EntityId>,
    /// When its actor, who is away, gets back to the scene and can start.
    pub returns: Option<Time>,
    /// Until then its actor is going the wrong way, or fumbling.
    pub errs_until: Option<Time>,
    /// Whether it gives way to any task.
    is_errand: bool,
}

impl Routine {
    pub fn new(steps: Steps, actor: Option<EntityId>) -> Self {
        Self {
            steps,
            next: 0,
            actor,
            began: None,
            task: None,
            place: None,
            returns: None,
            errs_until: None,
            is_errand: false,
        }
    }

    pub fn errand(steps: Steps, actor: EntityId) -> Self {
        Self { is_errand: true, ..Self::new(steps, Some(actor)) }
    }

    pub fn is_done_by(&self, who: EntityId) -> bool {
        self.actor == Some(who)
    }

    pub fn is_errand_of(&self, who: EntityId) -> bool {
        self.actor == Some(who) && self.is_errand
    }

    pub fn is_job(&self, who: EntityId, task: TaskId) -> bool {
        self.actor == Some(who) && self.task == Some(task)
    }
}

pub struct Sound {
    pub instance: u32,
    pub sound: Id,
    pub source: Option<EntityId>,
    pub level_db: f32,
    pub started: Time,
    /// At 1 m, or with no source at every listener.
    pub spectrum: Spectrum,
    /// In order.
    pub noticed_by: Vec<EntityId>,
    ends: Option<Time>,
}

/// What can be heard and seen, besides bodies and speech.
#[derive(Default)]
pub struct Scene {
    pub sounds: Vec<Sound>,
    pub effects: Vec<Effect>,
    sounds_started: u32,
}

enum Outcome {
    Waiting,
    Over,
    Posted,
}

impl Exercise {
    pub(crate) fn start_routine(&mut self, routine: Routine) {
        if self.routines.iter().filter(|routine| routine.task.is_none()).count() >= MOST_ROUTINES_OF_CUES
            && let Some(oldest) = self.routines.iter().position(|routine| routine.task.is_none())
        {
            self.routines.remove(oldest);
        }
        self.routines.push(routine);
    }

    pub(crate) fn run_routines(&mut self) {
        let now = self.now;
        self.scene.sounds.retain(|sound| sound.ends.is_none_or(|ends| now < ends));
        self.scene.effects.retain(|effect| effect.kind != EffectKind::Blast || now < effect.started + BLAST_LASTS);
        // Routines that these start wait for the next tick, so that cues which fire each other cannot hang one.
        let (mut running, mut finished) = (std::mem::take(&mut self.routines), Vec::new());
        running.retain_mut(|routine| match self.run(routine) {
            Outcome::Waiting => true,
            outcome => {
                finished.extend(routine.actor.zip(routine.task).map(|job| (job, matches!(outcome, Outcome::Posted))));
                false
            }
        });
        let started = std::mem::replace(&mut self.routines, running);
        started.into_iter().for_each(|routine| self.start_routine(routine));
        finished.into_iter().for_each(|((who, task), posted)| self.finish(who, task, posted));
    }

    fn run(&mut self, routine: &mut Routine) -> Outcome {
        if routine.returns.max(routine.errs_until).is_some_and(|time| self.now < time) {
            return Outcome::Waiting;
        }
        routine.returns.take().and(routine.actor).into_iter().for_each(|actor| self.set_present(actor, true));
        let steps = routine.steps.clone();
        while let Some(step) = steps.get(routine.next) {
            let actor = step.actor.or(routine.actor);
            if routine.began.is_some() || step.only_if.holds(self) {
                if routine.began.is_none() {
                    self.start(&step.action, actor, routine.place);
                }
                let began = *routine.began.get_or_insert(self.now);
                if !self.is_over(&step.action, actor, began) {
                    return Outcome::Waiting;
                }
                if matches!(step.action, Action::Guard | Action::Tend) && step.actor.is_none() {
                    return Outcome::Posted;
                }
            }
            routine.next += 1;
            routine.began = None;
        }
        Outcome::Over
    }

    fn is_over(&mut self, action: &Action, actor: Option<EntityId>, began: Time) -> bool {
        match (action, actor) {
            (Action::Go { wait: true, .. }, Some(actor)) => self.motion.has_arrived(actor),
            (Action::Work(length), Some(actor)) if self.now >= began + *length => {
                self.motion.set_activity(actor, Activity::Idle);
                true
            }
            (Action::Wait(length) | Action::Work(length), _) => self.now >= began + *length,
            (Action::Until(condition), _) => condition.holds(self),
            _ => true,
        }
    }

    fn start(&mut self, action: &Action, actor: Option<EntityId>, place: Option<EntityId>) {
        match action {
            Action::Set(literal) => self.set_fact(*literal),
            Action::Advance(fact) => {
                self.set_fact(Literal { fact: *fact, value: self.facts.value(*fact).value.saturating_add(1) })
            }
            Action::Fire(cue) if !self.cue_status(*cue).held => self.fire(*cue, Firer::Director),
            Action::Flag(text) => {
                let who = self.id(self.scenario.trainee);
                self.emit(EventKind::Flag { who, topic: "conduct".into(), text: text.clone() });
            }
            Action::Sound { sound, level_db, length } => {
                let (scene, ends) = (&mut self.scene, length.map(|length| self.now + length));
                // The same sound at a new level takes the place of the old, and surprises nobody who had noticed that.
                let is_replaced = |it: &mut Sound| it.sound == *sound && it.source == actor && it.ends.is_none();
                let noticed_by =
                    scene.sounds.extract_if(.., is_replaced).last().map(|it| it.noticed_by).unwrap_or_default();
                scene.sounds.drain(..scene.sounds.len().saturating_sub(MOST_SOUNDS - 1));
                scene.sounds_started += 1;
                let spectrum =
                    Spectrum::of_sound(self.scenario.spectra.get(sound).copied().unwrap_or(USUAL_SHAPE_DB), *level_db);
                let (instance, sound) = (scene.sounds_started, sound.clone());
                scene.sounds.push(Sound {
                    instance,
                    sound,
                    source: actor,
                    level_db: *level_db,
                    started: self.now,
                    spectrum,
                    noticed_by,
                    ends,
                });
            }
            _ => actor.into_iter().for_each(|actor| self.start_deed(action, actor, place)),
        }
    }

    fn start_deed(&mut self, action: &Action, actor: EntityId, place: Option<EntityId>) {
        let resolve = |to: Destination| {
            if to == Destination::There { place.map_or(Destination::Home, Destination::Entity) } else { to }
        };
        match action {
            Action::Go { to, speed, .. } => self.motion.go(&self.scenario, actor, resolve(*to), *speed, self.now),
            Action::Stop => self.motion.stop(actor),
            Action::Appear(at) => {
                self.motion.put(&self.scenario, actor, resolve(*at));
                self.set_present(actor, true);
            }
            Action::Vanish => {
                self.scene.sounds.retain(|sound| sound.source != Some(actor));
                self.motion.load_of(actor).into_iter().chain([actor]).for_each(|gone| self.set_present(gone, false));
                self.motion.release(actor);
            }
            Action::Work(_) => self.motion.set_activity(actor, Activity::Working),
            Action::Guard => self.motion.guard(&self.scenario, actor, self.now),
            Action::Tend => {
                self.motion.set_posture(actor, Posture::Kneeling);
                self.motion.set_activity(actor, Activity::Working);
            }
            Action::Pose(posture) => self.motion.set_posture(actor, *posture),
            Action::Face(target) => {
                self.motion.face(actor, *target);
                self.attend(actor, *target, Pull::Talk, self.now + POINTS_FOR);
            }
            Action::Point(target) => self.motion.point(actor, *target, self.now + POINTS_FOR),
            Action::Carry(load) => self.motion.carry(actor, *load),
            Action::Release => self.motion.release(actor),
            Action::Hush => self.scene.sounds.retain(|sound| sound.source != Some(actor)),
            Action::Smoke(colour) => self.show(EffectKind::Smoke, actor, *colour),
            Action::Blast => {
                self.show(EffectKind::Blast, actor, Colour([0x8c, 0x7d, 0x69]));
                self.motion.flinch(self.now);
                for index in 0..self.roles.len() {
                    self.attend(self.roles[index], actor, Pull::Sudden, self.now + POINTS_FOR);
                }
            }
            Action::Open { game, with } => self.tell(actor, &Percept::Open { game: *game, with: *with }),
            Action::Want(value) => self.tell(actor, &Percept::Want(*value)),
            _ => {}
        }
    }

    fn show(&mut self, kind: EffectKind, at: EntityId, colour: Colour) {
        let (position, effects) = (self.motion.position(at), &mut self.scene.effects);
        effects.drain(..effects.len().saturating_sub(MOST_EFFECTS - 1));
        effects.push(Effect { kind, position, colour, started: self.now, stopped: None });
    }
}
