use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use protocol::{Command, Event, Id, Source, Time};
use tokio::sync::{oneshot, watch};

use crate::behaviour::{Answer, Feedback, FeedbackLog};
use crate::check::Refusal;
use crate::inbox::Inbox;
use crate::installation::{Adjustment, Adjustments};
use crate::{Mode, State};

struct Shared {
    state: Arc<State>,
    /// The run so far. Each client keeps only its own place in it, so none needs a queue.
    events: Vec<Arc<Event>>,
    inbox: Inbox,
    /// Those who wait for an answer, in the order of their commands.
    askers: VecDeque<oneshot::Sender<Answer>>,
    feedback: FeedbackLog,
    adjustments: Adjustments,
}

/// What the app's thread and the server's share. The lock is never held while serialising or sending.
pub struct Hub {
    shared: Mutex<Shared>,
    /// Signals any news. It holds true once the server is closing.
    news: watch::Sender<bool>,
}

impl Hub {
    pub fn new(state: State) -> Self {
        let (events, inbox, askers, feedback, adjustments) = Default::default();
        let shared = Shared { state: Arc::new(state), events, inbox, askers, feedback, adjustments };
        Self { shared: Mutex::new(shared), news: watch::Sender::new(false) }
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn state(&self) -> Arc<State> {
        Arc::clone(&self.lock().state)
    }

    pub fn publish_state(&self, state: &State) {
        let mut shared = self.lock();
        shared.inbox.note_published();
        if *shared.state != *state {
            shared.state = Arc::new(state.clone());
            self.news.send_modify(|_| {});
        }
    }

    pub fn publish_events(&self, events: &[Event]) {
        if !events.is_empty() {
            self.lock().events.extend(events.iter().cloned().map(Arc::new));
            self.news.send_modify(|_| {});
        }
    }

    pub fn events_since(&self, first: u64, limit: usize) -> Vec<Arc<Event>> {
        let events = &self.lock().events;
        events[events.partition_point(|event| event.n < first)..].iter().take(limit).cloned().collect()
    }

    pub fn submit(&self, source: Source, command: Command) -> Result<(), Refusal> {
        let shared = &mut *self.lock();
        shared.inbox.submit(source, command, &shared.state)
    }

    /// Submits a command that the app answers.
    pub fn ask(&self, source: Source, command: Command) -> Result<oneshot::Receiver<Answer>, Refusal> {
        let shared = &mut *self.lock();
        shared.inbox.submit(source, command, &shared.state)?;
        let (asker, answer) = oneshot::channel();
        shared.askers.push_back(asker);
        Ok(answer)
    }

    pub fn answer(&self, answer: Answer) {
        if let Some(asker) = self.lock().askers.pop_front() {
            // The client may have gone.
            let _ = asker.send(answer);
        }
    }

    pub fn adjust(&self, json: serde_json::Value) -> Result<oneshot::Receiver<Answer>, Refusal> {
        let mut shared = self.lock();
        if shared.state.mode != Mode::Installation {
            return Err(Refusal::NotNow("a venue is adjusted only in `cyclorama venue test`"));
        }
        shared.adjustments.ask(json)
    }

    pub fn poll_adjustment(&self) -> Option<Adjustment> {
        self.lock().adjustments.take()
    }

    pub fn publish_feedback(&self, t: Time, who: Id, xml: String) {
        self.lock().feedback.push(t, who, xml);
    }

    pub fn feedback_since(&self, first: u64) -> Vec<Arc<Feedback>> {
        self.lock().feedback.since(first)
    }

    pub fn poll(&self) -> Option<(Source, Command)> {
        let shared = &mut *self.lock();
        shared.inbox.take(shared.state.phase)
    }

    pub fn subscribe(&self) -> watch::Receiver<bool> {
        self.news.subscribe()
    }

    pub fn close(&self) {
        self.news.send_replace(true);
    }

    pub async fn closing(&self) {
        // The sender lives as long as `self`, so this cannot fail.
        let _ = self.subscribe().wait_for(|closing| *closing).await;
    }

    /// Waits until every client has had the last news and gone.
    pub async fn deserted(&self) {
        self.news.closed().await;
    }
}
