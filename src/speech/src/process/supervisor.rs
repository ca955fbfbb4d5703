//! Feeds one worker from a thread of its own, and replaces it when it crashes or hangs.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::child::{Loss, Worker, WorkerCommand};
use super::wire::{Answer, Job};
use crate::Error;

/// So that a child which dies while idle has been replaced before it is next needed.
const LOOKS_AT_CHILD_EVERY: Duration = Duration::from_secs(1);

/// How long the child may work on one request before it is taken to have hung. Downloads do not count.
#[derive(Clone, Copy, Debug)]
pub struct Deadlines {
    /// For submitted requests, on which a conversation waits.
    pub live: Duration,
    /// For blocking calls and for loading models, where a late answer is better than none.
    pub patient: Duration,
}

impl Default for Deadlines {
    fn default() -> Self {
        Self { live: Duration::from_secs(30), patient: Duration::from_secs(300) }
    }
}

/// Runs on the supervising thread, since it may have to download a model.
pub type Prepare = Box<dyn FnOnce() -> Result<Job, Error> + Send>;
type Outcome = Result<Answer, Error>;

struct Request {
    prepare: Prepare,
    deadline: Duration,
    /// It is repeated for every new worker.
    warms_up: bool,
    reply: SyncSender<Outcome>,
}

#[derive(Default)]
struct Shared {
    dropped: AtomicBool,
    /// Zero while there is no child.
    process_id: AtomicU32,
    /// How the last child was lost, until that is taken.
    loss: Mutex<Option<String>>,
}

impl Shared {
    fn loss(&self) -> MutexGuard<'_, Option<String>> {
        self.loss.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Each submitted request has a tag, which comes back with its outcome.
pub struct Supervisor<Tag> {
    pub deadlines: Deadlines,
    requests: SyncSender<Request>,
    outstanding: VecDeque<(Tag, Receiver<Outcome>)>,
    capacity: usize,
    shared: Arc<Shared>,
}

impl<Tag> Supervisor<Tag> {
    pub fn new(command: WorkerCommand, capacity: usize) -> Self {
        // One more place is for a blocking call.
        let (requests, queue) = mpsc::sync_channel(capacity + 1);
        let shared = Arc::<Shared>::default();
        let keeper = Keeper { command, worker: None, warm_ups: Vec::new(), shared: shared.clone() };
        std::thread::spawn(move || keeper.serve(&queue));
        Self { deadlines: Deadlines::default(), requests, outstanding: VecDeque::new(), capacity, shared }
    }

    /// Refuses the request if `capacity` outcomes are yet to be polled.
    pub fn submit(&mut self, tag: Tag, prepare: Prepare) -> Result<(), Error> {
        if self.outstanding.len() >= self.capacity {
            return Err(Error::Busy);
        }
        let outcome = self.send(prepare, self.deadlines.live, false);
        self.outstanding.push_back((tag, outcome));
        Ok(())
    }

    pub fn poll(&mut self) -> Option<(Tag, Outcome)> {
        let outcome = match self.outstanding.front()?.1.try_recv() {
            Ok(outcome) => outcome,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(stopped()),
        };
        Some((self.outstanding.pop_front()?.0, outcome))
    }

    pub fn call(&mut self, prepare: Prepare) -> Outcome {
        self.send(prepare, self.deadlines.patient, false).recv().map_err(|_| stopped())?
    }

    pub fn warm_up(&mut self, prepare: Prepare) -> Result<(), Error> {
        self.send(prepare, self.deadlines.patient, true).recv().map_err(|_| stopped())?.map(drop)
    }

    pub fn process_id(&self) -> Option<u32> {
        Some(self.shared.process_id.load(Relaxed)).filter(|&id| id != 0)
    }

    pub fn take_loss(&self) -> Option<String> {
        self.shared.loss().take()
    }

    fn send(&self, prepare: Prepare, deadline: Duration, warms_up: bool) -> Receiver<Outcome> {
        let (reply, outcome) = mpsc::sync_channel(1);
        // A request that cannot be sent takes its `reply` with it, which the receiver sees as a failure.
        self.requests.try_send(Request { prepare, deadline, warms_up, reply }).ok();
        outcome
    }
}

/// Does not wait for the thread, which may be in the middle of a download.
impl<Tag> Drop for Supervisor<Tag> {
    fn drop(&mut self) {
        self.shared.dropped.store(true, Relaxed);
    }
}

fn stopped() -> Error {
    Error::Process("its supervisor has stopped".to_owned())
}

struct Keeper {
    command: WorkerCommand,
    worker: Option<Worker>,
    warm_ups: Vec<(Job, Duration)>,
    shared: Arc<Shared>,
}

impl Keeper {
    fn serve(mut self, queue: &Receiver<Request>) {
        loop {
            let Request { prepare, deadline, warms_up, reply } = match queue.recv_timeout(LOOKS_AT_CHILD_EVERY) {
                Ok(request) => request,
                Err(RecvTimeoutError::Timeout) => {
                    if let Some(cause) = self.worker.as_mut().and_then(Worker::ending) {
                        self.lose_worker(cause);
                        self.warm_a_new_worker();
                    }
                    continue;
                }
                Err(RecvTimeoutError::Disconnected) => return,
            };
            if self.shared.dropped.load(Relaxed) {
                return;
            }
            let outcome = prepare().and_then(|job| {
                let answer = self.run(&job, deadline)?;
                self.warm_ups.extend(warms_up.then_some((job, deadline)));
                Ok(answer)
            });
            reply.send(outcome).ok();
            if self.worker.is_none() {
                self.warm_a_new_worker();
            }
        }
    }

    /// A crash gets one more try, so that an utterance is not lost to it. After a hang it is too late for that.
    fn run(&mut self, job: &Job, deadline: Duration) -> Outcome {
        match self.attempt(job, deadline) {
            Err(Error::Process(_)) if !self.shared.dropped.load(Relaxed) => self.attempt(job, deadline),
            outcome => outcome,
        }
    }

    fn attempt(&mut self, job: &Job, deadline: Duration) -> Outcome {
        let mut worker = self.worker.take().map_or_else(|| Worker::spawn(&self.command), Ok)?;
        self.shared.process_id.store(worker.id(), Relaxed);
        let (cause, error) = match worker.ask(job.clone(), deadline, || !self.shared.dropped.load(Relaxed)) {
            Ok(outcome) => {
                self.worker = Some(worker);
                return outcome;
            }
            Err(Loss::Unwanted) => return Err(stopped()),
            Err(Loss::Crashed(cause)) => (cause.clone(), Error::Process(cause)),
            Err(Loss::Hung) => {
                (format!("it gave no answer in {} s", deadline.as_secs_f32()), Error::TimedOut(deadline))
            }
        };
        self.lose_worker(cause);
        Err(error)
    }

    fn lose_worker(&mut self, cause: String) {
        self.worker = None;
        self.shared.process_id.store(0, Relaxed);
        tracing::warn!("a speech process was lost: {cause}");
        *self.shared.loss() = Some(cause);
    }

    fn warm_a_new_worker(&mut self) {
        for (job, deadline) in self.warm_ups.clone() {
            if self.shared.dropped.load(Relaxed) || self.attempt(&job, deadline).is_err() {
                return;
            }
        }
    }
}
