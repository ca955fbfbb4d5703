//! Being asked to put a thing somewhere. Whether there is room is for the eyes to say, so the world answers that.

use language::acts;
use protocol::{Act, Time};
use scenario::{EntityId, Feature, Keyword, Marker, Scenario, Trigger};

use crate::Mind;
use crate::exchange::Subject;

/// The trainee is not thought idle for this long after asking.
const USUALLY_TAKES: Time = Time::from_secs(15);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placing {
    /// With none, it is what the asker last pointed at or spoke of.
    pub thing: Option<EntityId>,
    pub landmark: Option<Landmark>,
    /// With none, the thing goes on the landmark, or as near it as may be.
    pub side: Option<Marker>,
    pub frame: Option<Marker>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landmark {
    Named(EntityId),
    Pointed,
    Speaker,
    /// Where the speaker has just pointed, or else stands.
    Here,
    LastMoved,
}

/// How a placing looks to whoever is to do it.
#[derive(Clone, Debug)]
pub struct Sizing {
    pub asker: EntityId,
    pub thing: Option<EntityId>,
    pub verdict: Feature,
    /// What has taken the spot, or the board whose edge it is beyond.
    pub obstacle: Option<EntityId>,
    /// The spot, as in "to the left of the well".
    pub words: Option<String>,
}

impl Placing {
    pub(crate) fn from_act(act: &Act, scenario: &Scenario) -> Option<Self> {
        let slot = |name: &str| act.slots.get(name)?.first();
        let marker = |name| Marker::parse(slot(name)?).ok();
        let landmark = slot(acts::LANDMARK).and_then(|id| match id.as_str() {
            acts::POINTED => Some(Landmark::Pointed),
            acts::SPEAKER => Some(Landmark::Speaker),
            acts::HERE => Some(Landmark::Here),
            acts::LAST_MOVED => Some(Landmark::LastMoved),
            id => scenario.entities.find(id).map(Landmark::Named),
        });
        let thing = slot(acts::ABOUT).and_then(|id| scenario.entities.find(id));
        (act.act == acts::PUT).then_some(Self { thing, landmark, side: marker(acts::SIDE), frame: marker(acts::FRAME) })
    }
}

impl Mind {
    pub(crate) fn remark_on_placing(&mut self, trigger: Trigger, sizing: &Sizing) {
        let Sizing { asker, thing, verdict, obstacle, words } = sizing.clone();
        self.placings_owed = match trigger {
            Trigger::Placed => self.placings_owed.saturating_sub(1),
            _ => self.placings_owed + usize::from(verdict == Feature::Fine),
        };
        self.initiative.rest_until(if trigger == Trigger::Put { self.now + USUALLY_TAKES } else { self.now });
        let subject = Subject { other: thing, place: obstacle, spot: words, ..Subject::default() };
        self.prompt(trigger, asker, subject, &[verdict]);
    }
}
