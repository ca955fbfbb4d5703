//! A live recording's file, which holds back in memory what a full disk will not take.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::WriteError;
use crate::writer::failure;

/// About an hour of a busy exercise. With more than this waiting, the recording ends.
const MOST_HELD_BYTES: usize = 128 << 20;
const RETRY_EVERY: Duration = Duration::from_secs(1);

/// The bytes of a recording that are not on the disk yet. Clones share it, and the last one closes the file.
#[derive(Clone)]
pub struct Backlog(Arc<Shared>);

struct Shared {
    path: PathBuf,
    held: Mutex<Held>,
    /// Apart from the lock, which is held while the disk works.
    is_waiting: AtomicBool,
}

struct Held {
    file: File,
    bytes: Vec<u8>,
    /// How many have been taken in all.
    position: u64,
}

impl Backlog {
    pub(crate) fn of(path: &Path, file: File) -> Self {
        let held = Mutex::new(Held { file, bytes: Vec::new(), position: 0 });
        Self(Arc::new(Shared { path: path.into(), held, is_waiting: AtomicBool::new(false) }))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Whether the disk refused some of it at the last try. It never waits.
    pub fn is_waiting(&self) -> bool {
        self.0.is_waiting.load(Ordering::Relaxed)
    }

    /// Writes all that waits, or says why it cannot.
    pub fn save(&self) -> Result<(), WriteError> {
        self.write_out().map_err(|cause| failure(self.path(), cause))
    }

    /// Tries again each second on a thread of its own, until all is written or this is dropped.
    pub(crate) fn keep_trying(&self) {
        let wanted = Arc::downgrade(&self.0);
        std::thread::spawn(move || {
            while wanted.upgrade().is_some_and(|shared| Self(shared).write_out().is_err()) {
                std::thread::sleep(RETRY_EVERY);
            }
        });
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.0.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It reaches the disk itself, so that a power cut loses no more than a crash does.
    fn write_out(&self) -> io::Result<()> {
        let Held { file, bytes, .. } = &mut *self.held();
        let outcome = drain(bytes, file).and_then(|()| file.sync_data());
        self.0.is_waiting.store(!bytes.is_empty(), Ordering::Relaxed);
        outcome
    }
}

/// Unlike `write_all`, it leaves exactly what was not written.
fn drain(bytes: &mut Vec<u8>, file: &mut File) -> io::Result<()> {
    while !bytes.is_empty() {
        match file.write(bytes) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(written) => drop(bytes.drain(..written)),
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(())
}

impl Write for Backlog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut held = self.held();
        held.bytes.extend_from_slice(bytes);
        held.position += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let is_full = |cause: &io::Error| matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
        match self.write_out() {
            Err(cause) if is_full(&cause) && (1..MOST_HELD_BYTES).contains(&self.held().bytes.len()) => Ok(()),
            outcome => outcome,
        }
    }
}

/// The file is only ever appended to, so it is only asked where it stands.
impl Seek for Backlog {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        match position {
            SeekFrom::Current(0) | SeekFrom::End(0) => Ok(self.held().position),
            _ => Err(ErrorKind::Unsupported.into()),
        }
    }
}
