use std::path::Path;

use crate::RenderError;
use crate::text::Type;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    /// In sRGB with opacity, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn filled(width: u32, height: u32, colour: [u8; 4]) -> Self {
        Self { width, height, pixels: vec![colour; width as usize * height as usize] }
    }

    /// With black under any that is less tall than the rest.
    pub fn side_by_side(images: &[Self]) -> Self {
        let height = images.iter().map(|image| image.height).max().unwrap_or(0);
        let mut row = Self::filled(images.iter().map(|image| image.width).sum(), height, [0, 0, 0, 255]);
        let mut left = 0;
        for image in images.iter().filter(|image| image.width > 0) {
            for (from, to) in image.pixels.chunks(image.width as usize).zip(row.pixels.chunks_mut(row.width as usize)) {
                to[left..left + from.len()].copy_from_slice(from);
            }
            left += image.width as usize;
        }
        row
    }

    /// Sets one line of text about a middle point. What falls outside the image is left out.
    pub fn write(&mut self, text: &str, [x, y]: [f32; 2], height_px: f32, ink: [u8; 3]) {
        let (size, line) = (Type(height_px), text.chars().map(|character| (character, ink)).collect::<Vec<_>>());
        size.draw(self, &line, x - size.width(&line) / 2.0, y - size.line_height() as f32 / 2.0);
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[y as usize * self.width as usize + x as usize]
    }

    pub fn save_png(&self, path: &Path) -> Result<(), RenderError> {
        let failed = |cause: String| RenderError::Save { path: path.to_owned(), cause };
        let bytes = self.encode_png().map_err(|error| failed(error.to_string()))?;
        std::fs::write(path, bytes).map_err(|error| failed(error.to_string()))
    }

    fn encode_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
