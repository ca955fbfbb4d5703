use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use mcap::records::MessageHeader;
use mcap::{Attachment, McapError, WriteOptions};
use protocol::{Event, Explanation, Input, MindView, Snapshot, Time};
use serde::Serialize;

use crate::frame::FrameEncoder;
use crate::minds::MindEncoder;
use crate::sound::{Compressed, StoredClause, StoredUtterance};
use crate::thinner::Thinner;
use crate::topic::{NANOS_PER_MILLI, SCENARIO_PREFIX, Topic, VENUE_PREFIX};
use crate::{ClauseSound, Opening, Recording, StoredFile, UtteranceSound, WriteError, copy};

/// Half of the promised second, which leaves the rest to a slow disk.
const FLUSH_PERIOD: Duration = Duration::from_millis(500);

pub(crate) trait Disk: Write + Seek + Send {}
impl<T: Write + Seek + Send> Disk for T {}

/// Writes a recording on the caller's thread. After an error, what was flushed before it can still be read.
pub struct Writer {
    path: PathBuf,
    mcap: mcap::Writer<Box<dyn Disk>>,
    /// By `Topic as usize`.
    channels: Vec<u16>,
    sequence: u32,
    latest: Time,
    flushed_at: Instant,
    unflushed: bool,
    thinner: Thinner,
    frames: FrameEncoder,
    minds: MindEncoder,
}

impl Writer {
    /// Makes the file, and its folder if need be. An existing file is an error.
    pub fn create(path: &Path, opening: &Opening) -> Result<Self, WriteError> {
        Self::on_disk(path, Box::new(SyncedFile(BufWriter::new(create_file(path)?))), opening)
    }

    /// Begins as a copy of all that `parent` holds before `t`, so that the new file stands alone. Carry on from `t`.
    pub fn create_from(path: &Path, opening: &Opening, parent: &Recording, t: Time) -> Result<Self, WriteError> {
        Self::create(path, opening)?.with_past(parent, t)
    }

    pub(crate) fn with_past(mut self, parent: &Recording, t: Time) -> Result<Self, WriteError> {
        for message in copy::before(&parent.contents, t).map_err(|cause| failure(&self.path, cause))? {
            self.json(message.topic, message.t, &message.json)?;
        }
        self.flush()?;
        Ok(self)
    }

    pub(crate) fn on_disk(path: &Path, disk: Box<dyn Disk>, opening: &Opening) -> Result<Self, WriteError> {
        let failed = |cause| mcap_failure(path, cause);
        // Without seeking a chunk is written whole, so the file is only ever appended to.
        let options = WriteOptions::new().library("cyclorama").disable_seeking(true).compression_threads(0);
        let mut mcap = options.create(disk).map_err(failed)?;
        let mut channels = Vec::new();
        for topic in Topic::ALL {
            let (name, text) = topic.schema();
            let schema = mcap.add_schema(name, "jsonschema", text.as_bytes()).map_err(failed)?;
            channels.push(mcap.add_channel(schema, topic.name(), "json", &BTreeMap::new()).map_err(failed)?);
        }
        let mut writer = Self {
            path: path.into(),
            mcap,
            channels,
            sequence: 0,
            latest: Time::ZERO,
            flushed_at: Instant::now(),
            unflushed: false,
            thinner: Thinner::default(),
            frames: FrameEncoder::default(),
            minds: MindEncoder::default(),
        };
        writer.message(Topic::Header, Time::ZERO, &opening.header)?;
        for file in &opening.scenario_files {
            writer.attach(SCENARIO_PREFIX, file)?;
        }
        writer.attach(VENUE_PREFIX, &opening.venue_file)?;
        // The stage comes last: a reader that finds it has the whole opening.
        writer.message(Topic::Stage, Time::ZERO, &opening.stage)?;
        writer.flush()?;
        Ok(writer)
    }

    pub fn input(&mut self, input: &Input) -> Result<(), WriteError> {
        self.message(Topic::Inputs, input.t, input)
    }

    pub fn event(&mut self, event: &Event) -> Result<(), WriteError> {
        self.message(Topic::Events, event.t, event)
    }

    pub fn explanation(&mut self, explanation: &Explanation) -> Result<(), WriteError> {
        self.message(Topic::Explanations, self.latest, explanation)
    }

    /// Keeps only what has changed since the last call.
    pub fn minds(&mut self, t: Time, minds: &[MindView]) -> Result<(), WriteError> {
        self.minds.encode(t, minds).map_or(Ok(()), |changes| self.message(Topic::Minds, t, &changes))
    }

    /// Takes every step's snapshot, and keeps those that are needed.
    pub fn snapshot(&mut self, snapshot: &Snapshot) -> Result<(), WriteError> {
        if self.thinner.keeps(snapshot) { self.frame(snapshot) } else { self.flush_if_due() }
    }

