use std::sync::Arc;

use glam::{Vec2, Vec3, vec2, vec3};
use stage::model::{Cover, Model, Vertex};
use stage::set_piece::*;
use stage::{Piece, Scenery, Stage};

pub fn stage_of(pieces: impl IntoIterator<Item = SetPiece>) -> Stage {
    let mut stage = Stage::default();
    for (at, piece) in pieces.into_iter().enumerate() {
        assert_eq!(piece.check(), Ok(()));
        stage.blocks.extend(piece.solids());
        stage.scenery.push(Scenery { piece: Some(at.to_string().as_str().into()), ..Scenery::default() });
        stage.pieces.insert(at.to_string().as_str().into(), Piece::Set(piece));
    }
    stage
}

pub fn model_of(piece: &SetPiece) -> Arc<Model> {
    cyclorama_kit::build(&stage_of([piece.clone()])).into_values().next().unwrap()
}

/// The distance to the first face that looks towards the ray. Openings and leaves are passed through.
pub fn first_hit(model: &Model, from: Vec3, along: Vec3) -> Option<f32> {
    let solid = model.parts.iter().filter(|part| !matches!(part.material.cover, Cover::Opening | Cover::Cutout));
    let faces = solid.map(|part| &part.levels[0]).flat_map(|level| {
        level.indices.chunks_exact(3).map(|it| [0, 1, 2].map(|corner| level.vertices[it[corner] as usize].position))
    });
    let hits = faces.filter_map(|[a, b, c]| {
        let normal = (b - a).cross(c - a);
        let distance = normal.dot(a - from) / normal.dot(along);
        let point = from + along * distance;
        let is_inside = [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= 0.0);
        (normal.dot(along) < 0.0 && distance > 0.0 && is_inside).then_some(distance)
    });
    hits.min_by(f32::total_cmp)
}

/// With the least and the most that each may be.
fn samples() -> Vec<SetPiece> {
    use {Fencing::*, Prop::*, Species::*};
    let (bend, stub) = (vec![Vec2::ZERO, vec2(6.0, 1.0), vec2(7.0, -5.0)], vec![Vec2::ZERO, Vec2::X * 0.2]);
    let shop = House { storeys: 2, sign: Some("Ž".into()), damage: 1.0, ..House::default() };
    let mut pieces = vec![
        SetPiece::House(House::default()),
        SetPiece::House(House { storeys: 2, balcony: true, ..House::default() }),
        SetPiece::House(House { width: 3.0, depth: 3.0, awning: Some(shop.trim), ..shop.clone() }),
        SetPiece::House(House { width: 30.0, depth: 3.0, storeys: 4, roof: Roof::FrontGabled, ..shop.clone() }),
        SetPiece::House(House { depth: 12.0, burnt: true, walls: Walling::Stone, seed: u32::MAX, ..shop }),
        SetPiece::House(House { width: 3.0, walls: Walling::Boards, roof: Roof::Gabled, ..House::default() }),
        SetPiece::Mosque(Mosque::default()),
        SetPiece::Mosque(Mosque { width: 7.0, height: 14.0, ..Mosque::default() }),
        SetPiece::Church(Church::default()),
        SetPiece::Church(Church { width: 6.0, depth: 8.0, height: 18.0, ..Church::default() }),
        SetPiece::Wires(Wires { path: bend.clone(), ..Wires::default() }),
        SetPiece::Signpost(Signpost { words: "W".repeat(40), ..Signpost::default() }),
        SetPiece::Hills(Hills::default()),
        SetPiece::Ground(Ground::default()),
        SetPiece::Ground(Ground { kind: Soil::Gravel, size: Vec2::splat(0.5) }),
        SetPiece::Road(Road { path: bend.clone(), wear: 1.0, centre_line: true, ..Road::default() }),
        SetPiece::Road(Road { path: stub, kind: Soil::Dirt, width: 0.3, ..Road::default() }),
    ];
    let fence = |kind| SetPiece::Fence(Fence { kind, path: bend.clone(), ..Fence::default() });
    pieces.extend([Stone, Plaster, Pickets, Rails, Gate].map(fence));
    pieces.extend([Barrels, Bench, Cart, Crates, Haystack, Rubble, Sandbags, Well, Woodpile].map(SetPiece::Prop));
    pieces.extend([Boat, Hut, Sacks, Shed, Trough].map(SetPiece::Prop));
    pieces.extend(crate::indoors::samples().into_iter().chain(crate::water::samples()));
    let tree = |kind| SetPiece::Tree(Tree { kind, ..Tree::default() });
    pieces.extend([Broadleaf, Poplar, Conifer, Fruit, Bush, Grass, Weeds].map(tree));
    let mark = |kind| SetPiece::Mark(Mark { kind, path: bend.clone(), width: 1.0 });
    pieces.extend([Marking::Skid, Marking::Debris].map(mark));
    pieces
}

