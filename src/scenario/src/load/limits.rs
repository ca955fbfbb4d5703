//! How large a scenario may be: as it is written, and once its kinds, lists and models are written out where they are used.

use std::ops::Range;

use super::Source;
use super::resolver::Resolver;
use crate::raw;

pub const MOST_INCLUDES: usize = 100;
const MOST_BYTES: u64 = 4 << 20;

type Count = fn(&raw::File) -> usize;

const MOST_ENTRIES: [(&str, usize, Count); 13] = [
    ("people and stations", 500, |file| file.person.len() + file.station.len()),
    ("things and places", 2000, |file| file.thing.len() + file.place.len()),
    ("kinds and looks", 500, |file| file.kind.len() + file.look.len()),
    ("models", 1000, |file| file.model.len()),
    ("pieces of scenery", 10_000, |file| file.scenery.len()),
    ("facts", 2000, |file| file.fact.len()),
    ("tasks", 500, |file| file.task.len()),
    ("questions", 1000, |file| file.question.len()),
    ("cues and processes", 1000, |file| file.cue.len() + file.process.len()),
    ("games", 1000, |file| file.game.len()),
    ("endings, news items and nonverbal rules", 2000, |file| {
        file.ending.len() + file.news.len() + file.nonverbal.rules.len()
    }),
    ("moves, answers and ways", 10_000, |file| {
        let (moves, ways) = (file.game.values().map(|it| it.moves.len()), file.task.values().map(|it| it.way.len()));
        moves.chain(ways).chain(file.question.values().map(|it| it.answers.len())).sum()
    }),
    ("variants", 32, |file| file.variant.len()),
];

/// The fault is the cause alone, and belongs to the last of them.
pub fn check_written(main: &Source, included: &[Source]) -> Result<(), String> {
    let sources = || included.iter().chain([main]);
    let bytes = sources().map(|source| source.file.text.len() as u64).sum();
    textfile::check_size(bytes, MOST_BYTES).map_err(|cause| format!("with this file the scenario's text {cause}"))?;
    MOST_ENTRIES.iter().try_for_each(|&(what, most, count)| match sources().map(|it| count(&it.raw)).sum::<usize>() {
        found if found > most => {
            Err(format!("with this file the scenario has {found} {what}, and the limit is {most}"))
        }
        _ => Ok(()),
    })
}

/// What a few lines can ask for a great deal of.
#[derive(Clone, Copy)]
pub enum Allowance {
    Text,
    PhraseWords,
    Bodies,
    Shapes,
    Plants,
}

impl Allowance {
    fn limit(self) -> (usize, &'static str) {
        match self {
            Self::Text => (4_000_000, "characters of conditions, steps, phrases and wording"),
            Self::PhraseWords => (500_000, "words in phrases"),
            Self::Bodies => (5000, "bodies"),
            Self::Shapes => (50_000, "plain parts and solid blocks"),
            Self::Plants => (500_000, "plants in plantings"),
        }
    }
}

#[derive(Default)]
pub struct Spending {
    /// By `Allowance as usize`.
    spent: [usize; 5],
    is_overdrawn: bool,
}

impl Resolver<'_> {
    /// Call it before making so many. If it gives false, they must not be made.
    pub fn spend(&mut self, allowance: Allowance, amount: usize, span: Range<usize>) -> bool {
        let ((most, what), spent) = (allowance.limit(), &mut self.spending.spent[allowance as usize]);
        *spent = spent.saturating_add(amount);
        if *spent > most {
            let cause = format!("with this the scenario comes to {spent} {what}, and the limit is {most}");
            self.fault(span, cause);
            self.spending.is_overdrawn = true;
        }
        !self.has_given_up()
    }

    /// From then on nothing is parsed, and no more faults are noted.
    pub fn has_given_up(&self) -> bool {
        self.spending.is_overdrawn || self.faults.is_full()
    }
}
