use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use protocol::{Command, Event, Id, MindView, Source, Time};
use tokio::sync::{oneshot, watch};

use crate::behaviour::{Answer, Feedback, FeedbackLog};
use crate::check::{Refusal, Situation};
use crate::http::Since;
use crate::inbox::{Inbox, Receipt};
use crate::installation::{Adjustment, Adjustments};
use crate::seat::Seats;
use crate::{Layout, Mode, State, World};

#[derive(Default)]
struct Shared {
    state: Arc<State>,
    world: Arc<World>,
    minds: Arc<Vec<MindView>>,
    layout: Arc<Layout>,
    /// The run so far. Each client keeps only its own place in it, so none needs a queue. A reader holds it
    /// for a moment, and if events are added in that moment, the list is copied.
    events: Arc<Vec<Event>>,
    first_fresh: u64,
    inbox: Inbox,
    feedback: FeedbackLog,
    adjustments: Adjustments,
    seats: Seats,
    has_had_console: bool,
}

/// All of it is from one run.
pub struct News {
    pub state: Arc<State>,
    pub world: Arc<World>,
    pub events: Vec<Event>,
    /// Events before this number came from a recording, and must move no equipment.
    pub first_fresh: u64,
}

/// What the app's thread and the server's share. The lock is never held while serialising or sending.
pub struct Hub {
    shared: Mutex<Shared>,
    /// Signals any news. It holds true once the server is closing.
    news: watch::Sender<bool>,
}

impl Hub {
    pub fn new(state: State) -> Self {
        let shared = Shared { state: Arc::new(state), ..Shared::default() };
        Self { shared: Mutex::new(shared), news: watch::Sender::new(false) }
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn state(&self) -> Arc<State> {
        Arc::clone(&self.lock().state)
    }

    pub fn world(&self) -> Arc<World> {
        Arc::clone(&self.lock().world)
    }

    pub fn minds(&self) -> Arc<Vec<MindView>> {
        Arc::clone(&self.lock().minds)
    }

    pub fn layout(&self) -> Arc<Layout> {
        Arc::clone(&self.lock().layout)
    }

    pub fn events(&self) -> Arc<Vec<Event>> {
        Arc::clone(&self.lock().events)
    }

    pub fn with_seats<T>(&self, work: impl FnOnce(&mut Seats, &State) -> T) -> T {
        let Shared { seats, state, .. } = &mut *self.lock();
        work(seats, state)
    }

    pub fn begin_run(&self, state: &State, layout: Layout, past: &[Event]) {
        let events = Arc::new(past.to_vec());
        let shared = &mut *self.lock();
        (shared.world, shared.minds, shared.feedback) = Default::default();
        (shared.state, shared.layout, shared.events) = (Arc::new(state.clone()), Arc::new(layout), events);
        shared.first_fresh = past.last().map_or(0, |event| event.n + 1);
        shared.inbox.note_published();
        shared.seats.begin_run();
        self.news.send_modify(|_| {});
    }

    pub fn publish_state(&self, state: &State) {
        let mut shared = self.lock();
        shared.inbox.note_published();
        // At most steps only the clock and the meters move, and the rest is too large to copy for that.
        let has_ticked = Arc::get_mut(&mut shared.state).is_some_and(|published| published.take_gauges(state));
        let has_changed = *shared.state != *state;
        if has_changed {
            shared.state = Arc::new(state.clone());
        }
        if has_ticked || has_changed {
            self.news.send_modify(|_| {});
        }
    }

    pub fn publish_world(&self, world: World) {
        let mut shared = self.lock();
        if *shared.world != world {
            shared.world = Arc::new(world);
            self.news.send_modify(|_| {});
        }
    }

    pub fn publish_minds(&self, minds: Vec<MindView>) {
        self.lock().minds = Arc::new(minds);
    }

    pub fn publish_events(&self, events: &[Event]) {
        if !events.is_empty() {
            Arc::make_mut(&mut self.lock().events).extend_from_slice(events);
            self.news.send_modify(|_| {});
        }
    }

    /// Gives at most so many events from a client's place on, and moves that place past them.
    pub fn news(&self, place: &mut Since, most_events: usize) -> News {
        let (state, world, events, first_fresh) = {
            let Shared { state, world, events, first_fresh, .. } = &*self.lock();
            (Arc::clone(state), Arc::clone(world), Arc::clone(events), *first_fresh)
        };
        if place.run.replace(state.run).is_some_and(|run| run != state.run) {
            place.since = 0;
        }
        let unsent = &events[events.partition_point(|event| event.n < place.since)..];
        let events: Vec<_> = unsent.iter().take(most_events).cloned().collect();
        place.since = events.last().map_or(place.since, |event| event.n + 1);
        News { state, world, events, first_fresh }
    }

    pub fn submit(&self, source: Source, command: Command, key: Option<String>) -> Result<Receipt, Refusal> {
        let Shared { state, world, minds, inbox, .. } = &mut *self.lock();
        inbox.submit(source, command, key, Situation { mode: state.mode, phase: state.phase, state, world, minds })
    }

    pub fn answer(&self, answer: Answer) {
        self.lock().inbox.answer(answer);
    }

    pub fn note_console(&self) {
        self.lock().has_had_console = true;
    }

    pub fn has_had_console(&self) -> bool {
        self.lock().has_had_console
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
        shared.inbox.take((shared.state.mode, shared.state.phase))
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
