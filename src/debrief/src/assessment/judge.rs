//! One objective or measure, set against the events.

use protocol::{Event, Id, Time};

use super::advice::{Objection, objections};
use super::allowances::Allowances;
use super::attainment;
use super::calls::{Call, Fate, calls};
use super::context::with_cause;
use super::race::finish;
use super::{Measurement, Outcome, Unit};
use crate::objectives::{Measure, Objective, Patterns, Race, Terms};
use crate::story::{Line, Story};
use crate::wording::{capitalised, clock, counted, times};

/// A shorter one is left out too, and listed with the allowances.
const DELAY_WORTH_TELLING: Time = Time::from_secs(10);

/// What is worked out once for all the objectives.
pub(crate) struct Judge<'a> {
    pub story: Story<'a>,
    pub allowances: Allowances,
    pub calls: Vec<Call<'a>>,
    pub objections: Vec<Objection<'a>>,
}

pub(crate) struct Judgement<'a> {
    pub measurement: Measurement,
    pub outcome: Outcome,
    /// For a count, each thing counted. For a time, the one moment that decided it.
    pub incidents: Vec<Incident<'a>>,
}

pub(crate) struct Incident<'a> {
    pub t: Time,
    /// In order. A limit that lapses has none.
    pub events: Vec<&'a Event>,
}

/// What a count found, before it is held against its limit.
#[derive(Default)]
struct Tally<'a> {
    incidents: Vec<Incident<'a>>,
    /// What went as it should, or is not held against the trainee.
    others: Vec<&'a Event>,
    excused: usize,
    is_untested: bool,
    detail: String,
}

impl<'a> Incident<'a> {
    pub fn of(events: Vec<&'a Event>) -> Self {
        Self { t: events.last().map_or(Time::ZERO, |last| last.t), events }
    }
}

impl<'a> Judge<'a> {
    pub fn new(story: Story<'a>) -> Self {
        let allowances = Allowances::in_story(&story);
        Self { calls: calls(&story, &allowances), objections: objections(&story), allowances, story }
    }

