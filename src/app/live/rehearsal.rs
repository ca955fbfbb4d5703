use mixer::Dose;
use protocol::{Command, Control, InputKind, Phase, Source};
use recording::{Exposure, Recorder};
use remote::{Remote, State};
use runner::{Runner, Words};

use super::{Conversation, Notices, Prompt, Puppetry, Room, Terminal, Tracker, follow_exercise};
use crate::transcript::transcript_line;

const LOGS_DOSE_EVERY_MS: u64 = 10_000;

/// A live exercise, joined to everything that feeds it or shows it.
pub struct Rehearsal {
    pub runner: Runner,
    pub recorder: Recorder,
    pub room: Room,
    pub conversation: Conversation,
    pub remote: Remote,
    pub puppetry: Puppetry,
    pub tracker: Tracker,
    pub state: State,
    pub terminal: Terminal,
    pub prints_feelings: bool,
    pub notices: Notices,
}

impl Rehearsal {
    pub fn is_over(&self) -> bool {
        self.runner.exercise().phase() == Phase::Ended
    }

    /// Takes in what has arrived, steps the exercise, and shows where it stands.
    pub fn advance(&mut self, steps: u32) {
        self.take_commands();
        for heard in self.conversation.listen(&mut self.runner, &mut self.recorder, &mut self.room, &mut self.notices) {
            let super::Recognised { text, effort, duration, doubtful } = heard;
            self.runner
                .say(Source::Microphone, Words { effort, duration: Some(duration), doubtful, ..Words::typed(&text) });
        }
        for _ in 0..steps {
            self.conversation.take_clauses(&mut self.runner, &mut self.recorder, &mut self.room, &mut self.notices);
            self.step();
            if self.runner.exercise().phase() != Phase::Running {
                break;
            }
        }
        self.publish();
    }

    fn take_commands(&mut self) {
        while let Some((source, command)) = self.remote.poll() {
            self.obey(source, command);
        }
        while let Some(command) = self.room.poll(&mut self.notices) {
            self.obey(Source::Window, command);
        }
        if let Some((yaw_deg, pitch_deg)) = self.room.take_head_turn() {
            self.runner.submit(Source::Window, InputKind::Head { yaw_deg, pitch_deg });
        }
        self.tracker.pass_on(&mut self.runner);
        if self.terminal.is_interrupted() {
            self.runner.submit(Source::System, InputKind::Stop);
        }
    }

    fn obey(&mut self, source: Source, command: Command) {
        let input = match command {
            Command::Start => {
                self.room.emergency_stop.release();
                InputKind::Start
            }
            Command::Panic => {
                self.room.emergency_stop.engage();
                InputKind::Panic
            }
            Command::Pause => InputKind::Pause,
            Command::Stop => InputKind::Stop,
            Command::Cue { cue } => InputKind::Cue { cue },
            Command::Hold { cue } => InputKind::Hold { cue, held: true },
            Command::Release { cue } => InputKind::Hold { cue, held: false },
            Command::Say { text, effort } => {
                self.runner.say(source, Words { effort, ..Words::typed(&text) });
                return;
            }
            Command::Bml { who, bml } => return self.remote.answer(self.puppetry.take(&who, &bml, &mut self.runner)),
            Command::Talk { down } => return self.conversation.set_talk_key(down),
            Command::Control(Control::Track { head }) => return self.tracker.take(source, head),
            Command::Control(Control::Radio { down }) => {
                self.conversation.set_radio_key(down);
                InputKind::Control(Control::Radio { down })
            }
            Command::Control(control) => InputKind::Control(control),
            Command::Fader { bus, gain_db } => return self.room.set_fader(&bus, gain_db),
            _ => return,
        };
        self.runner.submit(source, input);
    }

    fn step(&mut self) {
        let step = self.runner.step();
        let exercise = self.runner.exercise();
        let snapshot = exercise.snapshot();
        step.inputs.iter().for_each(|input| self.recorder.input(input));
        step.events.iter().for_each(|event| self.recorder.event(event));
        self.recorder.snapshot(&snapshot);
        let is_driven_blind = snapshot.seated && snapshot.phase == Phase::Running && !self.room.has_picture();
        self.room.play(snapshot);
        self.remote.publish_events(&step.events);
        let lines =
            step.events.iter().filter_map(|event| transcript_line(exercise.scenario(), event, self.prints_feelings));
        lines.for_each(|line| self.terminal.print(line));
        self.conversation.follow(step, &mut self.notices);
        self.puppetry.follow(&mut self.runner, &self.remote);
        self.log_dose();
        if is_driven_blind {
            // A second start cuts the opening drive short.
            self.runner.submit(Source::System, InputKind::Start);
        }
    }

    fn log_dose(&mut self) {
        let (t, phase) = (self.runner.exercise().now(), self.runner.exercise().phase());
        let is_due =
            phase == Phase::Ended || (phase == Phase::Running && t.millis().is_multiple_of(LOGS_DOSE_EVERY_MS));
        if let Some(dose @ Dose { average_dba, peak_db, daily_percent, .. }) = self.room.dose().filter(|_| is_due) {
            self.recorder.exposure(Exposure { t, average_dba, peak_db, daily_percent });
            if phase == Phase::Ended {
                tracing::info!("noise: {dose}");
            }
        }
    }

    fn publish(&mut self) {
        if let Some(cause) = self.recorder.failure() {
            self.notices.add(format!("Recording has stopped: {cause}"));
        }
        let state = &mut self.state;
        follow_exercise(state, self.runner.exercise());
        self.conversation.describe(state);
        state.sound = self.room.sound_state();
        state.emergency_stop = self.room.emergency_stop.is_engaged();
        state.notices.clone_from(self.notices.all());
        self.remote.publish_state(state);
        self.room.show(Prompt::of(state, false));
    }
}
