//! From a stage's sun and weather to its sky, its light and its exposure. No device is involved.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4, vec3};
use protocol::Colour;
use stage::maths::ramp;
use stage::{Stage, Weather};

use super::atmosphere::Atmosphere;
use crate::colour::linear;

/// Across it runs the sine of half the angle round from the sun, and down it the root of the sine of the elevation.
pub(super) const SKY_SIZE: [u32; 2] = [48, 48];
/// The light on an average surface at midday, before and after exposure.
const DAY: f32 = 0.7;
const EXPOSED_DAY: f32 = 1.36;
/// The sky is brighter than its model, as it is in a photograph whose shadows have been lifted.
const SKY_GAIN: f32 = 1.45;
/// Less of that gain reaches the ground, or shadows would be weak.
const SKYLIGHT: f32 = 0.88;
const MOONLIGHT: Vec3 = vec3(0.6e-4, 0.8e-4, 1.15e-4);
const NIGHT_SKY: Vec3 = vec3(0.8e-5, 1.3e-5, 2.8e-5);

/// As `Daylight` in `frame.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Daylight {
    pub sun: Vec3,
    glow: f32,
    sunlight: Vec3,
    cloud_cover: f32,
    ambient: [Vec4; 6],
    horizon: [Vec4; 3],
    extinction: Vec3,
    stars: f32,
    plain_sky: Vec4,
    cloud_light: Vec4,
    cloud_shade: Vec4,
    bearing: Vec2,
    disc: f32,
    padding: f32,
}

/// All that daylight follows from.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Day {
    sun: Vec3,
    weather: Weather,
    ground: Colour,
    sky: Option<Colour>,
}

impl Day {
    pub fn of(stage: &Stage) -> Self {
        Self { sun: stage.sun.normalize_or(Vec3::Y), weather: stage.weather, ground: stage.ground, sky: stage.sky }
    }

