//! Where a venue's outputs would go on this desktop, found without opening a window.

use venue::Venue;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::placement::{Monitor, monitors, place};
use super::{WindowError, open_display};

pub struct Survey {
    /// Each with its size, and the output that fills it.
    pub displays: Vec<String>,
    /// Notices of connectors that have no display.
    pub missing: Vec<String>,
    /// The outputs that should fill a display, and would not.
    pub windowed: Vec<String>,
    /// Notices of outputs whose display has another size.
    pub rescaled: Vec<String>,
}

/// Call it at most once in a process, on the main thread, and not with [`super::show_windows`].
pub fn survey(venue: &Venue) -> Result<Survey, WindowError> {
    let mut found = Found(Vec::new());
    open_display()?.run_app(&mut found).map_err(|error| WindowError::NoDisplay(error.to_string()))?;
    let (Found(monitors), outputs) = (found, venue.outputs());
    let (placements, missing) = place(&outputs, venue.spanning.as_ref(), &monitors);
    let describe = |(index, Monitor { name, size: [width, height], .. }): (usize, &Monitor)| {
        let shown = placements.iter().filter(|it| it.fills == Some(index)).map(|it| format!(", shows `{}`", it.name));
        format!("`{name}`, {width}×{height}{}", shown.collect::<String>())
    };
    let each = || outputs.iter().zip(&placements).filter(|_| venue.spanning.is_none());
    let is_a_wall = outputs.len() > 1 || !venue.projectors.is_empty();
    let windowed = each().filter(|(output, placement)| (output.fullscreen || is_a_wall) && placement.fills.is_none());
    let rescaled = each().filter(|(output, it)| it.fills.is_some() && it.size != [output.width, output.height]);
    Ok(Survey {
        displays: monitors.iter().enumerate().map(describe).collect(),
        missing,
        windowed: windowed.map(|(output, _)| format!("`{}`", output.name)).collect(),
        rescaled: rescaled
            .map(|(output, placement)| {
                let (name, [width, height]) = (&output.name, placement.size);
                format!("`{name}` is {}×{} in the venue, and its display {width}×{height}", output.width, output.height)
            })
            .collect(),
    })
}

struct Found(Vec<Monitor>);

impl ApplicationHandler for Found {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.0 = monitors(events).1;
        events.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}
