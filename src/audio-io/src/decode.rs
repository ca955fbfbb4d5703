use std::io::Cursor;
use std::path::Path;

use mixer::Audio;
use rodio::Source;
use rodio::decoder::DecoderError;

const MAX_BYTES: u64 = 512 << 20;
const MAX_SECONDS: u32 = 600;
/// Above this rate a file may be less long in proportion, so that it takes no more memory.
const HIGHEST_FULL_LENGTH_HZ: u32 = 96_000;
const MAX_CHANNELS: usize = 64;
const RATES: std::ops::RangeInclusive<u32> = 4000..=384_000;

/// The cause alone; the caller names the file.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("{0}")]
    Unreadable(String),
    #[error("is longer than the limit of {seconds} s at its {sample_rate} Hz")]
    TooLong { seconds: u32, sample_rate: u32 },
    #[error("has {0} channels, and the limit is {MAX_CHANNELS}")]
    Channels(usize),
    #[error("holds no sound")]
    Empty,
    #[error("is not a WAV, FLAC, Ogg Vorbis or MP3 file")]
    UnknownFormat,
    #[error("is damaged or uses an encoding that cannot be read: {0}")]
    Damaged(String),
    #[error("has a sample rate of {0} Hz; it must be from {low} to {high}", low = RATES.start(), high = RATES.end())]
    Rate(u32),
}

pub fn decode_file(path: &Path) -> Result<Audio, DecodeError> {
    decode(textfile::read_within(path, MAX_BYTES).map_err(DecodeError::Unreadable)?)
}

/// Decodes WAV, FLAC, Ogg Vorbis or MP3 to the mean of its channels. A file that was cut short gives what it has.
pub fn decode(bytes: impl Into<Vec<u8>>) -> Result<Audio, DecodeError> {
    let bytes = bytes.into();
    if bytes.is_empty() {
        return Err(DecodeError::Empty);
    }
    // The decoders panic on a rate of zero, which is a common way for a header to be broken.
    if let Some(rate) = wav_rate(&bytes).filter(|rate| !RATES.contains(rate)) {
        return Err(DecodeError::Rate(rate));
    }
    std::panic::catch_unwind(|| to_mono(bytes))
        .unwrap_or_else(|_| Err(DecodeError::Damaged("the decoder gave up".into())))
}

fn wav_rate(bytes: &[u8]) -> Option<u32> {
    let word_at = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let mut chunk = bytes.strip_prefix(b"RIFF")?.get(8..)?;
    while !chunk.starts_with(b"fmt ") {
        chunk = chunk.get(8..)?.get((word_at(chunk, 4)? as usize).checked_next_multiple_of(2)?..)?;
    }
    word_at(chunk, 12)
}

fn to_mono(bytes: Vec<u8>) -> Result<Audio, DecodeError> {
    let is_known = [b"RIFF", b"fLaC", b"OggS"].iter().any(|magic| bytes.starts_with(*magic));
    // Only FLAC's word for its length can be taken: a WAV that was streamed claims the most that it could hold.
    let knows_its_length = bytes.starts_with(b"fLaC");
    let builder = rodio::Decoder::builder().with_byte_len(bytes.len() as u64).with_data(Cursor::new(bytes));
    let mut decoder = builder.build().map_err(|error| match error {
        DecoderError::NoStreams => DecodeError::Empty,
        _ if !is_known => DecodeError::UnknownFormat,
        DecoderError::DecodeError(cause) | DecoderError::LimitError(cause) => DecodeError::Damaged(cause.into()),
        DecoderError::IoError(cause) => DecodeError::Damaged(cause),
        _ => DecodeError::Damaged("its contents are not PCM, FLAC or Vorbis".into()),
    })?;
    let (channels, sample_rate) = (usize::from(decoder.channels().get()), decoder.sample_rate().get());
    if !RATES.contains(&sample_rate) {
        return Err(DecodeError::Rate(sample_rate));
    }
    if channels > MAX_CHANNELS {
        return Err(DecodeError::Channels(channels));
    }
    let seconds = MAX_SECONDS.min(MAX_SECONDS * HIGHEST_FULL_LENGTH_HZ / sample_rate);
    if knows_its_length && decoder.total_duration().is_some_and(|length| length.as_secs() > u64::from(seconds)) {
        return Err(DecodeError::TooLong { seconds, sample_rate });
    }
    let mut samples = Vec::new();
    while let Some(first) = decoder.next() {
        let mean = (first + decoder.by_ref().take(channels - 1).sum::<f32>()) / channels as f32;
        samples.push(if mean.is_finite() { mean } else { 0.0 });
        if samples.len() > (seconds * sample_rate) as usize {
            return Err(DecodeError::TooLong { seconds, sample_rate });
        }
    }
    if samples.is_empty() { Err(DecodeError::Empty) } else { Ok(Audio { samples, sample_rate }) }
}
