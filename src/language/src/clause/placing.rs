//! Readings that ask for a thing to be fetched or put somewhere.

use std::ops::Range;

use protocol::{Act, Id};
use scenario::{EntityId, EntityKind, Keyword, Marker};

use super::{Candidate, Clause};
use crate::acts;

/// Too much else is being said for the words to be about placing.
const LEAST_SCORE: u32 = 62;
/// What words with no verb lose, since they may be part of anything.
const VERBLESS_COST: u32 = 12;
/// What an act with no topic has lost for ending in a question mark.
const ASKING_COST: u32 = 8;
const DIRECTIONS: [Marker; 8] = [
    Marker::Left,
    Marker::Right,
    Marker::Front,
    Marker::Behind,
    Marker::North,
    Marker::South,
    Marker::East,
    Marker::West,
];
const FRAMES: [Marker; 3] = [Marker::MySide, Marker::YourSide, Marker::ItsSide];

/// The words of a run, as they are given their parts one after another.
struct Parts<'a> {
    clause: &'a Clause<'a>,
    used: Vec<bool>,
}

impl Parts<'_> {
    fn is_free(&self, stretch: &Range<usize>) -> bool {
        stretch.clone().all(|at| !self.used[at] && !self.clause.called[at])
    }

    /// Takes the longest free stretch from here on that is one of these markers, and of those the first.
    fn take(&mut self, markers: &[Marker], from: usize) -> Option<(Marker, Range<usize>)> {
        let matcher = &self.clause.matcher();
        let found = (from..self.used.len())
            .flat_map(|at| markers.iter().filter_map(move |&it| Some((it, at..matcher.marker_at(it, at)?))));
        let (marker, stretch) =
            found.filter(|(_, stretch)| self.is_free(stretch)).rev().max_by_key(|(_, stretch)| stretch.len())?;
        self.used[stretch.clone()].fill(true);
        Some((marker, stretch))
    }

    fn take_names(&mut self) -> Vec<(EntityId, Range<usize>)> {
        let (matcher, mut names) = (self.clause.matcher(), Vec::new());
        for at in 0..self.used.len() {
            let keys = self.clause.lexicon.scenario.entities.keys();
            let named = keys.filter_map(|key| Some((key, at..matcher.name_at(key, at)?)));
            if let Some((key, stretch)) = named.filter(|(_, it)| self.is_free(it)).max_by_key(|(_, it)| it.len()) {
                self.used[stretch.clone()].fill(true);
                names.push((key, stretch));
            }
        }
        names
    }
}

/// Mere likeness to other talk does not outweigh a placing.
pub(super) fn put_first(found: &mut Vec<Candidate>, placing: Candidate) {
    let score = placing.score;
    found.retain(|it| it.act.act != acts::FRAGMENT && (it.act.act != acts::UNKNOWN || score < 80));
    found.iter_mut().for_each(|it| it.ceiling = it.ceiling.min(score.max(it.score.saturating_sub(10)) - 1));
    found.push(placing);
}

