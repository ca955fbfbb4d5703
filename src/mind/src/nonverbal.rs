//! Writes BML to go with a clause, from its words, its acts and the speaker's feeling, so that authors need write none.

use std::fmt::Write;

use protocol::{Id, Time, TimedText};
use scenario::{Emotion, EntityId, EntityKind, Habit};

use crate::{Dice, Line, Mind};

/// A hand cannot be got to a stroke sooner than this, nor from one stroke to the next.
const EARLIEST_STROKE: Time = Time::from_millis(320);
const BETWEEN_STROKES: Time = Time::from_millis(1100);
/// A stroke may trail its word by this much, and still be seen to belong to it.
const LATEST_STROKE: Time = Time::from_millis(150);
const EARLIEST_NOD: Time = Time::from_millis(160);
/// A stroke falls on the first vowel, a little way into its word.
const INTO_THE_WORD: Time = Time::from_millis(70);

/// A clause that is starting.
pub struct Spoken<'a> {
    pub line: &'a Line,
    /// The place of its first word in the line.
    pub first_word: usize,
    /// As written, timed from the start of the clause.
    pub words: &'a [TimedText],
}

/// Something to do with the hands, and what it lands on.
struct Candidate {
    at: Time,
    word_ends: Time,
    specificity: usize,
    element: String,
}

fn bare(word: &str) -> String {
    word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase()
}

