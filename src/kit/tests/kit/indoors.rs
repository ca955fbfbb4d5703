use glam::{Vec2, Vec3, vec2, vec3};
use protocol::Colour;
use stage::set_piece::*;

use crate::set::{first_hit, model_of};

fn furniture(kind: Furnishing, size: Option<Vec2>) -> SetPiece {
    SetPiece::Furniture(Furniture { kind, size, colour: None, words: Some("Ž".into()), backdrop: false })
}

fn table_with(features: Vec<Landmark>) -> SetPiece {
    SetPiece::TerrainTable(TerrainTable { features, ..TerrainTable::default() })
}

pub fn samples() -> Vec<SetPiece> {
    use Furnishing::*;
    let (windows, curtains) = (Room::WALLS.into(), Some(Colour([90; 3])));
    let ornate = Room { panelling: true, beams: true, windows, curtains, floor: Flooring::Tiles, ..Room::default() };
    let landforms = {
        use Landform::*;
        [Hill, Wood, Village, River, Road, Bridge, North]
    };
    let feature = |kind| Landmark { kind, path: vec![vec2(-0.4, 0.1), vec2(0.3, -0.2)], width: 0.2 };
    let mut pieces = vec![
        SetPiece::Room(Room::default()),
        SetPiece::Room(Room { width: 3.0, depth: 3.0, height: 2.6, ..ornate.clone() }),
        SetPiece::Room(Room { width: 30.0, depth: 3.0, height: 8.0, ..ornate }),
        SetPiece::Screen(Screen::default()),
        SetPiece::Screen(Screen { width: 0.5, height: 0.3, above: 0.2 }),
        table_with(Vec::new()),
        table_with(landforms.map(feature).into()),
    ];
    for kind in [Table, Chair, Pew, Lectern, Bookcase, Cabinet, Planter, Rug, Noticeboard, Map, Painting, Banner, Clock]
    {
        pieces.extend([None, Some(Vec2::splat(0.3))].map(|size| furniture(kind, size)));
    }
    pieces
}

#[test]
fn things_can_stand_on_a_table_and_on_the_sand_at_the_heights_that_authors_are_given() {
    for (piece, height) in [(furniture(Furnishing::Table, None), 0.76), (table_with(Vec::new()), 0.85)] {
        let top = 2.0 - first_hit(&model_of(&piece), vec3(0.31, 2.0, 0.13), Vec3::NEG_Y).unwrap();
        assert!((top - height).abs() < 0.005, "{piece:?} is {top} high");
    }
}

#[test]
fn a_room_is_closed_but_for_its_windows_and_is_open_to_a_plan() {
    let room = Room { width: 6.0, depth: 8.0, windows: vec![Wall::Left], ..Room::default() };
    let (model, eye) = (model_of(&SetPiece::Room(room.clone())), vec3(0.0, 1.3, 2.3));
    let expected = [(Vec3::X, 3.0), (Vec3::NEG_Z, 6.3), (Vec3::Y, 1.9), (Vec3::NEG_Y, 1.3)];
    for (along, distance) in expected {
        assert!((first_hit(&model, eye + 0.01, along).unwrap() - distance).abs() < 0.02, "towards {along}");
    }
    assert_eq!(first_hit(&model, eye, Vec3::NEG_X), None);
    assert!((first_hit(&model, eye.with_y(20.0) + 0.01, Vec3::NEG_Y).unwrap() - 20.0).abs() < 0.02);
    let walls = SetPiece::Room(room).solids();
    for along in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, vec3(3.0, 0.0, 1.7)] {
        assert!(walls.iter().any(|wall| wall.cuts(eye, eye + 9.0 * along)), "towards {along}");
    }
}

#[test]
fn a_screen_s_housing_leaves_all_of_its_picture_clear() {
    let screen = Screen::default();
    let model = model_of(&SetPiece::Screen(screen.clone()));
    for (x, y) in [(-0.49, 0.01), (0.49, 0.99), (0.01, 0.02), (0.3, 0.5)] {
        let from = vec3(x * screen.width, screen.above + y * screen.height, -1.0);
        assert!((1.005..1.03).contains(&first_hit(&model, from, Vec3::Z).unwrap()), "{from}");
    }
}

#[test]
fn a_feature_off_its_table_is_a_fault() {
    let hill = Landmark { kind: Landform::Hill, path: vec![vec2(0.0, -2.3)], width: 0.3 };
    assert!(table_with(vec![hill]).check().unwrap_err().contains("is off the table, whose middle is [0, 0]"));
}
