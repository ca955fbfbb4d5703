//! Judges an order by what it would do to the mind's own plan.

mod advice;
mod harm;

use scenario::{Crew, EntityId, FactId, Feature, Literal, Pick, Share, TaskId, TaskStatus, Value};

use crate::crew::NoCrew;
use crate::exchange::Subject;
use crate::plan::{Plan, State};
use crate::reason::Reason;
use crate::{Mind, Order};

pub struct Judgement {
    pub verdict: Feature,
    pub order: Order,
    /// The strongest first, and then what lies behind it.
    pub reasons: Vec<Reason>,
}

impl Mind {
    pub(crate) fn state(&self) -> State {
        State {
            facts: self.scenario.facts.keys().map(|fact| self.supposed_value(fact)).collect(),
            tasks: self.beliefs.tasks().iter().map(|progress| (progress.status, progress.way)).collect(),
        }
    }

    pub(crate) fn supposes(&self, literal: Literal) -> bool {
        self.supposed_value(literal.fact) == Some(literal.value)
    }

    /// For planning, what the mind has had no word of is taken not to have happened.
    fn supposed_value(&self, fact: FactId) -> Option<u8> {
        self.beliefs.fact(fact).map(|belief| belief.value).or((self.scenario.facts[fact].start == [0]).then_some(0))
    }

    pub(crate) fn own_plan(&self) -> Plan {
        Plan::make(&self.scenario, &self.state(), &self.values, &self.values)
    }

    /// A plan for some facts alone.
    pub(crate) fn plan_for(&self, wanted: impl IntoIterator<Item = Literal>) -> Plan {
        self.plan_from(&self.state(), wanted)
    }

    pub(crate) fn plan_from(&self, state: &State, wanted: impl IntoIterator<Item = Literal>) -> Plan {
        let goals: Vec<Value> = wanted.into_iter().map(|wanted| Value { wanted, weight: 1.0 }).collect();
        Plan::make(&self.scenario, state, &goals, &self.values)
    }

    /// Judges the order on its merits, whoever gave it.
    pub(crate) fn weigh(&self, task: TaskId, subject: &Subject) -> Judgement {
        let (described, plan) = (&self.scenario.tasks[task], self.own_plan());
        let mut order = Order { task, way: 0, crew: Vec::new(), place: subject.place };
        let picked = self.pick_crew(task, &self.implied_crew(task, subject, &plan), subject.count);
        order.crew = picked.as_ref().ok().cloned().unwrap_or_default();
        order.way = subject.way.unwrap_or_else(|| self.fitting_way(&order));
        let way = &described.ways[order.way];
        let status = self.beliefs.task(task).status;
        let adds_hands = !order.crew.is_empty()
            && described.slot().is_some()
            && (!subject.crew.is_empty() || subject.count.is_some());
        let is_achieved = !way.achieves.is_empty() && way.achieves.iter().all(|&result| self.beliefs.holds(result));
        let unmet: Vec<Literal> = way.needs.iter().copied().filter(|&need| !self.supposes(need)).collect();
        let is_repeatable = way.effects().next().is_none();
        let is_manned = matches!(&picked, Ok(crew) if crew.is_empty()) && !self.crew_on(task).is_empty();
        let changes_way =
            status == TaskStatus::Ordered && self.beliefs.task(task).way != order.way && subject.way.is_some();
        let lack = self.plan_for(unmet.iter().copied()).blocked.first().map(|(_, lack)| *lack);
        if changes_way || (is_repeatable && is_manned) {
            order.crew = if subject.crew.is_empty() { self.crew_on(task) } else { subject.crew.clone() };
        }
        let in_hand = !adds_hands && !changes_way && !is_repeatable && !matches!(picked, Err(NoCrew::Unnamed));
        let (verdict, reasons) = if (is_achieved && in_hand) || self.has_nobody_to_fetch(task, subject) {
            (Feature::AlreadyDone, self.purpose(&plan, task))
        } else if status.is_underway() && in_hand && (is_manned || order.crew.is_empty() || !described.parts.is_empty())
        {
            (Feature::Underway, self.purpose(&plan, task))
        } else if let Some(lack) = lack {
            (Feature::Impossible, vec![Reason::Lacks(lack)])
        } else if matches!(picked, Err(NoCrew::Unnamed)) {
            (Feature::MissingCrew, Vec::new())
        } else if matches!(picked, Err(NoCrew::TooFew)) {
            (Feature::Shorthanded, vec![Reason::Shorthanded])
        } else if described.needs_place && order.place.is_none() {
            (Feature::MissingPlace, Vec::new())
        } else if let Some(reasons) = self.harm(&order, &plan).filter(|it| !self.comes_after(it, &unmet)) {
            (Feature::Harmful, reasons)
        } else if let Some(&need) = unmet.first() {
            (Feature::Waiting, [vec![Reason::Needs(need)], self.purpose(&plan, task)].concat())
        } else if let Some(first) = self.skipped(task) {
            let verdict = if described.after.contains(&first) { Feature::Waiting } else { Feature::Premature };
            (verdict, [vec![Reason::Precedes { first, then: task }], self.purpose(&plan, first)].concat())
        } else {
            (Feature::Fine, self.purpose(&plan, task))
        };
        Judgement { verdict, order, reasons }
    }

