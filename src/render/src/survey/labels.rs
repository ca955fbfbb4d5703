//! Names beside the points that they belong to, where they cover neither each other nor a point.

use glam::{Vec2, vec2};

use super::ink;
use crate::Image;
use crate::text::{Ink, Line, Type};

const BACKING: Ink = [14, 16, 20];
/// How many rings of places round its point a label tries, each a line further out.
const RINGS: u8 = 12;

pub(super) struct Labels {
    size: Type,
    /// The corners of each box that is in use.
    taken: Vec<[Vec2; 2]>,
}

impl Labels {
    pub fn type_for(width: u32) -> Type {
        Type((width as f32 / 80.0).clamp(11.0, 40.0))
    }

    pub fn on(image: &Image) -> Self {
        Self { size: Self::type_for(image.width), taken: Vec::new() }
    }

    pub fn pin(&mut self, image: &mut Image, at: Vec2, colour: Ink) {
        let radius = self.size.0 / 5.0;
        ink::line(image, [at; 2], radius + 1.2, BACKING);
        ink::line(image, [at; 2], radius, colour);
        self.taken.push([at - radius, at + radius]);
    }

    /// If there is room there.
    pub fn write_at(&mut self, image: &mut Image, words: &str, middle: Vec2, colour: Ink) {
        let (line, half) = self.set(words, colour);
        if self.claim(image, [middle - half, middle + half]) {
            self.write(image, &line, [middle - half, middle + half]);
        }
    }

    /// Each is joined to its point by a line. One for which there is no room is left out.
    pub fn write_beside<'a>(mut self, image: &mut Image, labels: impl Iterator<Item = (&'a str, Vec2, Ink)>) {
        let mut placed = Vec::new();
        for (words, at, colour) in labels {
            let ((line, half), pitch) = (self.set(words, colour), self.size.line_height() as f32 + 1.5);
            let ways = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];
            let ring = |ring: u8| {
                let ways = ways.map(|[x, y]| vec2(x as f32, y as f32));
                ways.map(|way| at + way * half + way.normalize() * pitch * 0.35 + way * pitch * f32::from(ring))
            };
            let mut boxes = (0..RINGS).flat_map(ring).map(|middle| [middle - half, middle + half]);
            if let Some(corners) = boxes.find(|&corners| self.claim(image, corners)) {
                ink::line(image, [at, at.clamp(corners[0], corners[1])], 0.45, colour);
                placed.push((line, corners));
            }
        }
        placed.iter().for_each(|(line, corners)| self.write(image, line, *corners));
    }

    /// With half the size of its box.
    fn set(&self, words: &str, colour: Ink) -> (Line, Vec2) {
        let line: Line = words.chars().map(|letter| (letter, colour)).collect();
        let half = vec2(self.size.width(&line) + 6.0, self.size.line_height() as f32) / 2.0;
        (line, half)
    }

    fn claim(&mut self, image: &Image, [least, most]: [Vec2; 2]) -> bool {
        let is_inside = least.min_element() >= 0.0 && most.x <= image.width as f32 && most.y <= image.height as f32;
        let overlaps = |[from, to]: &[Vec2; 2]| least.cmplt(to + 1.0).all() && most.cmpgt(from - 1.0).all();
        let is_free = is_inside && !self.taken.iter().any(overlaps);
        self.taken.extend(is_free.then_some([least, most]));
        is_free
    }

    fn write(&self, image: &mut Image, line: &Line, corners: [Vec2; 2]) {
        ink::cover(image, corners, BACKING, |_| 0.72);
        self.size.draw(image, line, corners[0].x + 3.0, corners[0].y);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_of_one_point_in_a_corner_all_find_room_in_the_picture() {
        let mut image = Image::filled(400, 300, [255; 4]);
        let (_, half) = Labels::on(&image).set("the same", [255; 3]);
        Labels::on(&image).write_beside(&mut image, [("the same", vec2(3.0, 3.0), [0; 3]); 8].into_iter());
        let backed = image.pixels.iter().filter(|pixel| pixel[0] < 250).count() as f32;
        // A box on another would darken the same pixels twice, and one off the picture none.
        assert!(backed > 7.5 * 4.0 * half.element_product(), "{backed} pixels for boxes of {half}");
    }
}
