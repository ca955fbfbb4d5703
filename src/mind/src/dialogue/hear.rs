//! Taking in a line, whether it is meant for this mind or overheard.

use language::{Meaning, acts};
use protocol::{Act, Time};
use scenario::{EntityId, Feature, Trigger};

use super::addressee::{addressed_crew, handler};
use crate::exchange::Subject;
use crate::{Mind, Source, Utterance};

const ASKS_AGAIN_AFTER: Time = Time::from_secs(45);

impl Mind {
    pub(crate) fn hear(&mut self, utterance: &Utterance) {
        let (speaker, by_person) = (utterance.from, utterance.by_person);
        let meaning = match by_person {
            true => {
                let meaning = self.interpret(speaker, &utterance.readings);
                self.with_grounds_apart(self.with_order_insisted_on(meaning, speaker), &utterance.to)
            }
            false => Meaning {
                acts: utterance.readings.readings.iter().map(|reading| reading.act.clone()).collect(),
                sure: true,
                ..Meaning::default()
            },
        };
        if meaning.acts.iter().any(|act| act.act == acts::BACKCHANNEL) {
            return;
        }
        self.remember(utterance, &meaning.acts);
        self.follow_the_talk(utterance, &meaning);
        if self.is_passive() {
            return;
        }
        let mut flags = Vec::new();
        let insists = meaning.acts.iter().any(|act| act.act == acts::INSIST);
        let failures = self.discourse.failures(speaker);
        for (is_so, flag) in [
            (!meaning.sure, Feature::Doubtful),
            (meaning.conditional, Feature::Conditional),
            (meaning.off_topic, Feature::OffTopic),
            (meaning.corrects, Feature::Correction),
            (insists, Feature::Discussed),
            (utterance.to.len() > 1 && !by_person, Feature::Team),
            (by_person && failures > 1, Feature::Again),
            (by_person && failures > 2, Feature::YetAgain),
        ] {
            flags.extend(is_so.then_some(flag));
        }
        for (index, act) in meaning.acts.iter().enumerate() {
            let mut subject = Subject { by_person, ..Subject::from_act(act, &self.scenario) };
            if by_person && subject.crew.is_empty() && subject.count.is_none() {
                subject.crew = addressed_crew(&self.scenario, &subject, &utterance.to);
            }
            let is_for_me = match by_person {
                true => handler(&self.scenario, &subject, &utterance.to) == Some(self.me),
                false => utterance.to.contains(&self.me),
            };
            let on_behalf_of = act.slots.get(acts::FOR).and_then(|ids| self.scenario.entities.find(ids.first()?));
            let partner = on_behalf_of.unwrap_or(utterance.from);
            self.react(act, partner, is_for_me);
            if by_person && act.act == acts::ORDER {
                self.drop_proposals(partner);
            }
            let Some(target) = subject.other.or(utterance.to.first().copied()) else { continue };
            if self.scenario.social.get(&act.act).is_some_and(|social| social.endorses) {
                subject.facts = self.discourse.company.opinions_of(target);
            }
            let repeats = self.discourse.company.times(speaker, &act.act, target).saturating_sub(1).min(2);
            let its_flags = [&flags[..], &[Feature::Again, Feature::YetAgain][..repeats as usize]].concat();
            if !is_for_me {
                self.overhear(partner, Subject { other: Some(target), ..subject }, &its_flags);
            } else if !self.is_redundant(&meaning.acts, index, partner) {
                self.respond(partner, subject, &its_flags);
                flags.extend((act.act == acts::ORDER).then_some(Feature::Also));
            }
        }
    }

    /// "That's an order" gives the last order again, where it cut the objection off and so has nothing to answer.
    fn with_order_insisted_on(&self, mut meaning: Meaning, speaker: EntityId) -> Meaning {
        let is_bare = matches!(&meaning.acts[..], [only] if only.act == acts::INSIST);
        let is_answer = self.exchanges.iter().any(|open| open.partner == speaker && open.answerable);
        let last_order = self.discourse.previous(speaker, self.now).filter(|act| act.act == acts::ORDER);
        if let Some(order) = last_order.filter(|_| is_bare && !is_answer) {
            meaning.acts.insert(0, order.clone());
        }
        meaning
    }

