//! From the microphone to the trainee's inputs.

mod ear;
mod microphones;
mod models;

use std::time::{Duration, Instant};

use anyhow::Result;
use protocol::{HitchKind, Id, InputKind, Phase, Source, Time};
use recording::{Recorder, Sound, UtteranceSound};
use remote::{Check, Standing};
use runner::Runner;
use speech::{Dictation, HEARING_RATE_HZ, Heard, MicrophoneMode, Pass, RecognitionModel, Transcript};
use venue::Venue;

use self::microphones::{Microphones, Reading};
use self::models::Models;
pub use self::models::model_of;
use super::{Notices, Recognised, Room};
use crate::content::LoadedScenario;

/// A sound this long that gives no words was probably meant as some. It includes the margins on either side.
const LOST_WORDS_LAST: Time = Time::from_millis(1500);

pub struct Hearing {
    microphones: Microphones,
    models: Models,
    dictation: Dictation<Said>,
    pub trainee: Id,
    cancels_echo: bool,
    keeps_voice: bool,
    pub talk_key_down: bool,
    pub radio_key_down: bool,
    /// Whether what waits to be read piled up before anyone was asked to speak.
    is_stale: bool,
    is_in_utterance: bool,
    /// As the exercise was last told.
    has_floor: bool,
}

/// An utterance that is over.
#[derive(Clone, Copy)]
pub struct Said {
    pub last_sound: Instant,
    pub ended: Instant,
    length: Time,
    level_db: f32,
}

#[derive(Default)]
pub struct News {
    pub recognised: Vec<(Recognised, Said)>,
    /// The words so far, which will stand unless the trainee goes on.
    pub draft: Option<Transcript>,
}

impl Hearing {
    /// Blocks while the models load.
    pub fn open(
        venue: &Venue,
        loaded: &LoadedScenario,
        mode: MicrophoneMode,
        model: &RecognitionModel,
        notices: &mut Notices,
    ) -> Result<Self> {
        let microphones = Microphones::open(&venue.microphone, mode, notices)?;
        let models = Models::load(venue, loaded, model, notices)?;
        let mut hearing = Self {
            microphones,
            dictation: Dictation::new(models.first_pass),
            models,
            trainee: Id::default(),
            cancels_echo: venue.microphone.cancel_echo,
            keeps_voice: venue.microphone.keep_voice,
            talk_key_down: false,
            radio_key_down: false,
            is_stale: true,
            is_in_utterance: false,
            has_floor: false,
        };
        hearing.begin(loaded, true, notices);
        Ok(hearing)
    }

    pub fn begin(&mut self, loaded: &LoadedScenario, is_new_trainee: bool, notices: &mut Notices) {
        self.microphones.ear().endpointer.finish();
        self.dictation.clear();
        (self.is_stale, self.is_in_utterance, self.has_floor) = (true, false, false);
        (self.talk_key_down, self.radio_key_down) = (false, false);
        self.models.recogniser.set_prompt(&loaded.scenario.recogniser_prompt);
        self.trainee = loaded.scenario.entities.id(loaded.scenario.trainee).clone();
        if !self.microphones.choose(&self.trainee) {
            notices.add(format!("No microphone has the role `{}`, so the first is listened to", self.trainee));
        }
        if is_new_trainee {
            self.microphones.ear().gauge.forget();
        }
    }

    pub fn state(&self) -> remote::Microphone {
        let Some(ear) = self.microphones.working_ear() else { return remote::Microphone::default() };
        let mode = match ear.mode {
            MicrophoneMode::Open => remote::MicrophoneMode::Open,
            MicrophoneMode::PushToTalk => remote::MicrophoneMode::PushToTalk,
        };
        remote::Microphone { mode, level_db: ear.level_db, hearing: self.is_in_utterance }
    }

    pub fn readiness(&self) -> Vec<Check> {
        let models = Check { name: "recognition", standing: Standing::Good, detail: self.models.description.clone() };
        self.microphones.readiness().into_iter().chain([models]).collect()
    }

    pub fn is_recognising(&self) -> bool {
        self.dictation.is_recogniser_busy()
    }

    pub fn poll(
        &mut self,
        runner: &mut Runner,
        recorder: &mut Recorder,
        room: &mut Room,
        notices: &mut Notices,
    ) -> News {
        let mut news = News::default();
        for heard in self.listen(runner, room, notices) {
            self.take(heard, runner, recorder, notices);
        }
        while let Some(outcome) = self.models.recogniser.poll() {
            news.draft = self.dictation.answer(outcome, |heard| models::judge(runner, heard));
        }
        let endpointer = &mut self.microphones.ear().endpointer;
        if self.dictation.is_draft_complete()
            && endpointer.may_finish()
            && let Some(heard) = endpointer.finish()
        {
            news.draft = None;
            self.take(heard, runner, recorder, notices);
        }
        if let Some((samples, pass)) = self.dictation.next_job()
            && let Err(cause) = self.models.recogniser.submit(samples, pass)
        {
            self.dictation.answer(Err(cause), |heard| models::judge(runner, heard));
        }
        while let Some((said, outcome)) = self.dictation.take_words() {
            news.recognised.extend(self.recognised(said, outcome, runner, notices).map(|words| (words, said)));
        }
        self.report_floor(!news.recognised.is_empty(), runner);
        news
    }

