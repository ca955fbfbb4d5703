//! What goes on for as long as a key or a stick is held.

use std::time::Instant;

use glam::Vec2;
use protocol::{Command, Control, Viewpoint};
use venue::Deed;

use super::{Input, Place};
use crate::Action;

const TURN_DEG_PER_S: f32 = 75.0;
const AIM_DEG_PER_S: f32 = 60.0;
/// A worn stick does not come back to the very middle.
const DEAD_ZONE: f32 = 0.15;
/// A pace is rounded to this many steps, so that a trembling thumb does not fill the recording.
const PACES: f32 = 8.0;

#[derive(Default)]
pub(super) struct Reported {
    talk: bool,
    radio: bool,
    walk: Vec2,
    last_tick: Option<Instant>,
}

/// To the left, and up.
pub(super) fn turn_of(deed: Deed) -> Vec2 {
    match deed {
        Deed::TurnLeft => Vec2::X,
        Deed::TurnRight => Vec2::NEG_X,
        Deed::LookUp => Vec2::Y,
        Deed::LookDown => Vec2::NEG_Y,
        _ => Vec2::ZERO,
    }
}

/// To the right, and forward.
fn walk_of(deed: Deed) -> Vec2 {
    match deed {
        Deed::Right => Vec2::X,
        Deed::Left => Vec2::NEG_X,
        Deed::Forward => Vec2::Y,
        Deed::Back => Vec2::NEG_Y,
        _ => Vec2::ZERO,
    }
}

fn pushed(stick: Vec2) -> Vec2 {
    if stick.length() > DEAD_ZONE { stick.clamp_length_max(1.0) } else { Vec2::ZERO }
}

impl Input {
    /// Gives all that has been asked for since the last call.
    pub fn tick(&mut self, shown: Option<Viewpoint>, now: Instant) -> Vec<Action> {
        let elapsed_s = self.reported.last_tick.replace(now).map_or(0.0, |last| (now - last).as_secs_f32().min(0.25));
        // Squared, for fine aim near the middle.
        let stick = pushed(self.sticks[1]) * pushed(self.sticks[1]).length() * Vec2::new(-1.0, 1.0);
        let keys: Vec2 = self.held.values().map(|&deed| turn_of(deed)).sum();
        self.drag((keys + stick) * TURN_DEG_PER_S * elapsed_s);
        if stick != Vec2::ZERO && self.place != Place::Mirror {
            self.aim.show(now);
        }
        if let Some(screen) = self.screen.filter(|_| self.place == Place::Room && stick != Vec2::ZERO) {
            self.aim.steer(stick * AIM_DEG_PER_S * elapsed_s, &screen);
        }
        self.actions.extend(self.looking.report(shown, now));
        self.report_held(now);
        std::mem::take(&mut self.actions)
    }

    pub(super) fn report_held(&mut self, now: Instant) {
        let held: Vec<Deed> = self.held.values().copied().chain(self.clicker.held(now)).collect();
        let (talk, radio) = (held.contains(&Deed::Talk), held.contains(&Deed::Radio));
        let walk = held.iter().map(|&deed| walk_of(deed)).sum::<Vec2>() + pushed(self.sticks[0]);
        let walk =
            if self.place == Place::Mirror { Vec2::ZERO } else { (walk.clamp_length_max(1.0) * PACES).round() / PACES };
        let reported = &mut self.reported;
        let changes = [
            (reported.talk != talk).then_some(Command::Talk { down: talk }),
            (reported.radio != radio).then_some(Command::Control(Control::Radio { down: radio })),
            (reported.walk != walk).then_some(Command::Control(Control::Walk { forward: walk.y, right: walk.x })),
        ];
        (reported.talk, reported.radio, reported.walk) = (talk, radio, walk);
        self.actions.extend(changes.into_iter().flatten().map(Action::Command));
    }
}
