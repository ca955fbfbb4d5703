use glam::{Vec2, Vec3, vec2, vec3};
use stage::set_piece::*;

use crate::set::{first_hit, model_of};

fn river() -> River {
    let crossings = vec![Crossing { at: vec2(5.0, 0.0), width: 3.0 }];
    River { path: vec![vec2(-30.0, 0.0), vec2(30.0, 0.0)], crossings, ..River::default() }
}

pub fn samples() -> Vec<SetPiece> {
    let mut pieces = vec![
        SetPiece::River(river()),
        SetPiece::River(River { path: vec![Vec2::ZERO, Vec2::X * 0.2], width: 1.0, depth: 30.0, ..River::default() }),
        SetPiece::River(River { width: 60.0, depth: 0.3, water: 0.0, ..river() }),
    ];
    for kind in [Bridging::Stone, Bridging::Timber] {
        let sizes = [(12.0, 3.2, 2.0), (2.0, 1.0, 1.0), (70.0, 12.0, 30.0)];
        pieces.extend(sizes.map(|(length, width, depth)| SetPiece::Bridge(Bridge { kind, length, width, depth })));
    }
    pieces
}

#[test]
fn a_river_stops_feet_but_at_its_crossing_and_never_sight() {
    let blocks = SetPiece::River(river()).solids();
    let is_cut = |x: f32, y: f32| blocks.iter().any(|block| block.cuts(vec3(x, y, -9.0), vec3(x, y, 9.0)));
    assert_eq!([-20.0, 3.4, 3.6, 6.4, 6.6, 31.0].map(|x| is_cut(x, 0.0)), [true, true, false, false, true, false]);
    assert!(!is_cut(-20.0, 0.3));
    let astray = River { crossings: vec![Crossing { at: vec2(5.0, 6.0), width: 3.0 }], ..river() };
    assert_eq!(SetPiece::River(astray).check().unwrap_err(), "the crossing at [5, 6] is not on the river");
}

#[test]
fn a_river_s_bed_and_water_lie_at_their_depths_and_a_bridge_s_deck_on_the_ground() {
    let depth_at_the_middle = |piece| first_hit(&model_of(&piece), vec3(0.13, 1.0, 0.21), Vec3::NEG_Y).unwrap() - 1.0;
    assert!((depth_at_the_middle(SetPiece::River(River { water: 0.0, ..river() })) - 2.0).abs() < 0.01);
    assert!((depth_at_the_middle(SetPiece::River(river())) - 1.2).abs() < 0.01);
    for kind in [Bridging::Stone, Bridging::Timber] {
        assert!(depth_at_the_middle(SetPiece::Bridge(Bridge { kind, ..Bridge::default() })).abs() < 0.04, "{kind:?}");
    }
}
