//! From a microphone's samples to utterances, with no clock, thread or device.

mod background;
mod bands;
mod canceller;
mod detector;
mod onset;
mod reference;
mod segmenter;

use protocol::Time;

use crate::resample::{Resampler, resample};
use crate::{Error, level};
use background::Background;
use canceller::Canceller;
use detector::{FRAME, VoiceDetector, Voicing};
use reference::Reference;
use segmenter::{Observation, Segmenter};

/// The rate of an utterance's samples.
pub const HEARING_RATE_HZ: u32 = 16_000;
/// Recordings and utterances are brought to this level, so that gain makes no difference to the words.
pub(crate) const HEARING_RMS: f32 = 0.05;
/// The sum of several loudspeakers may pass full scale.
const LOUDEST_SAMPLE: f32 = 4.0;
/// A voice stands above the background in at least so many bands. One alone may be a tone, or chance.
const VOICE_BANDS: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MicrophoneMode {
    /// A voice begins an utterance, and a pause ends it. The talk key works too.
    #[default]
    Open,
    /// Only what is said while the talk key is down is heard.
    PushToTalk,
}

/// Every `Onset` is followed by any pauses, and then by exactly one `Utterance` or `Abandoned`.
#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    Onset,
    /// The utterance so far. Unless `Resumed` follows, these are all its words.
    Pause(Vec<f32>),
    Resumed,
    Utterance {
        /// Mono at [`HEARING_RATE_HZ`], from a little before the first sound.
        samples: Vec<f32>,
        /// Since the last of the samples.
        ended_ago: Time,
        /// Since the last sound of the words.
        quiet: Time,
    },
    /// There was too little voice to be a word.
    Abandoned,
}

/// Finds the utterances in one microphone. It allocates, so it does not belong in an audio callback.
pub struct Endpointer {
    resampler: Resampler,
    /// Absent until something has been played.
    echo: Option<(Reference, Canceller)>,
    background: Background,
    detector: VoiceDetector,
    segmenter: Segmenter,
    is_deaf: bool,
    waiting: Vec<f32>,
    latest: Vec<f32>,
}

impl Endpointer {
    pub fn new(rate_hz: u32, mode: MicrophoneMode) -> Result<Self, Error> {
        Ok(Self {
            resampler: Resampler::new(ratio_from(rate_hz)?),
            echo: None,
            background: Background::new(),
            detector: VoiceDetector::new(),
            segmenter: Segmenter::new(mode),
            is_deaf: false,
            waiting: Vec::new(),
            latest: Vec::new(),
        })
    }

    /// No pause this long ends an utterance. It is 400 ms until it is set.
    pub fn allow_pauses_of(&mut self, pause: Time) {
        self.segmenter.allowed_pause = (pause.millis() as usize).div_ceil(16);
    }

    /// Takes the sum of what the loudspeakers have been sent since the last call, so that its echo is not heard.
    /// Call it before each [`Self::push`], with about the same stretch of time.
    pub fn push_played(&mut self, samples: &[f32], rate_hz: u32) -> Result<(), Error> {
        self.echo.take_if(|(reference, _)| reference.rate_hz != rate_hz);
        let ratio = ratio_from(rate_hz)?;
        let (reference, _) = self.echo.get_or_insert_with(|| (Reference::new(rate_hz, ratio), Canceller::new()));
        reference.push(samples.iter().map(playable));
        Ok(())
    }

    /// Takes any number of the microphone's samples.
    pub fn push(&mut self, samples: &[f32]) -> Vec<Heard> {
        self.resampler.push(samples.iter().map(|sample| playable(sample).clamp(-1.0, 1.0)), &mut self.waiting);
        let played = match &mut self.echo {
            Some((reference, _)) => reference.take(self.waiting.len()),
            None => vec![0.0; self.waiting.len() / FRAME * FRAME],
        };
        let (mut sound, mut heard) = (self.waiting.drain(..played.len()).collect::<Vec<f32>>(), Vec::new());
        for (frame, played) in sound.chunks_mut(FRAME).zip(played.chunks(FRAME)) {
            let seen = self.clean_and_observe(frame, played);
            match self.is_deaf {
                true => self.segmenter.push(&[0.0; FRAME], Observation::default(), &mut heard),
                false => self.segmenter.push(frame, seen, &mut heard),
            }
        }
        self.latest = sound;
        heard
    }

