//! Decides where utterances begin, pause and end.

use super::detector::FRAME;
use super::onset::Onset;
use super::{Heard, MicrophoneMode};

pub const fn frames(millis: usize) -> usize {
    millis / 16
}

const SHORTEST_WORD: usize = frames(128);
/// Before the first sound, which may follow a consonant too weak to notice.
const PRE_ROLL: usize = frames(256);
const LONGEST_LEAD_UP: usize = frames(1024);
const POST_ROLL: usize = frames(320);
/// Longer than most stops within a word.
const PAUSE: usize = frames(96);
/// Within 36 dB of the loudest frame, which takes in the weakest consonants.
const SOUND_TO_LOUDEST: f32 = 1.0 / 4000.0;
/// The margins are added to the longest pause that is allowed. This one is for weak sounds on either side of it.
const QUIET_MARGIN: usize = frames(32);
/// A background that is less far below the loudest frame hides more of them, by so many frames for each decibel.
const CLEAR_DB: f32 = 48.0;
const HIDDEN_A_DB: f32 = 0.8;
const CLEAR_HIDDEN: usize = frames(128);
const MOST_HIDDEN: usize = frames(400);
/// For words that may not be all.
const PATIENT_MARGIN: usize = frames(320);
/// Other sound holds the end off no longer than this.
const LONGEST_MARGIN: usize = frames(720);
/// People let go of the key during their last syllable.
const KEY_TAIL: usize = frames(192);
/// From here on any gap ends the utterance, so that the cap seldom cuts a word.
const LONG: usize = frames(20_000);
const LONGEST: usize = frames(25_000);

/// One frame, as far as it is the trainee's and not the room's.
#[derive(Clone, Copy, Default)]
pub struct Observation {
    pub is_voice: bool,
    pub is_pitched: bool,
    /// Zero where nothing stands above the background.
    pub power: f32,
    /// What could be hiding sounds.
    pub background_power: f32,
}

pub struct Segmenter {
    pub mode: MicrophoneMode,
    pub key_down: bool,
    /// The longest pause that ends nothing, in frames.
    pub allowed_pause: usize,
    /// The utterance so far, or between utterances what may lead up to one.
    samples: Vec<f32>,
    onset: Onset,
    /// Whether the latest utterance stood well above the background.
    pub is_clear: bool,
    utterance: Option<Progress>,
}

/// Counts are of frames.
#[derive(Default)]
struct Progress {
    voiced: usize,
    since_voice: usize,
    since_sound: usize,
    /// Absent unless the key has been down.
    since_key: Option<usize>,
    loudest_power: f32,
    hidden: usize,
    is_paused: bool,
}

impl Progress {
    /// Whether the frame adds to the words.
    fn note(&mut self, seen: Observation) -> bool {
        self.loudest_power = self.loudest_power.max(seen.power);
        let sounds = seen.power > self.loudest_power * SOUND_TO_LOUDEST;
        let voiced = sounds && seen.is_voice;
        self.voiced += usize::from(voiced);
        self.since_voice = if voiced { 0 } else { self.since_voice + 1 };
        self.since_sound = if sounds { 0 } else { self.since_sound + 1 };
        let clearance_db = 10.0 * (self.loudest_power / seen.background_power).log10();
        self.hidden = (((CLEAR_DB - clearance_db) * HIDDEN_A_DB) as usize).min(MOST_HIDDEN);
        sounds && self.since_voice < POST_ROLL
    }

    fn has_been_quiet_for(&self, pause: usize) -> bool {
        self.since_sound >= pause + QUIET_MARGIN + self.hidden
    }

    fn is_over(&self, pause: usize) -> bool {
        match self.since_key {
            Some(since_key) => since_key >= KEY_TAIL || (since_key > 0 && self.is_paused),
            None if self.has_been_quiet_for(pause) => self.since_voice >= pause + PATIENT_MARGIN,
            None => self.since_voice >= pause + LONGEST_MARGIN,
        }
    }
}

impl Segmenter {
    pub fn new(mode: MicrophoneMode) -> Self {
        let (samples, onset) = Default::default();
        Self { mode, key_down: false, allowed_pause: frames(400), samples, onset, is_clear: true, utterance: None }
    }

    pub fn is_in_utterance(&self) -> bool {
        self.utterance.is_some()
    }

    /// Whether the pause is already longer than any that is allowed within an utterance.
    pub fn may_finish(&self) -> bool {
        let is_long = |progress: &Progress| progress.is_paused && progress.has_been_quiet_for(self.allowed_pause);
        self.utterance.as_ref().is_some_and(|progress| progress.since_key.is_none() && is_long(progress))
    }

    /// The frames since the words' last sound.
    fn quiet_for(&self) -> Option<usize> {
        let progress = self.utterance.as_ref()?;
        Some(progress.since_sound.max(progress.since_voice.saturating_sub(POST_ROLL)))
    }

    pub fn push(&mut self, frame: &[f32], seen: Observation, heard: &mut Vec<Heard>) {
        self.samples.extend(frame);
        let Some(progress) = &mut self.utterance else { return heard.extend(self.await_onset(seen)) };
        let has_more = progress.note(seen);
        self.is_clear = progress.hidden <= CLEAR_HIDDEN;
        progress.since_key = if self.key_down { Some(0) } else { progress.since_key.map(|count| count + 1) };
        if has_more && std::mem::take(&mut progress.is_paused) {
            heard.push(Heard::Resumed);
        }
        let length = self.samples.len() / FRAME;
        let is_too_long = length >= LONGEST || (length >= LONG && progress.since_voice > 0);
        let has_paused = progress.since_sound >= PAUSE || progress.since_voice >= POST_ROLL;
        if progress.is_over(self.allowed_pause) || is_too_long {
            heard.extend(self.finish());
        } else if has_paused && !progress.is_paused && progress.voiced >= SHORTEST_WORD {
            progress.is_paused = true;
            heard.push(Heard::Pause(self.samples.clone()));
        }
    }

