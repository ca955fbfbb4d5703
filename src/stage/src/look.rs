//! The recipe for a person.

use std::collections::BTreeMap;

use protocol::Colour;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What is `None` follows from the other keys and from `variation`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PersonLook {
    pub sex: Option<Sex>,
    /// In years.
    pub age: Option<f32>,
    pub height: f32,
    pub build: Option<Build>,
    pub ancestry: Option<Ancestry>,
    /// From −1 to 1 for each feature.
    pub face: BTreeMap<Feature, f32>,
    pub skin: Colour,
    pub eyes: Option<Colour>,
    pub hair: Option<Hair>,
    pub hair_colour: Option<Colour>,
    /// From 0 for none, to 1 for a short beard.
    pub stubble: Option<f32>,
    pub clothes: Option<Clothes>,
    pub top: Colour,
    pub legs: Colour,
    pub headgear: Headgear,
    /// The colour of the headgear, or of the hair without one.
    pub head: Colour,
    pub skirt: bool,
    pub vest: Option<Colour>,
    pub armband: Option<Colour>,
    pub bag: Option<Colour>,
    pub rifle: bool,
    /// Bandaged, dusty and pale.
    pub hurt: bool,
    /// Finer skin and cloth, for someone who is seen life-size.
    pub close_up: bool,
    /// Any other number than 0 makes another person of the same kind.
    pub variation: u32,
    /// A user's own `.glb`, which takes the place of the baked person.
    pub model: Option<String>,
    /// From the name of each of our joints to that of the model's bone, where they differ.
    pub bones: BTreeMap<String, String>,
    /// From the name of each face unit to that of the model's morph target, where they differ.
    pub morphs: BTreeMap<String, String>,
}

impl Default for PersonLook {
    fn default() -> Self {
        Self {
            sex: None,
            age: None,
            height: 1.75,
            build: None,
            ancestry: None,
            face: BTreeMap::new(),
            skin: Colour([0xd2, 0xa1, 0x84]),
            eyes: None,
            hair: None,
            hair_colour: None,
            stubble: None,
            clothes: None,
            top: Colour([0x5a, 0x66, 0x78]),
            legs: Colour([0x3a, 0x3a, 0x40]),
            headgear: Headgear::None,
            head: Colour([0x3b, 0x2a, 0x1e]),
            skirt: false,
            vest: None,
            armband: None,
            bag: None,
            rifle: false,
            hurt: false,
            close_up: false,
            variation: 0,
            model: None,
            bones: BTreeMap::new(),
            morphs: BTreeMap::new(),
        }
    }
}

impl PersonLook {
    /// Says which number is out of its range, if any is.
    pub fn check(&self) -> Result<(), &'static str> {
        let limits = [
            ((0.3..=3.0).contains(&self.height), "`height` must be from 0.3 to 3 metres"),
            (self.age.is_none_or(|age| (1.0..=100.0).contains(&age)), "`age` must be from 1 to 100 years"),
            (self.stubble.is_none_or(|amount| (0.0..=1.0).contains(&amount)), "`stubble` must be from 0 to 1"),
            (self.face.values().all(|amount| amount.abs() <= 1.0), "each feature of `face` must be from -1 to 1"),
        ];
        limits.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, complaint)| Err(complaint))
    }
}

macro_rules! keywords {
    ($($name:ident { $($word:ident),+ })+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { $($word),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$word),+];
        }
    )+};
}

keywords! {
    Sex { Female, Male }
    Build { Slight, Average, Muscular, Heavy }
    Ancestry { African, Asian, European, Mixed }
    Hair { Bald, Cropped, Short, Tousled, Parted, Swept, Afro, Bob, Fringe, Long, Ponytail, Braid }
    Clothes { Uniform, Jacket, Shirt, StripedShirt, Sweater, TShirt, Suit, Overalls, Blouse }
    Headgear { None, Helmet, Cap, Scarf }
    Feature {
        Width, Fullness, Squareness, Jaw, Chin, Cheekbones, Brow, EyeSize, EyeBags, NoseWidth, NoseLength, NoseBridge,
        MouthWidth, Lips, Ears, Neck
    }
}
