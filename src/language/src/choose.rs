//! The second stage of understanding: one hearer's choice among the readings.

use protocol::{Act, Id, Reading, Readings};

use crate::{acts, cover, tidy};

/// At or above this, a reading stands by itself.
const SURE_SCORE: u32 = 65;
/// What changes the world needs more, as a check costs less than a wrong order.
pub const SURE_ORDER_SCORE: u32 = 70;
/// At or above this, a reading is acted on even if it has a close rival, or comes amid other talk.
const CLEAR_SCORE: u32 = 88;
/// Beside a better reading, one below this is taken for a remark that goes with it.
const REMARK_SCORE: u32 = 60;
/// The same for an act with no topic, which almost any remark is somewhat like.
const PLAIN_REMARK_SCORE: u32 = 72;

/// What a hearer brings to an utterance.
#[derive(Default)]
pub struct Context<'a> {
    /// What was lately spoken of, most recent first.
    pub focus: &'a [Id],
    pub pointed_at: Option<&'a Id>,
    /// The crew that was last spoken of.
    pub them: &'a [Id],
    /// The speaker's last order or question, which a fragment may continue.
    pub previous: Option<&'a Act>,
    /// Whether the hearer has asked for a missing argument.
    pub awaits_argument: bool,
    /// Whether the speaker has just been asked for a report.
    pub awaits_report: bool,
    /// Whether the speaker has just been asked something, so that a "yes" counts whatever comes after it.
    pub awaits_answer: bool,
    /// People whom a pronoun is less likely to mean, since they are not here.
    pub absent: &'a [Id],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Meaning {
    pub acts: Vec<Act>,
    /// False when the hearer should check before acting.
    pub sure: bool,
    /// Whether the order takes the place of the previous one, as in "no, the other one".
    pub corrects: bool,
    /// Whether a fragment was completed from the previous act, as in "and the other one?".
    pub continues: bool,
    /// Whether an order is to wait for something, as in "once it stops, open it".
    pub conditional: bool,
    /// Whether the words are unknown because they are about something else, and not because they are garbled.
    pub off_topic: bool,
}

