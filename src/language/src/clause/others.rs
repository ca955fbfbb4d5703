//! Readings as plain acts, questions and reports.

use super::{Candidate, Clause};
use crate::acts;
use crate::mentions::{self};
use crate::pattern::Found;
use protocol::Act;
use scenario::{AnswerSource, Literal, Marker};

/// What a plain act loses if its phrase is a small part of words that all carry little.
const OUTNUMBERED_COST: u32 = 25;

impl Clause<'_> {
    pub(super) fn plain_acts(&self, found: &mut Vec<Candidate>) {
        let matcher = self.matcher();
        for (act, patterns) in self.lexicon.acts.iter().filter(|(act, _)| *act != acts::BACKCHANNEL) {
            let (mut used, mut at) = (vec![false; self.tokens.len()], 0);
            while at < used.len() {
                let end = matcher.longest_at(patterns, at).filter(|_| !self.called[at]);
                used[at..end.unwrap_or(at)].fill(true);
                at = end.unwrap_or(at + 1);
            }
            let is_turned = [Marker::Forbid, Marker::Question, Marker::Why, Marker::Inversion]
                .iter()
                .any(|&mood| self.has(mood, &used));
            let score = self.score(&used, false, false);
            if used.contains(&true) && !is_turned {
                let handicap = if self.tone.asking && *act != acts::REPEAT { 8 } else { 0 };
                // The "right" of "I will be right with you" is one word among too many.
                let idle =
                    (self.opening..used.len()).filter(|&at| self.light[at] && !used[at] && !self.called[at]).count();
                let is_outnumbered = idle > used.iter().filter(|it| **it).count() + 1;
                let handicap = handicap + if is_outnumbered { OUTNUMBERED_COST } else { 0 };
                found.push(Candidate::new(Act::new(act), score.saturating_sub(handicap)));
            }
        }
        if self.called.contains(&true) && self.opening == self.tokens.len() {
            found.push(Candidate::new(Act::new(acts::CALL), 90));
        }
    }

    pub(super) fn questions(&self, found: &mut Vec<Candidate>) {
        let (matcher, scenario) = (self.matcher(), &self.lexicon.scenario);
        let nothing = vec![false; self.tokens.len()];
        let is_question = self.is_question(&nothing) || self.tone.asking;
        let subjects = self.lexicon.subjects.iter().filter(|_| is_question).map(|subject| (subject, 8));
        for ((question, pattern), handicap) in self.lexicon.questions.iter().map(|phrase| (phrase, 0)).chain(subjects) {
            let Some(taken) = matcher.anywhere(pattern, &nothing) else { continue };
            let is_stated = !is_question && self.has(Marker::Statement, &taken.used) && !self.is_request(&taken.used);
            let is_only_called = taken.used.iter().zip(&self.called).all(|(used, called)| !used || *called);
            let is_banned = !is_question && self.has(Marker::Forbid, &taken.used);
            if is_stated || is_banned || is_only_called || (handicap > 0 && !taken.indicates.is_empty()) {
                continue;
            }
            let mut act = self.with_stand_ins(Act::about(acts::ASK, scenario.questions.id(*question)), &taken);
            let is_roster = scenario.questions[*question].source == AnswerSource::Roster;
            if !is_question {
                act.slots.insert(acts::UNMARKED.into(), Vec::new());
            }
            if is_roster {
                mentions::fill(&mut act, &self.mentions, self.lexicon);
            }
            // A pronoun alone says too little about the subject for any other word to go unexplained.
            let score = self.score(&taken.used, true, is_roster);
            if handicap == 0 || taken.presumes.is_empty() || score >= 90 {
                found.push(Candidate::new(act, score.saturating_sub(handicap)));
            }
        }
    }

    pub(super) fn report(&self, found: &mut Vec<Candidate>) {
        let matcher = self.matcher();
        let mut used = vec![false; self.tokens.len()];
        if self.is_question(&used) {
            return;
        }
        let mut stated: Vec<(Literal, Found)> = Vec::new();
        let size = |taken: &Found| taken.used.iter().filter(|used| **used).count();
        // A guess is often written with a question mark.
        let may_be_stated = |literal: &Literal| !self.tone.asking || self.lexicon.scenario.facts[literal.fact].opinion;
        for (literal, pattern) in self.lexicon.facts.iter().filter(|(literal, _)| may_be_stated(literal)) {
            let Some(taken) = matcher.anywhere(pattern, &self.called) else { continue };
            let is_usable = taken.indicates.is_empty() && !self.has(Marker::Forbid, &taken.used);
            if is_usable && !stated.iter().any(|(rival, its)| rival.fact == literal.fact && size(its) >= size(&taken)) {
                stated.retain(|(rival, _)| rival.fact != literal.fact);
                stated.push((*literal, taken));
            }
        }
        for (_, taken) in &stated {
            used.iter_mut().zip(&taken.used).for_each(|(all, one)| *all |= one);
        }
        if !stated.is_empty() && !self.is_request(&used) {
            let facts = stated.iter().map(|(literal, _)| self.lexicon.scenario.literal_id(*literal)).collect();
            let mut act = Act::new(acts::REPORT);
            act.slots.insert(acts::FACTS.into(), facts);
            found.push(Candidate::new(act, self.score(&used, true, false).saturating_sub(1)));
        }
    }
}
