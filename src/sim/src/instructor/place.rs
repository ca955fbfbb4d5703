//! Sounds, vehicles and explosions at a point of the map. Each borrows the steps that the scenario has for it.

use glam::Vec3;
use protocol::{Choice, Id, Placeable, Time, direction_of_yaw, yaw_of_direction};
use scenario::{Action, Condition, Destination, EntityId, EntityKind, Step, capitalised};
use stage::Gear;

use crate::Exercise;
use crate::routine::Routine;

/// For a sound that the scenario leaves running.
const SOUND_LASTS: Time = Time::from_secs(10);
const STANDS_FOR: Time = Time::from_secs(8);
const RUN_UPS: [f32; 4] = [60.0, 40.0, 25.0, 12.0];
const BEARINGS: u16 = 72;
const HALF_LANE: f32 = 1.0;

impl Exercise {
    /// Those that the scenario plays from some place or thing.
    pub fn placeable_sounds(&self) -> Vec<Choice> {
        let mut sounds: Vec<&Id> = self.sounds_with_sources().map(|(sound, ..)| sound).collect();
        sounds.sort();
        sounds.dedup();
        sounds.into_iter().map(|id| Choice { id: id.clone(), label: capitalised(&id.replace('-', " ")) }).collect()
    }

    /// Those that only pass by: a cue brings them on and takes them off again.
    pub fn placeable_vehicles(&self) -> Vec<Choice> {
        self.scenario.entities.keys().filter(|&it| self.passage_of(it).is_some()).map(|it| self.choice_of(it)).collect()
    }

    fn all_steps(&self) -> impl Iterator<Item = &[Step]> {
        let of_tasks = self.scenario.tasks.iter().flat_map(|(_, task)| &task.ways).map(|way| &way.steps[..]);
        self.scenario.cues.iter().map(|(_, cue)| &cue.steps[..]).chain(of_tasks)
    }

    fn sounds_with_sources(&self) -> impl Iterator<Item = (&Id, f32, Option<Time>)> {
        self.all_steps().flatten().filter_map(|step| match &step.action {
            Action::Sound { sound, level_db, length } if step.actor.is_some() => Some((sound, *level_db, *length)),
            _ => None,
        })
    }

    fn passage_of(&self, vehicle: EntityId) -> Option<&[Step]> {
        let entity = &self.scenario.entities[vehicle];
        let has = |steps: &[Step], is_it: fn(&Action) -> bool| {
            steps.iter().any(|it| it.actor == Some(vehicle) && is_it(&it.action))
        };
        let passes = |steps: &&[Step]| {
            has(steps, |it| matches!(it, Action::Appear(_))) && has(steps, |it| matches!(it, Action::Vanish))
        };
        (entity.hidden && matches!(entity.gear, Gear::Wheels { .. } | Gear::Rotor))
            .then(|| self.all_steps().find(passes))?
    }

    /// Whether the step only passes time or drives the room's equipment.
    fn is_for_the_room(&self, step: &Step) -> bool {
        let is_plain = |step: &Step| matches!(step.action, Action::Wait(_) | Action::Show { .. });
        let fires_such = |cue| self.scenario.cues[cue].is_process && self.scenario.cues[cue].steps.iter().all(is_plain);
        is_plain(step) || matches!(step.action, Action::Fire(cue) if fires_such(cue))
    }

    pub(super) fn place(&mut self, kind: Placeable, what: Option<&Id>, x: f32, z: f32) -> Option<()> {
        let (scenario, spot) = (self.scenario.clone(), Vec3::new(x, 0.0, z));
        [x, z].iter().all(|it| it.abs() <= protocol::limits::FARTHEST_PLACING_M).then_some(())?;
        let places = scenario.entities.iter().filter(|(_, it)| it.kind == EntityKind::Place);
        let nearest = places.min_by(|a, b| a.1.position.distance(spot).total_cmp(&b.1.position.distance(spot)));
        let landmark = nearest.map_or(scenario.trainee, |(key, _)| key);
        let (routine, deed) = match kind {
            Placeable::Sound => {
                let uses = self.sounds_with_sources().filter(|(sound, ..)| Some(*sound) == what);
                let (sound, level_db, length) = uses.max_by(|a, b| a.1.total_cmp(&b.1))?;
                let action = Action::Sound { sound: sound.clone(), level_db, length: length.or(Some(SOUND_LASTS)) };
                let step = Step { actor: Some(landmark), ..action.into() };
                (Routine::at(spot, [step].into()), format!("played the sound of {}", sound.replace('-', " ")))
            }
            Placeable::Explosion => {
                (Routine::at(spot, self.blast_steps(landmark).into()), "set off an explosion".into())
            }
            Placeable::Vehicle => {
                let vehicle = scenario.entities.find(what?).filter(|&it| !self.motion.is_present(it))?;
                let steps = self.bring_on(vehicle, spot)?;
                (Routine::new(steps.into(), None), format!("sent {} to a point", self.name(vehicle)))
            }
        };
        self.end_drive();
        let range = spot.distance(self.motion.position(scenario.trainee).with_y(0.0));
        let text = format!("{deed} {range:.0} m {} of {}", self.compass_point(spot), self.name(scenario.trainee));
        self.intervene("place", what.filter(|_| kind != Placeable::Explosion), &text);
        self.start_routine(routine);
        Some(())
    }

