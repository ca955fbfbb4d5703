//! The trainee's voice in, and the characters' voices out.

mod stopwatch;

use anyhow::Result;
use protocol::{Effort, InputKind, Source, Time};
use recording::Recorder;
use remote::{Check, Standing, State};
use runner::{Runner, Step, Words};
use speech::{MicrophoneMode, RecognitionModel};
use venue::Venue;

use self::stopwatch::Stopwatch;
use super::hearing::{Deafness, model_of};
use super::{Hearing, Notices, Room, Speaking};
use crate::content::LoadedScenario;
use crate::workers;

/// What the trainee said. It has not reached the exercise yet.
pub struct Recognised {
    pub text: String,
    pub effort: Effort,
    pub duration: Time,
    pub doubtful: bool,
}

pub struct Conversation {
    speaking: Speaking,
    /// Or else why it could not be had, if it was wanted.
    hearing: Result<Hearing, Option<Deafness>>,
    model: RecognitionModel,
    stopwatch: Stopwatch,
}

impl Conversation {
    /// Blocks while the models load, side by side. `mode` and `model` are the command line's, and go before the venue's. What fails
    /// is a notice.
    pub fn open(
        venue: &Venue,
        loaded: &LoadedScenario,
        mode: Option<venue::MicrophoneMode>,
        model: Option<&RecognitionModel>,
        has_sound: bool,
        notices: &mut Notices,
    ) -> Result<Self> {
        let model = model.cloned().map_or_else(|| model_of(venue), Ok)?;
        let (voices, hearing) = std::thread::scope(|scope| {
            let voices = has_sound.then(|| scope.spawn(|| Speaking::warmed_up(loaded)));
            let mut open = |mode| Hearing::open(venue, loaded, mode, &model, notices).map_err(Some);
            let hearing = match mode.unwrap_or(venue.microphone.mode) {
                venue::MicrophoneMode::None => Err(None),
                venue::MicrophoneMode::Open => open(MicrophoneMode::Open),
                venue::MicrophoneMode::PushToTalk => open(MicrophoneMode::PushToTalk),
            };
            (voices.map(|voices| voices.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))), hearing)
        });
        let (speaking, voiceless) = voices.transpose()?.unwrap_or_default();
        voiceless.into_iter().for_each(|notice| notices.add_incident(notice));
        if let Err(Some(deafness)) = &hearing {
            notices.add(deafness.notice());
        }
        Ok(Self { speaking, hearing, model, stopwatch: Stopwatch::default() })
    }

    /// Readies it for a new run. Devices and models stay open, and the same trainee's normal level is remembered.
    pub fn begin(&mut self, loaded: &LoadedScenario, is_new_trainee: bool, notices: &mut Notices) {
        self.speaking.begin(loaded).into_iter().for_each(|notice| notices.add_incident(notice));
        self.hearing.iter_mut().for_each(|hearing| hearing.begin(loaded, is_new_trainee, notices));
        self.stopwatch = Stopwatch::default();
    }

    /// Begins to listen, if a microphone that was missing at the start has appeared.
    pub fn take_up_microphone(&mut self, loaded: &LoadedScenario, notices: &mut Notices) {
        let Err(Some(deafness)) = &self.hearing else { return };
        let Some(outcome) = deafness.awaited.as_ref().and_then(|awaited| awaited.poll(notices)) else { return };
        notices.withdraw(&deafness.notice());
        self.hearing = outcome.map_err(|cause| Some(cause.into()));
        match &mut self.hearing {
            Ok(hearing) => hearing.begin(loaded, true, notices),
            Err(deafness) => deafness.iter().for_each(|deafness| notices.add(deafness.notice())),
        }
    }

    /// For a console that listens to a venue without sound, or for a sound device that has appeared.
    pub fn give_voice(&mut self, loaded: &LoadedScenario, notices: &mut Notices) {
        self.speaking.start(loaded, notices);
    }

    pub fn model(&self) -> RecognitionModel {
        self.model.clone()
    }

    pub fn readiness(&self) -> Vec<Check> {
        let (name, standing, detail) = match &self.hearing {
            Ok(hearing) => return hearing.readiness(),
            Err(Some(Deafness { cause, awaited: None })) => ("recognition", Standing::Failed, cause.clone()),
            Err(Some(Deafness { cause, .. })) => ("microphone", Standing::Failed, cause.clone()),
            Err(None) => ("microphone", Standing::Unused, "the trainee's words are typed".into()),
        };
        vec![Check { name, standing, detail }]
    }

    pub fn set_talk_key(&mut self, down: bool) {
        self.hearing.iter_mut().for_each(|hearing| hearing.talk_key_down = down);
    }

    pub fn set_radio_key(&mut self, down: bool) {
        self.hearing.iter_mut().for_each(|hearing| hearing.radio_key_down = down);
    }

    /// Call it before each round of steps.
    pub fn listen(
        &mut self,
        runner: &mut Runner,
        recorder: &mut Recorder,
        room: &mut Room,
        notices: &mut Notices,
    ) -> Vec<Recognised> {
        let Ok(hearing) = &mut self.hearing else { return Vec::new() };
        let news = hearing.poll(runner, recorder, room, notices);
        self.speaking.hold(hearing.is_recognising());
        if let Some(draft) = news.draft.filter(|_| room.wants_voices()) {
            let words =
                Words { duration: Some(draft.duration), doubtful: draft.is_doubtful(), ..Words::typed(&draft.text) };
            runner.foresee(&words).into_iter().take(1).for_each(|first| self.speaking.prepare(first));
        }
        let audible = room.loudspeakers().and_then(|loudspeakers| loudspeakers.picture_time());
        self.stopwatch.hear(audible.unwrap_or(runner.exercise().now()));
        news.recognised.iter().for_each(|(_, said)| self.stopwatch.start(said.last_sound, said.ended));
        news.recognised.into_iter().map(|(words, _)| words).collect()
    }

    /// Call it before each step.
    pub fn take_clauses(
        &mut self,
        runner: &mut Runner,
        recorder: &mut Recorder,
        room: &mut Room,
        notices: &mut Notices,
    ) {
        for (clause, spoken) in self.speaking.poll(notices) {
            let timing = spoken.as_ref().map(|spoken| spoken.timing.clone());
            if let Some(sound) = spoken.map(|spoken| workers::clause_sound(clause, spoken)) {
                room.add_clause(&sound);
                recorder.clause(sound);
            }
            runner.submit(Source::Synthesiser, InputKind::Clause { clause, timing });
        }
    }

    /// Call it after each step.
    pub fn follow(&mut self, step: Step, notices: &mut Notices) {
        self.hearing.iter().for_each(|hearing| self.stopwatch.follow(&step, &hearing.trainee));
        step.requests.into_iter().for_each(|request| self.speaking.request(request, notices));
    }

    pub fn describe(&self, state: &mut State) {
        state.microphone = self.hearing.as_ref().map(Hearing::state).unwrap_or_default();
        state.health.latency.clone_from(&self.stopwatch.latest);
    }
}
