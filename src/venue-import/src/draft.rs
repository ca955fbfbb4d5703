//! What a file has given, before it is written as a venue.

use std::io::Cursor;

use glam::{DQuat, DVec2, DVec3};
use venue::{LightMap, Loudspeaker, Mesh, PictureKind};

use crate::{Fault, Options};

/// Most programs multiply the signal by a map, and most projectors have this gamma.
pub(crate) const SIGNAL_GAMMA: f32 = 2.2;
const MOST_MAP_BYTES: u64 = 32 << 20;

#[derive(Default)]
pub(crate) struct Draft {
    pub outputs: Vec<Output>,
    /// Each output's top left corner, if they share one window.
    pub corners: Option<Vec<[u32; 2]>>,
    /// Each with its label.
    pub loudspeakers: Vec<(Loudspeaker, String)>,
    pub notes: Vec<String>,
}

pub(crate) struct Output {
    pub name: String,
    pub size: [u32; 2],
    pub fullscreen: bool,
    pub aim: Aim,
    pub mesh: Option<Mesh>,
    pub alpha_map: Option<Map>,
    pub beta_map: Option<Map>,
}

pub(crate) enum Aim {
    /// The edges are left, right, down and up, each counted outwards.
    Picture { kind: PictureKind, turn: DQuat, edges_deg: [f64; 4] },
    /// Its middle is counted from the eye.
    Wall { middle: DVec3, turn: DQuat, size: DVec2 },
}

pub(crate) struct Map {
    pub png: Vec<u8>,
    pub gamma: f32,
}

impl Draft {
    /// Call it before reading an output's files, so that a long list cannot fill the memory.
    pub fn make_room(&self) -> Result<(), Fault> {
        let most = venue::MAX_PROJECTORS;
        if self.outputs.len() < most {
            Ok(())
        } else {
            Err(format!("it has more than {most} outputs, which is a venue's limit").into())
        }
    }
}

impl Output {
    pub fn new(name: impl Into<String>, size: [u32; 2], aim: Aim) -> Self {
        Self { name: name.into(), size, fullscreen: false, aim, mesh: None, alpha_map: None, beta_map: None }
    }
}

impl Map {
    pub fn new(png: Vec<u8>, gamma: f32) -> Result<Self, Fault> {
        textfile::check_size(png.len() as u64, MOST_MAP_BYTES)?;
        LightMap::from_png(Cursor::new(&png), gamma)?;
        Ok(Self { png, gamma })
    }
}

/// As MPCDI and SGCT count: yaw to the right, pitch up and roll clockwise.
pub(crate) fn turn_of([yaw_deg, pitch_deg, roll_deg]: [f64; 3]) -> DQuat {
    DQuat::from_euler(glam::EulerRot::YXZ, -yaw_deg.to_radians(), pitch_deg.to_radians(), -roll_deg.to_radians())
}

/// For a file that does not say what is warped. The part is the left, top, right and bottom of it, from 0 to 1.
pub(crate) fn assumed_picture(
    options: &Options,
    usual: PictureKind,
    aspect: f64,
    part: [f64; 4],
    notes: &mut Vec<String>,
) -> Result<Aim, Fault> {
    let kind = options.picture.unwrap_or(usual);
    let (usual_deg, widest_deg) = match kind {
        PictureKind::Flat => (90.0, 178.0),
        PictureKind::Cylindrical | PictureKind::Fisheye => (180.0, 360.0),
        PictureKind::Equirectangular => (360.0, 360.0),
    };
    let fov_deg = options.fov_deg.map_or(usual_deg, f64::from);
    if !(1.0..=widest_deg).contains(&fov_deg) {
        return Err(format!("--fov must be from 1 to {widest_deg} for a {kind} picture, not {fov_deg}").into());
    }
    if kind == PictureKind::Fisheye && part != [0.0, 0.0, 1.0, 1.0] {
        return Err("a fisheye that is split into regions is not supported".into());
    }
    if options.picture.is_none() || options.fov_deg.is_none() {
        notes.push(format!(
            "the file does not say what is warped, so it is taken to be a {kind} picture {fov_deg}° wide; \
             --picture and --fov change that, and people are life-size only if they are right"
        ));
    }
    let half = fov_deg.to_radians() / 2.0;
    let across = |share: f64| if kind == PictureKind::Flat { (share * half.tan()).atan() } else { share * half };
    let upwards = |share: f64| match kind {
        PictureKind::Flat => (share * half.tan() / aspect).atan(),
        PictureKind::Cylindrical => (share * half / aspect).atan(),
        PictureKind::Equirectangular => {
            share * if fov_deg == 360.0 { half / 2.0 } else { (half / aspect).min(90_f64.to_radians()) }
        }
        PictureKind::Fisheye => share * half,
    };
    let [left, top, right, bottom] = part.map(|edge| 2.0 * edge - 1.0);
    let pitch_deg = if kind == PictureKind::Fisheye { 90.0 } else { 0.0 };
    Ok(Aim::Picture {
        kind,
        turn: turn_of([-f64::from(options.azimuth_deg.unwrap_or(0.0)), pitch_deg, 0.0]),
        edges_deg: [across(-left), across(right), upwards(bottom), upwards(-top)].map(f64::to_degrees),
    })
}
