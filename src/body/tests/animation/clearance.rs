use cyclorama_body::Joint::*;
use cyclorama_body::{Animator, Joint, Lexicon, Rig, still};
use glam::{Vec3, vec3};

/// Half the width and depth of a padded trunk, and the radius of a helmet.
const TRUNK: [f32; 2] = [0.2, 0.19];
const HELMET: f32 = 0.14;

fn helmet_s_centre(rig: &Rig) -> Vec3 {
    rig.at(Head) + Vec3::Y * 0.05
}

fn bulky() -> Rig {
    let mut rig = Rig::plain(1.8, 45.0);
    let centre = helmet_s_centre(&rig);
    let places = (0..40_u8).flat_map(|row| (0..63_u8).map(move |column| [row, column].map(f32::from)));
    rig.measure(places.flat_map(|[row, column]| {
        let ((sin, cos), (wide, high)) = ((0.1 * column).sin_cos(), (0.08 * row).sin_cos());
        let trunk = vec3(TRUNK[0] * sin, 0.85 + 0.015 * row, TRUNK[1] * cos);
        [(trunk, Spine3), (centre + vec3(wide * sin, high, wide * cos) * HELMET, Head)]
    }));
    rig
}

#[test]
fn at_every_stroke_forearms_and_hands_are_outside_the_vest_and_the_helmet() {
    let (rig, lexicon, who) = (bulky(), Lexicon::built_in(), "actor".into());
    for (lexeme, mode) in lexicon.lexemes().flat_map(|it| lexicon.modes(it).iter().map(move |mode| (it, *mode))) {
        let snapshot = still::gesture(&who, vec3(0.0, 1.7, -3.0), lexeme, Some(mode), 0.5);
        let pose =
            Animator::new(who.clone(), rig.clone()).pose(&Default::default(), &snapshot, &Default::default()).clone();
        let forearms =
            [(LowerArmL, HandL), (LowerArmR, HandR)].map(|(a, b)| pose.position(a).midpoint(pose.position(b)));
        let joints = [HandL, HandR, Middle1L, Middle1R, Index3L, Index3R, Middle3L, Middle3R];
        for point in joints.map(|joint| pose.position(joint)).into_iter().chain(forearms) {
            let at_rest = |joint: Joint| pose.skin_matrix(&rig, joint).inverse().transform_point3(point);
            let on_chest = at_rest(Spine3);
            let is_inside = (on_chest.x / TRUNK[0]).hypot(on_chest.z / TRUNK[1]) < 0.95;
            assert!(!(is_inside && (1.05..1.35).contains(&on_chest.y)), "{lexeme} {mode:?} at {on_chest}");
            assert!(at_rest(Head).distance(helmet_s_centre(&rig)) > HELMET - 0.01, "{lexeme} {mode:?}");
        }
    }
}

#[test]
fn someone_lying_rests_on_what_is_slung_on_their_back() {
    let (mut rig, slung) = (Rig::plain(1.8, 45.0), [vec3(0.05, 1.25, 0.14), vec3(-0.2, 1.7, 0.24)]);
    rig.measure(slung.map(|point| (point, Spine3)));
    let mut snapshot = still::standing(&"actor".into(), Vec3::Y * 2.0);
    snapshot.bodies[0].posture = protocol::Posture::Lying;
    let pose =
        Animator::new("actor".into(), rig.clone()).pose(&Default::default(), &snapshot, &Default::default()).clone();
    let heights = slung.map(|point| pose.skin_matrix(&rig, Spine3).transform_point3(point).y);
    assert!(heights.iter().all(|height| height.abs() < 0.035), "{heights:?}");
}
