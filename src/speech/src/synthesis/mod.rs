//! Clauses to sound, with the time of every word and phoneme.

mod align;
mod cache;
mod clause;
mod curve;
mod espeak;
mod graph;
mod ipa;
mod melody;
mod model;
mod pauses;
mod piper;
mod pitch;
mod recorded;
mod spectrum;
mod style;
mod timbre;
mod vocal;
mod voices;
mod warp;
mod wording;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use protocol::{ClauseRequest, ClauseTiming, Time, TimedText};
use serde::{Deserialize, Serialize};

use crate::process::{Answer, Fetched, Job, Prepare, Supervisor, Task};
use crate::{Deadlines, Error, WorkerCommand};
pub use clause::MOST_CLAUSE_CHARACTERS;
pub(crate) use clause::{ClauseMaker, ClauseTask};
pub use espeak::language_fault;
pub use ipa::pronunciation_fault;
use model::VoiceFiles;
pub use model::VoiceModel;
pub use recorded::{RecordedLine, RecordedSound};
pub use voices::{Voice, Voices};

/// The rate of every voice.
pub const SPEECH_RATE_HZ: u32 = 24_000;
/// The level of every clause, leaving out its pauses. The mixer applies effort and distance.
pub const SPEECH_RMS: f32 = 0.1;
const MOST_WAITING: usize = 64;
const LINE_CACHE_VARIABLE: &str = "CYCLORAMA_LINE_CACHE";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpokenClause {
    /// Mono. Empty for a text with nothing to pronounce.
    #[serde(skip)]
    pub samples: Vec<f32>,
    pub rate_hz: u32,
    pub timing: ClauseTiming,
    /// In IPA, without marks of stress.
    pub phonemes: Vec<TimedText>,
}

impl SpokenClause {
    /// With other samples, and with the starts and ends of its words and phonemes moved to match.
    fn retimed(mut self, samples: Vec<f32>, start: impl Fn(Time) -> Time, end: impl Fn(Time) -> Time) -> Self {
        self.timing.duration = time_of(samples.len());
        for parts in [&mut self.timing.words, &mut self.phonemes] {
            let mut last = Time::ZERO;
            for part in parts {
                part.start = start(part.start).clamp(last, self.timing.duration);
                part.end = end(part.end).clamp(part.start, self.timing.duration);
                last = part.end;
            }
        }
        Self { samples, ..self }
    }
}

fn time_of(sample: usize) -> Time {
    Time::from_seconds(sample as f64 / f64::from(SPEECH_RATE_HZ))
}

/// The handle to a synthesising child process, which starts when first needed and ends when this is dropped.
pub struct Synthesiser {
    supervisor: Supervisor<ClauseRequest>,
    voices: Voices,
    files: BTreeMap<VoiceModel, Fetched<VoiceFiles>>,
    /// The models that the child has run.
    warm: BTreeSet<VoiceModel>,
    cache: Option<PathBuf>,
}

impl Synthesiser {
    pub fn new(command: WorkerCommand, voices: Voices) -> Self {
        let named = std::env::var_os(LINE_CACHE_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let cache = named.or_else(|| Some(downloads::Cache::from_environment().ok()?.folder().join("lines")));
        let supervisor = Supervisor::new(command, MOST_WAITING);
        Self { supervisor, voices, files: BTreeMap::new(), warm: BTreeSet::new(), cache }
    }

    /// For requests from now on. The models stay loaded.
    pub fn set_voices(&mut self, voices: Voices) {
        self.voices = voices;
    }

    /// In place of the usual folder. With none, every clause is made afresh.
    pub fn cache_lines_in(&mut self, folder: Option<PathBuf>) {
        self.cache = folder;
    }

    pub fn set_deadlines(&mut self, deadlines: Deadlines) {
        self.supervisor.deadlines = deadlines;
    }

    /// Fetches and loads the models of these voices and runs each once. Blocks, on first use for the whole download.
    pub fn warm_up<'a>(&mut self, voices: impl IntoIterator<Item = &'a str>) -> Result<(), Error> {
        let models = voices.into_iter().map(|name| Ok(self.voices.get(name)?.model));
        for model in &models.collect::<Result<BTreeSet<_>, Error>>()? - &self.warm {
            let request = ClauseRequest {
                clause: Default::default(),
                who: Default::default(),
                voice: Default::default(),
                text: "Ready.".into(),
                effort: Default::default(),
                prosody: Default::default(),
                kind: Default::default(),
            };
            let job = self.job_in(Ok(Voice::plain(model)), request, None, None);
            self.supervisor.warm_up(job)?;
            self.warm.insert(model);
        }
        Ok(())
    }

    /// Queues a clause without blocking. If that succeeds, [`Self::poll`] will give exactly one result for it.
    /// With 64 results outstanding it fails with [`Error::Busy`].
    pub fn submit(&mut self, request: ClauseRequest) -> Result<(), Error> {
        let job = self.job(&request, self.voices.recording_of(&request));
        self.supervisor.submit(request, job)
    }

    /// As [`Self::submit`], for words that a person has spoken. The result is that sound at the rate and level of every
    /// clause, without the silence at its ends, and with the words and phonemes timed where they sound in it.
    pub fn submit_recorded(&mut self, request: ClauseRequest, sound: RecordedSound) -> Result<(), Error> {
        let job = self.job(&request, Some(sound));
        self.supervisor.submit(request, job)
    }

    /// The next result, in the order of submission. Never blocks.
    pub fn poll(&mut self) -> Option<(ClauseRequest, Result<SpokenClause, Error>)> {
        self.supervisor.poll().map(|(request, answer)| (request, answer.and_then(Answer::into_clause)))
    }

    /// Blocks until the clause is ready. The same request always gives the same result.
    pub fn synthesise(&mut self, request: &ClauseRequest) -> Result<SpokenClause, Error> {
        let job = self.job(request, self.voices.recording_of(request));
        self.supervisor.call(job)?.into_clause()
    }

    /// As [`Self::submit_recorded`], but it blocks.
    pub fn align(&mut self, request: &ClauseRequest, sound: RecordedSound) -> Result<SpokenClause, Error> {
        let job = self.job(request, Some(sound));
        self.supervisor.call(job)?.into_clause()
    }

    /// How a child crashed or hung, if one has since the last call. Another takes its place.
    pub fn take_loss(&self) -> Option<String> {
        self.supervisor.take_loss()
    }

    /// The child's process id, while there is one.
    pub fn process_id(&self) -> Option<u32> {
        self.supervisor.process_id()
    }

    fn job(&mut self, request: &ClauseRequest, sound: Option<RecordedSound>) -> Prepare {
        self.job_in(self.voices.get(&request.voice), request.clone(), sound, self.cache.clone())
    }

    fn job_in(
        &mut self,
        voice: Result<Voice, Error>,
        request: ClauseRequest,
        sound: Option<RecordedSound>,
        cache: Option<PathBuf>,
    ) -> Prepare {
        let chosen = voice.map(|voice| (voice, self.files.entry(voice.model).or_default().clone()));
        Box::new(move || {
            let (voice, files) = chosen?;
            let files = files.get_or_fetch(|| voice.model.fetch())?;
            let (recorded_rate_hz, samples) = sound.map(|sound| (sound.rate_hz, sound.samples.to_vec())).unzip();
            let task = Task::Speak(Box::new(ClauseTask { files, voice, request, cache, recorded_rate_hz }));
            Ok(Job { task, samples: samples.unwrap_or_default() })
        })
    }
}
