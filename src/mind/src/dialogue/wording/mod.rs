//! Fills the blanks of a move's wording from what the mind knows.

mod blanks;
mod explain;

use language::{Blanks, realise, tidy};
use scenario::{Emotion, EntityId, FactId, Literal, Move, Stock, TaskId, Variable, Wording};

use super::assess::Assessment;
use crate::exchange::Exchange;
use crate::{Dice, Mind, Order};

/// Tries for a wording that has not been used lately.
const TRIES: usize = 4;
/// Wording may hold wording, but not without end.
const DEEPEST: usize = 6;

#[derive(Clone)]
pub(super) struct Worded {
    pub parts: Vec<String>,
    /// The beliefs that it states.
    pub facts: Vec<Literal>,
    pub reason: Option<String>,
    pub gave_reason: bool,
}

impl Mind {
    pub(super) fn word(&mut self, chosen: &Move, exchange: &Exchange, assessment: &Assessment) -> Option<Worded> {
        let (mut dice, mut worded, mut exchange) = (self.dice.clone(), None, exchange.clone());
        (exchange.partner, exchange.subject.other) = self.turned(chosen, &exchange)?;
        let exchange = &exchange;
        for _ in 0..TRIES {
            let mut speaker = Speaker {
                mind: self,
                exchange,
                assessment,
                dice: &mut dice,
                draft: Draft::default(),
                blanks: Vec::new(),
                depth: 0,
            };
            let Some(mut parts) = speaker.parts(chosen.wording_for(&self.scenario, self.me)) else { break };
            if let Some(hesitation) = speaker.hesitation() {
                parts[0] = format!("{hesitation}... {}", parts[0]);
            }
            let Draft { facts, gave_reason, .. } = speaker.draft.clone();
            let reason = assessment
                .reasons
                .first()
                .filter(|_| exchange.subject.question.is_none() || assessment.proposal.is_some());
            let reason = reason.and_then(|reason| speaker.reason(*reason)).map(|words| tidy(&format!("{words}.")));
            let parts = tidy_parts(&parts);
            let is_fresh = !self.voice.recent.contains(&parts.join(" "));
            worded = Some(Worded { parts, facts, reason, gave_reason });
            if is_fresh {
                break;
            }
        }
        self.dice = dice;
        worded.filter(|worded| worded.parts.iter().any(|part| !part.is_empty()))
    }
}

/// Tidies each part in the light of the one before, which may or may not have ended a sentence.
fn tidy_parts(parts: &[String]) -> Vec<String> {
    let mut done = 0;
    let tidy_through = |end: usize| {
        let whole = tidy(&parts[..=end].join(" "));
        let words: Vec<&str> = whole.split_whitespace().collect();
        let part = words[done.min(words.len())..].join(" ");
        done = words.len();
        part
    };
    (0..parts.len()).map(tidy_through).collect()
}

/// Words a piece of wording that has no speaker, and so no blanks but choices.
pub fn realise_plain(wording: &Wording, dice: &mut Dice) -> Option<String> {
    struct Plain<'a>(&'a mut Dice);
    impl Blanks for Plain<'_> {
        fn variable(&mut self, _: Variable) -> Option<String> {
            None
        }
        fn says(&mut self, _: FactId) -> Option<String> {
            None
        }
        fn is_given(&mut self, _: &str) -> bool {
            false
        }
        fn pick(&mut self, count: usize) -> usize {
            self.0.below(count)
        }
    }
    let template = wording.get(dice.below(wording.len()))?;
    Some(tidy(&realise(template, &mut Plain(dice))?.join(" ")))
}

/// A fact's value in the scenario's words, where it has any. It is the same every time.
pub fn describe(scenario: &scenario::Scenario, literal: Literal) -> String {
    let wording = &scenario.facts[literal.fact].says[usize::from(literal.value)];
    realise_plain(wording, &mut Dice::new(0, 0)).unwrap_or_else(|| scenario.literal_id(literal).to_string())
}

