//! The trainee's words on their way to the exercise. In wizard mode they wait for the instructor.

use std::collections::VecDeque;

use protocol::{Act, HitchKind, InputKind, Reading, Source, Span, Time};
use remote::WaitingWords;
use runner::{Runner, Words};

/// With one more, the oldest takes effect as it was heard, so that no words are lost.
const MOST_WAITING: usize = 16;

struct Held {
    shown: WaitingWords,
    source: Source,
    /// Its text is in `shown`.
    manner: Words<'static>,
}

#[derive(Default)]
pub struct Wizard {
    waiting: VecDeque<Held>,
    numbered: u32,
}

impl Wizard {
    pub fn take(&mut self, runner: &mut Runner, source: Source, words: Words, holds: bool) {
        if !holds {
            runner.say(source, words);
            return;
        }
        if self.waiting.len() == MOST_WAITING {
            self.approve(runner, None, None, None);
        }
        let understood = runner.understand(words.text, words.doubtful);
        let (utterance, t) = (self.numbered, runner.exercise().now());
        let shown = WaitingWords { utterance, t, text: understood.text, acts: understood.acts, sure: understood.sure };
        let Words { effort, duration, doubtful, .. } = words;
        self.waiting.push_back(Held {
            shown,
            source,
            manner: Words { effort, duration, doubtful, ..Words::typed("") },
        });
        self.numbered += 1;
    }

    pub fn approve(&mut self, runner: &mut Runner, number: Option<u32>, text: Option<String>, acts: Option<Vec<Act>>) {
        let Some(Held { shown, source, manner }) = self.remove(number) else { return };
        let (text, acts) =
            (text.filter(|text| *text != shown.text), acts.filter(|acts| *acts != shown.acts || !shown.sure));
        let (hitch, account) = match (&text, &acts) {
            (Some(text), _) => {
                (HitchKind::Misheard, format!("The instructor corrected \"{}\" to \"{text}\"", shown.text))
            }
            (None, Some(_)) => {
                (HitchKind::Misheard, format!("The instructor corrected the reading of \"{}\"", shown.text))
            }
            (None, None) => (HitchKind::Held, format!("\"{}\" waited for the instructor", shown.text)),
        };
        report(runner, hitch, account, shown.t);
        let text = text.unwrap_or(shown.text);
        // Words that the instructor has vouched for are in no doubt.
        let words = Words { text: &text, doubtful: false, ..manner };
        let Some(acts) = acts else {
            runner.say(source, words);
            return;
        };
        let mut readings = runner.read(&text, false);
        readings.readings = shares_of(&text, acts);
        let duration = words.duration.unwrap_or_else(|| language::estimate_duration(&text));
        let effort = words.effort;
        runner.submit(source, InputKind::Utterance { text, readings, effort, duration, finished: true });
    }

    pub fn discard(&mut self, runner: &mut Runner, number: Option<u32>) {
        if let Some(Held { shown, source, .. }) = self.remove(number) {
            report(runner, HitchKind::Misheard, format!("The instructor discarded \"{}\"", shown.text), shown.t);
            runner.submit(source, InputKind::VoiceEnded);
        }
    }

    pub fn approve_all(&mut self, runner: &mut Runner) {
        (0..self.waiting.len()).for_each(|_| self.approve(runner, None, None, None));
    }

    pub fn shown(&self) -> Vec<WaitingWords> {
        self.waiting.iter().map(|held| held.shown.clone()).collect()
    }

    fn remove(&mut self, number: Option<u32>) -> Option<Held> {
        let index = self.waiting.iter().position(|held| number.is_none_or(|number| number == held.shown.utterance))?;
        self.waiting.remove(index)
    }
}

fn report(runner: &mut Runner, hitch: HitchKind, text: String, since: Time) {
    let delay = runner.exercise().now() - since;
    runner.submit(Source::Console, InputKind::Hitch { hitch, text, delay });
}

/// Readings that overlap are rivals, so each act gets its own share of the words.
fn shares_of(text: &str, acts: Vec<Act>) -> Vec<Reading> {
    let count = acts.len() as u32;
    let words = (text.split_whitespace().count() as u32).max(count);
    let span = |index: u32| Span { start: index * words / count, end: (index + 1) * words / count };
    (0..).zip(acts).map(|(index, act)| Reading { act, span: span(index), score: 100 }).collect()
}
