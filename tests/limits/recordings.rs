use serde_json::{Value, json};

use super::mcap::{MAGIC, channel, message, of_lines, record, text};
use super::{MEMORY_MIB, PROCESSOR_SECONDS, assert_refused, capped};
use crate::support::{Sandbox, finish};

const RUN: &str = include_str!("../../fuzz/cases/messages/run.txt");
const CHANNEL: u16 = 1000;

/// A chunk that holds one message of so many spaces. Zstandard needs four bytes for each 128 KiB of them.
fn chunk_of_spaces(mib: usize) -> Vec<u8> {
    const BLOCK_BYTES: usize = 128 << 10;
    let mut start = message(CHANNEL, 0, b"");
    let size = start.len() + (mib << 20);
    start[1..9].copy_from_slice(&(size as u64 - 9).to_le_bytes());
    let block = |kind: u32, bytes: usize, is_last: bool| {
        (((bytes as u32) << 3) | (kind << 1) | u32::from(is_last)).to_le_bytes()[..3].to_vec()
    };
    let spaces = [block(1, BLOCK_BYTES, false), vec![b' ']].concat().repeat((mib << 20) / BLOCK_BYTES);
    let header = b"\x28\xb5\x2f\xfd\x00\x38".to_vec();
    let frame = [header, block(0, start.len(), false), start, spaces, block(0, 0, true)].concat();
    let [size, packed] = [size, frame.len()].map(|bytes| (bytes as u64).to_le_bytes());
    record(6, &[&[0; 16], &size, &[0; 4], &text(b"zstd"), &packed, &frame])
}

fn first_on(topic: &str) -> Value {
    serde_json::from_str(RUN.lines().find_map(|line| line.strip_prefix(topic)).unwrap()).unwrap()
}

#[test]
fn what_passes_a_limit_ends_the_reading_and_all_before_it_is_kept() {
    let sandbox = Sandbox::new();
    let on = |topic: &str, records: Vec<u8>| [channel(CHANNEL, topic), records].concat();
    let edited = |topic: &str, pointer: &str, value: Value| {
        let mut json = first_on(topic);
        *json.pointer_mut(pointer).unwrap() = value;
        on(topic, message(CHANNEL, 0, json.to_string().as_bytes()))
    };
    for (records, says) in [
        (on("/motion", chunk_of_spaces(7).repeat(1000)), "unpack to more than the limit of"),
        (on("/motion", chunk_of_spaces(20)), "a message on /motion is larger than the limit of 8 MiB: it has 20 MiB"),
        (on("/motion", chunk_of_spaces(2000)), "length exceeds limit"),
        (on("/motion", message(CHANNEL, 3_600_000, b"{}")), "a time of 1000 hours, and the limit is 48"),
        (edited("/events", "/t", json!(3.6e12)), "a time of 1000000000 hours, and the limit is 48"),
        (edited("/clauses", "/sound/sample_rate_hz", json!(1)), "speech at 1 Hz"),
        (edited("/utterances", "/sound/samples", json!(16_000_000_000_u64)), "1000000 s of speech in one piece"),
        (record(4, &[&[0; 4], &[0xff; 4]]), "a record is shorter than what it says that it holds"),
    ] {
        sandbox.write("run.mcap", [of_lines(RUN), records].concat());
        let exported = finish(&mut capped(&sandbox, "export run.mcap", MEMORY_MIB, PROCESSOR_SECONDS), "");
        exported.assert_fails(0, &["run.mcap: the recording is damaged", says]);
        assert_eq!(exported.stdout.lines().count(), 1);
    }
}

#[test]
fn a_recording_that_passes_a_limit_before_its_run_begins_is_refused() {
    let sandbox = Sandbox::new();
    let mut stage = first_on("/stage");
    stage["pieces"] = json!({"wood": {"set": {"planting": {"count": 4_000_000_000_u32}}}});
    let bomb = [MAGIC.to_vec(), channel(CHANNEL, "/minds"), chunk_of_spaces(7).repeat(1000)].concat();
    for (bytes, says) in [
        (bomb, "unpack to more than the limit of"),
        (of_lines(&format!("/header {}\n/stage {stage}", first_on("/header"))), "`count` must be from 1 to 20000"),
    ] {
        sandbox.write("run.mcap", bytes);
        assert_refused(&sandbox, "replay run.mcap", &["run.mcap cannot be played", says]);
    }
}
