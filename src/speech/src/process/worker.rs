use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use super::wire::{self, Answer, Job, Task};
use crate::Error;
use crate::recognition::Whisper;
use crate::synthesis::ClauseMaker;

/// The whole life of a child process. It owns standard input and output, so nothing else may print to the latter.
pub fn run_worker() -> ! {
    let (sender, jobs) = mpsc::sync_channel(1);
    // The pipe closes however the parent ends, and this thread sees that even while a model hangs.
    std::thread::spawn(move || {
        while wire::read_job(&mut io::stdin().lock()).is_ok_and(|job| sender.send(job).is_ok()) {}
        std::process::exit(0);
    });
    std::process::exit(i32::from(serve(jobs).is_err()))
}

fn serve(jobs: mpsc::Receiver<Job>) -> io::Result<()> {
    let (mut output, mut models) = (io::stdout().lock(), Models::default());
    output.write_all(wire::GREETING.as_bytes())?;
    output.flush()?;
    jobs.iter().try_for_each(|job| wire::write_answer(&mut output, &models.answer(job)))
}

#[derive(Default)]
struct Models {
    whispers: BTreeMap<PathBuf, Whisper>,
    clauses: ClauseMaker,
}

impl Models {
    fn answer(&mut self, Job { task, samples }: Job) -> Result<Answer, Error> {
        match task {
            Task::LoadWhisper(task) => self.whisper(&task.model)?.warm_up(&task).map(|()| Answer::Loaded),
            Task::Transcribe(task) => self.whisper(&task.model)?.transcribe(samples, &task).map(Answer::Transcript),
            Task::Speak(task) => self.clauses.speak(&task, &samples).map(Answer::Clause),
        }
    }

    /// A worker serves one recogniser, so there are at most two.
    fn whisper(&mut self, path: &Path) -> Result<&mut Whisper, Error> {
        let whisper = self.whispers.remove(path).map_or_else(|| Whisper::load(path), Ok)?;
        Ok(self.whispers.entry(path.into()).or_insert(whisper))
    }
}
