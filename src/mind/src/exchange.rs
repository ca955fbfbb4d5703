//! One play of a dialogue game, as one participant sees it.

use language::acts;
use protocol::{Act, Id, Time};
use scenario::{EntityId, Feature, GameId, Literal, Move, QuestionId, Scenario, TaskId, Trigger};

use crate::reason::Reason;
use crate::{LineId, Order, Placing};

#[derive(Clone)]
pub struct Exchange {
    pub game: GameId,
    pub state: Id,
    pub partner: EntityId,
    pub subject: Subject,
    /// Features that come from how the exchange began.
    pub flags: Vec<Feature>,
    /// What set it off, if the partner did not.
    pub trigger: Option<Trigger>,
    /// What the mover has put to the partner.
    pub proposal: Option<Order>,
    /// When the state was entered or the mover last finished speaking.
    pub since: Time,
    /// The mover's line that is waiting or being spoken.
    pub line: Option<LineId>,
    /// Whether the partner has heard enough to answer.
    pub answerable: bool,
    /// Whether the next line answers something just heard.
    pub replying: bool,
    /// Whether it began with words that were meant for someone else.
    pub overheard: bool,
}

impl Exchange {
    pub fn new(partner: EntityId, subject: Subject, flags: &[Feature], now: Time) -> Self {
        Self {
            game: GameId::default(),
            state: Move::START.into(),
            partner,
            subject,
            flags: flags.to_vec(),
            trigger: None,
            proposal: None,
            since: now,
            line: None,
            answerable: true,
            replying: false,
            overheard: false,
        }
    }
}

/// What an exchange is about.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    /// The act that raised it.
    pub act: Id,
    pub task: Option<TaskId>,
    pub way: Option<usize>,
    pub crew: Vec<EntityId>,
    pub count: Option<usize>,
    pub place: Option<EntityId>,
    pub question: Option<QuestionId>,
    pub facts: Vec<Literal>,
    pub reason: Option<Reason>,
    /// Whether someone passed it on for the partner.
    pub relayed: bool,
    /// The third person or the thing that it is about.
    pub other: Option<EntityId>,
    /// Whether a person raised it in their own words, which must never go unanswered.
    pub by_person: bool,
    pub placing: Option<Placing>,
    /// Where a thing is to go, in words.
    pub spot: Option<String>,
}

impl Subject {
    pub fn of(order: &Order) -> Self {
        let (task, way, crew) = (Some(order.task), Some(order.way), order.crew.clone());
        Self { act: acts::ORDER.into(), task, way, crew, place: order.place, ..Self::default() }
    }

    pub fn from_act(act: &Act, scenario: &Scenario) -> Self {
        let slot = |name: &str| act.slots.get(name).map_or(&[][..], Vec::as_slice);
        let question = act.topic.as_ref().filter(|_| act.act == acts::ASK).and_then(|id| scenario.questions.find(id));
        let task = if act.act == acts::ASK { slot(acts::TASK).first() } else { act.topic.as_ref() };
        let task = task.and_then(|id| scenario.tasks.find(id));
        let way_of = |task: TaskId| scenario.tasks[task].ways.iter().position(|way| slot(acts::WAY).contains(&way.id));
        let engine_slots = [acts::WAY, acts::PLACE, acts::FACTS, acts::TASK, acts::FOR, acts::ABOUT, acts::LANDMARK];
        let crew = act.slots.iter().filter(|(name, _)| !engine_slots.contains(&name.as_str())).flat_map(|(_, ids)| ids);
        Self {
            act: act.act.clone(),
            task,
            way: task.and_then(way_of),
            crew: crew.filter_map(|id| scenario.entities.find(id)).collect(),
            count: act.count.map(|count| count as usize).filter(|count| *count > 0),
            place: slot(acts::PLACE).first().and_then(|id| scenario.entities.find(id)),
            question,
            facts: slot(acts::FACTS).iter().filter_map(|id| scenario.literal_from_id(id)).collect(),
            reason: None,
            relayed: !slot(acts::FOR).is_empty(),
            other: slot(acts::ABOUT).first().and_then(|id| scenario.entities.find(id)),
            placing: Placing::from_act(act, scenario),
            spot: None,
            by_person: false,
        }
    }

    /// An act about this subject.
    pub fn to_act(&self, name: &str, scenario: &Scenario) -> Act {
        let mut act = Act { topic: self.topic(scenario).cloned(), ..Act::new(name) };
        let Some(task) = self.task.filter(|_| self.question.is_none()).map(|task| &scenario.tasks[task]) else {
            return act;
        };
        let id = |entity: &EntityId| scenario.entities.id(*entity).clone();
        if let Some(slot) = task.slot().filter(|_| !self.crew.is_empty()) {
            act.slots.insert(slot.clone(), self.crew.iter().map(id).collect());
        }
        if let Some(way) = self.way.filter(|_| task.ways.len() > 1) {
            act.slots.insert(acts::WAY.into(), vec![task.ways[way].id.clone()]);
        }
        act.slots.extend(self.place.iter().map(|place| (acts::PLACE.into(), vec![id(place)])));
        act.count = self.count.map(|count| count as u32);
        act
    }

    pub fn topic<'a>(&self, scenario: &'a Scenario) -> Option<&'a Id> {
        self.question.map(|question| scenario.questions.id(question)).or(self.task.map(|task| scenario.tasks.id(task)))
    }

    /// The subject once the partner has said something more about it.
    pub fn with_reply(&self, reply: &Self, scenario: &Scenario) -> Self {
        if reply.act == acts::ORDER || reply.act == acts::ASK {
            return reply.clone();
        }
        let mut subject = self.with_remark(reply, scenario);
        if reply.act == acts::FRAGMENT {
            subject.place = reply.place.or(self.place);
            if !reply.crew.is_empty() || reply.count.is_some() {
                (subject.crew, subject.count) = (reply.crew.clone(), reply.count);
            }
        }
        subject
    }

    /// The same subject, with what the partner has claimed or named. Of opinions, only those that were asked for count.
    pub fn with_remark(&self, remark: &Self, scenario: &Scenario) -> Self {
        let was_asked = |claim: &Literal| {
            !scenario.facts[claim.fact].opinion
                || self.question.is_none_or(|question| scenario.questions[question].facts.contains(&claim.fact))
        };
        let facts = remark.facts.iter().copied().filter(was_asked).collect();
        // A social act that names nobody is aimed at its hearer.
        let other = remark.other.or(self.other.filter(|_| !scenario.social.contains_key(&remark.act)));
        Self { facts, other, placing: remark.placing, ..self.clone() }
    }
}
