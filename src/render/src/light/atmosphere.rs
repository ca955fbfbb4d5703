//! Sunlight scattered by air and haze, for a sun that gives 1 above them. Lengths are in kilometres.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

const EARTH_RADIUS: f32 = 6360.0;
/// Scattering at sea level, and the height over which it falls by a factor of e (Bruneton and Neyret).
const AIR: Vec3 = vec3(5.8e-3, 13.5e-3, 33.1e-3);
const AIR_HEIGHT: f32 = 8.0;
/// Ozone is taken to lie as the air does. It keeps the twilight blue.
const OZONE: Vec3 = vec3(1.2e-3, 3.5e-3, 0.16e-3);
const HAZE_HEIGHT: f32 = 0.16;
/// Light that has been scattered more than once is taken to come from all sides, with this phase.
const RESCATTERED: f32 = 0.06;

pub(super) struct Atmosphere {
    /// Scattering at the ground.
    pub haze: f32,
    pub sun: Vec3,
}

impl Atmosphere {
    /// What is left of the sun at a height, given the sine of its elevation there.
    pub fn sunlight(&self, height: f32, sine: f32) -> Vec3 {
        let depth = (AIR + OZONE) * column(AIR_HEIGHT, height, sine) + self.haze * column(HAZE_HEIGHT, height, sine);
        (-depth).exp()
    }

    /// The sky's light, as a multiple of that of a white card which faces the undimmed sun.
    pub fn sky(&self, ray: Vec3) -> Vec3 {
        const STEPS: u32 = 20;
        const TOP: f32 = 40.0;
        let rise = EARTH_RADIUS * ray.y;
        let length = (rise * rise + TOP * (2.0 * EARTH_RADIUS + TOP)).sqrt() - rise;
        let cosine = ray.dot(self.sun);
        let air_phase = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
        let haze_phase = 0.6 * henyey_greenstein(0.7, cosine) + 0.4 / (4.0 * PI);
        let (mut light, mut clarity) = (Vec3::ZERO, Vec3::ONE);
        for step in 0..STEPS {
            let [near, far] = [step, step + 1].map(|edge| length * (edge as f32 / STEPS as f32).powi(3));
            let place = Vec3::Y * EARTH_RADIUS + ray * near.midpoint(far);
            let height = (place.length() - EARTH_RADIUS).max(0.0);
            let sine = place.normalize().dot(self.sun);
            let (air, haze) = ((-height / AIR_HEIGHT).exp(), self.haze * (-height / HAZE_HEIGHT).exp());
            // After sunset, the air higher up is still lit.
            let glow = self.sunlight(height + 12.0, sine + 0.05) * RESCATTERED * (0.12 + 1.5 * sine.max(0.0)).min(1.0);
            let scattered = self.sunlight(height, sine) * (AIR * air * air_phase + haze * haze_phase)
                + glow * (AIR * air + haze * vec3(0.8, 1.0, 1.35));
            let extinction = (AIR + OZONE) * air + haze;
            let through = (-extinction * (far - near)).exp();
            light += clarity * scattered * (1.0 - through) / extinction;
            clarity *= through;
        }
        light * PI
    }
}

fn henyey_greenstein(g: f32, cosine: f32) -> f32 {
    (1.0 - g * g) / (4.0 * PI * (1.0 + g * g - 2.0 * g * cosine).powf(1.5))
}

/// The length at the ground's density that a ray to space is worth, by Schüler's fit to the Chapman function.
fn column(scale: f32, height: f32, sine: f32) -> f32 {
    let (ground, above) = (EARTH_RADIUS / scale, height / scale);
    let level = (PI / 2.0 * (ground + above)).sqrt();
    let upward = level / ((level - 1.0) * sine.abs() + 1.0) * (-above).exp();
    let lowest = (1.0 - sine * sine).max(0.0).sqrt() * (ground + above);
    let downward = || 2.0 * (PI / 2.0 * lowest).sqrt().max(1.0) * (ground - lowest).min(30.0).exp() - upward;
    scale * if sine >= 0.0 { upward } else { downward() }
}
