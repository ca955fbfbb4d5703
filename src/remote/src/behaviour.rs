//! What comes back for a command that only the app can judge: its answer, and for BML feedback as it is carried out.

use std::collections::VecDeque;
use std::sync::Arc;

use protocol::{Id, Time};
use serde::Serialize;
use serde_json::{Value, json};

const MOST_FEEDBACK: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub refusal: Option<String>,
    /// An object, whose fields are sent either way.
    pub fields: Value,
}

impl Answer {
    pub fn accepted() -> Self {
        Self { refusal: None, fields: json!({}) }
    }

    pub fn refusal(cause: String) -> Self {
        Self { refusal: Some(cause), fields: json!({}) }
    }
}

#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct Feedback {
    n: u64,
    t: Time,
    who: Id,
    xml: String,
}

/// The latest feedback, numbered from the run's first.
#[derive(Default)]
pub struct FeedbackLog(VecDeque<Arc<Feedback>>);

impl FeedbackLog {
    pub fn push(&mut self, t: Time, who: Id, xml: String) {
        let n = self.0.back().map_or(0, |last| last.n + 1);
        if self.0.len() == MOST_FEEDBACK {
            self.0.pop_front();
        }
        self.0.push_back(Arc::new(Feedback { n, t, who, xml }));
    }

    pub fn since(&self, first: u64) -> Vec<Arc<Feedback>> {
        self.0.iter().skip_while(|feedback| feedback.n < first).cloned().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_feedback_gives_way_and_numbers_go_on() {
        let mut log = FeedbackLog::default();
        (0..MOST_FEEDBACK + 5).for_each(|_| log.push(Time::ZERO, "a".into(), String::new()));
        assert_eq!((log.since(0).len(), log.since(0)[0].n), (MOST_FEEDBACK, 5));
        assert_eq!(log.since(MOST_FEEDBACK as u64 + 3).len(), 2);
    }
}
