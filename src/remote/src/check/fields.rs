//! Whether what a command names exists, and its numbers and text are within their limits.

use std::ops::RangeInclusive;

use protocol::limits::{FARTHEST_CAMERA_M, FARTHEST_PLACING_M, LARGEST_ROOM_M, LONGEST_SCHEDULE, REVIEW_SPEEDS};
use protocol::{Choice, Command, Control, Id, Placeable, View};

use super::Situation;
use crate::State;

const MAX_TEXT_CHARS: usize = 500;
const MOST_ACTS: usize = 8;

pub fn check(command: &Command, Situation { state, world, minds, .. }: Situation) -> Result<(), String> {
    use Command as C;
    let cue_exists = |cue: &Id| among("cue", cue, state.cues.iter().map(|cue| cue.id.as_str()));
    match command {
        C::Hold { cue } | C::Release { cue } if cue == "all" => Ok(()),
        C::Cue { cue }
        | C::Hold { cue }
        | C::Release { cue }
        | C::Unschedule { cue }
        | C::Disable { cue }
        | C::Enable { cue } => cue_exists(cue),
        C::Schedule { cue, after } => cue_exists(cue).and(within(
            "a delay, in seconds,",
            after.seconds() as f32,
            0.0..=LONGEST_SCHEDULE.seconds() as f32,
        )),
        C::Say { text, .. } | C::Note { text } => words(text),
        C::Bookmark { text } => remark(text),
        C::Rate { rating, text } => within("a rating", f32::from(*rating), 1.0..=5.0).and(remark(text)),
        C::Approve { acts: Some(acts), .. } if acts.is_empty() || acts.len() > MOST_ACTS => {
            Err(format!("a reading has from 1 to {MOST_ACTS} acts"))
        }
        C::Approve { text, .. } => text.as_deref().map_or(Ok(()), words),
        C::Place { kind, what, x, z } => {
            let what = what.as_deref().unwrap_or_default();
            match kind {
                Placeable::Sound => among("sound", what, ids(&state.sounds))?,
                Placeable::Vehicle => among("vehicle", what, ids(&state.vehicles))?,
                Placeable::Explosion => {}
            }
            in_the_world([*x, *z], [FARTHEST_PLACING_M; 2])
        }
        C::Set { fact, value } => {
            among("fact", fact, world.facts.iter().map(|it| it.fact.as_str()))?;
            among("value", value, world.facts.iter().filter(|it| it.fact == *fact).flat_map(|it| ids(&it.values)))
        }
        C::Temper { who, quality, value } => {
            among("character", who, minds.iter().map(|mind| mind.who.as_str()))?;
            let mut qualities = minds.iter().filter(|mind| mind.who == *who).flat_map(|mind| &mind.temperament);
            among("trait", quality, qualities.clone().map(|it| it.quality.as_str()))?;
            qualities
                .find(|it| it.quality == *quality)
                .map_or(Ok(()), |it| within(quality, *value, it.range[0]..=it.range[1]))
        }
        C::Speak { who, text, to } => {
            let speakers = ids(&state.stations).chain(ids(&state.characters));
            among("speaker", who, speakers.clone())?;
            to.iter().try_for_each(|to| among("hearer", to, speakers.clone().chain([state.trainee.as_str()])))?;
            words(text)
        }
        C::TakeOver { who } | C::HandBack { who } => {
            among("character", who, ids(&state.characters).chain(ids(&state.stations)))
        }
        C::Add { who } | C::Remove { who } | C::Unseat { who } => {
            among("role", who, state.roles.iter().map(|role| role.id.as_str()))
        }
        C::Choose { who, line } => {
            let mut lines = minds.iter().filter(|mind| mind.who == *who).flat_map(|mind| &mind.lines);
            if lines.any(|it| it.line == *line) {
                Ok(())
            } else {
                Err(format!("{who:?} does not offer line {line} now"))
            }
        }
        C::Fader { bus, gain_db } => state.sound.iter().try_for_each(|sound| {
            among("bus", bus, sound.buses.iter().map(|it| it.bus))?;
            within("a fader, in dB,", *gain_db, sound.fader_range_db[0]..=sound.fader_range_db[1])
        }),
        C::Seek { t } => match state.duration {
            Some(end) if *t > end => Err(format!("the recording ends at {} s", end.seconds())),
            _ => Ok(()),
        },
        C::Speed { times } => within("a review's speed", *times, REVIEW_SPEEDS),
        C::View(view) => check_view(view, state),
        C::Control(Control::Track { head: Some(head) }) if head.position.length() > LARGEST_ROOM_M => {
            Err(format!("a head's position is in metres, and within {LARGEST_ROOM_M} of the eye point"))
        }
        _ => Ok(()),
    }
}

fn check_view(view: &View, state: &State) -> Result<(), String> {
    match view {
        View::Trainee => Ok(()),
        View::Character { who } => among("character", who, state.cast.keys().map(Id::as_str)),
        &View::Free { x, y, z, yaw_deg, pitch_deg } => in_the_world([x, y, z], FARTHEST_CAMERA_M.into())
            .and(within("a yaw", yaw_deg, -3600.0..=3600.0))
            .and(within("a pitch", pitch_deg, -90.0..=90.0)),
    }
}

fn ids(choices: &[Choice]) -> impl Iterator<Item = &str> + Clone {
    choices.iter().map(|choice| choice.id.as_str())
}

fn among<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let known: Vec<&str> = known.collect();
    let plural = if what.ends_with('s') { format!("{what}es") } else { format!("{what}s") };
    if known.contains(&name) {
        Ok(())
    } else if known.is_empty() {
        Err(format!("there is no {what} {name:?}; this scenario has no {plural}"))
    } else {
        Err(format!("there is no {what} {name:?}; the {plural} are {}", known.join(", ")))
    }
}

pub fn within(what: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), String> {
    if range.contains(&value) { Ok(()) } else { Err(format!("{what} goes from {} to {}", range.start(), range.end())) }
}

fn in_the_world<const N: usize>(coordinates: [f32; N], farthest: [f32; N]) -> Result<(), String> {
    coordinates.into_iter().zip(farthest).try_for_each(|(it, most)| within("a position, in metres,", it, -most..=most))
}

pub fn words(text: &str) -> Result<(), String> {
    if text.trim().is_empty() { Err("the text is empty".into()) } else { remark(text) }
}

fn remark(text: &str) -> Result<(), String> {
    let length = text.chars().count();
    if length > MAX_TEXT_CHARS {
        Err(format!("the text has {length} characters, and the limit is {MAX_TEXT_CHARS}"))
    } else if text.chars().any(|c| c.is_control() && !c.is_whitespace()) {
        // These would act as commands in a terminal that prints the transcript.
        Err("the text holds a control character".into())
    } else {
        Ok(())
    }
}
