//! What a run of clauses says, without who is called and how politely.

use std::collections::BTreeSet;
use std::ops::Range;

use scenario::{Key, Marker};

use super::Clause;
use crate::mentions::Who;
use crate::token::Pause;

/// The moods that turn an order into another act about the same task.
pub(super) const TURNING: [Marker; 4] = [Marker::Forbid, Marker::Cancel, Marker::Propose, Marker::Why];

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

#[derive(Clone, Debug, PartialEq)]
pub struct Gist {
    /// With jargon for people and things replaced by their usual names.
    pub text: String,
    /// Its stems, and each two that stand side by side.
    pub terms: BTreeSet<String>,
    pub form: Form,
}

impl Clause<'_> {
    pub fn gist(&self) -> Option<Gist> {
        self.gist_without(&[], self.form())
    }

    /// The order inside "don't…", "cancel…" or "should we…", if the run is of that sort.
    pub fn plain_order(&self) -> Option<Gist> {
        let is_turned = self.moods.iter().any(|(mood, _)| TURNING.contains(mood));
        self.gist_without(&TURNING, Form::Command).filter(|_| is_turned)
    }

    pub(super) fn form(&self) -> Form {
        let (matcher, nothing) = (self.matcher(), vec![false; self.tokens.len()]);
        let has = |marker| self.has(marker, &nothing);
        // A name or a crew may be the subject, so the verb is looked for after those.
        let subject_end = (self.opening..self.tokens.len()).fold(self.opening, |end, at| {
            let name = self.lexicon.entity_at(&matcher, at).map(|(_, end)| end);
            if at == end { name.or(self.light[at].then_some(at + 1)).unwrap_or(end) } else { end }
        });
        let is_inflected = |at: usize| self.tokens.get(at).is_some_and(|token| token.inflected);
        let actor_end = (self.crews.iter().find(|crew| crew.start == self.opening).map(|crew| crew.end))
            .or(self.lexicon.entity_at(&matcher, self.opening).map(|(_, end)| end));
        // "In class we…" has its subject late.
        let has_late_subject = (self.opening..self.tokens.len().min(self.opening + 4)).any(|at| {
            ["i", "we", "he", "she", "they"].contains(&self.tokens[at].stem.as_str())
                && ["in", "at", "on", "last", "back", "every"].contains(&self.tokens[self.opening].stem.as_str())
        });
        let is_stated = matcher.marker_at(Marker::Subject, self.opening).is_some()
            || is_inflected(actor_end.unwrap_or(self.opening))
            || has_late_subject
            || self.moods.iter().any(|(mood, at)| *mood == Marker::Statement && at.start <= subject_end);
        let opens_with_ban = (self.moods.iter())
            .any(|(mood, at)| [Marker::Forbid, Marker::Cancel].contains(mood) && at.start <= self.opening);
        let is_request = self.is_request(&nothing);
        if self.is_question(&nothing) || has(Marker::Why) || has(Marker::Propose) || (self.tone.asking && !is_request) {
            Form::Question
        } else if is_stated && !is_request && !opens_with_ban {
            Form::Statement
        } else if has(Marker::Forbid) || has(Marker::Cancel) {
            Form::Negative
        } else if (0..self.tokens.len())
            .any(|at| at <= self.opening + 1 && matcher.marker_at(Marker::Allow, at).is_some())
        {
            Form::Allowing
        } else {
            Form::Command
        }
    }

    fn gist_without(&self, dropped: &[Marker], form: Form) -> Option<Gist> {
        let (matcher, scenario) = (self.matcher(), &self.lexicon.scenario);
        let is_courtesy = |(mood, _): &&(Marker, Range<usize>)| dropped.contains(mood) || *mood == Marker::Courtesy;
        let (mut words, mut stems, mut at) = (Vec::<&str>::new(), Vec::<String>::new(), 0);
        let mut says_something = false;
        while at < self.tokens.len() {
            let named = self.lexicon.entity_at(&matcher, at);
            let crew =
                self.mentions.iter().find(|it| it.stretch.start == at && matches!(it.who, Who::One(_) | Who::Count(_)));
            let end = crew.map(|crew| crew.stretch.end).or(named.map(|(_, end)| end)).unwrap_or(at + 1);
            // In a question, whoever is called may be what it is about.
            let is_subject = form == Form::Question
                && (crew.is_some() || named.is_some_and(|(entity, _)| self.lexicon.is_asked_about(entity)));
            if let Some((_, courtesy)) = self.moods.iter().filter(is_courtesy).find(|(_, its)| its.start == at) {
                at = courtesy.end;
                continue;
            } else if self.called[at] && !is_subject || !self.called[at] && at < self.opening && crew.is_none() {
                at += 1;
                continue;
            } else if let Some(crew) = crew {
                let noun = self.lexicon.crews.iter().find(|kind| kind.slot == crew.slot).map_or("", |kind| &kind.noun);
                words.extend(["a", noun]);
                stems.push(noun.to_owned());
            } else if let Some((entity, _)) =
                named.filter(|_| end > at + 1 || !self.lexicon.is_in_a_phrase(&self.tokens[at].stem))
            {
                words.push(scenario.entities[entity].name.trim_start_matches("the "));
                stems.push(entity.index().to_string() + "#");
            } else {
                words.push(&self.tokens[at].plain);
                stems.push(self.tokens[at].stem.clone());
            }
            says_something |= !self.called[at];
            at = end;
        }
        let pairs: Vec<String> = stems.windows(2).map(|pair| pair.join(" ")).collect();
        says_something.then(|| Gist { text: words.join(" "), terms: stems.into_iter().chain(pairs).collect(), form })
    }

    /// Whether it asks for something to be done: "have" does so in "have them wait", and not in "they have cameras".
    pub(super) fn is_request(&self, used: &[bool]) -> bool {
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
            !used[at.end - 1] && (*mood == Marker::Courtesy || *mood == Marker::Request && leads && !is_perfect)
        })
    }
}