    fn listen(&mut self, runner: &mut Runner, room: &mut Room, notices: &mut Notices) -> Vec<Heard> {
        let reading = self.microphones.read(notices);
        let played = room.loudspeakers().and_then(|loudspeakers| loudspeakers.take_played());
        let (endpointer, is_running) = (&mut self.microphones.ear().endpointer, is_running(runner));
        let samples = match reading {
            Reading::Samples(_) if std::mem::take(&mut self.is_stale) => return Vec::new(),
            Reading::Samples(samples) => samples,
            Reading::Failed(cause) => {
                hitch(runner, HitchKind::Dropout, format!("The trainee cannot be heard: {cause}"), Time::ZERO);
                return endpointer.finish().into_iter().collect();
            }
        };
        if let Some((played, rate_hz)) = played.filter(|_| self.cancels_echo) {
            let uncancelled = |cause| notices.add(format!("Echo is not cancelled: {cause}"));
            endpointer.push_played(&played, rate_hz).unwrap_or_else(uncancelled);
        }
        endpointer.set_deaf(!is_running);
        endpointer.set_talk_key((self.talk_key_down || self.radio_key_down) && is_running);
        let heard = endpointer.push(&samples);
        // In noise the tiny model recites its prompt, and is sure of it.
        self.dictation.first_pass = if endpointer.is_clear() { self.models.first_pass } else { Pass::Full };
        room.overhear(endpointer.latest_sound());
        heard
    }

    fn take(&mut self, heard: Heard, runner: &mut Runner, recorder: &mut Recorder, notices: &mut Notices) {
        self.is_in_utterance = !matches!(heard, Heard::Utterance { .. } | Heard::Abandoned);
        match heard {
            Heard::Onset | Heard::Resumed | Heard::Abandoned => self.dictation.discard_draft(),
            Heard::Pause(samples) => self.dictation.pause(samples),
            Heard::Utterance { samples, ended_ago, quiet } => {
                let length = Time::from_seconds(samples.len() as f64 / f64::from(HEARING_RATE_HZ));
                if self.keeps_voice {
                    let started = runner.exercise().now() - ended_ago - length;
                    let sound = Sound { sample_rate_hz: HEARING_RATE_HZ, samples: samples.as_slice().into() };
                    recorder.utterance(UtteranceSound { who: self.trainee.clone(), started, sound });
                }
                let (ended, level_db) = (Instant::now(), speech::voice_level_db(&samples, HEARING_RATE_HZ));
                let last_sound = ended.checked_sub(Duration::from_millis(quiet.millis())).unwrap_or(ended);
                let said = Said { last_sound, ended, length, level_db };
                if let Err(cause) = self.dictation.finish(said, samples) {
                    self.recognised(said, Err(cause), runner, notices);
                }
            }
        }
    }

    /// Words that are lost or doubted have to be said again, which costs about what saying them did.
    fn recognised(
        &mut self,
        said: Said,
        outcome: Result<Transcript, speech::Error>,
        runner: &mut Runner,
        notices: &mut Notices,
    ) -> Option<Recognised> {
        let mut misheard = |text| hitch(runner, HitchKind::Misheard, text, said.length + since(said.ended));
        let heard = outcome.map_err(unheard).inspect_err(|notice| notices.add(notice)).map_err(&mut misheard).ok()?;
        let (duration, doubtful) = (heard.duration, heard.is_doubtful());
        if heard.text.is_empty() {
            if said.length >= LOST_WORDS_LAST {
                misheard("A voice was heard, but no words".into());
            }
            return None;
        } else if doubtful {
            misheard(format!("The recogniser doubted \"{}\"", heard.text));
        }
        // Only words are judged, so a cough or a knock teaches the gauge nothing.
        let effort = self.microphones.ear().gauge.judge(said.level_db);
        Some(Recognised { text: heard.text, effort, duration, doubtful })
    }

    /// The trainee keeps the floor until all that was said has been recognised. Words give it up as they arrive.
    fn report_floor(&mut self, has_words: bool, runner: &mut Runner) {
        let has_floor = self.is_in_utterance || self.dictation.owes_words();
        if has_words {
            // They are submitted after this, so a voice that has begun since is reported in the next round.
            self.has_floor = false;
        } else if std::mem::replace(&mut self.has_floor, has_floor) != has_floor {
            runner.submit(Source::Microphone, if has_floor { InputKind::VoiceOnset } else { InputKind::VoiceEnded });
        }
    }
}

fn is_running(runner: &Runner) -> bool {
    runner.exercise().phase() == Phase::Running
}

fn hitch(runner: &mut Runner, hitch: HitchKind, text: String, delay: Time) {
    if is_running(runner) {
        runner.submit(Source::Microphone, InputKind::Hitch { hitch, text, delay });
    }
}

fn since(moment: Instant) -> Time {
    Time::from_seconds(moment.elapsed().as_secs_f64())
}

fn unheard(cause: speech::Error) -> String {
    format!("Some words were not heard: {cause}")
}
