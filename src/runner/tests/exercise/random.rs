//! Seeded trainees who say and do anything at all. A failure names its seed.

use std::collections::BTreeMap;
use std::sync::Arc;

use cyclorama_runner::{Runner, Step, Words};
use mind::Dice;
use protocol::{Event, EventKind, Id, InputKind, Phase, Source, TaskState, Time};
use scenario::{Atom, EntityKind, Phrase, Scenario};

use crate::rig::{load, transcript};

const LONGEST_RUN: Time = Time::from_secs(1300);

pub fn pick<'a, T>(dice: &mut Dice, items: &'a [T]) -> &'a T {
    &items[dice.below(items.len())]
}

fn words_of(phrases: &[&Phrase], scenario: &Scenario, dice: &mut Dice) -> String {
    if phrases.is_empty() {
        return "do something".into();
    }
    let mut words = Vec::new();
    for element in pick(dice, phrases).0.iter().filter(|element| !element.optional) {
        for atom in pick(dice, &element.choices) {
            words.push(match atom {
                Atom::Word(word) => word.clone(),
                Atom::Entity(entity) => scenario.entities[*entity].name.clone(),
                Atom::Crew => {
                    pick(dice, &["first squad", "fourth squad", "two squads", "everyone", "them"]).to_string()
                }
                Atom::Someone | Atom::Something => "her".to_string(),
                Atom::Place => pick(dice, &["over there", "to the field"]).to_string(),
            });
        }
    }
    words.join(" ")
}

fn utterance(scenario: &Scenario, dice: &mut Dice, gives_orders: bool) -> String {
    let ways = scenario.tasks.iter().flat_map(|(_, task)| task.ways.iter().flat_map(|way| &way.phrases));
    let tasks: Vec<&Phrase> = scenario.tasks.iter().flat_map(|(_, task)| &task.phrases).chain(ways).collect();
    let questions: Vec<&Phrase> = scenario.questions.iter().flat_map(|(_, question)| &question.phrases).collect();
    let acts: Vec<&Phrase> = scenario.grammar.acts.iter().flat_map(|(_, phrases)| phrases).collect();
    let people: Vec<&str> =
        scenario.entities.iter().filter(|(_, it)| it.role.is_some()).map(|(_, it)| &*it.called).collect();
    let called = if dice.below(4) == 0 { format!("{}, ", pick(dice, &people)) } else { String::new() };
    let words = match if gives_orders { dice.below(10) } else { 0 } {
        0 | 1 => format!("{}?", words_of(&questions, scenario, dice)),
        2..=5 => {
            let mood = *pick(dice, &["", "", "", "", "I ", "don't ", "cancel ", "should we ", "have second squad "]);
            format!("{mood}{}.", words_of(&tasks, scenario, dice))
        }
        6 => words_of(&acts, scenario, dice),
        7 | 8 => pick(dice, &["Yes.", "Yes.", "No.", "That's an order.", "Why?", "No, third squad.", "What next?"])
            .to_string(),
        _ => pick(dice, &["", "?!", "šta je ovo", "Lovely weather for it.", "9999999999999999999 squads"]).to_string(),
    };
    called + &words
}

/// Plays to the end, checking at every step what has to hold at every step.
pub fn random_run(
    scenario: &Arc<Scenario>,
    seed: u64,
    gives_orders: bool,
    mut check: impl FnMut(&sim::Exercise, &[Event]),
) -> Vec<Event> {
    random_run_with(scenario, seed, gives_orders, |runner, _, events| check(runner.exercise(), events))
}

/// `after_step` may also submit inputs of its own.
pub fn random_run_with(
    scenario: &Arc<Scenario>,
    seed: u64,
    gives_orders: bool,
    mut after_step: impl FnMut(&mut Runner, &Step, &[Event]),
) -> Vec<Event> {
    let (mut runner, mut dice, mut events) = (Runner::new(scenario.clone(), seed), Dice::new(seed, 999), Vec::new());
    let (mut next_deed, mut is_polite) = (Time::ZERO, true);
    runner.submit(Source::Script, InputKind::Start);
    loop {
        let now = runner.exercise().now();
        if now >= next_deed && (!is_polite || runner.exercise().is_floor_free()) {
            let (target, cue) =
                (pick(&mut dice, scenario.entities.ids()).clone(), pick(&mut dice, scenario.cues.ids()).clone());
            let mut length = Time::ZERO;
            match dice.below(16) {
                0 => runner.submit(Source::Script, InputKind::Cue { cue }),
                1 => runner.submit(Source::Script, InputKind::Point { target }),
                2 => runner.submit(Source::Script, InputKind::Look { target }),
                3 if gives_orders => runner.submit(Source::Script, InputKind::Use { target }),
                _ => {
                    let text = utterance(scenario, &mut dice, gives_orders);
                    length = runner.say(
                        Source::Script,
                        Words { finished: false, doubtful: dice.below(12) == 0, ..Words::typed(&text) },
                    );
                }
            }
            (next_deed, is_polite) = (now + length + Time::from_millis(dice.below(9000) as u64), dice.below(6) > 0);
        }
        let step = runner.step();
        step.requests
            .iter()
            .for_each(|it| runner.submit(Source::Synthesiser, InputKind::Clause { clause: it.clause, timing: None }));
        events.extend_from_slice(&step.events);
        after_step(&mut runner, &step, &events);
        if runner.exercise().phase() == Phase::Ended {
            return events;
        }
        assert!(now < LONGEST_RUN, "{}\nseed {seed} never ends", transcript(scenario, &events));
    }
}

