//! A character that the instructor has taken over. Each move that it would make is offered instead, and made if picked.

use protocol::{Act, OfferedLine, TICK, Time};
use scenario::{Deed, EntityId, Feature, Literal, Move, Prompt, Trigger, Urgency};

use super::play::Choice;
use super::wording::Worded;
use crate::exchange::{Exchange, Subject};
use crate::{Line, LineId, Mind};

const REVIEWED_EVERY: Time = Time::from_secs(1);
/// By then the moment for a line has passed.
const OFFERED_FOR: Time = Time::from_secs(45);
const MOST_OFFERS: usize = 12;
const MOST_BELIEFS_OFFERED: usize = 4;

#[derive(Clone, Default)]
pub struct Takeover {
    is_on: bool,
    offers: Vec<Offer>,
    offers_made: u32,
    reviewed_at: Time,
    /// Set while the mind is casting about for things to say.
    is_suggesting: bool,
}

#[derive(Clone)]
struct Offer {
    line: OfferedLine,
    exchange: Exchange,
    /// The move's place in the exchange's game.
    index: usize,
    worded: Option<Worded>,
    until: Time,
}

fn is_same_matter(a: &Exchange, b: &Exchange) -> bool {
    let matter = |it: &Exchange| (it.game, it.partner, it.trigger, it.subject.task, it.subject.question);
    matter(a) == matter(b) && a.subject.facts == b.subject.facts
}

impl Mind {
    pub fn is_taken_over(&self) -> bool {
        self.takeover.is_on
    }

    /// What it has not begun to say is taken back.
    pub fn take_over(&mut self, now: Time) {
        (self.now, self.takeover.is_on) = (now, true);
        let waiting: Vec<LineId> = self.voice.pending_lines().map(|line| line.id).collect();
        waiting.into_iter().for_each(|line| self.withdraw(Some(line)));
        self.suggest();
    }

    /// What was not picked is dropped, and the mind starts from how things stand now.
    pub fn hand_back(&mut self, now: Time) {
        self.takeover = Takeover { offers_made: self.takeover.offers_made, ..Takeover::default() };
        self.exchanges.iter_mut().for_each(|open| open.since = now);
        self.now = now;
        self.initiative.rest_until(now);
        self.reconsider();
    }

    /// Offers a move in place of making it, while the mind is taken over. Gives whether it did.
    pub(super) fn holds_back(&mut self, choice: &Choice, exchange: &Exchange) -> bool {
        if !self.takeover.is_on {
            return false;
        }
        let (chosen, is_suggestion) = (choice.chosen, self.takeover.is_suggesting);
        // To hand out a task that it has taken on is no new choice.
        let hands_out = matches!(
            chosen.prompt,
            Prompt::Upon(Trigger::Muster | Trigger::Delegate | Trigger::Dismiss | Trigger::CallOff)
        );
        if hands_out || !self.offer(chosen, choice.worded.clone(), exchange, !is_suggestion) {
            return is_suggestion;
        }
        if !is_suggestion {
            self.offer_plainer_moves(choice, exchange);
            self.keep_listening(chosen, exchange);
        }
        true
    }

