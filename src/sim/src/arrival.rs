//! The opening drive. Until the trainee has got out and walked to their place, nobody speaks and no cue's time runs.

use glam::Vec3;
use mind::Percept;
use protocol::{Pose, Time, direction_of_yaw, turn_between_deg};
use scenario::{Destination, EntityId};
use stage::Gear;

use crate::routine::Routine;
use crate::{Exercise, TICK_S};

const WAITS_IN_SEAT: Time = Time::from_millis(600);
const WALKING_PACE: f32 = 1.5;
/// From the seat, out through the door.
const STEP_OUT: f32 = 1.0;

#[derive(Clone)]
pub struct Drive {
    vehicle: EntityId,
    seat: Vec3,
    standing_height: f32,
    /// The vehicle's, when the trainee was last seated.
    yaw_deg: f32,
    /// Once it has stopped: when, and the points that the eyes have yet to pass through.
    getting_out: Option<(Time, Vec<Vec3>)>,
}

impl Exercise {
    pub(crate) fn begin_drive(&mut self) {
        let scenario = self.scenario.clone();
        let Some(arrival) = scenario.arrival.as_ref().filter(|_| self.drive.is_none()) else { return };
        let Gear::Wheels { seat, .. } = scenario.entities[arrival.vehicle].gear else { return };
        self.motion.put(&scenario, arrival.vehicle, Destination::Entity(arrival.from));
        self.motion.go(&scenario, arrival.vehicle, Destination::Home, None, self.now);
        let view = self.motion.viewpoint(scenario.trainee);
        let (standing_height, yaw_deg) = (view.position.y, view.yaw_deg);
        self.drive = Some(Drive { vehicle: arrival.vehicle, seat, standing_height, yaw_deg, getting_out: None });
        self.start_routine(Routine::new(arrival.steps.clone(), None));
        self.ride();
    }

    pub(crate) fn ride(&mut self) {
        let Some(drive) = &mut self.drive else { return };
        let (trainee, motion) = (self.scenario.trainee, &mut self.motion);
        let (view, vehicle) = (motion.viewpoint(trainee), motion.viewpoint(drive.vehicle));
        let Some((stopped, way)) = &mut drive.getting_out else {
            let eyes = vehicle.room().place(Pose { position: drive.seat, ..Pose::default() }).position;
            // The trainee may be looking about, so the vehicle's turning is added to their own.
            let turn_deg = turn_between_deg(std::mem::replace(&mut drive.yaw_deg, vehicle.yaw_deg), vehicle.yaw_deg);
            motion.seat(trainee, eyes, view.yaw_deg + turn_deg);
            if motion.has_arrived(drive.vehicle) {
                self.scene.hush(drive.vehicle, self.now);
                let door =
                    eyes.with_y(0.0) + direction_of_yaw(vehicle.yaw_deg - 90.0) * STEP_OUT.copysign(drive.seat.x);
                let way = [door].into_iter().chain(motion.way_between(door, self.scenario.entities[trainee].position));
                drive.getting_out = Some((self.now, way.map(|point| point.with_y(drive.standing_height)).collect()));
            }
            return;
        };
        match way.first() {
            _ if self.now < *stopped + WAITS_IN_SEAT => {}
            Some(&next) => {
                let eyes = view.position.move_towards(next, WALKING_PACE * TICK_S);
                motion.seat(trainee, eyes, view.yaw_deg);
                way.retain(|point| *point != eyes);
            }
            None => self.end_drive(),
        }
    }

    /// Also cuts it short.
    pub(crate) fn end_drive(&mut self) {
        let Some(drive) = self.drive.take() else { return };
        let scenario = self.scenario.clone();
        let home = scenario.entities[scenario.trainee].position;
        if drive.getting_out.is_none() {
            self.scene.hush(drive.vehicle, self.now);
            self.motion.put(&scenario, drive.vehicle, Destination::Home);
        }
        self.motion.seat(scenario.trainee, home.with_y(drive.standing_height), self.motion.yaw_deg(scenario.trainee));
        self.tell_those(|_, _| true, &Percept::Arrival);
    }
}
