//! From what the hands hold to commands, and to the marks that help them aim. All is in the room's frame.

use glam::{Vec2, Vec3};
use protocol::{Colour, Command, Control, Pose, Ray};
use render::Aid;

use crate::arc::Arc;

const STICK_PUSHED: f32 = 0.7;
const STICK_RELEASED: f32 = 0.3;
/// The travel button turns if it is let go sooner, and otherwise teleports.
const TAP_S: f32 = 0.3;
/// Pointing again within this time operates.
const TWICE_S: f32 = 0.5;
/// Long enough that nobody undoes a pause by accident.
const START_HOLD_S: f32 = 1.0;
const BEAM_M: f32 = 10.0;
const POINTING: Colour = Colour([255, 225, 120]);
const OPERATING: Colour = Colour([130, 240, 140]);

/// What is held at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grip {
    pub talk: bool,
    pub radio: bool,
    pub point: bool,
    pub operate: bool,
    pub travel: bool,
    pub recentre: bool,
    pub stick: Vec2,
    pub aim: Option<Pose>,
}

pub(crate) struct Moment<'a> {
    pub head: Pose,
    pub elapsed_s: f32,
    pub is_running: bool,
    /// Whether nothing stands between the trainee and a point on the floor.
    pub can_reach: &'a dyn Fn(Vec3) -> bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stick {
    #[default]
    Centred,
    Aiming,
    /// It must come back to the middle before it does anything more.
    Spent,
}

#[derive(Default)]
pub(crate) struct Hands {
    turn_deg: f32,
    last: Grip,
    stick: Stick,
    travel_held_s: f32,
    /// Counts up while the trigger is held to start. That squeeze points at nothing.
    start_held_s: Option<f32>,
    since_pointed_s: Option<f32>,
}

impl Hands {
    pub fn new(turn_deg: f32) -> Self {
        Self { turn_deg, ..Self::default() }
    }

    /// Lets go of the microphone and the radio, and abandons whatever was being aimed.
    pub fn let_go(&mut self) -> Vec<Command> {
        let commands = self.keys(&Grip::default());
        *self = Self::new(self.turn_deg);
        commands
    }

    pub fn update(&mut self, grip: Grip, moment: &Moment) -> (Vec<Command>, Vec<Aid>) {
        let (mut commands, mut aids) = (self.keys(&grip), Vec::new());
        commands.extend(self.point(&grip, moment));
        commands.extend(self.travel(&grip, moment).map(Command::Control));
        if let Some(hand) = grip.aim {
            let colour = if grip.operate { OPERATING } else { POINTING };
            aids.push(Aid::Dot { centre: hand.position, radius: 0.012, colour });
            if self.stick == Stick::Aiming || self.travel_held_s > TAP_S {
                let arc = Arc::thrown_by(&hand);
                aids.extend(arc.aids((moment.can_reach)(arc.landing())));
            } else if grip.point || grip.operate {
                aids.push(Aid::Beam { from: hand.position, to: hand.position + hand.forward() * BEAM_M, colour });
            }
        }
        self.last = grip;
        (commands, aids)
    }

    fn keys(&self, grip: &Grip) -> Vec<Command> {
        let talk = (grip.talk != self.last.talk).then_some(Command::Talk { down: grip.talk });
        let radio = (grip.radio != self.last.radio).then_some(Command::Control(Control::Radio { down: grip.radio }));
        talk.into_iter().chain(radio).collect()
    }

    /// The beam shows while the trigger is held, and letting go acts, so that there is time to aim.
    fn point(&mut self, grip: &Grip, moment: &Moment) -> Option<Command> {
        self.since_pointed_s = self.since_pointed_s.map(|since| since + moment.elapsed_s).filter(|&s| s < TWICE_S);
        if grip.point && !self.last.point && !moment.is_running {
            self.start_held_s = Some(0.0);
            return None;
        }
        if let Some(before_s) = self.start_held_s {
            let held_s = before_s + moment.elapsed_s;
            self.start_held_s = grip.point.then_some(held_s);
            return (grip.point && before_s < START_HOLD_S && held_s >= START_HOLD_S).then_some(Command::Start);
        }
        let ray = grip.aim.map(|hand| Ray { from: hand.position, along: hand.forward() })?;
        let (pointed, operated) = (self.last.point && !grip.point, self.last.operate && !grip.operate);
        if operated || (pointed && self.since_pointed_s.take().is_some()) {
            return Some(Command::Control(Control::Operate { ray }));
        }
        pointed.then(|| {
            self.since_pointed_s = Some(0.0);
            Command::Control(Control::Point { ray })
        })
    }

    fn travel(&mut self, grip: &Grip, moment: &Moment) -> Option<Control> {
        let turn_deg = self.turn_deg;
        let turn = |to_the_left: bool| Control::Turn { by_deg: if to_the_left { turn_deg } else { -turn_deg } };
        let teleport = || {
            let to = Arc::thrown_by(&grip.aim?).landing();
            (moment.can_reach)(to).then_some(Control::Teleport { to })
        };
        let held_s = self.travel_held_s;
        self.travel_held_s = if grip.travel { held_s + moment.elapsed_s } else { 0.0 };
        if self.last.travel && !grip.travel {
            let side = |hand: Pose| turn((moment.head.turn.inverse() * hand.forward()).x < 0.0);
            return if held_s > TAP_S { teleport() } else { grip.aim.map(side) };
        }
        let control;
        (self.stick, control) = match self.stick {
            Stick::Aiming if grip.stick.length() < STICK_RELEASED => (Stick::Centred, teleport()),
            Stick::Spent if grip.stick.length() < STICK_RELEASED => (Stick::Centred, None),
            Stick::Centred if grip.stick.y > STICK_PUSHED => (Stick::Aiming, None),
            Stick::Centred if grip.stick.x.abs() > STICK_PUSHED => (Stick::Spent, Some(turn(grip.stick.x < 0.0))),
            unchanged => (unchanged, None),
        };
        control
    }
}

#[cfg(test)]
mod tests;
