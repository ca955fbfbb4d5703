//! Who is called by name.

use std::ops::Range;

use scenario::{EntityId, EntityKind, Marker};

use crate::english::{AUXILIARIES, PARTICLES, PREDICATES, VERBS, Words};
use crate::mentions;
use crate::pattern::Matcher;
use crate::token::Pause;

/// Names set off by commas, or opening the sentence, and the speaker's own call sign.
pub fn find(matcher: &Matcher) -> Vec<(EntityId, Range<usize>)> {
    let (scenario, tokens) = (&matcher.lexicon.scenario, matcher.tokens);
    let speaker_at = |at: usize| {
        let speakers = scenario.entities.keys().filter(|&entity| scenario.role(entity).is_some());
        speakers.filter_map(|entity| Some((entity, matcher.name_at(entity, at)?))).max_by_key(|(_, end)| *end)
    };
    let introduction_at =
        |at: usize| matcher.name_at(matcher.lexicon.speaker, matcher.marker_at(Marker::Introduction, at).unwrap_or(at));
    let crews = mentions::find(matcher.lexicon, tokens);
    let is_a_crew = |entity: &EntityId| matcher.lexicon.crews.iter().any(|kind| kind.members.contains(entity));
    let (mut found, mut at, mut is_opening) = (Vec::new(), 0, true);
    while at < tokens.len() {
        if let Some(end) = introduction_at(at) {
            // As in "Unit 1 to Unit 2".
            let is_calling = tokens.get(end).is_some_and(|next| ["to", "calling"].contains(&next.plain.as_str()));
            let callee = speaker_at(end + 1).filter(|_| is_opening && is_calling);
            found.push((matcher.lexicon.speaker, at..end));
            found.extend(callee.map(|(callee, name_end)| (callee, end..name_end)));
            at = callee.map_or(end, |(_, name_end)| name_end);
            continue;
        }
        let told = matcher.marker_at(Marker::Tell, at).filter(|_| is_opening).and_then(speaker_at);
        if let Some((station, end)) = told.filter(|(it, _)| scenario.entities[*it].kind == EntityKind::Station) {
            found.push((station, at..end));
            at = end;
            continue;
        }
        if let Some((entity, end)) = speaker_at(at) {
            let is_crew = is_a_crew(&entity);
            let is_meant = !is_crew || (is_opening && crews.iter().any(|crew| crew.stretch.start == at));
            let follows_pause = is_opening
                || tokens[at - 1].pause_after != Pause::None
                || end == tokens.len() && scenario.is_character(entity) && is_complete(matcher, at);
            let is_set_off = end == tokens.len() || tokens[end - 1].pause_after != Pause::None;
            let leads_in = is_opening
                && (introduction_at(end).is_some()
                    || (scenario.entities[entity].kind == EntityKind::Person && !is_spoken_of(matcher, end, is_crew)));
            // In "first crew, visitors", the second name is the job.
            let is_job = !is_crew
                && found
                    .last()
                    .is_some_and(|(last, name): &(EntityId, Range<usize>)| name.end == at && is_a_crew(last))
                && entity != scenario.aide;
            // A station may go by the name of what it brings, and that name alone asks for it.
            let is_task = matcher
                .lexicon
                .tasks
                .iter()
                .any(|(.., it)| matcher.longest_at(std::slice::from_ref(it), at) == Some(end))
                && (end..tokens.len()).all(|rest| Words("now please immediately").is_at(tokens, rest));
            if is_meant && !is_job && !is_task && follows_pause && (is_set_off || leads_in) {
                found.push((entity, at..end));
                at = end;
                continue;
            }
        }
        let skipped = [Marker::Opener, Marker::Joiner].iter().find_map(|&marker| matcher.marker_at(marker, at));
        is_opening &= skipped.is_some();
        at = skipped.unwrap_or(at + 1);
    }
    found
}

/// Whether a name that ends here, with no pause, is a subject or an object, as in "visitors out".
fn is_spoken_of(matcher: &Matcher, end: usize, is_crew: bool) -> bool {
    let tokens = matcher.tokens;
    // As in "Sam is he awake".
    let is_inverted = Words("he she it they we you there anyone anybody").is_at(tokens, end + 1);
    let is_stated = matcher.marker_at(Marker::Statement, end).is_some() && !is_inverted;
    is_stated || !is_crew && (PARTICLES.is_at(tokens, end) || PREDICATES.is_at(tokens, end))
}

/// Whether the words before this one need nothing more, so that a name after them calls though no comma shows it.
fn is_complete(matcher: &Matcher, end: usize) -> bool {
    let (lexicon, tokens) = (matcher.lexicon, matcher.tokens);
    let is_plain_act = lexicon.acts.iter().any(|(_, patterns)| matcher.longest_at(patterns, 0) == Some(end));
    let follows_name = (1..end).any(|at| lexicon.entity_at(matcher, at).is_some_and(|(_, name_end)| name_end == end));
    let follows_ending = Words("you here now doing do next happened okay right yet").is_before(tokens, end) && end > 1;
    let wants_object = VERBS.is_before(tokens, end)
        || PARTICLES.is_before(tokens, end)
        || AUXILIARIES.is_before(tokens, end) && !follows_ending;
    is_plain_act && !Words("to for about").is_before(tokens, end) || (follows_name || follows_ending) && !wants_object
}
