//! What it would suit a person to say in this role, now.

use language::{SpokenClause, acts};
use protocol::{Act, MenuItem, Reading, Readings, Span};
use scenario::{EntityId, GameId, Literal, Scenario, TaskStatus, Trigger, capitalised};

use super::play::Choice;
use super::wording::Worded;
use crate::exchange::Exchange;
use crate::{Dice, Mind, describe, realise_plain};

const MOST_IN_A_GROUP: usize = 24;
const REPLY: &str = "Reply";

/// How an item is carried out.
enum Means {
    Offer(u32),
    Move(GameId, usize, Box<Exchange>, Worded),
    /// As words that can mean nothing else.
    Words,
}

type Entry = (MenuItem, Means);

impl Mind {
    /// `near` is everyone and everything within reach of the role's voice.
    pub fn menu(&self, near: &[EntityId]) -> Vec<MenuItem> {
        self.clone().entries(near).into_iter().map(|(item, _)| item).collect()
    }

    /// Gives whether the words were on the menu.
    pub(super) fn pick_from_menu(&mut self, text: &str, near: &[EntityId]) -> bool {
        let Some((item, means)) = self.entries(near).into_iter().find(|(item, _)| item.text == text) else {
            return false;
        };
        match means {
            Means::Offer(line) => drop(self.make_offer(line, true)),
            Means::Move(game, index, exchange, worded) => {
                let (scenario, assessment) = (self.scenario.clone(), self.assess(&exchange));
                let chosen = &scenario.games[game].moves[index];
                let exchange = Exchange { replying: true, ..*exchange };
                self.make_and_go_on(Choice { game, index, chosen, worded: Some(worded), assessment }, exchange);
            }
            Means::Words => {
                let span = Span { start: 0, end: text.split_whitespace().count() as u32 };
                let readings = item.acts.into_iter().map(|act| Reading { act, span, score: 100 }).collect();
                self.say_own_words(text, Readings { to: item.to.into_iter().collect(), readings });
            }
        }
        true
    }

    fn entries(&mut self, near: &[EntityId]) -> Vec<Entry> {
        // An item must be worded the same when it is picked as when it was shown.
        let own_dice = std::mem::replace(&mut self.dice, Dice::new(0, 0));
        let scenario = self.scenario.clone();
        if self.me != scenario.lead {
            self.suggest();
        }
        let mut entries = self.answers();
        for (offer, partner, acts) in self.offers_with_acts() {
            let group = if offer.intended { REPLY } else { "Say" };
            let item = MenuItem { group: group.into(), text: offer.text, to: Some(self.id(partner)), acts };
            entries.push((item, Means::Offer(offer.line)));
        }
        for (text, act) in [("Yes.", acts::ACCEPT), ("No.", acts::REJECT), ("Say again?", acts::REPEAT)] {
            entries.push(self.plain(REPLY, text.into(), None, Act::new(act)));
        }
        entries.extend(self.moves_on_offer(&scenario, near));
        entries.extend(self.orders());
        entries.extend(self.questions());
        self.dice = own_dice;
        let mut kept: Vec<Entry> = Vec::new();
        for entry in entries {
            let in_group = kept.iter().filter(|(item, _)| item.group == entry.0.group).count();
            if in_group < MOST_IN_A_GROUP && kept.iter().all(|(item, _)| item.text != entry.0.text) {
                kept.push(entry);
            }
        }
        kept
    }

    fn plain(&self, group: &str, text: String, to: Option<EntityId>, act: Act) -> Entry {
        (MenuItem { group: group.into(), text, to: to.map(|to| self.id(to)), acts: vec![act] }, Means::Words)
    }

    /// Every opinion that could be given on an open question.
    fn answers(&self) -> Vec<Entry> {
        let scenario = &self.scenario;
        let Some((asker, question)) = self.discourse.open_question() else { return Vec::new() };
        let facts = scenario.questions[question].facts.iter().copied().filter(|&fact| scenario.facts[fact].opinion);
        let claims = facts.flat_map(|fact| {
            let worded = (0..=u8::MAX).zip(&scenario.facts[fact].says).filter(|(_, says)| !says.is_empty());
            worded.map(move |(value, _)| Literal { fact, value })
        });
        let answer = |claim: Literal| {
            let slots = [(acts::FACTS.into(), vec![scenario.literal_id(claim)])].into();
            let text = format!("{}.", capitalised(describe(scenario, claim).trim_end_matches('.')));
            self.plain("Answer", text, Some(asker), Act { slots, ..Act::new(acts::REPORT) })
        };
        claims.map(answer).collect()
    }

    /// The scenario's moves for the menu, and what the role's agent would say in a lull.
    fn moves_on_offer(&mut self, scenario: &Scenario, near: &[EntityId]) -> Vec<Entry> {
        // Words that name nobody go to whoever is being talked with.
        let (mut near, partner) = (near.to_vec(), self.likely_addressee(&Act::new(acts::ACCEPT)));
        near.sort_by_key(|&who| who != partner);
        let mut openings = self.openings(scenario, Trigger::Lull, &near);
        openings.retain(|it| !it.chosen.who.is_empty());
        let own = openings.len();
        openings.extend(self.openings(scenario, Trigger::Menu, &near));
        let mut entries = Vec::new();
        for (place, opening) in openings.into_iter().enumerate() {
            let (exchange, assessment) = (&opening.exchange, self.assess(&opening.exchange));
            self.dice = Dice::new(0, 0);
            let Some(worded) = self.word(opening.chosen, exchange, &assessment) else { continue };
            let game = scenario.games.id(exchange.game).replace('-', " ");
            let item = MenuItem {
                group: if place < own { "Say".into() } else { capitalised(&game) },
                text: SpokenClause::caption_of(&worded.parts.join(" ")),
                to: Some(self.id(exchange.partner)),
                acts: opening.chosen.acts.iter().map(|spec| self.act_for(spec, &assessment, exchange)).collect(),
            };
            entries.push((item, Means::Move(exchange.game, opening.index, Box::new(opening.exchange), worded)));
        }
        entries
    }

    /// Those that the role may give, and that as far as it knows are still to be given.
    fn orders(&self) -> Vec<Entry> {
        let open = self.scenario.tasks.iter().filter(|(key, task)| {
            let is_its_to_give = task.authority.contains(&self.me) && task.responsible != self.me;
            let is_plain = !task.phrases.is_empty() && task.refusal.is_empty() && !task.needs_place;
            is_its_to_give && is_plain && self.beliefs.task(*key).status == TaskStatus::Idle
        });
        let order = |(key, task): (_, &scenario::Task)| {
            let act = Act::about(acts::ORDER, self.scenario.tasks.id(key));
            self.plain("Order", format!("{}.", capitalised(&task.name)), Some(task.responsible), act)
        };
        open.map(order).collect()
    }

    fn questions(&self) -> Vec<Entry> {
        let scenario = &self.scenario;
        let askable =
            scenario.questions.iter().filter(|(_, it)| !it.phrases.is_empty() && it.answered_by != Some(self.me));
        let question = |(key, question): (_, &scenario::Question)| {
            let act = Act::about(acts::ASK, scenario.questions.id(key));
            let example = scenario.grammar.examples.iter().find(|(its, _)| *its == act).map(|(_, text)| text.clone());
            let text = example.or_else(|| realise_plain(&question.wording, &mut Dice::new(0, 0)))?;
            Some(self.plain("Ask", format!("{}?", text.trim_end_matches(['?', '.'])), None, act))
        };
        askable.filter_map(question).collect()
    }
}
