//! A chart of who spoke, what was ordered and what befell, against time.

use maud::{Markup, html};
use protocol::{Event, EventKind, Id, TaskState, Time};

use super::play::{play_rows, seat_rows};
use crate::Debrief;
use crate::assessment::calls::Fate;
use crate::assessment::judge::Judge;
use crate::story::Story;
use crate::wording::{capitalised, clock, shortened};

pub const WIDTH: f64 = 700.0;
pub const LEFT: f64 = 190.0;
const RIGHT: f64 = 686.0;
const ROW: f64 = 14.0;
const TOP: f64 = 22.0;
const LONGEST_LABEL: usize = 40;
const MOST_TASKS: usize = 18;
const MOST_CUES: usize = 10;
const NUMBERS_APART: f64 = 18.0;
const MOST_TICKS: u64 = 10;

/// Exercise time across a chart.
#[derive(Clone, Copy)]
pub struct Axis(Time);

impl Axis {
    pub fn of(story: &Story) -> Self {
        Self(story.now.max(Time::from_secs(10)))
    }

    pub fn x(self, t: Time) -> f64 {
        ((LEFT + (RIGHT - LEFT) * t.min(self.0).seconds() / self.0.seconds()) * 10.0).round() / 10.0
    }

    pub fn grid(self, top: f64, bottom: f64) -> Markup {
        let seconds = self.0.millis() / 1000;
        let round = [5, 10, 30, 60, 120, 300, 600].into_iter().find(|step| seconds / step <= MOST_TICKS);
        let step = round.unwrap_or(seconds / MOST_TICKS);
        html! {
            @for t in (0..=seconds / step).map(|tick| Time::from_secs(tick * step)) {
                line.grid x1=(self.x(t)) x2=(self.x(t)) y1=(top) y2=(bottom) {}
                text.tick x=(self.x(t)) y=(bottom + 12.0) { (clock(t)) }
            }
        }
    }

    /// About the middle of a row, and never too thin to see.
    pub fn bar(self, style: &str, from: Time, to: Time, height: f64) -> Markup {
        let width = format!("{:.1}", (self.x(to) - self.x(from)).max(2.5));
        html! { rect class=(style) x=(self.x(from)) y=(-height / 2.0) width=(width) height=(height) rx="1" {} }
    }
}

pub fn timeline(story: &Story, debrief: &Debrief) -> Markup {
    let (axis, judge) = (Axis::of(story), Judge::new(story.clone()));
    let own_lines = story.events.iter().filter_map(|event| story.by_trainee(event));
    let mut rows = vec![(
        "The trainee speaks".into(),
        html! { @for it in own_lines { (axis.bar("own", it.event.t, it.ends, 9.0)) } },
    )];
    rows.extend(seat_rows(story, axis));
    if !judge.calls.is_empty() {
        let calls = html! {
            @for call in &judge.calls {
                @let (style, sign) = match call.fate {
                    Fate::Answered => ("good", "✓"),
                    Fate::Unanswered => ("bad", "✗"),
                    Fate::Waiting | Fate::Excused => ("none", "○"),
                };
                text.sign.(style) x=(axis.x(call.tries[0].event.t)) y="4" { (sign) }
            }
        };
        rows.push(("Radio calls: answered ✓, or not ✗".into(), calls));
    }
    rows.extend(
        tasks(story)
            .into_iter()
            .take(MOST_TASKS)
            .map(|task| (capitalised(&story.task(task)), task_bars(story, axis, task))),
    );
    rows.extend(cue_rows(story, axis));
    rows.extend(play_rows(story, axis));
    let bottom = TOP + ROW * rows.len() as f64;
    let moments: Vec<f64> = debrief.featured().iter().map(|moment| axis.x(moment.t)).collect();
    html! {
        h2 { "How the run went" }
        svg role="img" aria-label="A timeline of the trainee's words, the tasks and the events" viewBox={ "0 0 " (WIDTH) " " (bottom + 16.0) } {
            @for &(from, to) in &judge.allowances.stretches {
                g transform={ "translate(0 " ((TOP + bottom) / 2.0) ")" } { (axis.bar("lost", from, to, bottom - TOP)) }
            }
            (axis.grid(TOP, bottom))
            @for (index, (x, label_x)) in moments.iter().zip(spread(&moments)).enumerate() {
                path.moment d={ "M" (label_x) " 10L" (x) " " (TOP) "V" (bottom) } {}
                circle.number cx=(label_x) cy="9" r="8" {}
                text.number x=(label_x) y="12.5" { (index + 1) }
            }
            @for (index, (label, marks)) in rows.iter().enumerate() {
                g transform={ "translate(0 " (TOP + ROW * (index as f64 + 0.5)) ")" } {
                    text.label x=(LEFT - 8.0) y="3.5" { (shortened(label, LONGEST_LABEL)) }
                    (marks)
                }
            }
        }
        p.soft.small {
            "Bars are tasks, from the order until done; a pale one was given up or not finished. Diamonds are events that the trainee had to meet. Numbers are the first page's moments."
            @if !judge.allowances.stretches.is_empty() { " Shaded time is left out." }
        }
    }
}

