//! Inputs that name something unknown, or come at the wrong time, change nothing.

use protocol::{Control, Errand, EventKind, Input, InputKind, Phase};
use scenario::{Action, Destination, EntityId, Step};

use crate::Exercise;
use crate::director::Spur;
use crate::floor::Turn;
use crate::placing::Pointed;
use crate::routine::Routine;

/// Metres a second, of someone who is told to run.
pub const RUNNING_PACE: f32 = 3.2;

impl Exercise {
    pub(crate) fn take_in(&mut self, input: &Input) {
        let trainee = self.scenario.trainee;
        let Some(role) = input.role.as_ref().map_or(Some(trainee), |role| self.scenario.entities.find(role)) else {
            return;
        };
        let may_act = self.may_act(role, input.source, &input.kind);
        // Whoever has something to say or do need not sit through the rest of the drive.
        let is_deed = matches!(
            input.kind,
            InputKind::Start
                | InputKind::Cue { .. }
                | InputKind::Utterance { .. }
                | InputKind::Line { .. }
                | InputKind::Behave { .. }
        );
        if is_deed && self.phase == Phase::Running {
            self.end_drive();
        }
        match &input.kind {
            _ if self.phase == Phase::Ended => {}
            InputKind::Start => self.set_phase(Phase::Running),
            InputKind::Pause if self.phase == Phase::Running => self.set_phase(Phase::Paused),
            InputKind::Panic if self.phase == Phase::Running => {
                self.intervene("panic", None, "pressed the emergency stop");
                self.set_phase(Phase::Paused);
            }
            InputKind::Pause | InputKind::Panic => {}
            InputKind::Stop => self.set_phase(Phase::Ended),
            InputKind::Cue { cue } => {
                if let Some(cue) = self.scenario.cues.find(cue).filter(|&cue| !self.scenario.cues[cue].is_process) {
                    self.fire(cue, Spur::Instructor);
                }
            }
            InputKind::Mark { mark, text, rating } => {
                self.emit(EventKind::Mark { mark: *mark, text: text.clone(), rating: *rating })
            }
            InputKind::Hitch { hitch, text, delay } => {
                self.emit(EventKind::Hitch { hitch: *hitch, text: text.clone(), delay: *delay })
            }
            InputKind::Instruction(instruction) => self.instruct(instruction),
            InputKind::Introduce { name, address } => self.introduce(name.as_deref(), address.as_deref()),
            InputKind::Hold { cue, held } => self.hold(cue, *held),
            InputKind::Clause { clause, timing } => self.time_clause(*clause, timing.as_ref()),
            InputKind::VoiceEnded => self.end_voice(),
            InputKind::Join { name } => self.join(role, name.as_deref(), input.source),
            InputKind::Leave => self.leave(role),
            InputKind::Head { yaw_deg, pitch_deg } if may_act && yaw_deg.is_finite() && pitch_deg.is_finite() => {
                self.motion.turn_head(role, *yaw_deg, *pitch_deg);
                self.follow_gaze(role);
            }
            // Whoever is in the room sees from their own head, whoever plays its role.
            InputKind::Control(control) if may_act || matches!(control, Control::Track { .. }) => {
                self.take_control(role, *control)
            }
            InputKind::Screen(screen) => self.presence.screen = Some(*screen),
            InputKind::DriveIn if self.phase == Phase::Ready => self.begin_drive(),
            InputKind::Head { .. } | InputKind::Control(_) | InputKind::DriveIn => {}
            // Words that were spoken before a pause are still taken, and answered when it ends.
            _ if !self.is_under_way() => {}
            InputKind::Behave { who, bml, lasts, speech, replaces, goes } => {
                if let Some(who) =
                    self.scenario.entities.find(who).filter(|&who| who != trainee && self.motion.is_present(who))
                {
                    if *replaces {
                        self.end_behaviours(who);
                    }
                    self.behave(who, bml, *lasts, speech);
                    goes.iter().for_each(|errand| self.send_on(who, errand));
                }
            }
            _ if !may_act => {}
            InputKind::Line { text, readings, take } => self.say_from_seat(role, text, readings, *take),
            InputKind::VoiceOnset => self.begin_voice(),
            InputKind::Utterance { text, readings, effort, duration, finished } => {
                let ends = if *finished { self.now } else { self.now + *duration };
                self.take_turn(
                    Turn { text: text.clone(), readings: readings.clone(), effort: *effort, ends },
                    *duration,
                );
            }
            InputKind::Look { target }
            | InputKind::Point { target }
            | InputKind::Goto { target }
            | InputKind::Use { target } => {
                if let Some(target) = self.scenario.entities.find(target).filter(|&target| target != role) {
                    self.act_towards(role, target, &input.kind);
                }
            }
        }
    }

    fn send_on(&mut self, who: EntityId, errand: &Errand) {
        let to =
            if errand.to == "viewer" { Some(self.scenario.trainee) } else { self.scenario.entities.find(&errand.to) };
        let Some(to) = to.map(Destination::Entity) else { return };
        let go = Action::Go { to, speed: errand.runs.then_some(RUNNING_PACE), wait: true };
        let steps = [Action::Wait(errand.after), go].map(Step::from);
        self.start_routine(Routine::errand(steps.into(), who));
    }

    fn act_towards(&mut self, who: EntityId, target: EntityId, act: &InputKind) {
        match act {
            InputKind::Point { .. } => self.point_out(who, Pointed::Entity(target)),
            InputKind::Use { .. } => self.handle(who, target),
            _ if !self.motion.is_present(target) => {}
            _ => {
                if matches!(act, InputKind::Goto { .. }) {
                    self.motion.go(&self.scenario, who, Destination::Entity(target), None, self.now);
                }
                self.motion.face(who, target);
                self.motion.tilt_towards(who, target);
                self.rest_gaze_on(who, Some(target));
            }
        }
    }
}
