//! Plain things that people hold.

use glam::{Affine3A, Quat, Vec3, vec3};
use protocol::Colour;

use crate::measures::Measures;
use crate::motion::{mirrored, mirrored_turn};
use crate::situation::Task;
use crate::{Form, Joint, Pose, Solid};

const BLACK: Colour = Colour([0x1e, 0x20, 0x1e]);
const FOAM: Colour = Colour([0x38, 0x3a, 0x40]);

pub(crate) fn held(task: Task, measures: &Measures, pose: &Pose) -> Vec<Solid> {
    // `along` is from the middle of the grip towards the thumb, and `tilt` leans that way towards the fingers.
    let in_hand = |side: usize, form: Form, tilt: f32, along: f32, size: Vec3, colour: Colour| {
        let joint = Joint::HandL.on(side);
        let frame = pose.rotation(joint) * mirrored_turn(side, measures.hands[side].from_rest.inverse());
        let grip = pose.position(joint) + frame * mirrored(side, vec3(-0.035, 0.0, -0.095)) * measures.arm_scale;
        let turn = frame * Quat::from_rotation_x(-tilt);
        let world_from_form = Affine3A::from_scale_rotation_translation(size, turn, grip + turn * Vec3::Y * along);
        Solid { form, world_from_form, colour }
    };
    match task {
        Task::Radioing => vec![in_hand(0, Form::Box, 0.7, 0.0, vec3(0.032, 0.18, 0.042), BLACK)],
        Task::Interviewing => vec![
            in_hand(1, Form::Tube { taper: 1.25 }, 0.4, 0.02, vec3(0.026, 0.18, 0.026), BLACK),
            in_hand(1, Form::Ball, 0.4, 0.135, vec3(0.058, 0.07, 0.058), FOAM),
        ],
        _ => Vec::new(),
    }
}
