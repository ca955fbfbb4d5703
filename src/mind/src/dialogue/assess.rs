//! Works out the features of an exchange that the games' moves test.

use language::acts;
use protocol::Time;
use scenario::{AnswerSource, Crew, EntityId, EntityKind, Feature, Move, TaskId, TaskStatus, Trigger, Value};

use super::answer::Found;
use crate::crew::root;
use crate::exchange::Exchange;
use crate::reason::Reason;
use crate::weigh::Judgement;
use crate::{Mind, Order};

/// How long an objection is remembered, so that repeating the order overrules it.
const OBJECTION_LASTS: Time = Time::from_secs(120);

const DISLIKED_FROM: f32 = -0.5;

#[derive(Default)]
pub struct Assessment {
    pub features: Vec<Feature>,
    /// The subject's task, with its arguments settled as far as they can be.
    pub order: Option<Order>,
    pub reasons: Vec<Reason>,
    pub proposal: Option<Judgement>,
    /// What the plan is waiting on.
    pub awaited: Option<TaskId>,
    pub answer: Option<Found>,
    /// Who should have the order or question.
    pub redirect: Option<EntityId>,
}

impl Assessment {
    fn note(&mut self, feature: Feature, is_so: bool) {
        self.features.extend(is_so.then_some(feature));
    }

    pub fn suits(&self, it: &Move) -> bool {
        it.features.iter().all(|(feature, wanted)| self.features.contains(feature) == *wanted)
    }
}

impl Mind {
    pub(super) fn assess(&self, exchange: &Exchange) -> Assessment {
        let subject = &exchange.subject;
        let mut found = Assessment { features: exchange.flags.clone(), ..Assessment::default() };
        found.note(Feature::Radio, self.needs_radio(exchange.partner));
        found.note(Feature::Disliked, self.affect.regard(exchange.partner) <= DISLIKED_FROM);
        found.note(Feature::Outsider, self.role().outsider);
        found.features.extend(self.company_features(exchange));
        let source = subject.question.map(|question| self.scenario.questions[question].source);
        match (exchange.trigger, subject.task) {
            _ if source == Some(AnswerSource::Plan) || exchange.trigger == Some(Trigger::Stuck) => {
                self.assess_plan(&mut found)
            }
            _ if source.is_some() => self.assess_question(exchange, &mut found),
            (None, _) if subject.act == acts::CANCEL || subject.act == acts::FORBID => {
                self.assess_cancel(exchange, &mut found)
            }
            (None | Some(Trigger::Ready | Trigger::Observed), Some(task)) => {
                self.assess_order(task, exchange, &mut found)
            }
            (Some(trigger), task) => {
                let (way, crew) = (subject.way.unwrap_or(0), subject.crew.clone());
                found.order = task.map(|task| Order { task, way, crew, place: subject.place });
                found.reasons = subject.reason.into_iter().collect();
                found.reasons.extend(
                    task.filter(|_| subject.reason.is_none())
                        .into_iter()
                        .flat_map(|task| self.purpose(&self.own_plan(), task)),
                );
                found.reasons.extend(subject.facts.first().and_then(|fact| self.grounds(fact.fact)));
                if matches!(trigger, Trigger::Threat | Trigger::News) {
                    found.proposal = self.advice(&self.own_plan());
                    found.note(Feature::Known, found.proposal.is_some());
                }
            }
            (None, None) if subject.act == acts::REPEAT => found.note(Feature::Known, self.voice.last_line().is_some()),
            (None, None) => found.note(Feature::Known, !subject.facts.is_empty()),
        }
        found.note(Feature::Disputed, subject.facts.iter().any(|&claim| self.disputes(claim)));
        if exchange.proposal.is_some() && !found.features.contains(&Feature::Known) {
            found.features.push(Feature::Known);
        }
        found
    }

    pub(super) fn needs_radio(&self, partner: EntityId) -> bool {
        let is_off_scene =
            |who| self.scenario.entities[who].kind == EntityKind::Station || !self.beliefs.is_present(who);
        is_off_scene(self.me) || is_off_scene(partner)
    }

    fn is_mine(&self, task: TaskId) -> bool {
        let described = &self.scenario.tasks[task];
        described.responsible == self.me || matches!(described.crew, Crew::Fixed(who) if who == self.me)
    }

