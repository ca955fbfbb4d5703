use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use protocol::{Event, Explanation, Input, MindView, Snapshot, Time};

use crate::thinner::Thinner;
use crate::writer::{create_file, failure};
use crate::{Backlog, ClauseSound, Opening, Recording, UtteranceSound, WriteError, Writer};

/// When this many entries wait, the recording ends there and says so: a log with a hole in it would replay wrongly.
const QUEUE_ENTRIES: usize = 8192;
/// Long before that, with some minutes of them waiting, frames are dropped. That only makes motion coarser.
const QUEUE_FRAMES: usize = 2048;

enum Entry {
    Input(Input),
    Event(Event),
    Frame(Box<Snapshot>),
    Clause(ClauseSound),
    Utterance(UtteranceSound),
    Exposure(crate::Exposure),
    Explanation(Explanation),
    Minds(Time, Vec<MindView>),
}

#[derive(Default)]
struct Shared {
    waiting_frames: AtomicUsize,
    failure: OnceLock<WriteError>,
}

/// Writes a recording on a thread of its own. Only `create`, `finish` and dropping it wait for the disk.
/// While the disk is full, what is recorded waits in memory. After any other failure it takes entries and discards
/// them, so the exercise goes on.
pub struct Recorder {
    path: PathBuf,
    thinner: Thinner,
    queue: Option<SyncSender<Entry>>,
    thread: Option<JoinHandle<()>>,
    shared: Arc<Shared>,
    backlog: Option<Backlog>,
}

impl Recorder {
    /// Makes the file, and its folder if need be. An existing file is an error.
    pub fn create(path: &Path, opening: &Opening) -> Result<Self, WriteError> {
        Self::begin(path, opening, Ok)
    }

    /// Begins as a copy of all that `parent` holds before `t`, and waits for that. Carry on from `t`.
    pub fn create_from(path: &Path, opening: &Opening, parent: &Recording, t: Time) -> Result<Self, WriteError> {
        Self::begin(path, opening, |writer| writer.with_past(parent, t))
    }

    fn begin(
        path: &Path,
        opening: &Opening,
        add_past: impl FnOnce(Writer) -> Result<Writer, WriteError>,
    ) -> Result<Self, WriteError> {
        let backlog = Backlog::of(path, create_file(path)?);
        Self::spawn(path, add_past(Writer::on_disk(path, Box::new(backlog.clone()), opening)?)?, Some(backlog))
    }

