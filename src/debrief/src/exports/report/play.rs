//! The timeline's rows for seats, points, allies and placed things. A run that has none has no such rows.

use std::collections::BTreeMap;

use maud::{Markup, html};
use protocol::{Event, EventKind};

use super::timeline::Axis;
use crate::Holder;
use crate::story::{Line, Story};

const MOST_SEATS: usize = 6;
/// Of two signs that are nearer than this, the later is shown.
const SIGNS_APART: f64 = 8.0;

/// A row for each role that spoke from a seat.
pub fn seat_rows(story: &Story, axis: Axis) -> Vec<(String, Markup)> {
    let mut rows: BTreeMap<String, Vec<Line>> = BTreeMap::new();
    for line in story.events.iter().filter_map(Line::of) {
        if matches!(story.seating.holder(line.who, line.event), Holder::Seat(_)) {
            rows.entry(format!("{} speaks", story.name_at(line.who, line.event))).or_default().push(line);
        }
    }
    let bars = |lines: Vec<Line>| html! { @for it in lines { (axis.bar("none", it.event.t, it.ends, 9.0)) } };
    rows.into_iter().take(MOST_SEATS).map(|(label, lines)| (label, bars(lines))).collect()
}

/// The trainee's own points and allies, and what was placed.
pub fn play_rows(story: &Story, axis: Axis) -> Vec<(String, Markup)> {
    let mark = |event: &Event| match &event.kind {
        EventKind::Score { who, points } if story.is_trainee(who) => {
            Some(("The trainee's points", "neutral", points.to_string()))
        }
        EventKind::Alliance { who, formed, .. } if who.contains(story.trainee) => {
            let (style, sign) = if *formed { ("good", "+") } else { ("bad", "−") };
            Some(("An ally: won +, or lost −", style, sign.into()))
        }
        EventKind::Placed { .. } => Some(("A thing is placed", "none", "▪".into())),
        _ => None,
    };
    let mut rows: BTreeMap<&str, Vec<(f64, &str, String)>> = BTreeMap::new();
    for (x, (label, style, sign)) in story.events.iter().filter_map(|event| Some((axis.x(event.t), mark(event)?))) {
        let marks = rows.entry(label).or_default();
        marks.pop_if(|(last_x, ..)| x - *last_x < SIGNS_APART);
        marks.push((x, style, sign));
    }
    let signs = |marks: Vec<(f64, &str, String)>| html! { @for (x, style, sign) in marks { text.sign.(style) x=(x) y="4" { (sign) } } };
    rows.into_iter().map(|(label, marks)| (label.into(), signs(marks))).collect()
}
