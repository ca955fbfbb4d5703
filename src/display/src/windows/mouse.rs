//! The left button both drags the picture and clicks, so it counts as a click only if the mouse stays still.

use glam::Vec2;
use winit::event::MouseButton;
use winit::window::WindowId;

const CLICK_SLACK_PX: f32 = 5.0;

#[derive(Default)]
pub(super) struct Mouse {
    pub place: Option<(WindowId, Vec2)>,
    /// How far it has gone with the left button down.
    dragged_px: Option<f32>,
}

impl Mouse {
    /// Gives presses and releases, by the names that `[controls.keys]` uses.
    pub fn button(&mut self, button: MouseButton, down: bool) -> Vec<(&'static str, bool)> {
        match button {
            MouseButton::Left => match std::mem::replace(&mut self.dragged_px, down.then_some(0.0)) {
                Some(dragged) if dragged < CLICK_SLACK_PX => vec![("mouse-left", true), ("mouse-left", false)],
                _ => Vec::new(),
            },
            MouseButton::Right => vec![("mouse-right", down)],
            MouseButton::Middle => vec![("mouse-middle", down)],
            _ => Vec::new(),
        }
    }

    /// Gives how far that drags the picture, in pixels.
    pub fn move_to(&mut self, window: WindowId, to: Vec2) -> Vec2 {
        let from = self.place.replace((window, to)).filter(|from| from.0 == window);
        let (Some((_, from)), Some(dragged)) = (from, &mut self.dragged_px) else { return Vec2::ZERO };
        *dragged += from.distance(to);
        if *dragged < CLICK_SLACK_PX { Vec2::ZERO } else { to - from }
    }

    pub fn let_go(&mut self) {
        self.dragged_px = None;
    }
}
