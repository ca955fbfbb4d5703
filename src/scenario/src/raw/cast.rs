use protocol::{Colour, Posture};
use schemars::JsonSchema;
use serde::Deserialize;
use stage::Piece;
use textfile::Spanned;

use super::schema::by_word;
use super::{Named, Text, Texts};

/// `[x, z]` on the ground, or `[x, y, z]`.
pub type Position = Spanned<Vec<f32>>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Setting {
    /// The colour of the plane, wherever nothing covers it.
    pub ground: Option<Colour>,
    /// One plain colour, in place of the sky that follows from the sun.
    pub sky: Option<Colour>,
    /// [x, y, z] towards the sun, in place of `time-of-day`.
    pub sun: Option<Position>,
    /// Solar time, such as "16:30". The sun sets at 18:00.
    pub time_of_day: Option<Text>,
    /// For `time-of-day`, from −80 to 80. By default 45.
    pub latitude: Option<Spanned<f32>>,
    /// Metres, from 30 to 100,000.
    pub visibility: Option<Spanned<f32>>,
    /// The share of the sky that they cover, from 0 to 1.
    pub clouds: Option<Spanned<f32>>,
    /// [x, z] in metres a second.
    pub wind: Option<Position>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Model {
    /// Plain solids.
    #[serde(default)]
    pub parts: Vec<stage::Part>,
    /// A building, plant, piece of land or piece of furniture from the kit.
    pub set: Option<stage::SetPiece>,
    /// A vehicle, machine or control from the kit.
    pub machine: Option<stage::Machine>,
    /// A glTF file in the scenario's folder.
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
    /// The name of a [model].
    pub model: Text,
    /// [x, z] or [x, y, z] in metres. North is −z.
    pub at: Position,
    /// Degrees to the left. At 0 its front faces −z.
    pub yaw: Option<Spanned<f32>>,
    /// From 0.01 to 1,000.
    pub scale: Option<Spanned<f32>>,
}

/// A person, station, thing or place; or a kind, whose keys are defaults for its members.
#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Entity {
    /// The [kind] whose keys are its defaults, and by which tasks pick their crews.
    pub kind: Option<Text>,
    /// As it is captioned. By default from its name.
    pub label: Option<String>,
    /// As it is spoken of. By default from its id.
    pub name: Option<String>,
    /// As it is spoken to.
    pub called: Option<String>,
    /// Other phrases by which a trainee may call it.
    pub names: Texts,
    /// Words that may stand for it, such as "she" and "her".
    pub pronouns: Texts,
    /// [x, z] or [x, y, z] in metres. North is −z.
    pub at: Option<Position>,
    /// Degrees to the left. At 0 it faces −z, and at 180 it faces +z.
    pub yaw: Option<Spanned<f32>>,
    /// Metres. For a place, the zone that `in(WHO:PLACE)` tests.
    pub radius: Option<Spanned<f32>>,
    /// Metres a second. By default 1.4.
    pub speed: Option<Spanned<f32>>,
    /// How a person starts.
    pub posture: Option<Posture>,
    /// It is off stage until an `appear` step.
    pub hidden: Option<bool>,
    /// How many members a group has.
    pub size: Option<Spanned<u32>>,
    /// Whether a group keeps formation.
    pub drilled: Option<bool>,
    /// A person's [look]. A group's members take these in turn.
    pub look: Texts,
    /// A thing's [model].
    pub model: Option<Text>,
    /// A thing that never moves, and so blocks sound as well as walking and sight.
    pub parked: Option<bool>,
    /// By condition, where a thing's lever, needle or lamp stands, from 0 to 1.
    pub shows: Named<Spanned<f32>>,
    /// Built in, or from voices.toml. Whoever has one has a mind.
    pub voice: Option<Text>,
    /// The id of whom it answers to.
    pub leader: Option<Text>,
    /// What those under it call it.
    pub honorific: Option<String>,
    /// Its name on the radio.
    pub call_sign: Option<String>,
    /// The radio nets on which it hears all.
    pub nets: Texts,
    /// Tags by which moves and answers can pick it.
    pub manner: Texts,
    /// It gives only answers that are written for it.
    pub outsider: Option<bool>,
    /// What it wants, as in { "door.open" = 1.0 }, with weights from 0 to 1. It pursues them in this order.
    pub values: Named<Spanned<f32>>,
    /// By value, what it believes that to need, whatever the tasks say.
    pub relies_on: Named<Texts>,
    /// Traits from −1 to 1. By default 0.
    #[schemars(schema_with = "by_word::<crate::Trait, f32>")]
    pub personality: Named<Spanned<f32>>,
    /// By id, what it thinks of others at the start, from −1 to 1.
    pub regard: Named<Spanned<f32>>,
    /// Facts whose changes it tells unasked.
    pub reports: Texts,
    /// Seconds before it prompts a stuck trainee.
    pub hints_after: Texts,
    /// The condition under which it prompts.
    pub hints_when: Option<Text>,
    /// The condition under which it starts tasks on its own authority.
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
    /// A picture on its front, for `show` and `caption` steps.
    pub screen: Option<Screen>,
}

/// A picture on the front of a thing.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Screen {
    /// In the thing's own frame.
    pub centre: Position,
    /// Metres.
    pub width: Spanned<f32>,
    /// Metres.
    pub height: Spanned<f32>,
}
