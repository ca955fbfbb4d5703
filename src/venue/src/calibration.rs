//! Reads the files that a projector names.

use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use textfile::{Diagnostic, TextFile};

use crate::{CalibrationFiles, MapFile, Mesh};

/// Twice a 4K picture.
const MOST_MAP_PIXELS: u64 = 4096 * 4096;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Calibration {
    pub mesh: Option<Mesh>,
    pub alpha_map: Option<LightMap>,
    pub beta_map: Option<LightMap>,
}

/// Shares of red, green and blue light, row by row from the top. It is stretched over the whole output.
#[derive(Clone, Debug, PartialEq)]
pub struct LightMap {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[f32; 3]>,
}

impl CalibrationFiles {
    pub fn read(&self, folder: &Path) -> Result<Calibration, Diagnostic> {
        let mesh = self.mesh.as_ref().map(|name| Mesh::from_obj(&TextFile::read(&folder.join(name))?));
        let read_map = |map: &MapFile| {
            let path = folder.join(&map.name);
            let file = std::fs::File::open(&path).map_err(|cause| format!("cannot be read: {cause}"));
            file.and_then(|file| LightMap::from_png(BufReader::new(file), map.gamma))
                .map_err(|cause| Diagnostic::of_file(path.display().to_string(), cause))
        };
        Ok(Calibration {
            mesh: mesh.transpose()?,
            alpha_map: self.alpha_map.as_ref().map(read_map).transpose()?,
            beta_map: self.beta_map.as_ref().map(read_map).transpose()?,
        })
    }
}

impl LightMap {
    /// Grey or colour, of any depth. Opacity is not read.
    pub fn from_png(source: impl BufRead + Seek, gamma: f32) -> Result<Self, String> {
        let unreadable = |cause: png::DecodingError| format!("is not a PNG picture that can be read: {cause}");
        let mut decoder = png::Decoder::new(source);
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let (width, height) = reader.info().size();
        if u64::from(width) * u64::from(height) > MOST_MAP_PIXELS || width.max(height) > crate::checker::MAX_PIXELS {
            return Err(format!("is {width}×{height}; the limit is 16 million pixels, and 8192 each way"));
        }
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut bytes).map_err(unreadable)?;
        if (frame.width, frame.height) != (width, height) {
            return Err("is an animation, not a picture".into());
        }
        let (channels, depth) = (frame.color_type.samples(), frame.bit_depth as usize / 8);
        let light: Vec<f32> = (0..=u16::MAX).map(|value| (f32::from(value) / 65535.0).powf(gamma)).collect();
        let pixel = |bytes: &[u8]| {
            let starts = if channels < 3 { [0; 3] } else { [0, depth, 2 * depth] };
            starts.map(|start| light[usize::from(u16::from_be_bytes([bytes[start], bytes[start + depth - 1]]))])
        };
        Ok(Self { width, height, pixels: bytes.chunks_exact(channels * depth).map(pixel).collect() })
    }
}
