//! Puts names in the place of pronouns, where the same breath supplies them, as in "the gate is open, shut it".

use std::ops::Range;

use scenario::Key;

use crate::english::Words;
use crate::lexicon::Lexicon;
use crate::mentions::{self, Who};
use crate::pattern::Matcher;
use crate::token::{Pause, Token};
use crate::{runs, vocatives};

const PRONOUNS: Words = Words("he him she her it they them");
/// After these, "it" seldom stands for a thing.
const IDIOMATIC: Words = Words("do make damn on to at forget cancel is was will would does got about take");

pub fn named(lexicon: &Lexicon, tokens: Vec<Token>) -> Vec<Token> {
    if !tokens.iter().any(|token| PRONOUNS.has(token)) {
        return tokens;
    }
    let matcher = Matcher { lexicon, tokens: &tokens, crews: &[] };
    let (names, clauses) = (names(&matcher), runs::clauses(&matcher));
    let mut result = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let clause_start = clauses.iter().find(|clause| clause.contains(&at)).map_or(0, |clause| clause.start);
        let fitting = names.iter().filter(|(_, pronouns)| pronouns.contains(&token.stem));
        let earlier = fitting.map(|(name, _)| name).rfind(|name| name.end <= clause_start);
        let Some(name) = earlier.filter(|_| stands_for_something(&matcher, at)) else {
            result.push(token.clone());
            continue;
        };
        result.extend(name.clone().map(|from| Token {
            word: token.word,
            pause_after: if from + 1 == name.end { token.pause_after } else { Pause::None },
            ..tokens[from].clone()
        }));
    }
    result
}

fn stands_for_something(matcher: &Matcher, at: usize) -> bool {
    let tokens = matcher.tokens;
    let goes_on = tokens[at].pause_after == Pause::None && at + 1 < tokens.len();
    match tokens[at].plain.as_str() {
        "it" => !IDIOMATIC.is_before(tokens, at) && at > 0 && tokens[at - 1].pause_after == Pause::None,
        "her" => !goes_on || matcher.lexicon.entity_at(matcher, at + 1).is_none(),
        _ => PRONOUNS.has(&tokens[at]),
    }
}

/// Each name that is not a call, with its article, and the stems of its pronouns.
fn names(matcher: &Matcher) -> Vec<(Range<usize>, Vec<String>)> {
    let (lexicon, tokens) = (matcher.lexicon, matcher.tokens);
    let (calls, crews) = (vocatives::find(matcher), mentions::find(lexicon, tokens));
    let (mut names, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let crew = crews.iter().find(|it| it.stretch.start == at && matches!(it.who, Who::One(_)));
        let crew = crew.map(|it| (it.stretch.end, vec!["they".to_owned(), "them".to_owned()]));
        let other = || lexicon.entity_at(matcher, at).map(|(it, end)| (end, lexicon.pronouns[it.index()].clone()));
        let Some((end, pronouns)) = crew.or_else(other) else {
            at += 1;
            continue;
        };
        let is_possessor = tokens.get(end).is_some_and(|next| next.plain == "s");
        if !is_possessor && calls.iter().all(|(_, call)| !call.contains(&at)) {
            names.push((at - usize::from(Words("the that those these our").is_before(tokens, at))..end, pronouns));
        }
        at = end;
    }
    names
}
