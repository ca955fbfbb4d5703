//! MCAP records written by hand, with no checksum or compression, so that they can hold anything.

pub const MAGIC: &[u8] = b"\x89MCAP0\r\n";

pub fn record(opcode: u8, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&[opcode], &(body.len() as u64).to_le_bytes()[..], &body].concat()
}

pub fn text(text: &[u8]) -> Vec<u8> {
    [&(text.len() as u32).to_le_bytes(), text].concat()
}

pub fn channel(id: u16, topic: &str) -> Vec<u8> {
    record(4, &[&id.to_le_bytes(), &[0; 2], &text(topic.as_bytes()), &text(b"json"), &text(b"")])
}

pub fn message(channel: u16, seconds: u64, json: &[u8]) -> Vec<u8> {
    record(5, &[&channel.to_le_bytes(), &[0; 4], &(seconds * 1_000_000_000).to_le_bytes(), &[0; 8], json])
}

/// From lines of a topic, a space and a message. They are a second apart, and the file has no end.
pub fn of_lines(lines: &str) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    for (number, (topic, json)) in (0..u16::MAX).zip(lines.lines().filter_map(|line| line.split_once(' '))) {
        bytes.extend(channel(number, topic));
        bytes.extend(message(number, number.into(), json.as_bytes()));
    }
    bytes
}
