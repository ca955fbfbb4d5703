//! Cuts a sentence into clauses, and offers every run of them for reading.

use std::ops::Range;

use protocol::Span;
use scenario::Marker;

use crate::acts;
use crate::background::{self, Part};
use crate::clause::Tone;
use crate::english::{ARTICLES, AUXILIARIES, ENQUIRING, Words};
use crate::mentions::{self, Mention, Who};
use crate::pattern::Matcher;
use crate::token::{Pause, Token};

/// Bounds on the work for one sentence, well above anything said in one breath.
const LONGEST_RUN_TOKENS: usize = 40;
const LONGEST_RUN_CLAUSES: usize = 6;
/// What a reading loses if it borrows the verb of the clause before.
const BORROWING_COST: u32 = 10;

pub struct Run {
    pub tokens: Vec<Token>,
    /// For each token, whether it is part of a call.
    pub called: Vec<bool>,
    pub background: Vec<bool>,
    pub tone: Tone,
    pub span: Span,
    pub handicap: u32,
    /// Whether it has all of its sentence but the calls.
    pub is_whole: bool,
    /// How many clauses it has beyond the first, or none if it is the whole sentence.
    pub rank: usize,
}

/// Every run of a sentence's clauses.
pub fn of(matcher: &Matcher, called: &[bool]) -> Vec<Run> {
    let tokens = matcher.tokens;
    let (tone, clauses, mut runs) = (tone(matcher), clauses(matcher), Vec::new());
    // In "open the gate, will you?" all asks. In "open the gate, and who is there?" only the end does.
    let tone_of =
        |span: &Range<usize>| Tone { asking: tone.asking && !is_asked_later(matcher, &clauses, span), ..tone };
    let parts: Vec<Part> = clauses.iter().map(|it| background::part_of(matcher, it, called, tone_of(it))).collect();
    let mut offer = |run: Vec<usize>, background: Vec<bool>, span: &Range<usize>, handicap: u32, rank: usize| {
        runs.push(Run {
            tokens: run.iter().map(|&index| tokens[index].clone()).collect(),
            called: run.iter().map(|&index| called[index]).collect(),
            background,
            tone: tone_of(span),
            span: Span { start: tokens[span.start].word, end: tokens[span.end - 1].word + 1 },
            handicap,
            is_whole: (0..tokens.len()).all(|at| span.contains(&at) || called[at]),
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
                let background =
                    background::of(matcher, &clauses[index..=index + further], &parts[index..][..=further]);
                let rank = if further + 1 == clauses.len() { 0 } else { further };
                offer(run.clone().collect(), background, &run, 0, rank);
            }
        }
        let before = index.checked_sub(1).map(|before| &clauses[before]);
        if let Some(verb) = before.and_then(|before| shared_verb(matcher, before, first, called)) {
            offer(verb.chain(first.start + 1..first.end).collect(), Vec::new(), first, BORROWING_COST, 0);
        }
        if let Some(object) = clauses.get(index + 1).and_then(|next| shared_object(matcher, first, next)) {
            offer(first.clone().chain(object).collect(), Vec::new(), first, BORROWING_COST, 0);
        }
    }
    runs
}

/// An example as one run, whatever its length.
pub fn whole(matcher: &Matcher, called: Vec<bool>) -> Run {
    let (tone, clauses) = (tone(matcher), clauses(matcher));
    let tone_of = |span| Tone { asking: tone.asking && !is_asked_later(matcher, &clauses, span), ..tone };
    let parts: Vec<Part> = clauses.iter().map(|it| background::part_of(matcher, it, &called, tone_of(it))).collect();
    let skipped = vec![true; clauses.first().map_or(0, |first| first.start)];
    let background = [skipped, background::of(matcher, &clauses, &parts)].concat();
    Run {
        tokens: matcher.tokens.to_vec(),
        called,
        background,
        tone,
        span: Span { start: 0, end: 0 },
        handicap: 0,
        is_whole: true,
        rank: 0,
    }
}