    /// Those that apply to the trainee's role, in the run's variant.
    pub fn each<'o>(&self, objectives: &'o [Objective]) -> Vec<(&'o Objective, Terms, Judgement<'a>)> {
        let (header, is_there) = (self.story.header, !self.story.was_never_there());
        let own = objectives.iter().filter(|it| is_there && it.roles.include_trainee(&self.story));
        let with_terms = own.map(|it| (it, it.terms_in(header.variant.as_deref())));
        with_terms.filter(|(_, terms)| terms.applies).map(|(it, terms)| (it, terms, self.judge(it, terms))).collect()
    }

    fn judge(&self, objective: &Objective, terms: Terms) -> Judgement<'a> {
        let story = &self.story;
        let unit = if matches!(objective.measure, Measure::Time(_)) { Unit::Seconds } else { Unit::Count };
        let (id, label) = (objective.id.clone(), objective.label.clone());
        let mut measurement = Measurement { id, label, unit, ..Measurement::default() };
        let start = objective.from.first_in(story);
        if start.is_none() && !objective.from.is_empty() {
            let (outcome, detail) = if story.is_over {
                (Outcome::NotTested, "It did not come up.")
            } else {
                (Outcome::Open, "It has not come up yet.")
            };
            measurement.detail = detail.into();
            return Judgement { measurement, outcome, incidents: Vec::new() };
        }
        let events = &story.events[start.map_or(0, |start| story.before(start).len())..];
        let concerns = |who: &[Id], one: &Id, event: &Event| {
            (who.is_empty() || who.contains(one)) && start.is_none_or(|start| start.n < event.n)
        };
        let tally = match &objective.measure {
            Measure::Time(race) => return self.time(measurement, race, start, terms.within),
            Measure::Attainment(aim) => return attainment::judge(self, measurement, aim, events, terms),
            Measure::Count { of } => self.count(of, events, objective.is_judged),
            Measure::UnansweredCalls { who } => {
                unanswered(self.calls.iter().filter(|call| concerns(who, call.who, call.tries[0].event)))
            }
            Measure::OverruledAdvice { who } => {
                self.overruled(self.objections.iter().filter(|it| concerns(who, it.line.who, it.line.event)))
            }
            Measure::BrokenPromises { made, keeping } => self.promises(made, keeping, events, terms.within),
        };
        let at_most = terms.at_most.unwrap_or(0);
        let outcome = match story.ending() {
            _ if tally.incidents.len() > at_most as usize => Outcome::Missed,
            None => Outcome::Open,
            Some(_) if tally.is_untested => Outcome::NotTested,
            Some(_) => Outcome::Met,
        };
        measurement.figure = Some(tally.incidents.len() as f64);
        measurement.detail = tally.detail;
        measurement.detail += &match at_most {
            allowed if allowed == 0 || tally.incidents.is_empty() => ".".into(),
            allowed => format!("; the limit is {allowed}."),
        };
        if tally.excused > 0 {
            measurement.detail += &format!(" Not counted, as no fault of the trainee's: {}.", tally.excused);
        }
        let shown = tally.incidents.iter().flat_map(|it| &it.events).chain(&tally.others);
        measurement.evidence = story.evidence_of(shown.copied().collect());
        Judgement { measurement, outcome, incidents: tally.incidents }
    }

    fn time(
        &self,
        measurement: Measurement,
        race: &Race,
        start: Option<&'a Event>,
        within: Option<Time>,
    ) -> Judgement<'a> {
        let story = &self.story;
        let finish = finish(story, &self.allowances, race, start, within);
        let events = finish.event.map(|event| with_cause(story, event)).unwrap_or_default();
        let never = story.ending().filter(|_| events.is_empty());
        let evidence =
            start.into_iter().chain(events.iter().copied()).chain(never).map(|it| story.evidence(it)).collect();
        let mut detail = finish.detail;
        if finish.taken.is_some() && finish.left_out >= DELAY_WORTH_TELLING {
            detail += &format!(" A delay of {} is left out.", clock(finish.left_out));
        }
        let (figure, left_out) = (finish.taken.map(Time::seconds), finish.left_out);
        let measurement = Measurement { figure, detail, left_out, evidence, ..measurement };
        Judgement { measurement, outcome: finish.outcome, incidents: vec![Incident { t: finish.t, events }] }
    }

    fn count(&self, of: &Patterns, events: &'a [Event], is_judged: bool) -> Tally<'a> {
        let matching = events.iter().filter(|event| of.matches(&self.story, event));
        let (others, held_against): (Vec<_>, Vec<_>) =
            matching.partition(|event| self.allowances.excuses(&self.story, event));
        let mut incidents: Vec<Incident> = Vec::new();
        for event in held_against {
            let incident = Incident::of(with_cause(&self.story, event));
            // Words and the flag that they draw are one thing, where both are counted.
            incidents.pop_if(|earlier| {
                earlier.events.last().is_some_and(|words| {
                    incident.events.contains(words)
                        && self.story.by_trainee(words).is_some()
                        && Line::of(event).is_none()
                })
            });
            incidents.push(incident);
        }
        let how_many = match incidents.len() {
            0 if is_judged => "No lapse".into(),
            count if is_judged => counted(count, "lapse"),
            count => capitalised(&times(count)),
        };
        let detail = match &incidents[..] {
            [] => how_many,
            [only] => format!("{how_many}, at {}", clock(only.t)),
            [first, ..] => format!("{how_many}, the first at {}", clock(first.t)),
        };
        Tally { incidents, excused: others.len(), others, detail, is_untested: false }
    }

    fn overruled<'j>(&'j self, objections: impl Iterator<Item = &'j Objection<'a>>) -> Tally<'a> {
        let (overruled, heeded): (Vec<&Objection>, Vec<_>) = objections.partition(|objection| objection.is_overruled);
        let detail = match overruled.len() + heeded.len() {
            0 => "Nobody objected to an order".into(),
            all => format!("Overruled {} of {}", overruled.len(), counted(all, "objection")),
        };
        let incidents = overruled.iter().map(|objection| Incident::of(objection.events(&self.story))).collect();
        let others = heeded.iter().flat_map(|objection| objection.events(&self.story)).collect();
        Tally { incidents, others, detail, ..Tally::default() }
    }

    fn promises(&self, made: &Patterns, keeping: &Race, events: &'a [Event], within: Option<Time>) -> Tally<'a> {
        let (mut tally, mut all, mut stands_until) = (Tally::default(), 0, None);
        // A promise that is repeated while it stands is one promise.
        for promise in events.iter().filter(|event| made.matches(&self.story, event) && !self.story.is_away(event)) {
            if stands_until.is_some_and(|until| promise.t <= until) {
                continue;
            }
            let finish = finish(&self.story, &self.allowances, keeping, Some(promise), within);
            let words = self.story.last_words(promise, Time::from_secs(15));
            let events = words.map(|line| line.event).into_iter().chain([promise]).chain(finish.event).collect();
            (all, stands_until) = (all + 1, Some(finish.t));
            let is_excused = finish.outcome == Outcome::Referred
                || (finish.outcome == Outcome::Missed && words.is_some_and(|line| line.is_doubtful()));
            if finish.outcome == Outcome::Missed && !is_excused {
                tally.incidents.push(Incident { t: promise.t, events });
            } else {
                tally.excused += usize::from(is_excused);
                tally.others.extend(events);
            }
        }
        let detail = match all {
            0 => "No promise was made".into(),
            _ => format!("Broke {} of {}", tally.incidents.len(), counted(all, "promise")),
        };
        Tally { detail, is_untested: all == tally.excused, ..tally }
    }
}

fn unanswered<'j, 'a: 'j>(calls: impl Iterator<Item = &'j Call<'a>>) -> Tally<'a> {
    let (mut tally, mut answered) = (Tally::default(), 0);
    for call in calls {
        answered += usize::from(call.fate == Fate::Answered);
        tally.excused += usize::from(call.fate == Fate::Excused);
        match call.fate {
            Fate::Unanswered => tally.incidents.push(Incident { t: call.tries[0].event.t, events: call.events() }),
            _ => tally.others.extend(call.events()),
        }
    }
    let detail = match (tally.incidents.len(), answered + tally.incidents.len()) {
        (_, 0) => "There was no call to answer".into(),
        (0, 1) => "Answered the one call".into(),
        (0, all) => format!("Answered all {all} calls"),
        (left, all) => format!("Left {left} of {} unanswered", counted(all, "call")),
    };
    Tally { detail, is_untested: answered + tally.incidents.len() == 0, ..tally }
}
