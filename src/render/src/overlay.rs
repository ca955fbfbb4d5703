//! Lays out the words that are shown over the picture.

use protocol::Caption;

use crate::text::{Ink, Line, Type};
use crate::{Extras, Frame, Image, Sign};

const WHITE: Ink = [255, 255, 255];
const SPEAKER: Ink = [255, 217, 110];
const RADIO: Ink = [130, 220, 255];
const NEWSPRINT: Ink = [16, 22, 40];
const BACKING: [u8; 4] = [10, 12, 16, 232];
const STRAP: [u8; 4] = [240, 240, 236, 255];
const STATION: [u8; 4] = [168, 22, 28, 255];
const MOST_HELP_LINES: usize = 40;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Wording {
    captions: Vec<Caption>,
    headline: Option<String>,
    channel: Option<String>,
    status: Option<String>,
    help: Option<String>,
    sign: Option<Sign>,
}

pub(crate) struct Panel {
    pub left: u32,
    pub top: u32,
    pub image: Image,
    pub is_caption: bool,
}

impl Wording {
    /// What is shown in the room. During a broadcast, the rest is on the television.
    pub fn of(frame: &Frame, extras: &Extras) -> Self {
        let is_elsewhere = frame.snapshot.broadcast.is_some() || frame.calm > 0.0;
        let spoken = if is_elsewhere { Self::default() } else { Self::on_television(frame, extras) };
        Self { status: frame.status.clone(), sign: frame.sign, help: extras.help.clone(), ..spoken }
    }

    pub fn on_television(Frame { snapshot, .. }: &Frame, extras: &Extras) -> Self {
        Self {
            captions: if extras.captions { snapshot.captions.clone() } else { Vec::new() },
            headline: snapshot.headline.clone(),
            channel: snapshot.broadcast.as_ref().map(|broadcast| broadcast.channel.clone()),
            ..Self::default()
        }
    }

    /// Status and help hang from the top. The sign, the headline, the channel and then the captions from the last
    /// back are stacked from the bottom for as long as there is room. Every panel lies wholly within the picture.
    pub fn panels(&self, [width, height]: [u32; 2]) -> Vec<Panel> {
        let size = Type((height as f32 / 27.0).min(width as f32 / 36.0).max(13.0));
        let (gap, indent) = (size.line_height() / 5, width / 20);
        // Lines of about 70 letters are as long as can be read at a glance.
        let measure = (width as f32 * 0.94 - size.0).min(size.0 * 33.0);
        let centred = |image: Image| Some((width.checked_sub(image.width)? / 2, image));
        let indented = |image: Image| (image.width + indent <= width).then_some((indent, image));
        let mut panels = Vec::new();

        let (mut ceiling, mut floor) = (height / 30, height - height / if self.channel.is_some() { 14 } else { 24 });
        let status =
            self.status.as_ref().and_then(|text| set(size, &size.wrap(&[(text, WHITE)], measure, 2), 0, BACKING));
        let help = self.help.as_ref().and_then(|text| table(text, size, [width, height * 3 / 4]));
        for (left, image) in status.into_iter().chain(help).filter_map(centred) {
            if ceiling + image.height <= floor {
                ceiling += gap + panels.push_mut(Panel { left, top: ceiling, image, is_caption: false }).image.height;
            }
        }
        let sign = self.sign.and_then(|sign| centred(sign.image(Type((0.68 * size.0).max(12.0)))));
        if let Some((left, image)) = sign.filter(|(_, image)| ceiling + image.height + 2 * gap <= height) {
            let top = height - image.height - 2 * gap;
            floor = floor.min(top);
            panels.push(Panel { left, top, image, is_caption: false });
        }
        let (large, strap_width) = (Type(size.0 * 1.4), width - 2 * indent);
        let strap = (self.headline.as_ref()).and_then(|text| {
            set(large, &large.wrap(&[(text, NEWSPRINT)], strap_width as f32 - large.0, 3), strap_width, STRAP)
        });
        let station = (self.channel.as_ref())
            .and_then(|text| set(size, &size.wrap(&[(&text.to_uppercase(), WHITE)], measure, 1), 0, STATION));
        let captions = self.captions.iter().rev().filter_map(|caption| {
            let (label, ink) = match (caption.speaker.as_str(), caption.radio) {
                ("", false) => (String::new(), SPEAKER),
                (speaker, false) => (format!("{speaker}: "), SPEAKER),
                (speaker, true) => (format!("{speaker} (radio): "), RADIO),
            };
            centred(set(size, &size.wrap(&[(&label, ink), (&caption.text, WHITE)], measure, 10), 0, BACKING)?)
        });
        let news = strap.into_iter().chain(station).filter_map(indented).map(|placed| (placed, false));
        for ((left, image), is_caption) in news.chain(captions.map(|placed| (placed, true))) {
            let gap = if is_caption { gap } else { 0 };
            let Some(top) = floor.checked_sub(image.height + gap).filter(|&top| top >= ceiling) else { break };
            floor = top;
            panels.push(Panel { left, top, image, is_caption });
        }
        panels
    }
}

