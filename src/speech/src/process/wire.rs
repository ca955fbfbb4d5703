//! What passes through a worker's pipes. A message is JSON and then raw samples, each after its length in bytes.

use std::io::{self, BufRead, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::recognition::WhisperTask;
use crate::synthesis::ClauseTask;
use crate::{Error, SpokenClause, Transcript};

/// The worker's first line. Whatever its program printed before is skipped.
pub const GREETING: &str = concat!("cyclorama speech worker ", env!("CARGO_PKG_VERSION"), "\n");
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub enum Task {
    LoadWhisper(WhisperTask),
    Transcribe(WhisperTask),
    Speak(Box<ClauseTask>),
}

#[derive(Clone)]
pub struct Job {
    pub task: Task,
    pub samples: Vec<f32>,
}

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Loaded,
    Transcript(Transcript),
    Clause(SpokenClause),
}

impl Answer {
    pub fn into_transcript(self) -> Result<Transcript, Error> {
        if let Self::Transcript(transcript) = self { Ok(transcript) } else { Err(mismatch()) }
    }

    pub fn into_clause(self) -> Result<SpokenClause, Error> {
        if let Self::Clause(clause) = self { Ok(clause) } else { Err(mismatch()) }
    }
}

fn mismatch() -> Error {
    Error::Process("it answered another question".to_owned())
}

pub fn await_greeting(input: &mut impl BufRead) -> io::Result<()> {
    let (mut input, mut line) = (input.take(1 << 16), Vec::new());
    while !line.ends_with(GREETING.as_bytes()) {
        if input.read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    Ok(())
}

pub fn write_job(output: &mut impl Write, job: &Job) -> io::Result<()> {
    write(output, &job.task, &job.samples)
}

pub fn read_job(input: &mut impl Read) -> io::Result<Job> {
    read(input).map(|(task, samples)| Job { task, samples })
}

pub fn write_answer(output: &mut impl Write, answer: &Result<Answer, Error>) -> io::Result<()> {
    write(output, answer, if let Ok(Answer::Clause(clause)) = answer { &clause.samples } else { &[] })
}

pub fn read_answer(input: &mut impl Read) -> io::Result<Result<Answer, Error>> {
    Ok(match read(input)? {
        (Ok(Answer::Clause(clause)), samples) => Ok(Answer::Clause(SpokenClause { samples, ..clause })),
        (other, _) => other,
    })
}

fn write(output: &mut impl Write, header: &impl Serialize, samples: &[f32]) -> io::Result<()> {
    for part in [serde_json::to_vec(header)?, samples.iter().flat_map(|sample| sample.to_le_bytes()).collect()] {
        output.write_all(&(part.len() as u64).to_le_bytes())?;
        output.write_all(&part)?;
    }
    output.flush()
}

fn read<T: DeserializeOwned>(input: &mut impl Read) -> io::Result<(T, Vec<f32>)> {
    let header = serde_json::from_slice(&read_part(input)?)?;
    Ok((header, read_part(input)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()))
}

fn read_part(input: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    input.read_exact(&mut length)?;
    let length = usize::try_from(u64::from_le_bytes(length)).ok().filter(|&length| length <= MOST_BYTES);
    let mut part = vec![0; length.ok_or(io::ErrorKind::InvalidData)?];
    input.read_exact(&mut part)?;
    Ok(part)
}
