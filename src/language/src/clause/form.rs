//! Whether a run of clauses commands, bans, asks or states.

use std::ops::Range;

use protocol::Id;
use scenario::Marker;

use super::Clause;
use crate::acts;
use crate::english::{ARTICLES, PERSONAL_PRONOUNS, STATES, VERBS, Words};
use crate::token::{Pause, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Command,
    /// A command with "don't", "stop" or the like.
    Negative,
    /// As in "let them stay".
    Allowing,
    Question,
    Statement,
}

impl Clause<'_> {
    pub(super) fn find_form(&self) -> Form {
        let (matcher, nothing) = (self.matcher(), vec![false; self.tokens.len()]);
        let has = |marker| self.has(marker, &nothing);
        let subject_end = self.subject_end();
        // "The gate is not to be opened" bans, though it has a subject.
        let is_ban = self.moods.iter().any(|(mood, at)| {
            [Marker::Forbid, Marker::Cancel].contains(mood)
                && (at.start <= self.opening || at.len() > 2 && at.start <= subject_end)
        });
        let is_request = self.is_request(&nothing);
        let allows = |at: usize| {
            let lets_someone = self.tokens[at].plain == "let" && self.lexicon.entity_at(&matcher, at + 1).is_some();
            lets_someone || matcher.marker_at(Marker::Allow, at).is_some()
        };
        if self.social_frame().is_some() {
            Form::Statement
        } else if self.is_question(&nothing)
            || has(Marker::Why)
            || has(Marker::Propose)
            || (self.tone.asking && !is_request)
        {
            Form::Question
        } else if self.is_stated(subject_end) && !is_request && !is_ban {
            Form::Statement
        } else if has(Marker::Forbid) || has(Marker::Cancel) {
            Form::Negative
        } else if (0..self.tokens.len().min(self.opening + 2)).any(allows) {
            Form::Allowing
        } else {
            Form::Command
        }
    }

    pub fn form(&self) -> Form {
        self.form
    }

    /// Whether it has a verb of command where one belongs, and so is more than a few loose words.
    pub fn is_imperative(&self) -> bool {
        let is_verb = |at: usize| VERBS.is_at(self.tokens, at) || self.lexicon.is_deed(self.tokens, at);
        self.is_request(&vec![false; self.tokens.len()]) || (self.opening..=self.subject_end()).any(is_verb)
    }

    /// Whether it tells the hearer to act, as "we will open it" and "gate open" do not.
    pub fn is_bidding(&self) -> bool {
        let is_promise = self.tokens.iter().any(|token| Words("will going").has(token));
        VERBS.is_at(self.tokens, self.opening)
            || self.lexicon.is_deed(self.tokens, self.opening)
            || self.moods.iter().any(|(mood, _)| *mood == Marker::Courtesy || *mood == Marker::Request && !is_promise)
    }

    /// As in "and third crew", which may go on with a list.
    pub fn opens_with_joined_crew(&self) -> bool {
        self.tokens[0].plain == "and" && self.crews.iter().any(|crew| crew.start == 1)
    }

    /// Whether it is a few words with neither a verb nor a crew.
    pub fn is_loose(&self) -> bool {
        self.crews.is_empty() && !self.is_imperative()
    }

    /// A name or a crew may be the subject, so the verb is looked for after those.
    fn subject_end(&self) -> usize {
        let matcher = self.matcher();
        (self.opening..self.tokens.len()).fold(self.opening, |end, at| {
            if at != end {
                return end;
            }
            let crew = self.crews.iter().find(|crew| crew.start == at && at == self.opening).map(|crew| crew.end);
            let name = || self.lexicon.entity_at(&matcher, at).map(|(_, end)| end);
            crew.or_else(name).or(self.light[at].then_some(at + 1)).unwrap_or(end)
        })
    }

    fn is_stated(&self, subject_end: usize) -> bool {
        let (matcher, tokens) = (self.matcher(), self.tokens);
        let is_inflected = |at: usize| tokens.get(at).is_some_and(|token| token.inflected);
        let actor_end = (self.crews.iter().find(|crew| crew.start == self.opening).map(|crew| crew.end))
            .or(self.lexicon.entity_at(&matcher, self.opening).map(|(_, end)| end));
        // "In class we…" has its subject late.
        let has_late_subject = Words("in at on last back every").is_at(tokens, self.opening)
            && (self.opening..self.opening + 4).any(|at| Words("i we he she they").is_at(tokens, at));
        // Any one word can be a subject, as in "dinner is ready". "Third crew has the gate" hands out a job.
        let has_copula = self.moods.iter().any(|(mood, at)| {
            let follows_word = at.start == self.opening + 1 && !VERBS.is_at(tokens, self.opening);
            let is_job = tokens[at.start].plain == "has" && self.crews.iter().any(|crew| crew.end == at.start);
            let is_job = is_job && at.len() == 1 && !is_inflected(at.end);
            *mood == Marker::Statement && (at.start <= subject_end || follows_word) && !is_job
        });
        // "The third crew open it" commands. So may "opened the gate", which recognisers write for "open the gate".
        let is_bidden = self.crews.iter().any(|crew| {
            crew.start == self.opening + 1 && VERBS.is_at(tokens, crew.end) && !Words("have do").is_at(tokens, crew.end)
        });
        let is_misheard = actor_end.is_none() && self.has_misheard_verb();
        matcher.marker_at(Marker::Subject, self.opening).is_some() && !is_bidden
            || is_inflected(actor_end.unwrap_or(self.opening)) && !is_misheard
            || has_late_subject
            || has_copula
            || self.is_headline(actor_end)
            || actor_end.is_some_and(|end| {
                Words("can could does did").is_at(tokens, end) && Words("not").is_at(tokens, end + 1)
            })
    }

    /// News with its "is" left out, as in "gate clear" or "flare fired".
    fn is_headline(&self, actor_end: Option<usize>) -> bool {
        let (tokens, end) = (self.tokens, actor_end.unwrap_or(self.opening + 1));
        let is_state = |it: &Token| it.inflected && it.plain.ends_with("ed") || STATES.has(it);
        tokens.get(end).is_some_and(is_state)
            && !self.light[end + 1..].contains(&false)
            && !self.light[self.opening]
            && !VERBS.is_at(tokens, self.opening)
    }

    /// Whether a task's verb hangs on some word that may change everything, as in "pretend to open it".
    pub(super) fn embeds_a_deed(&self) -> bool {
        let (tokens, matcher) = (self.tokens, self.matcher());
        let is_plain = |at: usize| {
            self.light[at] || self.crews.iter().chain(self.moods.iter().map(|(_, at)| at)).any(|it| it.contains(&at))
        };
        let Some(first) = (self.opening..tokens.len()).find(|&at| !is_plain(at)) else { return false };
        let is_led = (self.opening..=first).any(|at| VERBS.is_at(tokens, at) || self.lexicon.is_deed(tokens, at))
            || self.lexicon.is_verb(&tokens[first])
            || self.lexicon.entity_at(&matcher, first).is_some();
        let is_embedded = |at: usize| {
            let is_gerund = tokens[at].inflected && tokens[at].plain.ends_with("ing");
            self.lexicon.is_verb(&tokens[at]) && !self.background[at] && (is_gerund || tokens[at - 1].plain == "to")
        };
        !is_led && (first + 1..tokens.len().min(first + 5)).any(is_embedded)
    }

    pub(super) fn has_misheard_verb(&self) -> bool {
        let has_subject = self.opening > 0 && self.tokens[self.opening - 1].pause_after == Pause::None;
        !has_subject
            && self.tokens.get(self.opening).is_some_and(|verb| verb.inflected && verb.plain.ends_with("ed"))
            && ARTICLES.is_at(self.tokens, self.opening + 1)
    }

    /// The act of "thanks for opening it" or "good job opening it", in which nothing is ordered.
    pub(super) fn social_frame(&self) -> Option<&Id> {
        let (matcher, tokens) = (self.matcher(), self.tokens);
        let social = [acts::THANK, acts::PRAISE, acts::APOLOGIZE];
        let mut phrases = self.lexicon.acts.iter().filter(|(act, _)| social.contains(&act.as_str()));
        let leads_on = |end: usize| {
            let is_linked = |at: usize| tokens.get(at).is_some_and(|it| it.inflected || Words("for on with").has(it));
            tokens[end - 1].pause_after == Pause::None && (is_linked(end) || tokens[end - 1].plain == "for")
        };
        let is_one_clause = |end: usize| {
            (end..tokens.len().saturating_sub(1)).all(|at| tokens[at].pause_after == Pause::None || self.called[at + 1])
                && (end..tokens.len()).all(|at| matcher.marker_at(Marker::Joiner, at).is_none())
        };
        let found = phrases.find(|(_, patterns)| {
            let ends = (0..=self.opening).filter_map(|at| matcher.longest_at(patterns, at));
            ends.max().is_some_and(|end| leads_on(end) && is_one_clause(end))
        });
        found.map(|(act, _)| act)
    }

    /// Whether a subject and a verb in the past come before this word, as in "I sent them to open it".
    pub(super) fn tells_of_the_past(&self, before: usize) -> bool {
        let is_past = |at: usize| self.tokens[at].inflected && !self.tokens[at].plain.ends_with("ing");
        self.form == Form::Statement
            && PERSONAL_PRONOUNS.is_at(self.tokens, self.opening)
            && (self.opening..before.min(self.opening + 4)).any(is_past)
    }

    pub(super) fn is_question(&self, used: &[bool]) -> bool {
        let leads = |marker| {
            // "Would you mind telling me how…" opens only after its courtesy.
            let courtesy = self.moods.first().filter(|(mood, _)| *mood == Marker::Courtesy);
            let opening = courtesy.map_or(0, |(_, at)| at.end).max(self.opening);
            // One word may come first, as in "for how long", but not the verb of "fetch what is left".
            let slack = usize::from(self.light.get(opening) == Some(&true) && self.tokens[opening].stem != "get");
            self.moods.iter().any(|(mood, at)| *mood == marker && at.start <= opening + slack && !used[at.start])
        };
        // As in "gate status".
        let trails = |(mood, at): &(Marker, Range<usize>)| {
            *mood == Marker::Question
                && Words("status update").is_at(self.tokens, at.start)
                && !self.light[at.end..].contains(&false)
                && !self.is_imperative()
        };
        leads(Marker::Question)
            || self.moods.iter().any(trails)
            || (self.has(Marker::Inversion, used) && !self.is_request(used))
            || (self.tone.asking && self.has(Marker::Question, used))
    }

    /// Whether it asks for something to be done: "have" does so in "have them wait", and not in "they have cameras".
    pub(super) fn is_request(&self, used: &[bool]) -> bool {
        // The "time to" of "is it the time to open it?" asks for nothing.
        let is_inverted = self.moods.iter().any(|(mood, _)| *mood == Marker::Inversion);
        self.moods.iter().any(|(mood, at)| {
            // "Have they opened it?" asks what has been done.
            let is_perfect = self.tone.asking
                && at.start <= self.opening
                && self.tokens[at.start].plain == "have"
                && self.tokens[at.end..].iter().any(|token| token.inflected);
            let leads = at.start <= self.opening
                || at.len() > 1
                || !self.light[at.start]
                || self.tokens[at.start - 1].pause_after != Pause::None;
            match mood {
                Marker::Courtesy => used[at.clone()].contains(&false),
                Marker::Request => !used[at.end - 1] && leads && !is_perfect && !is_inverted,
                _ => false,
            }
        })
    }
}
