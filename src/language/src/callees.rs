//! What follows for an order from whom it is spoken to.

use protocol::{Act, Reading, Span};
use scenario::{EntityId, EntityKind};

use crate::acts;
use crate::clause::DOUBTFUL_SCORE;
use crate::lexicon::Lexicon;

const NEWS_SCORE: u32 = 62;

pub struct Call {
    pub who: EntityId,
    /// The utterance's words that make the call.
    pub first_word: u32,
    pub last_word: u32,
    /// The last word of its sentence.
    pub reach: u32,
}

/// `biddings` are the runs that plainly tell the hearer to do something, which whoever is called must answer.
pub fn apply(lexicon: &Lexicon, calls: &[Call], biddings: &[Span], readings: &mut Vec<Reading>) {
    let (scenario, mut reports) = (&lexicon.scenario, Vec::new());
    for reading in readings.iter_mut().filter(|it| it.act.act == acts::ORDER) {
        let task = reading.act.topic.as_ref().and_then(|id| scenario.tasks.find(id));
        let Some(task) = task else { continue };
        let (called, slot) = (latest(calls, reading.span.end - 1), scenario.tasks[task].slot());
        let is_crew =
            |who: &EntityId| lexicon.crews.iter().any(|it| Some(&it.slot) == slot && it.members.contains(who));
        let crew: Vec<_> = called.iter().map(|call| call.who).filter(is_crew).collect();
        // A station commands no crews here, and an outsider can be told only what concerns them.
        let has_no_part = |call: &Call| {
            let is_far = scenario.entities[call.who].kind == EntityKind::Station && slot.is_some();
            let is_outsider = scenario.role(call.who).is_some_and(|role| role.outsider);
            let is_responsible = scenario.tasks[task].responsible == call.who;
            call.reach >= reading.span.start
                && !is_responsible
                && (is_far || is_outsider && !lexicon.names_in_phrases(task, call.who))
        };
        if let Some(slot) = slot.filter(|_| !crew.is_empty() && reading.act.count.is_none()) {
            let ids = crew.iter().map(|&it| scenario.entities.id(it).clone());
            reading.act.slots.entry(slot.clone()).or_insert_with(|| ids.collect());
        } else if !called.is_empty() && !biddings.contains(&reading.span) && called.iter().all(has_no_part) {
            // So "Control, gate secure" and "madam, we will open it" are news.
            reports.push(Reading {
                act: Act::new(acts::REPORT),
                score: reading.score.min(NEWS_SCORE),
                span: reading.span,
            });
            reading.score = reading.score.min(DOUBTFUL_SCORE);
        }
    }
    readings.extend(reports);
}

/// The last call before a word, with those that are listed with it.
fn latest(calls: &[Call], word: u32) -> &[Call] {
    let end = calls.iter().take_while(|call| call.last_word < word).count();
    let is_listed = |index: &usize| calls[*index].first_word <= calls[index - 1].last_word + 2;
    &calls[(1..end).rev().take_while(is_listed).last().map_or(end.saturating_sub(1), |index| index - 1)..end]
}
