//! The skin that clothes leave bare: one of MakeHuman's small photographs, tinted, under finer detail.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};
use stage::{Ancestry, Clothes, Sex};

use super::complexion;
use super::mouth::light_in_mouth;
use crate::Error;
use crate::figure::Figure;
use crate::maths::{bounds, noise, ramp};
use crate::surface::Surface;
use crate::texture::{Class, Image, Piece, Texel, brightness, mean_colour, rasterise, rgb};

pub const STOCKINGS: u32 = 0x3a3330;

pub fn skin<'a>(figure: &'a Figure, bare: &Surface) -> Result<Vec<Piece<'a>>, Error> {
    let (recipe, photograph) = (figure.recipe, photograph(figure)?);
    let is_cheek = |home: Vec3| home.z > 0.11 && home.x.abs() > 0.035 && (0.68..0.71).contains(&home.y);
    let tint = recipe.skin / mean_colour(&photograph, &figure.body.touching(|point| is_cheek(point.home)));
    let plain = move |texel: &Texel| complexion::anywhere(recipe, photograph.colour(texel.uv) * tint, texel);
    let (mut head, mut hands, mut insides, mut rest) = <(Surface, Surface, Surface, Surface)>::default();
    for island in bare.islands() {
        let (low, high) = bounds(island.points.iter().map(|point| point.home));
        let first_uv = island.triangles[0][0].uv;
        // In the photographs the eye sockets are at the left, and the mouth and hands along the bottom.
        let group = match low.y {
            _ if high.y > 0.76 => &mut head,
            0.61.. if first_uv.x < 0.16 || first_uv.y > 0.86 => &mut insides,
            0.1.. if first_uv.y > 0.8 => &mut hands,
            _ => &mut rest,
        };
        *group = std::mem::take(group).joined(&island);
    }
    let (brows, under_face, on_hands) = (Brows::new(figure)?, plain.clone(), plain.clone());
    let face = move |texel: &Texel| complexion::head(recipe, under_face(texel), texel, brows.cover(texel.home));
    let grain = move |texel: &Texel| complexion::relief(recipe, texel.home);
    let inside =
        |texel: &Texel| if texel.home.y > 0.705 { rgb(0x9c625a) } else { rgb(0x94484a) * light_in_mouth(texel) };
    let body = move |texel: &Texel| {
        let home = texel.home;
        let is_on_trunk = home.x.abs() < 0.19 && home.y < 0.61;
        let (neckline, cotton) =
            if recipe.clothes == Clothes::Uniform { (0.592, rgb(0x5a4833)) } else { (0.56, recipe.top * 0.6) };
        let undershirt = if is_on_trunk {
            ramp(0.001, -0.001, (home.y - neckline + 0.42 * home.z).min(0.09 - home.x.abs()))
        } else {
            0.0
        };
        let skin = if home.y > 0.58 { complexion::head(recipe, plain(texel), texel, 0.0) } else { plain(texel) };
        if home.y < 0.0 { rgb(STOCKINGS) } else { skin.lerp(cotton, undershirt) }
    };
    Ok(vec![
        Piece::new(Class::Skin, head, figure.tile(352, 640), face).with_relief(grain),
        Piece::new(Class::Skin, hands, figure.tile(192, 96), on_hands).with_relief(grain),
        Piece::new(Class::Skin, rest, figure.tile(192, 256), body),
        Piece::new(Class::Skin, insides, [192, 128], inside).in_levels(2),
    ])
}

fn photograph(figure: &Figure) -> Result<Arc<Image>, Error> {
    let recipe = figure.recipe;
    let age = match recipe.age {
        ..36.0 => "young",
        ..58.0 => "middleage",
        _ => "old",
    };
    let origin = match recipe.ancestry {
        _ if brightness(recipe.skin) < 0.13 => "african",
        Ancestry::Asian => "asian",
        _ => "caucasian",
    };
    // The men's have the shadow of a beard.
    let sex = if recipe.sex == Sex::Male && recipe.age > 15.0 { "male" } else { "female" };
    let tone = if origin == "african" { "dark" } else { "light" };
    figure.art.texture(&format!("skins/{age}_{origin}_{sex}/textures/{age}_{tone}"), ".png")
}

/// The brows as seen from the front. Painted on, they move with the skin, and do not break up at a distance.
struct Brows(Image);

impl Brows {
    const SIZE: [usize; 2] = [768, 256];

    fn uv(home: Vec3) -> Vec2 {
        vec2(0.5 + home.x / 0.15, (0.775 - home.y) / 0.05)
    }

    fn new(figure: &Figure) -> Result<Self, Error> {
        let styles: &[u8] = if figure.recipe.sex == Sex::Male { &[12, 8, 1, 9] } else { &[1, 5, 4] };
        let name = format!("eyebrows/eyebrow{:03}", figure.recipe.dice.pick("brows", styles));
        let (cards, hairs) = (figure.fit_to_head(&name)?, figure.art.texture(&format!("proxies/{name}"), ".png")?);
        let mut image = Image::new(Self::SIZE[0], Self::SIZE[1], [0; 4]);
        let size = vec2(image.width as f32, image.height as f32);
        for triangle in &cards.triangles {
            rasterise(
                cards.corners(triangle).map(|point| Self::uv(point.home + Vec3::Y * 0.002) * size),
                Self::SIZE,
                |index, shares| {
                    let uv = triangle[0].uv * shares.x + triangle[1].uv * shares.y + triangle[2].uv * shares.z;
                    image.pixels[index][3] = image.pixels[index][3].max((hairs.data(uv).w * 255.0) as u8);
                },
            );
        }
        Ok(Self(image))
    }

    fn cover(&self, home: Vec3) -> f32 {
        let sample = |shift: Vec3| self.0.data(Self::uv(home.with_x(-home.x.abs()) + shift)).w;
        if home.z < 0.1 || !(0.73..0.77).contains(&home.y) {
            return 0.0;
        }
        // Thickened, since a face is read by its brows.
        let hairs = 0.6 * sample(Vec3::ZERO) + 0.33 * (sample(Vec3::Y * -0.001) + sample(Vec3::Y * -0.002));
        // Each hair leans outwards, and the innermost stand nearly upright.
        let lean = 0.35 + 0.9 * ramp(0.008, 0.03, home.x.abs());
        let strands =
            noise((Vec2::from_angle(lean).rotate(vec2(home.x.abs(), home.y)) * vec2(1300.0, 220.0)).extend(0.0));
        hairs * (1.0 + 0.55 * strands) * ramp(0.739, 0.743, home.y)
    }
}
