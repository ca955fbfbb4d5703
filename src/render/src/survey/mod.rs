//! Pictures of a set for its author, marked with names, the ground that can be walked on, and a venue's edges.

mod coverage;
mod footing;
mod ink;
mod labels;
mod lens;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use protocol::{Screen, Viewpoint, direction_of_yaw};
use stage::Block;
use venue::{Venue, View};

use crate::text::{Ink, Type};
use crate::{Camera, Frame, Image, Offscreen, RenderError};
use coverage::Coverage;
use footing::Footing;
use labels::Labels;
use lens::{Lens, Panorama};

const PLACE: Ink = [255, 226, 92];
const PERSON: Ink = [128, 222, 255];
const THING: Ink = [255, 255, 255];
const EDGE: Ink = [255, 120, 235];
/// A plan's camera is this many times its width above the ground, so that walls hardly lean.
const PLAN_HEIGHT: f32 = 2.0;
/// In a view, what is further off has no label.
const FURTHEST_LABEL: f32 = 80.0;

#[derive(Clone, Debug)]
pub struct Named {
    pub label: String,
    pub position: Vec3,
    pub kind: NamedKind,
}

#[derive(Clone, Copy, Debug)]
pub enum NamedKind {
    Place { radius: f32 },
    Person { yaw_deg: f32 },
    Thing,
}

pub struct Survey<'a> {
    pub camera: &'a Offscreen,
    pub venue: &'a Venue,
    /// Where the trainee is.
    pub standpoint: Viewpoint,
    /// Those that come first get the best places for their labels.
    pub named: &'a [Named],
    /// Where the middle of a body cannot be.
    pub obstacles: &'a [Block],
}

