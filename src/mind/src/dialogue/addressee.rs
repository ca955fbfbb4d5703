//! Whom a person means, from vocative, context, gaze and topic.

use language::acts;
use protocol::{Act, Readings, Time};
use scenario::{AnswerSource, EntityId, EntityKind, Move, Prompt, Scenario};

use crate::exchange::Subject;
use crate::{Mind, Utterance};

const CONVERSATION_LASTS: Time = Time::from_secs(45);
const GLANCE_LASTS: Time = Time::from_secs(20);

/// A person's words as the speaker's own mind takes them.
#[derive(Clone, Debug, PartialEq)]
pub struct Addressed {
    pub to: Vec<EntityId>,
    pub acts: Vec<Act>,
    pub sure: bool,
    /// Those who would take the acts up, if they heard them.
    pub answerers: Vec<EntityId>,
}

impl Mind {
    /// A person knows who is in another scene without having to look.
    pub fn note_far_off(&mut self, far_off: Vec<EntityId>, aide_at_hand: EntityId) {
        (self.discourse.far_off, self.discourse.aide_at_hand) = (far_off, Some(aide_at_hand));
    }

    fn last_resort(&self) -> EntityId {
        self.discourse.aide_at_hand.unwrap_or(self.scenario.aide_of(self.me))
    }

    fn is_here(&self, who: EntityId) -> bool {
        self.beliefs.is_present(who) && !self.discourse.far_off.contains(&who)
    }

    /// Works out what the person who plays this role means, and to whom. Words that are `keyed` into the radio
    /// and name nobody are for the station that last called.
    pub fn address(&mut self, now: Time, text: &str, readings: &Readings, keyed: bool) -> Addressed {
        self.now = now;
        let meaning = self.interpret(self.me, readings);
        let is_someone_else = |who: &EntityId| *who != self.me && self.scenario.role(*who).is_some();
        let mut to: Vec<EntityId> =
            readings.to.iter().filter_map(|id| self.scenario.entities.find(id)).filter(is_someone_else).collect();
        // In "no, the other crew", a name is an argument and not a call.
        let is_argument = |act: &Act| act.act == acts::FRAGMENT || meaning.continues;
        if let Some(station) = self.discourse.last_station.filter(|_| keyed && to.is_empty()) {
            to.push(station);
        } else if to.is_empty() || meaning.acts.iter().any(is_argument) {
            let weightiest =
                meaning.acts.iter().find(|act| act.topic.is_some()).filter(|_| meaning.acts[0].act != acts::ACCEPT);
            to = vec![weightiest.or(meaning.acts.first()).map_or(self.last_resort(), |act| self.likely_addressee(act))];
            for act in meaning.acts.iter().filter(|act| act.topic.is_some()) {
                let hearer = self.likely_addressee(act);
                to.extend((!to.contains(&hearer)).then_some(hearer));
            }
        }
        if meaning.acts.iter().any(|act| act.act != acts::BACKCHANNEL) {
            let answers = |act: &Act| act.act != acts::ASK && act.act != acts::REPEAT && act.act != acts::UNKNOWN;
            if meaning.acts.iter().any(answers) {
                self.discourse.askers.retain(|(asker, _)| !to.contains(asker));
            }
            self.discourse.last_addressee = Some((to[0], now));
            let utterance = Utterance {
                from: self.me,
                to: to.clone(),
                text: text.into(),
                readings: Readings::default(),
                expects_answer: false,
                by_person: true,
            };
            self.remember(&utterance, &meaning.acts);
        }
        let answerer = |act: &Act| handler(&self.scenario, &Subject::from_act(act, &self.scenario), &to);
        let answerers = meaning.acts.iter().filter_map(answerer).filter(|&who| who != self.me).collect();
        let meant = Addressed { to, acts: meaning.acts, sure: meaning.sure, answerers };
        self.follow_through(&meant);
        meant
    }

