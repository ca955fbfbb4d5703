//! Fetching things and putting them down. A piece slides over its board, and anything else is carried.

mod asking;
mod spot;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use mind::{Percept, Sizing};
use protocol::{Activity, EventKind, Posture, Time, turn_between_deg};
use scenario::{Action, Destination, EntityId};

pub use self::asking::Pointed;
use self::spot::Spot;
use crate::Exercise;
use crate::routine::Routine;
use crate::senses::Pull;

const LIFTING_LASTS: Time = Time::from_millis(900);
const MOVING_LASTS: Time = Time::from_millis(1100);
/// How high a sliding piece is lifted, so that it clears the others.
const ARC_M: f32 = 0.08;
const REACH_M: f32 = 0.6;
/// What lies lower than this is picked up from the knees.
const KNEE_HEIGHT_M: f32 = 0.5;

#[derive(Clone, Default)]
pub struct Placings {
    /// In the order in which they were asked for.
    jobs: Vec<Job>,
    /// By person, oldest first.
    pointed: BTreeMap<EntityId, Vec<(Pointed, Time)>>,
    /// The thing that each person last spoke of moving.
    spoken_of: BTreeMap<EntityId, (EntityId, Time)>,
    pub placed: BTreeSet<EntityId>,
}

#[derive(Clone)]
struct Job {
    who: EntityId,
    thing: EntityId,
    spot: Spot,
    /// What the asker is told, unless the job is a step's.
    sizing: Option<Sizing>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Fetching,
    Lifting { until: Time },
    Bringing,
    Moving { from: Vec3, yaw_deg: f32, began: Time },
    Done,
}

impl Placings {
    pub fn is_moving(&self, thing: EntityId) -> bool {
        self.jobs.iter().any(|job| job.thing == thing)
    }

    pub fn has_step_for(&self, who: EntityId) -> bool {
        self.jobs.iter().any(|job| job.who == who && job.sizing.is_none())
    }

    pub fn is_busy(&self, who: EntityId) -> bool {
        self.jobs.iter().any(|job| job.who == who)
    }
}

impl Exercise {
    pub(crate) fn run_placings(&mut self) {
        for index in 0..self.placings.jobs.len() {
            let job = self.placings.jobs[index].clone();
            let is_possible = self.motion.is_present(job.who) && self.motion.is_present(job.thing);
            self.placings.jobs[index].stage =
                if is_possible { self.advance_job(&job, index) } else { self.abandon(&job) };
        }
        self.placings.jobs.retain(|job| job.stage != Stage::Done);
    }

    pub(crate) fn give_up_placings(&mut self, who: EntityId) {
        let jobs: Vec<Job> = self.placings.jobs.extract_if(.., |job| job.who == who || job.thing == who).collect();
        for job in jobs {
            self.abandon(&job);
        }
    }

    /// Drops what was asked for, and not what a task calls for.
    pub(crate) fn stop_placing(&mut self, who: EntityId) {
        let jobs: Vec<Job> = self.placings.jobs.extract_if(.., |job| job.who == who && job.sizing.is_some()).collect();
        for job in jobs {
            self.abandon(&job);
        }
        self.return_from_placing(who);
    }

    fn return_from_placing(&mut self, who: EntityId) {
        if self.routines.iter().all(|routine| !routine.is_done_by(who)) {
            let home = Action::Go { to: Destination::Home, speed: None, wait: true };
            self.start_routine(Routine::errand([home.into()].into(), who));
        }
    }

    fn abandon(&mut self, job: &Job) -> Stage {
        match job.stage {
            Stage::Moving { .. } => self.motion.place(job.thing, job.spot.position, job.spot.yaw_deg),
            Stage::Lifting { .. } | Stage::Bringing => self.motion.stand_empty_handed(job.who),
            Stage::Waiting | Stage::Fetching | Stage::Done => {}
        }
        Stage::Done
    }

