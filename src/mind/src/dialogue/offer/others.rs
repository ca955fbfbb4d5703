//! Lines that suit the moment, though the character would not have said them.

use protocol::Time;
use scenario::{Feature, Literal, Move, Prompt, Trigger};

use crate::Mind;
use crate::dialogue::play::Choice;
use crate::exchange::{Exchange, Subject};

const MOST_BELIEFS_OFFERED: usize = 4;

impl Mind {
    /// The moves that apply too, and that the mind passed over for a more fitting one.
    pub(super) fn offer_plainer_moves(&mut self, choice: &Choice, exchange: &Exchange) {
        let scenario = self.scenario.clone();
        let topic = exchange.subject.topic(&scenario);
        let shares_prompt = |it: &Move| match (&it.prompt, &choice.chosen.prompt) {
            (Prompt::Hears(these), Prompt::Hears(those)) => those.iter().all(|act| these.contains(act)),
            (this, that) => this == that,
        };
        // Someone with a manner of their own does not fall back on the library's, nor a radio voice on plain talk.
        let is_by_radio = |it: &Move| it.features.contains(&(Feature::Radio, true));
        let is_in_character = |it: &Move| it.who == choice.chosen.who && is_by_radio(it) == is_by_radio(choice.chosen);
        for other in &scenario.games[exchange.game].moves {
            let is_rival = !std::ptr::eq(other, choice.chosen)
                && other.states.contains(&exchange.state)
                && shares_prompt(other)
                && other.overhears == choice.chosen.overhears
                && other.about == choice.chosen.about
                && is_in_character(other)
                && (other.topics.is_empty() || topic.is_some_and(|topic| other.topics.contains(topic)))
                && (other.with.is_empty() || scenario.is_among(exchange.partner, &other.with));
            if is_rival && self.applies(other, &choice.assessment) {
                let Some(worded) = self.word(other, exchange, &choice.assessment) else { continue };
                self.offer(other, Some(worded), exchange, false);
            }
        }
    }

    /// Its advice, an outburst, what it knows best, and "say again".
    pub(in crate::dialogue) fn suggest(&mut self) {
        let (scenario, role) = (self.scenario.clone(), self.role());
        let is_its_field = |fact| {
            role.reports.contains(&fact)
                || scenario.facts[fact].known_to.contains(&self.me)
                || self.values.iter().any(|it| it.wanted.fact == fact)
        };
        let gives_news = !role.outsider || self.needs_radio(scenario.lead);
        let mut beliefs: Vec<(Time, Literal)> =
            (scenario.facts.keys().filter(|&fact| gives_news && is_its_field(fact)))
                .filter_map(|fact| self.beliefs.fact(fact).map(|it| (it.since, Literal { fact, value: it.value })))
                .filter(|(_, it)| !scenario.facts[it.fact].says[usize::from(it.value)].is_empty())
                .collect();
        beliefs.sort_by_key(|(since, _)| std::cmp::Reverse(*since));
        let news = beliefs.iter().take(MOST_BELIEFS_OFFERED).map(|&(_, it)| (Trigger::News, vec![it]));
        // A seat's menu has its own "say again", and no use for a hint with no plan behind it.
        let advice = (!(role.outsider || self.played && self.values.is_empty())).then_some(Trigger::Stuck);
        let unheard = (!self.played).then_some(Trigger::Unheard);
        let others = advice.into_iter().chain([Trigger::Cope]).chain(unheard).map(|trigger| (trigger, Vec::new()));
        (self.takeover.is_suggesting, self.takeover.reviewed_at) = (true, self.now);
        for (trigger, facts) in others.chain(news) {
            let flags = (trigger == Trigger::Stuck).then_some(Feature::Again);
            self.prompt(trigger, scenario.lead, Subject { facts, ..Subject::default() }, flags.as_slice());
        }
        self.takeover.is_suggesting = false;
    }
}
