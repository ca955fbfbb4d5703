//! What each part of an output shows. It is the same wherever the eye is, so a tracked head costs no new warp.

use glam::{UVec2, Vec2, Vec3, Vec4};

use crate::coverage::Beam;
use crate::mesh::{grid_places, grid_triangles};
use crate::{Aim, Levels, Mesh, PictureKind, Projector, Shape, Surface, Venue};

/// Triangles over an output. What they leave uncovered misses the screen, and stays dark.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Warp {
    pub vertices: Vec<WarpVertex>,
    pub triangles: Vec<[u32; 3]>,
    /// If the output is an undistorted rectangle: what its top left, top right and bottom left corners show.
    pub rectangle: Option<[Vec4; 3]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarpVertex {
    /// In the output, from 0 to 1, from the top left.
    pub place: Vec2,
    /// A point of the room, with w = 1, or a direction, with w = 0.
    pub shows: Vec4,
    /// It multiplies the light.
    pub gain: f32,
    /// A bit for each of the venue's projectors that may light the same point. None if it is not blended.
    pub shared_with: u32,
}

/// From the eye to what a vertex shows.
pub fn line_of_sight(eye: Vec3, shows: Vec4) -> Vec3 {
    shows.truncate() - eye * shows.w
}

impl Warp {
    /// The mesh is the one that the projector names.
    pub fn new(venue: &Venue, levels: Levels, projector: &Projector, mesh: Option<&Mesh>) -> Self {
        let mut warp = match &projector.aim {
            Aim::Lens(_) => Self::thrown(venue, levels, projector),
            Aim::Fills(wall) => Self::meshed(projector, mesh, true, |at| Some(wall.spot(at).position.extend(1.0))),
            Aim::Picture(picture) => {
                let is_flat = picture.kind == PictureKind::Flat;
                Self::meshed(projector, mesh, is_flat, |at| Some(picture.direction(at)?.extend(0.0)))
            }
        };
        warp.rectangle = warp.rectangle.filter(|_| projector.tuning.points.moves_nothing());
        warp
    }

    /// What is shown at a place in the output.
    pub fn shows_at(&self, place: Vec2) -> Option<Vec4> {
        self.triangles.iter().find_map(|triangle| {
            let [a, b, c] = triangle.map(|index| self.vertices[index as usize]);
            let (ab, ac, ap) = (b.place - a.place, c.place - a.place, place - a.place);
            let shares = Vec2::new(ap.perp_dot(ac), ab.perp_dot(ap)) / ab.perp_dot(ac);
            (shares.cmpge(Vec2::splat(-1e-4)).all() && shares.element_sum() <= 1.0001)
                .then(|| a.shows + (b.shows - a.shows) * shares.x + (c.shows - a.shows) * shares.y)
        })
    }

    /// The mesh is laid over the surfaces and not over the picture, so that their edges and corners are exact.
    fn thrown(venue: &Venue, levels: Levels, projector: &Projector) -> Self {
        let (beams, mut warp, mut lit) = (venue.beams(), Self::default(), Vec::new());
        let Some(own) = beams.iter().find(|beam| beam.projector == projector) else { return warp };
        for surface in &venue.surfaces {
            let vertex = |at: Vec2| {
                let spot = surface.spot(at);
                Some(WarpVertex {
                    place: own.place_of(spot)?,
                    shows: spot.position.extend(1.0),
                    gain: if venue.even_light { (levels.dimmest / own.lens.illuminance(spot)).min(1.0) } else { 1.0 },
                    shared_with: beams.iter().filter(|beam| beam.lens.faces(spot)).map(|beam| 1 << beam.index).sum(),
                })
            };
            let before = warp.triangles.len();
            warp.add(grid_places(surface.cells()).map(vertex).collect(), grid_triangles(surface.cells()));
            lit.extend((warp.triangles.len() > before).then_some(surface));
        }
        if let [surface] = lit[..] {
            warp.rectangle = square_on(own, surface);
        }
        warp
    }

    fn meshed(projector: &Projector, mesh: Option<&Mesh>, is_flat: bool, shows: impl Fn(Vec2) -> Option<Vec4>) -> Self {
        let is_rectangle = is_flat && mesh.is_none();
        let cells = if is_rectangle && projector.tuning.points.moves_nothing() { 8 } else { 128 };
        let mesh = mesh.map_or_else(|| Mesh::unwarped(UVec2::splat(cells)), |mesh| mesh.clone().refined());
        let vertices = mesh.nodes.iter().map(|node| {
            let gain = node.intensity.powf(projector.tuning.gamma.unwrap_or(2.2));
            Some(WarpVertex { place: projector.corrected(node.place), shows: shows(node.shows)?, gain, shared_with: 0 })
        });
        let corners = || Some([shows(Vec2::ZERO)?, shows(Vec2::X)?, shows(Vec2::Y)?]);
        let mut warp = Self { rectangle: corners().filter(|_| is_rectangle), ..Self::default() };
        warp.add(vertices.collect(), mesh.triangles.iter().copied());
        warp
    }

    /// Keeps the triangles that are whole and touch the frame, and only their vertices.
    fn add(&mut self, vertices: Vec<Option<WarpVertex>>, triangles: impl Iterator<Item = [u32; 3]>) {
        let mut kept = vec![None; vertices.len()];
        for triangle in triangles {
            let [Some(a), Some(b), Some(c)] = triangle.map(|index| vertices[index as usize]) else { continue };
            let (least, most) = (a.place.min(b.place).min(c.place), a.place.max(b.place).max(c.place));
            if least.max_element() < 1.0 && most.min_element() > 0.0 {
                self.triangles.push([(triangle[0], a), (triangle[1], b), (triangle[2], c)].map(|(index, vertex)| {
                    *kept[index as usize].get_or_insert_with(|| {
                        self.vertices.push(vertex);
                        self.vertices.len() as u32 - 1
                    })
                }));
            }
        }
    }
}

/// The corners of a picture that is thrown straight at a wall.
fn square_on(beam: &Beam, surface: &Surface) -> Option<[Vec4; 3]> {
    let pose = beam.lens.pose;
    let is_square = pose.forward().cross(surface.pose.forward()).length() < 1e-5;
    let throw = (surface.pose.position - pose.position).dot(pose.forward());
    (is_square && matches!(surface.shape, Shape::Wall { .. }))
        .then(|| [Vec2::ZERO, Vec2::X, Vec2::Y].map(|place| (pose.position + beam.lens.ray(place) * throw).extend(1.0)))
}
