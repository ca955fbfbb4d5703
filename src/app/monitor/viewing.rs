//! A moment of a recording as a reviewer sees and hears it, in the venue or in a browser.

use glam::Vec3;
use protocol::limits::{FARTHEST_CAMERA_M, REVIEW_SPEEDS};
use protocol::{
    BodyState, ClauseId, Effort, Id, Pose, Posture, Snapshot, TICK, Time, View, Viewpoint, VoiceState,
    direction_of_yaw, turn_between_deg, yaw_of_direction,
};
use recording::{ClauseSound, ReadError, Recording, Sound};
use stage::Appearance;

/// The voice of whoever's eyes are borrowed is played from this many metres ahead.
const OWN_VOICE_DISTANCE_M: f32 = 1.5;
/// Of a person's height.
const EYE_SHARE: f32 = 0.935;
/// How far a head follows its eyes: to either side, and up or down.
const NECK_DEG: [f32; 2] = [85.0, 55.0];
/// A free camera stays above this.
const LOWEST_M: f32 = 0.2;

/// How much of a recording passes in a tick, and that as a multiple of the tick.
pub fn step_at(speed: f32) -> (Time, f64) {
    let speed = if speed.is_nan() { 1.0 } else { speed.clamp(*REVIEW_SPEEDS.start(), *REVIEW_SPEEDS.end()) };
    let step = Time::from_seconds(TICK.seconds() * f64::from(speed));
    (step, step.millis() as f64 / TICK.millis() as f64)
}

/// The trainee's view stands in while a character is not on the scene, and during a broadcast.
pub fn snapshot_of(recording: &Recording, t: Time, view: &View) -> Snapshot {
    let (mut snapshot, trainee) = (recording.snapshot_at(t), &recording.header().trainee);
    let head = snapshot.head();
    add_utterances(recording, &mut snapshot, head.position);
    let elsewhere = match *view {
        _ if snapshot.broadcast.is_some() => None,
        View::Trainee => None,
        View::Character { ref who } => snapshot.bodies.iter().position(|body| body.id == *who).map(|index| {
            let body = snapshot.bodies.remove(index);
            let (viewpoint, turned) = eyes_of(&body, height_of(recording, who).unwrap_or(1.0));
            (viewpoint, Some(turned), Some(who))
        }),
        View::Free { x, y, z, yaw_deg, pitch_deg } => {
            let position = Vec3::new(x, y.max(LOWEST_M), z).clamp(-FARTHEST_CAMERA_M, FARTHEST_CAMERA_M);
            let viewpoint = Viewpoint { position, yaw_deg, pitch_deg: pitch_deg.clamp(-90.0, 90.0) };
            (x + y + z + yaw_deg + pitch_deg).is_finite().then_some((viewpoint, None, None))
        }
    };
    let mut listener = Some(trainee);
    if let Some((viewpoint, tracked_head, who)) = elsewhere {
        let is_in_the_way = viewpoint.position.distance(head.position) < 0.5;
        if !snapshot.seated && !is_in_the_way && height_of(recording, trainee).is_some() {
            snapshot.bodies.push(body_under(trainee.clone(), head));
        }
        // As for a passenger, a room then stands wherever puts its eye point at the viewpoint.
        (snapshot.viewpoint, snapshot.tracked_head, snapshot.seated, listener) = (viewpoint, tracked_head, true, who);
    }
    let ahead = snapshot.head().position + snapshot.head().forward() * OWN_VOICE_DISTANCE_M;
    let own = snapshot.voices.iter_mut().filter(|voice| Some(&voice.who) == listener);
    own.for_each(|voice| voice.position = ahead);
    snapshot
}

