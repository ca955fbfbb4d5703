//! Plays the dialogue games: the most specific move that applies is made, and chance settles a tie.

use language::acts;
use protocol::Time;
use scenario::{EntityId, Feature, GameId, Move, Prompt, QuestionId, Trigger};

use super::assess::Assessment;
use super::wording::Worded;
use crate::Mind;
use crate::exchange::{Exchange, Subject};

/// Silent moves in a row, beyond which a game is taken to be going round in circles.
const MOST_SILENT_MOVES: usize = 12;
/// An exchange in which nothing has happened for this long is forgotten.
const FORGOTTEN_AFTER: Time = Time::from_secs(90);
const MOST_EXCHANGES: usize = 16;

/// A move that has been chosen, with its words.
pub(super) struct Choice<'a> {
    pub game: GameId,
    /// The move's place in its game.
    pub index: usize,
    pub chosen: &'a Move,
    pub worded: Option<Worded>,
    pub assessment: Assessment,
}

impl Mind {
    /// Answers an act: within the innermost open exchange that expects it, or else by starting a new one.
    pub(super) fn respond(&mut self, partner: EntityId, heard: Subject, flags: &[Feature]) {
        let hears = |it: &Move| matches!(&it.prompt, Prompt::Hears(acts) if acts.contains(&heard.act));
        for index in (0..self.exchanges.len()).rev() {
            let open = &self.exchanges[index];
            let is_elsewhere = heard.task.is_some()
                && heard.task != open.subject.task
                && !(heard.act == acts::ACCEPT && heard.task == open.proposal.as_ref().map(|order| order.task));
            if open.partner != partner || !open.answerable || (is_elsewhere && heard.act != acts::INFORM) {
                continue;
            }
            let subject = open.subject.with_reply(&heard, &self.scenario);
            let exchange = Exchange { subject, replying: true, overheard: false, ..open.clone() };
            if self.play(exchange, Some(index), &hears) {
                return;
            }
        }
        let exchange = Exchange { replying: true, ..Exchange::new(partner, heard.clone(), flags, self.now) };
        if !self.play(exchange, None, &hears) && heard.by_person && heard.act != acts::UNKNOWN {
            self.respond(partner, Subject { act: acts::UNKNOWN.into(), ..Subject::default() }, flags);
        }
    }

    /// Takes up an act that was meant for someone else, if any move overhears it.
    pub(super) fn overhear(&mut self, partner: EntityId, heard: Subject, flags: &[Feature]) {
        let overhears = |it: &Move| it.overhears.contains(&heard.act);
        if !self.scenario.moves().any(|(.., it)| overhears(it)) {
            return;
        }
        for index in (0..self.exchanges.len()).rev() {
            let Some(open) = self.exchanges.get(index).filter(|it| it.partner == partner && it.answerable) else {
                continue;
            };
            let subject = open.subject.with_remark(&heard, &self.scenario);
            if self.play(
                Exchange { subject, replying: true, overheard: false, ..open.clone() },
                Some(index),
                &overhears,
            ) {
                return;
            }
        }
        let begun = Exchange::new(partner, heard.clone(), flags, self.now);
        self.play(Exchange { replying: true, overheard: true, ..begun }, None, &overhears);
    }

    /// Starts whichever game has a move for this trigger.
    pub(crate) fn prompt(&mut self, trigger: Trigger, partner: EntityId, subject: Subject, flags: &[Feature]) {
        if !self.is_passive() {
            let partner = if partner == self.me { self.scenario.aide_of(partner) } else { partner };
            let (replying, begun) = (
                matches!(trigger, Trigger::Observed | Trigger::Unheard | Trigger::Absent | Trigger::Put),
                Exchange::new(partner, subject, flags, self.now),
            );
            let exchange = Exchange { trigger: Some(trigger), replying, ..begun };
            self.play(exchange, None, &|it| it.prompt == Prompt::Upon(trigger));
        }
    }

    /// Starts a game at the director's bidding.
    pub(crate) fn open(&mut self, game: GameId, partner: EntityId, question: Option<QuestionId>) {
        if !self.is_passive() && partner != self.me {
            self.close_exchanges(|open| open.game == game && open.partner == partner);
            self.exchanges.push(Exchange {
                game,
                answerable: false,
                ..Exchange::new(partner, Subject { question, ..Subject::default() }, &[], self.now)
            });
        }
    }

    pub(crate) fn run_timers(&mut self) {
        let scenario = self.scenario.clone();
        self.review_remark(None);
        for index in (0..self.exchanges.len()).rev() {
            let Some(open) = self.exchanges.get(index).filter(|open| open.line.is_none()) else { continue };
            let waited = self.now - open.since;
            let is_due = |it: &Move| matches!(it.prompt, Prompt::After(wait) if waited >= wait);
            let has_due_move =
                scenario.games[open.game].moves.iter().any(|it| is_due(it) && it.states.contains(&open.state));
            let has_moved = has_due_move && self.play(open.clone(), Some(index), &is_due);
            if !has_moved && waited > FORGOTTEN_AFTER {
                self.exchanges.remove(index);
            }
        }
    }