    /// Gives false for a move that neither says nor undertakes anything.
    fn offer(&mut self, chosen: &Move, worded: Option<Worded>, exchange: &Exchange, intended: bool) -> bool {
        let words = |line: &Line| line.parts.iter().map(|(words, _)| words.as_str()).collect::<Vec<_>>().join(" ");
        let text = match (&worded, exchange.subject.task) {
            (Some(worded), _) => Some(worded.parts.join(" ")),
            _ if chosen.deeds.contains(&Deed::Repeat) => self.voice.last_line().map(words),
            (None, task) => task
                .filter(|_| chosen.deeds.contains(&Deed::Commit))
                .map(|task| format!("(Without a word, starts {}.)", self.scenario.tasks[task].doing)),
        };
        let index = self.scenario.games[exchange.game].moves.iter().position(|it| std::ptr::eq(it, chosen));
        let Some((text, index)) = text.zip(index) else { return false };
        let (takeover, now) = (&mut self.takeover, self.now);
        let until = now + if takeover.is_suggesting { REVIEWED_EVERY } else { OFFERED_FOR };
        // The partner's new words take the place of the old.
        let answers_anew = intended && exchange.replying;
        takeover.offers.retain(|old| {
            !(answers_anew
                && old.exchange.replying
                && old.exchange.partner == exchange.partner
                && (now + REVIEWED_EVERY + TICK..until).contains(&old.until))
        });
        match takeover.offers.iter_mut().find(|old| old.index == index && is_same_matter(&old.exchange, exchange)) {
            Some(old) => (old.until, old.line.intended) = (old.until.max(until), old.line.intended || intended),
            None => {
                takeover.offers_made += 1;
                let line = OfferedLine {
                    line: takeover.offers_made,
                    text: language::SpokenClause::caption_of(&text),
                    intended,
                };
                takeover.offers.push(Offer { line, exchange: exchange.clone(), index, worded, until });
            }
        }
        true
    }

