use std::time::Duration;

use protocol::{Viewpoint, yaw_of_direction};
use textfile::TextFile;

use super::*;

const DESKTOP: &str = include_str!("../../../../venue-config/desktop.toml");
const THEATRE: &str = include_str!("../../../../venue-config/theatre.toml");
const HEADSET: &str = include_str!("../../../../venue-config/headset.toml");

struct Trainee {
    input: Input,
    now: Instant,
}

impl Trainee {
    fn at(venue: &str, change: impl FnOnce(&mut Controls)) -> Self {
        let mut venue = Venue::parse(&TextFile::new("venue.toml", venue)).unwrap();
        venue.controls = Controls::default();
        change(&mut venue.controls);
        Self { input: Input { phase: Phase::Running, ..Input::new(&venue) }, now: Instant::now() }
    }

    /// `+key` presses, `-key` releases, `key` does both, and a number waits for so many tenths of a second.
    fn does(&mut self, steps: &str) -> Vec<Action> {
        let (shown, mut actions) = (Some(Viewpoint { yaw_deg: 170.0, ..Viewpoint::default() }), Vec::new());
        for step in steps.split(' ') {
            match (step.parse(), step.split_at(1)) {
                (Ok(tenths), _) => (0..tenths).for_each(|_: u32| {
                    self.now += Duration::from_millis(100);
                    actions.extend(self.input.tick(shown, self.now));
                }),
                (_, (sign @ ("+" | "-"), key)) => self.input.key(key, sign == "+", self.now),
                _ => [true, false].into_iter().for_each(|down| self.input.key(step, down, self.now)),
            }
            actions.extend(self.input.tick(shown, self.now));
        }
        actions
    }
}

fn talk(down: bool) -> Action {
    Action::Command(Command::Talk { down })
}

fn control(control: Control) -> Action {
    Action::Command(Command::Control(control))
}

fn walk(forward: f32, right: f32) -> Action {
    control(Control::Walk { forward, right })
}

const PANIC: Action = Action::Command(Command::Panic);

#[test]
fn losing_the_focus_lets_go_of_keys_once_but_not_of_the_gamepad() {
    let mut trainee = Trainee::at(DESKTOP, |_| ());
    assert_eq!(trainee.does("+space +w +d"), [talk(true), walk(1.0, 0.0), walk(0.75, 0.75)]);
    trainee.input.gamepad_button("right-trigger", true, trainee.now);
    trainee.input.let_go(Device::Keyboard);
    assert_eq!(trainee.does("1 -space"), [walk(0.0, 0.0)]);
    trainee.input.let_go(Device::Gamepad);
    assert_eq!(trainee.does("1"), [talk(false)]);
}

#[test]
fn turns_add_up_before_frames_show_them_and_later_start_from_the_frame() {
    let mut trainee = Trainee::at(DESKTOP, |_| ());
    let turned = |yaw_deg, pitch_deg| Action::Head { yaw_deg, pitch_deg };
    assert_eq!(trainee.does("+left 2 -left 50"), [turned(172.0, 0.0), turned(179.5, 0.0), turned(-173.0, 0.0)]);
    trainee.input.drag(Vec2::new(-10.0, 500.0));
    assert_eq!(trainee.does("1 home"), [turned(160.0, 80.0), turned(160.0, 0.0)]);
}

#[test]
fn a_room_turns_by_jumps_and_a_mirror_window_moves_nobody() {
    assert_eq!(Trainee::at(THEATRE, |_| ()).does("+right 9 -right up"), [control(Control::Turn { by_deg: -20.0 })]);
    let in_the_mirror = Trainee::at(HEADSET, |_| ()).does("w left f home escape");
    assert_eq!(in_the_mirror, [Action::ForHeadset(Deed::Recentre), PANIC]);
}

#[test]
fn a_clicker_s_escape_never_stops_the_room_and_a_second_one_always_does() {
    assert_eq!(Trainee::at(THEATRE, |_| ()).does("escape"), [PANIC]);
    for in_use in [false, true] {
        let mut trainee = Trainee::at(THEATRE, |controls| controls.clicker_in_use = in_use);
        assert_eq!(trainee.does("f5 escape f5 1 escape 50 f5 90 escape f5"), []);
        assert_eq!(trainee.does("escape 3 escape"), [PANIC]);
    }
    let mut trainee = Trainee::at(THEATRE, |controls| controls.clicker_in_use = true);
    assert_eq!(trainee.does("escape f5 escape 50"), []);
    assert_eq!(trainee.does("escape 3 escape 3 escape"), [PANIC, PANIC]);
}

#[test]
fn a_clicker_talks_while_held_or_between_taps_and_never_for_ever() {
    let mut trainee = Trainee::at(THEATRE, |_| ());
    assert_eq!(trainee.does("+page-down 9 -page-down"), [talk(true), talk(false)]);
    assert_eq!(trainee.does("page-down 50"), [talk(true)]);
    assert!(trainee.input.hint(trainee.now).unwrap().contains("Press again"));
    assert!(matches!(trainee.does("period")[..], [Action::Command(Command::Control(Control::Point { .. }))]));
    assert_eq!(trainee.does("page-down 50"), [talk(false)]);
    assert_eq!(trainee.does("page-up 250"), [true, false].map(|down| control(Control::Radio { down })));
}

#[test]
fn a_shifted_clicker_turns_and_steps_until_it_is_left_alone() {
    let mut trainee = Trainee::at(THEATRE, |_| ());
    assert_eq!(trainee.does("f5 page-up b 6"), [control(Control::Turn { by_deg: 20.0 }), walk(1.0, 0.0)]);
    assert_eq!(trainee.input.hint(trainee.now).unwrap(), "Walk: Blank. Turn: Previous, Next.");
    assert_eq!(trainee.does("60 page-down"), [walk(0.0, 0.0), talk(true)]);
}

#[test]
fn a_gamepad_steers_a_dot_that_stays_on_the_screen_and_points_there() {
    let mut trainee = Trainee::at(THEATRE, |_| ());
    let dots = |trainee: &Trainee| trainee.input.extras(Pose::default(), trainee.now).aids.len();
    trainee.input.sticks = [Vec2::splat(0.05), Vec2::X];
    assert_eq!((trainee.does("30"), dots(&trainee)), (vec![], 1));
    trainee.input.sticks[1] = Vec2::ZERO;
    ["south", "start"].into_iter().for_each(|button| trainee.input.gamepad_button(button, true, trainee.now));
    let actions = trainee.does("50");
    let [Action::Command(Command::Control(Control::Point { ray })), Action::GoOn] = actions[..] else { panic!() };
    assert!((yaw_of_direction(ray.along) + 74.0).abs() < 0.5 && dots(&trainee) == 0, "{ray:?}");
}

#[test]
fn help_follows_the_bindings_and_shows_by_itself_only_before_the_start() {
    let mut trainee = Trainee::at(DESKTOP, |controls| _ = controls.keys.insert("t".into(), Deed::Talk));
    let help = |trainee: &Trainee| trainee.input.extras(Pose::default(), trainee.now).help;
    assert_eq!(help(&trainee), None);
    trainee.input.phase = Phase::Ready;
    assert!(["Space, T\tTalk\n", "W, A, S, D\tWalk\n"].iter().all(|line| help(&trainee).unwrap().contains(line)));
    trainee.does("h");
    assert_eq!(help(&trainee), None);
}
