use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use stage::Block;
use stage::set_piece::Roof;

use crate::set::surfaces::fabric::*;
use crate::set::{MIDDLING, NEAR};
use crate::shaping::{Assembly, Dice, FAR, Mesh, beam, grid, ramp, span, tube};
use crate::texture::wander;

pub const OVERHANG: f32 = 0.6;

/// Tiles over a building. In its own frame the ridge runs along X, and the top of the walls is at Y = 0.
pub struct Roofing {
    /// To the eaves.
    half: Vec2,
    is_hipped: bool,
    is_turned: bool,
    /// Rise over run.
    pitch: f32,
    /// The share of the tiles that are gone.
    pub lost: f32,
    seed: u32,
    model_from_roof: Affine3A,
}

impl Roofing {
    pub fn over(body: Block, kind: Roof, seed: u32) -> Self {
        let is_hipped = kind == Roof::Hipped;
        let is_turned = kind == Roof::FrontGabled || (is_hipped && body.size.z > body.size.x);
        let plan = if is_turned { body.size.zx() } else { body.size.xz() };
        let turn = Quat::from_rotation_y(if is_turned { PI / 2.0 } else { 0.0 });
        let model_from_roof = Affine3A::from_rotation_translation(turn, body.position + Vec3::Y * body.size.y);
        let pitch = Dice::new(seed).between(0.62, 0.76);
        Self { half: plan / 2.0 + OVERHANG, is_hipped, is_turned, pitch, lost: 0.0, seed, model_from_roof }
    }

    /// The outline of the gable over a side of the building, from the top of the wall, if it has one.
    pub fn gable(&self, side: u32) -> Option<[Vec2; 5]> {
        let (half, peak) = (self.half.y - OVERHANG, self.height(self.half.y) - 0.12);
        let outline = [(-half, 0.0), (half, 0.0), (half, 0.1), (0.0, peak), (-half, 0.1)].map(Vec2::from);
        (!self.is_hipped && side.is_multiple_of(2) == self.is_turned).then_some(outline)
    }

    /// This far in from the eaves.
    fn height(&self, inward: f32) -> f32 {
        0.24 + (inward - OVERHANG) * self.pitch
    }

    /// Old timbers settle, most of all in the middle of the ridge.
    fn place(&self, mesh: Mesh) -> Mesh {
        let settled = mesh.each(|vertex| {
            let plan = vertex.position.xz();
            let middle = (1.0 - plan * plan / (self.half * self.half)).max(Vec2::ZERO).element_product();
            vertex.position.y += 0.1 * (wander(plan, 2.5, self.seed) - 0.5) - 0.12 * middle;
        });
        settled.transformed(self.model_from_roof)
    }