    /// With the map of the cloudless sky, row by row.
    pub fn light(&self) -> (Daylight, Vec<Vec3>) {
        // Koschmieder's law.
        let (extinction, cover) = (3.912 / self.weather.visibility.max(10.0), self.weather.clouds.clamp(0.0, 1.0));
        let air = Atmosphere { haze: (extinction * 1000.0).min(2.0), sun: self.sun };
        let level = self.sun.with_y(0.0).normalize_or(Vec3::X);
        let night = 1.0 - ramp(-0.14, -0.03, self.sun.y);
        let (sun, clear_sunlight) = if night > 0.0 {
            ((Vec3::Y * 0.8 - level).normalize(), MOONLIGHT * night)
        } else {
            // It is kept above the horizon, where shadows would have no end.
            let light = warmed(air.sunlight(0.0, self.sun.y.max(0.0))) * ramp(-0.03, 0.03, self.sun.y);
            (self.sun.with_y(self.sun.y.max(0.03)).normalize(), light)
        };
        let overcast = ramp(0.55, 1.0, cover);
        let sunlight = clear_sunlight * (1.0 - 0.94 * overcast);
        let high_sunlight = air.sunlight(2.5, self.sun.y) + MOONLIGHT * night;
        let clear = |ray: Vec3| air.sky(ray) * SKY_GAIN + NIGHT_SKY * (1.0 + (1.0 - ray.y).powi(4));
        let cloud_light = high_sunlight * (0.3 + 0.5 * ramp(0.0, 0.4, self.sun.y)) * (1.0 - 0.8 * overcast);
        let cloud_shade = clear(Vec3::Y).lerp(clear(-level.with_y(-0.3).normalize()), 0.6) * (1.0 - 0.6 * overcast)
            + high_sunlight * (0.02 + 0.2 * self.sun.y.max(0.0));
        let cloud = cloud_shade + 0.3 * cloud_light;
        let sky = |ray: Vec3| clear(ray).lerp(cloud * 0.9, overcast);

        let mut ambient =
            irradiance(|ray| sky(ray).lerp(cloud, 0.3 * cover) * (SKYLIGHT + (1.0 - SKYLIGHT) * overcast));
        // The bare ground's colour is paled, since roads and walls bounce light too.
        let bounce = linear(self.ground).lerp(vec3(0.24, 0.21, 0.17), 0.6) * (0.85 * sunlight * sun.y + ambient[2]);
        for (light, share) in ambient.iter_mut().zip([0.5, 0.5, 0.0, 1.0, 0.5, 0.5]) {
            *light += bounce * share;
        }
        // The eye adapts to the hour, but not wholly. Nothing in view has a say, so all views agree.
        let brightness = luminance(sunlight) * (0.35 + 0.5 * sun.y) + luminance(ambient[2]);
        let dimness = (brightness / DAY).powf(0.24);
        let exposure = EXPOSED_DAY * dimness / brightness;

        let ray_at = |u: f32, v: f32| {
            let (round, sine) = (2.0 * u.asin(), v * v);
            (level * round.cos() + level.cross(Vec3::Y) * round.sin()) * (1.0 - sine * sine).sqrt() + Vec3::Y * sine
        };
        let plain = self.sky.map(|colour| undisplayed(linear(colour)));
        let shown = |u, v| plain.unwrap_or_else(|| sky(ray_at(u, v)) * exposure);
        let [width, height] = SKY_SIZE;
        let middle = |index: u32, count: u32| (index as f32 + 0.5) / count as f32;
        let map = (0..width * height).map(|i| shown(middle(i % width, width), middle(i / width, height))).collect();
        let exposed = |light: Vec3| (light * exposure).extend(0.0);
        let daylight = Daylight {
            sun,
            glow: 1.5 / dimness.sqrt(),
            sunlight: sunlight * exposure,
            cloud_cover: cover,
            ambient: ambient.map(exposed),
            horizon: [0.15, 0.5, 1.0].map(|u| shown(u, 0.2).extend(0.0)),
            // Haze scatters blue a little more than red; a fog does not.
            extinction: extinction * vec3(0.84, 1.0, 1.3).lerp(Vec3::ONE, ramp(0.0005, 0.004, extinction)),
            stars: 0.5 * night * night * (1.0 - overcast),
            plain_sky: plain.map_or(Vec4::ZERO, |colour| colour.extend(1.0)),
            cloud_light: exposed(cloud_light),
            cloud_shade: exposed(cloud_shade),
            bearing: Vec2::new(level.x, level.z),
            disc: 1.0 - overcast,
            padding: 0.0,
        };
        (daylight, map)
    }
}

/// What the sky gives to surfaces that face +X, −X, +Y, −Y, +Z and −Z.
fn irradiance(sky: impl Fn(Vec3) -> Vec3) -> [Vec3; 6] {
    const RAYS: u32 = 128;
    let mut sums = [Vec3::ZERO; 6];
    for i in 0..RAYS {
        let (sine, round) = ((i as f32 + 0.5) / RAYS as f32, i as f32 * 0.381_966 * TAU);
        let ray = (vec3(round.cos(), 0.0, round.sin()) * (1.0 - sine * sine).sqrt()).with_y(sine);
        let light = sky(ray) * 2.0 / RAYS as f32;
        for (sum, facing) in sums.iter_mut().zip([ray.x, -ray.x, ray.y, 0.0, ray.z, -ray.z]) {
            *sum += light * facing.max(0.0);
        }
    }
    sums
}

/// Dust reddens a real sun more than the model's grey haze does.
fn warmed(light: Vec3) -> Vec3 {
    let warmer = light * (light / light.max_element().max(1e-20)).powf(0.3);
    warmer * luminance(light) / luminance(warmer).max(1e-20)
}

fn luminance(light: Vec3) -> f32 {
    light.dot(vec3(0.2126, 0.7152, 0.0722))
}

/// The inverse of `displayed` in `frame.wgsl`.
fn undisplayed(colour: Vec3) -> Vec3 {
    (0.56 * colour / (1.06 - colour)).powf(0.8)
}
