//! The kit's vehicles, equipment and controls, as a scenario declares them.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};
use protocol::Colour;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Block, Gear};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Machine {
    UtilityVehicle(Vehicle),
    Hatchback(Vehicle),
    Truck(Vehicle),
    Van(Vehicle),
    Helicopter(Aircraft),
    Generator(Equipment),
    Tent(Equipment),
    Crate(Equipment),
    Jerrycan(Painted),
    CableReel(Painted),
    Floodlight(Painted),
    Stretcher(Painted),
    Camera(Painted),
    Plank(Painted),
    Lantern(Painted),
    Oiler(Painted),
    FirstAid(Painted),
    Purse(Painted),
    Basket(Painted),
    Rope(Painted),
    Bucket(Painted),
    FishingRod(Painted),
    Papers(Painted),
    Token(Control),
    Barrier(Barrier),
    Cable(Cable),
    Toggle(Control),
    Knob(Control),
    Button(Control),
    Lamp(Control),
    Valve(Control),
    Pump(Control),
    Dipstick(Control),
    Cap(Control),
    Filter(Control),
    Louvres(Control),
    Breaker(Control),
    EarthRod(Control),
    Gauge(Gauge),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Vehicle {
    pub paint: Option<Colour>,
    /// Patches of the first colour, and bands of the second.
    pub camouflage: Option<[Colour; 2]>,
    pub dirt: f32,
    /// To a front corner.
    pub damage: f32,
    pub struck: Side,
    pub lettering: String,
    pub plate: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Left,
    #[default]
    Right,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Aircraft {
    pub paint: Option<Colour>,
    pub dirt: f32,
    pub lettering: String,
    pub red_crosses: bool,
    pub doors_open: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Equipment {
    pub paint: Option<Colour>,
    pub dirt: f32,
    pub lettering: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Painted {
    pub paint: Option<Colour>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Cable {
    #[schemars(with = "Vec<[f32; 3]>")]
    pub through: Vec<Vec3>,
    pub paint: Option<Colour>,
}

/// A pole along X, which the setting raises. Its origin is under the middle of the pole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Barrier {
    pub length: f32,
    pub paint: Option<Colour>,
    /// On a plate that hangs from the pole.
    pub label: String,
}

impl Default for Barrier {
    fn default() -> Self {
        Self { length: 3.6, paint: None, label: String::new() }
    }
}

/// Its origin is where it meets the panel, and it stands out towards −Z.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Control {
    pub label: String,
    /// Of the part that moves or lights.
    pub paint: Option<Colour>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Gauge {
    pub label: String,
    pub unit: String,
    /// What it reads at settings of 0 and 1.
    pub scale: [f32; 2],
    /// Between its numbers.
    pub divisions: u8,
    pub green: Option<[f32; 2]>,
}

impl Default for Gauge {
    fn default() -> Self {
        Self { label: String::new(), unit: String::new(), scale: [0.0, 100.0], divisions: 5, green: None }
    }
}

/// What the simulation and the mesh of a road vehicle share. The origin is under the middle of its body.
#[derive(Clone, Copy, Debug)]
pub struct Chassis {
    /// Without mirrors, aerials and masts.
    pub size: Vec3,
    /// Along Z, the front one first.
    pub axles: [f32; 2],
    pub track: f32,
    pub wheel_radius: f32,
    /// The front passenger's eyes.
    pub seat: Vec3,
}

impl Chassis {
    pub const UTILITY_VEHICLE: Self = Self::new([2.16, 1.83, 4.57], [-1.72, 1.58], 1.82, 0.47, [0.62, 1.56, -0.1]);
    pub const HATCHBACK: Self = Self::new([1.54, 1.39, 3.49], [-1.06, 1.09], 1.31, 0.28, [0.33, 1.14, 0.15]);
    pub const TRUCK: Self = Self::new([2.3, 3.0, 6.2], [-1.95, 1.55], 1.8, 0.46, [0.52, 2.0, -2.05]);
    pub const VAN: Self = Self::new([1.94, 2.3, 5.0], [-1.62, 1.38], 1.66, 0.34, [0.46, 1.62, -0.75]);

    const fn new(size: [f32; 3], axles: [f32; 2], track: f32, wheel_radius: f32, seat: [f32; 3]) -> Self {
        Self { size: Vec3::from_array(size), axles, track, wheel_radius, seat: Vec3::from_array(seat) }
    }
}

/// Along Z from the rotor's mast: the nose, the back of the cabin, and the tail.
pub const HELICOPTER_STATIONS: [f32; 3] = [-4.6, 3.0, 10.7];
pub const HELICOPTER_WIDTH: f32 = 2.36;
pub const GENERATOR_SIZE: Vec3 = Vec3::new(2.6, 1.8, 1.0);
/// Up to its ridge, which lies along Z.
pub const TENT_SIZE: Vec3 = Vec3::new(4.8, 2.9, 6.0);
pub const CRATE_SIZE: Vec3 = Vec3::new(1.1, 0.6, 0.7);

const LONGEST_TEXT: usize = 24;

impl Machine {
    pub fn check(&self) -> Result<(), String> {
        match self {
            Self::UtilityVehicle(it) | Self::Hatchback(it) | Self::Truck(it) | Self::Van(it) => {
                within("dirt", it.dirt, 0.0..=1.0)?;
                within("damage", it.damage, 0.0..=1.0)?;
                short("lettering", &it.lettering).and(short("plate", &it.plate))
            }
            Self::Helicopter(Aircraft { dirt, lettering, .. })
            | Self::Generator(Equipment { dirt, lettering, .. })
            | Self::Tent(Equipment { dirt, lettering, .. })
            | Self::Crate(Equipment { dirt, lettering, .. }) => {
                within("dirt", *dirt, 0.0..=1.0).and(short("lettering", lettering))
            }
            Self::Jerrycan(_)
            | Self::CableReel(_)
            | Self::Floodlight(_)
            | Self::Stretcher(_)
            | Self::Camera(_)
            | Self::Plank(_)
            | Self::Lantern(_)
            | Self::Oiler(_)
            | Self::FirstAid(_)
            | Self::Purse(_)
            | Self::Basket(_)
            | Self::Rope(_)
            | Self::Bucket(_)
            | Self::FishingRod(_)
            | Self::Papers(_) => Ok(()),
            Self::Barrier(it) => within("length", it.length, 1.0..=12.0).and(short("label", &it.label)),
            Self::Cable(cable) => cable.check(),
            Self::Toggle(it)
            | Self::Knob(it)
            | Self::Button(it)
            | Self::Lamp(it)
            | Self::Valve(it)
            | Self::Pump(it)
            | Self::Dipstick(it)
            | Self::Cap(it)
            | Self::Filter(it)
            | Self::Louvres(it)
            | Self::Breaker(it)
            | Self::Token(it)
            | Self::EarthRod(it) => short("label", &it.label),
            Self::Gauge(gauge) => gauge.check(),
        }
    }

    pub fn chassis(&self) -> Option<Chassis> {
        match self {
            Self::UtilityVehicle(_) => Some(Chassis::UTILITY_VEHICLE),
            Self::Hatchback(_) => Some(Chassis::HATCHBACK),
            Self::Truck(_) => Some(Chassis::TRUCK),
            Self::Van(_) => Some(Chassis::VAN),
            _ => None,
        }
    }

    /// In its own frame.
    pub fn solids(&self) -> Vec<Block> {
        let whole = |size: Vec3| Block::new(Vec3::ZERO, size, 0.0);
        let length =
            |from: f32, to: f32, section: Vec2| Block::new(Vec3::Z * (from + to) / 2.0, section.extend(to - from), 0.0);
        match self {
            Self::Helicopter(_) => {
                let [nose, waist, tail] = HELICOPTER_STATIONS;
                vec![length(nose, waist, Vec2::new(HELICOPTER_WIDTH, 2.9)), length(waist, tail, Vec2::new(0.9, 1.9))]
            }
            Self::Generator(_) => vec![whole(GENERATOR_SIZE)],
            Self::Tent(_) => vec![whole(TENT_SIZE)],
            Self::Crate(_) => vec![whole(CRATE_SIZE)],
            _ => self.chassis().map(|chassis| whole(chassis.size)).into_iter().collect(),
        }
    }

    pub fn gear(&self) -> Gear {
        match self.chassis() {
            Some(Chassis { axles: [front, rear], seat, .. }) => Gear::Wheels { wheelbase: rear - front, seat },
            None if matches!(self, Self::Helicopter(_)) => Gear::Rotor,
            None => Gear::None,
        }
    }
}

impl Cable {
    fn check(&self) -> Result<(), String> {
        if !(2..=64).contains(&self.through.len()) {
            return Err(format!("a cable runs `through` 2 to 64 points, not {}", self.through.len()));
        }
        self.through
            .iter()
            .flat_map(Vec3::to_array)
            .try_for_each(|number| within("through", number, -200.0..=200.0))?;
        if self.through.windows(2).any(|pair| pair[0].distance(pair[1]) < 0.02) {
            return Err("each point that a cable runs `through` must be at least 0.02 m from the last".into());
        }
        Ok(())
    }
}

impl Gauge {
    fn check(&self) -> Result<(), String> {
        short("label", &self.label).and(short("unit", &self.unit))?;
        within("divisions", self.divisions.into(), 1.0..=12.0)?;
        let rising = |key: &str, [low, high]: [f32; 2], range: RangeInclusive<f32>| {
            within(key, low, range.clone()).and(within(key, high, range))?;
            if low < high { Ok(()) } else { Err(format!("`{key}` must give the lower number first")) }
        };
        rising("scale", self.scale, -99_999.0..=99_999.0)?;
        self.green.map_or(Ok(()), |green| rising("green", green, self.scale[0]..=self.scale[1]))
    }
}

fn within(key: &str, number: f32, range: RangeInclusive<f32>) -> Result<(), String> {
    if range.contains(&number) {
        return Ok(());
    }
    Err(format!("`{key}` must be from {} to {}, not {number}", range.start(), range.end()))
}

fn short(key: &str, text: &str) -> Result<(), String> {
    if text.chars().count() > LONGEST_TEXT || text.contains(char::is_control) {
        return Err(format!("`{key}` must be one line of at most {LONGEST_TEXT} characters"));
    }
    Ok(())
}
