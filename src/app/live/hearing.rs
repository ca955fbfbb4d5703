//! From the microphone to the trainee's inputs.

mod awaited;
mod companions;
mod ear;
mod microphones;
mod models;

use std::time::{Duration, Instant};

use anyhow::Result;
use protocol::{HitchKind, Id, InputKind, Phase, Source, Time};
use recording::{Recorder, Sound, UtteranceSound};
use remote::{Check, Standing};
use runner::Runner;
use speech::{Dictation, HEARING_RATE_HZ, Heard, MicrophoneMode, Pass, Recogniser, RecognitionModel, Transcript};
use venue::Venue;

pub use self::awaited::AwaitedHearing;
pub use self::companions::timing_if_said_aloud;
use self::microphones::{Microphones, Reading};
use self::models::Models;
pub use self::models::model_of;
use super::{Notices, Recognised, Room};
use crate::content::LoadedScenario;
use crate::workers;

/// A sound this long that gives no words was probably meant as some. It includes the margins on either side.
const LOST_WORDS_LAST: Time = Time::from_millis(1500);
/// When the recogniser has given nothing for this long, the conversation goes on without waiting for it.
const PATIENCE: Duration = Duration::from_secs(8);

pub struct Hearing {
    microphones: Microphones,
    models: Models,
    dictation: Dictation<Speaker>,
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
    /// When the recogniser was given what it has now.
    asked: Instant,
}

/// Why nothing is heard.
pub struct Deafness {
    pub cause: String,
    /// If only the microphone is missing.
    pub awaited: Option<AwaitedHearing>,
}

impl From<anyhow::Error> for Deafness {
    fn from(cause: anyhow::Error) -> Self {
        Self { cause: cause.to_string(), awaited: None }
    }
}

impl Deafness {
    pub fn notice(&self) -> String {
        format!("Type the trainee's words in the console: {}", self.cause)
    }
}

