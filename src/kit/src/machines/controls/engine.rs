//! What is tended on an engine: fuel, oil, air and earth.

use glam::{Vec3, vec3};
use stage::machine::Control;
use stage::model::{Model, Movement};

use super::{OUT, plate, plate_between, turning, working};
use crate::machines::bodywork::{BLACK, Bodywork, FRONT, OLIVE, RED, STEEL, hex_of};
use crate::machines::shapes::{bar, block, cushion, hoop, pipe, slab, spun};

use crate::shaping::Mesh;

const BRASS: u32 = 0xc2a052;
const COPPER: u32 = 0xc07a4a;
const YELLOW: u32 = 0xdcb020;

/// Its lever lies along the pipe when it is open.
pub fn valve(control: &Control) -> Model {
    let (mut body, mut lever) = (plate_between(&control.label, -0.2, 0.11), Bodywork::default());
    let case = [
        [0.0, 0.0],
        [0.02, 0.0],
        [0.02, 0.025],
        [0.028, 0.04],
        [0.028, 0.07],
        [0.02, 0.085],
        [0.02, 0.11],
        [0.0, 0.11],
    ];
    body.metal(
        BRASS,
        spun([-0.055, 0.0, -0.03], Vec3::X, &case).with(bar([0.0, 0.0, -0.03], [0.0, 0.0, -0.075], 0.009)),
    );
    lever.gloss(hex_of(control.paint, RED), cushion([-0.016, -0.018, -0.078], [0.016, 0.125, -0.066], 0.005));
    working(body, [(lever, turning(90.0))])
}

pub fn pump(control: &Control) -> Model {
    let (mut body, mut plunger) = (plate_between(&control.label, -0.2, 0.11), Bodywork::default());
    let barrel = [[0.0, -0.07], [0.03, -0.07], [0.036, -0.05], [0.036, 0.02], [0.022, 0.035], [0.0, 0.035]];
    body.metal(STEEL, spun([0.0, 0.0, -0.04], Vec3::Y, &barrel));
    plunger.metal(STEEL, bar([0.0, 0.0, -0.04], [0.0, 0.11, -0.04], 0.008));
    let knob = [[0.0, 0.1], [0.034, 0.102], [0.038, 0.118], [0.026, 0.132], [0.0, 0.136]];
    plunger.gloss(hex_of(control.paint, 0x2f62a8), spun([0.0, 0.0, -0.044], Vec3::Y, &knob));
    working(body, [(plunger, Movement::Slide { by: Vec3::Y * -0.06 })])
}

/// The setting draws it, and shows the oil on its blade.
pub fn dipstick(control: &Control) -> Model {
    let (mut body, mut stick) = (plate(&control.label), Bodywork::default());
    body.metal(STEEL, pipe(&[[0.0, -0.085, 0.0], [0.0, -0.085, -0.04], [0.0, 0.0, -0.04]], 0.013));
    let handle =
        hoop([0.0, 0.05, -0.04], Vec3::Z, 0.027, 0.008).with(bar([0.0, 0.0, -0.04], [0.0, 0.022, -0.04], 0.016));
    stick.gloss(hex_of(control.paint, YELLOW), handle);
    stick.metal(0xe0e0dc, slab([-0.006, -0.04, -0.042], [0.006, 0.0, -0.038]));
    stick.gloss(0x8a5410, slab([-0.006, -0.075, -0.042], [0.006, -0.04, -0.038]));
    working(body, [(stick, Movement::Slide { by: Vec3::Y * 0.075 })])
}

/// A filler cap, which the setting gives a quarter turn.
pub fn cap(control: &Control) -> Model {
    let (mut body, mut cap) = (plate(&control.label), Bodywork::default());
    body.metal(STEEL, bar([0.0; 3], [0.0, 0.0, -0.035], 0.04));
    let lid = spun([0.0, 0.0, -0.025], OUT, &[[0.0, 0.0], [0.054, 0.0], [0.054, 0.016], [0.046, 0.024], [0.0, 0.026]]);
    cap.gloss(hex_of(control.paint, 0x2f62a8), lid);
    cap.metal(STEEL, block([-0.07, -0.012, -0.068], [0.07, 0.012, -0.04]));
    working(body, [(cap, turning(90.0))])
}

