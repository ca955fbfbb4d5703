use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Sandbox, Started, finish, wait_for};

/// An X server of the test's own, which ends when this is dropped.
pub struct Display {
    _server: Started,
    pub name: String,
    screen: PathBuf,
}

impl Display {
    pub const WIDTH: usize = 1280;

    /// Numbers are not used again soon, since a program that has lost its display keeps looking for it.
    pub fn start(sandbox: &Sandbox) -> Self {
        static STARTED: AtomicU32 = AtomicU32::new(0);
        let attempt = |_| {
            let name = format!(":{}", 3000 + std::process::id() % 350 * 64 + STARTED.fetch_add(1, Ordering::Relaxed));
            let mut xvfb = Command::new("Xvfb");
            xvfb.arg(&name).args("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24 -fbdir".split(' '));
            xvfb.arg(sandbox.path("")).stdout(Stdio::piped()).stderr(Stdio::null());
            let mut server = Started(xvfb.spawn().expect("Xvfb is missing"));
            BufReader::new(server.0.stdout.take().unwrap()).lines().next()?.ok()?;
            Some(Self { _server: server, name, screen: sandbox.path("Xvfb_screen0") })
        };
        (0..8).find_map(attempt).expect("Xvfb ended")
    }

    /// Red, green and blue, row by row. The server keeps its screen in a file, which ends with the pixels.
    pub fn pixels(&self) -> Vec<[u8; 3]> {
        let file = std::fs::read(&self.screen).unwrap();
        file[file.len() - Self::WIDTH * 720 * 4..].chunks(4).map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect()
    }

    pub fn wait_for_picture(&self) {
        wait_for("a picture on the screen", || (BTreeSet::from_iter(self.pixels()).len() > 500).then_some(()));
    }

    /// Takes commands of `xdotool`, such as `key h`. With no window manager, the focus must be given first.
    pub fn act(&self, commands: &str) {
        let mut xdotool = Command::new("xdotool");
        xdotool.args("search --name Cyclorama windowfocus --sync".split(' ')).env("DISPLAY", &self.name);
        finish(&mut xdotool, "").success();
        finish(Command::new("xdotool").args(commands.split(' ')).env("DISPLAY", &self.name), "").success();
    }
}
