use std::collections::VecDeque;
use std::mem::ManuallyDrop;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use jack::{AsyncClient, AudioIn, AudioOut, Client, ClientOptions, Control, Port, ProcessHandler, ProcessScope};

use super::{Started, finish, turn_at_the_models, wait_for};

const INSIDE: &str = "CYCLORAMA_TEST_JACK_SERVER";
const CHANNELS: usize = 12;
const RATE: u32 = 48_000;

/// libjack finds its server through the environment, so the test runs again in a process of its own.
/// It is given the server's name.
pub fn with_own_jack_server(test: impl FnOnce(&str)) {
    if let Ok(server) = std::env::var(INSIDE) {
        return test(&server);
    }
    let _turn = turn_at_the_models();
    let server = format!("cyclorama-end-to-end-{}", std::process::id());
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--nocapture", "--exact", std::thread::current().name().unwrap()]);
    let finished = finish(again.env(INSIDE, &server).env("JACK_DEFAULT_SERVER", &server), "");
    // Clients that outlive their server leave their semaphores behind.
    for entry in std::fs::read_dir("/dev/shm").into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().contains(&format!("{server}_")) {
            std::fs::remove_file(entry.path()).ok();
        }
    }
    let printed = finished.success();
    println!("{printed}");
    assert!(printed.contains("1 passed"));
}

/// A dummy sound card, with someone in the room who can speak into the microphone and listen to the loudspeakers.
pub struct JackRoom {
    /// Never closed, as the test's process soon ends. Closing can hang for good while the server is still sending
    /// notices about a client that was killed.
    client: ManuallyDrop<AsyncClient<(), Visitor>>,
    air: Arc<Mutex<Air>>,
    server: Started,
}

#[derive(Default)]
struct Air {
    to_say: VecDeque<f32>,
    /// The sum of the loudspeakers.
    heard: Vec<f32>,
}

struct Visitor {
    mouth: Port<AudioOut>,
    ear: Port<AudioIn>,
    air: Arc<Mutex<Air>>,
}

impl ProcessHandler for Visitor {
    fn process(&mut self, _: &Client, scope: &ProcessScope) -> Control {
        let mut air = self.air.lock().unwrap();
        self.mouth.as_mut_slice(scope).fill_with(|| air.to_say.pop_front().unwrap_or(0.0));
        air.heard.extend(self.ear.as_slice(scope));
        Control::Continue
    }
}

impl JackRoom {
    pub fn start(name: &str) -> Self {
        // In its synchronous mode the server waits for a client that is late, so a busy machine loses no sound.
        let arguments = format!("-r -S -n {name} -d dummy -r {RATE} -p 1024 -C 1 -P {CHANNELS}");
        let mut jackd = Command::new("jackd");
        jackd.args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
        let server = Started(jackd.spawn().expect("jackd is missing"));
        jack::set_logger(jack::LoggerType::None);
        let visitor = format!("visitor-{}", std::process::id());
        let (client, _) = wait_for("the JACK server", || Client::new(&visitor, ClientOptions::NO_START_SERVER).ok());
        wait_for("the sound card's ports", || client.port_by_name(&format!("system:playback_{CHANNELS}")));

        let air = Arc::<Mutex<Air>>::default();
        let mouth = client.register_port("mouth", AudioOut::default()).unwrap();
        let ear = client.register_port("ear", AudioIn::default()).unwrap();
        let client = client.activate_async((), Visitor { mouth, ear, air: air.clone() }).unwrap();
        Self { client: ManuallyDrop::new(client), air, server }
    }

    /// As a crash would. A server of the same name must follow, to give up this one's slot.
    pub fn kill(self) {
        self.server.signal("KILL");
    }

    pub fn join_cyclorama(&self) {
        let name = self.client.as_client().name();
        self.connect(&format!("{name}:mouth"), "cyclorama_in:in_0");
        self.join_loudspeakers();
    }

    pub fn join_loudspeakers(&self) {
        self.connect_loudspeakers(&format!("{}:ear", self.client.as_client().name()));
    }

    /// The worst of rooms: the microphone gets every loudspeaker at its full level.
    pub fn let_the_microphone_hear_the_loudspeakers(&self) {
        self.connect_loudspeakers("cyclorama_in:in_0");
    }

    fn connect_loudspeakers(&self, to: &str) {
        (0..CHANNELS).for_each(|channel| self.connect(&format!("cyclorama_out:out_{channel}"), to));
    }

    fn connect(&self, from: &str, to: &str) {
        wait_for(&format!("{from} to join {to}"), || self.client.as_client().connect_ports_by_name(from, to).ok());
    }

    /// Returns when the file has been played.
    pub fn say(&self, file: &std::path::Path, gain_db: i32) {
        let resampled = file.with_extension("48k.wav");
        let mut sox = Command::new("sox");
        sox.arg(file).args(["-r", &RATE.to_string()]).arg(&resampled).args(["gain", &gain_db.to_string()]);
        finish(&mut sox, "").success();
        self.air.lock().unwrap().to_say = audio_io::decode_file(&resampled).unwrap().samples.into();
        wait_for("the words to be played", || self.air.lock().unwrap().to_say.is_empty().then_some(()));
    }

    /// Writes what the loudspeakers have played since the last call.
    pub fn save_what_was_heard(&self, path: &std::path::Path) {
        let heard = std::mem::take(&mut self.air.lock().unwrap().heard);
        let mut file = audio_io::WavWriter::create(path, 1, RATE).unwrap();
        file.write(&heard).unwrap();
        file.finish().unwrap();
    }

    pub fn forget_what_was_heard(&self) {
        self.air.lock().unwrap().heard.clear();
    }

    /// The peak of the next quarter of a second.
    pub fn listen(&self) -> f32 {
        self.forget_what_was_heard();
        wait_for("the sound card to run", || {
            let heard = &self.air.lock().unwrap().heard;
            (heard.len() > RATE as usize / 4).then(|| heard.iter().fold(0.0, |peak, sample| sample.abs().max(peak)))
        })
    }
}
