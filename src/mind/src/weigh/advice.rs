//! What to do next, or instead.

use super::Judgement;
use crate::exchange::Subject;
use crate::plan::Plan;
use crate::{Mind, Order};
use scenario::{Feature, Literal, TaskId};

impl Mind {
    /// The first step of a plan that the trainee could order or do now, at no cost.
    pub(crate) fn advice(&self, plan: &Plan) -> Option<Judgement> {
        let open_to_trainee = |task: TaskId| {
            let described = &self.scenario.tasks[task];
            (described.authority.contains(&self.scenario.lead) || described.by_hand.is_some()) && !self.is_shelved(task)
        };
        self.first_sound_step(plan, open_to_trainee)
    }

    pub(crate) fn first_sound_step(&self, plan: &Plan, wanted: impl Fn(TaskId) -> bool) -> Option<Judgement> {
        let steps =
            plan.steps.iter().filter(|step| wanted(step.task) && !self.beliefs.task(step.task).status.is_underway());
        let mut judged =
            steps.map(|step| self.weigh(step.task, &Subject { way: Some(step.way), ..Subject::default() }));
        judged.find(|judgement| judgement.verdict == Feature::Fine)
    }

    /// What to offer in place of an order: another road to the same end, or else the next step.
    pub(crate) fn alternative(&self, judgement: &Judgement) -> Option<Judgement> {
        let Order { task, way, .. } = judgement.order;
        let way = &self.scenario.tasks[task].ways[way];
        match (judgement.verdict, self.skipped(task)) {
            (Feature::Premature | Feature::Waiting, skipped) => {
                let results = skipped.iter().flat_map(|&first| &self.scenario.tasks[first].ways[0].achieves);
                self.advice(&self.plan_for(way.needs.iter().chain(results).copied()))
            }
            (Feature::Harmful, _) => {
                let ends: Vec<Literal> =
                    way.effects().filter(|end| self.values.iter().any(|value| value.wanted == *end)).collect();
                if ends.is_empty() { self.advice(&self.own_plan()) } else { self.advice(&self.plan_for(ends)) }
            }
            _ => None,
        }
    }
}
