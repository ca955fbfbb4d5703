//! Real streams, on JACK's dummy driver and ALSA's file plugin.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use cyclorama_audio_io::{DeviceError, Microphone, Output, SoundSystem};
use mixer::{Control, Setup, SoundBank};
use protocol::{ClauseId, Effort, Phase, Snapshot, Time, VoiceState, direction_of_yaw};

/// ALSA and JACK are set up through the environment, so the test runs again in a process of its own, where it has
/// only these ALSA devices and a JACK server name that nothing else uses. It must print nothing to standard error.
fn isolated(alsa_config: &str, test: impl FnOnce(&Path)) {
    if let Some(folder) = std::env::var_os("CYCLORAMA_TEST_FOLDER") {
        return test(&PathBuf::from(folder));
    }
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("alsa.conf");
    std::fs::write(&config, alsa_config.replace("FOLDER", folder.path().to_str().unwrap())).unwrap();
    let server = format!("cyclorama-test{}", folder.path().file_name().unwrap().display());
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .env("CYCLORAMA_TEST_FOLDER", folder.path())
        .env("ALSA_CONFIG_PATH", config)
        .env("JACK_DEFAULT_SERVER", &server)
        .output()
        .unwrap();
    // Clients that outlive their server leave their semaphores behind.
    for entry in std::fs::read_dir("/dev/shm").into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().contains(&server) {
            std::fs::remove_file(entry.path()).ok();
        }
    }
    let (printed, complaints) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    // All of a user's JACK servers share one database, whose library complains when another server removes it.
    let is_quiet = complaints.lines().all(|line| line.contains("jack_db") || line.contains("BDB"));
    assert!(output.status.success() && printed.contains("1 passed") && is_quiet, "{printed}{complaints}");
}

fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_so() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

struct JackServer(Child);

impl JackServer {
    fn start(outputs: u32, rate: u32) -> Self {
        let name = std::env::var("JACK_DEFAULT_SERVER").unwrap();
        let mut jackd = Command::new("jackd");
        jackd.args(format!("-r -n {name} -d dummy -r {rate} -p 1024 -C 1 -P {outputs}").split(' '));
        let server = Self(jackd.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("jackd is not installed"));
        wait_until("JACK has its ports", || jack_tool("jack_lsp", &[]).contains(&format!("playback_{outputs}")));
        server
    }
}

impl Drop for JackServer {
    /// It is asked to go, since a killed server would keep one of the machine's few server slots.
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status().ok();
            self.0.wait().ok();
        }
    }
}

/// Two tools of one name cannot open their clients at the same moment, even on different servers, so it tries again.
fn jack_tool(program: &str, arguments: &[&str]) -> String {
    let mut printed = String::new();
    wait_until(&format!("{program} succeeds"), || {
        let output = Command::new(program).args(arguments).env("JACK_NO_START_SERVER", "1").output().unwrap();
        printed = String::from_utf8_lossy(&output.stdout).into_owned();
        output.status.success()
    });
    printed
}

fn theatre() -> Setup {
    venue(include_str!("../../../../venue-config/theatre.toml"))
}

fn venue(text: &str) -> Setup {
    let file = textfile::TextFile::new("venue.toml", text);
    Setup::new(&venue::Venue::parse(&file).unwrap(), &Default::default(), SoundBank::default())
}

fn hum(millis: usize) -> Vec<f32> {
    (0..16 * millis).map(|n| 0.14 * (n as f32 * 0.2).sin()).collect()
}

/// Someone on the right hums from the start.
fn humming(step: u64) -> Snapshot {
    let (clause, started, position) = (ClauseId(0), Time::ZERO, direction_of_yaw(-90.0) * 2.0);
    let voices = vec![VoiceState { clause, who: "a".into(), started, position, effort: Effort::Normal, radio: false }];
    Snapshot { t: Time::from_millis(step * 20), phase: Phase::Running, voices, ..Snapshot::default() }
}

fn start_humming(control: &mut Control) {
    control.add_clause(ClauseId(0), &hum(100), 16_000);
    control.update(&humming(0));
}

