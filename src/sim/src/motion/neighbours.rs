//! Finds nearby bodies in time that does not grow with the cast.

use glam::Vec3;

/// No search reaches further than half of this.
pub const CELL: f32 = 2.0;
const NONE: u32 = u32::MAX;

/// A grid folded onto a table, with each cell's bodies in a chain.
#[derive(Clone)]
pub struct Neighbours {
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Neighbours {
    pub fn new(bodies: usize) -> Self {
        Self { first: vec![NONE; (4 * bodies).next_power_of_two()], next: vec![NONE; bodies] }
    }

    pub fn clear(&mut self) {
        self.first.fill(NONE);
    }

    pub fn insert(&mut self, body: usize, position: Vec3) {
        let slot = self.slot(cell(position.x), cell(position.z));
        self.next[body] = std::mem::replace(&mut self.first[slot], body as u32);
    }

    /// Visits every body within half a cell of the point, and perhaps some others.
    pub fn visit(&self, position: Vec3, mut visit: impl FnMut(usize)) {
        let (x, z) = (cell(position.x - CELL / 2.0), cell(position.z - CELL / 2.0));
        let slots = [self.slot(x, z), self.slot(x + 1, z), self.slot(x, z + 1), self.slot(x + 1, z + 1)];
        for (index, &slot) in slots.iter().enumerate() {
            let mut body = if slots[..index].contains(&slot) { NONE } else { self.first[slot] };
            while body != NONE {
                visit(body as usize);
                body = self.next[body as usize];
            }
        }
    }

    fn slot(&self, x: i32, z: i32) -> usize {
        (x.wrapping_mul(73_856_093) ^ z.wrapping_mul(19_349_663)) as u32 as usize & (self.first.len() - 1)
    }
}

fn cell(coordinate: f32) -> i32 {
    // The offset makes truncation round down, without a call to `floor`.
    (coordinate / CELL + 16_384.0) as i32
}
