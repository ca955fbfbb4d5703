//! From a frame to the instances that each view draws. No device is involved.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use body::{Form, Mouth, Solid};
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Quat, Vec3};
use protocol::{Colour, Time};
use stage::{Appearance, Part, Shape, Stage};

use crate::Frame;
use crate::camera::Camera;
use crate::effects::{Puff, puffs};
use crate::meshes::{Kind, Mesh, mesh_for};
use crate::people::Figure;

/// Scenery that rises no higher than this is painted on the ground, lowest first, so it cannot flicker.
const PAINT_HEIGHT: f32 = 0.06;
/// Smaller solids, such as eyes, are lost in the shadow of what they belong to.
const SMALLEST_SHADOW_RADIUS: f32 = 0.07;
const SMALLEST_RADIUS_PX: f32 = 0.6;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Instance {
    /// The columns of `world_from_mesh`.
    pub axes: [Vec3; 3],
    pub centre: Vec3,
    /// In sRGB, with opacity.
    pub colour: [u8; 4],
    pub taper: f32,
}

/// In the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Paint,
    Shadow,
    Contact,
    Solid,
    Puff,
}

/// What one view draws.
#[derive(Default)]
pub(crate) struct Batches {
    pub instances: Vec<Instance>,
    pub runs: Vec<(Layer, Mesh, Range<u32>)>,
}

impl Batches {
    fn extend(&mut self, layer: Layer, items: impl IntoIterator<Item = (Mesh, Instance)>) {
        for (mesh, instance) in items {
            let index = self.instances.len() as u32;
            self.instances.push(instance);
            match self.runs.last_mut() {
                Some(run) if (run.0, run.1) == (layer, mesh) => run.2.end = index + 1,
                _ => self.runs.push((layer, mesh, index..index + 1)),
            }
        }
    }
}

struct Item {
    kind: Kind,
    instance: Instance,
    radius: f32,
}

impl Item {
    fn new(kind: Kind, taper: f32, world_from_mesh: Affine3A, Colour([r, g, b]): Colour) -> Self {
        let axes = [0, 1, 2].map(|i| Vec3::from(world_from_mesh.matrix3.col(i)));
        let radius = Vec3::from(axes.map(Vec3::length)).length() / 2.0 * taper.max(1.0);
        let centre = world_from_mesh.translation.into();
        Self { kind, instance: Instance { axes, centre, colour: [r, g, b, 255], taper }, radius }
    }

    fn of_part(part: &Part, position: Vec3, yaw_deg: f32, t: Time) -> Self {
        let spin = Quat::from_rotation_y((t.seconds() * f64::from(part.spin_hz)).fract() as f32 * TAU);
        let placed = Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw_deg.to_radians()), position)
            * Affine3A::from_scale_rotation_translation(part.size.abs().max(Vec3::splat(1e-3)), spin, part.centre);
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

    fn of_solid(solid: Solid) -> Self {
        let (kind, taper) = match solid.form {
            Form::Box => (Kind::Box, 1.0),
            Form::Ball => (Kind::Ball, 1.0),
            Form::Dome => (Kind::Dome, 1.0),
            Form::Tube { taper } => (Kind::Tube, taper),
        };
        Self::new(kind, taper, solid.world_from_form, solid.colour)
    }

    fn top(&self) -> f32 {
        self.instance.centre.y + self.instance.axes.iter().map(|axis| axis.y.abs()).sum::<f32>() / 2.0
    }

    fn mesh(&self, radius_px: f32) -> Option<(Mesh, Instance)> {
        // Only a tube's girth needs sides; its length is straight.
        let [x, _, z] = self.instance.axes.map(Vec3::length);
        let curved = if self.kind == Kind::Tube { x.max(z) / 2.0 / self.radius } else { 0.6 };
        (radius_px > SMALLEST_RADIUS_PX).then(|| (mesh_for(self.kind, radius_px * curved), self.instance))
    }
}

