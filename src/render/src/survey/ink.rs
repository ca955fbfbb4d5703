//! Smooth lines on a finished picture.

use glam::{Vec2, Vec3, vec2};

use super::lens::Lens;
use crate::Image;
use crate::text::Ink;

pub(super) fn blend(pixel: &mut [u8; 4], ink: Ink, share: f32) {
    for (under, over) in pixel.iter_mut().zip(ink) {
        *under = (f32::from(*under) + (f32::from(over) - f32::from(*under)) * share).round() as u8;
    }
}

/// `share` is given the middle of each pixel between two corners.
pub(super) fn cover(image: &mut Image, [least, most]: [Vec2; 2], ink: Ink, share: impl Fn(Vec2) -> f32) {
    let size = vec2(image.width as f32, image.height as f32);
    let [least, most] = [least.floor(), most.ceil()].map(|corner| corner.clamp(Vec2::ZERO, size).as_uvec2());
    for (x, y) in (least.y..most.y).flat_map(|y| (least.x..most.x).map(move |x| (x, y))) {
        let share = share(vec2(x as f32, y as f32) + 0.5).clamp(0.0, 1.0);
        blend(&mut image.pixels[(y * image.width + x) as usize], ink, share);
    }
}

/// With round ends, so one of no length is a dot.
pub(super) fn line(image: &mut Image, [from, to]: [Vec2; 2], half_width: f32, ink: Ink) {
    let (along, reach) = (to - from, half_width + 0.5);
    cover(image, [from.min(to) - reach, from.max(to) + reach], ink, |pixel| {
        let share = ((pixel - from).dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0);
        reach - pixel.distance(from + along * share)
    });
}

/// Through points of the world, which are close enough for it to be straight between them.
pub(super) fn path(image: &mut Image, lens: &Lens, points: impl IntoIterator<Item = Vec3>, ink: Ink) {
    let places: Vec<_> = points.into_iter().map(|point| lens.project(point)).collect();
    let longest = image.width as f32 / 2.0;
    for pair in places.windows(2) {
        // A longer one would have gone round the back of the viewer.
        if let Some((from, to)) = pair[0].zip(pair[1]).filter(|(from, to)| from.distance(*to) < longest) {
            line(image, [from, to], 0.8, ink);
        }
    }
}
