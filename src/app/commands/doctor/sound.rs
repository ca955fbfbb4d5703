//! Opens the venue's sound devices as a run does. Nothing is played.

use std::time::Duration;

use audio_io::{DeviceError, Microphone, SoundSystem};
use mixer::{Setup, SoundBank};
use stage::Stage;
use venue::{Layout, MicrophoneInput, MicrophoneMode, Venue};

use super::finding::Finding;

const LISTENS_FOR: Duration = Duration::from_secs(1);
/// Any microphone that is switched on hears more than this.
const SILENCE: f32 = 1e-5;
const CLIPPING: f32 = 0.99;
const FIND_THE_DEVICE: &str = "Plug it in, and close other programs that use it. If `id` does not list audio, run \
    `sudo usermod -aG audio $USER` and log in again. `aplay -L` and `arecord -L` list the names that the venue's `device` takes.";

fn unopened(cause: &DeviceError) -> Finding {
    match cause {
        DeviceError::NoJackServer { .. } => {
            Finding::fault(cause, "Start jackd as this user, or name another `device`.")
        }
        _ => Finding::fault(cause, FIND_THE_DEVICE),
    }
}

pub fn outputs(venue: &Venue) -> Vec<Finding> {
    if !venue.sound.play {
        return vec![Finding::unused()];
    }
    let setup = Setup::new(venue, &Stage::default(), SoundBank::default());
    let head_fault = setup.head_fault.clone();
    let mut system = match SoundSystem::open(setup, 1.0) {
        Ok(system) => system,
        Err(cause) => return vec![unopened(&cause)],
    };
    std::thread::sleep(LISTENS_FOR);
    system.poll();
    let mut findings = Vec::from_iter(system.descriptions().into_iter().map(Finding::ok));
    findings.extend(system.failures().into_iter().map(|cause| Finding::fault(cause, FIND_THE_DEVICE)));
    let more_channels = "Name a card with enough channels as `device` under the venue's [sound].";
    findings.extend(system.shortfalls().into_iter().map(|shortfall| Finding::warning(shortfall, more_channels)));
    findings.extend(head_fault.map(|cause| {
        let detail = format!("the headphones use a plainer head in place of {cause}");
        Finding::warning(detail, "Correct the SOFA file's path in the venue, or install libmysofa1.")
    }));
    if venue.sound.calibration_db.is_none() && venue.sound.layout != Layout::Headphones {
        let detail = "the loudspeakers are not calibrated, so they play quietly and no noise dose is kept";
        findings.push(Finding::warning(
            detail,
            "Run `cyclorama venue test` with this venue's name or file after it, and a sound level meter at hand.",
        ));
    }
    findings
}

pub fn microphones(venue: &Venue) -> Vec<Finding> {
    match venue.microphone.mode {
        MicrophoneMode::None => vec![Finding::unused()],
        _ => venue.microphone.inputs.iter().map(listen_to).collect(),
    }
}

fn listen_to(input: &MicrophoneInput) -> Finding {
    let mut microphone = match Microphone::open_channels(input.device.as_deref(), input.channel.as_slice()) {
        Ok(microphone) => microphone,
        Err(cause) => return unopened(&cause),
    };
    std::thread::sleep(LISTENS_FOR);
    let mut samples = Vec::new();
    microphone.read(&mut samples);
    let whose = input.role.iter().map(|role| format!("{role}: "));
    let name = whose.chain([microphone.description().to_owned()]).collect::<String>();
    match (microphone.failure(), samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))) {
        (Some(cause), _) => Finding::fault(cause, FIND_THE_DEVICE),
        (None, ..SILENCE) => Finding::warning(
            format!("{name} gives only silence"),
            "Switch it on, and unmute it in alsamixer; check its phantom power, its gate and the venue's `channel`.",
        ),
        (None, CLIPPING..) => Finding::warning(format!("{name} is clipping"), "Turn its gain down."),
        (None, peak) => Finding::ok(format!("{name}, peaking at {:.0} dB", 20.0 * peak.log10())),
    }
}
