//! Every gamepad that is plugged in, now or later.

use std::time::Instant;

use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use glam::Vec2;

use super::{Device, Input};

pub(crate) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        let opened = GilrsBuilder::new().with_force_feedback(false).build();
        let gilrs = opened.map_err(|cause| tracing::info!("gamepads cannot be used: {cause}")).ok();
        gilrs.iter().flat_map(Gilrs::gamepads).for_each(|(_, gamepad)| tracing::info!("gamepad: {}", gamepad.name()));
        Self(gilrs)
    }

    pub fn poll(&mut self, input: &mut Input, now: Instant) {
        let Some(gilrs) = &mut self.0 else { return };
        while let Some(event) = gilrs.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) => input.gamepad_button(name_of(button), true, now),
                EventType::ButtonReleased(button, _) => input.gamepad_button(name_of(button), false, now),
                EventType::Connected => tracing::info!("gamepad: {}", gilrs.gamepad(event.id).name()),
                EventType::Disconnected => {
                    tracing::info!("a gamepad was unplugged");
                    input.let_go(Device::Gamepad);
                }
                _ => {}
            }
        }
        let stick = |x: Axis, y: Axis| -> Vec2 {
            gilrs.gamepads().map(|(_, gamepad)| Vec2::new(gamepad.value(x), gamepad.value(y))).sum()
        };
        input.sticks = [stick(Axis::LeftStickX, Axis::LeftStickY), stick(Axis::RightStickX, Axis::RightStickY)];
        input.has_gamepad = gilrs.gamepads().next().is_some();
    }
}

fn name_of(button: Button) -> &'static str {
    match button {
        Button::South => "south",
        Button::East => "east",
        Button::North => "north",
        Button::West => "west",
        Button::LeftTrigger => "left-bumper",
        Button::RightTrigger => "right-bumper",
        Button::LeftTrigger2 => "left-trigger",
        Button::RightTrigger2 => "right-trigger",
        Button::Select => "select",
        Button::Start => "start",
        Button::LeftThumb => "left-stick",
        Button::RightThumb => "right-stick",
        Button::DPadUp => "up",
        Button::DPadDown => "down",
        Button::DPadLeft => "left",
        Button::DPadRight => "right",
        Button::C | Button::Z | Button::Mode | Button::Unknown => "other",
    }
}
