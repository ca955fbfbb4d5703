//! A character's line, played clause by clause.

use acoustics::Spectrum;
use language::{SpokenClause, acts};
use mind::{Line, Percept, Spoken, Utterance};
use protocol::{ClauseId, ClauseKind, ClauseTiming, Effort, EventKind, Reading, Readings, Span, Time};
use scenario::{EntityId, Keyword, Urgency};

use super::TIME_TO_ANSWER;
use super::clause::Clause;
use super::reach::Reach;
use crate::Exercise;
use crate::senses::{Exposure, Pull};

/// Heads stay turned this long after a line.
const ATTENTION_LINGERS: Time = Time::from_secs(3);

#[derive(Clone)]
pub struct Speech {
    pub speaker: EntityId,
    pub line: Line,
    pub reach: Reach,
    pub queued: Time,
    pub clauses: Vec<Clause>,
    /// The effort with which its sound has been asked for.
    pub asked_with: Option<Effort>,
    /// Since when not even a shout would have carried.
    pub drowned_since: Option<Time>,
    pub exposure: Exposure,
}

pub fn text_of(line: &Line) -> String {
    line.parts.iter().flat_map(|(words, _)| words.split_whitespace()).collect::<Vec<_>>().join(" ")
}

impl Speech {
    pub fn new(speaker: EntityId, line: Line, clauses: Vec<SpokenClause>, reach: Reach, queued: Time) -> Self {
        Self {
            speaker,
            line,
            clauses: clauses.into_iter().map(|words| Clause::new(words, reach.audible)).collect(),
            reach,
            queued,
            asked_with: None,
            drowned_since: None,
            exposure: Exposure::default(),
        }
    }

    /// The higher goes first, and equals keep their order. A reply to the trainee goes before other replies.
    pub fn rank(&self, trainee: EntityId) -> (Urgency, bool) {
        (self.line.urgency, self.line.urgency == Urgency::Reply && self.line.to.contains(&trainee))
    }

