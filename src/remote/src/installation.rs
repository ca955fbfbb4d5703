//! Requests from the installer's page. Only the app knows what they mean, so each waits for its answer.

use std::collections::VecDeque;

use serde_json::Value;
use tokio::sync::oneshot;

use crate::Answer;
use crate::check::Refusal;

const CAPACITY: usize = 32;

pub struct Adjustment {
    pub json: Value,
    asker: oneshot::Sender<Answer>,
}

impl Adjustment {
    pub fn answer(self, answer: Answer) {
        // The client may have gone.
        let _ = self.asker.send(answer);
    }
}

#[derive(Default)]
pub struct Adjustments(VecDeque<Adjustment>);

impl Adjustments {
    pub fn ask(&mut self, json: Value) -> Result<oneshot::Receiver<Answer>, Refusal> {
        if self.0.len() >= CAPACITY {
            return Err(Refusal::Busy);
        }
        let (asker, answer) = oneshot::channel();
        self.0.push_back(Adjustment { json, asker });
        Ok(answer)
    }

    pub fn take(&mut self) -> Option<Adjustment> {
        self.0.pop_front()
    }
}
