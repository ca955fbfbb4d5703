//! Reports as single HTML files that need nothing else, and print on A4 or Letter.

mod details;
mod front;
mod play;
mod regard;
mod standings;
mod timeline;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use protocol::Time;
use recording::Recording;

pub use standings::class_report;

use crate::story::Story;
use crate::wording::clock;
use crate::{Debrief, Objectives, Outcome, RunSummary, Score, Unit, Verdict};

pub const STILL_SIZE: [u32; 2] = [640, 400];
/// Whatever text a report holds, it can neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

pub enum Stills {
    /// A JPEG for each of [`Debrief::featured`].
    Drawn(Vec<Vec<u8>>),
    /// With the cause, which the report gives.
    Failed(String),
    NotWanted,
}

/// The trainee's earlier runs among `others` show their progress.
pub fn run_report(recording: &Recording, debrief: &Debrief, stills: &Stills, others: &[RunSummary]) -> String {
    let objectives = Objectives::stored_in(recording).unwrap_or_default();
    let (story, run) = (Story::whole(&objectives, recording), &debrief.run);
    let title =
        run.person.as_ref().map_or_else(|| run.title.clone(), |person| format!("{}: {}", person.name, run.title));
    let body = html! {
        section.sheet { (front::front(&story, debrief, stills)) }
        section.sheet {
            (details::closing(debrief))
            (timeline::timeline(&story, debrief))
            (regard::regard(&story))
            (details::measures(debrief))
            (details::seats(&story, debrief))
            (details::allowances(debrief))
            (details::notes(&story, debrief))
            (standings::progress(run, others))
        }
        section.sheet {
            (details::evidence(debrief))
            (details::record(&story, debrief))
            footer { "Made by Cyclorama from the recording “" (run.recording) "”. Times are minutes and seconds into the exercise." }
        }
    };
    page(&title, "run", &body)
}

fn page(title: &str, kind: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { main class=(kind) { (body) } }
        }
    };
    page.into_string()
}

/// A style's name, and a sign that says the same in black and white.
fn look_of(outcome: Outcome) -> (&'static str, &'static str) {
    match outcome {
        Outcome::Met => ("good", "✓"),
        Outcome::Missed => ("bad", "✗"),
        Outcome::Referred => ("unsure", "?"),
        Outcome::Open => ("unsure", "○"),
        Outcome::NotTested => ("none", "–"),
    }
}

fn style_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "good",
        Verdict::NotPassed => "bad",
        Verdict::Undecided => "unsure",
        Verdict::Unassessed => "none",
    }
}

fn badge(outcome: Outcome) -> Markup {
    let (style, sign) = look_of(outcome);
    html! { span.badge.(style) { (sign) " " (outcome.words()) } }
}

fn figure_words(figure: Option<f64>, unit: Unit) -> Option<String> {
    figure.map(|figure| if unit == Unit::Seconds { clock(Time::from_seconds(figure)) } else { figure.to_string() })
}

/// A table's cell: the outcome's sign, and the figure where it adds to that.
fn score_cell(score: Option<&Score>) -> Markup {
    let figure = score.and_then(|score| {
        let is_plain =
            score.outcome.is_some() && !score.is_aim && score.unit == Unit::Count && score.figure == Some(0.0);
        figure_words(score.figure.filter(|_| !is_plain), score.unit)
    });
    match score.and_then(|score| score.outcome) {
        Some(outcome) => {
            let (style, sign) = look_of(outcome);
            html! { td.score.(style) { span role="img" aria-label=(outcome.words()) { (sign) } " " (figure.unwrap_or_default()) } }
        }
        None => html! { td.score { (figure.unwrap_or_default()) } },
    }
}
