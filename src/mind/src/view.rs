//! A mind as the instructor sees it.

use protocol::{BeliefView, MindView, Quality, StepView};
use scenario::{FactId, Keyword, Literal, TaskStatus, Trait, Urgency, capitalised};

use crate::account::account;
use crate::plan::{Plan, Step};
use crate::{Mind, fact_label, sentence, stated};

impl Mind {
    /// `is_so` gives the truth, which the mind itself has no way to know.
    pub fn view(&self, is_so: impl Fn(Literal) -> bool) -> MindView {
        let (plan, personality) = (self.own_plan(), self.role().personality);
        let quality = |&(name, which): &(&str, Trait)| Quality {
            quality: name.into(),
            value: personality.get(which),
            range: [-1.0, 1.0],
        };
        MindView {
            who: self.id(self.me),
            mood: self.mood_view(),
            feelings: self.feeling_views(),
            coping: self.coping_view(),
            plan: plan.steps.iter().map(|step| self.step_view(&plan, step)).collect(),
            obligations: self.obligations(),
            beliefs: self.scenario.facts.keys().filter_map(|fact| self.belief_view(fact, &is_so)).collect(),
            temperament: Trait::ALL.iter().map(quality).collect(),
            taken_over: self.is_taken_over(),
            lines: self.offered_lines(),
        }
    }

    fn step_view(&self, plan: &Plan, step: &Step) -> StepView {
        let task = &self.scenario.tasks[step.task];
        let way = &task.ways[step.way];
        let standing = match self.beliefs.task(step.task).status {
            TaskStatus::Started => "under way",
            TaskStatus::Ordered => "ordered",
            _ if way.needs.iter().any(|&need| !self.supposes(need)) => "comes later",
            _ if task.authority.contains(&task.responsible) => "can start",
            _ => "waits for an order",
        };
        StepView {
            task: self.scenario.tasks.id(step.task).clone(),
            label: capitalised(way.name.as_ref().unwrap_or(&task.name)),
            standing: standing.into(),
            why: self.tell_reasons(&self.purpose(plan, step.task)).first().map(|why| sentence(why)).unwrap_or_default(),
        }
    }

    fn obligations(&self) -> Vec<String> {
        let scenario = &self.scenario;
        let jobs = self.beliefs.jobs(self.me).filter(|(task, _)| scenario.tasks[*task].responsible != self.me).map(
            |(task, _)| {
                let task = &scenario.tasks[task];
                format!("is {}, for {}", task.doing, self.name_of(task.responsible))
            },
        );
        let replies =
            self.voice.pending_lines().filter(|line| line.urgency == Urgency::Reply && line.to == [scenario.lead]);
        let replies = replies.map(|line| line.to[0]).chain(self.unanswered_while_taken_over());
        let news = self.initiative.untold().iter().filter_map(|&fact| {
            let news = stated(scenario, Literal { fact, value: self.beliefs.fact(fact)?.value });
            Some(format!("has to tell {} that {news}", self.name_of(scenario.lead)))
        });
        account(
            self.duty_words()
                .chain(jobs)
                .chain(replies.map(|to| format!("owes {} an answer", self.name_of(to))))
                .chain(news),
        )
    }

    /// A fact that has no words is the scenario's own bookkeeping.
    fn belief_view(&self, fact: FactId, is_so: impl Fn(Literal) -> bool) -> Option<BeliefView> {
        let scenario = &self.scenario;
        let held = self.beliefs.fact(fact).map(|belief| Literal { fact, value: belief.value });
        scenario.facts[fact].says.iter().any(|wording| !wording.is_empty()).then(|| BeliefView {
            fact: scenario.facts.id(fact).clone(),
            text: held.map_or_else(|| fact_label(scenario, fact), |held| capitalised(&stated(scenario, held))),
            source: self.source_words(fact).unwrap_or_else(|| "has had no word of it".into()),
            is_true: held.map(is_so),
        })
    }
}
