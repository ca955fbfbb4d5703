//! A role that a person plays. The mind goes on following the talk, and holds back each move that it would make.

use language::acts;
use protocol::{Act, Readings, Time};
use scenario::{EntityId, Urgency};

use crate::{Addressed, Line, LineId, Mind};

impl Mind {
    pub fn is_played(&self) -> bool {
        self.played
    }

    /// The role that a scenario is written for has no moves of its own to hold back, while a person plays it in the room.
    pub(crate) fn is_passive(&self) -> bool {
        self.played && self.me == self.scenario.lead && self.me == self.scenario.trainee
    }

    pub(crate) fn note_player(&mut self, who: EntityId, played: bool) {
        self.discourse.set_person(who, played);
        if who != self.me {
            return;
        }
        let waiting: Vec<LineId> = self.voice.pending_lines().filter(|_| played).map(|line| line.id).collect();
        waiting.into_iter().for_each(|line| self.withdraw(Some(line)));
        self.played = played;
        if !played {
            self.make_owed_moves();
        }
        self.hand_back(self.now);
    }

    /// Says a person's words, which are an item of the menu if they are the very same. `near` is as for [`Self::menu`].
    pub fn utter(&mut self, now: Time, text: &str, readings: &Readings, near: &[EntityId]) -> Option<LineId> {
        self.now = now;
        let before = self.voice.newest_pending();
        if !self.pick_from_menu(text, near) {
            self.say_own_words(text, readings.clone());
        }
        self.voice.newest_pending().filter(|line| Some(*line) != before)
    }

    pub(super) fn say_own_words(&mut self, text: &str, readings: Readings) {
        let meant = self.address(self.now, text, &readings, false);
        let line = Line {
            radio: meant.to.iter().any(|&hearer| self.needs_radio(hearer)),
            to: meant.to.clone(),
            why: vec![format!("These are the words of the person who plays {}.", self.name_of(self.me))],
            said: Some(Box::new((readings, meant))),
            // Brackets would be taken for the notation of sounds.
            ..Line::plain(self.me, text.replace('[', "(").replace(']', ")"), Urgency::Reply)
        };
        self.say(line, Vec::new(), None, true);
    }

    /// Words that do what a held-back move would have done bring its deeds with them.
    pub(super) fn follow_through(&mut self, meant: &Addressed) {
        let does_the_same = |said: &Act, held_back: &str| match said.act.as_str() {
            acts::REJECT => [acts::REJECT, acts::REFUSE].contains(&held_back),
            acts::REPORT => held_back == acts::INFORM,
            said => said == held_back,
        };
        for said in &meant.acts {
            self.make_offer_silently(&meant.to, said, &|held_back| does_the_same(said, held_back));
        }
    }
}
