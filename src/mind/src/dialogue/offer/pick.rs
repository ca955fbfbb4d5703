//! Saying what has been picked from the lines on offer, or typed by the instructor.

use language::acts;
use protocol::{Act, OfferedLine, Time};
use scenario::{Deed, EntityId, Urgency};

use super::{Offer, is_same_matter};
use crate::dialogue::play::Choice;
use crate::{Intent, Line, LineId, Mind};

impl Mind {
    /// Makes an offered move, with all that it does. Gives its words, unless it is no longer on offer.
    pub fn pick(&mut self, now: Time, line: u32) -> Option<String> {
        self.now = now;
        let first_intent = self.intents.len();
        let line = self.make_offer(line, true)?;
        let whose = match line.intended {
            true => format!("The instructor picked the line that {} would have said anyway.", self.name_of(self.me)),
            false => format!("The instructor picked this line for {}.", self.name_of(self.me)),
        };
        for intent in &mut self.intents[first_intent..] {
            if let Intent::Say(said) = intent {
                said.why.truncate(if line.intended { usize::MAX } else { 0 });
                said.why.insert(0, whose.clone());
            }
        }
        Some(line.text)
    }

    /// Makes an offered move, in its own words or in none, in place of all others on the same matter.
    pub(in crate::dialogue) fn make_offer(&mut self, line: u32, aloud: bool) -> Option<OfferedLine> {
        let Offer { line, exchange, index, worded, .. } =
            self.takeover.offers.iter().find(|it| it.line.line == line)?.clone();
        let (scenario, game) = (self.scenario.clone(), exchange.game);
        self.takeover.offers.retain(|other| !is_same_matter(&other.exchange, &exchange));
        self.close_exchanges(|open| is_same_matter(open, &exchange));
        let (chosen, assessment) = (&scenario.games[game].moves[index], self.assess(&exchange));
        self.make_and_go_on(Choice { game, index, chosen, worded: worded.filter(|_| aloud), assessment }, exchange);
        Some(line)
    }

    /// Makes the newest held-back move to one of these whose first act will do, or that takes on the task just ordered.
    pub(in crate::dialogue) fn make_offer_silently(
        &mut self,
        to: &[EntityId],
        said: &Act,
        will_do: &dyn Fn(&str) -> bool,
    ) {
        let fits = |offer: &&Offer| {
            let offered = &self.scenario.games[offer.exchange.game].moves[offer.index];
            let takes_it_on = said.act == acts::ORDER
                && offered.deeds.contains(&Deed::Commit)
                && offer.exchange.subject.topic(&self.scenario) == said.topic.as_ref();
            takes_it_on
                || (to.contains(&offer.exchange.partner) && offered.acts.first().is_some_and(|it| will_do(&it.act)))
        };
        let best = self.takeover.offers.iter().filter(fits).max_by_key(|it| (it.line.intended, it.line.line));
        if let Some(line) = best.filter(|_| self.played).map(|offer| offer.line.line) {
            self.make_offer(line, false);
        }
    }

    /// An agent that takes a role back says what the person had still to say.
    pub(in crate::dialogue) fn make_owed_moves(&mut self) {
        while let Some(owed) = self.takeover.offers.iter().find(|it| it.line.intended) {
            self.make_offer(owed.line.line, true);
        }
    }

    /// Each line on offer, with whom it is for and its acts.
    pub(in crate::dialogue) fn offers_with_acts(&self) -> Vec<(OfferedLine, EntityId, Vec<Act>)> {
        let described = |line: OfferedLine| {
            let Offer { exchange, index, .. } = self.takeover.offers.iter().find(|it| it.line.line == line.line)?;
            let (specs, assessment) = (&self.scenario.games[exchange.game].moves[*index].acts, self.assess(exchange));
            Some((line, exchange.partner, specs.iter().map(|spec| self.act_for(spec, &assessment, exchange)).collect()))
        };
        self.offered_lines().into_iter().filter_map(described).collect()
    }

    /// Says the instructor's words as its own, so that it takes them up again if it is cut off, or asked to repeat.
    pub fn improvise(
        &mut self,
        to: EntityId,
        parts: Vec<(String, Option<Act>)>,
        expects_answer: bool,
        radio: bool,
    ) -> LineId {
        let feeling = self.shown(to);
        let line = Line {
            parts,
            expects_answer,
            radio,
            why: vec![format!("The instructor improvised this line for {}.", self.name_of(self.me))],
            prosody: self.prosody(feeling.as_ref()),
            feeling,
            ..Line::plain(to, String::new(), Urgency::Reply)
        };
        self.say(line, Vec::new(), None, true)
    }

    /// Whether the line is still waiting, or being spoken.
    pub fn is_saying(&self, line: LineId) -> bool {
        self.voice.pending_lines().any(|pending| pending.id == line)
    }
}
