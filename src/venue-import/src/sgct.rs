//! The JSON of the Simple Graphics Cluster Toolkit. Each viewport becomes an output.

use glam::{DMat3, DQuat, DVec2, DVec3};
use venue::{Mesh, PictureKind};

use crate::draft::{Aim, Draft, Map, Output, SIGNAL_GAMMA, turn_of};
use crate::fields::Fields;
use crate::files::{self, Source};
use crate::pfm::Pfm;
use crate::{Fault, Options, PfmV, bare_mesh, bourke};

pub(crate) fn read(root: &Fields, source: &mut Source, options: &Options) -> Result<Draft, Fault> {
    let (nodes, mut draft, mut corners) = (root.list("nodes"), Draft::default(), Vec::new());
    if nodes.len() > 1 {
        draft.notes.push(format!("the windows of all {} nodes are drawn on this one machine", nodes.len()));
    }
    let windows: Vec<_> = nodes.iter().flat_map(|node| node.list("windows")).collect();
    for (number, window) in (1..).zip(&windows) {
        let name = window
            .get("name")
            .map(|name| name.text())
            .filter(|name| !name.is_empty())
            .unwrap_or(format!("window-{number}"));
        if let Some(stereo) = window.get("stereo").map(|mode| mode.text()).filter(|mode| mode != "none") {
            draft.notes.push(format!("stereo ({stereo}) is not supported: `{name}` shows one picture for both eyes"));
        }
        let (pixels, viewports) = (pair(&window.need("size")?)?, window.list("viewports"));
        if viewports.is_empty() {
            draft.notes.push(format!("`{name}` has no viewports, and is left out"));
        } else if viewports.len() > 1 && windows.len() > 1 {
            draft.notes.push(format!("each viewport of `{name}` gets a window of its own"));
        }
        for (number, viewport) in (1..).zip(&viewports) {
            draft.make_room()?;
            let share = viewport.get("size").map_or(Ok(DVec2::ONE), |size| pair(&size))?;
            let from = viewport.get("pos").map_or(Ok(DVec2::ZERO), |place| pair(&place))?;
            corners.push((DVec2::new(from.x, 1.0 - from.y - share.y) * pixels).round().as_uvec2().to_array());
            let name = if viewports.len() > 1 { format!("{name}-{number}") } else { name.clone() };
            let output = read_viewport(root, viewport, name, share * pixels, source, options, &mut draft.notes)?;
            draft.outputs.push(Output { fullscreen: window.flag("fullscreen")?.unwrap_or(false), ..output });
        }
    }
    if draft.outputs.is_empty() {
        return Err("it has no viewports".into());
    }
    let is_placed = corners.len() > 1 || corners[0] != [0, 0];
    if windows.len() == 1 && is_placed {
        draft.corners = Some(corners);
    } else if corners.iter().any(|corner| *corner != [0, 0]) {
        draft.notes.push("the places of viewports in their windows are not used".into());
    }
    Ok(draft)
}

fn pair(field: &Fields) -> Result<DVec2, Fault> {
    field.numbers(["x", "y"]).map(DVec2::from)
}

fn point(field: &Fields) -> Result<DVec3, Fault> {
    field.numbers(["x", "y", "z"]).map(DVec3::from)
}

