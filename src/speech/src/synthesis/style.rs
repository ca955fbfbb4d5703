//! How a voice, an effort and a feeling together change what the model reads out.

use protocol::{Effort, Prosody};

use super::Voice;

/// Effort and feeling together move the pitch no further than this. Beyond it, words are lost.
const MOST_RISE_SEMITONES: f32 = 8.0;
const MOST_FALL_SEMITONES: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// From the pitch of the reading, which has moved with its formants.
    pub pitch_semitones: f32,
    /// The width of the tune, as a multiple of the model's own.
    pub melody: f32,
    /// How far the pitch starts high and falls at the end, as in an order.
    pub fall_semitones: f32,
    /// This and the next two run from 0 to 1.
    pub tremor: f32,
    pub roughness: f32,
    pub breathiness: f32,
    pub vowel_stretch: f32,
    pub consonant_stretch: f32,
    /// The share by which the first formant rises, as the jaw opens.
    pub jaw: f32,
    /// The gain around 2.5 kHz, from vocal folds that close more sharply.
    pub press_db: f32,
    pub brightness_db: f32,
}

impl Style {
    pub fn new(voice: Voice, effort: Effort, prosody: Prosody) -> Self {
        let within = |value: f32, most: f32| if value.is_finite() { value.clamp(-most, most) } else { 0.0 };
        let command = within(prosody.command, 1.0).max(0.0);
        // Whoever gives an order firms their voice, whatever they feel.
        let firmed = |value: f32| value - command * value.min(0.0);
        let (tension, liveliness) = (firmed(within(prosody.tension, 1.0)), firmed(within(prosody.liveliness, 1.0)));
        let tremor = within(prosody.tremor, 1.0).max(0.0) * (1.0 - 0.5 * command);
        let strain: f32 = [0.0, 0.3, 0.62, 1.0][effort as usize];
        // A raised voice leaves less room for what feeling does.
        let ease = 1.0 - 0.6 * strain;
        let rise = 7.0 * strain + ease * (within(prosody.pitch_semitones, 6.0) + 0.5 * command);
        let stretch = 1.0 / (1.0 + ease * (within(prosody.haste, 0.25) + 0.06 * command));
        Self {
            pitch_semitones: voice.pitch_semitones - voice.formant_semitones
                + rise.clamp(-MOST_FALL_SEMITONES, MOST_RISE_SEMITONES),
            melody: voice.melody * (1.0 + 0.6 * liveliness) * (1.0 - 0.3 * strain),
            fall_semitones: 3.0 * command,
            tremor,
            roughness: (voice.roughness + 0.25 * strain * strain + 0.2 * tension.max(0.0)).min(1.0),
            breathiness: ((voice.breathiness - 0.45 * tension) * (1.0 - strain)).clamp(0.0, 1.0),
            vowel_stretch: stretch * (1.0 + 0.4 * strain),
            consonant_stretch: stretch,
            jaw: 0.17 * strain + 0.03 * command,
            press_db: 9.0 * strain + ease * (4.0 * tension + 2.5 * command),
            brightness_db: voice.brightness_db,
        }
    }
}

pub fn ratio_of(semitones: f32) -> f32 {
    (semitones / 12.0).exp2()
}
