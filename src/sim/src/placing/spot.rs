//! Where "to the left of the well" is, in the speaker's, the hearer's or the landmark's own frame, or by the compass.

use glam::Vec3;
use mind::Placing;
use protocol::{direction_of_yaw, yaw_of_direction};
use scenario::{EntityId, EntityKind, Feature, Keyword, Marker};

use crate::Exercise;
use crate::dressing::turned;

/// The space between two things, as a share of the radius of the one that is put down.
const GAP: f32 = 0.6;
/// Something that is put before a person is far enough off for them to see it.
const BEFORE_A_PERSON_M: f32 = 1.3;
/// How far above or below a surface a point may be, and still be on it.
const ON_WITHIN_M: f32 = 0.15;
const TURNS_DEG: [f32; 12] = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 120.0, -120.0, 150.0, -150.0, 180.0];

#[derive(Clone, Copy, PartialEq)]
pub enum Reference {
    Entity(EntityId),
    Spot(Vec3),
}

#[derive(Clone)]
pub struct Spot {
    pub position: Vec3,
    pub yaw_deg: f32,
    pub words: String,
    /// The same, as it is said to whoever asked.
    pub to_the_asker: String,
}

/// Why a spot will not do, and what is to blame.
pub type Hindrance = (Feature, Option<EntityId>);

impl Exercise {
    /// `parties` are whoever asks, and whoever is to do it.
    pub(super) fn find_spot(
        &self,
        thing: EntityId,
        reference: Reference,
        placing: Placing,
        parties: [EntityId; 2],
    ) -> Result<Spot, Hindrance> {
        let entities = &self.scenario.entities;
        let landmark = if let Reference::Entity(landmark) = reference { Some(landmark) } else { None };
        let centre = match reference {
            Reference::Entity(landmark) => {
                self.bound_for(landmark) + Vec3::Y * entities[landmark].surface.map_or(0.0, |it| it.y)
            }
            Reference::Spot(spot) => spot,
        };
        let surface = self.surface_under(centre);
        if let Some(board) = entities[thing].board.filter(|&board| surface != Some(board)) {
            return Err((Feature::OffEdge, Some(board)));
        }
        let (own, described) = (entities[thing].radius, landmark.map(|it| &entities[it]));
        let (kind, radius) = described.map_or((EntityKind::Place, 0.0), |it| (it.kind, it.radius));
        let apart = if kind == EntityKind::Person { BEFORE_A_PERSON_M + own } else { radius + own * (1.0 + GAP) };
        let frame = self.frame_for(placing, landmark, parties[0]);
        let ahead_deg = match frame {
            Marker::ItsSide => landmark.map_or(0.0, |it| self.facing_deg(it)),
            // From the far side of a table, all on it is seen the same way round.
            _ => {
                let viewer = self.motion.position(parties[usize::from(frame == Marker::YourSide)]);
                yaw_of_direction(surface.map_or(centre, |it| self.motion.position(it)) - viewer)
            }
        };
        let ring =
            |range: f32, first_deg: f32| TURNS_DEG.map(|turn| centre + direction_of_yaw(first_deg + turn) * range);
        let near_side_deg = if frame == Marker::ItsSide { ahead_deg } else { ahead_deg + 180.0 };
        let is_to_stand_on =
            kind == EntityKind::Place || described.is_some_and(|it| it.surface.is_some() || it.movable);
        let north_deg = surface.map_or(0.0, |it| self.motion.yaw_deg(it));
        let places: Vec<Vec3> = match placing.side.map(|side| bearing_deg(side, frame, ahead_deg, north_deg)) {
            Some(Some(bearing_deg)) => vec![centre + direction_of_yaw(bearing_deg) * apart],
            Some(None) => ring(apart, ahead_deg + 90.0).into(),
            None if is_to_stand_on => {
                let room = described.and_then(|it| it.surface).map_or(radius, |it| it.x.min(it.z) / 2.0);
                let ranges = (1..=3).map(|step| step as f32 * own * (2.0 + GAP)).filter(|range| *range <= room);
                [centre].into_iter().chain(ranges.flat_map(|range| ring(range, near_side_deg))).collect()
            }
            None => ring(apart, near_side_deg).into(),
        };
        let mut judged: Vec<_> = places.iter().map(|&at| self.judge(thing, at, surface)).collect();
        judged.sort_by_key(|it| it.map_or(2, |at| u8::from(surface.is_none() && !self.motion.is_open_ground(at))));
        let position = judged[0]?;
        let name = |you: &str| match landmark {
            Some(landmark) if landmark == parties[0] && !you.is_empty() => you.to_owned(),
            Some(landmark) => self.name(landmark).to_owned(),
            None => "that spot".to_owned(),
        };
        let words = |you: &str| match placing.side {
            Some(side) if landmark == Some(thing) => {
                format!("further {}", side.word().replace("front", "forward").replace("behind", "back"))
            }
            Some(side) => format!("{} {}", side_words(side), name(you)),
            None if landmark.is_none() => "there".to_owned(),
            None if kind == EntityKind::Place => format!("at {}", name(you)),
            None if is_to_stand_on => format!("on {}", name(you)),
            None => format!("by {}", name(you)),
        };
        let is_sided = matches!(placing.side, Some(Marker::Left | Marker::Right | Marker::Front | Marker::Behind));
        let seen = match frame {
            _ if !is_sided || kind == EntityKind::Person => "",
            Marker::ItsSide => ", the way it's facing",
            Marker::YourSide => ", as I see it",
            _ => ", as you see it",
        };
        let lies_along =
            described.filter(|it| it.kind == EntityKind::Place && it.yaw_deg != 0.0 && placing.side.is_none());
        let yaw_deg = lies_along.map_or(entities[thing].yaw_deg, |place| place.yaw_deg);
        Ok(Spot { position, yaw_deg, words: words(""), to_the_asker: words("you") + seen })
    }

