//! "Ask why", and what else the console and the review are shown.

use std::collections::BTreeMap;

use cyclorama_runner::Transcript;
use protocol::{Event, EventKind, FigureKind, Firer, ShowValue};

use crate::rig::{ByHand, edited, load, play, scenarios_folder, try_load, watch};

/// Every event, with its reasons. `CYCLORAMA_SHOW_TRANSCRIPTS` prints them.
fn explained(scenario: &str, script: &str) -> Vec<(Event, Vec<String>)> {
    let (scenario, mut events, mut reasons) = (load(scenario, None), Vec::new(), BTreeMap::new());
    watch(&scenario, script, |step, _| {
        events.extend_from_slice(&step.events);
        for explanation in &step.explanations {
            assert!(step.events.iter().any(|event| event.n == explanation.event));
            assert_eq!(reasons.insert(explanation.event, explanation.reasons.clone()), None);
        }
    });
    let explained: Vec<_> = events
        .into_iter()
        .map(|it| (reasons.remove(&it.n).unwrap_or_default(), it))
        .map(|(why, it)| (it, why))
        .collect();
    for (event, reasons) in explained.iter().filter(|_| std::env::var_os("CYCLORAMA_SHOW_TRANSCRIPTS").is_some()) {
        let line = Transcript(&scenario).line(event).or_else(|| Transcript(&scenario).feeling(event));
        line.into_iter().for_each(|line| println!("{line}\n{:12}{}", "", reasons.join(" ")));
    }
    explained
}

/// Whether the event is of a kind that has reasons.
pub fn needs_reasons(event: &Event, trainee: &str) -> bool {
    use EventKind::{Coping, Cue, Emotion, Ending, Slip, Speech, Task};
    match &event.kind {
        Speech { who, .. } => who != trainee,
        kind => matches!(kind, Task { .. } | Emotion { .. } | Coping { .. } | Slip { .. } | Cue { .. } | Ending { .. }),
    }
}

#[test]
fn whole_runs_are_explained_in_sentences_without_ids() {
    let runs = [
        ("peacekeeping", "lieutenant", &["split-overruled", "mother", "rattled", "advice", "silence"][..]),
        ("generator", "student", &["mistakes"]),
    ];
    for (name, trainee, scripts) in runs {
        let scenario = load(name, None);
        let ids = [scenario.facts.ids(), scenario.tasks.ids(), scenario.entities.ids()].concat();
        for script in scripts {
            let script =
                std::fs::read_to_string(scenarios_folder().join(format!("{name}/scripts/{script}.txt"))).unwrap();
            for (event, reasons) in explained(name, &script.replace(';', ",")) {
                assert_eq!(!reasons.is_empty(), needs_reasons(&event, trainee), "{event:?}");
                for reason in &reasons {
                    let is_sentence = !reason.starts_with(char::is_lowercase)
                        && reason.trim_end_matches('”').ends_with(['.', '?', '!']);
                    assert!(is_sentence && !reason.contains(['{', '[', '=']), "{reason}");
                    assert!(ids.iter().all(|id| !id.contains(['-', '.']) || !reason.contains(id.as_str())), "{reason}");
                }
            }
        }
    }
}

#[test]
fn anger_is_traced_to_a_goal_an_order_a_person_and_a_sight() {
    let run = explained(
        "peacekeeping",
        "hold all; say Send two squads to Eagle 1-6.; wait quiet; say That's an order.; wait 30",
    );
    let is_anger = |event: &Event| matches!(&event.kind, EventKind::Emotion { who, emotion, .. } if who == "mother" && emotion == "anger");
    let why = run.iter().find(|(event, _)| is_anger(event)).unwrap().1.join(" ");
    for part in [
        "angry with the lieutenant",
        "send part of the platoon",
        "She blames the lieutenant",
        "on his way to the hospital",
        "soldiers are leaving",
    ] {
        assert!(why.contains(part), "{why}");
    }
    assert!(why.contains("She saw it") || why.contains("She heard"), "{why}");
    let order = run.iter().find(|(event, _)| matches!(event.kind, EventKind::Task { .. })).unwrap().1.join(" ");
    assert!(order.contains("overruled") && order.contains("the platoon stays together"), "{order}");
}

#[test]
fn the_director_says_what_it_waited_for_and_fires_when_it_said() {
    let scenario = load("peacekeeping", None);
    let (cue, mut promised) = (scenario.cues.find("crowd-surges").unwrap(), Vec::new());
    watch(&scenario, "wait for cue crowd-surges", |step, exercise| {
        if exercise.cue_status(cue).times_fired == 0 {
            promised.push(exercise.now() + exercise.cue_due_in(cue).unwrap());
        }
        for event in &step.events {
            if event.kind == (EventKind::Cue { cue: "crowd-surges".into(), by: Firer::Director }) {
                assert!(promised.iter().all(|at| (at.seconds() - event.t.seconds()).abs() < 0.2));
                let why = &step.explanations.iter().find(|it| it.event == event.n).unwrap().reasons[0];
                assert!(why.contains("110 to 140 seconds in which the area isn't secure"), "{why}");
            }
        }
    });
}