impl Survey<'_> {
    /// From above, with north up. `extent` is the ground that it takes in, across and down.
    pub fn plan(&self, frame: &Frame, middle: Vec2, extent: Vec2, width: u32) -> Result<Image, RenderError> {
        let above = vec3(middle.x, PLAN_HEIGHT * extent.x, middle.y);
        let height = ((width as f32 * extent.y / extent.x) as u32).max(1);
        let view = View::ahead(width, height, 2.0 * (0.5 / PLAN_HEIGHT).atan().to_degrees());
        let head = Viewpoint { position: above, yaw_deg: 0.0, pitch_deg: -90.0 };
        let camera = Camera::of_view(&head, &view, [width, height]);
        let (mut image, _) = self.camera.render_with_depths(frame, camera)?;
        let pitch = [0.2, 0.5, 1.0, 2.0, 5.0, 10.0].into_iter().find(|pitch| extent.x / pitch <= 24.0).unwrap_or(20.0);
        self.footing(middle, extent.max_element()).shade(&mut image, &camera, None, pitch);
        let (lens, mut labels) = (Lens::Flat(camera), Labels::on(&image));
        number_the_grid(&mut image, &mut labels, &lens, [middle - extent / 2.0, middle + extent / 2.0], pitch);
        self.draw_reach_of_screen(&mut image, &lens, extent.length());
        self.name(&mut image, labels, &lens, |_| true);
        Ok(self.with_key(image, pitch))
    }

    /// From the frame's own viewpoint.
    pub fn view(&self, frame: &Frame, view: &View) -> Result<Image, RenderError> {
        let camera = Camera::of_view(&frame.snapshot.viewpoint, view, [view.width, view.height]);
        let footing = self.footing(camera.pose.position.xz(), 0.0);
        let (mut image, lens) = (self.shaded(frame, camera, &footing)?, Lens::Flat(camera));
        self.draw_reach_of_screen(&mut image, &lens, FURTHEST_LABEL);
        let labels = Labels::on(&image);
        self.name(&mut image, labels, &lens, |point| is_in_sight(frame, camera.pose.position, point));
        Ok(self.with_key(image, 1.0))
    }

    /// What the trainee faces, unrolled, with a margin that the venue leaves out.
    pub fn surround(&self, frame: &Frame, width: u32) -> Result<Image, RenderError> {
        let coverage = Coverage::of(self.venue);
        let eye = match self.venue.projectors.is_empty() {
            true => self.standpoint.position,
            false => self.standpoint.room().position + self.standpoint.room().turn * self.venue.eye.position,
        };
        let panorama = Panorama::new(eye, self.standpoint.yaw_deg, coverage.bounds_deg(), width);
        let footing = self.footing(eye.xz(), 0.0);
        let mut image = panorama.stitch(|camera| self.shaded(frame, camera, &footing))?;
        coverage.outline(&mut image, &panorama);
        let labels = Labels::on(&image);
        self.name(&mut image, labels, &Lens::Round(panorama), |point| is_in_sight(frame, eye, point));
        Ok(self.with_key(image, 1.0))
    }

    fn footing(&self, middle: Vec2, least_side: f32) -> Footing<'_> {
        Footing::new(self.obstacles, middle, least_side, self.standpoint.position.xz())
    }

    fn shaded(&self, frame: &Frame, camera: Camera, footing: &Footing) -> Result<Image, RenderError> {
        let (mut image, depths) = self.camera.render_with_depths(frame, camera)?;
        footing.shade(&mut image, &camera, Some(&depths), 1.0);
        Ok(image)
    }

    /// The ground that the venue shows: between its side edges, and beyond its lower one.
    fn draw_reach_of_screen(&self, image: &mut Image, lens: &Lens, length: f32) {
        let Some(Screen { left_deg, right_deg, bottom_deg, .. }) = self.venue.screen() else { return };
        let Viewpoint { position, yaw_deg, .. } = self.standpoint;
        let on_ground =
            |azimuth_deg: f32, range| position.with_y(0.0) + direction_of_yaw(yaw_deg + azimuth_deg) * range;
        let shares = || (0..=96).map(|step| step as f32 / 96.0);
        if left_deg - right_deg < 350.0 {
            for azimuth_deg in [left_deg, right_deg] {
                ink::path(image, lens, shares().map(|share| on_ground(azimuth_deg, share * share * length)), EDGE);
            }
        }
        if (-80.0..-1.0).contains(&bottom_deg) {
            let eye_height = if self.venue.projectors.is_empty() { position.y } else { self.venue.eye.position.y };
            let (ahead, is_flat) =
                (eye_height / (-bottom_deg).to_radians().tan(), self.venue.as_projectors().len() == 1);
            let is_straight = is_flat && self.venue.projectors.is_empty();
            let range = |azimuth_deg: f32| if is_straight { ahead / azimuth_deg.to_radians().cos() } else { ahead };
            let azimuths = shares().map(|share| right_deg + (left_deg - right_deg) * share);
            ink::path(image, lens, azimuths.map(|azimuth_deg| on_ground(azimuth_deg, range(azimuth_deg))), EDGE);
        }
    }

    fn name(&self, image: &mut Image, mut labels: Labels, lens: &Lens, is_seen: impl Fn(Vec3) -> bool) {
        let (size, mut anchored) = (vec2(image.width as f32, image.height as f32), Vec::new());
        for Named { label, position, kind } in self.named.iter().filter(|named| is_seen(named.position)) {
            let colour = match *kind {
                NamedKind::Place { radius } => {
                    let rim = (0..=48).map(|step| position + direction_of_yaw(7.5 * step as f32) * radius);
                    ink::path(image, lens, rim, PLACE);
                    PLACE
                }
                NamedKind::Person { yaw_deg } => {
                    ink::path(image, lens, [*position, position + direction_of_yaw(yaw_deg) * 0.5], PERSON);
                    PERSON
                }
                NamedKind::Thing => THING,
            };
            let anchor = lens.project(*position).filter(|at| at.cmpge(Vec2::ZERO).all() && at.cmplt(size).all());
            anchored.extend(anchor.map(|at| (label, at, colour)));
        }
        anchored.iter().for_each(|&(_, at, colour)| labels.pin(image, at, colour));
        labels.write_beside(image, anchored.iter().map(|&(label, at, colour)| (label.as_str(), at, colour)));
    }

    fn with_key(&self, mut image: Image, pitch: f32) -> Image {
        let (grid, edge) = (format!("▦ walkable, in {pitch} m squares"), format!("— edge of {}", self.venue.name));
        let mut entries = vec![
            ("○ place", PLACE),
            ("● person", PERSON),
            ("● thing", THING),
            (&grid, footing::WALKABLE),
            ("▨ in the way", footing::IN_THE_WAY),
            ("■ cut off", [150; 3]),
        ];
        entries.extend(self.venue.screen().map(|_| (edge.as_str(), EDGE)));
        let line: Vec<_> = (entries.iter())
            .flat_map(|&(words, ink)| words.chars().chain("    ".chars()).map(move |letter| (letter, ink)))
            .collect();
        let usual = Labels::type_for(image.width);
        let size = Type(usual.0 * (0.97 * image.width as f32 / usual.width(&line)).min(1.0));
        let (top, added) = (image.height, size.line_height() + 8);
        image.pixels.extend(Image::filled(image.width, added, [24, 26, 30, 255]).pixels);
        image.height += added;
        let left = 0.015 * image.width as f32;
        size.draw(&mut image, &line, left, top as f32 + 4.0);
        image
    }
}

/// A thing does not hide what stands on it or in it.
fn is_in_sight(frame: &Frame, eye: Vec3, point: Vec3) -> bool {
    let hides = |block: &Block| block.size.y > 1.5 && block.cuts(eye, point + Vec3::Y * 0.1) && !block.covers(point);
    (0.05..FURTHEST_LABEL).contains(&(point - eye).xz().length()) && !frame.stage.blocks.iter().any(hides)
}

/// X along the top, and Z down the left side.
fn number_the_grid(image: &mut Image, labels: &mut Labels, lens: &Lens, [least, most]: [Vec2; 2], pitch: f32) {
    let inset = Labels::type_for(image.width).0;
    for (axis, letter) in [(0, 'x'), (1, 'z')] {
        for line in (least[axis] / pitch).ceil() as i32..=(most[axis] / pitch).floor() as i32 {
            let mut point = least;
            point[axis] = line as f32 * pitch;
            let Some(mut at) = lens.project(vec3(point.x, 0.0, point.y)).filter(|_| line % 2 == 0) else { continue };
            at[1 - axis] = inset * [0.7, 1.9][axis];
            labels.write_at(image, &format!("{letter} {}", (point[axis] * 10.0).round() / 10.0), at, [215; 3]);
        }
    }
}
