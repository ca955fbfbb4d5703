//! A character that the instructor has taken over, or that a person plays. Each move that it would make is offered instead, and made if picked.

mod others;
mod pick;

use protocol::{OfferedLine, TICK, Time};
use scenario::{Deed, EntityId, Move, Prompt, Trigger};

use super::assess::Assessment;
use super::play::Choice;
use super::wording::Worded;
use crate::exchange::Exchange;
use crate::{Line, LineId, Mind};

const REVIEWED_EVERY: Time = Time::from_secs(1);
/// By then the moment for a line has passed.
const OFFERED_FOR: Time = Time::from_secs(45);
const MOST_OFFERS: usize = 12;

#[derive(Clone, Default)]
pub struct Takeover {
    is_on: bool,
    offers: Vec<Offer>,
    offers_made: u32,
    reviewed_at: Time,
    /// Set while the mind is casting about for things to say.
    is_suggesting: bool,
}

#[derive(Clone)]
struct Offer {
    line: OfferedLine,
    exchange: Exchange,
    /// The move's place in the exchange's game.
    index: usize,
    worded: Option<Worded>,
    until: Time,
}

fn is_same_matter(a: &Exchange, b: &Exchange) -> bool {
    let matter = |it: &Exchange| (it.game, it.partner, it.trigger, it.subject.task, it.subject.question);
    matter(a) == matter(b) && a.subject.facts == b.subject.facts
}

impl Mind {
    pub fn is_taken_over(&self) -> bool {
        self.takeover.is_on
    }

    /// What it has not begun to say is taken back.
    pub fn take_over(&mut self, now: Time) {
        (self.now, self.takeover.is_on) = (now, true);
        let waiting: Vec<LineId> = self.voice.pending_lines().map(|line| line.id).collect();
        waiting.into_iter().for_each(|line| self.withdraw(Some(line)));
        self.suggest();
    }

    /// What was not picked is dropped, and the mind starts from how things stand now.
    pub fn hand_back(&mut self, now: Time) {
        self.takeover = Takeover { offers_made: self.takeover.offers_made, ..Takeover::default() };
        self.exchanges.iter_mut().for_each(|open| open.since = now);
        self.now = now;
        self.initiative.rest_until(now);
        self.reconsider();
    }

    /// Offers a move in place of making it, while the mind is taken over. Gives whether it did.
    pub(super) fn holds_back(&mut self, choice: &Choice, exchange: &Exchange) -> bool {
        if !self.takeover.is_on && !self.played {
            return false;
        }
        let (chosen, is_suggestion) = (choice.chosen, self.takeover.is_suggesting);
        // To hand out a task that it has taken on is no new choice.
        let hands_out = matches!(
            chosen.prompt,
            Prompt::Upon(Trigger::Muster | Trigger::Delegate | Trigger::Dismiss | Trigger::CallOff)
        );
        if hands_out || !self.offer(chosen, choice.worded.clone(), exchange, !is_suggestion) {
            return is_suggestion;
        }
        if !is_suggestion {
            self.offer_plainer_moves(choice, exchange);
            self.keep_listening(chosen, exchange);
        }
        true
    }

    /// Gives false for a move that neither says nor undertakes anything.
    fn offer(&mut self, chosen: &Move, worded: Option<Worded>, exchange: &Exchange, intended: bool) -> bool {
        let words = |line: &Line| line.parts.iter().map(|(words, _)| words.as_str()).collect::<Vec<_>>().join(" ");
        let text = match (&worded, exchange.subject.task) {
            (Some(worded), _) => Some(worded.parts.join(" ")),
            _ if chosen.deeds.contains(&Deed::Repeat) => self.voice.last_line().map(words),
            _ if chosen.deeds.contains(&Deed::Put) => Some("(Without a word, does as asked.)".into()),
            (None, task) => task
                .filter(|_| chosen.deeds.contains(&Deed::Commit))
                .map(|task| format!("(Without a word, starts {}.)", self.scenario.tasks[task].doing)),
        };
        let index = self.scenario.games[exchange.game].moves.iter().position(|it| std::ptr::eq(it, chosen));
        let Some((text, index)) = text.zip(index) else { return false };
        let (takeover, now) = (&mut self.takeover, self.now);
        let until = now + if takeover.is_suggesting { REVIEWED_EVERY } else { OFFERED_FOR };
        // The partner's new words take the place of the old.
        let answers_anew = intended && exchange.replying;
        takeover.offers.retain(|old| {
            !(answers_anew
                && old.exchange.replying
                && old.exchange.partner == exchange.partner
                && (now + REVIEWED_EVERY + TICK..until).contains(&old.until))
        });
        match takeover.offers.iter_mut().find(|old| old.index == index && is_same_matter(&old.exchange, exchange)) {
            Some(old) => (old.until, old.line.intended) = (old.until.max(until), old.line.intended || intended),
            None => {
                takeover.offers_made += 1;
                let line = OfferedLine {
                    line: takeover.offers_made,
                    text: language::SpokenClause::caption_of(&text),
                    intended,
                };
                takeover.offers.push(Offer { line, exchange: exchange.clone(), index, worded, until });
            }
        }
        true
    }

    fn applies(&self, it: &Move, assessment: &Assessment) -> bool {
        it.when.holds(self) && assessment.suits(it)
    }

    /// It still believes what it is told, and an exchange that it owes its next turn to stays open.
    fn keep_listening(&mut self, chosen: &Move, exchange: &Exchange) {
        for &fact in exchange.subject.facts.iter().filter(|_| chosen.deeds.contains(&Deed::Believe)) {
            self.learn(fact, crate::Source::Told(exchange.partner));
        }
        let is_its_work = exchange.subject.task.is_some_and(|task| self.is_put_on(task));
        if matches!(chosen.prompt, Prompt::After(_))
            && exchange.state != Move::START
            && (!exchange.replying || is_its_work)
        {
            self.exchanges.push(Exchange { since: self.now, ..exchange.clone() });
        }
    }

    /// Drops what no longer holds, and looks for more.
    pub(crate) fn review_offers(&mut self) {
        if !(self.takeover.is_on || self.played) || self.now < self.takeover.reviewed_at + REVIEWED_EVERY {
            return;
        }
        // A person's menu asks for suggestions when it is shown.
        if self.played {
            self.takeover.reviewed_at = self.now;
        } else {
            self.suggest();
        }
        let mut offers = std::mem::take(&mut self.takeover.offers);
        offers.retain(|offer| {
            let offered = &self.scenario.games[offer.exchange.game].moves[offer.index];
            self.now < offer.until
                && offer.worded.iter().flat_map(|it| &it.facts).all(|&fact| self.beliefs.holds(fact))
                && self.applies(offered, &self.assess(&offer.exchange))
        });
        self.takeover.offers = offers;
    }

    /// Those that it would have said come first, the newest at the top.
    pub(crate) fn offered_lines(&self) -> Vec<OfferedLine> {
        let mut offers: Vec<&Offer> = self.takeover.offers.iter().collect();
        offers.sort_by_key(|it| {
            let is_reply = it.exchange.replying && it.exchange.trigger.is_none();
            (!it.line.intended, !is_reply, it.line.intended.then_some(std::cmp::Reverse(it.line.line)))
        });
        offers.into_iter().take(MOST_OFFERS).map(|offer| offer.line.clone()).collect()
    }

    pub(crate) fn unanswered_while_taken_over(&self) -> impl Iterator<Item = EntityId> {
        self.takeover.offers.iter().filter(|it| it.line.intended && it.exchange.replying).map(|it| it.exchange.partner)
    }
}
