//! Saying what the instructor has picked or typed.

use protocol::{Act, Time};
use scenario::{EntityId, Urgency};

use super::{Offer, is_same_matter};
use crate::dialogue::play::Choice;
use crate::exchange::Exchange;
use crate::{Intent, Line, LineId, Mind};

impl Mind {
    /// Makes an offered move, with all that it does. Gives its words, unless it is no longer on offer.
    pub fn pick(&mut self, now: Time, line: u32) -> Option<String> {
        let Offer { line, mut exchange, index, worded, .. } =
            self.takeover.offers.iter().find(|it| it.line.line == line)?.clone();
        let (scenario, game) = (self.scenario.clone(), exchange.game);
        let (chosen, first_intent) = (&scenario.games[game].moves[index], self.intents.len());
        self.now = now;
        self.takeover.offers.retain(|other| !is_same_matter(&other.exchange, &exchange));
        self.close_exchanges(|open| is_same_matter(open, &exchange));
        let assessment = self.assess(&exchange);
        self.make(Choice { game, chosen, worded, assessment }, &mut exchange);
        if let Some(state) = chosen.next.clone() {
            let replying = exchange.replying && exchange.line.is_some();
            self.exchanges.push(Exchange { state, since: now, replying, ..exchange });
        }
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
