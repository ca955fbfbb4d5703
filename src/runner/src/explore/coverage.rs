//! Which of the things that an author wrote came into play in a run.

use std::collections::{BTreeMap, BTreeSet};

use language::acts;
use protocol::{Event, EventKind, TaskState};
use scenario::{Move, Outline, Part, Piece, Prompt, Scenario, Template, Trigger};
use textfile::Diagnostic;

use crate::Exercise;

/// Wording may hold wording, but not without end.
const DEEPEST: usize = 6;

/// The parts of a scenario's own files, each with its place and with what to say if no run uses it.
#[derive(Default)]
pub struct Content(pub(super) BTreeMap<Part, Diagnostic>);

impl Content {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// What only the trainee's own agent would say is left out, since a person plays that role.
    pub fn add(&mut self, scenario: &Scenario) {
        let outline = Outline::of(scenario);
        let mut add = |part, cause: String| {
            self.0
                .extend(outline.place(part).map(|place| (part, Diagnostic { cause, excerpt: String::new(), ..place })));
        };
        let others: Vec<_> = scenario.entities.keys().filter(|&who| who != scenario.trainee).collect();
        let is_another_s = |who: &[_]| who.is_empty() || others.iter().any(|&other| scenario.is_among(other, who));
        for (index, ending) in scenario.endings.iter().enumerate() {
            add(Part::Ending(index), format!("the ending `{}` was never reached", ending.id));
        }
        for (key, task) in scenario.tasks.iter() {
            let fate = if task.refusal.is_empty() { "done" } else { "refused" };
            add(Part::Task(key), format!("the task `{}` was never {fate}", scenario.tasks.id(key)));
        }
        for (key, cue) in scenario.cues.iter() {
            let sort = if cue.is_process { "process" } else { "cue" };
            add(Part::Cue(key), format!("the {sort} `{}` never fired", scenario.cues.id(key)));
        }
        for (key, question) in scenario.questions.iter() {
            let id = scenario.questions.id(key);
            add(Part::Question(key), format!("the question `{id}` never came up"));
            for (index, answer) in question.answers.iter().enumerate().filter(|(_, answer)| is_another_s(&answer.who)) {
                add(
                    Part::Answer(key, index),
                    format!("this answer to `{id}` was never given{}", opening_of(&answer.say)),
                );
            }
        }
        let is_an_agent_s = |it: &Move| {
            let shows = !it.say.is_empty() || !it.say_as.is_empty() || !it.steps.is_empty();
            shows && it.prompt != Prompt::Upon(Trigger::Menu) && is_another_s(&it.who)
        };
        for (game, index, it) in scenario.moves().filter(|(.., it)| is_an_agent_s(it)) {
            add(
                Part::Move(game, index),
                format!("this move of `{}` was never made{}", scenario.games.id(game), opening_of(&it.say)),
            );
        }
    }
}

/// Enough of its words to know it by.
fn opening_of(wording: &[Template]) -> String {
    const MOST_WORDS: usize = 7;
    let pieces = wording.iter().take(1).flat_map(|template| &template.0);
    let text: String = pieces.map(|piece| if let Piece::Text(text) = piece { text.as_str() } else { "…" }).collect();
    let words: Vec<&str> = text.split_whitespace().collect();
    match words.len() {
        _ if !text.contains(char::is_alphanumeric) => String::new(),
        ..=MOST_WORDS => format!(" (\"{}\")", words.join(" ")),
        _ => format!(" (\"{} …\")", words[..MOST_WORDS].join(" ")),
    }
}

pub fn used_in(exercise: &Exercise, events: &[Event]) -> BTreeSet<Part> {
    let scenario = exercise.scenario();
    let mut used: BTreeSet<Part> = exercise.moves_made().into_iter().map(|(game, it)| Part::Move(game, it)).collect();
    used.extend(scenario.cues.keys().filter(|&cue| exercise.cue_status(cue).times_fired > 0).map(Part::Cue));
    for event in events {
        match &event.kind {
            EventKind::Ending { ending, .. } => {
                used.extend(scenario.endings.iter().position(|it| it.id == *ending).map(Part::Ending));
            }
            EventKind::Task { task, state: TaskState::Done, .. } => {
                used.extend(scenario.tasks.find(task).map(Part::Task))
            }
            EventKind::Speech { text, acts, .. } => {
                for (act, topic) in acts.iter().filter_map(|act| Some((&act.act, act.topic.as_ref()?))) {
                    let refused = scenario.tasks.find(topic).filter(|&task| !scenario.tasks[task].refusal.is_empty());
                    used.extend(refused.filter(|_| *act != acts::ORDER).map(Part::Task));
                    let Some(key) = scenario.questions.find(topic) else { continue };
                    used.insert(Part::Question(key));
                    let (answers, said) = (scenario.questions[key].answers.iter().enumerate(), letters_of(text));
                    let fits = |template| find(template, &said, scenario, 0).is_some();
                    let given = answers.filter(|(_, answer)| *act != acts::ASK && answer.say.iter().any(fits));
                    used.extend(given.map(|(index, _)| Part::Answer(key, index)));
                }
            }
            _ => {}
        }
    }
    used
}

/// If the template's own words are found in order, whatever fills its blanks, gives what follows them.
fn find<'a>(template: &Template, said: &'a str, scenario: &Scenario, depth: usize) -> Option<&'a str> {
    let earliest = |choices: &mut dyn Iterator<Item = &Template>, rest: &'a str| {
        let found = choices.filter(|_| depth < DEEPEST).filter_map(|choice| find(choice, rest, scenario, depth + 1));
        found.max_by_key(|rest| rest.len())
    };
    template.0.iter().try_fold(said, |rest, piece| match piece {
        // What is in brackets is a sound, or may be captioned in other words.
        Piece::Text(text) if !text.contains(['[', ']']) => Some(rest.split_once(&letters_of(text))?.1),
        Piece::Choice(choices) => earliest(&mut choices.iter(), rest),
        Piece::Says(fact) => earliest(&mut scenario.facts[*fact].says.iter().flatten(), rest),
        _ => Some(rest),
    })
}

fn letters_of(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
