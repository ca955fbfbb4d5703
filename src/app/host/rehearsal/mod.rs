//! A live exercise, joined to everything that feeds it or shows it.

mod opening;
mod orders;

use std::time::{Duration, Instant};

use mixer::Dose;
use protocol::{ClauseKind, InputKind, Phase, Source, Time};
use recording::{Exposure, Header, Recorder};
use remote::World;
use runner::{Runner, Step, Words};

use super::outages::Outages;
use super::seating::{self, Seating};
use super::unfinished::Marker;
use super::wizard::Wizard;
use super::{House, describe};
use crate::content::LoadedScenario;
use crate::live::{Puppetry, Recognised, Tracker};
use crate::transcript::transcript_line;

const LOGS_DOSE_EVERY_MS: u64 = 10_000;
const RECORDS_MINDS_EVERY_MS: u64 = 500;
/// How often the map, the minds and the objectives are brought up to date.
const LOOKS_INSIDE_EVERY: Duration = Duration::from_millis(200);
const LONGEST_STEP_KEPT_FOR: Duration = Duration::from_secs(1);

pub struct Rehearsal {
    loaded: LoadedScenario,
    header: Header,
    runner: Runner,
    /// Until the run has ended.
    recorder: Option<Recorder>,
    /// Likewise. The practice scene has none.
    marker: Option<Marker>,
    /// Later than 0 when it goes on from a recording.
    began: Time,
    is_practice: bool,
    seating: Seating,
    puppetry: Puppetry,
    tracker: Tracker,
    wizard: Wizard,
    outages: Outages,
    looked_inside: Option<Instant>,
    /// Whether anything has happened since then.
    has_changed: bool,
    longest_step: Option<(Duration, Instant)>,
}

impl Rehearsal {
    /// It is true only once, so that an exercise that cannot follow is not tried again and again.
    pub fn take_end_of_practice(&mut self) -> bool {
        let exercise = self.runner.exercise();
        exercise.phase() == Phase::Ended && exercise.ending().is_some() && std::mem::take(&mut self.is_practice)
    }

    /// Takes in what has arrived, steps the exercise, and says in the state where it stands.
    pub fn advance(&mut self, house: &mut House, steps: u32) {
        if let Some((yaw_deg, pitch_deg)) = house.room.take_head_turn() {
            self.runner.submit(Source::Window, InputKind::Head { yaw_deg, pitch_deg });
        }
        self.tracker.pass_on(&mut self.runner);
        while let Some(take) = house.monitor.poll_take() {
            if !take.is_from_seat {
                self.runner.submit(Source::Console, self.line(take.who, None, &take.text, Some(take.number)));
            } else if self.seating.has(&take.who) {
                self.runner.say_as(&take.who, Source::Seat, &take.text, Some(take.number));
            }
        }
        self.seating.take_deeds(&mut self.runner, &house.remote);
        if let Some((conversation, recorder)) = house.conversation.as_mut().zip(self.recorder.as_mut()) {
            conversation.take_up_microphone(&self.loaded, &mut house.notices);
            for heard in conversation.listen(&mut self.runner, recorder, &mut house.room, &mut house.notices) {
                let Recognised { text, effort, duration, doubtful } = heard;
                let words = Words { effort, duration: Some(duration), doubtful, ..Words::typed(&text) };
                self.wizard.take(&mut self.runner, Source::Microphone, words, house.state.wizard);
            }
        }
        for _ in 0..steps {
            self.step(house);
            if self.runner.exercise().phase() != Phase::Running {
                break;
            }
        }
        self.describe(house);
    }

    fn step(&mut self, house: &mut House) {
        let started = Instant::now();
        if let Some((conversation, recorder)) = house.conversation.as_mut().zip(self.recorder.as_mut()) {
            conversation.take_clauses(&mut self.runner, recorder, &mut house.room, &mut house.notices);
        }
        let step = self.runner.step();
        let snapshot = self.runner.exercise().snapshot();
        self.record(&step, &snapshot, house.room.dose());
        let (phase, is_driven_blind) = (snapshot.phase, snapshot.seated && !house.room.has_picture());
        self.has_changed |= phase == Phase::Running || !step.inputs.is_empty();
        // Seats are for the exercise, and wait out the practice scene.
        if !house.state.practising {
            self.seating.follow(&mut self.runner, house, &snapshot);
        }
        house.room.play(snapshot);
        house.remote.publish_events(&step.events);
        house.workshop.overhear(&step.events, &house.state.roles);
        let lines = step
            .events
            .iter()
            .filter_map(|it| transcript_line(&self.loaded.scenario, it, house.settings.prints_feelings));
        lines.for_each(|line| house.terminal.print(line));
        self.ask_for_voices(house, step);
        self.puppetry.follow(&mut self.runner, &house.remote);
        match phase {
            // A second start cuts the opening drive short.
            Phase::Running if is_driven_blind => self.runner.submit(Source::System, InputKind::Start),
            Phase::Ended if self.recorder.is_some() => {
                house.room.dose().inspect(|dose| tracing::info!("noise: {dose}"));
                self.finish_recording(house);
                self.looked_inside = None;
            }
            _ => {}
        }
        let is_outdone =
            |(took, at): (Duration, Instant)| started.elapsed() > took || at.elapsed() > LONGEST_STEP_KEPT_FOR;
        if self.longest_step.is_none_or(is_outdone) {
            self.longest_step = Some((started.elapsed(), started));
        }
    }