/// What the words so far commit the speaker to. It is rolled back when a template turns out not to apply.
#[derive(Clone, Default)]
struct Draft {
    facts: Vec<Literal>,
    mentioned: Vec<String>,
    gave_reason: bool,
    gave_caveat: bool,
}

struct Speaker<'a> {
    mind: &'a Mind,
    exchange: &'a Exchange,
    assessment: &'a Assessment,
    dice: &'a mut Dice,
    draft: Draft,
    /// What `{1}` and `{2}` stand for.
    blanks: Vec<String>,
    depth: usize,
}

impl Speaker<'_> {
    fn parts(&mut self, wording: &Wording) -> Option<Vec<String>> {
        if self.depth >= DEEPEST {
            return None;
        }
        self.depth += 1;
        let first = self.dice.below(wording.len());
        let parts = wording.iter().cycle().skip(first).take(wording.len()).find_map(|template| {
            let before = self.draft.clone();
            realise(template, self).or_else(|| {
                self.draft = before;
                None
            })
        });
        self.depth -= 1;
        parts
    }

    /// Someone who shows fear may stall before a reply, which also holds the turn.
    fn hesitation(&mut self) -> Option<String> {
        let (mind, exchange) = (self.mind, self.exchange);
        let is_rattled =
            exchange.replying && !mind.role().outsider && mind.shows(Emotion::Fear, exchange.partner) > 0.45;
        (is_rattled && self.dice.below(3) == 0).then(|| self.stock(Stock::Hesitation, &[])).flatten()
    }

    fn text(&mut self, wording: &Wording) -> Option<String> {
        Some(self.parts(wording)?.join(" "))
    }

    fn stock(&mut self, stock: Stock, blanks: &[String]) -> Option<String> {
        let outer = std::mem::replace(&mut self.blanks, blanks.to_vec());
        let text = self.text(self.mind.scenario.stock.get(&stock)?);
        self.blanks = outer;
        text
    }

    fn list(&mut self, mut items: Vec<String>) -> Option<String> {
        let last = items.pop()?;
        if items.is_empty() { Some(last) } else { self.stock(Stock::And, &[items.join(", "), last]) }
    }

    fn sentences(items: Vec<String>) -> Option<String> {
        (!items.is_empty()).then(|| items.join(". "))
    }

    fn literal(&mut self, literal: Literal) -> Option<String> {
        self.text(&self.mind.scenario.facts[literal.fact].says[usize::from(literal.value)])
    }

    fn name(&self, who: EntityId) -> String {
        self.introduced_name(who).unwrap_or_else(|| self.mind.scenario.entities[who].name.clone())
    }

    /// What someone is called to their face.
    fn called(&self, who: EntityId) -> String {
        self.introduced_name(who).unwrap_or_else(|| self.mind.scenario.entities[who].called.clone())
    }

    fn introduced_name(&self, who: EntityId) -> Option<String> {
        self.mind.voice.trainee_name.clone().filter(|_| who == self.mind.scenario.trainee)
    }

    /// "First and second crew", where the names share their last word.
    fn crew(&mut self, crew: &[EntityId], task: Option<TaskId>) -> Option<String> {
        let everyone = task.map(|task| self.mind.scenario.candidates(task)).unwrap_or_default();
        if crew.len() > 2 && everyone.iter().all(|who| crew.contains(who)) && !everyone.is_empty() {
            return self.stock(Stock::Everyone, &[]);
        }
        let mut names: Vec<String> = crew.iter().map(|&who| self.name(who)).collect();
        let shared = names.last()?.rsplit_once(' ').map(|(_, noun)| format!(" {noun}"));
        for name in names.iter_mut().rev().skip(1) {
            name.truncate(shared.as_ref().and_then(|shared| name.strip_suffix(shared)).map_or(name.len(), str::len));
        }
        self.list(names)
    }

    fn task_name(&self, task: TaskId, way: Option<usize>) -> String {
        let described = &self.mind.scenario.tasks[task];
        way.and_then(|way| described.ways[way].name.clone()).unwrap_or_else(|| described.name.clone())
    }

    fn order_name(&self, order: &Order) -> String {
        self.task_name(order.task, Some(order.way))
    }
}
