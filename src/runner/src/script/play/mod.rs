//! Plays a script's steps, one after another.

mod deeds;
mod waiting;

use protocol::{Control, Effort, Event, EventKind, Id, InputKind, Instruction, Phase, Ray, Source, TaskState, Time};
use scenario::EntityId;
use textfile::Diagnostic;

use super::expect::Expectation;
use super::{Direction, Script, Surroundings};
use crate::{Runner, Words};

const LONGEST_WAIT_FOR_QUIET: Time = Time::from_secs(60);
const LONGEST_WAIT_FOR_TASK: Time = Time::from_secs(600);
const LONGEST_WAIT_FOR_END: Time = Time::from_secs(1500);

impl Script {
    /// Starts the exercise, plays every step, and stops it, also when a step fails.
    pub fn play(&self, runner: &mut Runner, surroundings: &mut dyn Surroundings) -> Result<(), Diagnostic> {
        let mut player = Player::start(runner, surroundings);
        let play = |(line, step): &(usize, Direction)| {
            player.follow(step).map_err(|cause| self.file.error_on_line(*line, cause))
        };
        let outcome = self.steps.iter().try_for_each(play);
        let stopped = player.stop().map_err(|cause| Diagnostic::of_file(&self.file.name, cause));
        outcome.and(stopped)
    }

    /// Plays a script that is written as it goes. `next` sees all that has happened, and whether the last step was a
    /// wait that failed, and gives a script of one step.
    pub(crate) fn improvise(
        runner: &mut Runner,
        mut next: impl FnMut(&crate::Exercise, &[Event], bool) -> Option<Self>,
    ) -> Result<Vec<Event>, String> {
        let (mut unused, mut has_waited_in_vain) = (Vec::<Event>::new(), false);
        let mut player = Player::start(runner, &mut unused);
        while let Some(script) = next(player.runner.exercise(), &player.events, std::mem::take(&mut has_waited_in_vain))
        {
            for (_, step) in &script.steps {
                match (player.follow(step), step) {
                    (Err(_), Direction::WaitFor(_) | Direction::WaitTask(_)) => has_waited_in_vain = true,
                    (outcome, _) => outcome?,
                }
            }
        }
        Ok(player.events)
    }
}

struct Player<'a> {
    runner: &'a mut Runner,
    surroundings: &'a mut dyn Surroundings,
    /// Whose the steps are.
    role: EntityId,
    events: Vec<Event>,
    /// How many events there were when the script last said or did something. Expectations look from there on.
    last_deed: usize,
    last_deed_at: Time,
    /// Whether those words came after the ending, and so went unheard.
    came_too_late: bool,
}

impl<'a> Player<'a> {
    fn start(runner: &'a mut Runner, surroundings: &'a mut dyn Surroundings) -> Self {
        let role = runner.exercise().scenario().trainee;
        runner.submit(Source::Script, InputKind::Start);
        Self {
            runner,
            surroundings,
            role,
            events: Vec::new(),
            last_deed: 0,
            last_deed_at: Time::ZERO,
            came_too_late: false,
        }
    }

    fn follow(&mut self, step: &Direction) -> Result<(), String> {
        match step {
            Direction::Say { text, effort, waits } => self.say(text, *effort, *waits),
            Direction::Radio(text) => {
                self.wait_for_floor()?;
                for down in [true, false] {
                    self.runner.submit_as(&self.role_id(), Source::Script, InputKind::Control(Control::Radio { down }));
                }
                self.say(text, Effort::Normal, false)
            }
            Direction::Speak(path) => {
                self.wait_for_floor()?;
                let heard = self.surroundings.recognise(path, self.now())?;
                self.utter(Words {
                    duration: Some(heard.duration),
                    finished: false,
                    doubtful: heard.doubtful,
                    ..Words::typed(&heard.text)
                })
            }
            Direction::Input(input) => self.submit(input),
            Direction::As(role) => self.take_role(*role),
            Direction::PointAt(point) => {
                let Some(view) = self.runner.exercise().snapshot_for(&self.role_id()) else { return Ok(()) };
                let (room, from) = (view.viewpoint.room(), view.head().position);
                let [from, along] = [from - room.position, *point - from].map(|it| room.turn.inverse() * it);
                self.submit(&InputKind::Control(Control::Point { ray: Ray { from, along } }))
            }
            Direction::Voice { who, to, text } => {
                let (who, to, text, readings) = (who.clone(), to.clone(), text.clone(), self.runner.read(text, false));
                self.submit(&InputKind::Instruction(Instruction::Speak { who, to, text, readings, take: None }))
            }
            Direction::Choose { who, words } => self.choose(who, words),
            Direction::Wait(length) => self.wait(*length, |_| false).map(drop),
            Direction::WaitQuiet => self.wait_for_quiet(),
            Direction::WaitTask(task) => {
                let is_done = |event: &Event| matches!(&event.kind, EventKind::Task { task: its, state: TaskState::Done, .. } if its == task);
                self.wait_for(0, LONGEST_WAIT_FOR_TASK, is_done, &format!("`{task}` to be done"))
            }
            Direction::WaitFor(expectation) if expectation.denied => {
                Err("cannot wait for something not to happen".into())
            }
            Direction::WaitFor(expectation) => {
                let mut from = self.last_deed;
                let has_happened = |player: &Self| {
                    player.when(expectation, std::mem::replace(&mut from, player.events.len())).is_some()
                };
                self.wait_until(LONGEST_WAIT_FOR_TASK, has_happened, &format!("`{}`", expectation.text))
            }
            Direction::WaitEnd => {
                self.wait_for(
                    0,
                    LONGEST_WAIT_FOR_END,
                    |event| matches!(event.kind, EventKind::Ending { .. }),
                    "the ending",
                )?;
                self.wait(LONGEST_WAIT_FOR_END, |_| false).map(drop)
            }
            Direction::Snapshot(path) => {
                self.step()?;
                self.surroundings.snapshot(path, self.runner.exercise())
            }
            Direction::Expect(expectation) => self.expect(expectation),
            Direction::Repeat { lines, until } => self.repeat(lines, until),
        }
    }

    fn now(&self) -> Time {
        self.runner.exercise().now()
    }

    fn role_id(&self) -> Id {
        self.runner.exercise().scenario().entities.id(self.role).clone()
    }

    fn is_over(&self) -> bool {
        self.runner.exercise().phase() == Phase::Ended
    }

    fn step(&mut self) -> Result<(), String> {
        let step = self.runner.step();
        self.surroundings.stepped(&step, self.runner.exercise())?;
        for request in &step.requests {
            let timing = self.surroundings.synthesise(request)?;
            self.runner.submit(Source::Synthesiser, InputKind::Clause { clause: request.clause, timing });
        }
        self.events.extend(step.events);
        Ok(())
    }

    fn stop(&mut self) -> Result<(), String> {
        // The first step lets a closing cue or word take effect.
        self.step()?;
        self.runner.submit(Source::Script, InputKind::Stop);
        self.step()
    }

    fn repeat(&mut self, lines: &[String], until: &Expectation) -> Result<(), String> {
        let (start, limit) = (self.events.len(), self.now() + LONGEST_WAIT_FOR_END);
        for line in lines.iter().cycle() {
            if self.when(until, start).is_some() != until.denied {
                break;
            }
            if self.now() > limit || self.is_over() {
                return Err(format!("`{}` had not happened by {}", until.text, self.now()));
            }
            self.say(line, Effort::Normal, true)?;
            self.wait_for_quiet()?;
        }
        self.last_deed = start;
        Ok(())
    }
}
