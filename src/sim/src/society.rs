//! Points, alliances, and who breaks a silence.

use std::collections::BTreeSet;

use mind::{Percept, Scores};
use protocol::{Act, EventKind, Time};
use scenario::{EntityId, Key, Prompt, Scenario, Trigger};

use crate::Exercise;

const BEAT: Time = Time::from_millis(500);
/// Long enough for a person to get a word in.
const LULL: Time = Time::from_secs(3);
/// Two are allies once each thinks this well of the other, and until one of them thinks less than this.
const ALLIED_FROM: f32 = 0.35;
const ALLIED_UNTIL: f32 = 0.2;

#[derive(Clone, Default)]
pub struct Society {
    pub scores: Scores,
    /// The lesser of each pair is first.
    alliances: BTreeSet<(EntityId, EntityId)>,
    /// The last social act, in words.
    last_turn: Option<String>,
    last_to_fill: Option<EntityId>,
    has_lulls: bool,
}

impl Society {
    pub fn new(scenario: &Scenario) -> Self {
        Self { has_lulls: scenario.moves().any(|(.., it)| it.prompt == Prompt::Upon(Trigger::Lull)), ..Self::default() }
    }

    pub fn are_allied(&self, one: EntityId, other: EntityId) -> bool {
        self.alliances.contains(&(one.min(other), one.max(other)))
    }

    pub fn allies_of(&self, who: EntityId) -> usize {
        self.alliances.iter().filter(|(one, other)| [*one, *other].contains(&who)).count()
    }
}

impl Exercise {
    pub(crate) fn award(&mut self, who: EntityId, points: i32) {
        let points = self.society.scores.of(who).saturating_add(points);
        self.society.scores.set(who, points);
        self.emit(EventKind::Score { who: self.id(who), points });
        self.tell_everyone(&Percept::Score { who, points });
    }

    /// Keeps the line as the cause of any alliance that it makes or breaks.
    pub(crate) fn note_social_line(&mut self, speaker: EntityId, text: &str, acts: &[Act]) {
        if acts.iter().any(|act| self.scenario.social.contains_key(&act.act)) {
            self.society.last_turn = Some(format!("after {} said {}", self.name(speaker), mind::quoted(text)));
        }
    }

    pub(crate) fn run_society(&mut self) {
        if !self.now.millis().is_multiple_of(BEAT.millis()) {
            return;
        }
        if !self.scenario.social.is_empty() {
            self.review_alliances();
        }
        if self.society.has_lulls && self.quiet_for() >= LULL && !self.is_awaiting_answer() {
            self.fill_lull();
        }
    }

    fn review_alliances(&mut self) {
        let people: Vec<EntityId> =
            self.scenario.entities.keys().filter(|&who| self.scenario.is_character(who)).collect();
        for (place, &one) in people.iter().enumerate() {
            for &other in &people[place + 1..] {
                let regard =
                    |who, toward| self.mind(who).filter(|_| !self.is_removed(who)).map_or(0.0, |it| it.regard(toward));
                let (mutual, was) = (regard(one, other).min(regard(other, one)), self.society.are_allied(one, other));
                let formed = mutual >= if was { ALLIED_UNTIL } else { ALLIED_FROM };
                if formed != was {
                    let alliances = &mut self.society.alliances;
                    alliances.retain(|pair| *pair != (one, other));
                    alliances.extend(formed.then_some((one, other)));
                    let cause = match &self.society.last_turn {
                        _ if self.now == Time::ZERO => "from the start".into(),
                        _ if self.is_removed(one) || self.is_removed(other) => "one of them has left".into(),
                        Some(turn) => turn.clone(),
                        None => "as the story has turned".into(),
                    };
                    self.emit(EventKind::Alliance { who: self.ids(&[one, other]), formed, cause });
                }
            }
        }
    }

    /// Whoever has the most specific thing to say speaks. Among equals chance decides, and nobody goes twice running.
    fn fill_lull(&mut self) {
        let urge =
            |who: EntityId| Some((self.mind(who)?.urge(&self.near(who))?, Some(who) != self.society.last_to_fill));
        let urges: Vec<_> = self.roles.iter().filter_map(|&who| Some((who, urge(who)?))).collect();
        let strongest = urges.iter().map(|(_, urge)| *urge).max();
        let keenest: Vec<EntityId> =
            urges.iter().filter(|(_, urge)| Some(*urge) == strongest).map(|(who, _)| *who).collect();
        if !keenest.is_empty() {
            let who = keenest[self.dice.below(keenest.len())];
            self.society.last_to_fill = Some(who);
            self.tell(who, &Percept::Lull(self.near(who)));
        }
    }

    /// Every move that anyone has made, each by its place in its game.
    pub fn moves_made(&self) -> Vec<(scenario::GameId, usize)> {
        let minds = self.scenario.entities.keys().filter_map(|who| self.minds[who.index()].as_ref());
        minds.flat_map(|mind| mind.moves_made()).collect::<BTreeSet<_>>().into_iter().collect()
    }
}
