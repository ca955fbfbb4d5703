use std::sync::Arc;

use protocol::{Event, Phase, Pose, Time, View};
use recording::Recording;

use super::{Notices, Room};
use crate::monitor::{clause_of, snapshot_of, step_at};

/// A place in a recording, which moves on while it is playing.
pub struct Playback {
    pub recording: Arc<Recording>,
    pub t: Time,
    pub phase: Phase,
    /// How many times faster than life it plays. It is kept from a quarter to four.
    pub speed: f32,
    /// Where the reviewer has turned, in place of where the view faces.
    pub head_deg: Option<(f32, f32)>,
    /// The reviewer's own, in place of the trainee's.
    pub tracked_head: Option<Pose>,
    view: View,
    next_event: usize,
}

impl Playback {
    pub fn new(recording: Arc<Recording>, phase: Phase) -> Self {
        let (t, head_deg, tracked_head, view, next_event) = Default::default();
        Self { recording, t, phase, speed: 1.0, head_deg, tracked_head, view, next_event }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn set_view(&mut self, view: View) {
        (self.view, self.head_deg) = (view, None);
    }

    /// At the end, it plays again from the beginning.
    pub fn start(&mut self) {
        if self.phase == Phase::Ended {
            self.seek(Time::ZERO);
        }
        self.phase = Phase::Running;
    }

    pub fn pause(&mut self) {
        if self.phase == Phase::Running {
            self.phase = Phase::Paused;
        }
    }

    pub fn seek(&mut self, t: Time) {
        (self.t, self.head_deg) = (t.min(self.recording.duration()), None);
        self.next_event = self.recording.events().partition_point(|event| event.t < self.t);
        if self.phase != Phase::Running {
            self.phase = Phase::Paused;
        }
    }

    pub fn turn(&mut self, by_deg: f32) {
        let recorded = || snapshot_of(&self.recording, self.t, &self.view).viewpoint.yaw_deg;
        let (yaw_deg, pitch_deg) = self.head_deg.unwrap_or_else(|| (recorded(), 0.0));
        self.head_deg = Some((yaw_deg + by_deg, pitch_deg));
    }

    /// Call it once a tick. Gives the events that were passed.
    pub fn step(&mut self) -> &[Event] {
        if self.phase != Phase::Running {
            return &[];
        }
        self.t = (self.t + step_at(self.speed).0).min(self.recording.duration());
        if self.t == self.recording.duration() {
            self.phase = Phase::Ended;
        }
        let events = self.recording.events();
        let from = std::mem::replace(&mut self.next_event, events.partition_point(|event| event.t <= self.t));
        &events[from..self.next_event]
    }

    pub fn play_in(&self, room: &mut Room, notices: &mut Notices) {
        let mut snapshot = snapshot_of(&self.recording, self.t, &self.view);
        snapshot.phase = if self.phase == Phase::Running { Phase::Running } else { Phase::Paused };
        if let Some(head_deg) = self.head_deg {
            (snapshot.viewpoint.yaw_deg, snapshot.viewpoint.pitch_deg) = head_deg;
        }
        snapshot.tracked_head = self.tracked_head;
        room.set_pace(step_at(self.speed).1);
        for voice in &snapshot.voices {
            match room.wants_clause(voice.clause).then(|| clause_of(&self.recording, voice.clause)) {
                Some(Ok(Some(clause))) => room.add_clause(&clause),
                Some(Err(cause)) => notices.add_incident(cause.to_string()),
                _ => {}
            }
        }
        room.play(snapshot);
    }
}