/// A block with one gesture, whose lexeme has been checked to be a plain word.
pub fn lone_gesture(lexeme: &str, number: u32) -> Option<String> {
    block(number, &[format!(r#"gesture lexeme="{}" start="0""#, lexeme.to_uppercase().replace('-', "_"))])
}

fn block(number: u32, behaviours: &[String]) -> Option<String> {
    let mut bml = format!(r#"<bml xmlns="http://www.bml-initiative.org/bml/bml-1.0" id="line{number}">"#);
    for (index, behaviour) in behaviours.iter().enumerate() {
        write!(bml, r#"<{behaviour} id="b{index}"/>"#).ok()?;
    }
    (!behaviours.is_empty()).then(|| bml + "</bml>")
}

impl Mind {
    /// `number` is the block's, and decides among equal choices. The mind's own dice are left alone.
    pub fn accompany(&self, spoken: &Spoken, number: u32, hands_are_free: bool) -> Option<String> {
        let (dice, feeling) = (&mut Dice::new(number.into(), 0), spoken.line.feeling.as_ref());
        let (emotion, amount) = (feeling.map(|it| it.emotion), self.emphasis(feeling.map_or(0.0, |it| it.intensity)));
        let stressed = spoken.words.iter().rposition(|word| bare(&word.text).len() > 3).unwrap_or(0);
        let (mut candidates, mut behaviours) = (Vec::new(), Vec::new());
        let (mut head, mut face) = (None::<(usize, String)>, None::<(usize, String)>);
        for (index, word) in spoken.words.iter().enumerate() {
            let (at, text, act) =
                (word.start + INTO_THE_WORD, bare(&word.text), act_at(spoken.line, spoken.first_word + index));
            let opens_act =
                (spoken.first_word + index).checked_sub(1).is_none_or(|before| act_at(spoken.line, before) != act);
            // A rule that names no words moves the head as its act opens, and the hands and face on the stressed word.
            for habit in self
                .habits(false, emotion)
                .filter(|it| it.acts.is_empty() || act.is_some_and(|act| it.acts.contains(act)))
            {
                let (is_named, specificity) = (habit.words.contains(&text), habit.specificity());
                let lands_here = |by_default: bool| is_named || (habit.words.is_empty() && by_default);
                let beats = |held: &Option<(usize, String)>| held.as_ref().is_none_or(|(best, _)| specificity > *best);
                if let Some(lexeme) = habit.head.as_ref().filter(|_| lands_here(opens_act) && beats(&head)) {
                    let stroke = at.max(EARLIEST_NOD).seconds();
                    head = Some((
                        specificity,
                        format!(r#"head lexeme="{lexeme}" amount="{amount:.2}" stroke="{stroke:.2}""#),
                    ));
                }
                if let Some(lexeme) = habit.face.as_ref().filter(|_| lands_here(index == stressed) && beats(&face)) {
                    let (start, end) = ((at - EARLIEST_NOD).seconds(), word.end.seconds() + 0.5);
                    face = Some((
                        specificity,
                        format!(
                            r#"faceLexeme lexeme="{lexeme}" amount="{amount:.2}" start="{start:.2}" end="{end:.2}""#
                        ),
                    ));
                }
                // The reserved let most plain beats go by.
                let is_let_go = specificity <= 1 && dice.below(100) as f32 > 100.0 * (amount + 0.25);
                if lands_here(index == stressed) && !is_let_go {
                    candidates.extend(gesture(habit, amount, dice).map(|element| Candidate {
                        at,
                        word_ends: word.end,
                        specificity,
                        element,
                    }));
                }
            }
            candidates.extend(self.named_at(spoken, index).map(|target| Candidate {
                at,
                word_ends: word.end,
                specificity: 5,
                element: format!(r#"pointing target="{}" mode="RIGHT_HAND""#, self.scenario.entities.id(target)),
            }));
        }
        candidates.retain(|it| hands_are_free && it.word_ends + LATEST_STROKE >= EARLIEST_STROKE);
        candidates.sort_by_key(|it| std::cmp::Reverse(it.specificity));
        let mut strokes: Vec<Time> = Vec::new();
        for Candidate { at, element, .. } in candidates {
            let at = at.max(EARLIEST_STROKE);
            if strokes.iter().all(|&other| at.max(other) - at.min(other) >= BETWEEN_STROKES) {
                strokes.push(at);
                behaviours.push(format!(r#"{element} stroke="{:.2}""#, at.seconds()));
            }
        }
        behaviours.extend(head.into_iter().chain(face).map(|(_, behaviour)| behaviour));
        block(number, &behaviours)
    }

    /// What a feeling does with the hands between lines.
    pub fn fidget(&self, number: u32) -> Option<String> {
        let (dice, shown) = (&mut Dice::new(number.into(), 0), self.shown(self.scenario.lead)?);
        let habit = self.habits(true, Some(shown.emotion)).max_by_key(|habit| habit.specificity())?;
        block(number, &[format!(r#"{} start="0""#, gesture(habit, self.emphasis(shown.intensity), dice)?)])
    }

    fn habits(&self, silent: bool, emotion: Option<Emotion>) -> impl Iterator<Item = &Habit> {
        self.scenario.habits.iter().filter(move |habit| {
            habit.silent == silent
                && (habit.emotions.is_empty() || emotion.is_some_and(|emotion| habit.emotions.contains(&emotion)))
                && (habit.who.is_empty() || self.scenario.is_among(self.me, &habit.who))
        })
    }

    /// From restrained, at 0, to emphatic.
    fn emphasis(&self, intensity: f32) -> f32 {
        (0.35 + 0.25 * self.role().personality.extraversion + 0.5 * intensity).clamp(0.1, 1.0)
    }

    /// Something on the scene, other than the two who are talking, whose name begins at this word after "the" or "that".
    fn named_at(&self, spoken: &Spoken, index: usize) -> Option<EntityId> {
        let is_introduced =
            ["the", "that", "those"].contains(&bare(&spoken.words[index.checked_sub(1)?].text).as_str());
        let is_named = |name: &str| {
            let mut said = spoken.words[index..].iter().map(|word| bare(&word.text));
            name.strip_prefix("the ").is_some_and(|name| name.split(' ').all(|word| said.next() == Some(bare(word))))
        };
        let mut others = self.scenario.entities.iter().filter(|(key, _)| *key != self.me && *key != self.scenario.lead);
        let found = others.find(|(key, entity)| {
            is_introduced
                && entity.kind != EntityKind::Station
                && self.beliefs.is_present(*key)
                && !spoken.line.to.contains(key)
                && is_named(&entity.name)
        });
        found.map(|(key, _)| key).filter(|_| !spoken.line.radio)
    }
}

fn gesture(habit: &Habit, amount: f32, dice: &mut Dice) -> Option<String> {
    let lexeme = habit.gestures.get(dice.below(habit.gestures.len()))?;
    let mode = if habit.both_hands { "BOTH_HANDS" } else { ["RIGHT_HAND", "RIGHT_HAND", "LEFT_HAND"][dice.below(3)] };
    Some(format!(r#"gesture lexeme="{lexeme}" mode="{mode}" amount="{amount:.2}""#))
}

/// The act that this word of the line helps to carry.
fn act_at(line: &Line, mut word: usize) -> Option<&Id> {
    let mut parts = line.parts.iter();
    let part =
        parts.find(|(words, _)| word.checked_sub(words.split_whitespace().count()).map(|rest| word = rest).is_none());
    Some(&part?.1.as_ref()?.act)
}
