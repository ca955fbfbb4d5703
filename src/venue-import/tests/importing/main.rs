//! Small files of each format, written here, whose right reading is known.

mod layouts;
mod meshes;
mod mpcdi;
mod saving;
mod sgct;

use cyclorama_venue_import::{Base, Imported, Options, import};
use glam::{Vec2, Vec3};
use textfile::TextFile;
use venue::{Venue, Warp, line_of_sight};

const DESKTOP: &str = include_str!("../../../../venue-config/desktop.toml");

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, bytes)| std::fs::write(folder.0.path().join(name), bytes).unwrap());
        folder
    }

    /// The base is a venue's text, whose files are in this folder.
    fn import_onto(&self, base: &str, name: &str, out: &str, options: &Options) -> Result<Imported, String> {
        let file = TextFile::new("base.toml", base);
        let venue = Venue { folder: self.0.path().into(), ..Venue::parse(&file).unwrap() };
        let imported =
            import(&self.0.path().join(name), Base { file: &file, venue: &venue }, &self.0.path().join(out), options);
        imported.and_then(|imported| imported.save().map(|()| imported)).map_err(|fault| fault.to_string())
    }

    fn import(&self, name: &str, options: &Options) -> Result<Imported, String> {
        self.import_onto(DESKTOP, name, "room.toml", options)
    }
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let folder = Folder::with(&[("given", bytes.as_ref())]);
    let refusal = folder.import("given", &Options::default()).err().expect(cause);
    assert!(refusal.contains(cause), "{refusal}");
    assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 1);
}

#[track_caller]
fn assert_noted(imported: &Imported, words: &[&str]) {
    let notes = imported.notes.join("\n");
    words.iter().for_each(|word| assert!(notes.contains(word), "no {word} in: {notes}"));
}

/// The direction that an output shows at a place, by way of the saved files.
fn shown(venue: &Venue, output: usize, place: [f32; 2]) -> Option<Vec3> {
    let projector = &venue.projectors[output];
    let mesh = projector.files.read(&venue.folder).unwrap().mesh;
    let shows = Warp::new(venue, venue.levels(), projector, mesh.as_ref()).shows_at(Vec2::from(place))?;
    Some(line_of_sight(venue.eye.position, shows).normalize())
}

#[track_caller]
fn assert_shows(venue: &Venue, output: usize, place: [f32; 2], expected: [f32; 3]) {
    let found = shown(venue, output, place).unwrap();
    assert!(found.distance(Vec3::from(expected).normalize()) < 2e-3, "{found} at {place:?}");
}

/// Little-endian, with the first row first.
fn pfm(size: [u32; 2], value: impl Fn(f32, f32) -> [f32; 2]) -> Vec<u8> {
    let mut bytes = format!("PF\n{} {}\n-1.0\n", size[0], size[1]).into_bytes();
    for index in 0..size[0] * size[1] {
        let [u, v] =
            value((index % size[0]) as f32 / (size[0] - 1) as f32, (index / size[0]) as f32 / (size[1] - 1) as f32);
        bytes.extend([u, v, f32::NAN].map(f32::to_le_bytes).as_flattened());
    }
    bytes
}

/// One row of 16-bit grey.
fn png(levels: &[u16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, levels.len() as u32, 1);
    encoder.set_depth(png::BitDepth::Sixteen);
    let samples: Vec<u8> = levels.iter().flat_map(|level| level.to_be_bytes()).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}
