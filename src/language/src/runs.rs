//! Cuts a sentence into clauses, and offers every run of them for reading.

use std::ops::Range;

use protocol::Span;
use scenario::{EntityId, Marker};

use crate::clause::Tone;
use crate::pattern::Matcher;
use crate::token::{Pause, Token};
use crate::vocatives;

/// Bounds on the work for one sentence, well above anything said in one breath.
const LONGEST_RUN_TOKENS: usize = 40;
const LONGEST_RUN_CLAUSES: usize = 6;
/// What a reading loses if it borrows the verb of the clause before.
const BORROWING_COST: u32 = 10;

pub struct Run {
    pub tokens: Vec<Token>,
    /// For each token, whether it is part of a call.
    pub called: Vec<bool>,
    pub tone: Tone,
    pub span: Span,
    pub handicap: u32,
    /// How many clauses it has beyond the first, or none if it is the whole sentence.
    pub rank: usize,
}

/// Those whom the sentence calls, and its runs.
pub fn of(matcher: &Matcher) -> (Vec<EntityId>, Vec<Run>) {
    let tokens = matcher.tokens;
    let (vocatives, mut called) = (vocatives::find(matcher), vec![false; tokens.len()]);
    vocatives.iter().for_each(|(_, stretch)| called[stretch.clone()].fill(true));
    let tone = tone(matcher);
    let (clauses, mut runs) = (clauses(matcher), Vec::new());
    let mut offer = |run: Vec<usize>, span: &Range<usize>, handicap: u32, rank: usize| {
        runs.push(Run {
            tokens: run.iter().map(|&index| tokens[index].clone()).collect(),
            called: run.iter().map(|&index| called[index]).collect(),
            // In "open the gate, will you?" all asks. In "open the gate, and who is there?" only the end does.
            tone: Tone { asking: tone.asking && !is_asked_later(matcher, &clauses, span), ..tone },
            span: Span { start: tokens[span.start].word, end: tokens[span.end - 1].word + 1 },
            handicap,
            rank,
        });
    };
    for (index, first) in clauses.iter().enumerate() {
        for (further, last) in clauses[index..].iter().take(LONGEST_RUN_CLAUSES).enumerate() {
            let run = first.start..last.end;
            // The "okay" of "okay, open the gate" says yes to nothing. That of "okay, and open the gate" does.
            let only_opens = matcher.marker_at(Marker::Opener, run.start) == Some(run.end)
                && called[run.end..].contains(&false)
                && matcher.marker_at(Marker::Joiner, run.end).is_none();
            // A name is a call only if nothing comes with it, understood or not.
            let has_content = |at: usize| {
                !called[at] && [Marker::Light, Marker::Opener].iter().all(|&it| matcher.marker_at(it, at).is_none())
            };
            let only_calls = run.clone().all(|at| called[at]) && (0..tokens.len()).any(has_content);
            // "Don't, ever, open it" must keep its "don't".
            let is_cut_off = clauses[..index].iter().any(|before| dangles(matcher, before));
            if run.len() <= LONGEST_RUN_TOKENS && !only_opens && !only_calls && !is_cut_off {
                offer(run.clone().collect(), &run, 0, if further + 1 == clauses.len() { 0 } else { further });
            }
        }
        let before = index.checked_sub(1).map(|before| &clauses[before]);
        if let Some(verb) = before.and_then(|before| shared_verb(matcher, before, first, &called)) {
            offer(verb.chain(first.start + 1..first.end).collect(), first, BORROWING_COST, 0);
        }
    }
    (vocatives.into_iter().map(|(entity, _)| entity).collect(), runs)
}

pub fn tone(matcher: &Matcher) -> Tone {
    let tokens = matcher.tokens;
    let (mut hedged, mut conditional, mut at) = (false, false, 0);
    while at < tokens.len() {
        // The "if" of "it would help if you" puts nothing off.
        let polite = [Marker::Courtesy, Marker::Request, Marker::Propose, Marker::Question];
        let polite = polite.iter().filter_map(|&marker| matcher.marker_at(marker, at)).max();
        let condition = matcher.marker_at(Marker::Condition, at);
        conditional |= condition > polite;
        hedged |= condition.max(matcher.marker_at(Marker::Hedge, at)) > polite;
        at = polite.unwrap_or(at + 1);
    }
    Tone { asking: tokens.last().is_some_and(|last| last.pause_after == Pause::Question), hedged, conditional }
}

/// Whether the question begins only after this stretch.
fn is_asked_later(matcher: &Matcher, clauses: &[Range<usize>], stretch: &Range<usize>) -> bool {
    let asks = |clause: &Range<usize>| {
        let at = matcher.marker_at(Marker::Joiner, clause.start).unwrap_or(clause.start);
        [Marker::Question, Marker::Inversion].iter().any(|&marker| matcher.marker_at(marker, at).is_some())
            && clause.end > at + 2
    };
    let floats = (0..stretch.end).any(|at| matcher.marker_at(Marker::Propose, at).is_some());
    !floats && clauses.iter().find(|clause| asks(clause)).is_some_and(|first| first.start >= stretch.end)
}

/// Whether the clause is only "don't", "should we" or the like, and so belongs to what follows.
fn dangles(matcher: &Matcher, clause: &Range<usize>) -> bool {
    let is_bare = |at: usize| clause.start + 1 >= at;
    [Marker::Forbid, Marker::Propose]
        .iter()
        .any(|&marker| clause.clone().any(|at| is_bare(at) && matcher.marker_at(marker, at) == Some(clause.end)))
}

/// In "open the gate and the door", the words that the second clause borrows from the first.
fn shared_verb(
    matcher: &Matcher,
    before: &Range<usize>,
    clause: &Range<usize>,
    called: &[bool],
) -> Option<Range<usize>> {
    let entities = || matcher.lexicon.scenario.entities.keys();
    let joined = matcher.marker_at(Marker::Joiner, clause.start)?;
    let object = (joined..clause.end).find(|&at| matcher.marker_at(Marker::Light, at).is_none())?;
    entities()
        .find(|&entity| matcher.name_at(entity, object).is_some_and(|end| (end..end + 2).contains(&clause.end)))?;
    let first_object =
        before.clone().find(|&at| !called[at] && entities().any(|entity| matcher.name_at(entity, at).is_some()))?;
    Some(before.start..first_object)
}

/// Clauses end at commas and begin at joiners.
fn clauses(matcher: &Matcher) -> Vec<Range<usize>> {
    let tokens = matcher.tokens;
    let (mut clauses, mut start) = (Vec::<Range<usize>>::new(), 0);
    for end in 1..=tokens.len() {
        let is_break = end == tokens.len()
            || tokens[end - 1].pause_after != Pause::None
            || matcher.marker_at(Marker::Joiner, end).is_some() && matcher.marker_at(Marker::Joiner, start) < Some(end);
        if !is_break {
            continue;
        }
        // In "if it rains, shut the gate", the condition only hedges the order, and lends it no words.
        let is_condition = end < tokens.len()
            && matcher.marker_at(Marker::Condition, start).is_some_and(|after| after < end)
            && tone(&Matcher { tokens: &tokens[start..end], ..*matcher }).conditional;
        clauses.extend((!is_condition).then_some(start..end));
        start = end;
    }
    clauses
}