#[test]
fn bystanders_miss_what_is_drowned() {
    let events =
        play(&load("peacekeeping", None), 1, "hold all; cue helicopter-flyover; wait 7; interrupt Secure the area.");
    let missed = |event: &Event| matches!(&event.kind, EventKind::Missed { who, from } if from == "lieutenant" && who.contains(&"medic".into()));
    assert!(events.iter().any(missed));
    assert!(!play(&load("peacekeeping", None), 1, "hold all; shout Secure the area.").iter().any(missed));
}

#[test]
fn the_trainee_s_gaze_is_told_once_it_settles() {
    let events = play(&load("peacekeeping", None), 1, "hold all; look medic; look medic; look mother");
    let targets = events.iter().filter_map(|event| match &event.kind {
        EventKind::Attention { who, target } if who == "lieutenant" => Some(target.as_str()),
        _ => None,
    });
    assert_eq!(targets.collect::<Vec<_>>(), ["medic", "mother"]);
}

#[test]
fn views_show_plans_duties_beliefs_and_places_and_hold_still() {
    let mut run = ByHand::start("peacekeeping", &[]);
    run.pass(5.0);
    let before = run.runner.exercise().mind_views();
    run.pass(0.1);
    assert_eq!(before, run.runner.exercise().mind_views());
    run.say("Secure the area.");
    run.pass(14.0);
    let exercise = run.runner.exercise();
    let views = exercise.mind_views();
    let sergeant = views.iter().find(|view| view.who == "sergeant").unwrap();
    assert!(views.iter().all(|view| view.who != "lieutenant"));
    assert_eq!((sergeant.plan[0].task.as_str(), sergeant.plan[0].standing.as_str()), ("secure-area", "under way"));
    assert!(sergeant.obligations[0].contains("secure the area"));
    let belief = |fact: &str| sergeant.beliefs.iter().find(|belief| belief.fact == fact).unwrap().is_true;
    assert_eq!((belief("boy.condition"), belief("medevac.delayed")), (Some(true), None));
    let figures = exercise.figures();
    let figure = |id: &str| figures.iter().find(|figure| figure.id == id).unwrap();
    assert_eq!(figure("squad-1/2").task, Some("cover-north".into()));
    assert_eq!(
        ["lieutenant", "medic", "boy", "car"].map(|id| figure(id).kind),
        [FigureKind::Trainee, FigureKind::Character, FigureKind::Extra, FigureKind::Vehicle]
    );
    let ids = |choices: Vec<protocol::Choice>| choices.into_iter().map(|it| it.id).collect::<Vec<_>>();
    assert_eq!(ids(exercise.stations()), ["eagle-1-6", "base", "medevac"]);
    assert_eq!(ids(exercise.placeable_vehicles()), ["patrol-helicopter", "truck"]);
    let station = |cue| exercise.cue_station(exercise.scenario().cues.find(cue).unwrap());
    assert_eq!((station("base-asks-status"), station("tv-crew-arrives")), (Some("base".into()), None));
}

#[test]
fn osc_steps_carry_typed_values_and_are_checked_at_load() {
    let cue = |step: &str| format!("[cue.lights]\nsteps = \"{step}\"");
    let scenario = edited(&[("cues.toml", "", &cue("osc /desk/go 3 -0.5 true 'dim if dark' if not area.secure"))]);
    let values = vec![
        ShowValue::Whole(3),
        ShowValue::Number(-0.5),
        ShowValue::Switch(true),
        ShowValue::Text("dim if dark".into()),
    ];
    assert!(
        play(&scenario, 1, "cue lights")
            .iter()
            .any(|it| it.kind == EventKind::Show { address: "/desk/go".into(), values: values.clone() })
    );
    for (step, fault) in [
        ("osc desk", "OSC address"),
        ("osc /a//b", "OSC address"),
        ("osc /a*", "OSC address"),
        ("osc /a on", "found `on`"),
        ("osc /a 'on", "never closed"),
        ("osc /a 9999999999", "found `9"),
    ] {
        let faults = try_load("peacekeeping", None, &[("cues.toml", "", &cue(step))]).unwrap_err().to_string();
        assert!(faults.contains(fault), "{faults}");
    }
}

#[test]
fn the_fans_follow_the_helicopter_and_end_off() {
    let events = play(&load("peacekeeping", None), 1, "hold all; repeat What next? | Yes. until ending; wait 1");
    let fans = events.iter().filter_map(|event| match &event.kind {
        EventKind::Show { address, values } if address == "/room/fans" => Some(values[0] != ShowValue::Number(0.0)),
        _ => None,
    });
    assert_eq!(fans.collect::<Vec<_>>(), [true, false, true, false, false]);
}

#[test]
fn conditions_tell_pointing_and_the_radio_key() {
    let cues = "[cue.aimed]\nwhen = \"pointed(car)\"\n[cue.keyed]\nwhen = \"radioed\"";
    let script = "point wreck; say Base, radio check.; wait 1; expect no cue keyed; expect no cue aimed; \
        point car; wait 1; expect cue aimed; radio Base, radio check.; expect cue keyed";
    play(&edited(&[("cues.toml", "", cues)]), 1, script);
}
