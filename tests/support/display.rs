use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::{Sandbox, Started, finish, wait_for};

/// An X server of the test's own, which ends when this is dropped.
pub struct Display {
    _server: Started,
    pub name: String,
    screen: PathBuf,
}

impl Display {
    pub const WIDTH: usize = 1280;

    pub fn start(sandbox: &Sandbox) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24 -fbdir".split(' ')).arg(sandbox.path(""));
        let mut server = Started(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is missing"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().expect("Xvfb ended").unwrap();
        Self { _server: server, name: format!(":{number}"), screen: sandbox.path("Xvfb_screen0") }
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