/// Moves numbers to the left until none covers the next.
fn spread(places: &[f64]) -> Vec<f64> {
    let mut spread = places.to_vec();
    for index in (1..spread.len()).rev() {
        spread[index - 1] = spread[index - 1].min(spread[index] - NUMBERS_APART);
    }
    spread
}

fn task_of(event: &Event) -> Option<(&Id, TaskState, &[Id])> {
    let EventKind::Task { task, state, who } = &event.kind else { return None };
    Some((task, *state, who))
}

/// In the order in which they first come up. The parts of a task are left out.
fn tasks<'a>(story: &Story<'a>) -> Vec<&'a Id> {
    let (mut tasks, mut parts) = (Vec::new(), Vec::new());
    for event in story.events {
        let Some((task, _, crew)) = task_of(event).filter(|(task, ..)| !tasks.contains(task) && !parts.contains(task))
        else {
            continue;
        };
        let mut same_step = story.before(event).iter().rev().take_while(|it| it.t == event.t).filter_map(task_of);
        let is_part = same_step.any(|(_, state, whole)| {
            state == TaskState::Ordered && whole.len() > crew.len() && crew.iter().all(|it| whole.contains(it))
        });
        if is_part { &mut parts } else { &mut tasks }.push(task);
    }
    tasks
}

fn task_bars(story: &Story, axis: Axis, task: &Id) -> Markup {
    let (mut bars, mut began) = (Vec::new(), None);
    for event in story.events {
        match task_of(event).filter(|(its, ..)| *its == task).map(|(_, state, _)| state) {
            Some(TaskState::Ordered | TaskState::Started) => began = began.or(Some(event.t)),
            Some(TaskState::Done) => bars.extend(began.take().map(|from| ("task", from, event.t))),
            Some(TaskState::Dropped) => bars.extend(began.take().map(|from| ("unfinished", from, event.t))),
            None => {}
        }
    }
    bars.extend(began.map(|from| ("unfinished", from, story.now)));
    html! { @for (style, from, to) in bars { (axis.bar(style, from, to, 7.0)) } }
}

fn cue_rows(story: &Story, axis: Axis) -> Vec<(String, Markup)> {
    let mut cues: Vec<(&Id, Vec<Time>)> = Vec::new();
    for event in story.events {
        let EventKind::Cue { cue, .. } = &event.kind else { continue };
        match cues.iter_mut().find(|(known, _)| *known == cue) {
            Some((_, times)) => times.push(event.t),
            None => cues.push((cue, vec![event.t])),
        }
    }
    let diamonds =
        |times: Vec<Time>| html! { @for t in times { path.cue d={ "M" (axis.x(t)) " -4l4 4-4 4-4-4z" } {} } };
    cues.into_iter().take(MOST_CUES).map(|(cue, times)| (story.cue(cue), diamonds(times))).collect()
}
