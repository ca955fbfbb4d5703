//! Where the trainee looks.

use mind::Percept;
use protocol::{EventKind, Time};
use scenario::EntityId;

use crate::Exercise;

/// The gaze only passes over what it leaves sooner than this.
const SETTLES_AFTER: Time = Time::from_millis(500);

#[derive(Clone, Default)]
pub struct Gaze {
    /// With since when.
    rests_on: Option<(EntityId, Time)>,
    settled_on: Option<EntityId>,
}

impl Exercise {
    pub(crate) fn rest_gaze_on(&mut self, who: EntityId, target: Option<EntityId>) {
        self.tell(who, &Percept::Gaze(target));
        if who == self.scenario.trainee && self.gaze.rests_on.map(|(held, _)| held) != target {
            self.gaze.rests_on = target.map(|target| (target, self.now));
        }
    }

    pub(crate) fn report_gaze(&mut self) {
        if let Some((target, _)) = self.gaze.rests_on.filter(|(_, since)| self.now >= *since + SETTLES_AFTER)
            && self.gaze.settled_on.replace(target) != Some(target)
        {
            self.emit(EventKind::Attention { who: self.id(self.scenario.trainee), target: self.id(target) });
        }
    }
}
