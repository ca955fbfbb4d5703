use textfile::{Diagnostic, Salvage, TextFile};

use crate::load::holds_a_fault;
use crate::raw::{self, Named};
use crate::{CueId, FactId, GameId, LIBRARY, QuestionId, Scenario, TaskId};

/// One thing that an author has written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// By its place among the endings.
    Ending(usize),
    Task(TaskId),
    Cue(CueId),
    Question(QuestionId),
    Answer(QuestionId, usize),
    Game(GameId),
    Move(GameId, usize),
    Fact(FactId),
    /// By its place among the acts.
    Act(usize),
}

/// Where each part stands in the scenario's own files.
pub struct Outline<'a> {
    scenario: &'a Scenario,
    pub(super) own_files: Vec<(&'a TextFile, raw::File)>,
}

impl<'a> Outline<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        let own = scenario.files.iter().filter(|(path, _)| !path.starts_with(LIBRARY));
        Self {
            scenario,
            own_files: own.filter_map(|(_, file)| Some((file, Salvage::default().parse(file)?))).collect(),
        }
    }

    /// Its file and line, with no cause yet. A part of the library has none.
    pub fn place(&self, part: Part) -> Option<Diagnostic> {
        let scenario = self.scenario;
        match part {
            Part::Ending(index) => self.named(|raw| &raw.ending, &scenario.endings[index].id),
            Part::Task(task) => self.named(|raw| &raw.task, scenario.tasks.id(task)),
            Part::Cue(cue) if scenario.cues[cue].is_process => self.named(|raw| &raw.process, scenario.cues.id(cue)),
            Part::Cue(cue) => self.named(|raw| &raw.cue, scenario.cues.id(cue)),
            Part::Question(question) => self.named(|raw| &raw.question, scenario.questions.id(question)),
            Part::Answer(question, index) => self.own_files.iter().find_map(|(file, raw)| {
                let written = raw.question.get(scenario.questions.id(question).as_str())?;
                Some(file.error_at(written.answers.get(index)?.say.span()?, ""))
            }),
            Part::Game(game) => self.named(|raw| &raw.game, scenario.games.id(game)),
            Part::Move(game, index) => {
                let (path, line) = &scenario.games[game].moves[index].source;
                let (_, file) = scenario.files.iter().find(|(its, _)| its == path && !path.starts_with(LIBRARY))?;
                Some(file.error_on_line(*line, ""))
            }
            Part::Fact(fact) => self.named(|raw| &raw.fact, scenario.facts.id(fact)),
            Part::Act(index) => self.named(|raw| &raw.act, &scenario.acts[index]),
        }
    }

    pub(super) fn holds_a_fault(&self, part: Part, known: &Salvage) -> bool {
        let is_at_fault = |place: Diagnostic| {
            self.own_files.iter().any(|(file, _)| file.name == place.file && holds_a_fault(file, &place, known))
        };
        !known.faults.0.is_empty() && self.place(part).is_some_and(is_at_fault)
    }

    fn named<T>(&self, section: fn(&raw::File) -> &Named<T>, id: &str) -> Option<Diagnostic> {
        self.own_files.iter().find_map(|(file, raw)| Some(file.error_at(section(raw).get_key_value(id)?.0.span(), "")))
    }
}
