//! A trainee who only talks touches no key, so an X server would blank the wall in the middle of an exercise.

use std::error::Error;
use std::time::Duration;

use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};
use x11rb::rust_connection::RustConnection;

/// Under a minute, which is the shortest time that desktops offer.
const EVERY: Duration = Duration::from_secs(20);

/// For as long as this process lives. It changes no setting, so nothing is left behind by a crash.
pub(super) fn hold_off() {
    std::thread::spawn(|| keep_resetting().unwrap_or_else(|cause| tracing::debug!("the screen may blank: {cause}")));
}

fn keep_resetting() -> Result<(), Box<dyn Error>> {
    let (server, _) = RustConnection::connect(None)?;
    loop {
        server.force_screen_saver(ScreenSaver::RESET)?.check()?;
        std::thread::sleep(EVERY);
    }
}
