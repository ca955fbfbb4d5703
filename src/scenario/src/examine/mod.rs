//! What is wrong with a scenario that loads: parts of it that can never come into play.

mod outline;
mod reach;
mod story;
mod talk;

use textfile::{Diagnostic, Salvage};

pub use self::outline::{Outline, Part};
use crate::Scenario;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub at: Diagnostic,
    /// If not, the author may have meant it, and it is only a warning.
    pub is_fault: bool,
}

impl Scenario {
    /// Looks at its own files, and not the library, in the variant in force. Nothing is said that may follow from the `known` faults.
    pub fn examine(&self, known: &Salvage) -> Vec<Finding> {
        let mut examiner = Examiner { scenario: self, outline: Outline::of(self), known, findings: Vec::new() };
        examiner.story();
        examiner.circles_of_cues();
        examiner.talk();
        examiner.findings
    }
}

struct Examiner<'a> {
    scenario: &'a Scenario,
    outline: Outline<'a>,
    known: &'a Salvage,
    findings: Vec<Finding>,
}

impl Examiner<'_> {
    fn fault(&mut self, part: Part, cause: impl Into<String>) {
        self.note(part, cause.into(), true);
    }

    fn warn(&mut self, part: Part, cause: impl Into<String>) {
        self.note(part, cause.into(), false);
    }

    fn note(&mut self, part: Part, cause: String, is_fault: bool) {
        if let Some(at) = self.outline.place(part).filter(|_| !self.outline.holds_a_fault(part, self.known)) {
            self.findings.push(Finding { at: Diagnostic { cause, ..at }, is_fault });
        }
    }
}
