//! A chart of what the others thought of the trainee, on the timeline's axis.

use std::collections::BTreeMap;

use maud::{Markup, html};
use protocol::{EventKind, Id, Time};

use super::timeline::{Axis, LEFT, WIDTH};
use crate::story::Story;
use crate::wording::shortened;

const MOST_PEOPLE: usize = 5;
const ROW: f64 = 26.0;
const LONGEST_NAME: usize = 16;
/// A smaller change than this is not called one.
const NOTICEABLE: f32 = 0.08;

pub fn regard(story: &Story) -> Markup {
    let mut changes: BTreeMap<&Id, Vec<(Time, f32)>> = BTreeMap::new();
    for event in story.events {
        if let EventKind::Regard { who, toward, regard } = &event.kind
            && story.is_trainee(toward)
        {
            let steps = changes.entry(who).or_insert_with(|| vec![(Time::ZERO, 0.0)]);
            steps.retain(|(t, _)| *t < event.t);
            steps.push((event.t, regard.clamp(-1.0, 1.0)));
        }
    }
    let shift = |steps: &[(Time, f32)]| steps[steps.len() - 1].1 - steps[0].1;
    let mut people: Vec<_> = changes.into_iter().collect();
    people.sort_by(|(_, one), (_, other)| shift(other).abs().total_cmp(&shift(one).abs()));
    people.truncate(MOST_PEOPLE);
    let (axis, bottom) = (Axis::of(story), ROW * people.len() as f64);
    html! {
        @if !people.is_empty() {
            h2 { "What the others thought of the trainee" }
            svg role="img" aria-label="Each person's regard for the trainee over time" viewBox={ "0 0 " (WIDTH) " " (bottom + 16.0) } {
                (axis.grid(0.0, bottom))
                @for (index, (who, steps)) in people.iter().enumerate() {
                    g transform={ "translate(0 " (ROW * (index as f64 + 0.5)) ")" } {
                        text.label x=(LEFT - 8.0) y="3.5" { (shortened(&story.name(who), LONGEST_NAME)) ": " (trend(shift(steps))) }
                        (band(axis, steps, story.now))
                    }
                }
            }
            p.soft.small { "Above the line, they think well of the trainee. Below it, they think badly." }
        }
    }
}

fn trend(shift: f32) -> &'static str {
    match shift {
        NOTICEABLE.. => "thought better",
        _ if shift <= -NOTICEABLE => "thought worse",
        _ => "no change",
    }
}

fn band(axis: Axis, steps: &[(Time, f32)], end: Time) -> Markup {
    let ends = steps.iter().skip(1).map(|(t, _)| *t).chain([end]);
    html! {
        @for (&(from, regard), to) in steps.iter().zip(ends) {
            @let height = (f64::from(regard) * ROW * 5.0).round() / 10.0;
            path class=(if regard < 0.0 { "bad" } else { "good" }) d={ "M" (axis.x(from)) " 0v" (-height) "H" (axis.x(to)) "V0z" } {}
        }
        line.zero x1=(LEFT) x2=(axis.x(end)) y1="0" y2="0" {}
    }
}