/// Everything in the world at one moment, shared by all views.
pub(crate) struct Scene {
    pub sun: Vec3,
    pub figures: Vec<Figure>,
    paint: Vec<Item>,
    solids: Vec<Item>,
    puffs: Vec<Puff>,
}

impl Scene {
    /// Whoever is not in the cast is drawn as a stand-in.
    pub fn new(frame: &Frame, figures: Vec<Figure>) -> Self {
        let Frame { stage, snapshot, phonemes, cast, .. } = frame;
        let t = snapshot.t;
        let (mut paint, mut solids): (Vec<_>, Vec<_>) = (stage.scenery.iter())
            .flat_map(|piece| piece.parts.iter().map(|part| Item::of_part(part, piece.position, piece.yaw_deg, t)))
            .filter(|item| item.top() >= 0.0)
            .partition(|item| item.top() <= PAINT_HEIGHT);
        paint.sort_by_key(|item| (item.top() * 1e4).round() as i32);
        for state in snapshot.bodies.iter().filter(|state| !cast.contains_key(&state.id)) {
            match stage.appearances.get(&state.id) {
                Some(Appearance::Person(look)) => {
                    let mouth = Mouth::of(&state.id, &snapshot.voices, phonemes, t);
                    solids.extend(body::pose(state, look, mouth, t).into_iter().map(Item::of_solid));
                }
                Some(Appearance::Thing(parts)) => {
                    solids.extend(parts.iter().map(|part| Item::of_part(part, state.position, state.yaw_deg, t)));
                }
                Some(Appearance::Piece(_)) | None => {}
            }
        }
        solids.extend(figures.iter().flat_map(|figure| &figure.props).cloned().map(Item::of_solid));
        let puffs = snapshot.effects.iter().flat_map(|effect| puffs(effect, t)).collect();
        Self { sun: sun_of(stage), figures, paint, solids, puffs }
    }

    pub fn seen_by(&self, camera: &Camera) -> Batches {
        let seen = |item: &Item| item.mesh(camera.radius_px(item.instance.centre, item.radius)?);
        let shadow = |item: &Item| {
            let centre = item.instance.centre - self.sun * item.instance.centre.y / self.sun.y;
            // A shadow is flat and faint, so a coarser mesh will do.
            item.mesh(camera.radius_px(centre, item.radius / self.sun.y)? * self.sun.y * 0.3)
        };
        let by_mesh = |mut items: Vec<(Mesh, Instance)>| {
            items.sort_by_key(|item| item.0);
            items
        };
        let casters = self.solids.iter().filter(|item| item.radius > SMALLEST_SHADOW_RADIUS);
        let mut puffs: Vec<_> =
            self.puffs.iter().filter(|puff| camera.radius_px(puff.centre, puff.radius).is_some()).collect();
        puffs.sort_by(|a, b| {
            b.centre.distance(camera.pose.position).total_cmp(&a.centre.distance(camera.pose.position))
        });

        let mut batches = Batches::default();
        batches.extend(Layer::Paint, self.paint.iter().filter_map(seen));
        batches.extend(Layer::Shadow, by_mesh(casters.filter_map(shadow).collect()));
        let contacts = self.figures.iter().filter(|figure| figure.is_seen_by(camera)).flat_map(Figure::contacts);
        batches.extend(Layer::Contact, contacts.map(|patch| ((Kind::Card, 0), patch)));
        batches.extend(Layer::Solid, by_mesh(self.solids.iter().filter_map(seen).collect()));
        batches.extend(Layer::Puff, puffs.iter().map(|puff| ((Kind::Card, 0), puff.facing(camera.pose.position))));
        batches
    }
}

/// Kept above the horizon, where shadows would have no end.
fn sun_of(stage: &Stage) -> Vec3 {
    let sun = stage.sun.normalize_or(Vec3::Y);
    sun.with_y(sun.y.max(0.12)).normalize()
}
