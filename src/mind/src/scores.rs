use std::collections::BTreeMap;

use scenario::EntityId;

/// Everyone's points. Whoever has been given none has 0.
#[derive(Clone, Default)]
pub struct Scores(BTreeMap<EntityId, i32>);

impl Scores {
    pub fn of(&self, who: EntityId) -> i32 {
        self.0.get(&who).copied().unwrap_or(0)
    }

    pub fn set(&mut self, who: EntityId, points: i32) {
        self.0.insert(who, points);
    }

    pub fn iter(&self) -> impl Iterator<Item = (EntityId, i32)> {
        self.0.iter().map(|(who, points)| (*who, *points))
    }

    /// Whether they have points, and nobody else has as many.
    pub fn is_leading(&self, who: EntityId) -> bool {
        self.of(who) > 0 && self.iter().all(|(other, points)| other == who || points < self.of(who))
    }

    pub fn leader(&self) -> Option<EntityId> {
        self.0.keys().copied().find(|&who| self.is_leading(who))
    }
}
