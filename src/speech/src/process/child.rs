//! One worker process, as its parent sees it.

use std::ffi::OsString;
use std::io::{self, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use super::wire::{self, Answer, Job};
use crate::Error;

/// How soon a wait notices that its answer is no longer wanted.
const PATIENCE: Duration = Duration::from_millis(50);

/// A command that ends up in [`crate::run_worker`].
#[derive(Clone, Debug)]
pub struct WorkerCommand {
    program: PathBuf,
    arguments: Vec<OsString>,
}

impl WorkerCommand {
    pub fn new(program: impl Into<PathBuf>, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { program: program.into(), arguments: arguments.into_iter().map(Into::into).collect() }
    }

    /// The running program, with these arguments.
    pub fn this_program(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> io::Result<Self> {
        Ok(Self::new(std::env::current_exe()?, arguments))
    }
}

/// Dropping it kills the process.
pub struct Worker {
    process: Child,
    jobs: SyncSender<Job>,
    answers: Receiver<Result<Answer, Error>>,
}

/// Why a worker can no longer be used.
pub enum Loss {
    Crashed(String),
    Hung,
    Unwanted,
}

impl Worker {
    pub fn spawn(command: &WorkerCommand) -> Result<Self, Error> {
        let mut builder = Command::new(&command.program);
        builder.args(&command.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Ctrl-C is for the parent, which would otherwise take the child's death for a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut builder, 0);
        let mut process = builder
            .spawn()
            .map_err(|error| Error::Process(format!("cannot start {}: {error}", command.program.display())))?;
        let mut input = process.stdin.take().expect("it was piped");
        let mut output = BufReader::new(process.stdout.take().expect("it was piped"));
        let ((jobs, queued), (answered, answers)) = (mpsc::sync_channel(1), mpsc::sync_channel(1));
        // A hung child blocks writing as well as reading, so both happen away from the deadline's thread.
        std::thread::spawn(move || -> io::Result<()> {
            wire::await_greeting(&mut output)?;
            for job in queued {
                wire::write_job(&mut input, &job)?;
                answered.send(wire::read_answer(&mut output)?).ok();
            }
            Ok(())
        });
        Ok(Self { process, jobs, answers })
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn ask(
        &mut self,
        job: Job,
        deadline: Duration,
        wanted: impl Fn() -> bool,
    ) -> Result<Result<Answer, Error>, Loss> {
        let started = Instant::now();
        // If the pipe's thread has gone, the wait below says so.
        self.jobs.send(job).ok();
        loop {
            match self.answers.recv_timeout(PATIENCE) {
                Ok(answer) => return Ok(answer),
                Err(RecvTimeoutError::Disconnected) => return Err(Loss::Crashed(self.end())),
                Err(RecvTimeoutError::Timeout) if !wanted() => return Err(Loss::Unwanted),
                Err(RecvTimeoutError::Timeout) if started.elapsed() > deadline => return Err(Loss::Hung),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// How the process ended, if it has.
    pub fn ending(&mut self) -> Option<String> {
        self.process.try_wait().ok()?.map(|_| self.end())
    }

    /// Says how the process ended.
    fn end(&mut self) -> String {
        self.process.kill().ok();
        self.process.wait().map_or_else(|error| error.to_string(), |status| format!("it ended with {status}"))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.end();
    }
}
