//! Answers "why?" for someone who looks on. The characters' own answers are in `dialogue`.
//!
//! An account is a list of sentences in the present tense, the nearest reason first.

mod conditions;
mod words;

use scenario::{EntityId, FactId, Literal, TaskId, TaskStatus, Wording};

pub use self::conditions::circumstances;
pub use self::words::{clock, fact_label, first_words, listed, quoted, sentence, stated};
use crate::reason::Reason;
use crate::{Mind, Source, Via};

/// Makes each a sentence, and leaves out what has been said already.
pub fn account(clauses: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut sentences = Vec::new();
    for sentence in clauses.into_iter().map(|clause| sentence(&clause)) {
        sentences.extend((!sentences.contains(&sentence)).then_some(sentence));
    }
    sentences
}

impl Mind {
    pub(crate) fn name_of(&self, who: EntityId) -> &str {
        &self.scenario.entities[who].name
    }

    /// The mind, once it has been named: "he" or "she" if the scenario says which, and otherwise its name again.
    pub(crate) fn pronoun(&self) -> &str {
        let pronouns = &self.scenario.entities[self.me].pronouns;
        let written = pronouns.iter().map(String::as_str).find(|word| ["he", "she"].contains(word));
        written.or(self.scenario.pronoun(self.me)).unwrap_or(self.name_of(self.me))
    }

    /// As an infinitive, in the way in which it is believed to be done.
    pub(crate) fn task_words(&self, task: TaskId) -> &str {
        let (described, progress) = (&self.scenario.tasks[task], self.beliefs.task(task));
        let way = described.ways[progress.way].name.as_ref().filter(|_| progress.status != TaskStatus::Idle);
        way.unwrap_or(&described.name)
    }

    fn in_own_words(wording: &Wording) -> Option<String> {
        first_words(wording).map(|words| quoted(&sentence(&words)))
    }

    pub(crate) fn tell_reasons(&self, reasons: &[Reason]) -> Vec<String> {
        let runs = reasons.chunk_by(|a, b| matches!((a, b), (Reason::Enables(_), Reason::Enables(_))));
        runs.flat_map(|run| self.tell_reason(run)).collect()
    }

    /// One reason, or a run of tasks that each enable the next.
    fn tell_reason(&self, run: &[Reason]) -> Vec<String> {
        let (scenario, me) = (&self.scenario, self.pronoun());
        let name = |task: TaskId| &scenario.tasks[task].name;
        let clause = match run[0] {
            Reason::Explained(task) => Self::in_own_words(&scenario.tasks[task].why)
                .map(|words| format!("the reason to {} is this: {words}", name(task))),
            Reason::Answered(question, index) => Self::in_own_words(&scenario.questions[question].answers[index].why)
                .map(|words| format!("if asked why, {me} would say: {words}")),
            Reason::Moved(game, index) => Self::in_own_words(&scenario.games[game].moves[index].why)
                .map(|words| format!("if asked why, {me} would say: {words}")),
            Reason::Enables(task) if run.len() == 1 => Some(format!("until that is done, nobody can {}", name(task))),
            Reason::Enables(_) => {
                let tasks =
                    run.iter().filter_map(|it| if let Reason::Enables(task) = it { Some(name(*task)) } else { None });
                Some(format!("that opens the way to {}", listed(tasks)))
            }
            Reason::Precedes { first, then } => {
                Some(format!("it is better to {} first, and only then to {}", name(first), name(then)))
            }
            Reason::Helps(task) => Some(format!("that makes it quicker and safer to {}", name(task))),
            Reason::Needs(need) => Some(format!("it has to wait until {}", stated(scenario, need))),
            Reason::Lacks(lack) => {
                let known = self.beliefs.fact(lack.fact).filter(|belief| belief.value != lack.value);
                Some(match known.map(|belief| Literal { value: belief.value, ..lack }) {
                    Some(it) => format!("{me} believes that {}, and knows of no way round that", stated(scenario, it)),
                    None => format!("{me} knows of no way to make sure that {}", stated(scenario, lack)),
                })
            }
            Reason::Undoes(kept) => Some(format!("at present {}, and that would be lost", stated(scenario, kept))),
            Reason::Abandons { who, task } => {
                Some(format!("it would stop {} from {}", self.name_of(who), scenario.tasks[task].doing))
            }
            Reason::Wants(wanted) => return self.tell_goal(wanted),
            Reason::Shorthanded => Some(format!("{me} has nobody to spare")),
            Reason::OrderedBy(who) => Some(format!("it is {}'s order", self.name_of(who))),
            // Whoever states a belief goes on to say how it is known.
            Reason::Saw | Reason::ToldBy(_) => None,
        };
        clause.into_iter().collect()
    }

    pub(crate) fn tell_goal(&self, wanted: Literal) -> Vec<String> {
        let (scenario, me) = (&self.scenario, self.pronoun());
        let fact = &scenario.facts[wanted.fact];
        let is_named_by_its_loss = fact.says[usize::from(wanted.value)].is_empty() && fact.values.len() == 2;
        let goal = match is_named_by_its_loss {
            true => format!("{me} does not want to hear that {}", stated(scenario, wanted.undone())),
            false => format!("{me} wants to be sure that {}", stated(scenario, wanted)),
        };
        // What matters is written in the team's voice.
        let stake = Self::in_own_words(&fact.matters).filter(|_| !self.role().outsider);
        [goal].into_iter().chain(stake.map(|words| format!("as {me} would put it: {words}"))).collect()
    }

    /// How the mind comes to hold its belief, with no subject: "was told by …".
    pub(crate) fn source_words(&self, fact: FactId) -> Option<String> {
        let belief = self.beliefs.fact(fact)?;
        let (at, described) = (clock(belief.since), &self.scenario.facts[fact]);
        Some(match belief.source {
            _ if belief.since == protocol::Time::ZERO => "has known it from the start".into(),
            Source::Told(teller) => format!("has believed it since {at}, on the word of {}", self.name_of(teller)),
            Source::Inferred(task) => {
                format!("worked it out at {at} from how the task to {} stood", self.task_words(task))
            }
            _ if described.seen_on.is_some() && !described.known_to.contains(&self.me) => {
                format!("has known it since {at}, and has seen it")
            }
            _ => format!("has known it at first hand since {at}"),
        })
    }

    pub(crate) fn tell_belief(&self, fact: FactId) -> Vec<String> {
        let Some((belief, source)) = self.beliefs.fact(fact).zip(self.source_words(fact)) else { return Vec::new() };
        let (me, belief) = (self.pronoun(), stated(&self.scenario, Literal { fact, value: belief.value }));
        vec![format!("{me} believes that {belief}"), format!("{me} {source}")]
    }

    pub(crate) fn tell_news_of(&self, task: TaskId) -> Option<String> {
        let ((via, at), me) = (self.beliefs.news_of(task)?, self.pronoun());
        Some(match via {
            Via::Crew => format!("{me} has a part in that task, and has known how it stands since {}", clock(at)),
            Via::Sight => format!("{me} saw it happening at {}", clock(at)),
            Via::Talk(who) => format!("{me} heard {} speak of it at {}", self.name_of(who), clock(at)),
        })
    }
}
