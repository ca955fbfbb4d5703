//! Tops and trousers: MakeHuman's cuts, dyed to the look.

use glam::{Vec2, Vec3, vec2, vec3};
use stage::{Clothes, Sex};

use super::fabric::{creases, flowered, weave, woodland, worn};
use crate::Error;
use crate::figure::Figure;
use crate::maths::{bounds, bump, noise, ramp};
use crate::surface::{Point, Surface};
use crate::texture::{Class, Image, Piece, Relief, Texel, brightness, mean_colour, rgb};

/// What is left to be seen of each layer so far.
pub struct Layers {
    pub bare: Surface,
    pub top: Surface,
    pub trousers: Surface,
    /// All that is worn on the trunk, for straps to pass over.
    pub trunk: Surface,
}

fn source(clothes: Clothes) -> &'static str {
    match clothes {
        Clothes::Uniform | Clothes::Shirt => "clothes/male_casualsuit01",
        Clothes::Sweater => "clothes/male_casualsuit02",
        Clothes::StripedShirt => "clothes/male_casualsuit03",
        Clothes::TShirt => "clothes/male_casualsuit04",
        Clothes::Jacket => "clothes/male_casualsuit05",
        Clothes::Suit => "clothes/male_elegantsuit01",
        Clothes::Overalls => "clothes/male_worksuit01",
        Clothes::Blouse => "clothes/female_elegantsuit01",
    }
}

/// The blouse comes with a short skirt, so it borrows the sweater's trousers.
fn trousers_for(clothes: Clothes) -> Clothes {
    if clothes == Clothes::Blouse { Clothes::Sweater } else { clothes }
}

pub fn top_and_bottom(figure: &Figure, clothes: Clothes) -> Result<(Surface, Surface), Error> {
    let suit = figure.fit_to_body(source(clothes))?;
    let is_one_mesh = matches!(clothes, Clothes::Uniform | Clothes::Shirt);
    let (mut top, mut bottom) = (Surface::default(), Surface::default());
    for part in if is_one_mesh { suit.islands() } else { suit.components() } {
        let (low, high) = bounds(part.points.iter().map(|point| point.home));
        if low.y < -0.2 || (high.y < 0.17 && is_one_mesh) {
            bottom = bottom.joined(&part)
        } else {
            top = top.joined(&part)
        }
    }
    // The arms are modelled half raised. Lowering them lifts the cap of each shoulder into a corner.
    let shoulders = figure.body.touching(|point| point.home.y > 0.3 && (0.06..0.38).contains(&point.home.x.abs()));
    let slope = |point: &mut Point| {
        let cap = bump(point.home.abs().truncate().distance(vec2(0.19, 0.565)), 0.085);
        // A man's shirt would give a woman his shoulders.
        let taken_in =
            if is_one_mesh && figure.recipe.sex == Sex::Female { bump(point.home.x.abs() - 0.22, 0.15) } else { 0.0 };
        let depth = figure.scale * (0.014 * cap + 0.013 * taken_in * ramp(0.22, 0.34, point.home.y));
        if depth > 0.0 {
            // By the skin's normal, since the cloth's own would turn its folds inside out.
            point.position -= shoulders.nearest(point.position).normal * depth;
        }
    };
    Ok((top.changed(slope), bottom))
}

impl Layers {
    pub fn new(figure: &Figure) -> Result<Self, Error> {
        let clothes = figure.recipe.clothes;
        let (mut top, mut trousers) = top_and_bottom(figure, clothes)?;
        if trousers_for(clothes) != clothes {
            trousers = top_and_bottom(figure, trousers_for(clothes))?.1;
        }
        match clothes {
            Clothes::Uniform => {
                let loosen = |point: &mut Point| {
                    let ease = 0.009 * ramp(0.08, -0.1, point.home.y) + 0.005 * bump(point.home.x.abs() - 0.27, 0.15);
                    point.position += point.normal * ease * figure.scale;
                };
                (top, trousers) = (top.changed(loosen), trousers.changed(loosen));
            }
            Clothes::Shirt | Clothes::Overalls => {}
            _ => {
                let hem = bounds(top.points.iter().map(|point| point.home)).0.y;
                let draw_in =
                    |point: &mut Point| point.position -= point.normal * 0.008 * ramp(hem, hem + 0.04, point.home.y);
                trousers = trousers.clipped(|point| hem + 0.09 - point.home.y).changed(draw_in);
            }
        }
        let (upper, lower) = (figure.art.proxy(source(clothes))?, figure.art.proxy(source(trousers_for(clothes)))?);
        let is_covered = |point: &Point| match point.home.y {
            0.5.. if point.home.x.abs() > 0.11 && point.home.x.abs() < 0.23 => true,
            0.12.. => upper.hides(point),
            _ if figure.recipe.look.skirt => point.home.y > -0.46,
            _ => lower.hides(point),
        };
        let bare = figure.body.touching(|point| !is_covered(point));
        let trunk = top.clone().joined(&trousers).touching(|point| !point.is_on_arm() && point.home.y > -0.1);
        Ok(Self { bare, top, trousers, trunk })
    }
}

pub fn top_and_trousers<'a>(figure: &'a Figure, layers: Layers) -> Result<[Piece<'a>; 2], Error> {
    let recipe = figure.recipe;
    Ok([
        dyed(figure, layers.top, recipe.clothes, recipe.top, false)?,
        dyed(figure, layers.trousers, trousers_for(recipe.clothes), recipe.legs, true)?,
    ])
}

