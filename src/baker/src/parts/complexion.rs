//! The detail that the source photographs are too small to hold: pores, lines, stubble and a hairline.

use glam::{Vec2, Vec3, vec2, vec3};
use stage::{Hair, Headgear, Sex};

use super::eyes::EYE;

use crate::maths::{bump, curve, noise, ragged_noise, ramp};
use crate::recipe::Recipe;
use crate::texture::{Texel, brightness, rgb};

/// Its height, by degrees round the skull from the front: past the temple, the sideburn and the ear to the nape.
const HAIRLINE: [(f32, f32); 10] = [
    (0.0, 0.803),
    (36.0, 0.807),
    (50.0, 0.79),
    (57.0, 0.762),
    (68.0, 0.742),
    (73.0, 0.712),
    (81.0, 0.712),
    (85.0, 0.741),
    (106.0, 0.738),
    (138.0, 0.672),
];
/// What a crease multiplies the skin by. It is red, as light that has been through flesh is.
const CREASE: Vec3 = vec3(0.62, 0.5, 0.47);

fn tinted(colour: Vec3, tint: Vec3, amount: f32) -> Vec3 {
    colour * Vec3::ONE.lerp(tint, amount)
}

fn spot(at: Vec2, centre: Vec2, half_size: Vec2) -> f32 {
    bump(((at - centre) / half_size).length(), 1.0)
}

pub fn anywhere(recipe: &Recipe, colour: Vec3, texel: &Texel) -> Vec3 {
    let at = texel.home + recipe.dice.offset();
    let weathering = 0.35 + 0.65 * ramp(12.0, 45.0, recipe.age);
    let blotches = vec3(0.035, 0.075, 0.07) * noise(at * 75.0) + 0.045 * noise(at * 260.0);
    let mut colour = colour * (1.0 + blotches * weathering);
    if recipe.look.close_up {
        let (pores, freckles) = (ramp(0.1, 0.8, noise(at * 1300.0)), ramp(0.8, 0.92, noise(at * 330.0)));
        colour = tinted(colour, CREASE, (0.2 * pores + 0.3 * freckles - 0.04) * weathering);
    }
    if recipe.look.hurt {
        let pale = colour.lerp(vec3(1.16, 0.98, 0.76) * brightness(colour), 0.33);
        colour = pale.lerp(rgb(0x77614a), 0.6 * ramp(-0.1, 0.8, ragged_noise(at * 45.0) + 0.2 * noise(at * 400.0)));
    }
    colour
}

pub fn head(recipe: &Recipe, mut colour: Vec3, texel: &Texel, brow: f32) -> Vec3 {
    let home = texel.home;
    if home.z > 0.09 {
        colour = face(recipe, colour, home);
    }
    let ear = ramp(0.0735, 0.077, home.x.abs()) * ramp(0.745, 0.738, home.y);
    let (scalp, beard) = (scalp(recipe, home) * (1.0 - ear), recipe.stubble * beard(home) * (1.0 - ear));
    if beard > 0.0 {
        let bristle = if recipe.look.close_up {
            ramp(-0.2, 0.6, noise(home * vec3(1500.0, 900.0, 1500.0)))
        } else {
            0.4 + 0.35 * noise(home * 520.0)
        };
        colour = tinted(colour, vec3(0.62, 0.68, 0.74), beard)
            .lerp(recipe.hair_colour, beard * (0.25 * beard + 0.65 * bristle));
    }
    if recipe.has_moustache {
        let hairs = noise(home * vec3(650.0, 90.0, 90.0));
        colour = colour
            .lerp(recipe.hair_colour * (0.7 + 0.3 * hairs), 0.92 * ramp(0.0, 0.4, moustache(home) + 0.15 * hairs));
    }
    if scalp > 0.0 {
        let strands = strands(recipe, home);
        colour = colour
            .lerp(recipe.hair_colour * (0.85 + 0.4 * strands), 0.93 * ramp(0.0, 1.0, scalp * (1.2 + 0.5 * strands)));
    }
    colour.lerp(recipe.hair_colour.min(recipe.skin * 0.3) * 0.6, brow.min(0.95))
}

fn scalp(recipe: &Recipe, home: Vec3) -> f32 {
    let degrees = home.x.abs().atan2(home.z - 0.055).to_degrees();
    let is_man = recipe.sex == Sex::Male;
    // Under hair that has a shape, the paint only fills gaps, and must not show round its edge.
    let is_covered = recipe.look.headgear == Headgear::None && recipe.hair != Hair::Cropped;
    let shift = match (is_covered, is_man) {
        (true, true) => 0.012,
        (true, false) => 0.002 - 0.014 * ramp(0.0, 48.0, degrees) * ramp(75.0, 48.0, degrees),
        (false, true) => 0.0,
        (false, false) => -0.012 - 0.027 * ramp(0.0, 48.0, degrees) * ramp(75.0, 48.0, degrees),
    };
    let sideburn = if is_man { 0.0 } else { 0.024 * bump(degrees - 77.0, 14.0) };
    let line = curve(&HAIRLINE, degrees) + shift + sideburn;
    if recipe.hair == Hair::Bald { 0.0 } else { ramp(-0.005, 0.009, home.y - line) }
}

/// A man's painted hair is cropped, and a woman's is combed to each side of a parting.
fn strands(recipe: &Recipe, home: Vec3) -> f32 {
    if recipe.sex == Sex::Male {
        return noise(home * vec3(700.0, 260.0, 700.0));
    }
    let across = home.y - 0.6 * home.z + 0.55 * home.x.abs();
    0.6 * noise(vec3(across * 900.0, home.x * 40.0, 0.0)) + 0.6 * noise(vec3(across * 260.0, home.x * 20.0, 5.0))
}

