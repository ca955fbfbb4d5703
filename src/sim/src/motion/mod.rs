//! Where everyone is, and which way they face.

mod carrying;
mod formation;
mod going;
mod looking;
mod map;
mod neighbours;
mod routes;
mod shown;
mod trainee;
mod vehicles;
mod walking;

use std::ops::Range;

use glam::Vec3;
use protocol::{Activity, Pose, Posture, Time, Workings, yaw_of_direction};
use scenario::{Destination, Entity, EntityId, EntityKind, Key, Scenario};
use stage::Appearance;

use self::carrying::Load;
use self::formation::March;
pub use self::map::Map;
use self::neighbours::Neighbours;
use self::routes::Routes;
use self::vehicles::Drive;
use crate::placing::Pointed;
use crate::senses::Pull;

/// A blast that is further off than this is in another scene, or a clip.
pub const FLINCH_WITHIN: f32 = 200.0;

#[derive(Clone)]
struct Body {
    actor: usize,
    position: Vec3,
    yaw_deg: f32,
    /// The yaw that it turns to when it stands still.
    facing_deg: f32,
    speed: f32,
    eye_height: f32,
    walks: bool,
    /// The points still to be reached, last first.
    route: Vec<Vec3>,
    pace: f32,
    /// When it stops trying, should the way stay crowded.
    gives_up: Time,
    drive: Drive,
    workings: Workings,
}

/// An entity on stage: one body, or several that act as one.
#[derive(Clone)]
struct Actor {
    bodies: Range<usize>,
    /// Where it is, if it has no body.
    place: Vec3,
    /// Where it started in this scene, and its yaw there.
    home: (Vec3, f32),
    present: bool,
    /// Whether a person sees through its eyes, and so alone turns it.
    is_steered: bool,
    posture: Posture,
    activity: Activity,
    /// What it last set out for, with how far around it a guard spreads.
    goal: (Vec3, f32),
    march: Option<March>,
    map: Map,
    /// A place that it is making for and has not seen, with the pace that it will go at once it has.
    seeks: Option<(EntityId, f32)>,
    look: Option<(EntityId, Pull, Time)>,
    /// A point that holds the eyes, whatever else is attended to.
    stare: Option<(Vec3, Time)>,
    strains_until: Time,
    gaze: Option<Vec3>,
    pitch_deg: f32,
    nodded: Option<Time>,
    pointing: Option<(Pointed, Time)>,
    load: Option<Load>,
    /// The height that it is being put down at.
    falls_to: Option<f32>,
    /// In the room's frame.
    tracked_head: Option<Pose>,
}

#[derive(Clone)]
pub struct Motion {
    bodies: Vec<Body>,
    /// By entity.
    actors: Vec<Actor>,
    routes: Routes,
    neighbours: Neighbours,
    /// When the last blast was, and where.
    flinched: Option<(Time, Vec3)>,
    /// The things that can both move and be in the way.
    solid_things: Vec<EntityId>,
    /// Those of them that `routes` goes round, and where.
    parked: Vec<(EntityId, Vec3)>,
}

impl Motion {
    pub fn new(scenario: &Scenario) -> Self {
        let (routes, mut bodies) = (Routes::new(&scenario.stage.blocks), Vec::new());
        let actor = |(key, entity): (EntityId, &Entity)| {
            let first = bodies.len();
            bodies.extend(entity.bodies.iter().map(|id| {
                let look = match scenario.stage.appearances.get(id) {
                    Some(Appearance::Person(look)) => Some(look),
                    _ => None,
                };
                Body {
                    actor: key.index(),
                    position: entity.position,
                    yaw_deg: entity.yaw_deg,
                    facing_deg: entity.yaw_deg,
                    speed: 0.0,
                    // A thing is looked at half way up, and a control at its middle.
                    eye_height: look.map_or((entity.radius - 0.1).clamp(0.0, 1.0), |look| look.height * 0.93),
                    walks: look.is_some(),
                    route: Vec::new(),
                    pace: entity.speed,
                    gives_up: Time::ZERO,
                    drive: Drive::new(entity.gear),
                    workings: Workings::default(),
                }
            }));
            Actor {
                bodies: first..bodies.len(),
                place: entity.position,
                home: (entity.position, entity.yaw_deg),
                present: entity.kind != EntityKind::Station && !entity.hidden,
                is_steered: false,
                posture: entity.posture,
                activity: Activity::Idle,
                goal: (entity.position, 0.0),
                march: None,
                map: Map::new(scenario, key),
                seeks: None,
                look: None,
                stare: None,
                strains_until: Time::ZERO,
                gaze: None,
                pitch_deg: 0.0,
                nodded: None,
                pointing: None,
                load: None,
                falls_to: None,
                tracked_head: None,
            }
        };
        let actors = scenario.entities.iter().map(actor).collect();
        let solid_things = scenario.entities.keys().filter(|&it| !scenario.entities[it].solids.is_empty()).collect();
        let (neighbours, parked) = (Neighbours::new(bodies.len()), Vec::new());
        let mut motion = Self { neighbours, bodies, actors, routes, flinched: None, solid_things, parked };
        scenario.entities.keys().for_each(|entity| motion.put(scenario, entity, Destination::Home));
        motion.park_things(scenario);
        motion
    }