impl Clause<'_> {
    /// A task or act that the author has written for these words knows better, so it takes what their phrases found.
    pub(super) fn placing(&self, by_phrases: &[Candidate]) -> Option<Candidate> {
        if self.lexicon.marker(Marker::Put).is_empty() {
            return None;
        }
        let (act, score) = self.read_placing().filter(|(_, score)| *score >= LEAST_SCORE)?;
        let is_written = |it: &Candidate| {
            let is_plain = it.act.topic.is_none() && ![acts::FRAGMENT, acts::UNKNOWN].contains(&it.act.act.as_str());
            let guesses = [acts::INDICATES, acts::PRESUMES].iter().any(|slot| it.act.slots.contains_key(*slot));
            let its_score = it.score.min(it.ceiling) + if is_plain && self.tone.asking { ASKING_COST } else { 0 };
            (is_plain || it.act.act == acts::ORDER) && !guesses && its_score >= score
        };
        (!by_phrases.iter().any(is_written)).then(|| Candidate::new(act, score))
    }

    fn read_placing(&self) -> Option<(Act, u32)> {
        let entities = &self.lexicon.scenario.entities;
        let mut parts = Parts { clause: self, used: vec![false; self.tokens.len()] };
        let mut names = parts.take_names();
        let verb = parts.take(&[Marker::Put, Marker::Fetch], 0);
        let mut frame = parts.take(&FRAMES, 0).map(|(frame, _)| frame);
        // Before the verb, "right" only opens the sentence.
        let after_verb = verb.as_ref().map_or(0, |(_, at)| at.end);
        let direction = parts.take(&[&DIRECTIONS[..], &[Marker::Beside]].concat(), after_verb);
        let onto = parts.take(&[Marker::Onto], after_verb);
        let place_from = direction.iter().chain(&onto).map(|(_, at)| at.start).min().unwrap_or(self.tokens.len());
        let is_possessor = |name: &Range<usize>| direction.as_ref().is_some_and(|(_, at)| self.owns(name, at.start));
        let is_moved = |(_, at): &(EntityId, Range<usize>)| at.start < place_from && !is_possessor(at);
        let first_movable = names.iter().position(|it| is_moved(it) && entities[it.0].movable);
        let it = first_movable.is_none().then(|| parts.take(&[Marker::It], after_verb)).flatten();
        let fixed = names.iter().position(is_moved).filter(|_| it.is_none() && verb.is_some() && names.len() > 1);
        let thing = first_movable.or(fixed).map(|index| names.remove(index).0);
        let has_second_thing = names.iter().any(|it| is_moved(it) && entities[it.0].movable);
        // In "fetch it from the shed", the shed is not where it goes.
        names.retain(|it| !is_moved(it) || entities[it.0].kind == EntityKind::Person);
        if has_second_thing
            || names.len() > 1
            || parts
                .take(&[Marker::Put, Marker::Fetch], after_verb)
                .is_some_and(|(_, at)| self.follows_joiner(at.start))
        {
            return None;
        }
        if names.first().is_some_and(|(_, at)| is_possessor(at)) {
            frame = frame.or(Some(Marker::ItsSide));
        }
        let stand_in = parts.take(&[Marker::There, Marker::Here], after_verb).map(|(marker, _)| marker);
        let fetches = verb.as_ref().is_some_and(|(verb, _)| *verb == Marker::Fetch);
        let landmark: Option<Id> = match (names.first(), stand_in) {
            (Some((named, _)), _) => Some(entities.id(*named).clone()),
            (None, Some(Marker::There)) => Some(acts::POINTED.into()),
            (None, Some(_)) if fetches || self.tokens.iter().any(|it| it.plain == "me") => Some(acts::SPEAKER.into()),
            (None, Some(_)) => Some(acts::HERE.into()),
            (None, None) if parts.take(&[Marker::It], place_from).is_some() => Some(acts::LAST_MOVED.into()),
            (None, None) if fetches || (frame == Some(Marker::MySide) && onto.is_some()) => Some(acts::SPEAKER.into()),
            (None, None) => None,
        };
        let has_thing = thing.is_some() || it.is_some();
        let has_place = landmark.is_some() && (direction.is_some() || onto.is_some() || stand_in.is_some());
        let is_complete = if verb.is_some() {
            thing.is_some() || (has_thing && (has_place || fetches || direction.is_some()))
        } else {
            has_place
        };
        let is_turned = [Marker::Forbid, Marker::Cancel, Marker::Why].iter().any(|&it| self.has(it, &parts.used));
        let is_stated = self.has(Marker::Statement, &parts.used) && !self.is_request(&parts.used);
        if !is_complete || is_turned || is_stated || self.is_question(&parts.used) || self.tone.hedged {
            return None;
        }
        let mut act = Act::new(acts::PUT);
        let slots = [
            (acts::ABOUT, thing.map(|thing| entities.id(thing).clone())),
            (acts::SIDE, direction.map(|(side, _)| side.word().into())),
            (acts::LANDMARK, landmark),
            (acts::FRAME, frame.map(|frame| frame.word().into())),
        ];
        act.slots.extend(slots.into_iter().filter_map(|(slot, value)| Some((slot.into(), vec![value?]))));
        let cost = if verb.is_some() { 0 } else { VERBLESS_COST };
        Some((act, self.score(&parts.used, true, false).saturating_sub(cost)))
    }

    fn follows_joiner(&self, at: usize) -> bool {
        (0..at).any(|from| self.matcher().marker_at(Marker::Joiner, from) == Some(at))
    }

    /// As in "the lorry's left".
    fn owns(&self, name: &Range<usize>, side: usize) -> bool {
        side == name.end + 1 && self.tokens[name.end].plain == "s"
    }
}
