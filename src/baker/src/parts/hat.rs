//! A helmet and caps. They are measured against the template's skull, and stretched as the wearer's skull is.

use glam::{Vec3, vec3};
use stage::Clothes;

use super::fabric::{WEBBING, ridges, weave, woodland, worn};
use crate::figure::Figure;
use crate::maths::{around, bump, curve, noise, outward, ramp};
use crate::surface::{Band, Point, Surface};
use crate::texture::{Class, Piece, Texel, rgb};

const SKULL_CENTRE: Vec3 = vec3(0.0, 0.76, 0.056);
const SIDES: usize = 40;

/// A dome that is fuller than an ellipsoid, and upright below its centre.
struct Dome {
    half_size: Vec3,
    /// The height of the rim, by degrees from the front.
    rim: &'static [(f32, f32)],
}

const HELMET: Dome = Dome {
    half_size: vec3(0.098, 0.111, 0.119),
    rim: &[(0.0, 0.778), (45.0, 0.774), (58.0, 0.763), (68.0, 0.735), (78.0, 0.712), (95.0, 0.703), (180.0, 0.703)],
};
const CAP: Dome = Dome { half_size: vec3(0.082, 0.099, 0.103), rim: &[(0.0, 0.786), (60.0, 0.772), (180.0, 0.742)] };

impl Dome {
    const FULLNESS: f32 = 2.3;

    fn rim(&self, azimuth: f32) -> f32 {
        curve(self.rim, azimuth.abs().to_degrees())
    }

    fn at(&self, azimuth: f32, y: f32, flare: f32) -> Vec3 {
        let rise = ((y - SKULL_CENTRE.y) / self.half_size.y).clamp(0.0, 1.0);
        let girth = (1.0 - rise.powf(Self::FULLNESS)).powf(1.0 / Self::FULLNESS);
        (SKULL_CENTRE + outward(azimuth) * (self.half_size * girth + flare)).with_y(y)
    }

    /// The crown, and then a ring for each of the further places that `skirt` gives at an azimuth.
    fn surface<const N: usize>(&self, figure: &Figure, skirt: impl Fn(f32) -> [Vec3; N]) -> Surface {
        let rises = [1.0, 0.99, 0.955, 0.89, 0.79, 0.66, 0.51, 0.36];
        let crown =
            rises.map(|rise| ring(figure, |azimuth| self.at(azimuth, SKULL_CENTRE.y + rise * self.half_size.y, 0.0)));
        let lower = (0..N).map(|row| ring(figure, |azimuth| skirt(azimuth)[row]));
        Surface::grid(&crown.into_iter().chain(lower).collect::<Vec<_>>(), true)
    }
}

fn ring(figure: &Figure, place: impl Fn(f32) -> Vec3) -> Vec<Point> {
    let weights = figure.rigid("head");
    around(SIDES)
        .map(place)
        .map(|home| Point { position: figure.on_head(home), home, weights, ..Point::default() })
        .collect()
}

pub fn helmet<'a>(figure: &'a Figure) -> [Piece<'a>; 2] {
    let shell = HELMET.surface(figure, |azimuth| {
        let (rim, flare) = (HELMET.rim(azimuth), 0.009 + 0.009 * bump(azimuth, 1.1));
        let down = |share: f32, flare| HELMET.at(azimuth, 0.794 + (rim - 0.794) * share, flare);
        let lining = HELMET.at(azimuth, 0.795, -0.012);
        let lip = [HELMET.at(azimuth, rim - 0.004, flare), HELMET.at(azimuth, rim - 0.004, flare - 0.005)];
        [
            down(0.1, 0.0),
            down(0.5, flare * 0.35),
            down(1.0, flare),
            lip[0],
            lip[1],
            lining,
            lining.lerp(SKULL_CENTRE, 0.4),
        ]
    });
    let cover = Piece::new(Class::Cloth, shell, figure.tile(256, 128), |texel| {
        let home = texel.home;
        let is_inside = texel.normal.dot(home - SKULL_CENTRE.with_y(0.7)) < 0.0;
        let from_band = from_band(home);
        let cloth = woodland(figure, figure.recipe.headgear, home * 1.25) * (1.0 - 0.35 * bump(home.x, 0.003));
        let banded =
            (cloth * (1.0 - 0.5 * bump(from_band - 0.009, 0.003))).lerp(rgb(0x555a3e), ramp(0.009, 0.008, from_band));
        if is_inside { rgb(0x1f211a) } else { worn(figure, banded, texel) }
    });
    let cover = cover.with_relief(|texel| {
        let (home, band) = (texel.home, ramp(0.01, 0.007, from_band(texel.home)));
        let puckers = ridges(home * vec3(48.0, 12.0, 48.0)) * (0.3 + bump(from_band(home), 0.045));
        0.0025 * band + 0.0012 * puckers * (1.0 - band) - 0.001 * bump(home.x, 0.004) + weave(texel)
    });
    [cover.exact_if(figure.recipe.look.close_up), chin_strap(figure)]
}

