//! Why a mind decides as it does, as data that can be worded later.

use scenario::{EntityId, GameId, Literal, QuestionId, TaskId};

use crate::Mind;
use crate::plan::{Link, Plan, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// The task's own `why`.
    Explained(TaskId),
    /// The `why` of a question's answer.
    Answered(QuestionId, usize),
    /// The `why` of a game's move.
    Moved(GameId, usize),
    Enables(TaskId),
    Precedes {
        first: TaskId,
        then: TaskId,
    },
    Helps(TaskId),
    /// It has to wait for this.
    Needs(Literal),
    /// This is not so, and nothing can make it so.
    Lacks(Literal),
    Undoes(Literal),
    Abandons {
        who: EntityId,
        task: TaskId,
    },
    Wants(Literal),
    Shorthanded,
    OrderedBy(EntityId),
    Saw,
    ToldBy(EntityId),
}

impl Mind {
    /// The causal links from a step up to its goal. Each answers one more "why?".
    pub(crate) fn purpose(&self, plan: &Plan, task: TaskId) -> Vec<Reason> {
        let is_explained = !self.scenario.tasks[task].why.is_empty();
        let mut chain: Vec<Reason> = is_explained.then_some(Reason::Explained(task)).into_iter().collect();
        let mut step = plan.step(task);
        if step.is_none() {
            // It is done already, so its purpose is whatever still relies on its results.
            let results = &self.scenario.tasks[task].ways[self.beliefs.task(task).way].achieves;
            let needs = |later: &&Step| &self.scenario.tasks[later.task].ways[later.way].needs;
            step = plan.steps.iter().find(|later| needs(later).iter().any(|need| results.contains(need)));
            let goal = self.values.iter().find(|value| results.contains(&value.wanted));
            chain.extend(step.map(|later| Reason::Enables(later.task)).or(goal.map(|goal| Reason::Wants(goal.wanted))));
        }
        for _ in &plan.steps {
            let Some(current) = step else { break };
            let (reason, next) = match current.link {
                Link::Goal => (Reason::Wants(current.goal.wanted), None),
                Link::Enables(next) => (Reason::Enables(next), Some(next)),
                Link::Precedes(next) => (Reason::Precedes { first: current.task, then: next }, Some(next)),
                Link::Helps(next) => (Reason::Helps(next), Some(next)),
            };
            chain.push(reason);
            step = next.and_then(|next| plan.step(next));
        }
        chain
    }
}
