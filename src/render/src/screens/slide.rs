//! Sets a screen's words. Each of the author's lines begins a new one, and the type shrinks until all of them fit.

use crate::Image;
use crate::text::{Ink, Line, Type};

const LONGER_SIDE_PX: f32 = 1024.0;
const BACKING: [u8; 4] = [16, 30, 54, 255];
const HEADING: Ink = [255, 214, 110];
const BODY: Ink = [244, 246, 250];
const MOST_LINES: usize = 24;
/// The share of a screen's height that words may take from a view.
const TALLEST_STRIP: f32 = 0.4;

fn size_for(aspect: f32) -> [f32; 2] {
    [aspect, 1.0].map(|side| (LONGER_SIDE_PX * side / aspect.max(1.0)).round())
}

/// Words that fill the screen.
pub(super) fn page(words: &str, aspect: f32) -> Image {
    let [width, height] = size_for(aspect);
    let (size, lines) = fitted(words, height / 7.0, [0.9 * width, 0.9 * height]);
    set(size, &lines, [width, height])
}

/// Words for under a view. None if there are none.
pub(super) fn strip(words: &str, aspect: f32) -> Option<Image> {
    let [width, height] = size_for(aspect);
    let (size, lines) = fitted(words, height / 11.0, [0.94 * width, 0.85 * TALLEST_STRIP * height]);
    let needed = (lines.len() as f32 + 0.4) * size.line_height() as f32;
    (!lines.is_empty()).then(|| set(size, &lines, [width, needed.min(TALLEST_STRIP * height)]))
}

/// The first of several lines is a heading.
fn fitted(words: &str, largest_px: f32, [width, height]: [f32; 2]) -> (Type, Vec<Line>) {
    let paragraphs: Vec<&str> = words.trim().lines().take(MOST_LINES).collect();
    let mut size = Type(largest_px);
    loop {
        let wrap = |(at, text): (usize, &&str)| {
            let lines =
                size.wrap(&[(text, if at == 0 && paragraphs.len() > 1 { HEADING } else { BODY })], width, MOST_LINES);
            if lines.is_empty() { vec![Line::new()] } else { lines }
        };
        let mut lines: Vec<Line> = paragraphs.iter().enumerate().flat_map(wrap).collect();
        let room = (height / size.line_height() as f32) as usize;
        if lines.len() <= room || size.0 < largest_px / 4.0 {
            lines.truncate(room);
            return (size, lines);
        }
        size.0 *= 0.92;
    }
}

/// One or two lines are centred. More begin at one margin, as a list does.
fn set(size: Type, lines: &[Line], [width, height]: [f32; 2]) -> Image {
    let mut image = Image::filled(width as u32, height as u32, BACKING);
    let widest = lines.iter().map(|line| size.width(line)).fold(0.0, f32::max);
    let pitch = size.line_height() as f32;
    for (line, row) in lines.iter().zip(0..) {
        let length = if lines.len() > 2 { widest } else { size.width(line) };
        size.draw(
            &mut image,
            line,
            (width - length) / 2.0,
            height / 2.0 + (row as f32 - lines.len() as f32 / 2.0) * pitch,
        );
    }
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_shrinks_to_fit_whole_and_a_strip_leaves_most_of_the_view() {
        let list =
            "What happens next?\n".to_owned() + &"The patrol halts, and asks the way to the next village\n".repeat(6);
        let (size, lines) = fitted(&list, 80.0, [900.0, 500.0]);
        let text: String = lines.iter().flatten().map(|(letter, _)| letter).collect();
        assert_eq!(text.matches("village").count(), 6);
        assert!(lines.len() as u32 * size.line_height() <= 500 && lines.iter().all(|line| size.width(line) <= 900.0));
        for aspect in [0.05, 1.0, 1.78, 20.0] {
            let strip = strip(&"W".repeat(50_000), aspect).unwrap();
            assert!(strip.height > 0 && strip.height as f32 <= TALLEST_STRIP * page("", aspect).height as f32);
        }
        assert!(strip(" \n ", 1.78).is_none());
    }
}
