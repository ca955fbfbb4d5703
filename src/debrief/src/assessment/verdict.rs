//! From the objectives' outcomes to a pass or not.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Finding, Outcome};
use crate::wording::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Passed,
    NotPassed,
    /// It hangs on objectives that are open, or referred to the instructor.
    Undecided,
    /// The run has no objectives.
    #[default]
    Unassessed,
}

impl Verdict {
    pub fn words(self) -> &'static str {
        match self {
            Self::Passed => "Passed",
            Self::NotPassed => "Not yet passed",
            Self::Undecided => "Undecided",
            Self::Unassessed => "Not assessed",
        }
    }
}

/// It is decided once it would be the same however the undecided objectives turned out. It comes with its reason.
pub(super) fn verdict(findings: &[Finding], pass_percent: u32) -> (Verdict, String) {
    let tested: Vec<&Finding> = findings.iter().filter(|it| it.outcome != Outcome::NotTested).collect();
    let count = |outcome: Outcome| tested.iter().filter(|it| it.outcome == outcome).count();
    let (all, met, missed) = (tested.len(), count(Outcome::Met), count(Outcome::Missed));
    let needed = (all * pass_percent as usize).div_ceil(100);
    let essential = || tested.iter().filter(|it| it.essential);
    let failed: Vec<String> = essential()
        .filter(|it| it.outcome == Outcome::Missed)
        .map(|it| format!("“{}”", it.measurement.label))
        .collect();
    let score = format!("Met {met} of {}", counted(all, "objective"));
    if all == 0 {
        (Verdict::Unassessed, "This run has no objectives to judge it by.".into())
    } else if !failed.is_empty() {
        let verb = if failed.len() == 1 { "is essential, and was" } else { "are essential, and were" };
        (Verdict::NotPassed, format!("{score}. {} {verb} missed.", failed.join(" and ")))
    } else if all - missed < needed {
        (Verdict::NotPassed, format!("{score}; a pass needs {needed}."))
    } else if met >= needed && essential().all(|it| it.outcome == Outcome::Met) {
        let with = if essential().next().is_some() && met < all { ", with every essential one" } else { "" };
        (Verdict::Passed, format!("{score}{with}; a pass needs {needed}."))
    } else {
        let waiting = [(Outcome::Referred, "for the instructor to decide"), (Outcome::Open, "still open")];
        let waiting = waiting.into_iter().filter(|(outcome, _)| count(*outcome) > 0);
        let waiting: Vec<String> = waiting.map(|(outcome, how)| format!("{} {how}", count(outcome))).collect();
        (Verdict::Undecided, format!("{score}, with {}.", waiting.join(" and ")))
    }
}
