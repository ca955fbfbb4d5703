//! The graphics card, the displays and the headset.

use render::Offscreen;
use venue::Venue;

use super::finding::Finding;
use crate::live::Picture;

const INSTALL_A_DRIVER: &str = "Install the card's Vulkan driver: `sudo apt-get install mesa-vulkan-drivers` for AMD and \
    Intel, or nvidia-driver. If `id` does not list video and render, run `sudo usermod -aG video,render $USER` and log in again.";

pub fn gpu(venue: &Venue) -> Vec<Finding> {
    // Without a picture in the room, only the consoles' pictures are lost.
    let lack = |detail: String| match Picture::is_wanted(venue) {
        true => Finding::fault(detail, INSTALL_A_DRIVER),
        false => Finding::warning(detail, INSTALL_A_DRIVER),
    };
    let gpu = match Offscreen::open_gpu().and_then(|gpu| gpu.finish().map(|()| gpu)) {
        Ok(gpu) => gpu,
        Err(cause) => return vec![lack(cause.to_string())],
    };
    let about = gpu.adapter.get_info();
    let name = format!("{} ({}, {})", about.name, about.backend, about.driver_info);
    let mut findings = vec![match gpu.is_software() {
        true => Finding::warning(format!("{name} draws in software, at a few frames a second"), INSTALL_A_DRIVER),
        false => Finding::ok(name),
    }];
    let limit = gpu.largest_side();
    findings.extend(venue.outputs().iter().filter(|it| it.width.max(it.height) > limit).map(|output| {
        let detail =
            format!("`{}` is {}×{}, and the card draws {limit} at most", output.name, output.width, output.height);
        Finding::fault(detail, "Make that output smaller in the venue's file, or split it.")
    }));
    findings
}

pub fn displays(venue: &Venue) -> Vec<Finding> {
    let outputs = venue.outputs();
    if outputs.is_empty() {
        return vec![Finding::unused()];
    }
    let survey = match display::survey(venue) {
        Ok(survey) => survey,
        Err(cause) => {
            let remedy = "Run this in a terminal on the room's own desktop. For a room that starts at boot, use the \
                command at the end of \"Starting at boot\" in docs/install.md. `--venue headless` needs no display.";
            return vec![Finding::fault(cause, remedy)];
        }
    };
    let mut findings = Vec::from_iter(survey.displays.iter().map(Finding::ok));
    let plug_in = "Switch it on and check its cable, or set that output's `connector` to one of these.";
    findings.extend(survey.missing.iter().map(|notice| Finding::fault(notice, plug_in)));
    if survey.missing.is_empty() && !survey.windowed.is_empty() {
        findings.push(Finding::warning(
            format!("these fill no display, and open as windows: {}", survey.windowed.join(", ")),
            "Extend the desktop over a display for each, and set each output's `connector` in your copy of the venue's file \
                to a display's name, as listed above.",
        ));
    }
    let set_the_mode = "Set the display's mode, as with xrandr, or correct the output's `width` and `height`.";
    findings.extend(survey.rescaled.iter().map(|notice| Finding::warning(notice, set_the_mode)));
    findings
}

pub fn openxr(venue: &Venue) -> Vec<Finding> {
    if venue.headset.is_none() {
        return vec![Finding::unused()];
    }
    let remedy =
        "Install the headset's runtime, and start it with the headset plugged in; docs/headset.md covers each.";
    vec![headset::describe().map_or_else(|cause| Finding::fault(cause, remedy), Finding::ok)]
}