fn dyed<'a>(
    figure: &'a Figure,
    surface: Surface,
    cut: Clothes,
    dye: Vec3,
    is_trousers: bool,
) -> Result<Piece<'a>, Error> {
    let folder = format!("proxies/{}", source(cut));
    let (print, relief) = (figure.art.texture(&folder, "diffuse.png")?, figure.art.texture(&folder, "normal.png").ok());
    let hollows =
        figure.art.texture(&folder, "_ao.png").ok().filter(|_| matches!(cut, Clothes::Uniform | Clothes::Shirt));
    let usual = brightness(mean_colour(&print, &surface));
    let tile = if is_trousers { figure.tile(256, 384) } else { figure.tile(384, 384) };
    let (hem, is_patterned) = (bounds(surface.points.iter().map(|point| point.home)).0.y, figure.recipe.is_patterned);
    let piece = Piece::new(Class::Cloth, surface, tile, move |texel: &Texel| {
        let printed = print.colour(texel.uv);
        let detail = (brightness(printed) / usual).clamp(0.2, 2.5);
        let colour = match cut {
            Clothes::Uniform => {
                woodland(figure, dye, texel.position)
                    * detail.clamp(0.7, 1.2)
                    * (1.0 - 0.45 * thigh_pocket(texel.home).1)
            }
            _ if is_trousers => dye * detail.sqrt(),
            Clothes::Sweater if is_patterned => knitted(figure, dye, texel.home),
            Clothes::Shirt if is_patterned => checked(dye, texel.uv) * detail.powf(0.7),
            Clothes::Blouse if is_patterned => flowered(figure, dye, texel.position * 1.3),
            // These carry a logo, which plain dye leaves out.
            Clothes::Sweater | Clothes::TShirt => dye * (1.0 + 0.16 * noise(texel.home * vec3(55.0, 9.0, 55.0))),
            Clothes::Blouse | Clothes::Overalls => dye,
            Clothes::Jacket if is_reddish(&print, texel.uv) => rgb(0x9d978a),
            Clothes::Suit if brightness(printed) > 3.0 * usual => printed,
            _ => dye * detail.powf(0.7),
        };
        let depth = hollows.as_ref().map_or(1.0, |hollows| 0.55 + 0.5 * hollows.data(texel.uv).x);
        worn(figure, colour, texel) * depth
    });
    Ok(piece.with_relief(move |texel| {
        let home = texel.home;
        let tilt = relief.as_ref().map_or(Vec2::ZERO, |relief| relief.data(texel.uv).truncate().truncate() * 2.0 - 1.0);
        let made = match cut {
            Clothes::Uniform => 0.007 * thigh_pocket(home).0,
            Clothes::Sweater if !is_trousers => {
                let welt = ramp(hem + 0.06, hem + 0.05, home.y);
                (0.0003 + 0.0006 * welt) * (texel.uv.x * 520.0).sin() - 0.002 * welt
            }
            _ => 0.0,
        };
        Relief { height: creases(figure, home) + weave(texel) + made, tilt: 1.3 * tilt }
    }))
}

/// How far a place is on the bellows pocket of field trousers, and how far in the shade of its edges and flap.
fn thigh_pocket(home: Vec3) -> (f32, f32) {
    let inside = (0.085 - (home.y + 0.17).abs()).min(0.062 - (home.z - 0.025).abs()).min(home.x.abs() - 0.13);
    let below_flap = -0.135 - home.y;
    let shade = bump(inside, 0.006).max(bump(below_flap - 0.004, 0.007) * ramp(0.0, 0.003, inside));
    (ramp(-0.002, 0.01, inside) * (0.7 + 0.3 * ramp(0.003, -0.003, below_flap)), shade)
}

/// A band of zigzags round the chest, diamonds all over, or hoops.
fn knitted(figure: &Figure, dye: Vec3, home: Vec3) -> Vec3 {
    let (dice, across) = (figure.recipe.dice, home.x + 0.5 * home.z.abs());
    let saw = |at: f32| (at.rem_euclid(1.0) - 0.5).abs();
    let yarn = match dice.throw("knit") {
        ..-0.35 => {
            bump(home.y - 0.42 + 0.035 * saw(across * 20.0), 0.014).max(bump((home.y - 0.41).abs() - 0.042, 0.008))
        }
        ..0.35 => 0.42 * ramp(0.42, 0.38, saw(across * 13.0) + saw(home.y * 9.0)),
        _ => 0.4 * ramp(0.2, 0.16, saw(home.y * 13.0)),
    };
    let second = rgb(dice.pick("yarn", &[0x9d9482, 0x5e3029, 0x857550, 0x26262a]));
    dye.lerp(second, 0.75 * ramp(0.1, 0.6, yarn)) * (1.0 + 0.14 * noise(home * 130.0))
}

fn checked(dye: Vec3, uv: Vec2) -> Vec3 {
    let bars = (uv * 34.0).map(|at| ramp(0.2, 0.3, (at.fract() - 0.5).abs()));
    dye * (1.45 - 0.5 * bars.element_sum())
}

/// Tells the red-striped shirt from the green jacket over it.
fn is_reddish(print: &Image, uv: Vec2) -> bool {
    let around: Vec3 = (-3..=3).map(|step| print.colour(uv + vec2(0.002, 0.001) * step as f32)).sum();
    around.x > 1.1 * around.y
}
