//! All that is said of one run once it is over.

use protocol::{EventKind, Id, Time};
use recording::{Parent, Person, Recording};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::assessment::judge::Judge;
use crate::moments::key_moments;
use crate::players::stints;
use crate::seats::seat_results;
use crate::story::Story;
use crate::wording::sentence;
use crate::{
    Annotations, Assessment, Finding, KeyMoment, LaterNote, Measurement, Objectives, Outcome, SeatResult, Stint, Unit,
    Verdict,
};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Debrief {
    pub run: RunSummary,
    /// Who played what.
    pub players: Vec<Stint>,
    /// Of the trainee in the room.
    pub assessment: Assessment,
    pub seats: Vec<SeatResult>,
    /// The weightiest first.
    pub moments: Vec<KeyMoment>,
    /// The ending's closing report.
    pub closing: Option<String>,
    pub notes: Vec<LaterNote>,
    /// What a reader should know about the recording itself, such as that it was cut short.
    pub warnings: Vec<String>,
}

/// A run as one line of a list or a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RunSummary {
    /// Its name in the library.
    pub recording: String,
    pub scenario: String,
    pub title: String,
    pub variant: Option<String>,
    /// The name of the trainee's role, where it is not the one that the scenario names.
    #[serde(default)]
    pub role: Option<String>,
    /// In UTC.
    pub started: String,
    pub duration: Time,
    pub person: Option<Person>,
    pub parent: Option<Parent>,
    pub ending: Option<Id>,
    /// The ending in words.
    pub headline: Option<String>,
    pub verdict: Verdict,
    pub met: u32,
    /// All the objectives but those that were not tested.
    pub tested: u32,
    /// The objectives, and then the measures.
    pub scores: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    pub id: Id,
    pub label: String,
    /// A measure has none.
    pub outcome: Option<Outcome>,
    pub figure: Option<f64>,
    pub unit: Unit,
    /// Whether the figure is something to reach, and not a count of lapses.
    #[serde(default)]
    pub is_aim: bool,
}

impl Debrief {
    /// `name` is the recording's name in the library. Objectives that cannot be read give a warning.
    pub fn of(name: &str, recording: &Recording, annotations: &Annotations) -> Self {
        let header = recording.header();
        let mut warnings: Vec<String> = recording.damage().iter().map(|damage| sentence(&damage.to_string())).collect();
        let objectives = Objectives::stored_in(recording).unwrap_or_else(|faults| {
            warnings.push(format!("This version of Cyclorama cannot read the run's objectives: {faults}"));
            Objectives::default()
        });
        let judge = Judge::new(Story::whole(&objectives, recording));
        let story = &judge.story;
        let assessment = Assessment::by(&judge, &objectives, annotations.overrides());
        let (ending, closing) = match story.ending().map(|event| &event.kind) {
            Some(EventKind::Ending { ending, text }) => (Some(ending.clone()), Some(text.clone())),
            _ => (None, None),
        };
        let findings = &assessment.objectives;
        let scores = findings.iter().map(|finding| Score::of(&finding.measurement, Some(finding)));
        let run = RunSummary {
            recording: name.into(),
            scenario: header.scenario.clone(),
            title: header.title.clone(),
            variant: header.variant.clone(),
            role: header.lead.as_ref().filter(|lead| !story.is_trainee(lead)).map(|_| story.name(&header.trainee)),
            started: header.started.clone(),
            duration: recording.duration(),
            person: annotations.person(header),
            parent: header.parent.clone(),
            headline: ending.as_ref().map(|ending| story.headline(ending)),
            ending,
            verdict: assessment.verdict,
            met: findings.iter().filter(|finding| finding.outcome == Outcome::Met).count() as u32,
            tested: findings.iter().filter(|finding| finding.outcome != Outcome::NotTested).count() as u32,
            scores: scores.chain(assessment.measures.iter().map(|measure| Score::of(measure, None))).collect(),
        };
        let moments = key_moments(&judge, &objectives, &assessment);
        Self {
            players: stints(story, &run),
            run,
            assessment,
            seats: seat_results(story, &objectives, annotations.overrides()),
            moments,
            closing,
            notes: annotations.notes().to_vec(),
            warnings,
        }
    }

    /// Whether anyone played from a seat, or the trainee another role than the scenario's own.
    pub(crate) fn has_other_roles(&self) -> bool {
        self.run.role.is_some() || self.players.iter().any(|it| !it.in_room)
    }

    /// Everyone's, the room's first.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.assessment.objectives.iter().chain(self.seats.iter().flat_map(|seat| &seat.assessment.objectives))
    }

    /// The three to talk about, in the order in which they happened.
    pub fn featured(&self) -> Vec<&KeyMoment> {
        let mut featured: Vec<&KeyMoment> = self.moments.iter().filter(|moment| moment.featured).collect();
        featured.sort_by_key(|moment| moment.t);
        featured
    }
}

impl Score {
    fn of(Measurement { id, label, figure, unit, .. }: &Measurement, finding: Option<&Finding>) -> Self {
        let (outcome, is_aim) = (finding.map(|it| it.outcome), finding.is_some_and(|it| it.aim.is_some()));
        Self { id: id.clone(), label: label.clone(), outcome, figure: *figure, unit: *unit, is_aim }
    }
}

impl RunSummary {
    pub fn score(&self, id: &str) -> Option<&Score> {
        self.scores.iter().find(|score| score.id == id)
    }

    /// The share of the tested objectives that were met, from 0 to 1.
    pub fn share_met(&self) -> Option<f64> {
        (self.tested > 0).then(|| f64::from(self.met) / f64::from(self.tested))
    }
}
