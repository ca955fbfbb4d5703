use crate::keyword::keywords;
use crate::{CueId, Emotion, EntityId, FactId, Strategy, TaskId};

/// A fact having one of its values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal {
    pub fact: FactId,
    /// For a yes-or-no fact, 0 is false and 1 is true.
    pub value: u8,
}

impl Literal {
    /// What the fact falls back to when this stops being so.
    pub fn undone(self) -> Self {
        Self { value: u8::from(self.value == 0), ..self }
    }

    pub fn contradicts(self, other: Self) -> bool {
        self.fact == other.fact && self.value != other.value
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TaskStatus {
    #[default]
    Idle,
    Ordered,
    Started,
    Done,
}

impl TaskStatus {
    pub fn is_underway(self) -> bool {
        matches!(self, Self::Ordered | Self::Started)
    }
}

keywords!(Comparison "comparison" {
    Equal "=",
    Unequal "!=",
    Less "<",
    AtMost "<=",
    More ">",
    AtLeast ">=",
});

impl Comparison {
    pub fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::More => left > right,
            Self::AtLeast => left >= right,
        }
    }
}

/// A number that a condition can test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// The place of a fact's value in its list.
    Fact(FactId),
    /// Seconds since the start.
    Time,
    /// Seconds since the fact last changed.
    SinceFact(FactId),
    /// Seconds since the cue last fired.
    SinceCue(CueId),
    /// Known once the trainee has pointed at it.
    Pointed(EntityId),
    /// Known once the trainee has spoken with the radio key.
    Radioed,
    /// How many are on the task.
    Crew(TaskId),
    /// How strongly someone feels it. With nobody named, it is whoever tests the condition.
    Feels(Option<EntityId>, Emotion),
    /// How strongly the mind lets it show.
    Shows(Emotion),
    Regard(EntityId),
    /// Known if this is the mind's latest way of coping.
    Copes(Strategy),
    /// Known if the mind holds them to blame for something.
    Blames(EntityId),
    /// What the first thinks of the second.
    RegardOf(EntityId, EntityId),
    /// Known while the two are allies.
    Allied(EntityId, EntityId),
    /// How many allies they have.
    Allies(EntityId),
    Points(EntityId),
    /// Known while nobody else has as many points.
    Leads(EntityId),
    /// Known while a person plays the role.
    Played(EntityId),
    Present(EntityId),
    /// Metres over the ground.
    Distance(EntityId, EntityId),
    /// Known while the first is within the radius of the second, and is not being moved.
    Inside(EntityId, EntityId),
    /// Known once the thing has been put somewhere.
    Placed(EntityId),
    /// Seconds for which nobody has spoken or been waiting to.
    Quiet,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Condition {
    #[default]
    Always,
    Compare(Measure, Comparison, f64),
    Known(Measure),
    Underway(TaskId),
    Done(TaskId),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

/// What a condition is tested against: the world, or one mind's beliefs about it.
pub trait Outlook {
    /// Gives nothing for what is unknown or has not happened.
    fn measure(&self, measure: Measure) -> Option<f64>;
    fn status(&self, task: TaskId) -> TaskStatus;
}

impl Condition {
    /// Neither a condition nor its denial holds while the answer turns on something unknown.
    pub fn holds(&self, outlook: &impl Outlook) -> bool {
        self.evaluate(outlook) == Some(true)
    }

    /// How many things it insists on, for finding the most specific rule.
    pub fn specificity(&self) -> usize {
        match self {
            Self::Always => 0,
            Self::All(parts) => parts.iter().map(Self::specificity).sum(),
            _ => 1,
        }
    }

    fn evaluate(&self, outlook: &impl Outlook) -> Option<bool> {
        let first_decisive = |parts: &[Self], decisive: bool| {
            let mut verdict = Some(!decisive);
            for part in parts {
                match part.evaluate(outlook) {
                    Some(value) if value == decisive => return Some(decisive),
                    Some(_) => {}
                    None => verdict = None,
                }
            }
            verdict
        };
        match self {
            Self::Always => Some(true),
            Self::Compare(measure, comparison, amount) => Some(comparison.holds(outlook.measure(*measure)?, *amount)),
            Self::Known(measure) => Some(outlook.measure(*measure).is_some()),
            Self::Underway(task) => Some(outlook.status(*task).is_underway()),
            Self::Done(task) => Some(outlook.status(*task) == TaskStatus::Done),
            Self::Not(inner) => inner.evaluate(outlook).map(|value| !value),
            Self::All(parts) => first_decisive(parts, false),
            Self::Any(parts) => first_decisive(parts, true),
        }
    }
}
