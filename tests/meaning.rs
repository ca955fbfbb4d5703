//! Free wording, through the real program.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Sandbox, finish, json_lines, repository, turn_at_the_models};

const NEW_TASK: &str = r#"
[task.douse-fire]
performer = { slot = "squads", kind = "squad", count = 1 }
steps = "work 5"
examples = [
    "Put out the fire", "Get an extinguisher on that engine", "Smother those flames", "Stop the Humvee burning",
    "Throw water on the blaze",
]
"#;

/// Shares of the lines.
#[derive(Debug)]
struct Score {
    exact: f64,
    /// Acted on without a check, and never given.
    wrong_orders: f64,
    unsure: f64,
}

impl Score {
    fn meets_the_targets(&self) -> bool {
        self.exact >= 0.9 && self.wrong_orders <= 0.01 && self.unsure <= 0.15
    }
}

fn labelled(name: &str) -> Vec<Value> {
    read_labels(&repository(&format!("tests/data/understanding/{name}.jsonl")))
}

fn read_labels(path: &Path) -> Vec<Value> {
    json_lines(&std::fs::read_to_string(path).unwrap())
}

fn typed(labels: &[Value]) -> String {
    labels.iter().map(|label| format!("{}\n", label["text"].as_str().unwrap())).collect()
}

fn understood(scenario: &str, labels: &[Value]) -> Vec<Value> {
    let _turn = turn_at_the_models();
    json_lines(&Sandbox::new().succeed(&format!("understand {scenario}"), &typed(labels)))
}

/// With an empty cache, and a hub on this machine that hangs up on every caller.
fn without_the_model(scenario: &str, labels: &[Value]) -> (Vec<Value>, String) {
    let (sandbox, hub) = (Sandbox::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let mut command = sandbox.command(&format!("understand {scenario}"));
    command.env("CYCLORAMA_CACHE", sandbox.path("cache")).env("NO_PROXY", "127.0.0.1");
    command.env("HF_ENDPOINT", format!("http://{}", hub.local_addr().unwrap()));
    std::thread::spawn(move || hub.incoming().for_each(drop));
    let finished = finish(&mut command, &typed(labels));
    let warnings = finished.stderr.clone();
    (json_lines(&finished.success()), warnings)
}

/// Compares only the fields that the label gives, and lists in any order.
fn is_same_act(label: &Value, got: &Value) -> bool {
    label.as_object().unwrap().iter().all(|(key, wanted)| match (wanted.as_array(), got[key].as_array()) {
        (Some(wanted), Some(listed)) => wanted.len() == listed.len() && wanted.iter().all(|it| listed.contains(it)),
        _ => got[key] == *wanted,
    })
}

fn score(labels: &[Value], results: &[Value]) -> Score {
    assert_eq!(labels.len(), results.len());
    let share = |counts: &dyn Fn(&Value, &Value) -> bool| {
        labels.iter().zip(results).filter(|(label, got)| counts(label, got)).count() as f64 / labels.len() as f64
    };
    let acts = |line: &Value| line["acts"].as_array().unwrap().clone();
    Score {
        exact: share(&|label, got| {
            acts(label).len() == acts(got).len()
                && acts(label).iter().zip(&acts(got)).all(|(wanted, act)| is_same_act(wanted, act))
                && label.get("to").is_none_or(|to| *to == got["to"])
        }),
        wrong_orders: share(&|label, got| {
            let is_given = |order: &Value| acts(label).iter().any(|given| is_same_act(given, order));
            got["sure"] == true && acts(got).iter().any(|act| act["act"] == "order" && !is_given(act))
        }),
        unsure: share(&|_, got| got["sure"] == false),
    }
}

#[test]
fn the_development_set_meets_the_targets() {
    let labels = labelled("development");
    let score = score(&labels, &understood("peacekeeping", &labels));
    assert!(score.meets_the_targets(), "{score:?}");
}

#[test]
fn the_lesson_gains_from_the_model_and_carries_on_without_it() {
    let labels = labelled("generator");
    let (alone, warnings) = without_the_model("generator", &labels);
    assert_eq!(warnings.matches("only the scenario's set phrases will be understood").count(), 1, "{warnings}");
    let (alone, joined) = (score(&labels, &alone), score(&labels, &understood("generator", &labels)));
    println!("grammar alone {alone:?}, with the model {joined:?}");
    assert!(alone.exact > 0.3 && joined.exact > alone.exact + 0.15 && joined.wrong_orders <= 0.02);
}

#[test]
fn a_new_task_needs_only_a_handful_of_examples() {
    let (sandbox, _turn) = (Sandbox::new(), turn_at_the_models());
    for file in std::fs::read_dir(repository("scenarios/peacekeeping")).unwrap().flatten() {
        if file.path().is_file() {
            sandbox.write(&format!("mine/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
        }
    }
    sandbox.write("mine/tasks.toml", sandbox.read("mine/tasks.toml") + NEW_TASK);
    let about = |act: &str| json!([{ "act": act, "topic": "douse-fire" }]);
    let cases = [
        ("Sergeant, extinguish the flames.", about("order")),
        ("Could you get that blaze put out, please?", about("order")),
        (
            "Have second squad put the flames out.",
            json!([{ "act": "order", "topic": "douse-fire", "squads": ["squad-2"] }]),
        ),
        ("Don't use the extinguisher on it.", about("forbid")),
        ("Should we put those flames out?", about("propose")),
    ];
    let input: String = cases.iter().map(|(words, _)| format!("{words}\n")).collect();
    let results = json_lines(&sandbox.succeed("understand mine", &(input + "Who put out the fire?\n")));
    cases.iter().zip(&results).for_each(|((words, acts), got)| assert_eq!(got["acts"], *acts, "{words}"));
    assert_ne!(results[cases.len()]["acts"][0]["act"], "order");
}

#[test]
fn a_paraphrase_is_carried_out_and_small_talk_gets_an_answer_and_then_help() {
    let script = "hold all
        say Could we have guards on all the approaches to the crash?; wait quiet; expect task secure-area ordered
        say What is your favourite football team?; wait quiet; expect sergeant acts redirect
        say I never liked broccoli.; wait quiet; expect sergeant says ask me what to do next";
    let _turn = turn_at_the_models();
    Sandbox::new().succeed("play peacekeeping -", script);
}

#[test]
#[ignore = "the held-out set is for scripts/acceptance, so that nothing gets tuned to it"]
fn unseen_wording_meets_the_targets() {
    let held_out = labelled("held-out").into_iter();
    let (meetings, exercise): (Vec<_>, Vec<_>) = held_out.partition(|label| label["style"] == "meeting");
    let unfamiliar = exercise.iter().filter(|label| label["familiar"] != true).cloned().collect();
    let mut sets = vec![("held out", exercise), ("held out and unfamiliar", unfamiliar), ("meetings", meetings)];
    match repository("../shared/data/utterances.jsonl") {
        shared if shared.exists() => sets.push(("shared", read_labels(&shared))),
        _ => println!("skipped: there is no ../shared/data/utterances.jsonl"),
    }
    let mut missed = Vec::new();
    for (name, labels) in sets {
        let alone = score(&labels, &without_the_model("peacekeeping", &labels).0);
        let joined = score(&labels, &understood("peacekeeping", &labels));
        println!("{name}, {} lines: {joined:.3?}; grammar alone: {alone:.3?}", labels.len());
        missed.extend((!joined.meets_the_targets()).then_some(name));
    }
    assert_eq!(missed, [""; 0]);
}
