use glam::{Vec2, Vec3};
use protocol::Pose;
use serde::Deserialize;
use textfile::Spanned;

use crate::checker::Checker;
use crate::picture::WrittenPicture;
use crate::tuning::{WrittenPoints, check_points};
use crate::{Lens, Output, Picture, Shape, Surface, Tuning};

pub const MAX_PROJECTORS: usize = 16;

/// An output that is fixed in the room: a projector, or a monitor.
#[derive(Clone, Debug, PartialEq)]
pub struct Projector {
    pub output: Output,
    pub aim: Aim,
    pub tuning: Tuning,
    pub files: CalibrationFiles,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// Its light falls on the venue's surfaces, from which warp and blend are worked out.
    Lens(Lens),
    /// Its picture is exactly this wall.
    Fills(Surface),
    Picture(Picture),
}

/// Relative to the venue's folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CalibrationFiles {
    pub mesh: Option<String>,
    /// The share of the light that each pixel gives.
    pub alpha_map: Option<MapFile>,
    /// How far each pixel's black is lifted.
    pub beta_map: Option<MapFile>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapFile {
    pub name: String,
    /// The power that turns its values into light.
    pub gamma: f32,
}

impl Projector {
    pub fn lens(&self) -> Option<&Lens> {
        if let Aim::Lens(lens) = &self.aim { Some(lens) } else { None }
    }

