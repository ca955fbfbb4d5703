//! What the machine and the instructor did to a run, and the time that it cost the trainee.

use protocol::{Event, EventKind, Firer, HitchKind, Id, Time};
use schemars::JsonSchema;
use serde::Serialize;

use crate::players::{Absence, Holder};
use crate::story::{Line, Story};

/// A reply later than this is no longer a reply.
const REPLY_WITHIN: Time = Time::from_secs(15);
/// How soon after doubtful words their consequence follows.
const CONSEQUENCE_WITHIN: Time = Time::from_secs(5);
/// How long a noise that the instructor starts may drown words.
const NOISE_LASTS: Time = Time::from_secs(30);
/// The world does not wait for the machine. Once that has cost one part in so many of the time, it may have decided
/// the matter, and a person has to judge.
const DOUBTFUL_FROM_ONE_IN: u64 = 10;

/// Something that is not held against the trainee.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Allowance {
    pub kind: AllowanceKind,
    /// The number of the event that shows it.
    pub event: u64,
    pub t: Time,
    /// From `t` on. It may be none, and may overlap another's.
    pub delay: Time,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AllowanceKind {
    Misheard,
    Dropout,
    /// The trainee's words waited for the instructor's approval.
    Held,
    Instructor,
    /// The role was played by its agent, or by someone else.
    Away,
}

pub(crate) struct Allowances {
    /// In order of time.
    pub all: Vec<Allowance>,
    /// The stretches that they cover, in order, with none overlapping.
    pub stretches: Vec<(Time, Time)>,
}

impl Allowances {
    pub fn in_story(story: &Story) -> Self {
        let mut all: Vec<Allowance> = story.events.iter().filter_map(|event| allowance(story, event)).collect();
        all.extend(story.absences().into_iter().map(|Absence { event, from, until }| Allowance {
            kind: AllowanceKind::Away,
            event,
            t: from,
            delay: until.unwrap_or(story.now) - from,
            text: format!("The trainee was not playing the role of {}.", story.name(story.trainee)),
        }));
        all.sort_by_key(|allowance| allowance.t);
        let mut stretches: Vec<(Time, Time)> = Vec::new();
        for Allowance { t, delay, .. } in all.iter().filter(|allowance| allowance.delay > Time::ZERO) {
            match stretches.last_mut() {
                Some((_, end)) if *t <= *end => *end = (*t + *delay).max(*end),
                _ => stretches.push((*t, *t + *delay)),
            }
        }
        Self { all, stretches }
    }

    pub fn between(&self, from: Time, to: Time) -> Time {
        self.stretches.iter().fold(Time::ZERO, |sum, &(start, end)| sum + (end.min(to) - start.max(from)))
    }

    pub fn may_have_decided(&self, from: Time, to: Time) -> bool {
        let lost = self.between(from, to);
        lost > Time::ZERO && lost.millis() * DOUBTFUL_FROM_ONE_IN >= (to - from).millis()
    }

    /// When the trainee has had this much time of their own since `from`.
    pub fn deadline(&self, from: Time, within: Time) -> Time {
        let push =
            |due: Time, &(start, end): &(Time, Time)| if start < due { due + (end - start.max(from)) } else { due };
        self.stretches.iter().fold(from + within, push)
    }

    /// Whether an event came of another's doing, or of words that the machine may have got wrong.
    pub fn excuses(&self, story: &Story, event: &Event) -> bool {
        let is_misheard = |line: Line| {
            let corrects = |it: &Allowance| {
                it.kind == AllowanceKind::Misheard && it.t <= line.ends && line.event.t < it.t + it.delay
            };
            line.is_doubtful() || self.all.iter().any(corrects)
        };
        let words = story.by_trainee(event).or_else(|| story.last_words(event, CONSEQUENCE_WITHIN));
        is_anothers_doing(story, event)
            || (matches!(event.kind, EventKind::Flag { .. } | EventKind::Speech { .. })
                && words.is_some_and(is_misheard))
    }
}

/// The instructor brought it about, or it happened while the trainee was not playing.
pub(crate) fn is_anothers_doing(story: &Story, event: &Event) -> bool {
    is_instructors_doing(story, event) || story.is_away(event)
}

/// A cue that the instructor fired, or what changed in the same step as that or as a fact that they set.
pub(crate) fn is_instructors_doing(story: &Story, event: &Event) -> bool {
    let is_cause = |it: &Event| match &it.kind {
        EventKind::Cue { by, .. } => *by == Firer::Instructor,
        EventKind::Intervention { instruction, .. } => *instruction == "set",
        _ => false,
    };
    let mut same_step = story.before(event).iter().rev().take_while(|it| it.t == event.t);
    let can_follow = matches!(
        event.kind,
        EventKind::Fact { .. } | EventKind::Emotion { .. } | EventKind::Score { .. } | EventKind::Ending { .. }
    );
    is_cause(event) || (can_follow && same_step.any(is_cause))
}

