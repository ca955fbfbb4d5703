//! One person's line or gesture, from beginning to end.

use body::Phonemes;
use protocol::{BehaviourBlock, Id, Snapshot, TICK, Time, TimedText, VoiceState};

use super::page::Page;
use super::set::{Framing, Take};
use super::{Sheets, Sitter};
use crate::{Image, RenderError};

const COLUMNS: usize = 6;
const MOST_POSES: usize = 2 * COLUMNS;
const MOST_MOUTHS: usize = 3 * COLUMNS;

/// A line, as an exercise had it spoken.
pub struct Delivery {
    pub who: Id,
    /// One for each tick.
    pub moments: Vec<Snapshot>,
    pub phonemes: Phonemes,
    /// These and the sounds are in the snapshots' time.
    pub words: Vec<TimedText>,
    pub sounds: Vec<TimedText>,
}

impl Sheets<'_> {
    /// The body in the middle of words, and the face in the middle of sounds. Of a long line, each has an even choice.
    pub fn line(&self, sitter: &Sitter, delivery: &Delivery) -> Result<[Image; 2], RenderError> {
        let middle = |it: &TimedText| Time::from_millis(it.start.millis().midpoint(it.end.millis()));
        let word_at = |t| delivery.words.iter().rfind(|word| word.start <= t).map_or("", |word| word.text.as_str());
        let poses = spread(&delivery.words, MOST_POSES).map(|word| (middle(word), word.text.clone()));
        let mouths = spread(&delivery.sounds, MOST_MOUTHS)
            .map(|sound| (middle(sound), format!("/{}/ {}", sound.text, word_at(middle(sound)))));
        Ok([
            self.moments(sitter, delivery, poses, Framing::UPPER_BODY.from(-20.0).sized([210, 230]))?,
            self.moments(sitter, delivery, mouths, Framing::FACE.from(15.0).sized([210, 230]))?,
        ])
    }

    fn moments(
        &self,
        sitter: &Sitter,
        delivery: &Delivery,
        wanted: impl Iterator<Item = (Time, String)>,
        framing: Framing,
    ) -> Result<Image, RenderError> {
        let (mut page, mut take, mut wanted) = (Page::new(COLUMNS), Take::of(sitter), wanted.peekable());
        take.frame.phonemes = delivery.phonemes.clone();
        for moment in &delivery.moments {
            take.follow(&delivery.who, moment);
            while let Some((t, label)) = wanted.next_if(|(t, _)| *t <= moment.t) {
                page.add(&format!("{:.2} s  {label}", t.seconds()), self.shoot(&take, framing)?);
            }
        }
        Ok(page.image())
    }

    /// A gesture, or any other behaviours, at even steps through this many seconds.
    pub fn performance(&self, sitter: &Sitter, behaviours: &str, seconds: f32) -> Result<Image, RenderError> {
        let framing = Framing::UPPER_BODY.from(-20.0).sized([210, 230]);
        self.steps_through(sitter, behaviours, seconds, (COLUMNS, framing))
    }
}

fn spread(all: &[TimedText], most: usize) -> impl Iterator<Item = &TimedText> {
    let count = all.len().min(most);
    (0..count).map(move |at| &all[at * (all.len() - 1) / (count - 1).max(1)])
}

impl Take {
    /// Has the first person speak and move as this one does in the snapshot, but where they stand.
    fn follow(&mut self, who: &Id, moment: &Snapshot) {
        let own = self.body(0).id.clone();
        self.body(0).demeanour = moment.bodies.iter().find(|it| it.id == *who).and_then(|it| it.demeanour.clone());
        let blocks = moment.blocks.iter().filter(|block| block.who == *who);
        self.snapshot().blocks = blocks.map(|block| BehaviourBlock { who: own.clone(), ..block.clone() }).collect();
        let voices = moment.voices.iter().filter(|voice| voice.who == *who);
        self.snapshot().voices = voices.map(|voice| VoiceState { who: own.clone(), ..voice.clone() }).collect();
        self.snapshot().t = moment.t - TICK;
        self.run(TICK.seconds() as f32);
    }
}