    /// Where the control points move a place in the picture to.
    pub fn corrected(&self, place: Vec2) -> Vec2 {
        place + self.tuning.points.offset_at(place) / Vec2::new(self.output.width as f32, self.output.height as f32)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenProjector {
    pub name: Spanned<String>,
    width: Spanned<u32>,
    height: Spanned<u32>,
    pub connector: Option<Spanned<String>>,
    fullscreen: Option<bool>,

    position: Option<Spanned<Vec<f32>>>,
    azimuth_deg: Option<Spanned<f32>>,
    elevation_deg: Option<Spanned<f32>>,
    roll_deg: Option<Spanned<f32>>,
    throw_ratio: Option<Spanned<f32>>,
    horizontal_fov_deg: Option<Spanned<f32>>,
    lens_shift: Option<Spanned<Vec<f32>>>,
    rear: Option<Spanned<bool>>,
    mirrored: Option<Spanned<bool>>,

    fills: Option<Spanned<String>>,
    picture: Option<WrittenPicture>,
    mesh: Option<Spanned<String>>,
    alpha_map: Option<Spanned<String>>,
    alpha_gamma: Option<Spanned<f32>>,
    beta_map: Option<Spanned<String>>,
    beta_gamma: Option<Spanned<f32>>,

    gamma: Option<Spanned<f32>>,
    colour: Option<Spanned<Vec<f32>>>,
    black_level: Option<Spanned<f32>>,
    trim: Option<Spanned<Vec<f32>>>,
    blend_curve: Option<Spanned<f32>>,
    points: Option<WrittenPoints>,
}

impl WrittenProjector {
    pub fn check(&self, surfaces: &[Surface], checker: &mut Checker) -> Option<Projector> {
        let output = Output {
            name: checker.name("name", &self.name),
            width: checker.pixels("width", &self.width),
            height: checker.pixels("height", &self.height),
            connector: self.connector.as_ref().map(|connector| checker.name("connector", connector)),
            fullscreen: self.fullscreen.unwrap_or(self.connector.is_some()),
        };
        let mut map = |keys: [&str; 2], name: &Option<Spanned<String>>, gamma: &Option<Spanned<f32>>| {
            let gamma = gamma.as_ref().map_or(1.0, |gamma| checker.within(keys[1], gamma, 0.2..=5.0));
            name.as_ref().map(|name| MapFile { name: checker.name(keys[0], name), gamma })
        };
        let files = CalibrationFiles {
            alpha_map: map(["alpha-map", "alpha-gamma"], &self.alpha_map, &self.alpha_gamma),
            beta_map: map(["beta-map", "beta-gamma"], &self.beta_map, &self.beta_gamma),
            mesh: self.mesh.as_ref().map(|mesh| checker.name("mesh", mesh)),
        };
        let tuning = self.tuning([output.width, output.height], checker);
        Some(Projector { aim: self.aim(&output, surfaces, checker)?, output, tuning, files })
    }

    fn aim(&self, output: &Output, surfaces: &[Surface], checker: &mut Checker) -> Option<Aim> {
        match (&self.position, &self.fills, &self.picture) {
            (Some(position), None, None) => {
                if surfaces.is_empty() {
                    checker.refuse(
                        position.span(),
                        "there is no `[[cylinder]]` or `[[wall]]` for this projector to light",
                    );
                }
                if let Some(mesh) = &self.mesh {
                    checker.refuse(mesh.span(), "a `mesh` goes with `picture` or `fills`, not with `position`");
                }
                let position = checker.position(position);
                self.lens(position, output.height as f32 / output.width as f32, checker).map(Aim::Lens)
            }
            (None, Some(name), None) => {
                self.refuse_lens_keys(checker);
                let walls = || surfaces.iter().filter(|surface| matches!(surface.shape, Shape::Wall { .. }));
                let wall = walls().find(|wall| &wall.name == name.get_ref());
                if wall.is_none() {
                    let known = walls().map(|wall| wall.name.as_str());
                    checker.refuse(name.span(), textfile::unknown_name("wall", name.get_ref(), known));
                }
                wall.cloned().map(Aim::Fills)
            }
            (None, None, Some(picture)) => {
                self.refuse_lens_keys(checker);
                Some(Aim::Picture(picture.check(checker)))
            }
            _ => {
                checker.refuse(self.name.span(), "a projector needs exactly one of `position`, `fills` and `picture`");
                None
            }
        }
    }

    fn lens(&self, position: Vec3, height_by_width: f32, checker: &mut Checker) -> Option<Lens> {
        let width = match (&self.throw_ratio, &self.horizontal_fov_deg) {
            (Some(ratio), None) => 1.0 / checker.within("throw-ratio", ratio, 0.1..=20.0),
            (None, Some(fov)) => {
                2.0 * (checker.within("horizontal-fov-deg", fov, 3.0..=160.0).to_radians() / 2.0).tan()
            }
            _ => {
                checker.refuse(self.name.span(), "a lens needs either `throw-ratio` or `horizontal-fov-deg`");
                return None;
            }
        };
        let turn = checker.turn(self.azimuth_deg.as_ref(), self.elevation_deg.as_ref(), self.roll_deg.as_ref());
        let shift = self.lens_shift.as_ref().map_or([0.0; 2], |shift| checker.numbers("lens-shift", shift, -2.0..=2.0));
        let is_set = |flag: &Option<Spanned<bool>>| flag.as_ref().is_some_and(|flag| *flag.get_ref());
        Some(Lens {
            pose: Pose { position, turn },
            extent: Vec2::new(width, width * height_by_width),
            shift: shift.into(),
            rear: is_set(&self.rear),
            mirrored: is_set(&self.mirrored),
        })
    }

    fn refuse_lens_keys(&self, checker: &mut Checker) {
        let angles =
            [&self.azimuth_deg, &self.elevation_deg, &self.roll_deg, &self.throw_ratio, &self.horizontal_fov_deg];
        let flags = [&self.rear, &self.mirrored].into_iter().flatten().map(Spanned::span);
        let spans = angles.into_iter().flatten().map(Spanned::span).chain(flags);
        for span in spans.chain(self.lens_shift.as_ref().map(Spanned::span)) {
            checker.refuse(span, "this key describes a lens, so it needs `position` in place of `fills` or `picture`");
        }
    }

    fn tuning(&self, size: [u32; 2], checker: &mut Checker) -> Tuning {
        let usual = Tuning::default();
        let mut number = |key: &str, written: &Option<Spanned<f32>>, range| {
            written.as_ref().map(|written| checker.within(key, written, range))
        };
        Tuning {
            gamma: number("gamma", &self.gamma, 1.0..=3.5),
            black_level: number("black-level", &self.black_level, 0.0..=0.05).unwrap_or(usual.black_level),
            blend_curve: number("blend-curve", &self.blend_curve, 1.0..=3.0).unwrap_or(usual.blend_curve),
            colour: self.colour.as_ref().map_or(usual.colour, |colour| checker.numbers("colour", colour, 0.0..=1.0)),
            trim: self.trim.as_ref().map_or(usual.trim, |trim| checker.numbers("trim", trim, 0.0..=0.45)),
            points: self.points.as_ref().map_or(usual.points, |points| check_points(points, size, checker)),
        }
    }
}
