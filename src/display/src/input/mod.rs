//! From keys, the mouse, gamepads and a clicker to actions. Only `gamepad` touches a device.

mod aim;
mod clicker;
mod gamepad;
mod help;
mod looking;
mod motion;

use std::collections::BTreeMap;
use std::time::Instant;

use glam::Vec2;
use protocol::{Command, Control, Phase, Pose, Ray, Screen};
use render::Extras;
use venue::{Controls, Deed, Venue};

use crate::Action;
use aim::Aim;
use clicker::Clicker;
pub(crate) use gamepad::Gamepads;
pub use help::name_of;
use looking::Looking;

/// So that even the briefest tap turns the head.
const TAP_DEG: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The picture turns smoothly, as the head would.
    Desk,
    /// The screen stands round the trainee, and turns by jumps, since a sliding world makes people sick.
    Room,
    /// The trainee is in a headset, and these are an observer's keys.
    Mirror,
}

impl Place {
    pub fn of(venue: &Venue) -> Self {
        match (&venue.headset, venue.eye.looks_ahead) {
            (Some(_), _) => Self::Mirror,
            (None, true) => Self::Desk,
            (None, false) => Self::Room,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Device {
    /// With the mouse.
    Keyboard,
    Gamepad,
    Clicker,
}

pub(crate) struct Input {
    /// The left and the right, with x to the right and y forward.
    pub sticks: [Vec2; 2],
    pub has_gamepad: bool,
    /// In the room, facing the middle of the picture.
    pub eye: Pose,
    /// In the room, while the mouse is over a picture.
    pub under_mouse: Option<Ray>,
    pub phase: Phase,
    controls: Controls,
    place: Place,
    screen: Option<Screen>,
    held: BTreeMap<(Device, String), Deed>,
    clicker: Clicker,
    looking: Looking,
    aim: Aim,
    captions: bool,
    /// Until someone asks, help shows only before the start.
    wants_help: Option<bool>,
    reported: motion::Reported,
    actions: Vec<Action>,
}

impl Input {
    pub fn new(venue: &Venue) -> Self {
        Self {
            sticks: Default::default(),
            has_gamepad: false,
            eye: Pose::default(),
            under_mouse: None,
            phase: Phase::Ready,
            controls: venue.controls.clone(),
            place: Place::of(venue),
            screen: venue.screen(),
            held: BTreeMap::new(),
            clicker: Clicker::default(),
            looking: Looking::default(),
            aim: Aim::default(),
            captions: venue.captions,
            wants_help: None,
            reported: motion::Reported::default(),
            actions: Vec::new(),
        }
    }

    /// Takes a press or release, but not a repeat, of a key or mouse button.
    pub fn key(&mut self, name: &str, down: bool, now: Instant) {
        match clicker::button_of(name) {
            None => self.hold(Device::Keyboard, name, down, now),
            Some(button) if !down => self.clicker.release(button, now),
            Some(_) if self.clicker.is_emergency_stop(name, self.controls.clicker_in_use, now) => {
                self.clicker.let_go();
                self.actions.push(Action::Command(Command::Panic));
            }
            Some(button) => {
                if let Some(deed) = self.clicker.press(button, &self.controls, now) {
                    self.begin(deed, Device::Clicker, now);
                }
            }
        }
        self.report_held(now);
    }

    pub fn gamepad_button(&mut self, name: &str, down: bool, now: Instant) {
        self.hold(Device::Gamepad, name, down, now);
        self.report_held(now);
    }

    /// For when releases will go unseen. The microphone must not be left open.
    pub fn let_go(&mut self, device: Device) {
        self.held.retain(|(holder, _), _| *holder != device);
        if device == Device::Keyboard {
            self.clicker.let_go();
        }
    }

    /// The picture follows the mouse.
    pub fn drag(&mut self, moved_deg: Vec2) {
        if self.place == Place::Desk {
            self.looking.pending += moved_deg;
        }
    }

    fn hold(&mut self, device: Device, name: &str, down: bool, now: Instant) {
        let bindings = if device == Device::Gamepad { &self.controls.gamepad } else { &self.controls.keys };
        match bindings.get(name).copied().filter(|_| down) {
            Some(deed) => {
                self.held.insert((device, name.to_owned()), deed);
                self.begin(deed, device, now);
            }
            None => _ = self.held.remove(&(device, name.to_owned())),
        }
    }

    /// Does what a deed does once. What lasts while it is held is in `motion`.
    fn begin(&mut self, deed: Deed, device: Device, now: Instant) {
        let under_mouse = self.under_mouse.filter(|_| device == Device::Keyboard);
        let (ray, turn) = (under_mouse.unwrap_or(self.aim.ray(self.eye)), motion::turn_of(deed));
        let uses_the_dot = matches!(deed, Deed::Point | Deed::Operate) && under_mouse.is_none();
        if uses_the_dot || (device == Device::Clicker && turn != Vec2::ZERO) {
            self.aim.show(now);
        }
        let control = |control| Action::Command(Command::Control(control));
        let action = match (deed, self.place) {
            (Deed::Start, _) if device == Device::Keyboard => Action::Command(Command::Start),
            (Deed::Start, _) => Action::GoOn,
            (Deed::Pause, _) => Action::Command(Command::Pause),
            (Deed::Captions | Deed::Help | Deed::Recentre, Place::Mirror) => Action::ForHeadset(deed),
            (_, Place::Mirror) => return,
            (Deed::Point, _) => control(self.aim.point(ray, now)),
            (Deed::Operate, _) => control(Control::Operate { ray }),
            (Deed::TurnLeft | Deed::TurnRight, Place::Room) => {
                control(Control::Turn { by_deg: turn.x * self.controls.turn_deg })
            }
            _ => return self.adjust_the_view(deed, device, now),
        };
        self.actions.push(action);
    }

    fn adjust_the_view(&mut self, deed: Deed, device: Device, now: Instant) {
        match (deed, self.place) {
            (Deed::Captions, _) => self.captions ^= true,
            (Deed::Help, _) => self.wants_help = Some(!self.shows_help()),
            (Deed::Recentre, Place::Desk) => self.looking.wants_level = true,
            (Deed::Recentre, _) => {
                self.aim.recentre();
                self.aim.show(now);
            }
            _ => self
                .drag(motion::turn_of(deed) * if device == Device::Clicker { self.controls.turn_deg } else { TAP_DEG }),
        }
    }

    fn shows_help(&self) -> bool {
        self.place != Place::Mirror && self.wants_help.unwrap_or(self.phase == Phase::Ready)
    }

    pub fn extras(&self, room: Pose, now: Instant) -> Extras {
        Extras {
            screen_edges: None,
            captions: self.captions,
            words_in_world: None,
            help: self.shows_help().then(|| help::help(&self.controls, self.place, self.has_gamepad)),
            aids: self.aim.dot(room.place(self.eye), now).into_iter().collect(),
        }
    }

    /// A line that takes the place of the status, since nothing on a clicker shows what state it is in.
    pub fn hint(&self, now: Instant) -> Option<String> {
        match self.clicker.latched(now) {
            _ if self.phase != Phase::Running => None,
            Some(Deed::Radio) => Some("On the radio. Press again when you have finished.".into()),
            Some(_) => Some("Listening. Press again when you have finished.".into()),
            None => self.clicker.is_shifted(now).then(|| help::shifted_hint(&self.controls)),
        }
    }
}

#[cfg(test)]
mod tests;
