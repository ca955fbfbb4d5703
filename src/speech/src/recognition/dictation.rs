//! Decides what the recogniser works on, so that the words are known by the time that the trainee is known to have
//! finished. It has no clock, thread or model.

use std::collections::VecDeque;

use super::{MOST_WAITING, Pass, Transcript};
use crate::Error;

/// The tiny model's words stand only if it is this sure of them on the whole, and of each token.
const QUICK_CONFIDENCE: f32 = 0.6;
const QUICK_WEAKEST: f32 = 0.2;

type Outcome = Result<Transcript, Error>;

/// What the exercise makes of some words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// They are understood, and could be acted on.
    Complete,
    /// They are understood, but more is likely to follow, as after a name.
    Opening,
    Unclear,
}

/// Each utterance has a tag, which comes back with its words.
pub struct Dictation<Tag> {
    /// For what is said from now on.
    pub first_pass: Pass,
    /// Oldest first.
    finished: VecDeque<(Tag, Piece)>,
    /// The utterance that has paused, and may be over.
    draft: Option<Piece>,
    /// The piece that the recogniser has. It may no longer be wanted.
    in_hand: Option<u64>,
    pieces_made: u64,
}

struct Piece {
    number: u64,
    samples: Vec<f32>,
    next_pass: Pass,
    outcome: Option<(Outcome, Verdict)>,
}

impl<Tag> Dictation<Tag> {
    pub fn new(first_pass: Pass) -> Self {
        Self { first_pass, finished: VecDeque::new(), draft: None, in_hand: None, pieces_made: 0 }
    }

    /// Takes a [`crate::Heard::Pause`].
    pub fn pause(&mut self, samples: Vec<f32>) {
        self.draft = Some(self.piece(samples));
    }

    /// The utterance has gone on, or been abandoned.
    pub fn discard_draft(&mut self) {
        self.draft = None;
    }

    /// Takes a [`crate::Heard::Utterance`]. With four waiting it fails with [`Error::Busy`].
    pub fn finish(&mut self, tag: Tag, samples: Vec<f32>) -> Result<(), Error> {
        let piece = self.draft.take().unwrap_or_else(|| self.piece(samples));
        self.queue(tag, piece)
    }

    /// As [`Self::finish`], for a whole utterance from another microphone. The draft stays.
    pub fn add(&mut self, tag: Tag, samples: Vec<f32>) -> Result<(), Error> {
        let piece = Piece { next_pass: Pass::Full, ..self.piece(samples) };
        self.queue(tag, piece)
    }

    fn queue(&mut self, tag: Tag, piece: Piece) -> Result<(), Error> {
        if self.finished.len() >= MOST_WAITING {
            return Err(Error::Busy);
        }
        self.finished.push_back((tag, piece));
        Ok(())
    }

    /// Forgets all that has been said. An answer that is still to come must still be given to it.
    pub fn clear(&mut self) {
        (self.finished, self.draft) = (VecDeque::new(), None);
    }

    /// What to give the recogniser, if it is free. Its outcome must come back through [`Self::answer`].
    pub fn next_job(&mut self) -> Option<(Vec<f32>, Pass)> {
        let mut pieces = self.finished.iter().map(|(_, piece)| piece).chain(&self.draft);
        let piece = pieces.find(|piece| piece.outcome.is_none() && self.in_hand.is_none())?;
        self.in_hand = Some(piece.number);
        Some((piece.samples.clone(), piece.next_pass))
    }

    /// Gives the words if they are the draft's and will stand, so that the reply can be prepared.
    pub fn answer(&mut self, outcome: Outcome, judge: impl FnOnce(&Transcript) -> Verdict) -> Option<Transcript> {
        let number = self.in_hand.take()?;
        let mut pieces = self.finished.iter_mut().map(|(_, piece)| piece).chain(&mut self.draft);
        let piece = pieces.find(|piece| piece.number == number)?;
        let is_quick = std::mem::replace(&mut piece.next_pass, Pass::Full) == Pass::Quick;
        let is_sure = |heard: &Transcript| heard.confidence >= QUICK_CONFIDENCE && heard.weakest >= QUICK_WEAKEST;
        let words = outcome.as_ref().ok().filter(|heard| !heard.text.is_empty() && (!is_quick || is_sure(heard)));
        let verdict = words.map_or(Verdict::Unclear, judge);
        if is_quick && verdict == Verdict::Unclear {
            return None;
        }
        let words = words.cloned();
        piece.outcome = Some((outcome, verdict));
        words.filter(|_| self.draft.as_ref().is_some_and(|draft| draft.number == number))
    }

