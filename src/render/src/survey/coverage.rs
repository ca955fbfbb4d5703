//! The directions in which a venue has a picture.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use protocol::yaw_of_direction;
use venue::{Venue, Warp, line_of_sight};

use super::lens::Panorama;
use super::{EDGE, ink};
use crate::Image;

/// This much that is out of the picture is shown beside it, and half as much above and below.
const MARGIN_DEG: f32 = 20.0;
/// A cylinder cannot show what is overhead or underfoot.
const STEEPEST_DEG: f32 = 55.0;

/// Triangles of directions from the eye point, in the room's frame.
pub(super) struct Coverage(Vec<[Vec3; 3]>);

impl Coverage {
    /// Views beside projectors are taken to be for onlookers.
    pub fn of(venue: &Venue) -> Self {
        let outputs = if venue.projectors.is_empty() { venue.as_projectors() } else { venue.projectors.clone() };
        let (levels, mut triangles) = (venue.levels(), Vec::new());
        for warp in outputs.iter().map(|output| Warp::new(venue, levels, output, None)) {
            let direction = |index: u32| line_of_sight(venue.eye.position, warp.vertices[index as usize].shows);
            triangles.extend(warp.triangles.iter().map(|corners| corners.map(direction)));
        }
        Self(triangles)
    }

    /// Left, right, bottom and top, with the margin. Without a picture, or with a headset's, it is all the way round.
    pub fn bounds_deg(&self) -> [f32; 4] {
        let angles = |it: &Vec3| vec2(yaw_of_direction(*it), it.y.atan2(it.xz().length()).to_degrees());
        let all = || self.0.iter().flatten().map(angles);
        let (Some(least), Some(most)) = (all().reduce(Vec2::min), all().reduce(Vec2::max)) else {
            return [180.0, -180.0, -40.0, 25.0];
        };
        let (margin, limit) = (vec2(MARGIN_DEG, MARGIN_DEG / 2.0), vec2(180.0, STEEPEST_DEG));
        let (least, most) = ((least - margin).max(-limit), (most + margin).min(limit));
        [most.x, least.x, least.y.min(-10.0), most.y.max(10.0)]
    }

    /// Dims what is out of the picture, and draws a line where the picture ends.
    pub fn outline(&self, image: &mut Image, panorama: &Panorama) {
        if self.0.is_empty() {
            return;
        }
        let (width, mut shown) = (image.width as usize, vec![false; image.pixels.len()]);
        self.0.iter().for_each(|&triangle| fill(&mut shown, width, panorama, triangle));
        let is_shown = |at: usize, by: isize| shown.get(at.wrapping_add_signed(by)) == Some(&true);
        for (at, pixel) in image.pixels.iter_mut().enumerate().filter(|(at, _)| !shown[*at]) {
            let across = [-2, -1, 1, 2].into_iter().filter(|by| (at % width).wrapping_add_signed(*by) < width);
            let mut beside = across.chain([-2, -1, 1, 2].map(|by| by * width as isize));
            match beside.any(|by| is_shown(at, by)) {
                true => ink::blend(pixel, EDGE, 1.0),
                false => ink::blend(pixel, [20; 3], 0.5),
            }
        }
    }
}

/// A straight edge is curved once it is unrolled, so a large triangle is filled as four smaller ones.
fn fill(shown: &mut [bool], width: usize, panorama: &Panorama, triangle: [Vec3; 3]) {
    const SMALL_RADIANS: f32 = 0.03;
    let [a, b, c] = triangle.map(Vec3::normalize_or_zero);
    if a.distance(b).max(b.distance(c)).max(c.distance(a)) > SMALL_RADIANS && a.cross(b).dot(c).abs() > 1e-9 {
        let [ab, bc, ca] = [a + b, b + c, c + a];
        return [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
            .into_iter()
            .for_each(|part| fill(shown, width, panorama, part));
    }
    let [Some(a), Some(b), Some(c)] = [a, b, c].map(|direction| panorama.place_of(direction)) else { return };
    let size = vec2(width as f32, (shown.len() / width) as f32);
    let (least, most) = (a.min(b).min(c), a.max(b).max(c));
    // One that lies across the back of the room has its corners at both ends.
    if most.x - least.x > size.x / 2.0 {
        return;
    }
    let (least, most) = (least.floor().max(Vec2::ZERO).as_uvec2(), most.ceil().clamp(Vec2::ZERO, size).as_uvec2());
    let side = |from: Vec2, to: Vec2, point: Vec2| (to - from).normalize_or_zero().perp_dot(point - from);
    for (x, y) in (least.y..most.y).flat_map(|y| (least.x..most.x).map(move |x| (x, y))) {
        let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| side(from, to, vec2(x as f32, y as f32) + 0.5));
        // Half a pixel more leaves no cracks between neighbours.
        shown[y as usize * width + x as usize] |= sides.iter().all(|it| *it > -0.5) || sides.iter().all(|it| *it < 0.5);
    }
}
