//! Finds the function words that say what is done with a topic.

use std::ops::Range;

use scenario::Marker;

use crate::english::{ARTICLES, Words};
use crate::mentions::{Mention, Who};
use crate::pattern::Matcher;
use crate::token::Pause;

const MOODS: [Marker; 11] = [
    Marker::Propose,
    Marker::Courtesy,
    Marker::Request,
    Marker::Cancel,
    Marker::Forbid,
    Marker::Why,
    Marker::Question,
    Marker::Perform,
    Marker::Statement,
    Marker::Hedge,
    Marker::Condition,
];

/// The longest marker that starts here.
pub fn at(matcher: &Matcher, at: usize, is_opening: bool, crews: &[Mention]) -> Option<(Marker, Range<usize>)> {
    let tokens = matcher.tokens;
    let markers = is_opening.then_some(Marker::Inversion).into_iter().chain(MOODS).rev();
    // As in "the stop sign".
    let is_noun = |marker: &Marker| *marker == Marker::Cancel && ARTICLES.is_before(tokens, at);
    let found =
        markers.filter(|it| !is_noun(it)).filter_map(|marker| Some((marker, at..matcher.marker_at(marker, at)?)));
    let longest = found.max_by_key(|(_, stretch)| stretch.len());
    let is_settled = longest.as_ref().is_some_and(|(marker, _)| *marker != Marker::Inversion);
    let before_crew = crews.iter().any(|crew| crew.stretch.start == at + 1 && crew.who != Who::Them);
    let before_name = || matcher.lexicon.entity_at(matcher, at + 1).is_some();
    let follows_crew = || crews.iter().any(|crew| crew.stretch.end == at) && tokens[at - 1].pause_after == Pause::None;
    // "Have the men opened the gate" asks, with no mark to show it. "Have the gate opened" does not.
    let is_perfect = || {
        (at + 2..tokens.len().min(at + 5)).any(|verb| {
            tokens[verb].inflected && tokens[verb].plain.ends_with("ed") && ARTICLES.is_at(tokens, verb + 1)
        })
    };
    match tokens[at].plain.as_str() {
        "have" if is_opening && is_perfect() => Some((Marker::Inversion, at..at + 1)),
        "is" | "are" if follows_crew() && Words("to").is_at(tokens, at + 1) => Some((Marker::Request, at..at + 2)),
        _ if is_settled => longest,
        "should" | "will" if follows_crew() && !Words("not").is_at(tokens, at + 1) => {
            Some((Marker::Request, at..at + 1))
        }
        "should" | "shall" if is_opening => Some((Marker::Propose, at..at + 1)),
        "can" | "could" | "would" if is_opening && before_crew => Some((Marker::Courtesy, at..at + 1)),
        "can" | "could" | "would" if is_opening && before_name() => Some((Marker::Inversion, at..at + 1)),
        // "Do we open it?" floats a deed, and "do we have it?" asks for a fact.
        "do" if longest.is_some() && Words("we i").is_at(tokens, at + 1) && matcher.lexicon.is_deed(tokens, at + 2) => {
            Some((Marker::Propose, at..at + 2))
        }
        "no" if is_lack(matcher, at, crews) => Some((Marker::Forbid, at..at + 1)),
        _ => longest,
    }
}

/// The "no" of "no lights", as against that of "no, the lights" or of "no open the gate".
fn is_lack(matcher: &Matcher, at: usize, crews: &[Mention]) -> bool {
    let tokens = matcher.tokens;
    let is_function_word =
        |at| [Marker::Light, Marker::Correction].iter().any(|&it| matcher.marker_at(it, at).is_some());
    tokens[at].pause_after == Pause::None
        && at + 1 < tokens.len()
        && !is_function_word(at + 1)
        && matcher.marker_at(Marker::Article, at + 2).is_none()
        && crews.iter().all(|crew| crew.stretch.start != at + 1 && crew.stretch.start != at + 2)
}
