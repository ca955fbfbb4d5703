//! Draws one of everything under the Khronos validation layer, in a process of its own.

use std::process::Command;

use cyclorama_render::{Aid, Character, Extras, Quality};
use protocol::{Broadcast, Dressing, Pose};

use crate::canvases::{camera, depths, paint_with, stereo};
use crate::doll::Doll;
use crate::dressing::screen;
use crate::yard::{AFTERNOON, yard};
use crate::*;

const LAYER: &str = "VK_LAYER_KHRONOS_validation";

#[test]
fn vulkan_validation_is_clean() {
    if OFFSCREEN.painter().gpu.adapter.get_info().backend != wgpu::Backend::Vulkan {
        return eprintln!("skipped: the adapter is not driven through Vulkan");
    }
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["validation::everything_is_drawn", "--exact", "--ignored", "--nocapture"])
        .envs([("VK_INSTANCE_LAYERS", LAYER), ("VK_LOADER_DEBUG", "layer"), ("WGPU_VALIDATION", "0")])
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if !text.lines().any(|line| line.contains("Insert instance layer") && line.contains(LAYER)) {
        assert!(std::env::var_os("CI").is_none(), "the validation layer was not loaded:\n{text}");
        return eprintln!("skipped: the Debian package vulkan-validationlayers is not installed");
    }
    let errors: Vec<_> = text.lines().filter(|line| line.contains("Validation Error")).collect();
    assert!(errors.is_empty(), "{} errors, which start:\n{}", errors.len(), errors[..errors.len().min(6)].join("\n"));
    assert!(output.status.success() && text.contains("1 passed"), "{text}");
}

#[test]
#[ignore = "the test above runs it, under the layer"]
fn everything_is_drawn() {
    let mut frame = Frame { status: Some("Paused".into()), calm: 0.5, ..yard(AFTERNOON) };
    let character = Character::load(&Doll::plain().glb(), &PersonLook::default()).unwrap();
    frame.cast = Arc::new([("doll".into(), Arc::new(character))].into());
    let doll = BodyState { id: "doll".into(), position: Vec3::NEG_Z * 2.0, ..BodyState::default() };
    Arc::make_mut(&mut frame.snapshot).bodies.push(doll);
    Arc::make_mut(&mut frame.snapshot).dressing =
        Dressing { highlighted: vec!["doll".into()], screens: vec![screen(true, "Words")], darkness: 0.3 };
    let extras = Extras {
        screen_edges: None,
        words_in_world: Some((Pose { position: vec3(0.0, 1.0, -2.0), ..Pose::default() }, 1.0)),
        aids: vec![Aid::Ring { centre: Vec3::NEG_Z * 5.0, radius: 0.5, colour: RED }],
        ..Extras::default()
    };
    let mut painter = OFFSCREEN.painter();
    // Its calls can be checked even where the driver draws it wrongly.
    painter.multiview |= painter.gpu.is_software();
    assert!(depths(&mut painter, &frame, &stereo(), &extras).iter().all(|depth| (0.0..1.0).contains(depth)));
    painter.set_quality(Quality::Lowest);
    let filming = frame.snapshot.viewpoint;
    for broadcast in [None, Some(Broadcast { camera: filming, horizontal_fov_deg: 60.0, shot: 0, channel: "7".into() })]
    {
        Arc::make_mut(&mut frame.snapshot).broadcast = broadcast;
        let (_, tally) =
            paint_with(&mut painter, &frame, &[&[camera(-0.4, 0.0)], &[camera(0.0, 0.4)]], &Extras::default());
        assert!(tally.draw_calls > 10);
    }
}
