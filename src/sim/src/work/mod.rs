//! Who is on which task, and what comes of it. Nothing starts here that nobody authorised.

mod by_hand;
mod settle;

use mind::{Hand, Order, Percept, Progress, Via, root, sentence};
use protocol::{Activity, EventKind, TaskState, Time};
use scenario::{Action, Crew, Destination, EntityId, EntityKind, Key, TaskId, TaskStatus};

use crate::Exercise;
use crate::routine::Routine;

const ERRS_FOR: Time = Time::from_secs(5);
const JOURNEY_BACK: Time = Time::from_secs(30);

#[derive(Clone, Default)]
pub struct Assignment {
    pub status: TaskStatus,
    way: usize,
    /// Each with whether its steps are over.
    crew: Vec<(Hand, bool)>,
    /// Whether its results have been brought about and not lost.
    achieved: bool,
}

impl Exercise {
    /// Everyone who is on a task or one of its parts, or has been put on it.
    pub fn crew_of(&self, task: TaskId) -> Vec<EntityId> {
        let own = self.assignments[task.index()].crew.iter().map(|(hand, _)| hand.who);
        own.chain(self.scenario.tasks[task].parts.iter().flat_map(|&part| self.crew_of(part))).collect()
    }

    /// What someone is busy with, or else the post that they hold.
    pub(crate) fn task_in_hand(&self, who: EntityId) -> Option<TaskId> {
        let hand =
            |task: TaskId| self.assignments[task.index()].crew.iter().find(|(hand, _)| hand.who == who && hand.begun);
        self.scenario
            .tasks
            .keys()
            .filter_map(|task| Some((task, hand(task)?.0.posted)))
            .min_by_key(|(_, posted)| *posted)
            .map(|(task, _)| task)
    }

    pub fn progress(&self, task: TaskId) -> Progress {
        let Assignment { status, way, crew, .. } = &self.assignments[task.index()];
        Progress { task, status: *status, way: *way, crew: crew.iter().map(|(hand, _)| *hand).collect() }
    }

    pub(crate) fn assign(&mut self, by: EntityId, order: &Order, authorised_by: EntityId) {
        let tasks = &self.scenario.tasks;
        let whole = root(&self.scenario, order.task);
        let is_theirs = tasks[whole].responsible == by || matches!(tasks[whole].crew, Crew::Fixed(who) if who == by);
        if !is_theirs || !tasks[whole].authority.contains(&authorised_by) || !tasks[whole].refusal.is_empty() {
            return;
        }
        let is_leaf = tasks[order.task].parts.is_empty();
        self.routines.retain(|routine| !order.crew.iter().any(|&who| routine.is_job(who, order.task)));
        let assignment = &mut self.assignments[order.task.index()];
        (assignment.status, assignment.way) = (TaskStatus::Ordered, order.way);
        assignment.crew.retain(|(hand, _)| !order.crew.contains(&hand.who));
        let hand = |&who| (Hand { who, begun: false, posted: false, place: order.place }, false);
        assignment.crew.extend(order.crew.iter().filter(|_| is_leaf).map(hand));
        self.announce(
            order.task,
            TaskState::Ordered,
            if order.crew.is_empty() { std::slice::from_ref(&by) } else { &order.crew },
            &[],
        );
        self.show_progress(order.task, &[]);
    }

    pub(crate) fn begin(&mut self, who: EntityId, task: TaskId, slip: Option<String>) {
        let scenario = self.scenario.clone();
        let described = &scenario.tasks[task];
        let crew = &mut self.assignments[task.index()].crew;
        let Some((hand, _)) = crew.iter_mut().find(|(hand, _)| hand.who == who && !hand.begun) else { return };
        hand.begun = true;
        let place = hand.place;
        for other in scenario.tasks.keys().filter(|&other| other != task) {
            let may_stay = described.keeps_post && described.crew_of.is_none_or(|post| post == other);
            let must_leave = |(hand, _): &(Hand, bool)| hand.who == who && hand.begun && !(may_stay && hand.posted);
            if self.assignments[other.index()].crew.iter().any(must_leave) {
                self.take_off(
                    other,
                    &[who],
                    &[sentence(&format!("{} has left it, and is now {}", self.name(who), described.doing))],
                );
            }
        }
        let way = &described.ways[self.assignments[task.index()].way];
        let mut routine = Routine::new(way.steps.clone(), Some(who));
        (routine.task, routine.place) = (Some(task), place);
        routine.returns = self.time_of_return(who).filter(|_| !described.keeps_post && !way.leaves_scene());
        self.routines.retain(|routine| !routine.is_errand_of(who));
        routine.errs_until = slip.filter(|_| self.motion.is_present(who)).map(|cause| self.err(who, task, cause));
        self.start_routine(routine);
        let wholes: Vec<TaskId> = scenario.lineage(task).collect();
        for &started in wholes.iter().rev() {
            if std::mem::replace(&mut self.assignments[started.index()].status, TaskStatus::Started)
                != TaskStatus::Started
            {
                self.announce(started, TaskState::Started, &self.crew_of(started), &[]);
            }
            let way = &scenario.tasks[started].ways[self.assignments[started.index()].way];
            way.meanwhile.iter().for_each(|&effect| self.set_fact(effect));
            self.show_progress(started, &[]);
        }
    }

