//! Which projectors light which parts of the surfaces.

use glam::{Mat4, UVec2, Vec2};
use protocol::yaw_of_direction;

use crate::mesh::grid_places;
use crate::surface::Spot;
use crate::{Aim, FARTHEST_CORRECTION, Lens, Projector, Surface, Venue};

/// Fine enough to find a gap of a few centimetres between two pictures.
const SURVEY_CELLS: UVec2 = UVec2::new(384, 32);
/// A picture that was cut to fit may miss its edge by a rounding error.
const SLACK: f32 = 1e-3;

/// A projector that has a lens.
pub(crate) struct Beam<'a> {
    /// Among the venue's projectors.
    pub index: usize,
    pub projector: &'a Projector,
    pub lens: &'a Lens,
    picture_from_room: Mat4,
}

impl Beam<'_> {
    /// The place in its output that lights the spot, which may be somewhat outside the frame.
    pub fn place_of(&self, spot: Spot) -> Option<Vec2> {
        let projected = self.picture_from_room * spot.position.extend(1.0);
        let place = Vec2::new(projected.x, projected.y) / projected.w;
        let is_near = (place - 0.5).abs().max_element() < 0.5 + 2.0 * FARTHEST_CORRECTION;
        (self.lens.faces(spot) && is_near).then(|| self.projector.corrected(place))
    }

    fn reaches(&self, spot: Spot, [left, right, bottom, top]: [f32; 4]) -> bool {
        let (from, to) = (Vec2::new(left, top) - SLACK, 1.0 + SLACK - Vec2::new(right, bottom));
        self.place_of(spot).is_some_and(|place| place.cmpge(from).all() && place.cmple(to).all())
    }

    /// Whether the nearest screen in its frame is met from the side that it is meant to light.
    fn meets_a_screen(&self, spots: impl Iterator<Item = Spot>) -> bool {
        let is_in_frame = |spot: &Spot| {
            let projected = self.picture_from_room * spot.position.extend(1.0);
            let is_ahead = (spot.position - self.lens.pose.position).dot(self.lens.pose.forward()) > 0.0;
            is_ahead && (Vec2::new(projected.x, projected.y) / projected.w - 0.5).abs().max_element() < 0.5
        };
        let range = |spot: &Spot| spot.position.distance(self.lens.pose.position);
        spots.filter(is_in_frame).min_by(|a, b| range(a).total_cmp(&range(b))).is_some_and(|spot| self.lens.faces(spot))
    }

    fn lights(&self, spot: Spot) -> bool {
        self.reaches(spot, self.projector.tuning.trim)
    }
}

/// The levels that the whole screen is brought to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    /// The lightest black: that of the projectors in an overlap, added up.
    pub black: f32,
    /// The least lux for each lumen that a projector gives anywhere.
    pub dimmest: f32,
}

impl Venue {
    pub(crate) fn beams(&self) -> Vec<Beam<'_>> {
        let beam = |(index, projector)| {
            let lens = Projector::lens(projector)?;
            Some(Beam { index, projector, lens, picture_from_room: lens.picture_from_room() })
        };
        self.projectors.iter().enumerate().filter_map(beam).collect()
    }

    pub fn levels(&self) -> Levels {
        let (beams, mut levels) = (self.beams(), Levels { black: 0.0, dimmest: f32::MAX });
        for spot in self.surfaces.iter().flat_map(survey) {
            let mut black = 0.0;
            for beam in beams.iter().filter(|beam| beam.reaches(spot, [0.0; 4])) {
                black += beam.projector.tuning.black_level;
                levels.dimmest = levels.dimmest.min(beam.lens.illuminance(spot));
            }
            levels.black = levels.black.max(black);
        }
        levels
    }

    /// What is allowed, but probably a slip of the tape measure.
    pub fn warnings(&self) -> Vec<String> {
        let (beams, mut warnings) = (self.beams(), Vec::new());
        let spots = || self.surfaces.iter().flat_map(survey);
        for beam in &beams {
            let name = &beam.projector.output.name;
            let lit = spots().filter(|spot| beam.lights(*spot)).map(|spot| spot.position - self.eye.position);
            let aimed_deg = yaw_of_direction(lit.sum());
            if !beam.meets_a_screen(spots()) {
                warnings
                    .push(format!("projector `{name}` misses the screen; check its angles, `lens-shift` and `rear`"));
            } else if (5.0..150.0).contains(&aimed_deg.abs())
                && name.to_lowercase().contains(if aimed_deg > 0.0 { "right" } else { "left" })
            {
                warnings.push(format!("projector `{name}` lights the other side; azimuth is positive to the left"));
            }
        }
        let is_worn_uncalibrated = self.sound.headphones.as_ref().is_some_and(|worn| worn.calibration_db.is_none());
        if is_worn_uncalibrated && self.sound.calibration_db.is_some() && !self.sound.layout.loudspeakers().is_empty() {
            warnings.push(
                "the loudspeakers are calibrated and the headphones are not, so no ceiling holds for them".into(),
            );
        }
        for surface in &self.surfaces {
            let middle = surface.spot(Vec2::splat(0.5));
            if (self.eye.position - middle.position).dot(middle.normal) <= 0.0 {
                warnings.push(format!("the eye is behind `{}`; check its `position` and `azimuth-deg`", surface.name));
            }
            let fills = |projector: &Projector| matches!(&projector.aim, Aim::Fills(wall) if wall.name == surface.name);
            if !self.projectors.iter().any(fills) {
                warnings.extend(self.gaps(surface, &beams));
            }
        }
        warnings
    }

    /// One for each run of the surface's columns in which something is unlit.
    fn gaps(&self, surface: &Surface, beams: &[Beam]) -> Vec<String> {
        let mut columns = vec![Vec::new(); SURVEY_CELLS.x as usize + 1];
        for (index, spot) in survey(surface).enumerate() {
            if !beams.iter().any(|beam| beam.lights(spot)) {
                columns[index % (SURVEY_CELLS.x as usize + 1)].push(spot.position);
            }
        }
        let describe = |run: &[Vec<glam::Vec3>]| {
            let azimuth = |column: &[glam::Vec3]| yaw_of_direction(column[0] - self.eye.position).round() + 0.0;
            let heights = || run.iter().flatten().map(|position| position.y);
            format!(
                "no projector lights `{}` in places from azimuth {}° to {}°, between {:.2} m and {:.2} m high",
                surface.name,
                azimuth(&run[0]),
                azimuth(&run[run.len() - 1]),
                heights().fold(f32::MAX, f32::min),
                heights().fold(f32::MIN, f32::max),
            )
        };
        columns.split(Vec::is_empty).filter(|run| !run.is_empty()).map(describe).collect()
    }
}

fn survey(surface: &Surface) -> impl Iterator<Item = Spot> {
    grid_places(SURVEY_CELLS).map(|at| surface.spot(at))
}
