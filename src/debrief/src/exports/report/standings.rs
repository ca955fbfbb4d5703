//! A trainee's progress, and the class's table.

use maud::{Markup, html};

use super::{page, score_cell, style_of};
use crate::wording::{capitalised, counted, day_and_hour, spelled_out};
use crate::{ClassTable, RunSummary, Verdict, class_tables};

const MOST_RUNS: usize = 6;
const LEGEND: &str = "✓ met, ✗ missed, ? for the instructor to decide, ○ open when the run stopped, – not tested. Times are minutes and seconds.";

/// Up to this run, so that its report reads the same whenever it is made.
pub fn progress(run: &RunSummary, others: &[RunSummary]) -> Markup {
    let is_earlier = |other: &&RunSummary| {
        other.scenario == run.scenario && (&other.started, &other.recording) < (&run.started, &run.recording)
    };
    let runs: Vec<RunSummary> = others.iter().filter(is_earlier).chain([run]).cloned().collect();
    let progress = run.person.as_ref().and_then(|person| crate::progress(&runs, &person.id).pop());
    let Some(progress) = progress.filter(|progress| progress.runs.len() > 1) else { return html! {} };
    let first = progress.runs.len().saturating_sub(MOST_RUNS);
    let runs = &progress.runs[first..];
    html! {
        div.whole {
            h2 { "Progress over " (counted(progress.runs.len(), "run")) }
            table.scores {
                tr {
                    td {}
                    @for (index, it) in runs.iter().enumerate() {
                        th scope="col" {
                            @if it.recording == run.recording { "This run" } @else { "Run " (first + index + 1) }
                            small { (day_and_hour(&it.started).0) }
                            small { (conditions(it)) }
                        }
                    }
                }
                tr.total { th scope="row" { "Result" } @for it in runs { td.score { (result(it)) } } }
                @for column in &progress.columns {
                    tr { th scope="row" { (column.label) } @for it in runs { (score_cell(it.score(&column.id))) } }
                }
            }
            p.soft.small { (LEGEND) }
        }
    }
}

/// A table for each scenario among the runs.
pub fn class_report(runs: &[RunSummary]) -> String {
    let tables = class_tables(runs, None);
    let body = html! {
        @for table in &tables { section.sheet { (class(table)) } }
        @if tables.is_empty() { section.sheet { h1 { "Class report" } p { "There are no runs to report." } } }
    };
    page("Class report", "class", &body)
}

fn class(table: &ClassTable) -> Markup {
    let passed = table.rows.iter().filter(|row| row.latest.verdict == Verdict::Passed).count();
    let hardest = table.columns.iter().rev().filter(|column| column.missed > 0).max_by_key(|column| column.missed);
    html! {
        header {
            p.kicker { "Class report" @if let Some(class) = &table.class { ": " (class) } }
            h1 { (table.title) }
            p {
                (passed) " of " (table.rows.len()) " passed their latest run."
                @if let Some(hardest) = hardest { " Missed most often: “" (hardest.label) "”, by " (hardest.missed) "." }
            }
        }
        table.scores {
            thead { tr {
                th scope="col" { "Trainee" } th scope="col" { "Latest run" } th scope="col" { "Runs passed" }
                @for column in &table.columns { th scope="col" { (column.label) } }
            } }
            @for row in &table.rows {
                tr {
                    th scope="row" {
                        (row.person.as_ref().map_or(&row.latest.recording, |person| &person.name))
                        small { (day_and_hour(&row.latest.started).0) " " (conditions(&row.latest)) }
                    }
                    td.score { (result(&row.latest)) }
                    td.score { (row.passes) " of " (row.runs) }
                    @for column in &table.columns { (score_cell(row.latest.score(&column.id))) }
                }
            }
            tr.total {
                th scope="row" colspan="3" { "Met by" }
                @for it in &table.columns { td.score { @if it.met + it.missed > 0 { (it.met) " of " (it.met + it.missed) } } }
            }
        }
        p.soft.small { (LEGEND) }
    }
}

fn conditions(run: &RunSummary) -> String {
    let variant = run.variant.as_deref().map(spelled_out);
    let role = run.role.as_ref().map(|role| format!("as {role}"));
    let second_try = run.parent.as_ref().map(|_| "second try".into());
    capitalised(&[variant, role, second_try].into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn result(run: &RunSummary) -> Markup {
    html! {
        span.badge.(style_of(run.verdict)) { (run.verdict.words()) }
        @if let Some(share) = run.share_met() {
            svg.share role="img" aria-label="The share of objectives met" viewBox="0 0 100 6" {
                rect.unfinished width="100" height="6" {}
                rect.task width=((share * 100.0).round()) height="6" {}
            }
            small { (run.met) " of " (run.tested) " met" }
        }
    }
}
