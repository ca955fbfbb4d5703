//! What a run of clauses says, without who is called and how politely.

use std::collections::BTreeSet;
use std::ops::Range;

use scenario::{Key, Marker};

use super::{Clause, Form};
use crate::mentions::Who;

/// The moods that turn an order into another act about the same task.
pub(super) const TURNING: [Marker; 4] = [Marker::Forbid, Marker::Cancel, Marker::Propose, Marker::Why];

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
            } else if self.called[at] && !is_subject
                || !self.called[at] && !self.background[at] && at < self.opening && crew.is_none()
            {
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
}
