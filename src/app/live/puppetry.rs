//! BML blocks that the console sends to live characters.

use std::collections::BTreeMap;

use bml::{Block, Composition, Kind, Realizer};
use protocol::{Id, InputKind, Source, Time, TimedText};
use remote::{Answer, Remote};
use runner::Runner;
use scenario::EntityKind;
use serde_json::json;

use crate::behaviour::{Abilities, Solution};

/// The target that stands for the trainee's head.
const VIEWER: &str = "viewer";
/// Even a block that takes no time must be listed for long enough to be drawn.
const SHORTEST: Time = Time::from_millis(100);
const EMPTY_BLOCK: &str = r#"<bml id="speech"/>"#;

#[derive(Default)]
pub struct Puppetry {
    puppets: BTreeMap<Id, Puppet>,
}

#[derive(Default)]
struct Puppet {
    realizer: Realizer,
    /// Blocks and lines wait here until they are due, so that a later block can still replace them.
    waiting: Vec<(Time, InputKind)>,
}

impl Puppetry {
    pub fn take(&mut self, who: &Id, text: &str, runner: &mut Runner) -> Answer {
        let exercise = runner.exercise();
        let (scenario, snapshot) = (exercise.scenario(), exercise.snapshot());
        let has_body = |id: &str| snapshot.bodies.iter().any(|body| body.id == id);
        let people = scenario.entities.iter().filter(|(_, entity)| entity.kind == EntityKind::Person);
        let people = people.map(|(key, _)| (key, scenario.entities.id(key))).filter(|(_, id)| has_body(id));
        let people: Vec<_> = people.collect();
        let Some(&(key, _)) = people.iter().find(|(_, id)| *id == who) else {
            let ids: Vec<&str> = people.iter().map(|(_, id)| id.as_str()).collect();
            return Answer::refusal(format!("{who:?} is not on the scene; the characters here are {}", ids.join(", ")));
        };
        if exercise.ending().is_some() {
            return Answer::refusal("the story has reached its ending".into());
        }
        let has_target = |id: &str| id == VIEWER || has_body(id) || scenario.stage.places.contains_key(id);
        let body = Abilities { has_target: &has_target, has_voice: scenario.role(key).is_some(), can_be_sent: false };

        let puppet = self.puppets.entry(who.clone()).or_default();
        let outcome = puppet.realizer.submit(text, exercise.now().seconds(), &body);
        let mut fields = json!(Solution::from(&outcome));
        let Some(block) = &outcome.block else {
            let causes: Vec<String> = outcome.warnings.iter().rev().take(2).rev().map(ToString::to_string).collect();
            return Answer { refusal: Some(causes.join("; ")), fields };
        };
        (fields["start"], fields["end"]) = (block.start.into(), block.end.into());
        puppet.queue(who, block);
        self.submit_due(runner);
        Answer { refusal: None, fields }
    }

    /// Call it after each step.
    pub fn follow(&mut self, runner: &mut Runner, remote: &Remote) {
        self.submit_due(runner);
        for (who, puppet) in &mut self.puppets {
            for mut feedback in puppet.realizer.take_feedback(runner.exercise().now().seconds()) {
                feedback.character = Some(who.to_string());
                remote.publish_feedback(Time::from_seconds(feedback.time), who, feedback.to_string());
            }
        }
    }

    fn submit_due(&mut self, runner: &mut Runner) {
        let now = runner.exercise().now();
        for puppet in self.puppets.values_mut() {
            for (_, input) in puppet.waiting.extract_if(.., |(due, _)| *due <= now) {
                runner.submit(Source::Console, input);
            }
        }
    }
}

impl Puppet {
    /// The body is given solved BML, which needs no earlier block to be understood.
    fn queue(&mut self, who: &Id, block: &Block) {
        let replaces = block.composition == Composition::Replace;
        if replaces {
            self.waiting.clear();
        }
        let (bml, lasts) = (block.to_solved_bml(), Time::from_seconds(block.end - block.start).max(SHORTEST));
        let movement = InputKind::Behave { goes: None, who: who.clone(), bml, lasts, speech: Vec::new(), replaces };
        self.waiting.push((Time::from_seconds(block.start), movement));
        for behaviour in &block.behaviours {
            if let Kind::Speech { text, .. } = &behaviour.kind
                && !text.is_empty()
            {
                let end = Time::from_seconds(behaviour.end() - behaviour.start());
                let speech = vec![TimedText { text: text.clone(), start: Time::ZERO, end }];
                let line = InputKind::Behave {
                    goes: None,
                    who: who.clone(),
                    bml: EMPTY_BLOCK.into(),
                    lasts: Time::ZERO,
                    speech,
                    replaces: false,
                };
                self.waiting.push((Time::from_seconds(behaviour.start()), line));
            }
        }
    }
}