    /// An order does not stop the very task that it has to wait for.
    fn comes_after(&self, harm: &[Reason], unmet: &[Literal]) -> bool {
        let Some(&Reason::Abandons { task, .. }) = harm.first() else { return false };
        let busy = &self.scenario.tasks[task];
        busy.slot().is_none() && busy.ways.iter().flat_map(|way| &way.achieves).any(|result| unmet.contains(result))
    }

    /// Whether the task is for those who are away, and all who are meant are here and idle.
    fn has_nobody_to_fetch(&self, task: TaskId, subject: &Subject) -> bool {
        let is_here = |&who: &EntityId| self.beliefs.is_present(who) && self.beliefs.jobs(who).next().is_none();
        let meant = if subject.crew.is_empty() { self.scenario.candidates(task) } else { subject.crew.clone() };
        matches!(self.scenario.tasks[task].crew, Crew::Picked { pick: Pick::Away, .. }) && meant.iter().all(is_here)
    }

    /// An order that names nobody means everyone if that is its way, or if it is just what the mind would do now.
    fn implied_crew(&self, task: TaskId, subject: &Subject, plan: &Plan) -> Vec<EntityId> {
        let takes_all = |way: usize| self.scenario.tasks[task].ways[way].share == Share::All;
        let crew = self.scenario.candidates(task);
        let is_own_step = |way: usize| self.harm(&Order { task, way, crew: crew.clone(), place: None }, plan).is_none();
        let means_all = subject.crew.is_empty()
            && subject.count.is_none()
            && subject.way.map_or_else(
                || plan.step(task).is_some_and(|step| takes_all(step.way) && is_own_step(step.way)),
                takes_all,
            );
        if means_all { crew } else { subject.crew.clone() }
    }

    fn fitting_way(&self, order: &Order) -> usize {
        let takes_all = order.crew.len() + self.crew_on(order.task).len() >= self.scenario.candidates(order.task).len();
        let fits = |way: &scenario::Way| {
            way.when.holds(self) && (way.share == Share::Any || (way.share == Share::All) == takes_all)
        };
        let ways = &self.scenario.tasks[order.task].ways;
        ways.iter().position(fits).unwrap_or(ways.len() - 1)
    }

    /// A task that should come first, is not in hand, and still can be done.
    pub(crate) fn skipped(&self, task: TaskId) -> Option<TaskId> {
        let described = &self.scenario.tasks[task];
        let status = |earlier: TaskId| self.beliefs.task(earlier).status;
        let is_met = |earlier: TaskId| {
            let results = &self.scenario.tasks[earlier].ways[0].achieves;
            if results.is_empty() {
                status(earlier) == TaskStatus::Done
            } else {
                results.iter().all(|&result| self.beliefs.holds(result))
            }
        };
        let required = described.after.iter().find(|&&earlier| !is_met(earlier));
        required
            .or_else(|| {
                described.better_after.iter().find(|&&earlier| !is_met(earlier) && !status(earlier).is_underway())
            })
            .copied()
    }
}
