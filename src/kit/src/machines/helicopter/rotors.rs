use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec3, vec3};
use stage::model::{Cover, Material, Movement};

use super::wing;
use crate::machines::bodywork::{Bodywork, Coat};
use crate::machines::shapes::{bar, block, ring_of, spun};
use crate::shaping::{Assembly, Mesh, Surface, grid, ramp};

const MAIN_RADIUS: f32 = 8.18;
const TAIL_RADIUS: f32 = 1.68;
const BLADE: u32 = 0x222422;
/// The rise of a blade for each metre of its length.
const CONING: f32 = 0.035;

static BLUR: LazyLock<Surface> = LazyLock::new(|| {
    Surface::new(Material { colour: Vec3::splat(0.02), cover: Cover::Clear, thin: true, ..Material::default() }, 1.0)
});

pub fn fit(coat: &Coat, assembly: &mut Assembly) {
    let ribs =
        [[0.75, -0.08, 0.1, 0.1], [1.45, -0.15, 0.38, 0.06], [7.6, -0.15, 0.38, 0.045], [MAIN_RADIUS, 0.08, 0.5, 0.02]];
    let blade = wing(&ribs).each(|vertex| vertex.position.y += CONING * vertex.position.x);
    let root = bar([0.15, 0.0, 0.0], [0.85, 0.03, 0.0], 0.1).with(bar([0.35, -0.5, -0.2], [0.45, 0.0, -0.22], 0.022));
    let absorber = block([0.0, 0.17, -0.05], [0.5, 0.22, 0.05]).with(bar([0.48, 0.13, 0.0], [0.48, 0.26, 0.0], 0.08));
    let mast =
        [[0.42, -0.6], [0.42, -0.48], [0.13, -0.45], [0.13, -0.12], [0.3, -0.1], [0.3, 0.1], [0.15, 0.27], [0.0, 0.3]];
    let arms = ring_of(&blade.with(root).with(absorber.turned(Vec3::Y, 45.0)), 4, Vec3::Y);
    let main = arms.with(spun([0.0; 3], Vec3::Y, &mast));
    spin(main, MAIN_RADIUS, (vec3(0.0, 3.45, 0.0), vec3(0.0, 1.0, -0.052), 4.3), coat, assembly);
    let blade = wing(&[[0.1, -0.05, 0.05, 0.05], [0.45, -0.08, 0.17, 0.04], [TAIL_RADIUS, -0.08, 0.17, 0.02]]);
    let hub = spun([0.0; 3], Vec3::Y, &[[0.17, -0.4], [0.08, -0.1], [0.16, -0.04], [0.16, 0.05], [0.0, 0.16]]);
    // It is canted by 20°, so that it lifts as well.
    let canted = (vec3(0.45, 3.55, 9.9), vec3(0.94, 0.342, 0.0), 19.8);
    spin(ring_of(&blade, 4, Vec3::Y).with(hub), TAIL_RADIUS, canted, coat, assembly);
}

/// The rotor is made about Y, and is given its centre, axis and turns a second.
fn spin(rotor: Mesh, radius: f32, (centre, axis, hz): (Vec3, Vec3, f32), coat: &Coat, assembly: &mut Assembly) {
    let mut blades = Bodywork::default();
    blades.matte(BLADE, rotor.aimed(axis).at(centre));
    blades.fit(coat, Movement::Spin { centre, axis: axis.normalize(), hz }, assembly);
    // Behind each blade trails a smear, which fades to a faint disc.
    let smear = grid(10, 6, |behind, out| {
        let (reach, (sin, cos)) = (radius * (0.12 + 0.88 * out), (behind * TAU / 4.0).sin_cos());
        vec3(reach * cos, CONING * reach, reach * sin)
    });
    let smear = smear.each(|vertex| {
        let behind = vertex.position.z.atan2(vertex.position.x) * 4.0 / TAU;
        let out = vertex.position.length() / radius;
        vertex.colour[3] = ((18.0 + 75.0 * ramp(0.6, 0.0, behind)) * (1.15 - 0.5 * out)) as u8;
    });
    assembly.add(&BLUR, ring_of(&smear, 4, Vec3::Y).aimed(axis).at(centre));
}