pub fn choose(readings: &Readings, context: &Context) -> Meaning {
    let follows_order = |reading: &Reading| {
        readings.readings.iter().any(|it| it.act.act == acts::ORDER && it.span.end <= reading.span.start)
    };
    // The first words of "the gate is open, shut it" do not ask whether it is.
    let leads_to_order = |reading: &Reading| {
        let is_order = |it: &&Reading| it.act.act == acts::ORDER && it.score >= REMARK_SCORE;
        let mut orders = readings.readings.iter().filter(is_order);
        orders.any(|it| it.span.start == reading.span.start && it.span.end > reading.span.end)
    };
    let hides_answer = |reading: &&Reading| {
        let is_answer =
            |it: &Reading| [acts::ACCEPT, acts::REJECT].contains(&it.act.act.as_str()) && it.score >= SURE_SCORE;
        context.awaits_answer
            && reading.act.act == acts::UNKNOWN
            && readings.readings.iter().any(|it| is_answer(it) && it.span.start == reading.span.start)
    };
    let rivals = readings.readings.iter().filter(|it| !hides_answer(it));
    let rivals: Vec<Reading> =
        rivals.filter_map(|it| in_context(it, context, follows_order(it), leads_to_order(it))).collect();
    let (other_talk, mut chosen): (Vec<_>, Vec<_>) =
        cover::best(&rivals).into_iter().partition(|reading| reading.act.act == acts::UNKNOWN);
    let words = |readings: &[&Reading]| readings.iter().copied().map(cover::word_count).sum::<u32>();
    let is_off_topic = other_talk.iter().any(|it| it.act.slots.contains_key(acts::OFF_TOPIC));
    let is_mostly_other_talk = words(&other_talk) >= words(&chosen) * if is_off_topic { 1 } else { 3 };
    if is_mostly_other_talk {
        let is_social =
            |it: &Reading| [acts::THANK, acts::APOLOGIZE, acts::PRAISE].contains(&it.act.act.as_str()) && it.score > 95;
        chosen
            .retain(|it| it.score >= SURE_SCORE && (it.act.topic.is_some() || context.awaits_answer || is_social(it)));
    }
    let best = chosen.iter().filter(|it| it.act.act != acts::CALL).map(|it| it.score).max().unwrap_or(0);
    let least = |it: &Reading| {
        if it.act.topic.is_some() || it.act.act == acts::REPORT { REMARK_SCORE } else { PLAIN_REMARK_SCORE }
    };
    chosen.retain(|it| it.score + 10 > best || it.score >= least(it));
    let off_topic = chosen.is_empty() && is_off_topic;
    let mut meaning = Meaning { sure: true, off_topic, ..Meaning::default() };
    for (index, reading) in chosen.iter().enumerate() {
        let is_fragment = reading.act.act == acts::FRAGMENT;
        let mut reading = (*reading).clone();
        take_crew_from_beside(&mut reading, &chosen, &rivals);
        let amends = reading.act.slots.remove(acts::AMENDS).is_some();
        meaning.conditional |= reading.act.slots.remove(acts::CONDITIONAL).is_some();
        let after_no = amends || (index > 0 && chosen[index - 1].act.act == acts::REJECT);
        if let Some(amended) =
            meaning.acts.iter().rposition(|act| act.act == acts::ORDER).filter(|_| is_fragment && amends)
        {
            meaning.acts[amended] = completed(&meaning.acts[amended], &reading.act);
            meaning.acts.truncate(amended + 1);
            continue;
        }
        let act = match context.previous.filter(|_| is_fragment && !context.awaits_argument) {
            Some(previous) => {
                meaning.continues = true;
                meaning.corrects = after_no && previous.act == acts::ORDER;
                completed(previous, &reading.act)
            }
            None => reading.act.clone(),
        };
        let changes_the_world = [acts::ORDER, acts::CANCEL, acts::PERFORM].contains(&act.act.as_str());
        // A bare name may be a slip of the recogniser, so only a correction is carried out at once.
        let is_guess = is_fragment && !context.awaits_argument && !after_no;
        let is_repeated = meaning.acts.last().is_some_and(|last| (&last.act, &last.topic) == (&act.act, &act.topic));
        let is_plain = reading.score >= if is_mostly_other_talk { CLEAR_SCORE } else { SURE_ORDER_SCORE };
        meaning.sure &=
            !changes_the_world || is_repeated || (is_plain && !is_guess && !has_close_rival(&reading, &rivals));
        tidy::add(&mut meaning.acts, act);
    }
    tidy::drop_withdrawn(&mut meaning.acts);
    // Amid other talk, "never mind" may be about that talk.
    let has_other_talk = !other_talk.is_empty() || meaning.acts.iter().any(|act| act.act == acts::REPORT);
    let may_mean_that_talk = has_other_talk && meaning.acts.last().is_some_and(tidy::cancels_the_last);
    meaning.sure &= !meaning.conditional && !may_mean_that_talk;
    tidy::fold_in_grounds(&mut meaning.acts);
    tidy::drop_lead_ins(&mut meaning.acts);
    tidy::settle_the_rest(&mut meaning.acts);
    if meaning.acts.is_empty() && !readings.readings.is_empty() {
        meaning.acts.push(Act::new(acts::UNKNOWN));
    }
    meaning
}

