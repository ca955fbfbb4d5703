use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Ok,
    /// The venue has no such thing.
    Unused,
    /// An exercise can be run, but less well.
    Warning,
    Fault,
}

/// Every warning and fault has a remedy.
#[derive(Serialize, Deserialize)]
pub struct Finding {
    pub verdict: Verdict,
    detail: String,
    remedy: Option<String>,
}

impl Finding {
    pub fn ok(detail: impl ToString) -> Self {
        Self { verdict: Verdict::Ok, detail: detail.to_string(), remedy: None }
    }

    pub fn unused() -> Self {
        Self { verdict: Verdict::Unused, ..Self::ok("this venue has none") }
    }

    pub fn warning(detail: impl ToString, remedy: impl ToString) -> Self {
        Self { verdict: Verdict::Warning, ..Self::fault(detail, remedy) }
    }

    pub fn fault(detail: impl ToString, remedy: impl ToString) -> Self {
        Self { verdict: Verdict::Fault, detail: detail.to_string(), remedy: Some(remedy.to_string()) }
    }

    pub fn as_json(&self, subject: &str) -> Value {
        json!({"subject": subject, "verdict": self.verdict, "detail": self.detail, "remedy": self.remedy})
    }

    pub fn as_text(&self, subject: &str) -> String {
        let mark = match self.verdict {
            Verdict::Ok => "ok",
            Verdict::Unused => "-",
            Verdict::Warning => "warning",
            Verdict::Fault => "FAULT",
        };
        let remedy = self.remedy.iter().map(|remedy| format!("\n{:20}To mend: {remedy}", ""));
        format!("{mark:8}{subject:12}{}{}", self.detail, remedy.collect::<String>())
    }
}
