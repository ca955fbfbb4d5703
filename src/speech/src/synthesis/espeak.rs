//! espeak-ng is under the GPL, so it is run as a program and never linked.

use std::io::{ErrorKind, Write};
use std::process::{Child, Command, Stdio};

use crate::Error;

/// One line in may give any number out, so this follows each: phonemes that no word has, in espeak-ng's notation.
const DIVIDER_IN: &str = "[[pkpkp]]";
const DIVIDER_OUT: &str = "pkpkp";
/// Stands between words among phonemes.
pub const GAP: &str = " ";

/// Starting the program takes longer than its work, so the next one is started ahead of time.
#[derive(Default)]
pub struct Espeak {
    /// The first that was asked for.
    usual_language: Option<String>,
    waiting: Option<Child>,
}

impl Espeak {
    /// For each text, its phonemes in IPA. The texts must have come through [`super::wording`].
    pub fn phonemes_of(&mut self, texts: &[String], language: &str) -> Result<Vec<Vec<String>>, Error> {
        let input: String = texts.iter().map(|text| format!("{text}\n{DIVIDER_IN}\n")).collect();
        let is_usual = self.usual_language.get_or_insert_with(|| language.into()) == language;
        let ready = self.waiting.take_if(|_| is_usual).and_then(|child| run(child, &input).ok());
        let output = ready.map_or_else(|| run(start(language)?, &input), Ok).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::EspeakMissing,
            _ => Error::Synthesis(format!("espeak-ng: {error}")),
        })?;
        let mut parts = vec![String::new()];
        for line in output.lines() {
            match parts.last_mut() {
                Some(part) if !is_divider(line) => part.extend([line, GAP]),
                _ => parts.push(String::new()),
            }
        }
        parts.pop();
        if parts.len() != texts.len() {
            return Err(Error::Synthesis(format!("espeak-ng pronounced {} texts of {}", parts.len(), texts.len())));
        }
        Ok(parts.iter().map(|part| split_phonemes(part)).collect())
    }

    /// Call it when the processor is about to be idle. The program ends by itself when this process does.
    pub fn get_ready(&mut self) {
        if self.waiting.is_none() {
            self.waiting = self.usual_language.as_deref().and_then(|language| start(language).ok());
        }
    }
}

/// Why lines in this language could not be spoken. It gives nothing if espeak-ng is not there to be asked.
pub fn language_fault(code: &str) -> Option<String> {
    run(start(code).ok()?, "").err()?;
    Some(format!("espeak-ng has no language `{code}`; `espeak-ng --voices` lists them"))
}

/// Languages differ in the marks that they put on it.
fn is_divider(line: &str) -> bool {
    line.chars().filter(|letter| matches!(letter, 'a'..='z' | 'ɐ'..='ʯ')).eq(DIVIDER_OUT.chars())
}

fn start(language: &str) -> std::io::Result<Child> {
    Command::new("espeak-ng")
        .args(["-q", "--ipa", "--sep=_", "-b", "1", "-v", language])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
}

fn run(mut child: Child, input: &str) -> std::io::Result<String> {
    let stdin = child.stdin.take();
    let output = std::thread::scope(|scope| {
        // If it stops reading, its exit status says why.
        scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    })?;
    if !output.status.success() {
        return Err(std::io::Error::other(format!(
            "{}: {}",
            output.status,
            String::from_utf8_lossy(&output.stderr).trim()
        )));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn split_phonemes(line: &str) -> Vec<String> {
    // A change of language is noted in brackets, as in `(fr)`.
    let line: String = line.split(['(', ')']).step_by(2).collect();
    let words = line.split_whitespace().flat_map(|word| std::iter::once(GAP).chain(word.split('_')));
    words.skip(1).filter(|phoneme| !phoneme.is_empty()).map(str::to_owned).collect()
}

pub fn without_stress(phoneme: &str) -> &str {
    phoneme.trim_matches(['ˈ', 'ˌ'])
}