    /// Makes a move, and then any that follow at once. `open` is the exchange's place, if it has begun.
    pub(super) fn play(
        &mut self,
        mut exchange: Exchange,
        open: Option<usize>,
        is_prompted: &dyn Fn(&Move) -> bool,
    ) -> bool {
        let scenario = self.scenario.clone();
        let Some(mut choice) = self.choose(&scenario, &exchange, open.is_none(), is_prompted) else { return false };
        match open {
            Some(index) => {
                let line = self.exchanges.remove(index).line;
                self.withdraw(line);
            }
            // A fresh start supersedes what was still being asked in the same game.
            None if exchange.replying => self.close_exchanges(|old| {
                old.game == choice.game
                    && old.partner == exchange.partner
                    && old.trigger.is_none()
                    && old.since < exchange.since
                    && old.subject.act != acts::ASK
            }),
            None => {}
        }
        (exchange.game, exchange.line) = (choice.game, None);
        for _ in 0..MOST_SILENT_MOVES {
            if self.holds_back(&choice, &exchange) {
                return true;
            }
            let next = choice.chosen.next.clone();
            self.make(choice, &mut exchange);
            let Some(next) = next else { return true };
            (exchange.state, exchange.since) = (next, self.now);
            let at_once = |it: &Move| it.prompt == Prompt::After(Time::ZERO);
            match exchange.line.is_none().then(|| self.choose(&scenario, &exchange, false, &at_once)).flatten() {
                Some(following) => choice = following,
                None => {
                    exchange.replying &= exchange.line.is_some();
                    self.exchanges.push(exchange);
                    self.exchanges.drain(..self.exchanges.len().saturating_sub(MOST_EXCHANGES));
                    break;
                }
            }
        }
        true
    }

    fn choose<'a>(
        &mut self,
        scenario: &'a scenario::Scenario,
        exchange: &Exchange,
        in_any_game: bool,
        is_prompted: &dyn Fn(&Move) -> bool,
    ) -> Option<Choice<'a>> {
        let mut candidates: Vec<(GameId, usize, &Move)> = (scenario.moves())
            .filter(|(game, _, it)| (in_any_game || *game == exchange.game) && is_prompted(it))
            .filter(|(game, index, _)| self.may_make(*game, *index, exchange))
            .collect();
        if candidates.is_empty() {
            return None;
        }
        let assessment = self.assess(exchange);
        candidates.retain(|(.., it)| assessment.suits(it));
        while let Some(best) = candidates.iter().map(|(.., it)| it.specificity()).max() {
            let weight = |it: &Move| if it.specificity() == best { it.weight as usize } else { 0 };
            let mut lot = self.dice.below(candidates.iter().map(|(.., it)| weight(it)).sum());
            let drawn =
                candidates.iter().position(|(.., it)| lot.checked_sub(weight(it)).map(|rest| lot = rest).is_none())?;
            let (game, index, chosen) = candidates.remove(drawn);
            // A move whose wording has a blank that cannot be filled does not apply after all.
            let worded = self.word(chosen, exchange, &assessment);
            if worded.is_some() || chosen.say.is_empty() {
                return Some(Choice { game, index, chosen, worded, assessment });
            }
        }
        None
    }

    /// Whether all but the move's prompt and features fit.
    pub(super) fn may_make(&self, game: GameId, index: usize, exchange: &Exchange) -> bool {
        let (scenario, subject) = (&self.scenario, &exchange.subject);
        let it = &scenario.games[game].moves[index];
        let is_among = |who: Option<EntityId>, names: &[_]| {
            names.is_empty() || who.is_some_and(|who| scenario.is_among(who, names))
        };
        it.states.contains(&exchange.state)
            && (it.topics.is_empty() || subject.topic(scenario).is_some_and(|topic| it.topics.contains(topic)))
            && is_among(Some(self.me), &it.who)
            && is_among(Some(exchange.partner), &it.with)
            && is_among(subject.other, &it.about)
            && !(it.once && self.made.contains_key(&(game, index)))
            && self.turned(it, exchange).is_some()
            && it.when.holds(self)
    }

    /// The partner and the third party once the move has turned to someone else, unless there is nobody to turn to.
    pub(super) fn turned(&self, it: &Move, exchange: &Exchange) -> Option<(EntityId, Option<EntityId>)> {
        let Some(party) = it.turn_to else { return Some((exchange.partner, exchange.subject.other)) };
        let partner = self.party(party, exchange).filter(|&who| who != self.me && self.scenario.role(who).is_some())?;
        Some((partner, exchange.subject.other.filter(|&other| other != partner).or(Some(exchange.partner))))
    }

    pub(crate) fn close_exchanges(&mut self, is_over: impl Fn(&Exchange) -> bool) {
        let (closed, open) = std::mem::take(&mut self.exchanges).into_iter().partition::<Vec<_>, _>(is_over);
        self.exchanges = open;
        closed.into_iter().for_each(|exchange| self.withdraw(exchange.line));
    }

    /// Once the partner has decided something else, a later "yes" must not accept an old proposal.
    pub(crate) fn drop_proposals(&mut self, partner: EntityId) {
        let now = self.now;
        self.close_exchanges(|open| {
            open.partner == partner
                && open.since < now
                && (open.proposal.is_some() || open.trigger == Some(Trigger::Stuck))
        });
    }

    pub(crate) fn is_awaiting(&self, partner: EntityId) -> bool {
        self.exchanges.iter().any(|open| open.partner == partner)
    }
}
