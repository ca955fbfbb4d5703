//! What a person points at.

use glam::Vec3;
use mind::Percept;
use protocol::{Ray, Time};
use scenario::{EntityId, EntityKind};

use crate::Exercise;
use crate::placing::Pointed;

const POINTS_FOR: Time = Time::from_secs(3);
/// A ray picks out what it misses by less than this.
const AIM_TOLERANCE_DEG: f32 = 4.0;
const FARTHEST_HANDLED: f32 = 8.0;
const FARTHEST_SPOT: f32 = 30.0;
/// A piece is picked by a ray that meets its board within this many of its radii.
const PIECE_S_REACH: f32 = 1.2;

impl Exercise {
    pub(crate) fn point_out(&mut self, by: EntityId, pointed: Pointed) {
        self.motion.point_at(by, pointed, self.now + POINTS_FOR);
        self.note_pointing(by, pointed);
        if let Pointed::Entity(target) = pointed {
            self.presence.pointed_at.insert(target);
            self.tell_those(|world, who| world.motion.is_present(who), &Percept::Pointing { by, target });
        }
    }

    /// The ray is in the world's frame.
    pub(crate) fn point_along(&mut self, by: EntityId, ray: Ray, handles: bool) {
        let entity = self.picked_by(by, ray, handles);
        let on_a_surface = self.picked_on_a_surface(ray).filter(|_| !handles);
        let on_the_ground = || {
            let has_movables = self.scenario.entities.iter().any(|(_, it)| it.movable);
            meeting(ray, 0.0).filter(|_| has_movables && !handles).map(Pointed::Spot)
        };
        if let Some(pointed) = on_a_surface.or(entity.map(Pointed::Entity)).or_else(on_the_ground) {
            self.point_out(by, pointed);
        }
        entity.filter(|_| handles).into_iter().for_each(|thing| self.handle(by, thing));
    }

    /// Things on a table are too small and close together for the usual tolerance.
    fn picked_on_a_surface(&self, ray: Ray) -> Option<Pointed> {
        let entities = &self.scenario.entities;
        let spot = entities.iter().find_map(|(key, it)| {
            meeting(ray, self.motion.position(key).y + it.surface?.y).filter(|&at| self.surface_under(at) == Some(key))
        })?;
        let range = |thing: EntityId| self.motion.position(thing).distance(spot) / entities[thing].radius;
        let pieces = entities.keys().filter(|&it| entities[it].movable && self.motion.is_present(it));
        let piece = pieces.filter(|&it| range(it) <= PIECE_S_REACH).min_by(|&a, &b| range(a).total_cmp(&range(b)));
        Some(piece.map_or(Pointed::Spot(spot), Pointed::Entity))
    }

    /// Of all that the ray meets, what it meets most squarely. A place is picked only if nothing solid is.
    fn picked_by(&self, by: EntityId, ray: Ray, handles: bool) -> Option<EntityId> {
        let scenario = &self.scenario;
        let is_handled = |thing: EntityId| scenario.tasks.iter().any(|(_, task)| task.by_hand == Some(thing));
        let miss = |who: EntityId| {
            let (entity, foot) = (&scenario.entities[who], self.motion.position(who));
            let top = if entity.kind == EntityKind::Place { foot } else { self.motion.head(who) };
            // The point between its foot and its top that is level with the ray.
            let range = (foot - ray.from).with_y(0.0).length();
            let height = ray.from.y + ray.along.y * range / ray.along.with_y(0.0).length().max(1e-3);
            let offset = foot.with_y(height.clamp(foot.y, top.y.max(foot.y))) - ray.from;
            let angle_deg = |sine: f32| libm::asinf(sine.min(1.0)).to_degrees();
            let off_deg = angle_deg(offset.normalize_or_zero().cross(ray.along).length());
            let reach_deg = angle_deg(entity.radius / offset.length()) + AIM_TOLERANCE_DEG;
            let is_fit = offset.dot(ray.along) > 0.0
                && (!handles || (is_handled(who) && offset.length() < FARTHEST_HANDLED))
                && (entity.kind != EntityKind::Place || range > entity.radius)
                && !scenario.stage.is_blocked(ray.from, ray.from + offset * 0.9);
            let rank = off_deg + if entity.kind == EntityKind::Place { 180.0 } else { 0.0 };
            (is_fit && off_deg < reach_deg).then_some((who, rank))
        };
        let others = scenario.entities.keys().filter(|&who| who != by && self.motion.is_present(who));
        others.filter_map(miss).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(who, _)| who)
    }
}

/// Where a ray comes down to this height.
fn meeting(ray: Ray, height: f32) -> Option<Vec3> {
    let range = (height - ray.from.y) / ray.along.y;
    (ray.along.y < 0.0 && (0.0..=FARTHEST_SPOT).contains(&range)).then(|| (ray.from + ray.along * range).with_y(height))
}
