//! An explosion: a fireball that turns to soot, thrown debris, a column of dust and a skirt along the ground.

use glam::Vec3;
use stage::maths::ramp;

use super::{Puff, Source, outwards, scatter};
use crate::chance::chance;

const LIFE_S: f32 = 7.5;
const SOOT: Vec3 = Vec3::new(0.035, 0.03, 0.027);

/// Its light, one metre away.
pub(super) fn flash(source: &Source) -> f32 {
    500.0 * ramp(0.7, 0.0, source.age_s as f32).powi(2)
}

pub(super) fn blast(source: &Source) -> Vec<Puff> {
    let (age_s, origin) = (source.age_s as f32, source.effect.position);
    // Air soon stops what is light.
    let thrown = |rate: f32| 1.0 - (-rate * (age_s + 0.03)).exp();
    let fading = |from_s: f32| ramp(LIFE_S, from_s, age_s);
    let drifted = origin + source.wind * age_s * age_s / (age_s + 2.0);
    let puff = |seed, centre, radius, colour: Vec3, opacity| Puff {
        seed,
        age_s,
        centre,
        radius,
        colour: colour * (0.75 + 0.5 * chance(seed, 7)),
        opacity,
        ..Puff::default()
    };
    let fireball = (0..24).map(|seed| {
        let out = (scatter(seed).normalize_or_zero() * (0.4 + 0.6 * chance(seed, 3)) + Vec3::Y) * 2.6 * thrown(9.0);
        let (centre, radius) = (drifted + out + Vec3::Y * 2.6 * age_s.powf(0.8), 0.7 + 1.7 * thrown(9.0) + 0.3 * age_s);
        let heat = ramp(0.45 + 0.9 * chance(seed, 4), 0.0, age_s);
        Puff { heat, ..puff(seed, centre, radius, SOOT.lerp(source.colour, 0.08 * age_s), 0.95 * fading(0.8)) }
    });
    let column = (100..136).map(|seed| {
        let share = chance(seed, 3);
        let out = (outwards(seed) * chance(seed, 4) * (1.0 + 2.6 * share) + Vec3::Y * 11.0 * share) * thrown(2.6);
        let (centre, radius) = (drifted + out + Vec3::Y * 0.5 * age_s * share, 0.5 + 1.5 * thrown(2.6) + 0.28 * age_s);
        puff(seed, centre, radius, source.colour, 0.75 * ramp(0.05, 0.6, age_s) * fading(1.5))
    });
    let skirt = (200..224).map(|seed| {
        let radius = 0.5 + 1.4 * thrown(2.0) + 0.2 * age_s;
        let out = outwards(seed) * (4.0 + 5.0 * chance(seed, 3)) * thrown(2.2) + Vec3::Y * 0.45 * radius;
        puff(seed, drifted.with_y(0.0) + out, radius, source.colour, 0.55 * ramp(0.0, 0.25, age_s) * fading(0.5))
    });
    let debris = (300..372).map(|seed| {
        let speed = outwards(seed) * (2.0 + 9.0 * chance(seed, 3)) + Vec3::Y * (7.0 + 13.0 * chance(seed, 4));
        let centre = origin + speed * age_s - Vec3::Y * 4.9 * age_s * age_s;
        let radius = 0.06 + 0.16 * chance(seed, 5).powi(3);
        let heat = ramp(1.2 * chance(seed, 6) + 0.01, 0.0, age_s);
        Puff { hardness: 1.0, heat, age_s: 40.0 * age_s, ..puff(seed, centre, radius, SOOT, f32::from(centre.y > 0.0)) }
    });
    fireball.chain(column).chain(skirt).chain(debris).filter(|puff| puff.seed % source.thinning == 0).collect()
}
