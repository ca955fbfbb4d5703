use std::fs::File;
use std::io::{BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The format's sizes are 32 bits, and its header needs some of that.
const MAX_SAMPLES: u64 = (u32::MAX as u64 - 1024) / 2;

#[derive(Debug, thiserror::Error)]
#[error("{}: cannot be written: {cause}", path.display())]
pub struct WavError {
    pub path: PathBuf,
    pub cause: String,
}

/// Writes 16-bit sound as it comes. The header is brought up to date each second, so an interrupted file still plays.
pub struct WavWriter {
    path: PathBuf,
    writer: hound::WavWriter<BufWriter<File>>,
    samples_per_second: u32,
}

impl WavWriter {
    pub fn create(path: &Path, channels: usize, sample_rate: u32) -> Result<Self, WavError> {
        if !(1..=venue::MAX_CHANNELS).contains(&channels) || !(1..=768_000).contains(&sample_rate) {
            return Err(fault(path, format!("{channels} channels at {sample_rate} Hz is not a usable format")));
        }
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: channels as u16, sample_rate, bits_per_sample: 16, sample_format };
        let mut writer = hound::WavWriter::create(path, spec).map_err(|error| fault(path, error))?;
        writer.flush().map_err(|error| fault(path, error))?;
        if channels > 2 {
            clear_speaker_labels(path).map_err(|error| fault(path, error))?;
        }
        Ok(Self { path: path.into(), writer, samples_per_second: sample_rate * channels as u32 })
    }

    /// Takes whole interleaved frames. What was written before an error stays a valid file.
    pub fn write(&mut self, samples: &[f32]) -> Result<(), WavError> {
        let before = self.writer.len();
        if u64::from(before) + samples.len() as u64 > MAX_SAMPLES {
            return Err(fault(&self.path, "a WAV file holds at most 4 GiB"));
        }
        let mut block = self.writer.get_i16_writer(samples.len() as u32);
        for sample in samples {
            let scaled = sample * f32::from(i16::MAX);
            // The cast saturates, and turns NaN into 0.
            block.write_sample((scaled + 0.5_f32.copysign(scaled)) as i16);
        }
        block.flush().map_err(|error| fault(&self.path, error))?;
        if before / self.samples_per_second != self.writer.len() / self.samples_per_second {
            self.writer.flush().map_err(|error| fault(&self.path, error))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), WavError> {
        self.writer.finalize().map_err(|error| fault(&self.path, error))
    }
}

/// hound labels the channels as a cinema's, which would have a player take the fourth for a subwoofer.
fn clear_speaker_labels(path: &Path) -> std::io::Result<()> {
    const CHANNEL_MASK_AT: u64 = 40;
    let mut file = File::options().write(true).open(path)?;
    file.seek(SeekFrom::Start(CHANNEL_MASK_AT))?;
    file.write_all(&[0; 4])
}

fn fault(path: &Path, cause: impl ToString) -> WavError {
    WavError { path: path.into(), cause: cause.to_string() }
}
