use glam::{Vec2, Vec3, vec2, vec3};
use stage::model::Model;
use stage::set_piece::{House, Walling};

use super::facade::{Facade, REVEAL, Rectangle};
use super::joinery::border;
use super::roof::{OVERHANG, Roofing};
use crate::set::props::rubble;
use crate::set::surfaces::fabric::*;
use crate::set::surfaces::panes::Pane;
use crate::shaping::{Assembly, Dice, Mesh, Surface, extrusion, ramp, span};

const WALL_THICKNESS: f32 = 0.36;
const WHITEWASH: [u8; 3] = [240, 236, 226];

#[derive(Clone, Copy, PartialEq)]
enum Opening {
    Window,
    ShopWindow,
    Door,
    BalconyDoor,
}

pub fn house(house: &House) -> Model {
    let (mut assembly, mut dice) = (Assembly::default(), Dice::new(house.seed));
    let mut roof = Roofing::over(house.body(), house.roof, house.seed);
    roof.lost = if house.burnt { 0.8 } else { (house.damage - 0.6).max(0.0) };
    roof.build(&mut assembly);
    if house.walls != Walling::Boards {
        roof.chimney(&mut assembly, &mut dice);
    }
    for side in 0..4 {
        let mut facade = Facade::of(house.body(), side, &mut assembly, house.seed);
        let openings = plan(house, &mut facade, side);
        facade.openings = openings.iter().map(|(_, area)| *area).collect();
        walls(house, &mut facade);
        match roof.gable(side) {
            Some(outline) => gable(house, &mut facade, &outline),
            None if side.is_multiple_of(2) && !house.burnt => facade.downpipe(OVERHANG),
            None => {}
        }
        for (opening, area) in openings {
            fill(house, &mut facade, opening, area);
        }
        if let (0, Some(words)) = (side, &house.sign) {
            let is_low = house.storeys == 1;
            facade.sign(words, if is_low { 2.4 } else { 3.12 }, house.trim.0);
            if let Some(colour) = house.awning {
                facade.awning(if is_low { 2.38 } else { 3.02 }, colour.0);
            }
        }
    }
    if house.burnt {
        rubble(&mut assembly, vec3(house.width - 1.0, 1.2, house.depth - 1.0), &mut dice);
    } else if roof.lost > 0.0 {
        let loft = house.body().size * vec3(0.49, 1.0, 0.49);
        assembly.add(&TIMBER, span(loft, loft * vec3(-1.0, 0.98, -1.0)).tinted(CHARCOAL));
    }
    assembly.finish()
}

fn plan(house: &House, facade: &mut Facade, side: u32) -> Vec<(Opening, Rectangle)> {
    let (bays, mut openings) = (facade.bays(2.6), Vec::new());
    for (bay, &x) in bays.iter().enumerate() {
        let is_entrance = side == 0 && bay == bays.len() / 2;
        for storey in 0..house.storeys {
            let floor = House::PLINTH + storey as f32 * House::STOREY;
            let is_shop = side == 0 && storey == 0 && house.sign.is_some();
            let is_barn = house.walls == Walling::Boards;
            let (opening, foot, size) = match (is_entrance, storey) {
                (true, 0) if is_barn => (Opening::Door, 0.1, vec2(2.2, 2.5)),
                (true, 0) => (Opening::Door, floor - 0.17, vec2(1.15, 2.1)),
                (true, 1) if house.balcony => (Opening::BalconyDoor, floor + 0.02, vec2(1.0, 2.08)),
                _ if is_shop => (Opening::ShopWindow, floor + 0.35, vec2(2.0, 1.55)),
                _ if is_barn || side != 0 && facade.dice.chance(0.2) => continue,
                _ => (Opening::Window, floor + 0.8, vec2(1.0, 1.3)),
            };
            openings.push((opening, Rectangle::standing(x, foot, size)));
        }
    }
    openings
}

fn finish(house: &House, walling: Walling) -> (&'static Surface, [u8; 3]) {
    match walling {
        Walling::Plaster => (&PLASTER, house.colour.0),
        Walling::Stone => (&STONE, [255; 3]),
        Walling::Brick => (&BRICK, [255; 3]),
        Walling::Boards => (&TIMBER, WEATHERED_WOOD),
    }
}

