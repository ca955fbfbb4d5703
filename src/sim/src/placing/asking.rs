//! From "put that there" to a thing and a spot.

use glam::Vec3;
use mind::{Landmark, Percept, Placing, Sizing};
use protocol::Time;
use scenario::{EntityId, Feature, Marker};

use super::spot::Reference;
use super::{Job, Stage};
use crate::Exercise;
use crate::roles::OTHER_SCENE_M;

const POINTING_LASTS: Time = Time::from_secs(15);
const REMEMBERED_POINTINGS: usize = 4;
/// Someone who has this many to see to takes on no more.
const MOST_JOBS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Pointed {
    Entity(EntityId),
    Spot(Vec3),
}

impl Exercise {
    pub(crate) fn note_pointing(&mut self, by: EntityId, pointed: Pointed) {
        let pointings = self.placings.pointed.entry(by).or_default();
        pointings.drain(..pointings.len().saturating_sub(REMEMBERED_POINTINGS - 1));
        pointings.push((pointed, self.now));
    }

    /// Tells the mind what it sees there, and sets about the job if it can be done.
    pub(crate) fn size_up(&mut self, who: EntityId, placing: Placing, asker: EntityId) {
        let (thing, reference) = self.what_is_meant(placing, asker);
        self.placings.spoken_of.extend(thing.map(|thing| (asker, (thing, self.now))));
        let is_at_hand = |it: EntityId| {
            self.motion.is_present(it) && self.motion.position(it).distance(self.motion.position(who)) <= OTHER_SCENE_M
        };
        let missing = |it: EntityId| Err((Feature::Impossible, Some(it)));
        let spot = match (thing, reference) {
            (None, _) => Err((Feature::MissingThing, None)),
            (Some(thing), _) if !self.scenario.entities[thing].movable => Err((Feature::Refused, None)),
            (Some(thing), _) if !is_at_hand(thing) => missing(thing),
            (_, None) => Err((Feature::MissingPlace, None)),
            (_, Some(Reference::Entity(landmark))) if !is_at_hand(landmark) => missing(landmark),
            _ if self.placings.jobs.iter().filter(|job| job.who == who).count() >= MOST_JOBS => {
                Err((Feature::Shorthanded, None))
            }
            (Some(thing), Some(reference)) => {
                self.find_spot(thing, reference, placing, [asker, who]).and_then(|spot| {
                    let [here, there] = [who, thing].map(|it| self.motion.position(it));
                    let has_a_way =
                        || self.motion.has_a_way(here, there) && self.motion.has_a_way(there, spot.position);
                    let slides = self.scenario.entities[thing].board.is_some();
                    if slides || has_a_way() { Ok(spot) } else { Err((Feature::CutOff, None)) }
                })
            }
        };
        let (verdict, obstacle) = spot.as_ref().err().copied().unwrap_or((Feature::Fine, None));
        let sizing =
            Sizing { asker, thing, verdict, obstacle, words: spot.as_ref().ok().map(|spot| spot.to_the_asker.clone()) };
        self.tell(who, &Percept::Sized(sizing.clone()));
        if let Some((thing, spot)) = thing.zip(spot.ok()) {
            self.placings.jobs.push(Job { who, thing, spot, sizing: Some(sizing), stage: Stage::Waiting });
        }
    }

    /// For a step, which goes ahead even where there is no room.
    pub(crate) fn put_by_step(&mut self, who: EntityId, thing: EntityId, at: EntityId) {
        let found = self.find_spot(thing, Reference::Entity(at), Placing::default(), [who, who]);
        let spot = found.unwrap_or_else(|_| self.spot_on(thing, at));
        if self.placings.jobs.iter().filter(|job| job.who == who).count() < 2 * MOST_JOBS && thing != who {
            self.placings.jobs.push(Job { who, thing, spot, sizing: None, stage: Stage::Waiting });
        }
    }

    fn what_is_meant(&self, placing: Placing, asker: EntityId) -> (Option<EntityId>, Option<Reference>) {
        let pointings = self.placings.pointed.get(&asker).into_iter().flatten().rev();
        let mut pointings = pointings.copied().filter(|(_, at)| self.now < *at + POINTING_LASTS).peekable();
        let reference = match placing.landmark {
            Some(Landmark::Named(landmark)) => Some(Reference::Entity(landmark)),
            Some(Landmark::Speaker) => Some(Reference::Entity(asker)),
            Some(Landmark::Here) => match pointings.next_if(|(pointed, _)| matches!(pointed, Pointed::Spot(_))) {
                Some((Pointed::Spot(spot), _)) => Some(Reference::Spot(spot)),
                _ => Some(Reference::Entity(asker)),
            },
            Some(Landmark::LastMoved) => self.placings.spoken_of.get(&asker).map(|(it, _)| Reference::Entity(*it)),
            Some(Landmark::Pointed) => pointings.next().map(|(pointed, _)| match pointed {
                Pointed::Entity(landmark) => Reference::Entity(landmark),
                Pointed::Spot(spot) => Reference::Spot(spot),
            }),
            None => None,
        };
        let pointed = pointings.find_map(|(pointed, at)| match pointed {
            Pointed::Entity(thing) if self.scenario.entities[thing].movable => Some((thing, at)),
            _ => None,
        });
        let latest = self.placings.spoken_of.get(&asker).copied().into_iter().chain(pointed).max_by_key(|(_, at)| *at);
        let thing = placing.thing.or(latest.map(|(thing, _)| thing));
        // "Further to the left" is from where it is.
        let itself = thing
            .filter(|_| placing.side.is_some_and(|side| side != Marker::Beside) && placing.landmark.is_none())
            .map(Reference::Entity);
        (thing, reference.or(itself))
    }
}