    fn compass_point(&self, spot: Vec3) -> &'static str {
        const POINTS: [&str; 8] =
            ["north", "north-west", "west", "south-west", "south", "south-east", "east", "north-east"];
        let yaw_deg = yaw_of_direction(spot - self.motion.position(self.scenario.trainee));
        POINTS[((yaw_deg + 382.5) / 45.0) as usize % POINTS.len()]
    }

    /// The scenario's first blast, with its sound and what it does to the room. Without one, it is silent dust.
    fn blast_steps(&self, landmark: EntityId) -> Vec<Step> {
        let is_blast = |step: &&Step| matches!(step.action, Action::Blast);
        let found = self.all_steps().find_map(|steps| Some((steps, steps.iter().find(is_blast)?.actor)));
        let bare = [Action::Blast.into()];
        let (steps, source) = found.unwrap_or((&bare, None));
        let is_its_own =
            |step: &Step| step.actor == source && matches!(step.action, Action::Blast | Action::Sound { .. });
        let kept = steps.iter().filter(|step| is_its_own(step) || self.is_for_the_room(step));
        let moved = |step: &Step| {
            let mut action = step.action.clone();
            if let Action::Sound { length, .. } = &mut action {
                length.get_or_insert(SOUND_LASTS);
            }
            Step { actor: Some(landmark), action, only_if: Condition::Always }
        };
        kept.skip_while(|step| matches!(step.action, Action::Wait(_))).map(moved).collect()
    }

    /// Puts the vehicle on the scene, and gives the steps that take it to the spot and off again.
    fn bring_on(&mut self, vehicle: EntityId, spot: Vec3) -> Option<Vec<Step>> {
        let scenario = self.scenario.clone();
        let passage =
            self.passage_of(vehicle)?.iter().filter(|it| it.actor == Some(vehicle) || self.is_for_the_room(it));
        let (mut steps, entity): (Vec<Step>, _) = (passage.cloned().collect(), &scenario.entities[vehicle]);
        let point_of =
            |to| if let Destination::Entity(it) = to { scenario.entities[it].position } else { entity.position };
        let entry =
            steps.iter().find_map(|it| if let Action::Appear(at) = it.action { Some(point_of(at)) } else { None })?;
        steps.retain(|step| !matches!(step.action, Action::Appear(_)));
        let start = if entity.gear == Gear::Rotor {
            // It flies its own course, moved over so that it passes the spot as it would have passed the trainee.
            let shift = spot - scenario.entities[scenario.trainee].position;
            for step in &mut steps {
                if let Action::Go { to, .. } = &mut step.action {
                    *to = Destination::Point(point_of(*to) + shift);
                }
            }
            entry + shift
        } else {
            let start = self.run_up_to(spot)?;
            let speed = steps.iter().find_map(|it| if let Action::Go { speed, .. } = it.action { speed } else { None });
            let sound = steps.iter().map(|it| it.action.clone()).find(|it| matches!(it, Action::Sound { .. }));
            let go = |to| Action::Go { to: Destination::Point(to), speed, wait: true };
            let actions = sound.into_iter().chain([go(spot), Action::Wait(STANDS_FOR), go(start), Action::Vanish]);
            steps = actions.map(|action| Step { actor: Some(vehicle), ..action.into() }).collect();
            start
        };
        self.motion.put(&scenario, vehicle, Destination::Point(start));
        self.motion.turn_head(vehicle, yaw_of_direction(spot - start), 0.0);
        self.set_present(vehicle, true);
        Some(steps)
    }

    /// Where a straight lane to the spot begins, clear of walls and people, and out of the trainee's sight if it can be.
    fn run_up_to(&self, spot: Vec3) -> Option<Vec3> {
        let eyes = self.motion.head(self.scenario.trainee);
        let bearings = || (0..BEARINGS).map(|index| direction_of_yaw(f32::from(index) * 360.0 / f32::from(BEARINGS)));
        let is_open = |start: &Vec3| {
            let aside = (*start - spot).normalize().cross(Vec3::Y) * HALF_LANE;
            [-aside, Vec3::ZERO, aside].iter().all(|&by| self.motion.is_clear_between(*start + by, spot + by))
        };
        let starts = RUN_UPS.iter().flat_map(|&length| bearings().map(move |along| spot + along * length));
        starts
            .filter(is_open)
            .min_by_key(|&start| (self.motion.people_between(start, spot), !self.is_hidden(eyes, start + Vec3::Y)))
    }
}
