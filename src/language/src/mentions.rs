//! Which crews a run of words names: "first and second", "two crews", "everyone", "them".

use std::ops::Range;

use protocol::{Act, Id};
use scenario::{EntityId, Marker};

use crate::acts::{REST, THEM};
use crate::english::{VERBS, Words};
use crate::lexicon::{CrewKind, Lexicon};
use crate::pattern::Matcher;
use crate::token::{Pause, Token};

#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    One(EntityId),
    /// Nothing, for "some".
    Count(Option<u32>),
    Everyone,
    Rest,
    /// Those after it are left out of "everyone".
    Except,
    Them,
    /// A word such as "no" that takes back the mentions before it.
    Correction,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub stretch: Range<usize>,
    pub slot: Id,
    pub who: Who,
}

pub fn find(lexicon: &Lexicon, tokens: &[Token]) -> Vec<Mention> {
    let matcher = Matcher { lexicon, tokens, crews: &[] };
    let (mut mentions, mut at) = (Vec::<Mention>::new(), 0);
    while at < tokens.len() {
        let is_joined = |last: &Mention| {
            matches!(last.who, Who::One(_))
                && matcher.marker_at(Marker::Joiner, last.stretch.end) == Some(at)
                && tokens[last.stretch.end - 1].pause_after == Pause::None
        };
        let follows_one = mentions.last().is_some_and(|last| last.stretch.end == at || is_joined(last));
        let found = lexicon.crews.iter().find_map(|kind| {
            let (who, end) = mention_at(&matcher, kind, at, follows_one)?;
            Some(Mention { stretch: at..end, slot: kind.slot.clone(), who })
        });
        at = found.as_ref().map_or(at + 1, |mention| mention.stretch.end);
        mentions.extend(found);
    }
    mentions
}

fn mention_at(matcher: &Matcher, kind: &CrewKind, at: usize, follows_one: bool) -> Option<(Who, usize)> {
    if let Some((member, end)) = member_at(matcher, kind, at) {
        let has_noun = (at..end).any(|index| matcher.longest_at(&kind.nouns, index).is_some());
        return (has_noun || follows_one || bare_name_counts(matcher, kind, at..end))
            .then_some((Who::One(member), end));
    }
    if let Some(end) = matcher.marker_at(Marker::Correction, at).filter(|_| follows_one) {
        let is_followed = member_at(matcher, kind, end).is_some() || count_at(matcher, kind, end).is_some();
        return is_followed.then_some((Who::Correction, end));
    }
    let whole = |marker, who| {
        let end = matcher.marker_at(marker, at)?;
        Some((who, matcher.longest_at(&kind.nouns, end).or(stands_alone(matcher, at..end).then_some(end))?))
    };
    let exception = matcher.marker_at(Marker::Except, at).filter(|&end| member_at(matcher, kind, end).is_some());
    (exception.map(|end| (Who::Except, end)))
        .or_else(|| whole(Marker::Rest, Who::Rest))
        .or_else(|| whole(Marker::Everyone, Who::Everyone))
        .or_else(|| count_at(matcher, kind, at))
        .or_else(|| Some((Who::Them, matcher.marker_at(Marker::Them, at)?)))
}

/// "All" means the crews in "we all go", but not in "all this mess". Nor does "the other" in "the other gate".
fn stands_alone(matcher: &Matcher, stretch: Range<usize>) -> bool {
    let tokens = matcher.tokens;
    let wants_noun = Words("all every the our other remaining").is_at(tokens, stretch.end - 1);
    let is_followed = stretch.end < tokens.len() && tokens[stretch.end - 1].pause_after == Pause::None;
    let of_people = Words("men troops soldiers guys units elements stations").is_at(tokens, stretch.end);
    let is_subject = tokens[stretch.end - 1].plain == "all"
        && (Words("we you are us them").is_before(tokens, stretch.start) || VERBS.is_at(tokens, stretch.end));
    let is_of_others = Words("of").is_at(tokens, stretch.end)
        && (1..3).any(|skipped| matcher.lexicon.entity_at(matcher, stretch.end + skipped).is_some());
    !is_of_others && (!wants_noun || !is_followed || of_people || is_subject)
}

fn member_at(matcher: &Matcher, kind: &CrewKind, at: usize) -> Option<(EntityId, usize)> {
    kind.members.iter().filter_map(|&member| Some((member, matcher.name_at(member, at)?))).max_by_key(|(_, end)| *end)
}