/// The first question that was heard, and that nobody to whom it was put spoke after.
fn unanswered<'a>(scenario: &Scenario, events: &'a [Event]) -> Option<&'a Event> {
    let trainee = scenario.entities.id(scenario.trainee);
    let ending = events.iter().find(|event| matches!(event.kind, EventKind::Ending { .. }))?.t;
    let patience = Time::from_secs(60);
    events.iter().filter(|event| event.t + patience < ending).find(|event| {
        let EventKind::Speech { who, to, acts, .. } = &event.kind else { return false };
        let soon = events[event.n as usize + 1..].iter().take_while(|later| later.t < event.t + patience);
        let responds = |later: &Event| matches!(&later.kind, EventKind::Speech { who, .. } | EventKind::Unheard { who, .. } if to.contains(who));
        who == trainee && acts.iter().any(|act| act.act == "ask") && !soon.into_iter().any(responds)
    })
}

/// The first task that was taken on with neither the trainee's order nor the trainee's assent to a proposal.
fn unauthorised<'a>(scenario: &Scenario, events: &'a [Event]) -> Option<&'a Event> {
    let trainee = scenario.entities.id(scenario.trainee);
    let (mut ordered, mut raised) = (Vec::<&Id>::new(), Vec::<&Id>::new());
    events.iter().find(|event| match &event.kind {
        EventKind::Speech { who, acts, .. } => {
            for act in acts {
                match (who == trainee, act.act.as_str()) {
                    (true, "order") => ordered.extend(&act.topic),
                    (true, "accept" | "insist") => ordered.extend(&raised),
                    (false, "propose") => raised.extend(&act.topic),
                    _ => {}
                }
            }
            false
        }
        EventKind::Task { task, state: TaskState::Ordered, .. } => {
            let described = &scenario.tasks[scenario.tasks.find(task).unwrap()];
            described.parent.is_none()
                && !described.authority.contains(&described.responsible)
                && !ordered.contains(&task)
        }
        _ => false,
    })
}

/// Nobody holds two jobs that each need them somewhere, and nobody in view jumps.
pub fn check_places(exercise: &sim::Exercise, seed: u64, last_seen: &mut BTreeMap<Id, glam::Vec3>) {
    let scenario = exercise.scenario();
    let mut busy = Vec::new();
    for (key, _) in scenario.tasks.iter().filter(|(_, task)| !task.keeps_post) {
        for hand in exercise.progress(key).crew.iter().filter(|hand| hand.begun) {
            assert!(!busy.contains(&hand.who), "seed {seed}: {} has two jobs", scenario.entities.id(hand.who));
            busy.push(hand.who);
        }
    }
    let is_squad = |id: &Id| {
        scenario
            .entities
            .find(id)
            .is_some_and(|key| scenario.entities[key].drilled && scenario.entities[key].kind == EntityKind::Person)
    };
    let seen: BTreeMap<Id, glam::Vec3> = exercise
        .snapshot()
        .bodies
        .into_iter()
        .filter(|body| is_squad(&body.id) && exercise.ending().is_none())
        .map(|body| (body.id, body.position))
        .collect();
    for (id, position) in &seen {
        let was = last_seen.get(id).unwrap_or(position);
        assert!(was.distance(*position) < 5.0, "seed {seed}: {id} jumps from {was} to {position}");
    }
    *last_seen = seen;
}

fn holds_for(name: &str, variants: &[Option<&str>], runs: u64) {
    let runs = std::env::var("CYCLORAMA_RANDOM_RUNS").map_or(runs, |runs| runs.parse().unwrap());
    let scenarios: Vec<_> = variants.iter().map(|variant| load(name, *variant)).collect();
    for seed in 0..runs {
        let (scenario, mut last_seen) = (&scenarios[seed as usize % scenarios.len()], BTreeMap::new());
        let events = random_run(scenario, seed, true, |exercise, _| {
            if exercise.now().millis() % 1000 == 0 {
                check_places(exercise, seed, &mut last_seen);
            }
        });
        if std::env::var_os("CYCLORAMA_SHOW_TRANSCRIPTS").is_some() {
            println!("seed {seed}\n{}", transcript(scenario, &events));
        }
        let story = |fault: &Event| transcript(scenario, &events[..events.len().min(fault.n as usize + 60)]);
        if let Some(question) = unanswered(scenario, &events) {
            panic!("{}\nseed {seed}: no response at {}", story(question), question.t);
        }
        if let Some(task) = unauthorised(scenario, &events) {
            panic!("{}\nseed {seed}: no authority at {}", story(task), task.t);
        }
    }
}

#[test]
fn any_lieutenant_gets_sense() {
    holds_for("peacekeeping", &[Some("standard"), Some("hard"), Some("guided")], 30);
}

#[test]
fn any_student_gets_sense() {
    holds_for("generator", &[None], 15);
}

#[test]
fn any_newcomer_gets_sense() {
    holds_for("first-steps", &[None], 10);
}

#[test]
fn questions_alone_start_nothing() {
    let scenario = load("peacekeeping", None);
    for seed in 0..6 {
        let events = random_run(&scenario, seed, false, |_, _| {});
        let task = events.iter().find(|event| matches!(event.kind, EventKind::Task { .. }));
        assert!(task.is_none(), "{}\nseed {seed}", transcript(&scenario, &events[..=task.unwrap().n as usize]));
    }
}