/// Keys and their meanings in two columns, in type that shrinks until they fit.
fn table(text: &str, largest: Type, [width, height]: [u32; 2]) -> Option<Image> {
    let rows: Vec<_> =
        text.lines().take(MOST_HELP_LINES).map(|line| line.split_once('\t').unwrap_or(("", line))).collect();
    let size = Type((0.8 * largest.0).min(height as f32 / (1.25 * rows.len() as f32 + 2.0)).max(9.0));
    let cell = |text, ink, share| size.wrap(&[(text, ink)], share * width as f32, 1).pop().unwrap_or_default();
    let rows: Vec<_> =
        rows.iter().map(|&(key, meaning)| [cell(key, SPEAKER, 0.3), cell(meaning, WHITE, 0.55)]).collect();
    let widest = |column: usize| rows.iter().map(|row| size.width(&row[column])).reduce(f32::max);
    let (keys, meanings) = (widest(0)?, widest(1)?);
    let height = (rows.len() as u32 + 1) * size.line_height();
    let mut image = Image::filled((keys + meanings + 3.0 * size.0) as u32, height, BACKING);
    for ([key, meaning], row) in rows.iter().zip(0..) {
        let top = ((2 * row + 1) * size.line_height() / 2) as f32;
        size.draw(&mut image, key, size.0 + keys - size.width(key), top);
        size.draw(&mut image, meaning, 2.0 * size.0 + keys, top);
    }
    Some(image)
}

/// Lines on a backing: centred, or from the left if it is given a width.
fn set(size: Type, lines: &[Line], least_width: u32, backing: [u8; 4]) -> Option<Image> {
    let widest = lines.iter().map(|line| size.width(line)).reduce(f32::max)?;
    let margin = size.line_height() / 6;
    let height = lines.len() as u32 * size.line_height() + 2 * margin;
    let mut image = Image::filled(((widest + size.0) as u32).max(least_width), height, backing);
    for (line, row) in lines.iter().zip(0..) {
        let left = if least_width > 0 { size.0 } else { image.width as f32 - size.width(line) } / 2.0;
        size.draw(&mut image, line, left, (margin + row * size.line_height()) as f32);
    }
    Some(image)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_stays_inside_a_picture_of_any_size_without_overlap() {
        let odd = "Ђорђе e\u{301}\u{301} 日本語 مرحبا 🚁\u{202e}\0\u{10ffff}";
        for text in [String::new(), odd.into(), odd.repeat(500), "W".repeat(100_000)] {
            let caption = Caption { speaker: odd.into(), text: text.clone(), radio: true };
            let [headline, channel, status, help] = [(); 4].map(|()| Some(text.clone()));
            let wording =
                Wording { captions: vec![caption; 9], headline, channel, status, help, sign: Some(Sign::Radio) };
            for size @ [width, height] in [[1, 1], [30, 900], [900, 30], [640, 360]] {
                let mut panels = wording.panels(size);
                assert!(size != [640, 360] || !panels.is_empty());
                panels.sort_by_key(|panel| panel.top);
                let mut floor = 0;
                for Panel { left, top, image, .. } in panels {
                    assert!(top >= floor && left + image.width <= width);
                    floor = top + image.height;
                }
                assert!(floor <= height);
            }
        }
    }
}
