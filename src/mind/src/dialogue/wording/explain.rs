//! Puts reasons and answers into words.

use super::Speaker;
use crate::crew::root;
use crate::dialogue::answer::Found;
use crate::reason::Reason;
use language::Blanks;
use scenario::{EntityId, Stock, TaskId};

impl Speaker<'_> {
    pub(super) fn reason(&mut self, reason: Reason) -> Option<String> {
        let scenario = &self.mind.scenario;
        match reason {
            Reason::Explained(task) => self.text(&scenario.tasks[task].why),
            Reason::Answered(question, index) => self.text(&scenario.questions[question].answers[index].why),
            Reason::Moved(game, index) => self.text(&scenario.games[game].moves[index].why),
            Reason::Enables(task) => self.stock(Stock::Enables, &[self.task_name(task, None)]),
            Reason::Helps(task) => self.stock(Stock::Helps, &[self.task_name(task, None)]),
            Reason::Precedes { first, then } => {
                self.stock(Stock::Precedes, &[self.task_name(first, None), self.task_name(then, None)])
            }
            Reason::Needs(need) => self.literal(need).and_then(|words| self.stock(Stock::Needs, &[words])),
            Reason::Lacks(lack) => self.says(lack.fact).or_else(|| self.stock(Stock::Lacks, &[])),
            Reason::Undoes(kept) => self.literal(kept).and_then(|words| self.stock(Stock::Undoes, &[words])),
            Reason::Abandons { who, task } => {
                let who = if who == self.mind.me { self.stock(Stock::Myself, &[])? } else { self.name(who) };
                self.stock(Stock::Abandons, &[who, scenario.tasks[task].doing.clone()])
            }
            Reason::Wants(wanted) => (self.text(&scenario.facts[wanted.fact].matters))
                .or_else(|| self.literal(wanted).and_then(|words| self.stock(Stock::Wants, &[words]))),
            Reason::Shorthanded => self.stock(Stock::Shorthanded, &[]),
            Reason::OrderedBy(who) => self.stock(Stock::Ordered, &[self.name(who)]),
            Reason::Saw => self.stock(Stock::Saw, &[]),
            Reason::ToldBy(who) => self.stock(Stock::Told, &[self.name(who)]),
        }
    }

    /// A reason that has no wording still has to be given as something.
    pub(super) fn first_reason(&mut self, reasons: &[Reason]) -> Option<String> {
        reasons
            .iter()
            .find_map(|reason| self.reason(*reason))
            .or_else(|| self.stock(Stock::Lacks, &[]).filter(|_| !reasons.is_empty()))
    }

    pub(super) fn answer(&mut self, found: &Found) -> Option<String> {
        match found {
            Found::Written(question, index) => self.text(&self.mind.scenario.questions[*question].answers[*index].say),
            Found::Facts(facts) => Self::sentences(facts.iter().filter_map(|&fact| self.says(fact)).collect()),
            Found::Reasons(chain) => self.first_reason(chain),
            Found::Roster(crew) => self.roster(crew),
        }
    }

    /// Those doing the same thing are told of together.
    pub(super) fn roster(&mut self, crew: &[EntityId]) -> Option<String> {
        let (mind, mut groups) = (self.mind, Vec::<(Option<TaskId>, Vec<EntityId>)>::new());
        for &who in crew {
            let job = mind.beliefs.jobs(who).max_by_key(|(_, hand)| (hand.begun, !hand.posted)).map(|(task, _)| task);
            let job = job.map(|task| if crew.len() > 1 { root(&mind.scenario, task) } else { task });
            match groups.iter_mut().find(|(task, _)| *task == job) {
                Some((_, members)) => members.push(who),
                None => groups.push((job, vec![who])),
            }
        }
        let describe = |(job, members): (Option<TaskId>, Vec<EntityId>)| {
            let doing = match job {
                Some(task) => mind.scenario.tasks[task].doing.clone(),
                None => self.stock(Stock::Idle, &[])?,
            };
            let who = self.crew(&members, None)?;
            self.stock(if members.len() == 1 { Stock::OneBusy } else { Stock::SeveralBusy }, &[who, doing])
        };
        Self::sentences(groups.into_iter().filter_map(describe).collect())
    }
}