/// From the elastic round the helmet.
fn from_band(home: Vec3) -> f32 {
    (home.y - 0.794 - 0.1 * (home.z - SKULL_CENTRE.z)).abs()
}

fn chin_strap<'a>(figure: &'a Figure) -> Piece<'a> {
    let centre = figure.landmark(vec3(0.071, 0.722, 0.078)).with_x(0.0);
    let front = figure.landmark(vec3(0.0, 0.617, 0.122)) - centre;
    let (width, lift) = (0.014 * figure.scale, 0.003 * figure.scale);
    let band = Band { centre, axis: front.cross(Vec3::X), front, width, lift, reach: 2.15, steps: 44 };
    let head = figure.body.touching(|point| point.home.y > 0.61 && point.home.z > 0.06);
    let strap = Piece::new(Class::Cloth, band.over(&head), figure.tile(128, 16), |texel| {
        let is_buckle = ((texel.uv.x - 0.5).abs() - 0.27).abs() < 0.016;
        let stitching = 1.0 - 0.3 * bump((texel.uv.y - 0.5).abs() - 0.33, 0.1);
        worn(figure, if is_buckle { rgb(0x1d1d1b) } else { rgb(WEBBING) * 1.4 * stitching }, texel)
    });
    strap.in_levels(2)
}

#[derive(Clone, Copy, PartialEq)]
enum Cap {
    Field,
    Flat,
    Beret,
}

impl Cap {
    /// How a place on the crown of a skullcap moves to make this one.
    fn blocking(self, home: Vec3) -> Vec3 {
        let out = (home - SKULL_CENTRE).with_y(0.0) / CAP.half_size;
        match self {
            Self::Field => out * 0.026 * ramp(0.8, 0.85, home.y),
            Self::Flat => {
                let forward = ramp(-0.2, 1.0, out.z);
                out * 0.011 * bump(home.y - 0.818, 0.05) + vec3(0.0, -0.011, 0.033) * forward
            }
            Self::Beret => {
                let brim = bump(home.y - 0.812, 0.045);
                out * 0.022 * brim + vec3(-0.008, 0.009 * out.x, 0.0) * brim
            }
        }
    }
}

pub fn cap<'a>(figure: &'a Figure) -> [Piece<'a>; 1] {
    let recipe = figure.recipe;
    let kind =
        if recipe.clothes == Clothes::Uniform { Cap::Field } else { recipe.dice.pick("cap", &[Cap::Flat, Cap::Beret]) };
    let plain = CAP.surface(figure, |azimuth| {
        let rim = CAP.at(azimuth, CAP.rim(azimuth), 0.0);
        let peak = if kind == Cap::Beret { 0.0 } else { (azimuth * 1.25).clamp(-1.57, 1.57).cos() };
        let tip = rim + vec3(0.0, -0.002 - 0.007 * peak, 0.042 * peak);
        [rim + Vec3::Y * 0.004, rim, tip, tip - Vec3::Y * 0.004, rim - Vec3::Y * 0.004, rim.lerp(SKULL_CENTRE, 0.25)]
    });
    let block = |point: &mut Point| {
        if point.home.y > 0.793 {
            point.position = figure.on_head(point.home + kind.blocking(point.home));
        }
    };
    let seam = move |texel: &Texel| if kind == Cap::Beret { 0.0 } else { bump(texel.home.y - 0.826, 0.003) };
    let cap = Piece::new(Class::Cloth, plain.changed(block).with_normals(), figure.tile(192, 96), move |texel| {
        let cloth = match kind {
            Cap::Field => woodland(figure, recipe.headgear, texel.home * 1.5),
            Cap::Flat => recipe.headgear * (1.0 + 0.3 * noise(texel.position * 260.0)),
            Cap::Beret => recipe.headgear * 0.4,
        };
        worn(figure, cloth * (1.0 - 0.4 * seam(texel)), texel)
    });
    [cap.with_relief(move |texel| 0.0015 * (ridges(texel.home * 24.0) - seam(texel)) + weave(texel))]
}
