//! The child process's side of the studio.

use std::collections::VecDeque;
use std::sync::{Arc, mpsc};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Quat, Vec3};
use jpeg_encoder::{ColorType, Encoder};
use protocol::{Ray, Snapshot, Viewpoint, yaw_of_direction};
use render::{Camera, Canvas, Extras, Frame, Gpu, Motion, Offscreen, Painter, Quality};
use venue::View;

use super::studio::{MOST_STAGES, Order, Print, Shot};
use crate::photographer::DressedSet;
use crate::threads::{PICTURE_NICENESS, lower_priority, write_json_line};

const HORIZONTAL_FOV_DEG: f32 = 80.0;
/// Beyond this many on one stage, the film that was drawn longest ago is next posed afresh.
const MOST_FILMS: usize = 14;

struct Set {
    dressed: DressedSet,
    painter: Painter,
    films: VecDeque<(String, Motion)>,
}

#[derive(Default)]
struct Studio {
    gpu: Option<Gpu>,
    slots: [Option<Set>; MOST_STAGES],
}

pub fn serve() -> Result<()> {
    lower_priority(PICTURE_NICENESS);
    let (ordered, orders) = mpsc::sync_channel(1);
    // The pipe closes however the parent ends, and this thread sees that even while a driver hangs.
    std::thread::spawn(move || {
        std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| ordered.send(line)).ok();
        signal_hook::low_level::exit(0);
    });
    let mut studio = Studio::default();
    for line in orders {
        let print = serde_json::from_str(&line).map_err(Into::into).and_then(|order| studio.obey(order));
        write_json_line(&mut std::io::stdout().lock(), &print.map_err(|cause| cause.to_string()))?;
    }
    Ok(())
}

impl Studio {
    fn obey(&mut self, Order { slot, staging, shot }: Order) -> Result<Print> {
        let gpu = self.gpu.take().map_or_else(Offscreen::open_gpu, Ok)?;
        let (gpu, slot) = (self.gpu.insert(gpu), &mut self.slots[slot % MOST_STAGES]);
        let quality = match (gpu.is_software(), shot.is_fine) {
            (true, false) => Quality::Lowest,
            (true, true) | (false, false) => Quality::Low,
            (false, true) => Quality::High,
        };
        if let Some(staging) = staging {
            *slot = None;
            let dressed = DressedSet::new(Arc::unwrap_or_clone(staging))?;
            *slot = Some(Set { dressed, painter: Painter::new(gpu.clone(), quality), films: VecDeque::new() });
        }
        let set = slot.as_mut().context("no stage has been loaded")?;
        set.painter.set_quality(quality);
        Ok(Print { jpeg_base64: BASE64_STANDARD.encode(set.draw(shot)?), is_software: gpu.is_software() })
    }
}

impl Set {
    fn draw(&mut self, shot: Shot) -> Result<Vec<u8>> {
        let Shot { snapshot, phonemes, is_calm, captions, size: [width, height], is_fine, film } = shot;
        let views = [View::ahead(width, height, HORIZONTAL_FOV_DEG)];
        let frame = self.dressed.frame(seen_from_head(Arc::unwrap_or_clone(snapshot)), phonemes, Some(&views));
        let frame = Frame { calm: f32::from(is_calm), ..frame };
        let cameras = [Camera::of_view(&frame.snapshot.viewpoint, &views[0], [width, height])];
        let colour = self.painter.gpu.canvas_texture(&cameras);

        let earlier = self.films.iter().position(|(name, _)| *name == film).and_then(|index| self.films.remove(index));
        self.painter.motion = earlier.unwrap_or_default().1;
        let canvas = Canvas { cameras: &cameras, colour: &colour, depth: None, words: true };
        self.painter.paint(&frame, &[canvas], &Extras { captions, ..Extras::default() })?;
        self.films.push_front((film, std::mem::take(&mut self.painter.motion)));
        self.films.truncate(MOST_FILMS);

        let (image, mut jpeg) = (self.painter.gpu.read_back(&colour)?, Vec::new());
        let encoder = Encoder::new(&mut jpeg, if is_fine { 90 } else { 78 });
        encoder.encode(image.pixels.as_flattened(), width.try_into()?, height.try_into()?, ColorType::Rgba)?;
        Ok(jpeg)
    }
}

/// In the viewpoint's room, through a spot of a 16:9 picture whose edges are at −1 and 1.
pub fn ray_through(viewpoint: &Viewpoint, right: f32, up: f32) -> Ray {
    let reach = (HORIZONTAL_FOV_DEG / 2.0).to_radians().tan();
    let level = Vec3::new(right * reach, up * reach * 9.0 / 16.0, -1.0).normalize();
    Ray { from: viewpoint.position * Vec3::Y, along: Quat::from_rotation_x(viewpoint.pitch_deg.to_radians()) * level }
}

/// A tracked head's tilt to the side is left out, since it only makes those who watch seasick.
fn seen_from_head(mut snapshot: Snapshot) -> Snapshot {
    let head = snapshot.head();
    if snapshot.tracked_head.take().is_some() && head.position.is_finite() && head.forward().is_finite() {
        let pitch_deg = head.forward().y.clamp(-1.0, 1.0).asin().to_degrees();
        snapshot.viewpoint =
            Viewpoint { position: head.position, yaw_deg: yaw_of_direction(head.forward()), pitch_deg };
    }
    snapshot
}
