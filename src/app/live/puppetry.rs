//! BML blocks that the console sends to live characters.

use std::collections::BTreeMap;

use bml::{Block, Composition, Kind, Realizer};
use protocol::{Errand, Id, InputKind, Source, Time, TimedText};
use remote::{Answer, Remote};
use runner::Runner;
use scenario::EntityKind;
use serde_json::json;

use crate::behaviour::{Abilities, Solution, runs};

/// The target that stands for the trainee's head.
const VIEWER: &str = "viewer";
/// Even a block that takes no time must be listed for long enough to be drawn.
const SHORTEST: Time = Time::from_millis(100);
const EMPTY_BLOCK: &str = r#"<bml id="empty"/>"#;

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
        let position = |id: &str| match snapshot.bodies.iter().find(|body| body.id == id) {
            None if id == VIEWER => Some(snapshot.viewpoint.position),
            None => scenario.stage.places.get(id).map(|place| place.position),
            Some(body) => Some(body.position),
        };
        // It is reckoned as the crow flies. The exercise finds the way, and stops short of anything solid.
        let seconds_to = |target: &str, runs: bool| {
            let is_a_goal = target == VIEWER || scenario.entities.find(target).is_some_and(|goal| goal != key);
            let distance = (position(target)? - position(who)?).with_y(0.0).length();
            let pace = if runs { runner::RUNNING_PACE } else { scenario.entities[key].speed };
            is_a_goal.then_some(f64::from(distance / pace))
        };
        let has_voice = scenario.role(key).is_some();
        let body = Abilities { has_target: &has_target, has_voice, journeys: Some(&seconds_to) };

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
    /// The body is given solved BML, which needs no earlier block to be understood. Each shift, line and walk goes by
    /// itself when it is due.
    fn queue(&mut self, who: &Id, block: &Block) {
        let replaces = block.composition == Composition::Replace;
        if replaces {
            self.waiting.clear();
        }
        let behave = |bml: String, seconds: f64, speech, goes, replaces| {
            let lasts = Time::from_seconds(seconds).max(SHORTEST);
            InputKind::Behave { who: who.clone(), bml, lasts, speech, replaces, goes }
        };
        let mut passing = block.clone();
        passing.behaviours.retain(|behaviour| !behaviour.kind.is_shift());
        let movement = behave(passing.to_solved_bml(), block.end - block.start, Vec::new(), None, replaces);
        self.waiting.push((Time::from_seconds(block.start), movement));
        for behaviour in &block.behaviours {
            let (start, seconds) = (behaviour.start(), behaviour.end() - behaviour.start());
            let input = match &behaviour.kind {
                Kind::Speech { text, .. } if !text.is_empty() => {
                    let line = TimedText { text: text.clone(), start: Time::ZERO, end: Time::from_seconds(seconds) };
                    behave(EMPTY_BLOCK.into(), 0.0, vec![line], None, false)
                }
                Kind::Locomotion { target, manner } => {
                    let errand =
                        Errand { to: target.as_str().into(), after: Time::ZERO, runs: runs(manner.as_deref()) };
                    behave(EMPTY_BLOCK.into(), 0.0, Vec::new(), Some(errand), false)
                }
                kind if kind.is_shift() => {
                    let alone = Block { start, behaviours: vec![behaviour.clone()], ..passing.clone() };
                    behave(alone.to_solved_bml(), seconds, Vec::new(), None, false)
                }
                _ => continue,
            };
            self.waiting.push((Time::from_seconds(start), input));
        }
    }
}
