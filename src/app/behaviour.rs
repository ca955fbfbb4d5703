//! What `cyclorama bml` and the console share: the characters' repertoire, and a solved block as JSON.

use bml::{Mode, Outcome, Phases, Repertoire};
use body::Lexicon;
use protocol::Time;
use serde::{Serialize, Serializer};

/// What the bodies can do, at the pace at which the exercise expects words to be said.
pub struct Abilities<'a> {
    pub has_target: &'a dyn Fn(&str) -> bool,
    pub has_voice: bool,
    /// Without one, every walk takes the same time.
    pub journeys: Option<Journeys<'a>>,
}

/// The seconds that it takes to walk to a target, or to run there.
pub type Journeys<'a> = &'a dyn Fn(&str, bool) -> Option<f64>;

/// Whether this `manner` of locomotion is a run.
pub fn runs(manner: Option<&str>) -> bool {
    manner == Some("RUN")
}

impl Repertoire for Abilities<'_> {
    fn gesture(&self, lexeme: &str, mode: Option<Mode>, amount: f32) -> Option<Phases> {
        Lexicon::built_in().gesture(lexeme, mode, amount)
    }

    fn pointing(&self) -> Phases {
        Lexicon::built_in().pointing()
    }

    fn head(&self, lexeme: &str) -> Option<f64> {
        Lexicon::built_in().head(lexeme)
    }

    fn has_face_lexeme(&self, lexeme: &str) -> bool {
        Lexicon::built_in().has_face_lexeme(lexeme)
    }

    fn has_action_unit(&self, unit: u8) -> bool {
        Lexicon::built_in().has_action_unit(unit)
    }

    fn has_pose(&self, lexeme: &str) -> bool {
        Lexicon::built_in().has_pose(lexeme)
    }

    fn has_target(&self, target: &str) -> bool {
        (self.has_target)(target)
    }

    fn has_voice(&self) -> bool {
        self.has_voice
    }

    fn locomotion(&self, target: &str, manner: Option<&str>) -> Option<f64> {
        self.journeys.map_or(bml::Typical.locomotion(target, manner), |seconds_to| seconds_to(target, runs(manner)))
    }

    fn speech(&self, text: &str, ends: &[usize]) -> Vec<f64> {
        let words = language::estimate_timing(text).words;
        // The words are parted by single spaces. A mark within a word counts as being at its start.
        let word_ends: Vec<usize> = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]).collect();
        let said_by = |end: &usize| words.iter().take(word_ends.partition_point(|at| at <= end)).next_back();
        ends.iter().map(|end| said_by(end).map_or(Time::ZERO, |word| word.end).seconds()).collect()
    }
}

#[derive(Serialize)]
pub struct Solution {
    /// By `behaviour:sync`, in the order written.
    #[serde(serialize_with = "as_object")]
    times: Vec<(String, f64)>,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
struct Warning {
    id: String,
    r#type: &'static str,
    line: u32,
    description: String,
}

impl From<&Outcome> for Solution {
    fn from(outcome: &Outcome) -> Self {
        let behaviours = outcome.block.iter().flat_map(|block| &block.behaviours);
        let times = behaviours.flat_map(|it| it.syncs.iter().map(|sync| (format!("{}:{}", it.id, sync.id), sync.time)));
        let warnings = outcome.warnings.iter().cloned().map(|bml::Warning { id, kind, line, description }| Warning {
            id,
            r#type: kind.keyword(),
            line,
            description,
        });
        Self { times: times.collect(), warnings: warnings.collect() }
    }
}

fn as_object<S: Serializer>(times: &[(String, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(times.iter().map(|(name, time)| (name, time)))
}
