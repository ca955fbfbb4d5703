//! Moves that nothing has called for: those that fill a lull, and those on a person's menu.

use protocol::Time;
use scenario::{EntityId, GameId, Move, Party, Prompt, Scenario, Trigger};

use crate::Mind;
use crate::exchange::{Exchange, Subject};

/// A speaker does not fill another lull with the same move sooner than this.
const RESTS_FOR: Time = Time::from_secs(45);

pub(super) struct Opening<'a> {
    pub index: usize,
    pub chosen: &'a Move,
    pub exchange: Exchange,
}

impl Mind {
    /// How specific the best thing is that it has to say in a lull, if it has anything.
    pub fn urge(&self, near: &[EntityId]) -> Option<usize> {
        let is_free = !self.played && !self.is_taken_over() && !self.voice.is_busy();
        let openings = is_free.then(|| self.openings(&self.scenario, Trigger::Lull, near))?;
        openings.iter().map(|it| it.chosen.specificity()).max()
    }

    pub(crate) fn fill_lull(&mut self, near: &[EntityId]) {
        let scenario = self.scenario.clone();
        let mut openings = self.openings(&scenario, Trigger::Lull, near);
        let best = openings.iter().map(|it| it.chosen.specificity()).max();
        openings.retain(|it| Some(it.chosen.specificity()) == best);
        let mut lot = self.dice.below(openings.iter().map(|it| it.chosen.weight as usize).sum());
        let is_drawn = |it: &Opening| lot.checked_sub(it.chosen.weight as usize).map(|rest| lot = rest).is_none();
        if let Some(Opening { index, chosen, exchange }) = openings.into_iter().find(is_drawn) {
            let game = exchange.game;
            self.play(exchange, None, &|it| std::ptr::eq(it, chosen));
            // Even if it could not be worded, or it would be tried for ever.
            self.made.insert((game, index), self.now);
        }
    }

    /// Each move for this trigger, with everyone near to whom it could be made, and everything that it could be about.
    pub(super) fn openings<'a>(&self, scenario: &'a Scenario, trigger: Trigger, near: &[EntityId]) -> Vec<Opening<'a>> {
        let is_rested = |game: GameId, index| {
            trigger != Trigger::Lull || self.made.get(&(game, index)).is_none_or(|at| self.now >= *at + RESTS_FOR)
        };
        let mut found = Vec::new();
        for (game, index, chosen) in scenario.moves() {
            if chosen.prompt != Prompt::Upon(trigger) || !is_rested(game, index) {
                continue;
            }
            let needs_other = !chosen.about.is_empty() || chosen.acts.iter().any(|it| it.about == Some(Party::Other));
            let is_subject = |&it: &EntityId| !chosen.about.is_empty() || scenario.is_character(it);
            let others: Vec<_> =
                if needs_other { near.iter().copied().filter(is_subject).map(Some).collect() } else { vec![None] };
            for partner in near.iter().copied().filter(|&who| scenario.is_character(who)) {
                for other in others.iter().copied().filter(|other| *other != Some(partner)) {
                    let begun = Exchange::new(partner, Subject { other, ..Subject::default() }, &[], self.now);
                    let exchange = Exchange { game, trigger: Some(trigger), ..begun };
                    if self.may_make(game, index, &exchange)
                        && (chosen.features.is_empty() || self.assess(&exchange).suits(chosen))
                    {
                        found.push(Opening { index, chosen, exchange });
                    }
                }
            }
        }
        found
    }
}
