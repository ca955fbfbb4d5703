//! Road vehicles, and the fittings that they share.

mod ground;
mod hatchback;
mod truck;
mod utility;
mod utility_fittings;
mod van;
mod wheels;

use glam::{Vec2, Vec3, vec3};
pub use hatchback::hatchback;
use stage::machine::{Chassis, Vehicle};
use stage::model::{Model, Movement};
pub use truck::truck;
pub use utility::utility_vehicle;
pub use van::van;
use wheels::Wheel;

use super::bodywork::{BLACK, Bodywork, Coat, Impact, Opening, STEEL, View, WHITE};
use super::shapes::{Point, bar, block, cushion, hoop, pipe, slab, spun};
use crate::shaping::{Assembly, Mesh, polygon, tube};

const UNDERSIDE: u32 = 0x171614;
const LENS: u32 = 0xc4c8c6;

/// A bowl with a bulb in it, looking forwards. It is shallow, but is shaded as if it were deep.
fn reflector(at: Point, radius: f32) -> Mesh {
    let bowl = [[1.0, 0.0], [1.0, 0.2], [0.7, 0.14], [0.3, 0.1], [0.2, 0.25], [0.0, 0.3]]
        .map(|point| point.map(|it| it * radius));
    spun(at, Vec3::NEG_Z, &bowl).each(|vertex| {
        vertex.normal = ((Vec3::from(at) - vertex.position).with_z(0.0) * 0.7 / radius + Vec3::NEG_Z).normalize();
    })
}

fn complete(body: Bodywork, vehicle: &Vehicle, chassis: &Chassis, coat: Coat, wheel: &Wheel) -> Model {
    let impact = Impact::on(vehicle, chassis);
    let (camouflage, splash) = (vehicle.camouflage, chassis.wheel_radius * 1.5 + 0.3);
    let coat = Coat { camouflage, dirt: vehicle.dirt, splash, texels: 1024, impact, ..coat };
    let mut assembly = Assembly::default();
    ground::strew(&coat, &mut assembly);
    body.fit(&coat, Movement::Fixed, &mut assembly);
    wheel.fit(chassis, &coat, &mut assembly);
    assembly.finish()
}

impl Bodywork {
    /// Opens both sides of a skin, and closes a dark well behind each as far in as `inner`.
    fn wheel_arch(&mut self, skin: &mut Mesh, outline: &[Vec2], inner: f32, lip: f32) {
        for view in [View::Left, View::Right] {
            for [from, to] in (Opening { view, outline, beyond: inner }).cut(skin).rim {
                let [from_inner, to_inner] = [from, to].map(|end| end.with_x(inner.copysign(end.x)));
                let wall = polygon(&[from, to, to_inner, from_inner]);
                self.inside(UNDERSIDE, wall.clone().inside_out().with(wall));
                if lip > 0.0 && (from.x - to.x).abs() < 0.7 * from.distance(to) {
                    self.paint(tube(&[from, to], 6, false, |_| lip));
                }
            }
        }
    }

    /// Axles, and the dark mass of the engine and frame between the wheels.
    fn running_gear(&mut self, chassis: &Chassis, inner: f32, top: f32) {
        let (radius, reach) = (chassis.wheel_radius, chassis.track / 2.0);
        for z in chassis.axles {
            let length = radius * 1.25;
            self.inside(UNDERSIDE, slab([-inner, radius * 0.95, z - length * 0.7], [inner, top, z + length]));
            self.inside(UNDERSIDE, bar([-reach, radius, z], [reach, radius, z], radius * 0.14));
            self.inside(UNDERSIDE, cushion([-0.16, radius * 0.7, z - 0.16], [0.16, radius * 1.3, z + 0.16], 0.07));
        }
    }

    /// Facing forwards, with the middle of its cushion's top at the point.
    fn seat(&mut self, colour: u32, at: Point, width: f32) {
        let half = width / 2.0;
        let back = cushion([-half, 0.0, -0.05], [half, 0.58, 0.06], 0.045);
        let back = back.with(cushion([-0.11, 0.6, -0.03], [0.11, 0.75, 0.05], 0.035)).turned(Vec3::X, 11.0);
        let squab = cushion([-half, -0.13, -0.25], [half, 0.0, 0.25], 0.045);
        self.inside(colour, squab.with(back.at(vec3(0.0, -0.04, 0.26))).at(at.into()));
    }

    fn steering_wheel(&mut self, at: Point, towards_seat: Vec3) {
        let spokes = block([-0.18, -0.02, -0.022], [0.18, 0.0, 0.022]).with(bar([0.0, -0.4, 0.0], [0.0; 3], 0.035));
        self.inside(BLACK, spokes.with(hoop([0.0; 3], Vec3::Y, 0.185, 0.016)).aimed(towards_seat).at(at.into()));
    }

    /// On both sides: from a foot on the body to the middle of the glass.
    fn mirrors(&mut self, foot: Point, at: Point, [width, height]: [f32; 2]) {
        let ([x, y, z], half) = (at, vec3(width, height, 0.05) / 2.0);
        let case = cushion((-half).into(), half.into(), 0.018).at(at.into());
        self.matte(BLACK, case.with(pipe(&[foot, [x, foot[1], z - 0.02], [x, y, z - 0.02]], 0.011)).paired());
        let glass = half - vec3(0.016, 0.016, -0.002);
        self.metal(STEEL, slab((-glass).with_z(0.0).into(), glass.into()).at(at.into()).paired());
    }

    /// On both sides, looking forwards.
    fn round_headlamps(&mut self, at: Point, radius: f32) {
        self.matte(BLACK, hoop(at, Vec3::Z, radius * 1.08, radius * 0.18).paired());
        self.metal(LENS, reflector(at, radius).paired());
    }

    /// The same, in a frame of this width and height.
    fn square_headlamps(&mut self, at: Point, [width, height]: [f32; 2]) {
        let frame = block([-width / 2.0, -height / 2.0, 0.0], [width / 2.0, height / 2.0, 0.1]);
        let bowl = reflector([0.0; 3], height / 2.0).scaled(vec3(width / height, 1.0, 1.0));
        self.metal(LENS, frame.with(bowl).at(at.into()).paired());
    }

    /// It faces away from the origin.
    fn number_plate(&mut self, text: &str, [x, y, z]: Point) {
        let view = [if z < 0.0 { View::Front } else { View::Back }];
        self.paint(slab([x - 0.25, y - 0.06, z - 0.006], [x + 0.25, y + 0.06, z + 0.006]));
        self.stripe(&view, WHITE, &[[x - 0.25, y], [x + 0.25, y]], 0.12);
        self.letter(&view, BLACK, text, [x, y], [0.46, 0.095]);
    }
}
