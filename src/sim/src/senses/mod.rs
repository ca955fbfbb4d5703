//! What each character can see and hear, and what it attends to. Minds learn of the world only through these.

mod attention;
mod hearing;
mod sight;

use protocol::{TICK, Time};
use scenario::{EntityId, Key, Scenario, TaskId};

pub use self::attention::Pull;
pub use self::hearing::{Exposure, LISTENS_EVERY};
use crate::Exercise;

/// Each character takes the scene in once in this many ticks.
const TICKS_BETWEEN_LOOKS: u64 = 15;

/// What has changed that one character has not yet seen.
#[derive(Clone, Default)]
pub struct Unseen {
    /// Each with those who would show how it stands.
    pub tasks: Vec<(TaskId, Vec<EntityId>)>,
    /// Those who have come or gone.
    pub comings: Vec<EntityId>,
    /// The last line of the trainee's, or to this character, that it could not make out: whose, when, and the words.
    pub missed: Option<(EntityId, Time, String)>,
    glances_next: Time,
    glances: usize,
    turned_round: Time,
    /// The eye and its yaw when the set was last surveyed. The same view would show nothing new.
    surveyed_from: Option<(glam::Vec3, f32)>,
}

#[derive(Clone)]
pub struct Senses {
    /// By entity.
    pub unseen: Vec<Unseen>,
}

impl Senses {
    pub fn new(scenario: &Scenario) -> Self {
        Self { unseen: vec![Unseen::default(); scenario.entities.len()] }
    }
}

impl Exercise {
    pub(crate) fn run_senses(&mut self) {
        let tick = self.now.millis() / TICK.millis();
        if self.now.millis().is_multiple_of(LISTENS_EVERY.millis()) {
            self.notice_sounds();
        }
        for index in 0..self.roles.len() {
            let who = self.roles[index];
            if (tick + who.index() as u64).is_multiple_of(TICKS_BETWEEN_LOOKS) && self.motion.is_present(who) {
                self.take_in_view(who);
                self.glance(who);
            }
        }
    }
}
