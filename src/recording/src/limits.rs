//! What a file may ask of the reader. A fault is the cause alone.

use mcap::records::op;
use protocol::Time;
use stage::{Appearance, Stage};
use textfile::{check_size, in_units};

use crate::topic::Topic;

/// All of it is held in memory.
const MOST_UNPACKED_BYTES: u64 = 4 << 30;
/// A small file may unpack to this much, and any to so many times its size more.
const LEAST_UNPACKED_BYTES: u64 = 80 << 20;
const MOST_TIMES_ITS_SIZE: u64 = 250;
/// What keeping a record costs, however short it is.
const BYTES_FOR_A_RECORD: u64 = 64;
const MOST_MESSAGE_BYTES: u64 = 8 << 20;
const MOST_STAGE_BYTES: u64 = 64 << 20;
/// Replaying, mixing and filming all step through the whole of it.
const LONGEST_HOURS: u64 = 48;

/// What is left for one file to unpack to.
pub struct Allowance {
    file_bytes: u64,
    spent_bytes: u64,
}

impl Allowance {
    pub fn of_file(file_bytes: u64) -> Self {
        Self { file_bytes, spent_bytes: 0 }
    }

    /// Only a chunk is unpacked, so any other record fits in the file.
    pub fn longest_record(&self) -> usize {
        self.file_bytes.clamp(LEAST_UNPACKED_BYTES, 1 << 30) as usize
    }

    pub fn spend(&mut self, record: &[u8]) -> Result<(), String> {
        let in_proportion = self.file_bytes.saturating_mul(MOST_TIMES_ITS_SIZE).saturating_add(LEAST_UNPACKED_BYTES);
        let most_bytes = in_proportion.min(MOST_UNPACKED_BYTES);
        self.spent_bytes += record.len() as u64 + BYTES_FOR_A_RECORD;
        if self.spent_bytes > most_bytes {
            let (found, most) = (in_units(self.file_bytes), in_units(most_bytes));
            return Err(format!("its {found} unpack to more than the limit of {most}"));
        }
        Ok(())
    }
}

pub fn check_message(topic: Topic, json: &[u8]) -> Result<(), String> {
    let most_bytes = if topic == Topic::Stage { MOST_STAGE_BYTES } else { MOST_MESSAGE_BYTES };
    check_size(json.len() as u64, most_bytes).map_err(|cause| format!("a message on {} {cause}", topic.name()))
}

pub fn check_time(t: Time) -> Result<(), String> {
    match t.seconds() / 3600.0 {
        hours if hours > LONGEST_HOURS as f64 => {
            Err(format!("it has a time of {} hours, and the limit is {LONGEST_HOURS}", hours.ceil()))
        }
        _ => Ok(()),
    }
}

/// The MCAP library trusts the lengths inside these records: it sets memory aside for a text, and slices before the CRC.
pub fn check_lengths(opcode: u8, record: &[u8]) -> Result<(), String> {
    /// A length of four bytes, so many bytes, and what follows them.
    fn split_text(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        let (length, rest) = bytes.split_first_chunk()?;
        rest.split_at_checked(u32::from_le_bytes(*length) as usize)
    }
    let after_two_texts = |start: usize| Some(split_text(split_text(record.get(start..)?)?.1)?.1);
    let fits = || match opcode {
        op::ATTACHMENT => after_two_texts(16)?.get(12..).map(drop),
        op::CHANNEL => {
            let (mut metadata, _) = split_text(after_two_texts(4)?)?;
            while !metadata.is_empty() {
                metadata = split_text(split_text(metadata)?.1)?.1;
            }
            Some(())
        }
        _ => Some(()),
    };
    fits().ok_or_else(|| "a record is shorter than what it says that it holds".into())
}

/// The set is built again from its settings, as a scenario's is.
pub fn check_stage(stage: &Stage) -> Result<(), String> {
    for (id, piece) in &stage.pieces {
        piece.check().map_err(|cause| format!("in model `{id}`, {cause}"))?;
    }
    for (id, appearance) in &stage.appearances {
        if let Appearance::Person(look) = appearance {
            look.check().map_err(|cause| format!("in the look of `{id}`, {cause}"))?;
        }
    }
    Ok(())
}
