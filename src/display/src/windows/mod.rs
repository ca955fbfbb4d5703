//! The windows, and the events that happen in them.

#[cfg(target_os = "linux")]
mod blanking;
mod keys;
mod letterbox;
mod mouse;
mod pane;
mod placement;
mod rhythm;
mod survey;
mod wall;

use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};
use protocol::{Command, Pose, Snapshot, Viewpoint};
use render::{Extras, Quality, RenderError};
use venue::Venue;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::input::{Device, Gamepads, Input};
use crate::{Action, Content, Host, ProjectionError};
use mouse::Mouse;
pub use survey::{Survey, survey};
use wall::Wall;

/// How often gamepads are read, and held keys turn the head, when frames are slower than this.
const TICK: Duration = Duration::from_millis(16);
/// Over a window that fills its display, a cursor shows only for so long after the mouse has moved.
const CURSOR_LINGERS: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("no display to open a window on ({0})")]
    NoDisplay(String),
    #[error("cannot open the window for \"{output}\": {cause}")]
    Window { output: String, cause: String },
    #[error("the window for \"{0}\" was lost")]
    Lost(String),
    #[error(transparent)]
    Projection(#[from] ProjectionError),
    #[error(transparent)]
    Render(#[from] RenderError),
}

/// Shows the venue's outputs until a window is closed. Call it once, on the main thread.
/// Without a quality, it is chosen by how long frames take.
pub fn show_windows(
    title: &str,
    venue: &Venue,
    quality: Option<Quality>,
    host: &mut dyn Host,
) -> Result<(), WindowError> {
    let events = open_display()?;
    #[cfg(target_os = "linux")]
    blanking::hold_off();
    let mut windows = Windows {
        title: title.to_owned(),
        venue: venue.clone(),
        quality,
        host,
        wall: None,
        input: Input::new(venue),
        gamepads: Gamepads::open(),
        mouse: Mouse::default(),
        mouse_moved: None,
        shown: None,
        stale: true,
        next_draw: Instant::now(),
        outcome: Ok(()),
    };
    let ended = events.run_app(&mut windows).map_err(|error| WindowError::NoDisplay(error.to_string()));
    windows.outcome.and(ended)
}

fn open_display() -> Result<EventLoop<()>, WindowError> {
    // winit panics, instead of failing, when a keyboard library is missing.
    match std::panic::catch_unwind(EventLoop::new) {
        Ok(Ok(events)) => Ok(events),
        // Its own errors begin with a place in its source, which is of no use to an installer.
        Ok(Err(error)) => Err(error.to_string().rsplit(": ").next().unwrap_or_default().to_owned()),
        Err(panic) => Err(panic.downcast_ref::<String>().cloned().unwrap_or_else(|| "the window system failed".into())),
    }
    .map_err(WindowError::NoDisplay)
}

struct Windows<'a> {
    title: String,
    venue: Venue,
    quality: Option<Quality>,
    host: &'a mut dyn Host,
    wall: Option<Wall>,
    input: Input,
    gamepads: Gamepads,
    mouse: Mouse,
    mouse_moved: Option<Instant>,
    shown: Option<(Content, Extras)>,
    /// Whether some window does not show `shown`.
    stale: bool,
    next_draw: Instant,
    outcome: Result<(), WindowError>,
}

