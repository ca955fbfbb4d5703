//! A draft's parts, as a person would write them.

use glam::{DQuat, EulerRot};
use venue::edit::{Value, lines, number, numbers};
use venue::{Loudspeaker, Venue};

use super::Folder;
use crate::Fault;
use crate::draft::{Aim, Output};

type Keys = Vec<(&'static str, Value)>;

fn table(header: &str, keys: Keys) -> String {
    format!("\n{header}\n") + &keys.iter().map(|(key, value)| format!("{key} = {value}\n")).collect::<String>()
}

fn angle_keys(turn: DQuat) -> Keys {
    let angles: [f64; 3] = turn.to_euler(EulerRot::YXZ).into();
    let keys =
        ["azimuth-deg", "elevation-deg", "roll-deg"].into_iter().zip(angles.map(|angle| angle.to_degrees() as f32));
    keys.filter(|(_, angle)| !(-1e-4..1e-4).contains(angle)).map(|(key, angle)| (key, number(angle))).collect()
}

pub(super) fn outputs(
    outputs: Vec<Output>,
    corners: Option<Vec<[u32; 2]>>,
    kept: &Venue,
    folder: &mut Folder,
) -> String {
    let surfaces = kept.surfaces.iter().map(|surface| surface.name.clone());
    let mut taken: Vec<_> = kept.outputs().into_iter().map(|output| output.name).chain(surfaces).collect();
    let mut text = String::new();
    for Output { name: wanted, size, fullscreen, aim, mesh, alpha_map, beta_map } in outputs {
        let mut names = std::iter::once(wanted.clone()).chain((2..).map(|number| format!("{wanted}-{number}")));
        let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
        let [width, height] = size.map(|pixels| Value::from(i64::from(pixels)));
        let mut keys: Keys = vec![("name", name.as_str().into()), ("width", width), ("height", height)];
        keys.extend(fullscreen.then(|| ("fullscreen", true.into())));
        match aim {
            Aim::Picture { kind, turn, edges_deg } => {
                let edges = ["left-deg", "right-deg", "down-deg", "up-deg"]
                    .into_iter()
                    .zip(edges_deg.map(|angle| number(angle as f32)));
                let picture =
                    [("kind", Value::from(kind.to_string()))].into_iter().chain(edges).chain(angle_keys(turn));
                keys.push(("picture", picture.collect()));
            }
            Aim::Wall { middle, turn, size } => {
                let wall = vec![
                    ("name", name.as_str().into()),
                    ("width", number(size.x as f32)),
                    ("height", number(size.y as f32)),
                    ("position", numbers(&(kept.eye.position + middle.as_vec3()).to_array())),
                ];
                text += &table("[[wall]]", [wall, angle_keys(turn)].concat());
                keys.push(("fills", name.as_str().into()));
            }
        }
        keys.extend(mesh.map(|mesh| ("mesh", folder.add(&format!("{name}.obj"), mesh.to_obj().into()).into())));
        for (map, key, gamma_key) in [(alpha_map, "alpha-map", "alpha-gamma"), (beta_map, "beta-map", "beta-gamma")] {
            if let Some(map) = map {
                keys.extend([
                    (key, folder.add(&format!("{name}-{key}.png"), map.png).into()),
                    (gamma_key, number(map.gamma)),
                ]);
            }
        }
        text += &table("[[projector]]", keys);
        taken.push(name);
    }
    if let Some(corners) = corners {
        let corner = |corner: [u32; 2]| corner.into_iter().map(i64::from).collect();
        text += &table("[spanning]", vec![("corners", lines(corners.into_iter().map(corner)))]);
    }
    text
}

pub(super) fn loudspeakers(loudspeakers: &[(Loudspeaker, String)]) -> Result<Value, Fault> {
    let line = |(loudspeaker, label): &(Loudspeaker, String)| {
        let &Loudspeaker { azimuth_deg, elevation_deg, subwoofer, channel, distance_m, trim_db, .. } = loudspeaker;
        let keys = [
            ("channel", channel.map(|channel| Value::from(channel as i64 + 1))),
            ("subwoofer", subwoofer.then(|| true.into())),
            ("azimuth-deg", (!subwoofer).then(|| number(azimuth_deg))),
            ("elevation-deg", (elevation_deg != 0.0).then(|| number(elevation_deg))),
            ("distance", distance_m.map(number)),
            ("trim-db", (trim_db != 0.0).then(|| number(trim_db))),
        ];
        let entry: Value = keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
        if label.is_empty() { format!("    {entry},\n") } else { format!("    {entry}, # {label}\n") }
    };
    let mut list: Value = format!("[\n{}]", loudspeakers.iter().map(line).collect::<String>())
        .parse()
        .map_err(|cause| format!("{cause}"))?;
    list.decor_mut().clear();
    Ok(list)
}
