use language::acts;
use mind::Mind;
use protocol::{Act, Id, Time};
use serde::Serialize;

use crate::Runner;

/// How some words are taken when nothing has been said before them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Understanding {
    pub text: String,
    pub acts: Vec<Act>,
    pub to: Id,
    /// False when the character would check before acting.
    pub sure: bool,
}

impl Runner {
    /// The label and act of every order, question and plain act, to which an instructor may correct a reading.
    pub fn offered_readings(&self) -> Vec<(String, Act)> {
        let (scenario, mut offered) = (self.exercise.scenario(), Vec::new());
        let has_examples = |act: &Act| scenario.grammar.examples.iter().any(|(its, _)| its == act);
        for (key, task) in scenario.tasks.iter() {
            let order = Act::about(acts::ORDER, scenario.tasks.id(key));
            if !task.phrases.is_empty() || has_examples(&order) {
                offered.push((format!("Order: {}", task.name), order.clone()));
            }
            for (way, name) in task.ways.iter().filter_map(|way| Some((way, way.name.as_ref()?))) {
                let slots = [(acts::WAY.into(), vec![way.id.clone()])].into();
                offered.push((format!("Order: {name}"), Act { slots, ..order.clone() }));
            }
        }
        let label = |sort: &str, id: &str| format!("{sort}: {}", id.replace('-', " "));
        offered.extend(scenario.questions.ids().iter().map(|id| (label("Ask", id), Act::about(acts::ASK, id))));
        let plain = scenario.grammar.acts.iter().map(|(act, _)| act.as_str()).filter(|act| *act != acts::BACKCHANNEL);
        for act in plain.chain([acts::REPORT, acts::UNKNOWN]) {
            if offered.iter().all(|(_, known)| *known != Act::new(act)) {
                offered.push((label("Say", act), Act::new(act)));
            }
        }
        offered
    }

    /// Changes nothing in the exercise.
    pub fn understand(&self, text: &str, doubtful: bool) -> Understanding {
        let scenario = self.exercise.scenario();
        let mut mind =
            Mind::new(scenario.clone(), scenario.trainee, 0).expect("a checked scenario's trainee has a role");
        let meant = mind.address(Time::ZERO, text, &self.read(text, doubtful), false);
        Understanding {
            text: text.to_owned(),
            acts: meant.acts,
            to: scenario.entities.id(meant.to[0]).clone(),
            sure: meant.sure,
        }
    }
}
