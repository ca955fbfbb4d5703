//! Smoke and blasts, as soft balls whose places follow from the time alone.

use glam::{Quat, Vec3, vec3};
use protocol::{Colour, Effect, EffectKind, Time};

use crate::scene::Instance;

pub(crate) struct Puff {
    pub centre: Vec3,
    pub radius: f32,
    colour: [u8; 4],
}

impl Puff {
    fn new(centre: Vec3, radius: f32, Colour(rgb): Colour, brightness: f32, opacity: f32) -> Self {
        let [r, g, b] = rgb.map(|channel| (f32::from(channel) * brightness) as u8);
        Self { centre, radius, colour: [r, g, b, (opacity * 255.0) as u8] }
    }

    /// It faces the eye, not the screen, so that neighbouring views agree at their seam.
    pub fn facing(&self, eye: Vec3) -> Instance {
        let turn = Quat::from_rotation_arc(Vec3::Z, (eye - self.centre).normalize_or(Vec3::Z));
        let axes = Vec3::AXES.map(|axis| turn * axis * 2.0 * self.radius);
        Instance { axes, centre: self.centre, colour: self.colour, taper: 1.0 }
    }
}

pub(crate) fn puffs(effect: &Effect, t: Time) -> Vec<Puff> {
    if t < effect.started {
        return Vec::new();
    }
    let age_s = (t - effect.started).seconds();
    match effect.kind {
        EffectKind::Smoke | EffectKind::Marker | EffectKind::Downwash => smoke(effect, age_s),
        EffectKind::Blast => blast(effect, age_s as f32),
    }
}

fn smoke(effect: &Effect, age_s: f64) -> Vec<Puff> {
    const INTERVAL_S: f64 = 0.3;
    const COUNT: u64 = 40;
    let newest = (age_s / INTERVAL_S) as u64;
    let puff = |n: u64| {
        let life = ((age_s / INTERVAL_S - n as f64) / COUNT as f64) as f32;
        let radius = 0.45 + 3.2 * life;
        let drift = vec3(3.5 * life * life, 0.2 + 13.0 * life.powf(1.2), 0.0);
        let centre = effect.position + drift + scatter(n) * radius * 0.4;
        let opacity = 0.85 * (life * 40.0).min(1.0) * (1.0 - life).powf(1.3);
        Puff::new(centre, radius, effect.colour, 0.95 + 0.15 * scatter(n).z, opacity)
    };
    (newest.saturating_sub(COUNT - 1)..=newest).map(puff).collect()
}

fn blast(effect: &Effect, age_s: f32) -> Vec<Puff> {
    const DUST_S: f32 = 5.0;
    const FLASH_S: f32 = 0.5;
    let spread = 1.0 - (-3.0 * age_s).exp();
    let mut puffs = Vec::new();
    if age_s < DUST_S {
        let opacity = 0.9 * (age_s / FLASH_S).min(1.0) * (1.0 - (age_s / DUST_S).powi(2)).powi(2);
        puffs.extend((0..18).map(|n| {
            let out = scatter(n) * vec3(3.5, 3.0, 3.5) + Vec3::Y * 3.5;
            let centre = effect.position + out * spread + Vec3::Y * 0.7 * age_s;
            Puff::new(centre, 1.0 + 2.0 * spread + 0.4 * age_s, effect.colour, 0.9 + 0.25 * scatter(n).y, opacity)
        }));
    }
    if age_s < FLASH_S {
        let opacity = 1.0 - (age_s / FLASH_S).powi(2);
        puffs.extend((0..6).map(|n| {
            let centre = effect.position + (scatter(n) * 2.5 + Vec3::Y * 3.0) * (0.3 + spread);
            Puff::new(centre, 2.0 + 3.0 * spread, Colour([255, 170 + 14 * n as u8, 60 + 24 * n as u8]), 1.0, opacity)
        }));
    }
    puffs
}

/// Points spread evenly from −1 to 1 on each axis, by steps of irrational length.
fn scatter(n: u64) -> Vec3 {
    [0.819_172_5, 0.671_043_6, 0.549_700_5].map(|step: f64| ((0.5 + n as f64 * step).fract() * 2.0 - 1.0) as f32).into()
}
