//! A run on a farm, whose trainee is the `hand`.

use std::path::{Path, PathBuf};

use cyclorama_debrief::{Annotations, Assessment, Debrief, Finding, OBJECTIVES_FILE, Objectives, Vocabulary, assess};
use protocol::{Event, Id, Time};
use recording::{Header, Opening, Person, Recording, StoredFile, Writer};
use serde_json::{Value, json};
use textfile::TextFile;

pub const GATE: &str = r#"
[objective.gate]
label = "Shut the gate"
kind = "time"
to = "task shut-gate done"
within = 60
"#;

#[derive(Clone)]
pub struct Run {
    pub header: Header,
    objectives: String,
    pub events: Vec<Event>,
}

pub fn vocabulary() -> Vocabulary {
    let ids = |names: &str| names.split(' ').map(Id::from).collect::<Vec<_>>();
    Vocabulary {
        tasks: ids("shut-gate feed-cows burn-barn"),
        facts: ["cows.out", "cows.fed", "vet.promised"].map(|fact| (fact.into(), ids("false true"))).into(),
        people: ids("hand farmer vet"),
        cues: ids("storm"),
        endings: ids("dusk"),
        acts: ids("order ask object thank"),
        questions: ids("weather bucket ladder"),
        emotions: ids("anger"),
        variants: ids("easy hard"),
    }
}

pub fn person(name: &str) -> Option<Person> {
    Some(Person { id: name.to_lowercase(), name: name.into(), class: Some("Spring".into()) })
}

impl Run {
    pub fn with(objectives: &str) -> Self {
        let header =
            Header { started: "2031-04-05T09:30:00Z".into(), ..Header::new("farm", "The farm", "hand".into(), 7) };
        Self { header, objectives: objectives.into(), events: Vec::new() }
    }

    pub fn at(mut self, second: u64, kind: Value) -> Self {
        let kind = serde_json::from_value(kind).unwrap();
        self.events.push(Event { n: self.events.len() as u64, t: Time::from_secs(second), kind });
        self
    }

    /// A line of 2 s, as `hand>farmer order:shut-gate`. The vet is on the radio, and `unsure` is no act but a doubt.
    pub fn says(self, second: u64, line: &str, text: &str) -> Self {
        let (who, rest) = line.split_once('>').unwrap();
        let mut words = rest.split(' ');
        let to = words.next().unwrap();
        let act = |word: &str| json!({"act": word.split(':').next(), "topic": word.split(':').nth(1)});
        let acts: Vec<Value> = words.filter(|word| *word != "unsure").map(act).collect();
        let (radio, unsure) = (line.contains("vet"), line.contains("unsure"));
        let speech = json!({
            "type": "speech", "who": who, "to": [to], "text": text, "acts": acts,
            "effort": "normal", "duration": 2, "radio": radio, "unsure": unsure,
        });
        self.at(second, speech)
    }

    pub fn task(self, second: u64, task: &str, state: &str) -> Self {
        self.at(second, json!({"type": "task", "task": task, "state": state, "who": ["farmer"]}))
    }

    pub fn fact(self, second: u64, fact: &str) -> Self {
        self.at(second, json!({"type": "fact", "fact": fact, "value": "true"}))
    }

    pub fn hitch(self, second: u64, hitch: &str, delay_s: u64) -> Self {
        self.at(second, json!({"type": "hitch", "hitch": hitch, "text": "", "delay": delay_s}))
    }

    pub fn instructor(self, second: u64, instruction: &str, subject: &str) -> Self {
        self.at(
            second,
            json!({"type": "intervention", "instruction": instruction, "subject": subject, "text": instruction}),
        )
    }

    pub fn storm(self, second: u64, by: &str) -> Self {
        self.at(second, json!({"type": "cue", "cue": "storm", "by": by}))
    }

    pub fn flag(self, second: u64, topic: &str) -> Self {
        self.at(second, json!({"type": "flag", "who": "hand", "topic": topic, "text": "A refused order"}))
    }

    pub fn ends(self, second: u64) -> Self {
        self.at(second, json!({"type": "ending", "ending": "dusk", "text": "Night fell."}))
    }

    pub fn assessed_at(&self, second: u64) -> Assessment {
        let objectives = Objectives::parse(&TextFile::new(OBJECTIVES_FILE, &self.objectives), &vocabulary()).unwrap();
        assess(&objectives, &self.header, &self.events, Time::from_secs(second))
    }

    /// The first objective, as it stands at the last event.
    pub fn finding(&self) -> Finding {
        self.assessed_at(0).objectives.remove(0)
    }

    pub fn save(&self, folder: &Path, name: &str) -> PathBuf {
        let (path, header) = (folder.join(format!("{name}.mcap")), self.header.clone());
        let scenario_files = vec![StoredFile::new(OBJECTIVES_FILE, self.objectives.as_bytes())];
        let opening =
            Opening { header, scenario_files, venue_file: StoredFile::new("barn.toml", ""), stage: Default::default() };
        let mut writer = Writer::create(&path, &opening).unwrap();
        self.events.iter().for_each(|event| writer.event(event).unwrap());
        writer.finish().unwrap();
        path
    }

    pub fn debriefed(&self, name: &str) -> (Recording, Debrief) {
        debriefed(&self.save(tempfile::tempdir().unwrap().path(), name))
    }
}

pub fn debriefed(path: &Path) -> (Recording, Debrief) {
    let recording = Recording::open(path).unwrap();
    let debrief =
        Debrief::of(path.file_stem().unwrap().to_str().unwrap(), &recording, &Annotations::read(path).unwrap());
    (recording, debrief)
}

pub fn evidence(finding: &Finding) -> Vec<u64> {
    finding.measurement.evidence.iter().map(|evidence| evidence.event).collect()
}
