//! Making a move: its line, and what it does besides.

use language::acts;
use protocol::{Act, EventKind, Time};
use scenario::{ActSpec, Deed, Emotion, Feature, Keyword, Prompt, Trigger, Urgency};

use super::assess::Assessment;
use super::play::Choice;
use super::wording::Worded;
use crate::exchange::{Exchange, Subject};
use crate::initiative::{SHELVED_BRIEFLY, SHELVED_LONG};
use crate::reason::Reason;
use crate::{Intent, Line, Mind, Source};

const LEFT_ALONE: Time = Time::from_secs(20);

impl Mind {
    pub(super) fn make(&mut self, mut choice: Choice, exchange: &mut Exchange) {
        let about = (exchange.partner, exchange.subject.other);
        (exchange.partner, exchange.subject.other) = self.turned(choice.chosen, exchange).unwrap_or(about);
        self.made.insert((choice.game, choice.index), self.now);
        if let Some(worded) = choice.worded.take() {
            self.speak(worded, &choice, exchange);
        }
        for &deed in &choice.chosen.deeds {
            self.perform(deed, &choice.assessment, exchange);
        }
        if !choice.chosen.steps.is_empty() {
            self.intents.push(Intent::Do {
                steps: choice.chosen.steps.clone(),
                partner: exchange.partner,
                other: exchange.subject.other,
            });
        }
    }

    /// Makes a move that was picked for the mind, and keeps the exchange open if it leads on.
    pub(super) fn make_and_go_on(&mut self, choice: Choice, mut exchange: Exchange) {
        let next = choice.chosen.next.clone();
        self.make(choice, &mut exchange);
        if let Some(state) = next {
            let (replying, answerable) =
                (exchange.replying && exchange.line.is_some(), exchange.answerable || exchange.line.is_none());
            self.exchanges.push(Exchange { state, since: self.now, replying, answerable, ..exchange });
        }
    }

    fn speak(&mut self, worded: Worded, choice: &Choice, exchange: &mut Exchange) {
        let Choice { chosen, assessment, game, index, .. } = choice;
        let relayed_to = assessment.redirect.filter(|_| chosen.deeds.contains(&Deed::Relay));
        let to_crew =
            matches!(exchange.trigger, Some(Trigger::Muster | Trigger::Delegate | Trigger::Dismiss | Trigger::CallOff));
        let to = if to_crew { exchange.subject.crew.clone() } else { vec![relayed_to.unwrap_or(exchange.partner)] };
        let mut acts: Vec<Act> = chosen.acts.iter().map(|spec| self.act_for(spec, assessment, exchange)).collect();
        if relayed_to.is_some() {
            let mut passed_on = exchange.subject.to_act(&exchange.subject.act, &self.scenario);
            passed_on.slots.insert(acts::FOR.into(), vec![self.scenario.entities.id(exchange.partner).clone()]);
            acts = vec![passed_on];
        }
        if let Some(first) = acts.first_mut().filter(|_| !worded.facts.is_empty()) {
            first
                .slots
                .insert(acts::FACTS.into(), worded.facts.iter().map(|&fact| self.scenario.literal_id(fact)).collect());
        }
        let proposes = acts.iter().any(|act| act.act == acts::PROPOSE);
        if proposes {
            exchange.proposal =
                assessment.proposal.as_ref().map(|proposal| proposal.order.clone()).or(assessment.order.clone());
        }
        let is_drastic = assessment.features.contains(&Feature::Drastic);
        let demurs = |act: &Act| act.act == acts::OBJECT || (is_drastic && act.act == acts::CLARIFY);
        if let Some(order) = assessment.order.as_ref().filter(|_| acts.iter().any(demurs)) {
            self.discourse.objected.retain(|(task, ..)| *task != order.task);
            self.discourse.objected.push((order.task, order.way, self.now));
        }
        let listens_in = |state| {
            let moves = &self.scenario.games[*game].moves;
            moves.iter().any(|it| it.states.contains(state) && matches!(it.prompt, Prompt::Hears(_)))
        };
        // Nobody insults gratefully, or comforts in anger.
        let social = acts.first().and_then(|act| self.scenario.social.get(&act.act)).copied().unwrap_or_default();
        let jars =
            |it: Emotion| if it.is_pleasant() { social.goodwill < 0.0 } else { social.soothes && it == Emotion::Anger };
        let feeling = self.shown(to[0]).filter(|it| !jars(it.emotion));
        let mut acts = acts.into_iter();
        let line = Line {
            prosody: self.prosody(feeling.as_ref()),
            feeling,
            id: 0,
            radio: to.iter().any(|&hearer| self.needs_radio(hearer)),
            to,
            parts: worded.parts.into_iter().map(|words| (words, acts.next())).collect(),
            urgency: chosen.urgency.unwrap_or(if exchange.replying && !exchange.overheard {
                Urgency::Reply
            } else {
                Urgency::Normal
            }),
            expects_answer: chosen.next.as_ref().is_some_and(listens_in),
            reason: worded.reason,
            why: self.grounds_for_line(choice, exchange, &worded.facts),
            said: None,
        };
        // What the line has already given as its reason is not given again to "why?".
        let mut reasons = assessment.reasons.clone();
        reasons.drain(..usize::from(worded.gave_reason).min(reasons.len()));
        reasons.extend(
            assessment
                .proposal
                .iter()
                .filter(|_| proposes && assessment.order.is_some())
                .flat_map(|it| it.reasons.clone()),
        );
        if !chosen.why.is_empty() {
            reasons.insert(0, Reason::Moved(*game, *index));
        }
        // A chase can be answered before it is spoken, since the question has been heard already.
        exchange.answerable &= matches!(chosen.prompt, Prompt::After(wait) if wait > Time::ZERO);
        let order_given = exchange.subject.task.filter(|_| to_crew && exchange.trigger != Some(Trigger::CallOff));
        let is_worth_repeating = chosen.next.is_some() || !exchange.replying || relayed_to.is_some();
        let line = self.say(line, reasons, order_given, is_worth_repeating);
        exchange.line = Some(line);
        if std::mem::take(&mut exchange.overheard) && chosen.urgency.is_none() {
            self.note_remark(line, exchange);
        }
    }

