use protocol::Time;
use scenario::{EntityId, EntityKind, FactId, Key, Literal, Measure, Outlook, Scenario, Task, TaskId, TaskStatus};

use crate::{Hand, Mind, Progress, Via};

/// What has been seen this lately is not overruled by what is told.
const FRESH_IN_SIGHT: Time = Time::from_secs(1);
/// A belief that nothing has borne out for this long is stated with a caveat.
const STALE_AFTER: Time = Time::from_secs(90);

/// How a mind came by a belief.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Start,
    Perceived,
    Told(EntityId),
    /// It follows from how this task stands.
    Inferred(TaskId),
}

impl Source {
    pub fn teller(self) -> Option<EntityId> {
        if let Self::Told(teller) = self { Some(teller) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Belief {
    pub value: u8,
    pub since: Time,
    /// How and when it was last borne out.
    pub source: Source,
    pub confirmed: Time,
}

#[derive(Clone)]
pub struct Beliefs {
    facts: Vec<Option<Belief>>,
    tasks: Vec<Progress>,
    /// By task: how and when the mind learnt that it stands as it does.
    news: Vec<Option<(Via, Time)>>,
    present: Vec<bool>,
}

impl Beliefs {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            facts: vec![None; scenario.facts.len()],
            tasks: scenario.tasks.keys().map(|task| Progress { task, ..Progress::default() }).collect(),
            news: vec![None; scenario.tasks.len()],
            present: scenario.entities.iter().map(|(_, it)| it.kind != EntityKind::Station && !it.hidden).collect(),
        }
    }

    pub fn fact(&self, fact: FactId) -> Option<Belief> {
        self.facts[fact.index()]
    }

    pub fn holds(&self, literal: Literal) -> bool {
        self.fact(literal.fact).is_some_and(|belief| belief.value == literal.value)
    }

    pub fn task(&self, task: TaskId) -> &Progress {
        &self.tasks[task.index()]
    }

    pub fn tasks(&self) -> &[Progress] {
        &self.tasks
    }

    pub fn set_task(&mut self, progress: Progress) {
        let index = progress.task.index();
        self.tasks[index] = progress;
    }

    pub fn news_of(&self, task: TaskId) -> Option<(Via, Time)> {
        self.news[task.index()]
    }

    pub fn note_news(&mut self, progress: &Progress, via: Via, now: Time) {
        if progress.status != self.task(progress.task).status {
            self.news[progress.task.index()] = Some((via, now));
        }
    }

    /// Every task that someone is on, or has been put on.
    pub fn jobs(&self, who: EntityId) -> impl Iterator<Item = (TaskId, &Hand)> {
        self.tasks
            .iter()
            .filter_map(move |progress| Some((progress.task, progress.crew.iter().find(|hand| hand.who == who)?)))
    }

    pub fn is_present(&self, who: EntityId) -> bool {
        self.present[who.index()]
    }

    pub fn set_present(&mut self, who: EntityId, present: bool) {
        self.present[who.index()] = present;
    }
}

impl Mind {
    pub(crate) fn learn(&mut self, literal: Literal, source: Source) {
        let has_own_view = self.scenario.facts[literal.fact].opinion && self.beliefs.fact(literal.fact).is_some();
        if source.teller().is_some() && (has_own_view || self.sees_for_itself(literal.fact)) {
            return;
        }
        let (now, belief) = (self.now, &mut self.beliefs.facts[literal.fact.index()]);
        let unchanged_since = belief.filter(|belief| belief.value == literal.value).map(|belief| belief.since);
        let is_first_sight = belief.is_none() && self.scenario.facts[literal.fact].start == [literal.value];
        *belief = Some(Belief { value: literal.value, since: unchanged_since.unwrap_or(now), source, confirmed: now });
        match unchanged_since {
            None if is_first_sight => self.reconsider(),
            None => self.notice_change(literal),
            Some(_) => {}
        }
    }

    /// Whether the mind has better grounds than someone's word for thinking otherwise.
    pub(crate) fn disputes(&self, claim: Literal) -> bool {
        let is_first_hand = |belief: Belief| belief.source.teller().is_none() && !self.is_stale(claim.fact);
        self.beliefs.fact(claim.fact).is_some_and(|belief| belief.value != claim.value && is_first_hand(belief))
    }