fn count_at(matcher: &Matcher, kind: &CrewKind, at: usize) -> Option<(Who, usize)> {
    let stem = |index: usize| matcher.tokens.get(index).map_or("", |token| token.stem.as_str());
    let (count, mut next) = match (stem(at), stem(at + 1)) {
        ("a", "coupl") => (Some(2), at + 2),
        ("a" | "another" | "an", _) => (Some(1), at + 1),
        (number, _) => number.parse().map_or((None, at), |count| (Some(count), at + 1)),
    };
    while count.is_some() && matches!(stem(next), "of" | "mor" | "the" | "your" | "our" | "singl") {
        next += 1;
    }
    Some((Who::Count(count), matcher.longest_at(&kind.nouns, next)?))
}

/// "Second" names a crew in "send second to the gate", but not in "wait a second" or "open the gate first".
fn bare_name_counts(matcher: &Matcher, kind: &CrewKind, name: Range<usize>) -> bool {
    let tokens = matcher.tokens;
    let is_light = |at: usize| {
        [Marker::Light, Marker::Joiner, Marker::Correction]
            .iter()
            .any(|&marker| matcher.marker_at(marker, at).is_some())
    };
    let linked = [Marker::Joiner, Marker::Correction].iter().filter_map(|&marker| matcher.marker_at(marker, name.end));
    let is_listed = linked.chain([name.end]).any(|next| member_at(matcher, kind, next).is_some());
    let is_alone = (0..name.start).chain(name.end..tokens.len()).all(is_light);
    let follows_verb = name.start > 0 && !matches!(tokens[name.start - 1].stem.as_str(), "a" | "1" | "the");
    let goes_on = name.end < tokens.len()
        && tokens[name.end - 1].pause_after == Pause::None
        && matcher.marker_at(Marker::Joiner, name.end).is_none();
    let is_called = name.start == 0
        && tokens[name.end - 1].pause_after == Pause::Comma
        && matcher.marker_at(Marker::Opener, 0).is_none();
    // As in "second to the gate" and "second takes the gate".
    let is_subject = name.start == 0
        && goes_on
        && (Words("to on will can").is_at(tokens, name.end)
            || tokens[name.end].plain.ends_with('s') && tokens[name.end].plain != "things");
    let is_asked_after = Words("where").is_at(tokens, 0) && name == (2..tokens.len());
    is_listed
        || is_subject
        || is_asked_after
        || is_called
        || is_alone && (name.start == 0 || follows_verb)
        || follows_verb && goes_on
}

/// Writes the mentions into an act's slots.
pub fn fill(act: &mut Act, mentions: &[Mention], lexicon: &Lexicon) {
    let corrected = mentions.iter().rposition(|mention| mention.who == Who::Correction).map_or(0, |index| index + 1);
    let mentions = &mentions[corrected..];
    let leaves_some_out = mentions.iter().any(|mention| mention.who == Who::Rest)
        || (mentions.iter().skip_while(|mention| mention.who != Who::Everyone))
            .any(|mention| mention.who == Who::Except);
    let is_named = mentions.iter().any(|mention| matches!(mention.who, Who::One(_) | Who::Count(Some(_))));
    for Mention { slot, who, .. } in mentions {
        let ids = |members: &[EntityId]| members.iter().map(|&one| lexicon.scenario.entities.id(one).clone()).collect();
        let named: Vec<Id> = match who {
            Who::Everyone | Who::Rest if leaves_some_out => {
                let members =
                    lexicon.crews.iter().filter(|kind| kind.slot == *slot).flat_map(|kind| kind.members.clone());
                let kept: Vec<EntityId> =
                    members.filter(|&it| mentions.iter().all(|other| other.who != Who::One(it))).collect();
                [ids(&kept), Vec::from_iter((*who == Who::Rest).then(|| REST.into()))].concat()
            }
            Who::One(_) | Who::Count(_) if leaves_some_out => continue,
            Who::One(member) => ids(&[*member]),
            Who::Everyone if !is_named => {
                lexicon.crews.iter().find(|kind| kind.slot == *slot).map_or(Vec::new(), |kind| ids(&kind.members))
            }
            Who::Them if mentions.iter().all(|it| it.who == Who::Them) => vec![THEM.into()],
            Who::Count(count) => {
                act.count = count.or(act.count);
                continue;
            }
            _ => continue,
        };
        let listed = act.slots.entry(slot.clone()).or_default();
        let fresh: Vec<Id> = named.into_iter().filter(|id| !listed.contains(id)).collect();
        listed.extend(fresh);
    }
}
