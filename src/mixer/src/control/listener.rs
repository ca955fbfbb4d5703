use std::collections::BTreeMap;

use acoustics::{End, Losses, Path, SPEED_OF_SOUND_M_PER_S, gain_of_db};
use glam::Vec3;
use protocol::{Pose, Snapshot};
use stage::Stage;
use venue::Sound;

use super::colour;
use super::levels::{HIGHEST_DB, Levels, softening_db};
use super::placement::Placement;
use super::source::{Place, Source};
use super::street::Street;
use super::track::{Motion, Track, doppler};
use crate::Head;
use crate::frame::{Feed, MAX_FEEDS, Part, Route, SourceId};
use crate::setup::Outlet;

/// The band whose loss stands for a whole sound's: 500 Hz.
const MIDDLE_BAND: usize = 5;
/// Sound bends round a corner, so a shadow takes this long to fall.
const SHADE_FALLS_S: f32 = 0.25;
/// Only this many of the loudest sources are reflected.
const MOST_REFLECTED: usize = 8;
/// What a wall takes off the treble besides.
const WALL_TILT_DB: f32 = 4.0;
/// Readings of a passing sound from all around follow each other by this much, which makes them differ.
const AROUND_STEP_S: f32 = 0.0047;

/// One moment, as all listeners share it.
pub(super) struct Scene<'a> {
    pub snapshot: &'a Snapshot,
    pub stage: &'a Stage,
    pub sources: &'a [Source],
    pub tracks: &'a BTreeMap<SourceId, Track>,
    /// Since the moment before.
    pub elapsed_s: f32,
    pub sample_rate: u32,
    pub speed: f64,
}

/// Works out how a scene reaches one outlet: the middle of the loudspeakers, or the head that wears the headphones.
pub(super) struct Listener {
    worn: bool,
    placement: Placement,
    levels: Levels,
    street: Street,
    pose: Pose,
    track: Track,
    shades: BTreeMap<SourceId, f32>,
}

/// A source on its direct path.
struct Heard<'a> {
    source: &'a Source,
    /// When it made what arrives now. Nothing if it is not at a point.
    motion: Option<Motion>,
    losses: Losses,
    /// Before any loss.
    level_db: f32,
    delay_s: f32,
}

impl Heard<'_> {
    fn in_the_open_db(&self) -> f32 {
        self.level_db - self.losses.spreading_db
    }
}

impl Listener {
    pub fn new(sound: &Sound, outlet: &Outlet, head: &Head) -> Self {
        Self {
            worn: outlet.is_worn(),
            placement: Placement::new(outlet, head),
            levels: Levels::new(sound, outlet),
            street: Street::default(),
            pose: Snapshot::default().head(),
            track: Track::default(),
            shades: BTreeMap::new(),
        }
    }

    pub fn retune(&mut self, sound: &Sound, outlet: &Outlet) {
        self.levels = Levels::new(sound, outlet);
    }

    /// For when time has jumped.
    pub fn forget(&mut self) {
        (self.track, self.shades) = Default::default();
    }

    pub fn leave_stage(&mut self) {
        self.street = Street::default();
    }

    pub fn feeds(&mut self, scene: &Scene) -> Vec<Feed> {
        let (now_s, viewpoint) = (scene.snapshot.t.seconds(), scene.snapshot.viewpoint);
        let room = Pose { position: viewpoint.position, turn: viewpoint.room().turn };
        let pose = if self.worn { scene.snapshot.head() } else { room };
        if pose.position.length_squared().is_finite() && pose.turn.is_normalized() {
            self.pose = pose;
        }
        self.track.extend(now_s, self.pose.position);
        self.street.look_around(scene.stage, self.pose.position);

        let mut heard: Vec<Heard> = scene.sources.iter().map(|source| self.hear(source, scene)).collect();
        self.shades.retain(|id, _| scene.tracks.contains_key(id));
        let power = |one: &Heard| {
            let age_s = (now_s - one.source.started_s - f64::from(one.delay_s)) / scene.speed;
            gain_of_db(one.level_db - one.losses.in_band_db(MIDDLE_BAND)).powi(2)
                * one.source.strength(age_s, scene.sample_rate)
        };
        self.levels.follow(10.0 * libm::log10f(heard.iter().map(power).sum()), scene.elapsed_s);

        let is_sound = |one: &Heard| !matches!(one.source.id, SourceId::Clause(_));
        heard.sort_by(|a, b| is_sound(a).cmp(&is_sound(b)).then(b.in_the_open_db().total_cmp(&a.in_the_open_db())));
        let ears = self.track.at(now_s);
        let mut feeds = Vec::with_capacity(MAX_FEEDS.min(4 * heard.len()));
        for one in heard.iter().take(MAX_FEEDS) {
            self.add_direct(one, ears, scene, &mut feeds);
        }
        for one in heard.iter().filter(|one| one.motion.is_some()).take(MOST_REFLECTED) {
            self.add_reflections(one, ears, scene, &mut feeds);
        }
        feeds.retain(|feed| feed.route.is_finite() && feed.delay_s.is_finite());
        feeds.truncate(MAX_FEEDS);
        feeds.sort_by_cached_key(Feed::key);
        feeds.dedup_by_key(|feed| feed.key());
        feeds
    }

