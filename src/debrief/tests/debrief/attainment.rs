use cyclorama_debrief::Outcome::{Met, Missed, Open, Referred};
use cyclorama_debrief::{Outcome, Tone};
use serde_json::json;

use crate::run::{Run, evidence};

fn aim(keys: &str) -> Run {
    Run::with(&format!("[objective.aim]\nlabel = 'The aim'\n{keys}"))
}

fn result(run: &Run) -> (Outcome, String) {
    let finding = run.finding();
    (finding.outcome, finding.measurement.detail)
}

impl Run {
    pub fn scores(self, second: u64, who: &str, points: i32) -> Self {
        self.at(second, json!({"type": "score", "who": who, "points": points}))
    }

    pub fn allied(self, second: u64, who: [&str; 2], formed: bool) -> Self {
        self.at(second, json!({"type": "alliance", "who": who, "formed": formed, "cause": "after a kind word"}))
    }

    pub fn placed(self, second: u64, thing: &str, x: f32) -> Self {
        self.at(
            second,
            json!({"type": "placed", "thing": thing, "who": "farmer", "x": x, "z": 2, "text": "by the well"}),
        )
    }
}

#[test]
fn a_count_with_an_aim_is_met_on_reaching_it_and_missed_only_at_the_ending() {
    let once = aim("kind = 'count'\nof = 'trainee acts thank to farmer'\nat-least = 2")
        .says(5, "hand>farmer thank", "Thanks.")
        .says(9, "hand>vet thank", "Thanks.")
        .says(14, "vet>farmer thank", "Thanks.");
    assert_eq!(result(&once), (Open, "Once; the aim is 2.".into()));
    assert_eq!(once.clone().ends(60).finding().outcome, Missed);
    assert_eq!(once.clone().hitch(40, "dropout", 20).ends(60).finding().outcome, Referred);
    let twice = once.says(20, "hand>farmer thank", "Again.").says(30, "hand>farmer thank", "And again.");
    assert_eq!((result(&twice), evidence(&twice.finding())), ((Met, "3 times.".into()), vec![0, 3, 4]));
    let best = twice.ends(60).debriefed("run").1.moments.remove(0);
    assert_eq!((&*best.title, best.tone, best.t.seconds()), ("The aim", Tone::WentWell, 20.0));
}

#[test]
fn a_count_with_an_aim_and_a_limit_must_end_between_them() {
    let run = aim("kind = 'count'\nof = 'hand acts ask'\nat-least = 1\nat-most = 1").says(5, "hand>vet ask", "Why?");
    assert_eq!([run.clone(), run.clone().ends(9)].map(|it| it.finding().outcome), [Open, Met]);
    assert_eq!(result(&run.says(9, "hand>vet ask", "Why?")), (Missed, "Twice; the aim is 1 to 1.".into()));
}

#[test]
fn a_checklist_counts_each_item_once_and_a_place_must_be_near_enough() {
    let run = aim("kind = 'checklist'\nof = ['placed bucket by farmer', 'placed ladder within 0.5 of -3 2']")
        .says(2, "hand>farmer put", "Put it there.")
        .placed(6, "bucket", 0.0)
        .placed(8, "bucket", 1.0)
        .placed(9, "ladder", -3.6);
    assert_eq!(result(&run), (Open, "Did 1 of 2; the aim is 2.".into()));
    let finding = run.placed(40, "ladder", -3.4).finding();
    assert_eq!(
        (finding.outcome, finding.aim, finding.limit, evidence(&finding)),
        (Met, Some(2.0), None, vec![0, 1, 4])
    );
    assert_eq!(finding.measurement.evidence[2].text, "Farmer put Ladder by the well.");
}

#[test]
fn points_and_a_lead_are_as_they_stand_at_the_ending() {
    let play = |keys: &str| aim(&format!("kind = 'points'\n{keys}")).scores(5, "hand", 3).scores(9, "vet", 2);
    assert_eq!(result(&play("at-least = 3")), (Open, "3 points.".into()));
    assert_eq!(play("at-least = 3").scores(12, "hand", 2).ends(20).finding().outcome, Missed);
    let contest = play("ahead-of = ['hand', 'farmer', 'vet']");
    assert_eq!(result(&contest.clone().ends(20)), (Met, "3 points, 1 ahead of Vet.".into()));
    let level = contest.scores(12, "farmer", 3).ends(20);
    assert_eq!(result(&level), (Missed, "3 points, level with Farmer; the aim is 1.".into()));
}

#[test]
fn only_a_rise_is_a_scoring() {
    let run = |to: &str| aim(&format!("kind = 'time'\nto = '{to}'")).scores(2, "hand", 0).scores(5, "hand", -1);
    let taken = |to: &str| run(to).scores(9, "hand", 1).scores(14, "hand", 4).finding().measurement.figure;
    assert_eq!(["trainee scores", "hand scores 3", "vet scores"].map(taken), [Some(9.0), Some(14.0), None]);
}

#[test]
fn allies_are_those_who_still_stand_with_the_trainee() {
    let run = aim("kind = 'allies'\nat-least = 2")
        .allied(5, ["vet", "hand"], true)
        .allied(9, ["farmer", "vet"], true)
        .allied(14, ["farmer", "hand"], true);
    assert_eq!(result(&run.clone().ends(30)), (Met, "2 allies: Vet and Farmer.".into()));
    let fewer = run.allied(20, ["hand", "vet"], false).ends(30);
    assert_eq!(result(&fewer), (Missed, "1 ally: Farmer; the aim is 2.".into()));
    let titles: Vec<String> = fewer.debriefed("run").1.moments.into_iter().map(|it| it.title).collect();
    assert!(titles.contains(&"Vet took the trainee's side".into()), "{titles:?}");
}

#[test]
fn alliances_and_regard_can_be_timed() {
    let taken = |to: &str| {
        let regard = |regard: f32| json!({"type": "regard", "who": "vet", "toward": "hand", "regard": regard});
        let run = aim(&format!("kind = 'time'\nto = '{to}'")).at(3, regard(-0.4)).at(4, regard(0.6));
        run.allied(5, ["vet", "hand"], true).allied(9, ["vet", "farmer"], false).finding().measurement.figure
    };
    let goals =
        ["vet regards trainee under 0", "vet regards hand over 0.5", "alliance formed trainee vet", "alliance broken"];
    assert_eq!(goals.map(taken), [3.0, 4.0, 5.0, 9.0].map(Some));
    assert_eq!(taken("alliance broken trainee"), None);
}

#[test]
fn an_act_is_about_its_topic_or_any_of_its_arguments() {
    let speech = json!({
        "type": "speech", "who": "hand", "to": ["farmer"], "text": "Fetch the ladder.",
        "acts": [{"act": "order", "topic": "shut-gate", "tool": ["ladder"]}], "effort": "normal", "duration": 2, "radio": false,
    });
    let outcome = |about: &str| {
        aim(&format!("kind = 'time'\nto = 'hand acts order {about}'")).at(4, speech.clone()).finding().outcome
    };
    assert_eq!(["shut-gate", "ladder to farmer", "bucket", "ladder to vet"].map(outcome), [Met, Met, Open, Open]);
}
