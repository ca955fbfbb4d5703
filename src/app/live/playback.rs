use protocol::{ClauseId, Effort, Event, Phase, Pose, Snapshot, TICK, Time, VoiceState, direction_of_yaw};
use recording::{ClauseSound, ReadError, Recording, Sound};

use super::{Notices, Room};

/// The trainee's own voice is played from this many metres ahead.
const OWN_VOICE_DISTANCE_M: f32 = 1.5;

/// A place in a recording, which moves on while it is playing.
pub struct Playback {
    pub recording: Recording,
    pub t: Time,
    pub phase: Phase,
    /// Where the reviewer has turned, in place of where the trainee looked.
    pub head_deg: Option<(f32, f32)>,
    /// The reviewer's own, in place of the trainee's.
    pub tracked_head: Option<Pose>,
    next_event: usize,
}

impl Playback {
    pub fn new(recording: Recording, phase: Phase) -> Self {
        Self { recording, t: Time::ZERO, phase, head_deg: None, tracked_head: None, next_event: 0 }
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
        let recorded = || self.recording.snapshot_at(self.t).viewpoint.yaw_deg;
        let (yaw_deg, pitch_deg) = self.head_deg.unwrap_or_else(|| (recorded(), 0.0));
        self.head_deg = Some((yaw_deg + by_deg, pitch_deg));
    }

    /// Gives the events that were passed.
    pub fn step(&mut self) -> &[Event] {
        if self.phase != Phase::Running {
            return &[];
        }
        self.t = (self.t + TICK).min(self.recording.duration());
        if self.t == self.recording.duration() {
            self.phase = Phase::Ended;
        }
        let events = self.recording.events();
        let from = std::mem::replace(&mut self.next_event, events.partition_point(|event| event.t <= self.t));
        &events[from..self.next_event]
    }

    pub fn play_in(&self, room: &mut Room, notices: &mut Notices) {
        let mut snapshot = self.recording.snapshot_at(self.t);
        snapshot.phase = if self.phase == Phase::Running { Phase::Running } else { Phase::Paused };
        if let Some(head_deg) = self.head_deg {
            (snapshot.viewpoint.yaw_deg, snapshot.viewpoint.pitch_deg) = head_deg;
        }
        snapshot.tracked_head = self.tracked_head;
        self.add_trainee_voice(&mut snapshot);
        for voice in &snapshot.voices {
            match room.wants_clause(voice.clause).then(|| self.decode(voice.clause)) {
                Some(Ok(Some(clause))) => room.add_clause(&clause),
                Some(Err(cause)) => notices.add(cause.to_string()),
                _ => {}
            }
        }
        room.play(snapshot);
    }

    /// The trainee's utterances are numbered down from the top, where no clause of the exercise reaches.
    fn add_trainee_voice(&self, snapshot: &mut Snapshot) {
        let position =
            snapshot.viewpoint.position + direction_of_yaw(snapshot.viewpoint.yaw_deg) * OWN_VOICE_DISTANCE_M;
        for (index, span) in self.recording.utterances().enumerate() {
            if (span.started..span.started + span.duration).contains(&self.t) {
                let (clause, who, started) = (ClauseId(u32::MAX - index as u32), span.who, span.started);
                snapshot.voices.push(VoiceState {
                    clause,
                    who,
                    started,
                    position,
                    effort: Effort::Normal,
                    radio: false,
                });
            }
        }
    }

    fn decode(&self, clause: ClauseId) -> Result<Option<ClauseSound>, ReadError> {
        let Some(utterance) = self.recording.utterance((u32::MAX - clause.0) as usize)? else {
            return self.recording.clause(clause);
        };
        let (mut samples, sample_rate_hz) = (utterance.sound.samples.to_vec(), utterance.sound.sample_rate_hz);
        speech::normalise(&mut samples, sample_rate_hz, speech::SPEECH_RMS);
        let sound = Sound { sample_rate_hz, samples: samples.into() };
        Ok(Some(ClauseSound { clause, sound, words: Vec::new(), phonemes: Vec::new() }))
    }
}
