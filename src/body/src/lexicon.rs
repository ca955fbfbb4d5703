//! The gestures, held poses and hand shapes of `data/gestures.toml` and `data/hands.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bml::{Mode, Phases, Repertoire, canonical_lexeme};
use serde::Deserialize;
use textfile::TextFile;

use crate::expressions::Expressions;
use crate::gait::Legs;
pub(crate) use crate::gesture::Gesture;
use crate::hand::HandShape;
use crate::performance::leaning;

/// All that a body can be asked to do in BML, with its natural timing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lexicon {
    gestures: BTreeMap<String, Gesture>,
    /// Poses that activities and BML's postures hold.
    holds: BTreeMap<String, Gesture>,
    /// Other names for gestures.
    aliases: BTreeMap<String, String>,
}

fn built_in<T: serde::de::DeserializeOwned>(name: &str, text: &str) -> T {
    TextFile::new(name, text).parse_toml().unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn hand_shapes() -> &'static BTreeMap<String, HandShape> {
    static SHAPES: LazyLock<BTreeMap<String, HandShape>> =
        LazyLock::new(|| built_in("hands.toml", include_str!("../data/hands.toml")));
    &SHAPES
}

impl Lexicon {
    pub fn built_in() -> &'static Self {
        static LEXICON: LazyLock<Lexicon> =
            LazyLock::new(|| built_in("gestures.toml", include_str!("../data/gestures.toml")));
        &LEXICON
    }

    /// The gestures, in alphabetical order.
    pub fn lexemes(&self) -> impl Iterator<Item = &str> {
        self.gestures.keys().map(String::as_str)
    }

    /// The forms that a gesture has; the first is its usual one.
    pub fn modes(&self, lexeme: &str) -> &'static [Mode] {
        self.find(&canonical_lexeme(lexeme)).map_or(&[], Gesture::modes)
    }

    pub fn emotions(&self) -> impl Iterator<Item = &str> {
        Expressions::built_in().emotions.keys().map(String::as_str)
    }

    pub(crate) fn find(&self, lexeme: &str) -> Option<&Gesture> {
        self.gestures.get(self.aliases.get(lexeme).map_or(lexeme, String::as_str))
    }

    /// Any gesture can be held as a pose.
    pub(crate) fn pose(&self, lexeme: &str) -> Option<&Gesture> {
        self.holds.get(lexeme).or_else(|| self.find(lexeme))
    }

    pub(crate) fn hold(&self, name: &str) -> &Gesture {
        self.pose(name).expect("the built-in lexicon has every pose that the code names")
    }

    pub(crate) fn shape(&self, name: &str) -> HandShape {
        hand_shapes()[name]
    }
}

impl Repertoire for Lexicon {
    fn gesture(&self, lexeme: &str, _mode: Option<Mode>, _amount: f32) -> Option<Phases> {
        self.find(lexeme).map(Gesture::phases)
    }

    fn pointing(&self) -> Phases {
        Phases { preparation: 0.5, hold_after: 0.8, retraction: 0.7, ..Phases::TYPICAL }
    }

    fn head(&self, lexeme: &str) -> Option<f64> {
        crate::performance::head_movement(lexeme).map(|(seconds, _)| seconds)
    }

    fn has_face_lexeme(&self, lexeme: &str) -> bool {
        Expressions::built_in().lexeme(lexeme).is_some()
    }

    fn has_action_unit(&self, unit: u8) -> bool {
        Expressions::built_in().action_unit(unit).is_some()
    }

    fn has_pose(&self, lexeme: &str) -> bool {
        self.pose(lexeme).is_some() || leaning(lexeme).is_some() || Legs::named(lexeme).is_some()
    }
}
