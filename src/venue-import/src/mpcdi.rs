//! VESA's MPCDI, in its 2D and 3D profiles.

use textfile::TextFile;
use venue::PictureKind;

use crate::draft::{Aim, Draft, Map, Output, assumed_picture, turn_of};
use crate::fields::Fields;
use crate::files::{self, Source};
use crate::pfm::Pfm;
use crate::{Fault, Options, PfmV, documents};

pub(crate) fn read_zip(bytes: Vec<u8>, options: &Options) -> Result<Draft, Fault> {
    let mut zip = Source::zip(bytes)?;
    let file = zip.open("mpcdi.xml", |bytes| files::text(&bytes))?;
    let mut draft = read(&file, &mut zip, options)
        .map_err(|fault| if fault.1.is_some() { fault.inside("mpcdi.xml") } else { fault })?;
    draft.notes.extend(zip.unused());
    Ok(draft)
}

pub(crate) fn read(file: &TextFile, source: &mut Source, options: &Options) -> Result<Draft, Fault> {
    let (name, document) = documents::xml(file)?;
    if name.eq_ignore_ascii_case("cluster") {
        return Err("SGCT's older XML is not supported; save it as JSON".into());
    } else if !name.eq_ignore_ascii_case("mpcdi") {
        return Err(format!("this XML is `{name}`, not `MPCDI`").into());
    }
    let (root, mut draft) = (Fields::new(&document), Draft::default());
    let is_2d = match root.need("profile")?.text().to_lowercase().as_str() {
        "2d" => true,
        "3d" => false,
        "a3" => return Err("MPCDI's advanced 3D profile (a3) is not supported; export the 3D profile".into()),
        "sl" => return Err("MPCDI's shader lamp profile (sl) is not supported; export the 3D profile".into()),
        other => return Err(format!("MPCDI has no profile `{other}`").into()),
    };
    let filesets = root.get("files").map(|files| files.list("fileset")).unwrap_or_default();
    let buffers = root.need("display")?.list("buffer");
    if is_2d && buffers.len() > 1 {
        draft.notes.push("each buffer is given the same picture".into());
    }
    for (buffer, region) in
        buffers.iter().flat_map(|buffer| buffer.list("region").into_iter().map(move |region| (buffer, region)))
    {
        draft.make_room()?;
        let (name, size) = (region.need("id")?.text(), region.numbers(["xResolution", "yResolution"])?);
        let aim = if is_2d {
            part_of_buffer(buffer, &region, size, options, &mut draft.notes)?
        } else {
            frustum(&region, &mut draft.notes)?
        };
        let mut output = Output::new(name, size.map(|pixels| pixels as u32), aim);
        let is_its = |fileset: &&Fields| fileset.get("region").is_some_and(|id| id.text() == output.name);
        if let Some(fileset) = filesets.iter().find(is_its) {
            read_files(fileset, &mut output, source, options, &mut draft.notes)?;
        }
        draft.outputs.push(output);
    }
    if draft.outputs.is_empty() {
        return Err("it has no `region`".into());
    }
    if draft.outputs.len() > 1 && draft.outputs.iter().any(|output| output.alpha_map.is_none()) {
        draft.notes.push("a region with no alpha map is not blended with its neighbours".into());
    }
    draft.notes.extend(root.unused());
    draft.notes.extend(options.without_effect(if is_2d {
        &["--pfm", "--picture", "--fov", "--azimuth"]
    } else {
        &["--pfm"]
    }));
    Ok(draft)
}

fn frustum(region: &Fields, notes: &mut Vec<String>) -> Result<Aim, Fault> {
    let frustum = region.need("frustum")?;
    let [left, right, down, up] = frustum.numbers(["leftAngle", "rightAngle", "downAngle", "upAngle"])?;
    if left >= right || down >= up {
        return Err(frustum.fault("is empty; its left and down angles are signed, and usually negative"));
    }
    if region.has("coordinateFrame") {
        notes.push("every region is seen from the venue's eye point, wherever its `coordinateFrame` puts it".into());
    }
    let turn = turn_of(frustum.numbers(["yaw", "pitch", "roll"])?);
    Ok(Aim::Picture { kind: PictureKind::Flat, turn, edges_deg: [-left, right, -down, up] })
}

/// A warp's values run from 0 to 1 across its region, which is counted from the buffer's top left.
fn part_of_buffer(
    buffer: &Fields,
    region: &Fields,
    size: [f64; 2],
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Aim, Fault> {
    let [x, y, width, height] = region.numbers(["x", "y", "xSize", "ySize"])?;
    if width <= 0.0 || height <= 0.0 {
        return Err(region.fault("has no area"));
    }
    let aspect =
        buffer.number_or("xResolution", size[0] / width)? / buffer.number_or("yResolution", size[1] / height)?;
    assumed_picture(options, PictureKind::Flat, aspect, [x, y, x + width, y + height], notes)
}

fn read_files(
    fileset: &Fields,
    output: &mut Output,
    source: &mut Source,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<(), Fault> {
    if let Some(warp) = fileset.get("geometryWarpFile") {
        let mesh =
            source.open(&warp.need("path")?.text(), |bytes| Pfm::parse(&bytes)?.mesh(options, PfmV::Down, notes))?;
        output.mesh = Some(mesh);
    }
    let mut read_map = |map: Fields| {
        let gamma = map.number_or("gammaEmbedded", 1.0)? as f32;
        source.open(&map.need("path")?.text(), |png| Map::new(png, gamma))
    };
    output.alpha_map = fileset.get("alphaMap").map(&mut read_map).transpose()?;
    output.beta_map = fileset.get("betaMap").map(&mut read_map).transpose()?;
    Ok(())
}
