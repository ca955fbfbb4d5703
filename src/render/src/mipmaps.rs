//! Smaller copies of a texture, for distant views.

use std::sync::LazyLock;

use glam::{Vec4, vec4};

use crate::Image;

/// What a texture's numbers mean, and so how they are averaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Content {
    /// In sRGB, with opacity.
    Colour,
    /// The same, but each copy keeps the share of its pixels that are over half opaque, or far leaves would thin out.
    Cutout,
    Numbers,
}

/// From the image itself down to a single pixel.
pub(crate) fn mipmaps(image: Image, content: Content) -> Vec<Image> {
    let smaller = |image: &Image| (image.pixels.len() > 1).then(|| halved(image, content != Content::Numbers));
    let mut mips: Vec<_> = std::iter::successors(Some(image), smaller).collect();
    if content == Content::Cutout {
        let share = covered_share(&mips[0]);
        mips[1..].iter_mut().filter(|mip| mip.pixels.len() >= 16).for_each(|mip| cover(mip, share));
    }
    mips
}

fn covered_share(image: &Image) -> f32 {
    image.pixels.iter().filter(|pixel| pixel[3] >= 128).count() as f32 / image.pixels.len() as f32
}

/// Scales opacity until this share is covered.
fn cover(image: &mut Image, share: f32) {
    let mut opacities: Vec<u8> = image.pixels.iter().map(|pixel| pixel[3]).collect();
    let bare = ((1.0 - share) * opacities.len() as f32).round() as usize;
    if (1..opacities.len()).contains(&bare) {
        let gain = (128.0 / f32::from(*opacities.select_nth_unstable(bare).1)).clamp(0.6, 4.0);
        image.pixels.iter_mut().for_each(|pixel| pixel[3] = (f32::from(pixel[3]) * gain).round() as u8);
    }
}

/// Colours are averaged as light, taking sRGB as a square law, and by opacity, so that a leaf gets no fringe.
fn halved(image: &Image, is_colour: bool) -> Image {
    static SQUARES: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|level| (level * level) as f32));
    let squares = &*SQUARES;
    let mut half = Image::filled((image.width / 2).max(1), (image.height / 2).max(1), [0; 4]);
    let width = image.width as usize;
    for (y, row) in half.pixels.chunks_mut(half.width as usize).enumerate() {
        let [upper, lower] = [2 * y * width, (2 * y + 1).min(image.height as usize - 1) * width];
        for (x, pixel) in row.iter_mut().enumerate() {
            let (left, right) = (2 * x, (2 * x + 1).min(width - 1));
            let mut sum = Vec4::ZERO;
            for at in [upper + left, upper + right, lower + left, lower + right] {
                let [r, g, b, alpha] = image.pixels[at];
                sum += if is_colour {
                    let light = |level: u8| squares[usize::from(level)];
                    vec4(light(r), light(g), light(b), 1.0) * (f32::from(alpha) + 0.1)
                } else {
                    vec4(r.into(), g.into(), b.into(), alpha.into())
                };
            }
            let level = |sum_of_four: f32| if is_colour { (sum_of_four / sum.w).sqrt() } else { sum_of_four / 4.0 };
            let [r, g, b] = [level(sum.x) + 0.5, level(sum.y) + 0.5, level(sum.z) + 0.5];
            *pixel = [r as u8, g as u8, b as u8, (sum.w / 4.0 + 0.39) as u8];
        }
    }
    half
}
