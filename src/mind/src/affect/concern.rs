//! Follows the fate of everything that a mind cares about, and reacts to each turn in it.

use protocol::Time;
use scenario::{Emotion, EntityId, Literal, Strategy, TaskId, TaskStatus};

use super::{Feeling, Occasion, Stake};
use crate::Mind;
use crate::plan::Plan;

/// What a goal is believed to need matters this much, beside the goal itself.
const NEED_S_SHARE: f32 = 0.8;
/// The chance that a step succeeds, once it is in hand and before.
const IN_HAND: f32 = 0.99;
const STILL_TO_ORDER: f32 = 0.92;
const BROKEN_PROMISE_COSTS: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Held,
    /// Not so yet, with the plan's chance of making it so.
    Open(f32),
    Lost,
    /// Lost to a step of the mind's own plan, and so not minded.
    Spent,
}

#[derive(Clone)]
pub struct Concern {
    pub wanted: Literal,
    pub weight: f32,
    /// The goal that is believed to need this.
    pub serves: Option<Literal>,
    pub fate: Fate,
    /// When its fate last changed, or its plan moved on.
    pub since: Time,
    pub occasion: Occasion,
    pub person: EntityId,
    /// Whether that person is to blame for its loss, and how much of the blame has not been worked off.
    pub blame: f32,
    /// The steps of its plan.
    pub steps: Vec<TaskId>,
    /// Likelihood that comes of coping or reassurance and not of the plan, with when it was given.
    pub comfort: (f32, Time),
    pub promised_by: Option<EntityId>,
    /// Whose promise was broken when it was last lost.
    pub let_down_by: Option<EntityId>,
    /// Every strategy that has been used on it.
    pub tried: Vec<Strategy>,
    pub coped_at: Option<Time>,
}

impl Concern {
    pub fn culprit(&self) -> Option<EntityId> {
        (self.fate == Fate::Lost && self.blame > 0.0).then_some(self.person)
    }

    pub fn feeling(&self, emotion: Emotion, intensity: f32) -> Feeling {
        Feeling {
            emotion,
            intensity,
            stake: Stake::Goal(self.wanted),
            occasion: self.occasion.clone(),
            person: self.person,
        }
    }
}

/// Talk of a task that would cost something.
#[derive(Clone)]
pub struct Threat {
    pub task: TaskId,
    pub to: Literal,
    pub likelihood: f32,
    pub by: EntityId,
    pub since: Time,
}

impl Mind {
    pub(super) fn review_concerns(&mut self) {
        let goals = self.values.iter().map(|value| (value.wanted, value.weight, None));
        let needs = self.role().relies_on.iter().filter_map(|&(goal, need)| {
            let value = self.values.iter().find(|value| value.wanted == goal && !self.supposes(goal))?;
            Some((need, value.weight * NEED_S_SHARE, Some(goal)))
        });
        let cared_for: Vec<(Literal, f32, Option<Literal>)> = goals.chain(needs).collect();
        let intended: Vec<TaskId> = self.affect.concerns.iter().flat_map(|concern| concern.steps.clone()).collect();
        let mut old = std::mem::take(&mut self.affect.concerns);
        for (wanted, weight, serves) in cared_for {
            let known = old.iter().position(|concern| concern.wanted == wanted).map(|index| old.remove(index));
            let is_new = known.is_none();
            let mut concern = known.unwrap_or_else(|| self.new_concern(wanted, serves));
            concern.weight = weight;
            self.review(&mut concern, is_new, &intended);
            self.affect.concerns.push(concern);
        }
    }

    fn new_concern(&self, wanted: Literal, serves: Option<Literal>) -> Concern {
        Concern {
            wanted,
            weight: 0.0,
            serves,
            fate: Fate::Held,
            since: self.now,
            occasion: Occasion::Fact(wanted),
            person: self.me,
            blame: 0.0,
            steps: Vec::new(),
            comfort: (0.0, self.now),
            promised_by: None,
            let_down_by: None,
            tried: Vec::new(),
            coped_at: None,
        }
    }

    fn review(&mut self, concern: &mut Concern, is_new: bool, intended: &[TaskId]) {
        let was = concern.fate;
        if self.supposes(concern.wanted) {
            if was != Fate::Held {
                self.gain(concern);
            }
            concern.steps.clear();
            return;
        }
        let plan = self.plan_for([concern.wanted]);
        match plan.blocked.first() {
            Some(_) if matches!(was, Fate::Lost | Fate::Spent) => {}
            Some(&(_, lack)) => self.lose(concern, lack, is_new, intended),
            None => self.weigh_prospects(concern, &plan),
        }
    }

