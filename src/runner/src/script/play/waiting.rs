//! Lets time pass until something is so, and judges expectations.

use protocol::{Event, EventKind, Time};

use super::{LONGEST_WAIT_FOR_QUIET, Player};
use crate::Transcript;
use crate::script::expect::Expectation;

const QUIET: Time = Time::from_secs(3);
const LONGEST_WAIT_FOR_FLOOR: Time = Time::from_secs(30);

impl Player<'_> {
    /// Gives whether the condition came to hold before the limit or the end of the exercise.
    pub(super) fn wait(&mut self, limit: Time, mut holds: impl FnMut(&Self) -> bool) -> Result<bool, String> {
        let until = self.now() + limit;
        while !holds(self) {
            if self.now() >= until || self.is_over() {
                return Ok(false);
            }
            self.step()?;
        }
        Ok(true)
    }

    pub(super) fn wait_for(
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
    pub(super) fn when(&self, expectation: &Expectation, from: usize) -> Option<Time> {
        let event = self.events[from..].iter().find(|event| expectation.matches(event));
        event.map(|event| event.t).or_else(|| expectation.seen_at(self.runner.exercise(), self.last_deed_at))
    }

    pub(super) fn wait_until(
        &mut self,
        limit: Time,
        has_happened: impl FnMut(&Self) -> bool,
        what: &str,
    ) -> Result<(), String> {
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

    pub(super) fn wait_for_floor(&mut self) -> Result<(), String> {
        self.wait(LONGEST_WAIT_FOR_FLOOR, |player| player.runner.exercise().is_floor_free()).map(drop)
    }

    pub(super) fn wait_for_quiet(&mut self) -> Result<(), String> {
        let earliest = self.now() + QUIET;
        self.wait(LONGEST_WAIT_FOR_QUIET, |player| {
            player.now() >= earliest && player.runner.exercise().silence() >= QUIET
        })
        .map(drop)
    }

    pub(super) fn expect(&self, expectation: &Expectation) -> Result<(), String> {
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
}
