//! The moments of a run that are worth talking about, ranked.

mod general;
mod questions;
mod scenario;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use protocol::{Event, Time};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::assessment::judge::Judge;
use crate::{Assessment, Evidence, Objectives, Outcome};

const FEATURED: usize = 3;
const MOST_LISTED: usize = 12;
const MOST_QUESTIONS: usize = 2;
/// Each further moment from one source keeps this share of the weight of the one before.
const REPEAT_PERCENT: u32 = 55;
/// The third featured moment is at least this far from the others, where the run allows.
const APART: Time = Time::from_secs(45);
/// Moments as close as this are one.
const AT_ONCE: Time = Time::from_secs(2);
const RUN_UP: Time = Time::from_secs(2);

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct KeyMoment {
    pub t: Time,
    /// Just before what led to it: where to play or try again from.
    pub from: Time,
    pub title: String,
    pub tone: Tone,
    /// From 0 to 100.
    pub weight: u32,
    /// Whether it is one of the debrief's three.
    pub featured: bool,
    /// What was said and done, in order.
    pub evidence: Vec<Evidence>,
    /// Open questions to put to the trainee.
    pub questions: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    WentWell,
    ToImprove,
    /// A decision or a turn of events that is neither in itself.
    #[default]
    ToDiscuss,
}

impl Tone {
    pub fn words(self) -> &'static str {
        match self {
            Self::WentWell => "Went well",
            Self::ToImprove => "To improve",
            Self::ToDiscuss => "To discuss",
        }
    }
}

struct Candidate<'a> {
    /// Moments from one source are much alike.
    source: String,
    t: Time,
    title: String,
    tone: Tone,
    weight: u32,
    events: Vec<&'a Event>,
    /// The author's come first.
    questions: Vec<String>,
}

/// The weightiest first.
pub(crate) fn key_moments(judge: &Judge, objectives: &Objectives, assessment: &Assessment) -> Vec<KeyMoment> {
    let mut candidates = scenario::candidates(judge, objectives, assessment);
    let mut own = general::candidates(judge, &candidates);
    own.retain(|it| !it.is_cleared(assessment));
    candidates.extend(own);
    candidates.sort_by_key(|it| (Reverse(it.weight), it.t));
    let mut kept: Vec<Candidate> = Vec::new();
    let mut shares: BTreeMap<String, u32> = BTreeMap::new();
    for mut candidate in candidates {
        if !kept.iter().any(|it| it.tells_of_the_same(&candidate)) {
            let share = shares.entry(candidate.source.clone()).or_insert(100);
            (candidate.weight, *share) = (candidate.weight * *share / 100, *share * REPEAT_PERCENT / 100);
            kept.push(candidate);
        }
    }
    kept.sort_by_key(|it| (Reverse(it.weight), it.t));
    let featured = featured(&kept);
    let listed = kept.into_iter().enumerate().filter(|(rank, _)| *rank < MOST_LISTED || featured.contains(rank));
    let moment = |(rank, it): (usize, Candidate)| KeyMoment {
        t: it.t,
        from: it.events.first().map_or(it.t, |first| first.t.min(it.t)) - RUN_UP,
        title: it.title,
        tone: it.tone,
        weight: it.weight,
        featured: featured.contains(&rank),
        evidence: it.events.iter().map(|event| judge.story.evidence(event)).collect(),
        questions: it.questions.into_iter().take(MOST_QUESTIONS).collect(),
    };
    listed.map(moment).collect()
}

impl Candidate<'_> {
    /// Whether it is a reproach that rests on a result which the instructor has overridden.
    fn is_cleared(&self, assessment: &Assessment) -> bool {
        let cleared =
            assessment.objectives.iter().filter(|it| it.overridden.is_some() && it.outcome != Outcome::Missed);
        let mut evidence = cleared.flat_map(|it| &it.measurement.evidence);
        self.tone == Tone::ToImprove && !self.source.starts_with(general::MARK) && evidence.any(|it| it.t == self.t)
    }

    fn tells_of_the_same(&self, other: &Self) -> bool {
        let first = |it: &Self| it.events.first().map(|event| event.n);
        let is_at_once = self.t.max(other.t) - self.t.min(other.t) <= AT_ONCE;
        let has_one_start = first(self).is_some() && first(self) == first(other);
        let goes_well = |it: &Self| it.tone == Tone::WentWell;
        !other.source.starts_with(general::MARK)
            && ((is_at_once && goes_well(self) == goes_well(other)) || (has_one_start && self.tone == other.tone))
    }
}

/// The weightiest that did not go well and the weightiest that did, where there are such, and then the next in rank.
fn featured(ranked: &[Candidate]) -> Vec<usize> {
    let mut chosen: Vec<usize> = Vec::new();
    let wishes = [
        (Some(false), Time::ZERO),
        (Some(true), Time::ZERO),
        (None, APART),
        (None, APART),
        (None, Time::ZERO),
        (None, Time::ZERO),
    ];
    for (went_well, apart) in wishes {
        let is_apart = |it: &Candidate, other: &Candidate| it.t.max(other.t) - it.t.min(other.t) >= apart;
        let is_free = |&rank: &usize| {
            went_well.is_none_or(|wish| wish == (ranked[rank].tone == Tone::WentWell))
                && chosen.iter().all(|&other| other != rank && is_apart(&ranked[rank], &ranked[other]))
        };
        let next = (0..ranked.len()).find(is_free).filter(|_| chosen.len() < FEATURED);
        chosen.extend(next);
    }
    chosen
}