    pub(super) fn act_for(&self, spec: &ActSpec, assessment: &Assessment, exchange: &Exchange) -> Act {
        let scenario = &self.scenario;
        let proposal =
            assessment.proposal.as_ref().map(|proposal| &proposal.order).filter(|_| spec.act == acts::PROPOSE);
        let mut act = match (&spec.topic, proposal.or(assessment.order.as_ref())) {
            (Some(topic), _) => Act::about(&spec.act, topic),
            (None, Some(order)) if exchange.subject.question.is_none() || proposal.is_some() => {
                Subject::of(order).to_act(&spec.act, scenario)
            }
            (None, _) => exchange.subject.to_act(&spec.act, scenario),
        };
        let about = spec.about.and_then(|party| self.party(party, exchange));
        act.slots.extend(about.map(|about| (acts::ABOUT.into(), vec![self.id(about)])));
        if let Some(spot) = spec.spot {
            let markers = [(acts::SIDE, spot.side), (acts::FRAME, spot.frame)];
            act.slots.extend(markers.into_iter().filter_map(|(slot, it)| Some((slot.into(), vec![it?.word().into()]))));
            act.slots.insert(acts::LANDMARK.into(), vec![self.id(spot.landmark)]);
        }
        let lacks_argument =
            [Feature::MissingCrew, Feature::MissingPlace].iter().any(|lack| assessment.features.contains(lack));
        if spec.act == acts::CLARIFY && lacks_argument && !assessment.features.contains(&Feature::Doubtful) {
            act.slots.insert(acts::TASK.into(), act.topic.iter().cloned().collect());
        }
        act
    }

    fn perform(&mut self, deed: Deed, assessment: &Assessment, exchange: &mut Exchange) {
        let partner = exchange.partner;
        match (deed, assessment.order.clone()) {
            (Deed::Commit, Some(order)) => {
                if exchange.flags.contains(&Feature::Correction) {
                    let mut replaced = self.crew_on(order.task);
                    replaced.retain(|who| !exchange.subject.crew.contains(who));
                    if !replaced.is_empty() {
                        self.call_off(order.task, &replaced, true);
                    }
                }
                if assessment.features.contains(&Feature::Refused) {
                    return;
                }
                self.commit(order, if exchange.trigger.is_some() { self.me } else { partner });
            }
            (Deed::Adopt, _) => {
                if let Some(proposal) = exchange.proposal.take() {
                    // Whoever runs the task picks its crew afresh, unless the partner named one.
                    let crew = exchange
                        .subject
                        .crew
                        .iter()
                        .copied()
                        .filter(|_| exchange.subject.task == Some(proposal.task))
                        .collect();
                    self.respond(partner, Subject { crew, ..Subject::of(&proposal) }, &[]);
                }
            }
            (Deed::Authorise | Deed::Overrule, _) => {
                let mut flags = exchange.flags.clone();
                flags.retain(|flag| *flag == Feature::Correction);
                flags.extend((deed == Deed::Overrule).then_some(Feature::Discussed));
                self.respond(partner, Subject { act: acts::ORDER.into(), ..exchange.subject.clone() }, &flags);
            }
            (Deed::Cancel | Deed::Forbid, Some(order)) => {
                if assessment.features.contains(&Feature::Underway) {
                    self.call_off(order.task, &order.crew, true);
                }
                self.shelve(order.task, if deed == Deed::Forbid { SHELVED_LONG } else { SHELVED_BRIEFLY });
            }
            (Deed::Cancel | Deed::Forbid, None) if self.placings_owed > 0 => {
                self.placings_owed = 0;
                self.intents.push(Intent::StopPlacing);
            }
            (Deed::Shelve, _) => {
                exchange.proposal.take().into_iter().for_each(|order| self.shelve(order.task, SHELVED_BRIEFLY))
            }
            (Deed::Point, order) => {
                let task = assessment.proposal.as_ref().map(|it| it.order.task).or(order.map(|order| order.task));
                self.intents.extend(task.and_then(|task| self.scenario.tasks[task].by_hand).map(Intent::Point));
            }
            (Deed::Put, _) => {
                self.intents.extend(exchange.subject.placing.map(|placing| Intent::Put { placing, asker: partner }))
            }
            (Deed::Repeat, _) => self.repeat(partner),
            (Deed::Believe, _) => {
                exchange.subject.facts.iter().for_each(|&fact| self.learn(fact, Source::Told(partner)))
            }
            (Deed::Trust, _) => self.trust(partner, 1.0),
            (Deed::Defer, _) => self.initiative.rest_until(self.now + LEFT_ALONE),
            (Deed::Flag, Some(order)) => {
                let (topic, task) = (self.scenario.tasks.id(order.task).clone(), &self.scenario.tasks[order.task]);
                let text = format!("Gave an order that was refused: {}", task.name);
                self.intents.push(Intent::Show(EventKind::Flag { who: self.id(partner), topic, text }));
            }
            (Deed::Relay, _) | (_, None) => {}
        }
    }
}
