//! Works back from a part of the story, through whatever is not so yet, to things that a trainee could do now.

use std::collections::BTreeSet;

use language::acts;
use protocol::Id;
use scenario::{
    Action, Comparison, Condition, CueId, EntityId, Feature, GameId, Literal, Measure, Move, Outlook, Part, Prompt,
    Scenario, Step, TaskId, TaskStatus, Trigger,
};

use crate::Exercise;

#[derive(Clone, Debug, PartialEq)]
pub enum Lead {
    Task(TaskId),
    /// Any of those who fit will do, and with none listed anyone.
    Say {
        act: Id,
        topic: Option<Id>,
        to: Vec<EntityId>,
        about: Vec<EntityId>,
    },
    Go(EntityId),
    Point(EntityId),
    Put {
        thing: EntityId,
        at: Option<EntityId>,
    },
    Radio,
    /// An answer that the asker will dispute, or will not.
    Claim {
        is_disputed: bool,
    },
}

/// Beliefs are taken to be the truth, and any game to be in any state, so some of them lead nowhere.
pub fn leads_to(goal: Part, me: EntityId, exercise: &Exercise) -> Vec<Lead> {
    let mut search = Search { scenario: exercise.scenario(), exercise, me, seen: BTreeSet::new(), found: Vec::new() };
    search.part(goal);
    let mut leads = Vec::new();
    for lead in search.found {
        if !leads.contains(&lead) {
            leads.push(lead);
        }
    }
    leads
}

/// Whether it has not been done, or a result of it has been lost since.
pub fn is_open(task: TaskId, exercise: &Exercise) -> bool {
    let results = &exercise.scenario().tasks[task].ways[0].achieves;
    match exercise.status(task) {
        TaskStatus::Done => !results.iter().all(|&result| is_so(result, exercise)),
        status => status == TaskStatus::Idle,
    }
}

fn is_so(literal: Literal, exercise: &Exercise) -> bool {
    exercise.measure(Measure::Fact(literal.fact)) == Some(literal.value.into())
}

struct Search<'a> {
    scenario: &'a Scenario,
    exercise: &'a Exercise,
    me: EntityId,
    /// Each with what the talk had to be about.
    seen: BTreeSet<(Part, Vec<EntityId>)>,
    found: Vec<Lead>,
}

