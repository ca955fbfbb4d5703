use protocol::{
    Control, Effort, Event, EventKind, Id, InputKind, Instruction, Phase, Placeable, Ray, Source, TaskState, Time,
};
use scenario::EntityId;
use textfile::{Diagnostic, unknown_name};

use super::expect::Expectation;
use super::{Direction, Script, Surroundings};
use crate::{Runner, Transcript, Words};

const QUIET: Time = Time::from_secs(3);
const LONGEST_WAIT_FOR_FLOOR: Time = Time::from_secs(30);
const LONGEST_WAIT_FOR_QUIET: Time = Time::from_secs(60);
const LONGEST_WAIT_FOR_TASK: Time = Time::from_secs(600);
const LONGEST_WAIT_FOR_END: Time = Time::from_secs(1500);
/// Long enough to turn right round.
const TIME_TO_TURN: Time = Time::from_millis(700);
const LONGEST_WALK: Time = Time::from_secs(120);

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

    fn take_role(&mut self, role: EntityId) -> Result<(), String> {
        self.role = role;
        if !self.runner.exercise().is_played(role) && self.runner.exercise().ending().is_none() {
            self.submit(&InputKind::Join { name: None })?;
            if !self.runner.exercise().is_played(role) {
                return Err(format!("`{}` is not in the exercise now; `add` it first", self.role_id()));
            }
        }
        Ok(())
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

    /// Gives whether the condition came to hold before the limit or the end of the exercise.
    fn wait(&mut self, limit: Time, mut holds: impl FnMut(&Self) -> bool) -> Result<bool, String> {
        let until = self.now() + limit;
        while !holds(self) {
            if self.now() >= until || self.is_over() {
                return Ok(false);
            }
            self.step()?;
        }
        Ok(true)
    }

    fn wait_for(
        &mut self,
        mut from: usize,
        limit: Time,
        matches: impl Fn(&Event) -> bool,
        what: &str,
    ) -> Result<(), String> {
        let has_happened =
            |player: &Self| player.events[std::mem::replace(&mut from, player.events.len())..].iter().any(&matches);
        self.wait_until(limit, has_happened, what)
    }

    /// When it happened, looking from this event on.
    fn when(&self, expectation: &Expectation, from: usize) -> Option<Time> {
        let event = self.events[from..].iter().find(|event| expectation.matches(event));
        event.map(|event| event.t).or_else(|| expectation.seen_at(self.runner.exercise(), self.last_deed_at))
    }

    fn wait_until(&mut self, limit: Time, has_happened: impl FnMut(&Self) -> bool, what: &str) -> Result<(), String> {
        let from = self.last_deed;
        let cause = match (self.wait(limit, has_happened)?, self.is_over()) {
            (true, _) => return Ok(()),
            (false, true) => format!("the exercise ended at {} while waiting for {what}", self.now()),
            (false, false) => format!("waited {} s for {what}", limit.seconds()),
        };
        // What went wrong is in the reply to the script's last words, and not in the minutes that followed.
        let transcript = Transcript(self.runner.exercise().scenario());
        let lines = self.events[from..].iter().filter(|event| matches!(event.kind, EventKind::Speech { .. }));
        let quoted: String =
            lines.filter_map(|event| transcript.line(event)).take(2).map(|it| format!("\n      {it}")).collect();
        Err(if quoted.is_empty() { cause } else { format!("{cause}. After the script's last deed came:{quoted}") })
    }

    fn wait_for_floor(&mut self) -> Result<(), String> {
        self.wait(LONGEST_WAIT_FOR_FLOOR, |player| player.runner.exercise().is_floor_free()).map(drop)
    }

    fn wait_for_quiet(&mut self) -> Result<(), String> {
        let earliest = self.now() + QUIET;
        self.wait(LONGEST_WAIT_FOR_QUIET, |player| {
            player.now() >= earliest && player.runner.exercise().silence() >= QUIET
        })
        .map(drop)
    }

    fn say(&mut self, text: &str, effort: Effort, waits: bool) -> Result<(), String> {
        if waits {
            self.wait_for_floor()?;
        }
        self.utter(Words { effort, finished: false, ..Words::typed(text) })
    }

    fn utter(&mut self, words: Words) -> Result<(), String> {
        (self.last_deed, self.last_deed_at) = (self.events.len(), self.now());
        self.came_too_late = self.runner.exercise().ending().is_some();
        if !self.runner.exercise().is_played(self.role) && !self.came_too_late {
            return Err(format!("`{}` has been left to its agent; take it again with `as`", self.role_id()));
        }
        if self.role != self.runner.exercise().scenario().trainee {
            self.runner.say_as(&self.role_id(), Source::Script, words.text, None);
            self.step()?;
            return self
                .wait(LONGEST_WAIT_FOR_QUIET, |player| !player.runner.exercise().is_talking(player.role))
                .map(drop);
        }
        let duration = self.runner.say(Source::Script, words);
        self.wait(duration, |_| false)?;
        self.step()
    }

    fn submit(&mut self, input: &InputKind) -> Result<(), String> {
        if !matches!(input, InputKind::Mark { .. }) {
            (self.last_deed, self.last_deed_at) = (self.events.len(), self.now());
        }
        match input {
            InputKind::Cue { .. } | InputKind::Hold { .. } | InputKind::Mark { .. } | InputKind::Instruction(_) => {
                self.runner.submit(Source::Script, input.clone())
            }
            _ => self.runner.submit_as(&self.role_id(), Source::Script, input.clone()),
        }
        match input {
            // These take no time, so that those at the top of a script come before anything fires.
            InputKind::Hold { .. } | InputKind::Mark { .. } => Ok(()),
            InputKind::Instruction(
                Instruction::Disable { .. } | Instruction::Temper { .. } | Instruction::TakeOver { .. },
            ) => Ok(()),
            InputKind::Instruction(Instruction::Place { kind, what, .. }) => self.place(*kind, what.as_ref()),
            InputKind::Look { .. } => self.wait(TIME_TO_TURN, |_| false).map(drop),
            InputKind::Goto { target } => {
                self.step()?;
                self.wait(LONGEST_WALK, |player| !player.runner.exercise().is_walking(player.role))?;
                // What happened on the way can still be expected.
                self.runner.submit_as(&self.role_id(), Source::Script, InputKind::Look { target: target.clone() });
                self.wait(TIME_TO_TURN, |_| false).map(drop)
            }
            _ => self.step(),
        }
    }

    /// Lets what has been submitted take effect, and says why if it does not.
    fn place(&mut self, kind: Placeable, what: Option<&Id>) -> Result<(), String> {
        self.step()?;
        let exercise = self.runner.exercise();
        let is_placed = |event: &Event| matches!(&event.kind, EventKind::Intervention { instruction, .. } if instruction == "place");
        let known = if kind == Placeable::Sound { exercise.placeable_sounds() } else { exercise.placeable_vehicles() };
        match what.filter(|what| known.iter().all(|it| it.id != **what)) {
            Some(what) => Err(unknown_name("thing to place:", what, known.iter().map(|it| it.id.as_str()))),
            None if exercise.ending().is_some() || self.events[self.last_deed..].iter().any(is_placed) => Ok(()),
            None => {
                Err("the point is too far off or cannot be driven to, or the vehicle is on the scene already".into())
            }
        }
    }

    fn choose(&mut self, who: &Id, words: &str) -> Result<(), String> {
        self.step()?;
        let views = self.runner.exercise().mind_views();
        let view = views
            .iter()
            .find(|it| it.who == *who && it.taken_over)
            .ok_or(format!("`{who}` has not been taken over"))?;
        let Some(offer) = view.lines.iter().find(|line| line.text.to_lowercase().contains(words)) else {
            let offered: Vec<&str> = view.lines.iter().map(|line| line.text.as_str()).collect();
            return Err(format!("`{who}` offers no line with those words, only: {}", offered.join(" | ")));
        };
        self.submit(&InputKind::Instruction(Instruction::Choose { who: who.clone(), line: offer.line }))
    }

    fn expect(&self, expectation: &Expectation) -> Result<(), String> {
        let since = &self.events[self.last_deed..];
        match (self.when(expectation, self.last_deed), expectation.denied) {
            (None, true) if self.came_too_late => {
                Err("the last words came after the ending, so this tests nothing".into())
            }
            (Some(_), false) | (None, true) => Ok(()),
            (Some(at), true) => Err(format!("expected {}, but it happened at {at}", expectation.text)),
            (None, false) => {
                let from = since.first().map_or(self.now(), |event| event.t);
                Err(format!(
                    "expected {}, but nothing of the kind happened from {from} to {}",
                    expectation.text,
                    self.now()
                ))
            }
        }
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
