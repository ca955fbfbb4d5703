//! A run's results as xAPI 1.0.3 statements.

use std::time::{Duration, SystemTime};

use percent_encoding::utf8_percent_encode;
use protocol::Time;
use recording::Header;
use serde::Serialize;
use serde_json::{Map, Value, json};
use uuid::Uuid;

use super::ENCODED_IN_URIS;
use crate::{Debrief, Finding, RunSummary, Verdict};

/// A name that is reserved for never being anyone's site.
pub const USUAL_HOME_PAGE: &str = "https://cyclorama.invalid";
const NAMESPACE: Uuid = Uuid::from_u128(0x6f1d_52c8_0b3e_4a57_9c24_d8a1_7e90_35b6);

/// Its id is made from all that it says, so the same result has the same id whenever it is exported.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Statement {
    pub id: String,
    #[serde(flatten)]
    body: Value,
}

impl Statement {
    fn new(mut body: Value) -> Self {
        tidy(&mut body);
        Self { id: id_of(&body.to_string()), body }
    }

    /// Withdraws the statement with this id.
    pub(super) fn voiding(id: &str) -> Self {
        let actor = json!({"objectType": "Agent", "account": {"homePage": USUAL_HOME_PAGE, "name": "cyclorama"}});
        Self::new(json!({"actor": actor, "verb": verb("voided"), "object": {"objectType": "StatementRef", "id": id}}))
    }

    /// The same under another id, since a store never takes back one that it has voided.
    pub(super) fn renew(&mut self) {
        self.id = id_of(&self.id);
    }
}

/// `home_page` is the site whose accounts the roster's ids are.
pub fn statements(header: &Header, debrief: &Debrief, home_page: &str) -> Vec<Statement> {
    let run = &debrief.run;
    let (account, name) = run.person.as_ref().map_or(("unassigned", None), |it| (&*it.id, Some(&it.name)));
    let actor = json!({"objectType": "Agent", "name": name, "account": {"homePage": home_page, "name": account}});
    let scenario_id = format!("urn:cyclorama:scenario:{}", utf8_percent_encode(&run.scenario, ENCODED_IN_URIS));
    let scenario = activity(&scenario_id, "simulation", &run.title);
    // Not the file's name, which a copy need not keep.
    let registration = id_of(
        &json!([header.started, header.scenario, header.variant, header.seed, header.person, header.parent])
            .to_string(),
    );
    let about_run = extensions([
        ("variant", json!(run.variant)),
        ("role", json!(run.role.as_ref().map(|_| &header.trainee))),
        ("class", json!(run.person.as_ref().and_then(|person| person.class.as_ref()))),
        ("tried-again-from", json!(run.parent.as_ref().map(|parent| parent.t))),
    ]);
    let started = humantime::parse_rfc3339(&run.started).ok();
    let statement = |word: &str, object: &Value, t: Time, result: Value| {
        let parent = (*object != scenario).then(|| json!({"parent": [{"objectType": "Activity", "id": scenario_id}]}));
        let context = json!({"registration": registration, "platform": "Cyclorama", "contextActivities": parent, "extensions": about_run});
        let timestamp = started.and_then(|started| timestamp(started, t));
        Statement::new(
            json!({"actor": actor, "verb": verb(word), "object": object, "result": result, "context": context, "timestamp": timestamp}),
        )
    };
    let passed = |success: bool| if success { "passed" } else { "failed" };

    let mut all = vec![statement("attempted", &scenario, Time::ZERO, Value::Null)];
    for finding in &debrief.assessment.objectives {
        if let Some(success) = finding.outcome.is_met() {
            let id =
                format!("{scenario_id}:objective:{}", utf8_percent_encode(&finding.measurement.id, ENCODED_IN_URIS));
            let objective = activity(&id, "objective", &finding.measurement.label);
            all.push(statement(passed(success), &objective, run.duration, objective_result(finding, success)));
        }
    }
    let last_word = if run.ending.is_some() { "completed" } else { "terminated" };
    all.push(statement(last_word, &scenario, run.duration, closing_result(debrief)));
    if matches!(run.verdict, Verdict::Passed | Verdict::NotPassed) {
        let success = run.verdict == Verdict::Passed;
        all.push(statement(passed(success), &scenario, run.duration, json!({"success": success, "score": score(run)})));
    }
    all
}

fn objective_result(finding: &Finding, success: bool) -> Value {
    let measurement = &finding.measurement;
    let details = extensions([
        ("detail", json!(measurement.detail)),
        ("essential", json!(finding.essential)),
        ("figure", json!(measurement.figure)),
        ("limit", json!(finding.limit)),
        ("aim", json!(finding.aim)),
        ("unit", json!(measurement.unit)),
        ("override", json!(finding.overridden.as_ref().map(|it| &it.note))),
    ]);
    json!({"success": success, "extensions": details})
}

fn closing_result(Debrief { run, assessment, .. }: &Debrief) -> Value {
    let measures: Map<String, Value> =
        assessment.measures.iter().map(|it| (it.id.to_string(), json!(it.figure))).collect();
    let details = extensions([
        ("ending", json!(run.ending)),
        ("measures", measures.into()),
        ("left-out", json!(assessment.left_out)),
    ]);
    let duration = format!("PT{:.2}S", run.duration.seconds());
    json!({"completion": run.ending.is_some(), "duration": duration, "extensions": details})
}

fn score(run: &RunSummary) -> Value {
    let scaled = run.share_met().map(|share| (share * 1000.0).round() / 1000.0);
    json!({"scaled": scaled, "raw": run.met, "min": 0, "max": run.tested})
}

fn verb(word: &str) -> Value {
    json!({"id": format!("http://adlnet.gov/expapi/verbs/{word}"), "display": {"en-US": word}})
}

fn activity(id: &str, kind: &str, name: &str) -> Value {
    let definition = json!({"type": format!("http://adlnet.gov/expapi/activities/{kind}"), "name": {"en": name}});
    json!({"objectType": "Activity", "id": id, "definition": definition})
}

fn extensions<const N: usize>(values: [(&str, Value); N]) -> Value {
    values.into_iter().map(|(name, value)| (format!("urn:cyclorama:extension:{name}"), value)).collect()
}

fn timestamp(started: SystemTime, t: Time) -> Option<String> {
    // The formatter has only four digits for the year.
    let year_10000 = SystemTime::UNIX_EPOCH + Duration::from_secs(253_402_300_800);
    let time = started.checked_add(Duration::from_millis(t.millis())).filter(|time| *time < year_10000)?;
    Some(humantime::format_rfc3339_millis(time).to_string())
}

fn id_of(name: &str) -> String {
    Uuid::new_v5(&NAMESPACE, name.as_bytes()).to_string()
}

/// Stores refuse what is null or empty. The keys are sorted, so that the id does not hang on their order.
fn tidy(value: &mut Value) {
    if let Value::Object(fields) = value {
        fields.values_mut().for_each(tidy);
        fields.retain(|_, it| !it.is_null() && *it != "" && it.as_object().is_none_or(|inner| !inner.is_empty()));
        fields.sort_keys();
    }
}
