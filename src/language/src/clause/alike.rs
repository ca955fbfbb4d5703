//! Weighs the grammar's readings by their likeness to the examples, and adds those that likeness alone suggests.

use std::ops::Range;

use protocol::Act;
use scenario::{AnswerSource, Marker, TaskId};

use super::gist::TURNING;
use super::{Candidate, Clause, DOUBTFUL_SCORE, Form, LEAST_SCORE, NEARLY_SURE_SCORE};
use crate::acts;
use crate::english::Words;
use crate::likeness::Fit;
use crate::mentions;
use crate::pattern::Found;

/// Below this share, likeness alone suggests nothing.
const LEAST_SHARE: f32 = 0.2;
/// Long remarks and statements are more often about something else, so they need more.
const LEAST_SHARE_OF_TALK: f32 = 0.24;
const LONGEST_TERSE_TOKENS: usize = 9;
/// From this share of the `unknown` examples on, words are about something else, and not just garbled.
const OFF_TOPIC_SHARE: f32 = 0.35;
/// From this share on, an order with no verb of command needs no check.
const PLAIN_SHARE: f32 = 0.8;
/// From this share on, a phrase gives an order even in the form of a statement.
const STATED_SHARE: f32 = 0.6;
/// By how much an order's share must lead every other for it to need no check. A phrase that explains every word may lag.
const LEAD_OF_EXACT_PHRASE: f32 = -0.3;
const LEAD_OF_PHRASE: f32 = 0.2;
const LEAD_OF_LIKENESS: f32 = 0.35;
/// From this score on, a phrase explains every word.
const EXACT_SCORE: u32 = 95;
/// What a phrase loses if another act has the whole share, and it has none.
const LAG_COST: f32 = 45.0;
/// What a question loses if the words also float a task.
const FLOATED_COST: u32 = 20;
/// What a phrase loses if no example bears it out.
const UNSUPPORTED_COST: f32 = 14.0;

/// The fits of a run's gist, and of the plain order in it.
#[derive(Clone, Copy)]
pub struct Fits<'a> {
    pub whole: &'a [Fit<'a>],
    pub plain_order: &'a [Fit<'a>],
}