    fn sees_for_itself(&self, fact: FactId) -> bool {
        let is_in_sight =
            |belief: Belief| belief.source == Source::Perceived && self.now < belief.confirmed + FRESH_IN_SIGHT;
        self.always_knows(fact) || self.beliefs.fact(fact).is_some_and(is_in_sight)
    }

    fn always_knows(&self, fact: FactId) -> bool {
        self.scenario.facts[fact].is_always_known_to(self.me, self.beliefs.is_present(self.me))
    }

    /// Whether the fact could have changed since the mind last had word or sight of it.
    pub(crate) fn is_stale(&self, fact: FactId) -> bool {
        let described = &self.scenario.facts[fact];
        let is_final =
            |belief: Belief| described.irreversible && usize::from(belief.value) + 1 == described.values.len();
        let is_old = |belief: Belief| self.now > belief.confirmed + STALE_AFTER && !is_final(belief);
        // What only a task can change stays as it is, for one who follows the tasks.
        let by_task = |(_, task): (TaskId, &Task)| {
            task.responsible == self.me && task.ways.iter().any(|way| way.changes().any(|it| it.fact == fact))
        };
        !self.always_knows(fact)
            && !described.opinion
            && self.beliefs.fact(fact).is_some_and(is_old)
            && !self.scenario.tasks.iter().any(by_task)
    }

    /// Draws the conclusions from a change in how a task stands.
    pub(crate) fn infer(&mut self, was: &Progress, progress: &Progress) {
        let scenario = self.scenario.clone();
        let (task, source) = (&scenario.tasks[progress.task], Source::Inferred(progress.task));
        let mut conclusions: Vec<Literal> = Vec::new();
        let passing = |it: &Progress| {
            let is_on = it.crew.iter().any(|hand| hand.begun);
            scenario.tasks[it.task].ways[it.way].meanwhile.iter().copied().filter(move |_| is_on)
        };
        let still_so: Vec<Literal> = self.beliefs.tasks.iter().flat_map(passing).collect();
        conclusions.extend(
            passing(was).filter(|effect| !still_so.contains(effect)).map(Literal::undone).chain(passing(progress)),
        );
        let results = task.ways[progress.way].achieves.iter().copied();
        match (was.status, progress.status) {
            (TaskStatus::Done, TaskStatus::Idle) if task.kept_by > 0 => {
                conclusions.extend(results.map(Literal::undone))
            }
            (before, TaskStatus::Done) if before != TaskStatus::Done => {
                let way = &task.ways[progress.way];
                conclusions.extend(way.changes().filter(|change| !way.meanwhile.contains(change)));
            }
            _ => {}
        }
        for conclusion in conclusions {
            if !self.always_knows(conclusion.fact) {
                self.learn(conclusion, source);
            }
        }
    }
}

impl Outlook for Mind {
    fn measure(&self, measure: Measure) -> Option<f64> {
        match measure {
            Measure::Fact(fact) => Some(self.beliefs.fact(fact)?.value.into()),
            Measure::Time => Some(self.now.seconds()),
            Measure::SinceFact(fact) => Some((self.now - self.beliefs.fact(fact)?.since).seconds()),
            // These are the director's business, and no character knows of them.
            Measure::SinceCue(_) | Measure::Pointed(_) | Measure::Radioed => None,
            Measure::Played(_) | Measure::Distance(..) | Measure::Inside(..) | Measure::Placed(_) | Measure::Quiet => {
                None
            }
            // Nor does it know what others think.
            Measure::Allied(..) | Measure::Allies(_) => None,
            Measure::RegardOf(who, other) => (who == self.me).then(|| self.regard(other).into()),
            Measure::Points(who) => Some(self.scores.of(who).into()),
            Measure::Leads(who) => self.scores.is_leading(who).then_some(1.0),
            Measure::Present(who) => self.beliefs.is_present(who).then_some(1.0),
            Measure::Crew(task) => Some(self.beliefs.task(task).crew.len() as f64),
            Measure::Feels(who, emotion) => who.is_none_or(|who| who == self.me).then(|| self.feels(emotion).into()),
            Measure::Shows(emotion) => Some(self.shows(emotion, self.scenario.lead).into()),
            Measure::Regard(other) => Some(self.affect.regard(other).into()),
            Measure::Copes(strategy) => self.affect.copes_by(strategy).then_some(1.0),
            Measure::Blames(who) => self.affect.blames(who).then_some(1.0),
        }
    }

    fn status(&self, task: TaskId) -> TaskStatus {
        self.beliefs.task(task).status
    }
}
