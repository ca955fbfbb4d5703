//! Colours and creases of cloth, by the place on the figure, so that a pattern runs on across seams.

use glam::{Quat, Vec3, vec3};

use crate::figure::Figure;
use crate::maths::{bump, noise, ragged_noise, ramp};
use crate::texture::{Texel, brightness, rgb};

pub const WEBBING: u32 = 0x3f432f;
const TILT: Quat = Quat::from_xyzw(0.28, 0.36, 0.48, 0.749_4);
pub const DUST: u32 = 0x8f816a;

/// Four colours in blotches that are wider than tall. The others are as light or dark as the green is.
pub fn woodland(figure: &Figure, green: Vec3, position: Vec3) -> Vec3 {
    let at = position * vec3(13.0, 21.0, 13.0) + figure.recipe.dice.offset() * 20.0;
    let lightness = brightness(green) / brightness(rgb(0x4e5c3c));
    let (ground, patch) = (ragged_noise(at), ragged_noise(at + 31.7));
    let branch = ragged_noise(at * 1.25 + 57.3).abs() + 0.3 * noise(at * 0.9 + 11.1);
    green
        .lerp(rgb(0x837c5a) * lightness, ramp(0.15, 0.19, ground))
        .lerp(rgb(0x544230) * lightness, ramp(0.11, 0.15, patch))
        .lerp(rgb(0x22231f) * lightness, ramp(0.035, 0.005, branch))
}

/// Small roses and leaves, which are pale on dark cloth and deep on pale.
pub fn flowered(figure: &Figure, ground: Vec3, position: Vec3) -> Vec3 {
    // Turned, so that the roses do not stand in rows.
    let at = TILT * position * 30.0 + figure.recipe.dice.offset() * 20.0;
    let cell = at.floor();
    let from_middle = at - cell - 0.5 - 0.16 * vec3(noise(cell * 3.1), noise(cell * 5.3), noise(cell * 7.7));
    let distance = from_middle.length() + 0.07 * noise(at * 7.0);
    let petal = if brightness(ground) < 0.12 { rgb(0xc9b59a) } else { rgb(0x8e3038) };
    let leaf = ramp(0.5, 0.46, distance) * ramp(0.1, 0.25, noise(at * 4.0));
    let bloom = petal * (1.0 - 0.45 * bump(distance - 0.17, 0.05));
    ground.lerp(rgb(0x4a5a3a), 0.7 * leaf).lerp(bloom, 0.85 * ramp(0.33, 0.29, distance))
}

/// Noise with rounded crests and wide troughs, as creases have. From −1 to 1.
pub fn ridges(at: Vec3) -> f32 {
    let value = noise(at);
    1.25 - 2.4 * (value * value + 0.012).sqrt()
}

/// The height of the creases in a sleeve, a body or a leg. They run round it, and gather where it bends or ends.
pub fn creases(figure: &Figure, home: Vec3) -> f32 {
    let (aside, shift) = (home.x.abs(), figure.recipe.dice.offset() * 9.0);
    let on_arm = ramp(0.17, 0.23, aside) * ramp(0.0, 0.05, home.y);
    let along_arm = 0.72 * aside - 0.62 * home.y + 0.3 * home.z;
    let sleeve = ridges(vec3(along_arm * 30.0, (home.x + home.y) * 9.0, home.z * 11.0) + shift);
    let slant = 0.35 * noise(home * 6.0 + shift) * (home.x + home.z);
    let body = ridges(vec3(home.x * 9.0, (home.y + slant) * 24.0, home.z * 9.0) + shift);
    let gathered = bump(home.y - 0.12, 0.16).max(bump(home.y + 0.37, 0.13)).max(ramp(-0.48, -0.6, home.y));
    0.0032
        * (on_arm * sleeve * (0.45 + 0.6 * bump(aside - 0.34, 0.13)) + (1.0 - on_arm) * body * (0.25 + 0.75 * gathered))
}

/// The height of the threads, where a texture is fine enough for them.
pub fn weave(texel: &Texel) -> f32 {
    0.000_16 * noise(texel.position * 420.0)
}

/// Adds the weave, uneven fading, shade, and dust, which gathers low down.
pub fn worn(figure: &Figure, colour: Vec3, texel: &Texel) -> Vec3 {
    let at = texel.position;
    let (weave, fading) = (noise(at * 420.0), noise(at * 24.0));
    let mut dust = 0.02 + 0.1 * ramp(0.5, 0.0, at.y) * (1.0 + fading);
    if figure.recipe.look.hurt {
        dust += 0.14 + 0.5 * ramp(-0.3, 0.9, ragged_noise(at * vec3(9.0, 6.0, 9.0)) + 0.25 * noise(at * 70.0));
    }
    colour.lerp(rgb(DUST), dust) * (1.0 + 0.08 * weave + 0.07 * fading)
}
