//! Decodes a PNG or JPEG, and shrinks it by halves for distant views.

use std::io::Cursor;
use std::sync::LazyLock;

use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::Image;

const LARGEST_DECODED_SIDE: u32 = 8192;
/// Every adapter takes this, and a life-size face needs no more.
const LARGEST_KEPT_SIDE: u32 = 2048;

/// From the largest to one of a single pixel.
pub(crate) struct Texture {
    pub mips: Vec<Image>,
    pub is_srgb: bool,
}

impl Texture {
    pub fn decode(bytes: &[u8], is_srgb: bool) -> Result<Self, String> {
        let smaller = |image: &Image| (image.pixels.len() > 1).then(|| halved(image, is_srgb));
        Ok(Self { mips: std::iter::successors(Some(decoded(bytes, is_srgb)?), smaller).collect(), is_srgb })
    }

    /// From the largest to one of a single pixel.
    pub fn mips_to_upload(&self) -> Vec<Image> {
        self.mips.clone()
    }

    pub fn plain(colour: [u8; 4], is_srgb: bool) -> Self {
        Self { mips: vec![Image::filled(1, 1, colour)], is_srgb }
    }
}

/// Halved until it is small enough to keep.
pub(super) fn decoded(bytes: &[u8], is_srgb: bool) -> Result<Image, String> {
    let mut image = match bytes {
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes)?,
        [0xff, 0xd8, ..] => decode_jpeg(bytes)?,
        _ => return Err("it is neither PNG nor JPEG".into()),
    };
    while image.width.max(image.height) > LARGEST_KEPT_SIDE {
        image = halved(&image, is_srgb);
    }
    Ok(image)
}

fn check_size(width: u32, height: u32) -> Result<(), String> {
    let allowed = [width, height].iter().all(|side| (1..=LARGEST_DECODED_SIDE).contains(side));
    allowed
        .then_some(())
        .ok_or_else(|| format!("it is {width}×{height}, and the limit is {LARGEST_DECODED_SIDE} each way"))
}

fn decode_png(bytes: &[u8]) -> Result<Image, String> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let mut reader = decoder.read_info().map_err(|error| error.to_string())?;
    let (width, height) = reader.info().size();
    check_size(width, height)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(|error| error.to_string())?;
    image_of(width, height, frame.color_type.samples(), &samples)
}

fn decode_jpeg(bytes: &[u8]) -> Result<Image, String> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(|error| error.to_string())?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_size(width as u32, height as u32)?;
    let samples = decoder.decode().map_err(|error| error.to_string())?;
    image_of(width as u32, height as u32, samples.len() / (width * height), &samples)
}

fn image_of(width: u32, height: u32, channels: usize, samples: &[u8]) -> Result<Image, String> {
    let pixels: Vec<[u8; 4]> = match channels {
        1 => samples.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        3 => samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
        _ => samples.as_chunks().0.to_vec(),
    };
    let is_whole = pixels.len() == width as usize * height as usize;
    is_whole.then_some(Image { width, height, pixels }).ok_or_else(|| "its pixels do not match its size".into())
}

/// Colours are averaged as light, taking sRGB as a square law, and by opacity, so that hair gets no fringe.
fn halved(image: &Image, is_srgb: bool) -> Image {
    static SQUARES: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|level| (level * level) as f32));
    let squares = &*SQUARES;
    let mut half = Image::filled((image.width / 2).max(1), (image.height / 2).max(1), [0; 4]);
    let width = image.width as usize;
    for (y, row) in half.pixels.chunks_mut(half.width as usize).enumerate() {
        let rows = [2 * y * width, (2 * y + 1).min(image.height as usize - 1) * width];
        for (x, pixel) in row.iter_mut().enumerate() {
            let (left, right) = (2 * x, (2 * x + 1).min(width - 1));
            let mut sum = glam::Vec4::ZERO;
            for at in [rows[0] + left, rows[0] + right, rows[1] + left, rows[1] + right] {
                let [r, g, b, alpha] = image.pixels[at];
                let level = |level: u8| if is_srgb { squares[usize::from(level)] } else { f32::from(level) };
                sum += glam::vec4(level(r), level(g), level(b), 1.0) * (f32::from(alpha) + 0.1);
            }
            let level = |sum_of_four: f32| {
                let mean = sum_of_four / sum.w;
                (if is_srgb { mean.sqrt() } else { mean } + 0.5) as u8
            };
            *pixel = [level(sum.x), level(sum.y), level(sum.z), (sum.w / 4.0 + 0.4) as u8];
        }
    }
    half
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size and colour are as ImageMagick reads them.
    #[test]
    fn a_jpeg_is_decoded_and_halved_down_to_one_pixel() {
        let Ok(bytes) = std::fs::read("/usr/share/assimp/models/OBJ/SpiderTex.jpg") else {
            return eprintln!("skipped: the Debian package assimp-testmodels is not installed");
        };
        let Texture { mips, .. } = Texture::decode(&bytes, true).unwrap();
        assert_eq!((mips[0].width, mips[0].height, mips[mips.len() - 1].pixels.len()), (249, 250, 1));
        let pixel = mips[0].pixel(100, 100);
        assert!(
            pixel.iter().zip([240, 227, 174, 255]).all(|(level, expected)| level.abs_diff(expected) < 4),
            "{pixel:?}"
        );
    }

    #[test]
    fn what_is_transparent_lends_no_colour_to_a_smaller_copy() {
        let image = Image { width: 2, height: 1, pixels: vec![[200, 0, 0, 255], [0, 0, 255, 0]] };
        let [r, g, b, alpha] = halved(&image, true).pixel(0, 0);
        assert!(r == 200 && g == 0 && b < 8 && alpha.abs_diff(128) <= 1, "{r} {g} {b} {alpha}");
    }
}
