//! A bridge whose deck is level with the ground.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};
use stage::model::Model;
use stage::set_piece::{Bridge, Bridging};

use super::surfaces::fabric::{DARK_WOOD, STONE, TIMBER, WEATHERED_WOOD};
use crate::shaping::{Assembly, Dice, Mesh, beam, bevelled, extrusion, ramp, rod, span};

pub fn build(bridge: &Bridge) -> Model {
    let (mut assembly, mut dice) = (Assembly::default(), Dice::new(0));
    match bridge.kind {
        Bridging::Stone => assembly.add(&STONE, of_stone(bridge, &mut dice)),
        Bridging::Timber => assembly.add(&TIMBER, of_timber(bridge, &mut dice)),
    }
    assembly.finish()
}

/// The ends of equal parts of its length, each about this long.
fn stations(bridge: &Bridge, about: f32) -> Vec<f32> {
    let count = (bridge.length / about).round().max(1.0);
    (0..=count as usize).map(|at| (at as f32 / count - 0.5) * bridge.length).collect()
}

fn of_stone(bridge: &Bridge, dice: &mut Dice) -> Mesh {
    const CROWN: f32 = -0.3;
    let (size, end, mut side) = (bridge.parapets()[0].size, bridge.length / 2.0, Mesh::default());
    let (inner, outer) = (bridge.width / 2.0, bridge.width / 2.0 + size.x);
    let mut body = Mesh::default();
    for bay in stations(bridge, 4.5).windows(2) {
        let (middle, half) = (bay[0].midpoint(bay[1]), (bay[1] - bay[0]) / 2.0);
        let radii = vec2(half - 0.4, (half - 0.4).min(0.6 * (bridge.depth + CROWN)));
        let on_arch = |share: f32| Vec2::from_angle(PI * share) * radii + vec2(middle, CROWN - radii.y);
        let foot = |z: f32| vec2(z, -bridge.depth);
        let arch = [foot(middle + radii.x)].into_iter().chain((0..=12).map(|step| on_arch(step as f32 / 12.0)));
        let rest = [foot(middle - radii.x), foot(bay[0]), vec2(bay[0], -0.01), vec2(bay[1], -0.01), foot(bay[1])];
        body.add(&extrusion(&arch.chain(rest).collect::<Vec<_>>(), 2.0 * outer).turned(Vec3::Y, -90.0));
        for step in 0..15 {
            let [from, to] = [0.04, 0.96].map(|share| on_arch((step as f32 + share) / 15.0));
            let out = (from - to).perp().normalize() * 0.11;
            let [from, to] = [from + out, to + out].map(|point| vec3(outer, point.y, point.x));
            side.add(&beam(from, to, 0.08, 0.26).each(|vertex| vertex.uv *= 0.3));
        }
    }
    side.add(&span(vec3(inner, -0.01, -end), vec3(outer, size.y - 0.1, end)));
    for slab in stations(bridge, 0.7).windows(2) {
        let coping =
            bevelled(vec3(size.x + 0.1, 0.13, slab[1] - slab[0]), 0.03).each(|it| it.uv = it.uv * 0.3 + slab[0]);
        let place = vec3(inner.midpoint(outer), size.y - 0.06, slab[0].midpoint(slab[1]));
        side.add(&coping.turned(dice.direction(), 1.5).at(place));
    }
    for z in [0.25 - end, end - 0.25] {
        let post = bevelled(vec3(0.56, size.y + 0.2, 0.56), 0.03).at(Vec3::Y * (size.y + 0.2) / 2.0);
        let cap = bevelled(vec3(0.68, 0.16, 0.68), 0.05).each(|it| it.uv *= 0.3).at(Vec3::Y * (size.y + 0.26));
        side.add(&post.with(cap).at(vec3(inner + 0.28, 0.0, z)));
    }
    let setts = span(vec3(-inner, -0.01, -end), vec3(inner, 0.0, end)).each(|vertex| vertex.uv *= 1.8);
    let damp = |place: Vec3| Vec3::ONE.lerp(vec3(0.55, 0.6, 0.5), ramp(-0.3, -bridge.depth, place.y));
    body.with(side.paired()).shaded(damp).with(setts.tinted([214, 208, 198]))
}

fn of_timber(bridge: &Bridge, dice: &mut Dice) -> Mesh {
    let (size, end) = (bridge.parapets()[0].size, bridge.length / 2.0);
    let (x, mut frame, mut deck) = ((bridge.width + size.x) / 2.0, Mesh::default(), Mesh::default());
    for plank in stations(bridge, 0.22).windows(2) {
        let (z, tone) = (plank[0].midpoint(plank[1]), dice.between(0.75, 1.0));
        let plank = beam(vec3(-x - 0.1, -0.03, z), vec3(x + 0.1, -0.03, z), plank[1] - plank[0] - 0.015, 0.06);
        deck.add(&plank.shaded(|_| Vec3::splat(tone)));
    }
    for (y, width, height) in [(size.y - 0.04, 0.14, 0.08), (0.5, 0.05, 0.1), (-0.22, 0.2, 0.32)] {
        frame.add(&beam(vec3(x, y, -end), vec3(x, y, end), width, height));
    }
    for z in stations(bridge, 1.6) {
        frame.add(&span(vec3(x - 0.06, -0.3, z - 0.06), vec3(x + 0.06, size.y - 0.05, z + 0.06)));
    }
    for z in stations(bridge, 3.5) {
        frame.add(&rod(vec3(x, -bridge.depth, z), vec3(x, -0.1, z), 0.14, 8));
        frame.add(&beam(vec3(x, -0.4, z), vec3(-x, -0.8 * bridge.depth, z), 0.06, 0.16));
    }
    frame.paired().tinted(DARK_WOOD).with(deck.tinted(WEATHERED_WOOD))
}
