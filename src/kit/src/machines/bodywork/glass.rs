//! Windows: dusty beyond the wipers' sweep, and starred after a crash.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2};
use stage::model::{Cover, Material};

use super::Impact;
use super::coat::{DUST, grain};
use crate::shaping::{Dice, Mesh, Surface, ramp};
use crate::texture::{Canvas, Texel, srgb};

/// A windscreen is about this many times as wide as it is tall.
const ASPECT: Vec2 = vec2(2.2, 1.0);

static WHOLE: LazyLock<Surface> = LazyLock::new(|| surface(&wiped(128)));
static STARRED: LazyLock<Surface> = LazyLock::new(|| surface(&starred(wiped(512))));

/// Lays the texture over the panes that face forwards, and adds a clearer side for those who look out.
pub fn glazing(panes: Mesh, impact: Option<Impact>) -> (&'static Surface, Mesh) {
    let faces_forwards = |normal: Vec3| normal.z < -0.4 && normal.x.abs() < 0.6;
    let screen = panes.vertices.iter().filter(|vertex| faces_forwards(vertex.normal)).map(|vertex| vertex.position);
    let (low, high) = screen.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let side = impact.map_or(1.0, |impact| impact.corner.x.signum());
    let panes = panes.each(|vertex| {
        let share = ((vertex.position - low) / (high - low).max(Vec3::splat(0.01))).truncate() - 0.5;
        let on_screen = share * vec2(0.98 * side, -0.98) + 0.5;
        vertex.uv = if faces_forwards(vertex.normal) { on_screen } else { vec2(0.1, 0.75) };
    });
    let from_inside = panes.clone().inside_out().each(|vertex| vertex.colour[3] = 50);
    (if impact.is_some_and(|impact| impact.damage > 0.5) { &STARRED } else { &WHOLE }, panes.with(from_inside))
}

fn surface(canvas: &Canvas) -> Surface {
    Surface::new(Material { cover: Cover::Clear, ..canvas.material(1.0) }, 1.0)
}

fn wiped(size: usize) -> Canvas {
    let clean = Texel { opacity: 0.5, ..Texel::new(srgb(0x18221f), 0.0, 0.06) };
    let dusty = Texel { opacity: 0.72, ..Texel::new(DUST, 0.0, 0.5) };
    Canvas::paint(size, |uv| {
        let reach = [0.28, 0.72].map(|pivot| ((uv - vec2(pivot, 1.05)) * ASPECT * vec2(1.35, 1.0)).length());
        clean.under(dusty, ramp(0.86, 0.9, reach[0].min(reach[1])) * 0.5 * grain(uv).z)
    })
}

fn starred(mut canvas: Canvas) -> Canvas {
    const RAYS: usize = 22;
    let (mut dice, centre) = (Dice::new(3), vec2(0.68, 0.45));
    let crack = Texel { opacity: 0.95, ..Texel::new(srgb(0xd5dfdc), 0.0, 0.55) };
    let radii = [0.015, 0.05, 0.1, 0.17, 0.27, 0.42, 0.7, 1.15];
    let web: [[Vec2; 8]; RAYS] = std::array::from_fn(|ray| {
        radii.map(|radius| {
            let angle = (ray as f32 + dice.spread(0.35)) * TAU / RAYS as f32;
            let point = centre + Vec2::from_angle(angle) * radius * dice.between(0.8, 1.2) / ASPECT;
            point.clamp(Vec2::splat(0.004), Vec2::splat(0.996))
        })
    });
    for (ray, ring) in (0..RAYS).flat_map(|ray| (1..radii.len()).map(move |ring| (ray, ring))) {
        let others = [(web[ray][ring - 1], 1.5), (web[(ray + 1) % RAYS][ring], 1.0)];
        for (other, odds) in others {
            if dice.chance(odds - 1.4 * radii[ring].min(0.75)) {
                let radius = 0.004 - 0.0003 * ring as f32;
                canvas.stroke(web[ray][ring], other, radius, |texel, _, side| {
                    *texel = texel.under(crack, 1.0 - side.abs());
                });
            }
        }
    }
    canvas
}
