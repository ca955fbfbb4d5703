//! Really drawn outputs, thrown back onto the screen by geometry of the tests' own.
//!
//! `CYCLORAMA_PICTURES=FOLDER` keeps what the trainee would see.

mod calibrated;
mod light;
mod room;
mod theatre;
mod walls;

use std::sync::{Arc, LazyLock};

use cyclorama_display::{Showing, photograph};
use glam::Vec3;
use protocol::{Colour, Snapshot, Viewpoint, yaw_of_direction};
use render::{Frame, Image, Offscreen};
use stage::{Part, Scenery, Shape, Stage};
use textfile::TextFile;
use venue::Venue;

static OFFSCREEN: LazyLock<Offscreen> = LazyLock::new(|| Offscreen::new().unwrap_or_else(|error| panic!("{error}")));

/// Away from the origin and turned, so that a mix-up of room and world shows. Its pitch must have no effect.
const VIEWPOINT: Viewpoint = Viewpoint { position: Vec3::new(20.0, 1.5, -7.0), yaw_deg: 90.0, pitch_deg: 12.0 };

/// A built-in venue's text, with outputs a third as wide and high.
fn small(name: &str) -> String {
    let text =
        std::fs::read_to_string(format!("{}/../../venue-config/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.replace("= 1920", "= 640").replace("= 1080", "= 360").replace("= 1200", "= 400")
}

fn parse(text: &str) -> Venue {
    Venue::parse(&TextFile::new("room.toml", text)).unwrap_or_else(|faults| panic!("{faults}"))
}

fn draw(text: &str, showing: Showing) -> Image {
    photograph(&OFFSCREEN, &parse(text), showing).unwrap_or_else(|error| panic!("{error}"))
}

/// Red boxes, each by its middle and size in the room and facing its origin, in a grey world.
fn boxes(boxes: impl IntoIterator<Item = (Vec3, Vec3)>) -> Frame {
    let scenery = |(middle, size): (Vec3, Vec3)| Scenery {
        position: VIEWPOINT.position.with_y(0.0) + VIEWPOINT.room().turn * middle.with_y(0.0),
        yaw_deg: VIEWPOINT.yaw_deg + yaw_of_direction(middle),
        parts: vec![Part {
            shape: Shape::Box,
            centre: Vec3::Y * middle.y,
            size,
            colour: Colour([255, 0, 0]),
            spin_hz: 0.0,
        }],
        ..Scenery::default()
    };
    let (ground, sky) = (Colour([110; 3]), Some(Colour([140; 3])));
    let stage =
        Stage { ground, sky, sun: Vec3::Y, scenery: boxes.into_iter().map(scenery).collect(), ..Stage::default() };
    let snapshot = Snapshot { viewpoint: VIEWPOINT, ..Snapshot::default() };
    Frame { stage: Arc::new(stage), snapshot: Arc::new(snapshot), ..Frame::default() }
}

fn keep(name: &str, picture: impl FnOnce() -> Image) {
    if let Some(folder) = std::env::var_os("CYCLORAMA_PICTURES") {
        picture().save_png(&std::path::Path::new(&folder).join(format!("{name}.png"))).unwrap();
    }
}