    fn record(&mut self, step: &Step, snapshot: &protocol::Snapshot, dose: Option<Dose>) {
        let Some(recorder) = &mut self.recorder else { return };
        step.inputs.iter().for_each(|input| recorder.input(input));
        step.events.iter().for_each(|event| recorder.event(event));
        step.explanations.iter().for_each(|explanation| recorder.explanation(explanation));
        recorder.snapshot(snapshot);
        let (t, phase) = (snapshot.t, snapshot.phase);
        let is_due =
            |every_ms| phase == Phase::Ended || (phase == Phase::Running && t.millis().is_multiple_of(every_ms));
        if is_due(RECORDS_MINDS_EVERY_MS) {
            recorder.minds(t, &self.runner.exercise().mind_views());
        }
        if let Some(Dose { average_dba, peak_db, daily_percent, .. }) = dose.filter(|_| is_due(LOGS_DOSE_EVERY_MS)) {
            recorder.exposure(Exposure { t, average_dba, peak_db, daily_percent });
        }
    }

    /// The voice of the instructor or of a seat needs no synthesis.
    fn ask_for_voices(&mut self, house: &mut House, mut step: Step) {
        for request in step.requests.extract_if(.., |request| matches!(request.kind, ClauseKind::Take(_))) {
            let ClauseKind::Take(take) = request.kind else { continue };
            let (sound, timing) = house.monitor.take_sound(take, request.clause, &request.text).unzip();
            let timing = timing.or_else(|| crate::live::timing_if_said_aloud(&request));
            sound.iter().for_each(|sound| house.room.add_clause(sound));
            // A venue that keeps no trainee's voice keeps none from a seat.
            let is_kept =
                house.venue.venue.microphone.keep_voice || house.state.stations.iter().any(|it| it.id == request.who);
            if let Some((sound, recorder)) = sound.zip(self.recorder.as_mut()).filter(|_| is_kept) {
                recorder.clause(sound);
            }
            self.runner.submit(Source::Console, InputKind::Clause { clause: request.clause, timing });
        }
        if let Some(conversation) = &mut house.conversation {
            if house.room.wants_voices() {
                conversation.give_voice(&self.loaded, &mut house.notices);
            }
            conversation.follow(step, &mut house.notices);
        }
    }

    fn describe(&mut self, house: &mut House) {
        house.safekeeping.follow(self.recorder.as_ref(), &mut house.notices);
        let (state, exercise) = (&mut house.state, self.runner.exercise());
        describe::follow(state, exercise);
        house.conversation.iter().for_each(|conversation| conversation.describe(state));
        state.waiting = self.wizard.shown();
        if self.looked_inside.is_none_or(|at| at.elapsed() >= LOOKS_INSIDE_EVERY) {
            self.looked_inside = Some(Instant::now());
            state.health.step_ms = self.longest_step.map_or(0.0, |(took, _)| (took.as_secs_f32() * 1e4).round() / 10.0);
            let seats = if state.practising { Vec::new() } else { house.remote.seated(Instant::now()) };
            state.roles = seating::roles(exercise, &seats);
            if std::mem::take(&mut self.has_changed) {
                state.objectives = describe::objectives(&self.loaded, &self.header, &house.remote.events(), state.t);
                house.remote.publish_world(World { figures: exercise.figures(), facts: exercise.fact_views() });
                house.remote.publish_minds(exercise.mind_views());
                house.workshop.follow(exercise);
                self.seating.publish(exercise, &house.remote);
            }
            if state.phase == Phase::Running {
                let dropouts = state.sound.as_ref().map_or(0, |sound| sound.dropouts);
                self.outages.follow(&mut self.runner, &house.devices, dropouts);
            }
        }
    }
}
