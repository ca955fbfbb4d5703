//! What a news camera saw, and the closing report that is cut from it.

use glam::Vec3;
use protocol::{
    BodyState, Broadcast, Effect, Snapshot, Time, Viewpoint, direction_of_yaw, turn_between_deg, yaw_of_direction,
};
use scenario::EntityId;

use crate::Exercise;

const FRAMES_A_TAKE: usize = 350;
const LOOKS_EVERY: Time = Time::from_secs(1);
/// A subject is shot again after this long, even if it is no better a sight.
const STALE_AFTER: Time = Time::from_secs(90);
const FARTHEST: f32 = 120.0;
/// Metres of the scene that a picture of a person spans.
const PERSON_S_FRAME: f32 = 3.4;
/// The lens is this far ahead of the shoulder.
const LENS_REACH: f32 = 0.55;

#[derive(Clone)]
struct Frame {
    t: Time,
    camera: Viewpoint,
    bodies: Vec<BodyState>,
    effects: Vec<Effect>,
}

#[derive(Clone)]
struct Take {
    subject: EntityId,
    interest: f32,
    fov_deg: f32,
    frames: Vec<Frame>,
}

#[derive(Clone, Default)]
pub struct Footage {
    /// The best of each subject.
    takes: Vec<Take>,
    rolling: Option<(EntityId, Take)>,
    /// For each item of the report: how many words it takes to get to its end, and what it would show.
    items: Vec<(usize, Vec<EntityId>)>,
    /// The number of the shot, its item, its take, and the frame that it has reached.
    showing: Option<(u32, usize, usize, usize)>,
}

impl Footage {
    pub fn add_item(&mut self, words: usize, shows: &[EntityId]) {
        self.items.push((self.items.last().map_or(0, |(before, _)| *before) + words, shows.to_vec()));
    }
}

impl Exercise {
    pub(crate) fn run_camera(&mut self) {
        if self.footage.rolling.is_none() && self.now.millis().is_multiple_of(LOOKS_EVERY.millis()) {
            self.footage.rolling = self.scenario.entities.keys().find_map(|crew| Some((crew, self.next_take(crew)?)));
        }
        let Some((crew, mut take)) = self.footage.rolling.take() else { return };
        let Some(lens) = self.lens(crew).filter(|_| self.motion.is_present(take.subject)) else { return };
        self.motion.aim_camera(crew, take.subject);
        take.frames.push(self.shoot(crew, lens, &take));
        if take.frames.len() < FRAMES_A_TAKE {
            self.footage.rolling = Some((crew, take));
        } else {
            self.footage.takes.retain(|kept| kept.subject != take.subject);
            self.footage.takes.push(take);
        }
    }

    fn lens(&self, crew: EntityId) -> Option<Vec3> {
        let camera = self.motion.camera_of(crew).filter(|_| self.motion.is_present(crew))?;
        Some(self.motion.position(camera) + Vec3::Y * 0.15)
    }

    /// Of the subject that would add most to what has been shot.
    fn next_take(&self, crew: EntityId) -> Option<Take> {
        let lens = self.lens(crew).filter(|_| self.motion.has_arrived(crew))?;
        let subjects = self.scenario.report.items.iter().flat_map(|item| item.shows.iter().copied());
        let gain = |subject: EntityId| {
            let interest = self.interest_of(subject, lens)?;
            let kept = self.footage.takes.iter().find(|take| take.subject == subject);
            let is_stale = |take: &Take| take.frames[0].t + STALE_AFTER < self.now;
            let to_beat = kept.map_or(-1.0, |take| take.interest + if is_stale(take) { -0.05 } else { 0.2 });
            (interest > to_beat).then_some((subject, interest, interest - to_beat))
        };
        let (subject, interest, _) = subjects.filter_map(gain).max_by(|a, b| a.2.total_cmp(&b.2))?;
        Some(self.take_of(subject, lens, interest))
    }

    fn take_of(&self, subject: EntityId, lens: Vec3, interest: f32) -> Take {
        let entity = &self.scenario.entities[subject];
        let longest = entity.solids.iter().map(|solid| solid.size.z).fold(0.0, f32::max);
        let width = (PERSON_S_FRAME * (entity.bodies.len() as f32).sqrt().sqrt()).max(2.0 * longest);
        let fov_deg = 2.0 * libm::atan2f(width / 2.0, lens.distance(self.motion.head(subject))).to_degrees();
        Take { subject, interest, fov_deg: fov_deg.clamp(8.0, 60.0), frames: Vec::with_capacity(FRAMES_A_TAKE) }
    }

