//! When a mind speaks or acts without being asked.

use protocol::Time;
use scenario::{EntityId, FactId, Feature, Literal, TaskId, Trigger};

use crate::exchange::Subject;
use crate::{LineId, Mind, Order, Progress};

/// How long a refused proposal is not made again.
pub const SHELVED_BRIEFLY: Time = Time::from_secs(45);
pub const SHELVED_LONG: Time = Time::from_secs(180);
/// After any talk that the trainee or the mind had a part in, this much passes before a hint.
const LEAVE_ROOM: Time = Time::from_secs(10);
const HURRIED_BY: Time = Time::from_secs(8);
const LOOK_AGAIN_AFTER: Time = Time::from_secs(8);

#[derive(Clone, Default)]
pub struct Initiative {
    /// Whether any belief has changed since the plan was last looked at.
    pub has_news: bool,
    wants_to_act: bool,
    untold: Vec<FactId>,
    /// When the trainee last did something, or was prompted.
    idle_since: Time,
    /// No hint is given before this.
    quiet_until: Time,
    hints_given: u32,
    /// The lines of the last hint, and of the last step announced unbidden.
    hint: Option<LineId>,
    pub announcement: Option<LineId>,
    shelved: Vec<(TaskId, Time)>,
}

impl Initiative {
    pub fn reconsider(&mut self) {
        self.has_news = true;
        self.wants_to_act = true;
    }

    /// Puts off the next hint as if the trainee had been active at this time.
    pub fn rest_until(&mut self, time: Time) {
        self.idle_since = self.idle_since.max(time);
    }

    /// Brings the next hint forward.
    pub fn hurry(&mut self) {
        self.idle_since = self.idle_since - HURRIED_BY;
    }

    pub fn untold(&self) -> &[FactId] {
        &self.untold
    }

    /// The trainee has been told, by anyone.
    pub fn count_as_told(&mut self, fact: FactId) {
        self.untold.retain(|untold| *untold != fact);
    }
}

impl Mind {
    pub(crate) fn notice_change(&mut self, literal: Literal) {
        self.reconsider();
        let is_news = self.now > Time::ZERO && self.role().reports.contains(&literal.fact);
        if is_news && !self.initiative.untold.contains(&literal.fact) {
            self.initiative.untold.push(literal.fact);
        }
    }

    /// Someone has been given an order. The mind speaks up if that costs it something.
    pub(crate) fn notice_order(&mut self, progress: &Progress) {
        let task = &self.scenario.tasks[progress.task];
        if task.parent.is_some() || !task.authority.contains(&self.scenario.lead) {
            return;
        }
        self.initiative.hints_given = 0;
        self.initiative.rest_until(self.now);
        let crew: Vec<EntityId> = progress.crew.iter().map(|hand| hand.who).collect();
        let is_own = task.responsible == self.me || crew.contains(&self.me);
        if is_own || self.values.is_empty() || self.played {
            return;
        }
        let order = Order { task: progress.task, way: progress.way, crew, place: None };
        if let Some(reasons) = self.harm(&order, &self.own_plan()) {
            let subject = Subject { reason: reasons.first().copied(), ..Subject::of(&order) };
            self.prompt(Trigger::Threat, self.scenario.lead, subject, &[]);
        }
    }

    pub(crate) fn observe(&mut self, who: EntityId, task: TaskId) {
        self.initiative.hints_given = 0;
        self.initiative.rest_until(self.now);
        if self.scenario.tasks[task].responsible == self.me {
            self.drop_proposals(who);
            self.drop_unspoken_hints();
            self.prompt(Trigger::Observed, who, Subject { task: Some(task), ..Subject::default() }, &[]);
        }
    }

    /// From 0, growing with each hint that is ignored and as the next one nears.
    pub(crate) fn impatience(&self) -> f32 {
        let Some(patience) = self.role().hints_after.filter(|_| self.initiative.hints_given > 0) else { return 0.0 };
        let waited = ((self.now - self.initiative.idle_since).seconds() / patience.seconds().max(1.0)).min(1.0);
        (self.initiative.hints_given as f32 + waited as f32) / 4.0
    }

    pub(crate) fn leave_room(&mut self) {
        self.initiative.quiet_until = self.now + LEAVE_ROOM;
    }

    /// A hint that has not been spoken yet is overtaken by whatever else is said.
    pub(crate) fn drop_unspoken_hints(&mut self) {
        let hint = self.initiative.hint.take();
        self.withdraw(hint);
    }

    pub(crate) fn shelve(&mut self, task: TaskId, length: Time) {
        self.unshelve(task);
        self.initiative.shelved.push((task, self.now + length));
    }

    pub(crate) fn unshelve(&mut self, task: TaskId) {
        self.initiative.shelved.retain(|(shelved, _)| *shelved != task);
    }

    pub(crate) fn is_shelved(&self, task: TaskId) -> bool {
        self.initiative.shelved.iter().any(|&(shelved, until)| shelved == task && self.now < until)
    }

    pub(crate) fn take_initiative(&mut self) {
        self.initiative.has_news = false;
        if self.voice.is_busy() {
            return;
        }
        if let Some(fact) = (!self.initiative.untold.is_empty()).then(|| self.initiative.untold.remove(0)) {
            let facts =
                self.beliefs.fact(fact).map(|belief| Literal { fact, value: belief.value }).into_iter().collect();
            self.prompt(Trigger::News, self.scenario.lead, Subject { facts, ..Subject::default() }, &[]);
            return;
        }
        self.act_unbidden();
        self.hint();
    }

    fn act_unbidden(&mut self) {
        if !self.initiative.wants_to_act || self.values.is_empty() || self.has_unfinished_duty() {
            return;
        }
        if !self.role().acts_when.holds(self)
            || self.is_awaiting(self.scenario.lead) && self.beliefs.is_present(self.me)
        {
            return;
        }
        self.initiative.wants_to_act = false;
        let is_own = |task: TaskId| {
            let described = &self.scenario.tasks[task];
            described.responsible == self.me && described.authority.contains(&self.me) && !self.is_shelved(task)
        };
        if let Some(judgement) = self.first_sound_step(&self.own_plan(), is_own) {
            self.prompt(Trigger::Ready, self.scenario.lead, Subject::of(&judgement.order), &[]);
            self.initiative.announcement = self.voice.newest_pending();
            // If the move comes to nothing, as when its line is cut off, the step is tried again.
            self.initiative.wants_to_act = self.voice.is_busy();
        }
    }

    fn hint(&mut self) {
        let Some(patience) = self.role().hints_after else { return };
        let given = self.initiative.hints_given;
        // Once the plainest hint has been given, it is repeated less often.
        let wait = if given > 3 { patience + patience } else { patience };
        if self.now < self.initiative.quiet_until.max(self.initiative.idle_since + wait) {
            return;
        }
        let may_hint = self.role().hints_when.holds(self) && !self.is_awaiting(self.scenario.lead);
        if !may_hint || self.advice(&self.own_plan()).is_none() {
            self.initiative.quiet_until = self.now + LOOK_AGAIN_AFTER;
            return;
        }
        let flags = [Feature::Again, Feature::YetAgain];
        self.initiative.hints_given += 1;
        self.initiative.rest_until(self.now);
        self.prompt(Trigger::Stuck, self.scenario.lead, Subject::default(), &flags[..given.min(2) as usize]);
        self.initiative.hint = self.voice.newest_pending();
    }
}