fn walls(house: &House, facade: &mut Facade) {
    let (top, upper) = (facade.size.y, House::PLINTH + House::STOREY);
    let lower = house.ground_floor.unwrap_or(house.walls);
    for (walling, heights) in [(lower, 0.0..upper), (house.walls, upper..top)] {
        if heights.end - heights.start < 0.1 {
            continue;
        }
        let (surface, paint) = finish(house, walling);
        let face = facade.face(heights.clone(), if house.burnt { WALL_THICKNESS } else { REVEAL });
        facade.add_walling(surface, smoked(house, face.tinted(paint)));
        if walling == Walling::Stone || walling == Walling::Plaster && house.seed % 3 == 1 {
            let paint = if walling == Walling::Stone { [206, 198, 180] } else { WHITEWASH };
            facade.quoins(heights.start.max(House::PLINTH)..heights.end, paint);
        }
    }
    let half = facade.size.x / 2.0;
    let ledge = |low: f32, high: f32, out: f32| span(vec3(-half - out, low, -0.1), vec3(half - 0.1, high, out));
    if house.storeys > 1 {
        let paint = if house.walls == Walling::Plaster { WHITEWASH } else { CONCRETE };
        let paint = if house.burnt { [128, 122, 114] } else { paint };
        facade.add_walling(&PLASTER, ledge(upper - 0.18, upper, 0.04).tinted(paint));
    }
    facade.add(&TIMBER, ledge(top, top + 0.16, 0.02).tinted(if house.burnt { CHARCOAL } else { DARK_WOOD }).open(0.5));
    if house.walls != Walling::Boards {
        facade.plinth(House::PLINTH);
    }
    let plaster_from = match (lower, house.walls) {
        (Walling::Plaster, Walling::Plaster) => House::PLINTH,
        (_, Walling::Plaster) => upper + 0.6,
        _ => top,
    };
    facade.age(plaster_from);
    facade.batter(house.damage, plaster_from);
    if house.burnt {
        facade.scorch();
        let inside = facade.face(0.0..top, 0.0).inside_out().at(Vec3::Z * -WALL_THICKNESS);
        facade.add_walling(&PLASTER, inside.tinted([104, 96, 88]).open(0.6));
        facade.add(
            &BRICK,
            span(vec3(-half, top - 0.02, -WALL_THICKNESS), vec3(half, top + 0.05, -0.01)).tinted([120; 3]),
        );
    }
}

/// Fire blackens a wall from the top down, and the sides of its openings wholly.
fn smoked(house: &House, wall: Mesh) -> Mesh {
    let top = house.body().size.y;
    let left = |place: Vec3| 1.0 - 0.4 * ramp(top - 2.0, top + 2.0, place.y) - 0.4 * f32::from(place.z < -0.1);
    if house.burnt { wall.shaded(|place| Vec3::splat(left(place).max(0.25))) } else { wall }
}

fn gable(house: &House, facade: &mut Facade, outline: &[Vec2; 5]) {
    let is_boarded = house.seed.is_multiple_of(2) && !house.burnt;
    let (surface, paint) = finish(house, if is_boarded { Walling::Boards } else { house.walls });
    let (top, peak) = (facade.size.y, outline[3].y);
    let wall = extrusion(outline, WALL_THICKNESS).at(vec3(0.0, top, -WALL_THICKNESS / 2.0)).box_mapped();

    facade.add_walling(surface, smoked(house, wall.tinted(paint)));
    let light = Rectangle::standing(0.0, top + peak * 0.3, vec2(0.5, 0.55));
    facade.add(&TIMBER, light.sheet(0.01).tinted([24; 3]).with(border(light, 0.06, 0.0, 0.04).tinted(house.trim.0)));
}

fn fill(house: &House, facade: &mut Facade, opening: Opening, area: Rectangle) {
    let (trim, is_hit) = (house.trim.0, facade.dice.chance(0.6 * house.damage));
    match opening {
        Opening::Door => facade.steps(area),
        Opening::BalconyDoor => facade.balcony(area.middle().x, area.low.y, if house.burnt { CHARCOAL } else { trim }),
        Opening::Window | Opening::ShopWindow => facade.sill(area),
    }
    if house.burnt {
        return;
    }
    let pane = match is_hit {
        true => facade.dice.pick(&[Pane::Broken, Pane::Broken, Pane::Sheeted]),
        false => facade.dice.pick(&[Pane::Drapes, Pane::RedDrapes, Pane::HalfLace, Pane::Lace, Pane::Bare]),
    };
    match opening {
        Opening::Door => {
            facade.door(area, trim);
            if house.sign.is_none() && !house.balcony && house.storeys > 1 && house.walls != Walling::Boards {
                facade.canopy(area, DARK_WOOD);
            }
        }
        Opening::ShopWindow => facade.window(area, Pane::Shelves, trim),
        Opening::BalconyDoor => facade.window(area, Pane::Lace, WHITEWASH),
        Opening::Window if is_hit && facade.dice.chance(0.5) => facade.board_up(area),
        Opening::Window => {
            facade.window(area, pane, WHITEWASH);
            if house.walls == Walling::Plaster {
                facade.surround(area, WHITEWASH);
            }
            if house.walls != Walling::Brick {
                facade.shutters(area, trim, house.damage);
            }
        }
    }
}
