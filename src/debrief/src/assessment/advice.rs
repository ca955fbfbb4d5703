//! Objections to the trainee's orders, and whether they were heeded.

use protocol::{Event, EventKind, Id, TaskState, Time};

use crate::story::{Line, Story};

/// An order given later than this is a new decision, in a new situation.
const STANDS_FOR: Time = Time::from_secs(60);
const FOLLOWS_ORDER_WITHIN: Time = Time::from_secs(20);

pub(crate) struct Objection<'a> {
    pub line: Line<'a>,
    pub task: &'a Id,
    /// The trainee's words that drew it.
    pub order: Line<'a>,
    /// The ordering of the task, or of what was proposed in its place.
    pub settled_by: Option<&'a Event>,
    pub is_overruled: bool,
}

pub(crate) fn objections<'a>(story: &Story<'a>) -> Vec<Objection<'a>> {
    let mut objections: Vec<Objection> = story.events.iter().filter_map(|event| objection(story, event)).collect();
    // One decision counts once, however many spoke against it.
    objections.dedup_by(|later, earlier| later.settled_by.is_some() && later.settled_by == earlier.settled_by);
    objections
}

fn objection<'a>(story: &Story<'a>, event: &'a Event) -> Option<Objection<'a>> {
    let line = story.addressed_to_trainee(event)?;
    let (task, instead) = (line.topic_of("object")?, line.topic_of("propose"));
    let order = story.last_words(event, FOLLOWS_ORDER_WITHIN)?;
    // A protest at what is already under way is not advice.
    let mut since_order = story.after(order.event).iter().take_while(|it| it.n < event.n);
    if since_order.any(|it| ordered(it) == Some(task)) {
        return None;
    }
    let mut soon = story.after(event).iter().take_while(|it| it.t <= line.ends + STANDS_FOR);
    let settled_by = soon.find(|it| ordered(it).is_some_and(|it| it == task || Some(it) == instead));
    Some(Objection { line, task, order, settled_by, is_overruled: settled_by.and_then(ordered) == Some(task) })
}

fn ordered(event: &Event) -> Option<&Id> {
    match &event.kind {
        EventKind::Task { task, state: TaskState::Ordered, .. } => Some(task),
        _ => None,
    }
}

impl<'a> Objection<'a> {
    /// The order, the objection, the trainee's last word on it, and what was then ordered.
    pub fn events(&self, story: &Story<'a>) -> Vec<&'a Event> {
        let answer = self.settled_by.and_then(|event| story.last_words(event, STANDS_FOR));
        let answer = answer.map(|line| line.event).filter(|answer| answer.n > self.line.event.n);
        [self.order.event, self.line.event].into_iter().chain(answer).chain(self.settled_by).collect()
    }
}