    /// Calls these off a task, or everyone if none is listed. They go back to where they started.
    pub(crate) fn release(&mut self, task: TaskId, crew: &[EntityId], why: &[String]) {
        let scenario = self.scenario.clone();
        let leaving: Vec<EntityId> =
            self.crew_of(task).into_iter().filter(|who| crew.is_empty() || crew.contains(who)).collect();
        if leaving.len() == self.crew_of(task).len()
            && self.assignments[task.index()].crew.is_empty()
            && self.assignments[task.index()].status.is_underway()
        {
            self.assignments[task.index()].status = TaskStatus::Idle;
            self.announce(task, TaskState::Dropped, &leaving, why);
            self.show_progress(task, &leaving);
        }
        scenario.tasks[task].parts.iter().for_each(|&part| self.release(part, crew, why));
        let hands = self.assignments[task.index()].crew.iter().filter(|(hand, _)| leaving.contains(&hand.who));
        let moved: Vec<EntityId> = hands.filter(|(hand, _)| hand.begun).map(|(hand, _)| hand.who).collect();
        self.take_off(task, &leaving, why);
        for who in moved {
            let has_other_job =
                self.assignments.iter().flat_map(|other| &other.crew).any(|(hand, _)| hand.who == who && hand.begun);
            if !has_other_job && scenario.entities[who].kind == EntityKind::Person {
                let action = Action::Go { to: Destination::Home, speed: None, wait: false };
                let mut routine = Routine::errand([action.into()].into(), who);
                routine.returns = self.time_of_return(who);
                self.start_routine(routine);
            }
        }
    }

    /// When someone who has left the scene could be back on it.
    fn time_of_return(&self, who: EntityId) -> Option<Time> {
        let is_away = self.scenario.entities[who].kind == EntityKind::Person && !self.motion.is_present(who);
        is_away.then_some(self.now + JOURNEY_BACK)
    }

    /// `why` is given where the task's own purpose is not the reason.
    fn announce(&mut self, task: TaskId, state: TaskState, who: &[EntityId], why: &[String]) {
        self.emit(EventKind::Task { task: self.scenario.tasks.id(task).clone(), state, who: self.ids(who) });
        self.explain_task(task, state, who, why);
    }

    /// A crew keeps whoever is responsible informed. Anyone else has to see it, or hear it talked of.
    fn show_progress(&mut self, task: TaskId, also: &[EntityId]) {
        let (percept, responsible) =
            (Percept::Task(self.progress(task), Via::Crew), self.scenario.tasks[task].responsible);
        let crew = [&self.crew_of(task), also].concat();
        for index in 0..self.roles.len() {
            let who = self.roles[index];
            let unseen = &mut self.senses.unseen[who.index()].tasks;
            let earlier = unseen.extract_if(.., |(known, _)| *known == task).flat_map(|(_, crew)| crew);
            let mut witnesses: Vec<EntityId> = earlier.chain(crew.iter().copied()).collect();
            if who == responsible || crew.contains(&who) {
                self.tell(who, &percept);
            } else {
                witnesses.sort();
                witnesses.dedup();
                unseen.push((task, witnesses));
            }
        }
    }

    /// A group sets off the wrong way, and one person fumbles.
    fn err(&mut self, who: EntityId, task: TaskId, cause: String) -> Time {
        let scenario = self.scenario.clone();
        let steps = &scenario.tasks[task].ways[self.assignments[task.index()].way].steps;
        let towards = |place: EntityId| (self.motion.position(place) - self.motion.position(who)).normalize_or_zero();
        match steps.first().map(|step| &step.action) {
            Some(&Action::Go { to: Destination::Entity(right), .. }) if scenario.entities[who].bodies.len() > 1 => {
                let places =
                    scenario.entities.iter().filter(|(_, it)| it.kind == EntityKind::Place && it.position.y == 0.0);
                let wrongness = |place: EntityId| -towards(place).dot(towards(right));
                let wrong = places.map(|(key, _)| key).max_by(|&a, &b| wrongness(a).total_cmp(&wrongness(b)));
                wrong
                    .into_iter()
                    .for_each(|wrong| self.motion.go(&scenario, who, Destination::Entity(wrong), None, self.now));
            }
            _ => self.motion.set_activity(who, Activity::Working),
        }
        self.emit(EventKind::Slip { who: self.id(who), task: scenario.tasks.id(task).clone(), cause });
        self.explain_slip(who);
        let responsible = scenario.tasks[task].responsible;
        if responsible != who && self.sees(responsible, who).is_some() {
            self.tell(responsible, &Percept::Slip { who, task });
        }
        self.now + ERRS_FOR
    }
}