fn tone(matcher: &Matcher) -> Tone {
    let tokens = matcher.tokens;
    let (mut hedged, mut conditional, mut at) = (false, false, 0);
    while at < tokens.len() {
        // The "if" of "it would help if you" puts nothing off.
        let polite = [Marker::Courtesy, Marker::Request, Marker::Propose, Marker::Question];
        let polite = polite.iter().filter_map(|&marker| matcher.marker_at(marker, at)).max();
        let means_whether = Words("if when").has(&tokens[at])
            && ENQUIRING.is_before(tokens, at)
            && tokens[at - 1].pause_after == Pause::None;
        let condition = matcher.marker_at(Marker::Condition, at).filter(|_| !means_whether);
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

/// In "unlock and open the gate", the words that the first clause borrows from the second.
fn shared_object(matcher: &Matcher, clause: &Range<usize>, next: &Range<usize>) -> Option<Range<usize>> {
    let (lexicon, tokens) = (matcher.lexicon, matcher.tokens);
    let are_verbs = lexicon.is_deed(tokens, clause.end - 1) && lexicon.is_deed(tokens, next.start + 1);
    let is_transitive = matcher.marker_at(Marker::Light, clause.end - 1).is_none()
        && !ARTICLES.is_before(tokens, clause.end - 1)
        && ARTICLES.is_at(tokens, next.start + 2);
    (are_verbs && is_transitive && tokens[next.start].plain == "and").then_some(next.start + 2..next.end)
}

/// Where a new clause seems to begin in words that came with no commas.
fn runs_on(matcher: &Matcher, start: usize, at: usize, crews: &[Mention]) -> bool {
    let (lexicon, tokens) = (matcher.lexicon, matcher.tokens);
    let opens_with_crew = |at: usize| {
        crews.iter().any(|it| {
            it.stretch.start == at && matches!(it.who, Who::One(_)) && lexicon.is_deed(tokens, it.stretch.end)
        })
    };
    let asks = Words("what how where who").is_at(tokens, at) && AUXILIARIES.is_at(tokens, at + 1);
    let follows_name =
        || (start + 1..at).any(|from| lexicon.entity_at(matcher, from).is_some_and(|(_, end)| end == at));
    let follows_thanks = || {
        let mut social = lexicon.acts.iter().filter(|(act, _)| *act == acts::THANK || *act == acts::PRAISE);
        social.any(|(_, patterns)| matcher.longest_at(patterns, start) == Some(at))
    };
    opens_with_crew(at) && opens_with_crew(start)
        || asks && follows_name() && !Words("ask tell").is_at(tokens, start)
        || (tokens[at].plain == "now" || lexicon.is_deed(tokens, at)) && follows_thanks()
}

/// Clauses end at commas and begin at joiners.
pub fn clauses(matcher: &Matcher) -> Vec<Range<usize>> {
    let (tokens, crews) = (matcher.tokens, mentions::find(matcher.lexicon, matcher.tokens));
    let (mut clauses, mut start) = (Vec::<Range<usize>>::new(), 0);
    for end in 1..=tokens.len() {
        let joins = || {
            let Some(after) = matcher.marker_at(Marker::Joiner, end) else { return false };
            let is_crew_list =
                crews.iter().any(|it| it.stretch.end == end) && crews.iter().any(|it| it.stretch.start == after);
            // As in "go ahead and open it".
            let is_courtesy = (start..end).any(|at| matcher.marker_at(Marker::Courtesy, at) == Some(after));
            matcher.marker_at(Marker::Joiner, start) < Some(end)
                && !is_courtesy
                && !(is_crew_list && crews.iter().any(|it| it.stretch == (start..end)))
        };
        let is_break = end == tokens.len()
            || tokens[end - 1].pause_after != Pause::None
            || joins()
            || runs_on(matcher, start, end, &crews);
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