    pub(super) fn spot_on(&self, thing: EntityId, at: EntityId) -> Spot {
        let (words, yaw_deg) = (format!("at {}", self.name(at)), self.scenario.entities[thing].yaw_deg);
        Spot { position: self.motion.position(at), yaw_deg, to_the_asker: words.clone(), words }
    }

    /// A person's left is their own, and anything else's is as the speaker sees it, unless the words say otherwise.
    fn frame_for(&self, placing: Placing, landmark: Option<EntityId>, asker: EntityId) -> Marker {
        let is_person = landmark.is_some_and(|it| self.scenario.entities[it].kind == EntityKind::Person);
        match placing.frame {
            _ if landmark == Some(asker) => Marker::ItsSide,
            Some(frame) => frame,
            None if is_person => Marker::ItsSide,
            None => Marker::MySide,
        }
    }

    fn facing_deg(&self, it: EntityId) -> f32 {
        let described = &self.scenario.entities[it];
        if described.kind == EntityKind::Place { described.yaw_deg } else { self.motion.yaw_deg(it) }
    }

    /// Where something is, or will be once it has been moved.
    fn bound_for(&self, it: EntityId) -> Vec3 {
        self.placings.jobs.iter().rfind(|job| job.thing == it).map_or(self.motion.position(it), |job| job.spot.position)
    }

    /// The point in the frame of a thing's top, with how far the top reaches, if the thing has one.
    fn on_top_of(&self, thing: EntityId, point: Vec3) -> Option<(Vec3, Vec3)> {
        let size = self.scenario.entities[thing].surface.filter(|_| self.motion.is_present(thing))?;
        let offset = turned(point - self.motion.position(thing), -self.motion.yaw_deg(thing)) - Vec3::Y * size.y;
        Some((offset.abs(), (size / 2.0).with_y(ON_WITHIN_M)))
    }

    pub(crate) fn surface_under(&self, point: Vec3) -> Option<EntityId> {
        let holds = |&thing: &EntityId| self.on_top_of(thing, point).is_some_and(|(at, reach)| at.cmple(reach).all());
        self.scenario.entities.keys().find(holds)
    }

    fn judge(&self, thing: EntityId, at: Vec3, surface: Option<EntityId>) -> Result<Vec3, Hindrance> {
        let entities = &self.scenario.entities;
        let own = entities[thing].radius;
        let overhangs = |(at, reach): (Vec3, Vec3)| at.x + own > reach.x || at.z + own > reach.z;
        if surface.and_then(|it| self.on_top_of(it, at)).is_some_and(overhangs) {
            return Err((Feature::OffEdge, surface));
        }
        let is_in_the_way = |&other: &EntityId| {
            let offset = self.bound_for(other) - at;
            let is_other = other != thing && entities[other].movable && self.motion.is_present(other);
            is_other && offset.y.abs() < 2.0 * ON_WITHIN_M && offset.with_y(0.0).length() < own + entities[other].radius
        };
        match entities.keys().find(is_in_the_way) {
            Some(other) => Err((Feature::Taken, Some(other))),
            None => Ok(at),
        }
    }
}

/// Gives nothing for "beside", which is any side.
fn bearing_deg(side: Marker, frame: Marker, ahead_deg: f32, north_deg: f32) -> Option<f32> {
    // A thing with no front of its own is taken to face whoever looks at it.
    let front_deg = if frame == Marker::ItsSide { ahead_deg } else { ahead_deg + 180.0 };
    Some(match side {
        Marker::Left => ahead_deg + 90.0,
        Marker::Right => ahead_deg - 90.0,
        Marker::Front => front_deg,
        Marker::Behind => front_deg + 180.0,
        Marker::North => north_deg,
        Marker::West => north_deg + 90.0,
        Marker::South => north_deg + 180.0,
        Marker::East => north_deg - 90.0,
        _ => return None,
    })
}

fn side_words(side: Marker) -> String {
    match side {
        Marker::Left | Marker::Right => format!("to the {} of", side.word()),
        Marker::Front => "in front of".into(),
        Marker::Behind | Marker::Beside => side.word().into(),
        _ => format!("{} of", side.word()),
    }
}
