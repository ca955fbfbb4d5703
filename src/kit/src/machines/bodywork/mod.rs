//! A machine in the making: its meshes by finish, and the marks on its paint.

mod atlas;
mod coat;
mod cut;
mod glass;
mod impact;
mod marks;
mod view;

use std::sync::LazyLock;

pub use coat::{Coat, DUST, grain, hex_of};
pub use cut::Opening;
use glam::{Affine3A, Vec2, Vec3};
pub use impact::Impact;
use stage::model::{Material, Model, Movement};
pub use view::{BACK, FRONT, SIDES, TOP, View};

use crate::shaping::{Assembly, Mesh, Surface, ramp, tube};
use crate::texture::{Canvas, Texel, linear, srgb};

pub const BLACK: u32 = 0x1d1d1c;
pub const STEEL: u32 = 0xa9abaa;
pub const WHITE: u32 = 0xe6e4da;
pub const RED: u32 = 0x921a15;
pub const AMBER: u32 = 0xb86a14;
pub const OLIVE: u32 = 0x3e4434;

/// Metres, within which a machine is drawn whole.
const NEAR: f32 = 30.0;
/// The share of the sky's light that reaches a cab.
const INDOORS: f32 = 0.85;

static MATTE: LazyLock<Surface> = LazyLock::new(|| {
    let canvas = Canvas::paint(256, |uv| {
        let noise = grain(uv);
        Texel::new(Vec3::splat(0.8 + 0.24 * noise.z + 0.08 * noise.w), 0.003 * noise.z, 0.7 + 0.25 * noise.z)
    });
    Surface::new(canvas.material(1.2), 1.2)
});
static GLOSS: LazyLock<Surface> =
    LazyLock::new(|| Surface::new(Material { roughness: 0.22, ..Material::default() }, 1.0));
static METAL: LazyLock<Surface> =
    LazyLock::new(|| Surface::new(Material { roughness: 0.38, metalness: 0.85, ..Material::default() }, 1.0));

#[derive(Default)]
pub struct Bodywork {
    paint: Mesh,
    lining: Mesh,
    matte: Mesh,
    gloss: Mesh,
    metal: Mesh,
    glass: Mesh,
    marks: Vec<(View, marks::Mark)>,
}

/// A lens that is dull until the setting lights it.
pub fn light(lens: Mesh, colour: u32, brightness: f32, assembly: &mut Assembly) {
    let [_, red, green, blue] = colour.to_be_bytes();
    let colour = linear([red, green, blue]);
    let material = Material { colour: colour * 0.16, roughness: 0.2, glow: colour * brightness, ..Material::default() };
    assembly.movement = Movement::Lamp;
    assembly.add(&Surface::new(material, 1.0), lens);
}

fn dyed(colour: u32, mesh: Mesh) -> Mesh {
    mesh.shaded(|_| srgb(colour))
}

impl Bodywork {
    pub fn paint(&mut self, mesh: Mesh) {
        self.paint.add(&mesh);
    }

    /// Rubber, cloth and plastic.
    pub fn matte(&mut self, colour: u32, mesh: Mesh) {
        self.matte.add(&dyed(colour, mesh.box_mapped()));
    }

    /// Lenses and enamel.
    pub fn gloss(&mut self, colour: u32, mesh: Mesh) {
        self.gloss.add(&dyed(colour, mesh));
    }

    pub fn metal(&mut self, colour: u32, mesh: Mesh) {
        self.metal.add(&dyed(colour, mesh));
    }

    pub fn glass(&mut self, mesh: Mesh) {
        self.glass.add(&mesh);
    }

    /// Seats and the like, which see little of the sky.
    pub fn inside(&mut self, colour: u32, mesh: Mesh) {
        self.matte(colour, mesh.open(INDOORS));
    }

    /// Turns part of a skin into a pane in a rubber seal.
    pub fn window(&mut self, skin: &mut Mesh, views: &[View], outline: &[Vec2], beyond: f32) {
        for &view in views {
            let pane = Opening { view, outline, beyond }.cut(skin);
            let seal = pane.rim.iter().map(|&[from, to]| tube(&[from, to], 4, false, |_| 0.015));
            self.matte(BLACK, seal.collect());
            self.glass(pane.mesh);
        }
    }

    /// Paints a skin, and lines it for those who see in.
    pub fn shell(&mut self, skin: Mesh, lining: u32) {
        let inner = skin.clone().each(|vertex| vertex.position -= vertex.normal * 0.012).inside_out();
        self.lining.add(&dyed(lining, inner.box_mapped().open(INDOORS)));
        self.paint(skin);
    }

    /// Moves a door, with all that has been fitted to it so far.
    pub fn open(&mut self, door: Opening, by: Affine3A) {
        for layer in self.layers() {
            let leaf = door.cut(layer).mesh.transformed(by);
            layer.add(&leaf);
        }
    }

    fn layers(&mut self) -> [&mut Mesh; 6] {
        [&mut self.paint, &mut self.lining, &mut self.matte, &mut self.gloss, &mut self.metal, &mut self.glass]
    }

    pub fn finish(self, coat: &Coat) -> Model {
        let mut assembly = Assembly::default();
        self.fit(coat, Movement::Fixed, &mut assembly);
        assembly.finish()
    }

    pub fn fit(mut self, coat: &Coat, movement: Movement, assembly: &mut Assembly) {
        let painted = (!self.paint.indices.is_empty()).then(|| coat.apply(&mut self.paint, &self.marks));
        self.matte = self.matte.each(|vertex| {
            let is_inside = vertex.openness < 1.0;
            let dust = if is_inside { 0.06 } else { 0.1 + 0.36 * ramp(coat.splash, 0.0, vertex.position.y) };
            let [red, green, blue, _] = vertex.colour.map(f32::from);
            let colour = Vec3::new(red, green, blue).lerp(DUST * 255.0, dust * coat.dirt);
            vertex.colour[..3].copy_from_slice(&colour.as_u8vec3().to_array());
        });
        let (glazing, panes) = glass::glazing(std::mem::take(&mut self.glass), coat.impact);
        self.glass = panes;
        if let Some(impact) = coat.impact {
            // Lamps and bright work at the heart of a crash are smashed, and show their dark insides.
            let smashed =
                |at: Vec3| Vec3::splat(1.0 - 0.8 * ramp(0.6, 0.8, impact.force(at)) * ramp(0.3, 0.5, impact.damage));
            (self.gloss, self.metal) = (self.gloss.shaded(smashed), self.metal.shaded(smashed));
            // Panels wrinkle, and their lining must follow. What is bolted to them only bends.
            let facets = [0.2, 0.2, 0.6, 0.6, 0.6, 0.2];
            self.layers().into_iter().zip(facets).for_each(|(layer, facet)| impact.crush(layer, facet));
        }
        assembly.movement = movement;
        if let Some(material) = painted {
            // Simplifying would fray the skin round its openings.
            assembly.add(&Surface::new(material, 1.0), self.paint);
        }
        assembly.add_simplifying(NEAR, &MATTE, self.matte.with(self.lining));
        assembly.add_simplifying(NEAR, &GLOSS, self.gloss);
        assembly.add_simplifying(NEAR, &METAL, self.metal);
        assembly.add(glazing, self.glass);
    }
}
