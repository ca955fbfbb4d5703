use std::collections::VecDeque;
use std::mem::ManuallyDrop;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use jack::{AsyncClient, AudioIn, AudioOut, Client, ClientOptions, Control, Port, ProcessHandler, ProcessScope};

use super::{Started, finish, turn_at_the_models, wait_for};

const INSIDE: &str = "CYCLORAMA_TEST_JACK_SERVER";
const CHANNELS: usize = 12;
const RATE: u32 = JackRoom::RATE_HZ;
/// The echo comes 60 ms late, and rings on in loops of these lengths, which lose 60 dB in about half a second.
const ECHO_DELAY: usize = 2880;
const RINGS: [usize; 4] = [1427, 1783, 1973, 2099];
const RING_GAIN: f32 = 0.6;
const AFAR_GAIN: f32 = 0.2;

/// libjack finds its server through the environment, so the test runs again in a process of its own.
/// It is given the server's name.
pub fn with_own_jack_server(test: impl FnOnce(&str)) {
    if let Ok(server) = std::env::var(INSIDE) {
        return test(&server);
    }
    let _turn = turn_at_the_models();
    let server = format!("cyclorama-end-to-end-{}", std::process::id());
    let mut again = Command::new(std::env::current_exe().unwrap());
    again.args(["--nocapture", "--include-ignored", "--exact", std::thread::current().name().unwrap()]);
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
    /// How much had been heard when the last sample was said.
    said_until: usize,
    hiss: f32,
    hiss_state: u32,
    /// The gain from the loudspeakers to the microphone, the sound on its way, and the room's ringing.
    echo: Option<(f32, VecDeque<f32>, [VecDeque<f32>; 4])>,
}

impl Air {
    /// From a sample of the loudspeakers to one at the microphone.
    fn carry(&mut self, played: f32) -> f32 {
        self.heard.push(played);
        let said = self.to_say.pop_front().inspect(|_| self.said_until = self.heard.len());
        self.hiss_state = self.hiss_state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let echo = self.echo.as_mut().map(|(gain, on_the_way, rings)| {
            on_the_way.push_back(played);
            let direct = on_the_way.pop_front().unwrap();
            let ringing = rings.iter_mut().map(|ring| {
                let back = ring.pop_front().unwrap();
                ring.push_back(direct + RING_GAIN * back + 1e-12);
                back
            });
            // The ringing is as strong as the direct sound, and together they have a gain of 1.
            *gain * 0.707 * (direct + 0.4 * ringing.sum::<f32>())
        });
        said.unwrap_or(0.0) + echo.unwrap_or(0.0) + self.hiss * self.hiss_state as i32 as f32 / i32::MAX as f32
    }
}

struct Visitor {
    mouth: Port<AudioOut>,
    /// The mouth, as it reaches someone else's microphone.
    afar: Port<AudioOut>,
    ear: Port<AudioIn>,
    air: Arc<Mutex<Air>>,
}

impl ProcessHandler for Visitor {
    fn process(&mut self, _: &Client, scope: &ProcessScope) -> Control {
        let mut air = self.air.lock().unwrap();
        let pairs = self.mouth.as_mut_slice(scope).iter_mut().zip(self.ear.as_slice(scope));
        pairs.for_each(|(microphone, &played)| *microphone = air.carry(played));
        let pairs = self.afar.as_mut_slice(scope).iter_mut().zip(self.mouth.as_mut_slice(scope));
        pairs.for_each(|(afar, near)| *afar = AFAR_GAIN * *near);
        Control::Continue
    }
}

impl JackRoom {
    pub const RATE_HZ: u32 = 48_000;
    /// About 30 dB below the peaks of a character's voice.
    pub const AUDIBLE: f32 = 0.001;

    pub fn start(name: &str) -> Self {
        Self::with_period(name, 1024)
    }

    pub fn with_period(name: &str, frames: u32) -> Self {
        // In its synchronous mode the server waits for a client that is late, so a busy machine loses no sound.
        let arguments = format!("-r -S -n {name} -d dummy -r {RATE} -p {frames} -C 1 -P {CHANNELS}");
        let mut jackd = Command::new("jackd");
        jackd.args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
        let server = Started(jackd.spawn().expect("jackd is missing"));
        jack::set_logger(jack::LoggerType::None);
        let visitor = format!("visitor-{}", std::process::id());
        let (client, _) = wait_for("the JACK server", || Client::new(&visitor, ClientOptions::NO_START_SERVER).ok());
        wait_for("the sound card's ports", || client.port_by_name(&format!("system:playback_{CHANNELS}")));

        let air = Arc::<Mutex<Air>>::default();
        let mouth = client.register_port("mouth", AudioOut::default()).unwrap();
        let afar = client.register_port("afar", AudioOut::default()).unwrap();
        let ear = client.register_port("ear", AudioIn::default()).unwrap();
        let client = client.activate_async((), Visitor { mouth, afar, ear, air: air.clone() }).unwrap();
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

    /// Speaks into one of two sockets, 0 or 1. The other gets the voice 14 dB down.
    pub fn wear_microphone(&self, socket: usize) {
        let client = self.client.as_client();
        for (port, socket) in [("mouth", socket), ("afar", 1 - socket)] {
            let port = format!("{}:{port}", client.name());
            client.disconnect(&client.port_by_name(&port).unwrap()).unwrap();
            self.connect(&port, &format!("cyclorama_in:in_{socket}"));
        }
    }

    pub fn join_loudspeakers(&self) {
        self.connect_loudspeakers(&format!("{}:ear", self.client.as_client().name()));
    }

    /// The microphone gets every loudspeaker, late and with reverberation.
    pub fn leak_at(&self, gain_db: f32) {
        let silence = |length| VecDeque::from(vec![0.0; length]);
        self.air.lock().unwrap().echo = Some((10.0_f32.powf(gain_db / 20.0), silence(ECHO_DELAY), RINGS.map(silence)));
    }

    pub fn hiss_at(&self, level_db: f32) {
        self.air.lock().unwrap().hiss = 10.0_f32.powf(level_db / 20.0) * 3.0_f32.sqrt();
    }

    /// The seconds from the last of these samples to the next sound, by the sound card's clock.
    pub fn time_the_answer_to(&self, words: &[f32], most_s: f64) -> f64 {
        self.air.lock().unwrap().to_say = words.iter().copied().collect();
        wait_for("an answer", || {
            let air = self.air.lock().unwrap();
            let since = air.to_say.is_empty().then(|| &air.heard[air.said_until..])?;
            let answered = since.iter().position(|sample| sample.abs() > Self::AUDIBLE);
            let seconds = answered.unwrap_or(since.len()) as f64 / f64::from(RATE);
            (answered.is_some() || seconds >= most_s).then_some(seconds.min(most_s))
        })
    }

    fn connect_loudspeakers(&self, to: &str) {
        // A client has all its ports before the first can be joined. Headphones have only two.
        self.connect("cyclorama_out:out_0", to);
        let others = (1..CHANNELS).map(|channel| format!("cyclorama_out:out_{channel}"));
        let exists = |port: &String| self.client.as_client().port_by_name(port).is_some();
        others.filter(exists).for_each(|port| self.connect(&port, to));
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

    /// What the loudspeakers have played since the last call.
    pub fn take_what_was_heard(&self) -> Vec<f32> {
        std::mem::take(&mut self.air.lock().unwrap().heard)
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
