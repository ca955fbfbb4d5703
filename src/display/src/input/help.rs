//! Words about the controls, made from the venue's own bindings so that they are always true.

use venue::{Bindings, Controls, Deed};

use super::Place;

const TOPICS: [(&[Deed], &str); 13] = [
    (&[Deed::Talk], "Talk"),
    (&[Deed::Radio], "Talk on the radio"),
    (&[Deed::Point], "Point"),
    (&[Deed::Operate], "Operate"),
    (&[Deed::Forward, Deed::Left, Deed::Back, Deed::Right], "Walk"),
    (&[Deed::TurnLeft, Deed::TurnRight], "Turn"),
    (&[Deed::LookUp, Deed::LookDown], "Look up and down"),
    (&[Deed::Shift], "Switch between talking and moving"),
    (&[Deed::Recentre], "Recentre"),
    (&[Deed::Start], "Start, or carry on"),
    (&[Deed::Pause], "Pause"),
    (&[Deed::Captions], "Captions"),
    (&[Deed::Help], "This help"),
];

fn label(name: &str) -> String {
    let words = match name {
        "mouse-left" => "click".into(),
        "mouse-right" => "right click".into(),
        "mouse-middle" => "middle click".into(),
        "south" => "A or ✕".into(),
        "east" => "B or ○".into(),
        "west" => "X or □".into(),
        "north" => "Y or △".into(),
        "left" => "←".into(),
        "right" => "→".into(),
        "up" => "↑".into(),
        "down" => "↓".into(),
        other => other.replace('-', " "),
    };
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn labels(bindings: &Bindings, deeds: &[Deed]) -> Vec<String> {
    let bound_to = |deed| bindings.iter().filter(move |(_, bound)| *bound == deed).map(|(name, _)| label(name));
    deeds.iter().flat_map(bound_to).collect()
}

/// What to call the key that does this, if any does.
pub fn name_of(bindings: &Bindings, deed: Deed) -> Option<String> {
    labels(bindings, &[deed]).pop()
}

/// Lines of keys, a tab, and their meaning, for the device that is in the trainee's hands.
pub(super) fn help(controls: &Controls, place: Place, has_gamepad: bool) -> String {
    let topics = |bindings: &Bindings, before: &str| -> Vec<String> {
        let applies = |topic: &&(&[Deed], &str)| place == Place::Desk || topic.0[0] != Deed::LookUp;
        let line = |(deeds, meaning): &(&[Deed], &str)| {
            let labels = labels(bindings, deeds);
            (!labels.is_empty()).then(|| format!("{before}{}\t{meaning}", labels.join(", ")))
        };
        TOPICS.iter().filter(applies).filter_map(line).collect()
    };
    let mut lines = Vec::new();
    if has_gamepad {
        let right_stick = if place == Place::Desk { "Right stick\tLook round" } else { "Right stick\tAim the dot" };
        lines.extend(["Left stick\tWalk", right_stick].map(String::from));
        lines.extend(topics(&controls.gamepad, ""));
    } else if controls.clicker_in_use {
        let shift = name_of(&controls.clicker, Deed::Shift);
        lines.extend(topics(&controls.clicker, ""));
        let shifted = shift.iter().flat_map(|shift| topics(&controls.shifted_clicker, &format!("{shift}, then ")));
        lines.extend(shifted.filter(|line| !lines.iter().any(|first| line.ends_with(first))).collect::<Vec<_>>());
    } else {
        lines.extend((place == Place::Desk).then(|| "Drag\tLook round".to_owned()));
        lines.extend(topics(&controls.keys, ""));
    }
    lines.push(format!("Escape{}\tEmergency stop", if controls.clicker_in_use { ", twice" } else { "" }));
    lines.join("\n")
}

/// One line on what a clicker's buttons do while they are shifted.
pub(super) fn shifted_hint(controls: &Controls) -> String {
    let part = |(deeds, meaning): &(&[Deed], &str)| {
        let labels = labels(&controls.shifted_clicker, deeds);
        (!labels.is_empty() && deeds[0] != Deed::Shift).then(|| format!("{meaning}: {}.", labels.join(", ")))
    };
    TOPICS.iter().filter_map(part).collect::<Vec<_>>().join(" ")
}