/// The reading with its pronouns resolved and its score adjusted, unless context rules it out.
fn in_context(reading: &Reading, context: &Context, follows_order: bool, leads_to_order: bool) -> Option<Reading> {
    let mut reading = reading.clone();
    if reading.act.slots.remove(acts::UNMARKED).is_some() && (context.awaits_report || leads_to_order) {
        return None;
    }
    let rank = |id: &Id| context.pointed_at.into_iter().chain(context.focus).position(|known| known == id);
    for meant in reading.act.slots.remove(acts::PRESUMES).unwrap_or_default() {
        let unmentioned = if context.absent.contains(&meant) { 26 } else { 20 };
        let doubt = rank(&meant).map_or(unmentioned, |rank| 2 * rank.min(8) as u32 + 1);
        reading.score -= doubt * reading.score.min(80) / 80;
    }
    for meant in reading.act.slots.remove(acts::INDICATES).unwrap_or_default() {
        let doubt =
            if context.pointed_at == Some(&meant) { 0 } else { 30 + 6 * rank(&meant).filter(|rank| *rank < 3)? };
        reading.score = reading.score.saturating_sub(doubt as u32);
    }
    let had_slots = !reading.act.slots.is_empty();
    for values in reading.act.slots.values_mut() {
        if values == &[acts::THEM] {
            *values = context.them.to_vec();
            // With no crew in mind, "them" may be anybody.
            if values.is_empty() && reading.act.act == acts::ORDER {
                reading.score = reading.score.min(SURE_ORDER_SCORE - 1);
            }
        } else if values == &[acts::THERE] {
            *values = context.pointed_at.into_iter().cloned().collect();
        }
    }
    reading.act.slots.retain(|_, values| !values.is_empty());
    if reading.act.act == acts::FRAGMENT {
        let is_empty = had_slots && reading.act.slots.is_empty() && reading.act.count.is_none();
        if reading.act.count.is_none() && reading.act.slots.keys().eq([acts::AMENDS]) {
            // "Scratch that" amends nothing by itself.
            return None;
        } else if context.awaits_argument || (follows_order && reading.act.slots.contains_key(acts::AMENDS)) {
            reading.score += 15;
        } else if is_empty || context.previous.is_none_or(|previous| !fits(previous, &reading.act)) {
            return None;
        } else {
            reading.score += 8;
        }
    }
    Some(reading)
}

/// In "gate open, second crew", the order is best read without the name, which must not be lost.
fn take_crew_from_beside(order: &mut Reading, chosen: &[&Reading], rivals: &[Reading]) {
    let is_bare = |act: &Act| act.slots.is_empty() && act.count.is_none();
    let overlaps = |a: &Reading, b: &Reading| a.span.start < b.span.end && b.span.start < a.span.end;
    let is_fuller = |it: &&Reading| {
        (&it.act.act, &it.act.topic) == (&order.act.act, &order.act.topic)
            && !is_bare(&it.act)
            && it.score >= REMARK_SCORE
            && chosen.iter().all(|other| overlaps(it, other) == (other.span == order.span))
    };
    if order.act.act == acts::ORDER
        && is_bare(&order.act)
        && let Some(fuller) = rivals.iter().find(is_fuller)
    {
        order.act = fuller.act.clone();
    }
}

/// Whether the same words could as well be about another task, or do something else with this one.
fn has_close_rival(reading: &Reading, rivals: &[Reading]) -> bool {
    let differs =
        |it: &Reading| it.act.topic.is_some() && (&it.act.act, &it.act.topic) != (&reading.act.act, &reading.act.topic);
    let is_close = |it: &Reading| it.span == reading.span && it.score + 4 > reading.score && differs(it);
    reading.act.topic.is_some() && reading.score < CLEAR_SCORE && rivals.iter().any(is_close)
}

/// Whether the fragment is of a sort that the earlier act can take.
fn fits(previous: &Act, fragment: &Act) -> bool {
    let names_place = fragment.slots.contains_key(acts::PLACE);
    let had_crew = previous.count.is_some() || previous.slots.keys().any(|slot| *slot != acts::PLACE);
    if names_place { previous.slots.contains_key(acts::PLACE) } else { had_crew || previous.act == acts::ORDER }
}

fn completed(previous: &Act, fragment: &Act) -> Act {
    let mut act = previous.clone();
    if fragment.count.is_some() || fragment.slots.keys().any(|slot| *slot != acts::PLACE) {
        act.slots.retain(|slot, _| *slot == acts::PLACE || *slot == acts::WAY);
        act.count = fragment.count;
    }
    act.slots.extend(fragment.slots.clone());
    act
}

/// The same readings, scored so that none is acted on without a check.
pub fn in_doubt(mut readings: Readings) -> Readings {
    readings.readings.iter_mut().for_each(|reading| reading.score = reading.score * (SURE_SCORE - 1) / 100);
    readings
}
