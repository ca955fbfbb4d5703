//! The steps for talk, points, things that are moved, scenes and screens.

use textfile::unknown_name;

use super::names::Names;
use crate::{Action, Emotion, EntityId, Keyword, Marker, Party, Shot, SpotSpec};

const USUAL_FOV_DEG: f32 = 50.0;
const SIDES: [&str; 9] = ["left", "right", "front", "behind", "beside", "north", "south", "east", "west"];
const FRAMES: [&str; 3] = ["my-side", "your-side", "its-side"];
const LONGEST_CAPTION_CHARS: usize = 300;

impl Names<'_> {
    /// Gives nothing for a step that is none of these.
    pub fn staging_action(&self, verb: &str, rest: &str, in_move: bool) -> Result<Option<Action>, String> {
        let words: Vec<&str> = rest.split_whitespace().collect();
        let person = |name: &str| match self.party(name, in_move)? {
            Party::Named(_) => self.speaker(name).map(Party::Named),
            party => Ok(party),
        };
        Ok(Some(match (verb, &words[..]) {
            ("open", [game, "with", partner, topic @ ..]) if matches!(topic, [] | ["about", _]) => Action::Open {
                game: self.games.require(game)?,
                with: person(partner)?,
                about: topic.last().map(|question| self.questions.require(question)).transpose()?,
            },
            ("score", [who, points]) => Action::Score { who: person(who)?, points: self.signed(points)? as i32 },
            ("regard", [who, change]) => {
                Action::Regard { toward: person(who)?, change: self.signed(change)?.clamp(-2.0, 2.0) as f32 }
            }
            ("feel", [emotion, intensity, at @ ..]) if matches!(at, [] | ["at", _]) => Action::Feel {
                emotion: Emotion::parse(emotion)?,
                intensity: Some(self.amount(intensity)? as f32)
                    .filter(|it| *it <= 1.0)
                    .ok_or("an intensity is from 0 to 1")?,
                at: at.last().map(|who| person(who)).transpose()?,
            },
            ("put", [thing, "at", at]) => {
                let party = self.party(thing, in_move)?;
                if matches!(party, Party::Named(_)) {
                    self.thing(thing, "what is put somewhere")?;
                }
                Action::Put { thing: party, at: self.party(at, in_move)? }
            }
            ("scene", [place, with @ ..]) if matches!(with, [] | ["with", _, ..]) => Action::Scene {
                place: self.entities.require(place)?,
                with: with.iter().skip(1).map(|name| self.entities.require(name)).collect::<Result<_, _>>()?,
            },
            ("show", [from, "on", on, fov @ ..]) if fov.len() < 2 => self.shot(from, Some(on), fov.first())?,
            ("show", [from, fov @ ..]) if fov.len() < 2 => self.shot(from, None, fov.first())?,
            ("blank", []) => Action::View(None),
            ("caption", _) if rest.chars().count() > LONGEST_CAPTION_CHARS => {
                return Err(format!("a caption has at most {LONGEST_CAPTION_CHARS} characters"));
            }
            ("caption", _) => Action::Caption(rest.split("//").map(str::trim).collect::<Vec<_>>().join("\n")),
            ("gesture", [lexeme]) if lexeme.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it)) => {
                Action::Gesture { lexeme: (*lexeme).into() }
            }
            _ => return Ok(None),
        }))
    }

    /// An id goes before a word that stands for someone.
    pub fn party(&self, name: &str, in_move: bool) -> Result<Party, String> {
        match name {
            _ if self.entities.find(name).is_some() => self.entities.require(name).map(Party::Named),
            "partner" | "other" if !in_move => Err(format!("only the steps of a move have a `{name}`")),
            "partner" => Ok(Party::Partner),
            "other" => Ok(Party::Other),
            "winner" => Ok(Party::Winner),
            _ => self.entities.require(name).map(Party::Named),
        }
    }

    pub fn spot(&self, text: &str) -> Result<SpotSpec, String> {
        let marker = |what: &str, known: &[&str], word: &str| match known.contains(&word) {
            true => Marker::parse(word).map(Some),
            false => Err(unknown_name(what, word, known.iter().copied())),
        };
        let (side, landmark, frame) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            [landmark] => (None, landmark, None),
            [side, landmark] => (marker("side", &SIDES, side)?, landmark, None),
            [side, landmark, frame] => (marker("side", &SIDES, side)?, landmark, marker("frame", &FRAMES, frame)?),
            _ => return Err("expected `put THING [SIDE] LANDMARK [FRAME]`".into()),
        };
        Ok(SpotSpec { side, landmark: self.entities.require(landmark)?, frame })
    }

    pub fn screen(&self, name: Option<&str>) -> Result<EntityId, String> {
        match name {
            Some(name) if self.screens.contains(name) => self.entities.require(name),
            Some(name) => Err(unknown_name("thing with a `screen`:", name, self.screens.iter().copied())),
            None => Err("say which screen, as in `monitor: blank`".into()),
        }
    }

    pub fn signed(&self, word: &str) -> Result<f64, String> {
        let (sign, size) = word.strip_prefix('-').map_or((1.0, word), |size| (-1.0, size));
        Ok(sign * self.amount(size)?)
    }

    fn shot(&self, from: &str, on: Option<&&str>, fov: Option<&&str>) -> Result<Action, String> {
        let horizontal_fov_deg = fov.map_or(Ok(USUAL_FOV_DEG), |fov| self.amount(fov).map(|fov| fov as f32))?;
        if !(5.0..=120.0).contains(&horizontal_fov_deg) {
            return Err("a camera sees from 5 to 120 degrees".into());
        }
        let on = on.map(|name| self.entities.require(name)).transpose()?;
        Ok(Action::View(Some(Shot { from: self.entities.require(from)?, on, horizontal_fov_deg })))
    }
}
