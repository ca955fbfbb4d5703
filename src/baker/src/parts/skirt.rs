//! A gathered skirt to the calf. Each half goes with its leg, so that it follows kneeling and walking.

use glam::vec3;

use super::clothes::Layers;
use super::fabric::{flowered, ridges, weave, worn};
use crate::figure::Figure;
use crate::maths::{around, bump, noise, outward, ramp};
use crate::surface::{Point, Surface, girth};
use crate::texture::{Class, Piece, Texel};

const WAIST: f32 = 0.2;
const HEM: f32 = -0.57;
const ROWS: usize = 22;
const SIDES: usize = 56;

pub fn skirt<'a>(figure: &'a Figure, layers: &mut Layers) -> Piece<'a> {
    let (waist, hem, scale) = (figure.level(WAIST), figure.level(HEM), figure.scale);
    layers.top = layers.top.clipped(|point| if point.is_on_arm() { 1.0 } else { point.position.y - waist + 0.02 });
    layers.bare = layers.bare.touching(|point| point.is_on_arm() || !(-0.46..WAIST).contains(&point.home.y));
    layers.trousers = Surface::default();
    let under = figure.body.clone().joined(&layers.top).touching(|point| point.home.y < 0.3).without_arms();
    let tuck = |point: &mut Point| {
        point.position -=
            point.normal * 0.008 * ramp(waist + 0.02, waist - 0.01, point.position.y) * f32::from(!point.is_on_arm())
    };
    layers.top = std::mem::take(&mut layers.top).changed(tuck);
    let (hip, knee) = (figure.joint("thigh_l"), figure.joint("calf_l"));
    let mut radii = vec![0.0_f32; SIDES];
    let row = |step: usize| {
        let fall = step as f32 / (ROWS - 1) as f32;
        let centre = vec3(0.0, waist + (hem - waist) * fall, hip.z + 0.015);
        let ease = (0.006 + 0.003 * ramp(0.0, 0.3, fall)) * scale;

        for (radius, least) in radii.iter_mut().zip(girth(&under.slice(centre.y), centre, SIDES)) {
            *radius = (*radius + 0.001 * scale).max(least + ease);
        }
        let leg = |side: &str| {
            let bend = ramp(knee.y + 0.09 * scale, knee.y - 0.09 * scale, centre.y);
            figure.rigid(&format!("thigh_{side}")).mix(&figure.rigid(&format!("calf_{side}")), bend)
        };
        let (left, right) = (leg("l"), leg("r"));
        let point = |(azimuth, radius): (f32, &f32)| {
            let pleat = (azimuth * 13.0 + 2.5 * noise(outward(azimuth) * 2.0 + fall)).sin();
            let position = centre + outward(azimuth) * (radius + 0.012 * scale * fall.powf(0.8) * (1.0 + pleat));
            let legs = right.mix(&left, ramp(-1.1, 1.1, azimuth.sin()));
            let hanging = ramp(hip.y + 0.06 * scale, hip.y - 0.16 * scale, centre.y);
            let weights = if hanging < 1.0 { under.nearest(position).weights.mix(&legs, hanging) } else { legs };
            Point { position, weights, home: vec3(pleat, fall, 0.0), ..Point::default() }
        };
        around(SIDES).zip(&radii).map(point).collect()
    };
    let surface = Surface::grid(&(0..ROWS).map(row).collect::<Vec<_>>(), true).hemmed(0.012 * scale);
    layers.trunk = layers.top.without_arms().joined(&surface);
    let has_apron = figure.recipe.age > 50.0 && figure.recipe.dice.pick("apron", &[false, true]);
    let apron = move |texel: &Texel| {
        let inside = (0.125 - (texel.uv.x - 0.5).abs()).min(0.4 * (0.68 - texel.home.y));
        if has_apron { ramp(0.0, 0.004, inside) } else { 0.0 }
    };
    let skirt = Piece::new(Class::Cloth, surface, figure.tile(384, 192), move |texel| {
        let (pleat, fall) = (texel.home.x, texel.home.y);
        let trim = 1.0 - 0.4 * ramp(0.05, 0.04, fall) + 0.7 * bump(fall - 0.9, 0.015) + 0.7 * bump(fall - 0.94, 0.008);
        let dye = figure.recipe.legs;
        let cloth =
            if figure.recipe.is_patterned { dye.lerp(flowered(figure, dye, texel.position * 0.9), 0.3) } else { dye };
        let stripes = 1.0 + 0.25 * (texel.uv.x * 330.0).sin();
        let cloth = (cloth * trim).lerp(figure.recipe.headgear * 0.6 * stripes, apron(texel));
        worn(figure, cloth * (1.0 + 0.15 * pleat), texel)
    });
    skirt.with_relief(move |texel| {
        0.003 * apron(texel) + 0.004 * ridges(texel.position * vec3(34.0, 2.5, 34.0)) + weave(texel)
    })
}