#[test]
fn a_voice_goes_out_of_its_jack_port_and_back_in_and_carries_on_after_the_server_is_killed() {
    isolated("", |_| {
        let mut server = JackServer::start(12, 48_000);
        let mut system = SoundSystem::open(theatre(), 1.0).unwrap();
        let mut microphone = Microphone::open(None).unwrap();
        assert_eq!((system.descriptions(), system.shortfalls()), (vec!["JACK, 12 channels at 48000 Hz"], vec![]));
        assert!(jack_tool("jack_lsp", &["-c", "cyclorama_out:out_11"]).contains("system:playback_12"));
        system.add_clause(ClauseId(0), &hum(40_000), 16_000);
        system.set_fader(venue::Bus::Voices, 6.0);

        let mut step = 0;
        let mut run_until = |what: &str, is_so: &dyn Fn(&SoundSystem, &Microphone, &[f32]) -> bool| {
            let mut heard = Vec::new();
            wait_until(what, || {
                step += 1;
                system.poll();
                system.update(&humming(step));
                microphone.read(&mut heard);
                is_so(&system, &microphone, &heard)
            });
        };
        let is_heard = |system: &SoundSystem, _: &Microphone, heard: &[f32]| {
            heard.iter().filter(|sample| (0.035..0.055).contains(*sample)).count() > 2000
                && system.audible_time() > Some(Time::ZERO)
        };
        jack_tool("jack_connect", &["cyclorama_out:out_6", "cyclorama_in:in_0"]);
        run_until("the voice is heard", &is_heard);

        server.0.kill().unwrap();
        server.0.wait().unwrap();
        run_until("both streams fail", &|system, microphone, _| {
            system.failures().len() == 1 && system.audible_time().is_none() && microphone.failure().is_some()
        });
        // A server of the same name takes over the killed one's slot, and gives it up properly.
        let _successor = JackServer::start(12, 44_100);
        run_until("both are back", &|system, microphone, _| {
            system.descriptions() == ["JACK, 12 channels at 44100 Hz"]
                && (microphone.failure(), microphone.sample_rate()) == (None, 44_100)
        });
        jack_tool("jack_connect", &["cyclorama_out:out_6", "cyclorama_in:in_0"]);
        run_until("the same clause is heard, as loud as before", &is_heard);
        drop((system, microphone));
    });
}

#[test]
fn headphones_have_a_device_of_their_own_and_a_test_signal_finds_each_ear() {
    let config = r#"pcm.worn { type null hint.show on }"#;
    isolated(config, |_| {
        let _server = JackServer::start(2, 48_000);
        let text = |device: &str| {
            format!(
                "name = 'a'\n[sound]\ndevice = 'worn'\nloudspeakers = [{{ azimuth-deg = 0 }}]
                headphones = {{ device = '{device}' }}"
            )
        };
        let missing = SoundSystem::open(venue(&text("lost")), 1.0).unwrap();
        assert!(
            missing.failures()[0].starts_with("no sound output is named `lost`") && missing.descriptions().len() == 1
        );
        drop(missing);

        let mut system = SoundSystem::open(venue(&text("jack")), 1.0).unwrap();
        assert_eq!(system.descriptions(), ["worn, 1 channels at 48000 Hz", "JACK, 2 channels at 48000 Hz"]);
        let (mut microphone, mut heard) = (Microphone::open(None).unwrap(), Vec::new());
        jack_tool("jack_connect", &["cyclorama_out:out_1", "cyclorama_in:in_0"]);
        let flash = Instant::now() + Duration::from_millis(300);
        system.test_click(2, flash);
        wait_until("the right ear clicks", || {
            microphone.read(&mut heard);
            heard.iter().any(|&sample| sample > 0.1)
        });
        assert!(Instant::now() > flash - Duration::from_millis(100));
    });
}

#[test]
fn a_small_jack_card_gets_a_downmix_unless_jack_is_named() {
    isolated("", |_| {
        let _server = JackServer::start(2, 48_000);
        for (device, channels, advice) in [(None, 2, "mixed down to stereo"), (Some("jack"), 12, "by hand")] {
            let (output, _) = Output::open(device, theatre(), 1.0).unwrap();
            assert!(output.notice().is_some_and(|notice| notice.contains("JACK has 2") && notice.contains(advice)));
            assert_eq!(jack_tool("jack_lsp", &["cyclorama_out"]).lines().count(), channels);
        }
    });
}