    /// The moves that apply too, and that the mind passed over for a more fitting one.
    fn offer_plainer_moves(&mut self, choice: &Choice, exchange: &Exchange) {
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
                && is_in_character(other)
                && (other.topics.is_empty() || topic.is_some_and(|topic| other.topics.contains(topic)))
                && (other.with.is_empty() || scenario.is_among(exchange.partner, &other.with));
            if is_rival && self.applies(other, &choice.assessment.features) {
                let Some(worded) = self.word(other, exchange, &choice.assessment) else { continue };
                self.offer(other, Some(worded), exchange, false);
            }
        }
    }

    fn applies(&self, it: &Move, features: &[Feature]) -> bool {
        it.when.holds(self) && it.features.iter().all(|(feature, wanted)| features.contains(feature) == *wanted)
    }

    /// It still believes what it is told, and an exchange that it owes its next turn to stays open.
    fn keep_listening(&mut self, chosen: &Move, exchange: &Exchange) {
        for &fact in exchange.subject.facts.iter().filter(|_| chosen.deeds.contains(&Deed::Believe)) {
            self.learn(fact, crate::Source::Told(exchange.partner));
        }
        let is_its_work = exchange.subject.task.is_some_and(|task| self.is_put_on(task));
        if matches!(chosen.prompt, Prompt::After(_))
            && exchange.state != Move::START
            && (!exchange.replying || is_its_work)
        {
            self.exchanges.push(Exchange { since: self.now, ..exchange.clone() });
        }
    }

    /// Drops what no longer holds, and looks for more.
    pub(crate) fn review_offers(&mut self) {
        if !self.takeover.is_on || self.now < self.takeover.reviewed_at + REVIEWED_EVERY {
            return;
        }
        self.suggest();
        let mut offers = std::mem::take(&mut self.takeover.offers);
        offers.retain(|offer| {
            let offered = &self.scenario.games[offer.exchange.game].moves[offer.index];
            self.now < offer.until
                && offer.worded.iter().flat_map(|it| &it.facts).all(|&fact| self.beliefs.holds(fact))
                && self.applies(offered, &self.assess(&offer.exchange).features)
        });
        self.takeover.offers = offers;
    }

    /// Its advice, an outburst, what it knows best, and "say again".
    fn suggest(&mut self) {
        let (scenario, role) = (self.scenario.clone(), self.role());
        let is_its_field = |fact| {
            role.reports.contains(&fact)
                || scenario.facts[fact].known_to.contains(&self.me)
                || self.values.iter().any(|it| it.wanted.fact == fact)
        };
        let gives_news = !role.outsider || self.needs_radio(scenario.trainee);
        let mut beliefs: Vec<(Time, Literal)> =
            (scenario.facts.keys().filter(|&fact| gives_news && is_its_field(fact)))
                .filter_map(|fact| self.beliefs.fact(fact).map(|it| (it.since, Literal { fact, value: it.value })))
                .filter(|(_, it)| !scenario.facts[it.fact].says[usize::from(it.value)].is_empty())
                .collect();
        beliefs.sort_by_key(|(since, _)| std::cmp::Reverse(*since));
        let news = beliefs.iter().take(MOST_BELIEFS_OFFERED).map(|&(_, it)| (Trigger::News, vec![it]));
        let advice = (!role.outsider).then_some(Trigger::Stuck);
        let others = advice.into_iter().chain([Trigger::Cope, Trigger::Unheard]).map(|trigger| (trigger, Vec::new()));
        (self.takeover.is_suggesting, self.takeover.reviewed_at) = (true, self.now);
        for (trigger, facts) in others.chain(news) {
            let flags = (trigger == Trigger::Stuck).then_some(Feature::Again);
            self.prompt(trigger, scenario.trainee, Subject { facts, ..Subject::default() }, flags.as_slice());
        }
        self.takeover.is_suggesting = false;
    }

    /// Those that it would have said come first, the newest at the top.
    pub(crate) fn offered_lines(&self) -> Vec<OfferedLine> {
        let mut offers: Vec<&Offer> = self.takeover.offers.iter().collect();
        offers.sort_by_key(|it| {
            let is_reply = it.exchange.replying && it.exchange.trigger.is_none();
            (!it.line.intended, !is_reply, it.line.intended.then_some(std::cmp::Reverse(it.line.line)))
        });
        offers.into_iter().take(MOST_OFFERS).map(|offer| offer.line.clone()).collect()
    }

    pub(crate) fn unanswered_while_taken_over(&self) -> impl Iterator<Item = EntityId> {
        self.takeover.offers.iter().filter(|it| it.line.intended && it.exchange.replying).map(|it| it.exchange.partner)
    }

    /// Makes an offered move, with all that it does. Gives its words, unless it is no longer on offer.
    pub fn pick(&mut self, now: Time, line: u32) -> Option<String> {
        let Offer { line, mut exchange, index, worded, .. } =
            self.takeover.offers.iter().find(|it| it.line.line == line)?.clone();
        let (scenario, game) = (self.scenario.clone(), exchange.game);
        let (chosen, first_intent) = (&scenario.games[game].moves[index], self.intents.len());
        self.now = now;
        self.takeover.offers.retain(|other| !is_same_matter(&other.exchange, &exchange));
        self.close_exchanges(|open| is_same_matter(open, &exchange));
        let assessment = self.assess(&exchange);
        self.make(Choice { game, chosen, worded, assessment }, &mut exchange);
        if let Some(state) = chosen.next.clone() {
            let replying = exchange.replying && exchange.line.is_some();
            self.exchanges.push(Exchange { state, since: now, replying, ..exchange });
        }
        let whose = match line.intended {
            true => format!("The instructor picked the line that {} would have said anyway.", self.name_of(self.me)),
            false => format!("The instructor picked this line for {}.", self.name_of(self.me)),
        };
        for intent in &mut self.intents[first_intent..] {
            if let crate::Intent::Say(said) = intent {
                said.why.truncate(if line.intended { usize::MAX } else { 0 });
                said.why.insert(0, whose.clone());
            }
        }
        Some(line.text)
    }

    /// Says the instructor's words as its own, so that it takes them up again if it is cut off, or asked to repeat.
    pub fn improvise(
        &mut self,
        to: EntityId,
        parts: Vec<(String, Option<Act>)>,
        expects_answer: bool,
        radio: bool,
    ) -> LineId {
        let feeling = self.shown(to);
        let line = Line {
            parts,
            expects_answer,
            radio,
            why: vec![format!("The instructor improvised this line for {}.", self.name_of(self.me))],
            prosody: self.prosody(feeling.as_ref()),
            feeling,
            ..Line::plain(to, String::new(), Urgency::Reply)
        };
        self.say(line, Vec::new(), None, true)
    }

    /// Whether the line is still waiting, or being spoken.
    pub fn is_saying(&self, line: LineId) -> bool {
        self.voice.pending_lines().any(|pending| pending.id == line)
    }
}
