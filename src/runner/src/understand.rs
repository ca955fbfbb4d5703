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