enum Speaker {
    Trainee(Said),
    Companion(Id),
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
    ) -> Result<Self, Deafness> {
        let recogniser = workers::recogniser(loaded, model)?;
        let mut hearing = match Microphones::open(&venue.microphone, mode, notices) {
            Ok(microphones) => Self::through(microphones, venue, recogniser, model, notices)?,
            Err(cause) => {
                let awaited = Some(AwaitedHearing::start(venue.clone(), mode, recogniser, model.clone()));
                return Err(Deafness { cause: cause.to_string(), awaited });
            }
        };
        hearing.begin(loaded, true, notices);
        Ok(hearing)
    }

    fn through(
        microphones: Microphones,
        venue: &Venue,
        recogniser: Recogniser,
        model: &RecognitionModel,
        notices: &mut Notices,
    ) -> Result<Self> {
        let models = Models::load(venue, recogniser, model, notices)?;
        Ok(Self {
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
            asked: Instant::now(),
        })
    }

    pub fn begin(&mut self, loaded: &LoadedScenario, is_new_trainee: bool, notices: &mut Notices) {
        self.microphones.ear().endpointer.finish();
        self.dictation.clear();
        (self.is_stale, self.is_in_utterance, self.has_floor) = (true, false, false);
        (self.talk_key_down, self.radio_key_down) = (false, false);
        workers::prime(&mut self.models.recogniser, &loaded.scenario);
        self.trainee = loaded.scenario.entities.id(loaded.scenario.trainee).clone();
        if !self.microphones.choose(&self.trainee) {
            notices.add_incident(format!("No microphone has the role `{}`, so the first is listened to", self.trainee));
        }
        let scenario = &loaded.scenario;
        let can_be_played = |role: &Id| scenario.entities.find(role).is_some_and(|who| scenario.is_character(who));
        self.microphones.choose_companions(can_be_played);
        self.microphones.companions().for_each(|(_, ear)| drop(ear.endpointer.finish()));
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
        self.dictation.is_recogniser_busy() && !self.is_overdue()
    }

    fn is_overdue(&self) -> bool {
        self.dictation.is_recogniser_busy() && self.asked.elapsed() > PATIENCE
    }

    pub fn poll(
        &mut self,
        runner: &mut Runner,
        recorder: &mut Recorder,
        room: &mut Room,
        notices: &mut Notices,
    ) -> News {
        let mut news = News::default();
        for heard in self.listen(runner, recorder, room, notices) {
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
        if let Some((samples, pass)) = self.dictation.next_job() {
            self.asked = Instant::now();
            if let Err(cause) = self.models.recogniser.submit(samples, pass) {
                self.dictation.answer(Err(cause), |heard| models::judge(runner, heard));
            }
        }
        if let Some(cause) = self.models.recogniser.take_loss() {
            notices.add_incident(format!("Speech recognition failed, and was started again: {cause}"));
        }
        if self.is_overdue() {
            notices.add_incident("Speech recognition is not answering; type the trainee's words until it does");
        }
        while let Some(words) = self.dictation.take_words() {
            match words {
                (Speaker::Trainee(said), outcome) => {
                    news.recognised.extend(self.recognised(said, outcome, runner, notices).map(|words| (words, said)));
                }
                (Speaker::Companion(_), Ok(heard)) if heard.text.is_empty() => {}
                (Speaker::Companion(role), Ok(heard)) => companions::say(&role, heard, runner),
                (Speaker::Companion(_), Err(cause)) => notices.add_incident(unheard(cause)),
            }
        }
        self.report_floor(!news.recognised.is_empty(), runner);
        news
    }

    fn listen(
        &mut self,
        runner: &mut Runner,
        recorder: &mut Recorder,
        room: &mut Room,
        notices: &mut Notices,
    ) -> Vec<Heard> {
        let reading = self.microphones.read(notices);
        let played = room.loudspeakers().and_then(|loudspeakers| loudspeakers.take_played());
        if std::mem::take(&mut self.is_stale) && matches!(reading, Reading::Samples(_)) {
            return Vec::new();
        }
        let (played, loudest_db) = (played.filter(|_| self.cancels_echo), self.microphones.loudest_db());
        let is_running = is_running(runner);
        for (role, ear) in self.microphones.companions() {
            ear.follow_loudspeakers(played.as_ref(), notices);
            ear.endpointer.set_deaf(!is_running || ear.overhears(loudest_db));
            for heard in ear.endpointer.push(&ear.samples) {
                let Heard::Utterance { samples, ended_ago, .. } = heard else { continue };
                if self.keeps_voice {
                    keep(&role, &samples, runner.exercise().now() - ended_ago, recorder);
                }
                let busy = |cause| notices.add_incident(unheard(cause));
                self.dictation.add(Speaker::Companion(role.clone()), samples).unwrap_or_else(busy);
            }
        }
        let ear = self.microphones.ear();
        let samples = match reading {
            Reading::Samples(samples) => samples,
            Reading::Failed(cause) => {
                hitch(runner, HitchKind::Dropout, format!("The trainee cannot be heard: {cause}"), Time::ZERO);
                return ear.endpointer.finish().into_iter().collect();
            }
        };
        ear.follow_loudspeakers(played.as_ref(), notices);
        let is_keyed = self.talk_key_down || self.radio_key_down;
        let (overhears, endpointer) = (ear.overhears(loudest_db) && !is_keyed, &mut ear.endpointer);
        endpointer.set_deaf(!is_running || overhears);
        endpointer.set_talk_key(is_keyed && is_running);
        let heard = endpointer.push(&samples);
        // In noise the tiny model is so often wrong that trying it loses time.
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
                let length = length_of(&samples);
                if self.keeps_voice {
                    keep(&self.trainee, &samples, runner.exercise().now() - ended_ago, recorder);
                }
                let (ended, level_db) = (Instant::now(), speech::voice_level_db(&samples, HEARING_RATE_HZ));
                let last_sound = ended.checked_sub(Duration::from_millis(quiet.millis())).unwrap_or(ended);
                let said = Said { last_sound, ended, length, level_db };
                if let Err(cause) = self.dictation.finish(Speaker::Trainee(said), samples) {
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
        let heard =
            outcome.map_err(unheard).inspect_err(|notice| notices.add_incident(notice)).map_err(&mut misheard).ok()?;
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
        let is_owed = self.dictation.owed().any(|it| matches!(it, Speaker::Trainee(_)));
        let has_floor = self.is_in_utterance || (is_owed && !self.is_overdue());
        if has_words {
            // They are submitted after this, so a voice that has begun since is reported in the next round.
            self.has_floor = false;
        } else if std::mem::replace(&mut self.has_floor, has_floor) != has_floor {
            runner.submit(Source::Microphone, if has_floor { InputKind::VoiceOnset } else { InputKind::VoiceEnded });
        }
    }
}

fn keep(who: &Id, samples: &[f32], ended: Time, recorder: &mut Recorder) {
    let sound = Sound { sample_rate_hz: HEARING_RATE_HZ, samples: samples.into() };
    recorder.utterance(UtteranceSound { who: who.clone(), started: ended - length_of(samples), sound });
}

fn length_of(samples: &[f32]) -> Time {
    Time::from_seconds(samples.len() as f64 / f64::from(HEARING_RATE_HZ))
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
