//! The main characters keep themselves in the picture, facing the trainee and out of each other's way, as actors do.

use glam::Vec3;
use protocol::{Time, direction_of_yaw, turn_between_deg, yaw_of_direction};
use scenario::EntityId;
use stage::Appearance;

use crate::Exercise;

const LOOKS_EVERY: Time = Time::from_millis(500);
/// Further off, nobody is part of the conversation.
const STAGE_DEPTH: f32 = 9.0;
/// Half the width of someone who may hide another, and of a face that must stay in view.
const HALF_SHOULDERS: f32 = 0.3;
const HALF_FACE: f32 = 0.15;
/// A new place is this much clearer than it need be, so that nobody keeps shuffling.
const SLACK_DEG: f32 = 2.0;

/// As the trainee sees it.
#[derive(Clone, Copy)]
struct Mark {
    azimuth_deg: f32,
    range: f32,
}

impl Mark {
    fn half_angle_deg(&self, half_width: f32) -> f32 {
        libm::atan2f(half_width, self.range).to_degrees()
    }

    fn overlaps(&self, other: &Self, slack_deg: f32) -> bool {
        let (near, far) = if self.range < other.range { (self, other) } else { (other, self) };
        let apart_deg = turn_between_deg(self.azimuth_deg, other.azimuth_deg).abs();
        apart_deg < near.half_angle_deg(HALF_SHOULDERS) + far.half_angle_deg(HALF_FACE) + slack_deg
    }
}

impl Exercise {
    pub(crate) fn stage_characters(&mut self) {
        let trainee = self.scenario.trainee;
        if !self.now.millis().is_multiple_of(LOOKS_EVERY.millis()) {
            return;
        }
        // A screen is fixed in the room, so marks are taken from the room's middle and not from a swaying head.
        let view = self.motion.viewpoint(trainee);
        let has_settled = std::mem::replace(&mut self.last_staged_for, view.position) == view.position;
        let mark_of = |who: EntityId| {
            let offset = self.motion.position(who) - view.position.with_y(0.0);
            Mark { azimuth_deg: turn_between_deg(view.yaw_deg, yaw_of_direction(offset)), range: offset.length() }
        };
        let cast: Vec<(EntityId, Mark)> = (self.scenario.entities.keys())
            .filter(|&who| who != trainee && self.motion.is_present(who) && self.is_main_character(who))
            .filter(|&who| self.motion.has_arrived(who))
            .map(|who| (who, mark_of(who)))
            .filter(|(_, mark)| has_settled && mark.range < STAGE_DEPTH)
            .collect();
        let is_free = |who| self.is_at_leisure(who);
        // One at a time, so that two who hide each other do not both step aside.
        let step = cast.iter().filter(|(who, _)| is_free(*who)).find_map(|&(who, mark)| {
            let is_speaking = self.floor.is_addressing(who, trainee);
            let is_good = |mark: &Mark, slack_deg: f32| {
                cast.iter().all(|(other, theirs)| *other == who || !mark.overlaps(theirs, slack_deg))
                    && (!is_speaking || self.is_on_screen(mark, slack_deg))
            };
            let spot = |mark: &Mark| {
                view.position.with_y(0.0) + direction_of_yaw(view.yaw_deg + mark.azimuth_deg) * mark.range
            };
            let turns_deg = (1..=90).flat_map(|step| [2.0, -2.0].map(|side| side * step as f32));
            let marks = turns_deg.map(|by| Mark { azimuth_deg: turn_between_deg(0.0, mark.azimuth_deg + by), ..mark });
            let mut spots = marks.filter(|mark| is_good(mark, SLACK_DEG)).map(|mark| spot(&mark));
            let is_open = |spot: &Vec3| self.motion.is_in_plain_reach(trainee, *spot);
            (!is_good(&mark, 0.0)).then(|| spots.find(is_open)).flatten().map(|spot| (who, spot))
        });
        match step {
            Some((who, spot)) => self.motion.step_to(who, spot, yaw_of_direction(view.position - spot), self.now),
            None => {
                let speakers = cast.iter().filter(|(who, _)| is_free(*who) && self.floor.is_addressing(*who, trainee));
                for who in speakers.map(|(who, _)| *who).collect::<Vec<_>>() {
                    self.motion.square_up(who, trainee);
                }
            }
        }
    }

    /// Whether the exercise may move someone a few steps without getting in anyone's way.
    pub(crate) fn is_at_leisure(&self, who: EntityId) -> bool {
        self.motion.is_idle(who)
            && !self.is_played(who)
            && !self.placings.is_busy(who)
            && !self.routines.iter().any(|routine| routine.is_done_by(who))
    }

    fn is_main_character(&self, who: EntityId) -> bool {
        let appearance = self.scenario.stage.appearances.get(self.scenario.entities.id(who));
        matches!(appearance, Some(Appearance::Person(look)) if look.close_up)
    }

    /// At a desk or in a headset the trainee can turn to anyone.
    fn is_on_screen(&self, mark: &Mark, slack_deg: f32) -> bool {
        let margin_deg = mark.half_angle_deg(2.0 * HALF_SHOULDERS) + 4.0 * slack_deg;
        self.presence.screen.filter(|screen| !screen.shows_gaze).is_none_or(|screen| {
            (screen.right_deg + margin_deg..=screen.left_deg - margin_deg).contains(&mark.azimuth_deg)
        })
    }
}
