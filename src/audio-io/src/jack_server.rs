use std::fs::{File, TryLockError};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use cpal::platform::JackHost;
use cpal::traits::HostTrait;

use crate::device::Direction;
use crate::health::Health;

/// cpal adds `_out` or `_in`. Its host would put the process id in the name, so devices are made without the host.
const CLIENT: &str = "cyclorama";

type JackDevice = <JackHost as HostTrait>::Device;

/// A server takes clients a moment before its card has all its ports.
const SETTLES_IN: Duration = Duration::from_millis(300);

static STREAMS: Mutex<Vec<Weak<Health>>> = Mutex::new(Vec::new());

/// Notes a stream on the server, whose health must be dropped only after it has been closed.
pub(crate) fn enrol(health: &Arc<Health>) {
    let mut streams = STREAMS.lock().unwrap_or_else(PoisonError::into_inner);
    streams.retain(|stream| stream.strong_count() > 0);
    streams.push(Arc::downgrade(health));
}

/// libjack picks the server by `JACK_DEFAULT_SERVER`. None is ever started.
fn probe() -> Option<jack::Client> {
    // When a client opens, libjack frees those of a server that has died, and closing them afterwards would crash.
    let streams = STREAMS.lock().unwrap_or_else(PoisonError::into_inner).clone();
    if streams.iter().filter_map(Weak::upgrade).any(|health| health.failure().is_some()) {
        return None;
    }
    // Without libjack, setting the logger would panic.
    jack::jack_sys::library().ok()?;
    jack::set_logger(jack::LoggerType::None);
    Some(jack::Client::new(CLIENT, jack::ClientOptions::NO_START_SERVER).ok()?.0)
}

/// Whether a server is running again, and has had time to settle.
pub(crate) fn is_back() -> bool {
    let _turn = take_turn();
    probe().inspect(|_| std::thread::sleep(SETTLES_IN)).is_some()
}

/// A client of the server that is running, if one is, with the number of sound card ports that it will be joined to.
pub(crate) fn find(direction: Direction) -> Option<(cpal::Device, usize)> {
    let probe = probe()?;
    let (connect, start_server) = (true, false);
    let (device, ports) = match direction {
        Direction::Output => (JackDevice::default_output_device(CLIENT, connect, start_server), "system:playback_.*"),
        Direction::Input => (JackDevice::default_input_device(CLIENT, connect, start_server), "system:capture_.*"),
    };
    Some((device.ok()?.into(), probe.ports(Some(ports), None, jack::PortFlags::empty()).len()))
}

/// While a client opens, libjack listens on a socket that is named after the client but not after the server. So two
/// Cycloramas that start together break each other's clients, even on different servers, unless they take turns.
/// The turn lasts until the file is dropped. If it cannot be had, opening goes ahead without it.
pub(crate) fn take_turn() -> Option<File> {
    const PATH: &str = "/dev/shm/cyclorama-jack.lock";
    // Another user's file can only be read, which is enough to lock it.
    let file = File::open(PATH).or_else(|_| File::create_new(PATH)).or_else(|_| File::open(PATH)).ok()?;
    for _ in 0..500 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
            result => return result.ok().map(|()| file),
        }
    }
    None
}