    fn advance_job(&mut self, job: &Job, index: usize) -> Stage {
        let (scenario, now, &Job { who, thing, .. }) = (self.scenario.clone(), self.now, job);
        let moving =
            Stage::Moving { from: self.motion.position(thing), yaw_deg: self.motion.yaw_deg(thing), began: now };
        match job.stage {
            Stage::Waiting if self.must_wait(job, index) => job.stage,
            Stage::Waiting if scenario.entities[thing].board.is_some() => {
                self.motion.point(who, thing, now + MOVING_LASTS + MOVING_LASTS);
                self.attend(who, thing, Pull::Glance, now + MOVING_LASTS);
                moving
            }
            Stage::Waiting => {
                self.routines.retain(|routine| !routine.is_errand_of(who));
                self.motion.release(who);
                self.motion.go(&scenario, who, Destination::Entity(thing), None, now);
                Stage::Fetching
            }
            Stage::Fetching if self.motion.has_arrived(who) => {
                if self.motion.position(thing).y < KNEE_HEIGHT_M {
                    self.motion.set_posture(who, Posture::Kneeling);
                }
                self.motion.set_activity(who, Activity::Working);
                Stage::Lifting { until: now + LIFTING_LASTS }
            }
            Stage::Lifting { until } if now >= until => {
                let towards = (job.spot.position - self.motion.position(who)).with_y(0.0);
                let stand = job.spot.position - towards.normalize_or_zero() * REACH_M;
                self.motion.carry(who, thing);
                self.motion.go(&scenario, who, Destination::Point(stand), None, now);
                self.motion.face_on_arrival(who, towards);
                Stage::Bringing
            }
            Stage::Bringing if self.motion.has_arrived(who) => {
                self.motion.let_go(who);
                if job.spot.position.y < KNEE_HEIGHT_M {
                    self.motion.set_posture(who, Posture::Kneeling);
                }
                moving
            }
            Stage::Moving { from, yaw_deg, began } => {
                let share = ((now - began).seconds() / MOVING_LASTS.seconds()).min(1.0) as f32;
                let (eased, lift) = (share * share * (3.0 - 2.0 * share), 4.0 * share * (1.0 - share) * ARC_M);
                let turned_deg = yaw_deg + turn_between_deg(yaw_deg, job.spot.yaw_deg) * eased;
                self.motion.place(thing, from.lerp(job.spot.position, eased) + Vec3::Y * lift, turned_deg);
                if share < 1.0 { job.stage } else { self.finish_job(job) }
            }
            _ => job.stage,
        }
    }

    /// One thing is moved at a time, and what is asked for waits until the task in hand is done.
    fn must_wait(&self, job: &Job, index: usize) -> bool {
        let is_in_the_way = |(place, other): (usize, &Job)| {
            let goes_first = other.stage != Stage::Waiting || (place < index && job.sizing.is_some());
            place != index
                && (other.who == job.who || other.thing == job.thing)
                && goes_first
                && other.stage != Stage::Done
        };
        let is_on_a_task = || self.routines.iter().any(|routine| routine.task.is_some() && routine.is_done_by(job.who));
        self.placings.jobs.iter().enumerate().any(is_in_the_way) || (job.sizing.is_some() && is_on_a_task())
    }

    fn finish_job(&mut self, job: &Job) -> Stage {
        let (who, [x, _, z]) = (job.who, ((job.spot.position * 100.0).round() / 100.0).into());
        self.placings.placed.insert(job.thing);
        self.emit(EventKind::Placed {
            thing: self.id(job.thing),
            who: self.id(who),
            x,
            z,
            text: job.spot.words.clone(),
        });
        let was_carried = self.scenario.entities[job.thing].board.is_none();
        if was_carried {
            self.motion.stand_empty_handed(who);
        }
        if let Some(sizing) = &job.sizing {
            self.explain(vec![mind::sentence(&format!("{} asked for it to be put there", self.name(sizing.asker)))]);
            self.tell(who, &Percept::Placed(sizing.clone()));
            if was_carried {
                self.return_from_placing(who);
            }
        }
        Stage::Done
    }
}
