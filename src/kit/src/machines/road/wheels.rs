use glam::{Vec3, vec3};
use stage::machine::Chassis;
use stage::model::Movement;

use crate::machines::bodywork::{Bodywork, Coat, DUST};
use crate::machines::shapes::{bar, outline, ring_of, slab};
use crate::shaping::{Assembly, Mesh, lathe, ramp};
use crate::texture::srgb;

const SIDES: usize = 24;

pub struct Wheel {
    pub width: f32,
    /// As a share of the tyre's radius.
    pub rim: f32,
    /// In sRGB.
    pub colour: Vec3,
    /// The depth of the tread's blocks; 0 for a road tyre.
    pub lugs: f32,
    pub bolts: usize,
}

impl Wheel {
    pub fn fit(&self, chassis: &Chassis, coat: &Coat, assembly: &mut Assembly) {
        let (radius, [front, rear]) = (chassis.wheel_radius, chassis.axles);
        let right = self.lying(radius, coat.dirt).turned(Vec3::Z, -90.0);
        let mut fit = |mesh: Mesh, movement: Movement| {
            let mut wheel = Bodywork::default();
            wheel.matte(0xffffff, mesh);
            wheel.fit(&Coat { dirt: 0.0, impact: None, ..*coat }, movement, assembly);
        };
        for side in [-1.0, 1.0] {
            let (mesh, centre) =
                (right.clone().scaled(vec3(side, 1.0, 1.0)), vec3(side * chassis.track / 2.0, radius, front));
            let shift = coat.impact.map_or(Vec3::ZERO, |impact| impact.shift(centre)).with_y(0.0);
            match coat.impact.filter(|impact| impact.corner.x * side > 0.0 && impact.damage > 0.5) {
                Some(impact) => {
                    let skewed =
                        mesh.turned(Vec3::Z, 12.0 * side * impact.damage).turned(Vec3::Y, -27.0 * side * impact.damage);
                    fit(skewed.at(centre + shift), Movement::Fixed);
                }
                None => fit(mesh.at(centre + shift), Movement::Wheel { centre: centre + shift, radius, steers: true }),
            }
        }
        let centre = vec3(0.0, radius, rear);
        fit(right.at(centre.with_x(chassis.track / 2.0)).paired(), Movement::Wheel { centre, radius, steers: false });
    }

    /// About the origin, with its outer face up.
    fn lying(&self, radius: f32, dirt: f32) -> Mesh {
        let (half, rim, crown) = (self.width / 2.0, radius * self.rim, radius - self.lugs);
        let wall = (rim + crown) / 2.0;
        let casing =
            [[0.0, -0.8], [wall, -1.0], [crown - 0.025, -0.92], [crown - 0.005, -0.75], [crown, -0.5], [crown, 0.5]];
        let face = [[crown - 0.005, 0.75], [crown - 0.025, 0.92], [wall, 1.02], [rim + 0.02, 0.92], [rim, 0.8]];
        let profile: Vec<[f32; 2]> = casing.into_iter().chain(face).map(|[out, up]| [out, up * half]).collect();
        let worn = |at: Vec3| DUST * 0.75 * dirt * (0.22 + 0.4 * ramp(wall, radius, at.with_y(0.0).length()));
        let tyre = lathe(&outline(&profile), SIDES).with(self.tread(radius)).shaded(|at| srgb(0x1c1c1c) + worn(at));
        let dish = [[1.03, 0.8], [1.0, 0.9], [0.93, 0.88], [0.86, 0.5], [0.72, 0.46], [0.5, 0.66], [0.3, 0.68]];
        let dish = dish.into_iter().chain([[0.27, 0.92], [0.0, 0.96]]).map(|[out, up]| [out * rim, up * half]);
        let disc = lathe(&outline(&dish.collect::<Vec<_>>()), SIDES)
            .shaded(|at| self.colour.lerp(DUST, 0.3 * dirt) * (0.55 + 0.45 * ramp(0.4, 0.8, at.y / half)));
        let stud =
            |out: f32, top: f32, radius: f32| bar([out * rim, 0.4 * half, 0.0], [out * rim, top * half, 0.0], radius);
        let bolts = ring_of(&stud(0.41, 0.82, 0.012), self.bolts, Vec3::Y).shaded(|_| self.colour * 0.6);
        let holes = ring_of(&stud(0.7, 0.56, rim * 0.085), self.bolts.max(8), Vec3::Y).tinted([22; 3]);
        [tyre, disc, bolts, holes].into_iter().collect()
    }

    fn tread(&self, radius: f32) -> Mesh {
        const LUGS: usize = 24;
        if self.lugs == 0.0 {
            return Mesh::default();
        }
        let (half, pitch) = (self.width / 2.0, radius * std::f32::consts::TAU / LUGS as f32);
        let lug = slab([radius - self.lugs - 0.04, 0.08 * half, -0.3 * pitch], [radius, 0.97 * half, 0.3 * pitch]);
        let lug = lug.each(|vertex| {
            let out = vertex.position.y / half;
            vertex.position += vec3(-0.012 * out, 0.0, 0.3 * pitch * out);
        });
        let other = lug.clone().scaled(vec3(1.0, -1.0, 1.0)).turned(Vec3::Y, 180.0 / LUGS as f32);
        ring_of(&lug.with(other), LUGS, Vec3::Y)
    }
}
