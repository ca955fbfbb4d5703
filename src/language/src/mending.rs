//! What a speaker meant to say: without fillers, stammers, and whatever was taken back.

use std::ops::Range;

use scenario::Marker;

use crate::english::Words;
use crate::lexicon::Lexicon;
use crate::mentions;
use crate::pattern::Matcher;
use crate::token::{Pause, Token, token};
use crate::vocatives;

const LONGEST_STAMMER: usize = 4;
const LONGEST_CONTRAST: usize = 5;

pub fn mended(lexicon: &Lexicon, tokens: &[Token]) -> Vec<Token> {
    let mut tokens = without_fillers(lexicon, tokens);
    name_numbers(lexicon, &mut tokens);
    spell_out_lists(lexicon, &mut tokens);
    join_retractions(lexicon, &mut tokens);
    drop_sounding(lexicon, &mut tokens);
    loop {
        let matcher = Matcher { lexicon, tokens: &tokens, crews: &[] };
        let found = stammer(&matcher).or_else(|| contrast(&matcher)).or_else(|| taken_back(&matcher));
        let Some(dropped) = found else { return tokens };
        if dropped.end == tokens.len() && dropped.start > 0 {
            tokens[dropped.start - 1].pause_after = tokens[dropped.end - 1].pause_after;
        }
        tokens.drain(dropped);
    }
}

fn without_fillers(lexicon: &Lexicon, tokens: &[Token]) -> Vec<Token> {
    let matcher = Matcher { lexicon, tokens, crews: &[] };
    let (mut kept, mut at) = (Vec::<Token>::new(), 0);
    while at < tokens.len() {
        let is_set_off = |end: &usize| {
            at.checked_sub(1).is_none_or(|before| tokens[before].pause_after != Pause::None)
                && (tokens[end - 1].pause_after != Pause::None || *end == tokens.len())
        };
        let is_tag = |end: &usize| {
            at > 2 && tokens[at - 1].pause_after == Pause::Comma && tokens[end - 1].pause_after == Pause::Question
        };
        if let Some((end, last)) = matcher.marker_at(Marker::Tag, at).filter(is_tag).zip(kept.last_mut()) {
            // The question mark may also belong to the sentence's opening, which then still shows it.
            last.pause_after = Pause::Stop;
            at = end;
            continue;
        }
        let aside = matcher.marker_at(Marker::Aside, at).filter(is_set_off);
        let Some(end) = matcher.marker_at(Marker::Filler, at).or(aside) else {
            kept.push(tokens[at].clone());
            at += 1;
            continue;
        };
        if let Some(before) = kept.len().checked_sub(1) {
            // The commas round the "uh" of "open the, uh, gate" part no clauses.
            let pause = kept[before].pause_after.max(tokens[end - 1].pause_after);
            let follows_name = vocatives::find(&matcher).iter().any(|(_, name)| name.end == at);
            let follows_answer = lexicon.acts.iter().any(|(_, patterns)| matcher.longest_at(patterns, 0) == Some(at));
            let is_hesitation = pause == Pause::Comma && !follows_name && !follows_answer && end < tokens.len();
            kept[before].pause_after = if is_hesitation { Pause::None } else { pause };
        }
        at = end;
    }
    kept
}

/// "Team 3", "three, open the gate" and "three and four to the gate" name crews. "One, …" may only begin a list of orders.
fn name_numbers(lexicon: &Lexicon, tokens: &mut Vec<Token>) {
    let [kind] = &lexicon.crews[..] else { return };
    let matcher = Matcher { lexicon, tokens, crews: &[] };
    let number = |at: usize| tokens.get(at).and_then(|token| token.stem.parse::<usize>().ok());
    let is_member = |at: usize| number(at).is_some_and(|number| (1..=kind.members.len()).contains(&number));
    let is_noun = |at: usize| matcher.longest_at(&kind.nouns, at).is_some();
    let renamed: Vec<usize> = (0..tokens.len()).filter(|&at| is_noun(at) && is_member(at + 1)).collect();
    let is_called = is_member(0) && number(0) > Some(1) && tokens[0].pause_after == Pause::Comma && number(1).is_none();
    let is_pair = |at: &usize| {
        let follows_verb = *at == 0 || Words("send want have get tell").is_before(tokens, *at);
        follows_verb
            && is_member(*at)
            && Words("and").is_at(tokens, at + 1)
            && is_member(at + 2)
            && number(at + 3).is_none()
            && !is_noun(at + 3)
    };
    let unnamed = (0..tokens.len()).find(is_pair).or((is_called && tokens.len() > 2).then_some(0));
    for at in renamed {
        tokens[at] = Token { pause_after: tokens[at].pause_after, ..token(&kind.noun, tokens[at].word) };
    }
    if let Some(at) = unnamed {
        tokens.insert(at, token(&kind.noun, tokens[at].word));
    }
}

