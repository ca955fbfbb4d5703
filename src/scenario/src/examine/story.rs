//! Tasks that can never be done, cues that can never fire, and endings that cannot be reached.

use std::collections::BTreeSet;

use super::reach::{Reach, Reading, tests_in};
use super::{Examiner, Part};
use crate::{Action, Comparison, Condition, CueId, Literal, Measure, Step, TaskId};

impl Examiner<'_> {
    pub fn story(&mut self) {
        let (scenario, reach) = (self.scenario, self.in_doubt().spread(self.scenario));
        for (key, task) in scenario.tasks.iter().filter(|(key, _)| !reach.done.contains(key)) {
            // One that is refused is never meant to be done, and one that is begun may be meant to go on.
            let is_awaited = task.ways.iter().any(|way| !way.achieves.is_empty()) || !reach.begun.contains(&key);
            if task.refusal.is_empty() && is_awaited {
                self.fault(Part::Task(key), format!("this task can never be done: {}", self.obstacle(key, &reach)));
            }
        }
        for (key, cue) in scenario.cues.iter() {
            let never = |condition| (!reach.allows(condition)).then(|| self.why_never(condition, &reach));
            match (reach.fired.contains(&key), never(&cue.only_if).or_else(|| never(cue.when.as_ref()?))) {
                (false, Some(cause)) => self.fault(Part::Cue(key), format!("this can never fire: {cause}")),
                (false, None) => self.fault(
                    Part::Cue(key),
                    "this can never fire: it has no `when` or `after`, and no step that can be reached fires it",
                ),
                (true, Some(cause)) => self.warn(Part::Cue(key), format!("this can never fire by itself: {cause}")),
                (true, None) => {}
            }
        }
        for (index, ending) in scenario.endings.iter().enumerate() {
            let is_sound = |&earlier: &usize| !self.outline.holds_a_fault(Part::Ending(earlier), self.known);
            let mut earlier = (0..index).filter(is_sound).map(|earlier| &scenario.endings[earlier]);
            let cause = match earlier.find(|earlier| implies(&ending.when, &earlier.when)) {
                _ if !reach.allows(&ending.when) => self.why_never(&ending.when, &reach),
                Some(first) => format!("`{}` is written before it, and holds whenever it does", first.id),
                None => continue,
            };
            self.fault(Part::Ending(index), format!("this ending cannot be reached: {cause}"));
        }
    }

    /// Cues that fire each other with no pause or condition would do so in every step, for ever.
    pub fn circles_of_cues(&mut self) {
        let cues = &self.scenario.cues;
        let fired_at_once = |cue: CueId| {
            let is_instant = |step: &&Step| {
                matches!(
                    step.action,
                    Action::Fire(_)
                        | Action::Set(_)
                        | Action::Advance(_)
                        | Action::Flag(_)
                        | Action::Show { .. }
                        | Action::Sound { .. }
                        | Action::Open { .. }
                )
            };
            let certain =
                cues[cue].steps.iter().take_while(is_instant).filter(|step| step.only_if == Condition::Always);
            let fired = certain.filter_map(|step| if let Action::Fire(next) = step.action { Some(next) } else { None });
            fired.filter(|&next| cues[next].only_if == Condition::Always).collect::<Vec<_>>()
        };
        for start in cues.keys() {
            let leads_back = |&first: &CueId| {
                let (mut seen, mut pending) = (BTreeSet::from([first]), vec![first]);
                while let Some(cue) = pending.pop() {
                    pending.extend(fired_at_once(cue).into_iter().filter(|&next| seen.insert(next)));
                }
                seen.contains(&start)
            };
            if let Some(next) = fired_at_once(start).into_iter().find(leads_back) {
                let cause =
                    format!("`fire {}` leads back here without end; add a `wait` or a condition", cues.id(next));
                self.fault(Part::Cue(start), cause);
            }
        }
    }

    /// Whatever a known fault touches is given the benefit of the doubt.
    fn in_doubt(&self) -> Reach {
        let (scenario, mut reach) = (self.scenario, Reach::default());
        let is_in_doubt = |id: &str, part| self.known.is_in_doubt(id) || self.outline.holds_a_fault(part, self.known);
        for (fact, written) in
            scenario.facts.iter().filter(|(it, _)| is_in_doubt(scenario.facts.id(*it), Part::Fact(*it)))
        {
            reach.literals.extend((0..written.values.len()).map(|value| Literal { fact, value: value as u8 }));
        }
        reach.fired.extend(scenario.cues.keys().filter(|&cue| is_in_doubt(scenario.cues.id(cue), Part::Cue(cue))));
        for (key, task) in scenario.tasks.iter().filter(|(it, _)| is_in_doubt(scenario.tasks.id(*it), Part::Task(*it)))
        {
            reach.begun.insert(key);
            reach.done.insert(key);
            reach.literals.extend(task.ways.iter().flat_map(|way| &way.achieves));
        }
        reach
    }

    fn obstacle(&self, key: TaskId, reach: &Reach) -> String {
        let (scenario, task) = (self.scenario, &self.scenario.tasks[key]);
        let undone_part = || task.parts.iter().copied().find(|part| !reach.done.contains(part));
        let mut steps = task.ways.iter().flat_map(|way| way.steps.iter());
        if let Some(circle) = self.circle(key, reach) {
            format!("its needs go round in a circle: {circle}")
        } else if let Some(need) = self.lack(key, reach).filter(|_| !reach.begun.contains(&key)) {
            format!("it needs {}, {}", self.written(need), self.why_lacking(need))
        } else if let Some(earlier) = reach.awaited(task, scenario).or_else(undone_part) {
            format!("it waits for `{}`, which is never done", scenario.tasks.id(earlier))
        } else if let Some(Action::Until(awaited)) = steps.find(|step| reach.is_endless(step)).map(|it| &it.action) {
            format!("an `until` step never ends: {}", self.why_never(awaited, reach))
        } else {
            "none of its ways can be finished".into()
        }
    }

    fn lack(&self, task: TaskId, reach: &Reach) -> Option<Literal> {
        let needs = self.scenario.tasks[task].ways.iter().flat_map(|way| &way.needs);
        needs.copied().find(|&need| !reach.is_believable(need, self.scenario))
    }

    fn supplier(&self, literal: Literal) -> Option<TaskId> {
        let supplies = |task: &crate::Task| task.ways.iter().any(|way| way.changes().any(|it| it == literal));
        self.scenario.tasks.iter().find(|(_, task)| supplies(task)).map(|(key, _)| key)
    }

    fn circle(&self, start: TaskId, reach: &Reach) -> Option<String> {
        let (tasks, mut links, mut task) = (&self.scenario.tasks, Vec::new(), start);
        for _ in 0..tasks.len() {
            let (link, next) = match self.lack(task, reach) {
                Some(need) => (format!("needs {} from", self.written(need)), self.supplier(need)?),
                None => ("waits for".into(), reach.awaited(&tasks[task], self.scenario)?),
            };
            links.push(format!("{link} `{}`", tasks.id(next)));
            if next == start {
                return Some(format!("it {}", links.join(", which ")));
            }
            task = next;
        }
        None
    }

    fn why_lacking(&self, literal: Literal) -> String {
        let sets_it = |step: &Step| matches!(step.action, Action::Set(set) if set == literal);
        match self.supplier(literal) {
            Some(task) => format!("which comes from `{}`, and that is never done", self.scenario.tasks.id(task)),
            None if self.scenario.all_steps().any(sets_it) => "which only a step that is never reached sets".into(),
            None => "which no task `achieves` and no step `set`s".into(),
        }
    }

    fn why_never(&self, condition: &Condition, reach: &Reach) -> String {
        let scenario = self.scenario;
        let explain = |(test, wanted): (&Condition, bool)| match test {
            _ if reach.can_be(test, wanted, None) => None,
            Condition::Compare(Measure::Fact(fact), ..) => {
                let mut values = 0..scenario.facts[*fact].values.len();
                let value = values.find(|&value| test.holds(&Reading(value as f64)) == wanted)? as u8;
                let literal = Literal { fact: *fact, value };
                Some(format!("it waits for {}, {}", self.written(literal), self.why_lacking(literal)))
            }
            Condition::Done(task) => Some(format!("it waits for `{}`, which is never done", scenario.tasks.id(*task))),
            Condition::Compare(Measure::SinceCue(cue), ..) | Condition::Known(Measure::SinceCue(cue)) => {
                Some(format!("it waits for `{}`, which never fires", scenario.cues.id(*cue)))
            }
            _ => None,
        };
        let cause = tests_in(condition, true).into_iter().find_map(explain);
        cause.unwrap_or_else(|| "its condition contradicts itself".into())
    }

    fn written(&self, literal: Literal) -> String {
        let id = self.scenario.facts.id(literal.fact);
        match self.scenario.facts[literal.fact].values[usize::from(literal.value)].as_str() {
            "true" => format!("`{id}`"),
            "false" => format!("`not {id}`"),
            value => format!("`{id} = {value}`"),
        }
    }
}

/// Whether the second plainly holds whenever the first does.
fn implies(first: &Condition, second: &Condition) -> bool {
    use Comparison::{AtLeast, More};
    match (first, second) {
        _ if first == second => true,
        (Condition::Any(parts), _) => parts.iter().all(|part| implies(part, second)),
        (_, Condition::All(parts)) => parts.iter().all(|part| implies(first, part)),
        (_, Condition::Any(parts)) if parts.iter().any(|part| implies(first, part)) => true,
        (Condition::All(parts), _) => parts.iter().any(|part| implies(part, second)),
        (Condition::Compare(one, More | AtLeast, higher), Condition::Compare(other, More | AtLeast, lower)) => {
            one == other && higher > lower
        }
        _ => false,
    }
}
