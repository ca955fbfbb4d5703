//! Whom a line could reach, were it quiet.

use acoustics::{level_at_db, speech_level_db};
use protocol::Effort;
use scenario::{EntityId, EntityKind};

use crate::Exercise;

/// Speech is overheard down to this level.
const AUDIBLE_DB: f32 = 36.0;
/// Beyond this many metres, someone with a radio would sooner use it.
pub const EARSHOT: f32 = 12.0;

#[derive(Clone)]
pub struct Reach {
    pub to: Vec<EntityId>,
    /// In order.
    pub hearers: Vec<EntityId>,
    /// Those of them who get it by radio.
    pub on_net: Vec<EntityId>,
    pub effort: Effort,
    pub radio: bool,
    /// The roles through whose ears a person hears it.
    pub audience: Vec<EntityId>,
    /// Whether it has a sound.
    pub audible: bool,
}

impl Reach {
    /// Whether either line would get in the way of the other, for those in it or for the trainee.
    pub fn clashes(&self, speaker: EntityId, other: &Self, other_speaker: EntityId) -> bool {
        let disturbs = |line: &Self, by: EntityId, party: &Self, its_speaker: EntityId| {
            party.to.iter().chain([&its_speaker]).any(|who| *who == by || line.hearers.binary_search(who).is_ok())
        };
        (self.audible && other.audible)
            || disturbs(self, speaker, other, other_speaker)
            || disturbs(other, other_speaker, self, speaker)
    }
}

impl Exercise {
    pub(crate) fn net_between(&self, a: EntityId, b: EntityId) -> Option<&protocol::Id> {
        let theirs = &self.scenario.role(b)?.nets;
        self.scenario.role(a)?.nets.iter().find(|net| theirs.contains(net))
    }

    pub(super) fn reach(&self, speaker: EntityId, to: &[EntityId], radio: bool, effort: Effort) -> Reach {
        let (scenario, motion) = (&self.scenario, &self.motion);
        let nets: Vec<_> =
            to.iter().filter(|_| radio).filter_map(|&hearer| self.net_between(speaker, hearer)).collect();
        let is_broadcast = !radio && scenario.entities[speaker].kind == EntityKind::Station;
        let is_on_net = |hearer: &EntityId| {
            let is_tuned = scenario.role(*hearer).is_some_and(|role| role.nets.iter().any(|net| nets.contains(&net)));
            is_tuned || (is_broadcast && to.contains(hearer))
        };
        let is_in_earshot = |&hearer: &EntityId| {
            let level_db =
                || level_at_db(&scenario.stage, speech_level_db(effort), motion.head(speaker), motion.head(hearer));
            motion.is_present(speaker)
                && motion.is_present(hearer)
                && (to.contains(&hearer) || level_db() >= AUDIBLE_DB)
        };
        let others = || self.roles.iter().copied().filter(|&hearer| hearer != speaker);
        let hearers: Vec<EntityId> = others().filter(|hearer| is_on_net(hearer) || is_in_earshot(hearer)).collect();
        let audience: Vec<_> =
            hearers.iter().copied().chain([speaker]).filter(|&who| self.is_listened_through(who)).collect();
        let (audible, on_net) = (!audience.is_empty(), others().filter(is_on_net).collect());
        Reach { to: to.to_vec(), audible, audience, hearers, on_net, effort, radio }
    }
}
