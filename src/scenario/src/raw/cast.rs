use protocol::{Colour, Posture};
use schemars::JsonSchema;
use serde::Deserialize;
use stage::Piece;
use textfile::Spanned;

use super::{Named, Text, Texts};

/// `[x, z]` on the ground, or `[x, y, z]`.
pub type Position = Spanned<Vec<f32>>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Setting {
    pub ground: Option<Colour>,
    pub sky: Option<Colour>,
    pub sun: Option<Position>,
    pub time_of_day: Option<Text>,
    pub latitude: Option<Spanned<f32>>,
    pub visibility: Option<Spanned<f32>>,
    pub clouds: Option<Spanned<f32>>,
    pub wind: Option<Position>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Model {
    #[serde(default)]
    pub parts: Vec<stage::Part>,
    pub set: Option<stage::SetPiece>,
    pub machine: Option<stage::Machine>,
    pub file: Option<String>,
    /// The box that stands in the way, in place of what the kit gives.
    pub solid: Option<[f32; 3]>,
}

impl Model {
    /// One, unless it is made of plain parts or at fault.
    pub fn pieces(&self) -> Vec<Piece> {
        let (set, machine) = (self.set.clone().map(Piece::Set), self.machine.clone().map(Piece::Machine));
        [set, machine, self.file.clone().map(Piece::File)].into_iter().flatten().collect()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Scenery {
    pub model: Text,
    pub at: Position,
    pub yaw: Option<Spanned<f32>>,
    pub scale: Option<Spanned<f32>>,
}

/// A person, station, thing or place; or a kind, whose keys are defaults for its members.
#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Entity {
    pub kind: Option<Text>,
    pub label: Option<String>,
    pub name: Option<String>,
    pub called: Option<String>,
    pub names: Texts,
    pub pronouns: Texts,
    pub at: Option<Position>,
    pub yaw: Option<Spanned<f32>>,
    pub radius: Option<Spanned<f32>>,
    pub speed: Option<Spanned<f32>>,
    pub posture: Option<Posture>,
    pub hidden: Option<bool>,
    pub size: Option<Spanned<u32>>,
    pub drilled: Option<bool>,
    pub look: Texts,
    pub model: Option<Text>,
    pub parked: Option<bool>,
    pub shows: Named<Spanned<f32>>,
    pub voice: Option<Text>,
    pub leader: Option<Text>,
    pub honorific: Option<String>,
    pub call_sign: Option<String>,
    pub nets: Texts,
    pub manner: Texts,
    pub outsider: Option<bool>,
    pub values: Named<Spanned<f32>>,
    pub relies_on: Named<Texts>,
    pub personality: Named<Spanned<f32>>,
    pub regard: Named<Spanned<f32>>,
    pub reports: Texts,
    pub hints_after: Texts,
    pub hints_when: Option<Text>,
    pub acts_when: Option<Text>,
    /// What a person who plays this role is told.
    pub briefing: Option<String>,
    /// Whether the role is among those drawn by lot.
    pub playable: Option<bool>,
    /// What it believes at the start, rightly or not.
    pub believes: Texts,
    /// What things are worth to it in a bargain, from −1 to 1.
    pub worth: Named<Spanned<f32>>,
    /// Whether a thing can be fetched and put somewhere.
    pub movable: Option<bool>,
    /// The thing with a `surface` on which this one is a piece.
    pub board: Option<Text>,
    /// The width, height and depth of a flat top on which things can stand.
    pub surface: Option<[Spanned<f32>; 3]>,
    /// It glows while this condition holds.
    pub highlight: Option<Text>,
    pub screen: Option<Screen>,
}

/// A picture on the front of a thing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Screen {
    /// In the thing's own frame.
    pub centre: Position,
    pub width: Spanned<f32>,
    pub height: Spanned<f32>,
}
