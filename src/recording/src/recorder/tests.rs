use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::Mutex;

use protocol::{EventKind, Phase};

use super::*;
use crate::{Damage, Header, Recording, StoredFile};

/// A file that fills up when `room_bytes` is spent, and stalls while the test holds that lock.
struct FaultyDisk {
    file: File,
    room_bytes: Arc<Mutex<usize>>,
}

impl Write for FaultyDisk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut room_bytes = self.room_bytes.lock().unwrap();
        *room_bytes = room_bytes.checked_sub(bytes.len()).ok_or(io::Error::other("no space left on device"))?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for FaultyDisk {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

fn recorder_on_faulty_disk(path: &Path) -> (Recorder, Arc<Mutex<usize>>) {
    let room_bytes = Arc::new(Mutex::new(usize::MAX));
    let disk = FaultyDisk { file: File::create_new(path).unwrap(), room_bytes: Arc::clone(&room_bytes) };
    let opening = Opening {
        header: Header::new("farm", "The farm", "foreman".into(), 1),
        scenario_files: Vec::new(),
        venue_file: StoredFile::default(),
        stage: stage::Stage::default(),
    };
    (Recorder::spawn(path, Writer::on_disk(path, Box::new(disk), &opening).unwrap(), None).unwrap(), room_bytes)
}

/// Sends events until the recorder reports a failure, and then some more.
fn record_past_failure(recorder: &mut Recorder, pause: std::time::Duration) {
    let event = |n| Event { n, t: Time::from_millis(n), kind: EventKind::Phase { phase: Phase::Running } };
    let failed_at = (0..2_000_000).find(|&n| {
        recorder.event(&event(n));
        thread::sleep(pause);
        recorder.failure().is_some()
    });
    recorder.event(&event(failed_at.expect("the failure is reported") + 1));
    recorder.snapshot(&Snapshot::default());
}

#[test]
fn a_full_disk_is_reported_and_leaves_a_readable_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.mcap");
    let (mut recorder, room_bytes) = recorder_on_faulty_disk(&path);
    *room_bytes.lock().unwrap() = 60;
    record_past_failure(&mut recorder, std::time::Duration::from_millis(20));

    let message = recorder.finish().unwrap_err().to_string();
    assert!(message.contains("run.mcap") && message.contains("no space left"), "{message}");
    assert_eq!(Recording::open(&path).unwrap().damage(), Some(&Damage::Cut));
}

#[test]
fn a_stalled_disk_never_blocks_the_caller_and_leaves_no_hole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.mcap");
    let (mut recorder, room_bytes) = recorder_on_faulty_disk(&path);
    let stall = room_bytes.lock().unwrap();
    record_past_failure(&mut recorder, std::time::Duration::ZERO);
    drop(stall);

    assert!(recorder.finish().unwrap_err().to_string().contains("does not keep up"));
    let recording = Recording::open(&path).unwrap();
    assert_eq!(recording.damage(), Some(&Damage::Cut));
    assert!(recording.events().len() >= QUEUE_ENTRIES);
    assert!(recording.events().iter().zip(0..).all(|(event, n)| event.n == n));
}
