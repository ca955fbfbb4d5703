//! A machine with no devices and no earlier runs, on which to run the program.

mod browser;
mod display;
mod jack;
mod monado;
mod process;
mod running;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;

pub use self::jack::{JackRoom, with_own_jack_server};
pub use browser::{Hands, browser};
pub use display::Display;
pub use monado::Monado;
pub use process::{Started, has_ended, signal};
pub use running::Running;

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(240);

/// A temporary working folder, which is also the user's data folder. The model cache stays the shared one.
pub struct Sandbox(tempfile::TempDir);

pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("alsa.conf", "pcm.default { type hw card 31 }");
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are parted by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        self.command_under(&[], arguments)
    }

    /// The wrapper is a command that ends by running the rest of its arguments.
    pub fn command_under(&self, wrapper: &[&str], arguments: &str) -> Command {
        let words = [wrapper, &[env!("CARGO_BIN_EXE_cyclorama")]].concat();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("XDG_DATA_HOME", self.path("data")).env("XDG_RUNTIME_DIR", self.0.path());
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf")).env("JACK_DEFAULT_SERVER", "cyclorama-test-none");
        command.env("XR_RUNTIME_JSON", self.path("no-runtime.json"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    pub fn run(&self, arguments: &str, input: &str) -> Finished {
        finish(&mut self.command(arguments), input)
    }

    /// Gives standard output, and fails the test unless the command succeeds.
    #[track_caller]
    pub fn succeed(&self, arguments: &str, input: &str) -> String {
        self.run(arguments, input).success()
    }

    /// It has been closed, holds just these events, and plays the same again.
    #[track_caller]
    pub fn assert_whole(&self, recording: &str, events: &[Value]) {
        assert_eq!(recording::Recording::open(&self.path(recording)).unwrap().damage(), None);
        assert_eq!(json_lines(&self.succeed(&format!("export {recording}"), "")), events);
        self.succeed(&format!("replay {recording}"), "");
    }

    /// A WAV file of these words, in a voice that none of Cyclorama's own models has.
    pub fn speak_into(&self, name: &str, words: &str) {
        let mut espeak = Command::new("espeak-ng");
        finish(espeak.args(["-v", "en-us", "-s", "150", "--stdin", "-w"]).arg(self.path(name)), words).success();
    }
}

impl Finished {
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}\n{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, says: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        assert!(says.iter().all(|words| self.stderr.contains(words)), "expected {says:?} in:\n{}", self.stderr);
    }
}

pub fn finish(command: &mut Command, input: &str) -> Finished {
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut process =
        spawned.unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/test installs what tests need"));
    // A program that fails early does not read it.
    process.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = process.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Finished { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Whether the object has all the fields of the pattern.
pub fn fits(object: &Value, pattern: &Value) -> bool {
    pattern.as_object().unwrap().iter().all(|(key, value)| object[key] == *value)
}

#[track_caller]
pub fn find<'a>(objects: &'a [Value], pattern: &Value) -> &'a Value {
    let found = objects.iter().find(|object| fits(object, pattern));
    found.unwrap_or_else(|| panic!("no {pattern} in:\n{}", Value::from(objects)))
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(outcome) = attempt() {
            return outcome;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Tests that run the speech models take turns, so that those in real time have the processor.
pub fn turn_at_the_models() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}
