use protocol::{Colour, Posture};
use textfile::unknown_name;

use super::names::Names;
use super::resolver::Resolver;
use crate::raw::Texts;
use crate::{Action, Destination, EntityId, Keyword, Step, Steps, Value, Vocal};

/// Each verb with what follows it.
const USAGE: &[(&str, &str)] = &[
    ("go", "PLACE [SPEED]"),
    ("send", "PLACE [SPEED]"),
    ("stop", ""),
    ("appear", "[PLACE]"),
    ("vanish", ""),
    ("wait", "SECONDS"),
    ("work", "SECONDS"),
    ("until", "CONDITION"),
    ("guard", ""),
    ("tend", ""),
    ("kneel", ""),
    ("stand", ""),
    ("sit", ""),
    ("face", "ID"),
    ("point", "ID"),
    ("carry", "ID [on STRETCHER with HELPER]"),
    ("film", "CAMERA"),
    ("release", ""),
    ("set", "FACT"),
    ("advance", "FACT"),
    ("sound", "NAME DECIBELS [SECONDS]"),
    ("hush", ""),
    ("utter", "SOUND [VOICE]"),
    ("smoke", "#RRGGBB"),
    ("marker", "#RRGGBB"),
    ("blast", ""),
    ("fire", "CUE"),
    ("open", "GAME with PERSON [about QUESTION]"),
    ("score", "PERSON POINTS"),
    ("regard", "PERSON CHANGE"),
    ("feel", "EMOTION INTENSITY [at PERSON]"),
    ("put", "THING at ID"),
    ("scene", "PLACE [with ID…]"),
    ("show", "PLACE [on ID] [DEGREES]"),
    ("blank", ""),
    ("caption", "[TEXT]"),
    ("gesture", "NAME"),
    ("want", "WEIGHT FACT"),
    ("flag", "TEXT"),
    ("osc", "/ADDRESS [VALUE…]"),
];

impl Resolver<'_> {
    /// `has_actor` is false in a cue, where a step that someone must do has to name them.
    pub fn steps(&mut self, texts: &Texts, has_actor: bool) -> Steps {
        let names = self.names;
        self.parse_each(texts, |text| names.step(text, has_actor, false)).into()
    }

    pub fn steps_of_move(&mut self, texts: &Texts) -> Steps {
        let names = self.names;
        self.parse_each(texts, |text| names.step(text, true, true)).into()
    }
}

