//! One trainee's turn in the room, with an instructor who meddles.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use mind::Dice;
use recording::Recording;
use serde_json::{Value, json};

use super::room::{PATIENCE, Room};

/// In seconds of the exercise: what a line and its reply are given, and what the story is given after the last.
const EXCHANGE_S: f64 = 7.0;
const LAST_WAIT_S: f64 = 60.0;
const LONGEST_RUN_S: f64 = 600.0;
/// The instructor does something after one step in this many, and reviews one run in this many.
const MEDDLES_EVERY: usize = 8;
const REVIEWS_EVERY: u64 = 5;

#[derive(Default)]
pub struct Tally {
    pub runs: usize,
    pub endings: usize,
    pub exercise_s: f64,
    pub lines: usize,
    pub cues: usize,
    pub reviews: usize,
    pub notices: BTreeSet<String>,
}

pub struct Turn<'a> {
    room: &'a Room,
    seed: u64,
    dice: Dice,
    must_end: &'a dyn Fn() -> bool,
    tally: &'a mut Tally,
}

impl<'a> Turn<'a> {
    pub fn new(room: &'a Room, seed: u64, must_end: &'a dyn Fn() -> bool, tally: &'a mut Tally) -> Self {
        Self { room, seed, dice: Dice::new(seed, 0), must_end, tally }
    }

    /// The script is a simulated trainee's, of which the words and the waits are kept. Gives how the run ended.
    pub fn take(mut self, scenario: &str, script: &str) -> Result<String> {
        let client = &self.room.client;
        client.insist(&json!({"command": "prepare", "scenario": scenario}))?;
        client.insist(&json!({"command": "start"}))?;
        client.wait_for("the start", |state| state["t"].as_f64() > Some(0.0))?;
        for (verb, rest) in script.lines().filter_map(|line| line.split_once(' ')).chain([("wait", "end")]) {
            let seconds = match verb {
                "say" | "radio" | "interrupt" | "shout" => {
                    let effort = if verb == "shout" { "shout" } else { "normal" };
                    let said = client.send(&json!({"command": "say", "text": rest, "effort": effort}))?;
                    self.tally.lines += usize::from(said.is_ok());
                    EXCHANGE_S
                }
                "wait" if rest == "end" => LAST_WAIT_S,
                "wait" => rest.parse().unwrap_or(0.0),
                _ => continue,
            };
            let Some(state) = self.let_pass(seconds)? else { break };
            if self.dice.below(MEDDLES_EVERY) == 0 {
                self.meddle(&state)?;
            }
        }
        self.finish()
    }

    /// Gives the state then, unless the run is over.
    fn let_pass(&mut self, seconds: f64) -> Result<Option<Value>> {
        let (mut until, mut last) = (None, (0.0, Instant::now()));
        loop {
            let state = self.room.client.get("state")?;
            let now = state["t"].as_f64().unwrap_or_default();
            if state["phase"] == "ended" || now > LONGEST_RUN_S || (self.must_end)() {
                return Ok(None);
            }
            let left = *until.get_or_insert(now + seconds) - now;
            if left <= 0.0 {
                return Ok(Some(state));
            } else if now > last.0 {
                last = (now, Instant::now());
            }
            ensure!(last.1.elapsed() < PATIENCE, "the exercise stood still at {now} s, and is {}", state["phase"]);
            std::thread::sleep(Duration::from_secs_f64((left / self.room.speed).clamp(0.005, 0.25)));
        }
    }

    /// The run may end at any moment, so a refusal is no fault.
    fn meddle(&mut self, state: &Value) -> Result<()> {
        let (client, cues) = (&self.room.client, state["cues"].as_array().map_or(&[][..], Vec::as_slice));
        let deeds: &[&str] = match self.dice.below(6) {
            0 => &["pause", "start"],
            1 => &["panic", "start"],
            2 => &["bookmark"],
            _ => {
                let Some(cue) = cues.get(self.dice.below(cues.len())) else { return Ok(()) };
                self.tally.cues += usize::from(client.send(&json!({"command": "cue", "cue": cue["id"]}))?.is_ok());
                &[]
            }
        };
        deeds.iter().try_for_each(|deed| client.send(&json!({"command": deed})).map(drop))
    }

    fn finish(self) -> Result<String> {
        let client = &self.room.client;
        client.insist(&json!({"command": "stop"}))?;
        let state = client.wait_for("the ending", |it| it["phase"] == "ended" && it["recording_name"].is_string())?;
        let (path, events) = (state["recording"].as_str().unwrap_or_default(), client.get("events")?);
        let recording = Recording::open(Path::new(path))?;
        if let Some(damage) = recording.damage() {
            bail!("{path}: {damage}");
        }
        let shown = events.as_array().map(Vec::len).ok_or_else(|| anyhow!("the events are not a list"))?;
        ensure!(recording.events().len() == shown, "{path} has {} of {shown} events", recording.events().len());

        let (seconds, ending) = (recording.duration().seconds(), state["ending"]["id"].as_str());
        (self.tally.runs, self.tally.exercise_s) = (self.tally.runs + 1, self.tally.exercise_s + seconds);
        self.tally.endings += usize::from(ending.is_some());
        let notices = state["notices"].as_array().into_iter().flatten();
        self.tally.notices.extend(notices.filter_map(|notice| notice.as_str().map(String::from)));
        if self.seed % REVIEWS_EVERY == 1 {
            client.insist(&json!({"command": "review", "recording": state["recording_name"], "t": seconds / 2.0}))?;
            client.insist(&json!({"command": "start"}))?;
            let until = (seconds / 2.0 + EXCHANGE_S).min(seconds);
            client.wait_for("the review", |state| state["t"].as_f64() >= Some(until) || state["phase"] == "ended")?;
            client.insist(&json!({"command": "stop"}))?;
            self.tally.reviews += 1;
        }
        Ok(format!("{} after {seconds:.0} s", ending.unwrap_or("stopped")))
    }
}
