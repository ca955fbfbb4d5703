//! What a scenario asks of the trainee: its `objectives.toml`, described in `docs/assessment.md`.

mod file;
mod keys;
mod matching;
mod pattern;
mod read;

use std::collections::BTreeMap;

use protocol::{Id, Time};
use recording::Recording;
use textfile::{Diagnostics, TextFile};

pub(crate) use matching::last_score;
pub(crate) use pattern::{Patterns, ROOM_ROLE};

use crate::Tone;
use crate::story::Story;

pub const OBJECTIVES_FILE: &str = "objectives.toml";

/// The default has none, and still finds a run's key moments.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Objectives {
    /// The share of the objectives that a pass needs, beside the essential ones.
    pub(crate) pass_percent: u32,
    pub(crate) objectives: Vec<Objective>,
    /// Reported, and not judged.
    pub(crate) measures: Vec<Objective>,
    pub(crate) moments: Vec<AuthoredMoment>,
    /// The author's own words for events.
    pub(crate) says: Vec<(Patterns, String)>,
}

/// The names that a scenario's objectives may use.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    pub tasks: Vec<Id>,
    /// Each with its values.
    pub facts: BTreeMap<Id, Vec<Id>>,
    pub people: Vec<Id>,
    pub cues: Vec<Id>,
    pub endings: Vec<Id>,
    pub acts: Vec<Id>,
    pub questions: Vec<Id>,
    pub emotions: Vec<Id>,
    pub variants: Vec<Id>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Objective {
    pub id: Id,
    pub label: String,
    pub measure: Measure,
    pub is_judged: bool,
    pub roles: Roles,
    /// Nothing counts until one of these has happened.
    pub from: Patterns,
    pub terms: Terms,
    pub variants: BTreeMap<Id, Terms>,
    /// For the debrief, where it is missed.
    pub questions: Vec<String>,
}

/// Whom something is for, by their role.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Roles {
    /// The one that the scenario names as its trainee.
    Lead,
    Any,
    These(Vec<Id>),
}

/// What a variant may change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terms {
    pub applies: bool,
    pub essential: bool,
    pub within: Option<Time>,
    pub at_most: Option<u32>,
    pub at_least: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Measure {
    Time(Race),
    Count { of: Patterns },
    UnansweredCalls { who: Vec<Id> },
    OverruledAdvice { who: Vec<Id> },
    BrokenPromises { made: Patterns, keeping: Race },
    Attainment(Attainment),
}

/// Something of which more is better.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Attainment {
    Count { of: Patterns },
    Checklist { of: Patterns },
    Points { ahead_of: Vec<Id> },
    Allies { who: Vec<Id> },
}

/// One thing has to happen before another.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Race {
    pub to: Patterns,
    pub before: Patterns,
    /// What brings `before` nearer, so that the trainee is not blamed where the instructor did it.
    pub hastened_by: Patterns,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AuthoredMoment {
    pub on: Patterns,
    pub title: String,
    pub roles: Roles,
    pub tone: Tone,
    pub weight: u32,
    pub questions: Vec<String>,
}

impl Objectives {
    pub fn parse(file: &TextFile, vocabulary: &Vocabulary) -> Result<Self, Diagnostics> {
        read::read(file, Some(vocabulary))
    }

    /// Of the file, for editors.
    pub fn schema() -> schemars::Schema {
        schemars::schema_for!(file::File)
    }

    /// Their names were checked when the run was made.
    pub fn stored_in(recording: &Recording) -> Result<Self, Diagnostics> {
        match recording.scenario_files().iter().find(|file| file.name == OBJECTIVES_FILE) {
            Some(stored) => read::read(&TextFile::from_bytes(OBJECTIVES_FILE, &stored.bytes)?, None),
            None => Ok(Self::default()),
        }
    }

    /// How many objectives there are, measures aside.
    pub fn count(&self) -> usize {
        self.objectives.len()
    }
}

impl Roles {
    pub fn include_trainee(&self, Story { header, trainee, .. }: &Story) -> bool {
        match self {
            Self::Lead => header.lead.as_ref().unwrap_or(&header.trainee) == *trainee,
            Self::Any => true,
            Self::These(roles) => roles.contains(trainee),
        }
    }
}

impl Objective {
    pub fn terms_in(&self, variant: Option<&str>) -> Terms {
        *variant.and_then(|variant| self.variants.get(variant)).unwrap_or(&self.terms)
    }
}