    pub(super) fn caption(&self, keeps: impl Fn(&ClauseKind) -> bool) -> String {
        let kept = self.clauses.iter().map(|clause| &clause.words).filter(|words| keeps(&words.kind));
        kept.map(|words| words.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    pub fn is_ready(&self) -> bool {
        self.clauses.first().is_none_or(|clause| clause.timing.is_some())
    }

    pub fn words_said(&self, now: Time) -> usize {
        self.clauses.iter().map(|clause| clause.words_said(now)).sum()
    }

    pub(super) fn current(&self) -> Option<&Clause> {
        self.clauses.iter().rfind(|clause| clause.started.is_some())
    }

    /// Starts the next clause once it is due and has been synthesised. Gives false when the line is over.
    fn go_on(&mut self, now: Time) -> bool {
        let due = self.current().and_then(|clause| Some(clause.ends()? + clause.words.pause_after));
        let ends = self.current().and_then(Clause::ends);
        match self.clauses.iter_mut().find(|clause| clause.started.is_none()) {
            Some(next) if next.timing.is_some() && due.is_none_or(|due| now >= due) => next.started = Some(now),
            Some(_) => {}
            None => return ends.is_some_and(|ends| now < ends),
        }
        true
    }
}

impl Exercise {
    pub(crate) fn time_clause(&mut self, id: ClauseId, timing: Option<&ClauseTiming>) {
        let lines = self.floor.waiting.iter_mut().chain(&mut self.floor.playing);
        let vocals = self.floor.vocals.iter_mut().map(|vocal| &mut vocal.clause);
        let mut clauses = lines.flat_map(|speech| &mut speech.clauses).chain(vocals);
        if let Some(clause) = clauses.find(|clause| clause.id == Some(id) && clause.timing.is_none()) {
            clause.timing = Some(timing.cloned().unwrap_or_else(|| clause.words.estimate_timing()));
        }
    }

    pub(super) fn start_speech(&mut self, mut speech: Speech) {
        let pauses = speech.clauses.iter().rev().skip(1).map(|clause| clause.words.pause_after);
        let duration =
            speech.clauses.iter().map(Clause::duration).chain(pauses).fold(Time::ZERO, |sum, time| sum + time);
        let meant = speech.line.said.as_ref().map(|said| &said.1);
        let acts = speech.line.parts.iter().filter_map(|(_, act)| act.as_ref());
        let acts = acts.chain(meant.iter().flat_map(|meant| &meant.acts)).cloned().collect();
        self.emit(EventKind::Speech {
            who: self.id(speech.speaker),
            to: self.ids(&speech.line.to),
            text: speech.caption(|kind| *kind != ClauseKind::Vocal),
            acts,
            effort: speech.reach.effort,
            duration,
            radio: speech.reach.radio,
            reason: speech.line.reason.clone(),
            emotion: speech.line.feeling.as_ref().map(|shown| shown.emotion.word().into()),
            language: speech.clauses.iter().find_map(|clause| match &clause.words.kind {
                ClauseKind::Foreign(language) => Some(language.clone()),
                _ => None,
            }),
            unsure: meant.is_some_and(|meant| !meant.sure),
        });
        self.explain_line(speech.speaker, &speech.line);
        self.turn_heads(speech.speaker, &speech.line.to, duration);
        speech.go_on(self.now);
        let noises = self.noises_for(&speech);
        speech.exposure.add(noises);
        self.floor.playing.push(speech);
    }

    /// At its hearers, and at the speaker's own microphone.
    pub(super) fn noises_for(&self, speech: &Speech) -> Vec<(EntityId, Spectrum)> {
        let is_concerned = |who: &EntityId| *who == speech.speaker || speech.reach.hearers.binary_search(who).is_ok();
        self.noises(self.roles.iter().copied().filter(is_concerned), speech.speaker)
    }

    pub(super) fn turn_heads(&mut self, speaker: EntityId, to: &[EntityId], duration: Time) {
        let until = self.now + duration + ATTENTION_LINGERS;
        to.first().into_iter().for_each(|&first| self.attend(speaker, first, Pull::Talk, until));
        to.iter().for_each(|&hearer| self.attend(hearer, speaker, Pull::Talk, until));
    }

    pub(super) fn run_playing(&mut self) {
        let now = self.now;
        let over: Vec<Speech> = self.floor.playing.extract_if(.., |speech| !speech.go_on(now)).collect();
        over.into_iter().for_each(|speech| self.deliver(speech));
    }

    /// Gives every clause that has just begun its movements.
    pub(super) fn accompany_new_clauses(&mut self) {
        for index in 0..self.floor.playing.len() {
            let speech = &self.floor.playing[index];
            if let Some(begun) = speech.clauses.iter().position(|clause| clause.started == Some(self.now)) {
                if let SpokenClause { kind: ClauseKind::Vocal, spoken, .. } = &speech.clauses[begun].words {
                    self.announce_vocal(speech.speaker, spoken.as_str().into());
                    continue;
                }
                let first_word = speech.clauses[..begun].iter().map(|clause| clause.words.spoken_words_by.len()).sum();
                let (speaker, line, words) =
                    (speech.speaker, speech.line.clone(), speech.clauses[begun].written_words());
                self.accompany(speaker, &Spoken { line: &line, first_word, words: &words });
            }
        }
    }

    pub(crate) fn cut_off(&mut self, speaker: EntityId) {
        self.cut(|speech| speech.speaker == speaker);
    }

    pub(super) fn cut(&mut self, is_cut: impl Fn(&Speech) -> bool) {
        let cut: Vec<Speech> = self.floor.playing.extract_if(.., |speech| is_cut(speech)).collect();
        cut.into_iter().for_each(|speech| self.deliver(speech));
    }

    /// Hands the words that were spoken to those who heard them.
    fn deliver(&mut self, speech: Speech) {
        let (words_said, text) = (speech.words_said(self.now), text_of(&speech.line));
        let Speech { speaker, line, reach, exposure, .. } = speech;
        let said = text.split_whitespace().take(words_said).collect::<Vec<_>>().join(" ");
        let whole = said.len() == text.len();
        if !whole {
            self.behaviours.interrupt(speaker, line.id);
            self.emit(EventKind::Interrupted { who: self.id(speaker), said: SpokenClause::caption_of(&said) });
        }
        let (mut readings, mut start, mut parts_said) = (Vec::new(), 0, 0);
        for (words, act) in &line.parts {
            let end = start + words.split_whitespace().count() as u32;
            if end as usize > words_said {
                break;
            }
            readings.extend(act.clone().map(|act| Reading { act, span: Span { start, end }, score: 100 }));
            (start, parts_said) = (end, parts_said + 1);
        }
        let expects_answer = line.expects_answer && parts_said > 0;
        if reach.audible {
            self.floor.last_heard = self.now;
        }
        if expects_answer && line.to.iter().any(|&hearer| self.is_played(hearer)) {
            self.floor.held_for_trainee_until = self.now + TIME_TO_ANSWER;
        }
        self.tell(speaker, &Percept::Spoke { line: line.id, words_said });
        let readings = Readings { to: self.ids(&line.to), readings };
        if let Some((readings, meant)) = line.said.filter(|_| whole).map(|said| *said) {
            let utterance =
                Utterance { from: speaker, to: line.to, text: said, readings, expects_answer, by_person: true };
            self.let_hear(&utterance, &reach, &exposure, &meant.answerers);
            self.take_at_their_word(speaker, &utterance.text, meant.acts);
        } else if words_said > 0 {
            let acts: Vec<_> = readings.readings.iter().map(|reading| reading.act.clone()).collect();
            self.note_social_line(speaker, &SpokenClause::caption_of(&said), &acts);
            // Nobody asks to hear again what called for nothing from them.
            let calls_for_something = expects_answer || readings.readings.iter().any(|it| it.act.act == acts::ORDER);
            let answerers = if calls_for_something { line.to.clone() } else { Vec::new() };
            let utterance =
                Utterance { from: speaker, to: line.to, text: said, readings, expects_answer, by_person: false };
            self.let_hear(&utterance, &reach, &exposure, &answerers);
        }
        if let Some(shown) = line.feeling.map(|feeling| Percept::Shown { from: speaker, feeling }) {
            reach.hearers.iter().for_each(|&hearer| self.tell(hearer, &shown));
        }
        self.floor.ended.push((speaker, reach, self.now));
    }
}