/// A closing "what do you think?" makes a question of the deed before it, and asks nothing of its own.
fn drop_sounding(lexicon: &Lexicon, tokens: &mut Vec<Token>) {
    let matcher = Matcher { lexicon, tokens, crews: &[] };
    let calls = vocatives::find(&matcher);
    let end = calls.last().filter(|(_, name)| name.end == tokens.len()).map_or(tokens.len(), |(_, name)| name.start);
    let sounds_out = |at: &usize| {
        let is_opinion =
            matcher.marker_at(Marker::Propose, *at) == Some(end) && Words("think say reckon").is_before(tokens, end);
        tokens[at - 1].pause_after != Pause::None && (is_opinion || at + 1 == end && tokens[*at].plain == "thoughts")
    };
    let floats = |at: usize| lexicon.is_deed(tokens, at) || matcher.marker_at(Marker::Propose, at).is_some();
    if let Some(start) = (1..end).find(sounds_out).filter(|&start| (0..start).any(floats)) {
        tokens[start - 1].pause_after = Pause::Comma;
        tokens.drain(start..end);
        tokens.last_mut().into_iter().for_each(|last| last.pause_after = Pause::Question);
    }
}

/// A full stop round "no, wait" does not end what it corrects.
fn join_retractions(lexicon: &Lexicon, tokens: &mut [Token]) {
    for at in 1..tokens.len() {
        let end = Matcher { lexicon, tokens, crews: &[] }.marker_at(Marker::Retraction, at);
        if let Some(end) = end.filter(|&end| end < tokens.len() && tokens[end - 1].pause_after == Pause::Stop) {
            tokens[end - 1].pause_after = Pause::Comma;
        }
    }
}

/// "Crews 3 and 4" becomes "crew 3 and crew 4".
fn spell_out_lists(lexicon: &Lexicon, tokens: &mut Vec<Token>) {
    let mut at = 0;
    while at + 2 < tokens.len() {
        let matcher = Matcher { lexicon, tokens, crews: &[] };
        let is_noun = |at| lexicon.crews.iter().any(|kind| matcher.longest_at(&kind.nouns, at) == Some(at + 1));
        let is_number = |at: usize| tokens.get(at).is_some_and(|token| token.stem.parse::<u32>().is_ok());
        let next = if tokens[at + 2].plain == "and" { at + 3 } else { at + 2 };
        let is_listed = next > at + 2 || tokens[at + 1].pause_after == Pause::Comma;
        if is_noun(at) && is_number(at + 1) && is_listed && is_number(next) && !is_noun(next + 1) {
            tokens.insert(next, Token { word: tokens[next].word, ..tokens[at].clone() });
        }
        at += 1;
    }
}

/// The first of two like runs of words, as in "open the, open the gate". Call signs repeat their digits.
fn stammer(matcher: &Matcher) -> Option<Range<usize>> {
    let tokens = matcher.tokens;
    let mut runs = (1..=LONGEST_STAMMER).rev().flat_map(|length| (0..tokens.len()).map(move |at| at..at + length));
    runs.find(|run| {
        let again = tokens.get(run.end..run.end + run.len());
        again.is_some_and(|again| again.iter().zip(&tokens[run.clone()]).all(|(a, b)| a.plain == b.plain))
            && tokens[run.clone()]
                .iter()
                .all(|token| token.pause_after < Pause::Stop && token.stem.parse::<u32>().is_err())
            && (run.len() > 1 || !["that", "do", "you", "it", "her"].contains(&tokens[run.start].plain.as_str()))
    })
}

