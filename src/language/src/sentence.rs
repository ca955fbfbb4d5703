//! Reads an utterance: every run of its clauses, by the grammar and by likeness to the examples.

use protocol::{Act, Reading, Readings, Span};

use crate::clause::{Clause, Fits, Gist};
use crate::lexicon::Lexicon;
use crate::likeness::Likeness;
use crate::mending::mended;
use crate::pattern::Matcher;
use crate::runs::{self, Run};
use crate::token::{Pause, Token, tokenise};
use crate::{acts, cover, vocatives};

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
        let mut other = read_tokens(lexicon, &alike, likeness);
        other.readings.iter_mut().for_each(|reading| reading.score = reading.score.saturating_sub(SLIP_COST));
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
    let tokens = tokenise(text, &lexicon.scenario.grammar.spellings);
    let (matcher, mut called) = (Matcher { lexicon, tokens: &tokens, crews: &[] }, vec![false; tokens.len()]);
    vocatives::find(&matcher).into_iter().for_each(|(_, stretch)| called[stretch].fill(true));
    Clause::new(lexicon, &tokens, called, runs::tone(&matcher)).gist()
}

fn read_tokens(lexicon: &Lexicon, tokens: &[Token], likeness: Option<&Likeness>) -> Readings {
    let (mut readings, mut runs) = (Readings::default(), Vec::<Run>::new());
    for tokens in tokens.split_inclusive(|token| token.pause_after >= Pause::Stop) {
        let (called, its_runs) = runs::of(&Matcher { lexicon, tokens, crews: &[] });
        for entity in called.into_iter().filter(|entity| *entity != lexicon.speaker) {
            let id = lexicon.scenario.entities.id(entity);
            readings.to.extend((!readings.to.contains(id)).then(|| id.clone()));
        }
        runs.extend(its_runs);
    }
    let clauses: Vec<Clause> =
        runs.iter().map(|run| Clause::new(lexicon, &run.tokens, run.called.clone(), run.tone)).collect();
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
        readings.readings.extend(clause.readings(fits).into_iter().map(reading));
    }
    drop_stray_bans(&mut readings.readings);
    readings
}

/// In "I don't want trouble, shut the gate", the "don't" of one clause does not ban what another orders.
fn drop_stray_bans(readings: &mut Vec<Reading>) {
    let orders: Vec<Reading> = readings.iter().filter(|it| it.act.act == acts::ORDER).cloned().collect();
    let is_within = |part: Span, whole: Span| part != whole && whole.start <= part.start && part.end <= whole.end;
    readings.retain(|ban| {
        let overrides = |order: &Reading| {
            order.act.topic == ban.act.topic && order.score > ban.score && is_within(order.span, ban.span)
        };
        ban.act.act != acts::FORBID || !orders.iter().any(overrides)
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
