//! A look with every choice made.

use std::collections::BTreeMap;

use glam::Vec3;
use protocol::Colour;
use stage::{Ancestry, Build, Clothes, Feature, Hair, Headgear, PersonLook, Sex};

use crate::dice::Dice;
use crate::maths::{curve, ramp};
use crate::texture::{brightness, linear, rgb};

pub struct Recipe<'a> {
    pub look: &'a PersonLook,
    pub sex: Sex,
    pub age: f32,
    /// From −1 to 1, as is `weight`.
    pub muscle: f32,
    pub weight: f32,
    pub ancestry: Ancestry,
    pub face: BTreeMap<Feature, f32>,
    pub hair: Hair,
    pub stubble: f32,
    pub has_moustache: bool,
    /// Whether a shirt is checked, a sweater banded, and a blouse or skirt flowered.
    pub is_patterned: bool,
    pub clothes: Clothes,
    pub skin: Vec3,
    pub eyes: Vec3,
    pub hair_colour: Vec3,
    pub top: Vec3,
    pub legs: Vec3,
    pub headgear: Vec3,
    pub dice: Dice,
}

/// Plain colours that a variation's clothes lean towards. There are more of them than a group has variations.
const EVERYDAY_DYES: [u32; 9] =
    [0x58302d, 0x364456, 0x8f8772, 0x36443a, 0x634b33, 0x2e2e32, 0x5b5f5e, 0x483946, 0x655e3e];

impl<'a> Recipe<'a> {
    pub fn new(look: &'a PersonLook) -> Self {
        let dice = Dice::new(look);
        let shade = |name: &str, colour: Colour, spread: f32| linear(colour) * (spread * dice.throw(name)).exp();
        let dressed_as_woman = look.skirt || look.headgear == Headgear::Scarf;
        let sex = look.sex.unwrap_or(if dressed_as_woman { Sex::Female } else { Sex::Male });
        let age = look.age.unwrap_or(curve(&[(0.75, 1.0), (1.1, 5.0), (1.5, 12.0), (1.52, 32.0)], look.height));
        let age = age * (1.0 + 0.2 * dice.throw("age") * ramp(18.0, 25.0, age));
        let (muscle, weight) = match look.build.unwrap_or(Build::Average) {
            Build::Slight => (-0.2, -0.4),
            Build::Average => (0.1, 0.1),
            Build::Muscular => (0.65, 0.3),
            Build::Heavy => (-0.1, 0.8),
        };
        let skin = linear(look.skin) * (1.0 + 0.14 * dice.throw("skin"));
        let is_dark = brightness(skin) < 0.22;
        let ancestry = look.ancestry.unwrap_or(if is_dark { Ancestry::African } else { Ancestry::European });
        let is_fair = ancestry == Ancestry::European;
        let feature = |&feature: &Feature| {
            let written = look.face.get(&feature).unwrap_or(&0.0);
            (feature, (written + 0.95 * dice.throw(&format!("{feature:?}"))).clamp(-1.0, 1.0))
        };
        let clothes = look.clothes.unwrap_or_else(|| usual_clothes(look, dice));
        let dye = |name: &str, colour: Colour, lean: f32| match clothes == Clothes::Uniform || look.variation == 0 {
            true => shade(name, colour, 0.08),
            false => shade(name, colour, 0.3).lerp(rgb(dice.pick(name, &EVERYDAY_DYES)), lean),
        };
        let cloth = |written: Colour, unwritten: Colour| match clothes == Clothes::Uniform && written == unwritten {
            true => WOODLAND_GREEN,
            false => written,
        };
        let usual = PersonLook::default();
        let hair_colour = match (look.hair_colour, look.headgear) {
            (Some(colour), _) => shade("hair", colour, 0.5),
            (None, Headgear::None) => shade("hair", look.head, 0.5),
            (None, _) => rgb(if is_fair { dice.pick("hair", &[0x3b2a1e, 0x241b16, 0x5e452c]) } else { 0x1c1715 })
                .lerp(rgb(0x9a9792), ramp(42.0, 80.0, age)),
        };
        let irises = [0x5a3a20, 0x587286, 0x66683c, 0x40281a];
        let has_beard = sex == Sex::Male && age >= 18.0;
        Self {
            look,
            sex,
            age,
            muscle: muscle + 0.2 * dice.throw("muscle"),
            weight: weight + 0.19 * dice.throw("weight"),
            ancestry,
            face: Feature::ALL.iter().map(feature).collect(),
            hair: look.hair.unwrap_or_else(|| dice.pick("style", usual_hair(sex, ancestry))),
            stubble: look.stubble.unwrap_or(if has_beard { 0.35 + 0.3 * dice.throw("stubble") } else { 0.0 }),
            has_moustache: has_beard && age > 36.0 && look.stubble.is_none() && dice.pick("lip", &[false, true]),
            is_patterned: dice.pick("pattern", &[false, true, true]),
            clothes,
            skin,
            eyes: look.eyes.map_or(rgb(if is_fair { dice.pick("eyes", &irises) } else { 0x48291a }), linear),
            hair_colour,
            top: dye("top", cloth(look.top, usual.top), 0.85),
            legs: dye("legs", cloth(look.legs, usual.legs), 0.2),
            headgear: dye(
                "headgear",
                if look.headgear == Headgear::Helmet { cloth(look.head, usual.head) } else { look.head },
                if look.headgear == Headgear::Scarf { 0.5 } else { 0.15 },
            ),
            dice,
        }
    }
}

const WOODLAND_GREEN: Colour = Colour([0x50, 0x5e, 0x3e]);

fn usual_clothes(look: &PersonLook, dice: Dice) -> Clothes {
    match (look.headgear, look.skirt) {
        (Headgear::Helmet, _) => Clothes::Uniform,
        (_, true) => dice.pick("clothes", &[Clothes::Shirt, Clothes::Blouse, Clothes::Sweater]),
        _ => dice.pick("clothes", &[Clothes::Shirt, Clothes::Jacket, Clothes::Sweater, Clothes::StripedShirt]),
    }
}

fn usual_hair(sex: Sex, ancestry: Ancestry) -> &'static [Hair] {
    match (sex, ancestry) {
        (Sex::Female, _) => &[Hair::Ponytail, Hair::Long, Hair::Braid, Hair::Bob],
        (Sex::Male, Ancestry::African) => &[Hair::Cropped, Hair::Afro],
        (Sex::Male, _) => &[Hair::Short, Hair::Tousled, Hair::Swept, Hair::Cropped],
    }
}
