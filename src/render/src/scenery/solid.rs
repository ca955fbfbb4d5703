//! Plain solids: a stage's parts, stand-ins for people, and what people hold.

use std::f32::consts::FRAC_PI_2;

use body::Form;
use glam::{Affine3A, Quat, Vec3, Vec4};
use protocol::{Colour, Time};
use stage::{Part, Shape};

use super::draw::{Dress, Gathering, Instance};
use super::movement::spun;
use super::shapes::{Kind, Mesh, mesh_for};
use super::store::Store;
use crate::sight::Sight;

const SMALLEST_RADIUS_PX: f32 = 0.5;

pub(super) struct Solid {
    pub kind: Kind,
    world_from_mesh: Affine3A,
    taper: f32,
    colour: Colour,
    pub ball: Vec4,
    pub highlight: f32,
}

impl Solid {
    fn new(kind: Kind, taper: f32, world_from_mesh: Affine3A, colour: Colour) -> Self {
        let sides = Vec3::from([0, 1, 2].map(|i| world_from_mesh.matrix3.col(i).length()));
        let ball = world_from_mesh.translation.extend(sides.length() / 2.0 * taper.max(1.0));
        Self { kind, world_from_mesh, taper, colour, ball, highlight: 0.0 }
    }

    pub fn of_part(part: &Part, world_from_owner: Affine3A, t: Time) -> Self {
        let (size, spin) = (part.size.abs().max(Vec3::splat(1e-3)), Quat::from_rotation_y(spun(part.spin_hz, t)));
        let placed = world_from_owner * Affine3A::from_scale_rotation_translation(size, spin, part.centre);
        let (kind, taper, placed) = match part.shape {
            Shape::Box => (Kind::Box, 1.0, placed),
            Shape::Cylinder => (Kind::Tube, 1.0, placed),
            Shape::Wheel => (Kind::Tube, 1.0, placed * Affine3A::from_rotation_z(FRAC_PI_2)),
            Shape::Cone => (Kind::Tube, 0.0, placed),
            Shape::Sphere => (Kind::Ball, 1.0, placed),
            Shape::Roof => (Kind::Roof, 1.0, placed),
        };
        Self::new(kind, taper, placed, part.colour)
    }

    pub fn of_body(solid: body::Solid) -> Self {
        let (kind, taper) = match solid.form {
            Form::Box => (Kind::Box, 1.0),
            Form::Ball => (Kind::Ball, 1.0),
            Form::Dome => (Kind::Dome, 1.0),
            Form::Tube { taper } => (Kind::Tube, taper),
        };
        Self::new(kind, taper, solid.world_from_form, solid.colour)
    }

    pub fn top(&self) -> f32 {
        self.ball.y + self.world_from_mesh.matrix3.row(1).abs().element_sum() / 2.0
    }

    /// Its outline on the ground.
    pub fn flattened(self) -> Self {
        Self { world_from_mesh: Affine3A::from_scale(Vec3::ONE.with_y(1e-4)) * self.world_from_mesh, ..self }
    }

    pub fn instance(&self) -> Instance {
        let mut instance = Instance::new(self.world_from_mesh, self.colour.0).highlighted(self.highlight);
        instance.taper = self.taper;
        instance
    }

    /// None if it is too small to see.
    pub fn mesh(&self, sight: &Sight) -> Option<Mesh> {
        let pixels_per_metre = sight.pixels_per_metre(self.ball.truncate());
        // Only a tube's girth needs sides; its length is straight.
        let girth = || self.world_from_mesh.x_axis.length().max(self.world_from_mesh.z_axis.length());
        let curved = if self.kind == Kind::Tube { girth() / 2.0 } else { 0.6 * self.ball.w };
        (self.ball.w * pixels_per_metre > SMALLEST_RADIUS_PX).then(|| mesh_for(self.kind, curved * pixels_per_metre))
    }

    pub fn gather(&self, store: &Store, dress: Dress, instance: u32, gathering: &mut Gathering) {
        if let Some(mesh) = gathering.wants(&dress, self.ball).then(|| self.mesh(gathering.sight)).flatten() {
            gathering.add(dress, [store.shapes[&mesh].clone(), instance..instance + 1], self.ball, self.ball.w, 0.0);
        }
    }
}