/// The setting fills its bowl with sludge.
pub fn filter(control: &Control) -> Model {
    let (mut body, mut sludge) = (plate_between(&control.label, -0.2, 0.11), Bodywork::default());
    body.metal(STEEL, cushion([-0.052, 0.06, -0.1], [0.052, 0.095, 0.0], 0.008));
    body.gloss(hex_of(control.paint, 0xdedcd2), bar([0.0, -0.025, -0.052], [0.0, 0.06, -0.052], 0.045));
    body.gloss(
        0xd9b84a,
        spun([0.0, -0.09, -0.052], Vec3::Y, &[[0.0, 0.0], [0.028, 0.004], [0.038, 0.02], [0.038, 0.066]]),
    );
    sludge.gloss(
        0x24170d,
        spun([0.0, -0.022, -0.052], Vec3::Y, &[[0.0, 0.0], [0.03, 0.003], [0.04, 0.02], [0.04, 0.075]]),
    );
    working(body, [(sludge, Movement::Slide { by: Vec3::Y * -0.07 })])
}

pub fn louvres(control: &Control) -> Model {
    const SLATS: usize = 5;
    const HALF: f32 = 0.28;
    let (mut body, colour) = (plate_between(&control.label, -HALF - 0.1, -HALF - 0.035), hex_of(control.paint, OLIVE));
    body.inside(0x0d0d0c, slab([-HALF, -HALF, -0.004], [HALF, HALF, 0.0]));
    let post = block([HALF, -HALF - 0.025, -0.035], [HALF + 0.025, HALF + 0.025, 0.0]).paired();
    body.matte(colour, post.clone().turned(Vec3::Z, 90.0).scaled(vec3(0.99, 1.0, 0.95)).with(post));
    let pitch = 2.0 * HALF / SLATS as f32;
    let slats = (0..SLATS).map(|at| {
        let (mut slat, centre) = (Bodywork::default(), vec3(0.0, HALF - pitch * at as f32, -0.014));
        let blade = block([-HALF + 0.004, -pitch, -0.004], [HALF - 0.004, 0.0, 0.004]);
        let blade = blade.shaded(|at| Vec3::splat(0.7 - 0.3 * at.y / pitch));
        slat.matte(colour, blade.turned(Vec3::X, 9.0).at(centre));
        (slat, Movement::Hinge { centre, axis: Vec3::X, angle_deg: 62.0 })
    });
    working(body, slats)
}

/// Its origin is the foot of the rod. The setting lifts the strap's clamp from the ground onto it.
pub fn earth_rod(control: &Control) -> Model {
    const STUD: Vec3 = vec3(0.0, 0.3, 0.45);
    const CLAMPED: Vec3 = vec3(0.0, 0.35, 0.0);
    const DROPPED: Vec3 = vec3(-0.3, 0.035, 0.24);
    let (mut body, mut strap) = (Bodywork::default(), Bodywork::default());
    body.paint(cushion([-0.12, 0.27, STUD.z - 0.006], [0.12, 0.42, STUD.z], 0.0025));
    body.letter(FRONT, YELLOW, &control.label, [0.0, 0.39], [0.22, 0.036]);
    body.metal(BRASS, bar(STUD.into(), (STUD + OUT * 0.03).into(), 0.018));
    body.metal(
        COPPER,
        spun([0.0; 3], Vec3::Y, &[[0.013, 0.0], [0.013, 0.44], [0.022, 0.445], [0.022, 0.47], [0.0, 0.475]]),
    );
    let (from, to) = ((DROPPED - STUD).normalize(), (CLAMPED - STUD).normalize());
    let (axis, angle_deg) = (from.cross(to).normalize(), from.angle_between(to).to_degrees());
    let dropped = |mesh: Mesh| mesh.at(-STUD).turned(axis, -angle_deg).at(STUD);
    let lead = pipe(&[STUD.into(), [-0.03, 0.27, 0.33], [-0.05, 0.28, 0.14], [0.0, 0.35, 0.03]], 0.011);
    strap.gloss(hex_of(control.paint, 0x5f8f26), dropped(lead));
    strap.metal(BRASS, dropped(block([-0.028, -0.022, -0.028], [0.028, 0.022, 0.05]).at(CLAMPED)));
    strap.matte(BLACK, dropped(bar([-0.05, 0.0, 0.0], [0.05, 0.0, 0.0], 0.007).at(CLAMPED + Vec3::Z * 0.03)));
    working(body, [(strap, Movement::Hinge { centre: STUD, axis, angle_deg })])
}
