use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::{ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use super::{Finished, Sandbox, Started, finish, fits, wait_for};

/// A `run` or `review`, reached as an instructor reaches it.
pub struct Running {
    pub process: Started,
    pub console_url: String,
    pub osc: SocketAddr,
    stdout: BufReader<ChildStdout>,
    log: PathBuf,
    client: ureq::Agent,
}

impl Running {
    pub fn start(sandbox: &Sandbox, command: &mut Command) -> Self {
        Self::on_usual_ports(sandbox, command.args(["--console", "127.0.0.1:0", "--osc", "127.0.0.1:0"]))
    }

    pub fn on_usual_ports(sandbox: &Sandbox, command: &mut Command) -> Self {
        let log = sandbox.path("stderr.txt");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(File::create(&log).unwrap());
        let mut process = Started(command.spawn().unwrap());
        let mut stdout = BufReader::new(process.0.stdout.take().unwrap());
        let [console_url, osc] = ["console: ", "osc: "].map(|label| {
            let line = stdout.by_ref().lines().next().and_then(Result::ok).unwrap_or_default();
            let missing = || panic!("expected `{label}`, found `{line}`\n{}", std::fs::read_to_string(&log).unwrap());
            line.strip_prefix(label).unwrap_or_else(missing).to_owned()
        });
        let client = ureq::Agent::config_builder().proxy(None).build().into();
        Self { process, console_url, osc: osc.parse().unwrap(), stdout, log, client }
    }

    pub fn api(&self, route: &str) -> String {
        self.console_url.replace("/?", &format!("/api/{route}?"))
    }

    pub fn get(&self, route: &str) -> Value {
        serde_json::from_reader(self.client.get(self.api(route)).call().unwrap().into_body().into_reader()).unwrap()
    }

    pub fn state(&self) -> Value {
        self.get("state")
    }

    pub fn now(&self) -> f64 {
        self.state()["t"].as_f64().unwrap()
    }

    pub fn events(&self) -> Vec<Value> {
        serde_json::from_value(self.get("events")).unwrap()
    }

    #[track_caller]
    pub fn send(&self, command: &Value) {
        self.client.post(self.api("commands")).send(command.to_string()).unwrap();
    }

    /// Gives the status and the answer, of a refusal too.
    pub fn ask(&self, command: &Value) -> (u16, Value) {
        self.post("commands", command)
    }

    pub fn post(&self, route: &str, body: &(impl ToString + ?Sized)) -> (u16, Value) {
        let request = self.client.post(self.api(route)).config().http_status_as_error(false).build();
        let response = request.send(body.to_string()).unwrap();
        (response.status().as_u16(), serde_json::from_reader(response.into_body().into_reader()).unwrap())
    }

    #[track_caller]
    pub fn press(&self, button: &str) {
        self.send(&json!({"command": button}));
    }

    pub fn send_osc(&self, message: &str) {
        let (host, port) = (self.osc.ip().to_string(), self.osc.port().to_string());
        finish(Command::new("oscsend").args([host, port]).args(message.split(' ')), "").success();
    }

    /// The first such event from number `since` on.
    #[track_caller]
    pub fn wait_for_event(&self, since: usize, pattern: &Value) -> Value {
        wait_for(&pattern.to_string(), || self.events().into_iter().skip(since).find(|event| fits(event, pattern)))
    }

    #[track_caller]
    pub fn wait_for_state(&self, pattern: &Value) -> Value {
        wait_for(&pattern.to_string(), || Some(self.state()).filter(|state| fits(state, pattern)))
    }

    #[track_caller]
    pub fn wait_for_notice(&self, words: &str) {
        wait_for(words, || self.state()["notices"].to_string().contains(words).then_some(()));
    }

    #[track_caller]
    pub fn wait_for_notice_to_go(&self, words: &str) {
        let is_gone = || !self.state()["notices"].to_string().contains(words);
        wait_for(&format!("`{words}` to go"), || is_gone().then_some(()));
    }

    /// Ends the run, and gives its recording's path and all its events. The program must be one that stays.
    #[track_caller]
    pub fn stop(&self) -> (String, Vec<Value>) {
        self.press("stop");
        (self.wait_for_state(&json!({"phase": "ended"}))["recording"].as_str().unwrap().into(), self.events())
    }

    /// Also ends the program.
    #[track_caller]
    pub fn finish_with_a_whole_recording(self, sandbox: &Sandbox) {
        let (recording, events) = self.stop();
        self.press("quit");
        self.finish().success();
        sandbox.assert_whole(&recording, &events);
    }

    /// The ids of its child processes of one kind.
    pub fn workers(&self, kind: &str) -> Vec<u32> {
        let is_one =
            |id: &u32| std::fs::read_to_string(format!("/proc/{id}/cmdline")).is_ok_and(|it| it.contains(kind));
        self.process.children().into_iter().filter(is_one).collect()
    }

    #[track_caller]
    pub fn wait_until_time(&self, t: f64) {
        wait_for("time to pass", || (self.now() >= t).then_some(()));
    }

    /// Types the words, and gives the sergeant's next line.
    #[track_caller]
    pub fn ask_sergeant(&self, words: &str) -> Value {
        let since = self.events().len();
        self.send(&json!({"command": "say", "text": words}));
        let asked = self.wait_for_event(since, &json!({"type": "speech", "text": words}));
        self.wait_for_event(asked["n"].as_u64().unwrap() as usize, &json!({"type": "speech", "who": "sergeant"}))
    }

    /// As a console's page opens it.
    pub fn open_socket(&self) -> tungstenite::WebSocket<std::net::TcpStream> {
        let address = self.console_url.split('/').nth(2).unwrap();
        let url = self.api("live").replace("http:", "ws:");
        tungstenite::client(url, std::net::TcpStream::connect(address).unwrap()).unwrap().0
    }

    /// Waits for it to end, and gives what it printed after the addresses.
    pub fn finish(mut self) -> Finished {
        let status = wait_for("the program to end", || self.process.0.try_wait().unwrap()).code();
        let mut stdout = String::new();
        self.stdout.read_to_string(&mut stdout).unwrap();
        Finished { status, stdout, stderr: std::fs::read_to_string(&self.log).unwrap() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.process.signal("TERM");
            let mut transcript = String::new();
            self.stdout.read_to_string(&mut transcript).ok();
            eprintln!("{transcript}{}", std::fs::read_to_string(&self.log).unwrap_or_default());
        }
    }
}
