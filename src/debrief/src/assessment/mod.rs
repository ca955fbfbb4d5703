//! How a run stands against its objectives: a pure function of them, the header and the events so far.

pub(crate) mod advice;
mod allowances;
mod attainment;
pub(crate) mod calls;
pub(crate) mod context;
pub(crate) mod judge;
mod race;
mod verdict;

use std::collections::BTreeMap;

use protocol::{Event, Id, Time};
use recording::Header;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use allowances::is_anothers_doing;
pub use allowances::{Allowance, AllowanceKind};
pub use context::order_to_place;
use judge::Judge;
pub use verdict::Verdict;

use crate::story::Story;
use crate::{Evidence, Objectives, Override};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Assessment {
    pub verdict: Verdict,
    /// Why, in a sentence or two.
    pub reason: String,
    pub objectives: Vec<Finding>,
    /// Figures that are reported and not judged.
    pub measures: Vec<Measurement>,
    pub allowances: Vec<Allowance>,
    /// The allowances' delay in all, with overlaps counted once.
    pub left_out: Time,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Measurement {
    pub id: Id,
    pub label: String,
    /// None where there is nothing to measure, as for a goal that was not reached.
    pub figure: Option<f64>,
    pub unit: Unit,
    /// The result in plain words.
    pub detail: String,
    /// The delay that is left out of a time.
    pub left_out: Time,
    pub evidence: Vec<Evidence>,
}

/// How one objective stands.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Finding {
    #[serde(flatten)]
    pub measurement: Measurement,
    /// Whether a pass needs it.
    pub essential: bool,
    /// The most that the figure may be.
    pub limit: Option<f64>,
    /// The least that it may be.
    pub aim: Option<f64>,
    /// What counts: the instructor's override, or else what was found.
    pub outcome: Outcome,
    pub found: Outcome,
    pub overridden: Option<Override>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    Seconds,
    #[default]
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// Not decided yet, or not when the run was stopped.
    Open,
    Met,
    Missed,
    /// The machine, the instructor or another player of the role may have decided it, so the instructor has to judge.
    Referred,
    /// It did not come up, and counts neither way.
    NotTested,
}

impl Outcome {
    /// None unless it is met or missed.
    pub fn is_met(self) -> Option<bool> {
        matches!(self, Self::Met | Self::Missed).then_some(self == Self::Met)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Open => "Open",
            Self::Met => "Met",
            Self::Missed => "Missed",
            Self::Referred => "To decide",
            Self::NotTested => "Not tested",
        }
    }
}

/// `now` lets limits lapse between events.
pub fn assess(objectives: &Objectives, header: &Header, events: &[Event], now: Time) -> Assessment {
    Assessment::by(&Judge::new(Story::new(objectives, header, events, now)), objectives, &BTreeMap::new())
}

impl Assessment {
    pub(crate) fn by(judge: &Judge, objectives: &Objectives, overrides: &BTreeMap<Id, Override>) -> Self {
        let findings = judge.each(&objectives.objectives).into_iter().map(|(objective, terms, judgement)| {
            let (overridden, found) = (overrides.get(&objective.id).cloned(), judgement.outcome);
            let limit = match judgement.measurement.unit {
                Unit::Seconds => terms.within.map(Time::seconds),
                Unit::Count => terms.at_most.map(Into::into),
            };
            let outcome = overridden.as_ref().map_or(found, |it| it.outcome);
            Finding {
                measurement: judgement.measurement,
                essential: terms.essential,
                limit,
                aim: terms.at_least.map(Into::into),
                outcome,
                found,
                overridden,
            }
        });
        let findings: Vec<Finding> = findings.collect();
        let (verdict, mut reason) = verdict::verdict(&findings, objectives.pass_percent);
        let (story, role) = (&judge.story, judge.story.trainee);
        if story.was_never_there() {
            reason = format!("Nobody in the room played the role of {}.", story.name(role));
        } else if findings.is_empty() && objectives.objectives.iter().any(|it| !it.roles.include_trainee(story)) {
            reason = format!("The scenario has no objectives for the role of {}.", story.name(role));
        }
        Self {
            verdict,
            reason,
            objectives: findings,
            measures: judge.each(&objectives.measures).into_iter().map(|(.., it)| it.measurement).collect(),
            allowances: judge.allowances.all.clone(),
            left_out: judge.allowances.between(Time::ZERO, judge.story.now),
        }
    }
}
