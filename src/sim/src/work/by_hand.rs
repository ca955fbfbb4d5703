//! Tasks that a person does with their own hands.

use crate::Exercise;
use mind::Percept;
use protocol::TaskState;
use scenario::{EntityId, Key, TaskId, TaskStatus};

impl Exercise {
    /// Works a thing: whichever of its tasks would change something.
    pub(crate) fn handle(&mut self, who: EntityId, thing: EntityId) {
        let changes = |task: &scenario::Task| task.ways[0].achieves.iter().any(|&result| !self.facts.holds(result));
        let task = self.scenario.tasks.iter().find(|(_, task)| task.by_hand == Some(thing) && changes(task));
        if let Some((task, _)) = task {
            self.do_by_hand(who, task);
        }
    }

    /// The attempt is seen, and has its results if its needs are met.
    pub(crate) fn do_by_hand(&mut self, who: EntityId, task: TaskId) {
        let scenario = self.scenario.clone();
        let way = &scenario.tasks[task].ways[0];
        let is_doable = way.needs.iter().all(|&need| self.facts.holds(need))
            && !way.achieves.iter().all(|&result| self.facts.holds(result));
        let why = [mind::sentence(&format!("{} did it by hand", self.name(who)))];
        if is_doable && self.assignments[task.index()].status.is_underway() {
            self.release(task, &[], &why);
        }
        self.tell_those(|world, who| world.motion.is_present(who), &Percept::Attempt { who, task });
        if is_doable {
            self.assignments[task.index()].status = TaskStatus::Done;
            self.announce(task, TaskState::Started, &[who], &why);
            self.announce(task, TaskState::Done, &[who], &why);
            way.achieves.iter().for_each(|&result| self.set_fact(result));
            self.show_progress(task, &[]);
        }
    }
}
