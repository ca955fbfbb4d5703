//! Warp meshes. They are kept as Wavefront OBJ, with each node's intensity as its colour.

use std::fmt::Write;

use glam::{UVec2, Vec2};
use textfile::{Diagnostic, TextFile};

/// As OBJ, they fit the limit on a text file.
const MOST_NODES: usize = 50_000;
const MOST_TRIANGLES: usize = 2 * MOST_NODES;

/// Says where in an output each part of a picture is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub nodes: Vec<Node>,
    pub triangles: Vec<[u32; 3]>,
}

/// Both pairs run from 0 to 1, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Node {
    /// In the output.
    pub place: Vec2,
    /// In the picture.
    pub shows: Vec2,
    /// It multiplies the signal, not the light.
    pub intensity: f32,
}

/// The corners of a grid's cells, row by row, from 0 to 1.
pub(crate) fn grid_places(cells: UVec2) -> impl Iterator<Item = Vec2> {
    (0..=cells.y).flat_map(move |y| (0..=cells.x).map(move |x| UVec2::new(x, y).as_vec2() / cells.as_vec2()))
}

pub(crate) fn grid_triangles(cells: UVec2) -> impl Iterator<Item = [u32; 3]> {
    let row = cells.x + 1;
    let corners = (0..cells.y).flat_map(move |y| (0..cells.x).map(move |x| y * row + x));
    corners.flat_map(move |first| [[first, first + 1, first + row + 1], [first, first + row + 1, first + row]])
}

impl Mesh {
    /// From nodes given row by row. No triangle touches one that is missing.
    pub fn from_grid(cells: UVec2, nodes: &[Option<Node>]) -> Self {
        let is_whole =
            |triangle: &[u32; 3]| triangle.iter().all(|&node| matches!(nodes.get(node as usize), Some(Some(_))));
        let triangles = grid_triangles(cells).filter(is_whole).collect();
        Self { nodes: nodes.iter().map(|node| node.unwrap_or_default()).collect(), triangles }
    }

    pub(crate) fn unwarped(cells: UVec2) -> Self {
        let nodes = grid_places(cells).map(|place| Node { place, shows: place, intensity: 1.0 }).collect();
        Self { nodes, triangles: grid_triangles(cells).collect() }
    }

    /// Positions run from −1 to 1 and texture coordinates from 0 to 1, both from the bottom left.
    pub fn from_obj(file: &TextFile) -> Result<Self, Diagnostic> {
        let fault = |cause: &str| Diagnostic::of_file(&file.name, cause);
        let options =
            tobj::LoadOptions { single_index: true, triangulate: true, ignore_points: true, ignore_lines: true };
        let (models, _) = tobj::load_obj_buf(&mut file.text.as_bytes(), &options, |_| Ok(Default::default()))
            .map_err(|cause| fault(&format!("is not a sound OBJ mesh: {cause}")))?;
        let mut mesh = Self::default();
        for tobj::Mesh { positions, texcoords, vertex_color, indices, .. } in models.iter().map(|model| &model.mesh) {
            if texcoords.len() * 3 != positions.len() * 2 {
                return Err(fault("each corner of a warp mesh needs a texture coordinate (`vt`)"));
            }
            let first = mesh.nodes.len() as u32;
            mesh.triangles
                .extend(indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|index| first + index)));
            mesh.nodes.extend(positions.chunks(3).zip(texcoords.chunks(2)).enumerate().map(|(index, (xy, uv))| Node {
                place: Vec2::new(1.0 + xy[0], 1.0 - xy[1]) / 2.0,
                shows: Vec2::new(uv[0], 1.0 - uv[1]),
                intensity: vertex_color.get(3 * index).copied().unwrap_or(1.0),
            }));
        }
        mesh.check().map_err(|cause| fault(&cause))?;
        Ok(mesh)
    }

    /// Gives the cause if it cannot be a warp.
    pub fn check(&self) -> Result<(), String> {
        let is_near = |pair: Vec2| pair.abs().cmplt(Vec2::splat(4.0)).all();
        let (nodes, triangles) = (self.nodes.len(), self.triangles.len());
        if triangles == 0 {
            Err("the mesh has no faces".into())
        } else if nodes > MOST_NODES || triangles > MOST_TRIANGLES {
            Err(format!(
                "the mesh has {nodes} nodes and {triangles} triangles, and the limits are {MOST_NODES} and {MOST_TRIANGLES}"
            ))
        } else if !self.nodes.iter().all(|node| is_near(node.place) && is_near(node.shows)) {
            Err("the mesh reaches far outside the picture; it must be in shares of the picture, not pixels or metres"
                .into())
        } else if !self.nodes.iter().all(|node| (0.0..=4.0).contains(&node.intensity)) {
            Err("the mesh has an intensity that is not from 0 to 4".into())
        } else {
            Ok(())
        }
    }

    pub fn to_obj(&self) -> String {
        let mut text = String::new();
        for Node { place, shows, intensity } in &self.nodes {
            let (x, y) = (2.0 * place.x - 1.0, 1.0 - 2.0 * place.y);
            _ = writeln!(text, "v {x:.6} {y:.6} 0 {intensity:.4} {intensity:.4} {intensity:.4}");
            _ = writeln!(text, "vt {:.6} {:.6}", shows.x, 1.0 - shows.y);
        }
        for [a, b, c] in self.triangles.iter().map(|triangle| triangle.map(|index| index + 1)) {
            _ = writeln!(text, "f {a}/{a} {b}/{b} {c}/{c}");
        }
        text
    }

    /// Cuts each triangle in four until there are enough for control points and curved pictures to bend it smoothly.
    pub(crate) fn refined(mut self) -> Self {
        while (1..2000).contains(&self.triangles.len()) {
            for [a, b, c] in std::mem::take(&mut self.triangles) {
                let [ab, bc, ca] = [[a, b], [b, c], [c, a]].map(|ends| {
                    let [from, to] = ends.map(|index| self.nodes[index as usize]);
                    self.nodes.push(Node {
                        place: from.place.midpoint(to.place),
                        shows: from.shows.midpoint(to.shows),
                        intensity: from.intensity.midpoint(to.intensity),
                    });
                    self.nodes.len() as u32 - 1
                });
                self.triangles.extend([[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]);
            }
        }
        self
    }
}
