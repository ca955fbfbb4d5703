//! Who is called by name.

use std::ops::Range;

use scenario::{EntityId, EntityKind, Marker};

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
            let is_crew = matcher.lexicon.crews.iter().any(|kind| kind.members.contains(&entity));
            let is_meant = !is_crew || (is_opening && crews.iter().any(|crew| crew.stretch.start == at));
            let follows_pause = is_opening || tokens[at - 1].pause_after != Pause::None;
            let is_set_off = end == tokens.len() || tokens[end - 1].pause_after != Pause::None;
            let leads_in = is_opening
                && (introduction_at(end).is_some()
                    || (scenario.entities[entity].kind == EntityKind::Person
                        && matcher.marker_at(Marker::Statement, end).is_none()));
            if is_meant && follows_pause && (is_set_off || leads_in) {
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
