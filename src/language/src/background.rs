//! The words that only give an order's or a question's grounds, as in "it is late, shut the gate so nobody gets in".
//!
//! They help to tell the topic, but their "not" bans nothing and their names are nobody's orders.

use std::ops::Range;

use scenario::Marker;

use crate::clause::{Clause, Form, Tone};
use crate::english::{PERSONAL_PRONOUNS, SUBORDINATORS, Words};
use crate::pattern::Matcher;
use crate::token::{Pause, Token};

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// It orders, bans or asks.
    Main,
    Remark,
    /// A name, or a few words with no verb.
    Other,
}

pub fn part_of(matcher: &Matcher, clause: &Range<usize>, called: &[bool], tone: Tone) -> Part {
    let tokens = &matcher.tokens[clause.clone()];
    let clause = Clause::new(matcher.lexicon, tokens, called[clause.clone()].to_vec(), &[], tone);
    match clause.form() {
        _ if clause.gist().is_none() => Part::Other,
        Form::Statement if clause.opens_with_joined_crew() => Part::Other,
        _ if Words("before since").is_at(tokens, 0) => Part::Remark,
        Form::Statement => Part::Remark,
        Form::Command if !clause.is_imperative() => Part::Other,
        _ => Part::Main,
    }
}

/// A flag for each token of these clauses.
pub fn of(matcher: &Matcher, clauses: &[Range<usize>], parts: &[Part]) -> Vec<bool> {
    let (has_main, mut flags) = (parts.contains(&Part::Main), Vec::new());
    let start = clauses.first().map_or(0, |clause| clause.start);
    for (clause, part) in clauses.iter().zip(parts) {
        // A condition between two clauses is in neither.
        flags.resize(clause.start - start, true);
        let from = match part {
            Part::Remark if has_main => Some(clause.start),
            Part::Main => (clause.start + 2..clause.end).find(|&at| opens_subordinate(matcher, at)),
            _ => None,
        };
        flags.extend(clause.clone().map(|at| from.is_some_and(|from| at >= from)));
    }
    flags
}

fn opens_subordinate(matcher: &Matcher, at: usize) -> bool {
    let tokens: &[Token] = matcher.tokens;
    let has_subject = || {
        PERSONAL_PRONOUNS.is_at(tokens, at + 1)
            || Words("that nobody no").is_at(tokens, at + 1)
            || matcher.marker_at(Marker::Article, at + 1).is_some()
            || matcher.lexicon.entity_at(matcher, at + 1).is_some()
    };
    let is_asking = Words("who where").has(&tokens[at]) && Words("me us know out see him them").is_before(tokens, at);
    tokens[at].pause_after == Pause::None
        && (SUBORDINATORS.has(&tokens[at]) && !is_asking
            || Words("so where somewhere").has(&tokens[at]) && has_subject() && !is_asking)
}
