use language::SpokenClause;
use protocol::{ClauseId, ClauseKind, ClauseTiming, Time, TimedText};

#[derive(Clone)]
pub struct Clause {
    pub words: SpokenClause,
    /// Set once its sound has been asked for.
    pub id: Option<ClauseId>,
    pub timing: Option<ClauseTiming>,
    pub started: Option<Time>,
}

impl Clause {
    /// What the trainee cannot hear has no sound, and so need not wait for any.
    pub fn new(words: SpokenClause, is_audible: bool) -> Self {
        Self { timing: (!is_audible).then(|| words.estimate_timing()), words, id: None, started: None }
    }

    pub fn duration(&self) -> Time {
        self.timing.as_ref().map_or_else(|| self.words.estimate_timing().duration, |timing| timing.duration)
    }

    pub fn ends(&self) -> Option<Time> {
        Some(self.started? + self.duration())
    }

    /// Its written words, each timed by the pronounced words that it became.
    pub fn written_words(&self) -> Vec<TimedText> {
        let spoken = self.timing.as_ref().map_or(&[][..], |timing| &timing.words);
        if matches!(self.words.kind, ClauseKind::Foreign(_)) {
            return spoken.to_vec();
        }
        let firsts = [0].into_iter().chain(self.words.spoken_words_by.iter().copied());
        let timed = |((text, first), &end): ((&str, usize), &usize)| {
            Some(TimedText {
                text: text.into(),
                start: spoken.get(first)?.start,
                end: spoken.get(end.checked_sub(1)?)?.end,
            })
        };
        self.words.text.split_whitespace().zip(firsts).zip(&self.words.spoken_words_by).map_while(timed).collect()
    }

    /// How many of its written words are over.
    pub fn words_said(&self, now: Time) -> usize {
        let (Some(started), Some(timing)) = (self.started, &self.timing) else { return 0 };
        if now >= started + timing.duration {
            return self.words.spoken_words_by.len();
        }
        let spoken = timing.words.iter().filter(|word| started + word.end <= now).count();
        self.words.spoken_words_by.iter().filter(|&&needed| needed <= spoken).count()
    }
}
