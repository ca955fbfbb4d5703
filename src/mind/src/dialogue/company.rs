//! Talk among several: who is meant by "she", what each has claimed, and how the mind stands to those it is about.

use std::collections::BTreeMap;

use language::acts;
use protocol::{Act, Id, Time};
use scenario::{EntityId, FactId, Feature, Literal, Party};

use crate::affect::Treatment;
use crate::exchange::{Exchange, Subject};
use crate::{LineId, Mind};

const LIKED_FROM: f32 = 0.3;
/// An offer tempts when its worth, with this share of the regard for whoever makes it, comes to this.
const TEMPTS_FROM: f32 = 0.7;
const REGARD_S_SHARE: f32 = 0.4;
/// By then a remark on what was overheard would make no sense.
const REMARK_WAITS: Time = Time::from_secs(12);
const OPINION_STAYS_FRESH: Time = Time::from_secs(35);

#[derive(Clone, Default)]
pub struct Company {
    /// Those who have spoken or been spoken of, latest last.
    salient: Vec<EntityId>,
    /// The opinions that each has voiced, the latest speaker last.
    claims: Vec<(EntityId, Vec<Literal>)>,
    /// How often each speaker has made each act about each person or thing.
    times: BTreeMap<(EntityId, Id, EntityId), u32>,
    /// When each last gave an opinion of their own, latest last.
    voiced: Vec<(EntityId, Time)>,
    /// The opinions that were last asked for.
    asked_for: Vec<FactId>,
    /// Whom the last line was said to.
    addressee: Option<EntityId>,
    /// The mind's waiting remark, with those whose talk it is on, and since when.
    remark: Option<(LineId, [Option<EntityId>; 3], Time)>,
}

impl Company {
    pub fn latest(&self, other_than: EntityId) -> Option<EntityId> {
        self.salient.iter().copied().rfind(|&who| who != other_than)
    }

    pub fn opinions_of(&self, who: EntityId) -> Vec<Literal> {
        self.claims.iter().filter(|(by, _)| *by == who).flat_map(|(_, claims)| claims).copied().collect()
    }

    pub fn times(&self, speaker: EntityId, act: &Id, target: EntityId) -> u32 {
        self.times.get(&(speaker, act.clone(), target)).copied().unwrap_or(0)
    }

    fn bring_up(&mut self, who: EntityId) {
        self.salient.retain(|known| *known != who);
        self.salient.push(who);
    }
}

impl Mind {
    /// Settles who "he" or "she" is. An endorsement is of whoever last gave an opinion.
    pub(super) fn settle_pronoun(&self, act: &mut Act, speaker: EntityId, pointed_at: Option<EntityId>) {
        let pronoun = match act.slots.get(acts::ABOUT).and_then(|ids| ids.first()).map(Id::as_str) {
            Some(acts::HE) => "he",
            Some(acts::SHE) => "she",
            _ => return,
        };
        let (scenario, company) = (&self.scenario, &self.discourse.company);
        let endorses = scenario.social.get(&act.act).is_some_and(|social| social.endorses);
        let claimants = company
            .voiced
            .iter()
            .rev()
            .filter(|(_, at)| endorses && self.now < *at + OPINION_STAYS_FRESH)
            .map(|(who, _)| *who);
        let mut likely = (pointed_at.into_iter().chain(claimants))
            .chain(company.salient.iter().rev().copied())
            .chain(scenario.entities.keys().filter(|&who| self.beliefs.is_present(who)));
        let fits = |&who: &EntityId| {
            who != speaker && scenario.is_character(who) && scenario.pronoun(who).is_none_or(|its| its == pronoun)
        };
        match likely.find(fits) {
            Some(who) => act.slots.insert(acts::ABOUT.into(), vec![self.id(who)]),
            None => act.slots.remove(acts::ABOUT),
        };
    }

