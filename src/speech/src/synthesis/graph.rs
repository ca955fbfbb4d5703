//! Seeds the noise in a Piper model's ONNX graph, which is done in its protobuf since rten has no way to do it.
//!
//! Piper draws noise for its rhythm and timbre. With the noise at zero it is repeatable but flat; with a seed it is
//! repeatable as it was trained to sound.

const MODEL_GRAPH: u64 = 7;
const GRAPH_NODE: u64 = 1;
const NODE_OP_TYPE: u64 = 4;
const NODE_ATTRIBUTE: u64 = 5;
/// An `AttributeProto` with name (1) "seed", f (2) 1.0 and type (20) FLOAT.
const SEED_ATTRIBUTE: &[u8] = b"\x0a\x04seed\x15\x00\x00\x80\x3f\xa0\x01\x01";
const LENGTH_DELIMITED: u64 = 2;

/// Gives nothing if the bytes are not a protobuf message.
pub fn seeded(model: &[u8]) -> Option<Vec<u8>> {
    rewrite(model, MODEL_GRAPH, |graph| rewrite(graph, GRAPH_NODE, seeded_node))
}

fn seeded_node(node: &[u8]) -> Option<Vec<u8>> {
    let mut random = false;
    let mut node = rewrite(node, NODE_OP_TYPE, |op_type| {
        random = op_type.starts_with(b"Random");
        Some(op_type.to_vec())
    })?;
    if random {
        put_field(&mut node, NODE_ATTRIBUTE, SEED_ATTRIBUTE);
    }
    Some(node)
}

/// Copies a message, passing the content of each length-delimited field of this number through `change`.
fn rewrite(mut message: &[u8], number: u64, mut change: impl FnMut(&[u8]) -> Option<Vec<u8>>) -> Option<Vec<u8>> {
    let mut output = Vec::with_capacity(message.len());
    while !message.is_empty() {
        let field = message;
        let key = take_varint(&mut message)?;
        let length = match key & 7 {
            0 => take_varint(&mut message).map(|_| 0)?,
            1 => 8,
            LENGTH_DELIMITED => usize::try_from(take_varint(&mut message)?).ok()?,
            5 => 4,
            _ => return None,
        };
        let content = message.split_off(..length)?;
        if key == number << 3 | LENGTH_DELIMITED {
            put_field(&mut output, number, &change(content)?);
        } else {
            output.extend_from_slice(&field[..field.len() - message.len()]);
        }
    }
    Some(output)
}

fn take_varint(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
    Some(bytes.split_off(..length)?.iter().rev().fold(0, |value, byte| value << 7 | u64::from(byte & 0x7f)))
}

fn put_field(output: &mut Vec<u8>, number: u64, content: &[u8]) {
    for mut value in [number << 3 | LENGTH_DELIMITED, content.len() as u64] {
        while value >= 0x80 {
            output.push(value as u8 | 0x80);
            value >>= 7;
        }
        output.push(value as u8);
    }
    output.extend_from_slice(content);
}
