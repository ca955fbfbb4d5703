//! The words that led to an event, and those that it drew.

use protocol::{Act, Event, EventKind, TaskState, Time};

use crate::story::{Line, Story};

const CAUSE_WITHIN: Time = Time::from_secs(12);
const CARRIED_WITHIN: Time = Time::from_secs(120);
/// What words change at once follows their end by a step or two.
const AT_ONCE: Time = Time::from_millis(100);
const REACTION_WITHIN: Time = Time::from_secs(8);

/// The event, after the trainee's words that brought it about, if any did.
pub(crate) fn with_cause<'a>(story: &Story<'a>, event: &'a Event) -> Vec<&'a Event> {
    let origin = order_behind(story, event);
    let words = match (origin, &event.kind) {
        (Some(order), _) => story.last_words(order, CAUSE_WITHIN),
        (None, EventKind::Flag { .. } | EventKind::Speech { .. }) if story.by_trainee(event).is_none() => {
            story.last_words(event, CAUSE_WITHIN)
        }
        (None, EventKind::Score { who, .. }) if story.is_trainee(who) => story.last_words(event, CAUSE_WITHIN),
        (None, EventKind::Placed { .. }) => {
            order_to_place(story.before(event), event).and_then(|it| story.by_trainee(it))
        }
        (None, EventKind::Alliance { .. } | EventKind::Regard { .. }) => {
            // Where several talk, these follow from whoever spoke last.
            let last = story.before(event).iter().rev().filter_map(Line::of).find(|line| {
                let is_over = line.ends <= event.t || story.by_trainee(line.event).is_some();
                is_over && !(line.does(&["acknowledge"]) && line.to.contains(story.trainee))
            });
            last.filter(|line| story.by_trainee(line.event).is_some() && event.t - line.ends <= CAUSE_WITHIN)
        }
        (None, EventKind::Fact { .. }) => story.last_words(event, AT_ONCE).filter(|words| words.ends <= event.t),
        _ => None,
    };
    after_words(story, words, event)
}

/// The line that had a thing placed. Whoever carries it may take long, and much may be said meanwhile.
pub fn order_to_place<'a>(earlier: &'a [Event], placing: &Event) -> Option<&'a Event> {
    let EventKind::Placed { thing, who, .. } = &placing.kind else { return None };
    // A thing that was pointed at, or named in an earlier line, is not in the act.
    let asks_it = |act: &Act| act.act == "put" && act.slots.get("about").is_none_or(|about| about.contains(thing));
    let is_order = |line: &Line| (line.who == who || line.to.contains(who)) && line.acts.iter().any(asks_it);
    let was_placed = |it: &Event| matches!(&it.kind, EventKind::Placed { thing: same, .. } if same == thing);
    let since = earlier.iter().rev().take_while(|it| !was_placed(it) && placing.t - it.t <= CARRIED_WITHIN);
    since.filter_map(Line::of).find(is_order).map(|line| line.event)
}

pub(crate) fn after_words<'a>(story: &Story<'a>, words: Option<Line<'a>>, event: &'a Event) -> Vec<&'a Event> {
    // A bare "yes" says nothing without its question.
    let bare = words.filter(|words| !words.does(&["put"]) && words.acts.iter().all(|act| act.topic.is_none()));
    let question = bare.and_then(|words| {
        let earlier = story.before(words.event).iter().rev().filter_map(|it| story.addressed_to_trainee(it));
        earlier.take(3).find(|line| words.to.contains(line.who))
    });
    question.into_iter().chain(words).map(|line| line.event).chain([event]).collect()
}

/// The first thing said to the trainee soon after.
pub(crate) fn reaction<'a>(story: &Story<'a>, event: &Event) -> Option<&'a Event> {
    let mut soon = story.after(event).iter().take_while(|it| it.t - event.t <= REACTION_WITHIN);
    soon.find(|it| story.addressed_to_trainee(it).is_some())
}

/// When the task was taken on that this event belongs to. A fact or a feeling belongs to a task of the same step.
fn order_behind<'a>(story: &Story<'a>, event: &'a Event) -> Option<&'a Event> {
    let backwards = || std::iter::once(event).chain(story.before(event).iter().rev());
    let task_of = |it: &'a Event| match &it.kind {
        EventKind::Task { task, state, who } => Some((task, *state, who)),
        _ => None,
    };
    if matches!(event.kind, EventKind::Speech { .. } | EventKind::Flag { .. } | EventKind::Cue { .. }) {
        return None;
    }
    let (task, _, who) = backwards().take_while(|it| it.t == event.t).find_map(task_of)?;
    let is_by_hand = who.contains(story.trainee);
    let begins = if is_by_hand { TaskState::Started } else { TaskState::Ordered };
    let begun = backwards().find(|it| task_of(it).is_some_and(|(its, state, _)| its == task && state == begins))?;
    // Others' own tasks, and steps done without a word, are not put down to whatever the trainee last said.
    let words = story.last_words(begun, CAUSE_WITHIN)?;
    let is_about_it = words.acts.iter().any(|act| act.topic.as_ref().map_or(!is_by_hand, |topic| topic == task));
    is_about_it.then_some(begun)
}
