//! What the console shows an author: the task graph, why cues wait, and the words that were not understood.

mod examples;
mod graph;

use std::sync::{Arc, Mutex};

use protocol::{Act, Event, EventKind, Id};
use remote::{NoQuery, Player, Refusal, RoleState, Route};
use runner::Exercise;
use scenario::Scenario;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::graph::{TaskLink, TaskNode};
use crate::content::LoadedScenario;
use crate::threads::locked;

/// Beyond this many, the oldest is forgotten.
const MOST_MISUNDERSTOOD: usize = 100;

/// It outlives runs, and clones share it.
#[derive(Clone, Default)]
pub struct Workshop(Arc<Mutex<Bench>>);

#[derive(Default)]
struct Bench {
    scenario: Option<Arc<Scenario>>,
    /// The scenario in whose runs the misunderstood words were said.
    name: String,
    is_practice: bool,
    shown: Authoring,
}

#[derive(Clone, Default, Serialize, JsonSchema)]
struct Authoring {
    tasks: Vec<TaskNode>,
    links: Vec<TaskLink>,
    cues: Vec<CueReasons>,
    /// From all runs of the scenario since it was picked, newest first.
    misunderstood: Vec<Misunderstood>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct CueReasons {
    id: Id,
    label: String,
    /// Whether only the world runs it.
    is_process: bool,
    fired: u32,
    /// Why it has not fired, or does not fire again.
    reasons: Vec<String>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Misunderstood {
    text: String,
    /// The role's label.
    who: String,
    times: u32,
    /// What it was doubtfully taken for, if anything.
    guess: Vec<Act>,
    /// Whether the scenario now has it among its examples.
    is_example: bool,
}

#[derive(Deserialize, JsonSchema)]
struct ExampleRequest {
    text: String,
    /// One of the state's `readings`.
    act: Act,
}

impl Workshop {
    pub fn routes(&self) -> [Route; 2] {
        let (shown, edited) = (self.clone(), self.clone());
        let example = move |ExampleRequest { text, act }| {
            let scenario = locked(&edited.0).scenario.clone().ok_or(Refusal::NotNow("no scenario has been run"))?;
            examples::paste(&scenario, &text, &act).map_err(Refusal::Invalid)
        };
        let summary = "The task graph, why each cue has not fired, and the words that were not understood";
        [
            Route::get("/authoring", summary, move |NoQuery {}| Ok(locked(&shown.0).shown.clone())),
            Route::post("/authoring/example", "The TOML that makes words an example; no file is changed", example),
        ]
    }

    pub fn begin(&self, loaded: &LoadedScenario, is_practice: bool) {
        let (bench, scenario) = (&mut *locked(&self.0), &loaded.scenario);
        (bench.is_practice, bench.shown.links) = (is_practice, graph::links(scenario));
        if is_practice {
            return;
        }
        if std::mem::replace(&mut bench.name, loaded.name.clone()) != loaded.name {
            bench.shown.misunderstood.clear();
        }
        for words in &mut bench.shown.misunderstood {
            let example = examples::as_example(&words.text);
            words.is_example = scenario.grammar.examples.iter().any(|(_, known)| *known == example);
        }
        bench.scenario = Some(scenario.clone());
    }

    pub fn follow(&self, exercise: &Exercise) {
        let cues = &exercise.scenario().cues;
        let reasons = cues.iter().map(|(key, cue)| CueReasons {
            id: cues.id(key).clone(),
            label: cue.label.clone(),
            is_process: cue.is_process,
            fired: exercise.cue_status(key).times_fired,
            reasons: exercise.why_not(key),
        });
        let (tasks, cues) = (graph::nodes(exercise), reasons.collect());
        let shown = &mut locked(&self.0).shown;
        (shown.tasks, shown.cues) = (tasks, cues);
    }

    pub fn overhear(&self, events: &[Event], roles: &[RoleState]) {
        for event in events {
            let EventKind::Speech { who, text, acts, unsure, .. } = &event.kind else { continue };
            let Some(role) = roles.iter().find(|role| role.id == *who && role.player != Player::Agent) else {
                continue;
            };
            let guess: Vec<Act> = acts.iter().filter(|act| act.act != language::acts::UNKNOWN).cloned().collect();
            let bench = &mut *locked(&self.0);
            if bench.is_practice || !(guess.is_empty() || *unsure) {
                continue;
            }
            let all = &mut bench.shown.misunderstood;
            let earlier = all.iter().position(|words| words.text == *text).map(|index| all.remove(index));
            let (times, is_example) = earlier.map_or((1, false), |words| (words.times + 1, words.is_example));
            all.insert(0, Misunderstood { text: text.clone(), who: role.label.clone(), times, guess, is_example });
            all.truncate(MOST_MISUNDERSTOOD);
        }
    }
}
