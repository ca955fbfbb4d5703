use std::collections::BTreeMap;

use serde::Deserialize;
use textfile::{Spanned, unknown_name};

use crate::checker::Checker;

/// What a key or button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    Talk,
    Radio,
    Point,
    Operate,
    Forward,
    Back,
    Left,
    Right,
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    /// Gives a clicker's buttons their second meanings, or their first again.
    Shift,
    Start,
    Pause,
    Captions,
    Help,
    Recentre,
    Nothing,
}

/// By the name of each key or button.
pub type Bindings = BTreeMap<String, Deed>;

#[derive(Clone, Debug, PartialEq)]
pub struct Controls {
    pub keys: Bindings,
    pub gamepad: Bindings,
    pub clicker: Bindings,
    pub shifted_clicker: Bindings,
    /// The emergency stop then takes Escape twice, since a clicker may send it once.
    pub clicker_in_use: bool,
    /// One turn, in a room or a headset.
    pub turn_deg: f32,
}

const KEYS: [(&str, Deed); 20] = [
    ("space", Deed::Talk),
    ("r", Deed::Radio),
    ("mouse-left", Deed::Point),
    ("f", Deed::Point),
    ("mouse-right", Deed::Operate),
    ("e", Deed::Operate),
    ("w", Deed::Forward),
    ("s", Deed::Back),
    ("a", Deed::Left),
    ("d", Deed::Right),
    ("left", Deed::TurnLeft),
    ("right", Deed::TurnRight),
    ("up", Deed::LookUp),
    ("down", Deed::LookDown),
    ("enter", Deed::Start),
    ("p", Deed::Pause),
    ("c", Deed::Captions),
    ("h", Deed::Help),
    ("f1", Deed::Help),
    ("home", Deed::Recentre),
];
/// Beside those above, and letters and digits. Escape and the keys that clickers send are not free.
const SPARE_KEYS: [&str; 18] = [
    "tab",
    "backspace",
    "insert",
    "delete",
    "end",
    "shift",
    "control",
    "alt",
    "mouse-middle",
    "f2",
    "f3",
    "f4",
    "f6",
    "f7",
    "f8",
    "f9",
    "f10",
    "f11",
];
const GAMEPAD: [(&str, Deed); 16] = [
    ("right-trigger", Deed::Talk),
    ("left-trigger", Deed::Radio),
    ("south", Deed::Point),
    ("west", Deed::Operate),
    ("east", Deed::Nothing),
    ("north", Deed::Captions),
    ("left-bumper", Deed::TurnLeft),
    ("right-bumper", Deed::TurnRight),
    ("up", Deed::Forward),
    ("down", Deed::Back),
    ("left", Deed::TurnLeft),
    ("right", Deed::TurnRight),
    ("start", Deed::Start),
    ("select", Deed::Help),
    ("left-stick", Deed::Nothing),
    ("right-stick", Deed::Recentre),
];
const CLICKER: [(&str, Deed); 4] =
    [("next", Deed::Talk), ("previous", Deed::Radio), ("blank", Deed::Point), ("show", Deed::Shift)];
const SHIFTED_CLICKER: [(&str, Deed); 4] =
    [("next", Deed::TurnRight), ("previous", Deed::TurnLeft), ("blank", Deed::Forward), ("show", Deed::Shift)];

fn bindings(usual: &[(&str, Deed)]) -> Bindings {
    usual.iter().map(|&(name, deed)| (name.to_owned(), deed)).collect()
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            keys: bindings(&KEYS),
            gamepad: bindings(&GAMEPAD),
            clicker: bindings(&CLICKER),
            shifted_clicker: bindings(&SHIFTED_CLICKER),
            clicker_in_use: false,
            turn_deg: 20.0,
        }
    }
}

type WrittenBindings = BTreeMap<Spanned<String>, Deed>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenControls {
    keys: WrittenBindings,
    gamepad: WrittenBindings,
    clicker: WrittenBindings,
    shifted_clicker: WrittenBindings,
    clicker_in_use: bool,
    turn_deg: Option<Spanned<f32>>,
}

impl WrittenControls {
    pub(crate) fn check(&self, checker: &mut Checker) -> Controls {
        let characters = ('a'..='z').chain('0'..='9').filter(|&character| character != 'b').map(String::from);
        let spare_keys: Vec<String> = SPARE_KEYS.map(String::from).into_iter().chain(characters).collect();
        let usual = Controls::default();
        Controls {
            keys: rebind(usual.keys, &self.keys, &spare_keys, checker),
            gamepad: rebind(usual.gamepad, &self.gamepad, &[], checker),
            clicker: rebind(usual.clicker, &self.clicker, &[], checker),
            shifted_clicker: rebind(usual.shifted_clicker, &self.shifted_clicker, &[], checker),
            clicker_in_use: self.clicker_in_use,
            turn_deg: self.turn_deg.as_ref().map_or(usual.turn_deg, |it| checker.within("turn-deg", it, 5.0..=90.0)),
        }
    }
}

fn rebind(mut bindings: Bindings, written: &WrittenBindings, spare: &[String], checker: &mut Checker) -> Bindings {
    for (written_name, &deed) in written {
        let name = written_name.get_ref();
        if bindings.contains_key(name) || spare.contains(name) {
            bindings.insert(name.clone(), deed);
        } else if name == "escape" {
            checker.refuse(written_name.span(), "`escape` is always the emergency stop");
        } else if !spare.is_empty() && ["page-up", "page-down", "b", "period", "f5"].contains(&name.as_str()) {
            checker.refuse(written_name.span(), format!("clickers send `{name}`, so it is set in [controls.clicker]"));
        } else {
            let known = bindings.keys().chain(spare).map(String::as_str);
            checker.refuse(written_name.span(), unknown_name("key or button", name, known));
        }
    }
    bindings
}
