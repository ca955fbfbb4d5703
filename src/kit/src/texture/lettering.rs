use ab_glyph::{Font, FontRef, ScaleFont, point};

/// How much of each pixel a line of bold text covers, row by row. It is centred, and narrowed if it would not fit.
pub fn lettering(text: &str, width: usize, height: usize) -> Vec<f32> {
    let font = FontRef::try_from_slice(dejavu::sans::bold()).expect("the embedded font is valid");
    let full = font.as_scaled(height as f32);
    let length: f32 = text.chars().map(|letter| full.h_advance(font.glyph_id(letter))).sum();
    let squeeze = (width as f32 / length).min(1.0);
    let scale = ab_glyph::PxScale { x: height as f32 * squeeze, y: height as f32 };
    let (mut coverage, mut left) = (vec![0.0_f32; width * height], (width as f32 - length * squeeze) / 2.0);
    for id in text.chars().map(|letter| font.glyph_id(letter)) {
        if let Some(outline) = font.outline_glyph(id.with_scale_and_position(scale, point(left, full.ascent()))) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, share| {
                let (x, y) = (corner.x + x as f32, corner.y + y as f32);
                if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
                    let pixel = &mut coverage[y as usize * width + x as usize];
                    *pixel = (*pixel + share).min(1.0);
                }
            });
        }
        left += full.h_advance(id) * squeeze;
    }
    coverage
}