    fn await_onset(&mut self, seen: Observation) -> Option<Heard> {
        let has_begun = self.onset.note(seen) && self.mode == MicrophoneMode::Open;
        let kept = if has_begun || self.key_down { self.onset.sounding_for() + PRE_ROLL } else { LONGEST_LEAD_UP };
        self.samples.drain(..self.samples.len().saturating_sub(kept.min(LONGEST_LEAD_UP) * FRAME));
        (has_begun || self.key_down).then(|| {
            let mut progress = Progress { since_key: self.key_down.then_some(0), ..Progress::default() };
            for seen in std::mem::take(&mut self.onset).lead_up() {
                progress.note(seen);
            }
            self.utterance = Some(progress);
            Heard::Onset
        })
    }

    pub fn finish(&mut self) -> Option<Heard> {
        let quiet_for = self.quiet_for()?;
        let (progress, mut samples) = (self.utterance.take()?, std::mem::take(&mut self.samples));
        if progress.voiced < SHORTEST_WORD {
            return Some(Heard::Abandoned);
        }
        let quiet = super::length_of(quiet_for);
        let cut = progress.since_voice.saturating_sub(POST_ROLL);
        samples.truncate(samples.len().saturating_sub(cut * FRAME));
        Some(Heard::Utterance { samples, ended_ago: super::length_of(cut), quiet })
    }
}

#[cfg(test)]
mod tests {
    use super::MicrophoneMode::{Open, PushToTalk};
    use super::*;

    /// Each span is milliseconds of quiet (`.`), noise (`n`), unpitched voice (`h`), a weak vowel (`w`) or a vowel
    /// (`v`), or with the key down `_` or `V`. With `is_eager`, an utterance ends as soon as it may.
    fn hear(mode: MicrophoneMode, is_eager: bool, spans: &[(char, usize)]) -> String {
        let (mut segmenter, mut heard) = (Segmenter::new(mode), Vec::new());
        for kind in spans.iter().flat_map(|&(kind, millis)| std::iter::repeat_n(kind, frames(millis))) {
            segmenter.key_down = "_V".contains(kind);
            let power = f32::from(!"._".contains(kind)) * if kind == 'w' { 0.1 } else { 1.0 };
            let (is_voice, is_pitched) = ("hwvV".contains(kind), "wvV".contains(kind));
            segmenter.push(
                &[0.0; FRAME],
                Observation { is_voice, is_pitched, power, background_power: 0.0 },
                &mut heard,
            );
            if is_eager && segmenter.may_finish() {
                heard.extend(segmenter.finish());
            }
        }
        let words = heard.iter().map(|heard| match heard {
            Heard::Utterance { samples, quiet, .. } => format!("{}ms+{}", samples.len() / 16, quiet.millis()),
            Heard::Pause(_) => "Pause".into(),
            other => format!("{other:?}"),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_utterance_spans_short_pauses_and_has_its_margins() {
        let spans = [('.', 960), ('v', 480), ('.', 416), ('v', 480), ('.', 960)];
        assert_eq!(hear(Open, false, &spans), "Onset Pause Resumed Pause 1952ms+720");
        assert_eq!(hear(Open, true, &spans), "Onset Pause Resumed Pause 1952ms+432");
    }

    #[test]
    fn a_missed_sound_bridges_a_pause_but_noise_does_not_hold_the_floor() {
        let spans = [('v', 480), ('.', 400), ('n', 480), ('v', 480), ('.', 960)];
        assert_eq!(hear(Open, true, &spans), "Onset Pause Resumed Pause 2160ms+432");
        assert_eq!(hear(Open, true, &[('v', 480), ('n', 1120)]), "Onset Pause 800ms+800");
    }

    #[test]
    fn a_cough_begins_nothing_but_a_consonant_or_a_whisper_may() {
        assert_eq!(hear(Open, false, &[('v', 48), ('.', 960)]), "");
        assert_eq!(hear(Open, false, &[('h', 240), ('w', 112), ('.', 960)]), "");
        assert_eq!(hear(Open, false, &[('v', 96), ('.', 960)]), "Onset Abandoned");
        assert_eq!(hear(Open, false, &[('h', 128), ('v', 64)]), "Onset");
        assert_eq!(hear(Open, false, &[('h', 560)]), "Onset");
    }

    #[test]
    fn endless_talk_is_cut_without_loss_and_in_a_gap_if_there_is_one() {
        assert_eq!(hear(Open, false, &[('v', 32_000), ('.', 960)]), "Onset 24992ms+0 Onset Pause 7328ms+720");
        assert_eq!(hear(Open, false, &[('v', 20_800), ('.', 16), ('v', 960)]), "Onset 20816ms+16 Onset");
    }

    #[test]
    fn the_key_decides_in_push_to_talk() {
        assert_eq!(hear(PushToTalk, true, &[('v', 960), ('.', 960)]), "");
        assert_eq!(hear(PushToTalk, true, &[('_', 960), ('.', 960)]), "Onset Abandoned");
        for mode in [Open, PushToTalk] {
            let spans = [('V', 480), ('_', 3200), ('V', 480), ('.', 192)];
            assert_eq!(hear(mode, true, &spans), "Onset Pause Resumed Pause 4272ms+112");
        }
    }
}