    pub fn is_present(&self, who: EntityId) -> bool {
        self.actors[who.index()].present
    }

    /// Gives whether that is a change. Only what has a body can come and go.
    pub fn set_present(&mut self, who: EntityId, present: bool) -> bool {
        let actor = &mut self.actors[who.index()];
        if actor.bodies.is_empty() || std::mem::replace(&mut actor.present, present) == present {
            return false;
        }
        self.stop(who);
        true
    }

    pub fn position(&self, who: EntityId) -> Vec3 {
        self.leader(who).map_or(self.actors[who.index()].place, |body| body.position)
    }

    pub fn yaw_deg(&self, who: EntityId) -> f32 {
        self.leader(who).map_or(0.0, |body| body.yaw_deg)
    }

    /// Where each of its bodies stands, and its yaw.
    pub fn stances(&self, who: EntityId) -> impl Iterator<Item = (Vec3, f32)> {
        self.bodies[self.actors[who.index()].bodies.clone()].iter().map(|body| (body.position, body.yaw_deg))
    }

    pub fn is_clear_between(&self, from: Vec3, to: Vec3) -> bool {
        self.routes.is_clear(from, to, &[])
    }

    pub fn has_a_way(&self, from: Vec3, to: Vec3) -> bool {
        self.routes.has_a_way(from.with_y(0.0), to.with_y(0.0))
    }

    pub fn is_open_ground(&self, point: Vec3) -> bool {
        self.routes.clear_of_blocks(point.with_y(0.0)) == point.with_y(0.0)
    }

    fn leader(&self, who: EntityId) -> Option<&Body> {
        self.bodies[self.actors[who.index()].bodies.clone()].first()
    }

    fn members(&mut self, who: EntityId) -> &mut [Body] {
        &mut self.bodies[self.actors[who.index()].bodies.clone()]
    }

    pub fn activity(&self, who: EntityId) -> Activity {
        self.actors[who.index()].activity
    }

    /// Standing still, with empty hands.
    pub fn is_idle(&self, who: EntityId) -> bool {
        let actor = &self.actors[who.index()];
        actor.posture == Posture::Standing && actor.activity == Activity::Idle && self.has_arrived(who)
    }

    pub fn has_arrived(&self, who: EntityId) -> bool {
        self.leader(who).is_none_or(|body| body.route.is_empty())
    }

    pub fn stop(&mut self, who: EntityId) {
        self.actors[who.index()].march = None;
        self.members(who)
            .iter_mut()
            .for_each(|body| (body.route, body.speed, body.drive.velocity) = Default::default());
    }

    pub fn set_posture(&mut self, who: EntityId, posture: Posture) {
        self.actors[who.index()].posture = posture;
    }

    pub fn set_activity(&mut self, who: EntityId, activity: Activity) {
        self.actors[who.index()].activity = activity;
    }

    pub fn face(&mut self, who: EntityId, target: EntityId) {
        let point = self.position(target);
        let snaps = self.tracked_head(who).is_some();
        for body in self.members(who) {
            body.facing_deg = yaw_of_direction(point - body.position);
            body.yaw_deg = if snaps { body.facing_deg } else { body.yaw_deg };
        }
    }

    /// How many people stand across the line between two points, clear of its ends.
    pub fn people_between(&self, from: Vec3, to: Vec3) -> usize {
        let (along, length) = (to - from).with_y(0.0).normalize_and_length();
        let is_in_the_way = |body: &&Body| {
            let (offset, actor) = ((body.position - from).with_y(0.0), &self.actors[body.actor]);
            let is_up = body.walks && actor.present && actor.posture != Posture::Lying;
            is_up && (0.7..length - 0.5).contains(&offset.dot(along)) && offset.cross(along).length() < 0.35
        };
        self.bodies.iter().filter(is_in_the_way).count()
    }
}