    fn hear<'a>(&mut self, source: &'a Source, scene: &Scene) -> Heard<'a> {
        let motion = scene.tracks.get(&source.id).filter(|_| matches!(source.place, Place::Point(_)));
        let motion = motion.map(|track| track.heard_at(self.pose.position, scene.snapshot.t.seconds()));
        let (losses, delay_s) = motion.map_or((Losses::new(1.0, 0.0, 0.0), 0.0), |motion| {
            let path = Path::between(scene.stage, motion.position, self.pose.position);
            let (wanted, step) = (f32::from(path.obstructed), scene.elapsed_s / SHADE_FALLS_S);
            let shade = self.shades.entry(source.id).or_insert(wanted);
            *shade += (wanted - *shade).clamp(-step, step);
            let turned = turned(source, motion.position, self.pose.position);
            (Losses::new(path.distance_m, *shade, turned), path.distance_m / SPEED_OF_SOUND_M_PER_S)
        });
        let mut level_db = source.level_db.min(HIGHEST_DB);
        if source.is_passing() {
            level_db -= softening_db(level_db - losses.in_band_db(MIDDLE_BAND));
        }
        Heard { source, motion, losses, level_db, delay_s }
    }

    fn add_direct(&self, heard: &Heard, ears: Motion, scene: &Scene, feeds: &mut Vec<Feed>) {
        let (source, open_gain) = (heard.source, self.levels.gain(heard.in_the_open_db()));
        if let Some(motion) = heard.motion {
            let mut route = self.route(heard, motion, &heard.losses, 1.0, ears, scene);
            route.send = open_gain * self.street.reverberation(heard.delay_s * SPEED_OF_SOUND_M_PER_S);
            feeds.push(feed(source, Part::Direct, heard.delay_s, route));
        } else if source.place == Place::Ahead {
            feeds.push(feed(source, Part::Direct, 0.0, self.placement.towards(Vec3::NEG_Z, 0.0, open_gain)));
        } else {
            let routes = self.placement.all_around(self.pose.turn.inverse(), open_gain);
            feeds.extend(routes.into_iter().enumerate().map(|(reading, route)| Feed {
                // Steps of the golden ratio, so that no two readings line up with a rhythm in the loop.
                loop_phase: (reading as f32 * 0.618_034).fract(),
                ..feed(source, Part::Around(reading), reading as f32 * AROUND_STEP_S, route)
            }));
        }
    }

    fn add_reflections(&self, heard: &Heard, ears: Motion, scene: &Scene, feeds: &mut Vec<Feed>) {
        let Some(motion) = heard.motion else { return };
        for reflection in self.street.reflections(scene.stage, motion, self.pose.position) {
            let distance_m = reflection.image.position.distance(self.pose.position);
            let mut losses = Losses::new(distance_m, 0.0, turned(heard.source, motion.position, reflection.point));
            losses.tilt_db += WALL_TILT_DB;
            let route = self.route(heard, reflection.image, &losses, reflection.gain, ears, scene);
            let delay_s = distance_m / SPEED_OF_SOUND_M_PER_S;
            feeds.push(feed(heard.source, Part::Reflection(reflection.wall), delay_s, route));
        }
    }

    fn route(&self, heard: &Heard, from: Motion, losses: &Losses, share: f32, ears: Motion, scene: &Scene) -> Route {
        let gain = share * self.levels.gain(heard.level_db - losses.spreading_db - losses.bass_db);
        let offset = self.pose.turn.inverse() * (from.position - self.pose.position);
        let mut route = self.placement.towards(offset, heard.source.width_m, gain);
        route.pitch = doppler(from, ears) * (1.0 + heard.source.pitch_per_speed * from.velocity.length());
        (route.treble, route.air) = (colour::treble(losses.tilt_db), colour::air(losses, scene.sample_rate));
        route
    }
}

fn turned(source: &Source, position: Vec3, towards: Vec3) -> f32 {
    End { position, facing: source.facing }.turned_from(End { position: towards, facing: None })
}

fn feed(source: &Source, part: Part, delay_s: f32, route: Route) -> Feed {
    let Source { id, bus, started_s, .. } = *source;
    Feed { source: id, part, clip: source.clip.clone(), bus, started_s, delay_s, loop_phase: 0.0, route }
}
