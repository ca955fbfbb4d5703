use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use protocol::{ClauseId, Event, Explanation, Input, MindView, Snapshot, Time};
use stage::Stage;

use crate::scan::{Contents, scan};
use crate::sound::Compressed;
use crate::{ClauseSound, Damage, FORMAT_VERSION, Header, ReadError, Sound, StoredFile, UtteranceSound, UtteranceSpan};

/// A recording, read into memory. Threads may share one.
pub struct Recording {
    path: PathBuf,
    header: Header,
    stage: Stage,
    pub(crate) contents: Contents,
}

impl Recording {
    /// A file that was cut, or is still being written, opens as far as it goes: see [`Self::damage`].
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let path = path.to_owned();
        let read = |file: File| scan(BufReader::new(&file), file.metadata()?.len());
        let mut contents = match File::open(&path).and_then(read) {
            Ok(contents) => contents,
            Err(cause) => return Err(ReadError::Io { path, cause }),
        };
        let is_incomplete = matches!(contents.damage, Some(Damage::Cut | Damage::Corrupt(_)));
        let header = contents.header.take().unwrap_or_default();
        if let Some(version) = header["format_version"].as_u64().filter(|&version| version > FORMAT_VERSION) {
            return Err(ReadError::Newer { path, version });
        }
        match (serde_json::from_value(header), contents.stage.take()) {
            (Ok(header), Some(stage)) => Ok(Self { path, header, stage, contents }),
            (Err(_), _) if !is_incomplete => Err(ReadError::NotARecording { path }),
            _ => Err(match contents.excess {
                Some(cause) => ReadError::BeyondLimit { path, cause },
                None => ReadError::NoOpening { path },
            }),
        }
    }

    /// What the user should be told about this file, unless it is whole.
    pub fn damage(&self) -> Option<&Damage> {
        self.contents.damage.as_ref()
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn scenario_files(&self) -> &[StoredFile] {
        &self.contents.scenario_files
    }

    pub fn venue_file(&self) -> &StoredFile {
        &self.contents.venue_file
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn inputs(&self) -> &[Input] {
        &self.contents.inputs
    }

    pub fn events(&self) -> &[Event] {
        &self.contents.events
    }

    /// The time of the last thing recorded.
    pub fn duration(&self) -> Time {
        let last_input = self.inputs().last().map_or(Time::ZERO, |input| input.t);
        let last_event = self.events().last().map_or(Time::ZERO, |event| event.t);
        self.contents.timeline.end().max(last_input).max(last_event)
    }

    /// The run at any moment, with motion interpolated. Before the first frame and after the last, it holds still.
    pub fn snapshot_at(&self, t: Time) -> Snapshot {
        self.contents.timeline.snapshot_at(t)
    }

    /// Decodes a clause. There is none if it was never synthesised, as in a run with no sound.
    pub fn clause(&self, clause: ClauseId) -> Result<Option<ClauseSound>, ReadError> {
        let Some((_, stored)) = self.contents.clauses.get(&clause) else { return Ok(None) };
        let sound = self.decode(&stored.sound)?;
        Ok(Some(ClauseSound { clause, sound, words: stored.words.clone(), phonemes: stored.phonemes.clone() }))
    }

    /// The trainee's utterances, in the order that [`Self::utterance`] counts them.
    pub fn utterances(&self) -> impl ExactSizeIterator<Item = UtteranceSpan> {
        self.contents.utterances.iter().map(|stored| UtteranceSpan {
            who: stored.who.clone(),
            started: stored.started,
            duration: stored.sound.duration(),
        })
    }

    /// Decodes one of the trainee's utterances.
    pub fn utterance(&self, index: usize) -> Result<Option<UtteranceSound>, ReadError> {
        let Some(stored) = self.contents.utterances.get(index) else { return Ok(None) };
        let sound = self.decode(&stored.sound)?;
        Ok(Some(UtteranceSound { who: stored.who.clone(), started: stored.started, sound }))
    }

    /// Why the event with this number came about, if anyone had reasons.
    pub fn explanation(&self, event: u64) -> Option<&Explanation> {
        self.contents.explanations.get(&event)
    }

    /// A character's mind as it was last noted at or before `t`, with its numbers to 0.01.
    pub fn mind_at(&self, who: &str, t: Time) -> Option<MindView> {
        self.contents.minds.at(who, t)
    }

    /// The last that was logged.
    pub fn exposure(&self) -> Option<crate::Exposure> {
        self.contents.exposure
    }

    fn decode(&self, compressed: &Compressed) -> Result<Sound, ReadError> {
        compressed.decode().map_err(|cause| ReadError::Speech { path: self.path.clone(), cause: cause.to_string() })
    }
}
