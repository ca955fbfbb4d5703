//! Paul Bourke's warp meshes: a type, a size, and then `x y u v intensity` for each node.

use glam::{UVec2, Vec2};
use textfile::TextFile;
use venue::{Mesh, Node};

use crate::Fault;
use crate::pfm::thinned;

fn lines(file: &TextFile) -> impl Iterator<Item = (usize, &str)> {
    let numbered = (1..).zip(file.text.lines().map(|line| line.split('#').next().unwrap_or(line).trim()));
    numbered.filter(|(_, line)| !line.is_empty())
}

fn numbers<const N: usize>((number, line): (usize, &str), what: &str) -> Result<[f32; N], Fault> {
    let parse = |word: &str| word.parse().ok().filter(|value: &f32| value.is_finite());
    let values: Option<Vec<f32>> = line.split_whitespace().map(parse).collect();
    values
        .and_then(|values| values.try_into().ok())
        .ok_or_else(|| Fault(format!("expected {what}, parted by spaces, with a point for decimals"), Some(number)))
}

pub(crate) fn is_bourke(file: &TextFile) -> bool {
    lines(file).next().is_some_and(|(_, line)| line.parse::<u8>().is_ok())
}

/// x spans ± the output's aspect ratio. If that is not given, it is taken from the mesh, and given back.
pub(crate) fn read(file: &TextFile, aspect: Option<f32>, notes: &mut Vec<String>) -> Result<(Mesh, f32), Fault> {
    let mut lines = lines(file);
    match lines.next() {
        Some((_, "2")) => {}
        Some((line, "1")) => {
            return Err(Fault("a polar mesh (type 1) is not supported; only a rectangular one".into(), Some(line)));
        }
        other => return Err(Fault("a Bourke mesh starts with its type, 2".into(), other.map(|(line, _)| line))),
    }
    let size = Vec2::from(numbers(lines.next().ok_or("it ends before its size")?, "the numbers of columns and rows")?)
        .as_uvec2();
    let nodes: Vec<[f32; 5]> = lines.map(|line| numbers(line, "x, y, u, v and intensity")).collect::<Result<_, _>>()?;
    if size.min_element() < 2 || nodes.len() as u64 != size.as_u64vec2().element_product() {
        return Err(format!("it has {} nodes, but its size is {}×{}", nodes.len(), size.x, size.y).into());
    }
    let aspect = aspect.unwrap_or_else(|| nodes.iter().map(|node| node[0].abs()).fold(0.0, f32::max));
    let mesh = thinned(size, notes, |at: UVec2| {
        let [x, y, u, v, intensity] = nodes[(at.y * size.x + at.x) as usize];
        let is_drawn = intensity >= 0.0 && (0.0..=1.0).contains(&u) && (0.0..=1.0).contains(&v);
        is_drawn.then(|| Node {
            place: Vec2::new(1.0 + x / aspect, 1.0 - y) / 2.0,
            shows: Vec2::new(u, 1.0 - v),
            intensity,
        })
    })?;
    Ok((mesh, aspect))
}