    fn clean_and_observe(&mut self, frame: &mut [f32], played: &[f32]) -> Observation {
        let cancelled = self.echo.as_mut().map(|(_, canceller)| canceller.cancel(frame, played));
        let delay = self.echo.as_ref().map_or(0, |(_, canceller)| canceller.delay());
        let is_echo = cancelled.as_ref().is_some_and(|cancelled| cancelled.is_echo);
        let is_speaking = self.segmenter.is_in_utterance();
        let foreground = self.background.push(frame, played, delay, is_speaking && !is_echo);
        cancelled.inspect(|cancelled| frame.copy_from_slice(&cancelled.sound));

        let voicing = self.detector.judge(frame);
        // Whoever holds the key down is speaking, however loud the room is.
        let is_own = self.segmenter.key_down || (foreground.bands >= VOICE_BANDS && (is_speaking || !is_echo));
        let is_voice = voicing.is_voice && is_own;
        let power = if self.segmenter.key_down && is_voice { level::power(frame) } else { foreground.power };
        Observation { is_voice, is_pitched: voicing.is_pitched && is_own, power, background_power: foreground.hidden }
    }

    /// What the last push heard, without the echo, at [`HEARING_RATE_HZ`].
    pub fn latest_sound(&self) -> &[f32] {
        &self.latest
    }

    /// While it is deaf it takes all for silence, but goes on learning the room.
    pub fn set_deaf(&mut self, is_deaf: bool) {
        self.is_deaf = is_deaf;
    }

    /// Takes effect with the next samples.
    pub fn set_talk_key(&mut self, down: bool) {
        self.segmenter.key_down = down;
    }

    /// Whether the present pause is longer than those that are allowed. The utterance would end by itself a little
    /// later, so call [`Self::finish`] if its words are known to be complete.
    pub fn may_finish(&self) -> bool {
        self.segmenter.may_finish()
    }

    /// Whether the latest utterance peaks some 37 dB or more above the background.
    pub fn is_clear(&self) -> bool {
        self.segmenter.is_clear
    }

    /// Ends any utterance now.
    pub fn finish(&mut self) -> Option<Heard> {
        self.segmenter.finish()
    }
}

/// The utterances in a whole mono recording of any rate and level, as an open microphone would hear them.
pub fn utterances_in(samples: &[f32], rate_hz: u32) -> Result<Vec<Vec<f32>>, Error> {
    let samples: Vec<f32> = samples.iter().copied().map(level::finite_or_zero).collect();
    let mut samples = resample(&samples, ratio_from(rate_hz)?);
    condition(&mut samples);
    let mut endpointer = Endpointer::new(HEARING_RATE_HZ, MicrophoneMode::Open)?;
    // A file may begin in the middle of a word, which must not be learnt as the room's noise.
    let mut heard = endpointer.push(&[0.0; FRAME]);
    heard.extend(endpointer.push(&samples));
    heard.extend(endpointer.push(&[0.0; 4 * FRAME]));
    heard.extend(endpointer.finish());
    let utterance = |heard| if let Heard::Utterance { samples, .. } = heard { Some(samples) } else { None };
    Ok(heard.into_iter().filter_map(utterance).collect())
}

/// Removes any constant offset, and evens out the level.
pub(crate) fn condition(samples: &mut [f32]) {
    samples.iter_mut().for_each(|sample| *sample = level::finite_or_zero(*sample));
    let offset = samples.iter().copied().map(f64::from).sum::<f64>() / samples.len().max(1) as f64;
    samples.iter_mut().for_each(|sample| *sample -= offset as f32);
    level::normalise(samples, HEARING_RATE_HZ, HEARING_RMS);
}

/// For each frame of some sound, what it is like.
pub(crate) struct Voicings(Vec<Voicing>);

impl Voicings {
    pub fn of(samples: &[f32]) -> Self {
        let mut detector = VoiceDetector::new();
        Self(samples.chunks_exact(FRAME).map(|frame| detector.judge(frame)).collect())
    }

    pub fn voiced(&self) -> Time {
        length_of(self.0.iter().filter(|frame| frame.is_voice).count())
    }

    /// How much voice has a pitch, from this sample on.
    pub fn pitched_from(&self, sample: usize) -> Time {
        length_of(self.0.iter().skip(sample / FRAME).filter(|frame| frame.is_voice && frame.is_pitched).count())
    }

    /// When the last voice with a pitch ends, or else the sound.
    pub fn last_vowel_ends(&self) -> Time {
        let last = self.0.iter().rposition(|frame| frame.is_voice && frame.is_pitched);
        length_of(last.map_or(self.0.len(), |last| last + 1))
    }
}

fn length_of(frames: usize) -> Time {
    Time::from_millis((frames * FRAME * 1000) as u64 / u64::from(HEARING_RATE_HZ))
}

fn playable(sample: &f32) -> f32 {
    level::finite_or_zero(*sample).clamp(-LOUDEST_SAMPLE, LOUDEST_SAMPLE)
}

fn ratio_from(rate_hz: u32) -> Result<f64, Error> {
    match rate_hz {
        4000..=768_000 => Ok(f64::from(HEARING_RATE_HZ) / f64::from(rate_hz)),
        _ => Err(Error::SampleRate(rate_hz)),
    }
}
