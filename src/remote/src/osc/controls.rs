//! The addresses by which any OSC device can be the trainee's gamepad or head tracker.

use glam::{Quat, Vec3};
use protocol::{Control, Pose, Ray, Viewpoint};

/// Aiming is from here, in the room.
const EYES: Vec3 = Vec3::new(0.0, 1.65, 0.0);

pub const VERBS: [&str; 6] = ["radio", "walk", "turn", "point", "operate", "head"];

/// Nothing if the verb is not one of these. `numbers` is None if some argument is no finite number.
pub fn control_of(verb: &str, numbers: Option<&[f32]>) -> Option<Result<Control, &'static str>> {
    let turn = |yaw_deg, pitch_deg| Viewpoint { position: EYES, yaw_deg, pitch_deg }.pose().turn;
    let ray = |azimuth_deg, elevation_deg| Ray { from: EYES, along: turn(azimuth_deg, elevation_deg) * Vec3::NEG_Z };
    let head = |position: Vec3, turn: Quat| Ok(Control::Track { head: Some(Pose { position, turn }) });
    Some(match (verb, numbers) {
        ("radio", Some(&[down])) => Ok(Control::Radio { down: down != 0.0 }),
        ("radio", _) => Err("it takes 1 on press and 0 on release"),
        ("walk", Some(&[forward, right])) => Ok(Control::Walk { forward, right }),
        ("walk", _) => Err("it takes two numbers from −1 to 1: forwards, and to the right"),
        ("turn", Some(&[by_deg])) => Ok(Control::Turn { by_deg }),
        ("turn", _) => Err("it takes degrees to the left"),
        ("point", Some(&[azimuth, elevation])) => Ok(Control::Point { ray: ray(azimuth, elevation) }),
        ("operate", Some(&[azimuth, elevation])) => Ok(Control::Operate { ray: ray(azimuth, elevation) }),
        ("point" | "operate", _) => Err("it takes an azimuth and an elevation, in degrees"),
        ("head", Some(&[])) => Ok(Control::Track { head: None }),
        ("head", Some(&[x, y, z, yaw, pitch])) => head(Vec3::new(x, y, z), turn(yaw, pitch)),
        ("head", Some(&[x, y, z, i, j, k, w])) => head(Vec3::new(x, y, z), Quat::from_xyzw(i, j, k, w)),
        ("head", _) => Err("it takes x, y and z in metres, and then yaw and pitch in degrees, or a quaternion"),
        _ => return None,
    })
}
