//! Reads one run of clauses: phrases find the topic, and function words find the act.

mod alike;
mod form;
mod gist;
mod moods;
mod others;
mod placing;
mod subjects;
mod tasks;

use std::ops::Range;

use protocol::{Act, Id};
use scenario::{Marker, TaskId};

use crate::acts;
use crate::lexicon::Lexicon;
use crate::mentions::{self, Mention};
use crate::pattern::{Found, Matcher};
use crate::token::Token;
pub use alike::Fits;
pub use form::Form;
pub use gist::Gist;

/// Below this a reading is not offered.
const LEAST_SCORE: u32 = 40;
/// An act with no topic has few words to go by, so it must explain more of the run.
const LEAST_PLAIN_SCORE: u32 = 60;
/// The score of an order that should be checked before it is carried out.
pub const DOUBTFUL_SCORE: u32 = 55;
/// The best score at which an order is still checked.
pub const NEARLY_SURE_SCORE: u32 = crate::choose::SURE_ORDER_SCORE - 1;
/// The most for a reading that passes over a remark, so that a remark which is well understood keeps its own.
const SWEEPING_SCORE: u32 = 80;
const MOST_RIVALS: usize = 6;

/// What the sentence as a whole tells each of its clauses.
#[derive(Clone, Copy)]
pub struct Tone {
    pub asking: bool,
    pub hedged: bool,
    /// Whether the hedge is something to wait for.
    pub conditional: bool,
}

/// A reading on its way to a score.
struct Candidate {
    act: Act,
    score: u32,
    /// The best score that the form of the words allows.
    ceiling: u32,
    /// The task that the words name, whatever the act.
    task: Option<TaskId>,
}

impl Candidate {
    fn new(act: Act, score: u32) -> Self {
        Self { act, score, ceiling: 100, task: None }
    }
}

pub struct Clause<'a> {
    lexicon: &'a Lexicon,
    tokens: &'a [Token],
    tone: Tone,
    called: Vec<bool>,
    light: Vec<bool>,
    background: Vec<bool>,
    form: Form,
    moods: Vec<(Marker, Range<usize>)>,
    /// Where its first word that is not a name, opener or joiner stands.
    opening: usize,
    mentions: Vec<Mention>,
    crews: Vec<Range<usize>>,
}

impl<'a> Clause<'a> {
    /// `background` is empty if there is none.
    pub fn new(lexicon: &'a Lexicon, tokens: &'a [Token], called: Vec<bool>, background: &[bool], tone: Tone) -> Self {
        let matcher = Matcher { lexicon, tokens, crews: &[] };
        let background: Vec<bool> = (0..tokens.len()).map(|at| background.get(at) == Some(&true)).collect();
        let (mut light, mut mentions) = (called.clone(), mentions::find(lexicon, tokens));
        let (mut moods, mut opening) = (Vec::<(Marker, Range<usize>)>::new(), 0);
        for at in 0..tokens.len() {
            let lead_in =
                [Marker::Opener, Marker::Joiner].iter().filter_map(|&marker| matcher.marker_at(marker, at)).max();
            let is_passed_over = called[at] || background[at];
            if at == opening {
                // The "first" of "first crew" opens nothing.
                let lead_in = lead_in.filter(|_| mentions.iter().all(|it| it.stretch.start != at));
                opening = if is_passed_over { at + 1 } else { lead_in.unwrap_or(at) };
            }
            light[at..lead_in.max(matcher.marker_at(Marker::Light, at)).unwrap_or(at)].fill(true);
            if moods.last().is_none_or(|(_, last)| last.end <= at) && !is_passed_over {
                moods.extend(moods::at(&matcher, at, at == opening, &mentions));
            }
        }
        let crews = mentions.iter().map(|mention| mention.stretch.clone()).collect();
        mentions.retain(|it| !background[it.stretch.start] || called[it.stretch.start]);
        let form = Form::Command;
        let clause = Self { lexicon, tokens, tone, called, light, background, form, moods, opening, mentions, crews };
        Self { form: clause.find_form(), ..clause }
    }