    /// What anyone in the room takes from a line, the speaker too.
    pub(super) fn note_company(&mut self, speaker: EntityId, to: &[EntityId], said: &[Act]) {
        let scenario = self.scenario.clone();
        self.discourse.company.bring_up(speaker);
        self.discourse.company.addressee = to.first().copied();
        for act in said {
            let (subject, company) = (Subject::from_act(act, &scenario), &mut self.discourse.company);
            let social = scenario.social.get(&act.act).copied();
            let target = subject.other.or(social.and(to.first().copied()));
            let is_opinion = |&fact: &FactId| scenario.facts[fact].opinion;
            let asked_for = subject.question.map(|question| &scenario.questions[question].facts);
            if let Some(facts) = asked_for.filter(|facts| facts.iter().any(is_opinion)) {
                company.asked_for.clone_from(facts);
            }
            let mut opinions: Vec<Literal> = match target.filter(|_| social.is_some_and(|it| it.endorses)) {
                Some(endorsed) => company.opinions_of(endorsed),
                None => subject.facts.into_iter().filter(|it| scenario.facts[it.fact].opinion).collect(),
            };
            // A bare "two" may fit several questions, and answers the one in hand.
            if opinions.iter().any(|it| company.asked_for.contains(&it.fact)) {
                opinions.retain(|it| company.asked_for.contains(&it.fact));
            }
            if !opinions.is_empty() {
                let mut held = company.opinions_of(speaker);
                held.retain(|old| opinions.iter().all(|new| new.fact != old.fact));
                if social.is_none() {
                    company.voiced.retain(|(who, _)| *who != speaker);
                    company.voiced.push((speaker, self.now));
                }
                company.claims.retain(|(who, _)| *who != speaker);
                company.claims.push((speaker, [held, opinions].concat()));
            }
            let Some(target) = target else { continue };
            let times = company.times.entry((speaker, act.act.clone(), target)).or_default();
            let repeats = std::mem::replace(times, *times + 1);
            if let Some(social) = social.filter(|_| target != speaker && scenario.is_character(target)) {
                if social.goodwill < 0.0 {
                    company.bring_up(target);
                }
                self.weigh_treatment(Treatment { act: &act.act, social, speaker, target, repeats });
            }
        }
    }

    pub(super) fn note_remark(&mut self, line: LineId, exchange: &Exchange) {
        let parties = [Some(exchange.partner), exchange.subject.other, self.discourse.company.addressee];
        let earlier = self.discourse.company.remark.replace((line, parties, self.now));
        self.withdraw(earlier.map(|(line, ..)| line));
    }

    /// One bystander's remark is enough, so the mind's own is dropped when another has spoken, or the moment has passed.
    pub(super) fn review_remark(&mut self, speaker: Option<EntityId>) {
        let now = self.now;
        let stale = self.discourse.company.remark.take_if(|(_, parties, since)| {
            now > *since + REMARK_WAITS || (speaker.is_some() && !parties.contains(&speaker))
        });
        self.withdraw(stale.map(|(line, ..)| line).filter(|&line| self.is_saying(line)));
    }

    pub(super) fn party(&self, party: Party, exchange: &Exchange) -> Option<EntityId> {
        match party {
            Party::Named(who) => Some(who),
            Party::Partner => Some(exchange.partner),
            Party::Other => exchange.subject.other,
            Party::Winner => Some(self.scores.leader().unwrap_or(self.scenario.lead)),
        }
    }

    pub(super) fn company_features(&self, exchange: &Exchange) -> impl Iterator<Item = Feature> + use<> {
        let (partner, other) = (exchange.partner, exchange.subject.other);
        let for_other = other.filter(|&other| other != self.me).map_or(0.0, |other| self.regard(other));
        let worth = self.role().worth.iter().rfind(|(thing, _)| Some(*thing) == other).map_or(0.0, |(_, worth)| *worth);
        let features = [
            (Feature::Senior, self.scenario.role(partner).is_some_and(|role| role.leader == Some(self.me))),
            (Feature::Liked, self.regard(partner) >= LIKED_FROM),
            (Feature::Hurt, self.attacker_of(partner).is_some_and(|attacker| attacker != self.me)),
            (Feature::AboutMe, other.map_or(exchange.replying, |other| other == self.me)),
            (Feature::AboutFriend, for_other >= LIKED_FROM),
            (Feature::AboutFoe, for_other <= -LIKED_FROM),
            (Feature::Tempted, worth > 0.0 && worth + REGARD_S_SHARE * self.regard(partner) >= TEMPTS_FROM),
            (Feature::Insulted, worth < 0.0),
            (Feature::Claimed, !exchange.subject.facts.is_empty()),
            (Feature::Leading, self.scores.is_leading(partner)),
        ];
        features.into_iter().filter_map(|(feature, is_so)| is_so.then_some(feature))
    }
}