    fn assess_order(&self, task: TaskId, exchange: &Exchange, found: &mut Assessment) {
        let (described, subject) = (&self.scenario.tasks[task], &exchange.subject);
        let is_own_idea = exchange.trigger.is_some();
        let is_delegated = self.is_put_on(task) && described.responsible == exchange.partner;
        let refusal = match () {
            () if is_delegated => Some(Feature::Delegated),
            () if !described.refusal.is_empty() && !is_own_idea && !self.role().outsider => Some(Feature::Refused),
            () if !described.authority.contains(&exchange.partner) && !is_own_idea => Some(Feature::NoAuthority),
            () if !self.is_mine(task) => Some(Feature::NotMine),
            () => None,
        };
        if let Some(verdict) = refusal {
            found.note(
                Feature::InCharge,
                described.authority.contains(&self.me) && described.responsible == exchange.partner,
            );
            found.features.push(verdict);
            found.note(Feature::Team, described.parent.is_some());
            found.redirect = Some(described.responsible);
            found.order =
                Some(Order { task, way: subject.way.unwrap_or(0), crew: subject.crew.clone(), place: subject.place });
            found.reasons.extend((!described.why.is_empty()).then_some(Reason::Explained(task)));
            return;
        }
        let judgement = self.weigh(task, subject);
        let is_pointless = judgement.verdict == Feature::Fine && self.own_plan().step(task).is_none();
        let was_objected_to = |&(objected, way, at): &(TaskId, usize, Time)| {
            objected == task && way == judgement.order.way && self.now - at < OBJECTION_LASTS
        };
        found.note(Feature::Discussed, self.discourse.objected.iter().any(was_objected_to));
        found.note(Feature::Pointless, is_pointless);
        found.note(Feature::Drastic, described.drastic);
        found.note(Feature::Team, judgement.order.crew.len() > 1);
        // Once something has been proposed, only that can be accepted.
        if exchange.state == Move::START || exchange.line.is_none() && exchange.proposal.is_none() && exchange.replying
        {
            found.proposal = self.alternative(&judgement);
        }
        found.note(Feature::Known, found.proposal.is_some());
        found.features.push(judgement.verdict);
        found.reasons = judgement.reasons;
        if found.reasons.is_empty() && !is_own_idea {
            found.reasons.push(Reason::OrderedBy(exchange.partner));
        }
        found.order = Some(judgement.order);
    }

    fn assess_cancel(&self, exchange: &Exchange, found: &mut Assessment) {
        let subject = &exchange.subject;
        if subject.task.is_none() && self.placings_owed > 0 {
            return found.features.push(Feature::Underway);
        }
        let job_of = |&who: &EntityId| self.beliefs.jobs(who).next().map(|(job, _)| root(&self.scenario, job));
        let Some(task) = subject.task.or(subject.crew.first().map_or(self.latest_duty(), job_of)) else { return };
        let (described, progress) = (&self.scenario.tasks[task], self.beliefs.task(task));
        let crew = self.crew_on(task);
        let names_them = subject.crew.is_empty() || subject.crew.iter().any(|who| crew.contains(who));
        found.features.extend([
            Feature::Known,
            match () {
                () if described.responsible == exchange.partner => Feature::Delegated,
                () if !described.refusal.is_empty() && !self.role().outsider => Feature::Refused,
                () if !described.authority.contains(&exchange.partner) => Feature::NoAuthority,
                () if !self.is_mine(task) => Feature::NotMine,
                () if (progress.status.is_underway() || !crew.is_empty()) && names_them => Feature::Underway,
                () if progress.status == TaskStatus::Done
                    && !described.ways[progress.way].achieves.is_empty()
                    && names_them =>
                {
                    Feature::AlreadyDone
                }
                () => Feature::Fine,
            },
        ]);
        found.redirect = Some(described.responsible);
        found.reasons = vec![Reason::OrderedBy(exchange.partner)];
        found.order = Some(Order { task, way: progress.way, crew: subject.crew.clone(), place: None });
    }

    /// What to do next; or else what is awaited; or else what stands in the way.
    fn assess_plan(&self, found: &mut Assessment) {
        let plan = self.own_plan();
        found.proposal = self.advice(&plan);
        if let Some(proposal) = &found.proposal {
            found.reasons = proposal.reasons.clone();
            return found.features.push(Feature::Known);
        }
        let is_pending = |task: TaskId| {
            self.beliefs.task(task).status.is_underway()
                || !self.scenario.tasks[task].authority.contains(&self.scenario.lead)
        };
        found.awaited = plan.steps.iter().map(|step| step.task).find(|&task| is_pending(task));
        let heaviest = plan.blocked.iter().max_by(|a, b| a.0.weight.total_cmp(&b.0.weight));
        let is_outweighed =
            |goal: &Value| self.values.iter().any(|met| met.weight > goal.weight && self.beliefs.holds(met.wanted));
        let stuck = plan.steps.iter().find(|step| !self.is_shelved(step.task));
        if let Some(awaited) = found.awaited {
            found.features.push(Feature::Waiting);
            found.reasons = self.purpose(&plan, awaited);
        } else if let Some(step) = stuck {
            let judgement =
                self.weigh(step.task, &crate::exchange::Subject { way: Some(step.way), ..Default::default() });
            found.features.push(Feature::Impossible);
            (found.reasons, found.order) = (judgement.reasons, Some(judgement.order));
        } else if let Some((goal, lack)) = heaviest.filter(|(goal, _)| plan.steps.is_empty() && !is_outweighed(goal)) {
            found.features.push(Feature::Pointless);
            found.reasons = vec![Reason::Lacks(*lack), Reason::Wants(goal.wanted)];
        } else {
            found.note(Feature::AlreadyDone, plan.steps.is_empty() && !self.values.is_empty());
        }
    }

    fn assess_question(&self, exchange: &Exchange, found: &mut Assessment) {
        let subject = &exchange.subject;
        found.answer = self.find_answer(subject);
        found.note(Feature::Known, found.answer.is_some());
        found.reasons = found.answer.as_ref().map(|answer| self.reasons_for(answer)).unwrap_or_default();
        let expert = subject.question.and_then(|question| self.scenario.questions[question].answered_by);
        found.redirect =
            expert.filter(|&expert| expert != self.me && expert != exchange.partner && self.beliefs.is_present(expert));
        found.note(Feature::NotMine, found.answer.is_none() && found.redirect.is_some() && !subject.relayed);
    }
}