#[test]
fn every_piece_is_sound_and_takes_few_draw_calls() {
    for piece in samples() {
        let model = model_of(&piece);
        assert!((1..=10).contains(&model.parts.len()), "{piece:?} has {} parts", model.parts.len());
        for part in &model.parts {
            assert!(
                part.levels.is_sorted_by(|near, far| near.range < far.range && near.indices.len() >= far.indices.len())
            );
            let is_sound = |vertex: &Vertex| {
                vertex.position.is_finite() && vertex.uv.is_finite() && (vertex.normal.length() - 1.0).abs() < 0.01
            };
            for level in &part.levels {
                assert!(level.vertices.iter().all(is_sound), "{piece:?}");
                assert!(level.indices.iter().all(|index| (*index as usize) < level.vertices.len()), "{piece:?}");
            }
        }
    }
}

#[test]
fn what_blocks_the_way_is_what_is_seen() {
    const SLACK: f32 = 0.35;
    // A river's blocks lie over its channel, and have a test of their own.
    for piece in samples().into_iter().filter(|it| !it.solids().is_empty() && !matches!(it, SetPiece::River(_))) {
        let (model, solids) = (model_of(&piece), piece.solids());
        let opaque = model.parts.iter().filter(|part| part.material.cover == Cover::Opaque);
        let points: Vec<Vec3> =
            opaque.flat_map(|part| &part.levels[0].vertices).map(|vertex| vertex.position).collect();
        // Doorsteps, open shutters, low boughs and a pot plant's leaves stand further out.
        let is_planter = matches!(piece, SetPiece::Furniture(Furniture { kind: Furnishing::Planter, .. }));
        let reach = if is_planter || matches!(piece, SetPiece::House(_) | SetPiece::Tree(_)) { 0.65 } else { SLACK };
        for point in points.iter().filter(|point| (0.5..1.5).contains(&point.y)) {
            assert!(solids.iter().any(|solid| solid.widened(reach).covers(*point)), "{piece:?} has {point} outside");
        }
        for solid in &solids {
            let right = vec3(-solid.forward.z, 0.0, solid.forward.x);
            let sides = [right, -right].map(|side| (side, solid.size.x / 2.0));
            let ends = [solid.forward, -solid.forward].map(|side| (side, solid.size.z / 2.0));
            for (direction, extent) in sides.into_iter().chain(ends).chain([(Vec3::Y, solid.size.y)]) {
                let own = points.iter().filter(|point| solid.widened(SLACK).covers(**point));
                let furthest = own.map(|point| (point - solid.position).dot(direction)).fold(0.0, f32::max);
                assert!(furthest > extent - 0.25, "{piece:?} reaches {furthest} of {extent} towards {direction}");
            }
        }
    }
}

#[test]
fn plants_keep_clear_of_roads_and_of_buildings_that_block_nothing() {
    let planting = Planting { count: 800, width: 40.0, ..Planting::default() };
    let road = Road { path: vec![vec2(10.0, -50.0), vec2(10.0, 50.0)], ..Road::default() };
    let house = House { backdrop: true, ..House::default() };
    let stage = stage_of([SetPiece::Planting(planting), SetPiece::Road(road), SetPiece::House(house.clone())]);
    assert_eq!(stage.blocks, []);
    let model = cyclorama_kit::build(&stage).into_values().next().unwrap();
    assert_eq!(model.parts[0].copies.len(), 800);
    for place in model.parts[0].copies.iter().map(|copy| copy.position) {
        assert!((place.x - 10.0).abs() > 3.0 && !house.body().covers(place) && place.length() <= 20.0, "{place}");
    }
}

#[test]
fn a_planting_with_no_room_is_empty() {
    let planting = SetPiece::Planting(Planting { width: 2.0, ..Planting::default() });
    let models = cyclorama_kit::build(&stage_of([planting, SetPiece::House(House::default())]));
    assert!(models.values().next().unwrap().parts.is_empty());
}

#[test]
fn only_the_settings_decide_a_model() {
    let vertices = |seed: u32| {
        let model = model_of(&SetPiece::House(House { seed, damage: 0.7, ..House::default() }));
        model.parts.iter().flat_map(|part| part.levels[0].vertices.clone()).collect::<Vec<_>>()
    };
    assert!(vertices(1) == vertices(1) && vertices(1) != vertices(2));
}
