use std::fmt;
use std::ops::Range;

use crate::TextFile;

/// Each costs a search for its line, and often another for the name that was meant.
const MOST_FAULTS: usize = 1000;

/// One fault in a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    pub file: String,
    /// Counted from 1.
    pub line: Option<usize>,
    pub cause: String,
    /// The text of that line.
    pub excerpt: String,
}

impl Diagnostic {
    /// A fault in the file as a whole.
    pub fn of_file(file: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { file: file.into(), line: None, cause: cause.into(), excerpt: String::new() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            None => write!(f, "{}: {}", self.file, self.cause),
            Some(line) if self.excerpt.is_empty() => write!(f, "{}:{line}: {}", self.file, self.cause),
            Some(line) => write!(f, "{}:{line}: {}\n{line:5} | {}", self.file, self.cause, self.excerpt),
        }
    }
}

impl std::error::Error for Diagnostic {}

/// Every fault that was found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// Whether so many have been found that there is no use in reading on.
    pub fn is_full(&self) -> bool {
        self.0.len() > MOST_FAULTS
    }

    /// Adds a fault in these bytes of a file, unless it is full.
    pub fn push_at(&mut self, file: &TextFile, span: Range<usize>, cause: impl Into<String>) {
        if self.0.len() < MOST_FAULTS {
            self.push(file.error_at(span, cause));
        } else if !self.is_full() {
            self.push(Diagnostic::of_file(&file.name, format!("only the first {MOST_FAULTS} faults are listed")));
        }
    }

    /// The value if nothing was wrong, and otherwise the faults in the order of their lines.
    pub fn or_value<T>(mut self, value: T) -> Result<T, Self> {
        self.0.sort();
        self.0.dedup();
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Diagnostics {}
