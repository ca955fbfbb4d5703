//! A mesh on its own, which is one output. The options say the rest.

use std::collections::BTreeSet;
use std::path::PathBuf;

use textfile::TextFile;
use venue::{Mesh, PictureKind};

use crate::draft::{Draft, Map, Output, SIGNAL_GAMMA, assumed_picture};
use crate::{Fault, Options, files};

pub(crate) enum Kind {
    Bourke { aspect: f32 },
    Pfm,
    Obj,
}

pub(crate) fn read(mut draft: Draft, mesh: Mesh, kind: Kind, options: &Options) -> Result<Draft, Fault> {
    let (usual_picture, usual_size) = match kind {
        Kind::Bourke { aspect } => (PictureKind::Fisheye, [(1080.0 * aspect).round() as u32, 1080]),
        Kind::Pfm | Kind::Obj => (PictureKind::Flat, [1920, 1080]),
    };
    let size @ [width, height] = options.size.unwrap_or(usual_size);
    if options.size.is_none() {
        draft.notes.push(format!("the output is taken to be {width}×{height}; --size changes that"));
    }
    if !matches!(kind, Kind::Pfm) {
        draft.notes.extend(options.without_effect(&["--picture", "--fov", "--azimuth", "--size", "--alpha", "--beta"]));
    }
    let aspect = f64::from(width) / f64::from(height);
    let aim = assumed_picture(options, usual_picture, aspect, [0.0, 0.0, 1.0, 1.0], &mut draft.notes)?;
    let map = |path: &PathBuf| {
        files::read(path)
            .and_then(|png| Map::new(png, SIGNAL_GAMMA))
            .map_err(|fault| fault.inside(&path.display().to_string()))
    };
    draft.outputs.push(Output {
        mesh: Some(mesh),
        alpha_map: options.alpha_map.as_ref().map(map).transpose()?,
        beta_map: options.beta_map.as_ref().map(map).transpose()?,
        ..Output::new("projector", size, aim)
    });
    Ok(draft)
}

pub(crate) fn unused_in_obj(file: &TextFile) -> Vec<String> {
    let (mut statements, mut depths) = (BTreeSet::new(), BTreeSet::new());
    for mut words in file.text.lines().map(str::split_whitespace) {
        match words.next() {
            Some("v") => depths.extend(words.nth(2).and_then(|z| z.parse::<f32>().ok()).map(|z| (z * 1e3) as i32)),
            Some("vt" | "f") | None => {}
            Some(word) if word.starts_with('#') => {}
            Some(word) => _ = statements.insert(format!("`{word:.20}`")),
        }
    }
    let named: Vec<_> = statements.into_iter().take(20).collect();
    let notes = [
        (!named.is_empty()).then(|| format!("OBJ statements not used: {}", named.join(", "))),
        (depths.len() > 1)
            .then(|| "an OBJ mesh is not flat; its z is not used, as it is read as a warp and not as a screen".into()),
    ];
    notes.into_iter().flatten().collect()
}