    pub fn is_draft_complete(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| matches!(draft.outcome, Some((_, Verdict::Complete))))
    }

    /// The next utterance's words, in the order in which they were said.
    pub fn take_words(&mut self) -> Option<(Tag, Outcome)> {
        let (tag, piece) = self.finished.pop_front_if(|(_, piece)| piece.outcome.is_some())?;
        Some((tag, piece.outcome?.0))
    }

    /// The utterances that are over, and whose words are still to come.
    pub fn owed(&self) -> impl Iterator<Item = &Tag> {
        self.finished.iter().map(|(tag, _)| tag)
    }

    pub fn is_recogniser_busy(&self) -> bool {
        self.in_hand.is_some()
    }

    fn piece(&mut self, samples: Vec<f32>) -> Piece {
        self.pieces_made += 1;
        Piece { number: self.pieces_made, samples, next_pass: self.first_pass, outcome: None }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Complete, Opening, Unclear};
    use super::*;

    fn heard(text: &str, confidence: f32) -> Outcome {
        Ok(Transcript { text: text.into(), confidence, weakest: confidence, ..Transcript::default() })
    }

    #[test]
    fn words_that_were_found_in_the_pause_are_ready_when_it_ends() {
        let mut dictation = Dictation::new(Pass::Quick);
        dictation.pause(vec![1.0]);
        assert_eq!((dictation.next_job(), dictation.next_job()), (Some((vec![1.0], Pass::Quick)), None));
        assert_eq!(dictation.answer(heard("go", 0.9), |_| Complete), heard("go", 0.9).ok());
        assert!(dictation.is_draft_complete() && dictation.take_words().is_none());
        dictation.finish('a', vec![1.0, 0.0]).unwrap();
        assert_eq!((dictation.next_job(), dictation.take_words()), (None, Some(('a', heard("go", 0.9)))));
    }

    #[test]
    fn a_draft_that_the_voice_has_overtaken_is_never_used() {
        let mut dictation = Dictation::new(Pass::Quick);
        dictation.pause(vec![1.0]);
        dictation.next_job();
        dictation.discard_draft();
        dictation.pause(vec![1.0, 2.0]);
        assert_eq!(dictation.answer(heard("go", 0.9), |_| Complete), None);
        assert_eq!(dictation.next_job(), Some((vec![1.0, 2.0], Pass::Quick)));
        dictation.answer(heard("you there", 0.9), |_| Opening);
        assert!(!dictation.is_draft_complete() && dictation.next_job().is_none());
        dictation.discard_draft();
        dictation.finish((), vec![3.0]).unwrap();
        assert_eq!(dictation.next_job(), Some((vec![3.0], Pass::Quick)));
    }

    #[test]
    fn the_larger_model_hears_what_the_tiny_one_doubts_loses_or_makes_no_sense_of() {
        for (quick, verdict) in [
            (heard("go", 0.3), Complete),
            (heard("", 0.9), Complete),
            (heard("ho", 0.9), Unclear),
            (Err(Error::Busy), Complete),
        ] {
            let mut dictation = Dictation::new(Pass::Quick);
            dictation.finish((), vec![1.0]).unwrap();
            dictation.next_job();
            dictation.answer(quick, |_| verdict);
            assert_eq!((dictation.take_words(), dictation.next_job()), (None, Some((vec![1.0], Pass::Full))));
            dictation.answer(heard("no", 0.3), |_| Unclear);
            assert_eq!(dictation.take_words(), Some(((), heard("no", 0.3))));
        }
    }

    #[test]
    fn a_fifth_utterance_is_refused() {
        let mut dictation = Dictation::new(Pass::Full);
        assert_eq!(
            [0, 1, 2, 3, 4].map(|tag| dictation.finish(tag, Vec::new()).is_ok()),
            [true, true, true, true, false]
        );
    }
}