impl Clause<'_> {
    pub(super) fn weigh(&self, found: &mut Vec<Candidate>, fits: Fits) {
        let tasks = &self.lexicon.scenario.tasks;
        let is_turned = self.moods.iter().any(|(mood, _)| TURNING.contains(mood));
        let of_tasks = if is_turned { fits.plain_order } else { fits.whole };
        let task_share = |task: TaskId| share(of_tasks, &Act::about(acts::ORDER, tasks.id(task)));
        for candidate in found.iter_mut().filter(|it| it.act.act != acts::FRAGMENT) {
            let share = share(fits.whole, &candidate.act).max(candidate.task.map_or(0.0, task_share));
            let rivals = if is_turned && candidate.task.is_some() { of_tasks } else { fits.whole };
            // Neither a fact nor a task that needs a place has examples to speak for it.
            let is_comparable = !candidate.act.slots.contains_key(acts::FACTS)
                && candidate.task.is_none_or(|task| !tasks[task].needs_place);
            let lead = if is_comparable { share - rival_share(rivals, &candidate.act) } else { 1.0 };
            if candidate.act.act == acts::ORDER {
                candidate.ceiling = candidate.ceiling.min(self.ceiling_of_phrase(candidate.score, share, lead));
            }
            let joint = joint_score(candidate.score, share, candidate.act.slots.contains_key(acts::PRESUMES));
            // Small talk has far more examples than a new task or question, and must not outweigh the author's very words.
            let is_exact = candidate.score >= EXACT_SCORE
                && [acts::PRESUMES, acts::INDICATES].iter().all(|slot| !candidate.act.slots.contains_key(*slot));
            let trails_small_talk = rival_share(rivals, &candidate.act) <= share_of_small_talk(rivals);
            let lag = if is_exact && trails_small_talk && candidate.act.topic.is_some() { 0.0 } else { -lead.min(0.0) };
            candidate.score = joint.saturating_sub((LAG_COST * lag) as u32);
        }
        let is_talk = self.tokens.len() > LONGEST_TERSE_TOKENS || self.form() == Form::Statement;
        let least_share = if is_talk { LEAST_SHARE_OF_TALK } else { LEAST_SHARE };
        let mut suggested: Vec<Candidate> = Vec::new();
        for fit in fits.whole.iter().filter(|fit| share(fits.whole, fit.act) >= least_share) {
            // "Don't let them through" is more like an order's examples with its "don't" than without, so it bans nothing.
            if is_turned && fit.act.act == acts::ORDER && share(fits.whole, fit.act) < share(of_tasks, fit.act) + 0.05 {
                continue;
            }
            // "Don't push them" bans the pushing, however like an order it is.
            let lets = self.tokens.iter().any(|token| Words("let allow want any no stop").has(token));
            if is_turned && fit.act.act == acts::ORDER && share(of_tasks, fit.act) > 0.5 && !lets {
                continue;
            }
            suggested.extend(self.as_in_example(fit, fits.whole));
        }
        for task in tasks.keys().filter(|&task| task_share(task) >= least_share) {
            if !suggested.iter().any(|it| it.task == Some(task) && it.score >= score_of(task_share(task) - 0.15)) {
                suggested.extend(self.by_function_words(task, of_tasks));
            }
        }
        for new in suggested {
            let is_same = |old: &Act| (&old.act, &old.topic) == (&new.act.act, &new.act.topic);
            // A phrase that took "that" for a pointer holds only if the speaker points.
            match found.iter_mut().find(|old| is_same(&old.act) && !old.act.slots.contains_key(acts::INDICATES)) {
                Some(old) => old.ceiling = old.ceiling.max(new.ceiling.min(new.score)),
                None => found.push(new),
            }
        }
        // "Should we…" is first of all about a task.
        let is_floated = |it: &Candidate| it.act.act == acts::PROPOSE && it.score >= DOUBTFUL_SCORE - 5;
        // A bare "can we" also asks what is possible.
        let floats = |(mood, at): &(Marker, Range<usize>)| {
            *mood == Marker::Propose && !Words("can may").is_at(self.tokens, at.start)
        };
        if self.moods.iter().any(floats) && found.iter().any(is_floated) {
            let questions = found.iter_mut().filter(|it| it.act.act == acts::ASK && it.score < 90);
            questions.for_each(|it| it.score = it.score.saturating_sub(FLOATED_COST));
        }
        // So that words which nothing explains still count against the rest of the utterance.
        if found.iter().all(|it| it.act.act != acts::UNKNOWN) {
            found.push(Candidate::new(Act::new(acts::UNKNOWN), LEAST_SCORE));
        }
    }

    /// The best score for an order that a phrase found, given its share and by how much that leads the next.
    fn ceiling_of_phrase(&self, by_phrase: u32, share: f32, lead: f32) -> u32 {
        match self.form() {
            // A statement that has an order's words among others is seldom that order.
            Form::Statement if share < STATED_SHARE => DOUBTFUL_SCORE,
            _ if by_phrase < 80 && share < PLAIN_SHARE && !self.is_imperative() => NEARLY_SURE_SCORE,
            _ if lead >= if by_phrase >= EXACT_SCORE { LEAD_OF_EXACT_PHRASE } else { LEAD_OF_PHRASE } => 100,
            _ => NEARLY_SURE_SCORE,
        }
    }

    /// The act of the examples, where the words also have their form.
    fn as_in_example(&self, fit: &Fit, fits: &[Fit]) -> Option<Candidate> {
        let (scenario, form, share) = (&self.lexicon.scenario, self.form(), share(fits, fit.act));
        let mut candidate = Candidate::new(Act { slots: Default::default(), ..fit.act.clone() }, score_of(share));
        let topic = fit.act.topic.as_ref();
        match fit.act.act.as_str() {
            acts::ASK if form == Form::Statement && fit.form != form => return None,
            acts::ASK => {
                if scenario.questions[scenario.questions.find(topic?)?].source == AnswerSource::Roster {
                    mentions::fill(&mut candidate.act, &self.mentions, self.lexicon);
                }
                candidate.act.slots.extend((form != Form::Question).then(|| (acts::UNMARKED.into(), Vec::new())));
            }
            acts::ORDER if form == Form::Command || form != fit.form => return None,
            acts::ORDER if form == Form::Question => return None,
            acts::FORBID | acts::CANCEL if topic.is_some() && (form == Form::Question || form != fit.form) => {
                return None;
            }
            acts::ACCEPT | acts::INSIST | acts::REPORT if form != fit.form && form != Form::Command => return None,
            acts::UNKNOWN if share >= OFF_TOPIC_SHARE => {
                candidate.act.slots.insert(acts::OFF_TOPIC.into(), vec![acts::OFF_TOPIC.into()]);
            }
            _ => {}
        }
        if let Some(task) = topic.and_then(|id| scenario.tasks.find(id)).filter(|_| fit.act.act != acts::ASK) {
            if scenario.tasks[task].by_hand.is_some() && fit.act.act == acts::ORDER {
                return None;
            }
            // "I don't want them coming in" and "I don't want them stopped" are much alike.
            let may_ban = form == Form::Negative && self.tokens.iter().any(|token| token.plain == "want");
            let is_bold = fit.act.act == acts::ORDER && (share < PLAIN_SHARE || self.tone.hedged || may_ban);
            candidate.ceiling = if is_bold { DOUBTFUL_SCORE + 9 } else { 100 };
            self.give_arguments(&mut candidate, task, fits);
        }
        Some(candidate)
    }

    /// Likeness gives the task, and the function words say what is done with it.
    fn by_function_words(&self, task: TaskId, fits: &[Fit]) -> Option<Candidate> {
        let (scenario, used) = (&self.lexicon.scenario, vec![false; self.tokens.len()]);
        let is_content = |at: &usize| !self.light[*at] && self.moods.iter().all(|(_, mood)| !mood.contains(at));
        let head = (0..used.len()).find(is_content)?;
        let (mut act, mut ceiling) = self.act_on(task, &Found { used: used.clone(), head, ..Found::default() })?;
        let mut share = share(fits, &Act::about(acts::ORDER, scenario.tasks.id(task)));
        let is_own_doing = scenario.tasks[task].by_hand.is_some() && self.has(Marker::Perform, &used);
        if act.act == acts::ORDER && self.form() != Form::Command && !is_own_doing {
            (share, ceiling) = (share - LEAST_SHARE, DOUBTFUL_SCORE);
        } else if act.act == acts::FORBID && ["let", "allow"].contains(&self.tokens[head].stem.as_str()) {
            // "Don't let them near it" asks for whatever keeps them away, unless a phrase names what is banned.
            (act.act, ceiling) = (acts::ORDER.into(), DOUBTFUL_SCORE);
        } else if [acts::ASK, acts::REPORT].contains(&act.act.as_str()) {
            share *= 0.9;
        }
        let is_loose = !self.is_imperative() && share < PLAIN_SHARE;
        if act.act == acts::ORDER && (is_loose || share - rival_share(fits, &act) < LEAD_OF_LIKENESS) {
            ceiling = ceiling.min(NEARLY_SURE_SCORE);
        }
        let mut candidate = Candidate { ceiling, ..Candidate::new(act, score_of(share)) };
        if ![acts::ASK, acts::REPORT].contains(&candidate.act.act.as_str()) {
            self.give_arguments(&mut candidate, task, fits);
        }
        (share >= LEAST_SHARE).then_some(candidate)
    }

    fn give_arguments(&self, candidate: &mut Candidate, task: TaskId, fits: &[Fit]) {
        let scenario = &self.lexicon.scenario;
        candidate.task = Some(task);
        if scenario.tasks[task].slot().is_some() {
            let named: Vec<_> = self.mentions.iter().filter(|it| it.who != mentions::Who::Them).cloned().collect();
            mentions::fill(&mut candidate.act, &named, self.lexicon);
        }
        let ways = fits.iter().filter(|fit| fit.act.act == acts::ORDER && fit.act.topic == candidate.act.topic);
        let likeliest = ways.max_by(|a, b| a.share.total_cmp(&b.share)).filter(|fit| fit.share >= 0.5);
        candidate.act.slots.extend(likeliest.into_iter().flat_map(|fit| fit.act.slots.clone()));
    }
}

