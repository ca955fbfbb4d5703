//! Buildings: walls with openings, what fills those, and roofs.

mod ageing;
mod facade;
mod fittings;
mod house;
mod joinery;
mod roof;
mod worship;

use glam::{Vec3, vec2, vec3};

pub use house::house;
pub use worship::{church, mosque};

use crate::shaping::{Mesh, ramp};
use crate::texture::wander;

/// Unevenly faded, and darker towards the foot.
pub fn weathered(mesh: Mesh, seed: u32) -> Mesh {
    mesh.shaded(|place| {
        let blotch = wander(vec2(place.x + place.z, place.y * 0.6), 2.2, seed);
        let foot = vec3(0.72, 0.72, 0.64).lerp(Vec3::ONE, ramp(-0.3, 0.4 + 1.6 * blotch, place.y));
        foot * (0.8 + 0.3 * blotch).min(1.0)
    })
}