impl Search<'_> {
    fn part(&mut self, part: Part) {
        let scenario = self.scenario;
        let ask = |question, to| {
            let topic = Some(scenario.questions.id(question).clone());
            Lead::Say { act: acts::ASK.into(), topic, to, about: Vec::new() }
        };
        match part {
            Part::Move(game, index) => self.game_move(game, index, &[]),
            _ if !self.seen.insert((part, Vec::new())) => {}
            Part::Ending(index) => self.condition(&scenario.endings[index].when, true),
            Part::Task(task) => self.task(task),
            Part::Cue(cue) => self.cue(cue),
            Part::Question(question) => self.found.push(ask(question, Vec::new())),
            Part::Answer(question, index) => {
                let answer = &scenario.questions[question].answers[index];
                self.condition(&answer.when, true);
                self.found.push(ask(question, self.among(&answer.who)));
            }
            Part::Game(_) | Part::Fact(_) | Part::Act(_) => {}
        }
    }

    fn task(&mut self, key: TaskId) {
        let (task, before) = (&self.scenario.tasks[key], self.found.len());
        task.ways.iter().flat_map(|way| &way.needs).for_each(|&need| self.literal(need));
        let earlier = task.after.iter().chain(&task.crew_of).filter(|&&it| is_open(it, self.exercise));
        earlier.copied().collect::<Vec<_>>().into_iter().for_each(|earlier| self.part(Part::Task(earlier)));
        if self.found.len() == before && is_open(key, self.exercise) {
            self.found.push(Lead::Task(key));
            task.parent.into_iter().for_each(|whole| self.part(Part::Task(whole)));
        }
    }

    fn cue(&mut self, key: CueId) {
        let cue = &self.scenario.cues[key];
        cue.when.iter().chain([&cue.only_if]).for_each(|condition| self.condition(condition, true));
        self.steps(&|step| matches!(step.action, Action::Fire(fired) if fired == key));
    }

    /// `subjects` are what a later move needs the talk to be about.
    fn game_move(&mut self, game: GameId, index: usize, subjects: &[EntityId]) {
        let (scenario, it) = (self.scenario, &self.scenario.games[game].moves[index]);
        let is_with_me = it.with.is_empty() || scenario.is_among(self.me, &it.with);
        let mut about = if it.about.is_empty() { subjects.to_vec() } else { self.among(&it.about) };
        about.retain(|subject| subjects.is_empty() || subjects.contains(subject));
        if (about.is_empty() && !subjects.is_empty()) || !self.seen.insert((Part::Move(game, index), subjects.into())) {
            return;
        }
        self.condition(&it.when, true);
        if Condition::Not(Box::new(it.when.clone())).holds(self.exercise) {
            return;
        }
        if is_with_me {
            self.prompt(it, &about);
        }
        for (index, earlier) in scenario.games[game].moves.iter().enumerate() {
            if earlier.next.as_ref().is_some_and(|next| it.states.contains(next)) {
                self.game_move(game, index, &about);
            }
        }
        if it.states.contains(&Move::START.into()) && matches!(it.prompt, Prompt::After(_)) {
            self.steps(&|step| matches!(step.action, Action::Open { game: opened, .. } if opened == game));
        }
    }

    /// Whatever would set the move off.
    fn prompt(&mut self, it: &Move, about: &[EntityId]) {
        let to = self.among(&it.who);
        let acts = match &it.prompt {
            Prompt::Hears(acts) if acts.is_empty() => it.overhears.clone(),
            Prompt::Hears(acts) => acts.clone(),
            Prompt::Upon(Trigger::Put | Trigger::Placed) => vec![acts::PUT.into()],
            _ => Vec::new(),
        };
        for act in acts {
            let topics = it.topics.iter().cloned().map(Some).chain(it.topics.is_empty().then_some(None));
            let say = |topic| Lead::Say { act: act.clone(), topic, to: to.clone(), about: about.into() };
            self.found.extend(topics.map(say));
        }
        let disputes = it.features.iter().filter(|(feature, _)| *feature == Feature::Disputed);
        self.found.extend(disputes.map(|&(_, is_disputed)| Lead::Claim { is_disputed }));
    }

    fn condition(&mut self, condition: &Condition, wanted: bool) {
        match condition {
            _ if condition.holds(self.exercise) == wanted => {}
            Condition::Not(inner) => self.condition(inner, !wanted),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().for_each(|part| self.condition(part, wanted)),
            Condition::Done(task) | Condition::Underway(task) if wanted => self.part(Part::Task(*task)),
            Condition::Compare(Measure::Fact(fact), comparison, amount) => {
                let values = (0..self.scenario.facts[*fact].values.len()).map(|value| value as u8);
                let fitting = values.filter(|&value| comparison.holds(value.into(), *amount) == wanted);
                fitting.for_each(|value| self.literal(Literal { fact: *fact, value }));
            }
            Condition::Compare(measure, comparison, _) => {
                self.measure(*measure, matches!(comparison, Comparison::Less | Comparison::AtMost) != wanted)
            }
            Condition::Known(measure) => self.measure(*measure, wanted),
            _ => {}
        }
    }

    fn measure(&mut self, measure: Measure, wants_more: bool) {
        match (measure, wants_more) {
            (Measure::SinceCue(cue), _) if self.exercise.cue_status(cue).times_fired == 0 => self.part(Part::Cue(cue)),
            (Measure::Crew(task), true) => self.part(Part::Task(task)),
            (Measure::Pointed(target), true) => self.found.push(Lead::Point(target)),
            (Measure::Radioed, true) => self.found.push(Lead::Radio),
            (Measure::Inside(one, other), true) | (Measure::Distance(one, other), false) => self.bring(one, other),
            (Measure::Placed(thing), true) => self.found.push(Lead::Put { thing, at: None }),
            (Measure::Points(_) | Measure::Leads(_), true) => {
                self.steps(&|it| matches!(it.action, Action::Score { .. }))
            }
            (Measure::Present(who), _) => self.steps(&|step| {
                step.actor == Some(who)
                    && if wants_more {
                        matches!(step.action, Action::Appear(_))
                    } else {
                        matches!(step.action, Action::Vanish)
                    }
            }),
            (Measure::Allied(one, other) | Measure::RegardOf(one, other), _) => self.sway(&[one, other], wants_more),
            (Measure::Allies(_) | Measure::Regard(_), _) => self.sway(&[], wants_more),
            (Measure::Feels(who, emotion), _) => self.sway(who.as_slice(), wants_more == emotion.is_pleasant()),
            _ => {}
        }
    }

    fn bring(&mut self, one: EntityId, other: EntityId) {
        for (mover, goal) in [(one, other), (other, one)] {
            if mover == self.me {
                self.found.push(Lead::Go(goal));
            } else if self.scenario.entities[mover].movable {
                self.found.push(Lead::Put { thing: mover, at: Some(goal) });
            }
        }
        self.steps(&|step| match &step.action {
            Action::Put { thing, .. } => *thing == scenario::Party::Named(one),
            Action::Go { to, .. } => *to == scenario::Destination::Entity(other),
            Action::Scene { place, .. } => *place == other,
            _ => false,
        });
    }

    /// Is kind or unkind to these people, or to anyone.
    fn sway(&mut self, people: &[EntityId], is_kind: bool) {
        let social = self.scenario.social.iter().filter(|(_, it)| it.goodwill != 0.0 && (it.goodwill > 0.0) == is_kind);
        let plain = if is_kind { acts::PRAISE } else { acts::REPRIMAND };
        let to: Vec<EntityId> = people.iter().copied().filter(|&who| who != self.me).collect();
        let acts = social.map(|(act, _)| act.clone()).chain([plain.into()]);
        self.found.extend(acts.map(|act| Lead::Say { act, topic: None, to: to.clone(), about: to.clone() }));
    }

    fn literal(&mut self, wanted: Literal) {
        if is_so(wanted, self.exercise) {
            return;
        }
        let scenario = self.scenario;
        let suppliers =
            scenario.tasks.iter().filter(|(_, task)| task.ways.iter().any(|way| way.effects().any(|it| it == wanted)));
        suppliers.for_each(|(task, _)| self.part(Part::Task(task)));
        self.steps(&|step| match step.action {
            Action::Set(literal) => literal == wanted,
            Action::Advance(fact) => fact == wanted.fact,
            _ => false,
        });
    }

    /// Follows every task, cue and move that has such a step.
    fn steps(&mut self, fits: &dyn Fn(&Step) -> bool) {
        let scenario = self.scenario;
        let ways = scenario
            .tasks
            .iter()
            .flat_map(|(key, task)| task.ways.iter().map(move |way| (Part::Task(key), &way.steps)));
        let cues = scenario.cues.iter().map(|(key, cue)| (Part::Cue(key), &cue.steps));
        let moves = scenario.moves().map(|(game, index, it)| (Part::Move(game, index), &it.steps));
        for (part, steps) in ways.chain(cues).chain(moves) {
            let Some(at) = steps.iter().position(fits).filter(|_| !self.seen.contains(&(part, Vec::new()))) else {
                continue;
            };
            self.part(part);
            self.condition(&steps[at].only_if, true);
            for step in &steps[..at] {
                if let Action::Until(awaited) = &step.action {
                    self.condition(awaited, true);
                }
            }
        }
    }

    fn among(&self, names: &[Id]) -> Vec<EntityId> {
        self.scenario.entities.keys().filter(|&it| it != self.me && self.scenario.is_among(it, names)).collect()
    }
}
