//! The task model as a graph.

use protocol::Id;
use runner::Exercise;
use scenario::{Literal, Measure, Outlook, Scenario, Task, TaskId, TaskStatus};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Serialize, JsonSchema)]
pub struct TaskNode {
    id: Id,
    label: String,
    standing: TaskStanding,
    /// These two are labels.
    responsible: String,
    authority: Vec<String>,
    /// Of all its ways.
    needs: Vec<TaskFact>,
    achieves: Vec<TaskFact>,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum TaskStanding {
    Idle,
    Ordered,
    Started,
    Done,
}

#[derive(Clone, Serialize, JsonSchema)]
struct TaskFact {
    /// Such as `door.state=open`.
    id: Id,
    text: String,
    holds: bool,
}

/// From the task that comes first.
#[derive(Clone, Serialize, JsonSchema)]
pub struct TaskLink {
    from: Id,
    to: Id,
    kind: TaskLinkKind,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum TaskLinkKind {
    /// `from` is a part of `to`.
    Part,
    After,
    /// `from` achieves something that `to` needs.
    Enables,
    BetterAfter,
    HelpedBy,
}

fn needs(task: &Task) -> impl Iterator<Item = Literal> {
    task.ways.iter().flat_map(|way| way.needs.iter().copied())
}

fn effects(task: &Task) -> impl Iterator<Item = Literal> {
    task.ways.iter().flat_map(scenario::Way::effects)
}

pub fn nodes(exercise: &Exercise) -> Vec<TaskNode> {
    let scenario = exercise.scenario();
    let facts = |mut literals: Vec<Literal>| {
        literals.sort();
        literals.dedup();
        let shown = |literal: Literal| TaskFact {
            id: scenario.literal_id(literal),
            text: mind::stated(scenario, literal),
            holds: exercise.measure(Measure::Fact(literal.fact)) == Some(literal.value.into()),
        };
        literals.into_iter().map(shown).collect()
    };
    let node = |(key, task): (TaskId, &Task)| TaskNode {
        id: scenario.tasks.id(key).clone(),
        label: task.name.clone(),
        standing: match exercise.status(key) {
            TaskStatus::Idle => TaskStanding::Idle,
            TaskStatus::Ordered => TaskStanding::Ordered,
            TaskStatus::Started => TaskStanding::Started,
            TaskStatus::Done => TaskStanding::Done,
        },
        responsible: scenario.entities[task.responsible].label.clone(),
        authority: task.authority.iter().map(|&who| scenario.entities[who].label.clone()).collect(),
        needs: facts(needs(task).collect()),
        achieves: facts(effects(task).collect()),
    };
    scenario.tasks.iter().map(node).collect()
}

/// Two tasks have at most one link each way: the strongest.
pub fn links(scenario: &Scenario) -> Vec<TaskLink> {
    let tasks = &scenario.tasks;
    let link = |from: TaskId, to: TaskId| {
        let later = &tasks[to];
        let enables = effects(&tasks[from]).any(|effect| needs(later).any(|need| need == effect));
        let kinds = [
            (later.parts.contains(&from), TaskLinkKind::Part),
            (later.after.contains(&from), TaskLinkKind::After),
            (enables, TaskLinkKind::Enables),
            (later.better_after.contains(&from), TaskLinkKind::BetterAfter),
            (later.helped_by.contains(&from), TaskLinkKind::HelpedBy),
        ];
        let (_, kind) = kinds.into_iter().find(|(holds, _)| *holds && from != to)?;
        Some(TaskLink { from: tasks.id(from).clone(), to: tasks.id(to).clone(), kind })
    };
    tasks.keys().flat_map(|from| tasks.keys().filter_map(move |to| link(from, to))).collect()
}