    pub fn clause(&mut self, clause: ClauseSound) -> Result<(), WriteError> {
        let ClauseSound { clause, sound, words, phonemes } = clause;
        let sound = Compressed::new(&sound).map_err(|cause| failure(&self.path, cause))?;
        self.message(Topic::Clauses, self.latest, &StoredClause { clause, words, phonemes, sound })
    }

    pub fn utterance(&mut self, utterance: UtteranceSound) -> Result<(), WriteError> {
        let UtteranceSound { who, started, sound } = utterance;
        let sound = Compressed::new(&sound).map_err(|cause| failure(&self.path, cause))?;
        self.message(Topic::Utterances, self.latest, &StoredUtterance { who, started, sound })
    }

    pub fn exposure(&mut self, exposure: &crate::Exposure) -> Result<(), WriteError> {
        self.message(Topic::Exposure, exposure.t, exposure)
    }

    /// Puts all that was written on the disk. Writing does so twice a second; call this before a long wait.
    pub fn flush(&mut self) -> Result<(), WriteError> {
        self.flushed_at = Instant::now();
        if std::mem::take(&mut self.unflushed) {
            self.mcap.flush().map_err(|cause| mcap_failure(&self.path, cause))?;
        }
        Ok(())
    }

    /// Adds the last moment and the index, and closes the file.
    pub fn finish(mut self) -> Result<(), WriteError> {
        if let Some(last) = self.thinner.take_skipped() {
            self.frame(&last)?;
        }
        self.mcap.finish().map_err(|cause| mcap_failure(&self.path, cause))?;
        self.mcap.into_inner().flush().map_err(|cause| failure(&self.path, cause))
    }

    /// Closes the file without its index.
    pub(crate) fn abandon(mut self) -> Result<(), WriteError> {
        self.flush()?;
        drop(self.mcap.into_inner());
        Ok(())
    }

    pub(crate) fn frame(&mut self, snapshot: &Snapshot) -> Result<(), WriteError> {
        for block in &snapshot.blocks {
            if self.frames.is_new(block) {
                self.message(Topic::Blocks, snapshot.t, block)?;
            }
        }
        let (topic, frame) = self.frames.encode(snapshot);
        self.message(topic, snapshot.t, &frame)
    }

    pub(crate) fn until_flush(&self) -> Duration {
        FLUSH_PERIOD.saturating_sub(self.flushed_at.elapsed())
    }

    fn flush_if_due(&mut self) -> Result<(), WriteError> {
        if self.until_flush().is_zero() { self.flush() } else { Ok(()) }
    }

    fn message(&mut self, topic: Topic, t: Time, value: &impl Serialize) -> Result<(), WriteError> {
        let json = serde_json::to_vec(value).map_err(|cause| failure(&self.path, cause))?;
        self.json(topic, t, &json)
    }

    fn json(&mut self, topic: Topic, t: Time, json: &[u8]) -> Result<(), WriteError> {
        let nanos = t.millis().saturating_mul(NANOS_PER_MILLI);
        let channel_id = self.channels[topic as usize];
        let header = MessageHeader { channel_id, sequence: self.sequence, log_time: nanos, publish_time: nanos };
        self.mcap.write_to_known_channel(&header, json).map_err(|cause| mcap_failure(&self.path, cause))?;
        self.sequence = self.sequence.wrapping_add(1);
        self.latest = self.latest.max(t);
        self.unflushed = true;
        self.flush_if_due()
    }

    fn attach(&mut self, prefix: &str, file: &StoredFile) -> Result<(), WriteError> {
        let media_type = if file.name.ends_with(".toml") { "application/toml" } else { "application/octet-stream" };
        let attachment = Attachment {
            log_time: 0,
            create_time: 0,
            name: format!("{prefix}{}", file.name),
            media_type: media_type.into(),
            data: file.bytes.as_slice().into(),
        };
        self.mcap.attach(&attachment).map_err(|cause| mcap_failure(&self.path, cause))
    }
}

pub(crate) fn create_file(path: &Path) -> Result<File, WriteError> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|cause| failure(path, cause))?;
    }
    let file = File::create_new(path).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => WriteError::Exists { path: path.into() },
        _ => failure(path, cause),
    })?;
    // Elsewhere a lock would keep readers out. A file system without locks is no reason to record nothing.
    if cfg!(unix) {
        file.lock().ok();
    }
    Ok(file)
}

/// Whether some program's writer has the file open. Only Unix can tell.
pub fn is_being_written(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
}

pub(crate) fn failure(path: &Path, cause: impl Display) -> WriteError {
    WriteError::Failed { path: path.into(), cause: cause.to_string() }
}

/// The library's own wording hides the system's, which is the one that says "No space left on device".
fn mcap_failure(path: &Path, error: McapError) -> WriteError {
    match error {
        McapError::Io(cause) => failure(path, cause),
        other => failure(path, other),
    }
}

/// A file whose `flush` reaches the disk itself, so that a power cut loses no more than a crash does.
struct SyncedFile(BufWriter<File>);

impl Write for SyncedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()?;
        self.0.get_ref().sync_data()
    }
}

impl Seek for SyncedFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}