    fn spawn(path: &Path, writer: Writer, backlog: Option<Backlog>) -> Result<Self, WriteError> {
        let (queue, entries) = mpsc::sync_channel(QUEUE_ENTRIES);
        let shared = Arc::new(Shared::default());
        let (theirs, their_backlog) = (Arc::clone(&shared), backlog.clone());
        let work = move || {
            if let Err(error) = write_all(writer, &entries, &theirs, their_backlog.as_ref()) {
                theirs.failure.get_or_init(|| error);
            }
        };
        let thread =
            thread::Builder::new().name("recorder".into()).spawn(work).map_err(|cause| failure(path, cause))?;
        Ok(Self {
            path: path.into(),
            thinner: Thinner::default(),
            queue: Some(queue),
            thread: Some(thread),
            shared,
            backlog,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Why recording has stopped, if it has. Cheap enough to ask at every step.
    pub fn failure(&self) -> Option<&WriteError> {
        self.shared.failure.get()
    }

    /// Whether the disk is full, so that what is recorded waits in memory.
    pub fn is_waiting_for_room(&self) -> bool {
        self.failure().is_none() && self.backlog.as_ref().is_some_and(Backlog::is_waiting)
    }

    pub fn input(&mut self, input: &Input) {
        self.send(Entry::Input(input.clone()));
    }

    pub fn event(&mut self, event: &Event) {
        self.send(Entry::Event(event.clone()));
    }

    pub fn explanation(&mut self, explanation: &Explanation) {
        self.send(Entry::Explanation(explanation.clone()));
    }

    /// Keeps only what has changed since the last call. Like frames, minds are dropped while the disk is far behind.
    pub fn minds(&mut self, t: Time, minds: &[MindView]) {
        if self.keeps_up() {
            self.send(Entry::Minds(t, minds.to_vec()));
        }
    }

    /// Takes every step's snapshot, and keeps those that are needed.
    pub fn snapshot(&mut self, snapshot: &Snapshot) {
        if self.keeps_up() && self.thinner.keeps(snapshot) {
            self.send_frame(snapshot.clone());
        }
    }

    pub fn clause(&mut self, clause: ClauseSound) {
        self.send(Entry::Clause(clause));
    }

    pub fn utterance(&mut self, utterance: UtteranceSound) {
        self.send(Entry::Utterance(utterance));
    }

    pub fn exposure(&mut self, exposure: crate::Exposure) {
        self.send(Entry::Exposure(exposure));
    }

    /// Waits for all to be written and closes the file. Dropping does the same, but cannot report a failure.
    pub fn finish(self) -> Result<(), WriteError> {
        self.finish_or_hold()?.map_or(Ok(()), |backlog| backlog.save())
    }

    /// As [`Self::finish`], but on a full disk it gives what still waits. For as long as that is kept, it is written
    /// as soon as there is room.
    pub fn finish_or_hold(mut self) -> Result<Option<Backlog>, WriteError> {
        self.close();
        self.failure().cloned().map_or(Ok(()), Err)?;
        Ok(self.backlog.take().filter(Backlog::is_waiting).inspect(Backlog::keep_trying))
    }

    fn keeps_up(&self) -> bool {
        self.shared.waiting_frames.load(Ordering::Relaxed) < QUEUE_FRAMES
    }

    fn send_frame(&mut self, snapshot: Snapshot) {
        self.shared.waiting_frames.fetch_add(1, Ordering::Relaxed);
        self.send(Entry::Frame(Box::new(snapshot)));
    }

    fn send(&mut self, entry: Entry) {
        let Some(queue) = &self.queue else { return };
        let cause = match queue.try_send(entry) {
            Ok(()) => return,
            Err(TrySendError::Full(_)) => "the disk does not keep up",
            Err(TrySendError::Disconnected(_)) => "its thread has stopped",
        };
        self.shared.failure.get_or_init(|| failure(&self.path, cause));
        self.queue = None;
    }

    fn close(&mut self) {
        if let Some(last) = self.thinner.take_skipped() {
            self.send_frame(last);
        }
        self.queue = None;
        if self.thread.take().is_some_and(|thread| thread.join().is_err()) {
            self.shared.failure.get_or_init(|| failure(&self.path, "its thread has stopped"));
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.close();
    }
}

fn write_all(
    mut writer: Writer,
    entries: &Receiver<Entry>,
    shared: &Shared,
    backlog: Option<&Backlog>,
) -> Result<(), WriteError> {
    loop {
        match entries.recv_timeout(writer.until_flush()) {
            Ok(Entry::Input(input)) => writer.input(&input)?,
            Ok(Entry::Event(event)) => writer.event(&event)?,
            Ok(Entry::Frame(snapshot)) => {
                shared.waiting_frames.fetch_sub(1, Ordering::Relaxed);
                writer.frame(&snapshot)?;
            }
            Ok(Entry::Clause(clause)) => writer.clause(clause)?,
            Ok(Entry::Utterance(utterance)) => writer.utterance(utterance)?,
            Ok(Entry::Exposure(exposure)) => writer.exposure(&exposure)?,
            Ok(Entry::Explanation(explanation)) => writer.explanation(&explanation)?,
            Ok(Entry::Minds(t, minds)) => writer.minds(t, &minds)?,
            Err(RecvTimeoutError::Timeout) => {
                writer.flush()?;
                // In a pause nothing new is written, and yet room may have been made.
                if let Some(backlog) = backlog.filter(|it| it.is_waiting()) {
                    backlog.save().ok();
                }
            }
            // With no index at its end, a file that was given up on reads as cut short, which it is.
            Err(RecvTimeoutError::Disconnected) if shared.failure.get().is_some() => return writer.abandon(),
            Err(RecvTimeoutError::Disconnected) => return writer.finish(),
        }
    }
}

#[cfg(test)]
mod tests;