#[test]
fn missing_devices_are_reported_quietly() {
    isolated("pcm.default { type hw card 31 }", |_| {
        let error = |device| Output::open(device, theatre(), 1.0).err().unwrap();
        assert_eq!(error(None), DeviceError::NoDefault { what: "sound output" });
        assert_eq!(error(Some("JACK")), DeviceError::NoJackServer { what: "sound output" });
        assert!(
            error(Some("no such card"))
                .to_string()
                .starts_with("no sound output is named `no such card`; this machine has")
        );
        assert_eq!(Microphone::open(None).err(), Some(DeviceError::NoDefault { what: "microphone" }));
    });
}

#[test]
fn a_microphone_is_found_by_part_of_its_description() {
    let config = r#"pcm.desk { type file slave.pcm { type null } file "/dev/null" infile "FOLDER/in.raw"
        hint { show on description "Desk Microphone" } }"#;
    isolated(config, |folder| {
        std::fs::write(folder.join("in.raw"), 0.25_f32.to_ne_bytes().repeat(48_000)).unwrap();
        let (mut microphone, mut heard) = (Microphone::open(Some("desk mic")).unwrap(), Vec::new());
        assert_eq!(microphone.description(), "desk at 48000 Hz");
        wait_until("the file is heard", || {
            microphone.read(&mut heard);
            heard.len() >= 24_000
        });
        assert!(heard[..24_000].iter().all(|&sample| sample == 0.25));
    });
}

#[test]
fn chosen_channels_of_a_card_are_read_in_the_order_asked_for() {
    let config = r#"pcm.card { type multi hint.show on
        slaves.all { channels 4 pcm { type file slave.pcm { type null } file "/dev/null" infile "FOLDER/in.raw" } }
        bindings [ { slave all channel 0 } { slave all channel 1 } { slave all channel 2 } { slave all channel 3 } ] }
        pcm.sockets { type file slave.pcm { type null } file "/dev/null" infile "FOLDER/in.raw" hint.show on }"#;
    isolated(config, |folder| {
        std::fs::write(folder.join("in.raw"), [0.1_f32, 0.2, 0.3].map(f32::to_ne_bytes).concat().repeat(48_000))
            .unwrap();
        let (mut microphone, mut heard) = (Microphone::open_channels(Some("sockets"), &[2, 0]).unwrap(), Vec::new());
        wait_until("the file is heard", || {
            microphone.read(&mut heard);
            heard.len() >= 24_000
        });
        assert!(heard[..24_000].chunks(2).all(|frame| frame == [0.3, 0.1]));
        let fault = Microphone::open_channels(Some("card"), &[4]).err().unwrap().to_string();
        assert!(fault.contains("no channel 5, only 4"), "{fault}");
    });
}

#[test]
fn the_default_device_gets_stereo_and_says_so() {
    isolated("pcm.default { type null }", |_| {
        let (output, mut control) = Output::open(None, theatre(), 1.0).unwrap();
        assert_eq!(output.description(), "default, 2 channels at 48000 Hz");
        assert!(output.notice().is_some_and(|notice| notice.contains("names no sound `device`")));
        start_humming(&mut control);
        wait_until("the engine runs", || control.audible_time().get().is_some());
    });
}

#[test]
fn devices_that_only_take_integers_are_converted() {
    let config = r#"pcm.card { type linear hint.show on slave { format S16_LE
        pcm { type file slave.pcm { type null } file "/dev/null" infile "FOLDER/in.raw" } } }"#;
    isolated(config, |folder| {
        std::fs::write(folder.join("in.raw"), (-8192_i16).to_le_bytes().repeat(48_000)).unwrap();
        let (mut microphone, mut heard) = (Microphone::open(Some("card")).unwrap(), Vec::new());
        wait_until("the file is heard", || {
            microphone.read(&mut heard);
            heard.len() >= 24_000
        });
        assert!(heard[..24_000].iter().all(|&sample| sample == -0.25));

        // Each part may be handed to another thread.
        let opened = std::thread::spawn(move || (Output::open(Some("card"), theatre(), 1.0), microphone));
        let (output, mut control) = opened.join().unwrap().0.unwrap();
        assert_eq!((output.description(), output.notice()), ("card, 12 channels at 48000 Hz", None));
        start_humming(&mut control);
        wait_until("the engine runs", || control.audible_time().get().is_some());
    });
}
