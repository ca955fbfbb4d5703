//! A room of ideal projectors. It reads the venue's text itself, and shares no geometry with the product.

use glam::{DVec2, DVec3};
use render::Image;
use toml::{Table, Value};

pub struct Room {
    pub eye: DVec3,
    pub projectors: Vec<Projector>,
    venue: Table,
    signals: Image,
}

pub struct Projector {
    pub position: DVec3,
    pub azimuth_deg: f64,
    pub black: f64,
    elevation_deg: f64,
    size: DVec2,
    throw_ratio: f64,
    shift: DVec2,
    gamma: f64,
    is_rear: bool,
    first_column: f64,
}

fn number(value: &Value) -> f64 {
    value.as_float().unwrap_or_else(|| value.as_integer().unwrap() as f64)
}

fn triple(value: &Value) -> DVec3 {
    DVec3::new(number(&value[0]), number(&value[1]), number(&value[2]))
}

pub fn direction(azimuth_deg: f64, elevation_deg: f64) -> DVec3 {
    let (azimuth, elevation) = (azimuth_deg.to_radians(), elevation_deg.to_radians());
    DVec3::new(-azimuth.sin() * elevation.cos(), elevation.sin(), -azimuth.cos() * elevation.cos())
}

pub fn redness(light: DVec3) -> f64 {
    if light.x > 2.0 * light.y + 0.003 { 1.0 } else { 0.0 }
}

impl Projector {
    /// Even if it is outside the frame.
    pub fn pixel_towards(&self, point: DVec3) -> DVec2 {
        let (ahead, right) = (direction(self.azimuth_deg, self.elevation_deg), direction(self.azimuth_deg - 90.0, 0.0));
        let throw = point - self.position;
        let picture = self.size / self.size.x * throw.dot(ahead).max(1e-9) / self.throw_ratio;
        let off_middle = DVec2::new(throw.dot(right), throw.dot(right.cross(ahead))) / picture - self.shift;
        DVec2::new(0.5 + off_middle.x, 0.5 - off_middle.y) * self.size
    }

    pub fn reaches(&self, point: DVec3, normal: DVec3) -> bool {
        let pixel = self.pixel_towards(point);
        ((self.position - point).dot(normal) < 0.0) == self.is_rear
            && pixel.min_element() >= 0.0
            && pixel.cmplt(self.size).all()
    }
}

impl Room {
    pub fn new(text: &str, signals: Image) -> Self {
        let (venue, mut columns): (Table, _) = (text.parse().unwrap(), 0.0);
        let projector = |keys: &Value| {
            let read = |key: &str| keys.get(key).map_or(0.0, number);
            columns += read("width");
            Projector {
                position: triple(&keys["position"]),
                azimuth_deg: read("azimuth-deg"),
                elevation_deg: read("elevation-deg"),
                size: DVec2::new(read("width"), read("height")),
                throw_ratio: read("throw-ratio"),
                shift: keys
                    .get("lens-shift")
                    .map_or(DVec2::ZERO, |shift| DVec2::new(number(&shift[0]), number(&shift[1]))),
                gamma: read("gamma"),
                black: read("black-level"),
                is_rear: keys.get("rear").is_some(),
                first_column: columns - read("width"),
            }
        };
        let projectors = venue["projector"].as_array().unwrap().iter().map(projector).collect();
        Self { eye: triple(&venue["eye"]["position"]), projectors, venue, signals }
    }

    /// Where a look from the eye meets the screen, and the normal there.
    pub fn screen_towards(&self, along: DVec3) -> Option<(DVec3, DVec3)> {
        if let Some(cylinder) = self.venue.get("cylinder").map(|cylinders| &cylinders[0]) {
            let (from, level, radius) = (self.eye.with_y(0.0), along.with_y(0.0), number(&cylinder["radius"]));
            let (a, b, c) = (level.length_squared(), from.dot(level), from.length_squared() - radius * radius);
            let point = self.eye + along * ((b * b - a * c).sqrt() - b) / a;
            let is_on = (0.0..=number(&cylinder["height"])).contains(&point.y)
                && point.x.atan2(-point.z).to_degrees().abs() <= number(&cylinder["arc-deg"]) / 2.0;
            return is_on.then_some((point, -point.with_y(0.0) / radius));
        }
        self.venue["wall"].as_array().unwrap().iter().find_map(|wall| {
            let (middle, normal) = (triple(&wall["position"]), -direction(number(&wall["azimuth-deg"]), 0.0));
            let off = self.eye + along * (middle - self.eye).dot(normal) / along.dot(normal) - middle;
            let is_on = off.y.abs() <= number(&wall["height"]) / 2.0
                && off.with_y(0.0).length() <= number(&wall["width"]) / 2.0;
            (is_on && along.dot(normal) < 0.0).then_some((middle + off, normal))
        })
    }

    /// What one projector sends towards a point, as a share of its white.
    pub fn sent(&self, projector: &Projector, point: DVec3) -> DVec3 {
        let at = (projector.pixel_towards(point) - 0.5).clamp(DVec2::ZERO, projector.size - 1.001);
        let light = |x: f64, y: f64| {
            let signal = self.signals.pixel((projector.first_column + at.x + x) as u32, (at.y + y) as u32);
            DVec3::from_array([0, 1, 2].map(|channel| (f64::from(signal[channel]) / 255.0).powf(projector.gamma)))
        };
        let row = |y: f64| light(0.0, y).lerp(light(1.0, y), at.x.fract());
        projector.black + (1.0 - projector.black) * row(0.0).lerp(row(1.0), at.y.fract())
    }

    pub fn light_towards(&self, along: DVec3) -> DVec3 {
        let Some((point, normal)) = self.screen_towards(along) else { return DVec3::ZERO };
        let lighting = self.projectors.iter().filter(|projector| projector.reaches(point, normal));
        lighting.map(|projector| self.sent(projector, point)).sum()
    }

    /// How many degrees the middle of the red near a direction is from it.
    pub fn marker_error_deg(&self, along: DVec3) -> f64 {
        let (across, up) = along.normalize().any_orthonormal_pair();
        let steps = || (-50..=50).map(|step| (f64::from(step) * 0.04).to_radians());
        let looks = steps().flat_map(|x| steps().map(move |y| along.normalize() + across * x + up * y));
        let middle: DVec3 = looks.map(|look| look * redness(self.light_towards(look))).sum();
        assert!(middle.length() > 20.0, "no marker towards {along}");
        middle.angle_between(along).to_degrees()
    }

    /// What the trainee sees, at six pixels to the degree.
    pub fn stitched(&self, across_deg: u32, [top_deg, bottom_deg]: [f64; 2]) -> Image {
        let (width, height) = (6 * across_deg, (6.0 * (top_deg - bottom_deg)) as u32);
        let pixel = |index: u32| {
            let (x, y) = (f64::from(index % width), f64::from(index / width));
            let light = self.light_towards(direction(f64::from(across_deg) / 2.0 - x / 6.0, top_deg - y / 6.0));
            (light.powf(1.0 / 2.2) * 255.0).round().extend(255.0).to_array().map(|level| level as u8)
        };
        Image { width, height, pixels: (0..width * height).map(pixel).collect() }
    }
}
