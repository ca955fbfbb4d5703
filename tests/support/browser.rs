use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Command, Stdio};

use super::{Running, Sandbox, Started, repository};

/// A script of `operator-ui/tests/browser`, given the console's address.
pub fn browser(sandbox: &Sandbox, script: &str, run: &Running) -> Command {
    let mut node = Command::new("node");
    node.arg(repository("operator-ui/tests/browser").join(script)).arg(&run.console_url);
    node.env("XDG_RUNTIME_DIR", sandbox.path(""));
    node
}

/// A console in Chromium, which takes the steps of `hands.mjs` one by one.
pub struct Hands {
    process: Started,
    done: BufReader<ChildStdout>,
}

impl Hands {
    /// The WAV file stands in for the browser's microphone.
    pub fn on(sandbox: &Sandbox, run: &Running, voice: &str) -> Self {
        let mut node = browser(sandbox, "hands.mjs", run);
        let mut process = node.arg(sandbox.path(voice)).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { done: BufReader::new(process.stdout.take().unwrap()), process: Started(process) }
    }

    /// The steps are parted by semicolons.
    #[track_caller]
    pub fn take(&mut self, steps: &str) {
        for step in steps.split("; ") {
            writeln!(self.process.0.stdin.as_mut().unwrap(), "{step}").unwrap();
            let mut echo = String::new();
            self.done.read_line(&mut echo).unwrap();
            assert_eq!(echo.trim_end(), step);
        }
    }

    /// Fails the test if the page has thrown anything.
    pub fn finish(mut self) {
        assert!(self.process.0.wait().unwrap().success());
    }
}
