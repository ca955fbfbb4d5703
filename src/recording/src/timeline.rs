use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use protocol::{BehaviourBlock, Snapshot, Time};

use crate::frame::Frame;
use crate::interpolate;
use crate::topic::Topic;

struct StoredFrame {
    t: Time,
    is_keyframe: bool,
    json: Box<[u8]>,
}

/// The frames on either side of the moment last asked for, so that playing forward parses each frame once.
struct Cursor {
    index: usize,
    before: Snapshot,
    after: Snapshot,
}

/// A run's frames. They stay as JSON until they are needed, which keeps opening quick.
#[derive(Default)]
pub struct Timeline {
    frames: Vec<StoredFrame>,
    blocks: BTreeMap<u32, BehaviourBlock>,
    cursor: Mutex<Option<Cursor>>,
}

impl Timeline {
    pub fn push(&mut self, t: Time, is_keyframe: bool, json: &[u8]) {
        self.frames.push(StoredFrame { t, is_keyframe, json: json.into() });
    }

    pub fn add_block(&mut self, block: BehaviourBlock) {
        self.blocks.insert(block.number, block);
    }

    pub fn blocks(&self) -> impl Iterator<Item = &BehaviourBlock> {
        self.blocks.values()
    }

    pub fn stored(&self) -> impl Iterator<Item = (Time, Topic, &[u8])> {
        let topic = |frame: &StoredFrame| if frame.is_keyframe { Topic::Keyframes } else { Topic::Motion };
        self.frames.iter().map(move |frame| (frame.t, topic(frame), &*frame.json))
    }

    pub fn end(&self) -> Time {
        self.frames.last().map_or(Time::ZERO, |frame| frame.t)
    }

    pub fn snapshot_at(&self, t: Time) -> Snapshot {
        if self.frames.is_empty() {
            return Snapshot { t, ..Snapshot::default() };
        }
        let index = self.frames.partition_point(|frame| frame.t <= t).saturating_sub(1);
        let keyframe = self.frames[..=index].iter().rposition(|frame| frame.is_keyframe).unwrap_or(0);

        let mut saved = self.cursor.lock().unwrap_or_else(PoisonError::into_inner);
        let usable = saved.take().filter(|cursor| (keyframe..=index).contains(&cursor.index));
        let mut cursor = usable.unwrap_or_else(|| self.cursor_at(keyframe, self.apply(keyframe, &Snapshot::default())));
        while cursor.index < index {
            cursor = self.cursor_at(cursor.index + 1, cursor.after);
        }
        let snapshot = interpolate::between(&cursor.before, &cursor.after, t);
        *saved = Some(cursor);
        snapshot
    }

    fn cursor_at(&self, index: usize, before: Snapshot) -> Cursor {
        Cursor { index, after: self.apply(index + 1, &before), before }
    }

    /// Past the last frame, or at one that cannot be read, the picture holds still.
    fn apply(&self, index: usize, previous: &Snapshot) -> Snapshot {
        let read = self.frames.get(index).and_then(|stored| {
            let frame: Frame = serde_json::from_slice(&stored.json).ok()?;
            Some(
                frame
                    .into_snapshot(if stored.is_keyframe { Vec::new() } else { previous.bodies.clone() }, &self.blocks),
            )
        });
        read.unwrap_or_else(|| previous.clone())
    }
}
