//! A crown is cards of leaves, whose normals point out of the whole, so that it is lit as one soft mass.

use std::ops::Range;

use glam::{Vec2, Vec3, vec3};
use stage::model::Movement;
use stage::set_piece::{Species, Tree};

use super::card;
use crate::set::path::on_ground;
use crate::set::surfaces::foliage::{BARK, LEAVES, NEEDLES};
use crate::shaping::{Assembly, Dice, FAR, Mesh, ramp, tube};

const GOLDEN_ANGLE: f32 = 2.399_963;

/// Each level's distances, and the share of the cards that it has.
fn levels(height: f32) -> [(Range<f32>, f32); 3] {
    let (near, middling) = (25.0 + 2.5 * height, 50.0 + 7.0 * height);
    [(0.0..near, 1.0), (near..middling, 0.36), (middling..FAR, 0.13)]
}

/// As shares of a tree's height.
struct Habit {
    radii: Vec3,
    lobe_radius: f32,
    card_size: f32,
    lobes: usize,
    cards_in_a_lobe: f32,
    tint: [u8; 3],
}

fn habit(species: Species) -> Habit {
    let (width, height, lobe_radius, card_size, lobes, cards_in_a_lobe, tint) = match species {
        Species::Poplar => (0.06, 0.44, 0.06, 0.08, 44, 18.0, [250, 255, 235]),
        Species::Fruit => (0.42, 0.28, 0.14, 0.17, 22, 22.0, [255, 252, 225]),
        Species::Bush => (0.55, 0.42, 0.24, 0.42, 13, 18.0, [225, 238, 225]),
        _ => (0.35, 0.35, 0.125, 0.135, 30, 26.0, [235, 240, 230]),
    };
    Habit { radii: vec3(width, height, width), lobe_radius, card_size, lobes, cards_in_a_lobe, tint }
}

pub fn leafy(assembly: &mut Assembly, tree: &Tree, dice: &mut Dice) {
    let (habit, height) = (habit(tree.kind), tree.height());
    let (radii, lobe_radius) = (habit.radii * height, habit.lobe_radius * height);
    let centre = Vec3::Y * (height - radii.y - lobe_radius * if tree.kind == Species::Bush { 1.0 } else { 0.6 });
    let lobe_at = |at: usize| {
        let up = 1.0 - 1.8 * (at as f32 + 0.5) / habit.lobes as f32;
        let out = on_ground(Vec2::from_angle(GOLDEN_ANGLE * at as f32 + dice.spread(0.5))) * (1.0 - up * up).sqrt();
        centre + (out * dice.between(0.5, 1.08) + Vec3::Y * (up + dice.spread(0.08))) * radii
    };
    let lobes: Vec<Vec3> = (0..habit.lobes).map(lobe_at).collect();
    if let Some(trunk) = tree.trunk() {
        limbs(assembly, trunk.size.x / 2.0, centre + Vec3::Y * radii.y * 0.6, &lobes, levels(height)[0].0.end, dice);
    }
    assembly.movement = Movement::Sway { share: 0.006 };
    for (range, share) in levels(height) {
        let (mut crown, half) = (Mesh::default(), habit.card_size * height / 2.0 / share.powf(0.42));
        for (at, lobe) in lobes.iter().enumerate() {
            let tone = vec3(0.84, 0.88, 0.9).lerp(Vec3::ONE, Dice::new(at as u32).unit());
            for _ in 0..(habit.cards_in_a_lobe * share).ceil() as usize {
                let offset = dice.direction() * vec3(1.0, 0.8, 1.0) * dice.between(0.45, 1.0) * share.powf(0.15);
                let facing = (offset + dice.direction() * 0.9).normalize_or(Vec3::Y);
                let right = facing.cross(dice.direction()).normalize_or(facing.any_orthonormal_vector()) * half;
                let leaves = card(*lobe + offset * lobe_radius, right, facing.cross(right)).each(|vertex| {
                    let out = (vertex.position - centre) / (radii + lobe_radius);
                    let own = (vertex.position - *lobe).normalize_or_zero();
                    vertex.normal = (out + own * 0.7 + facing * 0.25 + Vec3::Y * 0.3).normalize_or(Vec3::Y);
                    vertex.openness = (0.25 + 0.75 * ramp(0.35, 1.0, out.length())) * (0.82 + 0.18 * own.y);
                });
                crown.add(&leaves.shaded(|_| tone));
            }
        }
        assembly.add_within(range, &LEAVES, crown.tinted(habit.tint));
    }
}

fn limbs(assembly: &mut Assembly, radius: f32, top: Vec3, lobes: &[Vec3], range: f32, dice: &mut Dice) {
    let lean = on_ground(dice.direction().truncate()) * radius * 1.2;
    let stem = |share: f32| top * share + lean * (share * 7.0).sin() * share.sqrt();
    let girth = |share: f32| radius * (0.9 * (1.0 - share).powf(0.8) + 0.08 + 0.35 * ramp(0.1, 0.0, share));
    let trunk = |steps: usize| (0..=steps).map(|step| stem(step as f32 / steps as f32)).collect::<Vec<_>>();
    assembly.add_within(0.0..range, &BARK, tube(&trunk(12), 9, false, girth).open(0.8));
    assembly.add_within(range..FAR, &BARK, tube(&trunk(2), 4, false, girth).open(0.7));
    for lobe in lobes {
        let share = ((lobe.y - 0.9 * lobe.with_y(0.0).length()) / top.y).clamp(0.26, 0.92);
        let (from, reach) = (stem(share), *lobe - stem(share));
        let mut elbow =
            |along: f32, rise: f32| from + reach * vec3(along, rise, along) + dice.direction() * reach.length() * 0.06;
        let path = [from, elbow(0.42, 0.3), elbow(0.75, 0.62), *lobe];
        assembly.add_within(
            0.0..range,
            &BARK,
            tube(&path, 4, false, |along| girth(share) * (0.48 - 0.4 * along)).open(0.6),
        );
    }
}

pub fn conifer(assembly: &mut Assembly, tree: &Tree, dice: &mut Dice) {
    let height = tree.height();
    assembly.add(
        &BARK,
        tube(&[Vec3::ZERO, Vec3::Y * height * 0.97], 6, false, |share| height * 0.02 * (1.02 - share)).open(0.5),
    );
    assembly.movement = Movement::Sway { share: 0.004 };
    for (range, share) in levels(height) {
        let count = (380.0 * share.powf(0.7)) as usize;
        let boughs = (0..count).map(|at| {
            let up = (at as f32 / count as f32).powf(1.15);
            let out = on_ground(Vec2::from_angle(GOLDEN_ANGLE * at as f32));
            let length = height * (0.23 * (1.0 - up) + 0.05) * dice.between(0.8, 1.15);
            let along = (out + Vec3::Y * (0.8 * up * up - 0.55 + dice.spread(0.12))).normalize() * length / 2.0;
            let right = (out.cross(Vec3::Y) + Vec3::Y * dice.spread(0.9)).normalize() * length * 0.36 / share.powf(0.3);
            card(Vec3::Y * height * (0.2 + 0.79 * up) + along, right, along).each(|vertex| {
                vertex.normal = (out + Vec3::Y * 0.6).normalize();
                vertex.openness = 1.0 - 0.7 * vertex.uv.y;
            })
        });
        assembly.add_within(range, &NEEDLES, boughs.collect());
    }
}
