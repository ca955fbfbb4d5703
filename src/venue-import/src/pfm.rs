//! Portable float maps, as grids of places in a picture.

use glam::{UVec2, Vec2};
use venue::{Mesh, Node};

use crate::{Fault, Options, PfmRows, PfmV, PfmValues};

/// Each way. A warp is smooth, so more would only make its file larger.
const MOST_CELLS: u32 = 200;

pub(crate) struct Pfm<'a> {
    size: UVec2,
    is_little_endian: bool,
    floats: &'a [[u8; 4]],
}

pub(crate) fn is_pfm(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'F' | b'f', space, ..] if space.is_ascii_whitespace())
}

/// Takes a node from every few of a grid that has too many, and says so.
pub(crate) fn thinned(
    size: UVec2,
    notes: &mut Vec<String>,
    node: impl Fn(UVec2) -> Option<Node>,
) -> Result<Mesh, Fault> {
    let cells = (size - 1).min(UVec2::splat(MOST_CELLS));
    if cells != size - 1 {
        notes.push(format!("a warp of {}×{} nodes is thinned to {}×{}", size.x, size.y, cells.x + 1, cells.y + 1));
    }
    let grid = (0..=cells.y).flat_map(|y| (0..=cells.x).map(move |x| UVec2::new(x, y)));
    let mesh = Mesh::from_grid(cells, &grid.map(|at| node(at * (size - 1) / cells)).collect::<Vec<_>>());
    mesh.check()?;
    Ok(mesh)
}

impl<'a> Pfm<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Fault> {
        if !is_pfm(bytes) || bytes[1] == b'f' {
            return Err("is not a PFM warp, which starts with `PF` and has three values for each node".into());
        }
        let mut rest = &bytes[2..];
        let mut word = || {
            let start = rest.trim_ascii_start();
            let (word, after) = start.split_at(start.iter().position(u8::is_ascii_whitespace)?);
            rest = after;
            str::from_utf8(word).ok()
        };
        let mut header =
            || Some((UVec2::new(word()?.parse().ok()?, word()?.parse().ok()?), word()?.parse::<f32>().ok()?));
        let (size, scale) = header().ok_or("has no width, height and scale after `PF`")?;
        if size.min_element() < 2 || size.max_element() > 16384 {
            return Err(format!("is {}×{}, but a warp has from 2 to 16384 nodes each way", size.x, size.y).into());
        }
        // The header's last line may end in either way.
        let needed = 12 * size.x as usize * size.y as usize;
        let data = rest.strip_prefix(b"\r\n").filter(|data| data.len() >= needed).unwrap_or(&rest[1..]);
        if data.len() < needed || !data[needed..].trim_ascii().is_empty() {
            return Err(
                format!("has {} bytes of values, but {}×{} nodes take {needed}", data.len(), size.x, size.y).into()
            );
        }
        Ok(Self { size, is_little_endian: scale < 0.0, floats: data.as_chunks().0 })
    }

    fn value(&self, node: UVec2, channel: usize) -> f32 {
        let bytes = self.floats[3 * (node.y * self.size.x + node.x) as usize + channel];
        if self.is_little_endian { f32::from_le_bytes(bytes) } else { f32::from_be_bytes(bytes) }
    }

    /// Each node is a place in the output, and its values are the place in the picture that is shown there.
    pub fn mesh(&self, options: &Options, usual_v: PfmV, notes: &mut Vec<String>) -> Result<Mesh, Fault> {
        let mesh = self.part(self.size, options, usual_v, notes)?;
        let corners = |triangle: &[u32; 3]| triangle.map(|index| mesh.nodes[index as usize]);
        let signed_area = |[a, b, c]: [Node; 3]| {
            (b.shows - a.shows).perp_dot(c.shows - a.shows) * (b.place - a.place).perp_dot(c.place - a.place).signum()
        };
        let covered = mesh.triangles.iter().map(corners).map(signed_area).sum::<f32>() / 2.0;
        if covered.abs() < 0.01 && options.pfm_values.is_none() {
            return Err("its values cover almost none of the picture, so they may be offsets; give --pfm-values offset, or absolute".into());
        } else if covered < 0.0 {
            notes.push("a PFM warp mirrors its picture; unless that is meant, change --pfm-rows or --pfm-v".into());
        }
        Ok(mesh)
    }

    /// SGCT's other use: the left half is for the left eye, and each node is a place in the picture.
    pub fn left_eye_mesh(&self, options: &Options, notes: &mut Vec<String>) -> Result<Mesh, Fault> {
        if self.size.x < 4 {
            return Err("is too narrow to hold a warp for each eye".into());
        }
        notes.push("the right eye's half of a PFM warp is not used".into());
        let mut mesh = self.part(self.size / UVec2::new(2, 1), options, PfmV::Up, notes)?;
        mesh.nodes.iter_mut().for_each(|node| std::mem::swap(&mut node.place, &mut node.shows));
        Ok(mesh)
    }

    fn part(&self, size: UVec2, options: &Options, usual_v: PfmV, notes: &mut Vec<String>) -> Result<Mesh, Fault> {
        let depths =
            (0..size.y).map(|row| self.value(UVec2::new(size.x / 2, row), 2)).filter(|depth| depth.is_finite());
        if depths.clone().fold(f32::MIN, f32::max) > depths.fold(f32::MAX, f32::min) {
            notes.push("a PFM's third values vary, as depths or intensities would, and are not used".into());
        }
        let flip = |pair: Vec2, is_flipped: bool| if is_flipped { pair.with_y(1.0 - pair.y) } else { pair };
        let is_upwards = options.pfm_v.unwrap_or(usual_v) == PfmV::Up;
        thinned(size, notes, |node| {
            let place = flip(node.as_vec2() / (size - 1).as_vec2(), options.pfm_rows == Some(PfmRows::BottomFirst));
            let from = if options.pfm_values == Some(PfmValues::Offset) { flip(place, is_upwards) } else { Vec2::ZERO };
            let shows = flip(from + Vec2::new(self.value(node, 0), self.value(node, 1)), is_upwards);
            shows.is_finite().then_some(Node { place, shows, intensity: 1.0 })
        })
    }
}
