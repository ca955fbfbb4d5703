//! Reads an utterance: every run of its clauses, by the grammar and by likeness to the examples.

use protocol::{Act, Reading, Readings, Span};

use crate::callees::{self, Call};
use crate::clause::{Clause, Fits, Gist, NEARLY_SURE_SCORE};
use crate::lexicon::Lexicon;
use crate::likeness::Likeness;
use crate::mending::mended;
use crate::pattern::Matcher;
use crate::runs::{self, Run};
use crate::token::{Pause, Token, tokenise};
use crate::{acts, antecedents, cover, vocatives};

/// Bounds on the work for one utterance, well above anything said in one breath.
const MOST_TOKENS: usize = 160;
const MOST_GISTS: usize = 16;
/// What a reading loses if it rests on a word that only sounds like the one that was heard.
const SLIP_COST: u32 = 8;

pub fn read(lexicon: &Lexicon, text: &str, likeness: Option<&Likeness>) -> Readings {
    let mut tokens = tokenise(text, &lexicon.scenario.grammar.spellings);
    tokens.truncate(MOST_TOKENS);
    let everything = Span { start: 0, end: text.split_whitespace().count() as u32 };
    let only = |act| vec![Reading { act: Act::new(act), span: everything, score: 100 }];
    let mut backchannels = lexicon.acts.iter().filter(|(act, _)| *act == acts::BACKCHANNEL);
    let matcher = Matcher { lexicon, tokens: &tokens, crews: &[] };
    let is_backchannel = backchannels.any(|(_, patterns)| matcher.longest_at(patterns, 0) == Some(tokens.len()));
    let meant = mended(lexicon, &tokens);
    if is_backchannel || (meant.is_empty() && !tokens.is_empty()) {
        return Readings { to: Vec::new(), readings: only(acts::BACKCHANNEL) };
    }
    let mut readings = read_tokens(lexicon, &meant, likeness);
    if let Some(alike) = lexicon.sounds.mend(&meant) {
        let mut other = read_tokens(lexicon, &alike.tokens, likeness);
        for reading in &mut other.readings {
            let is_same = |it: &Reading| (&it.act.act, &it.act.topic) == (&reading.act.act, &reading.act.topic);
            let is_guess = reading.act.act == acts::ORDER && !alike.is_close && !readings.readings.iter().any(is_same);
            reading.score = reading.score.min(if is_guess { NEARLY_SURE_SCORE } else { 100 }).saturating_sub(SLIP_COST);
        }
        let calls_more = other.to.len() > readings.to.len();
        if cover::worth_of_all(&other.readings) > cover::worth_of_all(&readings.readings) || calls_more {
            readings = other;
        }
    }
    if readings.readings.is_empty() && everything.end > 0 {
        readings.readings = only(acts::UNKNOWN);
    }
    readings
}

/// The gist of an example, taken whole.
pub fn gist(lexicon: &Lexicon, text: &str) -> Option<Gist> {
    let tokens = antecedents::named(lexicon, tokenise(text, &lexicon.scenario.grammar.spellings));
    let (matcher, mut called) = (Matcher { lexicon, tokens: &tokens, crews: &[] }, vec![false; tokens.len()]);
    vocatives::find(&matcher).into_iter().for_each(|(_, stretch)| called[stretch].fill(true));
    clause(lexicon, &runs::whole(&matcher, called)).gist()
}

fn clause<'a>(lexicon: &'a Lexicon, run: &'a Run) -> Clause<'a> {
    Clause::new(lexicon, &run.tokens, run.called.clone(), &run.background, run.tone)
}

fn read_tokens(lexicon: &Lexicon, tokens: &[Token], likeness: Option<&Likeness>) -> Readings {
    let (mut readings, mut runs, mut calls) = (Readings::default(), Vec::<Run>::new(), Vec::new());
    for tokens in antecedents::named(lexicon, tokens.to_vec()).split_inclusive(|it| it.pause_after >= Pause::Stop) {
        let (matcher, mut called) = (Matcher { lexicon, tokens, crews: &[] }, vec![false; tokens.len()]);
        for (who, name) in vocatives::find(&matcher) {
            let [first_word, last_word, reach] = [name.start, name.end - 1, tokens.len() - 1].map(|at| tokens[at].word);
            calls.extend((who != lexicon.speaker).then_some(Call { who, first_word, last_word, reach }));
            called[name].fill(true);
        }
        runs.extend(runs::of(&matcher, &called));
    }
    for id in calls.iter().map(|call| lexicon.scenario.entities.id(call.who)) {
        readings.to.extend((!readings.to.contains(id)).then(|| id.clone()));
    }
    let clauses: Vec<Clause> = runs.iter().map(|run| clause(lexicon, run)).collect();
    let gists: Vec<[Option<Gist>; 2]> = clauses.iter().map(|clause| [clause.gist(), clause.plain_order()]).collect();
    let compared = worth_comparing(&runs, &gists);
    let fits = likeness.and_then(|likeness| likeness.fits(&compared));
    for ((run, clause), gists) in runs.iter().zip(&clauses).zip(&gists) {
        let fits = fits.as_ref().filter(|_| gists[0].is_some()).map(|fits| {
            let [whole, plain_order] = gists.each_ref().map(|gist| {
                compared.iter().position(|its| Some(*its) == gist.as_ref()).map_or(&[][..], |index| &fits[index])
            });
            Fits { whole, plain_order }
        });
        let reading = |(act, score)| Reading { act, span: run.span, score: score - run.handicap };
        // The first words of "besides the gate, what is open?" are like an order's examples only for their noun.
        let is_stray = !run.is_whole && clause.is_loose();
        let kept = clause
            .readings(fits)
            .into_iter()
            .filter(|(act, score)| !is_stray || act.act != acts::ORDER || *score > NEARLY_SURE_SCORE);
        readings.readings.extend(kept.map(reading));
    }
    drop_stray_bans(&mut readings.readings);
    let biddings: Vec<Span> =
        runs.iter().zip(&clauses).filter(|(_, it)| it.is_bidding()).map(|(run, _)| run.span).collect();
    callees::apply(lexicon, &calls, &biddings, &mut readings.readings);
    readings
}

/// In "I don't want trouble, shut the gate", the "don't" of one clause does not ban what another orders.
fn drop_stray_bans(readings: &mut Vec<Reading>) {
    let orders: Vec<Reading> = readings.iter().filter(|it| it.act.act == acts::ORDER).cloned().collect();
    let is_within = |part: Span, whole: Span| part != whole && whole.start <= part.start && part.end <= whole.end;
    readings.retain(|ban| {
        let overrides = |order: &Reading| {
            // A bare "cancel," may belong to what follows.
            let is_apart = ban.act.act == acts::FORBID || order.span.start > ban.span.start + 1;
            order.act.topic == ban.act.topic && order.score > ban.score && is_within(order.span, ban.span) && is_apart
        };
        ![acts::FORBID, acts::CANCEL].contains(&ban.act.act.as_str()) || !orders.iter().any(overrides)
    });
}

/// The model's time goes to whole sentences and short runs first.
fn worth_comparing<'a>(runs: &[Run], gists: &'a [[Option<Gist>; 2]]) -> Vec<&'a Gist> {
    let mut ranked: Vec<_> = runs.iter().zip(gists).collect();
    ranked.sort_by_key(|(run, _)| run.rank);
    let mut distinct = Vec::new();
    for gist in ranked.into_iter().flat_map(|(_, gists)| gists).flatten() {
        if distinct.len() < MOST_GISTS && !distinct.contains(&gist) {
            distinct.push(gist);
        }
    }
    distinct
}
