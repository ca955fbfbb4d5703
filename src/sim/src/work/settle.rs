//! How a task stands once someone has finished it or left it.

use crate::Exercise;
use mind::Hand;
use protocol::{Activity, TaskState};
use scenario::{EntityId, Key, TaskId, TaskStatus};

impl Exercise {
    pub(crate) fn finish(&mut self, who: EntityId, task: TaskId, posted: bool) {
        let holds_other_post =
            self.assignments.iter().flat_map(|other| &other.crew).any(|(hand, _)| hand.who == who && hand.posted);
        for (hand, finished) in self.assignments[task.index()].crew.iter_mut().filter(|(hand, _)| hand.who == who) {
            (hand.posted, *finished) = (posted && !holds_other_post, true);
        }
        self.settle(task, &[], &[]);
    }

    pub(super) fn take_off(&mut self, task: TaskId, leaving: &[EntityId], why: &[String]) {
        let crew = &mut self.assignments[task.index()].crew;
        let gone: Vec<(Hand, bool)> = crew.extract_if(.., |(hand, _)| leaving.contains(&hand.who)).collect();
        if gone.is_empty() {
            return;
        }
        for (hand, _) in gone.iter().filter(|(hand, _)| hand.begun) {
            self.routines.retain(|routine| !routine.is_job(hand.who, task));
            self.motion.release(hand.who);
            self.motion.set_activity(hand.who, Activity::Idle);
        }
        let unfinished: Vec<EntityId> =
            gone.iter().filter(|(_, finished)| !finished).map(|(hand, _)| hand.who).collect();
        if !unfinished.is_empty() {
            self.announce(task, TaskState::Dropped, &unfinished, why);
        }
        self.settle(task, &gone.iter().map(|(hand, _)| hand.who).collect::<Vec<_>>(), why);
    }

    /// Works out how a task stands now that someone has finished or left.
    pub(super) fn settle(&mut self, task: TaskId, left: &[EntityId], why: &[String]) {
        let scenario = self.scenario.clone();
        let (described, crew) = (&scenario.tasks[task], self.crew_of(task));
        let assignment = &self.assignments[task.index()];
        let (way, was) = (&described.ways[assignment.way], assignment.status);
        let parts = || described.parts.iter().map(|part| self.assignments[part.index()].status);
        let (is_busy, is_complete) = if described.parts.is_empty() {
            (assignment.crew.iter().any(|(_, finished)| !finished), !crew.is_empty())
        } else {
            let done = parts().filter(|status| *status == TaskStatus::Done).count();
            (
                parts().any(TaskStatus::is_underway),
                done >= if described.kept_by > 0 { described.kept_by } else { described.parts.len() },
            )
        };
        let mut finished = Vec::new();
        if was.is_underway() && !is_busy {
            let assignment = &mut self.assignments[task.index()];
            assignment.status = if is_complete { TaskStatus::Done } else { TaskStatus::Idle };
            assignment.achieved |= is_complete;
            finished = assignment.crew.extract_if(.., |(hand, _)| !hand.posted).map(|(hand, _)| hand.who).collect();
            if is_complete {
                self.announce(task, TaskState::Done, &crew, &[]);
                way.achieves.iter().for_each(|&result| self.set_fact(result));
            } else if !described.parts.is_empty() {
                self.announce(task, TaskState::Dropped, left, why);
            }
        }
        let kept_by = described.kept_by.max(described.parent.map_or(0, |whole| scenario.tasks[whole].kept_by.min(1)));
        if self.assignments[task.index()].achieved && self.crew_of(task).len() < kept_by {
            let assignment = &mut self.assignments[task.index()];
            assignment.achieved = false;
            if assignment.status == TaskStatus::Done {
                assignment.status = TaskStatus::Idle;
            }
            if described.parent.is_none() {
                let too_few = "Too few are left at their posts to keep it up.".to_owned();
                self.announce(task, TaskState::Dropped, left, &[&[too_few], why].concat());
            }
            way.achieves.iter().for_each(|&result| self.unset_fact(result));
        }
        self.end_passing_effects(task);
        self.show_progress(task, &[left, &finished].concat());
        described.parent.into_iter().for_each(|whole| self.settle(whole, left, why));
    }

    /// What holds only while someone is on a task stops once nobody is.
    pub(super) fn end_passing_effects(&mut self, task: TaskId) {
        let scenario = self.scenario.clone();
        if self.crew_of(task).is_empty() {
            let is_kept_up = |effect| {
                let mut others = scenario
                    .tasks
                    .iter()
                    .filter(|(key, _)| self.assignments[key.index()].crew.iter().any(|(hand, _)| hand.begun));
                others.any(|(key, other)| other.ways[self.assignments[key.index()].way].meanwhile.contains(effect))
            };
            let ended: Vec<_> = scenario.tasks[task]
                .ways
                .iter()
                .flat_map(|way| &way.meanwhile)
                .filter(|effect| !is_kept_up(effect))
                .collect();
            ended.into_iter().for_each(|&effect| self.unset_fact(effect));
        }
    }
}
