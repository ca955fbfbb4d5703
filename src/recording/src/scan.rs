//! One pass over a file from its start. It uses no index, since a file that was cut has none.

use std::collections::BTreeMap;
use std::io::{self, BufRead};

use mcap::McapError;
use mcap::records::{Record, op};
use mcap::sans_io::{LinearReadEvent, LinearReader, LinearReaderOptions};
use protocol::{ClauseId, Event, Explanation, Input, Time};
use serde_json::{Value, from_slice};
use stage::Stage;

use crate::minds::Minds;
use crate::sound::{StoredClause, StoredUtterance};
use crate::timeline::Timeline;
use crate::topic::{NANOS_PER_MILLI, SCENARIO_PREFIX, Topic, VENUE_PREFIX};
use crate::{Damage, Exposure, StoredFile};

/// Keeps a damaged length from asking for all of memory.
const MAX_RECORD_BYTES: usize = 256 << 20;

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
    topics: BTreeMap<u16, Topic>,
    unknown_messages: usize,
}

/// A file that is not MCAP gives nothing.
pub fn scan(mut file: impl BufRead) -> io::Result<Contents> {
    let options =
        LinearReaderOptions::default().with_prevalidate_chunk_crcs(true).with_record_length_limit(MAX_RECORD_BYTES);
    let mut reader = LinearReader::new_with_options(options);
    let mut contents = Contents::default();
    if !file.fill_buf()?.iter().zip(mcap::MAGIC).all(|(found, expected)| found == expected) {
        return Ok(contents);
    }
    while let Some(event) = reader.next_event() {
        let outcome = match event {
            Ok(LinearReadEvent::ReadRequest(bytes)) => {
                let read = file.read(reader.insert(bytes))?;
                reader.notify_read(read);
                Ok(())
            }
            Ok(LinearReadEvent::Record { opcode: opcode @ (op::CHANNEL | op::MESSAGE | op::ATTACHMENT), data }) => {
                mcap::parse_record(opcode, data).map(|record| contents.take(record))
            }
            Ok(LinearReadEvent::Record { .. }) => Ok(()),
            Err(error) => Err(error),
        };
        if let Err(error) = outcome {
            contents.damage = Some(match error {
                McapError::UnexpectedEof | McapError::UnexpectedEoc => Damage::Cut,
                other => Damage::Corrupt(other.to_string()),
            });
            return Ok(contents);
        }
    }
    contents.damage = (contents.unknown_messages > 0).then_some(Damage::Unknown(contents.unknown_messages));
    Ok(contents)
}

impl Contents {
    fn take(&mut self, record: Record) {
        match record {
            Record::Channel(channel) => self.topics.extend(Topic::named(&channel.topic).map(|it| (channel.id, it))),
            Record::Message { header, data } => {
                let t = Time::from_millis(header.log_time / NANOS_PER_MILLI);
                if let Some(&topic) = self.topics.get(&header.channel_id)
                    && self.take_message(topic, t, &data).is_err()
                {
                    self.unknown_messages += 1;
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
    }

    fn take_message(&mut self, topic: Topic, t: Time, json: &[u8]) -> serde_json::Result<()> {
        match topic {
            Topic::Header => self.header = Some(from_slice(json)?),
            Topic::Stage => self.stage = Some(from_slice(json)?),
            Topic::Inputs => self.inputs.push(from_slice(json)?),
            Topic::Events => self.events.push(from_slice(json)?),
            Topic::Keyframes | Topic::Motion => self.timeline.push(t, topic == Topic::Keyframes, json),
            Topic::Blocks => self.timeline.add_block(from_slice(json)?),
            Topic::Exposure => self.exposure = Some(from_slice(json)?),
            Topic::Clauses => {
                let stored: StoredClause = from_slice(json)?;
                self.clauses.insert(stored.clause, (t, stored));
            }
            Topic::Explanations => {
                let explanation: Explanation = from_slice(json)?;
                self.explanations.insert(explanation.event, explanation);
            }
            Topic::Minds => self.minds.push(t, json),
            Topic::Utterances => self.utterances.push(from_slice(json)?),
        }
        Ok(())
    }
}
