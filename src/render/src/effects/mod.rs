//! Smoke, dust and blasts, as soft puffs whose places follow from the time alone. So a review can seek anywhere.

mod blast;
mod plumes;

use std::f32::consts::TAU;

use glam::{Vec3, Vec4, vec3};
use protocol::{Effect, EffectKind, Snapshot, Time};
use stage::maths::ramp;

use crate::chance::chance;
use crate::colour::linear;
use crate::sight::Sight;
use crate::sprite::{Sprite, facing};

/// Once its source gives out, an effect is gone in this many seconds.
const CLEARING_S: f32 = 5.0;
/// A rotor raises no dust from higher than this.
const WASH_HEIGHT: f32 = 30.0;

#[derive(Clone, Copy, Default)]
struct Puff {
    seed: u64,
    age_s: f32,
    centre: Vec3,
    radius: f32,
    /// Linear.
    colour: Vec3,
    opacity: f32,
    /// From 0 to 1, which is a yellow flame.
    heat: f32,
    /// From 0 to 1, which is a solid lump.
    hardness: f32,
}

/// What one effect's puffs are made from.
struct Source<'a> {
    effect: &'a Effect,
    age_s: f64,
    /// Linear.
    colour: Vec3,
    wind: Vec3,
    /// One puff in this many is drawn, and is so much the denser.
    thinning: u64,
}

impl Source<'_> {
    /// The seed and age of each puff that is in the air, with its share of its life.
    fn born_every(&self, interval_s: f64, life_s: f32) -> impl Iterator<Item = (u64, f32, f32)> {
        let until_s = self.effect.stopped.map_or(self.age_s, |stopped| (stopped - self.effect.started).seconds());
        // What burns from the start has been burning for ever.
        let is_old = self.effect.kind == EffectKind::Smoke && self.effect.started == Time::ZERO;
        let head_start_s = if is_old { f64::from(life_s) } else { 0.0 };
        let (age_s, until_s) = (self.age_s + head_start_s, until_s.min(self.age_s) + head_start_s);
        let oldest = ((age_s - f64::from(life_s)).max(0.0) / interval_s).ceil() as u64;
        let numbers = (oldest..=(until_s / interval_s) as u64).filter(|number| number % self.thinning == 0);
        numbers.map(move |number| {
            let own_age_s = (age_s - number as f64 * interval_s).max(0.0) as f32;
            (number, own_age_s, (own_age_s / life_s).min(1.0))
        })
    }

    /// From 1 while it runs to 0 when it has cleared.
    fn presence(&self) -> f32 {
        let since = |stopped: Time| self.age_s - (stopped - self.effect.started).seconds();
        self.effect.stopped.map_or(1.0, |stopped| ramp(CLEARING_S, 1.0, since(stopped) as f32))
    }

    /// How hard a rotor blows on the ground.
    fn wash(&self) -> f32 {
        ramp(WASH_HEIGHT, 4.0, self.effect.position.y) * ramp(0.0, 2.5, self.age_s as f32) * self.presence()
    }
}

/// From −1 to 1 on each axis.
fn scatter(seed: u64) -> Vec3 {
    vec3(chance(seed, 0), chance(seed, 1), chance(seed, 2)) * 2.0 - 1.0
}

/// Level, and spread evenly round the compass by golden angles.
fn outwards(seed: u64) -> Vec3 {
    let (sin, cos) = ((seed as f64 * 0.381_966).fract() as f32 * TAU).sin_cos();
    vec3(cos, 0.0, sin)
}

/// All that a snapshot's effects add to a frame.
#[derive(Default)]
pub(crate) struct Effects {
    /// The furthest first.
    pub puffs: Vec<Sprite>,
    /// Soft patches on the ground, for their shadows.
    pub shadows: Vec<Sprite>,
    /// A place and a strength, as is the next.
    pub downwash: Vec4,
    pub flash: Vec4,
}

impl Effects {
    pub fn new(snapshot: &Snapshot, wind: Vec3, (sight, sun): (&Sight, Vec3), thinning: u64) -> Self {
        let begun = snapshot.effects.iter().filter(|effect| effect.started <= snapshot.t);
        let source = |effect| {
            let &Effect { started, colour, .. } = effect;
            Source { effect, age_s: (snapshot.t - started).seconds(), colour: linear(colour), wind, thinning }
        };
        let sources: Vec<_> = begun.map(source).collect();
        let mut effects = Self::default();
        for source in &sources {
            let position = source.effect.position;
            match source.effect.kind {
                EffectKind::Downwash if source.wash() > effects.downwash.w => {
                    effects.downwash = position.with_y(0.0).extend(source.wash());
                }
                EffectKind::Blast if blast::flash(source) > effects.flash.w => {
                    effects.flash = (position + 3.0 * Vec3::Y).extend(blast::flash(source));
                }
                _ => {}
            }
        }
        for source in &sources {
            let puffs: Vec<_> = match source.effect.kind {
                EffectKind::Smoke => plumes::smoke(source).map(|puff| plumes::torn(puff, effects.downwash)).collect(),
                EffectKind::Marker => plumes::marker(source).map(|puff| plumes::torn(puff, effects.downwash)).collect(),
                EffectKind::Downwash => plumes::dust(source).collect(),
                EffectKind::Blast => blast::blast(source),
            };
            let presence = source.presence();
            for puff in puffs {
                effects.add(Puff { opacity: puff.opacity * presence, ..puff }, (sight, sun), thinning);
            }
        }
        let range = |sprite: &Sprite| sprite.centre.truncate().distance_squared(sight.head);
        effects.puffs.sort_by(|a, b| range(b).total_cmp(&range(a)));
        effects
    }

    fn add(&mut self, puff: Puff, (sight, sun): (&Sight, Vec3), thinning: u64) {
        const SHADOW_EVERY: u64 = 6;
        let Puff { seed, age_s, centre, radius, .. } = puff;
        let ground = centre - sun * centre.y / sun.y;
        if seed % SHADOW_EVERY == 0 && puff.hardness == 0.0 && thinning == 1 && sight.sees(ground.extend(1.4 * radius))
        {
            self.shadows.push(Sprite::patch(ground, 1.4 * radius, Vec4::W * 0.45 * puff.opacity));
        }
        // One that is on top of the head would be seen to be flat.
        let opacity =
            (1.0 - (1.0 - puff.opacity).powi(thinning as i32)) * ramp(0.5, 1.6, centre.distance(sight.head) / radius);
        if opacity > 0.004 && sight.sees(centre.extend(radius)) {
            let (sin, cos) = (TAU * chance(seed, 8) + (chance(seed, 9) - 0.5) * 1.6 * (1.0 + age_s).ln()).sin_cos();
            let [right, up] = facing(centre, sight.head).map(|axis| axis * radius);
            self.puffs.push(Sprite {
                centre: centre.extend(puff.heat),
                right: (right * cos + up * sin).extend(7.0 * chance(seed, 10) + 0.008 * age_s),
                up: (up * cos - right * sin).extend(puff.hardness),
                colour: puff.colour.extend(opacity),
            });
        }
    }
}