impl Names<'_> {
    fn step(&self, text: &str, has_actor: bool, in_move: bool) -> Result<Step, String> {
        let (actor, text) = match text.split_once(':').filter(|(actor, _)| !actor.trim().contains(' ')) {
            Some((actor, rest)) => (Some(actor.trim()), rest.trim()),
            None => (None, text),
        };
        // An "if" in quoted text starts no condition.
        let is_free_text = text.starts_with("flag ") || text.starts_with("caption ");
        let unquoted_from = text.rfind(['"', '\'']).unwrap_or(0);
        let (text, only_if) = match text[unquoted_from..].find(" if ").filter(|_| !is_free_text) {
            Some(at) => (&text[..unquoted_from + at], self.condition(&text[unquoted_from + at + " if ".len()..])?),
            None => (text, Default::default()),
        };
        let action = self.action(text, in_move)?;
        let needs_actor = !matches!(
            action,
            Action::Wait(_)
                | Action::Until(_)
                | Action::Set(_)
                | Action::Advance(_)
                | Action::Sound { .. }
                | Action::Fire(_)
                | Action::Flag(_)
                | Action::Show { .. }
                | Action::Score { .. }
                | Action::Scene { .. }
        );
        let actor = match actor {
            Some(name)
                if matches!(
                    action,
                    Action::Open { .. } | Action::Want(_) | Action::Regard { .. } | Action::Feel { .. }
                ) =>
            {
                Some(self.speaker(name)?)
            }
            Some(name) if matches!(action, Action::Put { .. } | Action::Gesture { .. }) => {
                Some(self.person(name, "whoever does this")?)
            }
            _ if matches!(action, Action::View(_) | Action::Caption(_)) => Some(self.screen(actor)?),
            Some(name) if matches!(action, Action::Utter { voice: None, .. }) => Some(self.speaker(name)?),
            Some(name) => Some(self.entities.require(name)?),
            None if needs_actor && !has_actor => return Err(format!("say who does it, as in `someone: {text}`")),
            None => None,
        };
        if let Action::Bear { load, helper, .. } = action
            && (load == helper || [Some(load), Some(helper)].contains(&actor))
        {
            return Err("a stretcher takes three different people: two to carry, and one to lie on it".into());
        }
        Ok(Step { actor, action, only_if })
    }

    fn person(&self, name: &str, part: &str) -> Result<EntityId, String> {
        let key = self.entities.require(name)?;
        self.people.contains(name).then_some(key).ok_or_else(|| format!("{part} must be a person, and `{name}` is not"))
    }

    pub fn thing(&self, name: &str, part: &str) -> Result<EntityId, String> {
        let key = self.entities.require(name)?;
        self.things.contains(name).then_some(key).ok_or_else(|| format!("{part} must be a thing, and `{name}` is not"))
    }

    fn action(&self, text: &str, in_move: bool) -> Result<Action, String> {
        let (verb, rest) = text.split_once(' ').unwrap_or((text, ""));
        let words: Vec<&str> = rest.split_whitespace().collect();
        if let Some(action) = self.staging_action(verb, rest, in_move)? {
            return Ok(action);
        }
        Ok(match (verb, &words[..]) {
            ("go" | "send", [to, speed @ ..]) if speed.len() < 2 => Action::Go {
                to: self.destination(to)?,
                speed: speed.first().map(|speed| self.speed(speed)).transpose()?,
                wait: verb == "go",
            },
            ("stop", []) => Action::Stop,
            ("appear", []) => Action::Appear(Destination::Home),
            ("appear", [at]) => Action::Appear(self.destination(at)?),
            ("vanish", []) => Action::Vanish,
            ("wait", [seconds]) => Action::Wait(self.seconds(seconds)?),
            ("work", [seconds]) => Action::Work(self.seconds(seconds)?),
            ("until", [_, ..]) => Action::Until(self.condition(rest)?),
            ("guard", []) => Action::Guard,
            ("tend", []) => Action::Tend,
            ("kneel", []) => Action::Pose(Posture::Kneeling),
            ("stand", []) => Action::Pose(Posture::Standing),
            ("sit", []) => Action::Pose(Posture::Sitting),
            ("face", [target]) => Action::Face(self.entities.require(target)?),
            ("point", [target]) => Action::Point(self.entities.require(target)?),
            ("carry", [load]) => Action::Carry(self.entities.require(load)?),
            ("carry", [load, "on", stretcher, "with", helper]) => Action::Bear {
                load: self.person(load, "what lies on a stretcher")?,
                stretcher: self.thing(stretcher, "a stretcher")?,
                helper: self.person(helper, "a helper")?,
            },
            ("film", [camera]) => Action::Film(self.thing(camera, "the camera that is filmed with")?),
            ("release", []) => Action::Release,
            ("set", [_, ..]) => Action::Set(self.literal(rest)?),
            ("advance", [fact]) => Action::Advance(self.facts.require(fact)?),
            ("sound", [sound, level]) if self.media.is_some_and(|it| it.one_shots.iter().any(|it| it == sound)) => {
                return Err(format!(
                    "`{sound}` does not loop, so say how long it lasts: `sound {sound} {level} SECONDS`"
                ));
            }
            ("sound", [sound, level, length @ ..]) if length.len() < 2 => Action::Sound {
                sound: self.sound(sound)?.into(),
                level_db: self.amount(level)?.min(200.0) as f32,
                length: length.first().map(|length| self.seconds(length)).transpose()?,
            },
            ("hush", []) => Action::Hush,
            ("utter", [sound, voice @ ..]) if voice.len() < 2 => Action::Utter {
                sound: Vocal::parse(sound)?,
                voice: voice.first().map(|voice| self.voice(voice).map(Into::into)).transpose()?,
            },
            ("smoke", [colour]) => Action::Smoke(Colour::try_from(colour.to_string())?),
            ("marker", [colour]) => Action::Marker(Colour::try_from(colour.to_string())?),
            ("blast", []) => Action::Blast,
            ("fire", [cue]) => Action::Fire(self.cues.require(cue)?),
            ("want", [weight, wanted @ ..]) => {
                Action::Want(Value { weight: self.amount(weight)? as f32, wanted: self.literal(&wanted.join(" "))? })
            }
            ("flag", [_, ..]) => Action::Flag(rest.to_owned()),
            ("osc", [_, ..]) => super::show::show(rest)?,
            _ => {
                return Err(match USAGE.iter().find(|(known, _)| *known == verb) {
                    Some((_, usage)) => format!("expected `{}`", format!("{verb} {usage}").trim()),
                    None => unknown_name("step", verb, USAGE.iter().map(|(known, _)| *known)),
                });
            }
        })
    }

    fn speed(&self, word: &str) -> Result<f32, String> {
        let speed = self.amount(word)? as f32;
        if speed >= 0.1 { Ok(speed) } else { Err("a speed must be 0.1 metres a second or more".into()) }
    }

    fn destination(&self, word: &str) -> Result<Destination, String> {
        Ok(match word {
            "there" => Destination::There,
            "home" => Destination::Home,
            _ => Destination::Entity(self.entities.require(word)?),
        })
    }

    fn voice<'a>(&self, name: &'a str) -> Result<&'a str, String> {
        match self.media.filter(|media| !media.voices.iter().any(|known| known == name)) {
            Some(media) => Err(unknown_name("voice", name, media.voices.iter().map(String::as_str))),
            None => Ok(name),
        }
    }

    fn sound<'a>(&self, name: &'a str) -> Result<&'a str, String> {
        match self.media.filter(|media| !media.sounds.iter().any(|known| known == name)) {
            Some(media) => Err(unknown_name("sound", name, media.sounds.iter().map(String::as_str))),
            None => Ok(name),
        }
    }
}
