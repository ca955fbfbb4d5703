//! Lines that the instructor improvises. They reach their hearers as any line does, and what came of them is told.

use std::collections::BTreeSet;

use language::{Context, acts};
use mind::{LineId, quoted, stated};
use protocol::{Act, EventKind, Id, Reading, Readings};
use scenario::{EntityId, Key, Literal, capitalised};

use super::claims::claims;
use crate::Exercise;

const LONGEST_LINE_WORDS: usize = 200;
/// More lines than this cannot be waiting to be spoken.
const MOST_WAITING: usize = 16;
/// Stands for a take in which no words were recognised.
const NO_WORDS: &str = "(unclear)";

#[derive(Clone)]
pub struct Improvised {
    speaker: EntityId,
    line: LineId,
    take: Option<u32>,
    claims: Vec<Literal>,
    /// Who has come to believe what.
    learnt: Vec<(EntityId, Literal)>,
}

impl Exercise {
    pub(super) fn speak(
        &mut self,
        id: &Id,
        to: Option<&Id>,
        text: &str,
        readings: &Readings,
        take: Option<u32>,
    ) -> Option<()> {
        let (scenario, (who, _)) = (self.scenario.clone(), self.character(id)?);
        let to = to.map_or(Some(scenario.trainee), |to| scenario.entities.find(to));
        let to = to.filter(|&to| to != who && scenario.role(to).is_some() && self.improvised.len() < MOST_WAITING)?;
        let mut words: Vec<&str> = text.split_whitespace().take(LONGEST_LINE_WORDS).collect();
        if words.is_empty() {
            words.push(take.map(|_| NO_WORDS)?);
        }
        let are_here = self.motion.is_present(who) && self.motion.is_present(to);
        let radio = !are_here && self.net_between(who, to).is_some();
        if !are_here && !radio && !self.is_station(who) {
            self.emit(EventKind::Informed { from: id.clone(), who: Vec::new(), beliefs: Vec::new() });
            return None;
        }
        let (mut parts, mut claimed, mut start) = (Vec::new(), Vec::new(), 0);
        for sentence in words.split_inclusive(|word| word.ends_with(['.', '?', '!'])) {
            let (span, words) = (start..start + sentence.len() as u32, sentence.join(" "));
            let is_within = |it: &&Reading| span.start <= it.span.start && it.span.end <= span.end;
            let readings =
                Readings { to: Vec::new(), readings: readings.readings.iter().filter(is_within).cloned().collect() };
            let facts = claims(&scenario, who, &words, &readings);
            let mut act = Act::new(acts::INFORM);
            act.slots.insert(acts::FACTS.into(), facts.iter().map(|&fact| scenario.literal_id(fact)).collect());
            let act = match () {
                () if !facts.is_empty() => Some(act),
                () if to != scenario.trainee => plain_act(&readings),
                () => words.ends_with('?').then(|| Act::new(acts::ASK)),
            };
            claimed.extend(facts);
            parts.push((words, act));
            start = span.end;
        }
        let text = words.join(" ");
        self.end_drive();
        self.intervene("speak", Some(id), &format!("spoke as {}: {}", self.name(who), quoted(&text)));
        let line = self.minds[who.index()].as_mut()?.improvise(to, parts, text.contains('?'), radio);
        self.improvised.push(Improvised { speaker: who, line, take, claims: claimed, learnt: Vec::new() });
        Some(())
    }

    pub(crate) fn take_of_line(&self, speaker: EntityId, line: LineId) -> Option<u32> {
        self.improvised.iter().find(|it| it.speaker == speaker && it.line == line)?.take
    }

    fn believes(&self, who: EntityId, claim: Literal) -> bool {
        self.mind(who).and_then(|mind| mind.belief(claim.fact)).is_some_and(|belief| belief.value == claim.value)
    }

    /// What this speaker's improvised lines could still teach a character.
    pub(crate) fn unbelieved_claims(&self, speaker: EntityId, hearer: EntityId) -> Vec<Literal> {
        let lines = self.improvised.iter().filter(|it| it.speaker == speaker && hearer != self.scenario.trainee);
        lines.flat_map(|it| &it.claims).copied().filter(|&claim| !self.believes(hearer, claim)).collect()
    }

    pub(crate) fn note_learning(&mut self, speaker: EntityId, hearer: EntityId, unbelieved: &[Literal]) {
        for &claim in unbelieved {
            let is_believed = self.believes(hearer, claim);
            let line = self
                .improvised
                .iter_mut()
                .find(|it| is_believed && it.speaker == speaker && it.claims.contains(&claim));
            line.into_iter().for_each(|line| line.learnt.push((hearer, claim)));
        }
    }

    pub(crate) fn report_improvised(&mut self) {
        let is_over =
            |world: &Self, it: &Improvised| !world.mind(it.speaker).is_some_and(|mind| mind.is_saying(it.line));
        while let Some(index) = self.improvised.iter().position(|it| is_over(self, it)) {
            let Improvised { speaker, learnt, .. } = self.improvised.remove(index);
            let (who, facts): (BTreeSet<EntityId>, BTreeSet<Literal>) = learnt.into_iter().unzip();
            let beliefs = facts.into_iter().map(|fact| capitalised(&stated(&self.scenario, fact))).collect();
            let who = who.into_iter().map(|who| self.id(who)).collect();
            self.emit(EventKind::Informed { from: self.id(speaker), who, beliefs });
        }
    }
}

/// The order, question or courtesy that some words to another character surely are.
fn plain_act(readings: &Readings) -> Option<Act> {
    let meaning = language::choose(readings, &Context::default());
    let is_usable =
        |act: &Act| ![acts::UNKNOWN, acts::FRAGMENT, acts::BACKCHANNEL, acts::REPORT].contains(&act.act.as_str());
    meaning.acts.into_iter().rfind(is_usable).filter(|_| meaning.sure)
}
