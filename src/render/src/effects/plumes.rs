//! Effects that keep going.

use glam::{Vec3, Vec4};
use stage::maths::ramp;

use super::{Puff, Source, outwards, scatter};
use crate::chance::chance;

/// A wandering that neighbours in a plume share, so that it snakes and does not blur.
fn meander(born_s: f32) -> Vec3 {
    Vec3::new(
        (0.83 * born_s).sin() + 0.5 * (2.1 * born_s).sin(),
        0.0,
        (0.61 * born_s).cos() + 0.5 * (1.7 * born_s).sin(),
    )
}

/// Hot, so it climbs before the wind has hold of it.
pub(super) fn smoke(source: &Source) -> impl Iterator<Item = Puff> {
    const INTERVAL_S: f64 = 0.14;
    source.born_every(INTERVAL_S, 13.0).map(|(seed, age_s, life)| {
        let radius = (0.2 + 0.26 * age_s.powf(0.9)) * (0.8 + 0.5 * chance(seed, 3));
        let drift = source.wind * 0.7 * age_s * age_s / (age_s + 3.0) + Vec3::Y * 1.25 * age_s.powf(0.88);
        let stray = meander((seed as f64 * INTERVAL_S) as f32) * 0.07 * age_s + scatter(seed) * 0.45 * (radius - 0.1);
        Puff {
            seed,
            age_s,
            centre: source.effect.position + drift + stray,
            radius,
            colour: source.colour.lerp(Vec3::splat(0.4), 0.35 * life) * (0.85 + 0.3 * chance(seed, 4)),
            opacity: 0.9 * ramp(0.0, 0.3, age_s) * (1.0 - life).powf(1.4) / (1.0 + 0.2 * age_s),
            ..Puff::default()
        }
    })
}

/// It leaves the can as a jet, and being cool then rolls along with the wind.
pub(super) fn marker(source: &Source) -> impl Iterator<Item = Puff> {
    const INTERVAL_S: f64 = 0.08;
    source.born_every(INTERVAL_S, 10.0).map(|(seed, age_s, life)| {
        let radius = (0.12 + 0.55 * age_s.powf(0.7)) * (0.75 + 0.5 * chance(seed, 3));
        let height = 0.15 + 1.1 * (1.0 - (-1.8 * age_s).exp()) + (0.15 + 0.4 * chance(seed, 5)) * age_s;
        let drift = source.wind * age_s * age_s / (age_s + 0.8) + Vec3::Y * height;
        let stray = meander((seed as f64 * INTERVAL_S) as f32) * 0.1 * age_s + scatter(seed) * 0.5 * (radius - 0.1);
        Puff {
            seed,
            age_s,
            centre: source.effect.position + drift + stray,
            radius,
            colour: source.colour.lerp(Vec3::splat(0.6), 0.04 + 0.2 * life) * (0.8 + 0.3 * chance(seed, 4)),
            opacity: 0.95 * ramp(0.0, 0.08, age_s) * (1.0 - life).powf(1.3) / (1.0 + 0.12 * age_s),
            ..Puff::default()
        }
    })
}

/// Near a rotor, smoke is flung outwards along the ground, curls up at the edge of the wash, and thins.
pub(super) fn torn(puff: Puff, downwash: Vec4) -> Puff {
    let away = (puff.centre - downwash.truncate()).with_y(0.0);
    let caught = downwash.w * ramp(30.0, 8.0, away.length()) * (1.0 - (-0.6 * puff.age_s).exp());
    let along = (away.normalize_or_zero() + 0.55 * outwards(puff.seed)).normalize_or_zero();
    let curl = 6.0 * chance(puff.seed, 6) * ramp(1.5, 6.0, puff.age_s) - 0.6 * puff.centre.y;
    Puff {
        centre: puff.centre + (along * 13.0 + Vec3::Y * curl) * caught,
        radius: puff.radius * (1.0 + 0.9 * caught),
        opacity: puff.opacity * (1.0 - 0.55 * caught),
        ..puff
    }
}

/// A ring that races out along the ground, slows, and rolls up.
pub(super) fn dust(source: &Source) -> impl Iterator<Item = Puff> {
    let (middle, strength) = (source.effect.position.with_y(0.0), source.wash());
    source.born_every(0.025, 3.2).map(move |(seed, age_s, life)| {
        let out = 4.0 + (9.0 + 8.0 * chance(seed, 3)) * (1.0 - (1.0 - life).powi(2));
        let radius = (0.7 + 2.8 * life) * (0.7 + 0.6 * chance(seed, 4));
        let height = 0.3 * radius + 3.5 * life * life * chance(seed, 5).powi(2);
        Puff {
            seed,
            age_s: 3.0 * age_s,
            centre: middle + outwards(seed) * out + source.wind * age_s * life + Vec3::Y * height,
            radius,
            colour: source.colour * (0.9 + 0.25 * chance(seed, 6)),
            opacity: 0.42 * strength * ramp(0.0, 0.15, life) * (1.0 - life),
            ..Puff::default()
        }
    })
}
