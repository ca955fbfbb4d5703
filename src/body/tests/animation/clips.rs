//! Captured clips for the tests: the real ones, if `CYCLORAMA_CLIPS` names their folder, or else a made-up pair.

use std::f32::consts::TAU;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use cyclorama_body::Joint::*;
use cyclorama_body::{Rig, Strides};
use protocol::BodyState;

use crate::{Studio, least, most};

/// Two steps, in which the right foot is in mid-swing `late` of the way through.
fn made_up(late: f32, size: f32) -> String {
    let about_z = |angle: f32| [(angle / 2.0).cos(), 0.0, 0.0, (angle / 2.0).sin()];
    let frame = |index: u8| {
        let share = f32::from(index) / 32.0;
        let limbs = |angle: f32| {
            let knee = -0.1 - size.sqrt() * (0.5 + 0.5 * (angle + 0.4).cos()).powi(3);
            let (hip, shoulder) = (about_z(0.1 + 0.3 * size * angle.sin()), about_z(-0.4 * size * size * angle.sin()));
            [&hip[..], &[knee], &about_z(0.0), &shoulder, &[size * size - 0.7]].concat()
        };
        let angle = TAU * (share - late);
        let root = [0.03, 1.3 * size * share, 0.85 + 0.012 * (2.0 * angle).cos(), -0.015 * angle.cos()];
        [&root[..], &[about_z(0.0); 3].concat(), &limbs(angle), &limbs(angle + TAU / 2.0)].concat()
    };
    format!(r#"{{"Frames": {:?}}}"#, Vec::from_iter((0..=32).map(frame)))
}

pub fn with_strides(mut rig: Rig) -> Rig {
    static STRIDES: LazyLock<Arc<Strides>> = LazyLock::new(|| {
        let [walk, run] = std::env::var("CYCLORAMA_CLIPS").map_or([made_up(0.3, 1.0), made_up(0.8, 1.5)], |folder| {
            let path = |name| Path::new(&folder).join(format!("humanoid3d_{name}.txt"));
            ["walk", "run"].map(|name| std::fs::read_to_string(path(name)).unwrap())
        });
        Arc::new(Strides::read(&walk, &run).unwrap())
    });
    rig.strides = Some(STRIDES.clone());
    rig
}

/// How far the right hand is ahead of its shoulder, frame by frame.
fn swing_with(clip: &str) -> Vec<f32> {
    let mut rig = Rig::plain(1.8, 45.0);
    rig.strides = Some(Arc::new(Strides::read(clip, clip).unwrap()));
    let mut studio = Studio::of(rig, BodyState { speed: 1.4, ..BodyState::default() });
    studio.head_for(0.0, 1.4);
    studio.watch(1.5, |studio| {
        studio.head_for(0.0, 1.4);
        studio.at(UpperArmR).z - studio.at(HandR).z
    })
}

#[test]
fn a_clip_sets_the_swing_and_is_locked_to_the_feet_wherever_it_starts() {
    let [early, late, small] = [made_up(0.1, 1.0), made_up(0.7, 1.0), made_up(0.1, 0.6)].map(|clip| swing_with(&clip));
    assert!(most(early.iter().zip(&late).map(|(early, late)| (early - late).abs())) < 0.02);
    let range = |swing: &[f32]| most(swing.iter().copied()) - least(swing.iter().copied());
    assert!(range(&early) > 1.4 * range(&small), "{} and {}", range(&early), range(&small));
}

#[test]
fn a_bad_clip_is_refused_with_its_cause() {
    let cause = |run: &str| Strides::read(&made_up(0.0, 1.0), run).unwrap_err();
    assert!(cause("walk").starts_with("the captured run is unusable"));
    assert!(cause(r#"{"Frames": [[1]]}"#).contains("44 numbers"));
    assert!(cause(&made_up(0.0, 0.0)).contains("does not go forwards"));
}