/// A task's ways have examples of their own, and their shares add up.
fn share(fits: &[Fit], act: &Act) -> f32 {
    let same = fits.iter().filter(|fit| fit.act.act == act.act && fit.act.topic == act.topic);
    same.map(|fit| fit.share).sum::<f32>().min(1.0)
}

fn share_of_small_talk(fits: &[Fit]) -> f32 {
    share(fits, &Act::new(acts::UNKNOWN))
}

/// The greatest share of anything else. A ban's or a proposal's task is not its rival.
fn rival_share(fits: &[Fit], act: &Act) -> f32 {
    let is_own = |other: &Act| other.topic == act.topic && (other.act == act.act || other.act == acts::ORDER);
    fits.iter().filter(|fit| !is_own(fit.act)).map(|fit| fit.share).fold(0.0, f32::max)
}

/// An order is sure from a share of about 0.55. No share beats a phrase that explains every word.
fn score_of(share: f32) -> u32 {
    (29.0 + 66.0 * share).min(72.0 + 16.0 * share) as u32
}

/// Likeness settles the words that a phrase leaves unexplained: for it, if the share is over a half, or else against.
/// A phrase that rests on a pronoun needs more support.
fn joint_score(by_phrase: u32, share: f32, by_pronoun: bool) -> u32 {
    let by_phrase = by_phrase as f32;
    let settled = by_phrase + (100.0 - by_phrase) * (2.0 * share - 1.0) * if share > 0.5 { 0.7 } else { 1.2 };
    let by_likeness = if share >= LEAST_SHARE { score_of(share) as f32 + by_phrase / 16.0 } else { 0.0 };
    (settled - UNSUPPORTED_COST * (1.0 - share) * if by_pronoun { 1.5 } else { 1.0 }).max(by_likeness) as u32
}
