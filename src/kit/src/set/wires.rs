use glam::{Vec2, Vec3, vec3};
use stage::model::Model;
use stage::set_piece::Wires;

use super::path::on_ground;
use super::surfaces::fabric::{CHARCOAL, METAL, TIMBER, WEATHERED_WOOD, ZINC};
use crate::shaping::{Assembly, Dice, beam, ellipsoid, rod, tube};

/// Where each wire is held: along the crossarm, and down from the top.
const HOLDS: [Vec2; 4] = [Vec2::new(-0.6, 0.3), Vec2::new(0.6, 0.3), Vec2::new(-0.3, 0.3), Vec2::new(0.14, 1.3)];

pub fn build(wires: &Wires) -> Model {
    let (mut assembly, mut dice, path) = (Assembly::default(), Dice::new(wires.path.len() as u32), &wires.path);
    let mut before: Option<[Vec3; 4]> = None;
    for (at, point) in path.iter().enumerate() {
        let heading = path[(at + 1).min(path.len() - 1)] - path[at.saturating_sub(1)];
        let (foot, across) = (on_ground(*point), on_ground(heading.perp()).normalize_or(Vec3::X));
        // By its place, so that lines which meet share one pole.
        let lean = Dice::new(point.x.to_bits() ^ point.y.to_bits().rotate_left(16)).direction() * 0.25;
        let top = foot + lean.with_y(wires.height);
        let arm = top - Vec3::Y * 0.45;
        assembly.add(&TIMBER, tube(&[foot, top], 10, true, |share| 0.13 - 0.045 * share).tinted(WEATHERED_WOOD));
        assembly.add(&TIMBER, beam(arm - across * 0.72, arm + across * 0.72, 0.09, 0.09).tinted(WEATHERED_WOOD));
        for side in [-0.5, 0.5] {
            assembly.add(&METAL, rod(arm + across * side, arm - Vec3::Y * 0.5, 0.014, 4).tinted(ZINC));
        }
        let holds = HOLDS.map(|hold| top + across * hold.x - Vec3::Y * hold.y);
        for hold in holds {
            assembly.add(&METAL, ellipsoid(vec3(0.09, 0.2, 0.09), 6).at(hold - Vec3::Y * 0.03));
        }
        for (from, to) in before.into_iter().flatten().zip(holds) {
            let sag = (from.distance(to) * dice.between(0.02, 0.035)).min(wires.height / 4.0);
            let hang = |share: f32| from.lerp(to, share) - Vec3::Y * sag * 4.0 * share * (1.0 - share);
            let curve: Vec<Vec3> = (0..=14).map(|step| hang(step as f32 / 14.0)).collect();
            assembly.add(&METAL, tube(&curve, 3, false, |_| 0.012).tinted(CHARCOAL));
        }
        before = Some(holds);
    }
    assembly.finish()
}
