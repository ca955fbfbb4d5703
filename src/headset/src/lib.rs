//! The exercise in an OpenXR headset.
//!
//! [`serve`] takes over the thread that calls it, and every call to the runtime and its Vulkan queue is made there.

mod arc;
mod controllers;
mod error;
mod eyes;
mod floor;
mod hands;
mod mirror;
mod pace;
mod panel;
mod profiles;
mod runtime;
mod session;
mod swapchain;
mod vulkan;
mod wearer;

use std::time::Duration;

use protocol::Command;
use render::{Frame, Image, Quality};
use venue::Deed;

use session::Session;

const RETRY_AFTER: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct Settings {
    pub headset: venue::Headset,
    pub captions: bool,
    pub turn_deg: f32,
    /// None to choose it by how long frames take.
    pub quality: Option<Quality>,
}

/// The headset's link to the rest of the program. It must not block.
pub trait Host {
    /// The newest frame, or None if there is none yet.
    fn frame(&mut self) -> Option<Frame>;
    /// The next thing that an observer has asked for: captions, help or recentring.
    fn request(&mut self) -> Option<Deed>;
    fn command(&mut self, command: Command);
    /// Says why there is no headset, or with None that it shows the exercise. It is called on each change.
    fn set_absence(&mut self, notice: Option<String>);
    fn mirror(&mut self, image: Image);
    /// The work of a frame, without any wait for the runtime.
    fn drew(&mut self, took: Duration);
}

/// The headset and its runtime, or why there is none.
pub fn describe() -> Result<String, String> {
    runtime::Runtime::find().and_then(|runtime| runtime.describe()).map_err(|cause| cause.to_string())
}

/// Shows the exercise whenever there is a headset, and looks for one whenever there is not.
pub fn serve(settings: &Settings, host: &mut dyn Host) -> ! {
    let (mut was_joined, mut reported) = (false, None);
    loop {
        let cause = match Session::join(settings) {
            Ok(session) => {
                (was_joined, reported) = (true, None);
                host.set_absence(None);
                session.show_until_lost(host)
            }
            Err(cause) => cause,
        };
        let notice = format!("{}: {cause}", if was_joined { "The headset was lost" } else { "There is no headset" });
        if reported.as_ref() != Some(&notice) {
            host.set_absence(Some(reported.insert(notice).clone()));
        }
        std::thread::sleep(RETRY_AFTER);
    }
}
