//! The program under test, with a data folder of its own so that the library stays clean.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::{Value, json};

use crate::recordings::DATA_VARIABLE;

/// A room that takes longer than this over anything has hung.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Room {
    process: Child,
    pub client: Client,
    pub folder: PathBuf,
    pub speed: f64,
    /// From its start to the moment when Start could be pressed.
    pub ready_after: Duration,
}

pub struct Client {
    /// As `run` prints it, with the token.
    url: String,
    agent: ureq::Agent,
}

impl Room {
    pub fn open(scenario: &Path, venue: &Path, speed: f64, folder: &Path) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["run", "--stay", "--console", "0", "--osc", "0", "--speed", &speed.to_string(), "--venue"]);
        command.arg(venue).arg("--").arg(scenario).env(DATA_VARIABLE, folder).stdin(Stdio::null());
        // Ctrl-C is for the soak, which ends the room once it has its last sample.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let began = Instant::now();
        let mut process = command.stdout(Stdio::piped()).stderr(File::create(folder.join("log.txt"))?).spawn()?;
        let mut lines = BufReader::new(process.stdout.take().expect("it was piped")).lines().map_while(Result::ok);
        let url = lines.find_map(|line| line.strip_prefix("console: ").map(String::from)).unwrap_or_default();
        std::thread::spawn(move || lines.for_each(drop));
        let settings = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let client = Client { url, agent: settings.timeout_global(Some(PATIENCE)).build().into() };
        let mut room = Self { process, client, folder: folder.into(), speed, ready_after: Duration::ZERO };
        ensure!(!room.client.url.is_empty(), "the room did not open");
        ensure!(room.client.url.starts_with("http:"), "a soak needs a venue without `tls`");
        room.client.wait_for("the room to be ready", |state| state["loading"].is_null())?;
        room.ready_after = began.elapsed();
        Ok(room)
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn close(&mut self) -> Result<()> {
        // It may have gone before it answers.
        self.client.send(&json!({"command": "quit"})).ok();
        let asked = Instant::now();
        while asked.elapsed() < PATIENCE {
            match self.process.try_wait()? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => bail!("the room ended with {status}"),
                None => std::thread::sleep(Duration::from_millis(50)),
            }
        }
        bail!("the room did not quit")
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

impl Client {
    pub fn address(&self) -> &str {
        self.url.split('/').nth(2).unwrap_or_default()
    }

    pub fn url_of(&self, route: &str) -> String {
        let joint = if route.contains('?') { '&' } else { '?' };
        self.url.replacen("/?", &format!("/api/{route}{joint}"), 1)
    }

    pub fn bytes(&self, route: &str) -> Result<Vec<u8>> {
        let mut response = self.agent.get(self.url_of(route)).call().map_err(unanswered)?;
        let body = response.body_mut().with_config().read_to_vec()?;
        ensure!(response.status().is_success(), "{route}: {}", String::from_utf8_lossy(&body));
        Ok(body)
    }

    pub fn get(&self, route: &str) -> Result<Value> {
        Ok(serde_json::from_slice(&self.bytes(route)?)?)
    }

    /// The inner error is the room's refusal.
    pub fn send(&self, command: &Value) -> Result<Result<(), String>> {
        let mut response = self.agent.post(self.url_of("commands")).send(command.to_string()).map_err(unanswered)?;
        let answer = response.body_mut().read_to_string()?;
        Ok(if response.status().is_success() { Ok(()) } else { Err(answer) })
    }

    pub fn insist(&self, command: &Value) -> Result<()> {
        self.send(command)?.map_err(|refusal| anyhow!("{command} was refused: {refusal}"))
    }

    pub fn wait_for(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Result<Value> {
        let began = Instant::now();
        loop {
            let state = self.get("state")?;
            if holds(&state) {
                return Ok(state);
            }
            ensure!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

fn unanswered(cause: ureq::Error) -> anyhow::Error {
    anyhow!("the room did not answer ({cause})")
}
