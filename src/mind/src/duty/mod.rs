//! Seeing an order through: assigning, delegating, watching, repairing and reporting.

mod account;
mod delegate;
mod repair;

use protocol::Time;
use scenario::{EntityId, Keyword, TaskId, TaskStatus, Trigger};

use crate::crew::leaves;
use crate::exchange::Subject;
use crate::reason::Reason;
use crate::{Feeling, Hand, Intent, Mind, Order, Progress};

/// An obligation to someone with authority.
#[derive(Clone)]
pub struct Duty {
    order: Order,
    owed_to: EntityId,
    /// When it was taken on, and what the mind had against it then.
    since: Time,
    objections: Vec<Reason>,
    stage: Stage,
    /// Each telling: the part, and when.
    told: Vec<(TaskId, Time)>,
    mustered: bool,
    dismissed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Waiting to see the assignment take effect.
    Assigned,
    Active,
    /// Done, but its result has to be kept up.
    Standing,
    /// Its crew was taken away. It starts again when someone is free.
    Suspended,
}

impl Mind {
    /// Takes an order on.
    pub(crate) fn commit(&mut self, order: Order, owed_to: EntityId) {
        self.unshelve(order.task);
        if self.is_put_on(order.task) && self.scenario.tasks[order.task].responsible == owed_to {
            return self.begin(order.task);
        }
        self.duties.retain(|duty| duty.order.task != order.task);
        let objections = self.objections_to(&order);
        self.assign(&order, owed_to);
        self.duties.push(Duty {
            order,
            owed_to,
            since: self.now,
            objections,
            stage: Stage::Assigned,
            told: Vec::new(),
            mustered: false,
            dismissed: false,
        });
    }

    /// The more rattled the mind is, the likelier it is to start badly.
    fn begin(&mut self, task: TaskId) {
        const ERRS_FROM: f32 = 0.3;
        const ALWAYS_ERRS_FROM: f32 = 0.65;
        let stress = self.stress().filter(|stress| stress.intensity > ERRS_FROM).cloned();
        let chance = |stress: &Feeling| (stress.intensity - ERRS_FROM) / (ALWAYS_ERRS_FROM - ERRS_FROM);
        let slip = stress.filter(|stress| (self.dice.below(100) as f32) < 100.0 * chance(stress));
        let slip = slip.map(|stress| format!("{} {}", stress.emotion.word(), self.cause(&stress)));
        self.intents.push(Intent::Begin { task, slip });
    }

    pub(crate) fn see_slip(&mut self, who: EntityId, task: TaskId) {
        let subject = Subject { task: Some(task), crew: vec![who], ..Subject::default() };
        self.prompt(Trigger::Slip, who, subject, &[]);
    }

    pub(crate) fn is_put_on(&self, task: TaskId) -> bool {
        self.beliefs.task(task).crew.iter().any(|hand| hand.who == self.me)
    }

    /// The task that "cancel that" means.
    pub(crate) fn latest_duty(&self) -> Option<TaskId> {
        self.duties.last().map(|duty| duty.order.task)
    }

    pub(crate) fn has_unfinished_duty(&self) -> bool {
        self.duties.iter().any(|duty| matches!(duty.stage, Stage::Assigned | Stage::Active))
    }

    /// Takes these off the task, or everyone if none is listed.
    pub(crate) fn call_off(&mut self, task: TaskId, crew: &[EntityId], tell_them: bool) {
        let hands = leaves(&self.scenario, task).into_iter().flat_map(|leaf| self.beliefs.task(leaf).crew.clone());
        let (leaving, staying): (Vec<Hand>, Vec<Hand>) =
            hands.partition(|hand| crew.is_empty() || crew.contains(&hand.who));
        if staying.is_empty() {
            self.duties.retain(|duty| duty.order.task != task);
        }
        self.withdraw_orders(task);
        self.release(task, crew, "has been told to call it off", None);
        let told: Vec<EntityId> =
            leaving.iter().filter(|hand| hand.begun && hand.who != self.me).map(|hand| hand.who).collect();
        if let Some(&first) = told.first().filter(|_| tell_them) {
            self.prompt(Trigger::CallOff, first, Subject { task: Some(task), crew: told, ..Subject::default() }, &[]);
        }
    }

    pub(crate) fn see_progress(&mut self, progress: &Progress) {
        let was = self.beliefs.task(progress.task).clone();
        let is_new_order = progress.status.is_underway() && (!was.status.is_underway() || progress.way != was.way);
        if is_new_order {
            self.notice_order(progress);
        }
        self.beliefs.set_task(progress.clone());
        self.infer(&was, progress);
        self.reconsider();
        if let Some(duty) =
            self.duties.iter_mut().find(|duty| duty.order.task == progress.task && duty.stage == Stage::Assigned)
        {
            duty.stage = Stage::Active;
        }
        if progress.status != TaskStatus::Done || was.status == TaskStatus::Done {
            return;
        }
        let scenario = self.scenario.clone();
        let task = &scenario.tasks[progress.task];
        // Those on the scene are seen to finish. Those away from it have to say so.
        let absentee = was.crew.first().map(|hand| hand.who).filter(|&who| !self.beliefs.is_present(who));
        let subject = Subject { task: Some(progress.task), way: Some(progress.way), ..Subject::default() };
        let duty = self.duties.iter().position(|duty| duty.order.task == progress.task);
        let owed_to = duty.map(|index| self.duties[index].owed_to);
        match duty {
            Some(index) if task.kept_by > 0 => self.duties[index].stage = Stage::Standing,
            Some(index) => drop(self.duties.remove(index)),
            None => {}
        }
        let hearer = if absentee.is_some() { (absentee == Some(self.me)).then_some(scenario.lead) } else { owed_to };
        if let Some(hearer) = hearer {
            self.prompt(Trigger::Done, if hearer == self.me { scenario.lead } else { hearer }, subject, &[]);
        }
    }

    pub(crate) fn pursue_duties(&mut self) {
        let mut index = 0;
        while index < self.duties.len() {
            if self.pursue(index) {
                index += 1;
            } else {
                self.duties.remove(index);
            }
        }
    }

    /// Gives false once the duty is given up.
    fn pursue(&mut self, index: usize) -> bool {
        let Duty { stage, order: Order { task, .. }, .. } = self.duties[index];
        let progress = self.beliefs.task(task);
        let way = &self.scenario.tasks[task].ways[progress.way];
        let is_waiting = progress.status == TaskStatus::Ordered && way.needs.iter().any(|&need| !self.supposes(need));
        match stage {
            Stage::Assigned => true,
            _ if progress.status == TaskStatus::Ordered && self.has_lost_the_turn(index) => {
                self.release(task, &[], "may no longer go on with it unbidden", None);
                let announcement = self.initiative.announcement.take();
                self.withdraw(announcement);
                false
            }
            _ if progress.status == TaskStatus::Idle => !self.initiative.has_news || self.repair(index),
            _ if is_waiting => {
                let lack =
                    self.initiative.has_news.then(|| self.plan_for(way.needs.iter().copied()).blocked.first().copied());
                lack.flatten().is_none_or(|(_, lack)| self.give_up(index, Reason::Lacks(lack)))
            }
            // It was taken on before there was anyone to do it.
            _ if progress.status == TaskStatus::Ordered && self.crew_on(task).is_empty() => self.find_first_crew(index),
            _ => self.hand_out(index),
        }
    }

    /// Whether the duty was the mind's own idea, and it may no longer act unbidden.
    fn has_lost_the_turn(&self, index: usize) -> bool {
        self.duties[index].owed_to == self.me && !self.role().acts_when.holds(self)
    }
}
