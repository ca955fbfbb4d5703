//! Pictures and colours. Squaring stands in for the sRGB curve: it is quick, and a colour comes back as it went in.

use glam::{Vec2, Vec3, Vec4, vec3};
use protocol::Colour;

pub fn linear(Colour(channels): Colour) -> Vec3 {
    let encoded = Vec3::from_array(channels.map(f32::from)) / 255.0;
    encoded * encoded
}

pub fn rgb(hex: u32) -> Vec3 {
    linear(Colour([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]))
}

pub fn brightness(colour: Vec3) -> f32 {
    colour.dot(vec3(0.25, 0.65, 0.1))
}

pub fn encoded(colour: Vec4) -> [u8; 4] {
    let channel = |value: f32| (value * 255.0 + 0.5) as u8;
    [channel(colour.x.sqrt()), channel(colour.y.sqrt()), channel(colour.z.sqrt()), channel(colour.w)]
}

pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn new(width: usize, height: usize, fill: [u8; 4]) -> Self {
        Self { width, height, pixels: vec![fill; width * height] }
    }

    pub fn paste(&mut self, tile: &Self, [left, top]: [usize; 2]) {
        for (y, row) in tile.pixels.chunks(tile.width).enumerate() {
            self.pixels[(top + y) * self.width + left..][..tile.width].copy_from_slice(row);
        }
    }

    /// Averages the channels as they are stored.
    pub fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let pixel = |index: usize| {
            let middle = (Vec2::new((index % width) as f32, (index / width) as f32) + 0.5)
                / Vec2::new(width as f32, height as f32);
            self.data(middle).to_array().map(|share| (share * 255.0 + 0.5) as u8)
        };
        Self { width, height, pixels: (0..width * height).map(pixel).collect() }
    }

    pub fn from_png(bytes: &[u8]) -> Result<Self, png::DecodingError> {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let mut samples = vec![0; reader.output_buffer_size().ok_or(png::DecodingError::LimitsExceeded)?];
        let frame = reader.next_frame(&mut samples)?;
        let pixel = |samples: &[u8]| match *samples {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [samples[0], samples[0], samples[0], 255],
        };
        let pixels = samples.chunks_exact(frame.color_type.samples()).map(pixel).collect();
        Ok(Self { width: frame.width as usize, height: frame.height as usize, pixels })
    }

    pub fn to_png(&self, has_alpha: bool) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(if has_alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        let opaque = || self.pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect::<Vec<_>>();
        let samples = if has_alpha { self.pixels.as_flattened().to_vec() } else { opaque().into_flattened() };
        encoder.write_header()?.write_image_data(&samples)?;
        Ok(bytes)
    }

    /// The channels as they are stored, from 0 to 1.
    pub fn data(&self, uv: Vec2) -> Vec4 {
        let size = Vec2::new(self.width as f32, self.height as f32);
        let at = (uv * size - 0.5).max(Vec2::ZERO).min(size - 1.001);
        let (x, y) = (at.x as usize, at.y as usize);
        let pixel = |x: usize, y: usize| Vec4::from_array(self.pixels[y * self.width + x].map(f32::from));
        let row = |y| pixel(x, y).lerp(pixel(x + 1, y), at.x - x as f32);
        row(y).lerp(row(y + 1), at.y - y as f32) / 255.0
    }

    pub fn colour(&self, uv: Vec2) -> Vec3 {
        let encoded = self.data(uv).truncate();
        encoded * encoded
    }
}
