//! Carries out the `steps` of tasks, cues and moves.

use glam::Vec3;
use mind::Percept;
use protocol::{Activity, EffectKind, EventKind, Posture, Time};
use scenario::{Action, CueId, Destination, EntityId, Literal, Party, Step, Steps, TaskId};

use crate::Exercise;
use crate::director::Spur;
use crate::senses::Pull;

/// Past this limit the oldest gives way, so that a cue fired without end cannot fill the memory.
const MOST_ROUTINES_OF_CUES: usize = 256;
pub const POINTS_FOR: Time = Time::from_millis(2500);

#[derive(Clone)]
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
    /// The cue whose steps these are.
    cue: Option<CueId>,
    /// Where its sounds and blasts are, in place of where their actor is.
    spot: Option<Vec3>,
    /// For a move's steps: whom it is made to, and whom or what it is about.
    partner: Option<EntityId>,
    other: Option<EntityId>,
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
            cue: None,
            spot: None,
            partner: None,
            other: None,
            is_errand: false,
        }
    }

    pub fn of_cue(cue: CueId, steps: Steps) -> Self {
        Self { cue: Some(cue), ..Self::new(steps, None) }
    }

    pub fn of_move(steps: Steps, actor: EntityId, partner: EntityId, other: Option<EntityId>) -> Self {
        Self { partner: Some(partner), other, ..Self::new(steps, Some(actor)) }
    }

    pub fn at(spot: Vec3, steps: Steps) -> Self {
        Self { spot: Some(spot), ..Self::new(steps, None) }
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
                    self.start(&step.action, actor, routine);
                    if let (Action::Go { wait: true, .. }, Some(mover)) = (&step.action, actor) {
                        self.motion
                            .pass_through(mover, self.exit_pace(mover, &steps[routine.next + 1..], routine.actor));
                    }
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

    /// The pace at which these steps have a mover go on without stopping.
    fn exit_pace(&self, mover: EntityId, steps: &[Step], doer: Option<EntityId>) -> f32 {
        let next = steps.iter().find(|step| !matches!(step.action, Action::Sound { .. }) && step.only_if.holds(self));
        match next.filter(|step| step.actor.or(doer) == Some(mover)).map(|step| &step.action) {
            Some(Action::Go { speed, .. }) => speed.unwrap_or(self.scenario.entities[mover].speed),
            Some(Action::Vanish) => f32::INFINITY,
            _ => 0.0,
        }
    }

    fn is_over(&mut self, action: &Action, actor: Option<EntityId>, began: Time) -> bool {
        match (action, actor) {
            (Action::Go { wait: true, .. }, Some(actor)) => self.motion.has_arrived(actor),
            (Action::Bear { .. }, Some(actor)) => !self.motion.is_lifting(actor),
            (Action::Put { .. }, Some(actor)) => !self.placings.has_step_for(actor),
            (Action::Scene { .. }, _) => !self.dressings.is_changing_scene(),
            (Action::Work(length), Some(actor)) if self.now >= began + *length => {
                self.motion.set_activity(actor, Activity::Idle);
                true
            }
            (Action::Wait(length) | Action::Work(length), _) => self.now >= began + *length,
            (Action::Until(condition), _) => condition.holds(self),
            _ => true,
        }
    }

    fn start(&mut self, action: &Action, actor: Option<EntityId>, routine: &Routine) {
        match action {
            Action::Set(literal) => self.set_fact(*literal),
            Action::Advance(fact) => {
                self.set_fact(Literal { fact: *fact, value: self.facts.value(*fact).value.saturating_add(1) })
            }
            Action::Fire(cue) if !self.cue_status(*cue).held => self.fire(*cue, Spur::Step(routine.cue)),
            Action::Flag(text) => {
                let who = self.id(self.scenario.trainee);
                self.emit(EventKind::Flag { who, topic: "conduct".into(), text: text.clone() });
            }
            Action::Sound { sound, level_db, length } => {
                self.start_sound(sound, actor, routine.spot, *level_db, *length)
            }
            Action::Show { address, values } => {
                self.emit(EventKind::Show { address: address.clone(), values: values.clone() })
            }
            Action::Score { who, points } => {
                self.party(*who, routine).into_iter().for_each(|who| self.award(who, *points))
            }
            Action::Scene { place, with } => self.begin_scene(*place, with),
            _ => actor.into_iter().for_each(|actor| self.start_deed(action, actor, routine)),
        }
    }

    fn party(&self, party: Party, routine: &Routine) -> Option<EntityId> {
        match party {
            Party::Named(who) => Some(who),
            Party::Partner => routine.partner,
            Party::Other => routine.other,
            Party::Winner => Some(self.society.scores.leader().unwrap_or(self.scenario.lead)),
        }
    }

    fn start_deed(&mut self, action: &Action, actor: EntityId, routine: &Routine) {
        let resolve = |to: Destination| {
            if to == Destination::There { routine.place.map_or(Destination::Home, Destination::Entity) } else { to }
        };
        match action {
            Action::Go { to, speed, .. } => self.motion.go(&self.scenario, actor, resolve(*to), *speed, self.now),
            Action::Stop => self.motion.stop(actor),
            Action::Appear(at) => {
                self.motion.put(&self.scenario, actor, resolve(*at));
                self.set_present(actor, true);
            }
            Action::Vanish => {
                self.scene.hush(actor, self.now);
                self.motion.loads_of(actor).into_iter().chain([actor]).for_each(|gone| self.set_present(gone, false));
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
            Action::Point(target) => {
                self.note_mime(actor, crate::Mime::Pointing(*target));
                self.motion.point(actor, *target, self.now + POINTS_FOR)
            }
            Action::Carry(load) => self.motion.carry(actor, *load),
            Action::Bear { load, stretcher, helper } => self.motion.bear(actor, *load, *stretcher, *helper, self.now),
            Action::Film(camera) => {
                self.motion.shoulder(actor, *camera);
                self.set_present(*camera, true);
            }
            Action::Release => self.motion.release(actor),
            Action::Hush => self.scene.hush(actor, self.now),
            Action::Utter { sound, voice } => self.vocalise(actor, *sound, voice.as_ref()),
            Action::Smoke(colour) => self.show(EffectKind::Smoke, actor, *colour),
            Action::Marker(colour) => self.show(EffectKind::Marker, actor, *colour),
            Action::Blast => self.blast(actor, routine.spot),
            &Action::Open { game, with, about } => {
                if let Some(with) =
                    self.party(with, routine).filter(|&with| !self.is_removed(with) && !self.is_removed(actor))
                {
                    self.tell(actor, &Percept::Open { game, with, about, cue: routine.cue });
                }
            }
            &Action::Feel { emotion, intensity, at } => {
                let person = at.and_then(|at| self.party(at, routine)).unwrap_or(self.scenario.lead);
                self.tell(actor, &Percept::Feel { emotion, intensity, person });
            }
            &Action::Regard { toward, change } => {
                let toward = self.party(toward, routine);
                toward.into_iter().for_each(|toward| self.tell(actor, &Percept::Regard { toward, change }));
            }
            &Action::Put { thing, at } => {
                let both = self.party(thing, routine).zip(self.party(at, routine));
                both.into_iter().for_each(|(thing, at)| self.put_by_step(actor, thing, at));
            }
            Action::View(shot) => self.dressings.show(actor, *shot),
            Action::Caption(words) => self.dressings.caption(actor, words),
            Action::Gesture { lexeme } => self.gesture(actor, lexeme),
            Action::Want(value) => self.tell(actor, &Percept::Want(*value)),
            _ => {}
        }
    }
}
