//! Screens in the set, highlighted things, and changes of scene.

use std::collections::BTreeMap;

use glam::Vec3;
use protocol::{Dressing, ScreenState, Time, Viewpoint, direction_of_yaw, yaw_of_direction};
use scenario::{Destination, EntityId, Shot};

use crate::Exercise;

/// Each way.
const FADE: Time = Time::from_millis(800);
/// In a caption, it stands for everyone's points.
const SCORES: &str = "{scores}";

#[derive(Clone, Default)]
pub struct Dressings {
    screens: BTreeMap<EntityId, (Option<Shot>, String)>,
    change: Option<SceneChange>,
}

#[derive(Clone)]
struct SceneChange {
    began: Time,
    place: EntityId,
    /// Emptied once they have been moved.
    travellers: Vec<EntityId>,
}

impl Dressings {
    pub fn show(&mut self, screen: EntityId, shot: Option<Shot>) {
        self.screens.entry(screen).or_default().0 = shot;
    }

    pub fn caption(&mut self, screen: EntityId, words: &str) {
        self.screens.entry(screen).or_default().1 = words.to_owned();
    }

    pub fn is_changing_scene(&self) -> bool {
        self.change.is_some()
    }
}

/// A point in the frame of something that faces this yaw, as an offset in the world.
pub fn turned(offset: Vec3, yaw_deg: f32) -> Vec3 {
    direction_of_yaw(yaw_deg - 90.0) * offset.x + Vec3::Y * offset.y - direction_of_yaw(yaw_deg) * offset.z
}

impl Exercise {
    pub(crate) fn begin_scene(&mut self, place: EntityId, with: &[EntityId]) {
        let travellers = [&[self.scenario.lead], with].concat();
        self.dressings.change = Some(SceneChange { began: self.now, place, travellers });
    }

    pub(crate) fn run_scene_change(&mut self) {
        let now = self.now;
        let Some(change) = self.dressings.change.as_mut().filter(|change| now >= change.began + FADE) else { return };
        let (place, travellers) = (change.place, std::mem::take(&mut change.travellers));
        self.dressings.change.take_if(|change| now >= change.began + FADE + FADE);
        let scenario = self.scenario.clone();
        let (lead, to) = (&scenario.entities[scenario.lead], &scenario.entities[place]);
        for who in travellers {
            // Everyone stands to the trainee as they did at the start.
            let (written, turn_deg) = (&scenario.entities[who], to.yaw_deg - lead.yaw_deg);
            let home = to.position + turned(written.position - lead.position, turn_deg);
            self.give_up_placings(who);
            self.routines.retain(|routine| !routine.is_errand_of(who));
            self.motion.move_house(who, home, written.yaw_deg + turn_deg);
            self.motion.put(&scenario, who, Destination::Home);
            self.motion.bring_loads_along(who);
        }
    }

    pub fn is_highlighted(&self, it: EntityId) -> bool {
        self.scenario.entities[it].highlight.as_ref().is_some_and(|when| self.motion.is_present(it) && when.holds(self))
    }

    pub(crate) fn dressing(&self, viewer: EntityId) -> Dressing {
        let glowing = self.scenario.entities.iter().filter(|(key, _)| *key != viewer && self.is_highlighted(*key));
        let darkness = self.dressings.change.as_ref().map_or(0.0, |change| {
            let fades = (self.now - change.began).seconds() / FADE.seconds();
            // It stays black for a moment, so that the jump is never seen.
            (1.15 * (1.0 - (fades - 1.0).abs())).clamp(0.0, 1.0) as f32
        });
        Dressing {
            highlighted: glowing.flat_map(|(_, it)| it.bodies.iter().cloned()).collect(),
            screens: self
                .dressings
                .screens
                .iter()
                .filter_map(|(key, (shot, words))| self.screen(*key, *shot, words))
                .collect(),
            darkness,
        }
    }

    fn screen(&self, thing: EntityId, shot: Option<Shot>, words: &str) -> Option<ScreenState> {
        let screen = self.scenario.entities[thing].screen.filter(|_| self.motion.is_present(thing))?;
        let yaw_deg = self.motion.yaw_deg(thing);
        let scores =
            self.society.scores.iter().map(|(who, points)| format!("{} {points}", self.scenario.entities[who].label));
        Some(ScreenState {
            centre: self.motion.position(thing) + turned(screen.centre, yaw_deg),
            yaw_deg,
            width: screen.width,
            height: screen.height,
            camera: shot.map(|shot| self.camera(shot)),
            horizontal_fov_deg: shot.map_or(0.0, |shot| shot.horizontal_fov_deg),
            words: words.replace(SCORES, &scores.collect::<Vec<_>>().join("\n")),
        })
    }

    fn camera(&self, shot: Shot) -> Viewpoint {
        let position = self.motion.position(shot.from);
        let middle = |on: EntityId| self.motion.position(on).lerp(self.motion.head(on), 0.6);
        match shot.on.and_then(|on| (middle(on) - position).try_normalize()) {
            Some(along) => {
                Viewpoint { position, yaw_deg: yaw_of_direction(along), pitch_deg: libm::asinf(along.y).to_degrees() }
            }
            None => Viewpoint { position, yaw_deg: self.scenario.entities[shot.from].yaw_deg, pitch_deg: 0.0 },
        }
    }
}
