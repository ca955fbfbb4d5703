//! Decodes a PNG or JPEG, and shrinks it by halves for distant views.

use std::io::{Cursor, Write};
use std::sync::{Mutex, PoisonError};

use memmap2::MmapMut;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::material::{upload, upload_packed};
use crate::mipmaps::{Content, mipmaps};
use crate::{Gpu, Image};

const LARGEST_DECODED_SIDE: u32 = 8192;
/// Every adapter takes this, and a life-size face needs no more.
const LARGEST_KEPT_SIDE: u32 = 2048;

pub(crate) struct Texture {
    is_srgb: bool,
    source: Source,
    /// Made while loading, so that drawing does not wait for them, and kept only until a device has them.
    ready: Mutex<Option<PackedMips>>,
}

enum Source {
    Plain([u8; 4]),
    Encoded(Vec<u8>),
}

/// In pages of their own. The heap would keep a crowd's worth of them after they were freed.
struct PackedMips {
    sizes: Vec<[u32; 2]>,
    bytes: MmapMut,
}

impl PackedMips {
    fn of(mips: &[Image]) -> Option<Self> {
        let each = || mips.iter().map(|mip| mip.pixels.as_flattened());
        let mut bytes = MmapMut::map_anon(each().map(<[u8]>::len).sum()).ok()?;
        let mut rest = &mut bytes[..];
        each().try_for_each(|mip| rest.write_all(mip)).ok()?;
        Some(Self { sizes: mips.iter().map(|mip| [mip.width, mip.height]).collect(), bytes })
    }

    fn without_largest(&self, count: usize) -> (&[[u32; 2]], &[u8]) {
        let (left_out, kept) = self.sizes.split_at(count);
        (kept, &self.bytes[left_out.iter().map(|[width, height]| (4 * width * height) as usize).sum()..])
    }
}

impl Texture {
    pub fn decode(bytes: &[u8], is_srgb: bool) -> Result<Self, String> {
        let ready = PackedMips::of(&kept_mips(bytes, is_srgb)?).into();
        Ok(Self { is_srgb, source: Source::Encoded(bytes.into()), ready })
    }

    pub fn plain(colour: [u8; 4], is_srgb: bool) -> Self {
        Self { is_srgb, source: Source::Plain(colour), ready: Mutex::default() }
    }

    /// After the first call it is decoded anew.
    pub fn upload(&self, gpu: &Gpu, is_halved: bool) -> wgpu::TextureView {
        let ready = self.ready.lock().unwrap_or_else(PoisonError::into_inner).take();
        let left_out = |count: usize| usize::from(is_halved && count > 1);
        match ready {
            Some(packed) => {
                let (sizes, bytes) = packed.without_largest(left_out(packed.sizes.len()));
                upload_packed(gpu, sizes[0], sizes.len(), bytes, self.is_srgb)
            }
            None => {
                let mips = self.mips();
                upload(gpu, &mips[left_out(mips.len())..], self.is_srgb)
            }
        }
    }

    /// From the largest to one of a single pixel.
    fn mips(&self) -> Vec<Image> {
        match &self.source {
            Source::Plain(colour) => vec![Image::filled(1, 1, *colour)],
            Source::Encoded(bytes) => kept_mips(bytes, self.is_srgb).expect("it was decoded once before"),
        }
    }
}

/// Halved until it is small enough to keep.
pub(super) fn decoded(bytes: &[u8], is_srgb: bool) -> Result<Image, String> {
    let image = match bytes {
        [0x89, b'P', b'N', b'G', ..] => decode_png(bytes)?,
        [0xff, 0xd8, ..] => decode_jpeg(bytes)?,
        _ => return Err("it is neither PNG nor JPEG".into()),
    };
    let is_too_large = |image: &Image| image.width.max(image.height) > LARGEST_KEPT_SIDE;
    if !is_too_large(&image) {
        return Ok(image);
    }
    let mut mips = mipmaps(image, content(is_srgb));
    Ok(mips.swap_remove(mips.partition_point(is_too_large)))
}

fn kept_mips(bytes: &[u8], is_srgb: bool) -> Result<Vec<Image>, String> {
    Ok(mipmaps(decoded(bytes, is_srgb)?, content(is_srgb)))
}

fn content(is_srgb: bool) -> Content {
    if is_srgb { Content::Colour } else { Content::Numbers }
}

fn check_size(width: u32, height: u32) -> Result<(), String> {
    let allowed = [width, height].iter().all(|side| (1..=LARGEST_DECODED_SIDE).contains(side));
    allowed
        .then_some(())
        .ok_or_else(|| format!("it is {width}×{height}, and the limit is {LARGEST_DECODED_SIDE} each way"))
}

fn decode_png(bytes: &[u8]) -> Result<Image, String> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The size and colour are as ImageMagick reads them.
    #[test]
    fn a_jpeg_is_decoded_and_halved_down_to_one_pixel() {
        let Ok(bytes) = std::fs::read("/usr/share/assimp/models/OBJ/SpiderTex.jpg") else {
            return eprintln!("skipped: the Debian package assimp-testmodels is not installed");
        };
        let texture = Texture::decode(&bytes, true).unwrap();
        let (mips, ready) = (texture.mips(), texture.ready.lock().unwrap().take().unwrap());
        for left_out in [0, 1] {
            let ((sizes, bytes), kept) = (ready.without_largest(left_out), &mips[left_out..]);
            assert_eq!((sizes[0], sizes.len()), ([kept[0].width, kept[0].height], kept.len()));
            assert!(bytes.iter().eq(kept.iter().flat_map(|mip| mip.pixels.as_flattened())));
        }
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
        let [r, g, b, alpha] = mipmaps(image, content(true))[1].pixel(0, 0);
        assert!(r == 200 && g == 0 && b < 8 && alpha.abs_diff(128) <= 1, "{r} {g} {b} {alpha}");
    }
}
