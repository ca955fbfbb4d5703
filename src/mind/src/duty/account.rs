//! Why a task is being done, or is given up.

use scenario::{EntityId, Feature, TaskId};

use super::{Duty, Stage};
use crate::account::account;
use crate::exchange::Subject;
use crate::reason::Reason;
use crate::{Intent, Mind, Order, clock, root};

impl Mind {
    /// For the mind that sees to the task: whose order it is, and what it is good for.
    pub fn account_for_task(&self, task: TaskId) -> Vec<String> {
        account(self.tell_task(task))
    }

    pub(crate) fn tell_task(&self, task: TaskId) -> Vec<String> {
        let (whole, me) = (root(&self.scenario, task), self.name_of(self.me));
        let (name, duty) = (self.task_words(whole), self.duties.iter().find(|duty| duty.order.task == whole));
        let mut clauses: Vec<String> =
            (whole != task).then(|| format!("it is part of the order to {name}")).into_iter().collect();
        clauses.extend(duty.map(|duty| match duty.owed_to == self.me {
            true => format!("{me} decided on it at {}, and needs nobody's order", clock(duty.since)),
            false => format!("{} gave {me} the order at {}", self.name_of(duty.owed_to), clock(duty.since)),
        }));
        match duty.filter(|duty| !duty.objections.is_empty()) {
            Some(duty) => {
                clauses.push(format!("{me} advised against it, and was overruled"));
                clauses.extend(self.tell_reasons(&duty.objections));
            }
            None => clauses.extend(self.tell_reasons(&self.purpose(&self.own_plan(), whole))),
        }
        clauses
    }

    /// What the mind has said against an order, if that still stands.
    pub(super) fn objections_to(&self, order: &Order) -> Vec<Reason> {
        let has_objected = self.discourse.objected.iter().any(|(task, ..)| *task == order.task);
        let judgement = has_objected.then(|| self.weigh(order.task, &Subject::of(order)));
        judgement
            .filter(|it| matches!(it.verdict, Feature::Harmful | Feature::Premature))
            .map(|it| it.reasons)
            .unwrap_or_default()
    }

    /// `why` follows the mind's name.
    pub(super) fn release(&mut self, task: TaskId, crew: &[EntityId], why: &str, reason: Option<Reason>) {
        let why = format!("{} {why}", self.name_of(self.me));
        let why = account([why].into_iter().chain(self.tell_reasons(reason.as_slice())));
        self.intents.push(Intent::Release { task, crew: crew.to_vec(), why });
    }

    pub(crate) fn duty_words(&self) -> impl Iterator<Item = String> {
        self.duties.iter().map(|Duty { order, owed_to, stage, .. }| {
            let name = self.task_words(order.task);
            let order =
                if *owed_to == self.me { "own decision".into() } else { format!("{}'s order", self.name_of(*owed_to)) };
            match stage {
                Stage::Assigned | Stage::Active => format!("has to {name} ({order})"),
                Stage::Standing => format!("has to keep enough people on the task to {name} ({order})"),
                Stage::Suspended => format!("has to {name} as soon as someone is free ({order})"),
            }
        })
    }
}