    pub(super) fn likely_addressee(&self, act: &Act) -> EntityId {
        let (scenario, discourse) = (&self.scenario, &self.discourse);
        let within = |when: Option<(EntityId, Time)>, limit: Time| {
            when.filter(|(who, at)| self.now - *at < limit && !discourse.far_off.contains(who)).map(|(who, _)| who)
        };
        let is_station = |who: &EntityId| scenario.entities[*who].kind == EntityKind::Station;
        let is_outsider = |who: &EntityId| scenario.role(*who).is_some_and(|role| role.outsider);
        let gazed_at = within(discourse.gaze, GLANCE_LASTS)
            .filter(|&who| scenario.role(who).is_some() && self.beliefs.is_present(who));
        let asker = within(discourse.askers.last().copied(), CONVERSATION_LASTS);
        let speaker = within(discourse.last_speaker, CONVERSATION_LASTS);
        let engaged = within(discourse.last_addressee, CONVERSATION_LASTS).filter(|who| speaker == Some(*who));
        let subject = Subject::from_act(act, scenario);
        let found = match (subject.question.map(|question| &scenario.questions[question]), subject.task) {
            (Some(question), None) if question.source == AnswerSource::Reasons => {
                // A bystander's outburst does not take the place of the conversation that it broke into.
                let is_outburst =
                    speaker.is_some_and(|who| is_outsider(&who) && engaged.is_none() && gazed_at != speaker);
                let partner = within(discourse.last_addressee, CONVERSATION_LASTS);
                asker.or(partner).filter(|_| is_outburst).or(speaker).or(gazed_at)
            }
            (Some(_), Some(task)) => speaker.filter(|who| !is_station(who)).or(Some(scenario.tasks[task].responsible)),
            (Some(question), None) => {
                let expert = question.answered_by.filter(|who| self.is_here(*who) || speaker == Some(*who));
                let could_answer = |&who: &EntityId| {
                    !is_outsider(&who) || question.answers.iter().any(|answer| scenario.is_among(who, &answer.who))
                };
                let is_general = question.answered_by.is_none() && question.source != AnswerSource::Plan;
                let has_own_answer =
                    |&who: &EntityId| question.answers.iter().any(|answer| scenario.is_among(who, &answer.who));
                let accoster = asker.or(speaker.filter(|who| !is_outsider(who))).filter(has_own_answer);
                let partner = engaged.filter(could_answer).or(accoster.filter(|who| !is_station(who)));
                gazed_at.filter(could_answer).or(expert).or(partner.filter(|_| is_general))
            }
            (None, Some(task)) => {
                let on_the_line = engaged.filter(|who| is_station(who) && scenario.candidates(task).contains(who));
                gazed_at.filter(|who| !is_outsider(who)).or(on_the_line).or(Some(scenario.tasks[task].responsible))
            }
            (None, None) => match act.act.as_str() {
                acts::CANCEL => {
                    let ordered = discourse
                        .previous(self.me, self.now)
                        .and_then(|previous| Subject::from_act(previous, scenario).task);
                    ordered.map(|task| scenario.tasks[task].responsible).or(speaker.filter(|who| !is_station(who)))
                }
                acts::REPEAT => speaker.or(gazed_at),
                acts::REPORT => {
                    let wants_news =
                        |(who, at): &&(EntityId, Time)| self.now - *at < CONVERSATION_LASTS && is_outsider(who);
                    let on_the_line = within(discourse.last_addressee, CONVERSATION_LASTS).filter(is_station);
                    let enquirer = discourse.askers.iter().rfind(wants_news).map(|(who, _)| *who);
                    enquirer.or(gazed_at).or(on_the_line).or(asker).or(speaker)
                }
                acts::ACCEPT | acts::REJECT | acts::INSIST | acts::FRAGMENT => asker.or(speaker).or(gazed_at),
                acts::UNKNOWN | acts::CALL => gazed_at.or(asker).or(engaged),
                acts::PUT => None,
                _ => match scenario.social.get(&act.act) {
                    Some(social) if subject.other.is_none() => {
                        let needs_it = self.latest_hurt().filter(|_| social.soothes || social.against < 0.0);
                        gazed_at.or(needs_it).or(asker).or(discourse.company.latest(self.me))
                    }
                    // What is said of someone answers whoever asked, wherever the speaker is looking.
                    Some(_) => asker.or(gazed_at).or(speaker).or(subject.other.filter(|&it| scenario.is_character(it))),
                    None => {
                        let likely = [gazed_at, subject.other.and_then(|it| self.dealer_in(it)), asker, speaker];
                        let others = [self.last_resort()].into_iter().chain(scenario.entities.keys());
                        let mut anyone = likely.into_iter().flatten().chain(others.filter(|&who| self.is_here(who)));
                        anyone.find(|&who| self.has_move_for(who, act)).or(likely.into_iter().flatten().next())
                    }
                },
            },
        };
        found.filter(|&who| who != self.me).unwrap_or(self.last_resort())
    }

    fn has_move_for(&self, who: EntityId, act: &Act) -> bool {
        let takes_it_up = |it: &Move| {
            matches!(&it.prompt, Prompt::Hears(acts) if acts.contains(&act.act))
                && (it.who.is_empty() || self.scenario.is_among(who, &it.who))
        };
        who != self.me && self.scenario.role(who).is_some() && self.scenario.moves().any(|(.., it)| takes_it_up(it))
    }

    /// Whoever is here and puts a worth on this thing.
    fn dealer_in(&self, thing: EntityId) -> Option<EntityId> {
        let deals = |who| self.scenario.role(who).is_some_and(|role| role.worth.iter().any(|(it, _)| *it == thing));
        self.scenario.entities.keys().find(|&who| deals(who) && self.is_here(who))
    }
}

/// Which of an utterance's addressees an act is for. An order to a crew is taken up by whoever runs its task.
pub fn handler(scenario: &Scenario, subject: &Subject, to: &[EntityId]) -> Option<EntityId> {
    let first = *to.first()?;
    if let Some(question) = subject.question {
        return scenario.questions[question].answered_by.filter(|expert| to.contains(expert)).or(Some(first));
    }
    let is_crew = |who: EntityId| is_crew(scenario, who);
    let Some(task) = subject.task else {
        let leader = scenario.role(first)?.leader.filter(|_| subject.act == acts::CANCEL && is_crew(first));
        return leader.or(Some(first));
    };
    let responsible = scenario.tasks[task].responsible;
    Some(if to.contains(&responsible) || is_crew(first) { responsible } else { first })
}

/// An order that is given to crews, and names none, is meant for them.
pub fn addressed_crew(scenario: &Scenario, subject: &Subject, to: &[EntityId]) -> Vec<EntityId> {
    let picks_crew = subject.task.is_none_or(|task| scenario.tasks[task].slot().is_some());
    let applies = picks_crew && [acts::ORDER, acts::CANCEL].contains(&subject.act.as_str());
    to.iter().copied().filter(|&who| applies && is_crew(scenario, who)).collect()
}

fn is_crew(scenario: &Scenario, who: EntityId) -> bool {
    scenario.tasks.iter().any(|(key, task)| task.slot().is_some() && scenario.candidates(key).contains(&who))
}