    /// Movement and strong feeling make a picture; distance, and people in the way, spoil it.
    fn interest_of(&self, subject: EntityId, lens: Vec3) -> Option<f32> {
        let (point, is_trainee) = (self.motion.head(subject), subject == self.scenario.trainee);
        let range = lens.distance(point);
        if is_trainee || !self.motion.is_present(subject) || range > FARTHEST || self.is_hidden(lens, point) {
            return None;
        }
        let action = if self.motion.has_arrived(subject) { 0.0 } else { 1.0 };
        let feeling = self.mind(subject).map_or(0.0, |mind| mind.demeanour().intensity);
        let crowding = self.motion.people_between(lens, point).min(3) as f32;
        Some((1.5 + action + feeling - range / FARTHEST - 0.4 * crowding).max(0.0))
    }

    fn shoot(&self, crew: EntityId, lens: Vec3, take: &Take) -> Frame {
        let aim = self.motion.head(take.subject).lerp(self.motion.position(take.subject), 0.15) - lens;
        // A shoulder is no tripod.
        let sway_deg = |hz: f32| libm::sinf(self.now.seconds() as f32 * hz) * take.fov_deg / 250.0;
        let yaw_deg = yaw_of_direction(aim) + sway_deg(1.3) + sway_deg(3.1) / 2.0;
        let pitch_deg = libm::asinf(aim.normalize_or_zero().y).to_degrees() + sway_deg(1.9);
        let camera = Viewpoint { position: lens + direction_of_yaw(yaw_deg) * LENS_REACH, yaw_deg, pitch_deg };
        let own_camera = self.motion.camera_of(crew).map(|camera| self.id(camera));
        let may_show = |body: &BodyState| {
            let offset = body.position - camera.position;
            let margin_deg = libm::atan2f(10.0, offset.length()).to_degrees();
            let is_ahead = turn_between_deg(yaw_deg, yaw_of_direction(offset)).abs() < take.fov_deg / 2.0 + margin_deg;
            is_ahead && offset.with_y(0.0).length() > 1.2 && Some(&body.id) != own_camera.as_ref()
        };
        let bodies = self.body_states().into_iter().filter(may_show).collect();
        Frame { t: self.now, camera, bodies, effects: self.scene.effects().collect() }
    }

    /// Cuts to another take as each item begins, or when the take runs out.
    pub(crate) fn run_broadcast(&mut self) {
        let Some(reader) = self.scenario.report.by.filter(|_| self.scenario.report.channel.is_some()) else { return };
        let footage = &mut self.footage;
        let (shot, item, take, frame) = footage.showing.unwrap_or((0, usize::MAX, 0, FRAMES_A_TAKE));
        let due = match self.floor.words_said_by(reader, self.now) {
            Some(said) => footage.items.iter().position(|(end, _)| said < *end).unwrap_or(item),
            None => item.min(if footage.showing.is_none() { 0 } else { usize::MAX }),
        };
        let take_of = |subject: &EntityId| footage.takes.iter().position(|take| take.subject == *subject);
        let wanted =
            footage.items.get(due).filter(|_| due != item).and_then(|(_, shows)| shows.iter().find_map(take_of));
        footage.showing = Some(match wanted.filter(|wanted| *wanted != take || footage.showing.is_none()) {
            Some(wanted) => (shot + 1, due, wanted, 0),
            None if frame + 1 >= FRAMES_A_TAKE => (shot + 1, due, (take + 1) % footage.takes.len().max(1), 0),
            None => (shot, due, take, frame + 1),
        });
    }

    /// Where nothing was filmed, it shows the scene as it stands.
    pub(crate) fn televise(&self, snapshot: &mut Snapshot) {
        let (Some(channel), Some((shot, _, take, frame))) =
            (self.scenario.report.channel.clone(), self.footage.showing)
        else {
            return;
        };
        snapshot.sounds.clear();
        let Some(take) = self.footage.takes.get(take) else {
            let home = &self.scenario.entities[self.scenario.trainee];
            let camera = Viewpoint { position: home.position.with_y(2.4), yaw_deg: home.yaw_deg, pitch_deg: -8.0 };
            snapshot.broadcast = Some(Broadcast { camera, horizontal_fov_deg: 55.0, shot: 0, channel });
            return;
        };
        let Frame { t, camera, bodies, effects } = &take.frames[frame];
        let later = |time: Time| if time == Time::ZERO { time } else { time + (self.now - *t) };
        let replayed =
            |it: &Effect| Effect { started: later(it.started), stopped: it.stopped.map(later), ..it.clone() };
        (snapshot.bodies, snapshot.effects) = (bodies.clone(), effects.iter().map(replayed).collect());
        snapshot.blocks.clear();
        snapshot.broadcast = Some(Broadcast { camera: *camera, horizontal_fov_deg: take.fov_deg, shot, channel });
    }
}
