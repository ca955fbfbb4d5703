//! Draws contact sheets of .glb files, without building the whole program.

use std::path::Path;
use std::sync::Arc;

use cyclorama_render::{Character, Offscreen, Sheets, Sitter};
use stage::PersonLook;

const USAGE: &str = "usage: sheet FOLDER SHEET[,SHEET...] [--scale N] [--only LEXEME,...] [--bml BEHAVIOURS] [--seconds N] [--rifle yes] \
    [--clips FOLDER] FILE.glb...\nsheets: cast turnaround emotions speech gestures behaviour walk postures tending";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut option = |name: &str| {
        let at = arguments.iter().position(|it| it == name).filter(|at| at + 1 < arguments.len())?;
        arguments.drain(at..at + 2).nth(1)
    };
    let (scale, seconds) =
        (option("--scale").map_or(Ok(1.0), |it| it.parse())?, option("--seconds").map_or(Ok(3.2), |it| it.parse())?);
    let (only, bml) = (option("--only"), option("--bml").unwrap_or_default());
    let rifle = option("--rifle").is_some_and(|it| it == "yes");
    let clip = |folder: &str, name| std::fs::read_to_string(Path::new(folder).join(format!("humanoid3d_{name}.txt")));
    let strides = match option("--clips") {
        Some(folder) => Some(Arc::new(body::Strides::read(&clip(&folder, "walk")?, &clip(&folder, "run")?)?)),
        None => None,
    };
    let [folder, names, files @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    let mut sitters = Vec::new();
    for file in files {
        let character = Character::load(&std::fs::read(file)?, &PersonLook::default())
            .map_err(|cause| format!("{file} {cause}"))?;
        let character = character.with_strides(strides.clone());
        println!("{file}: {character:?}, {} face units", character.face_unit_count());
        let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into();
        let look = Some(PersonLook { rifle, ..PersonLook::default() });
        sitters.push(Sitter { name, character: Arc::new(character), look });
    }
    let (first, last) = sitters.first().zip(sitters.last()).ok_or(USAGE)?;
    let sheets = Sheets { camera: &Offscreen::new()?, scale };
    std::fs::create_dir_all(folder)?;
    for name in names.split(',') {
        let image = match (name, &only) {
            ("cast", _) => sheets.cast(&sitters),
            ("turnaround", _) => sheets.turnaround(&sitters),
            ("emotions", _) => sheets.emotions(&sitters),
            ("speech", _) => sheets.speech(first),
            ("gestures", Some(only)) => {
                sheets.gestures(first, &only.split(',').map(Into::into).collect::<Vec<_>>(), &[-15.0, -80.0])
            }
            ("gestures", None) => sheets.gestures(first, &cyclorama_render::lexemes(), &[-20.0]),
            ("behaviour", _) => sheets.behaviour(first, &bml, seconds),
            ("walk", _) => sheets.walk(first),
            ("postures", _) => sheets.postures(first),
            ("tending", _) => sheets.tending(first, last, None),
            _ => return Err(USAGE.into()),
        };
        image?.save_png(&Path::new(folder).join(format!("{name}.png")))?;
    }
    Ok(())
}
