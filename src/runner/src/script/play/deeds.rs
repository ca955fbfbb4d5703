//! What a script says and does, and how long each takes.

use protocol::{Effort, Event, EventKind, Id, InputKind, Instruction, Placeable, Source, Time};
use scenario::EntityId;
use textfile::unknown_name;

use super::{LONGEST_WAIT_FOR_QUIET, Player};
use crate::Words;

/// Long enough to turn right round.
const TIME_TO_TURN: Time = Time::from_millis(700);
const LONGEST_WALK: Time = Time::from_secs(120);

impl Player<'_> {
    pub(super) fn take_role(&mut self, role: EntityId) -> Result<(), String> {
        self.role = role;
        if !self.runner.exercise().is_played(role) && self.runner.exercise().ending().is_none() {
            self.submit(&InputKind::Join { name: None })?;
            if !self.runner.exercise().is_played(role) {
                return Err(format!("`{}` is not in the exercise now; `add` it first", self.role_id()));
            }
        }
        Ok(())
    }

    pub(super) fn say(&mut self, text: &str, effort: Effort, waits: bool) -> Result<(), String> {
        if waits {
            self.wait_for_floor()?;
        }
        self.utter(Words { effort, finished: false, ..Words::typed(text) })
    }

    pub(super) fn utter(&mut self, words: Words) -> Result<(), String> {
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

    pub(super) fn submit(&mut self, input: &InputKind) -> Result<(), String> {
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

    pub(super) fn choose(&mut self, who: &Id, words: &str) -> Result<(), String> {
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
}
