use protocol::{Id, Time};

use crate::keyword::keywords;
use crate::{Condition, Detail, EntityId, FactId, Phrase, Steps, Wording};

/// A variable of the world.
#[derive(Debug, Default)]
pub struct Fact {
    /// In order. A yes-or-no fact has `false` and `true`.
    pub values: Vec<Id>,
    /// The seed picks one.
    pub start: Vec<u8>,
    /// Who always knows it. With nobody listed and nothing to see it on, everyone on the scene does.
    pub known_to: Vec<EntityId>,
    /// What has to be in view for anyone else to see how it stands.
    pub seen_on: Option<EntityId>,
    /// How well that has to be seen, if not at medium detail.
    pub detail: Option<Detail>,
    /// Who answers for its first value, and then anyone else who could be blamed.
    pub caused_by: Vec<EntityId>,
    /// Who else knows its first value.
    pub known_at_start: Vec<EntityId>,
    /// It can move on through its values, and never back.
    pub irreversible: bool,
    /// People hold their own views of it, and are not swayed by being told another.
    pub opinion: bool,
    /// For each value, how to state it.
    pub says: Vec<Wording>,
    /// For each value, how a trainee may report it.
    pub phrases: Vec<Vec<Phrase>>,
    /// What is at stake, as a sentence.
    pub matters: Wording,
}

impl Fact {
    pub fn is_always_known_to(&self, who: EntityId, is_on_the_scene: bool) -> bool {
        self.known_to.contains(&who) || (self.is_evident() && is_on_the_scene)
    }

    /// Whether anyone on the scene knows it without having to look.
    pub fn is_evident(&self) -> bool {
        self.known_to.is_empty() && self.seen_on.is_none() && !self.opinion
    }
}

keywords!(
    /// Where the answer to a question is found.
    AnswerSource "source of answers" {
    Beliefs "beliefs",
    /// The next step of the plan.
    Plan "plan",
    /// The reasons for what was last said or done.
    Reasons "reasons",
    /// Who is doing what.
    Roster "roster",
});

#[derive(Debug)]
pub struct Question {
    pub source: AnswerSource,
    /// As one agent would put it to another.
    pub wording: Wording,
    pub phrases: Vec<Phrase>,
    /// A question that only names one of these is taken for this one.
    pub about: Vec<EntityId>,
    /// Who knows best.
    pub answered_by: Option<EntityId>,
    pub answers: Vec<Answer>,
    /// Stated one after another when no answer applies.
    pub facts: Vec<FactId>,
}

#[derive(Debug)]
pub struct Answer {
    pub who: Vec<Id>,
    pub when: Condition,
    pub say: Wording,
    /// Why it is so, should the hearer ask.
    pub why: Wording,
}

#[derive(Debug, Default)]
pub struct Cue {
    pub label: String,
    pub group: String,
    /// A process is a cue that the instructor neither sees nor holds.
    pub is_process: bool,
    /// The director fires it once this has held for `after` in all.
    pub when: Option<Condition>,
    pub after: Time,
    /// The seed adds up to this much to `after`.
    pub jitter: Time,
    /// While this holds, time counts that many times more slowly.
    pub slower: Option<(Condition, f64)>,
    pub repeats: bool,
    /// Once this fails, the story has moved on and the cue does nothing.
    pub only_if: Condition,
    /// `when` and `only-if` as the author wrote them.
    pub written: [String; 2],
    pub steps: Steps,
}

#[derive(Debug)]
pub struct Ending {
    pub id: Id,
    pub when: Condition,
    pub headline: String,
    /// Run as it is decided.
    pub steps: Steps,
}

/// The closing report.
#[derive(Debug, Default)]
pub struct Report {
    /// Who reads it. Without a reader it is not spoken.
    pub by: Option<EntityId>,
    pub items: Vec<NewsItem>,
    /// With one, the report is shown as television.
    pub channel: Option<String>,
}

/// Of the items on one subject, the first that applies is read.
#[derive(Debug)]
pub struct NewsItem {
    pub subject: Id,
    pub endings: Vec<Id>,
    pub when: Condition,
    pub say: Wording,
    /// The footage to go with it: of the first of these that was filmed.
    pub shows: Vec<EntityId>,
}

/// The drive that opens a live run. It ends where the vehicle is placed, and the trainee then walks to their own place.
#[derive(Debug)]
pub struct Arrival {
    pub vehicle: EntityId,
    pub from: EntityId,
    /// Run as it sets off. Its sounds end when it stops.
    pub steps: Steps,
}