    pub fn build(&self, assembly: &mut Assembly) {
        for side in (0..4).filter(|side| self.is_hipped || side % 2 == 0) {
            self.slope(assembly, side);
        }
        let end = if self.is_hipped { self.half.x - self.half.y } else { self.half.x };
        let top = vec3(end, self.height(self.half.y), 0.0);
        let mut lines = vec![(top * vec3(-1.0, 1.0, 1.0), top)];
        for mirror in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, z)| vec3(x, 1.0, z)) {
            lines.push((vec3(self.half.x, self.height(0.0), self.half.y) * mirror, top * mirror));
        }
        for (from, to) in lines.into_iter().filter(|(from, to)| from.distance(*to) > 0.1) {
            self.ridge(assembly, from, to);
        }
    }

    fn is_tiled(&self, plan: Vec2) -> bool {
        self.lost == 0.0 || wander(plan, 3.2, self.seed) > 0.24 + 0.45 * self.lost
    }

    /// Some roofs are older and browner than others, and fire blackens them.
    fn patina(&self) -> Vec3 {
        Vec3::ONE.lerp(vec3(0.72, 0.8, 0.86), Dice::new(!self.seed).unit()) * (1.0 - 0.5 * self.lost)
    }

    fn timber(&self) -> [u8; 3] {
        if self.lost > 0.5 { CHARCOAL } else { DARK_WOOD }
    }

    fn slope(&self, assembly: &mut Assembly, side: u32) {
        let (half, out) = if side.is_multiple_of(2) { (self.half.x, self.half.y) } else { (self.half.y, self.half.x) };
        let reach = |x: f32| if self.is_hipped { (half - x.abs()).clamp(0.0, self.half.y) } else { self.half.y };
        let point = |x: f32, inward: f32| vec3(x, self.height(inward), out - inward);
        let turn = Quat::from_rotation_y(side as f32 * PI / 2.0);
        let put = |mesh: Mesh| self.place(mesh.transformed(Affine3A::from_quat(turn)));
        let (count, slant) = ((2.0 * half / TILE_WIDTH).round() as usize, self.pitch.hypot(1.0));
        let across = |x: f32| (x + half) / (2.0 * half) * count as f32;
        let sheet = |columns: usize, rows: usize| {
            let mut mesh = grid(columns, rows, |u, v| point(half * (2.0 * u - 1.0), v * reach(half * (2.0 * u - 1.0))));
            let is_kept = |quad: &&[u32]| self.is_tiled((turn * mesh.vertices[quad[0] as usize].position).xz());
            mesh.indices = mesh.indices.chunks(6).filter(is_kept).flatten().copied().collect();
            mesh.each(|vertex| {
                vertex.uv = vec2(across(vertex.position.x) * TILE_WIDTH, (vertex.position.z - out) * slant);
                vertex.normal = vec3(0.0, 1.0, self.pitch) / slant;
            })
        };
        let (columns, rows) = if self.lost > 0.0 { (count, 12) } else { ((count / 4 + 1) & !1, 3) };
        let (coarse, patina) = (sheet(columns, rows), self.patina());
        let aged = |mesh: Mesh| {
            put(mesh).shaded(|place| {
                vec3(0.68, 0.74, 0.72).lerp(Vec3::ONE, ramp(0.3, 0.6, wander(place.xz(), 2.0, self.seed ^ 9))) * patina
            })
        };
        let rolled = sheet(count * 3, rows)
            .each(|vertex| vertex.position.y += 0.06 * (PI * across(vertex.position.x)).sin().abs());
        assembly.add_within(NEAR, &TILES, aged(rolled));
        assembly.add_within(NEAR.end..FAR, &TILES, aged(coarse.clone()));
        assembly.add(&TIMBER, put(coarse.inside_out().at(Vec3::Y * -0.04)).tinted(self.timber()).open(0.5));

        let mut dice = Dice::new(self.seed ^ side);
        let rafters = (2.0 * half / 0.75) as usize;
        for x in (0..=rafters).map(|at| (half - 0.06) * (2.0 * at as f32 / rafters as f32 - 1.0)) {
            let is_whole =
                self.lost > 0.0 && dice.chance(1.3 - 0.6 * self.lost) || !self.is_hipped && x.abs() > half - 0.1;
            let length = reach(x).min(if is_whole { FAR } else { OVERHANG + 0.1 + dice.unit() * self.lost });
            let rafter = beam(point(x, 0.04), point(x, length), 0.09, 0.13).at(Vec3::Y * -0.13);
            assembly.add_within(MIDDLING, &TIMBER, put(rafter).tinted(self.timber()).open(0.6));
        }
        if self.lost < 0.5 {
            let along = |at: u8| point(half * (f32::from(at) / 4.0 - 1.0), -0.05) - Vec3::Y * 0.05;
            let gutter = tube(&(0..=8).map(along).collect::<Vec<_>>(), 6, true, |_| 0.055);
            assembly.add_within(MIDDLING, &METAL, put(gutter).tinted(ZINC));
        }
    }

    fn ridge(&self, assembly: &mut Assembly, from: Vec3, to: Vec3) {
        let count = (from.distance(to) / 0.42).ceil();
        for at in 0..count as usize {
            let ends = [0.0, 1.1].map(|end| from.lerp(to, (at as f32 + end) / count) + Vec3::Y * 0.03);
            let tile = tube(&ends, 6, at == 0, |share| 0.125 - 0.03 * share);
            // Within one tile of the texture, and a different one each time.
            let tile = tile.each(|vertex| vertex.uv = vertex.uv * 0.1 + vec2(0.07 + TILE_WIDTH * at as f32, 0.2));
            if self.is_tiled(ends[0].xz()) {
                assembly.add_within(MIDDLING, &TILES, self.place(tile).shaded(|_| self.patina() * 0.9));
            }
        }
        if self.lost > 0.0 {
            assembly.add(&TIMBER, self.place(beam(from, to, 0.14, 0.16).at(Vec3::Y * -0.2)).tinted(self.timber()));
        }
    }

    pub fn chimney(&self, assembly: &mut Assembly, dice: &mut Dice) {
        let x =
            dice.pick(&[-1.0, 1.0]) * if self.is_hipped { self.half.x - self.half.y + 0.2 } else { self.half.x * 0.5 };
        let (foot, top) = (vec3(x, 0.0, dice.pick(&[-0.7, 0.7])), self.height(self.half.y) + 0.55);
        let block = |half: f32, low: f32, high: f32| span(vec3(-half, low, -half), vec3(half, high, half)).at(foot);
        let base = if self.lost > 0.5 { -self.model_from_roof.translation.y } else { 0.0 };
        let stack =
            block(0.28, base, top - 0.5).with(block(0.28, top - 0.5, top)).with(block(0.33, top - 0.2, top - 0.1));
        let stack = stack.shaded(|place| Vec3::splat(1.0 - 0.4 * ramp(top - 0.5, top, place.y)));
        assembly.add(&BRICK, self.place(stack.with(block(0.2, top, top + 0.16).tinted(CHARCOAL))));
        assembly.add(&PLASTER, self.place(block(0.36, top + 0.16, top + 0.22).tinted([130, 126, 118])));
    }
}
