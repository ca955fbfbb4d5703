//! Small pictures that guard the whole look. To renew them after a change that is meant, run this test with
//! `CYCLORAMA_RENEW_REFERENCES=1`, and look at them before you commit them.

use std::path::Path;

use protocol::Broadcast;

use crate::yard::{AFTERNOON, effect, yard};
use crate::*;

/// Of 255. Drivers filter textures differently, so squares of four pixels a side are compared.
const MEAN_TOLERANCE: f32 = 2.0;
const WORST_TOLERANCE: f32 = 24.0;

fn scenes() -> [(&'static str, Frame); 4] {
    let mut effects = yard(AFTERNOON);
    Arc::make_mut(&mut effects.snapshot).effects = vec![
        effect(EffectKind::Marker, vec3(-1.0, 0.0, -14.0), Colour([150, 60, 190]), 5000),
        effect(EffectKind::Blast, vec3(-1.0, 0.0, -34.0), Colour([140, 125, 105]), 19_600),
        effect(EffectKind::Downwash, vec3(26.0, 3.0, -50.0), Colour([165, 148, 120]), 5000),
    ];
    let mut news = yard(vec3(0.5, -0.3, 0.5));
    let snapshot = Arc::make_mut(&mut news.snapshot);
    let camera = Viewpoint { position: vec3(3.0, 1.6, -2.0), yaw_deg: 30.0, pitch_deg: 4.0 };
    snapshot.broadcast = Some(Broadcast { camera, horizontal_fov_deg: 60.0, shot: 0, channel: "News 7".into() });
    snapshot.headline = Some("Lamp left on".into());
    [("afternoon", yard(AFTERNOON)), ("dusk", yard(vec3(0.45, 0.05, -0.9))), ("effects", effects), ("night-news", news)]
}

fn load(path: &Path) -> Image {
    let file = std::io::Cursor::new(std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display())));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut image = Image::filled(reader.info().width, reader.info().height, [0; 4]);
    reader.next_frame(image.pixels.as_flattened_mut()).unwrap();
    image
}

/// The mean and the worst, over squares of pixels.
pub fn difference(a: &Image, b: &Image, side: u32) -> (f32, f32) {
    assert_eq!((a.width, a.height), (b.width, b.height));
    let squares = (0..a.height / side).flat_map(|y| (0..a.width / side).map(move |x| (x * side, y * side)));
    let differences: Vec<f32> = squares
        .map(|(left, top)| {
            let level =
                |image: &Image, i| Vec3::from_slice(&image.pixel(left + i % side, top + i / side).map(f32::from));
            let sum: Vec3 = (0..side * side).map(|i| level(a, i) - level(b, i)).sum();
            sum.abs().max_element() / (side * side) as f32
        })
        .collect();
    (differences.iter().sum::<f32>() / differences.len() as f32, differences.iter().copied().fold(0.0, f32::max))
}

#[test]
fn pictures_match_their_references() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures/references");
    for (name, frame) in scenes() {
        let image = OFFSCREEN.render(&frame, &[View::ahead(256, 144, 70.0)], true).unwrap();
        let path = folder.join(name).with_extension("png");
        if std::env::var_os("CYCLORAMA_RENEW_REFERENCES").is_some() {
            image.save_png(&path).unwrap();
        }
        let (mean, worst) = difference(&image, &load(&path), 4);
        if mean > MEAN_TOLERANCE || worst > WORST_TOLERANCE {
            let found = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("png");
            image.save_png(&found).unwrap();
            panic!("{} differs from its reference by {mean} on average and {worst} at worst", found.display());
        }
    }
}