    /// The best few, each with its score.
    pub fn readings(&self, fits: Option<Fits>) -> Vec<(Act, u32)> {
        let mut found = Vec::new();
        self.plain_acts(&mut found);
        self.questions(&mut found);
        self.report(&mut found);
        self.tasks(&mut found);
        self.fragment(&mut found);
        let placing = self.placing(&found);
        match fits {
            Some(fits) => self.weigh(&mut found, fits),
            None => found.retain(|it| !self.is_plain_act(&it.act) || it.score >= LEAST_PLAIN_SCORE),
        }
        if let Some(social) = self.social_frame() {
            found.retain(|it| it.act.topic.is_none() && it.act.act != acts::REPORT);
            found.push(Candidate::new(Act::new(social), SWEEPING_SCORE));
        }
        self.name_subjects(&mut found);
        placing.into_iter().for_each(|placing| placing::put_first(&mut found, placing));
        if self.embeds_a_deed() {
            let orders = found.iter_mut().filter(|it| it.act.act == acts::ORDER);
            orders.for_each(|it| it.ceiling = it.ceiling.min(NEARLY_SURE_SCORE));
        }
        if self.background[..self.opening].contains(&true) {
            found.iter_mut().for_each(|it| it.ceiling = it.ceiling.min(SWEEPING_SCORE));
        }
        found.sort_by_key(|it| std::cmp::Reverse(it.score.min(it.ceiling)));
        let mut best: Vec<(Act, u32)> = Vec::new();
        for Candidate { mut act, score, ceiling, .. } in found {
            let score = score.min(ceiling);
            if act.act == acts::ORDER && self.tone.conditional {
                act.slots.insert(acts::CONDITIONAL.into(), vec![acts::CONDITIONAL.into()]);
            }
            if score >= LEAST_SCORE && best.len() < MOST_RIVALS && best.iter().all(|(kept, _)| *kept != act) {
                best.push((act, score));
            }
        }
        best
    }

    fn is_plain_act(&self, act: &Act) -> bool {
        act.topic.is_none() && self.lexicon.acts.iter().any(|(plain, _)| *plain == act.act)
    }

    fn matcher(&self) -> Matcher<'_> {
        Matcher { lexicon: self.lexicon, tokens: self.tokens, crews: &self.crews }
    }

    /// Whether a marker stands outside the words that a phrase took.
    fn has(&self, marker: Marker, used: &[bool]) -> bool {
        // "We do not need" still bans, though a phrase takes its "need".
        let is_free = |at: &Range<usize>| {
            !used[at.end - 1] || [Marker::Forbid, Marker::Cancel].contains(&marker) && used[at.clone()].contains(&false)
        };
        self.moods.iter().any(|(mood, stretch)| *mood == marker && is_free(stretch))
    }

    /// The share of the run's meaning that the used words explain.
    fn score(&self, used: &[bool], moods_count: bool, crews_count: bool) -> u32 {
        let (mut explained, mut unexplained, mut spare) = (0, 0, 0);
        for (at, &is_used) in used.iter().enumerate() {
            let is_mood = moods_count && self.moods.iter().any(|(_, stretch)| stretch.contains(&at));
            let is_crew = crews_count && self.crews.iter().any(|stretch| stretch.contains(&at));
            match (is_used || is_crew, self.light[at]) {
                (true, true) => explained += 6,
                (true, false) => explained += 10,
                (false, _) if is_mood => (explained, spare) = (explained + 3, spare + 1),
                (false, true) => spare += u32::from(!self.called[at]),
                (false, false) if self.background[at] => unexplained += 2,
                (false, false) => unexplained += 7,
            }
        }
        (100 * explained / (explained + unexplained).max(1_u32)).saturating_sub(spare.min(4))
    }

    fn with_stand_ins(&self, mut act: Act, taken: &Found) -> Act {
        let id = |entity| self.lexicon.scenario.entities.id(entity).clone();
        for (slot, entities) in [(acts::PRESUMES, &taken.presumes), (acts::INDICATES, &taken.indicates)] {
            if !entities.is_empty() {
                act.slots.insert(slot.into(), entities.iter().copied().map(id).collect());
            }
        }
        act.slots.extend(taken.place.map(|place| (acts::PLACE.into(), vec![place.map_or(Id::from(acts::THERE), id)])));
        act
    }
}
