//! Readings that are about a task.

use super::{Candidate, Clause, DOUBTFUL_SCORE, Form};
use crate::acts;
use crate::mentions::{self, Mention};
use crate::pattern::Found;
use crate::token::Pause;
use protocol::Act;
use scenario::{AnswerSource, Marker, TaskId};

impl Clause<'_> {
    pub(super) fn tasks(&self, found: &mut Vec<Candidate>) {
        let matcher = self.matcher();
        // Whoever is called can be the crew, but is not what the order is about.
        let barred: Vec<bool> =
            (0..self.tokens.len())
                .map(|at| {
                    if self.called[at] {
                        !self.crews.iter().any(|crew| crew.contains(&at))
                    } else {
                        self.background[at]
                    }
                })
                .collect();
        for (task, way, pattern) in &self.lexicon.tasks {
            let Some(taken) = matcher.anywhere(pattern, &barred) else { continue };
            let takes_crew = self.lexicon.scenario.tasks[*task].slot().is_some();
            let Some((act, ceiling)) = self.act_on(*task, &taken) else { continue };
            let mut act = self.with_stand_ins(act, &taken);
            if ![acts::ASK, acts::REPORT].contains(&act.act.as_str()) {
                let is_free = |mention: &&Mention| {
                    pattern
                        .0
                        .iter()
                        .flat_map(|element| &element.choices)
                        .flatten()
                        .any(|atom| *atom == scenario::Atom::Crew)
                        || !taken.used[mention.stretch.start]
                };
                let mentions: Vec<Mention> =
                    self.mentions.iter().filter(|_| takes_crew).filter(is_free).cloned().collect();
                mentions::fill(&mut act, &mentions, self.lexicon);
                act.slots.extend(way.iter().map(|way| (acts::WAY.into(), vec![way.clone()])));
            }
            found.push(Candidate { act, score: self.score(&taken.used, true, true), ceiling, task: Some(*task) });
        }
    }

    /// What the speaker does with the task, and the best score that such a reading may have.
    pub(super) fn act_on(&self, task: TaskId, taken: &Found) -> Option<(Act, u32)> {
        let scenario = &self.lexicon.scenario;
        let (id, used) = (scenario.tasks.id(task), &taken.used);
        let has = |marker| self.has(marker, used);
        let is_unbroken =
            |from: usize| self.tokens[from..taken.head].iter().all(|token| token.pause_after == Pause::None);
        let states_it = self.moods.iter().any(|(mood, at)| {
            let is_job = self.form() == Form::Command && self.tokens[at.start].plain == "has";
            *mood == Marker::Statement && at.end <= taken.head && !used[at.start] && is_unbroken(at.start) && !is_job
        }) || (self.tokens[taken.head].inflected
            && self.opening < taken.head
            && !used[self.opening]
            && self.form() != Form::Command)
            || (self.tokens[taken.head].inflected
                && taken.head == self.opening
                && taken.head > 0
                && is_unbroken(taken.head - 1)
                && self.called[taken.head - 1])
            || self.tells_of_the_past(taken.head);
        let act = if has(Marker::Why) {
            let (reason, _) =
                scenario.questions.iter().find(|(_, question)| question.source == AnswerSource::Reasons)?;
            let mut act = Act::about(acts::ASK, scenario.questions.id(reason));
            act.slots.insert(acts::TASK.into(), vec![id.clone()]);
            act
        } else if has(Marker::Propose) {
            Act::about(acts::PROPOSE, id)
        } else if self.is_question(used) {
            return Some((Act::about(acts::ASK, scenario.questions.id(scenario.tasks[task].status?)), 97));
        } else if has(Marker::Cancel) {
            Act::about(acts::CANCEL, id)
        } else if has(Marker::Forbid) && self.form() == Form::Negative {
            Act::about(acts::FORBID, id)
        } else if states_it && !self.is_request(used) && !has(Marker::Perform) {
            return match scenario.tasks[task].status.filter(|_| self.tone.asking) {
                Some(status) => Some((Act::about(acts::ASK, scenario.questions.id(status)), 90)),
                None => Some((Act::new(acts::REPORT), 80)),
            };
        } else if has(Marker::Forbid) {
            Act::about(acts::FORBID, id)
        } else if self.tone.asking && !self.is_request(used) {
            return Some((Act::about(acts::PROPOSE, id), 88));
        } else if scenario.tasks[task].by_hand.is_some() && (has(Marker::Perform) || self.tokens[taken.head].inflected)
        {
            Act::about(if self.tone.hedged { acts::PROPOSE } else { acts::PERFORM }, id)
        } else {
            return Some((Act::about(acts::ORDER, id), if self.is_guarded(used) { DOUBTFUL_SCORE } else { 100 }));
        };
        Some((act, 100))
    }

    /// Whether something in the words' form leaves it open that they order nothing.
    fn is_guarded(&self, used: &[bool]) -> bool {
        // "No open the gate" has lost either a comma or a "do".
        let is_loose_no =
            |at: usize| self.tokens[at].plain == "no" && self.tokens[at].pause_after == Pause::None && !used[at];
        // "We need it open?" and "can third crew open it?" may only ask.
        let is_polite = self.moods.iter().any(|(mood, at)| {
            *mood == Marker::Courtesy && self.crews.iter().all(|crew| at.len() > 1 || crew.start != at.end)
        });
        self.tone.hedged
            || self.form() == Form::Allowing
            || self.has_misheard_verb()
            || (self.tone.asking && !is_polite)
            || (self.opening..used.len()).take(2).any(is_loose_no)
    }

    pub(super) fn fragment(&self, found: &mut Vec<Candidate>) {
        let matcher = self.matcher();
        let mut act = Act::new(acts::FRAGMENT);
        let mut taken = Found { used: vec![false; self.tokens.len()], ..Found::default() };
        mentions::fill(&mut act, &self.mentions, self.lexicon);
        let is_free = |at: &usize| !self.called[*at] && !self.crews.iter().any(|crew| crew.contains(at));
        for at in (0..self.tokens.len()).filter(is_free) {
            if let Some((place, end)) = matcher.place_at(at).filter(|_| taken.place.is_none()) {
                taken.used[at..end].fill(true);
                taken.place = Some(place);
            } else if let Ok(count) = self.tokens[at].stem.parse() {
                taken.used[at] = true;
                act.count = Some(count);
            } else if let Some(end) = matcher.marker_at(Marker::Correction, at) {
                taken.used[at..end].fill(true);
            }
        }
        let mut act = self.with_stand_ins(act, &taken);
        let score = self.score(&taken.used, true, true);
        if (act.count.is_some() || !act.slots.is_empty()) && score >= 70 && !self.is_question(&taken.used) {
            if matcher.marker_at(Marker::Correction, 0).is_some() {
                act.slots.insert(acts::AMENDS.into(), vec![acts::AMENDS.into()]);
            }
            found.push(Candidate::new(act, score.min(85)));
        }
    }
}
