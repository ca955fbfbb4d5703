//! Choosing who does a task.

use scenario::{Crew, EntityId, Pick, Scenario, TaskId};

use crate::Mind;

pub enum NoCrew {
    /// The order has to say who.
    Unnamed,
    TooFew,
}

/// A task's smallest parts, or the task itself.
pub fn leaves(scenario: &Scenario, task: TaskId) -> Vec<TaskId> {
    match &scenario.tasks[task].parts[..] {
        [] => vec![task],
        parts => parts.iter().flat_map(|&part| leaves(scenario, part)).collect(),
    }
}

/// The whole that a task is a part of, or the task itself.
pub fn root(scenario: &Scenario, task: TaskId) -> TaskId {
    scenario.lineage(task).last().unwrap_or(task)
}

impl Mind {
    pub(crate) fn crew_on(&self, task: TaskId) -> Vec<EntityId> {
        let hands = leaves(&self.scenario, task).into_iter().flat_map(|leaf| &self.beliefs.task(leaf).crew);
        hands.map(|hand| hand.who).collect()
    }

    /// Those to add to the task. It is empty if everyone meant is on it already.
    pub(crate) fn pick_crew(
        &self,
        task: TaskId,
        named: &[EntityId],
        count: Option<usize>,
    ) -> Result<Vec<EntityId>, NoCrew> {
        let described = &self.scenario.tasks[task];
        let on_it = self.crew_on(task);
        let mut candidates = self.scenario.candidates(task);
        let named: Vec<EntityId> = named.iter().copied().filter(|who| candidates.contains(who)).collect();
        candidates.retain(|who| !on_it.contains(who));
        let Crew::Picked { count: usual, pick, prefer, .. } = described.crew else { return Ok(candidates) };
        if !named.is_empty() {
            let (mut crew, mut others): (Vec<EntityId>, Vec<EntityId>) =
                candidates.iter().partition(|who| named.contains(who));
            // "Bring everyone back" means those who have gone.
            if pick == Pick::Away && others.is_empty() && crew.iter().any(|&who| self.is_away_or_leaving(who)) {
                crew.retain(|&who| self.is_away_or_leaving(who));
            }
            // Where those named are too few to make the result last, the least missed join them.
            others.retain(|&who| !self.is_away_or_leaving(who));
            others.sort_by_key(|&who| self.how_missed(who));
            let lacking = described.kept_by.saturating_sub(crew.len() + on_it.len());
            crew.extend(others.into_iter().take(lacking));
            return Ok(crew);
        }
        if let Some(other) = described.crew_of {
            let holders = self.crew_on(other).into_iter().take(usual);
            return Ok(holders.filter(|who| !on_it.contains(who)).collect());
        }
        let wanted = match (pick, count) {
            (Pick::Away, _) => {
                candidates.retain(|&who| self.is_away_or_leaving(who));
                return if candidates.len() == 1 || count == Some(candidates.len()) {
                    Ok(candidates)
                } else {
                    Err(NoCrew::Unnamed)
                };
            }
            (Pick::Ask, None) => return Err(NoCrew::Unnamed),
            (Pick::All, None) => return Ok(candidates),
            (Pick::Ask | Pick::All, Some(count)) => count,
            (Pick::Spare, count) => count.unwrap_or(usual).saturating_sub(on_it.len()),
        };
        if wanted < candidates.len() || pick == Pick::Spare {
            candidates.retain(|&who| !self.is_away_or_leaving(who));
        }
        if !described.parts.is_empty() && count.is_none() {
            return self.crew_for_parts(task, candidates);
        }
        if candidates.len() < wanted {
            return Err(NoCrew::TooFew);
        }
        candidates.sort_by_key(|&who| (self.how_missed(who), Some(who) != prefer));
        candidates.truncate(wanted);
        candidates.sort();
        Ok(candidates)
    }

    /// Everyone idle, and as many others as it takes to make the result last.
    fn crew_for_parts(&self, task: TaskId, mut candidates: Vec<EntityId>) -> Result<Vec<EntityId>, NoCrew> {
        let (places, on_it) = (leaves(&self.scenario, task).len(), self.crew_on(task).len());
        let least = self.scenario.tasks[task].kept_by.max(1).saturating_sub(on_it);
        candidates.sort_by_key(|&who| self.how_missed(who));
        let idle = candidates.iter().filter(|&&who| self.how_missed(who) == 0).count();
        candidates.truncate(idle.max(least).min(places.saturating_sub(on_it)));
        candidates.sort();
        if candidates.len() < least { Err(NoCrew::TooFew) } else { Ok(candidates) }
    }

    pub(crate) fn is_away_or_leaving(&self, who: EntityId) -> bool {
        let leaves_scene = |task: TaskId| self.scenario.tasks[task].ways[self.beliefs.task(task).way].leaves_scene();
        !self.beliefs.is_present(who) || self.beliefs.jobs(who).any(|(task, _)| leaves_scene(task))
    }

    /// 0 for someone with nothing to do that matters, 1 for someone who can be spared, and more for the rest.
    pub(crate) fn how_missed(&self, who: EntityId) -> u32 {
        let cost = |(task, hand): (TaskId, &crate::Hand)| {
            let whole = root(&self.scenario, task);
            let described = &self.scenario.tasks[whole];
            let has_results = described.ways.iter().any(|way| way.effects().next().is_some());
            let has_slack = described.kept_by > 0 && self.crew_on(whole).len() > described.kept_by;
            match () {
                () if !has_results || (hand.posted && described.kept_by == 0) => 0,
                () if has_slack => 1,
                () if self.own_plan().step(whole).is_none() && !self.relies_on(whole) => 2,
                () => 3,
            }
        };
        self.beliefs.jobs(who).map(cost).max().unwrap_or(0)
    }

    /// Whether a goal, or a step still to come, needs what this task keeps true.
    fn relies_on(&self, task: TaskId) -> bool {
        let (tasks, plan) = (&self.scenario.tasks, self.own_plan());
        let mut needs = plan.steps.iter().flat_map(|step| &tasks[step.task].ways[step.way].needs).copied();
        let kept = &tasks[task].ways[self.beliefs.task(task).way].achieves;
        needs.any(|need| kept.contains(&need)) || self.values.iter().any(|value| kept.contains(&value.wanted))
    }
}