    fn weigh_prospects(&self, concern: &mut Concern, plan: &Plan) {
        // What needs nobody's leave is as good as in hand.
        let is_own = |task: &scenario::Task| task.responsible == self.me && task.authority.contains(&self.me);
        let is_in_hand =
            |task: TaskId| self.beliefs.task(task).status.is_underway() || is_own(&self.scenario.tasks[task]);
        let steps = || plan.steps.iter().filter(|step| step.goal.weight > 0.0).map(|step| step.task);
        let fate = Fate::Open(steps().map(|task| if is_in_hand(task) { IN_HAND } else { STILL_TO_ORDER }).product());
        if std::mem::replace(&mut concern.fate, fate) != fate {
            concern.since = self.now;
        }
        concern.steps = plan.steps.iter().map(|step| step.task).collect();
        if let Some(next) = steps().find(|&task| !is_in_hand(task)).or(steps().next()) {
            let occasion = if is_in_hand(next) { Occasion::Task(next) } else { Occasion::Awaited(next) };
            (concern.occasion, concern.person) = (occasion, self.scenario.tasks[next].authority[0]);
        }
    }

    fn gain(&mut self, concern: &mut Concern) {
        let dread = match concern.fate {
            Fate::Open(likelihood) => 1.0 - likelihood,
            _ => 1.0,
        };
        let means = self.task_that_brings(|change| change == concern.wanted, TaskStatus::Done);
        (concern.occasion, concern.person) = match means {
            Some(task) => (Occasion::Task(task), self.scenario.tasks[task].authority[0]),
            None => (Occasion::Fact(concern.wanted), concern.person),
        };
        (concern.fate, concern.since, concern.blame) = (Fate::Held, self.now, 0.0);
        self.stir(concern.feeling(Emotion::Joy, concern.weight * 0.8), 30.0);
        self.stir(concern.feeling(Emotion::Relief, concern.weight * dread.max(0.5)), 15.0);
        let helper = concern.promised_by.take().map(|who| (who, 0.4)).or(means.map(|_| (concern.person, 0.15)));
        if let Some((helper, credit)) = helper.filter(|(helper, _)| *helper != self.me) {
            self.affect.shift_regard(helper, credit * concern.weight);
            self.stir(Feeling { person: helper, ..concern.feeling(Emotion::Gratitude, concern.weight * 0.5) }, 30.0);
        }
    }

    /// The blame goes to whoever ordered the task that did it, or else to whoever failed to order one that was needed.
    fn lose(&mut self, concern: &mut Concern, lack: Literal, is_new: bool, intended: &[TaskId]) {
        let scenario = self.scenario.clone();
        let means = self.task_that_brings(|change| change.contradicts(lack), TaskStatus::Started);
        let was = std::mem::replace(&mut concern.fate, Fate::Lost);
        (concern.since, concern.steps, concern.coped_at) = (self.now, Vec::new(), None);
        concern.comfort.0 = 0.0;
        concern.tried.clear();
        let is_outweighed =
            self.values.iter().any(|value| value.weight >= concern.weight && value.wanted != concern.wanted);
        if means.is_some_and(|task| intended.contains(&task)) && concern.serves.is_none() && is_outweighed {
            concern.fate = Fate::Spent;
            return;
        }
        let culprit = match (means, &concern.occasion) {
            _ if is_new => scenario.facts[lack.fact].caused_by.first().copied(),
            (Some(task), _) => Some(scenario.tasks[task].authority[0]),
            (None, Occasion::Awaited(_)) if was != Fate::Held => Some(concern.person),
            (None, _) => concern.promised_by,
        };
        let as_it_is = self.beliefs.fact(lack.fact).map_or(lack, |belief| Literal { value: belief.value, ..lack });
        concern.occasion = means.map_or(Occasion::Fact(as_it_is), Occasion::Task);
        concern.person = culprit
            .or(self.beliefs.fact(lack.fact).and_then(|belief| belief.source.teller()))
            .unwrap_or(concern.person);
        concern.blame = if culprit.is_some() { 0.8 } else { 0.0 };
        if let Fate::Open(likelihood) = was {
            self.stir(concern.feeling(Emotion::Disappointment, concern.weight * likelihood), 30.0);
        }
        if let Some(culprit) = culprit.filter(|&culprit| culprit != self.me && !is_new) {
            self.affect.shift_regard(culprit, -0.4 * concern.weight);
        }
        concern.let_down_by = concern.promised_by.take();
        if let Some(promiser) = concern.let_down_by {
            self.affect.shift_regard(promiser, -BROKEN_PROMISE_COSTS);
            concern.blame += if culprit == Some(promiser) { BROKEN_PROMISE_COSTS } else { 0.0 };
        }
    }

    /// A task that is believed to have got this far, and makes such a change.
    fn task_that_brings(&self, is_sought: impl Fn(Literal) -> bool, least: TaskStatus) -> Option<TaskId> {
        let far_enough = |status| status == least || status == TaskStatus::Done;
        let tasks = self.beliefs.tasks().iter().filter(|progress| far_enough(progress.status));
        let mut means = tasks.filter(|it| self.scenario.tasks[it.task].ways[it.way].changes().any(&is_sought));
        means.clone().find(|it| it.status == least).or_else(|| means.next()).map(|progress| progress.task)
    }
}