/// A clause of such a snapshot. There is none if it was not kept.
pub fn clause_of(recording: &Recording, clause: ClauseId) -> Result<Option<ClauseSound>, ReadError> {
    let Some(utterance) = recording.utterance((u32::MAX - clause.0) as usize)? else {
        return recording.clause(clause);
    };
    let (mut samples, sample_rate_hz) = (utterance.sound.samples.to_vec(), utterance.sound.sample_rate_hz);
    speech::normalise(&mut samples, sample_rate_hz, speech::SPEECH_RMS);
    let sound = Sound { sample_rate_hz, samples: samples.into() };
    Ok(Some(ClauseSound { clause, sound, words: Vec::new(), phonemes: Vec::new() }))
}

/// Says what is wrong with a view of this recording.
pub fn check_view(recording: &Recording, view: &View) -> Result<(), String> {
    match *view {
        View::Character { ref who } if height_of(recording, who).is_none() => {
            let people = recording.header().cast.keys().filter(|id| height_of(recording, id).is_some());
            Err(textfile::unknown_name("character", who.as_str(), people.map(Id::as_str)))
        }
        View::Free { x, y, z, yaw_deg, pitch_deg } if !(x + y + z + yaw_deg + pitch_deg).is_finite() => {
            Err("a camera's place and angles must be finite numbers".into())
        }
        _ => Ok(()),
    }
}

fn height_of(recording: &Recording, who: &Id) -> Option<f32> {
    if let Some(Appearance::Person(look)) = recording.stage().appearances.get(who) { Some(look.height) } else { None }
}

/// They are numbered down from the top, where no clause of the exercise reaches.
fn add_utterances(recording: &Recording, snapshot: &mut Snapshot, trainee_s_head: Vec3) {
    for (index, span) in recording.utterances().enumerate() {
        if (span.started..span.started + span.duration).contains(&snapshot.t) {
            let (clause, who, started) = (ClauseId(u32::MAX - index as u32), span.who, span.started);
            let body = snapshot.bodies.iter().find(|body| body.id == who);
            let eyes = body.zip(height_of(recording, &who)).map(|(body, height)| eyes_of(body, height).0.position);
            let position = eyes.unwrap_or(trainee_s_head);
            snapshot.voices.push(VoiceState { clause, who, started, position, effort: Effort::Normal, radio: false });
        }
    }
}

/// The viewpoint faces as the body does, which is steady enough for a wall or a headset. The head follows the gaze.
fn eyes_of(body: &BodyState, height: f32) -> (Viewpoint, Pose) {
    let (up, back, rest_deg) = match body.posture {
        Posture::Standing => (1.0, 0.0, 0.0),
        Posture::Kneeling => (0.72, 0.0, -20.0),
        Posture::Sitting => (0.48, 0.0, 0.0),
        Posture::Lying => (0.2, 0.42, 30.0),
    };
    let position = body.position + (Vec3::Y * up * EYE_SHARE - direction_of_yaw(body.yaw_deg) * back) * height;
    let [yaw_deg, pitch_deg] = match body.gaze.and_then(|point| (point - position).try_normalize()) {
        Some(gaze) => [turn_between_deg(body.yaw_deg, yaw_of_direction(gaze)), gaze.y.asin().to_degrees()],
        None => [0.0, rest_deg],
    };
    let [yaw_deg, pitch_deg] = [yaw_deg.clamp(-NECK_DEG[0], NECK_DEG[0]), pitch_deg.clamp(-NECK_DEG[1], NECK_DEG[1])];
    let head = Viewpoint { position: position * Vec3::Y, yaw_deg, pitch_deg };
    (Viewpoint { position, yaw_deg: body.yaw_deg, pitch_deg: 0.0 }, head.pose())
}

/// A recording lists no body for the trainee, but others should be seen to talk to someone.
fn body_under(id: Id, head: Pose) -> BodyState {
    let (yaw_deg, gaze) = (yaw_of_direction(head.forward()), Some(head.position + 5.0 * head.forward()));
    BodyState { id, position: head.position.with_y(0.0), yaw_deg, gaze, ..BodyState::default() }
}
