//! Hair that has a shape of its own. Cropped hair, and hair under headgear, is painted on the scalp.

use glam::{Vec3, vec3};
use stage::Hair;

use super::clothes::Layers;
use super::first_aid::{HEAD_BANDAGE_WIDTH, head_bandage_plane};
use crate::Error;
use crate::figure::Figure;
use crate::maths::ramp;
use crate::surface::{Point, Surface};
use crate::texture::{Class, Piece, brightness, mean_colour};

pub fn hair<'a>(figure: &'a Figure, layers: &Layers) -> Result<Option<Piece<'a>>, Error> {
    let name = match figure.recipe.hair {
        Hair::Bald | Hair::Cropped => return Ok(None),
        Hair::Short => "hair/short01",
        Hair::Tousled => "hair/short02",
        Hair::Parted => "hair/short03",
        Hair::Swept => "hair/short04",
        Hair::Afro => "hair/afro01",
        Hair::Fringe => "hair/bob01",
        Hair::Bob => "hair/bob02",
        Hair::Long => "hair/long01",
        Hair::Ponytail => "hair/ponytail01",
        Hair::Braid => "hair/Braid01",
    };
    let (mut surface, strands) =
        (figure.fit_to_head(name)?, figure.art.texture(&format!("proxies/{name}"), "diffuse.png")?);
    surface = over_clothes(figure, off_the_eyes(figure, surface), &layers.trunk);
    if figure.recipe.look.hurt {
        let ((centre, axis), scalp) = (head_bandage_plane(figure), figure.body.touching(|point| point.home.y > 0.7));
        let from_bandage =
            |point: &Point| (point.position - centre).dot(axis).abs() - 0.45 * HEAD_BANDAGE_WIDTH * figure.head_scale.y;
        surface = surface.clipped(from_bandage).changed(|point| {
            let skin = scalp.nearest(point.position);
            let height = (point.position - skin.position).dot(skin.normal) - 0.003;
            point.position -= skin.normal * height * ramp(0.025, 0.0, from_bandage(point));
        });
    }
    let usual = brightness(mean_colour(&strands, &surface));
    let size = if figure.recipe.look.close_up { 512 } else { 256 };
    Ok(Some(Piece::masked(Class::Hair, surface, [size; 2], move |texel| {
        let sheen = (brightness(strands.colour(texel.uv)) / usual).powf(0.65).clamp(0.3, 2.2);
        (figure.recipe.hair_colour * sheen).extend(ramp(0.1, 0.8, strands.data(texel.uv).w))
    })))
}

/// A fringe is shortened until it clears the brows, by which a face is read, and a long one is swept aside.
fn off_the_eyes(figure: &Figure, hair: Surface) -> Surface {
    const ROOTS: f32 = 0.8;
    const TEMPLE: f32 = -0.074;
    hair.changed(|point| {
        let (home, hanging) = (point.home, (ROOTS - point.home.y).max(0.0));
        let shift = if figure.recipe.hair == Hair::Fringe {
            let across = (home.x - TEMPLE).max(0.0) * ramp(0.04, 0.025, home.x) * ramp(0.07, 0.1, home.z);
            vec3(-0.9, 0.0, -0.35) * across * ramp(-0.01, 0.06, hanging) * ramp(0.0, 0.01, hanging)
        } else {
            let is_before_face = ramp(0.1, 0.125, home.z) * ramp(0.078, 0.05, home.x.abs()) * ramp(0.66, 0.7, home.y);
            Vec3::Y * (hanging - 0.042 * (hanging / 0.042).tanh()) * is_before_face
        };
        point.position += shift * figure.head_scale;
    })
}

/// Long hair is modelled to lie on a bare back.
fn over_clothes(figure: &Figure, hair: Surface, clothes: &Surface) -> Surface {
    let (axis, clothes) = (figure.joint("neck_01"), clothes.touching(|point| point.home.y > 0.2));
    hair.changed(|point| {
        let origin = axis.with_y(point.position.y);
        let (direction, distance) = (point.position - origin).normalize_and_length();
        let share = ramp(0.68, 0.6, point.home.y);
        if share > 0.0 && point.home.z < 0.03 {
            point.position.z -= 0.018 * figure.scale * share;
        }
        if let Some(cloth) = (point.home.y < 0.55).then(|| clothes.last_hit(origin, direction)).flatten() {
            point.position += direction * (cloth.position.distance(origin) - distance).clamp(0.0, 0.03);
        }
    })
}
