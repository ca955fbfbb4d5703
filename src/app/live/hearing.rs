use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Result;
use audio_io::Microphone;
use protocol::{Id, InputKind, Phase, Source, Time};
use recording::{Recorder, Sound, UtteranceSound};
use runner::Runner;
use speech::{Endpointer, HEARING_RATE_HZ, Heard, MicrophoneMode, Recogniser};

use super::effort::EffortGauge;
use super::{Notices, Recognised};

/// The loudspeakers' and the microphone's buffers, and the room's ringing.
const ECHO_LINGERS: Duration = Duration::from_millis(350);
/// How much sound an utterance holds from before its onset.
const BEFORE_ONSET: Time = Time::from_millis(420);
const QUIETEST_LEVEL_DB: f32 = -90.0;

/// From the microphone to the trainee's inputs.
pub struct Hearing {
    microphone: Microphone,
    /// The notice that stands while it is away.
    absence: Option<String>,
    mode: MicrophoneMode,
    endpointer: Endpointer,
    /// A microphone may come back at another rate.
    endpointer_rate_hz: u32,
    recogniser: Recogniser,
    trainee: Id,
    talk_key_down: bool,
    radio_key_down: bool,
    deaf_until: Instant,
    /// When the voice that is being heard began.
    onset: Option<Time>,
    /// The level of each utterance that the recogniser has, oldest first.
    awaited_db: VecDeque<f32>,
    effort_gauge: EffortGauge,
    level_db: Option<f32>,
}

impl Hearing {
    /// Blocks while the model loads.
    pub fn open(
        settings: &venue::Microphone,
        mode: MicrophoneMode,
        mut recogniser: Recogniser,
        trainee: Id,
    ) -> Result<Self> {
        let microphone = Microphone::open(settings.inputs[0].device.as_deref())?;
        recogniser.warm_up()?;
        tracing::info!("microphone: {}", microphone.description());
        Ok(Self {
            endpointer: Endpointer::new(microphone.sample_rate(), mode)?,
            endpointer_rate_hz: microphone.sample_rate(),
            microphone,
            absence: None,
            mode,
            recogniser,
            trainee,
            talk_key_down: false,
            radio_key_down: false,
            deaf_until: Instant::now(),
            onset: None,
            awaited_db: VecDeque::new(),
            effort_gauge: EffortGauge::new(settings.inputs[0].normal_level_db),
            level_db: None,
        })
    }

    pub fn set_talk_key(&mut self, down: bool) {
        self.talk_key_down = down;
    }

    pub fn set_radio_key(&mut self, down: bool) {
        self.radio_key_down = down;
    }

    /// Echo is not cancelled, so the trainee has to be louder than the room's sounds, and wait for its voices.
    pub fn allow_for_loudspeakers(&mut self, power: f32, carry_a_voice: bool) {
        self.endpointer.note_played(power);
        if carry_a_voice {
            self.deaf_until = Instant::now() + ECHO_LINGERS;
        }
    }

    pub fn state(&self) -> remote::Microphone {
        let mode = match self.mode {
            _ if self.absence.is_some() => return remote::Microphone::default(),
            MicrophoneMode::Open => remote::MicrophoneMode::Open,
            MicrophoneMode::PushToTalk => remote::MicrophoneMode::PushToTalk,
        };
        remote::Microphone { mode, level_db: self.level_db, hearing: self.onset.is_some() }
    }

    pub fn poll(&mut self, runner: &mut Runner, recorder: &mut Recorder, notices: &mut Notices) -> Vec<Recognised> {
        let mut recognised = Vec::new();
        let now = runner.exercise().now();
        for heard in self.listen(runner.exercise().phase() == Phase::Running, notices) {
            let started = self.onset.take().unwrap_or(now) - BEFORE_ONSET;
            match heard {
                Heard::Onset => self.onset = Some(now),
                Heard::Abandoned => {}
                Heard::Utterance(samples) => {
                    let sound = Sound { sample_rate_hz: HEARING_RATE_HZ, samples: samples.as_slice().into() };
                    recorder.utterance(UtteranceSound { who: self.trainee.clone(), started, sound });
                    let level_db = speech::voice_level_db(&samples, HEARING_RATE_HZ);
                    match self.recogniser.submit(samples) {
                        Ok(()) => self.awaited_db.push_back(level_db),
                        Err(cause) => notices.add(unheard(cause)),
                    }
                }
            }
            self.report_floor(runner);
        }
        while let Some(outcome) = self.recogniser.poll() {
            let level_db = self.awaited_db.pop_front();
            let heard = outcome.map_err(|cause| notices.add(unheard(cause))).unwrap_or_default();
            if !heard.text.is_empty() {
                let (duration, doubtful) = (heard.duration, heard.is_doubtful());
                // Only words are judged, so a cough or a knock teaches the gauge nothing.
                let effort = level_db.map(|level_db| self.effort_gauge.judge(level_db)).unwrap_or_default();
                recognised.push(Recognised { text: heard.text, effort, duration, doubtful });
            } else {
                self.report_floor(runner);
            }
        }
        recognised
    }

    /// The trainee keeps the floor until all that was said has been recognised.
    fn report_floor(&self, runner: &mut Runner) {
        let has_floor = self.onset.is_some() || !self.awaited_db.is_empty();
        runner.submit(Source::Microphone, if has_floor { InputKind::VoiceOnset } else { InputKind::VoiceEnded });
    }

    fn listen(&mut self, is_running: bool, notices: &mut Notices) -> Vec<Heard> {
        let (mut samples, rate_hz) = (Vec::new(), self.microphone.sample_rate());
        self.microphone.read(&mut samples);
        let absence =
            self.microphone.failure().map(|cause| format!("Type the trainee's words in the console: {cause}"));
        if absence != self.absence {
            self.absence.iter().for_each(|outdated| notices.withdraw(outdated));
            absence.iter().for_each(|notice| notices.add(notice));
            self.absence = absence;
            return self.endpointer.finish().into_iter().collect();
        }
        if self.endpointer_rate_hz != rate_hz {
            match Endpointer::new(rate_hz, self.mode) {
                Ok(endpointer) => (self.endpointer, self.endpointer_rate_hz) = (endpointer, rate_hz),
                Err(cause) => notices.add(unheard(cause)),
            }
        }
        // The first reading is all that piled up while the models loaded, before anyone was asked to speak.
        let is_stale = self.level_db.is_none();
        if !samples.is_empty() {
            let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
            self.level_db = Some((10.0 * power.log10()).max(QUIETEST_LEVEL_DB).round());
        }
        if is_stale {
            return Vec::new();
        }
        if !is_running {
            samples.fill(0.0);
        }
        self.endpointer.set_deaf(Instant::now() < self.deaf_until);
        self.endpointer.set_talk_key((self.talk_key_down || self.radio_key_down) && is_running);
        self.endpointer.push(&samples)
    }
}

fn unheard(cause: speech::Error) -> String {
    format!("Some words were not heard: {cause}")
}
