//! Finds the answer to a question in the mind's own beliefs.

use scenario::{AnswerSource, EntityId, FactId, Piece, QuestionId, Template};

use crate::Mind;
use crate::exchange::Subject;
use crate::reason::Reason;

#[derive(Clone, Debug)]
pub enum Found {
    /// One of the question's written answers.
    Written(QuestionId, usize),
    Facts(Vec<FactId>),
    /// The first is given, and the rest are kept for the next "why?".
    Reasons(Vec<Reason>),
    Roster(Vec<EntityId>),
}

impl Mind {
    pub(super) fn find_answer(&self, subject: &Subject) -> Option<Found> {
        let key = subject.question?;
        let (question, is_outsider) = (&self.scenario.questions[key], self.role().outsider);
        let mut applicable = question.answers.iter().enumerate().filter(|(_, answer)| {
            let is_mine =
                if answer.who.is_empty() { !is_outsider } else { self.scenario.is_among(self.me, &answer.who) };
            is_mine && answer.when.holds(self) && answer.say.iter().any(|template| self.can_state(template))
        });
        if let Some((index, _)) = applicable.next() {
            return Some(Found::Written(key, index));
        }
        let found = match question.source {
            AnswerSource::Reasons if is_outsider => {
                let is_written = |it: &Reason| matches!(it, Reason::Moved(..) | Reason::Answered(..));
                Found::Reasons(self.voice.reasons.iter().copied().take_while(is_written).collect())
            }
            _ if is_outsider => return None,
            AnswerSource::Beliefs | AnswerSource::Plan => {
                Found::Facts(question.facts.iter().copied().filter(|&fact| self.has_words_for(fact)).collect())
            }
            AnswerSource::Reasons => Found::Reasons(match subject.task {
                Some(task) => self.weigh(task, &Subject::default()).reasons,
                None => self.voice.reasons.clone(),
            }),
            AnswerSource::Roster => Found::Roster(self.roster(subject)),
        };
        let is_empty = match &found {
            Found::Facts(facts) => facts.is_empty(),
            Found::Reasons(reasons) => reasons.is_empty(),
            Found::Roster(crew) => crew.is_empty(),
            Found::Written(..) => false,
        };
        (!is_empty).then_some(found)
    }

    /// Those asked about whom the mind can speak for: itself, and those of whom it is in charge or has sight.
    fn roster(&self, subject: &Subject) -> Vec<EntityId> {
        let scenario = &self.scenario;
        let picked = scenario.tasks.iter().filter(|(_, task)| task.slot().is_some());
        let mut everyone: Vec<EntityId> = picked.flat_map(|(key, _)| scenario.candidates(key)).collect();
        everyone.sort();
        everyone.dedup();
        let mut asked = match (subject.crew.is_empty(), everyone.contains(&self.me)) {
            (false, _) => subject.crew.clone(),
            (true, true) => vec![self.me],
            (true, false) => everyone,
        };
        let is_in_charge = |who: EntityId| scenario.role(who).is_some_and(|role| role.leader == Some(self.me));
        asked.retain(|&who| {
            who == self.me || is_in_charge(who) || (self.beliefs.is_present(who) && self.beliefs.is_present(self.me))
        });
        asked
    }

    fn can_state(&self, template: &Template) -> bool {
        template.0.iter().all(|piece| !matches!(piece, Piece::Says(fact) if !self.has_words_for(*fact)))
    }

    fn has_words_for(&self, fact: FactId) -> bool {
        self.beliefs
            .fact(fact)
            .is_some_and(|belief| !self.scenario.facts[fact].says[usize::from(belief.value)].is_empty())
    }

    /// How the mind knows a fact.
    pub(super) fn grounds(&self, fact: FactId) -> Option<Reason> {
        Some(self.beliefs.fact(fact)?.source.teller().map_or(Reason::Saw, Reason::ToldBy))
    }

    /// What a "why?" after this answer would be told.
    pub(super) fn reasons_for(&self, answer: &Found) -> Vec<Reason> {
        match answer {
            Found::Written(question, index) => {
                let described = &self.scenario.questions[*question];
                let is_explained = !described.answers[*index].why.is_empty();
                let grounds = described.facts.first().and_then(|&fact| self.grounds(fact));
                is_explained.then_some(Reason::Answered(*question, *index)).into_iter().chain(grounds).collect()
            }
            Found::Facts(facts) => self.grounds(facts[0]).into_iter().collect(),
            Found::Reasons(chain) => chain[1..].to_vec(),
            Found::Roster(crew) => {
                let task = self.beliefs.jobs(crew[0]).next().map(|(task, _)| crate::crew::root(&self.scenario, task));
                let purpose = task.map(|task| self.purpose(&self.own_plan(), task)).unwrap_or_default();
                purpose
                    .into_iter()
                    .chain(task.map(|task| Reason::OrderedBy(self.scenario.tasks[task].authority[0])))
                    .collect()
            }
        }
    }
}
