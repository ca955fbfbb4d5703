//! One pass over a file from its start. It uses no index, since a file that was cut has none.

use std::collections::BTreeMap;
use std::io::{self, BufRead};

use mcap::McapError;
use mcap::records::{Record, op};
use mcap::sans_io::{LinearReadEvent, LinearReader, LinearReaderOptions};
use protocol::{ClauseId, Event, Explanation, Input, Time};
use serde_json::{Value, from_slice};
use stage::Stage;

use crate::limits::{Allowance, check_lengths, check_message, check_stage, check_time};
use crate::minds::Minds;
use crate::sound::{StoredClause, StoredUtterance};
use crate::timeline::Timeline;
use crate::topic::{NANOS_PER_MILLI, SCENARIO_PREFIX, Topic, VENUE_PREFIX};
use crate::{Damage, Exposure, StoredFile};

/// Memory is set aside as bytes arrive, and not on the word of a length that may be damaged.
const MOST_BYTES_AT_ONCE: usize = 1 << 20;

#[derive(Default)]
pub struct Contents {
    /// Left untyped until its version is known.
    pub header: Option<Value>,
    pub scenario_files: Vec<StoredFile>,
    pub venue_file: StoredFile,
    pub stage: Option<Stage>,
    pub inputs: Vec<Input>,
    pub events: Vec<Event>,
    pub timeline: Timeline,
    /// Each with the time at which it was logged.
    pub clauses: BTreeMap<ClauseId, (Time, StoredClause)>,
    pub utterances: Vec<StoredUtterance>,
    pub exposure: Option<Exposure>,
    pub explanations: BTreeMap<u64, Explanation>,
    pub minds: Minds,
    pub damage: Option<Damage>,
    /// The limit at which reading stopped, if it did. It counts as damage too.
    pub excess: Option<String>,
    topics: BTreeMap<u16, Topic>,
    unknown_messages: usize,
}

/// Why reading ended before the file did.
enum Stop {
    Damage(Damage),
    Excess(String),
}

impl From<McapError> for Stop {
    fn from(error: McapError) -> Self {
        Self::Damage(match error {
            McapError::UnexpectedEof | McapError::UnexpectedEoc => Damage::Cut,
            other => Damage::Corrupt(other.to_string()),
        })
    }
}

/// A file that is not MCAP gives nothing.
pub fn scan(mut file: impl BufRead, file_bytes: u64) -> io::Result<Contents> {
    let mut allowance = Allowance::of_file(file_bytes);
    let options = LinearReaderOptions::default().with_prevalidate_chunk_crcs(true);
    let mut reader = LinearReader::new_with_options(options.with_record_length_limit(allowance.longest_record()));
    let mut contents = Contents::default();
    if !file.fill_buf()?.iter().zip(mcap::MAGIC).all(|(found, expected)| found == expected) {
        return Ok(contents);
    }
    while let Some(event) = reader.next_event() {
        let outcome = match event {
            Ok(LinearReadEvent::ReadRequest(bytes)) => {
                let read = file.read(reader.insert(bytes.min(MOST_BYTES_AT_ONCE)))?;
                reader.notify_read(read);
                Ok(())
            }
            Ok(LinearReadEvent::Record { opcode, data }) => {
                allowance.spend(data).map_err(Stop::Excess).and_then(|()| contents.take(opcode, data))
            }
            Err(error) => Err(error.into()),
        };
        (contents.damage, contents.excess) = match outcome {
            Ok(()) => continue,
            Err(Stop::Damage(damage)) => (Some(damage), None),
            Err(Stop::Excess(cause)) => (Some(Damage::Corrupt(cause.clone())), Some(cause)),
        };
        return Ok(contents);
    }
    contents.damage = (contents.unknown_messages > 0).then_some(Damage::Unknown(contents.unknown_messages));
    Ok(contents)
}

impl Contents {
    fn take(&mut self, opcode: u8, record: &[u8]) -> Result<(), Stop> {
        if !matches!(opcode, op::CHANNEL | op::MESSAGE | op::ATTACHMENT) {
            return Ok(());
        }
        check_lengths(opcode, record).map_err(|cause| Stop::Damage(Damage::Corrupt(cause)))?;
        match mcap::parse_record(opcode, record)? {
            Record::Channel(channel) => self.topics.extend(Topic::named(&channel.topic).map(|it| (channel.id, it))),
            Record::Message { header, data } => {
                let t = Time::from_millis(header.log_time / NANOS_PER_MILLI);
                let Some(&topic) = self.topics.get(&header.channel_id) else { return Ok(()) };
                check_time(t).and_then(|()| check_message(topic, &data)).map_err(Stop::Excess)?;
                match self.take_message(topic, t, &data) {
                    Ok(within_limits) => within_limits.map_err(Stop::Excess)?,
                    Err(_) => self.unknown_messages += 1,
                }
            }
            Record::Attachment { header, data, .. } => {
                if let Some(name) = header.name.strip_prefix(SCENARIO_PREFIX) {
                    self.scenario_files.push(StoredFile::new(name, data));
                } else if let Some(name) = header.name.strip_prefix(VENUE_PREFIX) {
                    self.venue_file = StoredFile::new(name, data);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The inner fault is a limit that it passes, and then it is not kept.
    fn take_message(&mut self, topic: Topic, t: Time, json: &[u8]) -> serde_json::Result<Result<(), String>> {
        match topic {
            Topic::Header => self.header = Some(from_slice(json)?),
            Topic::Stage => {
                let stage: Stage = from_slice(json)?;
                return Ok(check_stage(&stage).map(|()| self.stage = Some(stage)));
            }
            Topic::Inputs => {
                let input: Input = from_slice(json)?;
                return Ok(check_time(input.t).map(|()| self.inputs.push(input)));
            }
            Topic::Events => {
                let event: Event = from_slice(json)?;
                return Ok(check_time(event.t).map(|()| self.events.push(event)));
            }
            Topic::Keyframes | Topic::Motion => self.timeline.push(t, topic == Topic::Keyframes, json),
            Topic::Blocks => self.timeline.add_block(from_slice(json)?),
            Topic::Exposure => self.exposure = Some(from_slice(json)?),
            Topic::Clauses => {
                let stored: StoredClause = from_slice(json)?;
                return Ok(stored.sound.check().map(|()| drop(self.clauses.insert(stored.clause, (t, stored)))));
            }
            Topic::Explanations => {
                let explanation: Explanation = from_slice(json)?;
                self.explanations.insert(explanation.event, explanation);
            }
            Topic::Minds => self.minds.push(t, json),
            Topic::Utterances => {
                let stored: StoredUtterance = from_slice(json)?;
                return Ok(check_time(stored.started).and(stored.sound.check()).map(|()| self.utterances.push(stored)));
            }
        }
        Ok(Ok(()))
    }
}