    /// A station reads back the facts that come with an order. Anyone on the scene just answers the order.
    fn with_grounds_apart(&self, mut meaning: Meaning, to: &[EntityId]) -> Meaning {
        let grounds = meaning.acts.iter_mut().filter(|act| act.act != acts::REPORT);
        let facts: Vec<_> = grounds.filter_map(|act| act.slots.remove_entry(acts::FACTS)).collect();
        if to.iter().any(|who| self.scenario.role(*who).is_some_and(|role| role.outsider)) {
            meaning.acts.extend(facts.into_iter().map(|facts| Act { slots: [facts].into(), ..Act::new(acts::REPORT) }));
        }
        meaning
    }

    /// Asks again. Another agent is asked only so often, since both could go on for ever.
    pub(crate) fn miss(&mut self, from: EntityId) {
        let asked_lately = self.discourse.missed_at.is_some_and(|at| self.now < at + ASKS_AGAIN_AFTER);
        if self.discourse.is_person(from) || !asked_lately {
            self.discourse.missed_at = Some(self.now);
            self.prompt(Trigger::Unheard, from, Subject::default(), &[]);
        }
    }

    /// What any hearer takes from a line, without answering it.
    fn follow_the_talk(&mut self, utterance: &Utterance, meaning: &Meaning) {
        let (by_person, to_trainee) = (utterance.by_person, utterance.to.contains(&self.scenario.lead));
        self.review_remark(Some(utterance.from));
        if utterance.to.contains(&self.me) {
            self.discourse.last_speaker = Some((utterance.from, self.now));
            if self.scenario.entities[utterance.from].kind == scenario::EntityKind::Station {
                self.discourse.last_station = Some(utterance.from);
            }
            // Whatever one person says to another may call for an answer.
            let expects_answer = utterance.expects_answer || by_person;
            if expects_answer || meaning.acts.iter().any(|act| act.act == acts::CLOSE) {
                self.discourse.askers.retain(|(asker, _)| *asker != utterance.from);
            }
            if expects_answer {
                self.discourse.askers.push((utterance.from, self.now));
                let question = meaning.acts.iter().find_map(|act| Subject::from_act(act, &self.scenario).question);
                self.discourse.asked = question.map(|question| (utterance.from, question)).or(self.discourse.asked);
            }
        }
        if by_person {
            self.give_up_interrupted_replies();
        }
        if by_person || to_trainee || utterance.to.contains(&self.me) {
            self.leave_room();
            self.drop_unspoken_hints();
        }
        for act in meaning.acts.iter().filter(|_| !by_person) {
            for literal in Subject::from_act(act, &self.scenario).facts {
                self.learn(literal, Source::Told(utterance.from));
                if to_trainee && self.beliefs.holds(literal) {
                    self.initiative.count_as_told(literal.fact);
                }
            }
        }
    }

    /// In "yes, open the gate" and "that's an order, open the gate", the order says it all.
    fn is_redundant(&self, said: &[Act], index: usize, partner: EntityId) -> bool {
        let mut orders = said.iter().filter(|act| act.act == acts::ORDER);
        match said[index].act.as_str() {
            acts::INSIST => orders.next().is_some(),
            acts::ACCEPT => {
                let open = self.exchanges.iter().rfind(|exchange| exchange.partner == partner);
                let pending = open
                    .into_iter()
                    .flat_map(|open| [open.proposal.as_ref().map(|order| order.task), open.subject.task]);
                let pending: Vec<_> = pending.flatten().map(|task| self.scenario.tasks.id(task)).collect();
                orders.any(|order| order.topic.as_ref().is_some_and(|topic| pending.contains(&topic)))
            }
            _ => false,
        }
    }
}
