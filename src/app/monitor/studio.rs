//! The one child process that draws for browsers and exports. It starts on demand, and ends when it has been idle.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use protocol::Snapshot;
use remote::{Download, Refusal};
use render::Phonemes;
use serde::{Deserialize, Serialize};

use crate::set::Staging;
use crate::threads::{locked, write_json_line};

/// Enough for a live run and a review of another scenario.
pub const MOST_STAGES: usize = 2;
const IDLE: Duration = Duration::from_secs(90);
/// A first picture may have to fetch and bake its people.
const DEADLINE: Duration = Duration::from_secs(600);
/// A failure stands for this long, so that a machine which cannot draw does not start a process for each request.
const RESPITE: Duration = Duration::from_secs(10);

/// How a process that had been drawing was lost, until that is taken.
static LOSS: Mutex<Option<String>> = Mutex::new(None);

/// One picture, from the snapshot's head.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub snapshot: Arc<Snapshot>,
    pub phonemes: Phonemes,
    pub is_calm: bool,
    pub captions: bool,
    pub size: [u32; 2],
    /// Whether it is to be kept, and so worth more work.
    pub is_fine: bool,
    /// People's movement carries over between shots of one name.
    pub film: String,
}

/// A line that the child reads. It answers with a line of `Result<Print, String>`.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub slot: usize,
    /// It replaces what the slot held.
    pub staging: Option<Arc<Staging>>,
    pub shot: Shot,
}

#[derive(Serialize, Deserialize)]
pub struct Print {
    pub jpeg_base64: String,
    pub is_software: bool,
}

pub struct Picture {
    pub jpeg: Vec<u8>,
    /// Whether it was drawn without a graphics card.
    pub is_software: bool,
}

type Job = (Arc<Staging>, Shot, SyncSender<Result<Picture, String>>);

/// Waits for its turn, and then for the picture.
pub fn draw(staging: &Arc<Staging>, shot: Shot) -> Result<Picture> {
    static JOBS: LazyLock<SyncSender<Job>> = LazyLock::new(|| {
        let (jobs, waiting) = mpsc::sync_channel(64);
        std::thread::spawn(move || work_through(&waiting));
        jobs
    });
    let (answer, answered) = mpsc::sync_channel(1);
    JOBS.send((staging.clone(), shot, answer)).ok();
    answered.recv()?.map_err(|cause| anyhow!("the picture cannot be drawn: {cause}"))
}

pub fn draw_for_browser(staging: &Arc<Staging>, shot: Shot) -> Result<Picture, Refusal> {
    draw(staging, shot).map_err(|cause| Refusal::Failed(cause.to_string()))
}

pub fn take_loss() -> Option<String> {
    locked(&LOSS).take()
}

pub fn download(jpeg: Vec<u8>) -> Download {
    Download { content_type: "image/jpeg", file_name: None, bytes: jpeg }
}

fn work_through(jobs: &Receiver<Job>) {
    let (mut worker, mut failure) = (None, None::<(Instant, String)>);
    loop {
        let (staging, shot, answer) = match jobs.recv_timeout(IDLE) {
            Ok(job) => job,
            Err(RecvTimeoutError::Timeout) => {
                worker = None;
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if let Some((_, cause)) = failure.as_ref().filter(|(at, _)| at.elapsed() < RESPITE) {
            answer.send(Err(cause.clone())).ok();
            continue;
        }
        let draw_with = |mut worker: Worker| worker.draw(staging.clone(), shot.clone()).map(|it| (worker, it));
        // One that has drawn before may have lost its device, so a new one gets the same order.
        let drawn =
            worker.take().and_then(|it| draw_with(it).map_err(|cause| *locked(&LOSS) = Some(cause.to_string())).ok());
        let outcome = drawn.map_or_else(|| Worker::start().and_then(draw_with), Ok).map(|(used, picture)| {
            worker = Some(used);
            picture
        });
        failure = outcome.as_ref().err().map(|cause| (Instant::now(), cause.to_string()));
        answer.send(outcome.map_err(|cause| cause.to_string())).ok();
    }
}

struct Worker {
    process: Child,
    orders: ChildStdin,
    prints: Receiver<Result<Print, String>>,
    /// What each slot holds, with the one that was used longest ago first.
    loaded: VecDeque<(usize, Arc<Staging>)>,
}

impl Worker {
    fn start() -> Result<Self> {
        let mut process = crate::workers::painter("monitor-worker")?.spawn()?;
        let (orders, output) =
            (process.stdin.take().expect("it was piped"), process.stdout.take().expect("it was piped"));
        let (printed, prints) = mpsc::sync_channel(1);
        std::thread::spawn(move || {
            // A driver may print lines of its own.
            let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            lines.filter_map(|line| serde_json::from_slice(&line).ok()).try_for_each(|print| printed.send(print)).ok();
        });
        Ok(Self { process, orders, prints, loaded: VecDeque::new() })
    }

    fn draw(&mut self, staging: Arc<Staging>, shot: Shot) -> Result<Picture> {
        let known = self.loaded.iter().position(|(_, loaded)| Arc::ptr_eq(loaded, &staging) || *loaded == staging);
        let index = known.or((self.loaded.len() == MOST_STAGES).then_some(0));
        let slot = index.and_then(|index| self.loaded.remove(index)).map_or(self.loaded.len(), |(slot, _)| slot);
        self.loaded.push_back((slot, staging.clone()));
        // If it has ended, that shows just below.
        write_json_line(&mut self.orders, &Order { slot, staging: known.is_none().then_some(staging), shot }).ok();
        match self.prints.recv_timeout(DEADLINE) {
            Ok(Ok(Print { jpeg_base64, is_software })) => {
                Ok(Picture { jpeg: BASE64_STANDARD.decode(jpeg_base64)?, is_software })
            }
            Ok(Err(cause)) => Err(anyhow!(cause)),
            Err(RecvTimeoutError::Timeout) => Err(anyhow!("the graphics driver does not answer")),
            Err(RecvTimeoutError::Disconnected) => Err(anyhow!("the graphics driver failed, or memory ran out")),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
