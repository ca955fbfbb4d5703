//! What a mind does when a task loses its crew, or cannot go on.

use super::{Duty, Stage};
use crate::exchange::Subject;
use crate::reason::Reason;
use crate::{Mind, Order};
use scenario::{EntityId, Feature, Trigger};

impl Mind {
    /// Finds another crew for a task that lost its own, or says that there is none.
    pub(super) fn repair(&mut self, index: usize) -> bool {
        let Duty { owed_to, stage, order: Order { task, way, place, .. }, .. } = self.duties[index];
        let judgement = self.weigh(task, &Subject { way: Some(way), place, ..Subject::default() });
        let has_results = self.scenario.tasks[task].ways[way].effects().next().is_some();
        let is_own_choice =
            !matches!(judgement.verdict, Feature::MissingCrew | Feature::AlreadyDone | Feature::Impossible);
        if !has_results || !is_own_choice || (stage != Stage::Active && self.own_plan().step(task).is_none()) {
            return false;
        }
        // Someone who has just been given another order is not taken back off it.
        let is_free = |&who: &EntityId| self.how_missed(who) == 1 || self.beliefs.jobs(who).next().is_none();
        let is_recalled = self.beliefs.tasks().iter().any(|other| {
            other.status.is_underway()
                && other.crew.iter().any(|hand| self.duties[index].order.crew.contains(&hand.who))
                && self.scenario.tasks[other.task].ways[other.way].effects().next().is_none()
        });
        if is_recalled && self.scenario.tasks[task].kept_by == 0 {
            return false;
        }
        if judgement.verdict == Feature::Fine
            && !judgement.order.crew.is_empty()
            && judgement.order.crew.iter().all(is_free)
        {
            self.assign(&judgement.order, owed_to);
            self.duties[index] = Duty {
                order: judgement.order,
                stage: Stage::Assigned,
                told: Vec::new(),
                mustered: true,
                dismissed: true,
                ..self.duties[index].clone()
            };
        } else if is_recalled {
            return false;
        } else if stage != Stage::Suspended {
            self.duties[index].stage = Stage::Suspended;
            if self.scenario.tasks[task].slot().is_some() {
                let subject = Subject { task: Some(task), reason: Some(Reason::Shorthanded), ..Subject::default() };
                self.prompt(Trigger::Blocked, owed_to, subject, &[]);
            }
        }
        true
    }

    pub(super) fn find_first_crew(&mut self, index: usize) -> bool {
        let Duty { owed_to, order, .. } = &self.duties[index];
        let Some(crew) = self.pick_crew(order.task, &[], None).ok().filter(|crew| !crew.is_empty()) else {
            return self.give_up(index, Reason::Shorthanded);
        };
        let (order, owed_to) = (Order { crew, ..order.clone() }, *owed_to);
        self.assign(&order, owed_to);
        self.duties[index].stage = Stage::Assigned;
        true
    }

    pub(super) fn give_up(&mut self, index: usize, reason: Reason) -> bool {
        let Duty { owed_to, order: Order { task, .. }, .. } = self.duties[index];
        self.release(task, &[], "has given it up", Some(reason));
        self.prompt(
            Trigger::Blocked,
            owed_to,
            Subject { task: Some(task), reason: Some(reason), ..Subject::default() },
            &[],
        );
        false
    }
}
