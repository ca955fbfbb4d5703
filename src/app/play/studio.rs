use std::path::PathBuf;

use anyhow::{Result, anyhow};
use protocol::{ClauseRequest, ClauseTiming, Phase, Time};
use recording::{Sound, UtteranceSound, Writer};
use runner::{Exercise, Heard, Step, Surroundings};
use scenario::Scenario;
use speech::{HEARING_RATE_HZ, Recogniser};
use venue::Venue;

use super::soundtrack::Soundtrack;
use crate::arguments::PlayOptions;
use crate::content::{LoadedScenario, LoadedVenue};
use crate::phonemes::RecentPhonemes;
use crate::photographer::Photographer;
use crate::printer::{print_json, print_line};
use crate::transcript::transcript_line;
use crate::{recordings, workers};

const RECORDS_MINDS_EVERY_MS: u64 = 500;

/// The files that stand in for a room while a script plays. Models, art and the graphics adapter load on first use.
pub struct Studio<'a> {
    loaded: &'a LoadedScenario,
    scenario: &'a Scenario,
    venue: &'a Venue,
    script_folder: PathBuf,
    prints_json: bool,
    prints_feelings: bool,
    recogniser: Recogniser,
    soundtrack: Option<Soundtrack>,
    recording: Option<Writer>,
    photographer: Option<Photographer>,
    phonemes: RecentPhonemes,
}

impl<'a> Studio<'a> {
    pub fn open(
        options: &PlayOptions,
        loaded: &'a LoadedScenario,
        venue: &'a LoadedVenue,
        script_folder: PathBuf,
    ) -> Result<Self> {
        let soundtrack =
            options.audio.as_ref().map(|path| Soundtrack::create(path, loaded, &venue.venue)).transpose()?;
        let recording = match &options.record {
            Some(path) => Some(Writer::create(path, &recordings::opening(loaded, venue, options.seed)?)?),
            None => None,
        };
        Ok(Self {
            loaded,
            scenario: &loaded.scenario,
            venue: &venue.venue,
            script_folder,
            prints_json: options.json,
            prints_feelings: options.feelings,
            recogniser: workers::recogniser(loaded, &options.recognition.recogniser)?,
            soundtrack,
            recording,
            photographer: None,
            phonemes: RecentPhonemes::default(),
        })
    }

    pub fn close(self) -> Result<()> {
        let recorded = self.recording.map_or(Ok(()), Writer::finish);
        self.soundtrack.map_or(Ok(()), Soundtrack::finish).and(recorded.map_err(Into::into))
    }

    /// The script goes on after the reader of standard output has left, for the sake of its files and its verdict.
    fn take_step(&mut self, step: &Step, exercise: &Exercise) -> Result<()> {
        if self.recording.is_some() || self.soundtrack.is_some() {
            let snapshot = exercise.snapshot();
            if let Some(recording) = &mut self.recording {
                step.inputs.iter().try_for_each(|input| recording.input(input))?;
                step.events.iter().try_for_each(|event| recording.event(event))?;
                step.explanations.iter().try_for_each(|explanation| recording.explanation(explanation))?;
                recording.snapshot(&snapshot)?;
                if snapshot.phase == Phase::Ended
                    || snapshot.phase == Phase::Running && snapshot.t.millis().is_multiple_of(RECORDS_MINDS_EVERY_MS)
                {
                    recording.minds(snapshot.t, &exercise.mind_views())?;
                }
            }
            if let Some(soundtrack) = &mut self.soundtrack {
                soundtrack.mix(&snapshot)?;
            }
        }
        for event in &step.events {
            if self.prints_json {
                print_json(event)?;
            } else if let Some(line) = transcript_line(self.scenario, event, self.prints_feelings) {
                print_line(&line)?;
            }
        }
        Ok(())
    }

    fn speak(&mut self, request: &ClauseRequest) -> Result<Option<ClauseTiming>> {
        let Some(soundtrack) = &mut self.soundtrack else { return Ok(None) };
        let spoken = soundtrack.synthesise(request)?;
        let timing = spoken.timing.clone();
        let clause = workers::clause_sound(request.clause, spoken);
        self.phonemes.add(&clause);
        if let Some(recording) = &mut self.recording {
            recording.clause(clause)?;
        }
        Ok(Some(timing))
    }

    fn hear(&mut self, path: &str, now: Time) -> Result<Heard> {
        let audio =
            audio_io::decode_file(&self.script_folder.join(path)).map_err(|cause| anyhow!("`{path}` {cause}"))?;
        if let Some(recording) = &mut self.recording {
            let samples = speech::utterances_in(&audio.samples, audio.sample_rate)?.concat();
            let who = self.scenario.entities.id(self.scenario.trainee).clone();
            let sound = Sound { sample_rate_hz: HEARING_RATE_HZ, samples: samples.into() };
            recording.utterance(UtteranceSound { who, started: now, sound })?;
            recording.flush()?;
        }
        let heard = self.recogniser.transcribe_recording(&audio.samples, audio.sample_rate)?;
        Ok(Heard { doubtful: heard.is_doubtful(), text: heard.text, duration: heard.duration })
    }

    fn photograph(&mut self, path: &str, exercise: &Exercise) -> Result<()> {
        let photographer = match &mut self.photographer {
            Some(opened) => opened,
            closed => closed.insert(Photographer::new(self.loaded)?),
        };
        let snapshot = exercise.snapshot();
        let phonemes = self.phonemes.of_voices_in(&snapshot);
        Ok(photographer.photograph(self.venue, snapshot, phonemes)?.save_png(&self.script_folder.join(path))?)
    }
}

impl Surroundings for Studio<'_> {
    fn stepped(&mut self, step: &Step, exercise: &Exercise) -> Result<(), String> {
        self.take_step(step, exercise).map_err(|error| error.to_string())
    }

    fn synthesise(&mut self, request: &ClauseRequest) -> Result<Option<ClauseTiming>, String> {
        self.speak(request).map_err(|error| error.to_string())
    }

    fn recognise(&mut self, path: &str, now: Time) -> Result<Heard, String> {
        self.hear(path, now).map_err(|error| error.to_string())
    }

    fn snapshot(&mut self, path: &str, exercise: &Exercise) -> Result<(), String> {
        self.photograph(path, exercise).map_err(|error| error.to_string())
    }
}