impl Windows<'_> {
    fn open_wall(&mut self, events: &ActiveEventLoop) -> Result<(), WindowError> {
        self.wall = None;
        let (wall, notices) = Wall::open(events, &self.title, &self.venue, self.quality)?;
        notices.into_iter().for_each(|notice| self.host.act(Action::Notice(notice)));
        self.wall = Some(wall);
        Ok(())
    }

    fn change_venue(&mut self, events: &ActiveEventLoop, venue: Venue) -> Result<(), WindowError> {
        let keeps_its_windows = (venue.outputs(), &venue.spanning) == (self.venue.outputs(), &self.venue.spanning);
        (self.venue, self.stale) = (venue, true);
        match &mut self.wall {
            Some(wall) if keeps_its_windows => {
                // The installer sees the picture as it was, and can mend the fault.
                if let Err(cause) = wall.set_venue(&self.venue) {
                    self.host.act(Action::Notice(cause.to_string()));
                }
                Ok(())
            }
            _ => self.open_wall(events),
        }
    }

    fn tick(&mut self, events: &ActiveEventLoop, now: Instant) -> Result<(), WindowError> {
        if let Some(venue) = self.host.take_venue() {
            self.change_venue(events, venue)?;
        }
        if let Some(title) = self.host.take_title() {
            self.wall.iter().for_each(|wall| wall.set_title(&title));
            self.title = title;
        }
        let is_mouse_in_use = self.mouse_moved.is_some_and(|at| now < at + CURSOR_LINGERS);
        self.wall.iter_mut().for_each(|wall| wall.follow_mouse(is_mouse_in_use));
        let mut content = self.host.content();
        let snapshot = content.as_ref().and_then(Content::snapshot);
        if let Some(snapshot) = snapshot {
            (self.input.phase, self.input.eye) = (snapshot.phase, eye_in_room(&self.venue, snapshot));
        }
        let viewpoint = snapshot.map(|snapshot| snapshot.viewpoint);
        self.gamepads.poll(&mut self.input, now);
        self.input.tick(viewpoint, now).into_iter().for_each(|action| self.host.act(action));

        // An emergency stop does not wait for a software adapter's rest.
        let is_fading = content.as_ref().map(Content::calm) > self.shown.as_ref().map(|shown| shown.0.calm());
        let is_due = now >= self.next_draw || (is_fading && self.next_draw > now + 2 * TICK);
        let Some(wall) = self.wall.as_mut().filter(|_| is_due) else { return Ok(()) };
        if let (Some(Content::Frame(frame)), Some(hint)) = (&mut content, self.input.hint(now)) {
            frame.status = Some(hint);
        }
        let extras = self.input.extras(viewpoint.unwrap_or_default().room(), now);
        let is_new =
            |new: &Content| self.shown.as_ref().is_none_or(|shown| !shown.0.is_same_as(new) || shown.1 != extras);
        if let Some(content) = content.filter(is_new) {
            (self.shown, self.stale) = (Some((content, extras)), true);
        }
        if let Some((content, extras)) = self.shown.as_ref().filter(|_| self.stale) {
            let (all_shown, next_draw) = wall.draw(content, extras)?;
            (self.stale, self.next_draw) = (!all_shown, next_draw);
            wall.drew.take().into_iter().for_each(|took| self.host.drew(took));
        }
        Ok(())
    }

    fn press(&mut self, name: &str, down: bool) {
        let snapshot = self.shown.as_ref().and_then(|(content, _)| content.snapshot());
        let ray_at = |(id, pixel)| self.wall.as_ref()?.ray_at(id, pixel, snapshot?);
        self.input.under_mouse = self.mouse.place.and_then(ray_at);
        self.input.key(name, down, Instant::now());
    }

    fn fail_on(&mut self, events: &ActiveEventLoop, outcome: Result<(), WindowError>) {
        if outcome.is_err() {
            (self.outcome, self.wall) = (outcome, None);
            events.exit();
        }
    }
}

/// Facing the middle of the picture.
fn eye_in_room(venue: &Venue, snapshot: &Snapshot) -> Pose {
    if venue.projectors.is_empty() {
        let viewpoint = snapshot.viewpoint;
        return Viewpoint { position: viewpoint.position * Vec3::Y, yaw_deg: 0.0, ..viewpoint }.pose();
    }
    let tracked = snapshot.tracked_head.filter(|_| venue.eye.tracked);
    Pose { position: tracked.map_or(venue.eye.position, |head| head.position), ..Pose::default() }
}

impl ApplicationHandler for Windows<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = self.open_wall(events);
        self.fail_on(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // Windows that a changed venue has replaced still send their last events.
        let Some(pane) = self.wall.as_ref().and_then(|wall| wall.pane(id)) else { return };
        match event {
            // Nobody asked for that, so it must not end the exercise.
            WindowEvent::Destroyed if !events.exiting() => {
                let lost = WindowError::Lost(pane.name.clone());
                self.fail_on(events, Err(lost));
            }
            WindowEvent::CloseRequested if !events.exiting() => {
                events.exit();
                self.host.act(Action::Command(Command::Stop));
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                keys::name_of_key(&event).into_iter().for_each(|name| self.press(&name, event.state.is_pressed()));
            }
            WindowEvent::MouseInput { state, button, .. } if pane.has_cursor => {
                for (name, down) in self.mouse.button(button, state.is_pressed()) {
                    self.press(name, down);
                }
            }
            WindowEvent::CursorMoved { position, .. } if pane.has_cursor => {
                self.mouse_moved = Some(Instant::now());
                let dragged = self.mouse.move_to(id, Vec2::new(position.x as f32, position.y as f32));
                let fov_deg = self.venue.views.first().map_or(80.0, |view| view.horizontal_fov_deg);
                self.input.drag(dragged * fov_deg / pane.window.inner_size().width.max(1) as f32);
            }
            WindowEvent::CursorLeft { .. } => self.mouse.place = None,
            WindowEvent::Focused(false) => {
                self.mouse.let_go();
                self.input.let_go(Device::Keyboard);
            }
            WindowEvent::Resized(_) | WindowEvent::RedrawRequested => self.stale = true,
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if events.exiting() {
            return;
        }
        let began = Instant::now();
        let ticked = self.tick(events, began);
        self.fail_on(events, ticked);
        let wake = if self.next_draw > began { self.next_draw.min(began + TICK) } else { began + TICK };
        events.set_control_flow(ControlFlow::WaitUntil(wake));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // Surfaces must go while the display is still connected.
        self.wall = None;
        [Device::Keyboard, Device::Gamepad].into_iter().for_each(|device| self.input.let_go(device));
        self.input.tick(None, Instant::now()).into_iter().for_each(|action| self.host.act(action));
    }
}
