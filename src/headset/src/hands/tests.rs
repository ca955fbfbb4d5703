use glam::Quat;

use super::*;

const HAND: Pose = Pose { position: Vec3::new(0.2, 1.2, -0.3), turn: Quat::IDENTITY };
const RAY: Ray = Ray { from: HAND.position, along: Vec3::NEG_Z };

fn idle() -> Grip {
    Grip { aim: Some(HAND), ..Grip::default() }
}

fn stick(x: f32, y: f32) -> Grip {
    Grip { stick: Vec2::new(x, y), ..idle() }
}

/// Each grip lasts for so many tenths of a second. A wall stands 6 m ahead.
fn play(is_running: bool, grips: &[(Grip, usize)]) -> Vec<Command> {
    let mut hands = Hands::new(30.0);
    let moment = Moment { head: Pose::default(), elapsed_s: 0.1, is_running, can_reach: &|to| to.z > -6.0 };
    let frames = grips.iter().flat_map(|&(grip, tenths)| std::iter::repeat_n(grip, tenths));
    frames.flat_map(|grip| hands.update(grip, &moment).0).collect()
}

#[test]
fn a_stick_turns_once_for_each_push() {
    let commands = play(
        true,
        &[(stick(-1.0, 0.0), 9), (stick(-0.5, 0.0), 1), (stick(-1.0, 0.0), 1), (idle(), 1), (stick(0.9, 0.0), 1)],
    );
    assert_eq!(commands, [30.0, -30.0].map(|by_deg| Command::Control(Control::Turn { by_deg })));
}

#[test]
fn a_teleport_lands_where_a_throw_would_and_never_beyond_a_wall() {
    let commands = play(true, &[(stick(0.0, 1.0), 3), (stick(0.9, 0.4), 1), (idle(), 1)]);
    let [Command::Control(Control::Teleport { to })] = commands[..] else { panic!("{commands:?}") };
    // It falls 1.2 m in 0.495 s.
    assert!(to.abs_diff_eq(Vec3::new(0.2, 0.0, -4.65), 0.01), "{to}");
    let lifted = Grip { aim: Some(Pose { turn: Quat::from_rotation_x(0.7), ..HAND }), ..idle() };
    assert_eq!(play(true, &[(Grip { stick: Vec2::Y, ..lifted }, 3), (lifted, 1)]), []);
}

#[test]
fn without_a_stick_a_tap_turns_the_hand_s_way_and_a_hold_teleports() {
    let left = Grip { aim: Some(Pose { turn: Quat::from_rotation_y(0.5), ..HAND }), ..idle() };
    let commands =
        play(true, &[(Grip { travel: true, ..left }, 2), (left, 1), (Grip { travel: true, ..idle() }, 6), (idle(), 1)]);
    assert!(matches!(
        commands[..],
        [Command::Control(Control::Turn { by_deg: 30.0 }), Command::Control(Control::Teleport { .. })]
    ));
}

#[test]
fn the_trigger_points_and_twice_operates() {
    let (point, operate) = (Grip { point: true, ..idle() }, Grip { operate: true, ..idle() });
    let commands = play(
        true,
        &[(point, 20), (idle(), 9), (point, 1), (idle(), 1), (point, 1), (idle(), 9), (operate, 1), (idle(), 1)],
    );
    let (pointed, operated) = (Control::Point { ray: RAY }, Control::Operate { ray: RAY });
    assert_eq!(commands, [pointed, pointed, operated, operated].map(Command::Control));
}

#[test]
fn only_a_long_squeeze_starts_the_exercise() {
    let point = Grip { point: true, ..idle() };
    assert_eq!(play(false, &[(point, 5), (idle(), 1)]), []);
    assert_eq!(play(false, &[(point, 40), (idle(), 1)]), [Command::Start]);
}

#[test]
fn letting_go_closes_the_microphone_and_does_not_teleport() {
    let mut hands = Hands::new(30.0);
    let moment = Moment { head: Pose::default(), elapsed_s: 0.1, is_running: true, can_reach: &|_| true };
    let keys = |down| [Command::Talk { down }, Command::Control(Control::Radio { down })];
    let (commands, aids) = hands.update(Grip { talk: true, radio: true, ..stick(0.0, 1.0) }, &moment);
    assert!(commands == keys(true) && matches!(aids.last(), Some(Aid::Ring { .. })));
    assert_eq!(hands.let_go(), keys(false));
    assert_eq!(hands.update(idle(), &moment).0, []);
}