fn read_viewport(
    root: &Fields,
    viewport: &Fields,
    name: String,
    pixels: DVec2,
    source: &mut Source,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Output, Fault> {
    let (projection, aspect) = (viewport.need("projection")?, pixels.x / pixels.y);
    let kind = projection.need("type")?.text();
    let aim = match kind.as_str() {
        "PlanarProjection" | "TextureMappedProjection" => frustum(&projection)?,
        "ProjectionPlane" => plane(&projection, eye_of(root, viewport)?)?,
        "FisheyeProjection" => {
            // A mesh is laid over the circle's own square.
            let is_padded = !viewport.has("mesh") && projection.flag("keepaspectratio")?.unwrap_or(true);
            let shape = if is_padded { DVec2::new(aspect, 1.0 / aspect).max(DVec2::ONE) } else { DVec2::ONE };
            let half_deg = shape * projection.number_or("fov", 180.0)? / 2.0;
            let turn = turn_of([0.0, 90.0 - projection.number_or("tilt", 0.0)?, 0.0]);
            Aim::Picture {
                kind: PictureKind::Fisheye,
                turn,
                edges_deg: [half_deg.x, half_deg.x, half_deg.y, half_deg.y],
            }
        }
        "EquirectangularProjection" => Aim::Picture {
            kind: PictureKind::Equirectangular,
            turn: DQuat::IDENTITY,
            edges_deg: [180.0, 180.0, 90.0, 90.0],
        },
        _ => {
            let hint = if kind == "CylindricalProjection" {
                "; describe the screen as a `[[cylinder]]` with its projectors"
            } else {
                ""
            };
            return Err(projection.fault(format!("is a {kind}, which is not supported{hint}")));
        }
    };
    if flat_aspect(&aim).is_some_and(|flat| (flat / aspect - 1.0).abs() > 0.02) && !viewport.has("mesh") {
        notes.push(format!("the view of `{name}` is not the shape of its pixels, so its picture is stretched"));
    }
    let mut output = Output::new(name, pixels.round().as_uvec2().to_array(), aim);
    if let Some(path) = viewport.get("mesh").map(|path| path.text()) {
        let ending = path.rsplit('.').next().unwrap_or_default().to_lowercase();
        output.mesh = Some(source.open(&path, |bytes| match ending.as_str() {
            "pfm" if kind == "TextureMappedProjection" => Pfm::parse(&bytes)?.mesh(options, PfmV::Up, notes),
            "pfm" => Pfm::parse(&bytes)?.left_eye_mesh(options, notes),
            "data" => Ok(bourke::read(&files::text(&bytes)?, Some(aspect as f32), notes)?.0),
            "obj" => {
                let file = files::text(&bytes)?;
                notes.extend(bare_mesh::unused_in_obj(&file));
                Mesh::from_obj(&file).map_err(|fault| fault.cause.into())
            }
            _ => Err(format!("`.{ending}` meshes are not supported; only `.data`, `.pfm` and `.obj`").into()),
        })?);
    }
    let mut read_map = |path: Fields| source.open(&path.text(), |png| Map::new(png, SIGNAL_GAMMA));
    output.alpha_map = viewport.get("blendmask").map(&mut read_map).transpose()?;
    output.beta_map = viewport.get("blacklevelmask").map(&mut read_map).transpose()?;
    Ok(output)
}

fn flat_aspect(aim: &Aim) -> Option<f64> {
    match aim {
        Aim::Wall { size, .. } => Some(size.x / size.y),
        Aim::Picture { kind, edges_deg, .. } => {
            let [left, right, down, up] = edges_deg.map(|angle| angle.to_radians().tan());
            (*kind == PictureKind::Flat).then(|| (left + right) / (down + up))
        }
    }
}

fn frustum(projection: &Fields) -> Result<Aim, Fault> {
    let fov = projection.need("fov")?;
    let edges_deg = match fov.has("hfov") {
        true => fov.numbers(["hfov", "hfov", "vfov", "vfov"])?.map(|angle| angle / 2.0),
        false => fov.numbers(["left", "right", "down", "up"])?,
    };
    let turn = match projection.get("orientation") {
        None => DQuat::IDENTITY,
        Some(turn) if turn.has("w") => DQuat::from_array(turn.numbers(["x", "y", "z", "w"])?).normalize(),
        Some(turn) => turn_of(turn.numbers(["yaw", "pitch", "roll"])?),
    };
    if !turn.is_finite() {
        return Err(projection.fault("has an orientation of no length"));
    }
    Ok(Aim::Picture { kind: PictureKind::Flat, turn, edges_deg })
}

fn eye_of(root: &Fields, viewport: &Fields) -> Result<DVec3, Fault> {
    let name_in = |fields: &Fields, key: &str| fields.get(key).map(|name| name.text()).unwrap_or_default();
    let (users, wanted) = (root.list("users"), name_in(viewport, "user"));
    match users.iter().find(|user| name_in(user, "name") == wanted) {
        None if !wanted.is_empty() => Err(viewport.fault(format!("names the user `{wanted}`, who is not listed"))),
        user => user.or(users.first()).and_then(|user| user.get("pos")).map_or(Ok(DVec3::ZERO), |place| point(&place)),
    }
}

fn plane(projection: &Fields, eye: DVec3) -> Result<Aim, Fault> {
    let corner = |key: &str| point(&projection.need(key)?);
    let (lower_left, upper_left, upper_right) = (corner("lowerleft")?, corner("upperleft")?, corner("upperright")?);
    let (across, upwards) = (upper_right - upper_left, upper_left - lower_left);
    let lean = across.normalize().dot(upwards.normalize());
    if lean.is_nan() || lean.abs() > 0.01 {
        return Err(projection.fault("has corners that do not make a rectangle"));
    }
    let (right, back) = (across.normalize(), across.cross(upwards).normalize());
    Ok(Aim::Wall {
        middle: lower_left.midpoint(upper_right) - eye,
        turn: DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)),
        size: DVec2::new(across.length(), upwards.length()),
    })
}
