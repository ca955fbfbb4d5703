//! Handing a task out to its crew.

use crate::crew::leaves;
use crate::exchange::Subject;
use crate::reason::Reason;
use crate::{Hand, Intent, Mind, Order};
use protocol::Time;
use scenario::{Crew, EntityId, Feature, TaskId, TaskStatus, Trigger};

/// How long a crew has to move off before it is told again.
const PATIENCE: Time = Time::from_secs(12);
const MOVING_OFF: Time = Time::from_secs(1);
const MOST_TELLINGS: usize = 4;

impl Mind {
    pub(super) fn assign(&mut self, order: &Order, authorised_by: EntityId) {
        self.intents.push(Intent::Assign { order: order.clone(), authorised_by });
        let scenario = self.scenario.clone();
        if scenario.tasks[order.task].parts.is_empty() {
            return;
        }
        let (mut spare, mut shared) = (order.crew.clone(), order.crew.iter().copied().cycle());
        let vacant: Vec<TaskId> =
            leaves(&scenario, order.task).into_iter().filter(|&part| self.beliefs.task(part).crew.is_empty()).collect();
        let preferred = |part: TaskId| match scenario.tasks[part].crew {
            Crew::Picked { prefer, .. } => prefer.filter(|who| order.crew.contains(who)),
            Crew::Fixed(who) => Some(who),
        };
        spare.retain(|&who| vacant.iter().all(|&part| preferred(part) != Some(who)));
        for &part in &vacant {
            // Where every part has to be done, one crew takes several in turn.
            let must_be_done = scenario.tasks[order.task].kept_by == 0;
            let who = preferred(part).or_else(|| spare.pop()).or_else(|| shared.next().filter(|_| must_be_done));
            let order = who.map(|who| Order { task: part, way: 0, crew: vec![who], place: order.place });
            self.intents.extend(order.map(|order| Intent::Assign { order, authorised_by }));
        }
    }

    /// Gives the next order that is due. A crew that moves off has understood; one that does not is told again.
    pub(super) fn hand_out(&mut self, index: usize) -> bool {
        let task = self.duties[index].order.task;
        let is_team = !self.scenario.tasks[task].parts.is_empty();
        // One round of orders is finished before the next is begun.
        let is_mid_round = |earlier: &super::Duty| {
            earlier.mustered
                && !earlier.dismissed
                && earlier.told.last().is_some_and(|(_, at)| self.now < *at + MOVING_OFF)
        };
        if self.voice.is_busy() || self.duties[..index].iter().any(is_mid_round) || self.waits_its_turn(index) {
            return true;
        }
        let unbegun =
            |part: TaskId| self.beliefs.task(part).crew.iter().filter(|hand| !hand.begun).copied().collect::<Vec<_>>();
        let is_due = |&part: &TaskId| {
            let is_busy = |hand: &Hand| {
                self.beliefs.jobs(hand.who).any(|(other, at)| {
                    at.begun && !at.posted && is_team && crate::crew::root(&self.scenario, other) == task
                })
            };
            let earlier = &self.scenario.tasks[part].after;
            earlier.iter().all(|&earlier| self.beliefs.task(earlier).status == TaskStatus::Done)
                && unbegun(part).iter().any(|hand| !is_busy(hand))
        };
        let due: Vec<TaskId> = leaves(&self.scenario, task).into_iter().filter(is_due).collect();
        let everyone: Vec<EntityId> = self.crew_on(task).into_iter().filter(|&who| who != self.me).collect();
        let next = due.first().map(|&part| (part, unbegun(part)));
        let duty = &mut self.duties[index];
        let gathering = Subject { task: Some(task), crew: everyone.clone(), ..Subject::default() };
        let Some((part, hands)) = next else {
            if duty.mustered && !std::mem::replace(&mut duty.dismissed, true) && !everyone.is_empty() {
                self.prompt(Trigger::Dismiss, everyone[0], gathering, &[]);
            }
            return true;
        };
        if is_team && everyone.len() > 1 && !std::mem::replace(&mut duty.mustered, true) {
            self.prompt(Trigger::Muster, everyone[0], gathering, &[]);
            return true;
        }
        let tellings = duty.told.iter().filter(|(told, _)| *told == part);
        let (count, last) = (tellings.clone().count(), tellings.map(|(_, at)| *at).max());
        if last.is_some_and(|last| self.now - last < PATIENCE) {
            return true;
        }
        if count >= MOST_TELLINGS {
            return self.give_up(index, Reason::Shorthanded);
        }
        duty.told.push((part, self.now));
        if hands.iter().any(|hand| hand.who == self.me) {
            self.begin(part);
        } else {
            let crew: Vec<EntityId> = hands.iter().map(|hand| hand.who).collect();
            let way = Some(self.beliefs.task(part).way);
            let subject = Subject { task: Some(part), way, crew, place: hands[0].place, ..Subject::default() };
            let flags = [(is_team, Feature::Team), (count > 0, Feature::Again)];
            let flags: Vec<Feature> = flags.into_iter().filter_map(|(is_so, flag)| is_so.then_some(flag)).collect();
            self.prompt(Trigger::Delegate, hands[0].who, subject, &flags);
        }
        true
    }

    /// Orders that waited for the same person are done in turn. Only a newer order takes someone off a task.
    fn waits_its_turn(&self, index: usize) -> bool {
        let (duty, tasks) = (&self.duties[index], &self.scenario.tasks);
        let doer = |task: TaskId| match tasks[task].crew {
            Crew::Fixed(who) if tasks[task].parts.is_empty() && !tasks[task].keeps_post => Some(who),
            _ => None,
        };
        let goes_first = |other: &super::Duty| {
            let progress = self.beliefs.task(other.order.task);
            other.order.task != duty.order.task
                && doer(other.order.task) == doer(duty.order.task)
                && other.told.first().is_some_and(|(_, at)| *at > duty.since)
                && progress.status.is_underway()
                && progress.crew.iter().all(|hand| !hand.posted)
        };
        doer(duty.order.task).is_some() && duty.told.is_empty() && self.duties.iter().any(goes_first)
    }

    /// The crew's time to move off counts from when it heard the order, however long that waited for the floor.
    pub(crate) fn note_telling(&mut self, part: TaskId) {
        let latest = self.duties.iter_mut().filter_map(|duty| duty.told.iter_mut().rfind(|(told, _)| *told == part));
        latest.for_each(|(_, at)| *at = self.now);
    }

    /// An order that was cut off is given again as soon as there is a chance.
    pub(crate) fn forget_telling(&mut self, part: TaskId) {
        self.duties.iter_mut().for_each(|duty| duty.told.retain(|(told, _)| *told != part));
    }
}