/// Positive within it.
fn moustache(home: Vec3) -> f32 {
    let droop = 10.0 * home.x * home.x;
    (1.0 - (vec2(home.x / 0.039, (home.y - 0.6735 + droop) / 0.0085)).length_squared().powi(2))
        .min((home.z - 0.11) * 100.0)
}

/// In metres above the surface: pores, the lines of age, and the grooves of the lips.
pub fn relief(recipe: &Recipe, home: Vec3) -> f32 {
    let (at, weathering) = (home + recipe.dice.offset(), 0.3 + 0.7 * ramp(12.0, 45.0, recipe.age));
    let grain = weathering * (0.000_07 * noise(at * 420.0) - 0.000_09 * ramp(0.1, 0.8, noise(at * 1300.0)));
    if home.y < 0.6 || home.z < 0.09 {
        return grain;
    }
    let front = vec2(home.x.abs(), home.y);
    let furrows = 0.0007 * ramp(18.0, 54.0, recipe.age) * lines(front, noise(home * 60.0));
    grain - furrows + 0.000_13 * lips(front) * noise(home * vec3(900.0, 110.0, 110.0))
}

fn lips(at: Vec2) -> f32 {
    ramp(1.05, 0.8, ((at - vec2(0.0, 0.6605)) / vec2(0.026, 0.0115)).length())
}

fn beard(home: Vec3) -> f32 {
    let at = vec2(home.x.abs(), home.y);
    let cheek_line = curve(&[(0.0, 0.682), (0.02, 0.681), (0.034, 0.672), (0.052, 0.682), (0.07, 0.712)], at.x);
    let off_lips = ramp(0.92, 1.15, ((at - vec2(0.0, 0.6605)) / vec2(0.027, 0.0122)).length());
    let soft = 0.002 + 0.15 * at.x;
    ramp(soft, -soft, at.y - cheek_line) * off_lips * ramp(0.585, 0.615, at.y) * ramp(0.055, 0.08, home.z)
}

fn face(recipe: &Recipe, colour: Vec3, home: Vec3) -> Vec3 {
    let (at, years) = (vec2(home.x.abs(), home.y), ramp(18.0, 54.0, recipe.age));
    let flush =
        0.7 * spot(at, vec2(0.043, 0.7), vec2(0.03, 0.024)) + 0.6 * spot(at, vec2(0.0, 0.695), vec2(0.022, 0.02));
    let tired = spot(at, vec2(0.028, 0.717), vec2(0.022, 0.009));
    // The photographs have the socket's shadow on the lid, where a blink would stretch it into a stain.
    let lid = ramp(1.0, 0.6, ((at - vec2(EYE.x, 0.738)) / vec2(0.024, 0.013)).length());
    let colour = colour.lerp(recipe.skin * vec3(0.7, 0.6, 0.58), 0.7 * lid);

    let mut colour = tinted(colour, vec3(1.03, 0.87, 0.86), if recipe.look.hurt { 0.0 } else { flush });
    colour = tinted(colour, vec3(0.7, 0.66, 0.72), tired * if recipe.look.hurt { 1.0 } else { 0.2 + 0.4 * years });
    let lips = lips(at);
    if lips > 0.0 {
        let muted = if recipe.sex == Sex::Male { 0.4 } else { 0.15 };
        let plain = colour.lerp(recipe.skin * vec3(0.66, 0.52, 0.54), muted);
        colour = colour.lerp(plain * (1.0 + 0.14 * noise(home * vec3(900.0, 110.0, 110.0))), lips);
    }
    if recipe.look.hurt {
        let graze = spot(home.truncate(), vec2(0.046, 0.697), vec2(0.024, 0.021));
        let scratches = noise(vec3((home.x + home.y) * 520.0, (home.x - home.y) * 70.0, 0.0));
        colour = tinted(colour, vec3(0.72, 0.36, 0.34), graze * (0.75 + 0.6 * scratches));
    }
    tinted(colour, CREASE, 0.75 * years * lines(at, noise(home * 60.0)))
}

/// Across the forehead, between the brows, beside and under the eyes, and from nose to mouth.
fn lines(at: Vec2, wander: f32) -> f32 {
    let furrow = bump(((at.y + 2.0 * at.x * at.x + 0.0014 * wander) / 0.0095).fract() - 0.5, 0.15);
    let forehead = furrow * spot(at, vec2(0.0, 0.779), vec2(0.07, 0.024)) * (0.8 + 0.4 * wander);
    let frown = spot(at, vec2(0.006 + 0.001 * wander, 0.749), vec2(0.0016, 0.012));
    let from_eye = at - vec2(0.04, 0.728);
    let fan = bump((from_eye.to_angle() * 2.6 + 0.3 * wander).rem_euclid(1.0) - 0.5, 0.25);
    let crows_feet = fan * spot(at, vec2(0.054, 0.726), vec2(0.011, 0.012));
    let under_eye = bump(at.y - 0.7145 - 17.0 * (at.x - 0.032).powi(2), 0.0013) * bump(at.x - 0.03, 0.02);
    let fold = curve(&[(0.652, 0.034), (0.666, 0.033), (0.68, 0.028), (0.694, 0.019)], at.y);
    let smile_line = bump(at.x - fold, 0.0048) * bump(at.y - 0.678, 0.026);
    0.6 * forehead + 0.6 * frown + 0.7 * crows_feet + 0.7 * under_eye + 0.55 * smile_line
}