fn allowance(story: &Story, event: &Event) -> Option<Allowance> {
    let (kind, from, to, text) = match &event.kind {
        // These befall only words that are spoken in the room.
        EventKind::Hitch { hitch: HitchKind::Misheard | HitchKind::Held, .. } if story.player != Holder::Room => {
            return None;
        }
        EventKind::Hitch { hitch, delay, .. } => {
            let (kind, otherwise) = match hitch {
                HitchKind::Misheard => (AllowanceKind::Misheard, "The trainee's words were misheard."),
                HitchKind::Dropout => (AllowanceKind::Dropout, "The sound or picture failed."),
                HitchKind::Held => (AllowanceKind::Held, "The trainee's words waited for the instructor."),
            };
            (kind, event.t - *delay, event.t, story.describe(event).unwrap_or_else(|| otherwise.into()))
        }
        EventKind::Cue { cue, by: Firer::Instructor } => {
            (AllowanceKind::Instructor, event.t, event.t, format!("The instructor brought on “{}”.", story.cue(cue)))
        }
        EventKind::Intervention { instruction, subject, .. } => {
            let text = story.describe(event).unwrap_or_else(|| "The instructor stepped in.".into());
            let speaker = subject.as_ref().filter(|_| *instruction == "speak");
            let (from, to) = speaker.and_then(|who| improvised(story, event, who)).unwrap_or((event.t, event.t));
            (AllowanceKind::Instructor, from, to, text)
        }
        _ => {
            let line = story.by_trainee(event)?;
            let (kind, to, text) = repair(story, line).or_else(|| wait_for_instructor(story, line))?;
            (kind, event.t, to, text)
        }
    };
    Some(Allowance { kind, event: event.n, t: from, delay: to.min(story.now) - from, text })
}

/// The time for which the instructor's own line had the floor.
fn improvised(story: &Story, event: &Event, who: &Id) -> Option<(Time, Time)> {
    let soon = story.after(event).iter().take_while(|it| it.t - event.t <= REPLY_WITHIN);
    soon.filter_map(Line::of).find(|line| line.who == who).map(|line| (line.event.t, line.ends))
}

/// A "say again" or a check costs the time until the trainee has said it again. Noise that is part of the exercise
/// is the trainee's to deal with, unless the instructor brought it on.
fn repair(story: &Story, line: Line) -> Option<(AllowanceKind, Time, String)> {
    let following = story.after(line.event).iter().take_while(|it| story.by_trainee(it).is_none());
    let mut soon = following.take_while(|it| it.t <= line.ends + REPLY_WITHIN);
    let asks_again = |it| story.addressed_to_trainee(it).filter(|reply| reply.does(&["repeat", "clarify"]));
    let check = soon.clone().find_map(asks_again)?;
    let was_drowned = soon.any(|it| matches!(&it.kind, EventKind::Unheard { from, .. } if story.is_trainee(from)));
    let starts_noise = |it: &Event| match &it.kind {
        EventKind::Intervention { instruction, .. } => *instruction == "place",
        other => matches!(other, EventKind::Cue { by: Firer::Instructor, .. }),
    };
    let mut lately = story.before(check.event).iter().rev().take_while(|it| line.event.t - it.t <= NOISE_LASTS);
    let (kind, cause) = if line.is_doubtful() {
        (AllowanceKind::Misheard, "was not understood for certain")
    } else if was_drowned && lately.any(starts_noise) {
        (AllowanceKind::Instructor, "was lost in a noise that the instructor started")
    } else {
        return None;
    };
    let again = story.after(check.event).iter().find_map(|it| story.by_trainee(it));
    let until = match again.map(|again| again.event.t) {
        Some(t) if t <= check.ends + REPLY_WITHIN => t,
        // While the answer may still come, the clock waits for it.
        None if !story.is_over && story.now <= check.ends + REPLY_WITHIN => story.now,
        _ => check.ends,
    };
    Some((kind, until, format!("“{}” {cause}, and {} asked again.", line.text, story.name(check.who))))
}

/// A character that is taken over answers only when the instructor does.
fn wait_for_instructor(story: &Story, line: Line) -> Option<(AllowanceKind, Time, String)> {
    let who = line.to.first()?;
    let is_taken = |event: &Event| match &event.kind {
        EventKind::Intervention { instruction, subject, .. } if subject.as_ref() == Some(who) => {
            ["take-over", "hand-back"].contains(&instruction.as_str()).then(|| *instruction == "take-over")
        }
        _ => None,
    };
    story.before(line.event).iter().rev().find_map(is_taken).filter(|&is_taken| is_taken)?;
    let ends_wait = |event: &&Event| {
        is_taken(event).is_some() || Line::of(event).is_some_and(|it| it.who == who || story.is_trainee(it.who))
    };
    let until = story.after(line.event).iter().find(ends_wait).map_or(story.now, |event| event.t);
    Some((
        AllowanceKind::Instructor,
        until,
        format!("Waited for {}, whom the instructor had taken over.", story.name(who)),
    ))
}
