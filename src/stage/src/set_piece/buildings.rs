use glam::{Vec3, vec3};
use protocol::Colour;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{check_words, within};
use crate::Block;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct House {
    pub width: f32,
    pub depth: f32,
    pub storeys: u32,
    pub walls: Walling,
    /// Where it differs from the rest.
    pub ground_floor: Option<Walling>,
    /// Of plaster.
    pub colour: Colour,
    /// Of doors and shutters.
    pub trim: Colour,
    pub roof: Roof,
    pub balcony: bool,
    /// These words make it a shop.
    pub sign: Option<String>,
    pub awning: Option<Colour>,
    /// By gunfire and shells, from 0 to 1.
    pub damage: f32,
    pub burnt: bool,
    pub seed: u32,
    pub backdrop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Walling {
    Plaster,
    Stone,
    Brick,
    Boards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Roof {
    Hipped,
    /// With its ridge along the front.
    Gabled,
    FrontGabled,
}

impl Default for House {
    fn default() -> Self {
        Self {
            width: 9.0,
            depth: 7.0,
            storeys: 1,
            walls: Walling::Plaster,
            ground_floor: None,
            colour: Colour([0xe6, 0xdf, 0xce]),
            trim: Colour([0x6b, 0x4a, 0x32]),
            roof: Roof::Hipped,
            balcony: false,
            sign: None,
            awning: None,
            damage: 0.0,
            burnt: false,
            seed: 0,
            backdrop: false,
        }
    }
}

impl House {
    pub const PLINTH: f32 = 0.5;
    pub const STOREY: f32 = 2.7;

    pub(super) fn check(&self) -> Result<(), String> {
        within("width", self.width, 3.0..=30.0)?;
        within("depth", self.depth, 3.0..=30.0)?;
        within("storeys", self.storeys, 1..=4)?;
        within("damage", self.damage, 0.0..=1.0)?;
        if self.balcony && self.storeys == 1 {
            return Err("a `balcony` needs two `storeys` or more".into());
        }
        if self.balcony && self.sign.is_some() {
            return Err("a `balcony` would be where the `sign` is; give a house one or the other".into());
        }
        if self.awning.is_some() && self.sign.is_none() {
            return Err("only a shop has an `awning`: give it a `sign`".into());
        }
        self.sign.iter().try_for_each(|sign| check_words("sign", sign))
    }

    /// Up to the eaves.
    pub fn body(&self) -> Block {
        Block::new(Vec3::ZERO, vec3(self.width, Self::PLINTH + self.storeys as f32 * Self::STOREY, self.depth), 0.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Mosque {
    pub width: f32,
    /// Of the minaret.
    pub height: f32,
    pub colour: Colour,
    pub backdrop: bool,
}

impl Default for Mosque {
    fn default() -> Self {
        Self { width: 10.0, height: 22.0, colour: Colour([0xee, 0xe9, 0xdc]), backdrop: false }
    }
}

impl Mosque {
    pub(super) fn check(&self) -> Result<(), String> {
        within("width", self.width, 7.0..=20.0)?;
        within("height", self.height, 14.0..=45.0)
    }

    pub fn hall(&self) -> Block {
        Block::new(Vec3::ZERO, vec3(self.width, 6.4, self.width), 0.0)
    }

    /// Up to its spire, to the right of the front as seen from outside.
    pub fn minaret(&self) -> Block {
        Block::new(vec3(-self.width / 2.0 - 1.0, 0.0, 1.5 - self.width / 2.0), vec3(2.0, self.height * 0.8, 2.0), 0.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Church {
    pub width: f32,
    pub depth: f32,
    /// Of the spire.
    pub height: f32,
    pub colour: Colour,
    pub backdrop: bool,
}

impl Default for Church {
    fn default() -> Self {
        Self { width: 8.0, depth: 15.0, height: 22.0, colour: Colour([0xea, 0xdf, 0xc2]), backdrop: false }
    }
}

impl Church {
    pub(super) fn check(&self) -> Result<(), String> {
        within("width", self.width, 6.0..=14.0)?;
        within("depth", self.depth, 8.0..=40.0)?;
        within("height", self.height, 18.0..=45.0)
    }

    pub fn nave(&self) -> Block {
        Block::new(Vec3::ZERO, vec3(self.width, 6.0, self.depth), 0.0)
    }

    /// Up to its spire, before the nave.
    pub fn tower(&self) -> Block {
        Block::new(vec3(0.0, 0.0, -self.depth / 2.0 - 1.8), vec3(3.8, self.height * 0.7, 3.8), 0.0)
    }
}
