//! Which windows there are, and where on the desktop each goes.

use venue::{Output, Spanning};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;

/// A display, as the window system reports it.
pub(super) struct Monitor {
    pub name: String,
    pub position: [i32; 2],
    pub size: [u32; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Placement {
    pub name: String,
    /// None leaves it to the window manager.
    pub position: Option<[i32; 2]>,
    pub size: [u32; 2],
    /// The index of the monitor that it fills.
    pub fills: Option<usize>,
    pub borderless: bool,
}

/// The main one comes first.
pub(super) fn monitors(events: &ActiveEventLoop) -> (Vec<MonitorHandle>, Vec<Monitor>) {
    let mut handles: Vec<MonitorHandle> = events.available_monitors().collect();
    handles.sort_by_key(|handle| Some(handle) != events.primary_monitor().as_ref());
    let describe = |handle: &MonitorHandle| Monitor {
        name: handle.name().unwrap_or_default(),
        position: handle.position().into(),
        size: handle.size().into(),
    };
    let monitors = handles.iter().map(describe).collect();
    (handles, monitors)
}

/// The first monitor is the main one. With the windows come notices of connectors that were not found.
pub(super) fn place(
    outputs: &[Output],
    spanning: Option<&Spanning>,
    monitors: &[Monitor],
) -> (Vec<Placement>, Vec<String>) {
    let mut notices = Vec::new();
    let mut find = |connector: Option<&String>| {
        let connector = connector?;
        let found = monitors.iter().position(|monitor| monitor.name == *connector);
        let names = monitors.iter().map(|monitor| format!("`{}`", monitor.name)).collect::<Vec<_>>().join(", ");
        notices.extend(found.is_none().then(|| format!("No display is on `{connector}`. The displays are {names}.")));
        found
    };
    let filling = |name: &str, index: usize| {
        let Monitor { position, size, .. } = monitors[index];
        Placement { name: name.into(), position: Some(position), size, fills: Some(index), borderless: true }
    };
    if let Some(Spanning { width, height, connector, position, .. }) = spanning {
        let (name, size) = ("all outputs", [*width, *height]);
        let loose = Placement { name: name.into(), position: Some(*position), size, fills: None, borderless: true };
        let placement = find(connector.as_ref()).map_or(loose, |index| filling(name, index));
        return (vec![placement], notices);
    }

    let mut from_the_left: Vec<usize> = (0..monitors.len()).collect();
    from_the_left.sort_by_key(|&index| monitors[index].position);
    let one_each = monitors.len() >= outputs.len() && outputs.iter().all(|it| it.fullscreen && it.connector.is_none());
    let mut placements = Vec::new();
    for (index, output) in outputs.iter().enumerate() {
        let own = one_each.then(|| if outputs.len() == 1 { 0 } else { from_the_left[index] });
        placements.push(match find(output.connector.as_ref()).or(own) {
            Some(monitor) if output.fullscreen => filling(&output.name, monitor),
            Some(monitor) => Placement { position: Some(monitors[monitor].position), ..framed(output) },
            // Filling the main display instead, the windows would hide one another, and the console.
            None => monitors.first().map_or(framed(output), |main| in_a_row(outputs, index, main)),
        });
    }
    (placements, notices)
}

fn framed(output: &Output) -> Placement {
    Placement {
        name: output.name.clone(),
        position: None,
        size: [output.width, output.height],
        fills: None,
        borderless: false,
    }
}

/// They are shrunk alike if they would not fit.
fn in_a_row(outputs: &[Output], index: usize, monitor: &Monitor) -> Placement {
    let width_of = |outputs: &[Output]| outputs.iter().map(|output| f64::from(output.width)).sum::<f64>();
    let (output, [width, height]) = (&outputs[index], monitor.size.map(f64::from));
    let scale = (width / width_of(outputs)).min(height / f64::from(output.height)).clamp(0.05, 1.0);
    let left = monitor.position[0] + (width_of(&outputs[..index]) * scale) as i32;
    Placement {
        position: (outputs.len() > 1).then_some([left, monitor.position[1]]),
        size: [output.width, output.height].map(|pixels| ((f64::from(pixels) * scale) as u32).max(1)),
        ..framed(output)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn monitors() -> [Monitor; 3] {
        [("eDP-1", 3840), ("DP-1", 1920), ("DP-2", 0)].map(|(name, left)| Monitor {
            name: name.into(),
            position: [left, 0],
            size: [1920, 1080],
        })
    }

    fn outputs(connectors: [Option<&str>; 2]) -> [Output; 2] {
        let output = |connector| Output { name: "a".into(), width: 1920, height: 1200, connector, fullscreen: true };
        connectors.map(|connector| output(connector.map(String::from)))
    }

    #[test]
    fn outputs_fill_the_displays_that_they_name_or_else_go_from_the_left() {
        let filled =
            |connectors| place(&outputs(connectors), None, &monitors()).0.iter().map(|it| it.fills).collect::<Vec<_>>();
        assert_eq!(filled([Some("DP-1"), Some("DP-2")]), [Some(1), Some(2)]);
        assert_eq!(filled([None, None]), [Some(2), Some(1)]);
    }

    #[test]
    fn an_output_whose_display_is_missing_is_a_small_window_and_a_notice() {
        let (placements, notices) = place(&outputs([Some("DP-1"), Some("HDMI-1")]), None, &monitors());
        let small =
            Placement { name: "a".into(), position: Some([4800, 0]), size: [960, 600], fills: None, borderless: false };
        assert_eq!((placements[0].fills, &placements[1]), (Some(1), &small));
        assert_eq!(notices, ["No display is on `HDMI-1`. The displays are `eDP-1`, `DP-1`, `DP-2`."]);
    }

    #[test]
    fn a_spanning_window_is_one_borderless_window_of_its_own_size() {
        let spanning =
            Spanning { width: 3840, height: 1200, connector: None, position: [7, 0], rectangles: Vec::new() };
        let (placements, _) = place(&outputs([None, None]), Some(&spanning), &monitors());
        assert!(matches!(
            placements[..],
            [Placement { position: Some([7, 0]), size: [3840, 1200], borderless: true, .. }]
        ));
    }
}
