//! The trainee's voice in, and the characters' voices out.

use protocol::{Effort, InputKind, Source, Time};
use recording::Recorder;
use remote::State;
use runner::{Runner, Step};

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
    pub speaking: Speaking,
    pub hearing: Option<Hearing>,
    /// Whether the microphone is taken to hear nothing of what is played.
    pub barge_in: bool,
}

impl Conversation {
    /// Blocks while the models load. `mode` and `model` are the command line's, and go before the venue's. What fails
    /// is a notice.
    pub fn open(
        venue: &venue::Venue,
        loaded: &LoadedScenario,
        mode: Option<venue::MicrophoneMode>,
        model: Option<&speech::RecognitionModel>,
        has_sound: bool,
        notices: &mut Notices,
    ) -> anyhow::Result<Self> {
        let speaking = if has_sound { Speaking::warmed_up(loaded, notices)? } else { Speaking::default() };
        let mode = match mode.unwrap_or(venue.microphone.mode) {
            venue::MicrophoneMode::None => return Ok(Self { speaking, hearing: None, barge_in: false }),
            venue::MicrophoneMode::Open => speech::MicrophoneMode::Open,
            venue::MicrophoneMode::PushToTalk => speech::MicrophoneMode::PushToTalk,
        };
        let recogniser = workers::recogniser(loaded, &model.cloned().unwrap_or_default())?;
        let trainee = loaded.scenario.entities.id(loaded.scenario.trainee).clone();
        let hearing = Hearing::open(&venue.microphone, mode, recogniser, trainee)
            .map_err(|cause| notices.add(format!("Type the trainee's words in the console: {cause}")));
        Ok(Self { speaking, hearing: hearing.ok(), barge_in: false })
    }

    /// Readies it for a new run. Devices and models stay open.
    pub fn begin(&mut self, _loaded: &LoadedScenario, _is_new_trainee: bool, _notices: &mut Notices) {}

    pub fn readiness(&self) -> Vec<remote::Check> {
        Vec::new()
    }

    pub fn set_talk_key(&mut self, down: bool) {
        self.hearing.iter_mut().for_each(|hearing| hearing.set_talk_key(down));
    }

    pub fn set_radio_key(&mut self, down: bool) {
        self.hearing.iter_mut().for_each(|hearing| hearing.set_radio_key(down));
    }

    /// Call it before each round of steps.
    pub fn listen(
        &mut self,
        runner: &mut Runner,
        recorder: &mut Recorder,
        room: &mut Room,
        notices: &mut Notices,
    ) -> Vec<Recognised> {
        let Some(hearing) = &mut self.hearing else { return Vec::new() };
        if let Some((power, carry_a_voice)) = room.loudspeakers().filter(|_| !self.barge_in) {
            hearing.allow_for_loudspeakers(power, carry_a_voice);
        }
        hearing.poll(runner, recorder, notices)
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
        step.requests.into_iter().for_each(|request| self.speaking.request(request, notices));
    }

    pub fn describe(&self, state: &mut State) {
        state.microphone = self.hearing.as_ref().map(Hearing::state).unwrap_or_default();
    }
}
