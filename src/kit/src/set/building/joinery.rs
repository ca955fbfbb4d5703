//! What fills the openings of a wall.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, vec2, vec3};

use super::facade::{Facade, REVEAL, Rectangle};
use crate::set::surfaces::atlas_uv;
use crate::set::surfaces::fabric::{CHARCOAL, CONCRETE, METAL, PLASTER, TIMBER};
use crate::set::surfaces::panes::{PANES, Pane};
use crate::set::{MIDDLING, NEAR};
use crate::shaping::{Mesh, beam, extrusion, span};

/// A frame just inside a rectangle, between two depths.
pub fn border(area: Rectangle, width: f32, back: f32, front: f32) -> Mesh {
    let (low, high) = (area.low, area.high);
    let bars = [
        (low, vec2(low.x + width, high.y)),
        (vec2(high.x - width, low.y), high),
        (vec2(low.x + width, low.y), vec2(high.x - width, low.y + width)),
        (vec2(low.x + width, high.y - width), vec2(high.x - width, high.y)),
    ];
    bars.into_iter().map(|(from, to)| span(from.extend(back), to.extend(front))).collect()
}

impl Facade<'_> {
    pub fn pane(&mut self, area: Rectangle, pane: Pane) {
        let sheet = area.sheet(-REVEAL).each(|vertex| {
            vertex.uv = atlas_uv(pane as usize, (vertex.position.truncate() - area.middle()) / area.size() * 2.0);
        });
        self.add(&PANES, sheet);
    }

    pub fn window(&mut self, area: Rectangle, pane: Pane, paint: [u8; 3]) {
        self.pane(area, pane);
        let (x, transom) = (area.middle().x, area.high.y - 0.3 * area.size().y);
        let mullion = span(vec3(x - 0.035, area.low.y, -REVEAL), vec3(x + 0.035, area.high.y, 0.05 - REVEAL));
        let bar = span(vec3(area.low.x, transom - 0.022, -REVEAL), vec3(area.high.x, transom + 0.022, 0.04 - REVEAL));
        let frame = border(area, 0.07, -REVEAL, 0.06 - REVEAL).with(mullion).with(bar);
        self.add_within(MIDDLING, &TIMBER, frame.tinted(paint).open(0.8));
    }

    pub fn sill(&mut self, area: Rectangle) {
        let sill = span((area.low - 0.09).extend(-REVEAL), vec3(area.high.x + 0.09, area.low.y + 0.005, 0.08));
        self.add_within(MIDDLING, &PLASTER, sill.tinted(CONCRETE));
    }

    /// A raised band of plaster.
    pub fn surround(&mut self, area: Rectangle, paint: [u8; 3]) {
        let outer = Rectangle { low: area.low - vec2(0.125, 0.13), high: area.high + 0.125 };
        self.add_within(MIDDLING, &PLASTER, border(outer, 0.13, -0.01, 0.022).tinted(paint));
    }

    /// The corners that round off the top of an opening.
    pub fn arch(area: Rectangle) -> Mesh {
        let radius = area.size().x / 2.0;
        let curve = (0..=6).map(|step| Vec2::from_angle(FRAC_PI_2 * step as f32 / 6.0) * radius);
        let outline: Vec<Vec2> = curve.chain([Vec2::splat(radius)]).collect();
        extrusion(&outline, REVEAL).paired().at(vec3(area.middle().x, area.high.y - radius, -REVEAL / 2.0)).box_mapped()
    }

    /// Open, shut or, with damage, hanging from one hinge.
    pub fn shutters(&mut self, area: Rectangle, paint: [u8; 3], damage: f32) {
        let (size, are_shut) = (area.size() * vec2(0.495, 1.0), self.dice.chance(0.2));
        let leaf = Rectangle { low: vec2(-size.x, 0.0), high: vec2(0.0, size.y) };
        let panel = span(leaf.low.extend(-0.008), leaf.high.extend(0.008)).shaded(|_| Vec3::splat(0.72));
        let slat = |at: usize| {
            let slat = span(vec3(-size.x, -0.03, -0.004), vec3(0.0, 0.03, 0.004));
            slat.turned(Vec3::X, 35.0).at(Vec3::Y * (0.1 + 0.085 * at as f32))
        };
        let slats: Mesh = (0..((size.y - 0.1) / 0.085) as usize).map(slat).collect();
        for side in [-1.0, 1.0] {
            let swing_deg = if are_shut { self.dice.between(0.0, 8.0) } else { self.dice.between(155.0, 177.0) };
            let droop_deg = if self.dice.chance(0.22 * damage) { self.dice.between(5.0, 14.0) } else { 0.0 };
            let hinge = vec3(area.middle().x + side * area.size().x / 2.0, area.low.y, 0.05);
            let hung = |mesh: Mesh| {
                mesh.turned(Vec3::Z, droop_deg)
                    .turned(Vec3::Y, swing_deg)
                    .scaled(vec3(side, 1.0, 1.0))
                    .at(hinge)
                    .tinted(paint)
            };
            self.add(&TIMBER, hung(panel.clone()));
            self.add_within(NEAR, &TIMBER, hung(border(leaf, 0.06, -0.025, 0.025).with(slats.clone())));
        }
    }

    pub fn board_up(&mut self, area: Rectangle) {
        self.pane(area, Pane::Void);
        for plank in 0..(area.size().y / 0.26) as usize {
            let (y, out) = (area.low.y + 0.15 + 0.26 * plank as f32, 0.04 + 0.004 * plank as f32);
            let [from, to] = [area.low.x - 0.14, area.high.x + 0.14]
                .map(|x| vec3(x + self.dice.spread(0.06), y + self.dice.spread(0.07), out));
            let paint = self.dice.pick(&[[190, 166, 128], [160, 142, 118], [136, 120, 102]]);
            self.add(&TIMBER, beam(from, to, 0.025, 0.19).tinted(paint));
        }
    }

    pub fn door(&mut self, area: Rectangle, paint: [u8; 3]) {
        self.add(&TIMBER, area.sheet(-REVEAL).tinted(paint).open(0.7));
        let (x, waist) = (area.middle().x, area.low.y + 0.95);
        let rail = span(vec3(area.low.x, waist - 0.07, -REVEAL), vec3(area.high.x, waist + 0.07, 0.03 - REVEAL));
        let stile = span(vec3(x - 0.05, area.low.y, -REVEAL), vec3(x + 0.05, area.high.y, 0.035 - REVEAL));
        let frame = border(area, 0.13, -REVEAL, 0.045 - REVEAL).with(rail).with(stile);
        self.add_within(MIDDLING, &TIMBER, frame.tinted(paint).shaded(|_| Vec3::splat(0.85)).open(0.8));
        let handle = span(vec3(x + 0.08, waist + 0.09, -REVEAL), vec3(x + 0.2, waist + 0.115, 0.09 - REVEAL));
        self.add_within(NEAR, &METAL, handle.tinted(CHARCOAL));
    }

    /// Up to a door's threshold.
    pub fn steps(&mut self, area: Rectangle) {
        let count = (area.low.y / 0.17).round().max(1.0);
        for step in 0..count as usize {
            let (top, out) = (area.low.y * (1.0 - step as f32 / count) + 0.004, 0.28 * (step as f32 + 1.0));
            let wider = 0.15 + 0.02 * step as f32;
            let slab = span(vec3(area.low.x - wider, 0.0, -REVEAL), vec3(area.high.x + wider, top, out));
            self.add(&PLASTER, super::weathered(slab.tinted(CONCRETE), 1));
        }
    }
}