/// The end of "open the gate, not the door", which bans nothing.
fn contrast(matcher: &Matcher) -> Option<Range<usize>> {
    let tokens = matcher.tokens;
    let crews = mentions::find(matcher.lexicon, tokens);
    (2..tokens.len()).find_map(|at| {
        let after = matcher.marker_at(Marker::Contrast, at)?;
        let end = (after..tokens.len())
            .find(|&last| tokens[last].pause_after != Pause::None)
            .map_or(tokens.len(), |last| last + 1);
        let is_named = matcher.marker_at(Marker::Article, after).is_some()
            || crews.iter().any(|crew| crew.stretch.start == after)
            || matcher.lexicon.entity_at(matcher, after).is_some();
        let is_apart = after > at + 1 || tokens[at - 1].pause_after == Pause::Comma;
        let is_exception = matcher.marker_at(Marker::Except, at - 1).is_some();
        let is_short = end - after <= LONGEST_CONTRAST && has_content(matcher, 0..at);
        (is_apart && !is_exception && is_short && (is_named || after > at + 1)).then_some(at..end)
    })
}

/// What "no, wait" takes back, with those words. A new name replaces only the old name.
fn taken_back(matcher: &Matcher) -> Option<Range<usize>> {
    let (lexicon, tokens) = (matcher.lexicon, matcher.tokens);
    let crews = mentions::find(lexicon, tokens);
    (1..tokens.len()).find_map(|at| {
        let mut end =
            matcher.marker_at(Marker::Correction, at).filter(|_| matcher.marker_at(Marker::Contrast, at).is_none())?;
        while let Some(further) =
            matcher.marker_at(Marker::Correction, end).or(matcher.marker_at(Marker::Retraction, end))
        {
            end = further;
        }
        let pauses = [at, end].map(|after| tokens[after - 1].pause_after);
        let is_plain = (at..end).any(|index| matcher.marker_at(Marker::Retraction, index).is_some());
        let is_marked = is_plain || pauses == [Pause::Comma; 2] || (end > at + 1 && pauses[0] != Pause::None);
        let is_set_off = pauses[0] != Pause::None || end > at + 1;
        let next = (end..tokens.len()).find(|&next| {
            matcher.marker_at(Marker::Light, next).is_none() || crews.iter().any(|crew| crew.stretch.start == next)
        })?;
        let clause_end = (next..tokens.len())
            .find(|&last| tokens[last].pause_after != Pause::None)
            .map_or(tokens.len(), |last| last + 1);
        let ends_there =
            |name_end: usize| (name_end..clause_end).all(|rest| matcher.marker_at(Marker::Light, rest).is_some());
        let new_crew = crews.iter().find(|crew| crew.stretch.start == next);
        let old_crew = crews.iter().rfind(|crew| crew.stretch.end == at);
        if let (Some(old), Some(_)) = (old_crew, new_crew) {
            return Some(old.stretch.start..next);
        }
        // A crew on its own amends the order, which is for context to do.
        if !is_marked || !is_set_off || new_crew.is_some_and(|crew| ends_there(crew.stretch.end)) {
            return None;
        }
        let old_name =
            (0..at).find(|&start| lexicon.entity_at(matcher, start).is_some_and(|(_, name_end)| name_end == at));
        let new_name = lexicon.entity_at(matcher, next).map(|(_, name_end)| name_end);
        let start = vocatives::find(matcher)
            .iter()
            .fold(0, |start, (_, name)| if name.start == start { name.end } else { start });
        if start >= at {
            return (start == at && new_name.is_some()).then_some(old_name?..next);
        }
        if new_name.is_some_and(ends_there) {
            let article = (start..at).rfind(|&index| matcher.marker_at(Marker::Article, index).is_some());
            let is_verb_kept = |from: &usize| *from > start;
            if let Some(from) = old_name.or(article.map(|index| index + 1)).filter(is_verb_kept) {
                return Some(from..next);
            }
        }
        has_content(matcher, start..at).then_some(start..end)
    })
}

/// Whether the stretch says more than yes, no or "sorry".
fn has_content(matcher: &Matcher, stretch: Range<usize>) -> bool {
    let mut at = stretch.start;
    while at < stretch.end {
        let acts = matcher.lexicon.acts.iter().filter_map(|(_, patterns)| matcher.longest_at(patterns, at));
        let markers = [Marker::Light, Marker::Opener, Marker::Correction].map(|marker| matcher.marker_at(marker, at));
        match acts.chain(markers.into_iter().flatten()).max() {
            Some(end) => at = end,
            None => return true,
        }
    }
    false
}
