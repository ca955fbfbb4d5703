//! Many runs side by side: one trainee's over time, and a class's.

use std::collections::BTreeMap;

use protocol::Id;
use recording::Person;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Outcome, RunSummary, Unit, Verdict};

/// One trainee's runs of one scenario.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Progress {
    pub scenario: String,
    pub title: String,
    pub columns: Vec<ScoreColumn>,
    /// The oldest first. Each has its `scores` under the columns' ids.
    pub runs: Vec<RunSummary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ClassTable {
    pub scenario: String,
    pub title: String,
    pub class: Option<String>,
    /// Their counts are of the rows' latest runs.
    pub columns: Vec<ScoreColumn>,
    /// By name.
    pub rows: Vec<ClassRow>,
}

/// An objective or a measure, over several runs.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ScoreColumn {
    pub id: Id,
    pub label: String,
    pub unit: Unit,
    pub is_objective: bool,
    pub met: u32,
    pub missed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ClassRow {
    /// None for a run that is nobody's, which has a row to itself.
    pub person: Option<Person>,
    pub runs: u32,
    pub passes: u32,
    /// The latest run that has a verdict, or else the latest.
    pub latest: RunSummary,
}

/// For each scenario that the trainee with this id has run.
pub fn progress(runs: &[RunSummary], person: &str) -> Vec<Progress> {
    let own = runs.iter().filter(|run| run.person.as_ref().is_some_and(|it| it.id == person));
    let of_scenario = |runs: Vec<&RunSummary>| {
        let (latest, columns) = (runs[runs.len() - 1], columns(&runs));
        let (scenario, title) = (latest.scenario.clone(), latest.title.clone());
        Progress { scenario, title, columns, runs: runs.into_iter().cloned().collect() }
    };
    grouped(own, |run| &run.scenario).map(of_scenario).collect()
}

/// One for each scenario among the runs of a class, or with none named of everyone.
pub fn class_tables(runs: &[RunSummary], class: Option<&str>) -> Vec<ClassTable> {
    let of_class = runs.iter().filter(|run| class.is_none() || class_of(run) == class);
    grouped(of_class, |run| &run.scenario).map(class_table).collect()
}

fn class_of(run: &RunSummary) -> Option<&str> {
    run.person.as_ref()?.class.as_deref()
}

fn class_table(runs: Vec<&RunSummary>) -> ClassTable {
    let newest = runs[runs.len() - 1];
    let class = class_of(newest).filter(|&class| runs.iter().all(|run| class_of(run) == Some(class)));
    let row = |runs: Vec<&RunSummary>| {
        let last = runs[runs.len() - 1];
        let decided = runs.iter().rfind(|run| matches!(run.verdict, Verdict::Passed | Verdict::NotPassed));
        let passes = runs.iter().filter(|run| run.verdict == Verdict::Passed).count() as u32;
        ClassRow {
            person: last.person.clone(),
            runs: runs.len() as u32,
            passes,
            latest: (*decided.unwrap_or(&last)).clone(),
        }
    };
    let by_person = grouped(runs.into_iter(), |run| run.person.as_ref().map(|it| &it.id).ok_or(&run.recording));
    let mut rows: Vec<ClassRow> = by_person.map(row).collect();
    rows.sort_by_key(|row| (row.person.is_none(), row.person.as_ref().map(|person| person.name.to_lowercase())));
    let columns = columns(&rows.iter().map(|row| &row.latest).collect::<Vec<_>>());
    ClassTable {
        scenario: newest.scenario.clone(),
        title: newest.title.clone(),
        class: class.map(Into::into),
        columns,
        rows,
    }
}

/// No group is empty, and each has its oldest run first.
fn grouped<'a, K: Ord>(
    runs: impl Iterator<Item = &'a RunSummary>,
    key: impl Fn(&'a RunSummary) -> K,
) -> impl Iterator<Item = Vec<&'a RunSummary>> {
    let (mut runs, mut groups) = (runs.collect::<Vec<_>>(), BTreeMap::<K, Vec<_>>::new());
    runs.sort_by_key(|run| (&run.started, &run.recording));
    runs.into_iter().for_each(|run| groups.entry(key(run)).or_default().push(run));
    groups.into_values()
}

/// Objectives come and go as a scenario is edited, so there is a column for each that any run has.
pub(crate) fn columns(runs: &[&RunSummary]) -> Vec<ScoreColumn> {
    let mut columns: Vec<ScoreColumn> = Vec::new();
    for score in runs.iter().rev().flat_map(|run| &run.scores) {
        if columns.iter().all(|column| column.id != score.id) {
            let count = |outcome| {
                runs.iter().filter(|run| run.score(&score.id).is_some_and(|it| it.outcome == Some(outcome))).count()
                    as u32
            };
            let (id, label, is_objective) = (score.id.clone(), score.label.clone(), score.outcome.is_some());
            let (met, missed) = (count(Outcome::Met), count(Outcome::Missed));
            columns.push(ScoreColumn { id, label, unit: score.unit, is_objective, met, missed });
        }
    }
    columns.sort_by_key(|column| !column.is_objective);
    columns
}
