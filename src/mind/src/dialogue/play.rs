//! Plays the dialogue games: the most specific move that applies is made, and chance settles a tie.

use language::acts;
use protocol::Time;
use scenario::{EntityId, Feature, GameId, Move, Prompt, Trigger};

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
    pub chosen: &'a Move,
    pub worded: Option<Worded>,
    pub assessment: Assessment,
}

impl Mind {
    /// Answers an act: within the innermost open exchange that expects it, or else by starting a new one.
    pub(super) fn respond(&mut self, partner: EntityId, heard: Subject, flags: &[Feature]) {
        let hears = |prompt: &Prompt| matches!(prompt, Prompt::Hears(acts) if acts.contains(&heard.act));
        for index in (0..self.exchanges.len()).rev() {
            let open = &self.exchanges[index];
            let is_elsewhere = heard.task.is_some() && heard.task != open.subject.task;
            if open.partner != partner || !open.answerable || (is_elsewhere && heard.act != acts::INFORM) {
                continue;
            }
            let exchange = Exchange { subject: open.subject.with_reply(&heard), replying: true, ..open.clone() };
            if self.play(exchange, Some(index), &hears) {
                return;
            }
        }
        let exchange = Exchange { replying: true, ..Exchange::new(partner, heard.clone(), flags, self.now) };
        if !self.play(exchange, None, &hears) && partner == self.scenario.trainee && heard.act != acts::UNKNOWN {
            self.respond(partner, Subject { act: acts::UNKNOWN.into(), ..Subject::default() }, flags);
        }
    }

    /// Starts whichever game has a move for this trigger.
    pub(crate) fn prompt(&mut self, trigger: Trigger, partner: EntityId, subject: Subject, flags: &[Feature]) {
        if !self.played {
            let (replying, begun) = (
                matches!(trigger, Trigger::Observed | Trigger::Unheard | Trigger::Absent),
                Exchange::new(partner, subject, flags, self.now),
            );
            let exchange = Exchange { trigger: Some(trigger), replying, ..begun };
            self.play(exchange, None, &|prompt| *prompt == Prompt::Upon(trigger));
        }
    }

    /// Starts a game at the director's bidding.
    pub(crate) fn open(&mut self, game: GameId, partner: EntityId) {
        if !self.played && partner != self.me {
            self.close_exchanges(|open| open.game == game && open.partner == partner);
            self.exchanges.push(Exchange {
                game,
                answerable: false,
                ..Exchange::new(partner, Subject::default(), &[], self.now)
            });
        }
    }

    pub(crate) fn run_timers(&mut self) {
        let scenario = self.scenario.clone();
        for index in (0..self.exchanges.len()).rev() {
            let Some(open) = self.exchanges.get(index).filter(|open| open.line.is_none()) else { continue };
            let waited = self.now - open.since;
            let is_due = |prompt: &Prompt| matches!(prompt, Prompt::After(wait) if waited >= *wait);
            let has_due_move =
                scenario.games[open.game].moves.iter().any(|it| is_due(&it.prompt) && it.states.contains(&open.state));
            let has_moved = has_due_move && self.play(open.clone(), Some(index), &is_due);
            if !has_moved && waited > FORGOTTEN_AFTER {
                self.exchanges.remove(index);
            }
        }
    }

    /// Makes a move, and then any that follow at once. `open` is the exchange's place, if it has begun.
    fn play(&mut self, mut exchange: Exchange, open: Option<usize>, is_prompted: &dyn Fn(&Prompt) -> bool) -> bool {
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
            let at_once = |prompt: &Prompt| *prompt == Prompt::After(Time::ZERO);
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
        is_prompted: &dyn Fn(&Prompt) -> bool,
    ) -> Option<Choice<'a>> {
        let games = scenario.games.iter().filter(|(game, _)| in_any_game || *game == exchange.game);
        let moves = games.flat_map(|(game, described)| described.moves.iter().map(move |it| (game, it)));
        let topic = exchange.subject.topic(scenario);
        let mut candidates: Vec<(GameId, &Move)> = moves
            .filter(|(_, it)| is_prompted(&it.prompt) && it.states.contains(&exchange.state))
            .filter(|(_, it)| it.topics.is_empty() || topic.is_some_and(|topic| it.topics.contains(topic)))
            .filter(|(_, it)| it.who.is_empty() || scenario.is_among(self.me, &it.who))
            .filter(|(_, it)| {
                (it.with.is_empty() || scenario.is_among(exchange.partner, &it.with)) && it.when.holds(self)
            })
            .collect();
        if candidates.is_empty() {
            return None;
        }
        let assessment = self.assess(exchange);
        candidates.retain(|(_, it)| {
            it.features.iter().all(|(feature, wanted)| assessment.features.contains(feature) == *wanted)
        });
        while let Some(best) = candidates.iter().map(|(_, it)| it.specificity()).max() {
            let weight = |it: &Move| if it.specificity() == best { it.weight as usize } else { 0 };
            let mut lot = self.dice.below(candidates.iter().map(|(_, it)| weight(it)).sum());
            let drawn =
                candidates.iter().position(|(_, it)| lot.checked_sub(weight(it)).map(|rest| lot = rest).is_none())?;
            let (game, chosen) = candidates.remove(drawn);
            // A move whose wording has a blank that cannot be filled does not apply after all.
            let worded = self.word(chosen, exchange, &assessment);
            if worded.is_some() || chosen.say.is_empty() {
                return Some(Choice { game, chosen, worded, assessment });
            }
        }
        None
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
