//! Calls to the trainee on the radio, and what became of them.

use protocol::{Event, EventKind, Id, Time};

use super::allowances::{AllowanceKind, Allowances};
use crate::story::{Line, Story};

/// A caller who has heard nothing for this long after its last try has given up.
const GIVES_UP_AFTER: Time = Time::from_secs(40);
/// A call that is only this old when the run ends may yet have been answered.
const TIME_TO_ANSWER: Time = Time::from_secs(15);

/// One call, with every further try at it.
pub(crate) struct Call<'a> {
    pub who: &'a Id,
    pub tries: Vec<Line<'a>>,
    /// The trainee's answer, or the caller's signing off.
    pub last: Option<&'a Event>,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Waiting,
    Answered,
    Unanswered,
    /// The trainee could not hear it, or the machine may have lost the answer.
    Excused,
}

pub(crate) fn calls<'a>(story: &Story<'a>, allowances: &Allowances) -> Vec<Call<'a>> {
    let mut calls: Vec<Call> = Vec::new();
    for line in story.events.iter().filter_map(Line::of) {
        let t = line.event.t;
        let is_open = |call: &&mut Call| call.last.is_none() && t <= call.last_try().ends + GIVES_UP_AFTER;
        let mut open = calls.iter_mut().filter(is_open);
        if story.by_trainee(line.event).is_some() {
            for call in open.filter(|call| line.to.contains(call.who)) {
                (call.last, call.fate) = (Some(line.event), Fate::Answered);
            }
        } else if line.radio && story.addressed_to_trainee(line.event).is_some() {
            let asks = line.does(&["ask", "clarify", "call", "propose"]);
            match open.find(|call| call.who == line.who) {
                Some(call) if asks => call.tries.push(line),
                Some(call) if line.does(&["close"]) => call.last = Some(line.event),
                None if asks => calls.push(Call { who: line.who, tries: vec![line], last: None, fate: Fate::Waiting }),
                _ => {}
            }
        }
    }
    for call in calls.iter_mut().filter(|call| call.fate == Fate::Waiting) {
        call.fate = fate_without_answer(story, allowances, call);
    }
    calls
}

impl<'a> Call<'a> {
    fn last_try(&self) -> Line<'a> {
        self.tries[self.tries.len() - 1]
    }

    pub fn events(&self) -> Vec<&'a Event> {
        self.tries.iter().map(|line| line.event).chain(self.last).collect()
    }
}

fn fate_without_answer(story: &Story, allowances: &Allowances, call: &Call) -> Fate {
    let (first, last_ends) = (call.tries[0].event, call.last_try().ends);
    let waits = if story.ending().is_some() { TIME_TO_ANSWER } else { GIVES_UP_AFTER };
    if call.last.is_none() && story.now <= last_ends + waits {
        return Fate::Waiting;
    }
    let until = call.last.map_or(last_ends + GIVES_UP_AFTER, |last| last.t);
    let meanwhile = story.after(first).iter().take_while(|event| event.t <= until);
    let may_have_answered = meanwhile.filter_map(|event| story.by_trainee(event)).any(|line| line.is_doubtful());
    let was_hindered = allowances
        .all
        .iter()
        .any(|it| it.kind != AllowanceKind::Instructor && it.t <= until && first.t <= it.t + it.delay);
    let was_heard = call.tries.iter().any(|line| was_heard(story, line));
    if was_heard && !may_have_answered && !was_hindered { Fate::Unanswered } else { Fate::Excused }
}

fn was_heard(story: &Story, line: &Line) -> bool {
    let is_next_line = |event: &Event| Line::of(event).is_some_and(|next| next.who == line.who);
    // A line may run over its planned length while it waits for its sound.
    let mut during =
        story.after(line.event).iter().take_while(|it| !is_next_line(it) && it.t <= line.ends + TIME_TO_ANSWER);
    !during.any(|event| match &event.kind {
        EventKind::Unheard { who, from, .. } => story.is_trainee(who) && from == line.who,
        EventKind::Interrupted { who, .. } => who == line.who,
        _ => false,
    })
}
