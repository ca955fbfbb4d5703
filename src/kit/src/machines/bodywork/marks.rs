//! What is painted or pressed on a machine's panels.

use glam::{Vec2, vec2};

use super::atlas::{Atlas, Pane};
use super::{Bodywork, View};
use crate::texture::{Canvas, Texel, lettering, srgb};

#[derive(Clone)]
pub enum Mark {
    Seam(Vec<Vec2>),
    Rivets(Vec<Vec2>),
    Stripe { path: Vec<Vec2>, width: f32, colour: u32 },
    Text { text: String, centre: Vec2, size: Vec2, colour: u32 },
}

impl Bodywork {
    fn mark(&mut self, views: &[View], mark: &Mark) {
        self.marks.extend(views.iter().map(|&view| (view, mark.clone())));
    }

    /// The gap between two panels.
    pub fn seam(&mut self, views: &[View], path: &[[f32; 2]]) {
        self.mark(views, &Mark::Seam(path.iter().map(|&point| point.into()).collect()));
    }

    /// The gap all round a door or a hatch.
    pub fn hatch(&mut self, views: &[View], outline: &[Vec2]) {
        self.mark(views, &Mark::Seam(outline.iter().chain(&outline[..1]).copied().collect()));
    }

    pub fn rivets(&mut self, views: &[View], path: &[[f32; 2]]) {
        self.mark(views, &Mark::Rivets(path.iter().map(|&point| point.into()).collect()));
    }

    /// With square ends, so that a short one is a patch.
    pub fn stripe(&mut self, views: &[View], colour: u32, path: &[[f32; 2]], width: f32) {
        self.mark(views, &Mark::Stripe { path: path.iter().map(|&point| point.into()).collect(), width, colour });
    }

    /// As large as fits in the size.
    pub fn letter(&mut self, views: &[View], colour: u32, text: &str, centre: [f32; 2], size: [f32; 2]) {
        if !text.trim().is_empty() {
            self.mark(views, &Mark::Text { text: text.into(), centre: centre.into(), size: size.into(), colour });
        }
    }
}

impl Mark {
    pub(super) fn draw(&self, canvas: &mut Canvas, atlas: &Atlas, pane: &Pane) {
        let mut pen = Pen { canvas, pane, texels_a_metre: atlas.texels_a_metre };
        match self {
            Self::Seam(path) => path.windows(2).for_each(|ends| {
                pen.line(ends[0], ends[1], 0.009, |texel, cover| {
                    texel.colour *= 1.0 - 0.62 * cover;
                    texel.height -= 0.003 * cover;
                });
            }),
            Self::Rivets(path) => path.windows(2).for_each(|ends| {
                let count = (ends[0].distance(ends[1]) / 0.075).ceil().max(1.0);
                for step in 0..count as usize {
                    let (at, half) = (ends[0].lerp(ends[1], (step as f32 + 0.5) / count), vec2(0.006, 0.0));
                    pen.line(at - half, at + half, 0.012, |texel, cover| {
                        texel.colour *= 1.0 - 0.16 * cover;
                        texel.height += 0.004 * cover;
                    });
                }
            }),
            Self::Stripe { path, width, colour } => path.windows(2).for_each(|ends| {
                pen.line(ends[0], ends[1], *width, |texel, cover| ink(texel, *colour, cover));
            }),
            Self::Text { text, centre, size, colour } => {
                let size = (*size * pen.texels_a_metre).round().max(Vec2::ONE);
                let (corner, [width, height]) =
                    ((pane.texel(*centre) - size / 2.0).round(), size.as_usizevec2().into());
                for (at, cover) in lettering(text, width, height).into_iter().enumerate() {
                    if let Some(texel) = pen.texel(corner + vec2((at % width) as f32, (at / width) as f32)) {
                        ink(texel, *colour, cover);
                    }
                }
            }
        }
    }
}

fn ink(texel: &mut Texel, colour: u32, cover: f32) {
    texel.colour = texel.colour.lerp(srgb(colour), cover);
}

/// It draws with smooth edges, and never outside its own view.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    pane: &'a Pane,
    texels_a_metre: f32,
}

impl Pen<'_> {
    fn texel(&mut self, at: Vec2) -> Option<&mut Texel> {
        let (low, high) = (self.pane.corner.as_vec2(), (self.pane.corner + self.pane.size).as_vec2());
        let index = at.y as usize * self.canvas.size + at.x as usize;
        (at.cmpge(low).all() && at.cmplt(high).all()).then(|| &mut self.canvas.texels[index])
    }

    fn line(&mut self, from: Vec2, to: Vec2, width: f32, mut brush: impl FnMut(&mut Texel, f32)) {
        let (from, to, width) = (self.pane.texel(from), self.pane.texel(to), width * self.texels_a_metre);
        let (middle, along) = ((from + to) / 2.0, (to - from).normalize_or(Vec2::X));
        let half = vec2(from.distance(to), width) / 2.0;
        let reach = along.abs() * half.x + along.perp().abs() * half.y + 1.0;
        let (low, high) = ((middle - reach).as_ivec2(), (middle + reach).as_ivec2());
        for at in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| vec2(x as f32, y as f32))) {
            let offset = vec2(along.dot(at + 0.5 - middle), along.perp_dot(at + 0.5 - middle)).abs();
            let cover = (half + 0.5 - offset).clamp(Vec2::ZERO, (2.0 * half).min(Vec2::ONE)).element_product();
            if let Some(texel) = self.texel(at).filter(|_| cover > 0.0) {
                brush(texel, cover);
            }
        }
    }
}
